"""Dates in a format such as %d/%m/%Y.

The codes are those of `strptime`, which is not shown a cell: what it accepts changes with the
locale, the system and the version of Python.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone
from functools import lru_cache
from typing import TypeAlias

from id3ref.errors import Id3Error

Moment: TypeAlias = date | time  # a datetime is a date
Fields: TypeAlias = Mapping[str, str]  # the text that each code matched, as in {"d": "25"}

FIRST_YEAR = 1950  # a year of two digits is in the hundred years from this one


def _numbered(names: str) -> dict[str, int]:
    """Each name, and its first three letters, with its number from 1."""
    pairs = enumerate(names.split(), 1)
    return {spelling: number for number, name in pairs for spelling in (name, name[:3])}


ENGLISH_MONTHS = {"sept": 9} | _numbered(
    "january february march april may june july august september october november december"
)
_OTHER_MONTHS = (
    "januar februar märz april mai juni juli august september oktober november dezember",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "januari februari maart april mei juni juli augustus september oktober november december",
)
MONTHS = ENGLISH_MONTHS | {"janv": 1, "févr": 2, "mrz": 3, "mrt": 3, "juil": 7}
MONTHS |= {name: n for names in _OTHER_MONTHS for name, n in _numbered(names).items()}
del MONTHS["jui"]  # both juin and juillet
WEEKDAYS = {"tues": 2, "thur": 4, "thurs": 4} | _numbered(
    "monday tuesday wednesday thursday friday saturday sunday"
)
_HOURS_AHEAD = {
    **{"z": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2},
    **{"eet": 2, "eest": 3, "msk": 3, "ist": 5.5, "sgt": 8, "hkt": 8, "jst": 9, "kst": 9},
    **{"aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13, "ast": -4, "adt": -3, "est": -5},
    **{"edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7},
}
ZONE = rf"(?:utc|gmt)? ?[-+]\d\d?(?::?\d\d)?(?!\d)|(?:{'|'.join(_HOURS_AHEAD)})\b"

_SHORTHANDS = {
    **{"%F": "%Y-%m-%d", "%T": "%H:%M:%S", "%X": "%H:%M:%S", "%x": "%m/%d/%y"},
    **{"%c": "%a %b %d %H:%M:%S %Y", "%B": "%b", "%A": "%a", "%Z": "%z", "%e": "%d"},
}
_DIGITS = {"Y": 4, "G": 4, "j": 3, "u": 1, "w": 1} | dict.fromkeys("ymdHIMSUWV", 2)
_OTHERS = {"b": r"[^\W\d]+", "a": "|".join(WEEKDAYS), "p": "[ap]m", "f": r"\d+", "z": ZONE}
# Python has no 24:00. `fold` tells this stand-in from a time that was written with all its nines.
_END_OF_DAY = time.max.replace(fold=1)
_OF_THE_DAY = frozenset("YymbdjG")


def require_format(date_format: str) -> None:
    """Refuse what is no format, such as dd/mm/yyyy.

    >>> require_format("%Y年%m月%d日")
    """
    if not _pattern(date_format, padded=False):
        raise Id3Error(f"`date_format=` is such as %d/%m/%Y or %Y%m%d, not {date_format!r}")


def by_format(text: str, date_format: str) -> Moment | None:
    """The date or time that a text spells in just this format, if any.

    >>> print(by_format("01MAR24", "%d%b%y"), by_format("2411", "%Y%m%d"))
    2024-03-01 00:00:00 None
    """
    # Where nothing divides the digits, only their number can tell where a field ends.
    pattern = _pattern(date_format, text.isdigit())
    found = pattern and pattern.fullmatch(text)
    if not found:
        return None
    fields = found.groupdict()
    if _OF_THE_DAY.isdisjoint(fields):
        return time_from(fields)
    return at_time(day_from(fields), time_from(fields))


@lru_cache
def _pattern(date_format: str, padded: bool) -> re.Pattern[str] | None:
    """A regular expression with a group for each code, unless one is unknown or is there twice."""
    spelt_out = re.sub("%.", lambda code: _SHORTHANDS.get(code[0], code[0]), date_format)
    pieces = re.findall(r"%.?|\s+|.", spelt_out)
    codes = [piece[1:] for piece in pieces if re.fullmatch("%[^%]?", piece)]
    if not codes or len(codes) > len({*codes} & {*_DIGITS, *_OTHERS}):
        return None
    return re.compile("".join(_expression(piece, padded) for piece in pieces), re.IGNORECASE)


def _expression(piece: str, padded: bool) -> str:
    code = piece[1:]
    if piece.isspace():
        return r"\s++"
    if code in _OTHERS:
        return f"(?P<{code}>{_OTHERS[code]})"
    if code in _DIGITS:
        fewest = _DIGITS[code] if padded or code in "YyG" else 1
        return rf"(?P<{code}>\d{{{fewest},{_DIGITS[code]}}})"
    return re.escape(piece[-1])


def day_from(fields: Fields) -> date | None:
    """The day that some fields give, if there is such a one.

    >>> print(day_from({"y": "49", "b": "Mar"}), day_from({"Y": "2023", "m": "2", "d": "29"}))
    2049-03-01 None
    """
    with suppress(ValueError, OverflowError, KeyError):
        return _day(fields)
    return None


def time_from(fields: Fields) -> time | None:
    """The time that some fields give, if there is such a one. 24:00 is the last of all.

    >>> print(time_from({"I": "3", "p": "PM"}), time_from({"H": "24", "M": "00"}))
    15:00:00 23:59:59.999999
    """
    with suppress(ValueError):
        return _clock(fields)
    return None


def at_time(day: date | None, hour: time | None) -> datetime | None:
    """A day and a time together, if there are both. The end of one day is the start of the next.

    >>> print(at_time(date(2024, 3, 1), time_from({"H": "24"})))
    2024-03-02 00:00:00
    """
    if not day or not hour:
        return None
    both = datetime.combine(day, hour)
    ends_the_day = hour.fold == _END_OF_DAY.fold and day < date.max
    return both + timedelta.resolution if ends_the_day else both


def _day(fields: Fields) -> date:
    if not fields.keys().isdisjoint("jUWG"):
        return _counted_day(fields)
    month = MONTHS[fields["b"].lower()] if "b" in fields else int(fields.get("m", 1))
    return date(_year(fields), month, int(fields.get("d", 1)))


def _year(fields: Fields) -> int:
    if "y" not in fields:
        return int(fields.get("Y", 1900))
    if len(fields["y"]) < 2:
        raise ValueError("a year has two digits or four")
    return FIRST_YEAR + (int(fields["y"]) - FIRST_YEAR) % 100


def _counted_day(fields: Fields) -> date:
    """By its week, or by its number in the year. Plain numbers are safe to give to `strptime`."""
    weekday = WEEKDAYS[fields.get("a", "monday").lower()]
    given = {"u": weekday, **fields}
    if "G" not in fields:
        given["Y"] = _year(fields)
    codes = [code for code in "GYVUWjuw" if code in given]
    text = " ".join(str(given[code]) for code in codes)
    return datetime.strptime(text, " ".join(f"%{code}" for code in codes)).date()


def _clock(fields: Fields) -> time:
    hour, minute, second, half_day_hour = (int(fields.get(code) or 0) for code in "HMSI")
    microseconds = int(fields.get("f", "")[:6].ljust(6, "0"))
    zone = _zone(fields["z"].lower()) if fields.get("z") else None
    if (hour, minute, second, microseconds) == (24, 0, 0, 0):
        return _END_OF_DAY.replace(tzinfo=zone)
    if "I" in fields:
        starts_at = 12 if fields.get("p", "").lower() == "pm" else 0
        hour = half_day_hour if half_day_hour > 12 else starts_at + half_day_hour % 12
    return time(hour, minute, second, microseconds, zone)


@lru_cache
def _zone(text: str) -> timezone:
    offset = re.search(r"([-+])(\d\d??):?(\d\d)?$", text)
    if not offset:
        return timezone(timedelta(hours=_HOURS_AHEAD[text]))
    sign, hours, minutes = offset.groups("0")
    return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
