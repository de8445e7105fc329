from libc.stdint cimport int64_t

from coinsrow._kernels.robber.spacing cimport Spacing
from coinsrow._kernels.rows.workspace cimport Workspace
from coinsrow._kernels.rows.wrapper cimport Buffer
from coinsrow._numeric.arithmetic cimport int128
from coinsrow._numeric.strided cimport StridedRow


cdef class RowRobber:
    cdef Spacing spacing
    cdef Py_ssize_t threads, longest

    cdef Spacing spacing_among(self, Buffer allowed, Buffer behind, Py_ssize_t houses) except *
    cdef object solve(self, rows, bint wants_mask)


cdef int solve_row(
    StridedRow* row, const Spacing* spacing, Py_ssize_t threads, char* mask, int128* score,
    Workspace* space,
) except -1 nogil
cdef int capi_rob(
    const int64_t* values, Py_ssize_t count, bint circular, int64_t* total
) noexcept nogil
