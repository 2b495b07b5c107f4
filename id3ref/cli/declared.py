"""The options with which `verify`, `check` and `grade` are told what a tree should be."""

from argparse import ArgumentParser, Namespace

import id3ref
from id3ref.algorithms.base import Algorithm


def add_algorithm(command: ArgumentParser, default: str = "id3") -> None:
    """The options that say which rules a tree should keep.

    >>> command = ArgumentParser()
    >>> add_algorithm(command)
    >>> command.parse_args(["--max-depth", "2"]).max_depth
    2
    """
    add = command.add_argument_group("what it should be").add_argument
    add("--algorithm", choices=["id3", "cart", "regression"], help=f"the algorithm ({default})")
    add(
        "--criterion",
        choices=["gain", "gain_ratio", "gini"],
        help="what it ranks splits by (gain; for cart, gini)",
    )
    add("--max-depth", type=int, metavar="N", help="it splits no deeper than this")
    add(
        "--one-against-rest",
        action="store_true",
        help="its CART tests one value against all the others",
    )


def algorithm_of(arguments: Namespace) -> Algorithm | None:
    """The algorithm that `--algorithm` names, if it is given.

    >>> algorithm_of(Namespace(algorithm="cart"))
    <algorithm cart>
    """
    if arguments.algorithm == "cart":
        return id3ref.cart()
    if arguments.algorithm == "regression":
        return id3ref.regression()
    return id3ref.id3_by() if arguments.algorithm else None
