"""Columns that would mislead a tree: names of rows, numbers held as text, amounts as classes."""

import re
from collections.abc import Collection, Iterable

from id3ref.errors import caution
from id3ref.schema import Reading
from id3ref.table.encoding import require_columns, to_frame
from id3ref.table.frame import Column, Frame
from id3ref.table.problem import Problem
from id3ref.table.records import Rows

FEWEST = 10  # fewer values than this may all differ by chance
MANY_WORDS = 100  # more values than this, and than a tenth of the rows, mislead a tree
MOST_CLASSES = 30  # more numbers than this are amounts, unless they count up from 0 or 1

_A_FEW = 3  # so few values show nothing about a column
_UNNAMED = r"|column \d+|Unnamed: \d+(\.\d+)?|\.\.\.\d+|level_0"
_ID_NAMES = r"id|key|nr|no|#|index|idx|row|obs|sn|s[lr]?no|serial|pk|[ug]uid"
_LAST_WORDS = frozenset(["id", "key", "nr", "no", "num", "number"])
_THINGS = "row|record|case|obs|serial|sample|customer|user|order"
_RUN_TOGETHER = rf"({_THINGS})(no|num|number|names?)|.*[编序]号"
_AMOUNT = r"[-+]?[$€£¥]?((0|[1-9]\d*)([.,]\d*)*|\.\d+)([eE][-+]?\d+)? ?[%€]?"
_DATE = r"(\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4})([T ][\d:.]+)?"
_YEARS = range(1500, 2100)
_PLAIN = Reading()


def identifiers(
    rows: Rows,
    attributes: Iterable[str],
    *,
    weight: str | None = None,
    as_declared: bool = False,
    charged: bool = False,
) -> list[str]:
    """The attributes that ID3 would choose, and learn nothing from. Never all of them.

    They are text that seldom repeats, row numbers, and whole numbers that are named as an id.
    A row with a whole `weight` stands for many, so then its text does repeat.
    With `as_declared`, a column whose values an ARFF file declares is never among them.
    Text of many values that do repeat a little, such as surnames, is among them unless the
    algorithm is `charged` for its values.

    >>> from id3ref.examples import weather
    >>> rows = [{"day": f"D{day}", **row} for day, row in enumerate(weather(), 1)]
    >>> identifiers(rows, ["day", "outlook"])
    ['day']
    """
    frame, names = rows if isinstance(rows, Frame) else to_frame(rows), list(attributes)
    require_columns([*names, *filter(None, [weight])], frame.columns)
    counted = weight is not None and all(type(each) is int for each in frame.columns[weight].values)
    judged = [name for name in names if not (as_declared and _is_declared(frame, name))]
    wordy = [] if charged or counted else [n for n in judged if _has_many_words(frame.columns[n])]
    found = [name for name in judged if name in wordy or _names_rows(frame, name, counted)]
    return found if len(found) < len(names) else []


def caution_about(
    problem: Problem,
    classes: bool,
    nominal: Collection[str],
    as_declared: bool = True,
    charged: bool = False,
) -> None:
    """Warn of what `build` is given, and would learn nothing from.

    If columns are `charged` for their values, then one of many values misleads no tree.

    >>> from id3ref.examples import weather
    >>> from id3ref.table.problem import pose
    >>> caution_about(pose(weather(), "play"), classes=True, nominal=())
    """
    frame, target = problem.given, problem.target
    varied = [name for name in problem.attributes if len(frame.columns[name].values) > _A_FEW]
    names = [name for name in varied if name not in nominal]
    texts = [name for name in names if _holds_numbers(frame, name)]
    if texts:
        caution(
            f"the numbers or dates in {', '.join(map(repr, texts))} are text, so each is a "
            "category of its own; read_table(rows) converts them"
        )
    for name in [name for name in names if name not in texts]:
        is_exempt = as_declared and _is_declared(frame, name)
        if not is_exempt and _names_rows(frame, name, problem.counted):
            caution(f"{name!r} names the rows, so a split on it learns nothing; see `attributes=`")
        elif not charged and _has_many_words(frame.columns[name]):
            caution(
                f"{name!r} has {len(frame.columns[name].values):,} values, which makes it look "
                "better to a tree than it is; see `attributes=`"
            )
    if classes and target not in nominal and not problem.counted:
        complaint = amounts_as_classes(frame, target)
        if complaint:
            caution(complaint)


