"""Dates and times, which must read alike on every Python, system and locale."""

import locale
import re
from datetime import date, datetime, time, timedelta
from random import Random

import pytest

from id3ref import Id3Error, build, read_table
from id3ref.reading.date_formats import by_format
from id3ref.reading.dates import moment
from tests.reading.samples import column, through_a_file


@pytest.mark.parametrize(
    "text, expected",
    [
        ("01jan2020", date(2020, 1, 1)),
        ("01JAN2020:10:30:00", datetime(2020, 1, 1, 10, 30)),
        ("01-MAR-24 10.30.00.250000000 PM", datetime(2024, 3, 1, 22, 30, 0, 250_000)),
        ("3:15:20 PM GMT+2", time(15, 15, 20)),
        ("2020/03/01 3:15:20 PM GMT+2", datetime(2020, 3, 1, 13, 15, 20)),
        ("2020/03/01 3:15:20 PM EST", datetime(2020, 3, 1, 20, 15, 20)),
        ("2020-03-01 09:00+0530", datetime(2020, 3, 1, 3, 30)),
        ("2020-03-01T09:00:00.1234567-08", datetime(2020, 3, 1, 17, 0, 0, 123456)),
        ("Mar 1, 2024, 3:05\u202fPM", datetime(2024, 3, 1, 15, 5)),
        ("Wed Oct 10 20:19:24 +0000 2018", datetime(2018, 10, 10, 20, 19, 24)),
        ("10/Oct/2000:13:55:36 -0700", datetime(2000, 10, 10, 20, 55, 36)),
        ("Friday, the 1st", None),
        ("1st of Sept 2024 at 12:05 am", datetime(2024, 9, 1, 0, 5)),
        ("2024년 3월 1일", date(2024, 3, 1)),
        ("2024. 3. 1.", date(2024, 3, 1)),
        ("03/2024", date(2024, 3, 1)),
        ("3. März 2024", date(2024, 3, 3)),
        ("1er juillet 2024", date(2024, 7, 1)),
        ("3 de enero de 2024 9:05 p.m.", datetime(2024, 1, 3, 21, 5)),
        ("2024/3/1 下午 3:15", datetime(2024, 3, 1, 15, 15)),
        ("Set 2024", None),
        ("1 Mar 2024 23:59:59.999999", datetime(2024, 3, 1, 23, 59, 59, 999_999)),
        ("24:00", time.max),
        ("24:01", None),
        ("2024-02-29 24:00", date(2024, 3, 1)),
        ("12:30.5", None),
        ("1 2 2024", None),
        ("0001-01-01T00:00+01:00", None),
    ],
)
def test_one_cell(text, expected):
    assert moment(text) == expected


def test_months_as_statistics_offices_write_them_and_whole_hours():
    assert column("2024M01|2024M11") == [date(2024, 1, 1), date(2024, 11, 1)]
    assert column("3pm|11am") == [time(15), time(11)]


def test_a_month_in_an_unknown_language_stops():
    with pytest.raises(Id3Error, match="its month is not known"):
        column("1 marca 2024|5 maja 2024")
    assert column("1 marca 2024|5 maja 2024", nominal=["x"])[0] == "1 marca 2024"


@pytest.mark.parametrize("text, year", [("1 Jan 49", 2049), ("1 Jan 50", 1950), ("1 Jan 00", 2000)])
def test_a_year_of_two_digits_is_from_1950_to_2049(text, year):
    assert moment(text).year == by_format(text, "%d %b %y").year == year


@pytest.mark.parametrize(
    "date_format",
    [
        *["%Y%m%d%H%M%S", "%A %d %B %Y, %I:%M:%S %p", "%Y-%j %H.%M.%S", "%c", "%x %X"],
        *["%G-W%V-%u %H:%M:%S", "%Y %U %w %H:%M:%S", "%Y %W %a %H:%M:%S", "%%%F %T"],
    ],
)
def test_a_format_reads_what_strftime_wrote(date_format):
    random = Random(0)
    for _ in range(50):
        written = datetime(1990, 1, 1) + timedelta(seconds=random.randrange(10**9))
        assert by_format(written.strftime(date_format), date_format) == written


def test_a_format_may_hold_any_script():
    assert column("2024年3月1日5时", date_format="%Y年%m月%d日%H时") == [datetime(2024, 3, 1, 5)]


def test_the_locale_changes_nothing():
    try:
        locale.setlocale(locale.LC_TIME, "de_DE.UTF-8")
    except locale.Error:
        pytest.skip("there is no German locale")
    try:
        assert moment("1 March 2024 3:00 PM") == datetime(2024, 3, 1, 15)
        assert moment("Oct|24", "%b|%y") == date(2024, 10, 1)
    finally:
        locale.setlocale(locale.LC_TIME, "C")


