from libc.stdint cimport int64_t

from coinsrow._kernels.rows.scores cimport DECLINED, FLOATS, scale_back
from coinsrow._numeric.arithmetic cimport fits, int128
from coinsrow._numeric.floats cimport from_pattern
from coinsrow._numeric.strided cimport StridedRow


cdef enum:
    LONG_WORK = 512  # coins; fewer take less time than handing the GIL over and back


# The first fields of `Rows` in contract.py.
cdef enum Field:
    CELLS, ENDS, ALLOWED, BEHIND


cdef class Memory:
    cdef void* data
    cdef Py_ssize_t size
    cdef int resize(self, Py_ssize_t count, Py_ssize_t item_size) except -1
    cdef object integers(self, Py_ssize_t count)


cdef object field(object rows, Field which)
cdef Memory allocate(Py_ssize_t count, Py_ssize_t item_size)


cdef inline object to_int(int128 value):
    if fits(value, 63):
        return <int64_t>value.low
    return (<object>value.high << 64) + <object>value.low


cdef inline object to_score(int outcome, int128 score):
    if outcome == DECLINED:
        return None
    return from_pattern(<int64_t>score.low) if outcome == FLOATS else to_int(score)


cdef inline object to_number(int128 units, const StridedRow* row):
    """In the row's kind of number; or None, beyond the range of floats."""
    cdef int outcome = scale_back(row, &units, 1)
    return to_score(outcome, units)


cdef inline tuple to_scores(int outcome, const int128* scores, int count):
    """One to three of them."""
    if outcome == DECLINED:
        return None
    first = to_score(outcome, scores[0])
    if count == 1:
        return (first,)
    second = to_score(outcome, scores[1])
    return (first, second) if count == 2 else (first, second, to_score(outcome, scores[2]))


cdef class Buffer:
    cdef Py_buffer view
    cdef StridedRow row
    cdef Memory packed, copy
    cdef const int64_t* as_int64(self) except NULL
    cdef const int128* as_int128(self) except NULL


cdef inline const char* data_of(Buffer buffer) noexcept:
    if buffer is None:
        return NULL
    return buffer.row.data


cdef Buffer open_numbers(object source)
cdef Buffer open_row(object cells, Buffer allowed, Py_ssize_t longest=*)
cdef Buffer open_items(object source, Py_ssize_t item_size)
cdef Py_ssize_t plain_length(object coins) noexcept
cdef int read_list(
    object coins, Py_ssize_t start, Py_ssize_t count, const char* allowed, int64_t* out
) except -1
