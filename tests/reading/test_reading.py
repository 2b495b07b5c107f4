"""Files as people save them."""

import csv
import gzip
import io
import json
import re
import subprocess
import sys
from datetime import date, datetime, time

import pytest

from id3ref import Id3Error, Id3Warning, build, classify, read_table, to_dict
from id3ref.formats.predictions import predictions_csv
from tests.reading.samples import AS_ARFF, CLEAN, ROWS, SAME
from tests.support import ARFF, ROOT, outside, table

pytestmark = pytest.mark.filterwarnings("ignore::id3ref.Id3Warning")


@pytest.mark.parametrize("name", SAME)
def test_the_same_table(name, file):
    assert repr(list(map(dict, read_table(file(SAME[name], "table"))))) == repr(ROWS)


def test_a_narrow_header_between_a_title_and_sparse_rows(file):
    text = "Jobs,,\n,,\nmajor,minor,\n,,\nA,,Managers\n,A1,Chiefs\n,A2,Owners\n"
    assert read_table(file(text))[0] == {"major": "A", "minor": None, "column 3": "Managers"}


@pytest.mark.parametrize(
    "text, names",
    [
        ("x,,\nann,,p\nbob,,q\ncy,b,q\n", ["x", "column 2", "column 3"]),
        ("Towns, by size\n\n,air,y\nann,hot,N\nbob,cold,Y\n", ["column 1", "air", "y"]),
        (
            "Survey,May,,\nsky,air,wind,y\nsun,hot,no,N\nsun,cold,no,Y\n",
            ["sky", "air", "wind", "y"],
        ),
        ("a,,,y\np,u,k,N\nq,v,m,Y\nr,w,m,Y\n", ["a", "column 2", "column 3", "y"]),
        ('kg, net;y\n1,5;"N" \n2,5;"Y" \n', ["kg, net", "y"]),
    ],
)
def test_a_header_with_gaps_or_commas(text, names, file):
    assert list(read_table(file(text))[0]) == names


@pytest.mark.parametrize(
    "text, complaint",
    [
        ("sky air\n" + "sun hot N\nrain cold Y\n" * 7, "separated by ' '"),
        ('"a","b","y"\n"p;q","r"\n"p;q","s"\n', "line 2 has 2 cells, but the header has 3"),
    ],
)
def test_a_refusal_names_the_true_cause(text, complaint, file):
    with pytest.raises(Id3Error, match=complaint):
        read_table(file(text))


def test_numbers_among_words_in_json_are_text_if_that_is_asked(file):
    path = file(json.dumps([{"title": "Alien"}, {"title": 1776}]), "table")
    with pytest.raises(Id3Error, match=r"mixes .* or `nominal=\['title'\]`"):
        read_table(path)
    assert read_table(path, nominal=["title"]) == [{"title": "Alien"}, {"title": "1776"}]


def cells(file, text, **options):
    content = "x;y\n" + "".join(f"{cell};N\n" for cell in text.split("|"))
    return [row["x"] for row in read_table(file(content), **options)]


