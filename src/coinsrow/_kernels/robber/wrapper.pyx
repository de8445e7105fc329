"""House Robber on one row: opens it, lends a kernel its memory, and calls it without the GIL."""

from cpython.bytearray cimport PyByteArray_Resize
from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport UINT64_MAX, uint32_t
from libc.string cimport memset

from coinsrow._kernels.robber.line cimport Plan, next_pick
from coinsrow._kernels.robber.line_dp cimport INT128_BITS
from coinsrow._kernels.robber.maxplus cimport (
    Matrix, find_matrix, matrix_by_gains, matrix_total, multiply
)
from coinsrow._kernels.robber.positions cimport Reach, count_rivals
from coinsrow._kernels.robber.row cimport prepare, rob_row
from coinsrow._kernels.robber.spacing cimport has_count, suits_matrix
from coinsrow._kernels.rows.scores cimport (
    DECLINED, DOES_NOT_FIT, FLOATS, INTEGERS, NEGATIVE_COUNT, OK, float_scores, scale_back
)
from coinsrow._kernels.rows.workspace cimport release
from coinsrow._kernels.rows.wrapper cimport (
    ALLOWED, BEHIND, CELLS, LONG_WORK, Memory, allocate, data_of, field, open_items, open_row,
    to_scores,
)
from coinsrow._numeric.arithmetic cimport fits
from coinsrow._numeric.bigint cimport BigInt, copy, lowest_limbs, nearest_double, subtract, zero
from coinsrow._numeric.cpu cimport (
    allow_interrupts, count_step, count_work, cr_bit_length, cr_loses_subnormals,
    cr_prefer_huge_pages,
)
from coinsrow._numeric.rounding cimport cut_to, round_alike
from coinsrow._numeric.strided cimport FLOAT, fetch_raw, fetch_words, int64_row, is_int64, part_of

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
        self.threads, self.longest = threads, longest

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
        return self.solve(rows, wants_mask=False)

    def mask(self, rows):
        return self.solve(rows, wants_mask=True)

    cdef object solve(self, rows, bint wants_mask):
        cdef Buffer allowed = open_items(field(rows, ALLOWED), 1)
        cdef Buffer behind = open_items(field(rows, BEHIND), sizeof(uint32_t))
        cdef Buffer buffer = open_row(field(rows, CELLS), allowed, self.longest)
        if buffer is None:
            return None
        cdef StridedRow* row = &buffer.row
        cdef Spacing spacing = self.spacing_among(allowed, behind, row.size)
        cdef bytearray mask = new_mask(row.size) if wants_mask else None
        cdef char* taken = <char*>mask if wants_mask else NULL
        cdef Workspace space
        cdef int128 score
        cdef int outcome
        memset(&space, 0, sizeof(space))
        try:
            if row.size < LONG_WORK:
                outcome = solve_row(row, &spacing, 1, taken, &score, &space)
            else:
                with nogil:
                    outcome = solve_row(row, &spacing, self.threads, taken, &score, &space)
        finally:
            release(&space)
        if outcome == DECLINED:
            return None
        return mask if wants_mask else to_scores(outcome, &score, 1)


cdef bytearray new_mask(Py_ssize_t houses):
    """Unlike bytearray(houses), it writes nothing."""
    cdef bytearray mask = bytearray()
    PyByteArray_Resize(mask, houses)
    cr_prefer_huge_pages(<char*>mask, houses)
    return mask


cdef int solve_row(
    StridedRow* row, const Spacing* spacing, Py_ssize_t threads, char* mask, int128* score,
    Workspace* space,
) except -1 nogil:
    """Writes `mask`, or if that is NULL the total, and returns the outcome."""
    cdef int outcome
    cdef Plan plan
    if mask == NULL and suits_matrix(row.size, spacing):
        outcome = score_by_matrix(row, spacing.circular, threads, score)
        if outcome != DECLINED:
            return outcome
    if not prepare(row, spacing):
        return DECLINED
    if mask == NULL:
        return score_by_passes(row, spacing, score, space)
    return INTEGERS if rob_row(row, spacing, mask, &plan, space) else DECLINED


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
    if whole.error < 0 or not round_alike(score, 1, whole.error, whole.exponent, &pattern):
        return DECLINED
    return float_scores(&pattern, score, 1)


cdef int matrix_of(const StridedRow* row, Matrix* out) except -1 nogil:
    if row.kind == FLOAT:
        return find_matrix(<double>0, row, out)
    return find_matrix(<int64_t>0, row, out)


cdef int share_matrix(const StridedRow* row, Py_ssize_t threads, Matrix* out) except -1:
    """Needs two threads or more, since `share` would give one the whole row in a single task."""
    cdef Py_ssize_t count = (row.size - 1) // HOUSES_PER_TASK + 1, part
    cdef Memory memory = allocate(count, sizeof(Matrix))
    cdef Matrix* parts = <Matrix*>memory.data

    def find_part(Py_ssize_t start, Py_ssize_t stop):
        cdef StridedRow houses = part_of(row, start, stop)
        with nogil:
            matrix_of(&houses, parts + start // HOUSES_PER_TASK)

    share(find_part, row.size, HOUSES_PER_TASK, threads)
    out[0] = parts[0]
    for part in range(1, count):
        multiply(out, parts + part)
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


cdef int score_by_passes(
    const StridedRow* row, const Spacing* spacing, int128* score, Workspace* space
) except -1 nogil:
    """For a prepared row. Floats too wide for a pass in int128 are first tried cut to fit one."""
    cdef int size_bits = cr_bit_length(row.size), run_bits = cr_bit_length(spacing.width - 1)
    cdef bint is_wide = row.kind == FLOAT and row.scale.bits + run_bits >= INT128_BITS
    cdef StridedRow cut
    cdef BigInt total
    if is_wide and not has_count(row.size, spacing):
        cut = cut_to(row, min(INT128_BITS - 1 - run_bits, 126 - size_bits))
        total_of(&cut, spacing, &total, space)
        score[0] = lowest_limbs(&total)
        if scale_back(&cut, score, 1) == FLOATS:
            return FLOATS
    if not total_of(row, spacing, &total, space):
        return DECLINED
    if row.kind != FLOAT or row.size == 0:  # an empty row holds no float
        score[0] = lowest_limbs(&total)
        return INTEGERS
    cdef int64_t pattern = nearest_double(&total, row.scale.exponent)
    return float_scores(&pattern, score, 1)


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
    cdef const int64_t* row_ends = edges.as_int64()
    cdef Memory scratch = allocate(n, sizeof(int64_t)), counts = allocate(n, sizeof(uint32_t))
    cdef const int64_t* words
    cdef uint32_t* behind = <uint32_t*>counts.data
    with nogil:
        memset(behind, 0, n * sizeof(uint32_t))  # offsets may leave cells outside every row
        for k in range(edges.row.size - 1):
            start = min(max(row_ends[k], 0), n)
            stop = min(max(row_ends[k + 1], start), n)
            words = fetch_words(&buffer.row, start, stop - start, <int64_t*>scratch.data)
            if floats:
                rises &= count_rivals(<const double*>words, stop - start, reach, behind + start)
            else:
                rises &= count_rivals(words, stop - start, reach, behind + start)
            count_work(stop - start)
    return memoryview(counts).cast("I") if rises else None


def picks(bytearray mask not None):
    """The places that are 1."""
    cdef const char* taken = mask
    cdef int64_t n = len(mask), place = next_pick(taken, 0, n)
    cdef list places = []
    while place < n:
        places.append(place)
        count_step(len(places), 16)
        place = next_pick(taken, place + 1, n)
    return places