@pytest.mark.parametrize(
    "cells, date_format, first",
    [
        ("19-12-01|20-01-01|21-02-01", "%y/%m/%d", date(2019, 12, 1)),
        ("19-12-01|20-01-01|21-02-01", "%d/%m/%Y", date(2001, 12, 19)),
        ("16. 7. 1.|17. 6. 30.", None, date(2016, 7, 1)),
        ("23:45|1:02:03", "%M:%S", time(0, 23, 45)),
        ("23:45|1:02:03", "%H:%M", time(23, 45)),
        ("2010-11|2011-12", "%Y-%m", date(2010, 11, 1)),
        ("2010-11|2010-12", None, date(2010, 11, 1)),
        ("Jan-24|Feb-24", "%b-%y", date(2024, 1, 1)),
        ("Jan 24|Feb 24", "%b-%d", date(1900, 1, 24)),
        ("24-Jan|24-Feb", "%y-%b", date(2024, 1, 1)),
        ("20240301T120000Z", None, datetime(2024, 3, 1, 12)),
        ("2024-W05", None, date(2024, 1, 29)),
        ("Gen 1|Gen 2", None, "Gen 1"),
        ("Jan-24|Feb-99", None, date(2024, 1, 1)),
        ("12:30.5|9:05.25", None, time(0, 12, 30, 500_000)),
    ],
)
def test_a_column_in_doubt_names_a_format_that_works(cells, date_format, first):
    if date_format:
        with pytest.raises(Id3Error, match=re.escape(f"`date_format={date_format!r}`")):
            column(cells)
    assert column(cells, date_format=date_format)[0] == first


def test_a_doubt_names_only_the_formats_that_fit():
    with pytest.raises(Id3Error, match=r"2019-12-01; say which with [^ ]+ or [^ ]+$"):
        column("19-12-01|20-01-01|21-02-01")


def test_each_column_takes_the_format_that_fits_it():
    rows = [{"day": "01/03/2024", "month": "Jan-24"}]
    with pytest.raises(Id3Error, match="'Jan-24' could be"):
        read_table(rows, date_format="%m/%d/%Y")
    read = read_table(rows, date_format=["%m/%d/%Y", "%b-%y"])
    assert read == [{"day": date(2024, 1, 3), "month": date(2024, 1, 1)}]


@pytest.mark.parametrize(
    "learned, asked, expected",
    [
        ("25/03/1935|25/03/1999|25/03/2020", "25/03/35", "could be in 1935 or 2035"),
        ("25/03/1910|25/03/2019|25/03/2020", "25/03/15", "could be in 1915 or 2015"),
        ("25/03/1960|25/03/2019|25/03/2020", "25/03/29", date(2029, 3, 25)),
        ("25/03/1960|25/03/2019|25/03/2020", "25/03/30", "could be in 1930 or 2030"),
        ("25/03/2000|25/03/2019|25/03/2020", "25/03/35", date(2035, 3, 25)),
        ("2024-03-01 09:00Z|2024-03-02 09:00Z", "2024-03-01 09:00", "has no time zone"),
        ("2024-03-01 09:00|2024-03-02 09:00", "2024-03-01 09:00Z", "has a time zone"),
        ("2024-03-01 09:00Z|2024-03-02 09:00Z", "2024-03-01 02:00+02:00", date(2024, 3, 1)),
        ("25/03/2024|26/03/2024", "03/25/2024", "is not a date"),
    ],
)
def test_a_saved_model_remembers_century_and_zones(learned, asked, expected, tmp_path):
    cells = learned.split("|")
    rows = read_table([{"x": cell, "y": "ab"[cell == cells[-1]]} for cell in cells])
    tree = through_a_file(build(rows, "y"), tmp_path)
    if isinstance(expected, str):
        with pytest.raises(Id3Error, match=expected):
            column(asked, like=tree)
    else:
        assert column(asked, like=tree) == [expected]


def test_a_programs_own_dates_need_no_zone_in_their_text():
    rows = read_table([{"x": "2024-03-01 09:00Z"}])
    assert read_table([{"x": datetime(2024, 3, 1, 9)}], like=rows) == rows


def test_a_time_with_dots_after_a_day():
    assert column("17/01/2025 18.03.40|18/01/2025 9.05.00") == [
        datetime(2025, 1, 17, 18, 3, 40),
        datetime(2025, 1, 18, 9, 5),
    ]


def test_the_cell_that_shows_the_doubt_best_is_quoted():
    with pytest.raises(Id3Error, match="'08/01/26' could be 2026-01-08 or 2026-08-01 or 2008"):
        column("01/01/26|08/01/26")
