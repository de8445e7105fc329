"""The O(n^2) DP of `_core.pyx`, in plain Python."""

from collections.abc import Iterator
from itertools import pairwise
from operator import add, lt

from coinsrow._kernels.contract import Integers, Totals
from coinsrow._numeric.threads import stop_if_abandoned


def _greedy_replies(row: list[int], best: list[int], length: int) -> list[int]:
    ends = zip(row, row[length - 2 :], best, best[1:], strict=False)
    return [x if left < right else y for left, right, x, y in ends]


def solve_dp(coins: Integers, greedy: bool, circular: bool) -> tuple[int, Totals]:
    """A ring's best rotation (ties go to 1, 2, ..., then 0), and the totals.

    best[i] is what the mover collects from `length` coins at i; a step plays two moves.
    """
    n, row = len(coins), list(coins)
    total = sum(row)
    if circular:
        row += row[:-1]
    best = row if n % 2 else [0] * (len(row) + 1)
    for length in range(2 + n % 2, n + 1, 2):
        stop_if_abandoned()
        # What the mover gets from length - 1 coins when the opponent goes first.
        if greedy:
            replies = _greedy_replies(row, best, length)
        else:
            replies = [x if x < y else y for x, y in pairwise(best)]
        options = zip(row, replies[1:], row[length - 1 :], replies, strict=False)
        best = [p if (p := left + x) > (q := right + y) else q for left, x, right, y in options]
    rotation = max([*range(1, len(best) if circular else 0), 0], key=best.__getitem__)
    return rotation, (best[rotation], total - best[rotation])


def _turns_against_greedy(row: list[int]) -> Iterator[tuple[int, list[int], list[int]]]:
    """The first player's turns, last first, with the totals after L and after R at each start."""
    n = len(row)
    best = row if n % 2 else [0] * (n + 1)
    for length in range(2 + n % 2, n + 1, 2):
        replies = _greedy_replies(row, best, length)
        by_left = list(map(add, row, replies[1:]))
        by_right = list(map(add, row[length - 1 :], replies))
        yield n - length, by_left, by_right
        best = list(map(max, by_left, by_right))


def moves_against_greedy(coins: Integers) -> str:
    n, row = len(coins), list(coins)
    choices = [bytes(map(lt, left, right)) for _, left, right in _turns_against_greedy(row)]
    letters, start = [], 0
    for turn in range(n):
        last = start + n - turn - 1
        takes_right = start < last and (
            row[start] < row[last] if turn % 2 else choices.pop()[start]
        )
        letters.append("R" if takes_right else "L")
        start += not takes_right
    return "".join(letters)


def losses_against_greedy(row: list[int], moves: str) -> list[int]:
    losses = [0] * len(row)
    for turn, by_left, by_right in _turns_against_greedy(row):
        if turn < len(moves):
            start = moves.count("L", 0, turn)
            played = by_left[start] if moves[turn] == "L" else by_right[start]
            lost = max(by_left[start], by_right[start]) - played
            losses[turn] = 2 * lost  # the opponent gains what is lost
    return losses
