"""The ways in which judges lay out their input: each has a reader and a writer."""

import io
from collections.abc import Callable, Iterable, Iterator
from math import isqrt
from typing import NamedTuple, TextIO

from coinsrow._kernels.contract import Integers
from coinsrow._text import TextError, layouts
from coinsrow._text.decimals import Decimals
from coinsrow._text.layouts import Batches, Shape, one_by_one
from coinsrow._text.reading import unlabelled
from coinsrow._text.scanner import Block, integer_blocks

Games = list[list[int]]

_START = 1 << 16  # characters, in which labels such as `nums =` are skipped


class Form(NamedTuple):
    description: str
    layout: Callable[[Iterator[Block]], Batches]  # groups the numbers into games
    write: Callable[[Games], str]
    several_games: bool = False
    wrapped: "Form | None" = None  # if the judge spreads the values over several lines
    driver: "Form | None" = None  # if the judge's own main, which people save too, reads another
    scan: Callable[[TextIO], Iterator[Block]] = integer_blocks

    @property
    def served(self) -> "Form":
        """What the judge gives a whole program."""
        return self.driver or self.wrapped or self

    def batches(self, stream: TextIO) -> Batches:
        return self.layout(self.scan(stream))

    def rows(self, stream: TextIO) -> Iterator[Integers]:
        return (Decimals.joined(parts).integers for parts in one_by_one(self.batches(stream)))


def _start_and_rest(stream: TextIO) -> tuple[str, TextIO]:
    start = stream.read(_START)
    return start, stream if len(start) == _START else io.StringIO()  # Ctrl-D comes only once


def _scan_labelled(stream: TextIO) -> Iterator[Block]:
    start, rest = _start_and_rest(stream)
    return integer_blocks(rest, unlabelled(start))


def _scan_if_any(stream: TextIO) -> Iterator[Block]:
    start, rest = _start_and_rest(stream)
    return integer_blocks(rest, start) if rest is stream or start.strip() else iter(())


def _until_zero(blocks: Iterator[Block]) -> Batches:
    numbers = layouts.Numbers(blocks)
    while (rows := numbers.whole_games()) or (count := numbers.count("coins, or the closing 0,")):
        yield rows or numbers.take(count)
    numbers.expect_end()


def _arrays(blocks: Iterator[Block]) -> Batches:
    return layouts.lines(map(_bracketed, blocks))


def _arrays_or_tests(blocks: Iterator[Block]) -> Batches:
    shape = Shape(blocks)
    is_count = not (shape.is_lines or shape.is_wrapped)  # a lone number on the first line is T
    return layouts.tests(shape.blocks) if is_count else _arrays(shape.blocks)


def _bracketed(block: Block) -> Block:
    if not block.wrapped:  # a bare number could as well be a count
        cause = "this judge takes an array in brackets, such as [4,6,2,3]"
        raise TextError(cause, block.line_of(0))
    return block


def _lines(lines: Iterable[list[int]]) -> str:
    return "".join(f"{' '.join(map(str, line))}\n" for line in lines)


def _counted(games: Games) -> str:
    return _lines(line for row in games for line in ([len(row)], row))


def _column(games: Games) -> str:
    return "".join(f"{number}\n" for row in games for number in (len(row), *row))


def _wrapped(games: Games) -> str:
    [row] = games
    width = max(4, isqrt(len(row)))
    return _lines([[len(row)], *(row[k : k + width] for k in range(0, len(row), width))])


def _tests(games: Games) -> str:
    return f"{len(games)}\n{_counted(games)}"


def _to_zero(games: Games) -> str:
    return _lines([len(row), *row] for row in [*games, []])


def _array(games: Games) -> str:
    return "".join(f"[{','.join(map(str, row))}]\n" for row in games)


_ROW = Form("n / values", layouts.counted_once, _counted)
_TESTS = Form("T / T x (n / values)", layouts.tests, _tests, several_games=True)
ARRAY = Form("[array]", _arrays, _array, scan=_scan_labelled)

FORMS = {
    "row": _ROW,
    "wrapped-row": _ROW._replace(wrapped=_ROW._replace(write=_wrapped)),
    "column": Form("n / one value a line", layouts.counted_once, _column),
    "values": Form("values", layouts.row, _lines, scan=_scan_if_any),
    "tests": _TESTS,
    "until-end": Form("(n / values) to the end", layouts.counted, _counted, several_games=True),
    "until-zero": Form("n values, a line each / 0", _until_zero, _to_zero, several_games=True),
    "array": ARRAY,
    "array-or-tests": ARRAY._replace(
        description="[array], or T / T x (n / values)", layout=_arrays_or_tests, driver=_TESTS
    ),
}
