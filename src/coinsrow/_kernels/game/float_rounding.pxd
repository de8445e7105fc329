# Ziv's rounding test (_numeric/rounding.pxd) for the game: how far floats are cut so that their
# sums fit a kernel, and the retry with more bits. O(1) time when the test passes.

from libc.stdint cimport int64_t

from coinsrow._core cimport Dp, Rules
from coinsrow._kernels.game.block_extrema cimport SMALL_BITS
from coinsrow._kernels.game.fusion_bigint cimport fuse_bigint
from coinsrow._kernels.rows.scores cimport DECLINED, FLOATS, exact_scores
from coinsrow._numeric.arithmetic cimport Totals, int128, minus, to_int128
from coinsrow._numeric.bigint cimport BigInt, add, copy, nearest_double, subtract
from coinsrow._numeric.cpu cimport cr_bit_length
from coinsrow._numeric.floats cimport ROUNDED_BITS
from coinsrow._numeric.rounding cimport ExactScores, cut_to, round_scores
from coinsrow._numeric.split cimport has_keys, splittable_bits
from coinsrow._numeric.strided cimport FLOAT, WIDEST_SUM, StridedRow, fits_int128


cdef inline StridedRow cut_for_fusion(const StridedRow* row) noexcept nogil:
    """The measured row, with its coins cut if that is needed for 128 bits to hold their sums."""
    if fits_int128(row):
        return row[0]
    cdef int scanned = SMALL_BITS - 1 + ROUNDED_BITS  # the most that `choose_split` takes
    return cut_to(row, min(scanned, WIDEST_SUM - cr_bit_length(row.size)))


cdef inline int fuse_exactly(const StridedRow* row, void* _options, int64_t* out) except -1 nogil:
    cdef BigInt total, margin, twice_first
    fuse_bigint(row, &total, &margin)
    copy(&twice_first, &total)
    add(&twice_first, &margin)
    subtract(&total, &margin)  # twice the second player's share
    out[0] = nearest_double(&twice_first, row.scale.exponent - 1)
    out[1] = nearest_double(&total, row.scale.exponent - 1)
    out[2] = nearest_double(&margin, row.scale.exponent)
    return 0


cdef inline void three_scores(Totals totals, int128* scores) noexcept nogil:
    scores[0], scores[1] = totals.first, totals.second
    scores[2] = minus(totals.first, totals.second)


cdef inline int score_totals(const StridedRow* row, Totals totals, int128* scores) noexcept nogil:
    """Writes the scores of a row that was not cut, and returns the outcome."""
    three_scores(totals, scores)
    return exact_scores(row, scores, 3)


cdef inline int score_game(
    const StridedRow* row, const StridedRow* cut, Totals totals, ExactScores retry, int128* scores
) except -1 nogil:
    """Writes the row's three scores, given the totals of its cut, and returns the outcome."""
    cdef int64_t patterns[3]
    cdef int k
    if not cut.scale.rounds:
        return score_totals(row, totals, scores)
    three_scores(totals, scores)
    if not round_scores(row, cut, scores, 3, retry, NULL, patterns):
        return DECLINED
    for k in range(3):
        scores[k] = to_int128(patterns[k])
    return FLOATS


cdef inline int score_by_dp(
    Dp dp, const StridedRow* row, Rules rules, Py_ssize_t threads, int128* scores
) except -1 nogil:
    """Floats are cut to fit SplitDouble, and then int128, until the rounding test passes."""
    cdef int bits = WIDEST_SUM - cr_bit_length(row.size), outcome = DECLINED
    cdef StridedRow cut
    cdef Totals totals
    if row.kind == FLOAT and (has_keys(row) or not rules.greedy):
        cut = cut_to(row, splittable_bits(row, bits))
        dp.solve(&cut, rules, threads, &totals)
        outcome = score_game(row, &cut, totals, NULL, scores)
    if outcome == DECLINED and (fits_int128(row) or not rules.greedy):  # int128 has no keys
        cut = cut_to(row, bits)
        dp.solve(&cut, rules, threads, &totals)
        outcome = score_game(row, &cut, totals, NULL, scores)
    return outcome
