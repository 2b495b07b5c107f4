"""What a command is. Each imports what only it needs when it runs, so that no other waits."""

from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter, _ArgumentGroup
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from id3ref import __version__
from id3ref.options import Flag


class Printout(NamedTuple):
    """What a command leaves to be printed, and its exit status."""

    text: str = ""
    status: int = 0


class Command(NamedTuple):
    """It is named after `run`, whose docstring begins with what it does."""

    run: Callable[[Namespace], Printout]
    add_arguments: Callable[[ArgumentParser], None]
    examples: Sequence[str]


class _Page(RawDescriptionHelpFormatter):
    """Help fits 80 columns. To measure the screen, argparse would import much at every start."""

    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=78)


class _Brief(_Page):
    """The usage line leaves the options to the groups below it, where the commonest come first."""

    def add_usage(
        self, usage: str | None, actions: Iterable[Action], _: object, prefix: str | None = None
    ) -> None:
        needed = [action for action in actions if action.required or not action.option_strings]
        super().add_usage(usage, [Action([], "[OPTIONS]"), *needed], [], prefix)


def parser(commands: Sequence[Command]) -> ArgumentParser:
    """The parser for `id3ref`, put together from each command's own arguments.

    >>> from id3ref.cli.showing import COMMANDS
    >>> parser(COMMANDS).parse_args(["show", "m.json"]).model
    'm.json'
    """
    top = ArgumentParser(
        prog="id3ref",
        description="Exact ID3 decision trees, and a checker for other ID3 programs.",
        epilog=_examples([f"{run.__name__} {examples[0]}" for run, _, examples in commands])
        + "\n\nexit status: 0 success, 1 verify or check found a fault, 2 bad input",
        formatter_class=_Page,
    )
    top.add_argument("--version", action="version", version=f"id3ref {__version__}")
    choices = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for run, add_arguments, examples in commands:
        summary, _, _ = (run.__doc__ or "").partition("\n")
        command = choices.add_parser(
            run.__name__,
            help=summary,
            description=summary,
            epilog=_examples([f"{run.__name__} {example}" for example in examples]),
            formatter_class=_Brief,
        )
        add_arguments(command)
        command.add_argument("--output", metavar="FILE", help="write the result here, in UTF-8")
        command.set_defaults(run=run)
    return top


def _examples(lines: list[str]) -> str:
    return "\n  id3ref ".join(["examples:", *lines])


def add_flag(group: _ArgumentGroup, flag: Flag, remark: str = "") -> None:
    """Add an option that the library declares.

    >>> command = ArgumentParser()
    >>> add_flag(command.add_argument_group(), Flag("max_depth", "how deep", int, "N"))
    >>> command.parse_args(["--max-depth", "2"])
    Namespace(max_depth='2')
    """
    help = f"{flag.help} ({remark})" if remark else flag.help
    if flag.parse is None:
        group.add_argument(flag.spelling, action="store_true", default=None, help=help)
    else:
        group.add_argument(flag.spelling, metavar=flag.metavar, help=help)


def given_flags(arguments: Namespace, flags: Iterable[Flag]) -> dict[Flag, object]:
    """The value of each of these flags that the user gave.

    >>> command, depth = ArgumentParser(), Flag("depth", "show only so many levels", int, "N")
    >>> add_flag(command.add_argument_group(), depth)
    >>> given_flags(command.parse_args(["--depth", "2"]), [depth])[depth]
    2
    """
    texts = {flag: getattr(arguments, flag.name, None) for flag in flags}
    return {flag: flag.value(text) for flag, text in texts.items() if text is not None}
