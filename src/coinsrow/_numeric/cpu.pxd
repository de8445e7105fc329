# What a kernel asks of the machine and of its caller.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport INT64_MIN, int64_t, uint64_t


cdef extern from "cpu.h" nogil:
    enum:
        BLOCK "CR_BLOCK"
        VECTOR_BYTES "CR_VECTOR_BYTES"

    # As a return type, it has the function inlined, so that constant arguments shape its loops.
    ctypedef void inlined_void "CR_ALWAYS_INLINE void"
    # This one keeps the function apart, so that its loop has all the registers.
    ctypedef void separate_void "CR_NEVER_INLINE void"
    ctypedef void* unaliased "void* __restrict"

    int64_t cr_work  # what this thread has done in this module since it last checked for Ctrl-C

    bint cr_supports(int level)
    bint cr_zeroes_subnormals()
    bint cr_loses_subnormals()
    bint cr_rounds_to_nearest()
    void cr_prefer_huge_pages(void* data, size_t size)
    void cr_prefetch(const void* data, size_t ahead)
    void cr_prefetch_far(const void* data, size_t ahead)
    int cr_lowest_bit(uint64_t bits)
    int cr_bit_length(uint64_t bits)
    bint cr_keep_larger(void* best, const void* other)
    uint64_t cr_load_word(const char* bytes)


cdef inline int count_work(int64_t coins) except -1 nogil:
    """Adds up the work done, and checks for Ctrl-C after every 0.3 s or less of it."""
    global cr_work
    cr_work += coins
    return check_interrupt() if cr_work >= 1 << 25 else 0  # rarely, as it waits for the GIL


cdef inline int count_step(size_t step, int64_t coins) except -1 nogil:
    """`count_work` for a loop whose steps are too short to count one by one."""
    return count_work(BLOCK * coins) if step % BLOCK == BLOCK - 1 else 0


cdef inline int check_interrupt() except -1 nogil:
    allow_interrupts(True)
    with gil:
        PyErr_CheckSignals()
        try:
            from coinsrow._numeric.threads import stop_if_abandoned
        except ImportError:  # Python is shutting down
            return 0
        stop_if_abandoned()
    return 0


cdef inline void allow_interrupts(bint allowed) noexcept nogil:
    """While they are not allowed, `count_work` never takes the GIL, and never fails."""
    global cr_work
    cr_work = 0 if allowed else INT64_MIN
