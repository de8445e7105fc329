"""The O(n^2) bottom-up DP, over typed memoryviews, in O(n) memory.

The textbook recurrence gives the mover's margin on the coins from i to j:

    margin(i, j) = max(a[i] - margin(i+1, j), a[j] - margin(i, j-1))

Playing the reply as well gives the mover's total, which needs only every other length:

    best(i, j) = max(a[i] + min(best(i+2, j), best(i+1, j-1)),
                     a[j] + min(best(i+1, j-1), best(i, j-2)))

Against a greedy opponent, each min becomes the greedy choice. A ring is the row laid out twice.

One length is kept at a time, and `sweep` turns it into the next, in place. To stay in the L1
cache, the triangle of sub-rows is cut into strips, which are solved from the right (loop tiling).
A cell needs the two on its right, so each strip leaves its first two cells, at every length, in a
border for the next. Threads take a strip each, and follow each other up the border.

    length ^ +---+
           | |   +---+
           | |3rd|2nd+---+
           | |   |   |1st|
           +-+---+---+---+-> start

Within a strip, each vector lane has its own stretch of starts. The two cells on the right then lie
in the next two vectors, whole and aligned. With 4 lanes and a stretch of 3, the starts lie so:

    0 3 6 9 | 1 4 7 10 | 2 5 8 11 | 3 6 9 12 | 4 7 10 13
    the strip                       its first two vectors, moved by a lane; 12 and 13 are the border

The short rows of a batch need no strips: in a *tile*, each lane has a row of its own.

A cell is a sum of distinct coins, so a type that holds the sum of their magnitudes cannot overflow.
The first axis of each array is for the parts of a SplitDouble and its key; other types have one.
"""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.math cimport sqrt
from libc.stdint cimport uintptr_t

from coinsrow._numeric.arithmetic cimport (
    DOUBLE, INT128, INT32, INT64, PLANE, TILE_LANES, SplitDouble, assign, bit_length, cell_t,
    larger, less, minus, narrowest, number, pick, plus, smaller, sum_t, to_int128, widen,
)
from coinsrow._numeric.cpu cimport (
    BLOCK, VECTOR_BYTES, count_work, cr_prefer_huge_pages, inlined_void, separate_void, unaliased
)
from coinsrow._numeric.split cimport excess_bits, from_split, has_keys, key_at, to_split
from coinsrow._numeric.strided cimport add_up, fetch

from coinsrow._numeric.threads import pipeline


cdef enum:
    HIGH, LOW, KEY, PARTS


cdef enum:
    CACHE_LINE = 64  # bytes, and also those of the widest vector
    # A sweep reads a stretch of totals and two of coins. At 32 bytes a vector, these fill 24 kB of
    # an L1 cache of 32.
    LONGEST_STRETCH = 256
    STEP_COST = 12  # moving the border and starting a sweep take as long as this many vectors
    STAGE = 1024  # pairs of moves that a thread plays between turns at the GIL: 0.2 ms or more
    MOST_IDLE = 2


cdef inline number after_reply(
    number if_left, number if_right, bint greedy, bint right_is_larger
) noexcept nogil:
    """What the mover still gets once the opponent has taken the left end, or the right."""
    if not greedy:
        return smaller(if_right, if_left)
    if number in sum_t:  # a branch would be unpredictable
        return pick(right_is_larger, if_right, if_left)
    else:
        return if_right if right_is_larger else if_left


cdef inline number best_total(
    number left, number right, number two_left, number one_each, number two_right,
    bint greedy, bint right_follows_left, bint right_follows_right,
) noexcept nogil:
    """The recurrence. A total is named for the coins that the two moves take."""
    cdef number after_left = after_reply(two_left, one_each, greedy, right_follows_left)
    cdef number after_right = after_reply(one_each, two_right, greedy, right_follows_right)
    return larger(plus(left, after_left), plus(right, after_right))


cdef inline SplitDouble split_at(double[:, ::1] cells, Py_ssize_t i) noexcept nogil:
    return SplitDouble(cells[HIGH, i], cells[LOW, i])


