# Pruning by block maxima, for a small count: only the blocks with the highest candidates matter.
#
# A block is at least the line's gap long, so a pick bars at most three. Of the best 3 * count
# blocks one is therefore always free, and no candidate outside them can be in the plan. They are
# found by a radix select, and copied. O(n) time.
#
# A candidate's *rank* is an int64 that has its order. A house's is exact. A run's is the sum of its
# houses in units so coarse that the sum fits, and is off by less than a unit for each. So every
# block within twice that of the last of the best is kept too.

from libc.stdint cimport INT64_MIN, int64_t, uint64_t
from libc.string cimport memcpy, memset

from coinsrow._kernels.robber.candidates cimport Line
from coinsrow._kernels.rows.workspace cimport MAXIMA, TOP_BLOCKS, Workspace, reserve
from coinsrow._numeric.cpu cimport BLOCK, count_work, cr_bit_length, cr_prefetch
from coinsrow._numeric.floats cimport ROUNDED_BITS, in_units, rank_of
from coinsrow._numeric.rounding cimport LOWEST_EXPONENT
from coinsrow._numeric.strided cimport FLOAT, StridedRow, fetch_raw, int64_row, raw_t


cdef enum:
    SHORTEST_BLOCK = 32  # houses; fewer do not repay a call of the vector loop
    SHORTEST_ROW = 2048  # the select costs 8 * 256 steps on any row
    WIDEST_RUN = 1 << 16  # which leaves a house 62 - 2 * 17 bits


cdef struct TopBlocks:
    # The best blocks, each with the next to keep them apart, end to end. For runs, a barred house
    # stands wherever blocks were left out.
    StridedRow row
    const char* allowed
    char* mask  # for that row
    Py_ssize_t block_size, blocks
    int64_t* starts  # for each block of the whole row, where it lies in `row`; or -1


cdef inline int64_t house_rank(raw_t value, int64_t flip) noexcept nogil:
    """With a `flip` of all ones, the order is reversed."""
    if raw_t is double:
        return rank_of(value) ^ flip
    else:
        return value ^ flip


cdef inline int64_t top_house(
    raw_t _kind, const Line* line, Py_ssize_t start, Py_ssize_t stop
) noexcept nogil:
    """The highest rank among these houses; INT64_MIN if none is allowed."""
    cdef raw_t scratch[BLOCK]
    cdef const raw_t* values
    cdef const char* allowed
    cdef int64_t top = INT64_MIN, flip = -<int64_t>line.negates, rank
    cdef Py_ssize_t count, i
    while start < stop:
        count = min(BLOCK, stop - start)
        values = fetch_raw(&line.row, start, count, &scratch[0])
        cr_prefetch(values, 4096)
        if line.allowed:
            allowed = line.allowed + start
            for i in range(count):
                rank = house_rank(values[i], flip)
                top = max(top, rank if allowed[i] else INT64_MIN)
        else:
            for i in range(count):
                top = max(top, house_rank(values[i], flip))
        start += count
    return top


