"""Coins in a row and its variants, as judges set them, and how people get them wrong."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from operator import ne

from coinsrow._checker.rules.judged import JudgedRule, Mistake, Scoreline, int32, spaced
from coinsrow._input.limits import GREEDY_MOVES
from coinsrow._input.reader import read
from coinsrow._input.types import Opponent
from coinsrow._kernels.contract import Integers, Totals
from coinsrow._problems.game import METHODS, Game, games

_LONGEST_REPLAYED_DP = 10_000  # coins
_LONGEST_SIMULATED = 600  # coins; the 32-bit DPs take O(n^2) in Python


def shares(coins: Integers, moves: str) -> tuple[list[int], list[int]]:
    """The coins that these moves give to each player."""
    ends = {"L": iter(coins), "R": reversed(coins)}
    taken = list(map(next, map(ends.__getitem__, moves)))
    return taken[::2], taken[1::2]


def _story(coins: list[int], moves: str) -> str:
    first, second = map(spaced, shares(coins, moves))
    return f"{moves}; first takes {first}; second takes {second}"


def _greedy_moves(coins: Iterable[int]) -> str:
    row, moves = deque(coins), []
    while row:
        moves.append("L" if row[0] >= row[-1] else "R")
        del row[0 if moves[-1] == "L" else -1]
    return "".join(moves)


def _greedy_totals(row: list[int]) -> Iterator[int]:
    """The first of two greedy players' total, if ties go to the left, and if to the right."""
    return (BothGreedy().solve(turned)[0] for turned in (row, row[::-1]))


def _c_half(value: int) -> int:
    """Half, rounded towards zero."""
    return -(-value // 2) if value < 0 else value // 2


def _from_margin(total: int, margin: int) -> Iterator[Scoreline]:
    for cut in (int32, int):
        yield _c_half(cut(total + margin)), _c_half(cut(total - margin)), margin


def _narrow_dps(row: list[int]) -> Iterator[Scoreline]:
    """The three textbook recurrences, with every cell held in 32 bits."""
    sums = list(accumulate(row, initial=0))
    margins = by_sum = two_moves = shorter = [0] * (len(row) + 2)
    for n in range(1, len(row) + 1):
        starts = range(len(row) - n + 1)
        ends = [(i, row[i], row[i + n - 1]) for i in starts]
        margins = [max(int32(a - margins[i + 1]), int32(b - margins[i])) for i, a, b in ends]
        by_sum = [int32(sums[i + n] - sums[i] - min(by_sum[i : i + 2])) for i in starts]
        replies = [min(shorter[i : i + 2]) for i in range(len(starts) + 1)]
        shorter = two_moves
        two_moves = [max(int32(a + replies[i + 1]), int32(b + replies[i])) for i, a, b in ends]
    yield from _from_margin(sums[-1], margins[0])
    for total in (by_sum[0], two_moves[0]):
        yield int32(total), int32(sums[-1] - total), int32(2 * total - sums[-1])


class _TwoTotals(JudgedRule):
    def replay(self, mistake: Mistake, row: list[int]) -> Iterator[Scoreline]:
        yield from super().replay(mistake, row)
        game = self if isinstance(self, JudgedGame) else JudgedGame()
        match mistake:
            case Mistake.OVERFLOW if game is self and not game.variations:  # in a sum, or in a DP
                right = self.scoreline(row)
                yield from _from_margin(int32(sum(row)), right[2])
                worth_replaying = len(row) <= _LONGEST_SIMULATED and sum(map(abs, row)) >= 2**30
                yield from _narrow_dps(row) if worth_replaying else [right] * 4
            case Mistake.SWAPPED_SCORES:
                yield self.scoreline(row)[::-1]
            case Mistake.GREEDY:
                start = row.index(max(row)) if self.circular and row else 0
                for total in _greedy_totals(row[start:] + row[:start]):
                    yield self._giving(total, row)
            case Mistake.HALVED_EARLY:
                total, margin = sum(row), self.scoreline(row)[2]
                for first in (_c_half(total) + _c_half(margin), total // 2 + margin // 2):
                    yield first, total - first, margin
            case Mistake.WRONG_PLAYER:
                yield self._giving(self.scoreline(row)[1], row)
            case Mistake.WRONG_OPPONENT:
                greedy = (
                    game.varied(opponent="greedy") if len(row) <= _LONGEST_REPLAYED_DP else game
                )
                yield greedy.scoreline(row[::-1])  # so the opponent takes the right on a tie
                yield (game.varied(opponent="optimal") if game.greedy else greedy).scoreline(row)


class JudgedGame(_TwoTotals):
    name = "game"
    methods = METHODS
    options = {"opponent": "optimal", "circular": False}

    def __init__(self, opponent: Opponent = "optimal", circular: bool = False) -> None:
        self.opponent, self.circular = opponent, circular
        self.greedy = self.is_quadratic = self.problem("auto").greedy
        self.choices = () if circular else ("moves",)

    def __str__(self) -> str:
        return ", ".join(self.variations) or self.name

    @property
    def variations(self) -> list[str]:
        words = {"circle": self.circular, "greedy opponent": self.greedy}
        return [word for word, applies in words.items() if applies]

    def problem(self, method: str) -> Game:
        return games.get(self.opponent, self.circular, method)

    def solve(self, coins: Integers, method: str = "auto") -> Totals:
        first, second, _ = self.problem(method).score(coins)
        return first, second

    def choose(self, coins: Iterable[int]) -> Mapping[str, str]:
        return {"moves": games.get(self.opponent).moves(read(coins))}

    def has_one_optimum(self, row: list[int]) -> bool:
        """Ties go to one side, so with a tie the mirrored row's moves are not the mirrored ones."""
        return all(map(ne, self.choose(row)["moves"][:-1], self.choose(row[::-1])["moves"]))

    def story(self, coins: list[int]) -> str:
        if self.greedy and len(coins) > GREEDY_MOVES.most:
            return f"not worked out for more than {GREEDY_MOVES.most:,} coins"
        cut = self.problem("auto").opening(read(coins)) if self.circular and coins else 0
        opening = f"cut the ring before coin {cut} (from 0); " if self.circular else ""
        row = coins[cut:] + coins[:cut]
        return opening + _story(row, self.choose(row)["moves"])


class BothGreedy(_TwoTotals):
    """Both players always take the larger end, the left one on a tie."""

    name = "both greedy"
    play_title = "the greedy game"

    def solve(self, coins: Integers, method: str = "auto") -> Totals:
        first, second = map(sum, shares(coins, _greedy_moves(coins)))
        return first, second

    def story(self, coins: list[int]) -> str:
        return _story(coins, _greedy_moves(coins))


class Remainder(JudgedRule):
    """Its score, the lead, is what the opponent removes, so this is the game on negated coins."""

    name = "a move scores what remains"
    methods = METHODS
    scores = ("score",)

    def solve(self, coins: Integers, method: str = "auto") -> Totals:
        return -JudgedGame().solve([-coin for coin in coins], method)[1], 0

    def story(self, coins: list[int]) -> str:
        return _story(coins, JudgedGame().choose(-coin for coin in coins)["moves"])

    def replay(self, mistake: Mistake, row: list[int]) -> Iterator[Scoreline]:
        yield from super().replay(mistake, row)
        if mistake is Mistake.GREEDY:  # always the smaller end
            for total in _greedy_totals([-coin for coin in row]):
                yield self._giving(sum(row) + total, row)
