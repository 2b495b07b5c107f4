"""From arguments to the cells of a file."""

from argparse import ArgumentParser, Namespace

from id3ref.cli.progress import note, stage
from id3ref.errors import Id3Error
from id3ref.reading.lines import skipping
from id3ref.reading.options import ReadOptions
from id3ref.reading.pattern import Pattern
from id3ref.reading.sheet import Sheet
from id3ref.reading.table import read_sheet

_DATA = "a CSV, TSV, ARFF, JSON or JSON Lines file, or - for standard input"


def add_reading(command: ArgumentParser, optional: bool = False) -> None:
    """The data file, and the options that say how it is written.

    >>> command = ArgumentParser()
    >>> add_reading(command)
    >>> command.parse_args(["iris.csv", "--no-header"]).header
    False
    """
    command.add_argument("data", metavar="DATA", nargs="?" if optional else None, help=_DATA)
    add = command.add_argument_group(
        "reading the file (a saved model remembers these)"
    ).add_argument
    add("--no-header", dest="header", action="store_false", help="the first line is a row")
    marker = "a cell that means missing, such as -999 or age=Unknown"
    add("--missing", action="append", default=[], metavar="[COLUMN=]TEXT", help=marker)
    add("--encoding", metavar="NAME", help="such as cp1252 or gbk (utf-8)")
    lines = "leave out lines that are not data, such as 2-3,58-; or none"
    add("--skip-lines", action="append", default=[], metavar="LINES", help=lines)
    add = command.add_argument_group("only if a message asks for them").add_argument
    add("--date-format", action="append", default=[], metavar="FORMAT", help="such as %%d/%%m/%%Y")
    add("--decimal", choices=[".", ","], metavar="MARK", help=". or , as the decimal mark")
    add("--separator", metavar="CHARACTER", help="what stands between cells")
    add("--pad", action="store_true", help="a short row lacks its last values")
    add("--no-quotes", action="store_true", help="quotation marks are part of the text")
    add("--header", action="store_true", help="the first line is names, though it looks like data")
    add("--any-case", action="store_true", help="letter case never matters: AA and Aa are one")
    add("--verbatim", action="store_true", help="take every cell exactly as it is written")
    command.set_defaults(header=None)


def read_options(arguments: Namespace) -> ReadOptions:
    """How the user wants files read.

    >>> from id3ref.cli import parsed
    >>> arguments = parsed(["fit", "golden/tables/weather.csv", "--separator", "tab"])
    >>> read_options(arguments)["separator"]
    '\\t'
    """
    return {
        "header": arguments.header,
        "skip_lines": ",".join(arguments.skip_lines),
        "pad": arguments.pad,
        "quotes": not arguments.no_quotes,
        "date_format": arguments.date_format,
        "encoding": arguments.encoding,
        "separator": "\t" if arguments.separator in ("\\t", "tab") else arguments.separator,
        "decimal": arguments.decimal,
        "missing": arguments.missing,
        "any_case": arguments.any_case,
        "verbatim": arguments.verbatim,
        "note": note,
    }


def sheet(arguments: Namespace, source: str, pattern: Pattern | None = None) -> Sheet:
    """A file's cells, to be read by themselves or by a pattern.

    >>> from id3ref.cli import parsed
    >>> arguments = parsed(["fit", "golden/tables/weather.csv"])
    >>> len(sheet(arguments, arguments.data).cells)
    14
    """
    stage("reading")
    options = read_options(arguments)
    if source == arguments.data:
        return read_sheet(source, pattern or Pattern(), **options)
    # Line numbers are those of one file. In a second file, the pattern knows such rows by sight.
    options["skip_lines"] = "none" if skipping(options["skip_lines"]).is_final else ""
    try:
        return read_sheet(source, pattern or Pattern(), **options)
    except Id3Error as error:
        if "`skip_lines=" not in str(error):
            raise
        caveat = "--skip-lines is only for DATA, so save the model and use evaluate --model"
        raise Id3Error(f"{error}. Here {caveat}") from None
