"""What the game and the robber share: ask the kernel, and see to whatever it declines."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from math import prod
from typing import Any, ClassVar, Generic, TypeVar

from coinsrow._input.limits import Limit
from coinsrow._input.units import Unit
from coinsrow._kernels import kernels
from coinsrow._kernels.contract import DECLINED, Rows, Scores
from coinsrow._numeric.threads import share
from coinsrow._problems.columns import Column, all_declined, places_of, to_columns

P = TypeVar("P", bound="Problem")
_READ_AT_ONCE = 4096  # rows
_UNCHANGING = {bool, int, str, type(None), object}


class Problem(ABC):
    """A problem with its options set. Its methods take `Rows` that were read within `limit`.

    Those that say `Any` also take a row as the user passed it.
    """

    scores: ClassVar[tuple[str, ...]]  # the names of what `score` gives
    fuses = False  # whether any part of a row may be replaced by its residue
    _twin: Any  # the kernel in plain Python, which a subclass makes on first use

    def __init__(self, limit: Limit, threads: int) -> None:
        self.limit, self._threads = limit, threads
        self._kernel = self._new_kernel(threads)

    @abstractmethod
    def _new_kernel(self, threads: int) -> Any: ...

    def check(self, row: Rows) -> None:  # noqa: B027
        """Refuses a row that has no answer, whatever its numbers."""

    def score(self, row: Any) -> Scores:
        scores: Scores = self._kernel.score(row) or scaled(*self._ask_again("score", row))
        return scores

    def score_many(self, rows: Rows) -> list[Column]:
        """A column for each of the scores."""
        packed = self._kernel.score_many(rows)
        packed = packed or all_declined(prod(rows.layout.outer), len(self.scores))
        solved = (
            dict(self._ask_each_declined("score", rows, packed[1])) if DECLINED in packed[1] else {}
        )
        return to_columns(packed, solved)

    def _ask_again(self, question: str, row: Any, *more: Any) -> tuple[Any, Unit | None]:
        """The answer for a row that the kernel has declined, and its unit if it has to be scaled.

        The kernel is offered the row as the reader gives it, and then as integers. Last, the twin.
        """
        # The command line starts sooner without these. `from` would take as long as a short row.
        import coinsrow._input.reader as reader
        import coinsrow._problems.integers as integers

        ask = getattr(self._kernel, question)
        if type(row) is not Rows:
            passed, row = row, reader.read(row, self.limit)
            if row.cells is not passed and (answer := ask(row, *more)) is not None:
                return answer, None
        self.check(row)
        cells, unit = integers.to_integers(row)
        exact = Rows(cells, None, row.allowed, row.behind)
        answer = ask(exact, *more)
        if answer is None:
            answer = getattr(self._twin, question)(exact, *more)
        return answer, unit

    def _ask_each_declined(
        self, question: str, rows: Rows, outcomes: bytearray
    ) -> Iterator[tuple[int, Any]]:
        """Reads the declined rows in order, as they may share an iterator; threads solve them."""
        from copy import copy

        from coinsrow._input import reader

        alone = copy(self)
        alone._kernel = self._new_kernel(threads=1)
        ask, found = getattr(alone, question), dict[int, Any]()

        def solve_some(start: int, stop: int) -> None:
            """A bad row gets its error, so the caller meets the first, whatever the threads."""
            try:
                for number, row in some[start:stop]:
                    found[number] = ask(row)
            except (TypeError, ValueError) as error:
                found[number] = type(error)(*error.args)  # a traceback would hold the rows

        numbers = list(places_of(DECLINED, outcomes))
        for done in range(0, len(numbers), _READ_AT_ONCE):
            batch = numbers[done : done + _READ_AT_ONCE]
            some = [(number, reader.row_of(rows, number, self.limit)) for number in batch]
            share(solve_some, len(some), len(some) // (16 * self._threads) + 1, self._threads)
            for number, _ in some:
                if isinstance(found[number], Exception):
                    raise rows.layout.in_row(number, found.pop(number))
                yield number, found.pop(number)


def scaled(numbers: Any, unit: Unit | None) -> Scores:
    return tuple(numbers if unit is None else map(unit, numbers))


class Problems(Generic[P]):
    """Checks each set of options only once, as that takes longer than a short row."""

    def __init__(self, make: Callable[..., P]) -> None:
        self._make = make

    @cached_property
    def get(self) -> Callable[..., P]:
        """`make`, with its arguments by position. It is set up on first use, as the back end is."""
        remembered = lru_cache(maxsize=256, typed=True)(self._make)

        def recall(*options: Any) -> P:
            may_change = not _UNCHANGING.issuperset(map(type, options))
            return self._make(*options) if may_change else remembered(*options)

        return kernels().Memo(recall, _UNCHANGING) or recall
