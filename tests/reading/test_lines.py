"""Which lines of a file are its header, which are data, and which are neither."""

import re

import pytest

from id3ref import Id3Error, build, predict, read_table
from tests.reading.samples import through_a_file

pytestmark = pytest.mark.filterwarnings("ignore::id3ref.Id3Warning")

ANSWERS = "yes,often\nno,never\nyes,never\nno,often\nyes,often\n"
QUESTIONS = 'Do you cook?,"How often\ndo you eat out?"\n"{""id"":""Q1""}","{""id"":""Q2""}"\n'
TOWNS = "Ash,10\nElm,20\nOak,30\nYew,40\n"
WIDE = "1,Ash,10,no\n2,Elm,20,yes\n3,Oak,30,no\n4,Yew,45,yes\n"


@pytest.mark.parametrize(
    "header, above, rows, below, lines",
    [
        ("Q1,Q2\n", QUESTIONS, ANSWERS, "", "2-4"),
        ("a\tb\ty\n", "d\td\td\n\t\tclass\n", "p\tu\tN\nq\tv\tY\n" * 2, "", "2-3"),
        ("town,n\n", "", TOWNS, "Total,100\nSource: county office,\n", "6-"),
        ("a\ty\n", "d\td\n\tclass\n", ANSWERS.replace(",", "\t"), "", "2-3"),
        ("id,Seen?,,\n", ",I,II,III\n", "1,I,,\n2,,II,III\n3,I,II,\n", "", "2"),
        ("town,n\n", "", TOWNS, "Yhteensä,100\n", "6-"),
        ("town,n\n", "", TOWNS, "Total towns,99\n", "6-"),
        ("town,n\n", "", TOWNS, "\nNotes\nCounted in May, by post, twice\n", "7-"),
        ("town,n\n", "Insgesamt,100\n", TOWNS, "", "2"),
        ("town,n\n", "name,persons\n", TOWNS, "\nProvisional,\n", "2,8-"),
        ("Q1,Q2\n", QUESTIONS, "yes,often\n", "", "2-4"),
        ("V1,V2,lat,lon\n", "Start,Done,lat,lon\n", "2024-03-01,1,47.1,7.2\n", "", "2"),
        ("Q1,Q2\n", "Your age,Your town\n", "23,Ash\n", "", "2"),
        ("a,b,y\n", "string,string,label\n", "p,u,N\nq,v,Y\n" * 2, "", "2"),
        ("town,n\n", "", TOWNS, "Average,25\n", "6-"),
        ("id,town,n,y\n", "", WIDE, ",,105,\n", "6-"),
        ("id,town,n,y\n", ",,kg,\n", WIDE, "*****\nNotes\n*****\n", "2,7-"),
    ],
)
def test_rows_that_are_not_data_are_named(header, above, rows, below, lines, file):
    clean = read_table(file(header + rows, "clean"))
    path = file(header + above + rows + below)
    with pytest.raises(Id3Error, match=re.escape(f"`skip_lines={lines!r}`")):
        read_table(path)
    assert read_table(path, skip_lines=lines) == clean


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n" + "a,no\n" * 9 + "b,yes\n",
        "x,y\n1,a\n2,a\n3,a\n,b\n",
        "id,town,n,y\n" + WIDE + "5,,,\n",
        "id,town,n,y\n" + WIDE + "5,Fir,106,no\n",
        "id,town,n,y\n" + WIDE + "5,Fir,50,\n",
        "town,y\n" + "Ash,no\nElm,yes\n" * 3 + "Oak,\n",
        "town,kind,y\n" + "Ash,p,no\nElm,q,yes\n" * 3 + "Oak,,\n",
        "name,a,b\nAnn,10,100\nBob,20,200\nCy,30,300\nDi,40,400\n",
        "name,price\nAnn,1.98\nBob,3.96\nCy,5.94\nDi,0.99\n",
        "area,n\nAll in total,1\nAll in total,1\nAll in total,2\nAll in total,7\n",
        "x,y\na,p\nb,?\nc,q\n",
        "outlook,play\nsunny,no\nrain,yes\novercast,yes\n",
        "Name,City,Buys\nAnn,Rome,Yes\nBob,Oslo,No\nCy,Bern,Yes\nDi,Riga,No\n",
        "name,city\nAnn,Rome\nBob,Oslo\nCy,Bern\n",
        "size,class\nbig,good\nsmall,good\nbig,poor\nmid,fair\n",
        "area,0 - 9,10 - 19,20 or more\nAsh,5,7,9\nElm,6,2,8\n",
        "film,hit\nUp,no\nJaws,yes\nRan,no\nTotal Recall,yes\n",
        "name,street,phone\nAnn,High St,\nBob,Low St,x1\nCy,Elm Rd,y2\nDi,Oak Rd,z3\n",
        "damage,n\nTotal,9\nSlight,2\nNone,3\nTotal,7\n",
        "firm,n\nShell,10\nEni,25\nTotal,20\nBP,30\nRepsol,5\n",
        "id,town,y\n1,Ash,no\n2,Elm,no\n3,,yes\n4,Oak,yes\n5,,no\n6,Yew,no\n",
        "a,b,y\n" + "p,u,no\n" * 9 + "q,v,yes\n",
        "a,b,c,y\n" + "p,u,k,no\nq,v,m,yes\n" * 3 + ",,,no\n",
        "a,b,c,y\n?,?,?,rare\n" + "p,u,k,no\nq,v,m,yes\n" * 3,
        "What did you think of it?,y\nI loved it a lot,good\nWhat a waste of time,bad\n",
        "grade,n,y\nGood,10,a\nPoor,20,b\nFair,45,a\nAverage,12,b\n",
        "town,n\n" + TOWNS + "Fir,101\n",
        "rate,n\nEuro daily average,1.5\nYen daily average,0.01\nPeso daily average,0.07\n",
    ],
)
def test_unusual_rows_of_data_are_kept(text, file):
    assert len(read_table(file(text))) == text.count("\n") - 1