@pytest.mark.parametrize(
    "text, options, expected",
    [
        ("None|NA|01|1", {}, ["None", "NA", "01", "1"]),
        ("1|2|3+", {}, ["1", "2", "3+"]),
        ("02134|90210|10001|60601", {}, ["02134", "90210", "10001", "60601"]),
        ("inf|1_0|٣", {}, ["inf", "1_0", "٣"]),
        ("9007199254740993|−2", {}, [9007199254740993, -2]),
        ("1,234.5|1,000", {}, [1234.5, 1000]),
        ("1.234,5|2", {}, [1234.5, 2]),
        ("0,697|1,234", {}, [0.697, 1.234]),
        ("1.234|2.5", {}, [1.234, 2.5]),
        ("250.1|250.10|NA", {"nominal": ["x"]}, ["250.1", "250.10", None]),
        ("12E3|12000", {"nominal": ["x"]}, ["12E3", "12000"]),
        ("10|200", {"nominal": ["x"]}, [10, 200]),
        ("1,234|2", {"decimal": "."}, [1234, 2]),
        ("1,234|2", {"decimal": ","}, [1.234, 2]),
        ("10|20|30|-", {"missing": ["-"]}, [10, 20, 30, None]),
        ("10|20|30|many", {"nominal": ["x"]}, ["10", "20", "30", "many"]),
        ("Sunny|sunny|sunny", {}, ["sunny"] * 3),
        ("ｓｕｎｎｙ|sunny.|sunny|sunny", {}, ["sunny"] * 4),
        ("８５|１．５", {}, [85, 1.5]),
        ("No|no|No|yes", {}, ["No", "No", "No", "yes"]),
        ("AA|Aa| aa|Sunny|sunny", {"verbatim": True}, ["AA", "Aa", " aa", "Sunny", "sunny"]),
        ("1,234|NA|2", {"verbatim": True}, ["1,234", "NA", "2"]),
        ("5.5%|16 %|-2%|0", {}, [5.5, 16, -2, 0]),
        ("$95|$1,200.50|-$3|($4.25)|7", {}, [95, 1200.5, -3, -4.25, 7]),
        ("1.200,50 €|12 EUR", {"nominal": ["x"]}, ["1.200,50 €", "12 EUR"]),
        ("$0 - $9|$10 - $99|$100+", {}, ["$0 - $9", "$10 - $99", "$100+"]),
        ("10 or younger|11|12|13|14+", {}, ["10 or younger", "11", "12", "13", "14+"]),
        ("00040|00120|NA", {"numeric": ["x"]}, [40, 120, None]),
        ("0.5|1.5|-|-|2.5", {}, [0.5, 1.5, None, None, 2.5]),
        ("-|+|0", {}, ["-", "+", "0"]),
        ("-999|-999.0|1.5", {"missing": [-999]}, [None, None, 1.5]),
        (">50K|>50K.|>50K", {}, [">50K"] * 3),
        ("HS-grad|HS-grad|hs-grad", {}, ["HS-grad"] * 3),
        ("New York|New York|new\u00a0 york", {}, ["New York"] * 3),
        ("1.2.10|1.2.11|2.0.10", {}, ["1.2.10", "1.2.11", "2.0.10"]),
        ("2010-11|2011-12|2009-10|2012-13", {}, ["2010-11", "2011-12", "2009-10", "2012-13"]),
        ("Marketing 2024|Maybe 2023", {}, ["Marketing 2024", "Maybe 2023"]),
        ("2024-03-01|NA|2024-03-02", {"nominal": ["x"]}, ["2024-03-01", None, "2024-03-02"]),
        ("2024-03-01|5%", {"verbatim": True}, ["2024-03-01", "5%"]),
        ("9:05|12:10 AM|12:10:30 pm", {}, [time(9, 5), time(0, 10), time(12, 10, 30)]),
        ("2024-03-01T01:30+02:00|NA", {}, [datetime(2024, 2, 29, 23, 30), None]),
        ("2024-03-01 02:00+02:00|2 Mar 2024 0:00 GMT", {}, [date(2024, 3, 1), date(2024, 3, 2)]),
        ("09:00Z|08:00", {"nominal": ["x"]}, ["09:00Z", "08:00"]),
        ("3/13/24 2:05 PM|3/1/24", {}, [datetime(2024, 3, 13, 14, 5), date(2024, 3, 1)]),
        ("1949-01|Feb 1949", {}, [date(1949, 1, 1), date(1949, 2, 1)]),
        ("01/03/2024", {"date_format": "%m/%d/%Y"}, [date(2024, 1, 3)]),
        ("20240301", {"date_format": "%Y%m%d"}, [date(2024, 3, 1)]),
        ("1.10|1.1", {"verbatim": True, "nominal": ["x"]}, ["1.10", "1.1"]),
    ],
)
def test_cells(text, options, expected, file):
    assert cells(file, text, **options) == expected


