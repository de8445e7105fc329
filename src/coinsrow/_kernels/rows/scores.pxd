# What a kernel gives for a row: an outcome, and a score or three as int128.

from libc.stdint cimport int64_t

from coinsrow._numeric.arithmetic cimport fits, int128, to_int128
from coinsrow._numeric.bigint cimport is_finite
from coinsrow._numeric.floats cimport to_double, to_pattern
from coinsrow._numeric.rounding cimport round_cut
from coinsrow._numeric.strided cimport FLOAT, StridedRow


# The outcomes, as in contract.py. The scores are integers, nothing, or the patterns of doubles.
cdef enum:
    INTEGERS, DECLINED, FLOATS


# The statuses of capi.pxd. Cimporting it would import it.
cdef enum:
    OK, DOES_NOT_FIT, OUT_OF_MEMORY, NEGATIVE_COUNT


cdef inline int float_scores(const int64_t* patterns, int128* scores, int count) noexcept nogil:
    cdef int k
    for k in range(count):
        if not is_finite(patterns[k]):
            return DECLINED
        scores[k] = to_int128(patterns[k])
    return FLOATS


cdef inline int scale_back(const StridedRow* row, int128* scores, int count) except -1 nogil:
    """Takes `scores` (in, out) from units of the row's scale to its kind of number.

    It declines those beyond the range of floats, and those that a cut leaves in doubt.
    """
    cdef int64_t patterns[3]
    cdef int k
    if row.kind != FLOAT or row.size == 0:  # an empty row holds no float
        return INTEGERS
    if not row.scale.rounds:
        for k in range(count):
            patterns[k] = to_pattern(to_double(scores[k], row.scale.exponent))
    elif not round_cut(row, scores, count, patterns):
        return DECLINED
    return float_scores(patterns, scores, count)


cdef inline char store_scores(
    int outcome, const int128* scores, int count, int64_t** columns, Py_ssize_t index
) noexcept nogil:
    """Writes a row of a batch's columns, and returns its outcome there: they hold only 64 bits."""
    cdef int k
    for k in range(0 if outcome == DECLINED else count):
        if not fits(scores[k], 63):
            return DECLINED
        columns[k][index] = <int64_t>scores[k].low
    return outcome