cdef inline inlined_void sweep(
    cell_t[:, ::1] best, cell_t[:, ::1] coins, Py_ssize_t vectors, Py_ssize_t length,
    Py_ssize_t lanes, bint greedy, bint split,
) noexcept nogil:
    """Turns the totals in `best` (in, out) into those of sub-rows of `length`, two coins longer."""
    cdef Py_ssize_t reach = (length - 1) * lanes, i, j
    cdef SplitDouble total
    if cell_t is double and split:
        for i in range(vectors * lanes):
            j = i + reach
            total = best_total(
                split_at(coins, i), split_at(coins, j),
                split_at(best, i + 2 * lanes), split_at(best, i + lanes), split_at(best, i), greedy,
                coins[KEY, i + lanes] < coins[KEY, j], coins[KEY, i] < coins[KEY, j - lanes],
            )
            best[HIGH, i], best[LOW, i] = total.high, total.low
        return
    for i in range(vectors * lanes):
        j = i + reach
        best[0, i] = best_total(
            coins[0, i], coins[0, j], best[0, i + 2 * lanes], best[0, i + lanes], best[0, i],
            greedy, less(coins[0, i + lanes], coins[0, j]), less(coins[0, i], coins[0, j - lanes]),
        )


cdef separate_void lengthen(
    cell_t[:, ::1] best, unaliased start_of_best, cell_t[:, ::1] coins, Py_ssize_t vectors,
    Py_ssize_t length, bint is_tile, bint greedy, bint split,
) noexcept nogil:
    """`sweep`, with the lanes and the opponent constant, and totals that do not overlap the coins.

    The compiler then makes loops with no branch, which keep each vector in a register for its next
    turns. That saves a third of the time.
    """
    cdef Py_ssize_t lanes = VECTOR_BYTES // sizeof(cell_t)
    best._data = <char*>start_of_best  # the same address, with C's `restrict`
    if is_tile and greedy:
        sweep(best, coins, vectors, length, TILE_LANES, True, split)
    elif is_tile:
        sweep(best, coins, vectors, length, TILE_LANES, False, split)
    elif greedy:
        sweep(best, coins, vectors, length, lanes, True, split)
    else:
        sweep(best, coins, vectors, length, lanes, False, split)


cdef inline void start_totals(
    cell_t[:, ::1] best, cell_t[:, ::1] coins, Py_ssize_t cells, Py_ssize_t n
) noexcept nogil:
    """The shortest sub-rows that the first player faces: single coins, or none."""
    cdef Py_ssize_t part, i
    for part in range(best.shape[0]):
        for i in range(cells):
            if n % 2:
                best[part, i] = coins[part, i]
            else:
                assign(&best[part, i], 0)


