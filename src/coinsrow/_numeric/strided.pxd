# Reads a row of any type and stride as integers, a block at a time, so that the other kernels see
# only integers. To *measure* a row is to find its `Scale`, in one pass, which floats need first.

from libc.stdint cimport (
    INT64_MAX, int16_t, int32_t, int64_t, int8_t, uint16_t, uint32_t, uint64_t, uint8_t, uintptr_t
)
from libc.string cimport memcpy

from coinsrow._numeric.arithmetic cimport (
    int128, less, minus, narrow, plus, shifted_left, sum_t, to_int128
)
from coinsrow._numeric.bigint cimport Term, unsigned_term
from coinsrow._numeric.cpu cimport (
    BLOCK, count_step, count_work, cr_bit_length, cr_zeroes_subnormals
)
from coinsrow._numeric.floats cimport (
    UNPLAYABLE_BITS, Extent, Scale, extend, no_extent, rounded_to, scale_of, split_at_64,
    suits_rounders, to_pattern, widen_subnormal,
)


cdef enum:
    WIDEST_SUM = 123  # bits; the kernels need the rest of the 128 for differences and signs


cdef enum Kind:
    SIGNED, UNSIGNED, BOOL, FLOAT


cdef struct StridedRow:
    const char* data
    Py_ssize_t size
    Py_ssize_t stride
    Py_ssize_t item_size
    Kind kind
    Scale scale  # of floats, once they are measured


ctypedef fused raw_t:
    int64_t
    double

ctypedef fused stored_t:
    int8_t
    uint8_t
    int16_t
    uint16_t
    int32_t
    uint32_t
    int64_t
    float
    double


cdef inline StridedRow int64_row(const int64_t* coins, Py_ssize_t size) noexcept nogil:
    return StridedRow(
        <const char*>coins, size, stride=8, item_size=8, kind=SIGNED, scale=Scale(0, 0, False)
    )


cdef inline StridedRow part_of(
    const StridedRow* row, Py_ssize_t start, Py_ssize_t stop
) noexcept nogil:
    cdef StridedRow part = row[0]
    part.data, part.size = row.data + start * row.stride, stop - start
    return part


cdef inline StridedRow mirrored(StridedRow row) noexcept nogil:
    if row.size:
        row.data += (row.size - 1) * row.stride
        row.stride = -row.stride
    return row


cdef inline bint lies_ready(const StridedRow* row, Kind kind) noexcept nogil:
    """Whether the row is an aligned, contiguous array of 8-byte values of this kind."""
    return (
        row.item_size == 8 and row.stride == 8 and row.kind == kind and <uintptr_t>row.data % 8 == 0
    )


cdef inline void convert(
    stored_t coin, const char* data, Py_ssize_t stride, Py_ssize_t count, raw_t* out
) noexcept nogil:
    """Widen values of the type of `coin`."""
    cdef Py_ssize_t i
    # memcpy allows unaligned buffers; a constant stride lets a loop vectorise.
    if stride == <Py_ssize_t>sizeof(stored_t):
        for i in range(count):
            memcpy(&coin, data + i * sizeof(stored_t), sizeof(stored_t))
            out[i] = <raw_t>coin
    elif stride == -<Py_ssize_t>sizeof(stored_t):
        for i in range(count):
            memcpy(&coin, data - i * sizeof(stored_t), sizeof(stored_t))
            out[i] = <raw_t>coin
    else:
        for i in range(count):
            memcpy(&coin, data + i * stride, sizeof(stored_t))
            out[i] = <raw_t>coin


cdef inline void fetch_integers(
    const StridedRow* row, Py_ssize_t start, Py_ssize_t count, int64_t* scratch
) noexcept nogil:
    """A uint64 too large reads as INT64_MAX."""
    cdef const char* data = row.data + start * row.stride
    cdef Py_ssize_t i
    if row.item_size == 8:
        convert(<int64_t>0, data, row.stride, count, scratch)
        if row.kind == UNSIGNED:
            for i in range(count):
                scratch[i] = INT64_MAX if scratch[i] < 0 else scratch[i]
    elif row.item_size == 4 and row.kind == SIGNED:
        convert(<int32_t>0, data, row.stride, count, scratch)
    elif row.item_size == 4:
        convert(<uint32_t>0, data, row.stride, count, scratch)
    elif row.item_size == 2 and row.kind == SIGNED:
        convert(<int16_t>0, data, row.stride, count, scratch)
    elif row.item_size == 2:
        convert(<uint16_t>0, data, row.stride, count, scratch)
    elif row.kind == SIGNED:
        convert(<int8_t>0, data, row.stride, count, scratch)
    else:
        convert(<uint8_t>0, data, row.stride, count, scratch)
        if row.kind == BOOL:
            for i in range(count):
                scratch[i] = scratch[i] != 0


