# Vectorising across rows: the game's DP, or the robber's table, with a row in each vector lane.
#
# It needs LANES rows of one length, side by side in a tile. They share one scale, and the
# narrowest type that holds n times their largest value, so no sum overflows or rounds. A tile costs
# O(n^2) vector steps for the game, and O(n) for the robber.

from libc.stdint cimport int32_t, int64_t

from coinsrow._core cimport Dp, Rules
from coinsrow._kernels.batch.robber_lanes cimport fill_table, walk_table
from coinsrow._numeric.arithmetic cimport (
    DOUBLE, INT32, INT64, PLANE, TILE_LANES as LANES, SplitDouble, Width, assign, lane_t, larger,
    load, minus, narrowest, plus, store,
)
from coinsrow._numeric.cpu cimport cr_bit_length
from coinsrow._numeric.floats cimport (
    Extent, Scale, extend, from_pattern, low_word, no_extent, power_of_two, rounder, scale_of,
    to_pattern,
)
from coinsrow._numeric.strided cimport integer_bits, raw_t


cdef extern from "tiles.h" nogil:
    void transpose "cr_transpose"(const void** rows, Py_ssize_t n, void* tile, const char* ahead)


cdef enum:
    CACHED_COINS = 128  # beyond this, the DP is faster on one row, in strips
    SAFE_EXPONENT = 800  # with a unit within 2**800 of 1, sums of 106 bits stay normal doubles


cdef enum Job:
    GAME, ROBBER_TOTAL, ROBBER_MASK


cdef struct Lanes:
    Job job
    Rules rules  # of the game
    bint or_equal  # whether the robber takes a house that gains nothing
    Py_ssize_t n, gap
    int32_t taken[CACHED_COINS * LANES]  # a tile of the robber's choices
    int64_t scores[3][LANES]  # first, second and margin; for floats, their bit patterns


cdef inline void convert(const raw_t* raw, lane_t* coins, Py_ssize_t n, Scale scale) noexcept nogil:
    """Writes `raw` to `coins` (out), by adding and subtracting, which any vector unit can do."""
    # A SplitDouble's high part gets as many bits as leave the difference of two sums exact.
    cdef double split = rounder(scale.exponent + scale.bits + cr_bit_length(2 * n) - 53)
    cdef double low = rounder(scale.exponent)
    cdef lane_t coin
    cdef Py_ssize_t i
    for i in range(n * LANES):
        if raw_t is int64_t and lane_t is double:
            coin = from_pattern(raw[i] + to_pattern(low)) - low
        elif raw_t is int64_t:
            assign(&coin, raw[i])
        elif lane_t is SplitDouble:
            coin.high = (raw[i] + split) - split
            coin.low = raw[i] - coin.high
            (<double*>coins)[2 * PLANE + i] = raw[i]  # the key, for a greedy opponent
        elif lane_t is int64_t:
            coin = low_word(raw[i], scale.exponent)
        else:
            coin = <lane_t>raw[i]
        store(coins, i, coin)


cdef inline int64_t as_score(raw_t _kind, lane_t value, int exponent) noexcept nogil:
    """The value as a cell of a result column. Adding 0.0 turns a negative zero into a plain one."""
    if lane_t is SplitDouble:
        return to_pattern(value.high + value.low + 0.0)
    elif raw_t is int64_t:
        return <int64_t>value
    elif lane_t is double:
        return to_pattern(value + 0.0)
    else:
        return to_pattern(<double>value * power_of_two(exponent))


cdef inline void play_lanes(
    lane_t* best, const lane_t* coins, raw_t kind, Lanes* rows, Dp dp, int exponent
) noexcept nogil:
    cdef Py_ssize_t n = rows.n, i
    cdef lane_t totals[LANES]
    cdef lane_t first, second
    # Sums and maxima run down the tile in place, so that each is one loop that vectorises.
    assign(&first, 0)
    for i in range(LANES):
        store(best, i, first)
    for i in range(n * LANES):
        store(best, i + LANES, plus(load(best, i), load(coins, i)))
    for i in range(LANES):
        totals[i] = load(best, n * LANES + i)
    cdef Width width = INT32 if lane_t is int32_t else INT64 if lane_t is int64_t else DOUBLE
    dp.solve_tile(width, lane_t is SplitDouble, n, rows.rules)
    cdef Py_ssize_t last_game = (n - 1) * LANES if rows.rules.circular else 0
    for i in range(last_game):
        store(best, i + LANES, larger(load(best, i), load(best, i + LANES)))
    for i in range(LANES):
        first = load(best, last_game + i)
        second = minus(totals[i], first)
        rows.scores[0][i] = as_score(kind, first, exponent)
        rows.scores[1][i] = as_score(kind, second, exponent)
        rows.scores[2][i] = as_score(kind, minus(first, second), exponent)


cdef inline void solve_as(
    lane_t* coins, const raw_t* raw, Lanes* rows, Dp dp, Scale scale
) noexcept nogil:
    """`coins` is the memory of `dp`, which the robber borrows too. Its second half has totals."""
    cdef lane_t* best = <lane_t*>(<double*>coins + PLANE // 2)
    cdef Py_ssize_t n = rows.n, gap = min(rows.gap, n), i
    convert(raw, coins, n, scale)
    if rows.job == GAME:
        play_lanes(best, coins, raw[0], rows, dp, scale.exponent)
        return
    fill_table(best, coins, n, gap)
    if rows.job == ROBBER_MASK:
        walk_table(best, coins, n, gap, rows.or_equal, rows.taken)
        return
    for i in range(LANES):
        rows.scores[0][i] = as_score(raw[0], load(best, n * LANES + i), scale.exponent)


cdef inline bint solve_lanes(const raw_t* raw, Lanes* rows, Dp dp) noexcept nogil:
    """Fills `rows.scores` or `rows.taken`; or returns False, if the rows are better solved apart.

    All the rows share one scale, and the narrowest type that is exact at it.
    """
    cdef Extent extent = no_extent()
    cdef Scale scale
    if raw_t is double:
        extend(&extent, raw, rows.n * LANES)
        scale = scale_of(extent)
    else:
        scale = Scale(integer_bits(raw, rows.n * LANES), 0, False)
    cdef int sum_bits = cr_bit_length(rows.n | 2)
    cdef Width width = narrowest(scale.bits + sum_bits)
    if not -SAFE_EXPONENT < scale.exponent < SAFE_EXPONENT:
        return False
    if width <= INT64 and rows.n > CACHED_COINS:
        return False
    if width == INT32 and raw_t is int64_t:
        solve_as(<int32_t*>dp.cells, raw, rows, dp, scale)
    elif width <= DOUBLE:
        solve_as(<double*>dp.cells, raw, rows, dp, scale)
    elif width == INT64:
        solve_as(<int64_t*>dp.cells, raw, rows, dp, scale)
    elif raw_t is double and scale.bits + 2 * (sum_bits + 1) <= 2 * 53:
        solve_as(<SplitDouble*>dp.cells, raw, rows, dp, scale)
    else:
        return False
    return True
