# What a kernel gives for a row: an outcome, and a score or three as int128.

from libc.math cimport isfinite
from libc.stdint cimport int64_t

from coinsrow._numeric.arithmetic cimport fits, int128, to_int128
from coinsrow._numeric.floats cimport to_double, to_pattern
from coinsrow._numeric.strided cimport FLOAT, StridedRow


# The outcomes, as in contract.py. The scores are integers, nothing, or the patterns of doubles.
cdef enum:
    INTEGERS, DECLINED, FLOATS


# The statuses of capi.pxd. Cimporting it would import it.
cdef enum:
    OK, DOES_NOT_FIT, OUT_OF_MEMORY, NEGATIVE_COUNT


cdef inline int exact_scores(const StridedRow* row, int128* scores, int count) noexcept nogil:
    """Takes `scores` (in, out) from units of the row's scale to its kind of number."""
    cdef double rounded
    cdef int k
    if row.kind != FLOAT or row.size == 0:  # an empty row holds no float
        return INTEGERS
    for k in range(count):
        rounded = to_double(scores[k], row.scale.exponent)
        if not isfinite(rounded):
            return DECLINED
        scores[k] = to_int128(to_pattern(rounded))
    return FLOATS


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
