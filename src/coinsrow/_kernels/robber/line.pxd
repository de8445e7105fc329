# House Robber on a line, or on a part of one, by the kernel that suits its count.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memchr, memset

from coinsrow._kernels.robber.candidates cimport Line, clear_for, part_of_line
from coinsrow._kernels.robber.count_dp cimport plan_by_table, suits_table
from coinsrow._kernels.robber.count_lagrangian cimport plan_by_relaxation
from coinsrow._kernels.robber.line_dp cimport best_total, mark_plan, reserve_choices, walk_back
from coinsrow._kernels.robber.spacing cimport Spacing
from coinsrow._kernels.robber.top_blocks cimport (
    TopBlocks, best_house, copy_back, copy_top_blocks, has_few_top_blocks
)
from coinsrow._kernels.rows.workspace cimport Workspace
from coinsrow._numeric.bigint cimport BigInt, Term, add, add_term, compare, copy, subtract, to_term
from coinsrow._numeric.cpu cimport count_work, cr_bit_length
from coinsrow._numeric.strided cimport FLOAT, StridedRow, fetch_words, measure


cdef struct Problem:
    Line line
    Spacing spacing
    bint has_count
    char* mask  # a 1 for each candidate that is taken; NULL if totals will do
    bint breaks_ties  # whether it matters which of the best plans is found
    Workspace* space


# The best plan from candidate `start` up to `stop`. Its `first` and `last` picks are only known
# with a mask, or on a ring.
cdef struct Plan:
    BigInt total
    Py_ssize_t start, stop, first, last
    Py_ssize_t losses  # picks that are worth 0 or less
    bint fits  # false if barred houses leave no room for the count


cdef inline Term term_at(const StridedRow* row, Py_ssize_t house) noexcept nogil:
    cdef int64_t word
    word = fetch_words(row, house, 1, &word)[0]
    return to_term(word, row.scale.exponent) if row.kind == FLOAT else Term(word, 0)


cdef inline void take(const Line* line, Py_ssize_t place, Plan* plan) noexcept nogil:
    cdef Term term = term_at(&line.row, place)
    cdef BigInt before, run
    cdef Py_ssize_t house
    plan.first, plan.last = min(plan.first, place), place
    if line.width == 1 and not line.negates:
        add_term(&plan.total, term.digits, term.shift)
        plan.losses += term.digits <= 0
        return
    copy(&before, &plan.total)
    clear_for(&run, line)
    for house in range(place, place + line.width):
        term = term_at(&line.row, house)
        add_term(&run, term.digits, term.shift)
    if line.negates:
        subtract(&plan.total, &run)
    else:
        add(&plan.total, &run)
    plan.losses += compare(&plan.total, &before) <= 0


cdef inline int take_one(const Problem* problem, Plan* plan) except -1 nogil:
    """Where no second house is possible, the gap costs nothing."""
    cdef int64_t rank
    cdef Py_ssize_t house
    if problem.line.row.kind == FLOAT:
        house = best_house(<double>0, &problem.line, &rank, problem.space)
    else:
        house = best_house(<int64_t>0, &problem.line, &rank, problem.space)
    if problem.spacing.exact or rank > 0 or (rank == 0 and problem.spacing.earliest):
        take(&problem.line, house, plan)
        if problem.mask:
            problem.mask[house] = 1
    return 0


cdef inline int tie_shift(const Problem* problem) noexcept nogil:
    """The `Line.shift` that the rule for ties needs. Only an exact count can force a loss."""
    if problem.breaks_ties and problem.spacing.exact and not problem.spacing.earliest:
        return cr_bit_length(problem.spacing.count)
    return 0


cdef inline int prune(const Problem* problem, Line* line, TopBlocks* top) except -1 nogil:
    """Makes `line` (in, out) that of its top blocks, if they are few; or returns 0."""
    cdef Py_ssize_t count = problem.spacing.count
    cdef bint copied
    if not (problem.has_count and count and has_few_top_blocks(line, count)):
        return 0
    if line.row.kind == FLOAT:
        copied = copy_top_blocks(<double>0, line, count, top, problem.space)
    else:
        copied = copy_top_blocks(<int64_t>0, line, count, top, problem.space)
    if not (copied and measure(&top.row, NULL)):
        return 0
    line.row, line.size, line.allowed = top.row, top.row.size - line.width + 1, top.allowed
    line.bits = top.row.scale.bits + cr_bit_length(line.width - 1)
    return 1


