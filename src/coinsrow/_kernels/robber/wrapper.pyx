"""House Robber on one row: opens it, lends a kernel its memory, and calls it without the GIL."""

cimport cython
from cpython.bytearray cimport PyByteArray_Resize
from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport UINT32_MAX, UINT64_MAX, uint32_t
from libc.string cimport memset

from coinsrow._kernels.robber.line cimport Plan
from coinsrow._kernels.robber.line_dp cimport INT128_BITS
from coinsrow._kernels.robber.maxplus cimport (
    Matrix, find_matrix, matrix_by_gains, matrix_total, multiply
)
from coinsrow._kernels.robber.positions cimport Reach, count_rivals
from coinsrow._kernels.robber.row cimport prepare, rob_row
from coinsrow._kernels.robber.spacing cimport has_count, is_plain
from coinsrow._kernels.rows.scores cimport (
    DECLINED, DOES_NOT_FIT, FLOATS, INTEGERS, NEGATIVE_COUNT, OK
)
from coinsrow._kernels.rows.workspace cimport release
from coinsrow._kernels.rows.wrapper cimport (
    ALLOWED, BEHIND, CELLS, LONG_WORK, Memory, allocate, data_of, field, open_items, open_row,
    to_scores,
)
from coinsrow._numeric.arithmetic cimport fits, to_int128
from coinsrow._numeric.bigint cimport (
    BigInt, copy, is_finite, lowest_limbs, nearest_double, subtract, zero
)
from coinsrow._numeric.cpu cimport (
    allow_interrupts, count_work, cr_bit_length, cr_loses_subnormals, cr_prefer_huge_pages
)
from coinsrow._numeric.rounding cimport cut_to, round_scores, rounds_alike
from coinsrow._numeric.strided cimport FLOAT, fetch_raw, int64_row, is_int64, part_of

from coinsrow._numeric.threads import share


cdef enum:
    HOUSES_PER_TASK = 1 << 19
    FEWEST_IN_LANES = 256  # houses; fewer do not repay the joining of the lanes


cdef class RowRobber:
    """Each method takes one row, and returns None if it declines it."""

    def __cinit__(self, spacing, threads, longest):
        endless = PY_SSIZE_T_MAX // 4  # so that a gap, a width and a length add up
        if spacing.gap < 0 or spacing.quota < 0 or spacing.width < 1:
            raise ValueError("expected a gap and a quota from 0, and a width from 1")
        self.spacing = Spacing(
            circular=spacing.circular, exact=spacing.exact, earliest=spacing.earliest,
            minimize=spacing.minimize, covers=spacing.covers, gap=min(spacing.gap, endless),
            count=min(spacing.quota, endless), width=min(spacing.width, endless),
            allowed=NULL, behind=NULL,
        )
        self.threads, self.longest = min(threads, UINT32_MAX), longest

    cdef Spacing spacing_among(self, Buffer allowed, Buffer behind, Py_ssize_t houses) except *:
        """It points into the two buffers, which may be None."""
        cdef Spacing spacing = self.spacing
        if allowed is not None and allowed.row.size != houses:
            raise TypeError("expected a flag for each house")
        if behind is not None and behind.row.size != houses:
            raise TypeError("expected a count of rivals for each house")
        if behind is not None and (spacing.circular or spacing.gap or spacing.width > 1):
            raise ValueError("positions take no ring, gap or width")
        if houses:
            spacing.allowed, spacing.behind = data_of(allowed), <const uint32_t*>data_of(behind)
        return spacing

    def score(self, rows):
        cdef Buffer allowed = open_items(field(rows, ALLOWED), 1)
        cdef Buffer behind = open_items(field(rows, BEHIND), sizeof(uint32_t))
        cdef Buffer buffer = open_row(field(rows, CELLS), allowed, self.longest)
        if buffer is None:
            return None
        cdef Spacing spacing = self.spacing_among(allowed, behind, buffer.row.size)
        cdef Workspace space = new_workspace()
        cdef int128 score
        cdef int outcome
        try:
            if buffer.row.size < LONG_WORK:
                outcome = score_row(&buffer.row, &spacing, 1, &score, &space)
            else:
                with nogil:
                    outcome = score_row(&buffer.row, &spacing, self.threads, &score, &space)
        finally:
            release(&space)
        return to_scores(outcome, &score, 1)

    def mask(self, rows):
        cdef Buffer allowed = open_items(field(rows, ALLOWED), 1)
        cdef Buffer behind = open_items(field(rows, BEHIND), sizeof(uint32_t))
        cdef Buffer buffer = open_row(field(rows, CELLS), allowed, self.longest)
        if buffer is None:
            return None
        cdef Spacing spacing = self.spacing_among(allowed, behind, buffer.row.size)
        cdef Workspace space = new_workspace()
        cdef bytearray mask = new_mask(buffer.row.size)
        cdef char* taken = mask
        cdef bint is_done
        try:
            if buffer.row.size < LONG_WORK:
                is_done = mask_row(&buffer.row, &spacing, taken, &space)
            else:
                with nogil:
                    is_done = mask_row(&buffer.row, &spacing, taken, &space)
        finally:
            release(&space)
        return mask if is_done else None


