from libc.stdint cimport int32_t, int64_t

from coinsrow._numeric.arithmetic cimport Totals, Width, int128
from coinsrow._numeric.strided cimport StridedRow


cdef struct Rules:
    bint greedy, circular


# How one row is played.
cdef struct Strips:
    Py_ssize_t n
    Py_ssize_t games  # rows of n coins: 1, or every rotation of a ring
    Py_ssize_t count, stretch  # a strip has a stretch of starts in each vector lane
    Py_ssize_t coins_at, border_at  # where these arrays start; the totals come first
    Width width
    bint split, greedy  # with `split`, a cell is the two doubles of a SplitDouble


cdef class Dp:
    cdef bytes memory
    cdef char* cells  # that memory, from its first whole cache line
    cdef Py_ssize_t plane_bytes
    cdef int32_t[:, ::1] as_int32
    cdef double[:, ::1] as_double
    cdef int64_t[:, ::1] as_int64
    cdef int128[:, ::1] as_int128
    cdef Strips strips

    cdef Py_ssize_t solve(
        self, const StridedRow* row, Rules rules, Py_ssize_t threads, Totals* out
    ) except -1 nogil
    cdef void solve_tile(self, Width width, bint split, Py_ssize_t n, Rules rules) noexcept nogil


cdef Dp borrow_dp(Py_ssize_t starts)
cdef int give_back(Dp dp) except -1
