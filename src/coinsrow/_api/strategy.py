"""Strategy: an optimal game, the worth of each end, and the grading of a given game."""

from collections.abc import Iterable

from coinsrow._api.results import Review, new_tuple
from coinsrow._input.containers import container
from coinsrow._input.messages import short_repr
from coinsrow._input.reader import read
from coinsrow._input.types import Coins, N, Opponent
from coinsrow._problems.game import games

_SEPARATORS = " \t\r\n,;[](){}'\""
_PLAIN_MOVES = str.maketrans("lr", "LR", _SEPARATORS)
_TO_SPACES = str.maketrans(dict.fromkeys(_SEPARATORS, " "))


def optimal_moves(coins: Coins[N], *, opponent: Opponent = "optimal") -> str:
    """A whole game in which every move is optimal for the player who makes it. O(n).

    Parameters
    ----------
    coins : iterable of numbers
    opponent : {"optimal", "greedy"}
        With "greedy", the first player's best game against that opponent. O(n^2).

    Returns
    -------
    str
        An L or R for each move: the end that it takes.

    Examples
    --------
    >>> optimal_moves([2, 1, 4])
    'RLL'
    """
    game = games.get(opponent)
    return game.moves(read(coins, game.limit_of_moves))


def best_opening(coins: Coins[N], *, opponent: Opponent = "optimal") -> int:
    """The best coin to take first from a ring. For a row with two ends, see `move_margins`.

    Parameters
    ----------
    coins : iterable of numbers
        At least one.
    opponent : {"optimal", "greedy"}
        As in `solve`.

    Returns
    -------
    int
        The coin's index; the lowest, if several are best.

    Examples
    --------
    >>> best_opening([1, 3, 1])
    1
    """
    circular = True
    game = games.get(opponent, circular)
    return game.opening(read(coins, game.limit))


def move_margins(coins: Coins[N], *, opponent: Opponent = "optimal") -> tuple[N, N]:
    """What each of the two first moves leads to, with best play after it. O(n).

    Parameters
    ----------
    coins : iterable of numbers
        At least one.
    opponent : {"optimal", "greedy"}
        With "greedy", the reply and all the opponent's later moves are greedy. O(n^2).

    Returns
    -------
    left, right : number
        The mover's final margin after taking that end.

    Examples
    --------
    >>> move_margins([4, 6, 2, 3])
    (-1, 3)
    """
    game = games.get(opponent)
    return game.margins(read(coins, game.limit))


def review(
    coins: Coins[N], moves: str | Iterable[str], *, opponent: Opponent = "optimal"
) -> Review[N]:
    """Grades each move of a game. O(n log n).

    Parameters
    ----------
    coins : iterable of numbers
    moves : str or iterable of str
        An L or R for each move of both players. The game may stop early.
    opponent : {"optimal", "greedy"}
        With "greedy", the second player's moves must be the greedy ones, and the first player's
        are graded against the best play on that opponent. O(n^2).

    Returns
    -------
    Review

    Examples
    --------
    >>> review([4, 6, 2, 3], "LLRL")
    Review(first=7, second=8, losses=(4, 0, 0, 0))
    """
    game = games.get(opponent)
    row = read(coins, game.limit_of_moves)
    numbers = iter(game.review(row, read_moves(moves, len(row.cells))))
    first, second = next(numbers), next(numbers)
    return new_tuple(Review, (first, second, tuple(numbers)))


def read_moves(moves: str | Iterable[str], count: int) -> str:
    """The moves as capital letters with nothing between them."""
    if not isinstance(moves, str):
        moves = container(moves, "the letters L and R")
    try:
        text = moves if isinstance(moves, str) else " ".join(moves)
    except TypeError:
        raise TypeError(f"moves must be the letters L and R, not {short_repr(moves)}") from None
    letters = text.translate(_PLAIN_MOVES)
    if letters.count("L") + letters.count("R") < len(letters):
        place, wrong = _first_wrong_move(text)
        raise ValueError(
            f"move {place} is {short_repr(wrong)}; a move is L or R, for the left or right end"
        )
    if len(letters) > count:
        raise ValueError(
            f"expected at most {count} moves, one for each coin, but got {len(letters)}"
        )
    return letters


def _first_wrong_move(text: str) -> tuple[int, str]:
    """Its number, from 1, and its text: a stray character among moves, or else a whole word."""
    words = text.translate(_TO_SPACES).split(" ")
    index, word = next((index, word) for index, word in enumerate(words) if word.strip("LRlr"))
    place, rest = sum(map(len, words[:index])) + 1, word.lstrip("LRlr")
    if rest[1:2].strip("LRlr") and len(word) - len(rest) <= 1:
        return place, word
    return place + len(word) - len(rest), rest[0]
