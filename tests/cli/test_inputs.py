"""How the command line reads a file, and picks its columns."""

import pytest

import id3ref
from tests.cli.samples import TABLES, WEATHER, lines, numbered
from tests.reading.samples import SAME
from tests.support import outside


@pytest.mark.parametrize("name", ["semicolons", "JSON", "JSON Lines", "ARFF"])
def test_every_command_takes_every_format_from_standard_input(name, run, tmp_path):
    data, model = SAME[name].encode(), tmp_path / "model.json"
    assert run("fit", "-", "--nominal", "size", "--save", model, stdin=data).status == 0
    assert run("predict", model, "-", stdin=data).out == "yes\nno\nno\n"
    for command in (["explain"], ["evaluate"], ["verify", model]):
        assert run(*command, "-", stdin=data).status == 0


@pytest.mark.parametrize(
    "cells", [["Day", *(f"D{n}" for n in range(14))], ["", *range(14)], ["n", *range(1, 15)]]
)
def test_identifiers_are_left_out(cells, run, file):
    result = run("fit", file(numbered(cells)))
    assert result.out == run("fit", WEATHER).out and "left out" in result.err


def test_identifiers_stay_when_asked_for_alone_or_in_a_small_table(run, file):
    data = TABLES / "weather-id.csv"
    assert "id = a" in run("fit", data, "--attributes", "outlook,id").out
    assert (
        "id = a"
        in run("fit", data, "--ignore", "outlook,temperature,humidity", "--ignore", "windy").out
    )
    small = "\n".join(data.read_text().splitlines()[:10])
    assert "code = a" in run("fit", file(small.replace("id,", "code,", 1))).out
    assert "left out 'id'" in run("fit", file(small)).err
    assert "left out" not in run("fit", file(numbered(["age", *range(20, 34)]))).err


def test_text_that_would_mislead_is_kept_only_with_a_warning(run, file):
    names = "name,town,y\n" + "".join(f"n{at},t{at},{'NY'[at % 2]}\n" for at in range(12))
    assert "'town' names the rows" in run("fit", file(names)).err
    surnames = "name,y\n" + "".join(f"n{at % 150},{'NY'[at % 7 > 2]}\n" for at in range(600))
    assert "'name' has 150 values" in run("fit", file(surnames)).err


def test_a_few_large_amounts_are_no_classes(run, file):
    sales = "a,y\n" + "".join(f"p,{90_000 + 7_000 * (at % 12)}\n" for at in range(60))
    assert "look like amounts" in run("fit", file(sales)).err


def test_a_weighted_row_is_no_identifier_and_near_identifiers_are_left_out(run, file):
    rows = "".join(f"s{n},u,{'NY'[n % 2]},50\n" for n in range(12))
    assert (
        "shop = s0" in run("fit", file("shop,open,y,n\n" + rows), "--weight", "n", "--counts").out
    )
    assert "left out 'day'" in run("fit", file(numbered(["day", *"aabcdefghijklm"]))).err


def test_a_column_that_is_not_used_may_hold_anything(run, file):
    data = file('[{"a": "p", "tags": [1], "y": "New\u00a0York"}]', "table.json")
    assert run("fit", data).status == 2
    assert "→ New\u00a0York" in run("fit", data, "--ignore", "tags").out


KIDS = "kids,y: 0,no 0,no 1,no 1,no 2,no 4,yes 4,yes 5,yes"
DAYS = "x,y: 2024-03-01,loss 2024-03-02,loss 2024-03-03,win 2024-03-04,win"


