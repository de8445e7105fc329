# House Robber on a line with any gap, on rows that lie side by side: the textbook table, and a
# walk back. O(n) time. lanes.pxd chooses a type that holds the sum of a row, so nothing overflows.

from libc.stdint cimport int32_t

from coinsrow._numeric.arithmetic cimport (
    TILE_LANES as LANES, assign, lane_t, larger, less, load, moved, plus, store
)


cdef inline void add_totals(lane_t* values, const lane_t* best, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(count):
        store(values, i, plus(load(values, i), load(best, i)))


cdef inline void keep_best(lane_t* best, const lane_t* robbed, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(count):
        store(best, i + LANES, larger(load(robbed, i), load(best, i)))


cdef inline void fill_table(
    lane_t* best, lane_t* values, Py_ssize_t n, Py_ssize_t gap
) noexcept nogil:
    """Vector k of `best` gets the best total of k houses, and `values` those that end at each."""
    cdef Py_ssize_t run = (gap + 1) * LANES, place = 0, count
    cdef lane_t zero
    assign(&zero, 0)
    for count in range(LANES):
        store(best, count, zero)
    # No house in a run of gap + 1 builds on another, which lets these loops vectorise.
    while place < n * LANES:
        count = min(run, n * LANES - place)
        if place:
            add_totals(moved(values, place), moved(best, place - gap * LANES), count)
        keep_best(moved(best, place), moved(values, place), count)
        place += count


cdef inline void walk_table(
    const lane_t* best, const lane_t* robbed, Py_ssize_t n, Py_ssize_t gap, bint or_equal,
    int32_t* taken,
) noexcept nogil:
    cdef int32_t last_free[LANES]
    cdef Py_ssize_t i
    cdef int32_t house, takes, beyond = <int32_t>gap + 1
    if or_equal:
        for i in range(n * LANES):
            taken[i] = not less(load(robbed, i), load(best, i))
    else:
        for i in range(n * LANES):
            taken[i] = less(load(best, i), load(robbed, i))
    for i in range(LANES):
        last_free[i] = <int32_t>n
    for house in reversed(range(<int32_t>n)):
        for i in range(LANES):
            takes = taken[<Py_ssize_t>house * LANES + i] & (house <= last_free[i])
            last_free[i] = house - beyond if takes else last_free[i]
            taken[<Py_ssize_t>house * LANES + i] = takes
