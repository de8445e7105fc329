# The robber's total with a gap of 1, as a product of 2 x 2 max-plus matrices. O(n) time.
#
# The matrix of a run of houses holds its four best totals, with each of its end houses allowed or
# barred. The product is associative, so lanes and threads each take a part of the row, and a ring
# costs nothing more. The loops of maxplus.h find the matrices of up to BLOCK houses in each lane.
#
# Integers below 2**SUMMABLE_BITS cannot overflow there, and others take a scalar loop. A float is
# split into a high part, so coarse that sums of highs are exact, and a low part. Sums of lows may
# round, so a matrix bounds its error, for Ziv's test (_numeric/rounding.pxd).

from libc.stdint cimport int64_t

from coinsrow._numeric.arithmetic cimport (
    SplitDouble, int128, larger, minus, plus, shifted_left, shifted_right, to_int128
)
from coinsrow._numeric.bigint cimport is_finite
from coinsrow._numeric.cpu cimport BLOCK, count_work, cr_bit_length
from coinsrow._numeric.floats cimport from_pattern, power_of_two, to_pattern
from coinsrow._numeric.streams cimport LOOK_AHEAD, MOST_STREAMS, STREAMS, Streams, blocks_apart
from coinsrow._numeric.strided cimport SIGNED, StridedRow, fetch_raw, lies_ready, part_of, raw_t


cdef extern from "maxplus.h" nogil:
    enum:
        SUMMABLE_BITS "CR_SUMMABLE_BITS"

    ctypedef struct LaneTotals "cr_lane_totals":
        bint both_starts
        int64_t[2][2][MOST_STREAMS] highs, excesses
        int64_t[MOST_STREAMS] rounders, tops

    void cr_rob_integers(const Streams* streams, LaneTotals* out)
    void cr_rob_floats(const Streams* streams, LaneTotals* out)


cdef enum:
    UNBOUNDED = -1  # an error: a value is too large for the lanes, or not finite


# The totals are in units of 2**exponent, and off by at most `error`.
cdef struct Matrix:
    int128 best[2][2]  # by whether the first house is barred, and whether the last is
    int exponent
    int64_t error


cdef inline void rob_lanes(raw_t _kind, const Streams* houses, LaneTotals* out) noexcept nogil:
    if raw_t is double:
        cr_rob_floats(houses, out)
    else:
        cr_rob_integers(houses, out)


cdef inline SplitDouble float_total(
    const LaneTotals* totals, int first, int last, int lane
) noexcept nogil:
    cdef double excess = from_pattern(totals.excesses[first][last][lane])
    return SplitDouble(from_pattern(totals.highs[first][last][lane]), -excess)


cdef inline int low_exponent(const LaneTotals* totals, int lane, Py_ssize_t n) noexcept nogil:
    """Sums of lows stay below n + 1 times the rounder's last digit, and keep 53 bits of that."""
    return <int>(totals.rounders[lane] >> 52) - 1023 - 52 + cr_bit_length(n) - 53


cdef inline int64_t lane_error(
    raw_t _kind, const LaneTotals* totals, int lane, Py_ssize_t n
) noexcept nogil:
    """The error of the lane's totals, as in a Matrix."""
    cdef int last_digit = 0x7FF - <int>(totals.tops[lane] >> 52) - 1023 - 52
    if raw_t is int64_t:
        return UNBOUNDED if totals.tops[lane] >> SUMMABLE_BITS else 0
    elif not is_finite(totals.highs[0][0][lane]):
        return UNBOUNDED
    else:
        # Nothing rounds unless the least positive value has a finer last digit than the lows.
        # Then 2n + 3 steps may each be off by a half, and the cut to an integer by one.
        return 0 if last_digit >= low_exponent(totals, lane, n) else n + 3


cdef inline bint lane_score(
    raw_t kind, const LaneTotals* totals, int lane, Py_ssize_t n, bint ring, int64_t* out
) noexcept nogil:
    """Writes the total of a lane that holds a whole row, as a result's cell; False if in doubt."""
    cdef int64_t error = lane_error(kind, totals, lane, n)
    cdef SplitDouble best
    cdef double slack
    if raw_t is int64_t:
        out[0] = max(totals.highs[0][ring][lane], totals.highs[ring][0][lane])
    else:
        best = float_total(totals, 0, ring, lane)
        if ring:
            best = larger(best, float_total(totals, 1, 0, lane))
        out[0] = to_pattern(best.high + best.low)
        if error > 0:  # Ziv's test; twice the error covers the test's own rounding
            slack = 2 * error * power_of_two(low_exponent(totals, lane, n))
            return best.high + (best.low - slack) == best.high + (best.low + slack)
    return error == 0