@pytest.mark.parametrize(
    "content, message",
    [
        ("", "is empty"),
        ("a,y\n", "has no rows"),
        ("[]", "has no rows"),
        ("a,b,y\n\np,q,N\np,N\n", "line 4 has 2 cells, but the header has 3"),
        ('a,y\n"p\nq",N\np,q,N\np,N\n', "line 4 has 3 cells"),
        ('a,y\n"p\r\nq",N\n' + "p,N\n" * 600 + "p\n", "line 604 has 1 cells"),
        ("a,y\n" + '"p\nq",N\n' * 300 + '"p" q,N\n', "line 602: ',' expected"),
        ("a,y\n" + "p,N\n" * 300 + '"p\nq",N\np\n', "line 304 has 1 cells"),
        ('a,y\np,"N\nq,Y\n', "line 2: unexpected end of data"),
        ('a,y\n"6 nail,N\n"7 nail,Y\n', "line 2: ',' expected"),
        ("a,y\np,N\na,y\n", "line 3 repeats the header"),
        ("5.1,3.5,setosa\n4.9,3.0,setosa\n", "looks like data"),
        ("a,y\n" + "x" * 200_000 + ",N\n", "131072 characters"),
        ("a,y\nAA,N\nAA,N\nAa,Y\n", "line 4, column 'a': 'Aa' is one of 'AA', 'Aa'"),
        ('a,y\n5,N\n"1,234",Y\n', "line 3, column 'a': '1,234' could be 1234 or 1.234"),
        ("a;y\n1.200;N\n950;Y\n", "could be 1.2 or 1200"),
        ("a,y\n10.5,N\n05,Y\n", "'05' is a code among decimals"),
        ('{"data": [{"a": 1}]}', "save just the array"),
        ("a;b;y\n1.234;0,5;N\n", "`decimal="),
        ("a,y\n85,N\n80,N\n8o,Y\n70,Y\n", "line 4, column 'a': '8o' is not a number"),
        ("1.5,50,0\n2.5,53,0\n6.5,59,1\n", "line 1 looks like data"),
        ("ann,1.5,50,0\nbob,2.5,53,0\n", "line 1 looks like data"),
        ("p,x,p\np,x,e\ne,b,p\n", "line 1 looks like data"),
        ("2024-03-01,loss\n2024-03-02,loss\n", "line 1 looks like data"),
        ("sunny,no\nsunny,yes\nrain,no\n", "line 1 looks like data"),
        ("a,y\n0.5,N\nn.d.,Y\n", "'n.d.' is not a number"),
        ("a,y\n1,N\nInf,Y\n", "'Inf' is not within"),
        ("D1,sunny,no\nD2,sunny,yes\nD3,rain,no\n", "line 1 looks like data"),
        ("0,1,1\n1,0,1\n", "`header=False`"),
        ("id,Seen?,,y\n,I,II,Response\n" + "7,yes,no,N\n" * 3, "`skip_lines='2'`"),
        ("a,b,y\ncm,kg,\n" + "1,2,N\n" * 4, "`skip_lines='2'`"),
        ("a,y\np,1.5\nq,2\nTotal,3.5\n", "`skip_lines='4-'`"),
        ("a b y\np u N\nq  v Y\n", "`separator=' '`"),
        ("a:y\np:N\n", "`separator=':'`"),
        (b"PK\3\4\x14\0", "a workbook"),
        (gzip.compress(CLEAN.encode(), mtime=0), "compressed"),
        (b"PAR1\x15\x04\x15\x10\x15\x14L\x15\x02\x15\0", "Parquet"),
        (b"SQLite format 3\0\x10\0", "a database"),
        ('// towns\n[{"a": 1}]', "begins with a comment"),
        ('# towns\n{"a": 1}', "begins with a comment"),
        (AS_ARFF.replace("1.5, yes", "1.5, yes, {2}"), "line 8 ends in a row weight"),
        (AS_ARFF.replace("2 no}", "2 no}, {2}"), "line 10 ends in a row weight"),
        ("g,y\nAABB,t\nAaBb,t\nAAbb,m\naabb,s\n", "differ only in case"),
        ("g,y\nMPa,t\nmPa,s\n", "differ only in case"),
        ("a,y\n" + "n.d.,N\n" * 4 + "0.5,Y\n1.5,Y\n", "`missing=['n.d.']`"),
        ("a,y\n" + "n.d.,N\n" * 9 + "15,Y\n25,Y\n35,Y\n", "`missing=['n.d.']`"),
        ("a,y\n<0.1,N\n<0.2,N\n0.5,Y\n1.5,Y\n", "'<0.1' is not a number"),
        ("a,y\n1e301,N\n2,Y\n", "'1e301' is not within 1e+300"),
        ("a,y\n$5,N\n€6,Y\n", "'€6' is in €, but the column is in $"),
        ("a,y\n5%,N\n0.06,Y\n", "'0.06' may be a fraction"),
        ("a,y\n01/03/2024,N\n02/03/2024,Y\n", "could be 2024-03-01 or 2024-01-03"),
        ("a,y\n24/03/01,N\n24/03/02,Y\n", "`date_format='%y/%m/%d'`"),
        ("a,y\n2024-03-01T09:00Z,N\n2024-03-01 08:00,Y\n", "line 3, column 'a': '2024-03-01 08:00"),
        ("a,y\n2024-03-02,N\n2024-03-01 23:30-05:00,Y\n", "'2024-03-02' has no time zone"),
        ("a,y\n1 Mar 2024 9:00 AM UTC,N\n1 Mar 2024 8:00 AM,Y\n", "has no time zone"),
        ("a,y\n09:00+02:00,N\n08:00,Y\n", "'08:00' has no time zone"),
        ('{"a": "2024-03-01T09:00+02:00"}\n{"a": "2024-03-01T08:00"}', "has no time zone"),
        ("@attribute a date\n@data\n2024-03-01T09:00Z\n2024-03-01T08:00", "has no time zone"),
        ("a,y\n3/14/45,N\n3/14/85,Y\n", "could be in 1945 or 2045"),
        ("a,y\n2024-02-28,N\n2024-02-29,N\n2024-02-30,Y\n", "line 4, column 'a': '2024-02-30'"),
        ("a,y\n13/01/2024,N\n14/01/2024,N\n01/15/2024,Y\n", "'01/15/2024' is not a date"),
        ("a,y\ncafé,N\n".encode("cp1252"), "`encoding="),
        ("a,y\np,N\n".encode("utf-16"), "`encoding="),
        ("a,y\np,N\n".encode("utf-16-le"), "`encoding="),
        ('{"a": 1}\n{"a": "1"}', "line 1 with '1' (text) in"),
        ('{"a": 1, "a": 2}', "key 'a' twice"),
        ('[{"a": {"b": 1}}]', "row 1, column 'a'"),
        ("[[1, 2]]", "a row is an object"),
        ('[{"a": 1}', "cut short"),
        ('[{"a": ' + "[" * 100_000, "nested too deeply"),
        (AS_ARFF.replace("Mill ?", "mill ?"), "line 9, column 'town': 'mill' is not a declared"),
        (AS_ARFF.replace("1.5", "big"), "'big' is not a number"),
        (AS_ARFF.replace("1.5, ", ""), "line 8 has 2 values"),
        (AS_ARFF.replace('"size"', "town"), "declared twice"),
        (AS_ARFF.replace("REAL", "relational"), "declare 'size'"),
        (AS_ARFF.partition("@data")[0], "no @data"),
    ],
    ids=lambda _: "",
)
def test_what_is_wrong_or_ambiguous_is_named(content, message, file):
    with pytest.raises(Id3Error, match=re.escape(message)):
        read_table(file(content, "table"))


