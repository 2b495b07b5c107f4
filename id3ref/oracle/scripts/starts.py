"""The arguments and the answers that are worth trying on a program, from its source."""

import re
from collections.abc import Iterator

from id3ref.oracle.running.start import PLACEHOLDER, Start

MOST_FILES = 3  # A program may want files for training, for validation and for testing.
MOST_ARGUMENTS = 12
_TAKES_ARGUMENTS = re.compile(r"\bargv\b(?!\s*\[\s*\])|argparse|\bargs?\s*(\[\s*\w|\.length)")
# As in `args[0]` or `atoi(argv[2])`. Only Java's `args` leaves out the program's own name.
_ARGUMENT = re.compile(
    r"(?P<as_number>\b(?:int|float|parse[A-Z]\w+|valueOf|ato[ifl]|sto[idf])\s*\(\s*)?"
    r"(?:sys\.)?\b(?P<list>args|argv)\s*\[\s*(?P<index>\d+)\s*\]"
)
_READS_INPUT = re.compile(r"\binput\(|System\.in\b|\bcin\b|\bscanf\b|\bstdin\b")
_OTHER_ALGORITHMS = re.compile(r"(?i)gini|\bratio\b|c ?4\.?5|\bcart\b|varian|impur|forest")


def likely_starts(code: str) -> Iterator[Start]:
    """With no arguments; with those that its source reads; and with its file up to three times.

    >>> [start.arguments for start in likely_starts("open(argv[1]), int(argv[2])")][:3]
    [(), ('{csv}', '0'), ('{csv}',)]
    """
    yield Start()
    if _TAKES_ARGUMENTS.search(code):
        yield from _with_numbers(code)
        yield from (Start((PLACEHOLDER,) * count) for count in range(1, MOST_FILES + 1))


def _with_numbers(code: str) -> Iterator[Start]:
    """An argument that it reads as a number is 0. Three others are its file, and more are yes."""
    uses = list(_ARGUMENT.finditer(code))
    numeric = {_position(use) for use in uses if use["as_number"]}
    positions = range(min(max(map(_position, uses), default=0) + 1, MOST_ARGUMENTS))
    files = [at for at in positions if at not in numeric][:MOST_FILES]
    words = {**dict.fromkeys(numeric, "0"), **dict.fromkeys(files, PLACEHOLDER)}
    if numeric:
        yield Start(tuple(words.get(at, "yes") for at in positions), is_guessed=True)


def _position(use: re.Match[str]) -> int:
    return int(use["index"]) - (use["list"] == "argv")


def prompted_starts(start: Start, code: str, target: str, position: int) -> Iterator[Start]:
    """For a program that asks for its table, for files, for the column of the labels or a choice.

    One that speaks of another algorithm gets no answers, since an answer might choose that.

    >>> [each.answers for each in prompted_starts(Start(), "input()", "play", 4)][:3]
    [(), ('{csv}', '4'), ('4',)]
    """
    if not _READS_INPUT.search(code):
        return
    yield Start(start.arguments, is_piped=True)
    if _OTHER_ALGORITHMS.search(" ".join(re.findall(r"""["'][^"'\n]*["']""", code))):
        return
    file, last = PLACEHOLDER, str(position)
    of_table = [(file, last), (last,), (file, target), (file, file, "0"), (file, file, file, "0")]
    choices = [("1",), ("2",), ("1", "1"), ("1", "2"), ("1", file), ("1", file, "2")]
    of_menus = [(*each, "0") for each in choices]  # In most menus, 0 is the way out.
    for answers in [*of_table, *of_menus]:
        yield Start(start.arguments, answers, is_guessed=True)
