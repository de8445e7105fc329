"""What a judge promises of its rows."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import inf, lcm

from coinsrow._checker.rules.judged import RowWithK, k_of
from coinsrow._checker.rules.shares import share_of
from coinsrow._input.messages import short_repr


class Bounds:
    def __init__(
        self,
        size: Sequence[int],
        values: Sequence[int],
        games: int | None = None,
        even_size: bool = False,
        size_step: int = 1,
        total_size: int | None = None,
        distinct: bool = False,
        odd_sum: bool = False,
        largest_sum: int | None = None,
        k: Sequence[int | str] = (),
    ) -> None:
        step = lcm(size_step, 2) if even_size else size_step
        self.sizes = range(size[0] + -size[0] % step, size[1] + 1, step)
        self.low, self.high = values
        self.stated_games = games  # the most in an input that holds several; few statements say
        self.games = games or 10  # the most that are generated
        self.distinct, self.odd_sum, self.largest_sum = distinct, odd_sum, largest_sum
        self.total_size = total_size  # the most coins in an input, over all its games
        self.k = k  # its least and its most, if each game gives one

    def __str__(self) -> str:
        terms = [self.describe_sizes(), f"values {self.low}..{self.high}"]
        demands = {
            f"k {'..'.join(map(str, self.k))}": self.k,
            "distinct": self.distinct,
            "odd sum": self.odd_sum,
            f"sum <= {self.largest_sum}": self.largest_sum is not None,
            f"games <= {self.games}": self.stated_games,
            f"total n <= {self.total_size}": self.total_size,
        }
        return ", ".join(terms + [words for words, applies in demands.items() if applies])

    def describe_sizes(self) -> str:
        span, step = f"n {self.sizes[0]}..{self.sizes[-1]}", self.sizes.step
        return {1: span, 2: f"even {span}"}.get(step, f"{span} in steps of {step}")

    def ks(self, size: int) -> range:
        """Those that are valid for a row of this size, if games give one."""
        least, most = (share_of("k", limit, size) for limit in self.k)
        return range(least, most + 1)

    def k_fault(self, size: int, k: int) -> str:
        ks = self.ks(size)
        return f"k must be from {ks.start} to {ks.stop - 1} where n is {size}, not {short_repr(k)}"

    def with_k(self, row: list[int], k: int | None) -> list[int]:
        """With the valid k that comes nearest, if games give one."""
        if not self.k:
            return row
        ks = self.ks(len(row))
        return RowWithK(row, max(ks.start, min(k or 0, ks.stop - 1)))

    def has_room_for(self, coins: int) -> bool:
        """In one input."""
        return self.total_size is None or coins <= self.total_size

    def most_games_of(self, size: int) -> int:
        return min(self.games, self.total_size // size) if self.total_size and size else self.games

    def sizes_for(self, games: int) -> range:
        """Those of which so many games fit into one input."""
        return self.sizes[: bisect_right(self.sizes, (self.total_size or inf) / games)]

    def sizes_near(self, least: int, most: int) -> range:
        """The valid sizes from `least` to `most`, or else the few that come nearest."""
        start, stop = bisect_left(self.sizes, least), bisect_right(self.sizes, most)
        return self.sizes[start:stop] or self.sizes[max(start - 3, 0) : stop + 3]

    def conflicts(self) -> Iterator[str]:
        """Why some size has no valid row. An odd sum needs one unit to spare, for `mend`."""
        if not any(self.sizes):
            yield "size allows no row that has a coin"
            return
        if not self.has_room_for(self.sizes[-1]):
            yield f"total_size must be at least the largest size, {self.sizes[-1]:,}"
        # The limits are straight lines, rounded down, so they cross near an end if anywhere.
        for size in (*self.sizes[:100], *self.sizes[-100:]) if self.k else ():
            if not (ks := self.ks(size)):
                yield f"k has no value from {ks.start} to {ks.stop - 1} for a row of {size:,}"
        if self.odd_sum and 0 in self.sizes:
            yield "odd_sum needs a size of 1 or more"
        needed = (self.sizes[-1] if self.distinct else 1) + self.odd_sum
        if self.high - self.low + 1 < needed:
            keys = " with ".join(key for key in ("distinct", "odd_sum") if getattr(self, key))
            yield f"{keys} needs {needed:,} values to choose from"
        for size in (self.sizes[0], self.sizes[-1]):
            least = self.low * size + self._staircase(size) + self.odd_sum
            if self.largest_sum is not None and self.largest_sum < least:
                yield f"largest_sum must be at least {least:,}, for a row of {size:,}"

    def admit(self, row: list[int]) -> bool:
        return (
            len(row) in self.sizes
            and (not row or self.low <= min(row) <= max(row) <= self.high)
            and not any(self.breaches(row))
            and (not self.k or k_of(row) in self.ks(len(row)))
        )

    def breaches(self, row: list[int]) -> Iterator[str]:
        """Which promises about a row as a whole this one breaks."""
        if self.distinct and len(set(row)) < len(row):
            repeated = next(coin for coin, after in pairwise(sorted(row)) if coin == after)
            yield f"the values must be distinct, but {repeated} is repeated"
        if self.odd_sum and sum(row) % 2 == 0:
            yield f"the sum must be odd, not {sum(row)}"
        if self.largest_sum is not None and sum(row) > self.largest_sum:
            yield f"the sum must be at most {self.largest_sum}, not {sum(row)}"

    def highest(self, size: int) -> int:
        """The largest value that keeps any such row, once mended, within the largest sum."""
        if self.largest_sum is None or not size:
            return self.high
        return min(self.high, (self.largest_sum + self._staircase(size)) // size)

    def mend(self, row: list[int], k: int | None = None) -> list[int]:
        """A row close to this one that is also distinct, has an odd sum or has a k, if it must."""
        row = row.copy()
        if self.distinct:
            floor, ceiling = self.low, self.highest(len(row))
            for rank, place in enumerate(sorted(range(len(row)), key=row.__getitem__)):
                row[place] = min(max(row[place], floor), ceiling - (len(row) - 1 - rank))
                floor = row[place] + 1
        if self.odd_sum and sum(row) % 2 == 0:
            # The last coin that can move by one does.
            taken = set(row) if self.distinct else ()
            steps = (-1,) if sum(row) == self.largest_sum else (1, -1)
            for place, step in product(reversed(range(len(row))), steps):
                if self.low <= (coin := row[place] + step) <= self.high and coin not in taken:
                    row[place] = coin
                    break
        return self.with_k(row, k)

    def _staircase(self, size: int) -> int:
        """How far a row's sum must be from that of equal coins."""
        return size * (size - 1) // 2 if self.distinct else 0