def test_encodings_and_notes(file):
    notes = []
    content = "Towns\n" + CLEAN + "MILL,1,no\n"
    assert (
        read_table(file(content.encode("utf-16")), encoding="utf-16", note=notes.append)[:3] == ROWS
    )
    assert "above line 2 as a title" in notes[0] and "read 'MILL' as 'Mill'" in notes[1]


def test_json_keeps_its_kinds_and_its_column_order(file):
    rows = read_table(file('{"b": "1", "y": true}\n{"a": 2, "y": false}', "table.jsonl"))
    assert list(rows[0])[-1] == "y"
    assert rows == [{"a": None, "b": "1", "y": True}, {"a": 2, "b": None, "y": False}]


def test_arff_kinds_and_order_win(file):
    header = "@relation r\n@attribute n integer\n@attribute c {'?', 1, b, B}\n@attribute y {Y, N}\n"
    rows = read_table(file(header + "@data\n1,B,N\n2,'?',Y\n2,1,Y\n1,?,N\n", "table.arff"))
    assert [row["c"] for row in rows] == ["B", "?", "1", None]
    tree = build(rows[::-1], "y")
    assert (tree.label, to_dict(tree)) == ("Y", {"n": {"<= 1.5": "N", "> 1.5": "Y"}})
    assert list(build(rows, "y", attributes=["c"]).branches) == ["?", "1", "B", None]


