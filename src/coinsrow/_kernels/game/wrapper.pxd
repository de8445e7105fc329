from libc.stdint cimport int64_t

from coinsrow._core cimport Dp, Rules
from coinsrow._kernels.game.block_extrema cimport Summary
from coinsrow._numeric.arithmetic cimport int128
from coinsrow._numeric.strided cimport StridedRow


cdef enum:
    LONGEST_DP_RING = 2048  # coins; beyond this, an index of the sub-rows is faster


cdef class RowGame:
    cdef Rules rules
    cdef bint fuses, may_index, may_use_dp
    cdef Py_ssize_t threads, longest

    cdef int score_row(
        self, StridedRow* row, Dp dp, Summary* blocks, Py_ssize_t threads, int128* scores
    ) except -1 nogil


cdef int capi_solve(
    const int64_t* coins, Py_ssize_t count, int64_t* first, int64_t* second
) noexcept nogil
