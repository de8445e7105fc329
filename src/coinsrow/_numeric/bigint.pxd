# Fixed-size big integers, of as many 64-bit limbs as a row needs, for floats whose exponents lie
# far apart. Schoolbook arithmetic, in O(limbs) time. `nearest_double` rounds one correctly.
#
# They are two's complement, lowest limb first, and wrap at their own size. Operands share a size.

from libc.stdint cimport INT64_MAX, INT64_MIN, int64_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from coinsrow._numeric.arithmetic cimport int128
from coinsrow._numeric.cpu cimport cr_bit_length
from coinsrow._numeric.floats cimport SUBNORMAL_EXPONENT


cdef enum:
    # Doubles span 1,024 + 1,074 bits. The other 206 are for sums, and the robber's multipliers.
    MOST_LIMBS = 36
    INFINITE_EXPONENT = 0x7FF


cdef struct BigInt:
    int64_t size
    uint64_t limbs[MOST_LIMBS]


# The number digits * 2**shift.
cdef struct Term:
    int64_t digits
    int64_t shift


cdef inline Term unsigned_term(int64_t pattern, int64_t exponent) noexcept nogil:
    """A double's magnitude in units of 2**exponent, rounded down."""
    cdef int64_t biased = <uint64_t>pattern >> 52 & INFINITE_EXPONENT, normal = max(biased, 1)
    cdef int64_t shift = normal - 1 + SUBNORMAL_EXPONENT - exponent  # of the last of its 53 bits
    cdef uint64_t digits = (pattern & INT64_MAX) - ((normal - 1) << 52)
    return Term(digits >> min(max(-shift, 0), 63), max(shift, 0))


cdef inline Term to_term(int64_t pattern, int64_t exponent) noexcept nogil:
    cdef Term term = unsigned_term(pattern, exponent)
    term.digits = -term.digits if pattern < 0 else term.digits
    return term


cdef inline Py_ssize_t bytes_in_use(const BigInt* number) noexcept nogil:
    return (number.size + 1) * sizeof(uint64_t)


cdef inline void zero(BigInt* number) noexcept nogil:
    memset(number.limbs, 0, number.size * sizeof(uint64_t))