@pytest.mark.parametrize("name", ARFF)
def test_every_real_arff_file_reads(name):
    path = outside(f"uci/{name}.arff")
    body = re.split("^@data", path.read_text("utf-8"), flags=re.I | re.M)[1]
    assert len(read_table(path)) == len(re.findall(r"^[^%\s]", body, flags=re.M))


@pytest.mark.parametrize(
    "learned, asked",
    [
        (["FALSE", "TRUE"], "x\nfalse\nTrue\n"),
        (["FALSE", "TRUE"], '{"x": false}\n{"x": true}'),
        ([False, True], "X \nFALSE\ntrue\n"),
        (["1", "2", "3+"], "x\n1\n2\n"),
        (["1", "2", "3+"], '{"x": 1}\n{"x": 2}'),
        ([1, 2], "x\n01\n2.0\n"),
        ([1, 2], "@relation r\n@attribute x {1,2}\n@data\n1\n2\n"),
        (["FALSE", "TRUE"], "@relation r\n@attribute x {True,False}\n@data\nFalse\nTrue\n"),
        (["p", "q"], '{"x": "p", "tags": [1]}\n{"x": "q", "tags": 2}'),
        ([None, "p"], '{"z": 1}\n{"x": "p"}'),
        (["AA", "Aa"], "x,unused\nAA,b\nAa,B\n"),
        (["?", None], "x,z\n?,1\n,1\n"),
        (["2", "4", "5more"], "x\n2.0\n4.0\n"),
        (["02134", "10001"], "x\n2134\n10001\n"),
        (["<=50K", ">50K"], "x\n<=50K.\n>50K.\n"),
        (["2024-03-01", "2024-03-09"], "x\n2024-03-01\n2024-03-09\n"),
        ([date(2024, 3, 1), date(2024, 3, 9)], "x\n2 March 2024\n13/03/2024\n"),
        ([10, None], "x\n10\nNA\n"),
        (["e\u0301t\u00e9", " p "], "x\n\u00e9t\u00e9\np\n"),
    ],
)
def test_a_file_is_read_by_the_trees_kinds_and_spellings(learned, asked, file):
    tree = build(
        [{"x": value, "y": at + 1} for at, value in enumerate(learned)]
        + [{"x": learned[-1], "y": len(learned)}],
        "y",
    )
    assert [classify(tree, row) for row in read_table(file(asked, "new"), like=tree)] == [1, 2]


@pytest.mark.parametrize(
    "learned, cell, message",
    [
        ([1, 2], "two", "not a number"),
        ([False, True], "2", "true or false"),
        (["AA", "B"], "aa", "`verbatim=True`"),
        (["MPa", "bar"], "mPa", "differ only in case"),
        ([0.05, 0.5], "5%", "plain numbers"),
        ([date(2024, 3, 1), date(2024, 3, 9)], "45352", "not a date"),
        ([date(2024, 3, 1), date(2024, 3, 9)], "02/03/2024", "`date_format="),
    ],
)
def test_a_cell_that_does_not_fit_the_tree_is_named(learned, cell, message, file):
    tree = build([{"x": value, "y": at} for at, value in enumerate(learned)], "y")
    with pytest.raises(Id3Error, match=f"line 2, column 'x'.*{message}"):
        read_table(file(f"x\n{cell}\n"), like=tree)


def test_commas_in_names_and_cells_do_not_win_over_the_separator(file):
    assert read_table(file("weight, kg;y\n60,5;a\n")) == [{"weight, kg": 60.5, "y": "a"}]
    assert read_table(file("city, state\ty\nAustin, TX\ta\n"))[0]["y"] == "a"
    assert read_table(file("x,y\n1.234,a\n"))[0]["x"] == 1.234


