from libc.stdint cimport int64_t


cdef extern from "streams.h" nogil:
    enum:
        STREAMS "CR_STREAMS"
        MOST_STREAMS "CR_MOST_STREAMS"
        LOOK_AHEAD "CR_LOOK_AHEAD"

    ctypedef struct Streams "cr_streams":
        const int64_t* items[MOST_STREAMS]
        const char* ahead[MOST_STREAMS]
        Py_ssize_t used, count, pace


cdef enum:
    MOST_APART = 1023  # blocks of 8 KiB: this spreads the four streams evenly over 32 MiB


cdef inline Py_ssize_t blocks_apart(Py_ssize_t blocks) noexcept nogil:
    """How far apart to put the streams, with this many blocks left. They may not cover them all.

    Streams that lie a multiple of a large power of two apart compete for the same sets of the
    caches, which takes up to 2.5 times as long. So a long way is an odd number of blocks. On Zen 5,
    any distance within 4 MiB of a multiple of 32 MiB is as slow, which MOST_APART keeps clear of.
    """
    cdef Py_ssize_t apart = min(blocks // STREAMS, MOST_APART)
    return apart - 1 if apart >= 64 and apart % 2 == 0 else apart
