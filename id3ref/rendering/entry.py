"""`render` checks its options, and hands the model to the writer of the format."""

from collections.abc import Callable, Mapping
from importlib import import_module
from numbers import Integral
from typing import Unpack

from id3ref.errors import Id3Error, unknown
from id3ref.model import Model, gives_probabilities
from id3ref.options import require_options
from id3ref.rendering.formats import FLAGS, FORMATS, KINDS, Format, RenderOptions, Writer
from id3ref.tree import Tree
from id3ref.values import Value, spell
from id3ref.walking import require_counts, require_tree


def render(tree: Model, format: Format = "text", **options: Unpack[RenderOptions]) -> str:
    """A tree, a rule set or a committee as text, rules, a picture or a program.

    `depth` cuts text and pictures short, and `gains` puts each node's entropy and gain in a
    picture. SQL needs a `dialect`, and takes `complete_rows`. With `probability` set to a label,
    SQL gives that label's probability, and rules and pictures show its rate.

    >>> from id3ref import build
    >>> from id3ref.examples import weather
    >>> print(render(build(weather(), "play"), depth=1))
    all rows  (no 5, yes 9)
    ├── outlook = overcast → yes  (yes 4)
    ├── outlook = rainy … 2 leaves  (no 2, yes 3)
    └── outlook = sunny … 2 leaves  (no 3, yes 2)
    """
    require_options(options, FLAGS)
    given = _given(options)
    writer = _writer(format, _kind_of(tree), given)
    if "depth" in given:
        _require_depth(given["depth"])
    if "probability" in given:
        given["probability"] = _label_meant(given["probability"], tree)
    module, _, function = writer.function.partition(":")
    write: Callable[..., str] = getattr(import_module(f"id3ref.rendering.{module}"), function)
    return write(tree, **given)


def _given(options: Mapping[str, object]) -> dict[str, object]:
    """None stands for an option that is left out, and so does False for a switch."""
    switches_off = {name for name in options if FLAGS[name].parse is None and not options[name]}
    return {
        name: value
        for name, value in options.items()
        if value is not None and name not in switches_off
    }


def _kind_of(model: Model) -> str:
    if type(model).__name__ in KINDS:
        return type(model).__name__
    require_tree(model)
    return "Tree"


def _writer(format: str, kind: str, given: Mapping[str, object]) -> Writer:
    """The writer for a kind of model. A refusal names the formats that would work."""
    if format not in FORMATS:
        raise unknown("format", format, FORMATS)
    able = {name: writers[kind] for name, writers in FORMATS.items() if kind in writers}
    if format not in able:
        raise Id3Error(
            f"the format {format} cannot show {KINDS[kind]}; these can: {', '.join(able)}"
        )
    for option in given:
        if option not in able[format].options:
            taking = [name for name, writer in able.items() if option in writer.options]
            raise _misplaced(option, taking, kind)
    return able[format]


def _misplaced(option: str, formats: list[str], kind: str) -> Id3Error:
    spelt = f"`{option}=True`" if FLAGS[option].parse is None else f"`{option}=`"
    if not formats:
        return Id3Error(f"{spelt} is not for {KINDS[kind]}; leave it out")
    noun = "format" if len(formats) == 1 else "formats"
    return Id3Error(f"{spelt} is only for the {noun} {', '.join(formats)}")


def _require_depth(depth: object) -> None:
    if not isinstance(depth, Integral) or int(depth) < 0:
        raise Id3Error(f"`depth=` must be a whole number, 0 or more, not {depth!r}")


def _label_meant(given: object, model: Model) -> Value:
    """The command line can give the label 1 only as the text `1`."""
    if isinstance(model, Tree) and not gives_probabilities(model):
        require_counts(model)
        raise Id3Error("a regression tree gives means, not probabilities; leave out `probability=`")
    for label in model.counts:
        if given in (label, spell(label)):
            return label
    raise unknown("label", given, model.counts)
