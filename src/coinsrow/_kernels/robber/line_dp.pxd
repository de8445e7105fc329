# House Robber along a line of candidates: the textbook DP, in one pass. O(n) time, O(gap) memory.
#
#     best(i) = max(best(i - 1), best(i - gap - 1) + value(i) - charge)
#
# The charge is the multiplier of count_lagrangian.pxd, and otherwise 0. The two totals that are
# compared differ by at most one value, and only differences matter. So they need few more bits than
# a value does, and may wrap or be counted from the best.

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memmove

from coinsrow._kernels.robber.candidates cimport (
    CHUNK, Candidates, Estimated, Line, add_value, enter, estimate_of, is_barred, leave,
    open_candidates, read_chunk, total_t, word_at,
)
from coinsrow._kernels.rows.workspace cimport AHEAD, BIGINTS, CHOICES, HISTORY, Workspace, reserve
from coinsrow._numeric.arithmetic cimport int128, minus, pick, plus, to_int128
from coinsrow._numeric.bigint cimport (
    BigInt, add_int128, bits_from, bytes_in_use, clear, compare, copy, is_zero, length_of,
    lowest_limbs, subtract, zero,
)
from coinsrow._numeric.cpu cimport count_work, cr_lowest_bit, cr_prefetch_far
from coinsrow._numeric.strided cimport FLOAT, mirrored


cdef enum:
    # The bits of a value less the charge, such that a chunk of 2**8 leaves a bit to spare.
    INT64_BITS = 63 - 8 - 1
    INT128_BITS = 127 - 8 - 1
    ESTIMATE_BITS = 60  # of a value; a difference of two totals then fits int64


# Big integers for a pass. Each new total takes the oldest place in a circle from `first` on.
cdef struct BigIntPool:
    char* first
    char* last
    char* spare
    const BigInt* charge  # NULL for none
    int64_t unit  # estimates count 2**unit
    uint64_t charge_estimate
    int64_t slack


cdef inline uint64_t consider_bigint(
    Estimated* best, Estimated earlier, const Candidates* candidates, Py_ssize_t i, bint or_equal,
    BigIntPool* pool,
) noexcept nogil:
    cdef BigInt* taking = <BigInt*>pool.spare
    cdef uint64_t estimate = earlier.estimate + estimate_of(candidates, i, pool.unit)
    estimate -= pool.charge_estimate
    cdef int64_t lead = <int64_t>(estimate - best.estimate)
    if lead < -pool.slack or is_barred(candidates, i):
        return 0
    copy(taking, earlier.exact)
    add_value(taking, candidates, i)
    if pool.charge:
        subtract(taking, pool.charge)
    if lead <= pool.slack and compare(taking, best.exact) + or_equal <= 0:
        return 0
    best.estimate, best.exact = estimate, taking
    if pool.spare == pool.last:
        pool.spare = pool.first
    else:
        pool.spare += bytes_in_use(taking)
    return 1


cdef inline uint64_t consider(
    total_t* best, total_t earlier, Candidates* candidates, Py_ssize_t i, bint or_equal,
    BigIntPool* pool,
) noexcept nogil:
    """If candidate i pays when added to `earlier`, makes that the best total and returns 1."""
    cdef total_t taking
    cdef uint64_t pays
    if total_t is Estimated:
        enter(candidates, i)
        pays = consider_bigint(best, earlier, candidates, i, or_equal, pool)
        leave(candidates, i)
    elif total_t is int128:
        taking = plus(earlier, word_at(best, &candidates.values, i))
        if or_equal:
            pays = ~<uint64_t>minus(taking, best[0]).high >> 63
        else:
            pays = <uint64_t>minus(best[0], taking).high >> 63
        best[0] = pick(pays, taking, best[0])
    else:
        taking = earlier + candidates.values.lows[i]
        pays = taking + or_equal > best[0]
        best[0] = max(best[0], taking)
    return pays


