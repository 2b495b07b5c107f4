"""Whether a column holds dates or times, and which they are.

The rule is that one format must read every cell. Where several do, and they disagree, the reading
stops and names them.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import islice, repeat, takewhile

from attrs import evolve

from id3ref.reading.cells import Cells, Parsed
from id3ref.reading.date_formats import Moment, by_format
from id3ref.reading.dates import has_zone, meanings, parse
from id3ref.table.checked import NO_ZONE
from id3ref.values import KINDS, Value, canonical

_TRIED = 8  # so many cells are enough to show that a column has no dates
_MOST_WAYS = 200  # in which one column may write its dates
_DIGITS_ALIKE = str.maketrans("123456789", "0" * 9)
_DAY_WORD_YEAR = r"[0-3]?\d\.? [^\W\d]{3,12}\.? (19|20)\d\d"


def find_dates(cells: Cells) -> Parsed | None:
    """The column as dates or as times, unless it is something else.

    >>> from id3ref.reading.cells import cells_of
    >>> find_dates(cells_of("01/03/2024", "25/03/2024")).values[0]
    datetime.date(2024, 3, 1)
    """
    texts, formats = cells.present, _given_formats(cells, cells.sample) or _likely_formats(cells)
    tried = {each: _leading_moments(texts, each) for each in formats}
    fitting = {each: found for each, found in tried.items() if _reads_all(found, texts)}
    if not fitting:
        _refuse_slips(cells, formats)
        _refuse_unknown_months(cells)
        return None
    date_format, *others = fitting
    moments = fitting[date_format]
    if others:
        text, *values = max(zip(texts, *fitting.values()), key=lambda each: len(set(each)))
        _require_one_meaning(cells, text, dict(zip(fitting, values)))
    if not date_format:
        _refuse_seasons_and_laps(cells)
    reading = evolve(
        cells.reading,
        kind=KINDS[type(moments[0])],
        date_format="" if others else date_format,
        zoned=any(map(has_zone, moments)),
        first_year=_first_year(moments),
    )
    return Parsed(reading, _values(cells, moments, bool(reading.zoned), reading.first_year))


def learned_dates(cells: Cells) -> Parsed:
    """Each cell by itself, by the model's format, zones and century.

    >>> from id3ref.reading.cells import cells_of
    >>> from id3ref.schema import Reading
    >>> learned = Reading("date", date_format="%m/%d/%Y")
    >>> learned_dates(cells_of("01/03/2024", learned=learned)).values
    [datetime.date(2024, 1, 3)]
    """
    reading = cells.reading
    if cells.own_kind() == reading.kind:  # a program's dates need no reading
        return Parsed(reading, cells.column.values)
    moments = [_learned_moment(cells, text) for text in cells.present]
    zoned = any(map(has_zone, moments)) if reading.zoned is None else reading.zoned
    first_year = reading.first_year or _first_year(cells.known)
    return Parsed(reading, _values(cells, moments, zoned, first_year))


def _learned_moment(cells: Cells, text: str) -> Moment:
    date_format, *_ = *_given_formats(cells, [text]), cells.reading.date_format
    found = parse(text, date_format)
    if not found:
        possible = meanings(text, date_format)
        _require_one_meaning(cells, text, possible)
        found = next(iter(possible.values()), None)
    if not found or KINDS[type(found)] != cells.reading.kind:
        raise cells.strays([text], f"a {cells.reading.kind} in a known format (`date_format=`)")
    return found


def _given_formats(cells: Cells, texts: Sequence[str]) -> list[str]:
    """The first of the user's formats that is meant for these cells, if any is."""
    return [each for each in cells.date_formats if any(_settles(each, text) for text in texts)][:1]


def _settles(date_format: str, text: str) -> bool:
    """Is the cell in this format, or is it a date only by the order that the format gives?"""
    return bool(by_format(text, date_format)) or parse(text, date_format) != parse(text)


def _likely_formats(cells: Cells) -> list[str]:
    """The formats that fit some of the cells, the likeliest first. It is "" if they need none."""
    sample = cells.sample[:_TRIED]
    if not cells.may_show_dates or not any(map(meanings, sample)):
        return []
    one_of_each = {text.translate(_DIGITS_ALIKE): text for text in cells.present}
    tried = [*sample, *islice(one_of_each.values(), _MOST_WAYS)]
    fits = Counter(each for text in tried for each in meanings(text))
    return [each for each, _ in fits.most_common() if each] or [""]


