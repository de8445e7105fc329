# House Robber with a count, by the DP over (picks, place), with each pick kept within a range.
# It serves short rows, where count_lagrangian.pxd has too much to set up, and the ring.
#
# Pick j at candidate p has the *slack* p - j * (gap + 1), so a plan is a list of slacks that never
# fall. With best(j, s) the best total of picks 0 to j, the last at a slack of at most s:
#
#     best(j, s) = max(best(j, s - 1), best(j - 1, s) + value(s + j * (gap + 1)))
#
# One row of that is kept, in place, and a byte for each cell to walk back by. The time is the sum
# of the ranges. Totals are int128 if `total_bits` allows, and otherwise big integers.

from libc.stdint cimport INT64_MIN, int64_t
from libc.string cimport memcpy

from coinsrow._kernels.robber.candidates cimport (
    CHUNK, Candidates, Estimated, Line, add_value, clear_for, enter, is_barred, leave,
    open_candidates, read_chunk,
)
from coinsrow._kernels.rows.workspace cimport CHOICES, SLACKS, VALUES, Workspace, reserve
from coinsrow._numeric.arithmetic cimport int128, larger, plus, to_int128
from coinsrow._numeric.bigint cimport (
    BigInt, add, add_term, bytes_in_use, compare, copy, length_of, lowest_limbs, zero
)
from coinsrow._numeric.cpu cimport count_work, cr_bit_length


cdef struct CountTable:
    Py_ssize_t count, stride  # gap + 1
    Py_ssize_t item_size  # that of int128, or the bytes that a BigInt uses
    char* values  # for int128, all the low words and then all the high ones
    char* best


cdef inline int total_bits(const Line* line, Py_ssize_t count) noexcept nogil:
    """Of any sum of `count` values that are not barred."""
    return line.bits + line.shift + cr_bit_length(count)