@pytest.mark.parametrize(
    "learned, options, asked, answers",
    [
        ("x,y: -999,c -999,c 1.5,a 2.5,a 7.5,b", "--missing -999", "x: -999 -999.0 2", "c c a"),
        ("x;y: 1.200;a 1.300;a 900,5;b 800;b", "", "x: 1.200", "a"),
        ("x;z;y: 1200;0,5;a 1300;0,5;a 900;0,5;b", "", "x: 1.200", "a"),
        ("x,y: 2,a 4,b 4,b 5more,c", "", "x: 2.0", "a"),
        ("x,y: 02134,a 10001,b 10001,b", "", "x: 2134", "a"),
        ("x,y: 250.1,a 250.10,b 7,b", "--nominal x", "x: 250.1 250.10", "a b"),
        ("x,y: AA,a Aa,b ~AA,c", "--verbatim", "x: AA Aa ~AA", "a b c"),
        ("x;y: 0,5;a 1,5;a 7,5;b", "--verbatim --decimal ,", "x: 1,2 6,9", "a b"),
        ("x;y: 0,5;a 1,5;a 7,5;b", "--verbatim --decimal ,", "x,z: 1.2,p 6.9,p", "a b"),
        ("x,kg,y: NA,NA,a m,1,b f,1,b m,1,b", "--ignore kg", "x: NA m", "a b"),
        (KIDS, "--algorithm c45", "kids: 6", "yes"),
        (KIDS, "--algorithm cart", "kids: 6", "yes"),
        ("x,y: 10.5,a 20.5,a 30.5,a _,b _,b", "--algorithm cart", "x: 30.6 ?", "a b"),
        ("x,y: 5%,a 6%,a 8%,b 9%,b", "", "x: 6.5% 12", "a b"),
        ("x,y: 00040,a 00120,a 00280,b", "--numeric x", "x: 00100 00300", "a b"),
        (DAYS, "", "x: 2024-03-09 1~Feb~2024", "win loss"),
        (DAYS, "--algorithm c45", "x: 2024-03-09", "win"),
        (DAYS, "--algorithm cart", "x: 2024/3/9", "win"),
        ("x,y: 01/03/2024,a 04/03/2024,b", "--date-format %d/%m/%Y", "x: 01/04/2024", "b"),
        ("x,y: 20240301,a 20240304,b", "--date-format %Y%m%d", "x: 20240401", "b"),
        ("x,y: 20240301,5% 20240304,9%", "--date-format %Y%m%d", "x: 20240401", "9%"),
        ("y,x: p,2024-03-01 q,2024-03-04", "", "y: q", "2024-03-04"),
        ("x,y: p,1 p,2 q,10", "--algorithm regression", "x: p q", "1.5 10"),
        ("x,y: Unknown,Unknown 20,a 30,b", "--missing x=Unknown", "x: Unknown", "Unknown"),
        ("a,1.5,50 b,6.5,50", "--no-header --target column~1", "b,6,9 a,1,9", "b a"),
        ("a,1.5,50 b,6.5,50", "--no-header --target column~1", "6,9 1,9", "b a"),
        ("x~y: p~a q~b", "--separator ~", "x~z: q~u", "b"),
        ("x~y: p~a q~b", "--separator ~", "z,x: u,q", "b"),
    ],
)
def test_a_model_reads_new_rows_as_its_table_was_read(
    learned, options, asked, answers, fitted, run
):
    model = fitted(learned, *(word.replace("~", " ") for word in options.split()))
    result = run("predict", model, "-", stdin=lines(asked).encode())
    assert result.out.split() == answers.split() and "no branch" not in result.err


def test_what_a_model_cannot_answer_is_said(fitted, run):
    def said(model, text):
        return run("predict", model, "-", stdin=lines(text).encode()).err

    assert "2 of 3 rows met no branch for their value (2 at 'kids')" in said(
        fitted(KIDS), "kids: 0 3 6"
    )
    assert "--numeric kids" in said(fitted(KIDS), "kids: 4.5")
    assert "has 1 columns, but" in said(fitted("1.5,50,a 6.5,50,b", "--no-header"), "50")
    assert "x <= 2024-03-02" in run("show", fitted(DAYS)).out


SHUFFLED = [40, 3, 17, 0, 25, 8, 31, 12, 6, 50, 21, 9, 44, 2]


@pytest.mark.parametrize(
    "name, cells, stays",
    [
        ("", SHUFFLED, False),
        ("Unnamed: 0", SHUFFLED, False),
        ("Id", range(101, 115), False),
        ("RespondentID", [3292953864 - 977 * n for n in SHUFFLED], False),
        ("customer_id", SHUFFLED, False),
        ("n", range(1, 15), False),
        ("ticket", [*"aabbcdefghijkl"], False),
        ("cabin", [*"abcdefghij", "", "", "", ""], False),
        ("paid", SHUFFLED, True),
        ("COVID", SHUFFLED, True),
        ("year", range(2001, 2015), True),
        ("shop_id", [1, 2] * 7, True),
        ("day", [f"2024-03-{day:02}" for day in range(1, 15)], True),
    ],
)
def test_a_column_that_names_rows_is_left_out_wherever_it_stands(name, cells, stays, run, file):
    rows = [line.split(",") for line in WEATHER.read_text().splitlines()]
    text = "\n".join(",".join([a, str(x), *b]) for x, (a, *b) in zip([name, *cells], rows))
    result = run("fit", file(text), "--save", file("", "m.json"))
    assert (result.status, "left out" not in result.err) == (0, stays)
    schema = id3ref.load(file("").with_name("m.json")).schema
    assert len(schema.columns) == (6 if stays else 5)