cdef inline void lane_matrix(
    raw_t kind, const Streams* houses, const LaneTotals* totals, int lane, Matrix* out
) noexcept nogil:
    cdef int first, last, low_bits = 53 - cr_bit_length(houses.count)
    cdef SplitDouble total
    out.exponent = low_exponent(totals, lane, houses.count) if raw_t is double else 0
    out.error = lane_error(kind, totals, lane, houses.count)
    if out.error == UNBOUNDED:
        if raw_t is int64_t:
            matrix_by_gains(houses.items[lane], houses.count, 2, out)
        return
    for first in range(2):
        for last in range(2):
            if raw_t is int64_t:
                out.best[first][last] = to_int128(totals.highs[first][last][lane])
            else:
                total = float_total(totals, first, last, lane)
                total.high *= power_of_two(-out.exponent - low_bits)
                total.low *= power_of_two(-out.exponent)
                out.best[first][last] = plus(
                    shifted_left(<int64_t>total.high, low_bits), to_int128(<int64_t>total.low)
                )


cdef inline void matrix_by_gains(
    const int64_t* values, Py_ssize_t n, int starts, Matrix* out
) noexcept nogil:
    """For integers of any size: what a house adds to the best total never exceeds its value.

    With one of the two `starts`, the totals that bar the first house are left unwritten.
    """
    cdef int64_t gain
    cdef Py_ssize_t first, i
    cdef int128 best
    out.exponent = out.error = 0
    for first in range(starts):
        gain = 0
        best = to_int128(0)
        for i in range(first, n):
            gain = max(values[i], gain) - gain
            best = plus(best, int128(gain, 0))
        out.best[first][0], out.best[first][1] = best, minus(best, int128(gain, 0))


cdef inline void coarsen(Matrix* matrix, int exponent) noexcept nogil:
    """The totals and the error are both rounded down, so each adds 1 to the error."""
    cdef int shift = min(exponent - matrix.exponent, 127), first, last
    if shift:
        for first in range(2):
            for last in range(2):
                matrix.best[first][last] = shifted_right(matrix.best[first][last], shift)
        matrix.exponent, matrix.error = exponent, (matrix.error >> min(shift, 63)) + 2


cdef inline void multiply(Matrix* left, Matrix* right) noexcept nogil:
    """Makes `left` the product. Of the two houses that meet, one or the other is barred.

    A float total that reaches 2**124 is halved. Integers stay below 2**63 a house.
    """
    cdef int128 allowed, barred
    cdef int first, last
    if left.error == UNBOUNDED or right.error == UNBOUNDED:
        left.error = UNBOUNDED
        return
    cdef int exponent = max(left.exponent + (left.best[0][0].high >> 60 > 0), right.exponent)
    coarsen(left, exponent)
    coarsen(right, exponent)
    left.error += right.error
    for first in range(2):
        allowed, barred = left.best[first][0], left.best[first][1]
        for last in range(2):
            left.best[first][last] = larger(
                plus(allowed, right.best[1][last]), plus(barred, right.best[0][last])
            )


cdef inline int find_part_matrices(
    raw_t kind, const StridedRow* row, Py_ssize_t size, int parts, Matrix* out
) except -1 nogil:
    """Writes the matrices of the first `parts` runs of `size` houses, found in a lane each."""
    cdef raw_t scratch[STREAMS][BLOCK]
    cdef Streams houses
    cdef LaneTotals totals
    cdef Matrix piece
    cdef Py_ssize_t done = 0, n, start
    cdef int lane
    # All but an int64 array have had a pass over this block already, so the next is prefetched.
    cdef Py_ssize_t ahead = LOOK_AHEAD if lies_ready(row, SIGNED) else BLOCK * row.stride
    houses.used, houses.pace, totals.both_starts = STREAMS, row.stride, True
    while done < size:
        houses.count = n = min(size - done, BLOCK)
        for lane in range(STREAMS):
            start = min(lane, parts - 1) * size + done
            houses.items[lane] = <const int64_t*>fetch_raw(row, start, n, &scratch[lane][0])
            houses.ahead[lane] = row.data + start * row.stride + ahead
        rob_lanes(kind, &houses, &totals)
        for lane in range(parts):
            lane_matrix(kind, &houses, &totals, lane, &piece if done else &out[lane])
            if done:
                multiply(&out[lane], &piece)
        done += n
        count_work(n * STREAMS)
    return 0


cdef inline int find_matrix(raw_t kind, const StridedRow* row, Matrix* out) except -1 nogil:
    """Writes the matrix of a row that is not empty."""
    cdef Matrix parts[STREAMS]
    cdef StridedRow rest
    cdef Py_ssize_t done = 0, length, apart
    cdef int used, part
    while done < row.size:
        rest = part_of(row, done, row.size)
        used = min(STREAMS, rest.size)
        length, apart = rest.size // used, blocks_apart(rest.size // BLOCK)
        if apart < length // BLOCK:
            length = apart * BLOCK
        find_part_matrices(kind, &rest, length, used, &parts[0])
        for part in range(used):
            if done:
                multiply(out, &parts[part])
            else:
                out[0] = parts[part]
            done += length
    return 0


cdef inline int128 matrix_total(const Matrix* matrix, bint ring) noexcept nogil:
    return larger(matrix.best[0][ring], matrix.best[ring][0])