def test_json_has_the_same_missing_markers_and_no_row_order(file):
    rows = read_table(file('{"x": -999, "y": "?"}\n{"x": 20, "y": "a"}', "t"), missing=["-999"])
    assert rows == [{"x": None, "y": None}, {"x": 20, "y": "a"}]
    lines = ['{"a": "p", "y": "Y"}', '{"b": "q", "y": "N"}']
    orders = [list(read_table(file("\n".join(each), "t"))[0]) for each in (lines, lines[::-1])]
    assert orders == [["b", "a", "y"]] * 2


def test_what_may_mislead_a_prediction_is_noted(file):
    tree, notes = build(table("windy,y: FALSE,N TRUE,Y"), "y"), []
    for text in ["windy,z\n0,a\n,\n1,a\n", '{"other": 1}']:
        read_table(file(text, "new"), like=tree, note=notes.append)
    expected = ["1 empty rows, from line 3", "no value of 'windy'", "no row has 'windy'"]
    assert all(words in note for words, note in zip(expected, notes, strict=True))
    assert "windy" not in read_table(file('{"wndy": "TRUE"}', "new"), like=tree)[0]


def test_an_arff_column_that_the_rows_left_empty_is_found_in_another_case(file):
    path = file("@relation r\n@attribute X {p}\n@data\np\n", "new")
    assert read_table(path, like=[{"x": None}]) == [{"x": "p"}]


def test_like_takes_rows_too(file):
    assert read_table(file("a,y\nSUNNY,1\n"), like=table("a,y: sunny,1")) == table("a,y: sunny,1")


def written(day, spelling):
    """One code at a time, since strftime on Windows takes only the letters of its locale."""
    return re.sub("%.", lambda code: day.strftime(code[0]), spelling)


@pytest.mark.parametrize(
    "spelling",
    [
        *["%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%m/%d/%y", "%d.%m.%Y", "%d-%m-%Y"],
        *["%d %b %Y", "%d-%b-%y", "%B %d, %Y", "%a, %d %b %Y 00:00:00 GMT", "%Y年%m月%d日"],
        *["%Y-%m-%dT00:00:00Z", "%m/%d/%Y 12:00 AM"],
    ],
)
@pytest.mark.parametrize("zeros", [True, False])
def test_every_spelling_of_dates_gives_the_same_days(spelling, zeros, file):
    days = [date(2024, 3, 1), date(2024, 9, 25), date(2023, 12, 2)]
    text = "|".join(written(day, spelling) for day in days)
    assert cells(file, text if zeros else re.sub(r"\b0(?=[1-9])", "", text)) == days


def test_dates_and_amounts_in_json_and_arff(file):
    rows = read_table(file('{"day": "2024-03-01", "cost": "$5", "code": "5"}', "t"))
    assert rows == [{"day": date(2024, 3, 1), "cost": 5, "code": "5"}]
    header = "@attribute a date\n@attribute b date \"dd/MM/yy 'at' HH:mm\"\n@attribute c {p\u00a0q}"
    rows = read_table(
        file(f"{header}\n@data\n2024-03-01T00:00:00,'02/03/24 at 10:30',p\u00a0q", "t")
    )
    assert rows == [{"a": date(2024, 3, 1), "b": datetime(2024, 3, 2, 10, 30), "c": "p\u00a0q"}]


@pytest.mark.parametrize(
    "content, names",
    [
        ("0,1,2\n1.5,50,0\n2.5,53,1\n", ["0", "1", "2"]),
        (",0,1\n0,1.5,a\n1,2.5,b\n", ["column 1", "0", "1"]),
        ("country,2019,2020\nPeru,5,6\nChad,7,8\n", ["country", "2019", "2020"]),
        ("sample,400,402,404\nA,.5,.6,.7\n", ["sample", "400", "402", "404"]),
        ("land,1/22/20,1/23/20\nPeru,5,6\n", ["land", "1/22/20", "1/23/20"]),
        ("x,\n1,a\n2,b\n", ["x", "column 2"]),
        ("x,\np,a\nq,b\n", ["x", "column 2"]),
        ("Towns,\nx,y\n1,a\n2,b\n", ["x", "y"]),
        ("Towns,\nx,y\np,a\nq,b\np,a\n", ["x", "y"]),
        ("a,b, a,a 2,a\np,q,r,s,t\n", ["a", "b", "a 3", "a 2", "a 4"]),
        ('"x" "y"\n"1" 1.5 "a, b"\n"2" 2.5 "c, d"\n', ["column 1", "x", "y"]),
        ("x\ty\nann\t1.5\ta\nbob\t2.5\tb\n", ["column 1", "x", "y"]),
        ('"x","y"\n"1",1.5,"a"\n"2",2.5,"b"\n"3",1,"b"\n', ["column 1", "x", "y"]),
    ],
)
def test_headers(content, names, file):
    assert list(read_table(file(content))[0]) == names


