"""Whole processes beside their peers'."""

import csv
import statistics
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import script
from tests.benchmarks.tables import (
    UCI,
    generate,
)
from tests.benchmarks.timing import (
    ID3REF,
    figure,
    header,
    line,
    process,
    race,
    versus,
)
from tests.benchmarks.tuned import PUBLISHED, REAL
from tests.peers.weka import j48
from tests.support import ARFF


def processes():
    header("whole process", "beside", "ms", "ratio")
    data, python = UCI / "mushroom.csv", partial(process, sys.executable)
    versus(
        "`import id3ref`",
        "`import attrs, toolz`",
        python("-c", "import id3ref"),
        python("-c", "import attrs, toolz"),
    )
    versus(
        "`fit mushroom.csv`",
        "the script",
        process(*ID3REF, "fit", data),
        python(script.__file__, data),
    )


def c45():
    ratios = {}
    for name in ARFF:
        path = UCI / f"{name}.arff"
        ours, theirs = race(
            process(*ID3REF, "fit", path, "--algorithm", "c45"), partial(j48, path), seconds=0.3
        )
        ratios[name] = theirs / ours
    header("`fit --algorithm c45` beside J48", "ratio")
    line("geometric mean of 19 files", figure(statistics.geometric_mean(ratios.values())))
    for name in (max(ratios, key=ratios.get), min(ratios, key=ratios.get)):
        line(name, figure(ratios[name]))


def scale():
    header("rows x 20 from a CSV", "seconds", "the script", "peak MB", "the script")
    # A small parent does the measuring, since a child's peak starts at its parent's size.
    meter = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "print(time.perf_counter() - start, resource.getrusage(-1).ru_maxrss / 1024)"
    )
    for name, noise in [("clean", 0), ("noisy", 0.3)]:
        for rows in (100_000, 1_000_000):
            with TemporaryDirectory() as folder:
                path = Path(folder, "table.csv")
                with path.open("w", newline="") as file:
                    writer = csv.writer(file)
                    writer.writerow([*(f"a{at}" for at in range(20)), "y"])
                    writer.writerows(row.values() for row in generate(rows, [3] * 20, 2, noise))
                ours, theirs = [
                    list(
                        map(
                            float,
                            process(sys.executable, "-c", meter, *command, path)().stdout.split(),
                        )
                    )
                    for command in ([*ID3REF, "fit"], [sys.executable, script.__file__])
                ]
            line(f"{rows:,} {name}", *map(figure, [ours[0], theirs[0], ours[1], theirs[1]]))


def auto():
    header("`fit --alpha auto`", "seconds", "ratio")
    for name, published in PUBLISHED.items():
        options = ["--target", published.target, "--algorithm", published.algorithm]
        options += ["--alpha", "auto"]
        ours, theirs = race(
            process(*ID3REF, "fit", REAL / name, *options),
            process(sys.executable, "-m", "tests.benchmarks.tuned", name),
            seconds=0.3,
        )
        line(name, figure(ours), figure(theirs / ours))
