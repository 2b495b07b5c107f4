"""Weka's ARFF, taken as declared."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from reprlib import repr as shortened
from typing import NamedTuple, TypeAlias

from id3ref.errors import Id3Error
from id3ref.reading.numbers import numbers
from id3ref.schema import Reading
from id3ref.table.checked import NO_ZONE
from id3ref.table.encoding import encode_records
from id3ref.table.frame import Column, Frame
from id3ref.values import Value

Declared: TypeAlias = Mapping[str, Reading]

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+", re.ASCII)
_CURE = "; correct it, or the declaration"
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_JAVA_PIECE = re.compile(r"'(?P<quoted>[^']*)'|(?P<letter>[a-zA-Z])(?P=letter)*")
# For each letter of Java's date patterns, the code for a run of one, of two and so on.
_JAVA = {"y": "YyY", "M": "mmbB", "d": "d", "H": "H", "h": "I", "m": "M", "s": "S", "S": "f"}
_JAVA |= {"a": "p", "E": "aaaA", "D": "j", "Z": "z", "X": "z", "z": "Z"}


def read_arff(lines: Iterable[str], name: str) -> Frame:
    """Read the declarations, then hold every row to them.

    >>> list(read_arff(["@attribute size real", "@data", "1.5"], "a file"))
    [{'size': 1.5}]
    """
    stripped = enumerate(map(str.strip, lines), 1)
    numbered = ((line, text) for line, text in stripped if text and text[0] != "%")
    declared = _header(numbered, name)
    names, places = list(declared), list[int]()

    def records() -> Iterator[list[str]]:
        for line, text in numbered:
            places.append(line)
            cells = text.split(",")
            plain = len(cells) == len(names) and "%" not in text and "{" not in text
            yield cells if plain else _record(_tokens(text), declared, f"{name}, line {line}")

    frame = encode_records(records(), names, lambda row: f"{name}, line {places[row]}")
    columns = {name: _column(frame, name, reading) for name, reading in declared.items()}
    return Frame(columns, declared, frame.locate)


def _tokens(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if token[0] != "%"]


def _unquoted(token: str) -> str:
    if not token.startswith(("'", '"')) or not re.fullmatch(_QUOTED, token):
        return token
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), token[1:-1])


def _header(numbered: Iterator[tuple[int, str]], name: str) -> Declared:
    declared: dict[str, Reading] = {}
    for line, text in numbered:
        keyword, *rest = _tokens(text) or [text]
        if keyword.lower() == "@data" and declared:
            return declared
        if keyword.lower() == "@relation":
            continue
        if keyword.lower() != "@attribute" or len(rest) < 2:
            raise Id3Error(f"{name}, line {line}: expected @attribute NAME TYPE: {shortened(text)}")
        column, reading = _unquoted(rest[0]), _declaration(rest[1:])
        if column in declared:
            raise Id3Error(f"{name}, line {line}: {column!r} is declared twice; rename one")
        if reading is None:
            raise Id3Error(f"{name}, line {line}: declare {column!r} numeric, string or {{a, b}}")
        declared[column] = reading
    raise Id3Error(f"{name} has no @data line; an ARFF file needs one after its attributes")


def _declaration(tokens: Sequence[str]) -> Reading | None:
    """What the tokens after an attribute's name say that it is."""
    match tokens[0].lower(), tokens[1:]:
        case "{", [*values, "}"] if values:
            return Reading("text", tuple(map(_unquoted, values)))
        case "numeric" | "real" | "integer", _:
            return Reading("number", measured=True)
        case "date", pattern:
            date_format = _JAVA_PIECE.sub(_format_code, _unquoted(" ".join(pattern)))
            return Reading("date", measured=True, date_format=date_format)
        case "string", _:
            return Reading("text")
    return None


def _format_code(piece: re.Match[str]) -> str:
    """A run of one letter in Java's pattern becomes a code, and quoted text stands for itself."""
    codes = _JAVA.get(piece["letter"])
    if not codes:
        return piece["quoted"] or piece[0]
    length = min(len(piece[0]), len(codes))
    return f"%{codes[length - 1]}"


def _record(tokens: list[str], declared: Declared, place: str) -> list[str]:
    if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
        raise Id3Error(f"{place} ends in a row weight; make that a column, and use `weight=`")
    if tokens[:1] == ["{"] and tokens[-1] == "}" and len(tokens) % 2 == 0:
        # A sparse row leaves out each zero, and each first declared value.
        given = dict(zip(tokens[1:-1:2], tokens[2:-1:2]))
        defaults = map(_default, declared.values())
        tokens = [given.pop(str(at), default) for at, default in enumerate(defaults)]
        tokens += given  # an index that is left over makes the row too long
    if len(tokens) != len(declared):
        raise Id3Error(
            f"{place} has {len(tokens)} values, but {len(declared)} attributes are declared; "
            "write ? for a missing value, and quote one that holds a comma or a space"
        )
    return tokens


def _default(reading: Reading) -> str:
    """The token that a sparse row leaves out."""
    if not reading.declared:
        return "0"
    escaped = str(reading.declared[0]).replace("\\", "\\\\").replace("'", "\\'")
    return f"'{escaped}'"


def _column(frame: Frame, name: str, reading: Reading) -> Column:
    column = frame.columns[name]
    tokens = [str(cell).strip(" \t") for cell in column.values]
    missing = {"?"} if reading.kind == "text" else {"?", "NaN", "'NaN'", '"NaN"'}
    present = [token for token in tokens if token not in missing]
    values, trouble = _values(list(map(_unquoted, present)), reading)
    if len(values) < len(present):
        token = present[len(values)]
        place = frame.locate(column.codes.index(tokens.index(token)))
        raise Id3Error(f"{place}, column {name!r}: {shortened(_unquoted(token))} {trouble}")
    return column.recoded(list(map(dict(zip(present, values)).get, tokens)), reading.declared)


class _Read(NamedTuple):
    """The value of each text, up to the first that does not fit, and what is wrong with that."""

    values: Sequence[Value]
    trouble: str


def _values(texts: Sequence[str], reading: Reading) -> _Read:
    if reading.kind == "number":
        ungrouped = takewhile(lambda text: "," not in text, texts)  # ARFF sets off no thousands
        return _Read(numbers(list(map(str.strip, ungrouped)), "."), f"is not a number{_CURE}")
    if reading.kind == "date":
        return _dates(texts, reading.date_format)
    allowed = takewhile(set(reading.declared or texts).__contains__, texts)
    return _Read(list(allowed), f"is not a declared value{_CURE}")


def _dates(texts: Sequence[str], date_format: str) -> _Read:
    from id3ref.reading.dates import has_zone, moment, parse

    values = list(takewhile(bool, (moment(text, date_format) for text in texts)))
    zoned = [has_zone(parse(text, date_format)) for text in texts[: len(values)]]
    if len(set(zoned)) > 1:
        return _Read(values[: zoned.index(False)], NO_ZONE)
    return _Read(values, f"is not a date{_CURE}")
