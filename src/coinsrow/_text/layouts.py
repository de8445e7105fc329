"""Groups numbers into games, by a layout that is given or that the first lines show."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise
from operator import sub
from typing import Any, TypeAlias

from coinsrow._input.messages import short_repr
from coinsrow._kernels import kernels
from coinsrow._kernels.contract import Integers
from coinsrow._kernels.text import twin
from coinsrow._text import TextError
from coinsrow._text.decimals import Decimals
from coinsrow._text.numbers import format_number
from coinsrow._text.scanner import Block

OPENING = 1 << 16  # numbers
_DECIDING_LINES = 200
_MAY_COUNT = "{} may be a coin, or count the rest; pass --layout {}"


class WholeGames:
    """The games within one block, end to end: game k is `coins[offsets[k]:offsets[k + 1]]`."""

    def __init__(self, coins: Decimals, offsets: Integers) -> None:
        self.coins, self.offsets = coins, offsets

    def __len__(self) -> int:
        return len(self.offsets) - 1


# One row that arrives in parts, each to be used before the next is read.
StreamedRow: TypeAlias = Iterable[Decimals]
Batches: TypeAlias = Iterator[WholeGames | StreamedRow]


def one_by_one(games: Batches) -> Iterator[StreamedRow]:
    for batch in games:
        if isinstance(batch, WholeGames):
            yield from ((batch.coins[start:stop],) for start, stop in pairwise(batch.offsets))
        else:
            yield batch


def row(blocks: Iterator[Block]) -> Batches:
    yield (block.values for block in blocks)


def lines(blocks: Iterator[Block]) -> Batches:
    block: Block | None = next(blocks)

    def last_line(start: Decimals) -> StreamedRow:
        nonlocal block
        yield start
        while (block := next(blocks, None)) and not block.starts:
            yield block.values
        if block:
            yield block.values[: block.starts[0]]

    while block:
        if rows := WholeGames(block.values, block.starts):
            yield rows
        yield last_line(block.values[block.starts[-1] :])


def counted(numbers: "Numbers") -> Batches:
    while numbers.remain():
        yield numbers.whole_games() or numbers.take(numbers.count())


def counted_once(numbers: "Numbers") -> Batches:
    yield numbers.take(numbers.count())
    numbers.expect_end()


def tests(numbers: "Numbers") -> Batches:
    done, cases = 0, numbers.count("cases")
    while done < cases:
        rows = numbers.whole_games(cases - done)
        yield rows or numbers.take(numbers.count(f"coins in case {done + 1}"))
        done += len(rows) or 1
    numbers.expect_end()


LAYOUTS: dict[str, Callable[[Iterator[Block]], Batches]] = {
    "row": row,
    "lines": lines,
    "counted": lambda blocks: counted(Numbers(blocks)),
    "tests": lambda blocks: tests(Numbers(blocks)),
}


class Numbers:
    """Hands out the numbers in order, ignoring where lines end."""

    def __init__(self, blocks: Iterator[Block]) -> None:
        self._blocks = blocks
        self._block = next(blocks)
        self._used = 0  # of that block's numbers

    def remain(self) -> bool:
        while self._used == len(self._block.values):
            if not (block := next(self._blocks, None)):
                return False
            self._block, self._used = block, 0
        return True

    def whole_games(self, most: int = 2**62) -> WholeGames:
        """The next counted games, up to one that is empty, miscounted or cut by the block's end."""
        integers, places = self._block.values.integers, self._block.values.places
        question = integers, self._used, 10**places, most
        coins, offsets = kernels().cut_counted(*question) or twin.cut_counted(*question)
        self._used += len(coins) + len(offsets) - 1
        return WholeGames(Decimals(coins, places), offsets)

    def count(self, of: str = "coins") -> int:
        if not self.remain():
            raise TextError(f"the input ends where the count of {of} should be")
        count = self._block.values[self._used]
        if not isinstance(count, int) or count < 0:
            raise self._refusal(f"cannot be the count of {of}")
        self.count_line = self.next_line()
        self._used += 1
        return count

    def next_line(self) -> int:
        """The line of the next number, which must remain."""
        return self._block.line_of(self._used)

    def number(self) -> Any:
        """Takes the next number, which must remain."""
        self._used += 1
        return self._block.values[self._used - 1]

    def take(self, count: int) -> StreamedRow:
        due = count
        while due and self.remain():
            part = self._block.values[self._used : self._used + due]
            self._used += len(part)
            due -= len(part)
            yield part
        if due:
            cause = f"the count is {short_repr(count)}, but the input ends after {count - due}"
            raise TextError(cause, self.count_line)

    def expect_end(self) -> None:
        if self.remain():
            raise self._refusal("is one number more than the counts allow")

    def _refusal(self, cause: str) -> TextError:
        number = short_repr(format_number(self._block.values[self._used]))
        return TextError(f"{number} {cause}", self._block.line_of(self._used))


