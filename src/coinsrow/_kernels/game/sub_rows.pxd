# The best move and the margin of any sub-row, by skew-binary jump pointers over fused coins.
#
# A node stands at each *edge* between coins. Fuse all the coins to its right: its LEFT link points
# past the first fused coin that results. Its RIGHT link does the same for the coins to its left.
# docs/algorithms.md has the argument. Building takes O(n) time and memory, a move O(1), and a
# margin O(log n) for each run of moves at one end, until it meets a position in the memo.
# Edges must fit 32 bits. Every other number is a signed sum of coins, as in fusion_stack.pxd.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from coinsrow._kernels.game.fusion_stack cimport can_fuse, fused
from coinsrow._numeric.arithmetic cimport Totals, less, minus, pick, plus, share_out, sum_t
from coinsrow._numeric.cpu cimport BLOCK, count_step, count_work, cr_lowest_bit
from coinsrow._numeric.strided cimport StridedRow, fetch


cdef enum:
    LEFT, RIGHT, NEITHER  # ends of a sub-row


cdef enum:
    REMEMBERED_BITS = 4  # the margin of one position in 2**4 may be kept
    NOTES = 64  # the most margins that one query adds to the memo: a bit each in one word


cdef struct Links:
    uint32_t next[2]
    uint32_t jump[2]  # further along `next`, by 2**k - 1 links, for a search in O(log n)


# A coin on the stack: the edge at its outer end, and the depth that its node jumps to.
cdef struct Frame:
    uint32_t edge, jump_depth


# In memory, each node is its Links, its point (the alternating sum so far) and the plain sum.
# A slot of `memo` is a key and a margin; of two keys for one slot, the lower stays. That keeps
# them evenly spread along the walks, however many there are. An empty slot's key is all ones.
cdef struct Index:
    char* nodes
    char* memo
    Py_ssize_t size
    uint64_t slots  # a power of two


cdef inline Py_ssize_t node_bytes(sum_t _kind) noexcept nogil:
    return sizeof(Links) + 2 * sizeof(sum_t)


cdef inline Py_ssize_t slot_bytes(sum_t _kind) noexcept nogil:
    return sizeof(uint64_t) + sizeof(sum_t)


cdef inline Links* links(sum_t kind, const Index* index, Py_ssize_t edge) noexcept nogil:
    return <Links*>(index.nodes + edge * node_bytes(kind))


cdef inline sum_t* sums(sum_t kind, const Index* index, Py_ssize_t edge) noexcept nogil:
    return <sum_t*>(links(kind, index, edge) + 1)


cdef inline sum_t spanned(
    sum_t kind, const Index* index, Py_ssize_t end, Py_ssize_t inner
) noexcept nogil:
    """The alternating sum of the coins from one edge to another, in either direction."""
    cdef sum_t outer_point = sums(kind, index, end)[0], inner_point = sums(kind, index, inner)[0]
    return pick(end & 1, minus(outer_point, inner_point), minus(inner_point, outer_point))


cdef inline int lay_out(sum_t zero, Index* index, const StridedRow* row) except -1 nogil:
    """Fills in the sums. An index longer than the row goes round it again."""
    cdef sum_t scratch[BLOCK]
    cdef const sum_t* coins
    cdef sum_t point = zero, total = zero
    cdef Py_ssize_t edge = 0, count, i
    sums(zero, index, 0)[0] = sums(zero, index, 0)[1] = zero
    while edge < index.size:
        count = min(BLOCK, row.size - edge % row.size, index.size - edge)
        coins = fetch(row, edge % row.size, count, &scratch[0])
        for i in range(count):
            point = minus(point, coins[i]) if edge & 1 else plus(point, coins[i])
            total = plus(total, coins[i])
            edge += 1
            sums(zero, index, edge)[0], sums(zero, index, edge)[1] = point, total
        count_work(4 * count)
    return 0


cdef inline int link(
    sum_t zero, Index* index, int end, sum_t* stack, Frame* frames
) except -1 nogil:
    """Fuses the row towards this end, and links each edge to the top of the stack at that time."""
    cdef Py_ssize_t root = index.size if end == LEFT else 0, step = -1 if end == LEFT else 1
    cdef Py_ssize_t edge = root, size = 0
    cdef int64_t hop, further
    cdef sum_t coin
    cdef Links* node = links(zero, index, root)
    node.next[end] = node.jump[end] = frames[0].edge = <uint32_t>root
    frames[0].jump_depth = 0
    for _ in range(index.size):
        edge += step
        coin = spanned(zero, index, edge, edge - step)
        while size > 1 and can_fuse(stack[size - 1], stack[size], coin):
            coin = fused(stack[size - 1], stack[size], coin)
            size -= 2
        # Two equal jumps and one link make a longer jump.
        hop = frames[size].jump_depth
        further = frames[hop].jump_depth
        hop = pick(size - hop == hop - further, further, <int64_t>size)
        node = links(zero, index, edge)
        node.next[end], node.jump[end] = frames[size].edge, frames[hop].edge
        size += 1
        # Stored side by side, a frame's fields go through a vector, which delays the next step.
        frames[size].edge = <uint32_t>edge
        stack[size] = coin
        frames[size].jump_depth = <uint32_t>hop
        count_step(edge, 4)
    return 0


