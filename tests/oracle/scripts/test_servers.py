"""A server that stalls is ended, and the next request starts another."""

import sys
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest

from id3ref import Id3Error
from id3ref.oracle.scripts.runs import Bench
from id3ref.oracle.scripts.servers import Server

COUNTS = """
for count in range(9):
    __import__("time").sleep(float(input()))
    print(count, flush=True)
"""


def test_one_process_replies_until_it_is_late_or_stopped():
    stop = Event()
    with closing(Server(Bench(Path(), Path(), 60, stop), [sys.executable, "-c", COUNTS])) as server:
        assert [server.reply(b"0", 60), server.reply(b"0", 60)] == [b"0", b"1"]
        with pytest.raises(TimeoutError):
            server.reply(b"600", 0.1)
        assert server.reply(b"0", 60) == b"0"
        stop.set()
        with pytest.raises(Id3Error, match="stopped"):
            server.reply(b"600", 60)
