# For houses at positions that never fall: how many of those just before each one stand within the
# gap of it. Two pointers, in O(n) time however far apart the positions lie.
#
# Integers are compared exactly. Two floats are first moved towards each other, by `slack` doubles
# each, so that their own rounding does not set them apart; then the comparison is exact too.

from libc.stdint cimport INT64_MAX, INT64_MIN, int64_t, uint32_t, uint64_t

from coinsrow._numeric.floats cimport from_rank, rank_of
from coinsrow._numeric.strided cimport raw_t


cdef struct Reach:
    uint64_t whole_gap  # for integers, which may lie further apart than INT64_MAX
    double gap
    int64_t slack


cdef inline bint rounds_down(double position, double gap) noexcept nogil:
    """Whether position - gap does, by Knuth's TwoSum."""
    cdef double rounded = position - gap, taken = position - rounded
    return (position - (rounded + taken)) + (taken - gap) > 0


cdef inline double lowered(double value, int64_t steps) noexcept nogil:
    """It stops at the lowest finite double."""
    return from_rank(max(rank_of(value) - steps, -(INT64_MAX - (1LL << 52))))


cdef inline raw_t lowest_rival(raw_t position, Reach reach) noexcept nogil:
    cdef double moved
    if raw_t is double:
        moved = lowered(position, reach.slack)
        return lowered(moved - reach.gap, reach.slack - rounds_down(moved, reach.gap))
    else:
        return <int64_t>(position - min(reach.whole_gap, <uint64_t>position - <uint64_t>INT64_MIN))


cdef inline Py_ssize_t first_rival(
    const raw_t* positions, Py_ssize_t n, Py_ssize_t first, Py_ssize_t house, Reach reach
) noexcept nogil:
    """The first house within the gap of this one, which is not before `first`."""
    cdef const raw_t* near
    cdef Py_ssize_t passed = 4
    cdef raw_t lowest = lowest_rival(positions[house], reach)
    while passed == 4 and first + 4 <= n:  # four at a time, to spare the branch
        near = positions + first
        passed = (near[0] < lowest) + (near[1] < lowest) + (near[2] < lowest) + (near[3] < lowest)
        first += passed
    while passed == 4 and first < house and positions[first] < lowest:
        first += 1
    return first


cdef inline bint never_fall(const raw_t* positions, Py_ssize_t n) noexcept nogil:
    """And whether they are finite. A NaN fails every comparison, and infinity comes at an end."""
    cdef int64_t falls = 0
    cdef Py_ssize_t i
    for i in range(1, n):
        falls += not positions[i - 1] <= positions[i]
    return n == 0 or (falls == 0 and positions[0] - positions[0] == positions[n - 1] * 0)


cdef inline bint count_rivals(
    const raw_t* positions, Py_ssize_t n, Reach reach, uint32_t* behind
) noexcept nogil:
    """Writes `behind`, which stays within the row even if another thread changes the positions.

    Returns False, and writes nothing, if a position falls or is not finite.
    """
    cdef Py_ssize_t half = n // 2, first = 0, later = 0, i
    if not never_fall(positions, n):
        return False
    for i in range(n - half):  # both halves at once, as each step waits for the one before
        first = first_rival(positions, n, first, i, reach)
        later = first_rival(positions, n, later, i + half, reach)
        behind[i], behind[i + half] = max(i - first, 0), max(i + half - later, 0)
    return True