def test_the_user_can_say_whether_there_is_a_header(file):
    path = file("1.5,50\n2.5,53\n")
    assert read_table(path, header=True) == [{"1.5": 2.5, "50": 53}]
    assert [row["column 1"] for row in read_table(path, header=False)] == [1.5, 2.5]


def test_na_in_text_is_missing_only_where_the_numbers_show_it(file):
    with pytest.warns(Id3Warning, match="'sex': took 'NA' as missing"):
        assert read_table(file("kg,sex\nNA,f\n3.5,NA\n"))[1]["sex"] is None
    with pytest.warns(Id3Warning, match="'land': took 'NA' as a value"):
        assert read_table(file("kg,land\n2.5,ZA\n3.5,NA\n"))[1]["land"] == "NA"
    assert read_table(file("day,sex\nNA,f\n2024-03-01,NA\n"))[1]["sex"] is None
    assert read_table(file("kg,land\nNA,ZA\n3.5,NA\n"), missing=["kg=NA"])[1]["land"] == "NA"


@pytest.mark.parametrize("missing", [["age=Unknown"], {"age": ["Unknown"]}])
def test_a_marker_can_be_for_one_column(missing, file):
    rows = read_table(file("age,y\nUnknown,Unknown\n30,N\n"), missing=missing)
    assert rows[0] == {"age": None, "y": "Unknown"}


@pytest.mark.parametrize(
    "options, message",
    [
        ({"missing": ["agee=Unknown"]}, "did you mean 'age'"),
        ({"missing": {"agee": ["Unknown"]}}, "did you mean 'age'"),
        ({"missing": "NA"}, "takes a list"),
        ({"seperator": ";"}, "did you mean 'separator'"),
        ({"numeric": ["y"]}, "line 2, column 'y': 'N' is not a number"),
        ({"date_format": "dd/mm/yyyy"}, "is such as %d/%m/%Y"),
        ({"date_format": "%Y%m%d"}, "no column fits"),
    ],
)
def test_a_wrong_option_is_named(options, message, file):
    with pytest.raises(Id3Error, match=re.escape(message)):
        read_table(file("age,y\n2411,N\n"), **options)


def test_the_rest_of_the_file_settles_a_comma(file):
    assert read_table(file('a,b\n"1,234",0.5\n'))[0]["a"] == 1234
    assert read_table(file("a;b\n1,234;0,5\n"))[0]["a"] == 1.234
    assert read_table(file('a,b\n"$1,234",x\n'))[0]["a"] == 1234


def test_a_trees_decimal_mark_holds_only_for_a_file_like_its_own(file):
    tree = build(read_table(file("x;y\n1.200;a\n900,5;b\n")), "y")
    for text, number in [("x\n1.200", 1200), ("x;z\n1.200;p", 1200), ('{"x": 1.125}', 1.125)]:
        assert read_table(file(text, "new"), like=tree)[0]["x"] == number
    with pytest.raises(Id3Error, match="`decimal="):
        read_table(file("x,z\n1.200,p\n"), like=tree)


def test_rows_that_a_program_changed_are_read_as_it_left_them(file):
    rows = read_table(file("x,y\n1.5,a\n9.5,b\n"))
    for row in rows:
        row["x"] = "low" if row["x"] < 5 else "high"
    assert read_table(file("x\nLOW\n"), like=build(rows, "y")) == [{"x": "low"}]


