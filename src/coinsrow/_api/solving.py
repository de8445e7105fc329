"""The game's totals, for one row or many."""

from collections.abc import Iterable
from typing import SupportsIndex

from coinsrow._api.results import Solution, new_tuple
from coinsrow._api.solutions import Solutions
from coinsrow._input.reader import MANY, read
from coinsrow._input.types import Coins, Method, N, Opponent
from coinsrow._problems.game import games


def solve(
    coins: Coins[N],
    *,
    method: Method = "auto",
    opponent: Opponent = "optimal",
    circular: bool = False,
    threads: int = 1,
) -> Solution[N]:
    """Both players' totals when each takes an end coin in turn and plays as well as possible.

    Parameters
    ----------
    coins : iterable of numbers
        A list, array or column of integers, floats, fractions or decimals. All are played exactly.
    method : {"auto", "linear", "dp", "memo", "exhaustive"}
        The default is the fastest: O(n), nearly so on a ring, and O(n^2) against a greedy opponent.
    opponent : {"optimal", "greedy"}
        A greedy second player takes the larger end, the left one on a tie.
    circular : bool
        Whether the coins form a ring, from which the first move takes any coin.
    threads : int
        How many share a long row; -1 for one on each CPU.

    Returns
    -------
    Solution
        In the coins' kind of number. A float is the exact result, rounded once.

    Examples
    --------
    >>> solve([2, 1, 4, 2, 2])
    Solution(first=5, second=6, margin=-1)
    """
    game = games.get(opponent, circular, method, threads)
    return new_tuple(Solution, game.score(coins))


def solve_many(
    rows: Iterable[Coins[N]] | Coins[N],
    *,
    method: Method = "auto",
    opponent: Opponent = "optimal",
    circular: bool = False,
    offsets: Iterable[SupportsIndex] | None = None,
    threads: int = 1,
) -> Solutions[N]:
    """`solve` for many rows, in one compiled call.

    Parameters
    ----------
    rows : 2-D array, data frame, list column, Arrow stream or iterable of rows
    method, opponent, circular
        As in `solve`.
    offsets : iterable of int, optional
        With these, the rows lie end to end, and row k is `rows[offsets[k]:offsets[k + 1]]`.
    threads : int
        How many share the rows; -1 for one on each CPU.

    Returns
    -------
    Solutions

    Examples
    --------
    >>> solve_many([[4, 6, 2, 3], [1, 3, 1]]).margin
    array([ 3, -1])
    """
    game = games.get(opponent, circular, method, threads)
    return Solutions._of(game.score_many(read(rows, game.limit, MANY, offsets=offsets)))
