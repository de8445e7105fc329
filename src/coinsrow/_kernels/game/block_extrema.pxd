# Block extrema for fusion_scan.pxd: the range of the points in each block, in one O(n) pass.
#
# Small coins are read in streams (block_extrema.h), where int64 holds a block's points. So are
# floats, each split into a small upper part times 2**shift, and a rest. The rests are only summed,
# so the extrema may be off by half of 2**shift a coin, and are widened by that much. Any other
# block takes 128 bits, which hold the sums of every row that is fused.

from libc.stdint cimport INT64_MAX, int64_t

from coinsrow._numeric.arithmetic cimport (
    int128, larger, minus, plus, shifted_left, smaller, to_int128
)
from coinsrow._numeric.cpu cimport BLOCK, count_work
from coinsrow._numeric.floats cimport ROUNDED_BITS, SUBNORMAL_EXPONENT, rounder, to_pattern
from coinsrow._numeric.streams cimport LOOK_AHEAD, STREAMS, Streams, blocks_apart
from coinsrow._numeric.strided cimport FLOAT, SIGNED, StridedRow, fetch, fetch_on_scale, lies_ready


cdef extern from "block_extrema.h" nogil:
    enum:
        SMALL_BITS "CR_SMALL_BITS"

    ctypedef struct LaneExtrema "cr_lane_extrema":
        int64_t coarse, fine
        int64_t[STREAMS] high, low, change, evens, spill
        int64_t[2][STREAMS] rests

    void cr_find_extrema(const Streams* streams, LaneExtrema* out)


# A block's points are measured from the point at its start.
cdef struct Summary:
    int128 high  # the highest even point, both ends included
    int128 low  # the lowest odd point
    int128 change
    int128 evens  # the sum of the coins at even places
    bint small  # whether every coin is within 2**SMALL_BITS
    bint rough  # whether `high` and `low` are only bounds


cdef inline Py_ssize_t count_blocks(Py_ssize_t coins) noexcept nogil:
    """Blocks hold whole pairs; an odd last coin belongs to none."""
    return (coins - coins % 2 + BLOCK - 1) // BLOCK


cdef inline Py_ssize_t block_size(const StridedRow* row, Py_ssize_t block) noexcept nogil:
    return min(BLOCK, row.size - row.size % 2 - block * BLOCK)


cdef inline void summarise_int128(
    const StridedRow* row, Py_ssize_t block, Summary* out
) noexcept nogil:
    cdef int128 scratch[BLOCK]
    cdef Py_ssize_t count = block_size(row, block), pair
    cdef const int128* coins = fetch(row, block * BLOCK, count, &scratch[0])
    cdef int128 point = to_int128(0), high = point, evens = point, low = point
    for pair in range(count // 2):
        point = plus(point, coins[2 * pair])
        low = smaller(point, low) if pair else point
        point = minus(point, coins[2 * pair + 1])
        high = larger(point, high)
        evens = plus(evens, coins[2 * pair])
    out[0] = Summary(high, low, point, evens, False, False)


cdef inline bint join_lanes(
    const LaneExtrema* found, int first, int stop, int shift, Summary* out
) noexcept nogil:
    """Summarises the block that these lanes share. Returns False unless its coins are small."""
    cdef int64_t high = 0, low = INT64_MAX, point = 0, evens = 0, even_rests = 0, odd_rests = 0
    cdef int lane
    for lane in range(first, stop):
        if found.spill[lane]:
            return False
        high, low = max(high, point + found.high[lane]), min(low, point + found.low[lane])
        point += found.change[lane]
        evens += found.evens[lane]
        even_rests += found.rests[0][lane]
        odd_rests += found.rests[1][lane]
    out.small, out.rough = shift == 0, shift != 0
    cdef int64_t doubt = BLOCK // 2 if out.rough else 0
    out.high, out.low = shifted_left(high + doubt, shift), shifted_left(low - doubt, shift)
    out.change = plus(shifted_left(point, shift), to_int128(even_rests - odd_rests))
    out.evens = plus(shifted_left(evens, shift), to_int128(even_rests))
    return True


cdef inline int choose_split(const StridedRow* row, LaneExtrema* out) noexcept nogil:
    """Writes the rounders, and returns the shift; or -1 if the row's floats cannot be split."""
    cdef int exponent = row.scale.exponent
    cdef int shift = max(row.scale.bits - (SMALL_BITS - 1), 0)  # an upper part may round up
    out.coarse = out.fine = 0
    if row.kind != FLOAT:
        return 0
    # The CPU may flush subnormals to zero, and a coin plus its rounder must be finite.
    if shift > ROUNDED_BITS or exponent == SUBNORMAL_EXPONENT or exponent + shift + 53 > 1023:
        return -1
    out.coarse, out.fine = to_pattern(rounder(exponent + shift)), to_pattern(rounder(exponent))
    return shift


cdef inline int summarise_blocks(
    const StridedRow* row, Summary* out, Py_ssize_t start, Py_ssize_t stop
) except -1 nogil:
    """Writes out[start:stop]. Blocks that can be read in place take a lane each, far apart."""
    cdef int64_t scratch[BLOCK]
    cdef const int64_t* coins
    cdef Streams streams
    cdef LaneExtrema found
    cdef Py_ssize_t first, block, count, apart, stop_in_place = 0
    cdef int shift = choose_split(row, &found), lane, parts
    if shift >= 0 and lies_ready(row, FLOAT if found.coarse else SIGNED) and not row.scale.rounds:
        stop_in_place = min(stop, row.size // BLOCK)
    streams.count, streams.pace = BLOCK, sizeof(int64_t)
    while stop_in_place - start >= STREAMS:
        apart = blocks_apart(stop_in_place - start)
        for first in range(start, start + apart):
            count_work(BLOCK)
            for lane in range(STREAMS):
                streams.items[lane] = <const int64_t*>row.data + (first + lane * apart) * BLOCK
                streams.ahead[lane] = <const char*>streams.items[lane] + LOOK_AHEAD
            cr_find_extrema(&streams, &found)
            for lane in range(STREAMS):
                block = first + lane * apart
                if not join_lanes(&found, lane, lane + 1, shift, &out[block]):
                    summarise_int128(row, block, &out[block])
        start += apart * STREAMS

    # The lanes share each other block, if it is full, and prefetch the next in one stream.
    for block in range(start, stop):
        count_work(BLOCK // 4)
        count = block_size(row, block)
        parts = STREAMS if count == BLOCK else 1
        if shift >= 0:
            if found.coarse:
                coins = <const int64_t*>fetch_on_scale(row, block * BLOCK, count, <double*>scratch)
            else:
                coins = fetch(row, block * BLOCK, count, &scratch[0])
            streams.count, streams.pace = count // parts, parts * sizeof(int64_t)
            for lane in range(STREAMS):
                streams.items[lane] = coins + lane % parts * streams.count
                streams.ahead[lane] = row.data + (block + 1) * BLOCK * row.stride
            cr_find_extrema(&streams, &found)
        if shift < 0 or not join_lanes(&found, 0, parts, shift, &out[block]):
            summarise_int128(row, block, &out[block])
    return 0
