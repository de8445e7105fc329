# Scratch memory that a kernel asks for as it goes, and reuses from row to row.

from libc.stdlib cimport free, malloc

from coinsrow._numeric.cpu cimport cr_prefer_huge_pages


cdef struct Room:
    void* data
    size_t size


cdef enum Use:
    HISTORY, BIGINTS, CHOICES, MASK, MAXIMA, TOP_BLOCKS, AHEAD, WRAPPED, VALUES, SLACKS, USES


cdef struct Workspace:
    Room rooms[<int>USES]


cdef inline void* reserve(Workspace* space, Use use, size_t count, size_t size) except NULL nogil:
    """Room for `count` items. What the last call for this use left there may be lost."""
    cdef Room* room = &space.rooms[<int>use]
    if room.data == NULL or room.size // size < count:
        free(room.data)
        room.data = malloc(count * size + 1) if count < (<size_t>-1) // size else NULL
        room.size = count * size
        if room.data == NULL:
            with gil:
                raise MemoryError()
        cr_prefer_huge_pages(room.data, room.size)
    return room.data


cdef inline void release(Workspace* space) noexcept nogil:
    cdef int use
    for use in range(<int>USES):
        if space.rooms[use].data:
            free(space.rooms[use].data)
