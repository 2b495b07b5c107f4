"""A column of text, with one spelling for each of its values."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from attrs import evolve

from id3ref._toolz import groupby
from id3ref.errors import Id3Error
from id3ref.reading.cells import Cells, Clues, Parsed
from id3ref.reading.numbers import number
from id3ref.reading.spelling import DASHES, NULLS, case_may_matter, folded, tidy
from id3ref.values import Value


class Spellings(NamedTuple):
    """What was decided about the spellings in a column."""

    changes: Mapping[str, str]  # the spelling that stands for each of the others
    twins: bool  # some that are alike, such as AA and Aa, or 2 and 2.0, were kept apart


def find_text(cells: Cells, clues: Clues) -> Parsed:
    """NA is a value in text, unless the file's numbers show that it means missing.

    >>> from id3ref.reading.cells import cells_of
    >>> find_text(cells_of("sunny", " sunny", "?"), Clues()).values
    ['sunny', 'sunny', None]
    """
    gaps = clues.gaps | _own_gaps(cells)
    texts = set(filter(None, cells.texts)) - gaps
    _note_gaps(cells, cells.gaps - DASHES - _own_gaps(cells), gaps, clues.shared)
    changes, twins = Spellings({}, False) if cells.verbatim else _commonest_spellings(cells, texts)
    _note_changes(cells, changes)
    values = [changes.get(text, text) if text in texts else None for text in cells.texts]
    missing = tuple(sorted({*cells.reading.missing, *gaps}))
    return Parsed(evolve(cells.reading, kind="text", missing=missing, twins=twins), values)


def learned_text(cells: Cells) -> Parsed:
    """Each cell by itself, in the model's spelling if it has one.

    >>> from id3ref.reading.cells import cells_of
    >>> from id3ref.schema import Reading
    >>> learned_text(cells_of("1", "-9", learned=Reading("text", missing=("-9",)))).values
    ['1', None]
    """
    known = {value for value in cells.known if isinstance(value, str)}
    _note_gaps(cells, cells.gaps - DASHES - known, ())
    strange = set(filter(None, cells.texts)) - known
    changes = {} if cells.verbatim else _known_spellings(cells, strange, known)
    _note_changes(cells, changes)
    tidied = [text and changes.get(text, text) for text in cells.texts]
    # A tree that a program grew may know such cells as '?' or ' a'.
    values = [cell if cell in known else text for cell, text in zip(cells.column.values, tidied)]
    return Parsed(cells.reading, values)


def _own_gaps(cells: Cells) -> frozenset[str]:
    """What is missing here, whatever the other columns show."""
    if not cells.reading.nominal:
        return cells.gaps & NULLS
    return cells.gaps if cells.numbers else frozenset()


def _commonest_spellings(cells: Cells, texts: Collection[str]) -> Spellings:
    changes: dict[str, str] = {}
    in_doubt = []
    for group in _alike(texts):
        if _are_one(cells, group):
            commonest = max(group, key=cells.rows.__getitem__)
            changes |= dict.fromkeys(set(group) - {commonest}, commonest)
        else:
            in_doubt.append(group)
    if in_doubt and not cells.reading.nominal:
        _keep_apart_or_stop(cells, in_doubt[0])
    numbers = [_as_number(text) for text in texts if text not in changes]
    return Spellings(changes, twins=bool(in_doubt) or len(set(numbers)) < len(numbers))


def _keep_apart_or_stop(cells: Cells, group: Sequence[str]) -> None:
    """Among very many values, it hardly matters whether two in doubt are one."""
    if not cells.has_many_values:
        raise _case_error(cells, min(group, key=cells.rows.__getitem__), group, cells.ways_out)
    cells.note(f"kept such as {' and '.join(map(repr, group))} apart; `any_case=True` joins them")


def _known_spellings(cells: Cells, strange: Iterable[str], known: Iterable[str]) -> dict[str, str]:
    """The known value that each strange text stands for, where there is just one."""
    by_tidy = {tidy(text): [text] for text in sorted(known)}
    by_word = groupby(folded, sorted(known))
    # A spreadsheet or pandas may have made 2.0 of the category 2, or 2134 of 02134.
    by_number = groupby(_as_number, () if cells.reading.twins else known)
    changes = {}
    for text in sorted(strange):
        alike = by_tidy.get(text) or _same_word(cells, text, by_word.get(folded(text), []))
        alike = alike or by_number.get(_as_number(text), [])
        if len(alike) == 1:
            changes[text] = alike[0]
    return changes


def _same_word(cells: Cells, text: str, alike: list[str]) -> list[str]:
    """Of the known values that differ from a text only in spelling, the one that it is, if any."""
    if not alike or (len(alike) == 1 and _are_one(cells, [text, *alike])):
        return alike
    if cells.reading.twins:
        return []
    raise _case_error(cells, text, [*alike, text], ", or `verbatim=True` to keep them apart")


def _are_one(cells: Cells, spellings: Collection[str]) -> bool:
    return cells.reading.layout.any_case or not case_may_matter(spellings)


def _case_error(cells: Cells, text: str, group: Sequence[str], ways_out: str) -> Id3Error:
    trouble = f"is one of {', '.join(map(repr, group))}, which differ only in case"
    return cells.error(text, f"{trouble}; use `any_case=True` if they are one value{ways_out}")


def _as_number(text: str) -> Value:
    """The number that a text spells, or else the text itself."""
    found = number(text) if text[-1:].isdigit() else None
    return text if found is None else found


def _alike(texts: Iterable[str]) -> list[list[str]]:
    """The texts that differ from another only in spelling, in sorted groups."""
    return sorted(sorted(group) for group in groupby(folded, texts).values() if len(group) > 1)


def _note_gaps(
    cells: Cells, words: Iterable[str], missing: Collection[str], shared: Collection[str] = ()
) -> None:
    """A word that many columns share gets the same note in each, so that it is shown once."""
    for word in sorted(words):
        where, marker = f"column {cells.name!r}", f"{cells.name}={word}"
        if word in shared:
            where, marker = "in many columns", word
        if word in missing:
            cure = f"`missing=['COLUMN={word}']` confines it to one column"
            cells.tell(f"{where}: took {word!r} as missing, as the file shows it to be; {cure}")
        else:
            cure = f"if it is none, use `missing=[{marker!r}]`"
            cells.tell(f"{where}: took {word!r} as a value; {cure}")


def _note_changes(cells: Cells, changes: Mapping[str, str]) -> None:
    said = [f"{old!r} as {new!r}" for old, new in sorted(changes.items()) if old != tidy(new)]
    if said:
        more = f" and {len(said) - 5} more" if len(said) > 5 else ""
        cells.note(f"read {', '.join(said[:5])}{more}")
