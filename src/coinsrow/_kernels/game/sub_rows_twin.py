"""Sub-rows and the circle, by jump pointers over fused coins, as `sub_rows.pxd` explains."""

from itertools import accumulate, pairwise
from typing import Literal

from coinsrow._kernels.contract import Integers, Scores, Totals, share_out, with_margin
from coinsrow._kernels.game.fusion_twin import fuse
from coinsrow._numeric.threads import stop_if_abandoned


class _End:
    """For each start, the first coin that is left when `coins[start:]` is fused."""

    def __init__(self, coins: list[int]) -> None:
        n = len(coins)
        self.values, self.next, self.jump = [0] * (n + 1), [n] * (n + 1), [n] * (n + 1)
        self.points = list(accumulate((-c if k % 2 else c for k, c in enumerate(coins)), initial=0))
        starts, hops = [n], [0]  # of the coins on the stack, and the depths that they jump to
        for start in reversed(range(n)):
            coin = coins[start]
            while len(starts) > 2 and (
                (fused := fuse(coin, self.values[starts[-1]], self.values[starts[-2]])) is not None
            ):
                coin = fused
                del starts[-2:], hops[-2:]
            depth, hop = len(starts) - 1, hops[-1]
            hops.append(hops[hop] if depth - hop == hop - hops[hop] else depth)
            self.values[start], self.next[start] = coin, starts[-1]
            self.jump[start] = starts[hops[-1]]
            starts.append(start)

    def spanned(self, start: int, stop: int) -> int:
        return (self.points[stop] - self.points[start]) * (-1 if start % 2 else 1)

    def end_of_run(self, start: int, stop: int, rival: int | None) -> int:
        def is_falling(edge: int) -> bool:
            return self.values[self.next[edge]] < self.values[edge]

        def is_in_run(edge: int) -> bool:
            fits = edge < self.next[edge] <= stop
            return fits and (rival is None or (self.values[edge] > rival and is_falling(edge)))

        rival = rival if is_falling(start) else None
        inner = self.next[start]
        while is_in_run(inner):
            inner = self.jump[inner] if is_in_run(self.jump[inner]) else self.next[inner]
        return inner


class SubRowsTwin:
    def __init__(self, coins: Integers) -> None:
        row = list(coins)
        self._size, self._totals = len(row), list(accumulate(row, initial=0))
        self._left, self._right = _End(row), _End(row[::-1])
        self._memo: dict[tuple[int, int], int] = {}

    def __len__(self) -> int:
        return self._size

    def _ends(self, start: int, stop: int) -> tuple[int | None, int | None]:
        """The fused coin at each end, or None if it reaches beyond the sub-row."""
        mirrored = self._size - stop
        left = self._left.values[start] if self._left.next[start] <= stop else None
        fits = self._right.next[mirrored] <= self._size - start
        return left, self._right.values[mirrored] if fits else None

    def best_move(self, start: int, stop: int) -> Literal["L", "R"]:
        left, right = self._ends(start, stop)
        return "R" if right is not None and (left is None or left < right) else "L"

    def score(self, start: int, stop: int) -> Scores:
        n, total, length = self._size, self._totals[stop] - self._totals[start], stop - start
        lead, notes = 0, []  # of whoever faces an even number of coins
        while start < stop and (start, stop) not in self._memo:
            if hash((start, stop)) % 16 == 0:  # a sample of the positions, the same on each walk
                notes.append(((start, stop), lead))
            sign, (left, right) = -1 if (stop - start) % 2 else 1, self._ends(start, stop)
            if self.best_move(start, stop) == "R":
                inner = self._right.end_of_run(n - stop, n - start, left)
                lead, stop = lead + sign * self._right.spanned(n - stop, inner), n - inner
            else:
                inner = stop if left is None else self._left.end_of_run(start, stop, right)
                lead, start = lead + sign * self._left.spanned(start, inner), inner
        lead += self._memo.get((start, stop), 0)
        for position, so_far in notes[: max(n - len(self._memo), 0)]:  # no entry is ever removed
            self._memo[position] = lead - so_far
        return with_margin(share_out(total, -lead if length % 2 else lead))

    def coins(self) -> list[int]:
        return [after - before for before, after in pairwise(self._totals)]

    def score_many(self, starts: Integers, stops: Integers) -> None:
        """Declines, since a loop here would be no faster than the caller's."""


def open_ring(coins: Integers) -> tuple[int, Totals]:
    """The first best opening on a ring that is not empty, and what it leads to."""
    n, twice, firsts = len(coins), SubRowsTwin([*coins, *coins]), []
    for place, coin in enumerate(coins):
        stop_if_abandoned()
        firsts.append(coin + twice.score(place + 1, place + n)[1])
    return firsts.index(max(firsts)), (max(firsts), sum(coins) - max(firsts))