cdef inline int best_end(
    sum_t kind, const Index* index, Py_ssize_t start, Py_ssize_t stop
) noexcept nogil:
    """The end whose fused coin fits the sub-row, or the larger if both do."""
    cdef Py_ssize_t left = links(kind, index, start).next[<int>LEFT]
    cdef Py_ssize_t right = links(kind, index, stop).next[<int>RIGHT]
    if left > stop or right < start:
        return LEFT if left <= stop else RIGHT if right >= start else NEITHER
    return less(spanned(kind, index, start, left), spanned(kind, index, stop, right))


cdef inline bint is_falling(
    const Index* index, int end, Py_ssize_t inner, sum_t coin
) noexcept nogil:
    """Whether the fused coin at `inner` is below `coin`, which comes just before it."""
    return less(spanned(coin, index, inner, links(coin, index, inner).next[end]), coin)


cdef inline bint is_in_run(
    const Index* index, int end, Py_ssize_t edge, Py_ssize_t other, bint contested, sum_t rival
) noexcept nogil:
    """Whether the fused coin at `edge` fits and, if contested, beats the rival while falling."""
    cdef Py_ssize_t inner = links(rival, index, edge).next[end]
    if inner == edge or (inner > other if end == LEFT else inner < other):
        return False
    if not contested:
        return True
    cdef sum_t coin = spanned(rival, index, edge, inner)
    return less(rival, coin) and is_falling(index, end, inner, coin)


cdef inline Py_ssize_t end_of_run(
    sum_t kind, const Index* index, int end, Py_ssize_t edge, Py_ssize_t other
) noexcept nogil:
    """Where this end stands after its fused coin, and those that surely follow, are taken."""
    cdef Py_ssize_t inner = links(kind, index, edge).next[end], far
    cdef Py_ssize_t rival_edge = links(kind, index, other).next[1 - end]
    cdef sum_t rival = spanned(kind, index, other, rival_edge)
    # Once the coins rise, they go on rising, and all beat a rival that the first one beat.
    cdef bint contested = rival_edge >= edge if end == LEFT else rival_edge <= edge
    contested = contested and is_falling(index, end, inner, spanned(kind, index, edge, inner))
    while is_in_run(index, end, inner, other, contested, rival):
        far = links(kind, index, inner).jump[end]
        inner = links(kind, index, inner).next[end]
        if far != inner and is_in_run(index, end, far, other, contested, rival):
            inner = far
    return inner


cdef inline uint64_t position_key(Py_ssize_t start, Py_ssize_t stop) noexcept nogil:
    """A multiplicative hash. Its factors are odd, so no two positions share a key."""
    cdef uint64_t key = (<uint64_t>start << 32 | <uint64_t>stop) * 0x9E3779B97F4A7C15ULL
    return (key ^ key >> 32) * 0xD6E8FEB86659FD93ULL


cdef inline uint64_t* slot(sum_t kind, const Index* index, uint64_t key) noexcept nogil:
    return <uint64_t*>(index.memo + (key >> 16 & (index.slots - 1)) * slot_bytes(kind))


cdef inline sum_t margin(
    sum_t lead, Index* index, Py_ssize_t start, Py_ssize_t stop, int64_t* steps
) noexcept nogil:
    """Plays the sub-row until it reaches a position in the memo.

    `lead` starts at 0. Like a margin in the memo, it is that of whoever faces an even number of
    coins. It writes to the memo and adds to `steps`, so only one thread may call it at a time.
    """
    cdef uint64_t keys[NOTES]
    cdef sum_t leads[NOTES]
    cdef uint64_t key, noted = 0
    cdef uint64_t* kept
    cdef bint odd = (stop - start) & 1, mover_is_odd
    cdef sum_t zero = lead, taken
    cdef Py_ssize_t inner
    cdef int end, note
    while start < stop:
        key = position_key(start, stop)
        if key >> (64 - REMEMBERED_BITS) == 0:
            kept = slot(zero, index, key)
            if kept[0] == key:
                lead = plus(lead, (<sum_t*>(kept + 1))[0])
                break
            note = key >> 8 & (NOTES - 1)
            if key < kept[0] and not (noted >> note & 1 and keys[note] < key):
                keys[note], leads[note], noted = key, lead, noted | <uint64_t>1 << note
        mover_is_odd = (stop - start) & 1
        end = best_end(zero, index, start, stop)
        if end == RIGHT:
            inner = end_of_run(zero, index, RIGHT, stop, start)
            taken, stop = spanned(zero, index, stop, inner), inner
        else:
            inner = end_of_run(zero, index, LEFT, start, stop) if end == LEFT else stop
            taken, start = spanned(zero, index, start, inner), inner
        lead = pick(mover_is_odd, minus(lead, taken), plus(lead, taken))
        steps[0] += 1
    while noted:
        note = cr_lowest_bit(noted)
        noted &= noted - 1
        kept = slot(zero, index, keys[note])
        kept[0] = keys[note]
        (<sum_t*>(kept + 1))[0] = minus(lead, leads[note])
    return minus(zero, lead) if odd else lead


cdef inline Totals solve_sub_row(
    sum_t zero, Index* index, Py_ssize_t start, Py_ssize_t stop, int64_t* steps
) noexcept nogil:
    cdef sum_t total = minus(sums(zero, index, stop)[1], sums(zero, index, start)[1])
    return share_out(total, margin(zero, index, start, stop, steps))
