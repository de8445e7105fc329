"""What a call needs before its kernel: its options, its rows, and memory. It needs no vectors."""

cimport cython
from cpython.buffer cimport (
    PyBUF_RECORDS_RO, PyBuffer_FillInfo, PyBuffer_Release, PyObject_CheckBuffer, PyObject_GetBuffer
)
from cpython.object cimport PyObject, Py_TYPE
from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport INT64_MAX, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport strchr, strcmp, strncmp

from coinsrow._kernels.rows.scores cimport INTEGERS
from coinsrow._numeric.arithmetic cimport sum_t, to_int128
from coinsrow._numeric.bigint cimport is_finite
from coinsrow._numeric.cpu cimport (
    BLOCK, count_step, count_work, cr_prefer_huge_pages, cr_rounds_to_nearest, cr_supports
)
from coinsrow._numeric.floats cimport to_pattern
from coinsrow._numeric.strided cimport (
    BOOL, FLOAT, SIGNED, UNSIGNED, fetch, fetch_raw, int64_row, lies_ready
)

from coinsrow._kernels import contract

cdef type Rows = contract.Rows


def vector_levels():
    """Those that this CPU can run, the best last."""
    names = ("baseline", "avx2", "avx512", "neon")  # in the order of cpu.h
    return [name for level, name in enumerate(names) if cr_supports(level)]


@cython.final
cdef class Memo:
    """Spares a call of `function` whose arguments are the very objects of an earlier call.

    It is a direct-mapped cache on their addresses, which is several times as fast as `lru_cache`.
    It keeps only arguments of the `unchanging` types, and holds them, so no address is reused.
    """

    cdef object function, unchanging
    cdef dict slots  # by the top byte of a hash

    def __cinit__(self, function, unchanging):
        self.function, self.unchanging, self.slots = function, unchanging, dict.fromkeys(range(256))

    def __call__(self, *arguments):
        cdef uint64_t key = 0
        for each in arguments:
            key = (key + <size_t><PyObject*>each) * 0x9E3779B97F4A7C15ULL  # 2**64 / golden ratio
        cdef tuple kept = self.slots[key >> 56]  # Cython's `get` is not safe without the GIL
        if kept is not None and are_identical(arguments, kept[0]):
            return kept[1]
        result = self.function(*arguments)
        if self.unchanging.issuperset(map(type, arguments)):
            self.slots[key >> 56] = arguments, result
        return result


cdef inline bint are_identical(tuple these, tuple those) noexcept:
    cdef Py_ssize_t i
    for i in range(min(len(these), len(those))):
        if these[i] is not those[i]:
            return False
    return len(these) == len(those)


cdef object field(object rows, Field which):
    """A list, a tuple or a NumPy array, as a user passed it, is all that `Rows` would say of it."""
    if type(rows) is Rows:
        return (<tuple>rows)[<int>which]
    if which != CELLS:
        return None
    is_plain = plain_length(rows) >= 0 or strcmp(Py_TYPE(rows).tp_name, "numpy.ndarray") == 0
    return rows if is_plain else None


@cython.final
@cython.freelist(8)
cdef class Memory:
    """Uninitialised memory that is freed with its last reference, on error paths too."""

    cdef int resize(self, Py_ssize_t count, Py_ssize_t item_size) except -1:
        cdef void* moved = NULL
        if count < PY_SSIZE_T_MAX // item_size:
            moved = realloc(self.data, count * item_size + 1)  # size 0 may give NULL
        if moved == NULL:
            raise MemoryError()
        self.data = moved
        self.size = count * item_size
        cr_prefer_huge_pages(moved, self.size)
        return 0

    cdef object integers(self, Py_ssize_t count):
        """A view of the first `count` int64 values. No resize may follow."""
        self.size = count * sizeof(int64_t)
        return memoryview(self).cast("q")

    def __getbuffer__(self, Py_buffer* view, int flags):
        PyBuffer_FillInfo(view, self, self.data, self.size, False, flags)

    def __dealloc__(self):
        free(self.data)


