# What each move of a game lost, by fusion on a deque, with the game run backwards. O(n log n) time.
#
# The row then grows at its ends, and so does its residue, which the deque holds as points (see
# fusion_block.pxd). The residue falls and then rises, so the coins larger than a new one at one end
# all lie at the other. One binary search finds them, and with them the change in the margin.
#
# `toggle` adds four signed sums of coins, so the type must hold 2**2 times their magnitudes' sum.

from coinsrow._kernels.game.fusion_stack cimport can_fuse, fused
from coinsrow._numeric.arithmetic cimport assign, int128, less, minus, plus, sum_t, to_int128, widen
from coinsrow._numeric.cpu cimport count_step


cdef inline sum_t between(const sum_t* points, Py_ssize_t start, Py_ssize_t stop) noexcept nogil:
    """The alternating sum of the coins from point `start` to point `stop`."""
    if start % 2:
        return minus(points[start], points[stop])
    return minus(points[stop], points[start])


cdef inline sum_t toggle(
    const sum_t* points, Py_ssize_t far, Py_ssize_t near, Py_ssize_t step, sum_t coin, sum_t margin
) noexcept nogil:
    """The margin with `coin` beyond `near`, given the one without it, or the reverse."""
    cdef Py_ssize_t above = 0, limit = (near - far) * step, middle
    while above < limit:
        middle = (above + limit) // 2
        if less(coin, between(points, far + middle * step, far + (middle + 1) * step)):
            above = middle + 1
        else:
            limit = middle
    cdef sum_t larger_coins = between(points, far, far + above * step)
    margin = minus(plus(larger_coins, larger_coins), margin)
    return minus(margin, coin) if above % 2 else plus(margin, coin)


cdef inline int move_losses(
    const sum_t* coins, const char* moves, Py_ssize_t n, sum_t* points, sum_t* out
) except -1 nogil:
    """Writes what each move lost. `points` is room for n + 1 numbers."""
    cdef Py_ssize_t turn, side, step, far, near, meeting = 0
    cdef sum_t margin, coin, outer, inner, achieved
    cdef Py_ssize_t[2] ends, next_coin  # by side; the ends are the deque's
    for turn in range(n):
        meeting += moves[turn] == c"L"
    ends[0] = ends[1] = next_coin[1] = meeting
    next_coin[0] = meeting - 1
    assign(&margin, 0)
    points[meeting] = margin
    for turn in reversed(range(n)):
        side = moves[turn] != c"L"
        step = 2 * side - 1
        near, far = ends[side], ends[1 - side]
        coin = coins[next_coin[side]]
        next_coin[side] += step
        achieved = minus(coin, margin)
        while (near - far) * step > 1:
            outer = between(points, near, near - step)
            inner = between(points, near - step, near - 2 * step)
            if not can_fuse(inner, outer, coin):
                break
            margin = toggle(points, far, near - step, step, outer, margin)
            near -= 2 * step
            margin = toggle(points, far, near, step, inner, margin)
            coin = fused(inner, outer, coin)
        margin = toggle(points, far, near, step, coin, margin)
        points[near + step] = minus(points[near], coin) if near % 2 else plus(points[near], coin)
        ends[side] = near + step
        out[turn] = minus(margin, achieved)
        count_step(turn, 16)
    return 0


cdef inline bint replay(
    const sum_t* coins, const char* moves, Py_ssize_t n, Py_ssize_t count, bint greedy,
    int128* totals,
) noexcept nogil:
    """Writes the two totals after `count` moves. With `greedy`, False if a reply is not greedy."""
    cdef Py_ssize_t turn, left = 0, right = n - 1, is_left
    totals[0] = totals[1] = to_int128(0)
    for turn in range(count):
        is_left = moves[turn] == c"L"
        if greedy and turn % 2 and left < right and is_left == less(coins[left], coins[right]):
            return False
        totals[turn % 2] = plus(totals[turn % 2], widen(coins[left if is_left else right]))
        left += is_left
        right -= 1 - is_left
    return True
