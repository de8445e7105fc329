"""The ways in which judges lay out their input: each has a reader and a writer."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from math import isqrt
from typing import NamedTuple, TextIO

from coinsrow._checker.judges.bounds import Bounds
from coinsrow._checker.judges.own_k import NumbersWithK
from coinsrow._checker.rules.judged import RowWithK, k_of
from coinsrow._kernels.contract import Integers
from coinsrow._text import TextError, layouts
from coinsrow._text.decimals import Decimals
from coinsrow._text.layouts import Batches, Numbers, Shape, one_by_one
from coinsrow._text.reading import unlabelled
from coinsrow._text.scanner import Block, integer_blocks

Games = list[list[int]]

_START = 1 << 16  # characters, in which labels such as `nums =` are skipped


class Form(NamedTuple):
    description: str
    write: Callable[[Games], str]
    # One of these two groups the numbers into games: by their counts, or by their lines.
    by_counts: Callable[[Numbers], Batches] | None = None
    by_lines: Callable[[Iterator[Block]], Batches] = layouts.row
    several_games: bool = False
    wrapped: "Form | None" = None  # if the judge spreads the values over several lines
    in_its_main: "Form | None" = None  # if the judge's own main, which people save, reads another
    scan: Callable[[TextIO], Iterator[Block]] = integer_blocks
    k_within: Bounds | None = None  # if each game gives a k after its n

    @property
    def served(self) -> "Form":
        """What the judge gives a whole program."""
        return self.in_its_main or self.wrapped or self

    def with_k(self, bounds: Bounds) -> "Form":
        return self._replace(description=re.sub(r"\bn\b", "n k", self.description), k_within=bounds)

    def batches(self, stream: TextIO) -> Batches:
        """For a form with no k."""
        blocks = self.scan(stream)
        return self.by_counts(Numbers(blocks)) if self.by_counts else self.by_lines(blocks)

    def rows(self, stream: TextIO) -> Iterator[Integers]:
        if not (self.k_within and self.by_counts):
            for parts in one_by_one(self.batches(stream)):
                yield Decimals.joined(parts).integers
            return
        numbers = NumbersWithK(self.scan(stream), self.k_within)
        for parts in one_by_one(self.by_counts(numbers)):
            yield RowWithK(Decimals.joined(parts).integers, numbers.k)

    def games(self, stream: TextIO) -> Games:
        return [row if isinstance(row, list) else list(row) for row in self.rows(stream)]


def _start_and_rest(stream: TextIO) -> tuple[str, TextIO]:
    start = stream.read(_START)
    return start, stream if len(start) == _START else io.StringIO()  # Ctrl-D comes only once


def _scan_labelled(stream: TextIO) -> Iterator[Block]:
    start, rest = _start_and_rest(stream)
    return integer_blocks(rest, unlabelled(start))


def _scan_if_any(stream: TextIO) -> Iterator[Block]:
    start, rest = _start_and_rest(stream)
    return integer_blocks(rest, start) if rest is stream or start.strip() else iter(())


def _until_zero(numbers: Numbers) -> Batches:
    while (rows := numbers.whole_games()) or (count := numbers.count("coins, or the closing 0,")):
        yield rows or numbers.take(count)
    numbers.expect_end()


def _arrays(blocks: Iterator[Block]) -> Batches:
    return layouts.lines(map(_bracketed, blocks))


def _arrays_or_tests(blocks: Iterator[Block]) -> Batches:
    shape = Shape(blocks)
    is_count = not (shape.is_lines or shape.is_wrapped)  # a lone number on the first line is T
    return layouts.tests(Numbers(shape.blocks)) if is_count else _arrays(shape.blocks)


def _bracketed(block: Block) -> Block:
    if not block.wrapped:  # a bare number could as well be a count
        cause = "this judge takes an array in brackets, such as [4,6,2,3]"
        raise TextError(cause, block.line_of(0))
    return block


def _lines(lines: Iterable[list[int]]) -> str:
    return "".join(f"{' '.join(map(str, line))}\n" for line in lines)


def _head(row: list[int]) -> list[int]:
    k = k_of(row)
    return [len(row)] if k is None else [len(row), k]


def _counted(games: Games) -> str:
    return _lines(line for row in games for line in (_head(row), row))


def _counted_lines(games: Games) -> str:
    return _lines([*_head(row), *row] for row in games)


def _column(games: Games) -> str:
    return "".join(_lines([_head(row)]) + "".join(f"{coin}\n" for coin in row) for row in games)


def _wrapped(games: Games) -> str:
    [row] = games
    width = max(4, isqrt(len(row)))
    return _lines([_head(row), *(row[at : at + width] for at in range(0, len(row), width))])


def _tests(games: Games) -> str:
    return f"{len(games)}\n{_counted(games)}"


def _to_zero(games: Games) -> str:
    return _counted_lines([*games, []])


def _array(games: Games) -> str:
    return "".join(f"[{','.join(map(str, row))}]\n" for row in games)


_ROW = Form("n / values", _counted, layouts.counted_once)
_TESTS = Form("T / T x (n / values)", _tests, layouts.tests, several_games=True)
ARRAY = Form("[array]", _array, by_lines=_arrays, scan=_scan_labelled)

FORMS = {
    "row": _ROW,
    "wrapped-row": _ROW._replace(wrapped=_ROW._replace(write=_wrapped)),
    "column": Form("n / one value a line", _column, layouts.counted_once),
    "line": Form("n values", _counted_lines, layouts.counted_once),
    "values": Form("values", _lines, scan=_scan_if_any),
    "tests": _TESTS,
    "until-end": Form("(n / values) to the end", _counted, layouts.counted, several_games=True),
    "until-zero": Form("n values, a line each / 0", _to_zero, _until_zero, several_games=True),
    "array": ARRAY,
    "array-or-tests": ARRAY._replace(
        description="[array], or T / T x (n / values)",
        by_lines=_arrays_or_tests,
        in_its_main=_TESTS,
    ),
}