def test_numbers_held_as_text_get_a_warning_whose_cure_works(recwarn):
    text = "x,zip,y\n1.5,02134,a\n2.5,10001,a\nNA,10002,a\n7.5,10003,b\n8.5,10004,b\n"
    rows = list(csv.DictReader(io.StringIO(text)))
    build(rows, "y")
    assert re.match(
        r"the numbers or dates in 'x' are text.*read_table\(rows\)", str(recwarn.pop().message)
    )
    assert classify(build(read_table(rows), "y", attributes=["x"]), {"x": 9}) == "b"
    assert not recwarn
    assert read_table([{"a": True, "b": 1.234, "c": "2"}]) == [{"a": True, "b": 1.234, "c": 2}]


def test_measurements_in_jsons_quotes_are_numbers_and_codes_are_not(file):
    path = file(json.dumps([{"kg": f"{n}.5", "code": str(n)} for n in range(4)]), "t")
    assert read_table(path)[1] == {"kg": 1.5, "code": "1"}
    assert read_table(path, nominal=["kg"])[1]["kg"] == "1.5"


def test_numbers_that_were_read_as_categories_are_split_by_value(file):
    rows = read_table(file("zip,y\n10001,N\n60601,Y\n94103,N\n"), nominal=["zip"])
    assert list(build(rows, "y").branches) == [10001, 60601, 94103]
    assert str(next(iter(build(rows, "y", numeric=["zip"]).branches))) == "<= 35301"


def test_a_file_without_the_header_that_the_tree_needs(file):
    tree = build(read_table(file("a,y\np,N\nq,Y\n")), "y")
    with pytest.raises(Id3Error, match="had a header; copy that line"):
        read_table(file("p,N\nq,Y\n", "test.csv"), like=tree, header=False)


def test_a_model_remembers_whether_case_matters():
    rows = [{"x": "AA", "y": "a"}, {"x": "Aa", "y": "a"}, {"x": "B", "y": "b"}]
    joined, apart = read_table(rows, any_case=True), read_table(rows, nominal=["x"])
    assert read_table([{"x": "aa"}], like=build(joined, "y")) == [{"x": "AA"}]
    assert read_table([{"x": "aa"}], like=build(apart, "y")) == [{"x": "aa"}]


def test_the_null_of_a_database_is_missing_in_text_too(file):
    assert cells(file, "red|NULL|\\N|null") == ["red", None, None, "null"]
    assert cells(file, "red|NULL", nominal=["x"]) == ["red", "NULL"]


def test_among_very_many_values_two_spellings_in_doubt_are_both_kept():
    names = [*(f"name {at}" for at in range(101)), "MacDonald", "Macdonald"] * 3
    rows = [{"x": name} for name in names]
    with pytest.warns(Id3Warning, match="kept such as 'MacDonald' and 'Macdonald' apart"):
        assert read_table(rows) == rows


@pytest.mark.parametrize("separator", [",", " ", ";"])
def test_where_text_is_quoted_only_an_na_without_quotes_is_missing(separator, file):
    text = '"n"|"land"\n1|"ZA"\n5|NA\nNA|"NA"\n9|"two\nNA\nlines"\n2|NA\n'
    path = file(text.replace("|", separator))
    rows = read_table(path)
    assert [row["land"] for row in rows] == ["ZA", None, "NA", "two\nNA\nlines", None]
    tree = build(rows, "n")
    assert read_table(path, like=tree) == rows
    assert predictions_csv(tree, path).splitlines()[2].startswith("5,NA,")


def test_na_is_a_value_beside_other_text_without_quotes(file):
    assert read_table(file('"town","area"\nOttawa,NA\nParis,EU\n'))[0]["area"] == "NA"


def test_words_and_plain_numbers_load_no_code_for_dates(file):
    paths = [file("x,y\n1.5,a\nNA,b\n2,a\n"), file(AS_ARFF, "table.arff")]
    program = "import sys, id3ref; list(map(id3ref.read_table, sys.argv[1:])); print(*sys.modules)"
    command = [sys.executable, "-c", program, *paths]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True, cwd=ROOT).stdout
    assert "id3ref.reading.arff" in loaded and "id3ref.reading.date" not in loaded
