# The walks of fusion_block.pxd on a long row, skipping each block whose extrema show that it holds
# no record, or only one kind. The two halves of the residue are merged as they appear.
#
# O(n) time, and a Summary for each block. The row's sums must fit WIDEST_SUM bits (strided.pxd).

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from coinsrow._kernels.game.block_extrema cimport (
    SMALL_BITS, Summary, block_size, count_blocks, summarise_int128
)
from coinsrow._kernels.game.fusion_block cimport fuse_block, walk_pairs
from coinsrow._numeric.arithmetic cimport (
    INT128, Totals, fits, int128, larger, less, minus, narrow, narrowest, pick, plus, share_out,
    sum_t, to_int128, widen,
)
from coinsrow._numeric.cpu cimport BLOCK, count_work, cr_bit_length
from coinsrow._numeric.strided cimport FLOAT, StridedRow, fetch, int64_row, integer_bits, mirrored


cdef struct Scan:
    const StridedRow* row
    Summary* blocks
    Py_ssize_t peak
    int128 total, end_point  # the last even point
    bint small  # whether int64 holds every point and every difference of two


cdef struct Walker:
    StridedRow row  # the paired coins, in the order in which this walker meets them
    const Summary* block
    Py_ssize_t place, goal
    int128 point, high, low
    bint backward, last_was_high, done


cdef inline int128 coin_at(const StridedRow* row, Py_ssize_t index) noexcept nogil:
    cdef int128 scratch
    return fetch(row, index, 1, &scratch)[0]


