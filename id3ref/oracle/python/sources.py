"""The statements in a Python file or a notebook, and what they say before any is run."""

import ast
import filecmp
import json
import linecache
import os
import re
import shutil
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from attrs import evolve, frozen

from id3ref.errors import Id3Error

SUFFIXES = (".py", ".ipynb")
MOST_FILES = 50  # of code in one student's folder
MOST_COPIES = 300  # files
MOST_BYTES = 200 * 2**20  # in all of them
_MAGIC = re.compile(r"(?m)^([ \t]*)(?:[%!]|pip install ).*$")  # a line for Jupyter, not for Python
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


@frozen(eq=False)
class Statement:
    """One statement at the top level of a file."""

    file: str  # as a traceback names it; in a notebook, with its cell
    node: ast.stmt
    ends_a_cell: bool = False  # Jupyter shows the value of such a statement.

    @property
    def place(self) -> str:
        """Where it is, in words."""
        return place_of(self.file, self.node.lineno)

    @property
    def is_import(self) -> bool:
        """Does it import anything?"""
        return any(isinstance(each, ast.Import | ast.ImportFrom) for each in ast.walk(self.node))

    @property
    def is_assignment(self) -> bool:
        """Does it do nothing but set a value?"""
        return isinstance(self.node, ast.Assign | ast.AugAssign | ast.AnnAssign)


def place_of(file: str, line: int) -> str:
    """A line of a file, in words.

    >>> place_of("homework/trees.py", 7)
    'trees.py, line 7'
    """
    return f"{Path(file).name}, line {line}"


def statements_of(path: Path) -> list[Statement]:
    """The statements of a file, or of a notebook's code cells, in order.

    >>> statements_of(Path("docs/adapters/learner.py"))[1].place
    'learner.py, line 3'
    """
    try:
        content = path.read_bytes()
    except OSError as error:
        raise Id3Error(f"cannot read it: {error.strerror}") from None
    if path.suffix == ".ipynb":
        cells = enumerate(code_cells(content), start=1)
        parsed = [_cell(text, f"{path}, cell {number}") for number, text in cells]
        return [evolve(each, ends_a_cell=each is cell[-1]) for cell in parsed for each in cell]
    try:
        return _parsed(content, str(path))
    except (SyntaxError, ValueError) as error:
        raise Id3Error(f"it is not Python 3: {error}") from None


def _parsed(text: str | bytes, file: str) -> list[Statement]:
    with warnings.catch_warnings(action="ignore"):
        return [Statement(file, node) for node in ast.parse(text, file).body]


def code_cells(notebook: bytes) -> list[str]:
    """The text of each cell of code.

    >>> code_cells(b'{"cells": [{"cell_type": "code", "source": ["a = ", "1"]}]}')
    ['a = 1']
    """
    try:
        cells = json.loads(notebook)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError):
        raise Id3Error("it is not a Jupyter notebook of format 4") from None


def _cell(text: str, file: str) -> list[Statement]:
    """As in Jupyter, a cell that is not Python fails by itself, and the others still run."""
    linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)
    try:
        return _parsed(text, file)
    except (SyntaxError, ValueError):
        pass
    try:
        return _parsed(_MAGIC.sub(r"\1pass", text), file)
    except (SyntaxError, ValueError) as error:
        return _parsed(f"raise SyntaxError({str(error)!r})", file)


def is_python(submission: Path) -> bool:
    """Is it a Python file or a notebook, or a folder that has one? So is a path that has nothing.

    >>> is_python(Path("docs/adapters")), is_python(Path("docs/adapters/learner.mjs"))
    (True, False)
    """
    files = files_in(submission) if submission.is_dir() else [submission]
    return not submission.exists() or any(file.suffix.lower() in SUFFIXES for file in files)


