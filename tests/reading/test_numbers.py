"""Numbers, their units and their decimal marks; and text that only looks like them."""

import re

import pytest

from id3ref import Id3Error, build, read_table
from id3ref.reading.numbers import is_number
from tests.reading.samples import column

pytestmark = pytest.mark.filterwarnings("ignore::id3ref.Id3Warning")


@pytest.mark.parametrize(
    "cells, expected",
    [
        ("445万|88.5万", [445, 88.5]),
        ("88.5 m²|70㎡|0", [88.5, 70, 0]),
        ("₹1,00,000.00|₹950", [100_000, 950]),
        ("Rs. 12,34,567|Rs. 50", [1_234_567, 50]),
        ("51000元/平米|62000元/平米", [51_000, 62_000]),
        ("-3.5 °C|+4 ℃", [-3.5, 4]),
        ("1 lb|2 lbs", [1, 2]),
        ("12 m3/s|1.5 m3/s", [12, 1.5]),
        ("6.5 l/100km|7 l/100km", [6.5, 7]),
        ("CAD 12|CAD 130", [12, 130]),
        ("1 day|45 days", [1, 45]),
        ("$1.5M|$20M", [1.5, 20]),
        ("12,5 кг|7 кг", [12.5, 7]),
        ("١٢٫٥|٧", [12.5, 7]),
        ("%5|%7.5", [5, 7.5]),
        ("- 1|2", [-1, 2]),
        ("1.5|\\N", [1.5, None]),
        ("$1.250|$3", [1.25, 3]),
        ("12,5|7,0", [12.5, 7]),
        ("3.10|3.25|4.00", [3.1, 3.25, 4]),
        ("9.50|9.5|12.0", [9.5, 9.5, 12]),
        ("3.10|3.9|3.05", [3.1, 3.9, 3.05]),
    ],
)
def test_a_number_with_one_unit_is_a_number(cells, expected):
    assert column(cells) == expected


@pytest.mark.parametrize(
    "cells", ["4th|5th|6th", "1 Yes", "500|10k|20k", "D1|D2|D3", "MAT 101|MAT 102", "1|2|1,3|1,2,4"]
)
def test_other_cells_with_digits_are_text(cells):
    assert column(cells) == cells.split("|")


