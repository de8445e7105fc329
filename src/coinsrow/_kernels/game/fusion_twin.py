"""Idziaszek's fusion in O(n) time, as `fusion_stack.pxd` explains, and what rests on it."""

from bisect import bisect_left
from math import nan
from typing import Any

from coinsrow._kernels.contract import Integers, Totals, share_out


def fuse(before: int, middle: int, after: int) -> int | None:
    """The one coin that can stand for these three, if there is one."""
    return before - middle + after if before <= middle >= after else None


def residue(coins: Integers) -> tuple[int, list[int]]:
    # `fuse`, unrolled for speed, with the top two coins in locals.
    # Two NaNs lie at the bottom: comparisons with them are false, so no size check is needed.
    stack: list[Any] = []
    below: Any = nan
    top: Any = nan
    for coin in coins:
        if top >= coin and top >= below:
            coin += below - top
            below = stack.pop()
            while below >= coin and below >= stack[-1]:
                coin += stack.pop() - below
                below = stack.pop()
        else:
            stack.append(below)
            below = top
        top = coin
    stack += below, top
    return sum(coins), stack[2:]


def solve_linear(coins: Integers) -> Totals:
    total, valley = residue(coins)
    valley.sort(reverse=True)  # O(n): it falls and then rises, so the sort is one merge
    return share_out(total, sum(valley[::2]) - sum(valley[1::2]))


def best_moves(coins: Integers) -> str:
    stack: list[int] = []
    widths: list[int] = []
    for coin in coins:
        width = 1
        while len(stack) > 1 and (fused := fuse(stack[-2], stack[-1], coin)) is not None:
            coin, width = fused, width + widths.pop() + widths.pop()
            del stack[-2:]
        stack.append(coin)
        widths.append(width)
    letters, left, right = [], 0, len(stack) - 1
    while left <= right:
        if stack[left] < stack[right]:
            letters.append("R" * widths[right])
            right -= 1
        else:
            letters.append("L" * widths[left])
            left += 1
    return "".join(letters)


def move_losses(coins: Integers, moves: str) -> list[int]:
    """For a whole game, which it runs backwards, as `review.pxd` explains."""
    points = [0] * (len(coins) + 1)

    def between(start: int, stop: int) -> int:
        return points[start] - points[stop] if start % 2 else points[stop] - points[start]

    def toggle(far: int, near: int, step: int, coin: int, margin: int) -> int:
        above = bisect_left(
            range(far, near, step), True, key=lambda k: between(k, k + step) <= coin
        )
        return 2 * between(far, far + above * step) - margin + (-coin if above % 2 else coin)

    meeting = moves.count("L")
    ends, next_coin = [meeting, meeting], [meeting - 1, meeting]
    margin, losses = 0, []
    for move in reversed(moves):
        side, step = (0, -1) if move == "L" else (1, 1)
        near, far, coin = ends[side], ends[1 - side], coins[next_coin[side]]
        next_coin[side] += step
        achieved = coin - margin
        while (near - far) * step > 1:
            outer, inner = between(near, near - step), between(near - step, near - 2 * step)
            if (fused := fuse(inner, outer, coin)) is None:
                break
            margin = toggle(far, near - step, step, outer, margin)
            near -= 2 * step
            margin = toggle(far, near, step, inner, margin)
            coin = fused
        margin = toggle(far, near, step, coin, margin)
        points[near + step] = points[near] + (-coin if near % 2 else coin)
        ends[side] = near + step
        losses.append(margin - achieved)
    return losses[::-1]


def composition(n: int) -> list[int]:
    return [len(zeros) + 1 for zeros in f"{n:b}".split("1")[1:]]


def composition_scores(start: int, stop: int, first_weight: int, second_weight: int) -> list[int]:
    games = (solve_linear(composition(n)) for n in range(start, stop))
    return [first_weight * first + second_weight * second for first, second in games]
