# A row of integers as SplitDouble, which vectorises where int128 does not.
#
# A coin's low part is its last 53 - bit_length(n) bits, so that n of them add up to less than
# 2**53. Its high part is the rest, and has 53 bits above those. No sum or difference then rounds.

from libc.math cimport copysign
from libc.stdint cimport INT64_MAX, int64_t

from coinsrow._numeric.arithmetic cimport SplitDouble, bit_length, int128, minus, plus, widen
from coinsrow._numeric.cpu cimport cr_bit_length
from coinsrow._numeric.floats cimport from_pattern, to_double, to_pattern
from coinsrow._numeric.rounding cimport cut_to
from coinsrow._numeric.strided cimport FLOAT, StridedRow, add_up, fetch_raw, shifted_value


cdef inline int low_bits(Py_ssize_t n) noexcept nogil:
    return 53 - cr_bit_length(n)


cdef inline int excess_bits(int128 magnitude, Py_ssize_t n) noexcept nogil:
    """By how much a sum is too wide to split. Highs are rounded down, so they need a spare bit."""
    return bit_length(magnitude) - (low_bits(n) + 52)


cdef inline int splittable_bits(const StridedRow* row, int bits) except -1 nogil:
    """How many of these bits can stay. One more than the excess goes, as rounding may add one."""
    cdef StridedRow cut = cut_to(row, bits)
    cdef int128 total, magnitude
    add_up(&cut, &total, &magnitude)
    cdef int excess = excess_bits(magnitude, row.size)
    return cut.scale.bits - excess - 1 if excess > 0 else bits


cdef inline SplitDouble to_split(int128 coin, Py_ssize_t n) noexcept nogil:
    cdef int128 low = int128(coin.low & ((1ULL << low_bits(n)) - 1), 0)
    return SplitDouble(to_double(minus(coin, low), 0), to_double(low, 0))


cdef inline int128 from_split(SplitDouble total) noexcept nogil:
    return plus(shifted_value(total.high, False, 0, 0), widen(total.low))


# Split coins may have been cut, so a greedy opponent compares their *keys*.

cdef inline bint has_keys(const StridedRow* row) noexcept nogil:
    """Only floats below the highest exponent do."""
    return row.kind == FLOAT and row.scale.exponent + row.scale.bits <= 1023


cdef inline double key_at(const StridedRow* row, Py_ssize_t place) noexcept nogil:
    """The coin one exponent up, which keeps the order and is never subnormal."""
    cdef double value
    value = fetch_raw(row, place, 1, &value)[0]
    cdef int64_t size = to_pattern(value) & INT64_MAX
    return copysign(from_pattern(size + (1LL << 52)), value) if size else 0