@pytest.mark.parametrize(
    "cells, message, option, expected",
    [
        ("1.200 €|12.500 €|950 €", "1.2 or 1200", {"decimal": ","}, [1200, 12_500, 950]),
        ("1.250 kg|3 kg", "1.25 or 1250", {"decimal": "."}, [1.25, 3]),
        ("1|2|1,3|2,4", "list of choices", {"nominal": ["x"]}, ["1", "2", "1,3", "2,4"]),
        ("1|2|1,3|2,4", "list of choices", {"numeric": ["x"]}, [1, 2, 1.3, 2.4]),
        ("3.1|3.9|3.10", "a version", {"nominal": ["x"]}, ["3.1", "3.9", "3.10"]),
        ("3.9|3.10|3.11", "a version", {"numeric": ["x"]}, [3.9, 3.1, 3.11]),
        ("1.5 m|2.5 m|3 m|none", "not a number", {"missing": ["none"]}, [1.5, 2.5, 3, None]),
        ("DI|Di|Di", "only in case", {"any_case": True}, ["Di", "Di", "Di"]),
        ("AA|Aa|Aa", "only in case", {"nominal": ["x"]}, ["AA", "Aa", "Aa"]),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(cells, message, option, expected):
    [(name, value)] = option.items()
    with pytest.raises(Id3Error, match=f"{message}.*{re.escape(f'`{name}={value!r}`')}"):
        column(cells)
    assert column(cells, **option) == expected


def test_a_given_mark_settles_doubts_and_spoils_no_other_column():
    rows = [{"cost": "1.200 €", "latitude": "48.85"}]
    assert read_table(rows, decimal=",") == [{"cost": 1200, "latitude": 48.85}]


def test_between_semicolons_a_comma_is_a_decimal_mark(file):
    assert read_table(file("grade;y\n1,3;a\n2,7;b\n"))[0]["grade"] == 1.3


@pytest.mark.parametrize(
    "learned, asked, expected",
    [
        ("x;y\n300;a\n2000;b", "x\n1.800", "could be 1.8 or 1800"),
        ("x,y\n300,a\n2000,b", "x\n1.800", 1.8),
        ("x,y\n300,a\n2000,b", "x;z\n1.800;p", "could be 1.8 or 1800"),
        ("x;y\n0,5;a\n7;b", "x;z\n1,250;2.5", 1.25),
        ("x;y\n0,5;a\n7;b", "x\n1.2", "another decimal mark"),
        ("x;y\n0,5;a\n7;b", "x,z\n1.2,p", 1.2),
        ('x,y\n"0,5",a\n7,b', '{"x": 1.125}', 1.125),
        ("x,y\n5 kg,a\n7 kg,b", "x\n6", 6),
        ("x,y\n5 kg,a\n7 kg,b", "x\n6 lb", "is in lb, but the column is in kg"),
        ("x,y\n50,a\n70,b", "x\n6万", "plain numbers"),
        ("x,y\n5%,a\n7%,b", "x\n0.06\n12", "may be a fraction"),
    ],
)
def test_the_models_reading_decides_or_stops(learned, asked, expected, file):
    tree = build(read_table(file(learned)), "y")
    if isinstance(expected, str):
        with pytest.raises(Id3Error, match=expected):
            read_table(file(asked, "new"), like=tree)
    else:
        assert read_table(file(asked, "new"), like=tree)[0]["x"] == expected


def test_a_marker_that_is_a_value_elsewhere_is_offered_for_one_column():
    rows = [{"age": age, "y": "none"} for age in ("10", "20", "30", "none")]
    with pytest.raises(Id3Error, match="'age=none'"):
        read_table(rows)


def test_text_is_not_offered_where_it_would_name_the_rows():
    cells = "|".join([*(f"{n}.5" for n in range(12)), "n.d."])
    with pytest.raises(Id3Error, match=r"`ignore=\['x'\]`") as raised:
        column(cells)
    assert "nominal" not in str(raised.value)
    assert read_table([{"x": "n.d.", "y": "a"}], ignore=["x"]) == [{"y": "a"}]


def test_a_formula_is_no_number():
    assert [is_number(cell) for cell in ("-$5", "-5 cmd", "-5+1")] == [True, False, False]


def test_words_among_numbers_are_slips_only_where_the_numbers_are_measurements():
    assert column("1.5|2.5|a|b|c|d|e")[0] == "1.5"
    ages = [str(age) for age in range(20, 60)]
    assert column("|".join([*ages[:10], "60+"]))[0] == "20"
    with pytest.raises(Id3Error, match=r"'60\+' is not a number"):
        column("|".join([*ages, "60+"]))


def test_two_zeros_are_a_code_only_among_codes_of_their_length():
    assert column("867|00|1000") == [867, 0, 1000]
    assert column("10|00|11") == ["10", "00", "11"]


def test_a_code_that_begins_with_zero_is_not_zero():
    assert column("1|2|0A|3|0B|4") == ["1", "2", "0A", "3", "0B", "4"]


def test_a_marker_is_offered_only_for_amounts_and_codes_are_offered_another_way():
    prefixes = "|".join([*map(str, range(30, 70)), "1-684", "1-264"])
    with pytest.raises(Id3Error, match=r"'1-264' is not a number.*`ignore=") as raised:
        column(prefixes)
    assert "if that means missing and the numbers are amounts, not codes" in str(raised.value)


def test_a_zero_in_front_shows_codes_whatever_stands_among_them():
    codes = [*map(str, range(10_001, 10_041)), "02134", "20170-4521", "unknown"]
    assert column("|".join(codes)) == codes
    assert column("|".join(codes), missing=["unknown", "20170-4521"])[0] == "10001"


def test_a_second_unit_is_named():
    with pytest.raises(Id3Error, match="'19M' is in M, but the column is in k"):
        column("19M|8.5k|20k|31k")


def test_very_many_numbers_do_not_become_categories_for_the_words_among_them():
    years = [*map(str, range(1700, 1850)), *(f"c. {year}" for year in range(1600, 1640))]
    assert column("|".join(years))[0] == "1700"  # as text that never repeats, it is left out
    with pytest.raises(Id3Error, match=r"'c\. 1600' is not a number"):
        column("|".join(years * 3))
