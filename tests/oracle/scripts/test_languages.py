"""A program in another language is built and run afresh for each case."""

import shutil
from pathlib import Path

import pytest

from id3ref.oracle import check, function
from id3ref.oracle.scripts.languages import mains_in
from tests.oracle.samples import changed

pytestmark = pytest.mark.slow


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"it needs {tool}")


def report_on(path):
    return check(function(str(path)), cases=["one-split", "xor"], shrink=False)


# It splits on the first column that divides the rows without error, and is no ID3 beyond that.
STUMP = """
import java.nio.file.*;
import java.util.*;
public class Stump {
    static int runs = 0;
    public static void main(String[] args) throws Exception {
        List<String> lines = Files.readAllLines(Paths.get(args[0]));
        String[] names = lines.remove(runs++).split(",");
        for (int at = 0; at < names.length - 1; at++) {
            Map<String, String> leaves = new TreeMap<>();
            boolean isPure = true;
            for (String line : lines) {
                String[] cells = line.split(",");
                String earlier = leaves.put(cells[at], cells[names.length - 1]);
                isPure &= earlier == null || earlier.equals(cells[names.length - 1]);
            }
            if (isPure) {
                System.out.println(names[at] + " " + leaves);
                return;
            }
        }
        throw new IllegalStateException();
    }
}
"""
PRINTS = 'System.out.println(names[at] + " " + leaves);'
APPENDS = 'new java.io.FileOutputStream("tree.txt", true).write((names[at] + leaves).getBytes());'


@needs("javac")
@pytest.mark.parametrize(
    ("old", "new"), [(PRINTS, PRINTS), (PRINTS, APPENDS), ("return;", "System.exit(0);")]
)
def test_java_is_compiled_and_starts_afresh_for_each_case(file, old, new):
    report = report_on(file(changed(STUMP, old, new), "ann_late_Stump.java"))
    assert [case.id for case in report.passes] == ["one-split"]
    assert "IllegalStateException" in report.example.fault.message


def test_a_main_in_a_comment_starts_no_program(file, tmp_path):
    file("class Gain { // public static void main(String[] args) {}\n}", "Gain.java")
    source = file("class Tree { Gain gain; public static void main(String[] a) {} }", "Tree.java")
    assert mains_in(tmp_path) == [Path(source)]


@needs("javac")
def test_two_readers_in_java_each_get_their_own_line(file):
    asks = "new Scanner(System.in).nextLine(); args = new String[] {new Scanner(System.in).next()};"
    source = changed(STUMP, "List<String> lines =", f"{asks} List<String> lines =")
    program = function(str(file(source, "Stump.java")), answers="go {csv}")
    assert check(program, cases=["one-split"]).ok


@needs("javac")
def test_a_prompt_in_java_is_no_part_of_the_first_line_of_the_tree(file):
    asks = 'System.out.print("Your file "); args = new String[] {new Scanner(System.in).next()};'
    in_lines = 'leaves.forEach((v, y) -> System.out.println(name + " = " + v + ": " + y));'
    source = changed(STUMP, "List<String> lines =", f"{asks} List<String> lines =")
    source = changed(source, PRINTS, f"String name = names[at]; {in_lines}")
    report = check(function(str(file(source, "Stump.java")), answers="{csv}"), cases=["one-split"])
    assert report.ok and not report.doubts


# The same stump, for a table of one letter in each of four columns.
LETTERS = "A,B,C,D\n" + "p,r,u,N\nq,s,v,Y\n" * 3
IN_C = r"""
#include <stdio.h>
int main(void) {
    for (int at = 0; at < 3; at++) {
        char line[99], leaves[128] = {0};
        int is_pure = 1;
        FILE *table = fopen("/home/ann/letters.csv", "r");
        fgets(line, 99, table);
        while (fgets(line, 99, table)) {
            char *leaf = &leaves[(int) line[2 * at]];
            if (*leaf && *leaf != line[6]) is_pure = 0;
            *leaf = line[6];
        }
        for (int value = 0; is_pure && value < 128; value++)
            if (leaves[value]) printf("%c = %c: %c\n", 'A' + at, value, leaves[value]);
        if (is_pure) return 0;
    }
    return 3;
}
"""
IN_JAVASCRIPT = r"""
const lines = require("fs").readFileSync("letters.csv", "utf8").trim().split(/\s+/);
const [names, ...rows] = lines.map((line) => line.split(","));
const isPure = (at) => rows.every((a) => rows.every((b) => a[at] != b[at] || a[3] == b[3]));
const at = [0, 1, 2].find(isPure);
if (at === undefined) process.exit(3);
console.log(JSON.stringify({ [names[at]]: Object.fromEntries(rows.map((r) => [r[at], r[3]])) }));
"""


@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param("stump.c", IN_C, marks=needs("cc"), id="C"),
        pytest.param("stump.cpp", IN_C, marks=needs("c++"), id="C++"),
        pytest.param("stump.js", IN_JAVASCRIPT, marks=needs("node"), id="JavaScript"),
    ],
)
def test_it_reads_each_case_from_its_own_file(file, name, source):
    file(LETTERS, "letters.csv")
    report = report_on(file(source, name))
    assert [case.id for case in report.passes] == ["one-split"]
    assert "status 3" in report.example.fault.message
