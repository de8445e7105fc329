"""The solution of every sub-row."""

from collections.abc import Iterable
from typing import Any, Generic, Literal, SupportsIndex, TypeAlias

from coinsrow._api.results import Solution, new_tuple
from coinsrow._api.solutions import Solutions
from coinsrow._input.limits import INDEXED
from coinsrow._input.messages import short_repr
from coinsrow._input.reader import read, read_indices
from coinsrow._input.types import Coins, N
from coinsrow._input.units import Unit
from coinsrow._problems.sub_rows import SubRowGames

_PICKLE_FORMAT = 1
_End: TypeAlias = SupportsIndex | None  # of a sub-row, as in a slice


class Table(Generic[N]):
    """`t[i, j]` is the `Solution` of `coins[i:j]`. Threads may share it, and it pickles.

    Parameters
    ----------
    coins : iterable of numbers
        They are copied.

    Examples
    --------
    >>> Table([4, 6, 2, 3])[1, None]
    Solution(first=8, second=3, margin=5)
    """

    __module__ = "coinsrow"

    def __init__(self, coins: Coins[N]) -> None:
        self._games = SubRowGames(read(coins, INDEXED))

    def __getitem__(self, ends: tuple[_End, _End]) -> Solution[N]:
        if not isinstance(ends, tuple) or len(ends) != 2:
            raise TypeError(f"a table is read as t[i, j], not with {short_repr(ends)}")
        return new_tuple(Solution, self._games.score(*ends))

    def best_move(self, i: _End, j: _End) -> Literal["L", "R"]:
        """An optimal move on `coins[i:j]`, which must not be empty. O(1).

        Parameters
        ----------
        i, j : int or None
            As in a slice.

        Returns
        -------
        {"L", "R"}

        Examples
        --------
        >>> table([4, 6, 2, 3]).best_move(1, 4)
        'L'
        """
        return self._games.best_move(i, j)

    def solve_many(
        self, starts: Iterable[SupportsIndex], stops: Iterable[SupportsIndex]
    ) -> Solutions[N]:
        """`t[start, stop]` for each pair, in one compiled call.

        Parameters
        ----------
        starts, stops : iterable of int
            Equally many.

        Returns
        -------
        Solutions

        Examples
        --------
        >>> table([4, 6, 2, 3]).solve_many([0, 1], [4, 3]).margin
        array([3, 4])
        """
        firsts, lasts = read_indices(starts, "start"), read_indices(stops, "stop")
        if len(firsts) != len(lasts):
            raise ValueError(f"there are {len(firsts):,} starts, but {len(lasts):,} stops")
        return Solutions._of(self._games.score_many(firsts, lasts))

    def __getstate__(self) -> dict[str, Any]:
        """Only the coins, as integers with their unit or as floats. Loading rebuilds the index."""
        coins, unit = self._games.coins(), self._games.unit
        return {"format": _PICKLE_FORMAT, "coins": coins, "unit": unit and (unit.kind, unit.scale)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["format"] != _PICKLE_FORMAT:
            raise ValueError("a later version of coinsrow made this table; upgrade to load it")
        Table.__init__(self, state["coins"])
        if state["unit"]:
            self._games.unit = Unit(*state["unit"])

    def __repr__(self) -> str:
        return f"<coinsrow.Table of {self._games.size} coins>"


def table(coins: Coins[N]) -> Table[N]:
    """An index that solves any sub-row, built in O(n) time and memory.

    Parameters
    ----------
    coins : iterable of numbers

    Returns
    -------
    Table

    Examples
    --------
    >>> table([4, 6, 2, 3])[1, 4]
    Solution(first=8, second=3, margin=5)
    """
    return Table(coins)