def amounts_as_classes(frame: Frame, target: str) -> str:
    """What to say if the labels are whole numbers that look like amounts, such as prices.

    >>> amounts_as_classes(to_frame([{"y": 0}, {"y": 1}]), "y")
    ''
    """
    values = frame.columns[target].values
    labels = [label for label in values if type(label) is int]
    fractions = any(type(label) is float for label in values)  # those are refused anyway
    if len(labels) < FEWEST or fractions or frame.readings.get(target, _PLAIN).nominal:
        return ""
    numbered = min(labels) >= 0 and max(labels) <= len(labels)
    few_and_small = len(labels) <= MOST_CLASSES and max(labels) < 100_000
    if not _column_seldom_repeats(frame.columns[target]) and (numbered or few_and_small):
        return ""
    return (
        f"the {len(labels)} labels of {target!r}, from {min(labels)} to {max(labels)}, look like "
        "amounts; predict amounts with `algorithm=regression()`, "
        f"or use `nominal=[{target!r}]` if they are classes"
    )


def is_named_as_id(name: str) -> bool:
    """Does a column's name say that it numbers or names the rows?

    >>> [is_named_as_id(name) for name in ("RespondentID", "emp_id", "S/N", "paid", "COVID")]
    [True, True, True, False, False]
    """
    words = re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    whole = "".join(words)
    if re.fullmatch(f"{_ID_NAMES}|{_RUN_TOGETHER}", whole):
        return True
    return len(words) > 1 and (words[0] == "id" or words[-1] in _LAST_WORDS)


def seldom_repeats(distinct: int, rows: int) -> bool:
    """Do these rows hold each of their values less than twice, on average?

    >>> seldom_repeats(12, 20), seldom_repeats(12, 24)
    (True, False)
    """
    return distinct >= FEWEST and 2 * distinct > rows


def _column_seldom_repeats(column: Column) -> bool:
    distinct, rows = len(column.values), len(column.codes)
    if column.values[-1] is None:  # the missing value comes last
        distinct -= 1
        rows -= column.codes.count(distinct)
    return seldom_repeats(distinct, rows)


def _has_many_words(column: Column) -> bool:
    is_text = type(column.values[0]) is str
    return is_text and len(column.values) > max(MANY_WORDS, len(column.codes) / 10)


def _is_declared(frame: Frame, name: str) -> bool:
    return bool(frame.readings.get(name, _PLAIN).declared)


def _names_rows(frame: Frame, name: str, counted: bool) -> bool:
    """If the rows are `counted`, each stands for many, and so its text repeats."""
    column, reading = frame.columns[name], frame.readings.get(name, _PLAIN)
    never_repeats = _A_FEW < len(column.values) == len(column.codes)
    # Only the cells can tell an id such as "empid" from an amount such as "paid".
    may_be_an_id = never_repeats and name.lower().endswith("id")
    if type(column.values[0]) is str:
        is_an_id = may_be_an_id or (never_repeats and is_named_as_id(name))
        return not counted and (is_an_id or _column_seldom_repeats(column))
    if reading.measured or not (never_repeats or len(column.values) >= FEWEST):
        return False
    is_unnamed = not reading.layout.headless and re.fullmatch(_UNNAMED, name)
    mostly_differ = 4 * len(column.values) > len(column.codes)
    if is_unnamed or (mostly_differ and is_named_as_id(name)):
        return set(map(type, column.values)) - {type(None)} == {int}
    return never_repeats and _are_serial_numbers(column, may_be_an_id)


def _are_serial_numbers(column: Column, may_be_an_id: bool) -> bool:
    """A few numbers in a row may be ages, and many may be years, unless they start at 0 or 1."""
    numbers = [value for value in column if type(value) is int]
    if len(numbers) < len(column.codes):
        return False
    first, last, size = min(numbers), max(numbers), len(numbers)
    if may_be_an_id:  # serial numbers have one length, or else leave few gaps
        return len(str(first)) == len(str(last)) > 3 or last - first < 2 * size
    may_count = first in (0, 1) or (size > MOST_CLASSES and first not in _YEARS)
    return may_count and size >= FEWEST and numbers == list(range(first, first + size))


def _holds_numbers(frame: Frame, name: str) -> bool:
    """Is it text that spells numbers or dates, other than one digit, and at most two words?"""
    values, reading = frame.columns[name].values, frame.readings.get(name, _PLAIN)
    is_meant = reading.declared or reading.nominal or reading.layout.verbatim
    if is_meant or type(values[0]) is not str:
        return False
    sample = [str(value).strip() for value in values[:: len(values) // 50 + 1]]
    with_digits = filter(re.compile(r"\d").search, sample)
    numbers = [text for text in with_digits if re.fullmatch(f"{_AMOUNT}|{_DATE}", text)]
    are_enough = len(numbers) >= max(len(sample) - 2, 4) and max(map(len, numbers)) > 1
    return are_enough and not any(re.fullmatch(r"0\d+", text) for text in sample)  # as 02134 is