cdef inline void fetch_float32(
    const char* data, Py_ssize_t stride, Py_ssize_t count, double* scratch
) noexcept nogil:
    cdef uint32_t pattern
    cdef Py_ssize_t i
    convert(<float>0, data, stride, count, scratch)
    if cr_zeroes_subnormals():
        for i in range(count):
            if scratch[i] == 0:
                memcpy(&pattern, data + i * stride, sizeof(pattern))
                scratch[i] = widen_subnormal(pattern)


cdef inline const raw_t* fetch_raw(
    const StridedRow* row, Py_ssize_t start, Py_ssize_t count, raw_t* scratch
) noexcept nogil:
    """Coins from `start` on, unscaled, in place or in `scratch`."""
    cdef const char* data = row.data + start * row.stride
    if lies_ready(row, FLOAT if raw_t is double else SIGNED):
        return <const raw_t*>data
    if raw_t is int64_t:
        fetch_integers(row, start, count, scratch)
    elif row.item_size == 8:
        convert(<double>0, data, row.stride, count, scratch)
    else:
        fetch_float32(data, row.stride, count, scratch)
    return scratch


cdef inline const int64_t* fetch_words(
    const StridedRow* row, Py_ssize_t start, Py_ssize_t count, int64_t* scratch
) noexcept nogil:
    """As `fetch_raw`, for a row of either kind: integers, or the patterns of doubles."""
    if row.kind == FLOAT:
        return <const int64_t*>fetch_raw(row, start, count, <double*>scratch)
    return fetch_raw(row, start, count, scratch)


cdef inline const raw_t* fetch_on_scale(
    const StridedRow* row, Py_ssize_t start, Py_ssize_t count, raw_t* scratch
) noexcept nogil:
    """As `fetch_raw`, but floats are multiples of the scale's unit even if it rounds them."""
    cdef const raw_t* coins = fetch_raw(row, start, count, scratch)
    cdef int exponent = row.scale.exponent
    cdef Py_ssize_t i
    if raw_t is double:
        if row.scale.rounds:
            for i in range(count):
                scratch[i] = rounded_to(coins[i], exponent)
            return scratch
    return coins


cdef inline int128 shifted_value(
    raw_t value, uint64_t negates, int64_t shift, int64_t exponent
) noexcept nogil:
    """The value in units of 2**exponent, times 2**shift, and negated if `negates` is 1.

    It reads a float by its bits, and has no branch, so that it vectorises.
    """
    cdef uint64_t sign = negates, near, far
    cdef Term term
    cdef int128 size
    if raw_t is int64_t:
        size = shifted_left(value, shift)
    else:
        term = unsigned_term(to_pattern(value), exponent - shift)
        sign ^= <uint64_t>to_pattern(value) >> 63
        near = <uint64_t>term.digits << (term.shift & 63)
        far = <uint64_t>term.digits >> 1 >> (~term.shift & 63)
        size = int128(near if term.shift < 64 else 0, far if term.shift < 64 else near)
    return plus(int128(size.low ^ (0 - sign), size.high ^ (0 - sign)), int128(sign, 0))


cdef inline void recast(
    raw_t _kind, const StridedRow* row, Py_ssize_t start, Py_ssize_t count, sum_t* out
) noexcept nogil:
    cdef raw_t scratch[BLOCK]
    cdef const raw_t* coins = fetch_on_scale(row, start, count, &scratch[0])
    cdef int exponent = row.scale.exponent
    cdef Py_ssize_t i
    if raw_t is double:
        if suits_rounders(row.scale.bits, exponent):
            for i in range(count):
                narrow(&out[i], split_at_64(coins[i], exponent))
            return
    for i in range(count):
        narrow(&out[i], shifted_value(coins[i], False, 0, exponent))