cdef inline Workspace new_workspace() noexcept:
    cdef Workspace space
    memset(&space, 0, sizeof(space))
    return space


cdef bytearray new_mask(Py_ssize_t houses):
    """Unlike bytearray(houses), it writes nothing."""
    cdef bytearray mask = bytearray()
    PyByteArray_Resize(mask, houses)
    cr_prefer_huge_pages(<char*>mask, houses)
    return mask


cdef int score_row(
    StridedRow* row, const Spacing* spacing, Py_ssize_t threads, int128* score, Workspace* space
) except -1 nogil:
    """Writes the total, and returns the outcome."""
    cdef int outcome = DECLINED
    if is_plain(row.size, spacing):
        outcome = score_by_matrix(row, spacing.circular, threads, score)
    return score_by_passes(row, spacing, score, space) if outcome == DECLINED else outcome


cdef int mask_row(
    StridedRow* row, const Spacing* spacing, char* mask, Workspace* space
) except -1 nogil:
    """Returns 0 if the row cannot be played, or the count does not fit."""
    cdef Plan plan
    return prepare(row, spacing) and rob_row(row, spacing, mask, &plan, space)


cdef inline int float_score(int64_t pattern, int128* score) noexcept nogil:
    score[0] = to_int128(pattern)
    return FLOATS if is_finite(pattern) else DECLINED


cdef int score_by_matrix(
    StridedRow* row, bint circular, Py_ssize_t threads, int128* score
) except -1 nogil:
    """For the plain robber. It declines floats that are few, or whose rounding is in doubt."""
    cdef int64_t scratch[FEWEST_IN_LANES]
    cdef bint ring = circular and row.size > 1
    cdef Matrix whole
    cdef int64_t pattern
    if not is_int64(row) or (row.size < FEWEST_IN_LANES and row.kind == FLOAT):
        return DECLINED
    if row.size < FEWEST_IN_LANES:
        matrix_by_gains(fetch_raw(row, 0, row.size, &scratch[0]), row.size, 1 + ring, &whole)
    elif threads > 1 and row.size > HOUSES_PER_TASK:
        with gil:
            share_matrix(row, threads, &whole)
    else:
        matrix_of(row, &whole)
    score[0] = matrix_total(&whole, ring)
    if row.kind != FLOAT:
        return INTEGERS
    if whole.error < 0 or not rounds_alike(score[0], whole.error, whole.exponent, &pattern):
        return DECLINED
    return float_score(pattern, score)


cdef int matrix_of(const StridedRow* row, Matrix* out) except -1 nogil:
    if row.kind == FLOAT:
        return find_matrix(<double>0, row, out)
    return find_matrix(<int64_t>0, row, out)


@cython.final
cdef class PartMatrices:
    """Lets threads find the matrices of a row's parts."""

    cdef const StridedRow* row
    cdef Matrix* parts

    def __call__(self, Py_ssize_t first, Py_ssize_t last):
        cdef Py_ssize_t part, start
        cdef StridedRow houses
        with nogil:
            for part in range(first, last):
                start = part * HOUSES_PER_TASK
                houses = part_of(self.row, start, min(start + HOUSES_PER_TASK, self.row.size))
                matrix_of(&houses, self.parts + part)


cdef int share_matrix(const StridedRow* row, Py_ssize_t threads, Matrix* out) except -1:
    cdef Py_ssize_t count = (row.size - 1) // HOUSES_PER_TASK + 1, part
    cdef Memory memory = allocate(count, sizeof(Matrix))
    cdef PartMatrices task = PartMatrices()
    task.row, task.parts = row, <Matrix*>memory.data
    share(task, count, 1, threads)
    out[0] = task.parts[0]
    for part in range(1, count):
        multiply(out, task.parts + part)
    return 0


cdef int total_of(
    const StridedRow* row, const Spacing* spacing, BigInt* total, Workspace* space
) except -1 nogil:
    """Writes the total of a prepared row. Returns 0 if the count does not fit."""
    cdef Plan plan
    rob_row(row, spacing, NULL, &plan, space)
    copy(total, &plan.total)
    if spacing.minimize:  # the kernels found the largest total of the negated values
        zero(total)
        subtract(total, &plan.total)
    return plan.fits