cdef inline Py_ssize_t best_house(
    raw_t kind, const Line* line, int64_t* rank, Workspace* space
) except -1 nogil:
    """The first house of the highest rank, in a classic row that is not empty."""
    cdef Py_ssize_t best = 0, block, start
    cdef int64_t top
    rank[0] = INT64_MIN
    for block in range((line.size + BLOCK - 1) // BLOCK):
        start = block * BLOCK
        top = top_house(kind, line, start, min(start + BLOCK, line.size))
        count_work(BLOCK)
        if top > rank[0]:
            best, rank[0] = start, top
    while best + 1 < line.size and top_house(kind, line, best, best + 1) < rank[0]:
        best += 1
    return best


cdef inline int coarse_bits(const Line* line) noexcept nogil:
    """Of a house in a run. A barred one counts less than any run, and a run of those still fits."""
    return min(62 - 2 * cr_bit_length(line.width) - 1, ROUNDED_BITS - 1)


cdef inline int dropped_bits(const Line* line) noexcept nogil:
    return max(line.row.scale.bits - coarse_bits(line), 0)


cdef inline void coarsen_houses(
    raw_t _kind, const Line* line, Py_ssize_t start, Py_ssize_t count, int64_t* out
) noexcept nogil:
    cdef raw_t scratch[BLOCK]
    cdef const raw_t* values = fetch_raw(&line.row, start, count, &scratch[0])
    cdef int dropped = dropped_bits(line), unit = line.row.scale.exponent + dropped
    cdef int64_t flip = -<int64_t>line.negates
    cdef int64_t barred = -(1LL << (coarse_bits(line) + cr_bit_length(line.width) + 1))
    cdef Py_ssize_t i
    for i in range(count):
        if raw_t is double:
            out[i] = (in_units(values[i], unit) ^ flip) - flip
        else:
            out[i] = (values[i] >> dropped ^ flip) - flip
    cdef const char* allowed = line.allowed
    for i in range(count if allowed else 0):
        out[i] = out[i] if allowed[start + i] else barred


cdef inline int rank_runs(
    raw_t kind, const Line* line, Py_ssize_t block_size, int64_t* ranks, Workspace* space
) except -1 nogil:
    """Writes each block's highest rank, by a sliding window sum."""
    cdef int64_t[BLOCK] entering, leaving
    cdef int64_t window = 0, top = INT64_MIN
    cdef Py_ssize_t start = 0, left_in_block = block_size, count, done, stop, i
    while start < line.width - 1:
        count = min(BLOCK, line.width - 1 - start)
        coarsen_houses(kind, line, start, count, &entering[0])
        for i in range(count):
            window += entering[i]
        start += count
    start = 0
    while start < line.size:
        count, done = min(BLOCK, line.size - start), 0
        coarsen_houses(kind, line, start + line.width - 1, count, &entering[0])
        coarsen_houses(kind, line, start, count, &leaving[0])
        while done < count:
            stop = min(count, done + left_in_block)
            for i in range(done, stop):
                top = max(top, window + entering[i])
                window += entering[i] - leaving[i]
            ranks[0] = top
            left_in_block, done = left_in_block - (stop - done), stop
            if left_in_block == 0:
                ranks, left_in_block, top = ranks + 1, block_size, INT64_MIN
        count_work(count)
        start += count
    return 0


cdef inline int64_t select(const int64_t* ranks, Py_ssize_t n, Py_ssize_t* wanted) noexcept nogil:
    """The lowest of the `wanted` highest ranks, a byte at a time. Leaves how many equal it."""
    cdef Py_ssize_t counts[256]
    cdef uint64_t prefix = 0, key
    cdef Py_ssize_t i
    cdef int shift, digit
    for shift in range(56, -1, -8):
        memset(counts, 0, sizeof(counts))
        for i in range(n):
            key = <uint64_t>(ranks[i] ^ INT64_MIN) >> shift
            if key >> 8 == prefix:
                counts[key & 255] += 1
        digit = 255
        while counts[digit] < wanted[0]:
            wanted[0] -= counts[digit]
            digit -= 1
        prefix = prefix << 8 | digit
    return <int64_t>prefix ^ INT64_MIN


cdef inline bint has_few_top_blocks(const Line* line, Py_ssize_t count) noexcept nogil:
    """Whether 3 * count blocks, each with the next, are at most half the row."""
    cdef int unit = line.row.scale.exponent + dropped_bits(line)
    if line.behind or line.size < SHORTEST_ROW or line.width > WIDEST_RUN:
        return False
    if line.width > 1 and not LOWEST_EXPONENT <= unit <= 1023 - 53:  # `rounder` must be normal
        return False
    return count <= line.size // 2 // 6 // max(line.gap, SHORTEST_BLOCK)


cdef inline int copy_top_blocks(
    raw_t kind, const Line* line, Py_ssize_t count, TopBlocks* out, Workspace* space
) except -1 nogil:
    """Needs `has_few_top_blocks`, and a count above 0. Returns 0 if too many blocks are close."""
    cdef Py_ssize_t size = max(line.gap, SHORTEST_BLOCK), block, wanted = 3 * count, houses = 0
    cdef Py_ssize_t ranked = (line.size - 1) // size + 1, blocks = (line.row.size - 1) // size + 1
    cdef int64_t* ranks = <int64_t*>reserve(space, MAXIMA, blocks, sizeof(int64_t))
    if line.width > 1:
        rank_runs(kind, line, size, ranks, space)
    else:
        for block in range(ranked):
            ranks[block] = top_house(kind, line, block * size, min((block + 1) * size, line.size))
            count_work(size)
    cdef int64_t lowest = select(ranks, ranked, &wanted)
    cdef int64_t doubt = 2 * line.width if line.width > 1 and dropped_bits(line) else 0
    # INT64_MIN is the rank of a barred house, but also of one that is allowed and worth that.
    if lowest == INT64_MIN and (line.allowed or line.negates):
        return 0
    cdef bint is_best = False, follows, was_kept = False
    for block in range(blocks):
        follows = is_best
        if block >= ranked:
            is_best = False
        elif doubt:
            is_best = ranks[block] >= lowest - doubt
        else:
            is_best = ranks[block] > lowest or (ranks[block] == lowest and wanted > 0)
            wanted -= ranks[block] == lowest
        houses += was_kept and not (is_best or follows) and line.width > 1
        was_kept = is_best or follows
        ranks[block] = houses if was_kept else -1
        houses += min(size, line.row.size - block * size) if was_kept else 0
    if houses > line.row.size // 4 * 3:
        return 0
    out.block_size, out.blocks, out.starts = size, blocks, ranks
    # Zeroing what cannot be taken spares the bits that small floats would need.
    cdef bint may_zero = line.width == 1 and not line.negates and lowest > 0
    return copy_houses(kind, line, houses, lowest if may_zero else INT64_MIN, out, space)


cdef inline int copy_houses(
    raw_t _kind, const Line* line, Py_ssize_t houses, int64_t zeroed_below, TopBlocks* top,
    Workspace* space,
) except -1 nogil:
    cdef raw_t* listed = <raw_t*>reserve(space, TOP_BLOCKS, houses, sizeof(raw_t) + 2)
    cdef char* allowed = <char*>(listed + houses)
    cdef const raw_t* values
    cdef Py_ssize_t block, start, at, count, i
    memset(listed, 0, houses * (sizeof(raw_t) + 2))
    for block in range(top.blocks):
        start, at = block * top.block_size, top.starts[block]
        count = min(top.block_size, line.row.size - start) if at >= 0 else 0
        values = fetch_raw(&line.row, start, count, listed + max(at, 0))
        for i in range(count):
            allowed[at + i] = line.allowed == NULL or line.allowed[start + i] != 0
            if allowed[at + i] and house_rank(values[i], 0) >= zeroed_below:
                listed[at + i] = values[i]
            else:
                listed[at + i] = 0
    top.row = int64_row(<const int64_t*>listed, houses)
    if raw_t is double:
        top.row.kind = FLOAT
    top.allowed = allowed if line.allowed or line.width > 1 else NULL
    top.mask = allowed + houses
    return 1


cdef inline void copy_back(const TopBlocks* top, char* mask, Py_ssize_t candidates) noexcept nogil:
    cdef Py_ssize_t block, start, count
    for block in range(top.blocks):
        start = block * top.block_size
        if top.starts[block] >= 0 and start < candidates:
            count = min(top.block_size, candidates - start)
            memcpy(mask + start, top.mask + top.starts[block], count)