cdef Memory allocate(Py_ssize_t count, Py_ssize_t item_size):
    cdef Memory memory = Memory.__new__(Memory)
    memory.resize(count, item_size)
    return memory


# Declared on borrowed pointers, so that reading a list touches no reference count.
cdef extern from "Python.h":
    PyObject* PySequence_Fast_GET_ITEM(object coins, Py_ssize_t index) noexcept
    Py_ssize_t Py_SIZE(object coins) noexcept
    bint PyLong_CheckExact(PyObject* coin)
    bint PyBool_Check(PyObject* coin)
    bint PyFloat_Check(PyObject* coin)
    double PyFloat_AS_DOUBLE(PyObject* coin) noexcept
    long long PyLong_AsLongLongAndOverflow(PyObject* coin, int* overflow) noexcept


cdef inline bint describe_items(const Py_buffer* view, StridedRow* row) noexcept:
    """Sets the row's kind and item size, if the buffer holds native integers or floats."""
    cdef const char* codes = view.format + (view.format[0] == c"=")  # which is only not aligned
    cdef char code = codes[0]
    if not code or codes[1] or not strchr(b"lqdfi?bhnBHILQN", code):
        return False
    row.item_size = view.itemsize
    row.kind = BOOL if code == c"?" else UNSIGNED if code < c"a" else SIGNED
    row.kind = FLOAT if code == c"f" or code == c"d" else row.kind
    return row.kind != FLOAT or cr_rounds_to_nearest()


@cython.final
@cython.freelist(8)
@cython.no_gc
cdef class Buffer:
    """Holds open a buffer, or the packed copy of a list. `row` runs along the last axis."""

    def __dealloc__(self):
        PyBuffer_Release(&self.view)

    cdef const int64_t* as_int64(self) except NULL:
        """All the coins side by side: in place if they lie so, or else a copy."""
        if self.row.size and lies_ready(&self.row, SIGNED):
            return <const int64_t*>self.row.data
        return copy_as(<int64_t>0, self)

    cdef const int128* as_int128(self) except NULL:
        return copy_as(to_int128(0), self)