cdef inline int open_table(
    CountTable* table, const Line* line, Py_ssize_t count, Workspace* space
) except -1 nogil:
    """Copies the values, for plans of up to `count` picks.

    A barred candidate loses more than any two plans differ by, so it is a last resort.
    """
    cdef int barred_bits = total_bits(line, count) + 2
    cdef bint is_big = (barred_bits + cr_bit_length(count) if line.allowed else barred_bits) > 126
    cdef Py_ssize_t chunk, start, i
    cdef Candidates candidates
    cdef BigInt big
    cdef BigInt* value
    cdef Estimated* as_big = NULL
    cdef int128* as_int128 = NULL
    clear_for(&big, line)
    table.count, table.stride = count, line.gap + 1
    table.item_size = bytes_in_use(&big) if is_big else sizeof(int128)
    # The extra places let the last one be read as a whole BigInt.
    table.values = <char*>reserve(space, VALUES, 2 * line.size + sizeof(BigInt), table.item_size)
    table.best = table.values + line.size * table.item_size
    if is_big:
        open_candidates(as_big, &candidates, line, to_int128(0))
    else:
        open_candidates(as_int128, &candidates, line, to_int128(0))
        add_term(&big, -1, barred_bits)
        candidates.barred_value = lowest_limbs(&big)
    for chunk in range((line.size + CHUNK - 1) // CHUNK):
        start = chunk * CHUNK
        count = min(CHUNK, line.size - start)
        count_work(count * big.size)
        if not is_big:
            read_chunk(as_int128, &candidates, start, count)
            memcpy(table.values + 8 * start, candidates.values.lows, 8 * count)
            memcpy(table.values + 8 * (line.size + start), candidates.values.highs, 8 * count)
            continue
        read_chunk(as_big, &candidates, start, count)
        for i in range(count):
            value = big_at(table, table.values, start + i)
            copy(value, &big)
            enter(&candidates, i)
            if is_barred(&candidates, i):
                add_term(value, -1, barred_bits)
            else:
                add_value(value, &candidates, i)
            leave(&candidates, i)
    return 0


cdef inline BigInt* big_at(const CountTable* table, char* items, Py_ssize_t index) noexcept nogil:
    return <BigInt*>(items + index * table.item_size)


cdef inline void add_pick(
    const CountTable* table, Py_ssize_t place, Py_ssize_t low, Py_ssize_t high, Py_ssize_t known,
    char* choices, BigInt* total,
) noexcept nogil:
    """One row of the DP, for slacks `low` to `high` of the pick that has slack 0 at `place`.

    The row before reaches to slack `known`, and beyond that is `total`, which gets this row's last.
    """
    cdef int128* row = <int128*>table.best
    cdef const int64_t* lows = <int64_t*>table.values + place
    cdef Py_ssize_t candidates = (table.best - table.values) // sizeof(int128)
    cdef const int64_t* highs = lows + candidates
    cdef int128 beyond = lowest_limbs(total), best = int128(0, INT64_MIN + 1), before
    cdef BigInt* cell
    cdef Py_ssize_t s
    if table.item_size == sizeof(int128):
        for s in range(max(low, known + 1), high + 1):
            row[s] = beyond
        for s in range(low, high + 1):
            before, best = best, larger(best, plus(row[s], int128(lows[s], highs[s])))
            row[s] = best
            choices[s - low] = (best.low ^ before.low | best.high ^ before.high) != 0  # it rose
        total.limbs[0], total.limbs[1] = best.low, best.high
        return
    for s in range(low, high + 1):
        cell = big_at(table, table.best, s)
        if s > known:
            copy(cell, total)
        add(cell, big_at(table, table.values, place + s))
        choices[s - low] = s == low or compare(cell, big_at(table, table.best, s - 1)) > 0
        if not choices[s - low]:
            copy(cell, big_at(table, table.best, s - 1))
    copy(total, big_at(table, table.best, high))


cdef inline Py_ssize_t bound_at(
    const Py_ssize_t* bounds, Py_ssize_t j, Py_ssize_t least, Py_ssize_t most, Py_ssize_t otherwise
) noexcept nogil:
    return min(max(bounds[j], least), most) if bounds else otherwise


cdef inline int best_within(
    const CountTable* table, const Py_ssize_t* lows, const Py_ssize_t* highs, Py_ssize_t least,
    Py_ssize_t most, Py_ssize_t* slacks, BigInt* total, Workspace* space,
) except -1 nogil:
    """Writes the earliest best plan to `slacks`, and its total.

    Every slack lies from `least` to `most`, and as near to that from lows[j] to highs[j] as this
    allows. Those bounds never fall and never cross, and may be NULL.
    """
    cdef Py_ssize_t known = -1, slack = most, cells = 0, low, high, j
    for j in range(table.count):
        cells += bound_at(highs, j, least, most, most) - bound_at(lows, j, least, most, least) + 1
    cdef char* choices = <char*>reserve(space, CHOICES, cells, 1)
    total.size = 2 if table.item_size == sizeof(int128) else big_at(table, table.values, 0).size
    zero(total)
    for j in range(table.count):
        low, high = bound_at(lows, j, least, most, least), bound_at(highs, j, least, most, most)
        add_pick(table, j * table.stride, low, high, known, choices, total)
        known, choices = high, choices + high - low + 1
        count_work((high - low + 4) * total.size)
    for j in reversed(range(table.count)):
        low, high = bound_at(lows, j, least, most, least), bound_at(highs, j, least, most, most)
        slack, choices = min(slack, high), choices - (high - low + 1)
        while slack > low and not choices[slack - low]:
            slack -= 1
        slacks[j] = slack
    return 0


cdef inline bint suits_table(const Line* line, Py_ssize_t count) noexcept nogil:
    """Whether the DP has fewer cells than a search for a charge takes steps, in little memory.

    That search costs about 16 passes, and as much as 2,048 cells to set up.
    """
    if line.behind or line.size > 1 << 16:
        return False
    return count * (line.size - (count - 1) * (line.gap + 1)) <= 16 * line.size + 2048


cdef inline Py_ssize_t plan_by_table(
    const Line* line, Py_ssize_t count, char* mask, Workspace* space
) except -1 nogil:
    """Marks the earliest best plan of `count` picks. Returns 0 if one of them is barred."""
    cdef Py_ssize_t most = line.size - 1 - (count - 1) * (line.gap + 1), j
    cdef Py_ssize_t* slacks = <Py_ssize_t*>reserve(space, SLACKS, count, sizeof(Py_ssize_t))
    cdef CountTable table
    cdef BigInt total
    open_table(&table, line, count, space)
    best_within(&table, NULL, NULL, 0, most, slacks, &total, space)
    for j in range(count):
        mask[slacks[j] + j * table.stride] = 1
    # Only the loss of a barred pick, from `open_table`, makes a total so long.
    return count if length_of(&total) <= total_bits(line, count) else 0
