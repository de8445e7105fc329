"""The game on one row: opens it, lends a kernel its memory, and calls it without the GIL."""

cimport cython
from cpython.unicode cimport PyUnicode_DecodeASCII
from libc.stdint cimport UINT32_MAX, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from coinsrow._core cimport borrow_dp, give_back
from coinsrow._kernels.game.block_extrema cimport count_blocks, summarise_blocks
from coinsrow._kernels.game.float_rounding cimport (
    cut_for_fusion, score_by_bigints, score_by_dp, score_totals
)
from coinsrow._kernels.game.fusion_scan cimport (
    Scan, Walker, coin_at, fuse_one_block, join_summaries, merge_walks, next_coins, start_walker
)
from coinsrow._kernels.game.fusion_stack cimport composition_score, push_with_edges, write_moves
from coinsrow._kernels.game.greedy_moves cimport count_choices, play_against_greedy, trace_moves
from coinsrow._kernels.game.review cimport move_losses, replay
from coinsrow._kernels.game.sub_rows cimport (
    LEFT, RIGHT, Frame, Index, best_end, lay_out, link, node_bytes, slot_bytes, solve_sub_row,
    spanned,
)
from coinsrow._kernels.rows.scores cimport (
    DECLINED, DOES_NOT_FIT, NEGATIVE_COUNT, OK, OUT_OF_MEMORY, scale_back, store_scores
)
from coinsrow._kernels.rows.wrapper cimport (
    CELLS, LONG_WORK, Buffer, Memory, allocate, field, open_row, to_int, to_number, to_scores
)
from coinsrow._numeric.arithmetic cimport (
    INT128, Totals, bit_length, fits, less, minus, narrowest, plus, sum_t, to_int128, widen
)
from coinsrow._numeric.cpu cimport (
    BLOCK, allow_interrupts, count_step, count_work, cr_bit_length, separate_void
)
from coinsrow._numeric.strided cimport (
    FLOAT, add_up, fetch, fits_int128, int64_row, is_playable, part_of
)

from coinsrow._numeric.threads import share


cdef enum:
    BLOCKS_PER_TASK = 256  # 2 MB of int64, which repays handing it to a thread


