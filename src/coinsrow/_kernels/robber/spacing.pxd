# The robber's options, and how many picks they let it take.

from libc.stdint cimport INT32_MAX, uint32_t


# As in contract.py. Without `exact`, `count` is only the most that may be taken.
cdef struct Spacing:
    bint circular, exact, earliest, minimize, covers
    Py_ssize_t gap, count, width
    const char* allowed  # this and `behind` have an item for each house, or are NULL
    const uint32_t* behind


cdef inline Py_ssize_t capacity(Py_ssize_t n, const Spacing* spacing) noexcept nogil:
    """The most picks that fit, if every house is allowed."""
    if n <= spacing.gap + spacing.width:
        return n >= spacing.width
    return (n + (0 if spacing.circular else spacing.gap)) // (spacing.gap + spacing.width)


cdef inline bint has_count(Py_ssize_t n, const Spacing* spacing) noexcept nogil:
    return spacing.exact or (spacing.count < n and spacing.count < capacity(n, spacing))


cdef inline bint has_room(Py_ssize_t n, const Spacing* spacing) noexcept nogil:
    """Whether the count may fit, and the row is short enough for count_lagrangian.pxd."""
    if spacing.exact and spacing.count > capacity(n, spacing):
        return False
    return n <= INT32_MAX or not has_count(n, spacing)


cdef inline bint picks_are_houses(const Spacing* spacing) noexcept nogil:
    """Whether each house is a candidate, as it stands, with one gap for all."""
    return spacing.width == 1 and not (spacing.minimize or spacing.allowed or spacing.behind)


cdef inline bint suits_matrix(Py_ssize_t n, const Spacing* spacing) noexcept nogil:
    """Whether this is the textbook robber, whose total maxplus.pxd finds."""
    return spacing.gap == 1 and picks_are_houses(spacing) and not has_count(n, spacing)
