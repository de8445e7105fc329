"""Where commands get their games: arguments, a file or standard input."""

import codecs
import io
import os
import re
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable, MutableSequence
from typing import TextIO, TypeVar

from coinsrow._cli.parser import Parser
from coinsrow._cli.progress import Progress
from coinsrow._text import Flags, TextError
from coinsrow._text.decimals import Decimals
from coinsrow._text.layouts import LAYOUTS, Batches, one_by_one
from coinsrow._text.numbers import is_number, not_a_number
from coinsrow._text.reading import read_file

T = TypeVar("T")
_LAYOUT_HELP = "one row; a game a line; n and then n numbers; or T and then T such games"
_NEGATIVE = "(?=-[0-9.])"  # the place before -3 or -.5
_NOT_TEXT = {  # by the bytes that such a file starts with
    "a spreadsheet or an archive, not text; save it as CSV": (b"PK\3\4", b"\xd0\xcf\x11\xe0"),
    "a NumPy array, not text; write it with numpy.savetxt": (b"\x93NUMPY",),
    "a binary table, not text; save it as CSV": (b"PAR1", b"ARROW1", b"\x89HDF"),
    "compressed, not text; unpack it first": (b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"(\xb5/\xfd"),
}


def parse_with_source(
    parser: Parser,
    arguments: list[str],
    what: str = "COINS",
    default: str = "standard input",
    missing: tuple[str, ...] = ("skip",),
) -> Namespace:
    add = parser.add_argument_group("input").add_argument
    add("words", nargs="*", metavar=f"{what} | FILE", help=f"default: {default}")
    add("--layout", choices=LAYOUTS, help=_LAYOUT_HELP)
    add("--column", metavar="NAME", help="read this column of a CSV file")
    add("--field", metavar="N", type=int, help="or the one at this place, from 1; needs no header")
    add("--missing", choices=missing, help="what to do where a column has no value")
    add("--header", metavar="LINE", type=int, help="the number of the line with the column names")
    add("--lines", metavar="FIRST:LAST", type=_span, help="the lines that hold the values, from 1")
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark: . or ,")
    parser.add_encoding()
    # argparse would take -3,4 or -1e3 for an option, unless it starts with a space.
    options = parser.parse_intermixed_args([re.sub(f"^{_NEGATIVE}", " ", a) for a in arguments])
    options.words = [re.sub(f"^ {_NEGATIVE}", "", word) for word in options.words]
    if options.column is not None:
        options.column = re.sub(f"^ {_NEGATIVE}", "", options.column)
    if options.field is not None and (options.column is not None or options.field < 1):
        parser.error("--field takes a column's place, from 1, in place of --column")
    is_table = options.column is not None or options.field is not None
    if is_table and options.layout:
        parser.error(f"{_table_flag(options)} reads one row, so it takes no --layout")
    if options.missing and not is_table:
        parser.error("--missing needs --column or --field; for one number a line, pass --field 1")
    if options.header is not None and (not is_table or options.header < 1):
        parser.error("--header takes a line's number, from 1, and needs --column or --field")
    if options.header and options.lines and 0 < (options.lines[0] or 0) <= options.header:
        parser.error("--header must name a line above --lines")
    return options


def _table_flag(options: Namespace) -> str:
    return "--field" if options.field else "--column"


def _span(text: str) -> tuple[int | None, int | None]:
    if match := re.fullmatch(r"([1-9]\d{0,17})?:([1-9]\d{0,17})?", text):
        first, last = (int(end) if end else None for end in match.groups())
        if not (first and last and first > last):
            return first, last
    raise ArgumentTypeError("write FIRST:LAST, such as 2:40, 2: or :40; lines count from 1")


def read_rows(options: Namespace) -> list[Decimals]:
    return with_batches(options, lambda games: [*map(Decimals.joined, one_by_one(games))])


def with_batches(
    options: Namespace, use: Callable[[Batches], T], gaps: MutableSequence[int] | None = None
) -> T:
    """Calls `use` on the input. Notes are printed afterwards, so an error is the only line.

    As a column is read under --missing, `gaps` gets the index of each row that has no value.
    """
    notes: list[str] = []
    flags = Flags(
        layout=options.layout,
        header=options.header,
        decimal=options.decimal,
        lines=options.lines,
        missing=options.missing,
    )
    column = options.field or options.column

    def read(stream: TextIO, is_file: bool) -> T:
        if not is_file and (flags.lines or column is not None):
            flag = "--lines" if flags.lines else _table_flag(options)
            raise ValueError(f"{flag} needs a file or standard input")
        if column is None:
            return use(read_file(stream, flags, notes.append, has_headings=is_file))

        from coinsrow._text.columns import read_column

        return use(iter([read_column(stream, column, flags, notes.append, gaps)]))

    result = with_text(options, read)
    for note in notes:
        print(f"coinsrow: note: {note}", file=sys.stderr)
    return result


def with_text(options: Namespace, use: Callable[[TextIO, bool], T]) -> T:
    """Calls `use` on the input, and tells it whether that is a file and not the arguments."""
    words = options.words or ["-"]
    path = words[0]
    if len(words) == 1 and (path == "-" or os.path.exists(path)):
        if is_number(path):
            raise ValueError(f"{path} is a coin and a file; write [{path}] or ./{path}")
        return read_path(None if path == "-" else path, options.encoding, lambda s: use(s, True))
    try:
        with Progress():
            return use(io.StringIO(" ".join(words), newline=None), False)
    except TextError as error:
        raise ValueError(_blame_argument(words, error)) from None


def _blame_argument(words: list[str], error: TextError) -> str:
    """The error's message, with the argument at fault in place of a line."""
    token = error.token
    places = [place for place, word in enumerate(words) if token == word]
    places += [place for place, word in enumerate(words) if token and token in word]
    if not places:
        return f"arguments: {error.cause}"
    word = words[places[0]]
    if token and error.cause == not_a_number(token):
        if os.path.isfile(word):
            return f"{word!r} is a file, so it must be the only input"
        if words == [token]:
            return f"{word!r} is neither a number nor an existing file"
        if len(words) == 1:
            return f"argument 1: {error.cause}, and the argument names no file"
    return f"argument {places[0] + 1}: {error.cause}"


def read_path(path: str | None, encoding: str, use: Callable[[TextIO], T]) -> T:
    """Calls `use` on a file, or on standard input if `path` is None. Errors name the source."""
    name = "standard input" if path is None else path
    if path is None and sys.stdin is None:
        raise ValueError("standard input is closed")
    try:
        binary = sys.stdin.buffer if path is None else open(path, "rb")  # noqa: SIM115
        with binary, io.TextIOWrapper(binary, encoding) as stream, Progress.through(stream):
            return use(stream)
    except UnicodeError as error:
        for kind, starts in _NOT_TEXT.items():
            if getattr(error, "object", b"").startswith(starts):
                raise ValueError(f"{name} is {kind}") from None
        cause = f"{name} does not decode as {encoding.removesuffix('-sig')}"
        way_out = "name its encoding with --encoding, such as utf-16 or cp1252"
        canonical = codecs.lookup(encoding).name
        if canonical in ("utf-16", "utf-32"):
            orders = f"--encoding {canonical}-le, or {canonical}-be"
            way_out = f"if it has no byte-order mark, pass {orders}"
        raise ValueError(f"{cause}; {way_out}") from None
    except TextError as error:
        raise ValueError(f"{name}: {error}") from None
    except LookupError as error:
        if type(error) is not LookupError:  # a KeyError or an IndexError is a bug
            raise
        raise ValueError(f"--encoding: no text encoding is named {encoding!r}") from None
