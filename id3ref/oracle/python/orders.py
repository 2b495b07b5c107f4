"""What the checker and the process that runs a submission tell each other."""

from collections.abc import Mapping, Sequence
from typing import Literal

from attrs import frozen

from id3ref.errors import Id3Error

# Steps end an endless loop. The clock is only for what takes no steps, such as a wait inside a
# library, so it allows this many time-outs, which even a very busy machine does not need.
PATIENCE = 6


class CertainCrash(Id3Error):
    """The learner reaches a line that cannot work, however it is called."""


@frozen
class Orders:
    """What the process is to load. It gets these as its first line of input."""

    path: str  # a file, or one student's folder
    name: str  # of the learner; empty if it is to be found
    form: str  # of the table; empty if it is to be found
    stages: Mapping[str, str]  # the name of the function for each stage
    timeout: float
    has_classmates: bool  # The files beside it are other students' work.
    in_bits: bool = False  # Every cell of every case is 0 or 1.
    is_by_value: bool = False  # It should give a branch to each of several values.
    scratch: str = ""  # an empty folder
    too_slow: Sequence[str] = ()  # the places of top-level statements to pass over


@frozen
class Activity:
    """What the process is about to do, and how long the checker should wait for that."""

    doing: Literal["statement", "trial", "call", "our own work"]  # A trial may be a wrong call.
    seconds: float
    place: str = ""  # of a statement


OUR_OWN_WORK = Activity("our own work", 600)
