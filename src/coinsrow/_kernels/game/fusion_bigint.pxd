# The walks of fusion_block.pxd on measured floats of any range, in big integers that are sized for
# the row's sums. O(n) time and O(1) memory. A walker holds the point's distances from the two
# records, so a coin costs two short additions.

from coinsrow._numeric.bigint cimport (
    BigInt, Term, add, add_term, clear, compare, copy, is_negative, subtract, to_term, zero
)
from coinsrow._numeric.cpu cimport BLOCK, count_step, cr_bit_length
from coinsrow._numeric.floats cimport to_pattern
from coinsrow._numeric.strided cimport StridedRow, fetch_raw, mirrored


cdef struct Reader:
    StridedRow row
    size_t place
    const double* block
    double scratch[BLOCK]


cdef struct BigIntWalker:
    Reader reader  # from this walker's end to the peak
    int closing  # how many of the peak's two records are still to come
    bint last_was_high, has_coin
    BigInt clearances[2]  # of the point: above the lowest odd one, and below the highest even one
    BigInt minus_coin


cdef inline Term read_coin(Reader* reader) noexcept nogil:
    cdef Py_ssize_t place = reader.place, offset = reader.place % BLOCK
    if offset == 0:
        reader.block = fetch_raw(
            &reader.row, place, min(BLOCK, reader.row.size - place), &reader.scratch[0]
        )
    reader.place += 1
    return to_term(to_pattern(reader.block[offset]), reader.row.scale.exponent)


cdef inline Py_ssize_t find_peak(Reader* reader, BigInt* total) except -1 nogil:
    """The index of the peak. Adds the coins to `total`, which must be zero."""
    cdef BigInt below_highest
    cdef Py_ssize_t peak = 0, i
    cdef Term coin
    copy(&below_highest, total)
    for i in range(reader.row.size):
        coin = read_coin(reader)
        add_term(total, coin.digits, coin.shift)
        add_term(&below_highest, coin.digits if i & 1 else -coin.digits, coin.shift)
        if i & 1 and is_negative(&below_highest):
            zero(&below_highest)
            peak = i + 1
        count_step(i, 4)
    return peak


cdef inline void pass_record(BigIntWalker* walker, bint is_high) noexcept nogil:
    walker.has_coin, walker.last_was_high = walker.last_was_high != is_high, is_high
    if walker.has_coin:
        copy(&walker.minus_coin, &walker.clearances[0])
        add(&walker.minus_coin, &walker.clearances[1])


cdef inline int advance(BigIntWalker* walker) except -1 nogil:
    """Finds the next coin of the residue, if there is one."""
    cdef Py_ssize_t left = walker.reader.row.size - walker.reader.place
    cdef Term coin
    cdef bint is_high
    walker.has_coin = False
    while left and not walker.has_coin:
        coin, is_high = read_coin(&walker.reader), left & 1
        left -= 1
        add_term(&walker.clearances[is_high], coin.digits, coin.shift)
        add_term(&walker.clearances[1 - is_high], -coin.digits, coin.shift)
        if is_negative(&walker.clearances[is_high]):
            pass_record(walker, is_high)
            zero(&walker.clearances[is_high])
        count_step(left, 8)
    while walker.closing and not walker.has_coin:
        walker.closing -= 1
        pass_record(walker, walker.closing)
    return 0


cdef inline int start_walk(
    BigIntWalker* walker, StridedRow row, Py_ssize_t count, const BigInt* nothing
) except -1 nogil:
    cdef Term end
    row.size = count
    walker.reader.row, walker.reader.place, walker.closing = row, 0, 2 if count else 0
    copy(&walker.clearances[0], nothing)
    copy(&walker.clearances[1], nothing)
    if count:
        end = read_coin(&walker.reader)
        add_term(&walker.clearances[0], -end.digits, end.shift)
    # From an odd end, the walk has already stepped down to the first even point.
    walker.reader.place = walker.last_was_high = count % 2
    return advance(walker)


cdef inline int fuse_bigint(const StridedRow* row, BigInt* total, BigInt* margin) except -1 nogil:
    """Writes `total` and `margin`, in units of the row's scale."""
    cdef BigIntWalker left, right
    cdef BigIntWalker* larger
    cdef bint first_moves = True
    clear(total, row.scale.bits + cr_bit_length(row.size) + 3)  # with room for total + margin
    copy(margin, total)
    left.reader.row, left.reader.place = row[0], 0
    cdef Py_ssize_t peak = find_peak(&left.reader, total)
    start_walk(&left, row[0], peak, margin)
    start_walk(&right, mirrored(row[0]), row.size - peak, margin)
    while left.has_coin or right.has_coin:
        larger = &left if left.has_coin else &right
        if left.has_coin and right.has_coin and compare(&left.minus_coin, &right.minus_coin) > 0:
            larger = &right
        if first_moves:
            subtract(margin, &larger.minus_coin)
        else:
            add(margin, &larger.minus_coin)
        first_moves = not first_moves
        advance(larger)
    return 0