cdef inline void clear(BigInt* number, int bits) noexcept nogil:
    """Makes it zero, with room for magnitudes below 2**bits."""
    number.size = max(bits // 64 + 1, 2)
    zero(number)


cdef inline void copy(BigInt* target, const BigInt* source) noexcept nogil:
    memcpy(target, source, bytes_in_use(source))


cdef inline bint is_negative(const BigInt* number) noexcept nogil:
    return number.limbs[number.size - 1] >> 63


cdef inline int compare(const BigInt* a, const BigInt* b) noexcept nogil:
    """The sign of a - b."""
    cdef int64_t top = a.size - 1
    if is_negative(a) != is_negative(b):
        return is_negative(b) - is_negative(a)
    while top and a.limbs[top] == b.limbs[top]:
        top -= 1
    return (a.limbs[top] > b.limbs[top]) - (a.limbs[top] < b.limbs[top])


cdef inline void add_term(BigInt* number, int64_t digits, int64_t shift) noexcept nogil:
    """Adds digits * 2**shift, touching only the limbs that change."""
    cdef int64_t place = shift >> 6, size = number.size
    cdef uint64_t low = <uint64_t>digits << (shift & 63)
    cdef int64_t carry = digits >> 1 >> (63 - (shift & 63))
    while place < size:
        number.limbs[place] += low
        carry += number.limbs[place] < low
        if carry == 0 and place > shift >> 6:  # the second limb is too often needed to ask first
            return
        low, carry, place = carry, carry >> 63, place + 1


cdef inline void add_int128(BigInt* number, int128 value) noexcept nogil:
    add_term(number, <int64_t>value.low, 0)
    add_term(number, value.high + <int64_t>(value.low >> 63), 64)


cdef inline void add_flipped(BigInt* a, const BigInt* b, uint64_t flip) noexcept nogil:
    cdef uint64_t carry = flip & 1, limb, partial
    cdef int64_t place
    for place in range(a.size):
        limb = b.limbs[place] ^ flip
        partial = a.limbs[place] + limb
        a.limbs[place] = partial + carry
        carry = (partial < limb) | (partial + carry < carry)


cdef inline void add(BigInt* a, const BigInt* b) noexcept nogil:
    add_flipped(a, b, 0)


cdef inline void subtract(BigInt* a, const BigInt* b) noexcept nogil:
    add_flipped(a, b, ~<uint64_t>0)


cdef inline void multiply(BigInt* number, uint32_t factor) noexcept nogil:
    cdef uint64_t low, high = 0
    cdef int64_t place
    for place in range(number.size):
        low = <uint64_t><uint32_t>number.limbs[place] * factor + (high >> 32)
        high = (number.limbs[place] >> 32) * factor + (low >> 32)
        number.limbs[place] = high << 32 | <uint32_t>low


cdef inline void divide(BigInt* number, uint32_t divisor) noexcept nogil:
    """Rounds down. The number must not be negative."""
    cdef uint64_t high, low = 0
    cdef int64_t place
    for place in reversed(range(number.size)):
        if low or number.limbs[place]:
            high = (low % divisor) << 32 | number.limbs[place] >> 32
            low = (high % divisor) << 32 | <uint32_t>number.limbs[place]
            number.limbs[place] = (high // divisor) << 32 | low // divisor


cdef inline int length_of(const BigInt* number) noexcept nogil:
    """The least k with -2**k <= number < 2**k."""
    cdef uint64_t sign = 0 - <uint64_t>is_negative(number)
    cdef int top = <int>number.size - 1
    while top and number.limbs[top] == sign:
        top -= 1
    return 64 * top + cr_bit_length(number.limbs[top] ^ sign)


cdef inline bint is_zero(const BigInt* number) noexcept nogil:
    return length_of(number) == 0 and not is_negative(number)


cdef inline int128 lowest_limbs(const BigInt* number) noexcept nogil:
    return int128(number.limbs[0], <int64_t>number.limbs[1])


cdef inline uint64_t bits_from(const BigInt* number, int lowest) noexcept nogil:
    """The 64 bits from this one up, with zeros beyond the last limb."""
    cdef int place = lowest // 64, offset = lowest % 64
    cdef uint64_t above = number.limbs[place + 1] if place + 1 < number.size else 0
    return number.limbs[place] >> offset | above << 1 << (63 - offset)


cdef inline int64_t nearest_double(const BigInt* number, int exponent) noexcept nogil:
    """The bit pattern of number * 2**exponent, rounded half to even; infinity on overflow."""
    cdef BigInt size
    cdef uint64_t kept, lost
    cdef int place
    copy(&size, number)
    if is_negative(number):
        zero(&size)
        subtract(&size, number)
    cdef int length = length_of(&size), dropped = max(length - 53, SUBNORMAL_EXPONENT - exponent)
    if length == 0:
        return 0
    if dropped <= 0:
        kept = size.limbs[0] << -dropped
    else:
        kept = bits_from(&size, dropped - 1)
        lost = size.limbs[(dropped - 1) // 64] << 1 << (63 - (dropped - 1) % 64)
        for place in range((dropped - 1) // 64):
            lost |= size.limbs[place]
        kept = (kept >> 1) + (kept & 1 if lost | kept & 2 else 0)
    # The leading bit of `kept` adds the last 1 to the exponent's field.
    kept += <uint64_t>min(dropped + exponent - SUBNORMAL_EXPONENT, INFINITE_EXPONENT) << 52
    kept = min(kept, <uint64_t>INFINITE_EXPONENT << 52)
    return <int64_t>kept | (INT64_MIN if is_negative(number) else 0)


cdef inline bint is_finite(int64_t pattern) noexcept nogil:
    return pattern >> 52 & INFINITE_EXPONENT != INFINITE_EXPONENT
