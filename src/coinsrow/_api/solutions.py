"""Many solutions, stored as columns. NumPy is loaded only when one is asked for as an array."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from operator import index as to_int
from typing import Any, Generic, Literal, Self, SupportsIndex, overload

from coinsrow._api.results import Solution, winner
from coinsrow._input.messages import short_repr
from coinsrow._input.options import check_option
from coinsrow._input.types import Array, N
from coinsrow._problems.columns import Column


class Solutions(Sequence[Solution[N]], Generic[N]):
    """The solutions of many rows: NumPy columns, and also a sequence of `Solution`.

    `solve_many` returns one. It can be sliced and pickled. `batch["margin"]` is `batch.margin`,
    and `numpy.asarray(batch)` has the three scores as its columns.

    Parameters
    ----------
    solutions : iterable of Solution

    Attributes
    ----------
    first, second, margin : numpy.ndarray
        Read-only: int64, float64, or objects where neither is exact.
    winner : numpy.ndarray
        "first", "second" or "tie" for each row.

    Examples
    --------
    >>> batch = solve_many([[4, 6, 2, 3], [1, 3, 1]])
    >>> batch.first > batch.second
    array([ True, False])
    >>> batch[1]
    Solution(first=2, second=3, margin=-1)
    """

    __module__ = "coinsrow"

    def __init__(self, solutions: Iterable[Solution[N]] = ()) -> None:
        self._columns: list[Column] = [*zip(*solutions, strict=True)] or [(), (), ()]

    @classmethod
    def _of(cls, columns: list[Column]) -> Self:
        solutions = cls.__new__(cls)
        solutions._columns = columns
        return solutions

    def __getstate__(self) -> list[list[Any]]:
        return [*map(list, self._columns)]

    def __setstate__(self, columns: list[Column]) -> None:
        self._columns = columns

    def arrays(self) -> dict[str, Array]:
        """The three scores by name, as a data frame's constructor takes them.

        Returns
        -------
        dict of numpy.ndarray

        Examples
        --------
        >>> solve_many([[4, 6, 2, 3], [1, 3, 1]]).arrays()
        {'first': array([9, 2]), 'second': array([6, 3]), 'margin': array([ 3, -1])}
        """
        return {"first": self.first, "second": self.second, "margin": self.margin}

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        import numpy as np

        if copy is False:
            raise ValueError(
                "the columns are stored apart, so one array needs a copy; see arrays()"
            )
        columns = list(self.arrays().values())
        if len({column.dtype for column in columns}) > 1:
            columns = [column.astype(object) for column in columns]
        return np.asarray(np.column_stack(columns), dtype)

    @cached_property
    def first(self) -> Array:
        """The first player's total in each row."""
        return _read_only(scores_as_array(self._columns[0]))

    @cached_property
    def second(self) -> Array:
        """The second player's total in each row."""
        return _read_only(scores_as_array(self._columns[1]))

    @cached_property
    def margin(self) -> Array:
        """The first total minus the second, in each row."""
        return _read_only(scores_as_array(self._columns[2]))

    @cached_property
    def winner(self) -> Array:
        """Who wins each row: "first", "second" or "tie"."""
        import numpy as np

        if self.margin.dtype == object:
            return _read_only(np.array([*map(winner, self.margin)], "U6"))
        # A double has the sign of its bit pattern, which holds even if the CPU flushes subnormals.
        signs = np.sign(patterns := self.margin.view(np.int64))
        if self.margin.dtype == float:
            signs[patterns == -(2**63)] = 0  # -0.0
        return _read_only(np.array(["second", "tie", "first"])[signs + 1])

    def __len__(self) -> int:
        return len(self._columns[0])

    @overload
    def __getitem__(self, index: SupportsIndex) -> Solution[N]: ...
    @overload
    def __getitem__(self, index: slice) -> "Solutions[N]": ...
    @overload
    def __getitem__(self, index: Literal["first", "second", "margin", "winner"]) -> Array: ...
    def __getitem__(self, index: SupportsIndex | slice | str) -> Any:
        if isinstance(index, str):
            check_option("a column", index, (*Solution._fields, "winner"))
            return getattr(self, index)
        if isinstance(index, slice):
            return self._of([column[index] for column in self._columns])
        if not -len(self) <= to_int(index) < len(self):
            raise IndexError(f"no row {short_repr(index)} among {len(self)}")
        return Solution(*[column[to_int(index)] for column in self._columns])

    def __iter__(self) -> Iterator[Solution[N]]:
        return map(Solution, *self._columns)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Solutions, list, tuple)):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __repr__(self) -> str:
        more = f", ... {len(self) - 4:,} more" if len(self) > 4 else ""
        return f"Solutions([{', '.join(map(repr, islice(self, 4)))}{more}])"


def _read_only(array: Array) -> Array:
    """Every reader of a batch gets the same array, so none may change it."""
    array.flags.writeable = False
    return array


def scores_as_array(scores: Column) -> Array:
    """int64 or float64 if that holds every score exactly, and otherwise objects."""
    import numpy as np

    if isinstance(scores, memoryview):
        return np.asarray(scores).view(float if scores.format == "d" else np.int64)
    if (kinds := set(map(type, scores))) <= {int}:
        with suppress(OverflowError):
            return np.array(scores, np.int64)
    as_floats = kinds <= {int, float} and all(abs(n) <= 2**53 for n in scores if type(n) is int)
    return np.array(scores, float if as_floats else object)
