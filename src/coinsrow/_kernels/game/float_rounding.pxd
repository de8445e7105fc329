# Ziv's rounding test (_numeric/rounding.pxd) for the game: how far floats are cut so that their
# sums fit a kernel, and the retry with more bits. O(1) time when the test passes.

from libc.stdint cimport int64_t

from coinsrow._core cimport Dp, Rules
from coinsrow._kernels.game.block_extrema cimport SMALL_BITS
from coinsrow._kernels.game.fusion_bigint cimport fuse_bigint
from coinsrow._kernels.rows.scores cimport DECLINED, float_scores, scale_back
from coinsrow._numeric.arithmetic cimport Totals, int128, minus
from coinsrow._numeric.bigint cimport BigInt, add, copy, nearest_double, subtract
from coinsrow._numeric.cpu cimport cr_bit_length
from coinsrow._numeric.floats cimport ROUNDED_BITS
from coinsrow._numeric.rounding cimport cut_to
from coinsrow._numeric.split cimport has_keys, splittable_bits
from coinsrow._numeric.strided cimport FLOAT, WIDEST_SUM, StridedRow, fits_int128


cdef inline StridedRow cut_for_fusion(const StridedRow* row) noexcept nogil:
    """The measured row, with its coins cut if that is needed for 128 bits to hold their sums."""
    if fits_int128(row):
        return row[0]
    cdef int scanned = SMALL_BITS - 1 + ROUNDED_BITS  # the most that `choose_split` takes
    return cut_to(row, min(scanned, WIDEST_SUM - cr_bit_length(row.size)))


cdef inline int score_by_bigints(const StridedRow* row, int128* scores) except -1 nogil:
    """Writes the scores of measured floats of any range, and returns the outcome."""
    cdef BigInt total, margin, twice_first
    cdef int64_t patterns[3]
    fuse_bigint(row, &total, &margin)
    copy(&twice_first, &total)
    add(&twice_first, &margin)
    subtract(&total, &margin)  # twice the second player's share
    patterns[0] = nearest_double(&twice_first, row.scale.exponent - 1)
    patterns[1] = nearest_double(&total, row.scale.exponent - 1)
    patterns[2] = nearest_double(&margin, row.scale.exponent)
    return float_scores(patterns, scores, 3)


cdef inline int score_totals(const StridedRow* row, Totals totals, int128* scores) except -1 nogil:
    """Writes the three scores of a row, which may have been cut, and returns the outcome."""
    scores[0], scores[1] = totals.first, totals.second
    scores[2] = minus(totals.first, totals.second)
    return scale_back(row, scores, 3)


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
        outcome = score_totals(&cut, totals, scores)
    if outcome == DECLINED and (fits_int128(row) or not rules.greedy):  # int128 has no keys
        cut = cut_to(row, bits)
        dp.solve(&cut, rules, threads, &totals)
        outcome = score_totals(&cut, totals, scores)
    return outcome
