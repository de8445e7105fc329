"""Which inputs `stress` tries, and in what order: tiny, then the largest, then those between."""

from collections.abc import Iterator
from itertools import chain, cycle, islice

from coinsrow._checker.cases.generators import SHAPES, Drawing, tiny_rows
from coinsrow._checker.judges.forms import Games
from coinsrow._checker.judges.judge import Judge

_GROUP, _RANDOM_GROUPS = 500, 10  # of tiny games, for a function
_LARGEST = ("random", "max", "min", "zeros", "spike", "sorted", "valley", "alternating", "extremes")
_OTHERS = (0, 1, 2, 9)  # tiny games around the one that is tried, in turn
_FEW_SIZES = 100  # of more than this, the upper half is left to the largest inputs


class SearchOrder(Drawing):
    default_runs = 200

    def __init__(self, judge: Judge, several_games: bool, seed: int, runs: int | None) -> None:
        super().__init__(judge, several_games, seed)
        self.runs = runs or self.default_runs

    def __iter__(self) -> Iterator[Games]:
        tiny = islice(self._tiny(), self.runs // 2)
        return islice(chain(tiny, self._largest(), self._between()), self.runs)

    def weight(self, games: Games) -> float:
        """The work in an input, if a game of the largest size is 1 and solving is quadratic."""
        return sum((len(row) / self._sizes[-1]) ** 2 for row in games)

    def total_weight(self) -> float:
        """About the sum of `weight` over all the inputs."""
        grouped = self._most_of(self._sizes[-1]) + 4 if self._most_games > 1 else 0
        between = self.runs / (50 if len(self._sizes) > _FEW_SIZES else 12)
        return min(1, self.runs / 25) * (len(_LARGEST) + grouped) + between

    def _tiny(self) -> Iterator[Games]:
        sizes, runs = self._judge.bounds.sizes_near(0, 8), min(self.runs // 2, 100)
        for run in range(runs):
            size = sizes[int(len(sizes) * (run / runs) ** 0.7)]
            shape = ("random", "anti-greedy", "equal", "anti-parity", "random", "extremes")[run % 6]
            yield self._among_others(self._row(shape, size, small_values=True), _OTHERS[run % 4])

    def _largest(self) -> Iterator[Games]:
        """A large input is slow, so each shape here shows something that the others do not."""
        bounds = self._judge.bounds
        is_new = {"zeros": bounds.low < 0 < bounds.high, "spike": bounds.low <= 0 < bounds.high}
        for shape in _LARGEST:
            if is_new.get(shape, True):
                yield [self._row(shape, self._sizes[-1])]
        yield [self._row("random", self._sizes[-2:][0])]  # of the other parity, if it is valid
        yield from ([row] for _, row in self._rows_for_k(self._sizes[-1]))
        yield from self._large_groups()

    def _between(self) -> Iterator[Games]:
        return map(self._among_others, self._rows_between(), cycle(_OTHERS))

    def _rows_between(self) -> Iterator[list[int]]:
        choices = len(self._sizes) if len(self._sizes) <= _FEW_SIZES else len(self._sizes) // 2
        for shape in cycle(SHAPES):
            size = self._sizes[round(choices ** self._random.random()) - 1]
            yield self._row(shape, size, self._random.random() < 0.25)


class FunctionOrder(SearchOrder):
    """For a solution that is a function. One run can take many games, so tiny ones are grouped."""

    default_runs = 40

    def _tiny(self) -> Iterator[Games]:
        sizes, choose = self._judge.bounds.sizes_near(3, 12), self._random.choice
        short = (
            self._row("random" if k % 10 else "extremes", choose(sizes), small_values=k % 3 > 0)
            for k in range(_GROUP * _RANDOM_GROUPS)
        )
        rows = chain(tiny_rows(self._judge.bounds), short)
        yield [next(rows)]
        while group := list(islice(rows, _GROUP)):
            yield group

    def _between(self) -> Iterator[Games]:
        rows = self._rows_between()
        while True:
            yield list(islice(rows, min(10, self._most_of(self._sizes[-1]))))
