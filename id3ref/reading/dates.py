"""Dates and times as people write them, when no one has given their format."""

import re
from contextlib import suppress
from datetime import date, datetime, time
from functools import lru_cache

from id3ref.reading.date_formats import (
    ENGLISH_MONTHS,
    MONTHS,
    WEEKDAYS,
    ZONE,
    Moment,
    at_time,
    by_format,
    day_from,
    time_from,
)
from id3ref.values import Value, canonical

DAY_FIRST, MONTH_FIRST, YEAR_FIRST = "%d/%m/%Y", "%m/%d/%Y", "%y/%m/%d"
# A cell that is no date by itself may be one in any of these formats.
FORMATS = (
    *(DAY_FIRST, MONTH_FIRST, YEAR_FIRST, "%b-%y", "%b-%d", "%d-%b", "%y-%b", "%G-W%V", "%YM%m"),
    *("%Y%m%dT%H%M%S", "%Y%m%dT%H%M%S%z", "%Y%m%d %H:%M:%S", "%M:%S.%f", "%I%p", "%I %p"),
)
# A day's shape has Y for four digits, b for a month's name and n for a small number.
# These are the orders in which it may give its fields. Only a format can choose among several.
_ORDERS_BY_SHAPE = {
    "Ynn": ["Ymd"],
    "Ybn": ["Ybd"],
    "nbY": ["dbY"],
    "bnY": ["bdY"],
    "nbn": ["dby"],
    "bnn": ["bdy"],
    "Yn": ["Ym"],
    "nY": ["mY"],
    "Yb": ["Yb"],
    "bY": ["bY"],
    "nnY": ["dmY", "mdY"],
    "nnn": ["dmy", "mdy", "ymd"],
    "bn": ["by", "bd"],
    "nb": ["db", "yb"],
}
# Without the name of a month, a day must be written in one of these ways.
_IN_FIGURES = re.compile(
    r"""(?:[a-z]+,?\ )?  # the day of the week
    ( \d{4}(?P<a>[-/]|\.\ ?)\d\d?(?P=a)\d\d?\.? | \d{4}\ ?[年년].*
    | \d\d?(?P<b>[-/]|\.\ ?)\d\d?(?P=b)\d{4}
    | \d{4}[-/]\d\d | \d\d[-/]\d{4}
    | \d\d?/\d\d?/\d\d | \d\d(?P<c>[-.])\d\d(?P=c)\d\d  # 1.2.10 is likelier to be a version
    | \d\d\.\ \d\d?\.\ \d\d?\.?
    )(?:\ at)?""",
    re.VERBOSE,
)
_FILLERS = frozenset([*WEEKDAYS, "st", "nd", "rd", "th", "er", "of", "de", "at", *"年月日년월일"])
_CLOCK = re.compile(
    r"(?<!\d)(?P<H>\d\d?):(?P<M>\d\d)(?::(?P<S>\d\d)(?:[.,](?P<f>\d+))?)?"
    rf" ?(?P<p>[ap]m)? ?(?P<z>{ZONE})?(?![\d:])"
)
# Oracle and some countries write 18.03.40. It is a time if it follows a day and a space.
_DOTTED_TIME = re.compile(r"([-/.]\d{2,4},? \d\d?)\.(\d\d)\.(?=\d\d\b)")
# Every version of Python reads this part of ISO 8601 alike, and reads it fast.
_ISO = re.compile(
    r"\d{4}-\d\d-\d\d([T ]([01]\d|2[0-3]):\d\d(:\d\d(\.\d{1,6})?)?(Z|[-+]\d\d:[0-5]\d)?)?"
)
_LONGEST = 80  # no date has more characters, so a long cell costs nothing


def moment(text: str, date_format: str = "") -> Value:
    """The date or time that a text spells, if any, as a table holds it.

    >>> print(moment("1 Mar 2024"), moment("1/3/24 2:30 PM", DAY_FIRST), moment("01/03/2024"))
    2024-03-01 2024-03-01 14:30:00 None
    """
    with suppress(OverflowError):  # its zone takes it out of the years 1 to 9999
        return canonical(parse(text, date_format))
    return None


