# Floats as integers times one power of two, and back. Only the last step back rounds.
#
# A double's *pattern* is its 64 bits: a sign, 11 of exponent with a bias of 1023, 52 of digits.
# Subnormals are read and written by their bits, since the CPU may be set to flush them to zero.

from libc.math cimport copysign, fabs
from libc.stdint cimport INT64_MAX, INT64_MIN, int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

from coinsrow._numeric.arithmetic cimport fits, int128, size_bits
from coinsrow._numeric.cpu cimport cr_bit_length


cdef enum:
    SUBNORMAL_EXPONENT = -1074  # the scale of any row with a set bit below the normal doubles
    ROUNDED_BITS = 51  # `rounder` is 1.5 * 2**52, so it stays in its binade within +-2**51
    UNPLAYABLE_BITS = 9999  # stands for infinity and NaN, so that no kernel takes them


# Every coin is an integer of magnitude up to 2**bits, times 2**exponent.
cdef struct Scale:
    int bits
    int exponent
    bint rounds  # if so, that is true only once the coins are rounded


# The bit patterns of two doubles: the largest magnitude seen, and the value of the lowest set bit.
cdef struct Extent:
    int64_t largest
    int64_t finest


cdef inline int64_t to_pattern(double value) noexcept nogil:
    cdef int64_t pattern
    memcpy(&pattern, &value, sizeof(double))
    return pattern


cdef inline double from_pattern(int64_t pattern) noexcept nogil:
    cdef double value
    memcpy(&value, &pattern, sizeof(double))
    return value


cdef inline double power_of_two(int exponent) noexcept nogil:
    return from_pattern(<int64_t>(exponent + 1023) << 52)


cdef inline double scaled(double value, int exponent) noexcept nogil:
    """value * 2**exponent, in two steps, since that power may be out of range."""
    return value * power_of_two(exponent // 2) * power_of_two(exponent - exponent // 2)


cdef inline double rounder(int exponent) noexcept nogil:
    """Adding this "magic number" rounds to a multiple of 2**exponent, left in the low bits.

    Few CPUs convert between int64 and double in vectors, but any can do this.
    """
    return 1.5 * power_of_two(52 + exponent)


cdef inline double rounded_to(double value, int exponent) noexcept nogil:
    """The nearest multiple of 2**exponent."""
    cdef double whole = power_of_two(52 + exponent)  # from here up, every double is one
    cdef double lift = copysign(whole if fabs(value) < whole else 0.0, value)
    return (value + lift) - lift


cdef inline int64_t in_units(double value, int exponent) noexcept nogil:
    """value / 2**exponent, rounded, if that is within 2**ROUNDED_BITS."""
    return to_pattern(value + rounder(exponent)) - to_pattern(rounder(exponent))


cdef inline int64_t low_word(double value, int exponent) noexcept nogil:
    """The low 64 bits of value / 2**exponent, a whole number within 2**(32 + ROUNDED_BITS)."""
    cdef double upper = value + rounder(exponent + 32)
    cdef double rest = value - (upper - rounder(exponent + 32))
    return <int64_t>((<uint64_t>to_pattern(upper) << 32) + in_units(rest, exponent))


cdef inline bint suits_rounders(int bits, int exponent) noexcept nogil:
    """Whether `split_at_64` takes numbers of so many bits. Its rounders must be normal doubles."""
    return bits < 64 + ROUNDED_BITS and abs(exponent) < 1023 - 64 - 53


cdef inline int128 split_at_64(double value, int exponent) noexcept nogil:
    """value / 2**exponent, a whole number, in under half the instructions of reading its bits."""
    cdef double top = rounder(exponent + 64), rest = value - ((value + top) - top)
    return int128(low_word(rest, exponent), in_units(value, exponent + 64) - (rest < 0))


cdef inline int64_t rank_of(double value) noexcept nogil:
    """An integer with the value's order and sign. Neighbouring doubles differ by 1."""
    cdef int64_t pattern = to_pattern(value)
    return INT64_MIN - pattern if pattern < 0 else pattern


cdef inline double from_rank(int64_t rank) noexcept nogil:
    return from_pattern(INT64_MIN - rank if rank < 0 else rank)


cdef inline void extend(Extent* extent, const double* coins, Py_ssize_t n) noexcept nogil:
    cdef int64_t largest = extent.largest, finest = extent.finest, size, lowest_bit
    cdef Py_ssize_t i
    for i in range(n):
        size = to_pattern(coins[i]) & INT64_MAX
        # For a power of two this may be as little as half of it, which costs one bit of width.
        lowest_bit = to_pattern(from_pattern(size) - from_pattern(size & (size - 1)))
        largest = max(largest, size)
        finest = min(finest, lowest_bit | (INT64_MAX if size == 0 else 0))  # zero has no set bit
    extent.largest, extent.finest = largest, finest


cdef inline Extent no_extent() noexcept nogil:
    return Extent(0, INT64_MAX)


cdef inline Scale scale_of(Extent extent) noexcept nogil:
    cdef Scale scale = Scale(0, 0, False)
    cdef int top = <int>(extent.largest >> 52)
    cdef int bottom = <int>(extent.finest >> 52)
    if top == 0x7FF:
        scale.bits = UNPLAYABLE_BITS
    elif extent.largest:
        scale.exponent = bottom - 1023 if bottom else SUBNORMAL_EXPONENT
        scale.bits = top - 1023 + 1 - scale.exponent
    return scale


cdef inline double widen_subnormal(uint32_t pattern) noexcept nogil:
    """The value of a float32 that is subnormal or zero."""
    return (pattern & 0x7FFFFF) * power_of_two(-126 - 23) * (-1 if pattern >> 31 else 1)


cdef inline double to_double(int128 integer, int exponent) noexcept nogil:
    """The nearest double to integer * 2**exponent."""
    cdef int64_t low = <int64_t>integer.low
    if exponent == SUBNORMAL_EXPONENT and fits(integer, 52):
        return from_pattern(INT64_MIN | -low if low < 0 else low)
    if fits(integer, 63):
        return scaled(<double>low, exponent)
    cdef int dropped = cr_bit_length(size_bits(integer.high)) + 1
    cdef uint64_t kept = <uint64_t>integer.high << (64 - dropped) | integer.low >> dropped
    # Setting the last bit if any was lost keeps a near tie from passing for a tie.
    kept |= integer.low << (64 - dropped) != 0
    return scaled(<double><int64_t>kept, exponent + dropped)
