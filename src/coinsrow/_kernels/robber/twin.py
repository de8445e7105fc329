"""House Robber in plain Python, by the methods of the kernels beside it."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import accumulate, chain, islice
from operator import add, sub
from typing import Any

from coinsrow._kernels.contract import Integers, Rows, Scores, Spacing

_MOST_SPLITS = 12  # of a ring's branch and bound, before divide and conquer takes over


def _candidates(rows: Rows, spacing: Spacing) -> tuple[Integers, Spacing]:
    """The value of the run at each start, and the plain options that choose among those.

    A barred run loses more than any two plans differ by, so it is never taken.
    """
    values, width, n = rows.cells, spacing.width, len(rows.cells)

    def run_sums(row: Integers) -> list[int]:
        wrapped = chain(row, islice(row, width - 1 if spacing.circular else 0))
        sums = list(accumulate(wrapped, initial=0))
        return list(map(sub, sums[width:], sums))

    runs = values if width == 1 else run_sums(values) if width <= n else []
    if spacing.minimize:
        runs = [-run for run in runs]
    if runs and rows.allowed is not None:
        loss, allowed = -2 * sum(map(abs, runs)) - 1, run_sums([*map(bool, bytes(rows.allowed))])
        runs = [run if ok == width else loss for run, ok in zip(runs, allowed, strict=True)]
    return runs, spacing._replace(gap=spacing.gap + width - 1, width=1, behind=rows.behind)


def _best_total(values: Integers, gap: int) -> int:
    best = 0
    earlier = deque([0] * min(gap + 1, len(values)))
    for value in values:
        taking = earlier.popleft() + value
        if taking > best:
            best = taking
        earlier.append(best)
    return best


def _plan(values: Integers, spacing: Spacing, charge: int, earliest: bool) -> list[int]:
    """The earliest best plan at this charge for each house, or else the one that ends soonest."""
    n, best, totals, pays = len(values), 0, [0], bytearray()
    gap, behind = min(spacing.gap, n), spacing.behind
    if behind is not None and earliest:
        firsts = [house - rivals for house, rivals in enumerate(behind)]
        behind = [bisect_left(firsts, house + 1) - house - 1 for house in reversed(range(n))]
    # For each house, the best total of those that may go before it. It reads `totals` as it grows.
    earlier: Iterator[int] = chain([0] * gap, totals)
    if behind is not None:
        earlier = (totals[house - rivals] for house, rivals in enumerate(behind))
    for value, before in zip(values[::-1] if earliest else values, earlier, strict=False):
        taking = before + value - charge
        pays.append(taking >= best if earliest else taking > best)
        if taking > best:
            best = taking
        totals.append(best)
    houses, house = [], pays.rfind(1)
    while house >= 0:
        houses.append(house)
        house = pays.rfind(1, 0, max(house - (gap if behind is None else behind[house]), 0))
    return [n - 1 - house for house in houses] if earliest else houses[::-1]


def _worth(values: Integers, houses: list[int]) -> int:
    return sum(map(values.__getitem__, houses))


def _plan_exactly(values: Integers, spacing: Spacing) -> list[int]:
    """Lagrangian relaxation: charges a house the slope between too few and too many."""
    count = spacing.quota
    few: list[int] = []
    many = _plan(values, spacing, -2 * len(values) * max(map(abs, values)) - 1, False)
    while len(few) < count < len(many):
        charge = (_worth(values, many) - _worth(values, few)) // (len(many) - len(few))
        fewest = _plan(values, spacing, charge, False)
        if len(fewest) > count:
            many = fewest
        elif len(most := _plan(values, spacing, charge, True)) < count:
            few = _plan(values, spacing, charge - 1, False)
        else:
            return [*map(max, most, [0] * (count - len(fewest)) + fewest)]
    return few if len(few) == count else many


def _plan_line(values: Integers, spacing: Spacing) -> list[int]:
    if spacing.exact:
        return _plan_exactly(values, spacing)
    houses = _plan(values, spacing, 0, spacing.earliest)
    return houses if len(houses) <= spacing.quota else _plan_exactly(values, spacing)


def _best_within(values: Integers, stride: int, lows: list[int], highs: list[int]) -> list[int]:
    """The earliest best plan whose house j lies from lows[j] to highs[j]."""
    rows = [(-stride, [0])]  # each house's lowest place, and the best totals from there on
    for low, high in zip(lows, highs, strict=True):
        start, before = rows[-1][0] + stride, rows[-1][1]
        earlier = chain(before[low - start :], before[-1:] * (high - low + 1))
        rows.append((low, [*accumulate(map(add, values[low : high + 1], earlier), max)]))
    houses = [len(values) + stride]
    for low, totals in rows[:0:-1]:
        reached = totals[min(houses[-1] - stride - low, len(totals) - 1)]
        houses.append(low + bisect_left(totals, reached))
    return houses[:0:-1]


def _window_plans(
    values: Integers, gap: int, windows: range, lows: list[int], highs: list[int]
) -> Iterator[list[int]]:
    """Divide and conquer: the plan of the middle window bounds those on each side."""
    if not windows:
        return
    at, stride = windows[len(windows) // 2], gap + 1
    room = len(values) - len(lows) * stride

    def within_window(bounds: list[int]) -> list[int]:
        earliest = range(at, len(values), stride)
        return [min(max(b, e), e + room) for b, e in zip(bounds, earliest, strict=False)]

    yield (houses := _best_within(values, stride, within_window(lows), within_window(highs)))
    yield from _window_plans(values, gap, range(windows.start, at), lows, houses)
    yield from _window_plans(values, gap, range(at + 1, windows.stop), houses, highs)


def _plan_ring(values: Integers, spacing: Spacing) -> list[int]:
    """Branch and bound over lines, and then divide and conquer, as `ring.pxd` explains."""
    n, gap, window = len(values), spacing.gap, len(values) - spacing.gap
    waiting: list[tuple[Any, int, int, list[int]]] = []

    def rank(houses: list[int]) -> Any:
        return -_worth(values, houses), [*houses, n] if spacing.earliest else houses[::-1]

    def try_line(start: int, stop: int) -> list[int]:
        houses = [start + house for house in _plan_line(values[start:stop], spacing)]
        heappush(waiting, (rank(houses), start, stop, houses))
        return houses

    line = try_line(0, n)
    for _ in range(_MOST_SPLITS):
        _, start, stop, houses = heappop(waiting)
        if len(houses) < 2 or houses[-1] - houses[0] < window:
            return houses
        cut = (houses[0] + houses[-1] - window) // 2
        try_line(start, cut + window)
        try_line(cut + 1, stop)
    lows, highs, most = [0, *line], [*line[2:], n, n], min(len(line), n // (gap + 1))
    counts = range(most if spacing.exact else max(len(line) - 2, 1), most + 1)
    plans = (_window_plans(values, gap, range(gap + 1), lows[:k], highs[:k]) for k in counts)
    return min(chain.from_iterable(plans), key=rank)


def _houses(values: Integers, spacing: Spacing) -> list[int]:
    if not (values and spacing.quota):
        return []
    if spacing.most(len(values)) == 1:
        spacing = spacing._replace(circular=False, gap=len(values))
    return (_plan_ring if spacing.circular else _plan_line)(values, spacing)


class RobberTwin:
    """The twin of `RowRobber` in wrapper.pyx. A count must fit the row."""

    def __init__(self, spacing: Spacing) -> None:
        self.spacing = spacing

    def score(self, rows: Rows) -> Scores:
        best = self.best_total(*_candidates(rows, self.spacing))
        return (-best if self.spacing.minimize else best,)

    def best_total(self, runs: Integers, spacing: Spacing) -> int:
        n, gap = len(runs), spacing.gap
        if spacing.is_counted(n) or (spacing.circular and gap > 1) or spacing.behind is not None:
            return _worth(runs, _houses(runs, spacing))
        if spacing.circular and gap and n > 1:
            return max(_best_total(runs[1:], 1), _best_total(runs[:-1], 1))
        return _best_total(runs, gap)

    def mask(self, rows: Rows) -> bytearray:
        mask = bytearray(len(rows.cells))
        covered = self.spacing.width if self.spacing.covers else 1
        runs, spacing = _candidates(rows, self.spacing)
        if spacing.exact and not spacing.earliest:  # breaks ties against runs worth 0 or less
            runs = [run * (spacing.quota + 1) - (run <= 0) for run in runs]
        for start in _houses(runs, spacing):
            for house in range(start, start + covered):
                mask[house % len(mask)] = 1
        return mask
