# House Robber with a count, by Lagrangian relaxation: drop the count, charge a multiplier for each
# house that is taken, and search for the charge at which just that many are worth taking.
#
# The best total is concave in the count, so such a charge exists, and it is an integer.
# docs/algorithms.md has the argument, also for the blend of two plans that serves when several
# counts tie at that charge. Each try is one O(n) pass of line_dp.pxd: usually about ten, and at
# worst a few for each bit of the values. Charges and totals are big integers, sized by `clear_for`.
# Counts multiply them, so the row must have fewer than 2**31 houses.

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.stdlib cimport llabs

from coinsrow._kernels.robber.candidates cimport Line, clear_for
from coinsrow._kernels.robber.line_dp cimport best_total, mark_plan, reserve_choices, walk_back
from coinsrow._kernels.robber.spacing cimport Spacing
from coinsrow._kernels.rows.workspace cimport Workspace
from coinsrow._numeric.bigint cimport (
    BigInt, add, add_term, compare, copy, divide, is_negative, is_zero, length_of, multiply,
    subtract, zero,
)
from coinsrow._numeric.cpu cimport count_work, cr_bit_length


cdef enum:
    FEWEST = 1  # marks in a mask: of the best plan with the fewest houses, and with the most
    MOST = 2
    SHARE_UNIT = 1 << 30  # a share of an interval is a multiple of its inverse, to fit uint32


# The best total at a charge, net of that charge, and the fewest houses that reach it.
cdef struct Probe:
    BigInt charge, total
    Py_ssize_t taken


cdef inline int run_probe(const Line* line, Probe* probe, Workspace* space) except -1 nogil:
    cdef uint64_t* choices = reserve_choices(line, space)
    best_total(line, &probe.charge, False, choices, &probe.total, space)
    probe.taken = walk_back(line, choices, NULL, 0, 0, NULL)
    return 0


cdef inline bint next_charge(
    const Probe* low, const Probe* high, double share, int setbacks, BigInt* charge
) noexcept nogil:
    """A charge between the two; or False if the higher one is the only charge left to find.

    It lies `share` of the way up. After a setback it is the slope of the chord between the two
    plans, which finds a tie at once, or else half-way in the number of digits.
    """
    cdef BigInt width, step
    cdef int low_bits = length_of(&low.charge), high_bits = length_of(&high.charge)
    copy(&width, &high.charge)
    subtract(&width, &low.charge)
    copy(&step, &width)
    multiply(&step, <uint32_t>high.taken)
    copy(charge, &low.total)
    subtract(charge, &high.total)
    subtract(charge, &step)
    divide(charge, <uint32_t>(low.taken - high.taken))
    # Only a row that another thread changes can put the chord elsewhere than above 0.
    if compare(charge, &width) >= 0 or is_zero(charge) or is_negative(charge):
        return False
    if setbacks and setbacks % 2 == 0 and llabs(high_bits - low_bits) > 4:
        zero(charge)
        add_term(charge, -1 if is_negative(&low.charge) else 1, (low_bits + high_bits) // 2)
        return True
    if setbacks == 0:
        multiply(&width, <uint32_t>min(share * SHARE_UNIT, SHARE_UNIT - 1))
        divide(&width, SHARE_UNIT)
        if not is_zero(&width):
            copy(charge, &width)
    add(charge, &low.charge)
    return True


cdef inline bint narrow_down(
    const Line* line, Py_ssize_t count, Probe* low, Probe* high, Workspace* space
) except -1 nogil:
    """Moves `high` to the charge for `count`, given low.taken > count > high.taken.

    Returns whether the last pass was at that charge. This is regula falsi on the counts, with
    Anderson and Bjorck's correction for an end that stays put.
    """
    cdef double over = low.taken - count, under = count - high.taken, ratio
    cdef Py_ssize_t miss, nearest = min(low.taken - count, count - high.taken)
    cdef int setbacks = high.taken == 0
    cdef bint was_high = False, is_first = True
    cdef Probe probe
    while next_charge(low, high, over / (over + under), setbacks, &probe.charge):
        run_probe(line, &probe, space)
        miss = llabs(probe.taken - count)
        if miss == 0:
            high[0] = probe
            return True
        if probe.taken < count:
            ratio = 1 - miss / <double>(count - high.taken) if was_high else 1
            over, under, high[0] = max(over * (ratio if ratio > 0 else 0.5), 1e-9), miss, probe
        else:
            ratio = 1 if was_high or is_first else 1 - miss / <double>(low.taken - count)
            over, under, low[0] = miss, max(under * (ratio if ratio > 0 else 0.5), 1e-9), probe
        setbacks = 0 if 2 * miss <= nearest or is_first else setbacks + 1
        was_high, is_first, nearest = probe.taken < count, False, min(nearest, miss)
    return was_high


cdef inline Py_ssize_t blend(
    char* mask, Py_ssize_t n, Py_ssize_t extra, Workspace* space
) except -1 nogil:
    """Makes one plan of the two that are marked, with up to `extra` more picks than the fewest."""
    cdef Py_ssize_t by_fewest = extra, by_most = 0, taken = 0, i
    for i in range(n):
        by_fewest += mask[i] & FEWEST
        by_most += mask[i] >> 1
        mask[i] = min(by_fewest, by_most) > taken
        taken = min(by_fewest, by_most)
    count_work(n)
    return taken


cdef inline Py_ssize_t plan_by_relaxation(
    Line line, const Spacing* spacing, int tie_shift, char* mask, Workspace* space
) except -1 nogil:
    """Marks the plan in `mask`, which must be clear, and returns its count: less if no more fit."""
    cdef Py_ssize_t count = spacing.count
    cdef Probe low, high
    cdef bint is_fresh = True
    clear_for(&high.charge, &line)
    run_probe(&line, &high, space)
    if high.taken > count:
        low = high
        add_term(&high.charge, 1, line.bits)
        zero(&high.total)
        high.taken = 0
        is_fresh = narrow_down(&line, count, &low, &high, space)
    elif high.taken < count and spacing.exact:
        line.shift = tie_shift  # only from here on can a loss be taken
        multiply(&high.total, <uint32_t>1 << line.shift)
        low = high
        add_term(&low.charge, -1, line.bits + line.shift)
        run_probe(&line, &low, space)
        while low.taken < count and can_fall(&line, &low.charge):
            high = low
            multiply(&low.charge, 8)
            run_probe(&line, &low, space)
        if low.taken <= count:
            high = low
        else:
            is_fresh = narrow_down(&line, count, &low, &high, space)

    if is_fresh:
        walk_back(&line, reserve_choices(&line, space), mask, 1, FEWEST, NULL)
    else:
        mark_plan(&line, &high.charge, False, mask, FEWEST, &low.total, space)
    if high.taken < count and (spacing.exact or spacing.earliest or not is_zero(&high.charge)):
        mark_plan(&line, &high.charge, True, mask, MOST, &low.total, space)
        return blend(mask, line.size, count - high.taken, space)
    return high.taken


cdef inline bint can_fall(const Line* line, const BigInt* charge) noexcept nogil:
    """Whether one more pick might still fit: it costs at most twice the sum of all magnitudes."""
    cdef int64_t bits = line.bits + line.shift + cr_bit_length(line.size)
    return length_of(charge) <= bits + 2
