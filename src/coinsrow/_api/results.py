"""The results that users keep. They pickle under their public names."""

from typing import Any, Generic, Literal, NamedTuple

from coinsrow._input import subnormals
from coinsrow._input.types import N

new_tuple = tuple.__new__  # a named tuple's own constructor takes as long as a short row


class Solution(NamedTuple, Generic[N]):
    """The outcome of best play, as `solve` returns it. A named tuple.

    Parameters
    ----------
    first, second : number
        Each player's total.
    margin : number
        The first total minus the second.

    Examples
    --------
    >>> result = solve([1, 3, 1])
    >>> result.margin, result.winner
    (-1, 'second')
    """

    first: N
    second: N
    margin: N

    @property
    def winner(self) -> Literal["first", "second", "tie"]:
        """Who has the larger total: "first", "second" or "tie"."""
        return winner(self.margin)


class Review(NamedTuple, Generic[N]):
    """A graded game, as `review` returns it. A named tuple.

    Parameters
    ----------
    first, second : number
        Each player's total, as played.
    losses : tuple of numbers
        For each move, how much of the mover's best margin it gave up.

    Examples
    --------
    >>> graded = review([4, 6, 2, 3], "LLRL")
    >>> graded.losses, graded.optimal
    ((4, 0, 0, 0), False)
    """

    first: N
    second: N
    losses: tuple[N, ...]

    @property
    def optimal(self) -> bool:
        """Whether no move lost anything."""
        if subnormals.reads_as_zero():
            return not any(map(subnormals.comparable, self.losses))
        return not any(self.losses)


Solution.__module__ = Review.__module__ = "coinsrow"


def winner(margin: Any) -> Literal["first", "second", "tie"]:
    margin = subnormals.comparable(margin)
    return "first" if margin > 0 else "second" if margin < 0 else "tie"
