# House Robber on a ring, in O(n log gap) time.
#
# Some `gap` candidates in a row, at the seam, are not taken. So the plan lies within one of gap + 1
# *windows* of n - gap candidates, each a line, and the task is to find the best window.
#
# 1. Branch and bound. The plan of a line that covers several windows bounds them all, and if it
#    fits one it is their best. On most rows that takes a few lines, and a bit for each house.
# 2. On smooth rows the bounds are too close to tell, so after some lines it gives way to divide and
#    conquer. For a fixed count, the best plan of a later window has no pick earlier. So the middle
#    window's plan bounds those on each side, and a level of the recursion costs O(n) in all.
#
# docs/algorithms.md has the arguments.

from libc.string cimport memset

from coinsrow._kernels.robber.candidates cimport Line
from coinsrow._kernels.robber.count_dp cimport CountTable, best_within, open_table
from coinsrow._kernels.robber.line cimport (
    Plan, Problem, mark_line, next_pick, rob_line, start_plan, tie_shift
)
from coinsrow._kernels.robber.top_blocks cimport has_few_top_blocks
from coinsrow._kernels.rows.workspace cimport MASK, SLACKS, reserve
from coinsrow._numeric.bigint cimport compare
from coinsrow._numeric.cpu cimport cr_bit_length


cdef enum:
    MOST_PASSES = 28  # of line_dp.pxd: about what divide and conquer costs
    PASSES_FOR_COUNT = 7


cdef inline bint beats(const Problem* problem, const Plan* a, const Plan* b) noexcept nogil:
    cdef int order = a.fits - b.fits or compare(&a.total, &b.total)
    if order or not problem.breaks_ties:
        return order > 0
    if problem.spacing.earliest:
        return a.first < b.first
    return a.losses < b.losses if a.losses != b.losses else a.last < b.last


cdef inline int branch_and_bound(
    const Problem* problem, const Plan* bound, Plan* best, int* lines_left
) except -1 nogil:
    """Raises `best` to the best of the windows in the line of `bound`, unless lines run out."""
    cdef Py_ssize_t window = problem.line.size - problem.line.gap, cut, start, stop
    cdef Plan halves[2]
    cdef int better, half
    if lines_left[0] < 0 or not (bound.fits and beats(problem, bound, best)):
        return 0
    if bound.last - bound.first < window:
        best[0] = bound[0]
        return 0
    cut = (bound.start + bound.stop - window) // 2
    for half in range(2):
        halves[half] = bound[0]
        start, stop = cut + 1 if half else bound.start, bound.stop if half else cut + window
        halves[half].start, halves[half].stop = start, stop
        if bound.first < start or bound.last >= stop:
            rob_line(problem, start, stop, &halves[half])
            lines_left[0] -= 1
    better = beats(problem, &halves[1], &halves[0])
    branch_and_bound(problem, &halves[better], best, lines_left)
    return branch_and_bound(problem, &halves[1 - better], best, lines_left)


cdef inline int halve_windows(
    const Problem* problem, const CountTable* table, Py_ssize_t first, Py_ssize_t last,
    const Py_ssize_t* lows, const Py_ssize_t* highs, Py_ssize_t* slacks, Plan* best,
) except -1 nogil:
    """Raises `best` to the best of the windows from `first` to `last`, given bounds on their plans.

    `slacks` is room for a plan at each level. The outermost windows come first: those bounds are
    the loosest.
    """
    cdef Py_ssize_t k = table.count, room = problem.line.size - k * table.stride
    cdef Py_ssize_t at = (first + last) // 2
    cdef Plan plan
    if first > last:
        return 0
    at = first if first == 0 else last if last == problem.line.gap else at
    best_within(table, lows, highs, at, at + room, slacks, &plan.total, problem.space)
    plan.first, plan.last = slacks[0], slacks[k - 1] + (k - 1) * table.stride
    plan.losses, plan.fits = 0, True  # the total counts both
    if beats(problem, &plan, best):
        best[0] = plan
    halve_windows(problem, table, first, at - 1, lows, slacks, slacks + k, best)
    return halve_windows(problem, table, at + 1, last, slacks, highs, slacks + k, best)


cdef inline int divide_and_conquer(Problem* problem, Plan* best) except -1 nogil:
    """Finds the ends of the ring's plan, from the plan x of the whole line, which has m picks.

    A window cuts at most `gap` from each end, and each cut moves a running count by at most 1. So
    the ring's plan has m - 2 to m picks, and its pick j lies from x[j - 1] to x[j + 2].
    """
    cdef Line line = problem.line
    cdef Py_ssize_t n = line.size, stride = line.gap + 1, m = 0, place, j
    # Picks lie a stride apart, so m <= most. `halve_windows` keeps a plan at each level: two for
    # the outermost windows, and then one for each halving of fewer than `gap`.
    cdef Py_ssize_t most = n // stride + 1, levels = cr_bit_length(line.gap) + 3
    cdef CountTable table
    if problem.mask == NULL:
        problem.mask = <char*>reserve(problem.space, MASK, n, 1)
    mark_line(problem, 0, n)
    cdef Py_ssize_t* lows = <Py_ssize_t*>reserve(
        problem.space, SLACKS, (levels + 2) * (most + 1), sizeof(Py_ssize_t)
    )
    cdef Py_ssize_t* highs = lows + most + 1
    lows[0] = 0
    place = next_pick(problem.mask, 0, n)
    while place < n:
        m += 1
        lows[m] = place - m * stride
        place = next_pick(problem.mask, place + stride, n)
    for j in range(m):
        highs[j] = lows[j + 3] + 3 * stride if j + 3 <= m else n
    line.shift = tie_shift(problem)
    open_table(&table, &line, m, problem.space)
    start_plan(problem, 0, 0, best)
    best.fits = False
    for j in range(1 if problem.spacing.exact else 3):
        table.count = m - j
        if 0 < table.count <= n // stride:
            halve_windows(problem, &table, 0, line.gap, lows, highs, highs + most + 1, best)
    return 0


cdef inline int rob_ring(Problem* problem, Plan* best) except -1 nogil:
    cdef Py_ssize_t n = problem.line.size, window = n - problem.line.gap, start
    cdef bint is_pruned = has_few_top_blocks(&problem.line, problem.spacing.count)
    cdef bint is_slow = problem.has_count and not is_pruned
    cdef int lines_left = MOST_PASSES // (PASSES_FOR_COUNT if is_slow else 1)
    cdef Plan line
    start_plan(problem, 0, n, best)
    best.fits = False
    rob_line(problem, 0, n, &line)
    branch_and_bound(problem, &line, best, &lines_left)
    if lines_left < 0:
        divide_and_conquer(problem, best)
    elif not problem.breaks_ties or best.stop - best.start == n:
        return 0
    start = best.first if problem.spacing.earliest else best.last + 1 - window
    start = min(max(start, 0), n - window)
    memset(problem.mask, 0, n)
    if lines_left < 0:
        return rob_line(problem, start, start + window, best)
    return mark_line(problem, start, start + window)
