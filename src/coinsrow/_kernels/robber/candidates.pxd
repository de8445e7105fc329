# What the robber chooses among. A *candidate* is the run of `width` houses that starts at a place.
# Its value is their exact sum, or minus that for the least total, and it is *barred* if it covers
# a house that is not allowed. With a width of 1, candidates are just the houses.
#
# They are read in order, a chunk at a time, by a sliding window sum: O(1) each, whatever the width.
# A barred house may hold anything, even NaN. It then reads as some integer, which the sum adds and
# later takes away again; sums wrap, so nothing of it stays.

from libc.stdint cimport INT64_MIN, int64_t, uint32_t, uint64_t

from coinsrow._numeric.arithmetic cimport int128, minus, pick, plus, to_int128
from coinsrow._numeric.bigint cimport (
    BigInt, Term, add, add_term, bits_from, clear, is_negative, is_zero, to_term
)
from coinsrow._numeric.cpu cimport count_work, cr_bit_length
from coinsrow._numeric.floats cimport split_at_64, suits_rounders, to_pattern
from coinsrow._numeric.strided cimport (
    FLOAT, StridedRow, fetch_raw, integer_bits, part_of, raw_t, shifted_value
)


cdef enum:
    CHUNK = 256  # candidates that are read at a time


cdef struct Line:
    StridedRow row  # measured; `size + width - 1` houses
    Py_ssize_t size, width
    Py_ssize_t gap  # candidates that stay untaken between two picks; with `behind`, at most
    const uint32_t* behind  # unless NULL: how many of those just before each one it rules out
    const char* allowed  # unless NULL: house i is allowed if allowed[i * step] is not 0
    Py_ssize_t step
    bint negates
    int bits  # no value's magnitude is above 2**bits
    # Values count 2**shift times over, and if that is more than once, each that is not positive
    # loses 1. That breaks ties against such picks, and changes nothing else.
    int shift


# Integers as low and high words; or for big integers, as the digits and the shift of a `Term`.
cdef struct Words:
    int64_t lows[CHUNK]
    int64_t highs[CHUNK]


# A total in a big integer, with an estimate of its top bits that settles most comparisons.
cdef struct Estimated:
    uint64_t estimate
    BigInt* exact


ctypedef fused total_t:
    int64_t
    int128
    Estimated


cdef struct Candidates:
    const Line* line
    int128 charge  # taken from each value
    int128 barred_value  # stands for a barred candidate's, whatever the charge
    # The chunk. For big integers `values` only holds each candidate's last house, without a charge.
    Words values, first_houses
    int64_t barred[CHUNK]  # 1 or 0
    int bits  # for int64 only: what the largest value needs
    # The next candidate but for its last house: its sum, and how many at its end are allowed.
    int128 window
    BigInt big_window
    Py_ssize_t streak


cdef inline Line part_of_line(const Line* line, Py_ssize_t start, Py_ssize_t stop) noexcept nogil:
    cdef Line part = line[0]
    part.row, part.size = part_of(&line.row, start, stop + line.width - 1), stop - start
    if line.allowed:
        part.allowed += start
    return part


cdef inline void clear_for(BigInt* number, const Line* line) noexcept nogil:
    """Zero, with room for a sum of values, each times a shift and a charge of up to n.

    Those two only come with a count, below 2**31. The 10 bits are for signs, and for a charge that
    overshoots (`can_fall` in count_lagrangian.pxd).
    """
    cdef int size_bits = cr_bit_length(line.size)
    clear(number, line.bits + size_bits + 2 * min(size_bits, 31) + 10)