cdef inline Scan join_summaries(const StridedRow* row, Summary* blocks) noexcept nogil:
    """Finds the total and the peak. Rewrites the rough summaries that might hold the peak."""
    cdef int128 point = to_int128(0), highest = point, evens = point, reached
    cdef Scan scan
    cdef Py_ssize_t block, peak_block = -1, count, pair
    scan.row, scan.blocks, scan.peak, scan.small = row, blocks, 0, True
    for block in range(count_blocks(row.size)):
        reached = plus(point, blocks[block].high)
        if blocks[block].rough and less(highest, reached):
            summarise_int128(row, block, &blocks[block])
            reached = plus(point, blocks[block].high)
        if less(highest, reached):
            highest, peak_block = reached, block
        point = plus(point, blocks[block].change)
        evens = plus(evens, blocks[block].evens)
        # A small block moves a point by up to 2**60, so two points then differ by up to 2**62.
        scan.small &= blocks[block].small and fits(point, 60)
    scan.end_point = point
    scan.total = minus(plus(evens, evens), point)
    if row.size % 2:
        scan.total = plus(scan.total, coin_at(row, row.size - 1))
        scan.small &= fits(coin_at(row, row.size - 1), SMALL_BITS)

    cdef int128 scratch[BLOCK]
    cdef const int128* coins
    if peak_block >= 0:
        count = block_size(row, peak_block)
        coins = fetch(row, peak_block * BLOCK, count, &scratch[0])
        point = to_int128(0)
        for pair in range(count // 2):
            point = plus(point, minus(coins[2 * pair], coins[2 * pair + 1]))
            if not less(point, blocks[peak_block].high):
                scan.peak = peak_block * BLOCK + 2 * pair + 2
                break
    return scan


cdef inline Walker start_walker(const Scan* scan, bint backward) noexcept nogil:
    cdef Walker walker
    cdef Py_ssize_t n = scan.row.size
    walker.row = scan.row[0]
    walker.row.size = n - n % 2
    walker.block, walker.backward = scan.blocks, backward
    walker.place, walker.goal, walker.point = 0, scan.peak, to_int128(0)
    if backward:
        walker.row = mirrored(walker.row)
        walker.block += count_blocks(n)
        walker.goal = walker.row.size - scan.peak
        walker.point = scan.end_point
    walker.high = walker.low = walker.point
    # From an odd end, the walk has already stepped down to the first even point.
    walker.last_was_high = backward and n % 2
    walker.done = walker.goal == 0 and not walker.last_was_high
    if not walker.done:
        walker.low = plus(walker.point, coin_at(scan.row, n - 1 if backward else 0))
    return walker


cdef inline bint keeps_falling(int64_t last, const int64_t* coins) noexcept nogil:
    """Whether a block of small coins never rises. It subtracts, since that vectorises.

    Without this test, a sorted row takes three quarters as long again.
    """
    cdef uint64_t rises = <uint64_t>last - <uint64_t>coins[0]
    cdef Py_ssize_t i
    if rises >> 63 or coins[0] < coins[1] or coins[1] < coins[2] or coins[2] < coins[3]:
        return False
    for i in range(1, BLOCK):
        rises |= <uint64_t>coins[i - 1] - <uint64_t>coins[i]
    return rises >> 63 == 0


cdef inline Py_ssize_t open_block(Walker* walker, Py_ssize_t count, sum_t* out) noexcept nogil:
    cdef sum_t scratch[BLOCK]
    cdef const sum_t* coins = fetch(&walker.row, walker.place, count, &scratch[0])
    cdef sum_t point, high, low
    narrow(&point, walker.point)
    narrow(&high, walker.high)
    narrow(&low, walker.low)
    if sum_t is int64_t:
        # On the side of a valley nothing fuses, so the coins are the residue as they stand.
        if count == BLOCK and walker.last_was_high and point == high:
            if keeps_falling(low - high, coins):
                out[0] = low - high
                memcpy(out + 1, coins, (count - 1) * sizeof(int64_t))
                high += <int64_t>walker.block.change.low * (-1 if walker.backward else 1)
                walker.point = walker.high = widen(high)
                walker.low = widen(high + coins[count - 1])
                return count
    count = walk_pairs(coins, 1, count // 2, &point, &high, &low, &walker.last_was_high, out)
    walker.point, walker.high, walker.low = widen(point), widen(high), widen(low)
    return count


cdef inline Py_ssize_t reach_record(Walker* walker, bint is_high, sum_t* out) noexcept nogil:
    narrow(out, minus(walker.low, walker.high))
    cdef bint changed = walker.last_was_high != is_high
    walker.last_was_high = is_high
    return changed


cdef inline Py_ssize_t next_coins(Walker* walker, sum_t* out) except -1 nogil:
    """Writes the residue's next coins and returns how many: up to BLOCK + 2, and 0 at the end."""
    cdef Py_ssize_t found = 0, count, kinds
    cdef int128 base, high, low
    while found == 0 and walker.place < walker.goal:
        count_work(BLOCK // 4)
        if walker.backward:
            walker.block -= 1
            count = (walker.row.size - walker.place - 1) % BLOCK + 1
            base = minus(walker.point, walker.block.change)
        else:
            count = BLOCK
            base = walker.point
        high, low = plus(base, walker.block.high), plus(base, walker.block.low)
        kinds = less(walker.high, high) + less(low, walker.low)  # of record in this block: 0 to 2
        if count > walker.goal - walker.place or kinds + walker.block.rough > 1:
            count = min(count, walker.goal - walker.place)
            found = open_block(walker, count, out)
        else:
            if less(walker.high, high):
                found = reach_record(walker, True, out)
                walker.high = high
            elif less(low, walker.low):
                found = reach_record(walker, False, out)
                walker.low = low
            walker.point = base if walker.backward else plus(base, walker.block.change)
        walker.place += count
        walker.block += not walker.backward
    if found == 0 and not walker.done:
        # The peak counts as a high record even when it only ties, and closes the last coin.
        found = reach_record(walker, True, out)
        found += reach_record(walker, False, out + found)
        walker.done = True
    return found


cdef inline int merge_walks(sum_t lead, const Scan* scan, Totals* out) except -1 nogil:
    """Takes the larger end of the residue until none is left. `lead`, the last mover's, is 0."""
    cdef Walker left = start_walker(scan, False), right = start_walker(scan, True)
    cdef sum_t[BLOCK + 2 + 1] lefts, rights  # the last is loaded, but never played
    cdef sum_t left_end, right_end
    cdef Py_ssize_t i = 0, j = 0, left_count = 0, right_count = 0, take_right
    while True:
        if i == left_count:
            i, left_count = 0, next_coins(&left, &lefts[0])
        if j == right_count:
            j, right_count = 0, next_coins(&right, &rights[0])
        if left_count and right_count:
            # Loading the coins behind the ends early halves the wait from step to step.
            lefts[left_count], rights[right_count] = lead, lead
            left_end, right_end = lefts[i], rights[j]
            while i < left_count and j < right_count:
                take_right = less(left_end, right_end)
                lead = minus(larger(right_end, left_end), lead)
                left_end = pick(take_right, left_end, lefts[i + 1])
                right_end = pick(take_right, rights[j + 1], right_end)
                i += 1 - take_right
                j += take_right
        elif left_count or right_count:
            while i < left_count:
                lead = minus(lefts[i], lead)
                i += 1
            while j < right_count:
                lead = minus(rights[j], lead)
                j += 1
        else:
            break
    cdef int128 margin = widen(lead) if scan.row.size % 2 else minus(to_int128(0), widen(lead))
    out[0] = share_out(scan.total, margin)
    return 0


cdef inline Totals fuse_one_block(const StridedRow* row) noexcept nogil:
    """A row of up to BLOCK coins needs no summaries."""
    cdef int64_t scratch[BLOCK]
    cdef StridedRow fetched = row[0]
    cdef int bits = row.scale.bits
    if row.size <= 0:
        return Totals(to_int128(0), to_int128(0))
    if row.kind != FLOAT:
        fetched = int64_row(fetch(row, 0, row.size, &scratch[0]), row.size)
        bits = integer_bits(<const int64_t*>fetched.data, row.size)
    if narrowest(bits + cr_bit_length(row.size)) == INT128:
        return fuse_block(to_int128(0), &fetched)
    return fuse_block(<int64_t>0, &fetched)
