"""Coins in a row: each player takes an end coin in turn, and keeps it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, SupportsIndex, get_args

from coinsrow._input import limits
from coinsrow._input.options import check_option, flag, thread_count
from coinsrow._input.types import Opponent
from coinsrow._input.units import Unit
from coinsrow._kernels import DECLINING, kernels
from coinsrow._kernels.contract import GameKernel, Integers, Rows, Scores, SubRows
from coinsrow._problems.problem import Problem, Problems, scaled

OPPONENTS = get_args(Opponent)
METHODS = {
    "auto": limits.NONE,
    "linear": limits.NONE,
    "dp": limits.DP,
    "memo": limits.MEMO,
    "exhaustive": limits.EXHAUSTIVE,
}
_IN_PYTHON = ("memo", "exhaustive")


class Game(Problem):
    scores = ("first", "second", "margin")
    _kernel: GameKernel  # `RowGame` of game/wrapper.pyx, to which batch/ adds many rows

    def __init__(
        self,
        opponent: Opponent = "optimal",
        circular: bool = False,
        method: str = "auto",
        threads: SupportsIndex = 1,
    ) -> None:
        check_option("method", method, METHODS)
        check_option("opponent", opponent, OPPONENTS)
        self.greedy, self.circular = opponent == "greedy", flag("circular", circular)
        self.method, count = method, thread_count(threads)
        is_plain = not (self.greedy or self.circular)
        if method == "linear" and not is_plain:
            rule = "a greedy opponent" if self.greedy else "a circle"
            raise ValueError(f"method='linear' cannot serve {rule}; use method='dp'")
        self.fuses = is_plain and method in ("auto", "linear")
        self.limit_of_moves = limits.GREEDY_MOVES if self.greedy else limits.MOVES
        limit = METHODS[method]
        if self.greedy and method in ("auto", "dp"):
            limit = limits.GREEDY
        elif self.circular and method == "auto":
            limit = limits.INDEXED
        super().__init__(limit, 1 if method in _IN_PYTHON else count)  # those hold the GIL

    def _new_kernel(self, threads: int) -> Any:
        chosen = DECLINING if self.method in _IN_PYTHON else kernels()
        rules = self.greedy, self.circular, self.method
        return chosen.GameKernel(*rules, threads, self.limit.most) or DECLINING

    @cached_property
    def _twin(self) -> Any:
        from coinsrow._kernels.game.twin import GameTwin

        return GameTwin(self.greedy, self.circular, self.method)

    def margins(self, row: Rows) -> Scores:
        if not len(row.cells):
            raise ValueError("there is no move to make in an empty row")
        return self._kernel.margins(row) or scaled(*self._ask_again("margins", row))

    def opening(self, ring: Rows) -> int:
        if not len(ring.cells):
            raise ValueError("there is no move to make on an empty ring")
        place = self._kernel.opening(ring)
        return int(self._ask_again("opening", ring)[0]) if place is None else place

    def moves(self, row: Rows) -> str:
        """A best game on a line."""
        moves = self._kernel.moves(row)
        return str(self._ask_again("moves", row)[0]) if moves is None else moves

    def review(self, row: Rows, moves: str) -> Sequence[Any]:
        """`moves` holds only L and R, and no more of them than there are coins."""
        return self._kernel.review(row, moves) or scaled(*self._ask_again("review", row, moves))

    def index(self, row: Rows) -> tuple[SubRows, Unit | None]:
        """Its scores are in this unit, if there is one."""
        index = self._kernel.index(row)
        return self._ask_again("index", row) if index is None else (index, None)


games = Problems(Game)  # `games.get(...)` is `Game(...)`, remembered


def residue(coins: Integers) -> tuple[int, list[int]]:
    if found := kernels().residue(coins):
        return found
    from coinsrow._kernels.game import fusion_twin

    return fusion_twin.residue(coins)
