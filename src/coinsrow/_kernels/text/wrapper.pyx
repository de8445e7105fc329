"""The tokenizer for plain text, and the cutter of counted games."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport INT64_MAX, int64_t, uint64_t
from libc.string cimport memcpy

from coinsrow._kernels.rows.wrapper cimport Buffer, Memory, allocate, open_numbers, to_int
from coinsrow._kernels.text.tokenizer cimport DecimalPart, Reading, read_text
from coinsrow._numeric.arithmetic cimport int128, plus, size_bits, to_int128

from coinsrow._kernels.contract import NumberRun


cdef extern from "Python.h":
    const char* PyUnicode_AsUTF8AndSize(object text, Py_ssize_t* size) except NULL
    bint PyUnicode_IS_ASCII(object text)


cdef enum:
    SHIFTS = 19  # the powers of ten that fit an int64: 10**18 < 2**63 < 10**19


cdef int64_t POWERS[SHIFTS]
cdef uint64_t SHIFTABLE[SHIFTS]
POWERS[:] = [10**shift for shift in list(range(SHIFTS))]
SHIFTABLE[:] = [INT64_MAX // power for power in POWERS]


cdef object copied(const int64_t* integers, Py_ssize_t count):
    cdef bytes data = PyBytes_FromStringAndSize(<const char*>integers, count * sizeof(int64_t))
    return memoryview(data).cast("q")


cdef bint scale_in_place(Reading* state, int places) noexcept:
    """Give every number these decimal places, if all then fit an int64; or else change none."""
    cdef Py_ssize_t i, shift
    for i in range(state.count):
        shift = places + state.scales[i].exponent
        if shift >= SHIFTS or state.scales[i].carry or size_bits(state.lows[i]) >= SHIFTABLE[shift]:
            return False
    for i in range(state.count):
        state.lows[i] *= POWERS[places + state.scales[i].exponent]
    return True


cdef list scaled_past_int64(const Reading* state, int places):
    cdef list integers = [], powers = [1]
    cdef Py_ssize_t i, shift
    cdef int128 carried
    for i in range(state.count):
        shift = places + state.scales[i].exponent
        carried = int128(0, state.scales[i].carry)
        while len(powers) <= shift:
            powers.append(powers[len(powers) - 1] * 10)
        integers.append(to_int(plus(to_int128(state.lows[i]), carried)) * powers[shift])
    return integers


def read_numbers(
    str text not None, Py_ssize_t start, *, Py_ssize_t line=1, int gap=0, str bracket="",
    bint whole_numbers=False, bint in_quote=False, bint careful=True, str indent not None="",
    bint seeks_lone=True
):
    cdef Py_ssize_t i, size
    if not (PyUnicode_IS_ASCII(text) and 0 <= start < len(text)):
        return None
    cdef const char* delimiters = PyUnicode_AsUTF8AndSize(indent, &size)
    cdef const char* first = PyUnicode_AsUTF8AndSize(text, &size)
    cdef Py_ssize_t most = (size - start) // 2  # each number has a gap before it
    cdef Memory lows = allocate(most, sizeof(int64_t))
    cdef Memory room = allocate(most, 2 * sizeof(int64_t) + sizeof(DecimalPart))
    cdef int64_t* words = <int64_t*>room.data
    cdef Reading state = Reading(
        at=first + start, token=NULL, line=line, gap=gap, bracket=ord(bracket) if bracket else 0,
        whole_numbers=whole_numbers, in_quote=in_quote, careful=careful, indent=delimiters,
        seeks_lone=seeks_lone, count=0, line_count=0, needs_scaling=False,
        lows=<int64_t*>lows.data, starts=words, lines=words + most,
        scales=<DecimalPart*>(words + 2 * most),
    )
    with nogil:
        state = read_text(state, first + size)
    if not state.count:
        return None
    cdef int places = 0
    for i in range(state.count if state.needs_scaling else 0):
        places = max(places, -state.scales[i].exponent)
    if not state.needs_scaling or scale_in_place(&state, places):
        lows.resize(state.count, sizeof(int64_t))
        digits = lows.integers(state.count)
    else:
        digits = scaled_past_int64(&state, places)
    return NumberRun(
        digits, places, starts=copied(state.starts, state.line_count),
        lines=copied(state.lines, state.line_count), last_start=state.token - first,
        stop=state.at - first, last_line=state.line, last_gap=state.gap,
    )


def cut_counted(numbers, Py_ssize_t start, unit, most):
    cdef Buffer buffer = open_numbers(numbers[start:]) if isinstance(numbers, memoryview) else None
    if buffer is None:
        return None
    cdef const int64_t* given = buffer.as_int64()
    cdef Py_ssize_t size = buffer.row.size, games = 0, at = 0, wanted = min(most, size)
    cdef Memory coins = allocate(size, sizeof(int64_t))
    cdef Memory offsets = allocate(size // 2 + 1, sizeof(int64_t))
    cdef int64_t* ends = <int64_t*>offsets.data
    cdef int64_t count, one = min(unit, INT64_MAX)
    ends[0] = 0
    while games < wanted and at < size and 0 < one < INT64_MAX:
        count = given[at] // one
        if given[at] % one or not 0 < count < size - at:
            break
        memcpy(<int64_t*>coins.data + ends[games], given + at + 1, count * sizeof(int64_t))
        ends[games + 1] = ends[games] + count
        games, at = games + 1, at + 1 + count
    return coins.integers(ends[games]), offsets.integers(games + 1)
