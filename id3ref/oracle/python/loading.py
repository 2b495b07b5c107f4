"""Taking one function out of a file, without running the demonstration that surrounds it.

Coursework loads data, draws and prompts as soon as it is imported. So only the statements that
the function depends on are run, and one that fails matters only if what it sets is then missed.
"""

import __future__

import ast
import dis
import sys
from collections.abc import Iterator
from itertools import chain, takewhile
from pathlib import Path
from types import CodeType, ModuleType

from attrs import Factory, frozen

from id3ref.errors import Id3Error, unknown

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
MODULE = "submission"


@frozen(eq=False)
class Statement:
    """One statement at the top of a file, and the global names that it deals in."""

    node: ast.stmt
    code: CodeType
    reads: set[str]
    sets: set[str]


@frozen
class Source:
    """The statements that one name depends on."""

    path: Path
    name: str
    statements: list[Statement]
    failures: dict[str, str] = Factory(dict)  # why a name could not be set

    def load(self) -> object:
        """Run them in a new module, so that no call sees what the last one left behind."""
        module = sys.modules[MODULE] = ModuleType(MODULE)
        module.__file__ = str(self.path)
        module.__package__ = ".".join(folder.name for folder in reversed(packages_of(self.path)))
        for each in self.statements:
            try:
                exec(each.code, vars(module))
            except (Exception, SystemExit) as error:
                why = f"line {each.node.lineno} raised {type(error).__name__}: {error}"
                self.failures.update({n: why for n in each.sets if n not in self.failures})
        if self.name not in vars(module):
            raise Id3Error(f"{self.name} is never defined: {self.failures.get(self.name)}")
        return vars(module)[self.name]


def packages_of(path: Path) -> list[Path]:
    """The packages that a file lies in, from the innermost."""
    return list(takewhile(lambda folder: (folder / "__init__.py").exists(), path.parents))


def source_of(path: Path, name: str) -> Source:
    """Read a file as far as knowing what to run."""
    try:
        body = ast.parse(path.read_bytes(), str(path)).body
        statements = [_statement(node, path) for node in body if "__main__" not in _test_of(node)]
    except OSError as error:
        raise Id3Error(f"cannot read it: {error.strerror}") from None
    except (SyntaxError, ValueError) as error:
        raise Id3Error(f"it is not Python 3: {error}") from None
    defined = {s.node.name: s for s in statements if isinstance(s.node, _DEFINITIONS)}
    if not any({name, "*"} & each.sets for each in statements):
        raise unknown("function or class", name, defined)
    kept = [each for each in statements if not _is_demonstration(each, name, defined)]
    for each in kept:  # a bare call, such as setup(), sets what its function sets
        match each.node:
            case ast.Expr(ast.Call(ast.Name(called))) if called in defined:
                inner = chain.from_iterable(map(_sets, ast.iter_child_nodes(defined[called].node)))
                each.sets.update(_globals(defined[called].code, "GLOBAL").intersection(inner))
    wanted, before = {name, "sys", "*"}, 0
    while len(wanted) > before:
        before = len(wanted)
        wanted = wanted.union(*(each.reads for each in kept if each.sets & wanted))
    return Source(path, name, [each for each in kept if each.sets & wanted])


def _test_of(node: ast.stmt) -> str:
    return ast.unparse(node.test) if isinstance(node, ast.If) else ""


def _is_demonstration(statement: Statement, name: str, defined: dict[str, Statement]) -> bool:
    """Does it use the function, or overwrite one with its result, as in `gain = gain(data)`?"""
    if isinstance(statement.node, _DEFINITIONS):
        return False
    match statement.node:
        case ast.Assign([ast.Name(target)]) if target in defined:
            return target in statement.reads
    return name in statement.reads and name not in statement.sets


def _statement(node: ast.stmt, path: Path) -> Statement:
    flags = __future__.annotations.compiler_flag  # so that an annotation needs no import
    code = compile(ast.Module([node], []), str(path), "exec", flags, dont_inherit=True)
    return Statement(node, code, _globals(code, "LOAD_"), set(_sets(node)))


def _globals(code: CodeType, action: str) -> set[str]:
    uses = [op for op in dis.get_instructions(code) if op.opname.endswith(("GLOBAL", "_NAME"))]
    inner = (_globals(each, action) for each in code.co_consts if isinstance(each, CodeType))
    return {str(op.argval) for op in uses if action in op.opname}.union(*inner)


def _sets(node: ast.AST) -> Iterator[str]:
    """The names that it binds, or whose objects it may change."""
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            yield name
            return
        case ast.alias(name, alias):
            yield alias or name.partition(".")[0]
        case ast.Name(name, ast.Store()):
            yield name
        case ast.Attribute(base, ctx=ast.Store()) | ast.Subscript(base, ctx=ast.Store()):
            yield from [each.id for each in ast.walk(base) if isinstance(each, ast.Name)][:1]
        case ast.Expr(ast.Call(ast.Attribute(base))):
            yield from [each.id for each in ast.walk(base) if isinstance(each, ast.Name)][:1]
    for child in ast.iter_child_nodes(node):
        yield from _sets(child)
