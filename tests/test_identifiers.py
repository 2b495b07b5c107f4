"""Columns that only name the rows."""

import json
import warnings

import pytest

from id3ref import Id3Warning, build, cart
from id3ref.identifiers import identifiers

SERIALS = [1040, 1003, 1017, 1100, 1025, 1008, 1031, 1012, 1006, 1050, 1021, 1009]


def rows_with(name, cells):
    return [{name: cell, "a": at % 2} for at, cell in enumerate(cells)]


@pytest.mark.parametrize(
    "name", ["SN", "S.No", "Sr. No.", "PASSENGERID", "empid", "UID", "jobid", "IdCliente", "编号"]
)
def test_serial_numbers_are_found_by_their_name(name):
    assert identifiers(rows_with(name, SERIALS), [name, "a"]) == [name]


@pytest.mark.parametrize("name", ["paid", "AmountPaid", "uric acid", "thyroid", "number", "idle"])
def test_measurements_stay(name):
    amounts = [940, 1003, 17, 2100, 25, 608, 31, 1012, 76, 450, 321, 99]
    assert identifiers(rows_with(name, amounts), [name, "a"]) == []


@pytest.mark.parametrize(
    "cells, is_an_id",
    [(SERIALS, True), ([*SERIALS, 1040], False), ([9, 3, 12, 1, 7, 5, 10, 2], True)],
)
def test_the_cells_decide_where_a_name_only_ends_in_id(cells, is_an_id):
    assert bool(identifiers(rows_with("custid", cells), ["custid", "a"])) == is_an_id


def test_few_numbers_are_an_id_only_if_they_never_repeat():
    assert identifiers(rows_with("id", [7, 3, 9, 5]), ["id", "a"]) == ["id"]
    assert identifiers(rows_with("id", [7, 3, 9, 5, 3]), ["id", "a"]) == []


def test_declared_names_and_ids_are_left_out_unless_the_algorithm_takes_them(run, file):
    names = [f"n{at}" for at in range(12)]
    header = f"@attribute name {{{','.join(names)}}}\n@attribute id numeric\n"
    rows = "".join(f"{name},{at},{'pq'[at % 2]},{'NY'[at % 2]}\n" for at, name in enumerate(names))
    path = file(f"{header}@attribute a {{p,q}}\n@attribute y {{N,Y}}\n@data\n{rows}", "t.arff")
    assert "left out 'name', 'id'" in run("fit", path).err
    assert "left out" not in run("fit", path, "--algorithm", "c45").err


@pytest.mark.parametrize("odd", [[1776, "Up"], ["MacDonald", "Macdonald"]])
def test_a_column_that_is_left_out_stops_nothing(odd, run, file):
    titles = [*odd, *(f"film {letter}" for letter in "abcdefghij")]
    rows = [{"title": each, "a": "pq"[at % 2], "y": "NY"[at % 2]} for at, each in enumerate(titles)]
    result = run("fit", file(json.dumps(rows), "films.json"))
    assert "left out 'title'" in result.err and "a = p" in result.out


def test_a_stray_word_among_serial_numbers_stops_nothing(run, file):
    rows = "".join(f"{n},{'pq'[at % 2]},{'NY'[at % 2]}\n" for at, n in enumerate([*SERIALS, "x7"]))
    assert "left out 'Invoice No'" in run("fit", file(f"Invoice No,a,y\n{rows}")).err


def test_the_command_line_leaves_out_surnames_unless_it_can_allow_for_them(run, file):
    def fitted(rows, *options):
        lines = [f"name{at % 101},{'pq'[at % 2]},{'NY'[at % 4 == 0]}\n" for at in range(rows)]
        return run("fit", file("surname,a,y\n" + "".join(lines)), *options).err

    assert "left out 'surname'" in fitted(1009)
    assert "left out" not in fitted(1010) + fitted(1009, "--alpha", "auto")


def test_many_words_get_a_warning_unless_the_algorithm_charges_for_them():
    rows = [{"town": f"town {at % 101}", "y": at % 2 == 0} for at in range(505)]
    with pytest.warns(Id3Warning, match="'town' has 101 values"):
        build(rows, "y", algorithm=cart())
    with warnings.catch_warnings(action="error"):
        build(rows, "y", algorithm=cart(alpha="auto"))
        build([row for row in rows if row["town"] != "town 0"], "y", algorithm=cart())
