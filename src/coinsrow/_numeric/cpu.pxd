# What a kernel asks of the machine and of its caller.

from libc.stdint cimport int64_t, uint64_t


cdef extern from "cpu.h" nogil:
    enum:
        BLOCK "CR_BLOCK"
        VECTOR_BYTES "CR_VECTOR_BYTES"

    # As a return type, it has the function inlined, so that constant arguments shape its loops.
    ctypedef void inlined_void "CR_ALWAYS_INLINE void"
    # This one keeps the function apart, so that its loop has all the registers.
    ctypedef void separate_void "CR_NEVER_INLINE void"
    ctypedef void* unaliased "void* __restrict"

    bint cr_supports(int level)
    bint cr_zeroes_subnormals()
    bint cr_loses_subnormals()
    void cr_prefer_huge_pages(void* data, size_t size)
    void cr_prefetch(const void* data, size_t ahead)
    void cr_prefetch_far(const void* data, size_t ahead)
    int cr_lowest_bit(uint64_t bits)
    int cr_bit_length(uint64_t bits)
    bint cr_keep_larger(void* best, const void* other)
    uint64_t cr_load_word(const char* bytes)


# A kernel fails only when `check_interrupt` does. With NULL there, it never takes the GIL.
cdef struct Runtime:
    int64_t work
    int (*check_interrupt)() except -1 nogil


cdef inline int count_work(Runtime* runtime, int64_t coins) except -1 nogil:
    """Adds up the work done, and checks for Ctrl-C after every 0.3 s or less of it."""
    runtime.work += coins
    if runtime.work < 1 << 25:  # each check waits for the GIL, so they must be rare
        return 0
    runtime.work = 0
    return runtime.check_interrupt() if runtime.check_interrupt else 0
