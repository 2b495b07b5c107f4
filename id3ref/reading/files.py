"""Opening and replacing files, with failures put into words."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO, TypeAlias

from id3ref.errors import Id3Error

Source: TypeAlias = str | os.PathLike[str]  # "-" is standard input

_FOR_TABLES = (
    ", or give its `encoding=`, such as cp1252, utf-16, gbk or cp932; "
    "if it is a workbook, a database, Parquet or compressed, save the table as plain CSV"
)


def name_of(source: object) -> str:
    """What messages call a file.

    >>> name_of("-")
    'standard input'
    """
    if not isinstance(source, str | os.PathLike):
        raise Id3Error(f"give the path of a file, not a {type(source).__name__}")
    return "standard input" if source == "-" else str(os.fspath(source))


@contextmanager
def opened(source: Source, encoding: str | None = None) -> Iterator[TextIO]:
    """A file as text, with its line ends untouched. Only a table's encoding can be chosen.

    >>> with opened(__file__) as stream:
    ...     "Opening" in next(stream)
    True
    """
    name, codec = name_of(source), encoding or "utf-8"
    if source == "-" and not sys.stdin:
        raise Id3Error("standard input is closed; give a file name")
    try:
        "".encode(codec)
    except (LookupError, ValueError):
        raise Id3Error(f"{codec!r} is not a text encoding; try `encoding='cp1252'`") from None
    try:
        binary = io.BytesIO(sys.stdin.buffer.read()) if source == "-" else io.FileIO(source)
        with io.TextIOWrapper(binary, codec, newline="") as stream:
            yield stream
    except UnicodeError as error:
        cure = f"save it as UTF-8{_FOR_TABLES if encoding else ''}"
        raise Id3Error(f"{name} is not {codec} text ({error}); {cure}") from None
    except OSError as error:
        raise Id3Error(f"cannot read {name}: {error.strerror}") from None


def replace_file(path: Source, content: bytes) -> None:
    """Write beside the file and then rename, so that it is only ever old or new, and whole.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     replace_file(f"{folder}/model.json", b"{}")
    ...     os.listdir(folder)
    ['model.json']
    """
    from pathlib import Path  # slow to load, and most runs write nothing

    final = Path(os.path.realpath(path))
    draft = final.parent / f".id3ref-{os.urandom(8).hex()}.tmp"
    try:
        if final.exists() and not final.is_file():
            raise Id3Error(f"cannot write {path}: it is not an ordinary file; give a file name")
        try:
            with draft.open("xb") as stream:
                if final.exists():
                    draft.chmod(final.stat().st_mode)
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(final)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Id3Error(f"cannot write {path}: {error.strerror}") from None