def main_files(submission: Path) -> list[Path]:
    """A file itself or, in a folder, each file of code that no other there imports.

    >>> [path.name for path in main_files(Path("docs/adapters"))]
    ['adapter.py', 'homework.py', 'mistaken.py', 'script.py']
    """
    if not submission.is_dir():
        return [submission]
    files = [path for path in files_in(submission) if path.suffix in SUFFIXES]
    if not files:
        raise Id3Error("it holds no Python file or notebook")
    if len(files) > MOST_FILES:
        raise Id3Error(f"it holds more than {MOST_FILES} Python files; name one of them")
    imports = {path: _imported_by(path) for path in files}

    def is_imported(path: Path) -> bool:
        by_others = (names for other, names in imports.items() if other != path)
        return path.suffix == ".py" and any(path.stem in names for names in by_others)

    return [path for path in files if not is_imported(path)] or files


def files_in(folder: Path) -> Iterator[Path]:
    """The files in and below a folder, the nearest first. Hidden files and caches are left out.

    >>> next(files_in(Path("docs/adapters"))).name
    'adapter.mjs'
    """
    folders = [folder]
    for current in folders:
        entries = sorted(path for path in current.iterdir() if not is_clutter(path))
        yield from (path for path in entries if path.is_file())
        folders += [path for path in entries if path.is_dir() and not path.is_symlink()]


def copy_files(folder: Path, scratch: Path) -> None:
    """Copy a folder's files, or those again that a program has written over.

    The nearest come first, for a program may lie at the top of a very large folder.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as scratch:
    ...     copy_files(Path("docs/adapters"), Path(scratch))
    ...     Path(scratch, "learner.py").exists()
    True
    """
    room = MOST_BYTES
    with suppress(PermissionError, FileNotFoundError):
        for file in list(islice(files_in(folder), MOST_COPIES)):
            copy, size = scratch / file.relative_to(folder), file.stat().st_size
            if size > room or file.is_relative_to(scratch):
                continue
            room -= size
            if not (copy.exists() and filecmp.cmp(file, copy)):
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(file, copy)


def is_clutter(path: Path) -> bool:
    """Is it hidden, a cache or a virtual environment?

    >>> [is_clutter(Path(name)) for name in (".git", "__pycache__", "trees.py")]
    [True, True, False]
    """
    is_cache = path.name in ("__pycache__", "__MACOSX", "node_modules", "site-packages")
    is_environment = os.path.exists(path / "pyvenv.cfg")  # noqa: PTH110 (it never raises)
    return path.name.startswith(".") or is_cache or is_environment


def _imported_by(path: Path) -> set[str]:
    try:
        nodes = list(_walk(statements_of(path)))
    except Id3Error:  # Loading the file will report this.
        return set()
    dotted = [node.name for node in nodes if isinstance(node, ast.alias)]
    dotted += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return {part for name in dotted for part in name.split(".")}


def _walk(statements: Iterable[Statement]) -> Iterator[ast.AST]:
    return (node for statement in statements for node in ast.walk(statement.node))


def names_used(statements: Sequence[Statement]) -> Mapping[str, set[str]]:
    """For each function, method and class, the names that its body mentions.

    >>> sorted(names_used(statements_of(Path("docs/adapters/learner.py")))["remainder"])[:2]
    ['attribute', 'entropy']
    """
    used: dict[str, set[str]] = {}
    for definition in _walk(statements):
        if isinstance(definition, _DEFINITIONS):
            used.setdefault(definition.name, set()).update(_mentions(definition))
    return used


def _mentions(definition: ast.AST) -> set[str]:
    """Its own variables are left out, for `entropy` is often one in the function `entropy`."""
    inside = list(ast.walk(definition))
    names = [node for node in inside if isinstance(node, ast.Name)]
    variables = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    attributes = {node.attr for node in inside if isinstance(node, ast.Attribute)}
    return {name.id for name in names if name.id not in variables} | attributes


def names_set(node: ast.AST) -> Iterator[str]:
    """The names and the attributes to which a statement gives a value.

    >>> list(names_set(ast.parse("settings.DEPTH = limit = 3")))
    ['DEPTH', 'limit']
    """
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            yield name
            return
        case ast.alias(name, alias):
            yield alias or name.partition(".")[0]
        case ast.Name(name, ast.Store()) | ast.Attribute(_, name, ast.Store()):
            yield name
        case ast.Subscript(ast.Name(name), _, ast.Store()):
            yield name
    for child in ast.iter_child_nodes(node):
        yield from names_set(child)
