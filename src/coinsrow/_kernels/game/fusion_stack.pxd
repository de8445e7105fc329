# Idziaszek's fusion on a stack: neighbours x <= m >= y become one coin x - m + y, with no change of
# margin. What is left, the *residue*, falls and then rises, so its larger end is the best move.
#
# O(n) time, and room for up to n coins. A fused coin or a margin is a signed sum of some coins, so
# nothing overflows in a type that holds the sum of their magnitudes.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from coinsrow._numeric.arithmetic cimport assign, first_share, larger, less, minus, plus, sum_t
from coinsrow._numeric.cpu cimport count_step


cdef inline bint can_fuse(sum_t before, sum_t middle, sum_t after) noexcept nogil:
    return not (less(middle, after) | less(middle, before))


cdef inline sum_t fused(sum_t before, sum_t middle, sum_t after) noexcept nogil:
    return plus(minus(before, middle), after)


cdef inline Py_ssize_t push(sum_t* stack, Py_ssize_t size, sum_t coin) noexcept nogil:
    """Returns the stack's new size."""
    while size > 1 and can_fuse(stack[size - 2], stack[size - 1], coin):
        coin = fused(stack[size - 2], stack[size - 1], coin)
        size -= 2
    stack[size] = coin
    return size + 1


cdef inline sum_t play_residue(const sum_t* residue, Py_ssize_t size) noexcept nogil:
    """The first player's margin. `lead` is that of whoever moved last."""
    cdef Py_ssize_t left = 0, right = size, take_right
    cdef sum_t lead, zero
    assign(&zero, 0)
    lead = zero
    while left < right:
        take_right = less(residue[left], residue[right - 1])
        lead = minus(larger(residue[left], residue[right - 1]), lead)
        left += 1 - take_right
        right -= take_right
    return lead if size % 2 else minus(zero, lead)


cdef inline Py_ssize_t push_with_edges(
    sum_t* stack, Py_ssize_t* edges, Py_ssize_t size, const sum_t* coins, Py_ssize_t count
) noexcept nogil:
    """Pushes the coins. Fused coin k then covers the places from edges[k] up to edges[k + 1]."""
    cdef Py_ssize_t start = edges[size], i
    for i in range(count):
        size = push(stack, size, coins[i])
        edges[size] = start + i + 1
    return size


cdef inline int write_moves(
    const sum_t* residue, const Py_ssize_t* edges, Py_ssize_t size, char* out
) except -1 nogil:
    """A fused coin stands for as many moves at its end as it covers coins."""
    cdef Py_ssize_t left = 0, right = size, width
    while left < right:
        if less(residue[left], residue[right - 1]):
            right -= 1
            width = edges[right + 1] - edges[right]
            memset(out, c"R", width)
        else:
            width = edges[left + 1] - edges[left]
            left += 1
            memset(out, c"L", width)
        out += width
        count_step(right - left, 1)
    return 0


cdef inline int64_t composition_score(
    uint64_t bits, int first_weight, int second_weight
) noexcept nogil:
    """The game on a row of OEIS A066099, which has a coin for each set bit of its number."""
    cdef int64_t[64 + 1] parts, stack
    cdef int64_t total = 0, run = 0
    cdef Py_ssize_t n = 0, size = 0, i
    while bits:  # the parts come out last first, which is the same game
        run += 1
        parts[n] = run
        n += bits & 1
        run *= ~bits & 1
        bits >>= 1
    for i in range(n):
        total += parts[i]
        size = push(&stack[0], size, parts[i])
    cdef int64_t first = first_share(total, play_residue(&stack[0], size))
    return first_weight * first + second_weight * (total - first)
