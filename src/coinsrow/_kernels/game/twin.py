"""The game on one row of integers, in plain Python: the twin of `RowGame` in wrapper.pyx."""

from coinsrow._kernels.contract import Integers, Rows, Scores, Totals, with_margin
from coinsrow._kernels.dp_twin import losses_against_greedy, moves_against_greedy, solve_dp
from coinsrow._kernels.game import reference
from coinsrow._kernels.game.fusion_twin import best_moves, move_losses, solve_linear
from coinsrow._kernels.game.sub_rows_twin import SubRowsTwin, open_ring

_LONGEST_DP_RING = 100  # coins; beyond this, an index of the sub-rows is faster


class GameTwin:
    def __init__(self, greedy: bool, circular: bool, method: str) -> None:
        self.greedy, self.circular, self.method = greedy, circular, method

    def score(self, rows: Rows) -> Scores:
        return with_margin(self._totals(rows.cells))

    def _totals(self, coins: Integers) -> Totals:
        if self.method == "memo":
            return reference.memo(coins, self.greedy, self.circular)
        if self.method == "exhaustive":
            return reference.exhaustive(coins, self.greedy, self.circular)
        if self.method == "dp" or self.greedy or (self.circular and len(coins) <= _LONGEST_DP_RING):
            return solve_dp(coins, self.greedy, self.circular)[1]
        return open_ring(coins)[1] if self.circular else solve_linear(coins)

    def margins(self, rows: Rows) -> Scores:
        coins = rows.cells
        left = coins[0] - self._repliers_margin(coins[1:])
        right = coins[-1] - self._repliers_margin(coins[:-1])
        return left, right

    def _repliers_margin(self, coins: Integers) -> int:
        """The opponent's, on the coins that are left, with the opponent to move."""
        if not (self.greedy and coins):
            first, second = solve_linear(coins)
            return first - second
        reply, rest = (coins[0], coins[1:]) if coins[0] >= coins[-1] else (coins[-1], coins[:-1])
        first, second = solve_dp(rest, greedy=True, circular=False)[1]
        return reply + second - first

    def opening(self, rows: Rows) -> int:
        """`open_against_greedy` in wrapper.pyx says why the rotation names the coin."""
        ring = rows.cells
        if not self.greedy:
            return open_ring(ring)[0]
        rotation, (first, second) = solve_dp(ring, greedy=True, circular=True)
        return rotation if ring[0] - self._repliers_margin(ring[1:]) < first - second else 0

    def moves(self, rows: Rows) -> str:
        return moves_against_greedy(rows.cells) if self.greedy else best_moves(rows.cells)

    def review(self, rows: Rows, moves: str) -> list[int]:
        coins = rows.cells
        if self.greedy:
            _check_greedy_replies(coins, moves)
            losses = losses_against_greedy(list(coins), moves)
        else:
            losses = move_losses(coins, moves.ljust(len(coins), "L"))  # padding is not graded
        from_left, from_right = iter(coins), reversed(coins)
        taken = [next(from_left if move == "L" else from_right) for move in moves]
        return [sum(taken[::2]), sum(taken[1::2]), *losses[: len(moves)]]

    def index(self, rows: Rows) -> SubRowsTwin:
        return SubRowsTwin(rows.cells)


def _check_greedy_replies(coins: Integers, moves: str) -> None:
    left, right = 0, len(coins) - 1
    for turn, move in enumerate(moves):
        if turn % 2 and left < right and (move == "L") != (coins[left] >= coins[right]):
            raise ValueError(
                f"move {turn + 1} is {move}, which a greedy opponent would not play:"
                " it takes the larger end, and the left one on a tie"
            )
        left, right = (left + 1, right) if move == "L" else (left, right - 1)
