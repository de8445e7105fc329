# House Robber with all its options: a row of houses becomes a line of candidates, and the picks a
# mask. This is the way in to the other kernels, but for maxplus.pxd.

from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memcpy, memmove, memset

from coinsrow._kernels.robber.candidates cimport Line
from coinsrow._kernels.robber.line cimport (
    Plan, Problem, mark_line, next_pick, rob_line, start_plan, take_one
)
from coinsrow._kernels.robber.ring cimport rob_ring
from coinsrow._kernels.robber.spacing cimport (
    Spacing, capacity, has_count, has_room, picks_are_houses
)
from coinsrow._kernels.rows.workspace cimport MASK, WRAPPED, Workspace, reserve
from coinsrow._numeric.cpu cimport cr_bit_length
from coinsrow._numeric.strided cimport FLOAT, SIGNED, StridedRow, fetch_words, is_int64, measure


cdef inline int prepare(StridedRow* row, const Spacing* spacing) except -1 nogil:
    """Gives the row its scale. Returns 0 if it cannot be played."""
    if not has_room(row.size, spacing):
        return 0
    if row.kind == FLOAT or has_count(row.size, spacing) or not picks_are_houses(spacing):
        return measure(row, spacing.allowed)
    row.scale.bits = 63
    return is_int64(row)


cdef inline int wrap_round(Line* line, Workspace* space) except -1 nogil:
    """On a ring every house starts a run, so the first width - 1 are repeated after the last."""
    cdef Py_ssize_t n = line.row.size, extra = line.width - 1
    cdef int64_t* houses = <int64_t*>reserve(space, WRAPPED, n + extra, sizeof(int64_t) + 1)
    cdef char* allowed = <char*>(houses + n + extra)
    memmove(houses, fetch_words(&line.row, 0, n, houses), n * sizeof(int64_t))
    memcpy(houses + n, houses, extra * sizeof(int64_t))
    line.row.data, line.row.stride, line.row.item_size = <const char*>houses, 8, 8
    line.row.kind = FLOAT if line.row.kind == FLOAT else SIGNED
    line.row.size, line.size = n + extra, n
    if line.allowed:
        line.allowed = <const char*>memcpy(allowed, line.allowed, n)
        memcpy(allowed + n, allowed, extra)
    return 0


cdef inline void open_line(
    Line* line, const StridedRow* row, const Spacing* spacing
) noexcept nogil:
    cdef Py_ssize_t width = min(spacing.width, row.size + 1), i
    cdef uint32_t widest = 0
    line.row, line.size, line.width = row[0], row.size - width + 1, width
    line.gap = min(spacing.gap, row.size) + width - 1  # a run also rules out those that overlap it
    line.negates = spacing.minimize  # the kernels only maximise
    line.behind, line.allowed, line.step = spacing.behind, spacing.allowed, 1
    line.bits, line.shift = row.scale.bits + cr_bit_length(width - 1), 0
    if spacing.behind:
        for i in range(row.size):
            widest = max(widest, spacing.behind[i])
        line.gap = widest


cdef inline void cover_runs(char* mask, Py_ssize_t n, Py_ssize_t width) noexcept nogil:
    """Marks all the houses of each run whose start is marked."""
    cdef Py_ssize_t start = next_pick(mask, 0, n)
    while start < n:
        memset(mask + start, 1, min(width, n - start))
        memset(mask, 1, max(start + width - n, 0))
        start = next_pick(mask, start + width, n)


cdef inline int rob_row(
    const StridedRow* row, const Spacing* spacing, char* mask, Plan* plan, Workspace* space
) except -1 nogil:
    """Fills the mask, or if that is NULL the total, of a row that `prepare` has passed.

    Returns 0 if the count does not fit.
    """
    cdef Py_ssize_t n = row.size, room = capacity(n, spacing), most = min(spacing.count, room)
    cdef Problem problem
    open_line(&problem.line, row, spacing)
    problem.spacing, problem.has_count = spacing[0], has_count(n, spacing)
    problem.mask, problem.breaks_ties, problem.space = mask, mask != NULL, space
    start_plan(&problem, 0, n, plan)
    if most == 0 or (most == 1 and picks_are_houses(spacing)):
        if mask:
            memset(mask, 0, n)
        if most:
            take_one(&problem, plan)
        return 1
    if spacing.circular and spacing.width > 1:
        wrap_round(&problem.line, space)
    if mask:
        memset(mask + problem.line.size, 0, n - problem.line.size)
    elif problem.has_count:
        problem.mask = <char*>reserve(space, MASK, n, 1)
    if spacing.circular and room == 1:  # a lone run is not its own neighbour
        problem.line.gap = n
    problem.spacing.circular = spacing.circular and problem.line.gap > 0 and most > 1
    if problem.spacing.circular:
        rob_ring(&problem, plan)
    elif mask:
        plan.fits = mark_line(&problem, 0, problem.line.size)
    else:
        rob_line(&problem, 0, problem.line.size, plan)
    if mask and spacing.covers and spacing.width > 1:
        cover_runs(mask, n, spacing.width)
    return plan.fits
