# Scores of floats that span more bits than a kernel holds: round, test, and retry in more bits.
#
# Only the rounded score is wanted. So the values are first cut to the top bits of the largest,
# which moves each by less than one unit. A score is a max or min of sums that take each value at
# most once, so it moves by less than one unit for each value that changed. If both ends of that
# range round to one double, that is the answer (Ziv's rounding test). Otherwise the row is solved
# again in big integers. The cost is O(1) when the test passes at once, as it nearly always does.

from libc.stdint cimport int64_t

from coinsrow._numeric.arithmetic cimport int128
from coinsrow._numeric.bigint cimport BigInt, add_int128, add_term, clear, nearest_double
from coinsrow._numeric.cpu cimport BLOCK, count_work
from coinsrow._numeric.floats cimport rounded_to, to_pattern
from coinsrow._numeric.strided cimport StridedRow, fetch_raw


cdef enum:
    # A unit is at least 2**62 times the smallest normal double, 2**-1022, so it does not matter
    # whether the CPU flushes subnormals to zero.
    LOWEST_EXPONENT = -960


cdef inline StridedRow cut_to(const StridedRow* row, int bits) noexcept nogil:
    """The measured row of floats, read to at most this many bits."""
    cdef StridedRow cut = row[0]
    cdef int top = row.scale.exponent + row.scale.bits
    if row.scale.bits > bits:
        cut.scale.exponent, cut.scale.rounds = max(top - bits, LOWEST_EXPONENT), True
        cut.scale.bits = max(top - cut.scale.exponent, 1)
    return cut


cdef inline bint round_alike(
    const int128* guesses, int count, int64_t error, int exponent, int64_t* patterns
) noexcept nogil:
    """Ziv's test: whether all within `error` of each guess, times 2**exponent, round to one double.

    If so, `patterns` (out) has those doubles.
    """
    cdef BigInt bound
    cdef int k
    for k in range(count):
        clear(&bound, 128)
        add_int128(&bound, guesses[k])
        add_term(&bound, -error, 0)
        patterns[k] = nearest_double(&bound, exponent)
        add_term(&bound, error, 1)
        if error and patterns[k] != nearest_double(&bound, exponent):
            return False
    return True


cdef inline Py_ssize_t count_changed(const StridedRow* cut) except -1 nogil:
    cdef double scratch[BLOCK]
    cdef const double* values
    cdef Py_ssize_t changed = 0, block, start, i
    cdef int unit = cut.scale.exponent
    for block in range((cut.size + BLOCK - 1) // BLOCK):
        start = block * BLOCK
        values = fetch_raw(cut, start, min(BLOCK, cut.size - start), &scratch[0])
        for i in range(min(BLOCK, cut.size - start)):  # the shift drops the sign of a zero
            changed += (to_pattern(rounded_to(values[i], unit)) ^ to_pattern(values[i])) << 1 != 0
        count_work(BLOCK)
    return changed


cdef inline int round_cut(
    const StridedRow* cut, const int128* scores, int count, int64_t* patterns
) except -1 nogil:
    """Ziv's test on the scores of a cut row. Only if it fails are the changed values counted."""
    if round_alike(scores, count, cut.size, cut.scale.exponent, patterns):
        return 1
    return round_alike(scores, count, count_changed(cut), cut.scale.exponent, patterns)
