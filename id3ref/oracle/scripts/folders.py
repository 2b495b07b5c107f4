"""The files of a program: which are its sources, and which data files those name."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from id3ref.oracle.python.sources import copy_files, files_in

DATA_SUFFIXES = (
    ".csv",
    ".tsv",
    ".txt",
    ".data",
    ".dat",
    ".arff",
    ".json",
    ".in",
    ".train",
    ".test",
)
MOST_CHARACTERS = 2**20  # that are read of a data file
_ENDINGS = "|".join(map(re.escape, DATA_SUFFIXES))
# A path between quotation marks. In a notebook, a backslash comes before the closing one.
_QUOTED_PATH = re.compile(
    rf"""(?<=["'])(?P<folder>[^"'\n]*[/\\])?(?P<name>[^"'/\\\n]+(?i:{_ENDINGS}))(?=\\?["'])"""
)
_COMMENT_OR_TEXT = re.compile(r"""(?s)//[^\n]*|/\*.*?\*/|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'""")


@contextmanager
def scratch_copy(folder: Path) -> Iterator[Path]:
    """A copy of a folder. The folder above the copy is ours too, and takes what a compiler makes.

    >>> with scratch_copy(Path("docs/adapters")) as root:
    ...     (root / "learner.py").exists()
    True
    """
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        root = Path(scratch).resolve() / "its-folder"
        root.mkdir()
        copy_files(folder, root)
        yield root


def text_of(file: Path, most: int = -1) -> str:
    """The text of a file, or its first whole lines. Line ends stay as they are.

    >>> text_of(Path("golden/tables/weather.csv"), most=50)
    'outlook,temperature,humidity,windy,play\\n'
    """
    with file.open(encoding="utf-8", errors="replace", newline="") as stream:
        text = stream.read(most)
    return text[: text.rfind("\n") + 1] if len(text) == most else text


def bare_code(source: Path) -> str:
    """The code of a file in Java, C or C++, without its comments and quoted text.

    >>> "/**" in bare_code(Path(__file__).with_name("Id3refRerun.java"))
    False
    """
    return _COMMENT_OR_TEXT.sub("", text_of(source))


def write_text(file: Path, text: str) -> None:
    """Replace a file, even one that is read-only. Line ends stay as they are.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     write_text(Path(folder, "a.csv"), "a,y\\r\\n")
    ...     Path(folder, "a.csv").read_bytes()
    b'a,y\\r\\n'
    """
    if file.exists():
        file.chmod(0o600)
        # To write over a file makes some systems wait for the disk. Windows keeps an open file.
        with suppress(PermissionError):
            file.unlink()
    file.write_bytes(text.encode())


def related(main: Path, others: Sequence[Path]) -> list[Path]:
    """A main file, and each of the others that it names, by itself or through them.

    >>> others = list(Path("docs/adapters").glob("*.py"))
    >>> [file.name for file in related(Path("docs/adapters/adapter.py"), others)]
    ['adapter.py', 'learner.py']
    """
    found = [main]
    for file in found:
        words = set(re.findall(r"\w+", text_of(file)))
        for other in others:
            if other.stem in words and all(other.name != each.name for each in found):
                found.append(other)
    return found


def bring_home(sources: Sequence[Path], home: Path, root: Path) -> list[Path]:
    """Make the data files that some sources name easy to find, and give their paths.

    A path on the author's machine, or an address on the web, is cut down to the name of its
    file. If a file of that name is anywhere under `root`, it is copied to `home`, where the
    program runs. All this is done in a scratch copy.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as name:
    ...     home, source = Path(name), Path(name, "id3.py")
    ...     write_text(source, "open('/content/tennis.csv')")
    ...     [file.name for file in bring_home([source], home, home)], text_of(source)
    (['tennis.csv'], "open('tennis.csv')")
    """
    # Of files with one name, the nearest comes last, and so it stays.
    by_name = {file.name.lower(): file for file in reversed(list(files_in(root)))}
    named: list[Path] = []

    def shortened(found: re.Match[str]) -> str:
        as_written = (home / found[0].lstrip("/")).resolve()
        if as_written.is_relative_to(root) and as_written in by_name.values():
            named.append(as_written)
            return found[0]
        at_home, original = home / found["name"], by_name.get(found["name"].lower())
        named.append(at_home)
        if original and not at_home.exists():
            shutil.copyfile(original, at_home)
        is_joined_to_a_folder = found["folder"] == "/"  # as in `os.getcwd() + "/tennis.csv"`
        return found[0] if is_joined_to_a_folder else found["name"]

    for source in sources:
        write_text(source, _QUOTED_PATH.sub(shortened, text_of(source)))
    return list(dict.fromkeys(named))


def data_files_in(root: Path) -> Iterator[Path]:
    """The files that may hold a table.

    >>> next(data_files_in(Path("golden/tables"))).name
    'contact-lenses.csv'
    """
    return (file for file in files_in(root) if file.suffix.lower() in (*DATA_SUFFIXES, ""))