cdef inline int open_pool(
    BigIntPool* pool, const Line* line, const BigInt* charge, int bits, Workspace* space
) except -1 nogil:
    cdef Py_ssize_t size = bytes_in_use(charge), places = min(line.gap, line.size) + 2
    # The extra places let the last one be read as a whole BigInt.
    pool.first = <char*>reserve(space, BIGINTS, places + sizeof(BigInt) // size, size)
    pool.last, pool.spare = pool.first + (places - 1) * size, pool.first
    pool.charge = <const BigInt*>NULL if is_zero(charge) else charge
    pool.unit = bits - ESTIMATE_BITS
    pool.charge_estimate = bits_from(charge, bits - ESTIMATE_BITS)
    pool.slack = 4 * line.size  # each pick puts an estimate off by 2 at most
    return 0


cdef inline int pass_as(
    total_t nothing, const Line* line, int128 charge, bint or_equal, BigIntPool* pool,
    uint64_t* choices, BigInt* total, Workspace* space,
) except -1 nogil:
    """The pass of `best_total`, in the type of `nothing`, which is the total of no picks.

    `charge` is the charge's low 128 bits, and `pool` serves big integers only. `total` (in, out)
    must be 0. Returns 0 if an int64 pass meets a value that is too large for it.
    """
    cdef Py_ssize_t n = line.size, gap = min(line.gap, n), reach = gap + 1
    cdef Py_ssize_t room = reach + min(3 * reach + CHUNK, n), block, start, count, group, i, back
    # The totals of the last gap + 1 candidates, from `earlier` on. They slide along the room.
    cdef total_t* history = <total_t*>reserve(space, HISTORY, room, sizeof(total_t))
    cdef total_t* earlier = history
    cdef total_t best = nothing
    cdef const uint32_t* behind = line.behind
    cdef Candidates candidates
    cdef uint64_t word
    open_candidates(history, &candidates, line, charge)
    for i in range(reach):
        history[i] = nothing
    for block in range((n + CHUNK - 1) // CHUNK):
        start, count = block * CHUNK, min(CHUNK, n - block * CHUNK)
        read_chunk(history, &candidates, start, count)
        if total_t is int64_t and candidates.bits > INT64_BITS:
            return 0
        if earlier - history + reach + count > room:
            if total_t is int64_t:  # counted from the best, so that they never overflow
                for i in range(reach):
                    history[i] = earlier[i] - best
                best = 0
            else:
                memmove(history, earlier, reach * sizeof(total_t))
            earlier = history
        for group in range(0, count, 64):
            for i in range(group, min(group + 64, count), 8):
                cr_prefetch_far(line.row.data, (start + 2 * CHUNK + i) * line.row.stride)
            word = 0
            for i in range(group, min(group + 64, count)):
                back = i + gap - behind[start + i] if behind else i
                word += word + consider(&best, earlier[back], &candidates, i, or_equal, pool)
                earlier[i + reach] = best
            if choices:
                choices[(start + group) // 64] = word << max(group + 64 - count, 0)
        if total_t is int128:
            add_int128(total, minus(best, earlier[reach - 1]))
        elif total_t is int64_t:
            add_int128(total, to_int128(best - earlier[reach - 1]))
        earlier += count
        count_work(count * total.size)
    if total_t is Estimated:
        if best.exact != total:
            copy(total, best.exact)
    return 1


cdef inline int best_total(
    const Line* line, const BigInt* charge, bint or_equal, uint64_t* choices, BigInt* total,
    Workspace* space,
) except -1 nogil:
    """Writes `total`. `choices`, unless NULL, gets a bit for each candidate, highest first: whether
    taking it is better than leaving it, or with `or_equal` no worse, if the line ended there.
    """
    cdef int bits = max(line.bits + line.shift, length_of(charge)) + 1
    cdef int128 low = lowest_limbs(charge)
    cdef bint is_as_given = line.width == 1 and not (line.shift or line.negates) and is_zero(charge)
    cdef BigIntPool pool
    clear(total, 64 * <int>charge.size - 1)
    # Integers are tried as they are given, which spares a pass to measure them.
    if bits <= INT64_BITS or (line.row.kind != FLOAT and is_as_given):
        if pass_as(<int64_t>0, line, low, or_equal, NULL, choices, total, space):
            return 0
        zero(total)
    if bits <= INT128_BITS:
        return pass_as(to_int128(0), line, low, or_equal, NULL, choices, total, space)
    open_pool(&pool, line, charge, bits, space)
    return pass_as(Estimated(0, total), line, low, or_equal, &pool, choices, total, space)


cdef inline uint64_t* reserve_choices(const Line* line, Workspace* space) except NULL nogil:
    return <uint64_t*>reserve(space, CHOICES, line.size // 64 + 1, sizeof(uint64_t))


cdef inline Py_ssize_t walk_back(
    const Line* line, const uint64_t* choices, char* mask, Py_ssize_t step, char mark,
    Py_ssize_t* ends,
) noexcept nogil:
    """Counts the picks. `mask` gets pick i at i * step, `ends` the outermost; unless NULL."""
    cdef Py_ssize_t taken = 0, skipped = 0, gap = line.gap, index, place
    cdef const uint32_t* behind = line.behind
    cdef uint64_t word
    cdef int bit
    for index in reversed(range((line.size + 63) // 64)):
        word = choices[index] >> skipped << skipped if skipped < 64 else 0
        while word:
            bit = cr_lowest_bit(word)
            place = 64 * index + 63 - bit
            if behind:
                gap = behind[place]
            word &= (~<uint64_t>1 << gap if gap < 63 else 0) << bit
            skipped = bit + gap + 1
            taken += 1
            if mask:
                mask[place * step] |= mark
            if ends:
                ends[0], ends[1] = place, place if taken == 1 else ends[1]
        skipped = max(skipped - 64, 0)
    return taken


cdef inline int mirror(Line* line, Workspace* space) except -1 nogil:
    cdef Py_ssize_t n = line.size, last = 0, i
    cdef uint32_t* ahead
    line.row = mirrored(line.row)
    if line.allowed:
        line.allowed, line.step = line.allowed + line.row.size - 1, -1
    if line.behind:
        ahead = <uint32_t*>reserve(space, AHEAD, n, sizeof(uint32_t))
        for i in range(n):
            while last + 1 < n and last + 1 - line.behind[last + 1] <= i:
                last += 1
            ahead[n - 1 - i] = <uint32_t>(last - i)
        line.behind = ahead
    return count_work(n)


cdef inline Py_ssize_t mark_plan(
    const Line* line, const BigInt* charge, bint earliest, char* mask, char mark, BigInt* total,
    Workspace* space,
) except -1 nogil:
    """Marks the earliest best plan, or else the one that ends soonest. Returns its count."""
    cdef uint64_t* choices = reserve_choices(line, space)
    cdef Line walked = line[0]
    if earliest:
        mirror(&walked, space)
        mask += line.size - 1
    best_total(&walked, charge, earliest, choices, total, space)
    return walk_back(&walked, choices, mask, -1 if earliest else 1, mark, NULL)