def test_build_takes_a_column_that_names_rows_and_warns():
    with pytest.warns(id3ref.Id3Warning, match="'id' names the rows"):
        assert id3ref.build(id3ref.read_table(TABLES / "weather-id.csv"), "play").attribute == "id"


def test_whole_amounts_are_not_taken_for_classes(run, file):
    prices = file("x,price\n" + "".join(f"{n % 3},{9000 + 95 * n}\n" for n in range(12)))
    assert "--algorithm regression, or use --nominal price" in run("fit", prices).err
    for options in (["--nominal", "price"], ["--algorithm", "regression"]):
        result = run("fit", prices, *options)
        assert result.status == 0 and "amounts" not in result.err
    with pytest.warns(id3ref.Id3Warning, match="look like amounts"):
        id3ref.build(id3ref.read_table(prices), "price")
    classes = file("x,y\n" + "".join(f"{n % 3},{n % 40}\n" for n in range(120)))
    assert run("fit", classes).status == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "name, target, options, root, left_out",
    [
        ("titanic.csv", "Survived", "", "Sex", "'PassengerId', 'Name', 'Ticket', 'Cabin'"),
        ("telco.csv", "Churn", "", "Contract", "'customerID'"),
        ("loan.csv", "Loan_Status", "", "Credit_History", "'Loan_ID'"),
        ("penguins.csv", "sex", "", "body_mass_g", "11 of 344 rows"),
        ("penguins-raw.csv", "Species", "", "Flipper Length (mm)", "'Sample Number', 'Indiv"),
        ("comma.csv", "Gender", "", "", "'RespondentID'"),
        ("thanksgiving.csv", "What is your gender?", "", "", "'RespondentID'"),
        ("insurance.csv", "charges", "--algorithm regression", "smoker", ""),
        ("usedcars.csv", "price", "--algorithm regression", "year", ""),
    ],
)
def test_published_files(name, target, options, root, left_out, run, tmp_path):
    data, model = outside(f"real/{name}"), tmp_path / "m.json"
    arguments = [data, "--target", target, *options.split()]
    result = run("fit", *arguments, "--save", model)
    assert result.out.splitlines()[1].startswith(f"├── {root}")
    assert f"left out {left_out}" in result.err if left_out else "left out" not in result.err
    tree, rows = id3ref.load(model), id3ref.read_table(data, note=[].append)
    expected = [str(id3ref.classify(tree, row)) for row in rows]
    assert run("predict", model, data).out.splitlines() == expected
    assert (
        run("evaluate", *arguments, "--folds", 2).status == run("explain", *arguments).status == 0
    )
    assert run("evaluate", data, "--model", model).status == 0
    if options:
        assert options in run("fit", data, "--target", target).err


@pytest.mark.slow
def test_published_test_files_and_two_header_rows(run, tmp_path):
    adult = outside("real/adult.data"), "--test", outside("real/adult.test"), "--algorithm", "c45"
    # Always giving the majority scores 0.764, and labels that are not matched score 0.
    assert float(run("evaluate", *adult).out.split("accuracy")[1].split()[0]) > 0.8
    run("fit", outside("real/loan.csv"), "--save", tmp_path / "m.json")
    labels = run("predict", tmp_path / "m.json", outside("real/loan-test.csv")).out.split()
    assert len(labels) == 367 and set(labels) == {"N", "Y"}
    survey = outside("real/starwars.csv")
    assert "--encoding" in run("fit", survey).err
    assert "--skip-lines 2 " in run("fit", survey, "--encoding", "cp1252").err
    options = ["--encoding", "cp1252", "--skip-lines", 2, "--target", "Gender", "--max-depth", 1]
    assert "(Female 549, Male 497)" in run("fit", survey, *options, "--save", tmp_path / "s").out
    assert len(run("predict", tmp_path / "s", survey).out.split()) == 1186


