"""The table of formats, and the options of `render`. Each is declared only here."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple, TypeAlias, TypedDict, get_args, get_type_hints

from id3ref.frozen_map import FrozenMap
from id3ref.options import Flag
from id3ref.values import Value

Dialect: TypeAlias = Literal["sqlite", "postgresql", "duckdb", "mysql", "spark", "standard"]
Format: TypeAlias = Literal[
    "text", "rules", "svg", "dot", "mermaid", "python", "javascript", "sql", "dict", "weka"
]


class RenderOptions(TypedDict, total=False):
    """The keywords of `render`, each with its flag for the command line."""

    depth: Annotated[int | None, Flag("depth", "show only this many levels", int, "N")]
    gains: Annotated[bool, Flag("gains", "pictures: add each node's entropy and gain")]
    probability: Annotated[
        Value,
        Flag(
            "probability",
            "SQL: give this label's probability; rules and pictures: show its rate",
            str,
            "LABEL",
        ),
    ]
    dialect: Annotated[
        Dialect | None, Flag("dialect", f"SQL: {', '.join(get_args(Dialect))}", str, "NAME")
    ]
    complete_rows: Annotated[
        bool, Flag("complete_rows", "SQL for C4.5 and C5.0: give NULL if a value is missing")
    ]


FLAGS: Mapping[str, Flag] = FrozenMap(
    (name, get_args(hint)[1])
    for name, hint in get_type_hints(RenderOptions, include_extras=True).items()
)

# The kinds of model, by the names of their types.
KINDS: Mapping[str, str] = FrozenMap(Tree="a tree", RuleSet="a rule set", Committee="a committee")


class Writer(NamedTuple):
    """A function that writes a model. It is imported only when it is used."""

    function: str  # its module in this package, a colon, and its name
    options: tuple[str, ...] = ()


def _for_tree(function: str, *options: str) -> Mapping[str, Writer]:
    return FrozenMap({"Tree": Writer(function, options)})


def _for_all(function: str, *options: str) -> Mapping[str, Writer]:
    return FrozenMap(dict.fromkeys(KINDS, Writer(function, options)))


_PICTURE = ("depth", "gains", "probability")

# For each format, the writer for each kind of model that it can show.
FORMATS: Mapping[str, Mapping[str, Writer]] = FrozenMap(
    text=FrozenMap(
        Tree=Writer("text:to_text", ("depth",)),
        RuleSet=Writer("c50:rule_set_text"),
        Committee=Writer("c50:committee_text", ("depth",)),
    ),
    rules=FrozenMap(
        Tree=Writer("rules:to_rules", ("probability",)),
        RuleSet=Writer("c50:rule_set_text"),
    ),
    svg=_for_tree("svg:to_svg", *_PICTURE),
    dot=_for_tree("graphs:to_dot", *_PICTURE),
    mermaid=_for_tree("graphs:to_mermaid", *_PICTURE),
    python=_for_all("exports.python:to_python"),
    javascript=_for_all("exports.javascript:to_javascript"),
    sql=_for_all("exports.sql:to_sql", "dialect", "complete_rows", "probability"),
    dict=_for_tree("literal:to_literal"),
    weka=_for_tree("weka:to_weka"),
)