cdef inline const sum_t* fetch(
    const StridedRow* row, Py_ssize_t start, Py_ssize_t count, sum_t* scratch
) noexcept nogil:
    """Up to BLOCK coins from `start` on, as integers, in place or in `scratch`."""
    if sum_t is int64_t:
        if row.kind != FLOAT:
            return fetch_raw(row, start, count, scratch)
    if row.kind == FLOAT:
        recast(<double>0, row, start, count, scratch)
    else:
        recast(<int64_t>0, row, start, count, scratch)
    return scratch


cdef inline int integer_bits(const int64_t* coins, Py_ssize_t count) noexcept nogil:
    """The least k with -2**k <= coin < 2**k for all."""
    cdef uint64_t sign_changes = 0
    cdef Py_ssize_t i
    for i in range(count):
        sign_changes |= <uint64_t>coins[i] ^ <uint64_t>coins[i] << 1
    return cr_bit_length(sign_changes >> 1)


cdef inline int measure(StridedRow* row, const char* allowed) except -1 nogil:
    """Finds the row's scale. Returns 0 if a coin is not finite, or an integer beyond int64.

    `allowed`, unless NULL, has a byte for each coin. A float counts only where that is not 0.
    """
    cdef int64_t scratch[BLOCK]
    cdef const int64_t* words
    cdef Extent extent = no_extent()
    cdef Py_ssize_t block, start, count, i
    cdef int bits = 0
    for block in range((row.size + BLOCK - 1) // BLOCK):
        start, count = block * BLOCK, min(BLOCK, row.size - block * BLOCK)
        count_work(count)
        words = fetch_words(row, start, count, scratch)
        if row.kind != FLOAT:
            bits = max(bits, integer_bits(words, count))
            continue
        if allowed:
            for i in range(count):
                scratch[i] = words[i] & -<int64_t>(allowed[start + i] != 0)
            words = scratch
        extend(&extent, <const double*>words, count)
    row.scale = scale_of(extent) if row.kind == FLOAT else Scale(bits, 0, False)
    return row.scale.bits != UNPLAYABLE_BITS and is_int64(row)


cdef inline int is_playable(StridedRow* row) except -1 nogil:
    """As `measure`, but integers are spared the pass, and get no scale."""
    return measure(row, NULL) if row.kind == FLOAT else is_int64(row)


cdef inline bint fits_int128(const StridedRow* row) noexcept nogil:
    """Whether 128 bits are enough for the game on this measured row."""
    return row.scale.bits + cr_bit_length(row.size) <= WIDEST_SUM


cdef inline void add_block(
    const sum_t* coins, Py_ssize_t count, int128* gains, int128* losses
) noexcept nogil:
    cdef int128 up = gains[0], down = losses[0]
    cdef Py_ssize_t i
    for i in range(count):
        if sum_t is int64_t:
            up = plus(up, int128(<uint64_t>max(coins[i], 0), 0))
            down = plus(down, int128(0 - <uint64_t>min(coins[i], 0), 0))
        elif less(coins[i], to_int128(0)):
            down = minus(down, coins[i])
        else:
            up = plus(up, coins[i])
    gains[0], losses[0] = up, down


cdef inline int add_up(const StridedRow* row, int128* total, int128* magnitude) except -1 nogil:
    """The sum of the coins, and the sum of their magnitudes, which bounds every score."""
    cdef int128 scratch[BLOCK]
    cdef int128 gains = to_int128(0), losses = to_int128(0)
    cdef Py_ssize_t block, count
    for block in range((row.size + BLOCK - 1) // BLOCK):
        count = min(BLOCK, row.size - block * BLOCK)
        if row.scale.bits > 63:  # a single coin may be beyond int64
            add_block(fetch(row, block * BLOCK, count, &scratch[0]), count, &gains, &losses)
        else:
            add_block(fetch(row, block * BLOCK, count, <int64_t*>scratch), count, &gains, &losses)
        count_work(BLOCK)
    total[0] = minus(gains, losses)
    magnitude[0] = plus(gains, losses)
    return 0


cdef inline int is_int64(StridedRow* row) except -1 nogil:
    cdef uint64_t coin, seen = 0
    cdef Py_ssize_t i
    if row.item_size == 8 and row.kind == UNSIGNED:
        for i in range(row.size):
            memcpy(&coin, row.data + i * row.stride, 8)
            seen |= coin
            count_step(i, 1)
    return seen >> 63 == 0