def test_weights_do_not_let_an_index_or_a_name_in(run, file):
    def left_out(weight, *options):
        rows = "".join(f"{n},s{n},{'uv'[n % 2]},{'NY'[n % 2]},{weight}\n" for n in range(12))
        said = run("fit", file(",shop,open,y,n\n" + rows), "--weight", "n", *options).err
        return said.partition("left out ")[2].partition(":")[0]

    assert left_out(50, "--counts") == "'column 1'"
    assert left_out(50) == left_out(0.5) == "'column 1', 'shop'"


@pytest.mark.parametrize("labels", [["10%", "20%"], ["$5", "$20"], ["2024-03", "2024-04"]])
def test_classes_stay_as_they_are_written(labels, run, file, tmp_path):
    data = file("x;y\n" + "".join(f"{x};{y}\n" for x, y in zip("ab", labels)))
    run("fit", data, "--save", tmp_path / "m.json")
    assert run("predict", tmp_path / "m.json", data).out.split() == labels
    assert "accuracy  1.000" in run("evaluate", data, "--model", tmp_path / "m.json").out


def test_a_year_of_two_digits_is_from_1950_on(run, file):
    data = file("opened,y\n7/21/62,old\n7/23/62,old\n1/27/06,new\n")
    assert "opened <= 1984-" in run("fit", data).out


@pytest.mark.parametrize("name, start, stays", [("sku", 5001, False), ("season", 1961, True)])
def test_numbers_that_count_the_rows_from_any_start_but_a_year(name, start, stays, run, file):
    rows = "".join(f"{start + n},{'uv'[n % 2]},{'NY'[n < 20]}\n" for n in range(40))
    assert (name in run("fit", file(f"{name},a,y\n{rows}")).out) == stays


def test_line_numbers_are_for_one_file_and_its_rows_are_known_in_another(run, file):
    rows = "1.5,no\n2.5,no\n7.5,yes\n8.5,yes\n"
    data = file("size,y\ncm,answer\n" + rows)
    assert "--skip-lines 2 " in run("fit", data).err
    clean = file("size,y\n" + rows, "clean.csv")
    expected = run("evaluate", clean, "--test", clean).out
    for test in (clean, file(data.read_bytes(), "copy.csv")):
        assert run("evaluate", data, "--skip-lines", 2, "--test", test).out == expected


def test_each_option_for_reading_reaches_the_reader(run, file):
    data = file("day,code,y,note\n01/03/2024,Di,a,p\n01/04/2024,DI,b\n01/05/2024,Di,Total,\n")
    options = ["--pad", "--any-case", "--date-format", "%m/%d/%Y", "--target", "y"]
    assert "day <= 2024-01-03" in run("fit", data, *options).out
    assert run("fit", file('x,y\n"p,a\nq,b\n'), "--no-quotes").status == 0
    totals = file("y,n\na,1\nb,2\nTotal,3\n")
    assert [run("fit", totals, *more).status for more in ([], ["--skip-lines", "none"])] == [2, 0]


def test_advice_on_a_second_file_says_that_line_numbers_are_for_the_first(run, file):
    result = run("evaluate", file("y,n\na,1\nb,2\n"), "--test", file("y,n\na,1\nb,2\nTotal,3", "t"))
    assert "use evaluate --model" in result.err


def test_the_target_is_never_offered_for_leaving_out(run, file):
    said = run("fit", file("x,y\np,AA\nq,Aa\n")).err
    assert "--nominal y" in said and "--ignore" not in said


def test_a_name_can_be_given_as_a_message_prints_it(run, file):
    table = file('"How\xa0old,\nplease",a,y\n1,p,N\n2,q,Y\n')
    assert run("fit", table, "--ignore", r"How\xa0old,\nplease").out.count("a = ") == 2


def test_a_word_that_many_columns_share_gets_one_note(run, file):
    rows = "yes,no,N/A,no,Y\nN/A,N/A,yes,N/A,N\nno,yes,no,yes,N\n"
    said = run("fit", file("first,second,third,fourth,result\n" + rows)).err
    assert said.count("'N/A'") == 1 and "use --missing N/A\n" in said