cdef inline Py_ssize_t mark_picks(const Problem* problem, Line line, char* mask) except -1 nogil:
    """Marks the best plan in `mask`, which must be clear. Returns how many picks it has.

    With no count, one pass of line_dp.pxd finds it. A count goes to count_dp.pxd if the line is
    short or the picks are few, and otherwise to count_lagrangian.pxd.
    """
    cdef const Spacing* spacing = &problem.spacing
    cdef bint by_table = problem.has_count and suits_table(&line, spacing.count)
    cdef Py_ssize_t taken
    cdef BigInt charge, total
    # An upper bound that the best plan happens to keep needs no table either.
    if not problem.has_count or (by_table and not spacing.exact):
        clear_for(&charge, &line)
        taken = mark_plan(&line, &charge, spacing.earliest, mask, 1, &total, problem.space)
        if taken <= spacing.count:
            return taken
        memset(mask, 0, line.size)  # the total is concave, so the most that may be taken are best
    if by_table:
        line.shift = tie_shift(problem)
        return plan_by_table(&line, spacing.count, mask, problem.space)
    return plan_by_relaxation(line, spacing, tie_shift(problem), mask, problem.space)


cdef inline int mark_line(
    const Problem* problem, Py_ssize_t start, Py_ssize_t stop
) except -1 nogil:
    """Writes the best plan to that part of the mask. Returns whether the count fits."""
    cdef Line line = part_of_line(&problem.line, start, stop)
    cdef const Spacing* spacing = &problem.spacing
    cdef char* mask = <char*>memset(problem.mask + start, 0, stop - start)
    cdef TopBlocks top
    cdef Py_ssize_t taken
    if prune(problem, &line, &top):  # only a long row with a small count
        taken = plan_by_relaxation(line, spacing, tie_shift(problem), top.mask, problem.space)
        copy_back(&top, mask, stop - start)
    else:
        taken = mark_picks(problem, line, mask)
    # On an even line, `has_room` has already shown that an exact count fits.
    return taken == spacing.count or not (spacing.exact and (line.allowed or line.behind))


cdef inline Py_ssize_t next_pick(
    const char* mask, Py_ssize_t start, Py_ssize_t stop
) noexcept nogil:
    """The first place from `start` on that is marked, or else `stop`."""
    if start >= stop:
        return stop
    cdef const void* found = memchr(mask + start, 1, stop - start)
    return <const char*>found - mask if found else stop


cdef inline void start_plan(
    const Problem* problem, Py_ssize_t start, Py_ssize_t stop, Plan* plan
) noexcept nogil:
    clear_for(&plan.total, &problem.line)
    plan.start, plan.stop, plan.first, plan.last = start, stop, problem.line.size, -1
    plan.losses, plan.fits = 0, True


cdef inline int rob_line(
    const Problem* problem, Py_ssize_t start, Py_ssize_t stop, Plan* plan
) except -1 nogil:
    cdef Line line = part_of_line(&problem.line, start, stop)
    cdef BigInt charge
    cdef uint64_t* choices
    cdef Py_ssize_t ends[2]
    start_plan(problem, start, stop, plan)
    if problem.mask == NULL:
        ends[0] = ends[1] = 0
        clear_for(&charge, &problem.line)
        choices = reserve_choices(&line, problem.space) if problem.spacing.circular else NULL
        best_total(&line, &charge, False, choices, &plan.total, problem.space)
        if choices and walk_back(&line, choices, NULL, 0, 0, ends):
            plan.first, plan.last = start + ends[0], start + ends[1]
        return 0
    plan.fits = mark_line(problem, start, stop)
    start = next_pick(problem.mask, start, stop)
    while start < stop:
        take(&problem.line, start, plan)
        start = next_pick(problem.mask, start + (0 if line.behind else line.gap) + 1, stop)
        count_work(8 * line.width)
    return 0
