"""How a program is started: its arguments, and what is typed at its prompts."""

import shlex

from attrs import frozen

from id3ref.errors import Id3Error

PLACEHOLDER = "{csv}"  # for the name of a data file


@frozen
class Start:
    """One way to start a program.

    >>> start = Start(arguments=("{csv}", "0"), answers=("yes",))
    >>> start.arguments_for("a.csv"), start.typed("a.csv", table="")
    (['a.csv', '0'], 'yes\\n')
    """

    arguments: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()  # With none, the name of the file is typed.
    is_piped: bool = False  # The table itself is typed.
    is_guessed: bool = False  # We made up a number or an answer, which may change its tree.

    def arguments_for(self, name: str) -> list[str]:
        """With the name of the file filled in."""
        return [word.replace(PLACEHOLDER, name) for word in self.arguments]

    def answers_for(self, name: str) -> list[str]:
        """With the name of the file filled in."""
        return [word.replace(PLACEHOLDER, name) for word in self.answers]

    def typed(self, name: str, table: str) -> str:
        """All that it finds on its standard input."""
        if self.is_piped:
            return table
        return "".join(f"{answer}\n" for answer in self.answers_for(name) or [name])


def given_start(arguments: str | None, answers: str | None) -> Start | None:
    """What a user has said, if anything. Spaces divide the words, unless they are in quotes.

    >>> given_start(None, "{csv} 'Play Tennis'").answers
    ('{csv}', 'Play Tennis')
    """
    if arguments is None and answers is None:
        return None
    try:
        return Start(tuple(shlex.split(arguments or "")), tuple(shlex.split(answers or "")))
    except ValueError as error:
        raise Id3Error(f"cannot read the arguments or the answers: {error}") from None
