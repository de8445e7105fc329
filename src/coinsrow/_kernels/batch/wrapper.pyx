"""The game and the robber on many rows. Rows of one length are solved side by side in lanes."""

cimport cython
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint32_t
from libc.string cimport memchr, memset

from coinsrow._core cimport Dp, borrow_dp, give_back
from coinsrow._kernels.batch.lanes cimport (
    CACHED_COINS, GAME, ROBBER_MASK, ROBBER_TOTAL, Lanes, solve_lanes, transpose
)
from coinsrow._kernels.game.block_extrema cimport Summary, count_blocks
from coinsrow._kernels.game.wrapper cimport LONGEST_DP_RING, RowGame
from coinsrow._kernels.robber.maxplus cimport LaneTotals, lane_score, rob_lanes
from coinsrow._kernels.robber.spacing cimport Spacing, has_count, picks_are_houses
from coinsrow._kernels.robber.wrapper cimport RowRobber, solve_row
from coinsrow._kernels.rows.scores cimport DECLINED, FLOATS, INTEGERS, store_scores
from coinsrow._kernels.rows.workspace cimport Workspace, release
from coinsrow._kernels.rows.wrapper cimport (
    ALLOWED, BEHIND, CELLS, ENDS, Buffer, Memory, allocate, data_of, field, open_items,
    open_numbers, open_row, plain_length, read_list,
)
from coinsrow._numeric.arithmetic cimport TILE_COINS, TILE_LANES as LANES, int128
from coinsrow._numeric.cpu cimport count_work, cr_prefetch_far
from coinsrow._numeric.streams cimport STREAMS, Streams
from coinsrow._numeric.strided cimport (
    FLOAT, SIGNED, StridedRow, fetch_words, int64_row, lies_ready, mirrored, raw_t
)

from coinsrow._numeric.threads import share


cdef enum:
    COINS_PER_TASK = 1 << 19
    FEWEST_IN_LANES = 4
    FUSED_COINS = 48  # beyond this, fusion beats a lane of the DP


# Row k is the cells of `first` from ends[k] to ends[k + 1]; or, with no ends, `first` moved along
# the other axes of an array.
cdef struct RowLayout:
    StridedRow first
    const int64_t* ends
    int axes
    const Py_ssize_t* lengths
    const Py_ssize_t* steps  # in bytes
    char* outcomes  # until a row is solved, the kind of its coins
    int64_t* scores[3]


# Up to LANES rows of one length and kind. The last also fills any spare lanes.
cdef struct Group:
    const Py_ssize_t* indices
    Py_ssize_t used, n
    bint floats
    const void** sources  # where each row lies, as eight-byte items
    const char* ahead  # where the next rows probably lie


cdef inline StridedRow row_at(const RowLayout* rows, Py_ssize_t index) noexcept nogil:
    cdef StridedRow row = rows.first
    cdef int axis
    if rows.ends:
        row.data += rows.ends[index] * row.stride
        row.size = rows.ends[index + 1] - rows.ends[index]
        row.kind = FLOAT if rows.outcomes[index] == FLOATS else row.kind
        return row
    for axis in range(rows.axes - 1, 0, -1):
        row.data += index % rows.lengths[axis] * rows.steps[axis]
        index //= rows.lengths[axis]
    row.data += index * rows.steps[0]
    return row


