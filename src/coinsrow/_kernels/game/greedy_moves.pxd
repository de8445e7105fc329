# Traceback in the DP of _core.pyx: the best moves against a greedy opponent, and what others lose.
#
# Fusion does not hold against this opponent, so both take O(n^2) time. `sum_t` must hold the sum of
# the coins' magnitudes, and twice that for losses.

from coinsrow._numeric.arithmetic cimport assign, larger, less, minus, pick, plus, sum_t
from coinsrow._numeric.cpu cimport count_work


cdef inline Py_ssize_t count_choices(Py_ssize_t n) noexcept nogil:
    """How many sub-rows the first player may face: 1 on the first turn, then 3, 5 and so on."""
    return (n // 2) * (n // 2)


cdef inline int play_against_greedy(
    const sum_t* coins, const char* moves, Py_ssize_t n, sum_t* best, sum_t* losses,
    char* takes_right,
) except -1 nogil:
    """Writes what each of n `moves` lost to `losses` (out); or, if they are NULL, each best choice
    to `takes_right` (out), of count_choices(n) bytes. `best` is scratch, for n + 1 numbers.
    """
    cdef Py_ssize_t turn, start, last, played_at = 0
    cdef sum_t by_left, by_right, lost
    for start in range(n + 1):
        assign(&best[start], 0)
        if n % 2 and start < n:
            best[start] = coins[start]
    for turn in range(n if moves else 0):
        assign(&losses[turn], 0)
        played_at += moves[turn] == c"L" and turn < n - n % 2
    for turn in range(n - n % 2 - 2, -1, -2):
        if moves:
            played_at -= (moves[turn] == c"L") + (moves[turn + 1] == c"L")
        for start in range(turn + 1):
            last = start + n - turn - 1
            by_left = pick(less(coins[start + 1], coins[last]), best[start + 1], best[start + 2])
            by_right = pick(less(coins[start], coins[last - 1]), best[start], best[start + 1])
            by_left, by_right = plus(coins[start], by_left), plus(coins[last], by_right)
            best[start] = larger(by_left, by_right)
            if not moves:
                takes_right[count_choices(turn) + start] = less(by_left, by_right)
            elif start == played_at:
                lost = minus(best[start], by_left if moves[turn] == c"L" else by_right)
                losses[turn] = plus(lost, lost)  # the opponent gains what is lost
        count_work(turn)
    return 0


cdef inline void trace_moves(
    const sum_t* coins, Py_ssize_t n, const char* takes_right, char* moves
) noexcept nogil:
    """Follows the choices from the whole row, and writes n letters to `moves` (out)."""
    cdef Py_ssize_t turn, start = 0, last
    for turn in range(n):
        last = start + n - turn - 1
        if start == last:
            moves[turn] = c"L"
        elif turn % 2:
            moves[turn] = c"R" if less(coins[start], coins[last]) else c"L"
        else:
            moves[turn] = c"R" if takes_right[count_choices(turn) + start] else c"L"
        start += moves[turn] == c"L"