def parse(text: str, date_format: str = "") -> Moment | None:
    """The date or time with its zone. The format is tried first, and else gives only the order.

    >>> print(parse("3:15:20 PM GMT+2"), parse("1.3.2024", DAY_FIRST))
    15:15:20+02:00 2024-03-01
    """
    if len(text) > _LONGEST:
        return None
    return by_format(text, date_format) or _as_iso(text) or _as_written(_plain(text), date_format)


def meanings(text: str, date_format: str = "") -> dict[str, Moment]:
    """What a cell is in its format. If it needs one and has none, what it is in each that fits.

    >>> list(meanings("01/03/2024")), list(meanings("2024-03-01")), list(meanings("13"))
    (['%d/%m/%Y', '%m/%d/%Y'], [''], [])
    """
    formats = [date_format] if date_format or parse(text) else FORMATS
    tried = {each: parse(text, each) for each in formats}
    return {each: found for each, found in tried.items() if found}


def has_zone(found: Moment | None) -> bool:
    """Does it say which time zone it is in?

    >>> has_zone(parse("09:00Z")), has_zone(parse("2024-03-01"))
    (True, False)
    """
    return getattr(found, "tzinfo", None) is not None


def _as_iso(text: str) -> datetime | None:
    if _ISO.fullmatch(text):
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    return None


def _as_written(text: str, date_format: str) -> Moment | None:
    """A day, a time, or a time with a day before it or round it."""
    clock = _CLOCK.search(text)
    if not clock:
        return _day(text, date_format)
    if clock[0] == text:
        return _time(text)
    before, after = text[: clock.start()].removesuffix("t"), text[clock.end() :]
    return at_time(_day(f"{before} {after}".strip(" ,:-"), date_format), _time(clock[0]))


def _plain(text: str) -> str:
    """In lower case, with single spaces, with colons in the time, and with am or pm after it."""
    plain = " ".join(text.lower().split()).replace("a.m.", "am").replace("p.m.", "pm")
    plain = _DOTTED_TIME.sub(r"\1:\2:", plain)
    if plain.isascii():
        return plain
    plain = re.sub(r"(?:上午|午前|오전) ?([\d:]+)", r"\1 am", plain)
    return re.sub(r"(?:下午|午後|오후) ?([\d:]+)", r"\1 pm", plain)


# In a column of dates with times, each day and each time comes many times.
@lru_cache(maxsize=2**15)
def _time(text: str) -> time | None:
    fields = next(_CLOCK.finditer(text)).groupdict("")
    if fields["p"]:
        fields["I"] = fields.pop("H")
    return time_from(fields)


@lru_cache(maxsize=2**15)
def _day(text: str, date_format: str) -> date | None:
    words = [word for word in re.findall(r"\d+|[^\W\d]+", text) if word not in _FILLERS]
    shape = "".join(_shape(word, is_whole_date=len(words) == 3) for word in words)
    orders = _ORDERS_BY_SHAPE.get(shape, [])
    if len(orders) > 1:
        given = "".join(re.findall("%([dmbyY])", date_format))
        # A year that comes last may have two digits or four, whichever the format has.
        orders = [order for order in orders if order.lower() == re.sub("Y$", "y", given)]
    is_a_day = "b" in shape or _IN_FIGURES.fullmatch(text)
    return day_from(dict(zip(orders[0], words))) if orders and is_a_day else None


def _shape(word: str, is_whole_date: bool) -> str:
    """Beside a single number, "Set" and "Gen" are English words and not months."""
    if word.isdigit():
        return {1: "n", 2: "n", 4: "Y"}.get(len(word), "?")
    months = MONTHS if is_whole_date or len(word) > 3 else ENGLISH_MONTHS
    return "b" if word in months else "?"