class Shape:
    """Infers the layout from the first lines, and refuses later lines that contradict it."""

    def __init__(self, blocks: Iterator[Block]) -> None:
        self._opening = []  # the first blocks, which decide the layout
        size = 0
        while size < OPENING and (block := next(blocks, None)):
            self._opening.append(block)
            size += len(block.values) or 1
        self._is_all = size < OPENING  # whether the opening is the whole input
        self.blocks = chain(self._opening, blocks)
        self.head, width, self.line = next(self._lines())
        self.is_lines = width != 1
        self.is_wrapped = self._opening[0].wrapped
        self.has_counts = False

    def games(self, if_table: TextError | None = None, under_header: bool = False) -> Batches:
        """The games, in the layout that the opening shows.

        Under words, several long lines are likelier a table, and raise `if_table`. Directly
        `under_header`, a blank line is likelier an empty cell, and is refused too.
        """
        if self.is_lines:
            return lines(self._long_lines(if_table))
        rest = list(islice(self._lines(), 1, _DECIDING_LINES))
        longer = [place for _, width, place in rest if width != 1]
        if not longer:
            return row(self._lone_numbers(refuses_blanks=under_header and not self.is_wrapped))
        self.has_counts = True
        if len(rest) == 1 and not self.is_wrapped:
            _, width, _ = rest[0]
            if self._is_all and self.head != width:
                cause = f"the count is {format_number(self.head):.60}, but the next line holds"
                raise self._mixed(self.line, f"{cause} {width}; if it is a coin,")
            return counted_once(Numbers(self.blocks))
        if self._fits("tests", strictly=True):
            return tests(Numbers(self.blocks))
        raise self._mixed(longer[0])

    def _lines(self) -> Iterator[tuple[Any, int, int]]:
        """Each opening line's first number, width and line number. The last may be cut."""
        head = None
        start = line = 0  # the current line's first index and its number
        before = 0  # numbers in earlier blocks
        for block in self._opening:
            for index, place in zip(block.starts, block.lines, strict=True):
                if line:
                    yield head, before + index - start, line
                head = block.values and block.values[index]  # an empty array has no first number
                start = before + index
                line = place
            before += len(block.values)
        yield head, before - start, line

    def _fits(self, layout: str, strictly: bool = False) -> bool:
        """Whether each count starts a line and is right. If `strictly`, a game is two lines."""
        lines = self._lines()
        cases = None
        if layout == "tests":
            cases, width, _ = next(lines)
            if width != 1:
                return False
        if self.is_wrapped:
            return False
        count = games = 0
        due = 0  # numbers that the current game still lacks
        for head, width, _ in lines:
            if due:
                if strictly and due != count:  # its coins take more than one line
                    return False
            else:
                if not isinstance(head, int) or (strictly and width > 1):
                    return False
                count = head
                due = count + 1  # with the count itself
                games += 1
            due -= width
            if due < 0:
                return False
        if self._is_all:
            return not due and cases in (None, games)
        return cases is None or games <= cases

    def _long_lines(self, if_table: TextError | None) -> Iterator[Block]:
        """Passes the blocks on as a game a line, and refuses what suggests another layout."""
        size = 0
        head, width = -1, 0  # of the last line so far, which the next block may continue
        each_counts = True  # whether each line starts with the count of its other numbers
        for block in self.blocks:
            edges = [-width, *block.starts, len(block.values)]
            *widths, width = map(sub, edges[1:], edges)
            if 1 in widths:
                raise self._mixed(block.line_of(edges[widths.index(1)]))
            each_counts = each_counts and not block.wrapped
            if each_counts:
                *heads, head = [head, *(block.values[start] for start in block.starts)]
                each_counts = heads == [each - 1 for each in widths]
            size += len(block.values)
            if if_table and size > width:
                raise if_table
            yield block
        if width == 1:
            raise self._mixed(block.line_of(len(block.values)))
        may_count = (self._is_all or self.head == size - 1) and self._fits("counted")
        if size > width and (may_count or (each_counts and head == width - 1)):
            raise TextError(_MAY_COUNT.format(self.head, "lines or counted"), self.line)

    def _lone_numbers(self, refuses_blanks: bool) -> Iterator[Block]:
        """Passes the blocks on as one number a line, and refuses what suggests another layout."""
        size = 0
        for block in self.blocks:
            if len(block.starts) != len(block.values):
                second = next(k for k, start in enumerate([*block.starts, -1]) if start != k)
                raise self._mixed(block.line_of(second))
            due = range(self.line + size, self.line + size + len(block.lines))
            if refuses_blanks and block.lines[-1] > due[-1]:
                cause = "a value is missing under the header; if none is, pass --layout row"
                raise TextError(cause, min({*due} - {*block.lines}))
            size += len(block.values)
            yield block
        other = "counted" if self.head == size - 1 else "tests"
        if size > 1 and (other == "counted" or (self._is_all and self._fits(other))):
            raise TextError(_MAY_COUNT.format(self.head, f"row or {other}"), self.line)

    def _mixed(self, line: int, cause: str = "") -> TextError:
        fitting = "".join(f"{layout}, " for layout in ("tests", "counted") if self._fits(layout))
        cause = cause or "lone numbers are mixed with longer lines;"
        return TextError(f"{cause} pass --layout {fitting}row or lines", line)
