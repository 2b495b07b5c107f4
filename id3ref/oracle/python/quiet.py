"""Making the process that runs a Python program quiet, and the same in every run."""

import os
import random
import sys
import time
import warnings
from pathlib import Path


def silence() -> None:
    """A prompt finds no input, a print goes nowhere, a pause takes no time, and no URL opens.

    >>> from subprocess import check_output
    >>> check_output([sys.executable, "-c", f"from {__name__} import silence; silence(); print(1)"])
    b''
    """
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8", errors="replace")  # noqa: SIM115
    warnings.simplefilter("ignore")
    vars(time)["sleep"] = lambda seconds: None
    sys.addaudithook(_refuse_the_network)


def _refuse_the_network(event: str, _details: object) -> None:
    if event in ("socket.getaddrinfo", "socket.connect"):
        raise OSError("a program that is being checked cannot use the network")


def seed() -> None:
    """A program that draws lots gets the same ones each time, and so the same marks.

    >>> seed()
    >>> random.random()
    0.8444218515250481
    """
    random.seed(0)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(0)
