"""Small tables, and ways to read a lesson that do not depend on its layout."""

import re
from datetime import date
from fractions import Fraction
from math import log2

from id3ref import explain
from tests.support import last, table

RENTS = [{"rooms": x, "rent": y} for x, y in [(1, 500), (1, 600), (3, 900)]]
DAYS = [{"day": date(2024, 3, day), "y": y} for day, y in [(1, "N"), (2, "N"), (6, "Y")]]
GAPS = [{"x": x, "y": y} for x, y in [(1, "N"), (2, "N"), (None, "Y")]]
XOR = table("a,b,y: f,f,N f,t,Y t,f,Y t,t,N")


def lesson(rows, **options):
    return explain(rows, last(rows), **options)


def prose(text):
    """On one line, with single spaces."""
    return " ".join(text.split())


def nodes(text):
    """The section of each node, by its title."""
    parts = text.partition("Why the tree has this size")[0].split("Node: ")[1:]
    return {part.partition("\n")[0]: part for part in parts}


def grid(text, first_heading):
    """The first table with this first heading, as a list of dicts."""
    found = re.search(rf"^  {first_heading}  .*\n(?:  \S.*?  +\S.*\n?)+", text, re.M)
    header, *lines = [re.split(" {2,}", line.strip()) for line in found[0].splitlines()]
    return [dict(zip([*header, "remark"], cells)) for cells in lines]


def result(text, name):
    """What the first formula of this name comes to."""
    return float(re.search(rf"^  {name} = .* = (\S+)$", text, re.M)[1].replace("−", "-"))


def assert_every_line_can_be_redone(text):
    signs = str.maketrans({"−": "-", "·": "*", "÷": "/", "²": "**2", "₂": ""})
    for formula, printed in re.findall(r"^  [\w ]+ = ([^=…\n]+) = (−?[\d.]+)$", text, re.M):
        source = re.sub(r"[\d.]+", r"F('\g<0>')", formula.translate(signs))
        value = eval(source, {"log": lambda x: Fraction(log2(x)), "F": Fraction})
        half = Fraction(1, 2 * 10 ** len(printed.partition(".")[2]))
        assert abs(value - Fraction(printed.translate(signs))) < half, (formula, printed)