cdef inline void convert_raw(
    const total_t* kind, const raw_t* houses, Py_ssize_t count, const Line* line, Words* out
) noexcept nogil:
    cdef int64_t shift = line.shift, exponent = line.row.scale.exponent
    cdef uint64_t negates = line.negates
    cdef Term term
    cdef double sign = -1 if negates else 1
    cdef Py_ssize_t i
    # Rounders do not cut a value; and a NaN that is summed must read alike twice.
    cdef bint needs_bits = line.row.scale.rounds or (line.allowed and line.width > 1)
    if raw_t is double and total_t is not Estimated:
        if not needs_bits and suits_rounders(line.row.scale.bits + shift, exponent):
            for i in range(count):
                put_word(kind, out, i, split_at_64(sign * houses[i], exponent - shift))
            return
    for i in range(count):
        if total_t is Estimated:
            if raw_t is double:
                term = to_term(to_pattern(houses[i]) ^ negates << 63, exponent - shift)
            elif negates and houses[i] == INT64_MIN:
                term = Term(-(INT64_MIN // 2), shift + 1)
            else:
                term = Term(-houses[i] if negates else houses[i], shift)
            out.lows[i], out.highs[i] = term.digits, term.shift
        else:
            put_word(kind, out, i, shifted_value(houses[i], negates, shift, exponent))


cdef inline void convert_houses(
    const total_t* kind, const Line* line, Py_ssize_t start, Py_ssize_t count, Words* out
) noexcept nogil:
    cdef int64_t scratch[CHUNK]
    if line.row.kind == FLOAT:
        convert_raw(kind, fetch_raw(&line.row, start, count, <double*>scratch), count, line, out)
    else:
        convert_raw(kind, fetch_raw(&line.row, start, count, &scratch[0]), count, line, out)


cdef inline int128 word_at(const total_t* _kind, const Words* words, Py_ssize_t i) noexcept nogil:
    """An int64 has no high word, and the low one alone gives the right low word of any sum."""
    return int128(words.lows[i], words.highs[i] if total_t is int128 else 0)


cdef inline void put_word(
    const total_t* _kind, Words* words, Py_ssize_t i, int128 value
) noexcept nogil:
    words.lows[i] = value.low
    if total_t is int128:
        words.highs[i] = value.high


cdef inline void read_chunk(
    const total_t* kind, Candidates* candidates, Py_ssize_t start, Py_ssize_t count
) noexcept nogil:
    """Reads the next `count` candidates, up to CHUNK, which begin at `start`."""
    cdef const Line* line = candidates.line
    cdef Words* values = &candidates.values
    cdef Py_ssize_t streak = candidates.streak, width = line.width, step = line.step, i
    cdef const char* allowed = line.allowed
    cdef int128 window = candidates.window, charge = candidates.charge
    cdef int128 instead = candidates.barred_value, value
    cdef int64_t top
    # If one chunk holds both the first and the last houses, they are converted only once.
    cdef Py_ssize_t lead = width - 1 if total_t is not Estimated and count + width <= CHUNK else 0
    cdef const Words* lasts = &candidates.first_houses if lead else values
    if not lead:
        convert_houses(kind, line, start + width - 1, count, values)
    if width > 1:
        convert_houses(kind, line, start, count + lead, &candidates.first_houses)
    if allowed:
        for i in range(count):
            streak = (streak + 1) & -<Py_ssize_t>(allowed[(start + width - 1 + i) * step] != 0)
            candidates.barred[i] = streak < width
        candidates.streak = streak
    if total_t is not Estimated:
        if width > 1:
            for i in range(count):
                window = plus(window, word_at(kind, lasts, i + lead))
                put_word(kind, values, i, window)
                window = minus(window, word_at(kind, &candidates.first_houses, i))
            candidates.window = window
        if line.shift:
            for i in range(count):
                value = minus(word_at(kind, values, i), to_int128(1))
                top = value.high if total_t is int128 else <int64_t>value.low
                put_word(kind, values, i, word_at(kind, values, i) if top >= 0 else value)
        if charge.low or charge.high:
            for i in range(count):
                put_word(kind, values, i, minus(word_at(kind, values, i), charge))
        if allowed:
            for i in range(count):
                value = pick(candidates.barred[i], instead, word_at(kind, values, i))
                put_word(kind, values, i, value)
    if total_t is int64_t:
        candidates.bits = integer_bits(values.lows, count)


cdef inline int open_candidates(
    const total_t* kind, Candidates* candidates, const Line* line, int128 charge
) except -1 nogil:
    """Adds up the houses of the first candidate but its last."""
    cdef int128 window = to_int128(0)
    cdef Py_ssize_t chunk, count, i
    candidates.line, candidates.streak = line, 0
    candidates.charge, candidates.barred_value = charge, to_int128(-1)
    if total_t is Estimated:
        clear_for(&candidates.big_window, line)
    for chunk in range((line.width - 1 + CHUNK - 1) // CHUNK):
        count = min(CHUNK, line.width - 1 - chunk * CHUNK)
        convert_houses(kind, line, chunk * CHUNK, count, &candidates.values)
        for i in range(count):
            if total_t is Estimated:
                add_term(
                    &candidates.big_window, candidates.values.lows[i], candidates.values.highs[i]
                )
            else:
                window = plus(window, word_at(kind, &candidates.values, i))
        count_work(count)
    candidates.window = window
    for i in range(line.width - 1 if line.allowed else 0):
        candidates.streak = candidates.streak + 1 if line.allowed[i * line.step] else 0
    return 0


# In big integers, a candidate of the chunk is added up only if it is wanted. Call `enter` before
# `estimate_of` and `add_value`, and `leave` after them, for each candidate in turn.

cdef inline void enter(Candidates* candidates, Py_ssize_t i) noexcept nogil:
    if candidates.line.width > 1:
        add_term(&candidates.big_window, candidates.values.lows[i], candidates.values.highs[i])


cdef inline void leave(Candidates* candidates, Py_ssize_t i) noexcept nogil:
    if candidates.line.width > 1:
        add_term(
            &candidates.big_window,
            -candidates.first_houses.lows[i], candidates.first_houses.highs[i],
        )


cdef inline bint is_barred(const Candidates* candidates, Py_ssize_t i) noexcept nogil:
    return candidates.line.allowed != NULL and candidates.barred[i] != 0


cdef inline uint64_t estimate_of(
    const Candidates* candidates, Py_ssize_t i, int64_t unit
) noexcept nogil:
    """The value in units of 2**unit, rounded down, and wrapped to 64 bits."""
    cdef int64_t up = candidates.values.highs[i] - unit
    if candidates.line.width > 1:
        return bits_from(&candidates.big_window, <int>unit)
    return <uint64_t>(candidates.values.lows[i] >> min(max(-up, 0), 63)) << (max(up, 0) & 63)


cdef inline void add_value(
    BigInt* total, const Candidates* candidates, Py_ssize_t i
) noexcept nogil:
    cdef bint is_loss = candidates.values.lows[i] <= 0
    if candidates.line.width > 1:
        add(total, &candidates.big_window)
        is_loss = is_negative(&candidates.big_window) or is_zero(&candidates.big_window)
    else:
        add_term(total, candidates.values.lows[i], candidates.values.highs[i])
    if candidates.line.shift and is_loss:
        add_term(total, -1, 0)
