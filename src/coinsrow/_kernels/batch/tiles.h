/* Transposes CR_LANES rows of n eight-byte items. Meanwhile it prefetches half as many bytes from
 * `ahead` on, and leaves the rest to the kernel that reads the tile. */
#ifndef COINSROW_TILES_H
#define COINSROW_TILES_H

#include "streams.h"

#define CR_LANES CR_MOST_STREAMS

static inline void cr_transpose(const void **sources, ptrdiff_t n, void *tile, const char *ahead) {
    const int64_t **rows = (const int64_t **)sources;
    int64_t *out = (int64_t *)tile;
    for (int lane = 0; n % 2 && lane < CR_LANES; lane += CR_WIDTH)
        cr_store(out + lane, cr_item(rows + lane, 0));
    for (ptrdiff_t k = n % 2; k < n; k += 2) {
        cr_prefetch_far(ahead, 64 * k);
        cr_prefetch_far(ahead, 64 * (k + 1));
        for (int lane = 0; lane < CR_LANES; lane += CR_WIDTH) {
            const cr_vector first = cr_first(rows + lane, k), second = cr_second(rows + lane, k);
            cr_store(out + k * CR_LANES + lane, first);
            cr_store(out + (k + 1) * CR_LANES + lane, second);
        }
    }
}

#endif
