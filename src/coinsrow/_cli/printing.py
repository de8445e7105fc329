"""Text that several commands print."""

import errno
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import TextIO

from coinsrow._input.messages import printable
from coinsrow._text.decimals import Decimals
from coinsrow._text.numbers import format_number


def describe(error: Exception) -> str:
    """The cause, on one line and in the command line's terms."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename!r}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, MemoryError):
        return "out of memory"
    return re.sub(r"\bmethod='(\w+)'", r"--method \1", " ".join(str(error).splitlines()))


def report(text: str, stream: TextIO) -> None:
    """Prints safely. A closed pipe leaves the exit status alone, but a full disk is an error."""
    safe = "\n".join(map(printable, text.split("\n")))
    try:
        print(safe.encode(stream.encoding, "backslashreplace").decode(stream.encoding), file=stream)
        stream.flush()
    except OSError as error:
        if stream is sys.stdout and not is_closed_pipe(error):
            raise


def is_closed_pipe(error: Exception) -> bool:
    if not isinstance(error, OSError):
        return False
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def json_line(members: dict[str, str]) -> str:
    """The values must be JSON already, since the json module would round a decimal."""
    return "{" + ", ".join(f'"{name}": {value}' for name, value in members.items()) + "}"


def filled(template: str, columns: Sequence[Iterable[object]]) -> str:
    """A line for each row of the columns. Formatting all at once takes half the time."""
    cells = tuple(chain.from_iterable(zip(*columns, strict=True)))
    rows = len(cells) // len(columns)
    return (f"{template}\n" * rows) % cells


def spelt(numbers: Decimals) -> Iterable[object]:
    """The numbers, as things that `%s` prints exactly."""
    integers = numbers.integers
    return map(format_number, integers, repeat(numbers.places)) if numbers.places else integers


def totals(first: object, second: object, margin: object) -> str:
    return f"first {first}  second {second}  margin {margin}"


def aligned(rows: Sequence[list[str] | str], sides: str) -> Iterator[str]:
    """Pad cells into columns, each to the side that < or > says. A string is a line as it is."""
    columns = zip(*(row for row in rows if isinstance(row, list)), strict=True)
    formats = [f"{side}{max(map(len, cells))}" for side, cells in zip(sides, columns, strict=True)]
    for row in rows:
        yield row if isinstance(row, str) else "  ".join(map(format, row, formats)).rstrip()