cdef const sum_t* copy_as(sum_t _kind, Buffer buffer) except NULL:
    cdef Py_ssize_t n = buffer.row.size, block
    buffer.copy = allocate(n, sizeof(sum_t))
    cdef sum_t* coins = <sum_t*>buffer.copy.data
    with nogil:
        for block in range((n + BLOCK - 1) // BLOCK):
            fetch(&buffer.row, block * BLOCK, min(BLOCK, n - block * BLOCK), coins + block * BLOCK)
            count_work(BLOCK)
    return coins


cdef Buffer open_numbers(object source):
    """None, unless it is a buffer of native integers or floats, of one dimension or more."""
    if not PyObject_CheckBuffer(source):
        return None
    cdef Buffer buffer = Buffer.__new__(Buffer)
    cdef Py_buffer* view = &buffer.view
    try:
        PyObject_GetBuffer(source, view, PyBUF_RECORDS_RO)
    except (TypeError, ValueError):  # NumPy raises the latter for times
        return None
    if view.ndim < 1:
        return None
    buffer.row = int64_row(<const int64_t*>view.buf, view.shape[view.ndim - 1])
    buffer.row.stride = view.strides[view.ndim - 1] if view.strides else view.itemsize
    return buffer if describe_items(view, &buffer.row) else None


cdef Buffer open_row(object cells, Buffer allowed, Py_ssize_t longest=PY_SSIZE_T_MAX):
    """A list or tuple, packed; or a buffer of one dimension. None if it holds other things,
    or is too long.

    `allowed` may be None. Otherwise the row must be as long.
    """
    cdef Py_ssize_t count = plain_length(cells)
    cdef Buffer buffer = None
    if count < 0:
        buffer = open_numbers(cells)
        if buffer is None or buffer.view.ndim != 1:
            return None
        count = buffer.row.size
    if count > longest or (allowed is not None and allowed.row.size != count):
        return None
    if buffer is not None:
        return buffer
    buffer = Buffer.__new__(Buffer)
    buffer.packed = allocate(count, sizeof(int64_t))
    buffer.row = int64_row(<int64_t*>buffer.packed.data, count)
    cdef int outcome = read_list(cells, 0, count, data_of(allowed), <int64_t*>buffer.packed.data)
    buffer.row.kind = FLOAT if outcome == FLOATS else SIGNED
    return None if outcome == DECLINED else buffer


cdef Buffer open_items(object source, Py_ssize_t item_size):
    """What `Rows` has for each cell, which is contiguous; or None, for None."""
    if source is None:
        return None
    cdef Buffer buffer = open_numbers(source)
    if buffer is None or buffer.view.ndim != 1 or buffer.row.item_size != item_size:
        raise TypeError(f"expected a row of items of {item_size} bytes")
    if buffer.row.size > 1 and buffer.row.stride != item_size:
        raise TypeError("expected contiguous items")
    return buffer


def pack_integers(coins):
    cdef Buffer buffer = open_row(coins, None)
    if buffer is None or buffer.packed is None or buffer.row.kind == FLOAT:
        return None
    return buffer.packed.integers(buffer.row.size)


def first_not_finite(rows):
    """Among the allowed floats of one row; or None."""
    cdef Buffer flags = open_items(field(rows, ALLOWED), 1)
    cdef Buffer buffer = open_row(field(rows, CELLS), flags)
    if buffer is None or buffer.row.kind != FLOAT:
        return None
    cdef const char* allowed = data_of(flags)
    cdef double scratch[BLOCK]
    cdef const double* coins
    cdef Py_ssize_t block, start, count, i
    for block in range((buffer.row.size + BLOCK - 1) // BLOCK):
        start, count = block * BLOCK, min(BLOCK, buffer.row.size - block * BLOCK)
        coins = fetch_raw(&buffer.row, start, count, &scratch[0])
        for i in range(count):
            if not is_finite(to_pattern(coins[i])) and (allowed == NULL or allowed[start + i]):
                return start + i
        count_work(count)
    return None


def first_misplaced(offsets, Py_ssize_t size):
    cdef Buffer buffer = open_numbers(offsets)
    if buffer is None or buffer.row.kind == FLOAT:
        return None
    cdef const int64_t* ends = buffer.as_int64()
    cdef Py_ssize_t index
    for index in range(buffer.row.size):
        if not (ends[index - 1] if index else 0) <= ends[index] <= size:
            return index
    return buffer.row.size


def group_order(numbers, ends):
    """A counting sort, whose counts are known."""
    cdef Buffer groups = open_numbers(numbers), edges = open_numbers(ends)
    if groups is None or edges is None or groups.row.kind == FLOAT or edges.row.size == 0:
        return None
    cdef const int64_t* group_of = groups.as_int64()
    cdef const int64_t* starts = edges.as_int64()
    cdef Py_ssize_t n = groups.row.size, count = edges.row.size - 1, place, group
    cdef Memory order = allocate(n, sizeof(int64_t)), filled = allocate(count, sizeof(int64_t))
    cdef int64_t* next_of = <int64_t*>filled.data
    for group in range(count):
        next_of[group] = starts[group]
    if starts[0] != 0 or starts[count] != n:
        return None
    for place in range(n):
        group = group_of[place]
        if not (0 <= group < count and 0 <= next_of[group] < min(starts[group + 1], n)):
            return None
        (<int64_t*>order.data)[next_of[group]] = place
        next_of[group] += 1
    return order.integers(n)


cdef Py_ssize_t plain_length(object coins) noexcept:
    """The length of a list or tuple, or -1 for anything else, subclasses included."""
    if type(coins) is list:
        return len(<list>coins)
    return len(<tuple>coins) if type(coins) is tuple else -1


cdef enum Number:
    OTHER, INTEGER, REAL


cdef inline Number read_number(PyObject* coin, int64_t* integer, double* real) noexcept:
    """Reads an integer within int64, or a float, without running any Python code."""
    cdef int overflow
    if PyLong_CheckExact(coin) or PyBool_Check(coin):
        integer[0] = PyLong_AsLongLongAndOverflow(coin, &overflow)
        return OTHER if overflow else INTEGER
    if PyFloat_Check(coin):
        real[0] = PyFloat_AS_DOUBLE(coin)
        return REAL
    return read_numpy_scalar(<object>coin, integer, real)


cdef Number read_numpy_scalar(object coin, int64_t* integer, double* real) noexcept:
    """It is a buffer of no dimensions. Its type is told by name, so as not to import NumPy."""
    cdef const char* name = Py_TYPE(coin).tp_name
    cdef Number number = OTHER
    cdef Py_buffer view
    cdef StridedRow row
    # The first letters of bool, float, int, longlong and uint; not of ndarray.
    if strncmp(name, "numpy.", 6) or not name[6] or not strchr(b"ifubl", name[6]):
        return OTHER
    if not PyObject_CheckBuffer(coin):
        return OTHER
    PyObject_GetBuffer(coin, &view, PyBUF_RECORDS_RO)
    row = int64_row(<const int64_t*>view.buf, 1)
    if view.ndim == 0 and view.format[0] == c"e":  # float16, which C cannot read
        number, real[0] = REAL, coin
    elif view.ndim == 0 and describe_items(&view, &row):
        if row.kind == FLOAT:
            number, real[0] = REAL, fetch_raw(&row, 0, 1, real)[0]
        else:
            integer[0] = fetch_raw(&row, 0, 1, integer)[0]  # INT64_MAX for a uint64 too large
            number = OTHER if row.kind == UNSIGNED and integer[0] == INT64_MAX else INTEGER
    PyBuffer_Release(&view)
    return number


cdef inline Py_ssize_t read_integers(
    object coins, Py_ssize_t start, Py_ssize_t count, int64_t* out
) except -1:
    """Copies integers within int64 up to the first item that is none, and returns how many.

    It checks each index, as a signal handler may shrink the list.
    """
    cdef PyObject* coin
    cdef Py_ssize_t i = 0
    cdef double real
    try:
        while i < count and start + i < Py_SIZE(coins):
            coin = PySequence_Fast_GET_ITEM(coins, start + i)
            if PyLong_CheckExact(coin):
                out[i] = <object>coin  # Cython reads a small int without a call
            elif read_number(coin, out + i, &real) != INTEGER:
                break
            i += 1
            count_step(i, 1)
    except OverflowError:
        pass
    return i


cdef int read_mixed(
    object coins, Py_ssize_t start, Py_ssize_t count, const char* allowed, int64_t* out
) except -1:
    """As doubles, which must hold each integer; but as integers if no float counts."""
    cdef Py_ssize_t i, floats = 0, barred_floats = 0
    cdef double* reals = <double*>out
    cdef int64_t integer
    cdef Number number
    for i in range(count):
        if start + i >= Py_SIZE(coins):
            return DECLINED
        number = read_number(PySequence_Fast_GET_ITEM(coins, start + i), &integer, reals + i)
        if allowed and not allowed[i]:
            reals[i] = 0
            barred_floats += number == REAL
        elif number == REAL:
            floats += 1
        elif number == INTEGER and -(1LL << 53) <= integer <= 1LL << 53:
            reals[i] = <double>integer
        else:
            return DECLINED
        count_step(i, 1)
    if floats or barred_floats == count:
        return FLOATS if cr_rounds_to_nearest() else DECLINED
    for i in range(count):
        out[i] = <int64_t>reals[i]
    return INTEGERS


cdef int read_list(
    object coins, Py_ssize_t start, Py_ssize_t count, const char* allowed, int64_t* out
) except -1:
    """Packs part of a list or tuple, and returns the outcome: which kind of number `out` holds.

    `allowed`, unless NULL, has `count` items. What stands in another place may be anything.
    """
    if plain_length(coins) < 0:
        return DECLINED
    with cython.critical_section(coins):
        if read_integers(coins, start, count, out) == count:
            return INTEGERS
        return read_mixed(coins, start, count, allowed, out)