NORTH, SOUTH = "North,Ash,10\nNorth,Elm,20\n", "South,Oak,5\nSouth,Yew,7\nSouth,Fir,1\n"


@pytest.mark.parametrize(
    "text, lines",
    [
        (f"{NORTH}North,Subtotal,30\n{SOUTH}", "4"),
        (f"{NORTH}North Total,,30\n{SOUTH}South Total,,13\nGrand Total,,43\n", "4,8-"),
        (f"{NORTH}North Ergebnis,,30\n{SOUTH}South Ergebnis,,13\n", "4,8-"),
        (f"{NORTH},,30\n{SOUTH},,13\n", "4,8-"),
        (f"North,Insgesamt,30\n{NORTH}South,Insgesamt,13\n{SOUTH}", "2,5"),
        (f"North,All,30\n{NORTH}South,All,13\n{SOUTH}", "2,5"),
        (f"{NORTH}North,Upland,30\n{SOUTH}South,Lowland,13\n", "4,8-"),
    ],
)
def test_subtotals_are_named_wherever_they_stand(text, lines, file):
    clean = read_table(file("area,town,n\n" + NORTH + SOUTH, "clean"))
    path = file("area,town,n\n" + text)
    with pytest.raises(Id3Error, match=re.escape(f"`skip_lines={lines!r}`")):
        read_table(path)
    assert read_table(path, skip_lines=lines) == clean
    assert len(read_table(path, skip_lines="none")) == text.count("\n")


def test_one_subtotal_under_an_ordinary_name_is_named(file):
    path = file("town,n\nAsh,120\nElm,345\nNorth,465\nOak,80\nYew,77\n")
    with pytest.raises(Id3Error, match=r"line 4 \('North'\).*`skip_lines='4'`"):
        read_table(path)


