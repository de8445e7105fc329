"""The game on any part of one row."""

from typing import Any, Literal

from coinsrow._input.messages import with_place
from coinsrow._input.units import BEYOND_FLOAT
from coinsrow._kernels.contract import DECLINED, Integers, Rows, Scores
from coinsrow._problems.columns import Column, all_declined, places_of, to_columns
from coinsrow._problems.game import games
from coinsrow._problems.problem import scaled


class SubRowGames:
    """The ends of a sub-row are as in a slice."""

    def __init__(self, row: Rows) -> None:
        self._index, self.unit = games.get().index(row)
        self.size = len(self._index)

    def coins(self) -> list[Any]:
        """In `unit`, if there is one."""
        return self._index.coins()

    def score(self, i: Any, j: Any) -> Scores:
        start, stop, _ = slice(i, j).indices(self.size)
        scores = self._index.score(start, stop if stop > start else start)
        if scores is None:
            raise ValueError(BEYOND_FLOAT)
        return scores if self.unit is None else scaled(scores, self.unit)

    def best_move(self, i: Any, j: Any) -> Literal["L", "R"]:
        start, stop, _ = slice(i, j).indices(self.size)
        if start >= stop:
            raise ValueError("there is no move to make in an empty sub-row")
        return self._index.best_move(start, stop)

    def score_many(self, starts: Integers, stops: Integers) -> list[Column]:
        """For equally many starts and stops."""
        packed = self._index.score_many(starts, stops)
        columns, outcomes = packed = packed or all_declined(len(starts), 3)
        solved: dict[int, Any] = {}
        for row in places_of(DECLINED, outcomes) if self.unit is None else range(len(starts)):
            try:
                if outcomes[row] == DECLINED:
                    solved[row] = self.score(starts[row], stops[row])
                else:
                    solved[row] = scaled([column[row] for column in columns], self.unit)
            except ValueError as error:
                raise with_place(error, f"row {row}") from None
        return to_columns(packed, solved)
