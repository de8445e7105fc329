# Arithmetic that reads the same on machine numbers and on wider ones, so a kernel is written once.

from libc.stdint cimport int32_t, int64_t, uint64_t

from coinsrow._numeric.cpu cimport VECTOR_BYTES, cr_bit_length, cr_keep_larger


# A two's complement 128-bit integer, spelled out because MSVC has none.
cdef struct int128:
    uint64_t low
    int64_t high


# A number as high + low. Each part leaves enough bits unused that sums of highs, and sums of lows,
# never round. Unlike `int128`, it vectorises.
cdef struct SplitDouble:
    double high, low


# A *tile* holds TILE_LANES short rows of one length side by side: item k of a row is at
# k * TILE_LANES + lane. An array of SplitDouble is a plane of highs and then a plane of lows.
cdef enum:
    TILE_LANES = 16  # several vectors' worth, to hide the wait for each result
    TILE_COINS = 1024  # the longest row
    # In doubles, for a tile of coins and one of totals. Each has room for a ring, laid out twice,
    # and more: enough for the strips of a ring of 2,048 coins, and 37 cache lines past whole pages,
    # so that no two start at one place in a 4 kB page and compete for the same sets of L1.
    PLANE = 2 * (2 * TILE_COINS * TILE_LANES + 16 * 512 + 37 * 8)


cdef struct Totals:
    int128 first, second


cdef enum Width:
    INT32, DOUBLE, INT64, INT128


ctypedef fused number:
    int32_t
    double
    int64_t
    int128
    SplitDouble

ctypedef fused cell_t:
    int32_t
    double
    int64_t
    int128

ctypedef fused lane_t:
    int32_t
    double
    int64_t
    SplitDouble

ctypedef fused sum_t:
    int64_t
    int128


cdef inline number plus(number a, number b) noexcept nogil:
    if number is int128:
        a.low += b.low
        a.high += b.high + (a.low < b.low)
        return a
    elif number is SplitDouble:
        a.high += b.high
        a.low += b.low
        return a
    else:
        return a + b


cdef inline number minus(number a, number b) noexcept nogil:
    if number is int128:
        a.high -= b.high + (a.low < b.low)
        a.low -= b.low
        return a
    elif number is SplitDouble:
        a.high -= b.high
        a.low -= b.low
        return a
    else:
        return a - b


cdef inline bint less(number a, number b) noexcept nogil:
    if number is int128:
        return a.high - (a.low < b.low) < b.high  # no sum comes near 2**127
    elif number is SplitDouble:
        return a.high - b.high < b.low - a.low
    else:
        return a < b


cdef inline sum_t pick(Py_ssize_t condition, sum_t if_one, sum_t if_zero) noexcept nogil:
    """`if_one if condition else if_zero` without a branch. `condition` must be 0 or 1."""
    cdef int64_t mask = -<int64_t>condition
    if sum_t is int128:
        if_zero.low ^= (if_one.low ^ if_zero.low) & <uint64_t>mask
        if_zero.high ^= (if_one.high ^ if_zero.high) & mask
        return if_zero
    else:
        return if_zero ^ ((if_one ^ if_zero) & mask)


cdef inline number larger(number a, number b) noexcept nogil:
    if number is int128:
        return a if cr_keep_larger(&a, &b) else pick(less(b, a), a, b)
    else:
        return a if less(b, a) else b


cdef inline number smaller(number a, number b) noexcept nogil:
    if number is int128:
        return pick(less(a, b), a, b)
    else:
        return a if less(a, b) else b


cdef inline void assign(number* target, int64_t value) noexcept nogil:
    if number is int128:
        target.low = <uint64_t>value
        target.high = -<int64_t>(value < 0)
    elif number is SplitDouble:
        target.high, target.low = <double>value, 0
    else:
        target[0] = <number>value


cdef inline number load(const number* numbers, Py_ssize_t index) noexcept nogil:
    if number is SplitDouble:
        return SplitDouble((<double*>numbers)[index], (<double*>numbers)[index + PLANE])
    else:
        return numbers[index]


cdef inline void store(number* numbers, Py_ssize_t index, number value) noexcept nogil:
    if number is SplitDouble:
        (<double*>numbers)[index], (<double*>numbers)[index + PLANE] = value.high, value.low
    else:
        numbers[index] = value


cdef inline number* moved(number* numbers, Py_ssize_t places) noexcept nogil:
    """The same array, from this index on."""
    if number is SplitDouble:
        return <SplitDouble*>(<double*>numbers + places)
    else:
        return numbers + places


cdef inline int128 widen(cell_t value) noexcept nogil:
    cdef int128 result
    if cell_t is int128:
        result = value
    else:
        assign(&result, <int64_t>value)
    return result


cdef inline int128 to_int128(int64_t value) noexcept nogil:
    return widen(value)


cdef inline void narrow(sum_t* target, int128 value) noexcept nogil:
    if sum_t is int128:
        target[0] = value
    else:
        target[0] = <int64_t>value.low


cdef inline uint64_t size_bits(int64_t value) noexcept nogil:
    """A number below 2**k exactly when -2**k <= value < 2**k. OR several to bound them all."""
    return <uint64_t>(~value if value < 0 else value)


cdef inline bint fits(int128 value, int bits) noexcept nogil:
    """Whether -2**bits <= value < 2**bits, for up to 63 bits."""
    cdef int64_t low = <int64_t>value.low
    return value.high == -<int64_t>(low < 0) and size_bits(low) >> bits == 0


cdef inline int128 shifted_left(int64_t value, int64_t bits) noexcept nogil:
    """By 0 to 63 bits."""
    return int128(<uint64_t>value << bits, value >> 1 >> (63 - bits))


cdef inline int128 shifted_right(int128 value, int bits) noexcept nogil:
    """By 1 to 127 bits, rounding down."""
    if bits >= 64:
        return to_int128(value.high >> (bits - 64))
    return int128(value.low >> bits | <uint64_t>value.high << (64 - bits), value.high >> bits)


cdef inline int bit_length(int128 magnitude) noexcept nogil:
    return 64 + cr_bit_length(magnitude.high) if magnitude.high else cr_bit_length(magnitude.low)


cdef inline Width narrowest(int bits) noexcept nogil:
    """The type that holds every integer of magnitude below 2**bits."""
    if bits <= 31:
        return INT32
    if bits <= 53 and VECTOR_BYTES < 64:  # before AVX-512, int64 has no vector min and max
        return DOUBLE
    return INT64 if bits <= 63 else INT128


cdef inline sum_t halved(sum_t value) noexcept nogil:
    """Rounded down."""
    if sum_t is int128:
        return shifted_right(value, 1)
    else:
        return value >> 1


cdef inline sum_t first_share(sum_t total, sum_t margin) noexcept nogil:
    """(total + margin) / 2, without forming the sum, which might overflow."""
    return plus(halved(total), minus(margin, halved(margin)))


cdef inline Totals share_out(sum_t total, sum_t margin) noexcept nogil:
    cdef sum_t first = first_share(total, margin)
    return Totals(widen(first), widen(minus(total, first)))
