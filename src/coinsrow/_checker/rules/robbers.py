"""House Robber and its variant on values, as judges set them, and how people get them wrong."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import compress, islice

from coinsrow._checker.rules.judged import JudgedRule, Mistake, Scoreline, int32, k_of, spaced
from coinsrow._checker.rules.shares import share_of
from coinsrow._input.options import at_least
from coinsrow._kernels.contract import Integers, Rows, Totals
from coinsrow._problems.robber import METHODS, Robber, robbers

_Count = int | str | None  # text is "k", or a share of the row such as "n/3"


def _first_come(places: Iterable[int], gap: int, ring: int = 0) -> Iterator[int]:
    """Each place that is clear of those given before it; on a ring, if `ring` is its length."""
    taken: dict[int, int] = {}  # by their stretches of gap + 1, in each of which only one fits
    for place in places:
        images = (place - ring, place, place + ring) if ring else (place,)
        near = ((at, taken.get(at // (gap + 1) + step)) for at in images for step in (-1, 0, 1))
        if all(other is None or abs(other - at) > gap for at, other in near):
            taken[place // (gap + 1)] = place
            yield place


def _best_totals(houses: dict[int, int], gap: int, cut: Callable[[int], int] = int) -> list[int]:
    """For each k, the most that the first k houses give. They map rising places to worths."""
    places, best = list(houses), [0]
    for place, worth in houses.items():
        best.append(max(best[-1], cut(worth + best[bisect_left(places, place - gap)])))
    return best


def _count(name: str, given: _Count, n: int, k: int | None) -> int | None:
    if given is None:
        return None
    return k or 0 if given == "k" else share_of(name, given, n)


def _plain(row: Integers) -> Integers:
    """Without its k, as the kernel takes only a plain list."""
    return row if k_of(row) is None else list(row)


class JudgedRobber(JudgedRule):
    name = "robber"
    is_usually_quadratic = False
    methods = METHODS
    scores = Robber.scores
    options = {"circular": False, "gap": 1, "count": None, "at_most": None}
    choices = "indices", "indices_from_1", "values", "mask", "taken"

    def __init__(
        self, circular: bool = False, gap: int = 1, count: _Count = None, at_most: _Count = None
    ) -> None:
        self.circular, self.gap, self.count, self.at_most = circular, gap, count, at_most
        self.takes_k = "k" in (count, at_most)

    def on(self, n: int, k: int | None = None, method: str = "auto") -> Robber:
        """The problem for a row of n houses. It checks the options."""
        count, at_most = _count("count", self.count, n, k), _count("at_most", self.at_most, n, k)
        width, minimize, threads = 1, False, 1
        return robbers.get(
            self.circular, self.gap, count, at_most, width, minimize, threads, method
        )

    @property
    def variations(self) -> list[str]:
        words = {
            "circle": self.circular,
            f"gap {self.gap}": self.gap != 1,
            f"count {self.count}": self.count is not None,
            f"at most {self.at_most}": self.at_most is not None,
        }
        return [word for word, applies in words.items() if applies]

    def robber_of(self, row: Integers, method: str = "auto") -> Robber:
        return self.on(len(row), k_of(row), method)

    def check_size(self, n: int, k: int | None = None) -> None:
        self.on(n, k).check(Rows(range(n)))

    def problem(self, method: str) -> Robber | None:
        is_share = isinstance(self.count or self.at_most, str)
        return None if is_share else self.on(0, method=method)

    def solve(self, coins: Integers, method: str = "auto") -> Totals:
        return self.robber_of(coins, method).score(_plain(coins))[0], 0

    def choose(self, coins: Integers) -> Mapping[str, str | Iterable[int]]:
        mask, n = self.robber_of(coins).mask(_plain(coins)), len(coins)
        return {
            "indices": compress(range(n), mask),
            "indices_from_1": compress(range(1, n + 1), mask),
            "values": compress(coins, mask),
            "mask": mask.translate(bytes.maketrans(b"\0\1", b"01")).decode(),
            "taken": str(mask.count(1)),
        }

    def has_one_optimum(self, row: list[int]) -> bool:
        """Pays a trifle for each house on which a plan differs from ours, and sees if one wins."""
        robber, scale = self.robber_of(row), len(row) + 1
        ours = robber.mask(_plain(row))
        tilted = [scale * value + (-1 if ours[k] else 1) for k, value in enumerate(row)]
        return robber.score(tilted) == (sum(compress(tilted, ours)),)

    def story(self, coins: list[int]) -> str:
        houses = self.robber_of(coins).plan(_plain(coins))
        worth = spaced(coins[house] for house in houses)
        return f"rob houses {spaced(houses)} (from 0), worth {worth}" if houses else "rob no house"

    def replay(self, mistake: Mistake, row: list[int]) -> Iterator[Scoreline]:
        yield from super().replay(mistake, row)
        match mistake:
            case Mistake.OVERFLOW if not self.variations:
                yield self._giving(_best_totals(dict(enumerate(row)), self.gap, int32)[-1], row)
            case Mistake.GREEDY:
                wanted = [k for k, value in enumerate(row) if value > 0 or self.count is not None]
                most = min(self.robber_of(row).spacing.quota, len(row))
                for houses in (wanted, wanted[::-1]):  # ties go left, or right
                    order = sorted(houses, key=lambda house: -row[house])
                    robbed = _first_come(order, self.gap, len(row) if self.circular else 0)
                    yield self._giving(sum(row[house] for house in islice(robbed, most)), row)
            case Mistake.ODD_OR_EVEN if self.circular:  # with the ends kept apart
                yield self._giving(max(map(self._better_parity, (row[:-1] or row, row[1:]))), row)
            case Mistake.UNCOUNTED if self.count is not None or self.at_most is not None:
                yield self.varied(count=None, at_most=None).scoreline(row)
            case Mistake.EXACTLY_K if self.at_most == "k":
                spacing = self.robber_of(row).spacing
                count = min(spacing.quota, spacing.most(len(row)))
                yield self.varied(count=count, at_most=None).scoreline(row)
            case Mistake.AT_MOST_K if self.count == "k":
                yield self.varied(count=None, at_most="k").scoreline(row)


def _houses(row: Iterable[int]) -> dict[int, int]:
    """What each value is worth, in rising order."""
    return {value: value * times for value, times in sorted(Counter(row).items())}


class RobberOnValues(JudgedRule):
    """Equal values form one house, worth their sum. Two taken differ by more than the gap."""

    name = "robber on values"
    is_usually_quadratic = False
    scores = ("score",)
    options = {"gap": 1}
    turns_on_close_values = True

    def __init__(self, gap: int = 1) -> None:
        self.gap = at_least(0, "gap", gap)

    @property
    def variations(self) -> list[str]:
        return [] if self.gap == 1 else [f"gap {self.gap}"]

    def solve(self, coins: Integers, method: str = "auto") -> Totals:
        return _best_totals(_houses(coins), self.gap)[-1], 0

    def story(self, coins: list[int]) -> str:
        houses, taken = _houses(coins), list[int]()
        best = _best_totals(houses, self.gap)
        for k, value in reversed(list(enumerate(houses))):
            if best[k + 1] > best[k] and (not taken or taken[-1] - value > self.gap):
                taken.append(value)
        taken.reverse()
        return f"take the values {spaced(taken)}, worth {spaced(houses[value] for value in taken)}"

    def replay(self, mistake: Mistake, row: list[int]) -> Iterator[Scoreline]:
        yield from super().replay(mistake, row)
        houses = _houses(row)
        match mistake:
            case Mistake.OVERFLOW:  # in the totals, or in a house's worth
                narrow = {value: int32(worth) for value, worth in houses.items()}
                for best in (_best_totals(houses, self.gap, int32), _best_totals(narrow, self.gap)):
                    yield self._giving(best[-1], row)
            case Mistake.GREEDY:
                wanted = [value for value in houses if value > 0]
                for order in (sorted(wanted, key=lambda value: -houses[value]), wanted[::-1]):
                    yield self._giving(sum(houses[v] for v in _first_come(order, self.gap)), row)
            case Mistake.MISSING_VALUE:
                yield JudgedRobber(gap=self.gap).scoreline(houses.values())

    def _better_parity(self, row: list[int]) -> int:
        return max(sum(value for value in row if value % 2 == odd) for odd in (0, 1))
