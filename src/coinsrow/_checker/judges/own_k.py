"""Reads inputs in which each game gives its own k, after n."""

from collections.abc import Iterator

from coinsrow._checker.judges.bounds import Bounds
from coinsrow._text import TextError
from coinsrow._text.decimals import Decimals
from coinsrow._text.layouts import Numbers, StreamedRow, WholeGames
from coinsrow._text.scanner import Block


class NumbersWithK(Numbers):
    """`k` is that of the game that was taken last."""

    k = 0

    def __init__(self, blocks: Iterator[Block], bounds: Bounds) -> None:
        super().__init__(blocks)
        self._bounds = bounds

    def whole_games(self, most: int = 0) -> WholeGames:
        """None, so that each game is taken alone."""
        return WholeGames(Decimals([]), [0])

    def take(self, count: int) -> StreamedRow:
        line = self.count_line
        if not self.remain() or self.next_line() != line:
            raise TextError("k is missing: it follows n, on the same line", line)
        self.k, allowed = self.number(), self._bounds.ks(count)
        if self.k not in allowed:
            raise TextError(self._bounds.k_fault(count, self.k), line)
        return super().take(count)