@cython.final
cdef class Batch:
    """Holds the rows open, and owns the columns of their scores and the outcome of each."""

    cdef RowLayout rows
    cdef Buffer source, allowed, behind
    cdef Memory ends, packed
    cdef list columns
    cdef bytearray outcomes
    cdef Py_ssize_t count, longest, cells

    cdef int open(self, object rows, int columns) except -1:
        """Returns 0 to decline them all."""
        cells, ends = field(rows, CELLS), field(rows, ENDS)
        cdef bint is_list = plain_length(cells) >= 0
        if is_list and ends is None:
            cells = tuple(cells)  # which cannot change while its rows are packed
        cdef Buffer offsets = None if ends is None else open_row(ends, None)
        cdef int axis
        self.allowed = open_items(field(rows, ALLOWED), 1)
        self.behind = open_items(field(rows, BEHIND), sizeof(uint32_t))
        self.source = None if is_list else open_numbers(cells)
        if ends is not None and (offsets is None or offsets.row.size == 0):
            return 0
        if is_list:
            self.count = len(cells) if ends is None else offsets.row.size - 1
        elif self.source is None or (self.source.view.ndim == 1) != (ends is not None):
            return 0
        else:
            self.rows.first, self.rows.axes = self.source.row, self.source.view.ndim - 1
            self.rows.lengths, self.rows.steps = self.source.view.shape, self.source.view.strides
            self.count = 1 if ends is None else offsets.row.size - 1
            for axis in range(self.rows.axes):
                self.count *= self.rows.lengths[axis]

        self.columns = [allocate(self.count, sizeof(int64_t)) for _ in range(columns)]
        for place, column in enumerate(self.columns):
            self.rows.scores[place] = <int64_t*>(<Memory>column).data
        self.outcomes = bytearray(self.count)
        self.rows.outcomes = self.outcomes
        if ends is not None or is_list:
            self.find_ends(cells, offsets)
        else:
            self.longest, self.cells = self.source.row.size, self.count * self.source.row.size
        if is_list:
            return self.pack(cells, are_apart=ends is None)
        if self.source.row.kind == FLOAT:
            memset(self.rows.outcomes, FLOATS, self.count)
        return 1

    cdef int find_ends(self, object cells, Buffer offsets) except -1:
        """From the offsets; or with None, from the lengths of those rows that are plain lists.

        The offsets are clamped, since another thread may have changed them after their check.
        """
        cdef const int64_t* given = NULL
        cdef int64_t size = INT64_MAX, end
        cdef Py_ssize_t index
        if offsets is not None:
            given, size = offsets.as_int64(), len(cells)
        self.ends = allocate(self.count + 1, sizeof(int64_t))
        cdef int64_t* ends = <int64_t*>self.ends.data
        ends[0] = min(max(given[0], 0), size) if given else 0
        for index in range(self.count):
            end = given[index + 1] if given else ends[index] + plain_length(cells[index])
            ends[index + 1] = min(max(end, ends[index]), size)
            self.longest = max(self.longest, ends[index + 1] - ends[index])
        self.rows.ends, self.cells = ends, size if given else ends[self.count]
        return 0

    cdef int pack(self, object cells, bint are_apart) except -1:
        """Packs each row as integers or as floats. `cells` is flat, or else a tuple of the rows."""
        cdef const char* allowed = data_of(self.allowed)
        cdef Py_ssize_t index, start, n
        if allowed and self.allowed.row.size != self.cells:
            return 0
        self.packed = allocate(self.cells, sizeof(int64_t))
        cdef int64_t* packed = <int64_t*>self.packed.data
        for index in range(self.count):
            start = self.rows.ends[index]
            n = self.rows.ends[index + 1] - start
            self.rows.outcomes[index] = read_list(
                cells[index] if are_apart else cells, 0 if are_apart else start, n,
                allowed + start if allowed else NULL, packed + start,
            )
            count_work(n + 2)
        self.rows.first = int64_row(packed, self.cells)
        return 1

    cdef tuple run(self, object new_worker, bint is_quadratic, Py_ssize_t threads):
        """Returns the columns and the outcomes."""
        cdef Py_ssize_t length = min(self.cells, 1 << 30) // (self.count + 1) + 1
        cdef Py_ssize_t cost = length * (length // 64 + 1 if is_quadratic else 1)
        per_task = max(COINS_PER_TASK // cost, 1)
        share(lambda start, stop: new_worker().solve(start, stop), self.count, per_task, threads)
        return [(<Memory>column).integers(self.count) for column in self.columns], self.outcomes


cdef Batch open_batch(object rows, int columns):
    cdef Batch batch = Batch()
    return batch if batch.open(rows, columns) else None


cdef class Worker:
    """Solves a range of the rows, with working memory for one thread. Subclasses say how."""

    cdef RowLayout rows
    cdef Workspace space
    cdef Memory room
    cdef void* tile
    cdef Dp dp
    cdef Lanes lanes
    cdef bint mirrors
    cdef Py_ssize_t longest_in_lanes[2]  # of integers, and of floats

    def __cinit__(self, Batch batch not None, *_options):
        self.rows = batch.rows
        # The tile, the rows that must be converted for it, and a queue for each length.
        self.room = allocate(3 * TILE_COINS + 2, LANES * sizeof(int64_t))
        self.tile = <char*>self.room.data + (0 - <size_t>self.room.data) % 64

    def __dealloc__(self):
        release(&self.space)

    def solve(self, Py_ssize_t start, Py_ssize_t stop):
        self.dp = borrow_dp(0)  # of the usual size
        with nogil:
            if self.rows.first.kind != FLOAT:
                self.solve_kind(False, start, stop)
            if memchr(self.rows.outcomes + start, FLOATS, stop - start):
                self.solve_kind(True, start, stop)
        give_back(self.dp)

    cdef int solve_kind(self, bint floats, Py_ssize_t start, Py_ssize_t stop) except -1 nogil:
        """Solves the integer rows or the float rows, queued by length until they fill the lanes."""
        cdef char kind = FLOATS if floats else INTEGERS
        cdef Py_ssize_t longest = self.longest_in_lanes[floats], index, n
        cdef Py_ssize_t* waiting = <Py_ssize_t*>(<int64_t*>self.tile + 2 * TILE_COINS * LANES)
        cdef int queued[TILE_COINS + 1]
        cdef const void* sources[LANES]
        cdef RowLayout rows = self.rows
        cdef Group group = Group(waiting, LANES, rows.first.size, floats, &sources[0], NULL)
        memset(queued, 0, sizeof(queued))
        if rows.ends == NULL and 0 < group.n <= longest:  # all of one length: no queue
            while start + LANES <= stop:
                for index in range(LANES):
                    waiting[index] = start + index
                self.gather(&group)
                start += LANES
        for index in range(start, stop):
            if rows.outcomes[index] != kind:
                continue
            n = row_at(&rows, index).size
            if not 0 < n <= longest:
                count_work(n + 16)
                self.solve_alone(index)
                continue
            waiting[n * LANES + queued[n]] = index
            queued[n] += 1
            if queued[n] == LANES:
                group.indices, group.n, queued[n] = waiting + n * LANES, n, 0
                self.gather(&group)
        for n in range(longest + 1):
            if queued[n]:
                group.indices, group.n, group.used = waiting + n * LANES, n, queued[n]
                self.gather(&group)
        return 0

    cdef int gather(self, Group* group) except -1 nogil:
        """Solves the rows in a lane each, or failing that one at a time."""
        cdef int64_t* scratch = <int64_t*>self.tile + TILE_COINS * LANES
        cdef const void** sources = group.sources
        cdef Py_ssize_t n = group.n, lane
        cdef RowLayout rows = self.rows
        cdef StridedRow row = row_at(&rows, group.indices[0])
        cdef bint is_table = rows.ends == NULL and rows.axes == 1 and rows.steps[0] % 8 == 0
        cdef bint is_regular = is_table and group.used == LANES and not self.mirrors
        count_work(n * LANES)
        if group.used >= FEWEST_IN_LANES:
            if is_regular and lies_ready(&row, FLOAT if group.floats else SIGNED):
                for lane in range(LANES):
                    sources[lane] = row.data + lane * rows.steps[0]
            else:
                for lane in range(LANES):
                    row = row_at(&rows, group.indices[min(lane, group.used - 1)])
                    row = mirrored(row) if self.mirrors else row
                    sources[lane] = fetch_words(&row, 0, n, scratch + lane * n)
            group.ahead = row_at(&rows, group.indices[group.used - 1]).data + 8 * n + 8192
            if self.solve_together(group):
                return 0
        for lane in range(group.used):
            self.solve_alone(group.indices[lane])
        return 0

    cdef bint fill_lanes(self, const Group* group) noexcept nogil:
        """Solves a tile by lanes.pxd, if that takes it."""
        cdef Py_ssize_t line
        self.lanes.n = group.n
        transpose(group.sources, group.n, self.tile, group.ahead)
        for line in range(group.n, min(2 * group.n, 64)):
            cr_prefetch_far(group.ahead, 64 * line)
        if group.floats:
            return solve_lanes(<const double*>self.tile, &self.lanes, self.dp)
        return solve_lanes(<const int64_t*>self.tile, &self.lanes, self.dp)

    cdef void store_lanes(self, const Group* group, int columns) noexcept nogil:
        cdef Py_ssize_t column, lane
        for column in range(columns):
            for lane in range(group.used):
                self.rows.scores[column][group.indices[lane]] = self.lanes.scores[column][lane]

    cdef int solve_together(self, const Group* group) except -1 nogil:
        """Returns 0 to have the rows solved alone."""
        return 0

    cdef int solve_alone(self, Py_ssize_t index) except -1 nogil:
        self.rows.outcomes[index] = DECLINED
        return 0


@cython.final
cdef class GameWorker(Worker):
    cdef RowGame game
    cdef Memory summaries

    def __cinit__(self, Batch batch, RowGame game not None):
        self.game, self.lanes.job, self.lanes.rules = game, GAME, game.rules
        self.summaries = allocate(count_blocks(batch.longest) * game.fuses, sizeof(Summary))
        if not game.fuses:
            self.longest_in_lanes = [CACHED_COINS, TILE_COINS]
        elif game.may_use_dp:
            self.longest_in_lanes = [FUSED_COINS, FUSED_COINS]

    cdef int solve_together(self, const Group* group) except -1 nogil:
        if not self.fill_lanes(group):
            return 0
        self.store_lanes(group, 3)
        count_work(group.n * group.n * LANES // 4)
        return 1

    cdef int solve_alone(self, Py_ssize_t index) except -1 nogil:
        """A long row for the DP is left to the caller, who knows its limits and other methods."""
        cdef StridedRow row = row_at(&self.rows, index)
        cdef int128 scores[3]
        cdef int outcome = DECLINED
        if self.game.fuses or row.size <= LONGEST_DP_RING:
            outcome = self.game.score_row(&row, self.dp, <Summary*>self.summaries.data, 1, scores)
        self.rows.outcomes[index] = store_scores(outcome, scores, 3, self.rows.scores, index)
        return 0


cdef class RobberWorker(Worker):
    cdef Spacing spacing
    cdef char* mask  # NULL if totals are wanted

    def __cinit__(self, Batch batch, RowRobber robber not None, *_mask):
        self.spacing = robber.spacing_among(batch.allowed, batch.behind, batch.cells)
        self.lanes.gap = self.spacing.gap

    cdef inline Py_ssize_t first_house(self, Py_ssize_t index) noexcept nogil:
        return self.rows.ends[index] if self.rows.ends else index * self.rows.first.size

    cdef int solve_alone(self, Py_ssize_t index) except -1 nogil:
        cdef StridedRow row = row_at(&self.rows, index)
        cdef Py_ssize_t first = self.first_house(index)
        cdef Spacing spacing = self.spacing
        cdef char* mask = self.mask + first if self.mask else NULL
        cdef int128 score
        if spacing.allowed:
            spacing.allowed += first
        if spacing.behind:
            spacing.behind += first
        cdef int outcome = solve_row(&row, &spacing, 1, mask, &score, &self.space)
        cdef int columns = 0 if mask else 1
        self.rows.outcomes[index] = store_scores(outcome, &score, columns, self.rows.scores, index)
        return 0


@cython.final
cdef class TotalWorker(RobberWorker):
    def __cinit__(self):
        self.lanes.job = ROBBER_TOTAL
        longest = TILE_COINS if self.spacing.gap == 1 else longest_on_line(&self.spacing)
        longest = longest_without_count(longest, &self.spacing)
        self.longest_in_lanes = [longest, longest]

    cdef int solve_together(self, const Group* group) except -1 nogil:
        if self.spacing.gap != 1:
            if not self.fill_lanes(group):
                return 0
            self.store_lanes(group, 1)
        elif group.floats:
            self.rob_neighbours(<double>0, group)
        else:
            self.rob_neighbours(<int64_t>0, group)
        return 1

    cdef int rob_neighbours(self, raw_t kind, const Group* group) except -1 nogil:
        cdef bint ring = self.spacing.circular and group.n > 1
        cdef int64_t* scores = self.rows.scores[0]
        cdef Py_ssize_t n = group.n, lane
        cdef Streams houses
        cdef LaneTotals totals
        houses.used, houses.count, totals.both_starts = group.used, n, ring
        houses.pace = STREAMS * sizeof(raw_t)  # each four rows prefetch as much, in one stream
        for lane in range(LANES):
            houses.items[lane] = <const int64_t*>group.sources[lane]
            houses.ahead[lane] = group.ahead + lane // STREAMS * n * houses.pace
        rob_lanes(kind, &houses, &totals)
        for lane in range(group.used):
            if not lane_score(kind, &totals, lane, n, ring, scores + group.indices[lane]):
                self.solve_alone(group.indices[lane])
        return 0


@cython.final
cdef class MaskWorker(RobberWorker):
    def __cinit__(self, _batch, _robber, bytearray mask not None):
        self.lanes.job, self.mask = ROBBER_MASK, mask
        self.lanes.or_equal = self.mirrors = self.spacing.earliest
        longest = longest_without_count(longest_on_line(&self.spacing), &self.spacing)
        self.longest_in_lanes = [longest, longest]

    cdef int solve_together(self, const Group* group) except -1 nogil:
        cdef Py_ssize_t n = group.n, step = -LANES if self.mirrors else LANES, lane, house
        cdef const int32_t* taken = self.lanes.taken + ((n - 1) * LANES if self.mirrors else 0)
        cdef char* mask
        if not self.fill_lanes(group):
            return 0
        for lane in range(group.used):
            mask = self.mask + self.first_house(group.indices[lane])
            for house in range(n):
                mask[house] = <char>taken[house * step + lane]
        return 1


cdef Py_ssize_t longest_on_line(const Spacing* spacing) noexcept:
    return 0 if spacing.circular and spacing.gap else CACHED_COINS


cdef Py_ssize_t longest_without_count(Py_ssize_t longest, const Spacing* spacing) noexcept:
    while longest and has_count(longest, spacing):
        longest -= 1
    return longest if picks_are_houses(spacing) else 0


@cython.final
cdef class GameKernel(RowGame):
    """The game on one row, or on many."""

    def score_many(self, rows):
        cdef Batch batch = open_batch(rows, columns=3)
        if batch is None:
            return None
        return batch.run(lambda: GameWorker(batch, self), not self.fuses, self.threads)


@cython.final
cdef class RobberKernel(RowRobber):
    """The robber on one row, or on many."""

    def score_many(self, rows):
        cdef Batch batch = open_batch(rows, columns=1)
        if batch is None:
            return None
        return batch.run(lambda: TotalWorker(batch, self), False, self.threads)

    def mask_many(self, rows):
        """A byte for each cell, and the rows' outcomes."""
        cdef Batch batch = open_batch(rows, columns=0)
        if batch is None:
            return None
        cdef bytearray mask = bytearray(batch.cells)
        return mask, batch.run(lambda: MaskWorker(batch, self, mask), False, self.threads)[1]