def _leading_moments(texts: Iterable[str], date_format: str) -> list[Moment]:
    """The date or time in each text, up to the first that is none."""
    return list(filter(None, takewhile(bool, map(parse, texts, repeat(date_format)))))


def _reads_all(moments: Sequence[Moment], texts: Sequence[str]) -> bool:
    kinds = {KINDS[each] for each in set(map(type, moments))}
    return len(moments) == len(texts) and len(kinds) == 1


def _require_one_meaning(cells: Cells, text: str, by_format: Mapping[str, Moment | None]) -> None:
    values = {each: canonical(found) for each, found in by_format.items()}
    cells.require_agreement(text, "date_format", values)


def _refuse_slips(cells: Cells, formats: Sequence[str]) -> None:
    """Where most cells are dates, or most are times, the others are slips."""
    kinds = [KINDS.get(type(parse(text, each))) for each in formats[:1] for text in cells.present]
    kind = "date" if kinds.count("date") >= kinds.count("time") else "time"
    others = [text for text, each in zip(cells.present, kinds) if each != kind]
    # The season 2012-13 and the lap time 61:05 show that the rest were no dates after all.
    if 2 * len(others) < len(kinds) and not re.fullmatch(r"\d+[-:/]\d+(\.\d+)?", others[0]):
        raise cells.strays(others, f"a {kind}, unlike others in the column")


def _refuse_unknown_months(cells: Cells) -> None:
    if cells.may_show_dates and all(re.fullmatch(_DAY_WORD_YEAR, text) for text in cells.present):
        trouble = "looks like a date, but its month is not known; write the month as a number"
        raise cells.error(cells.present[0], trouble + cells.ways_out)


def _refuse_seasons_and_laps(cells: Cells) -> None:
    """Each cell can be read by itself, but together they show that they may mean another thing."""
    if all(map(_is_season, cells.present)):
        text = cells.present[0]
        cure = f"use `date_format='%Y{text[4]}%m'` if it is a month{cells.ways_out}"
        raise cells.error(text, f"may be a season of two years; {cure}")
    if any(map(re.compile(r"\d\d?:\d\d:\d\d").fullmatch, cells.present)):
        for text in filter(re.compile(r"\d\d?:\d\d").fullmatch, cells.present):
            either = {each: parse(text, each) for each in ("%H:%M", "%M:%S")}
            _require_one_meaning(cells, text, either)


def _is_season(text: str) -> bool:
    found = re.fullmatch(r"\d\d(\d\d)[-/](\d\d)", text)
    return found is not None and int(found[2]) == int(found[1]) + 1


def _first_year(values: Iterable[Value]) -> int:
    """The earliest year if it is before 2000, and else 0."""
    first = min((value.year for value in values if isinstance(value, date)), default=0)
    return first if first < 2000 else 0


def _values(
    cells: Cells, moments: Sequence[Moment], zoned: bool, first_year: int
) -> Sequence[Value]:
    """A value for each distinct cell. Neither a zone nor a century is taken for granted."""
    values = []
    for text, found in zip(cells.present, moments):
        if has_zone(found) != zoned:
            raise cells.error(text, _about_zones(cells, zoned))
        if first_year and isinstance(found, date) and _may_be_older(text, found.year, first_year):
            either = f"could be in {found.year - 100} or {found.year}"
            raise cells.error(text, f"{either}; write its year in full{cells.ways_out}")
        try:
            values.append(canonical(found))
        except OverflowError:
            raise cells.strays([text], "within the years 1 to 9999") from None
    return cells.spread(values, None)


def _about_zones(cells: Cells, zoned: bool) -> str:
    if cells.reading.zoned is None:
        return NO_ZONE + cells.ways_out
    has = "no time zone" if zoned else "a time zone"
    return f"has {has}, unlike the model's table; write it as that table did"


def _may_be_older(text: str, year: int, first_year: int) -> bool:
    """Could a year of two digits be a century earlier, in a column that has years before 2000?"""
    return year - 100 >= min(first_year, 1930) and str(year) not in text