@pytest.mark.parametrize(
    "rows, lines",
    [
        ("Ash,10,1\nTotal,10,1\nOak,5,2\nYew,7,4\nTotal,12,6\nFir,3,1\n", "3,6"),
        ("Ash,1210,553\nOak,1534,4021\nYew,2711,3307\nSouth,4245,7328\nBay,902,77\n", "5"),
    ],
)
def test_a_subtotal_need_not_add_up_the_first_rows(rows, lines, file):
    with pytest.raises(Id3Error, match=f"`skip_lines='{lines}'`"):
        read_table(file("town,men,women\n" + rows))


def test_a_grand_total_does_not_make_a_subtotal_of_a_chance_sum(file):
    rows = "Ash,9000\nElm,1234\nOak,2345\nYew,3579\nFir,700\n"  # 1234 + 2345 = 3579
    assert len(read_table(file("town,n\n" + rows, "clean"))) == 5
    with pytest.raises(Id3Error, match="`skip_lines='7-'`"):
        read_table(file(f"town,n\n{rows}Total,16858\n"))


def test_a_title_is_no_header_where_the_notes_outnumber_the_rows(file):
    notes = "".join(f"Note {number}: counted in May\n" for number in range(7))
    path = file(f"People by town\ntown,men,women\nAsh,5,6\nElm,9,7\nOak,2,4\n{notes}")
    with pytest.raises(Id3Error, match="`skip_lines='6-'`"):
        read_table(path)
    assert read_table(path, skip_lines="6-")[0] == {"town": "Ash", "men": 5, "women": 6}


def test_subtotals_within_subtotals_are_all_named(file):
    rows = "North,7836\nAsh,3395\nUpper Ash,1124\nLower Ash,2271\nElm,4441\n"
    with pytest.raises(Id3Error, match="`skip_lines='2-3,7'`"):
        read_table(file(f"place,people\n{rows}South,9753\nOak,4321\nYew,5432\n"))


WORDS = "sky,wind,play\n" + "sun,low,yes\nrain,high,no\n" * 2


@pytest.mark.parametrize(
    "first, second",
    [
        ("town,n\n" + TOWNS, "\nriver,km\nExe,96\nWye,250\nUsk,125\n"),
        ("town,n\n" + TOWNS, "\nRivers,\nriver,km\nExe,96\nWye,250\nUsk,125\n"),
        ("id,town,n,y\n" + WIDE, "\nriver,km\nExe,96\nWye,250\n"),
        ("town,2019,2020\nAsh,5,6\nElm,9,7\n", "\nsex,2019,2020\nmen,8,4\nwomen,6,9\n"),
        ("name,city\nAnn,Rome\nBob,Oslo\nCy,Bern\n", "\nitem,colour\nPen,Red\nCup,Blue\n"),
        (WORDS, "\ncolour,size,sold\n" + "red,big,a\nblue,small,b\n" * 3),
        (WORDS, "colour,size,sold\n" + "red,big,a\nblue,small,b\n" * 3),
    ],
)
def test_a_second_table_is_named_with_its_title(first, second, file):
    start = first.count("\n") + 1 + second.startswith("\n")
    with pytest.raises(Id3Error, match=f"`skip_lines='{start}-'`"):
        read_table(file(first + second))
    clean = read_table(file(first, "clean"))
    assert read_table(file(first + second), skip_lines=f"{start}-") == clean


def test_one_odd_line_in_the_middle_need_not_cost_the_rows_below_it(file):
    rows = "Ash,10,7\nElm,25,3\nOak,31,9\n"
    path = file(f"town,men,women\n{rows}Fir,secret,unknown\n{rows}")
    with pytest.raises(Id3Error, match="`skip_lines='5'` if the table goes on"):
        read_table(path)


def test_a_long_column_whose_sum_stays_small_takes_no_time_out_of_proportion(file):
    """To add up its terms afresh at each row would take minutes."""
    rows = "a,50\nb,50\nc,-50\nd,-50\n" * 20_000
    assert len(read_table(file(f"x,n\nfirst,7\nsecond,-7\n{rows}last,123456\n"))) == 80_003