cdef class RowGame:
    """Each method takes one row, and returns None if it declines it."""

    def __cinit__(self, bint greedy, bint circular, str method not None, threads, longest):
        self.rules, self.threads, self.longest = Rules(greedy, circular), threads, longest
        self.fuses = method != "dp" and not (greedy or circular)
        self.may_index = method == "auto" and circular and not greedy
        self.may_use_dp = method != "linear"

    def score(self, rows):
        cdef Buffer buffer = open_row(field(rows, CELLS), None, self.longest)
        if buffer is None:
            return None
        cdef StridedRow* row = &buffer.row
        cdef int128 scores[3]
        cdef Memory blocks = None
        cdef Dp dp = None
        cdef int outcome
        if self.may_index and row.size > LONGEST_DP_RING:
            return open_ring(buffer)[1] if is_exact(buffer) else None
        if not self.fuses:
            dp = borrow_dp((1 + self.rules.circular) * row.size)
        elif row.size > BLOCK:
            blocks = allocate(count_blocks(row.size), sizeof(Summary))
        cdef Summary* summaries = NULL if blocks is None else <Summary*>blocks.data
        if (row.size if self.fuses else row.size * row.size // 64) < LONG_WORK:
            outcome = self.score_row(row, dp, summaries, 1, scores)
        else:
            with nogil:
                outcome = self.score_row(row, dp, summaries, self.threads, scores)
        give_back(dp)
        return to_scores(outcome, scores, 3)

    cdef int score_row(
        self, StridedRow* row, Dp dp, Summary* blocks, Py_ssize_t threads, int128* scores
    ) except -1 nogil:
        """Returns the outcome. Fusion needs `blocks` for a long row, and otherwise `dp` serves."""
        cdef Totals totals
        if not is_playable(row):
            return DECLINED
        if not self.fuses:
            return score_by_dp(dp, row, self.rules, threads, scores)
        cdef StridedRow cut = cut_for_fusion(row)
        fuse(&cut, blocks, threads, &totals)
        cdef int outcome = score_totals(&cut, totals, scores)
        if outcome == DECLINED and cut.scale.rounds:
            return score_by_bigints(row, scores)
        return outcome

    def margins(self, rows):
        """After taking the left end, and after taking the right."""
        cdef Buffer buffer = open_exactly(rows)
        if buffer is None or buffer.row.size == 0:
            return None
        cdef StridedRow* row = &buffer.row
        cdef StridedRow rest = part_of(row, 1, row.size)
        cdef int128 margins[2]
        margins[0] = minus(coin_at(row, 0), repliers_margin(&rest, self.rules.greedy))
        rest = part_of(row, 0, row.size - 1)
        margins[1] = minus(coin_at(row, row.size - 1), repliers_margin(&rest, self.rules.greedy))
        return to_scores(scale_back(row, margins, 2), margins, 2)

    def opening(self, rows):
        """The lowest place of a best first coin of a ring."""
        cdef Buffer buffer = open_exactly(rows)
        if buffer is None or buffer.row.size == 0:
            return None
        return open_against_greedy(&buffer.row) if self.rules.greedy else open_ring(buffer)[0]

    def moves(self, rows):
        cdef Buffer buffer = open_exactly(rows)
        if buffer is None:
            return None
        cdef bint is_wide = needs_int128(&buffer.row, spare_bits=0)
        cdef Memory letters = allocate(buffer.row.size, 1)
        if self.rules.greedy and is_wide:
            moves_against_greedy(buffer.as_int128(), letters)
        elif self.rules.greedy:
            moves_against_greedy(buffer.as_int64(), letters)
        elif is_wide:
            moves_by_fusion(to_int128(0), &buffer.row, letters)
        else:
            moves_by_fusion(<int64_t>0, &buffer.row, letters)
        return PyUnicode_DecodeASCII(<char*>letters.data, letters.size, NULL)

    def review(self, rows, str moves not None):
        """The two totals as played, and then what each move lost."""
        cdef Buffer buffer = open_exactly(rows)
        if buffer is None or len(moves) > buffer.row.size:
            return None
        cdef StridedRow* row = &buffer.row
        if needs_int128(row, spare_bits=2):  # as review.pxd asks
            return review(buffer.as_int128(), row, moves, self.rules.greedy)
        return review(buffer.as_int64(), row, moves, self.rules.greedy)

    def index(self, rows):
        cdef Buffer buffer = open_exactly(rows)
        return None if buffer is None else SubRows(buffer, False)


cdef bint is_exact(Buffer buffer) except -1:
    """Measures the row, and tells whether 128 bits hold its sums with no coin cut."""
    cdef bint playable
    if buffer.row.size < LONG_WORK:
        playable = is_playable(&buffer.row)
    else:
        with nogil:
            playable = is_playable(&buffer.row)
    return playable and fits_int128(&buffer.row)


cdef Buffer open_exactly(rows):
    cdef Buffer buffer = open_row(field(rows, CELLS), None)
    return buffer if buffer is not None and is_exact(buffer) else None


cdef bint needs_int128(const StridedRow* row, int spare_bits) except -1:
    """For any sum of the coins, with bits to spare."""
    cdef int128 total, magnitude
    with nogil:
        add_up(row, &total, &magnitude)
    return narrowest(bit_length(magnitude) + spare_bits) == INT128


cdef int share_summaries(const StridedRow* row, Summary* blocks, Py_ssize_t threads) except -1:
    def summarise(Py_ssize_t start, Py_ssize_t stop):
        with nogil:
            summarise_blocks(row, blocks, start, stop)

    share(summarise, count_blocks(row.size), BLOCKS_PER_TASK, threads)
    return 0


cdef separate_void fuse_short(const StridedRow* row, Totals* out) noexcept nogil:
    """Apart, so that its 57 kB of stack are not held under those of a long row."""
    out[0] = fuse_one_block(row)


cdef int fuse(
    const StridedRow* row, Summary* blocks, Py_ssize_t threads, Totals* out
) except -1 nogil:
    """`blocks` is room for count_blocks(row.size) summaries; a row of one block needs none."""
    if row.size <= BLOCK:
        fuse_short(row, out)
        return 0
    if threads == 1 or count_blocks(row.size) <= BLOCKS_PER_TASK:
        summarise_blocks(row, blocks, 0, count_blocks(row.size))
    else:
        with gil:
            share_summaries(row, blocks, threads)
    cdef Scan scan = join_summaries(row, blocks)
    if scan.small:
        return merge_walks(<int64_t>0, &scan, out)
    return merge_walks(to_int128(0), &scan, out)


cdef Py_ssize_t play(const StridedRow* row, Rules rules, Totals* out) except -1:
    """Writes the totals of an exact row, and returns the best rotation of a ring."""
    cdef Memory blocks
    if not rules.greedy:
        blocks = allocate(count_blocks(row.size), sizeof(Summary))
        with nogil:
            fuse(row, <Summary*>blocks.data, 1, out)
        return 0
    cdef Dp dp = borrow_dp((1 + rules.circular) * row.size)
    cdef Py_ssize_t rotation
    with nogil:
        rotation = dp.solve(row, rules, 1, out)
    give_back(dp)
    return rotation


cdef int128 repliers_margin(const StridedRow* row, bint greedy) except *:
    """The opponent's, on the coins that are left, with the opponent to move."""
    cdef Totals totals
    if not greedy or row.size == 0:
        play(row, Rules(False, False), &totals)
        return minus(totals.first, totals.second)
    cdef bint right = less(coin_at(row, 0), coin_at(row, row.size - 1))
    cdef StridedRow rest = part_of(row, not right, row.size - right)
    play(&rest, Rules(True, False), &totals)
    return plus(coin_at(row, row.size - 1 if right else 0), minus(totals.second, totals.first))


cdef Py_ssize_t open_against_greedy(const StridedRow* ring) except -1:
    """A best coin makes both the rotation that it starts and the next one best. So unless coin 0
    is best, the first best rotation after 0 starts with the coin that we want.
    """
    cdef StridedRow rest = part_of(ring, 1, ring.size)
    cdef Totals best
    cdef Py_ssize_t rotation = play(ring, Rules(True, True), &best)
    cdef int128 after_coin_0 = minus(coin_at(ring, 0), repliers_margin(&rest, True))
    return rotation if less(after_coin_0, minus(best.first, best.second)) else 0


cdef int moves_against_greedy(const sum_t* coins, Memory letters) except -1:
    cdef Py_ssize_t n = letters.size
    cdef Memory best = allocate(n + 1, sizeof(sum_t)), choices = allocate(count_choices(n), 1)
    with nogil:
        play_against_greedy(coins, NULL, n, <sum_t*>best.data, NULL, <char*>choices.data)
        trace_moves(coins, n, <char*>choices.data, <char*>letters.data)
    return 0


cdef int moves_by_fusion(sum_t _kind, const StridedRow* row, Memory letters) except -1:
    """The fusion stack starts small and grows on demand, since it stays short on most rows."""
    cdef Py_ssize_t capacity = min(row.size, 2 * BLOCK), size = 0, block, count
    cdef Memory stack = allocate(capacity, sizeof(sum_t))
    cdef Memory edges = allocate(capacity + 1, sizeof(Py_ssize_t))
    cdef sum_t scratch[BLOCK]
    (<Py_ssize_t*>edges.data)[0] = 0
    with nogil:
        for block in range((row.size + BLOCK - 1) // BLOCK):
            count = min(BLOCK, row.size - block * BLOCK)
            if size + count > capacity:
                capacity *= 2
                with gil:
                    stack.resize(capacity, sizeof(sum_t))
                    edges.resize(capacity + 1, sizeof(Py_ssize_t))
            size = push_with_edges(
                <sum_t*>stack.data, <Py_ssize_t*>edges.data, size,
                fetch(row, block * BLOCK, count, &scratch[0]), count,
            )
            count_work(BLOCK)
        write_moves(<sum_t*>stack.data, <Py_ssize_t*>edges.data, size, <char*>letters.data)
    return 0


cdef list review(const sum_t* coins, const StridedRow* row, str game, bint greedy):
    cdef Py_ssize_t n = row.size, played = len(game), turn
    cdef bytes letters = game.ljust(n, "L").encode("ascii")  # padding is not graded
    cdef const char* moves = letters
    cdef Memory memory = allocate(2 * n + 1, sizeof(sum_t))
    cdef sum_t* losses = <sum_t*>memory.data
    cdef int128 totals[2]
    if not replay(coins, moves, n, played, greedy, totals):
        return None
    with nogil:
        if greedy:
            play_against_greedy(coins, moves, n, losses + n, losses, NULL)
        else:
            move_losses(coins, moves, n, losses + n, losses)
    cdef list numbers = [to_number(totals[0], row), to_number(totals[1], row)]
    for turn in range(played):
        numbers.append(to_number(widen(losses[turn]), row))
        count_step(turn, 16)
    return None if row.kind == FLOAT and None in numbers else numbers


@cython.final
cdef class SubRows:
    cdef Index index
    cdef Memory nodes, memo
    cdef StridedRow source  # only for its kind, size and scale: `data` is no longer valid
    cdef bint needs_int128
    cdef cython.pymutex memo_lock

    def __cinit__(self, Buffer buffer not None, bint ring):
        self.source, self.needs_int128 = buffer.row, needs_int128(&buffer.row, spare_bits=ring)
        self.index.size = 2 * buffer.row.size - 1 if ring else buffer.row.size
        if not 0 <= self.index.size <= UINT32_MAX:
            raise ValueError("no index can hold this many coins")
        if self.needs_int128:
            fill(to_int128(0), self)
        else:
            fill(<int64_t>0, self)

    cdef int check(self, Py_ssize_t start, Py_ssize_t stop) except -1:
        if not 0 <= start <= stop <= self.index.size:
            raise IndexError("no such sub-row")
        return 0

    cdef int play(self, Py_ssize_t start, Py_ssize_t stop, Totals* totals) except -1 nogil:
        cdef int64_t steps = 1
        with self.memo_lock:
            if self.needs_int128:
                totals[0] = solve_sub_row(to_int128(0), &self.index, start, stop, &steps)
            else:
                totals[0] = solve_sub_row(<int64_t>0, &self.index, start, stop, &steps)
        return count_work(8 * steps)

    cdef int128 coin(self, Py_ssize_t place) noexcept nogil:
        if self.needs_int128:
            return spanned(to_int128(0), &self.index, place, place + 1)
        return widen(spanned(<int64_t>0, &self.index, place, place + 1))

    def score(self, Py_ssize_t start, Py_ssize_t stop):
        cdef Totals totals
        cdef int128 scores[3]
        self.check(start, stop)
        with nogil:
            self.play(start, stop, &totals)
        return to_scores(score_totals(&self.source, totals, scores), scores, 3)

    def best_move(self, Py_ssize_t start, Py_ssize_t stop):
        self.check(start, stop)
        if self.needs_int128:
            return "R" if best_end(to_int128(0), &self.index, start, stop) == RIGHT else "L"
        return "R" if best_end(<int64_t>0, &self.index, start, stop) == RIGHT else "L"

    def __len__(self):
        return self.index.size

    def coins(self):
        return [to_number(self.coin(place), &self.source) for place in range(self.index.size)]

    def score_many(self, starts, stops):
        cdef Buffer start_buffer = open_row(starts, None), stop_buffer = open_row(stops, None)
        if start_buffer is None or stop_buffer is None:
            return None
        cdef Py_ssize_t count = min(start_buffer.row.size, stop_buffer.row.size), k, start
        cdef Py_ssize_t size = self.index.size
        cdef const int64_t* firsts = start_buffer.as_int64()
        cdef const int64_t* lasts = stop_buffer.as_int64()
        cdef Memory cells = allocate(3 * count, sizeof(int64_t))
        cdef int64_t* columns[3]
        cdef bytearray outcome_of_each = bytearray(count)
        cdef char* outcomes = outcome_of_each
        cdef Totals totals
        cdef int128 scores[3]
        cdef int outcome
        for k in range(3):
            columns[k] = <int64_t*>cells.data + k * count
        with nogil:
            for k in range(count):
                start = as_in_a_slice(firsts[k], size)
                self.play(start, max(start, as_in_a_slice(lasts[k], size)), &totals)
                outcome = score_totals(&self.source, totals, scores)
                outcomes[k] = store_scores(outcome, scores, 3, columns, k)
        packed = cells.integers(3 * count)
        return [packed[k * count:(k + 1) * count] for k in range(3)], outcome_of_each


cdef inline Py_ssize_t as_in_a_slice(int64_t end, Py_ssize_t size) noexcept nogil:
    return max(end + size, 0) if end < 0 else min(end, size)


cdef int fill(sum_t zero, SubRows rows) except -1:
    cdef Index* index = &rows.index
    index.slots = <uint64_t>1 << cr_bit_length(index.size // 8)  # one for every 4 to 8 edges
    rows.nodes = allocate(index.size + 1, node_bytes(zero))
    rows.memo = allocate(index.slots, slot_bytes(zero))
    index.nodes, index.memo = <char*>rows.nodes.data, <char*>rows.memo.data
    # These are touched only as deep as the stack grows.
    cdef Memory stack = allocate(index.size + 1, sizeof(sum_t))
    cdef Memory frames = allocate(index.size + 1, sizeof(Frame))
    with nogil:
        memset(index.memo, 0xFF, rows.memo.size)
        lay_out(zero, index, &rows.source)
        link(zero, index, LEFT, <sum_t*>stack.data, <Frame*>frames.data)
        link(zero, index, RIGHT, <sum_t*>stack.data, <Frame*>frames.data)
    return 0


cdef tuple open_ring(Buffer ring):
    """The first best opening of an exact ring that is not empty, and the scores after it."""
    cdef SubRows twice = SubRows(ring, True)
    cdef Py_ssize_t n = twice.source.size, place, opening = 0
    cdef Totals rest, best
    cdef int128 first
    best.first = best.second = to_int128(0)
    with nogil:
        for place in range(n):
            twice.play(place + 1, place + n, &rest)
            first = plus(twice.coin(place), rest.second)
            if place == 0 or less(best.first, first):
                opening, best.first, best.second = place, first, rest.first
    cdef int128 scores[3]
    return opening, to_scores(score_totals(&ring.row, best, scores), scores, 3)


def residue(coins):
    """The total of a row of integers, and its residue."""
    cdef Buffer buffer = open_row(coins, None)
    if buffer is None or buffer.row.kind == FLOAT or not is_exact(buffer):
        return None
    cdef Memory blocks = allocate(count_blocks(buffer.row.size), sizeof(Summary))
    share_summaries(&buffer.row, <Summary*>blocks.data, 1)
    cdef Scan scan = join_summaries(&buffer.row, <Summary*>blocks.data)
    return to_int(scan.total), walk(&scan, backward=False) + walk(&scan, backward=True)[::-1]


cdef list walk(const Scan* scan, bint backward):
    """The residue's coins from one end to its lowest."""
    cdef Walker walker = start_walker(scan, backward)
    cdef int128 found[BLOCK + 2]
    cdef Py_ssize_t count = 1, i
    cdef list coins = []
    while count:
        count = next_coins(&walker, &found[0])
        for i in range(count):
            coins.append(to_int(found[i]))
    return coins


def composition_scores(start, stop, int first_weight, int second_weight):
    if not 0 <= start <= stop < 2**64:
        return None
    cdef list scores = []
    cdef uint64_t n
    for n in range(<uint64_t>start, <uint64_t>stop):
        scores.append(composition_score(n, first_weight, second_weight))
        count_step(n, 48)
    return scores


cdef int capi_solve(
    const int64_t* coins, Py_ssize_t count, int64_t* first, int64_t* second
) noexcept nogil:
    cdef StridedRow row = int64_row(coins, count)
    cdef Summary* blocks = NULL
    cdef Totals totals
    if count < 0:
        return NEGATIVE_COUNT
    if count > BLOCK:
        blocks = <Summary*>malloc(count_blocks(count) * sizeof(Summary))
        if blocks == NULL:
            return OUT_OF_MEMORY
    allow_interrupts(False)
    fuse(&row, blocks, 1, &totals)
    allow_interrupts(True)
    free(blocks)
    if not (fits(totals.first, 63) and fits(totals.second, 63)):
        return DOES_NOT_FIT
    first[0], second[0] = <int64_t>totals.first.low, <int64_t>totals.second.low
    return OK