cdef struct Retry:
    const Spacing* spacing
    Workspace* space


cdef int rob_exactly(const StridedRow* row, void* retry, int64_t* pattern) except -1 nogil:
    """An `ExactScores` of rounding.pxd. Returns 0 if the count does not fit."""
    cdef BigInt total
    if not total_of(row, (<Retry*>retry).spacing, &total, (<Retry*>retry).space):
        return 0
    pattern[0] = nearest_double(&total, row.scale.exponent)
    return 1


cdef int score_by_passes(
    StridedRow* row, const Spacing* spacing, int128* score, Workspace* space
) except -1 nogil:
    cdef int size_bits = cr_bit_length(row.size), run_bits = cr_bit_length(spacing.width - 1)
    cdef Retry retry = Retry(spacing, space)
    cdef BigInt total
    cdef int64_t pattern
    if not prepare(row, spacing):
        return DECLINED
    if row.kind != FLOAT or row.size == 0:  # an empty row holds no float
        if not total_of(row, spacing, &total, space):
            return DECLINED
        score[0] = lowest_limbs(&total)
        return INTEGERS
    if row.scale.bits + run_bits < INT128_BITS or has_count(row.size, spacing):
        if not rob_exactly(row, &retry, &pattern):
            return DECLINED
        return float_score(pattern, score)
    cdef StridedRow cut = cut_to(row, min(INT128_BITS - 1 - run_bits, 126 - size_bits))
    total_of(&cut, spacing, &total, space)
    score[0] = lowest_limbs(&total)
    round_scores(row, &cut, score, 1, rob_exactly, &retry, &pattern)
    return float_score(pattern, score)


cdef int capi_rob(
    const int64_t* values, Py_ssize_t count, bint circular, int64_t* total
) noexcept nogil:
    cdef StridedRow row = int64_row(values, count)
    cdef int128 best
    if count < 0:
        return NEGATIVE_COUNT
    allow_interrupts(False)
    score_by_matrix(&row, circular != 0, 1, &best)
    allow_interrupts(True)
    if not fits(best, 63):
        return DOES_NOT_FIT
    total[0] = <int64_t>best.low
    return OK


def count_behind(positions, ends, gap, int64_t slack):
    """`Rows.behind`, for rows that lie between `ends`; or None, to decline.

    The gap is an int or a float from 0. `slack` is that of positions.pxd.
    """
    cdef Buffer buffer = open_row(positions, None), edges = open_row(ends, None)
    if buffer is None or edges is None or edges.row.kind == FLOAT or cr_loses_subnormals():
        return None
    cdef Py_ssize_t n = buffer.row.size, k, start, stop
    cdef bint floats = buffer.row.kind == FLOAT, rises = True
    if not (0 <= gap < 1e300 and is_int64(&buffer.row)) or (floats and float(gap) != gap):
        return None
    cdef Reach reach = Reach(whole_gap=min(int(gap), UINT64_MAX), gap=gap, slack=slack)
    cdef const int64_t* row_ends = <const int64_t*>edges.whole(False)
    cdef Memory scratch = allocate(n, sizeof(int64_t)), counts = allocate(n, sizeof(uint32_t))
    cdef uint32_t* behind = <uint32_t*>counts.data
    with nogil:
        memset(behind, 0, n * sizeof(uint32_t))  # offsets may leave cells outside every row
        for k in range(edges.row.size - 1):
            start = min(max(row_ends[k], 0), n)
            stop = min(max(row_ends[k + 1], start), n)
            if floats:
                rises &= count_rivals(
                    fetch_raw(&buffer.row, start, stop - start, <double*>scratch.data),
                    stop - start, reach, behind + start,
                )
            else:
                rises &= count_rivals(
                    fetch_raw(&buffer.row, start, stop - start, <int64_t*>scratch.data),
                    stop - start, reach, behind + start,
                )
            count_work(stop - start)
    return memoryview(counts).cast("I") if rises else None


def picks(bytearray mask not None):
    """The places that are not 0."""
    cdef const char* taken = mask
    cdef Py_ssize_t n = len(mask), found = 0, i
    for i in range(n):
        found += taken[i] != 0
    cdef Memory places = allocate(found + 1, sizeof(int64_t))
    cdef Py_ssize_t most = found
    found = 0
    for i in range(n):  # without a branch: a place that is not wanted is overwritten
        (<int64_t*>places.data)[found] = i
        found += (taken[i] != 0) & (found < most)
    return places.listed(0, found)