def test_groups_between_empty_lines_are_one_table(file):
    assert len(read_table(file(WORDS + "\n" + "fog,none,maybe\n" * 2 + "\nsun,low,no\n"))) == 7


def test_a_model_leaves_out_subtotals_by_their_word(file):
    path = file(f"area,town,n\n{NORTH}North,Subtotal,30\n{SOUTH}")
    rows = read_table(path, skip_lines="4")
    assert read_table(path, like=build(rows, "area")) == rows


def test_the_user_can_say_that_the_ends_are_data(file):
    path = file("town,n\n" + TOWNS + "Fir,100\n")
    with pytest.raises(Id3Error, match="`skip_lines='none'`"):
        read_table(path)
    assert read_table(path, skip_lines="none")[-1] == {"town": "Fir", "n": 100}


def test_none_can_follow_the_lines_that_were_given(file):
    path = file("town,n\nname,persons\n" + TOWNS + "Fir,100\n")
    with pytest.raises(Id3Error, match="`skip_lines='2,none'`"):
        read_table(path, skip_lines="2")
    assert len(read_table(path, skip_lines="2,none")) == 5


def test_advice_keeps_the_lines_that_were_given(file):
    with pytest.raises(Id3Error, match="`skip_lines='3,7-'`"):
        read_table(
            file("town,n\nAsh,10\nFir,x\nElm,20\nOak,30\nYew,40\nTotal,100\n"), skip_lines=[3]
        )


def test_a_title_that_was_taken_for_the_header_can_be_skipped(file):
    path = file("Report,May\ntown,n\n" + TOWNS)
    with pytest.raises(Id3Error, match="`skip_lines='1'` if line 2 has the names"):
        read_table(path)
    assert list(read_table(path, skip_lines="1")[0]) == ["town", "n"]


@pytest.mark.parametrize("lines", ["0", "3-2", "-2", "a", "1-2-3", 2.5])
def test_wrong_lines_are_refused(lines, file):
    with pytest.raises(Id3Error, match="takes line numbers"):
        read_table(file("town,n\n" + TOWNS), skip_lines=lines)


def test_a_model_leaves_out_the_same_rows_wherever_they_are_and_no_others(file, tmp_path):
    path = file("Q1,Q2\n" + QUESTIONS + ANSWERS + "Total,5\n")
    tree = through_a_file(build(read_table(path, skip_lines="2-4,10-"), "Q2"), tmp_path)
    clean = read_table(file("Q1,Q2\n" + ANSWERS, "clean"))
    for text in [QUESTIONS + ANSWERS * 2 + "Total,10\n", ANSWERS * 2]:
        assert read_table(file("Q1,Q2\n" + text, "new"), like=tree) == clean * 2


def test_a_row_of_data_that_was_skipped_is_not_remembered(file):
    path = file("town,n\n" + TOWNS)
    tree = build(read_table(path, skip_lines="5"), "town")
    assert len(read_table(path, like=tree)) == 4


def test_a_model_finds_its_header_below_any_title_and_refuses_a_total(file):
    tree = build(read_table(file("town,n\n" + TOWNS)), "town")
    assert predict(tree, read_table(file("Report,May\ntown,n\n,40\n"), like=tree)) == ["Yew"]
    with pytest.raises(Id3Error, match="`skip_lines='6-'`"):
        read_table(file("town,n\n" + TOWNS + "Total,100\n"), like=tree)


def test_short_rows_are_padded_if_that_is_asked_and_a_model_remembers_it(file, tmp_path):
    path = file("y,size,note\nb,1.5,x\na,2.5\na,3.5\n")
    with pytest.raises(Id3Error, match=r"line 3 has 2 cells.*`pad=True`"):
        read_table(path)
    rows = read_table(path, pad=True)
    assert rows[1] == {"y": "a", "size": 2.5, "note": None}
    assert read_table(path, like=through_a_file(build(rows, "y"), tmp_path)) == rows