cdef int play_strip(
    cell_t[:, ::1] work, Strips strips, Py_ssize_t strip, Py_ssize_t played, Py_ssize_t stop
) except -1 nogil:
    """Takes a strip, counted from the right, from `played` pairs of moves to `stop` or its last."""
    cdef Py_ssize_t n = strips.n, lanes = VECTOR_BYTES // sizeof(cell_t)
    cdef Py_ssize_t width = lanes * strips.stretch, start = (strips.count - 1 - strip) * width
    cdef Py_ssize_t longest = min(n, n + strips.games - 1 - start), length, part, k
    # The strips' totals lie a strip apart, so that no two share a cache line.
    cdef cell_t[:, ::1] best = work[:1 + strips.split, 2 * start:]
    cdef cell_t[:, ::1] coins = work[:, strips.coins_at + start * lanes:]
    cdef cell_t[:, ::1] border = work[:, strips.border_at:]
    if played == 0:
        start_totals(best, coins, width, n)
    for length in range(2 * played + 2 + n % 2, min(2 * stop, longest + 1) + 2, 2):
        for part in range(best.shape[0]):
            for k in range(2 * lanes - 1):
                best[part, width + k] = best[part, k + 1]
            for k in range(2):
                best[part, width + (k + 1) * lanes - 1] = border[part, length + k]
                border[part, length + k] = best[part, k * lanes]
        if length <= longest:
            lengthen(
                best, &best[0, 0], coins, strips.stretch, length,
                is_tile=False, greedy=strips.greedy, split=strips.split,
            )
            count_work(width // 4)
    return 0


cdef void play_tile(cell_t[:, ::1] work, Py_ssize_t n, Rules rules, bint split) noexcept nogil:
    """The coins start the first half of `work`. The totals of each rotation start the second."""
    cdef Py_ssize_t games = n if rules.circular else 1, length, part, i
    cdef cell_t[:, ::1] coins = work[:PARTS if split else 1]
    cdef cell_t[:, ::1] best = work[:1 + split, work.shape[1] // 2:]
    for part in range(coins.shape[0]):
        for i in range((games - 1) * TILE_LANES):
            coins[part, n * TILE_LANES + i] = coins[part, i]
    start_totals(best, coins, (n + games - n % 2) * TILE_LANES, n)
    for length in range(2 + n % 2, n + 1, 2):
        lengthen(
            best, &best[0, 0], coins, n + games - length, length,
            is_tile=True, greedy=rules.greedy, split=split,
        )


cdef void read_row(const StridedRow* source, cell_t[:, ::1] row) noexcept nogil:
    """Fills `row` (out), with as many parts as it has."""
    cdef int128 scratch[BLOCK]
    cdef const int128* block = NULL
    cdef Py_ssize_t n = source.size, i
    cdef SplitDouble parts
    for i in range(n):
        if i % BLOCK == 0:
            block = fetch(source, i, min(BLOCK, n - i), &scratch[0])
        if cell_t is int128:
            row[0, i] = block[i % BLOCK]
        elif cell_t is double and row.shape[0] > LOW:
            parts = to_split(block[i % BLOCK], n)
            row[HIGH, i], row[LOW, i] = parts.high, parts.low
            if row.shape[0] > KEY:
                row[KEY, i] = key_at(source, i)
        else:
            row[0, i] = <cell_t><int64_t>block[i % BLOCK].low


cdef void lay_out(cell_t[:, ::1] work, const StridedRow* source, Strips* strips) noexcept nogil:
    """Divides `work` among the arrays. Vector k of the coins gets coin k, k + stretch and so on."""
    cdef Py_ssize_t n = strips.n, lanes = VECTOR_BYTES // sizeof(cell_t), parts = 1 + strips.split
    # Strips overshoot the triangle by n * stretch / 4 vectors in all, and they take
    # n**2 / (4 * lanes * stretch) steps. The two costs add up to least where they are equal.
    cdef Py_ssize_t stretch = <Py_ssize_t>sqrt(<double>STEP_COST * n / lanes)
    strips.stretch = stretch = max(2, min(stretch, LONGEST_STRETCH // parts))
    strips.count = (n + strips.games - 2) // (lanes * stretch) + 1
    cdef Py_ssize_t vectors = n + strips.games + stretch, part, lane, k, coin
    strips.coins_at = 2 * strips.count * lanes * stretch
    strips.border_at = strips.coins_at + vectors * lanes
    cdef Py_ssize_t row_at = strips.border_at + n + 4
    cdef cell_t[:, ::1] row = work[:parts + (strips.split and strips.greedy), row_at:]
    read_row(source, row)
    for part in range(row.shape[0]):
        for k in range(strips.border_at, row_at):
            assign(&work[part, k], 0)
        # The row repeats past its end. A ring needs that, and unused lanes then hold real coins.
        for lane in range(lanes):
            coin = lane * stretch % n
            for k in range(vectors):
                work[part, strips.coins_at + k * lanes + lane] = row[part, coin]
                coin = coin + 1 if coin + 1 < n else 0


cdef inline int128 total_of(cell_t[:, ::1] work, Strips* strips, Py_ssize_t game) noexcept nogil:
    """The first player's, on the row that starts at this coin."""
    cdef Py_ssize_t lanes = VECTOR_BYTES // sizeof(cell_t), stretch = strips.stretch
    cdef Py_ssize_t within = game % (lanes * stretch)
    cdef Py_ssize_t cell = 2 * (game - within) + within % stretch * lanes + within // stretch
    if cell_t is double and strips.split:
        return from_split(split_at(work, cell))
    return widen(work[0, cell])


cdef Py_ssize_t solve_in(
    cell_t[:, ::1] work, Dp dp, const StridedRow* row, Py_ssize_t threads, int128* first
) except -1 nogil:
    """Writes `first`, and returns the best rotation."""
    cdef Py_ssize_t strip, game, rotation = 0
    lay_out(work, row, &dp.strips)
    threads = min(threads, row.size // (4 * STAGE))  # two stages each, or they mostly wait
    if threads > 1:
        with gil:
            pipeline(dp.play_stage, dp.strips.count, row.size // 2 // STAGE + 1, threads)
    else:
        for strip in range(dp.strips.count):
            play_strip(work, dp.strips, strip, 0, row.size)
    first[0] = total_of(work, &dp.strips, 0)
    for game in reversed(range(1, dp.strips.games)):
        if not less(total_of(work, &dp.strips, game), first[0]):
            rotation, first[0] = game, total_of(work, &dp.strips, game)
    return rotation


cdef inline Py_ssize_t bytes_for(Py_ssize_t starts) noexcept nogil:
    """Of one part. A start has a vector of coins, a cell of the row, one of the border and two of
    totals. The last strip may add a stretch of each, and 4 starts fill whole cache lines.
    """
    return (starts + 3 * LONGEST_STRETCH + 2) // 4 * 4 * (VECTOR_BYTES + 4 * sizeof(int128))


@cython.final
cdef class Dp:
    """One block of memory, seen as each type of cell. One row or tile uses it at a time."""

    def __cinit__(self, Py_ssize_t plane_bytes):
        self.memory = PyBytes_FromStringAndSize(NULL, PARTS * plane_bytes + CACHE_LINE)  # unwritten
        self.plane_bytes, self.cells = plane_bytes, self.memory
        self.cells += (0 - <uintptr_t>self.cells) % CACHE_LINE
        cr_prefer_huge_pages(self.cells, PARTS * plane_bytes)
        self.as_int32 = <int32_t[:1, :plane_bytes // sizeof(int32_t)]><int32_t*>self.cells
        self.as_double = <double[:PARTS, :plane_bytes // sizeof(double)]><double*>self.cells
        self.as_int64 = <int64_t[:1, :plane_bytes // sizeof(int64_t)]><int64_t*>self.cells
        self.as_int128 = <int128[:1, :plane_bytes // sizeof(int128)]><int128*>self.cells

    cdef Py_ssize_t solve(
        self, const StridedRow* row, Rules rules, Py_ssize_t threads, Totals* out
    ) except -1 nogil:
        """Writes the totals, in units of the measured row's scale. They must fit 128 bits.

        Returns the best rotation of a ring; ties go to 1, 2, ..., then 0.
        """
        cdef int128 total, magnitude, first = to_int128(0)
        cdef Py_ssize_t rotation
        cdef Strips* strips = &self.strips
        if bytes_for((1 + rules.circular) * row.size) > self.plane_bytes:
            with gil:
                raise ValueError("this Dp was borrowed for a shorter row")
        add_up(row, &total, &magnitude)
        cdef Width width = narrowest(bit_length(magnitude))
        # Coins that were cut need keys for a greedy opponent, and only split ones have them.
        cdef bint wants_split = width == INT128 or (rules.greedy and row.scale.rounds)
        cdef bint fits_split = excess_bits(magnitude, row.size) <= 0
        strips.split = wants_split and fits_split and (has_keys(row) or not rules.greedy)
        strips.width = DOUBLE if strips.split else width
        strips.n, strips.games = row.size, row.size if rules.circular else 1
        strips.greedy = rules.greedy
        if row.size == 0:
            rotation = 0
        elif strips.width == INT32:
            rotation = solve_in(self.as_int32, self, row, threads, &first)
        elif strips.width == DOUBLE:
            rotation = solve_in(self.as_double, self, row, threads, &first)
        elif strips.width == INT64:
            rotation = solve_in(self.as_int64, self, row, threads, &first)
        else:
            rotation = solve_in(self.as_int128, self, row, threads, &first)
        out.first, out.second = first, minus(total, first)
        return rotation

    def play_stage(self, Py_ssize_t strip, Py_ssize_t stage):
        cdef Py_ssize_t played = stage * STAGE, stop = played + STAGE
        with nogil:
            if self.strips.width == INT32:
                play_strip(self.as_int32, self.strips, strip, played, stop)
            elif self.strips.width == DOUBLE:
                play_strip(self.as_double, self.strips, strip, played, stop)
            elif self.strips.width == INT64:
                play_strip(self.as_int64, self.strips, strip, played, stop)
            else:
                play_strip(self.as_int128, self.strips, strip, played, stop)

    cdef void solve_tile(self, Width width, bint split, Py_ssize_t n, Rules rules) noexcept nogil:
        """For rows of up to TILE_COINS, at the start of `cells`, in a Dp of the usual size."""
        if width == INT32:
            play_tile(self.as_int32, n, rules, False)
        elif width == DOUBLE:
            play_tile(self.as_double, n, rules, split)
        else:
            play_tile(self.as_int64, n, rules, False)


# Making the memoryviews takes longer than a short game, so a few of the usual size are kept.
cdef list idle = []


cdef Dp borrow_dp(Py_ssize_t starts):
    """For a row of this many coins, or a ring of half as many."""
    cdef Py_ssize_t usual = PLANE * sizeof(double)
    if bytes_for(starts) > usual:
        return Dp(bytes_for(starts))
    try:
        return idle.pop()
    except IndexError:
        return Dp(usual)


cdef int give_back(Dp dp) except -1:
    if dp is not None and dp.plane_bytes == PLANE * sizeof(double) and len(idle) < MOST_IDLE:
        idle.append(dp)
    return 0
