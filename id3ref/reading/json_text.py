"""Parsing JSON, with failures put into words."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from id3ref.errors import Id3Error


def _without_twins(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = dict(pairs)
    if len(found) < len(pairs):
        counts = Counter(key for key, _ in pairs)
        twin = max(counts, key=counts.__getitem__)
        raise ValueError(f"an object has the key {twin!r} twice")
    return found


JSON = json.JSONDecoder(object_pairs_hook=_without_twins)


@contextmanager
def parsing_json(name: str) -> Iterator[None]:
    """Turn the ways in which `JSON` can fail into an Id3Error.

    >>> with parsing_json("it"):
    ...     JSON.decode('{"a": 1, "a": 2}')
    Traceback (most recent call last):
    id3ref.errors.Id3Error: it is damaged, cut short or not JSON: an object has the key 'a' twice
    """
    try:
        yield
    except RecursionError:
        raise Id3Error(f"{name}: the JSON is nested too deeply to read") from None
    except ValueError as error:
        raise Id3Error(f"{name} is damaged, cut short or not JSON: {error}") from None