def test_a_long_row_or_a_repeated_header_can_be_skipped(file):
    for odd in ("Fir,1,2\n", "town,n\n"):
        path = file("town,n\n" + TOWNS + odd + TOWNS)
        with pytest.raises(Id3Error, match="`skip_lines='6'`"):
            read_table(path, pad=True)
        assert len(read_table(path, skip_lines="6")) == 8


@pytest.mark.parametrize(
    "text",
    [
        "Alice,Paris,red,yes\nBob,Rome,red,no\nCy,Oslo,blue,yes\nDi,Bern,blue,no\n",
        "1999,Alice,yes\n2001,Bob,no\n1987,Cy,no\n",
        "Win a prize today,spam\nSee you at six,ham\nCheap watches,spam\n",
        "Win a prize today,spam\nSee you at six,ham\nLunch at the usual place,ham\n",
        "这部电影非常好看,好\n实在是浪费时间啊,差\n我觉得还算可以吧,中\n",
        "1,4,9,30,72,p\n2,3,8,31,60,q\n",
        "4,Who is it?,a\n9,Up,a\n7,Ran,b\n2,Jaws,b\n3,On the Town,a\n",
        "0,Alice,yes\n1,Bob,no\n2,Cy,yes\n",
        "1,2.5,30,4,PC,no\n2,3.5,31,4,3,no\n3,1.5,20,2,8,yes\n4,1,2,2,6,no\n",
        "y,n,y,n,p\nn,y,y,y,p\nn,y,n,y,q\n",
        "5 kg,a\n7 kg,b\n9 kg,b\n",
        "Alice,Paris,red\nBob,Rome,blue\nCy,Oslo,green\n",
        "Alice,Paris,red\nBob,Rome,blue\nCy,Oslo,green\nDi,Bern,blue\n",
        "Alice,Paris,Red\nBob,Rome,Blue\nCy,Oslo,Green\nDi,Bern,Pink\n",
        "Alice,?,red\nBob,Rome,blue\nCy,Oslo,green\nDi,Bern,pink\n",
        "Alice,,red\nBob,Rome,blue\nCy,Oslo,green\nDi,Bern,pink\n",
        "AD,Andorra\nAE,United Arab Emirates\nAF,Afghanistan\nAL,Albania\n",
        "a,b,c,d,e,f,g,no\nh,i,j,k,l,m,n,no\no,p,q,r,s,t,u,nein\n",
    ],
)
def test_a_first_row_of_data_is_never_lost(text, file):
    with pytest.raises(Id3Error, match=r"line 1 looks like data.*`header=False`"):
        read_table(file(text))
    assert len(read_table(file(text), header=False)) == text.count("\n")


def test_a_title_is_not_the_name_of_a_first_column_that_has_none(file):
    rows = read_table(file("People by town;;\n;men;women\nAsh;5;6\nElm;9;7\nOak;2;4\n"))
    assert rows[0] == {"column 1": "Ash", "men": 5, "women": 6}


def test_a_header_of_one_name_is_no_title(file):
    rows = read_table(file(",y,\nann,yes,p\nbob,no,q\ncy,no,r\n"))
    assert [row["y"] for row in rows] == ["yes", "no", "no"]


@pytest.mark.parametrize("separator", [" ", "\t", ","])
def test_a_quote_after_a_backslash_as_r_writes_it(separator, file):
    text = '"x"|"y"\n"a \\"big\\" one"|"N"\n"5\\""|"Y"\n"C:\\"|"Y"\n'.replace("|", separator)
    assert [row["x"] for row in read_table(file(text))] == ['a "big" one', '5"', "C:\\"]


def test_a_model_with_no_header_keeps_its_separator_in_a_file_of_one_column(file):
    tree = build(read_table(file("0,5;a\n7,5;b\n"), header=False), "column 2")
    assert read_table(file("7,25\n"), like=tree) == [{"column 1": 7.25}]


@pytest.mark.parametrize("title", ["802", "Measured in May,"])
def test_a_model_with_no_header_skips_the_title_that_its_table_had(title, file):
    path = file(f"{title}\n\n1.5,a\n2.5,a\n7.5,b\n")
    rows = read_table(path, header=False)
    assert read_table(path, like=build(rows, "column 2")) == rows and len(rows) == 3


def test_a_skipped_line_neither_sets_off_the_header_nor_takes_a_column_away(file):
    text = "id,Seen?,,,\n,I,II,III,IV\n" + "1,I,II,III,\n" * 300 + "2,,,,IV\n"
    rows = read_table(file(text), skip_lines="2")
    assert len(rows) == 301 and (rows[-1]["id"], rows[-1]["column 5"]) == (2, "IV")


def test_a_column_with_no_name_may_be_first_filled_far_down(file):
    rows = read_table(file("n,y,,\n" + "1,a,,\n2,b\n" * 200 + "3,a,late,\n4,b,,\n"))
    assert rows[-2] == {"n": 3, "y": "a", "column 3": "late"}


def test_the_names_may_be_in_the_last_of_several_headers(file):
    path = file(",Count,Count\n,Person,Person\ntown,men,women\nAsh,1,2\nElm,3,5\nOak,2,9\n")
    with pytest.raises(Id3Error, match="`skip_lines='1-2'` if line 3 has the names"):
        read_table(path)
    assert list(read_table(path, skip_lines="1-2")[0]) == ["town", "men", "women"]


def test_quotation_marks_can_be_part_of_the_text_and_a_model_remembers_it(file, tmp_path):
    path = file('y\ttext\nham\t"Yes" I said\nspam\t"Win\nham\tOK\n')
    with pytest.raises(Id3Error, match=r"line 2.*`quotes=False`"):
        read_table(path)
    rows = read_table(path, quotes=False)
    assert [row["text"] for row in rows] == ['"Yes" I said', '"Win', "OK"]
    tree = build(rows, "y")
    assert read_table(path, like=through_a_file(tree, tmp_path)) == rows


def test_a_last_row_with_one_slip_is_data(file):
    with pytest.raises(Id3Error, match=r"`missing=\['n.d.'\]`"):
        read_table(file("n,kind,y\n10,p,a\n20,p,a\n30,p,a\nn.d.,q,a\n"))


def test_most_of_a_table_is_never_offered_for_skipping(file):
    with pytest.raises(Id3Error, match=r"`pad=True` if the last values are missing$"):
        read_table(file("y,size,note\nb,1.5,x\na,2.5\na,3.5\n"))


def test_a_last_row_is_data_if_its_words_recur_far_above(file):
    rows = [f"town {at},{at % 7}.5,{at % 11}.5\n" for at in range(200)]
    for at in (90, 100, 110, 199):
        rows[at] = f"town {at},No Data,No Data\n"
    with pytest.raises(Id3Error, match=r"line 92, column 'a': 'No Data' is not a number"):
        read_table(file("name,a,b\n" + "".join(rows)))


def test_a_second_header_of_size_classes_above_merged_cells(file):
    rows = "".join(f"{name},part,{at}.5,1.{at},7.{at}\n" for at, name in enumerate(["Ash", ""] * 4))
    with pytest.raises(Id3Error, match="leave it out with `skip_lines='2'`"):
        read_table(file("Tree,Part,Class,,Sum\n,part,7,11,of sizes\n" + rows))


def test_one_chance_sum_near_the_top_of_a_survey_is_data(file):
    spent = [3, 5, 7, 10, 2, 20, 3, 50, 100, *[(7 * at) % 23 for at in range(50)]]
    rows = "".join(f"person {at},{each}\n" for at, each in enumerate(spent))
    assert len(read_table(file("name,spent\n" + rows))) == len(spent)
