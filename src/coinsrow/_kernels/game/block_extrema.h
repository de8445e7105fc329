/* The inner loop of block_extrema.pxd, which explains it: an even count of coins in each lane. */
#ifndef COINSROW_BLOCK_EXTREMA_H
#define COINSROW_BLOCK_EXTREMA_H

#include "streams.h"

#define CR_SMALL_BITS 50 /* a block of 2^10 coins in [-2^50, 2^50) has its points within 2^60 */

typedef struct {
    int64_t coarse, fine; /* in: the patterns of the floats' two rounders, or 0 for integers */
    int64_t high[CR_STREAMS], low[CR_STREAMS], change[CR_STREAMS], evens[CR_STREAMS];
    int64_t rests[2][CR_STREAMS]; /* the sums of the floats' rests at even and at odd places */
    int64_t spill[CR_STREAMS]; /* not 0 if a coin is not small; the others then mean nothing */
} cr_lane_extrema;

static inline void cr_find_extrema(const cr_streams *in, cr_lane_extrema *out) {
    const cr_vector lift = cr_splat((int64_t)1 << 62); /* puts a point in the range of cr_fmax */
    const cr_vector bias = cr_splat((int64_t)1 << CR_SMALL_BITS);
    const cr_vector coarse = cr_splat(out->coarse), fine = cr_splat(out->fine), zero = cr_splat(0);
    for (int lane = 0; lane < CR_STREAMS; lane += CR_WIDTH) {
        const int64_t *const *items = in->items + lane;
        cr_vector point = lift, high = lift, low = cr_splat((int64_t)3 << 61); /* above any point */
        cr_vector evens = zero, spill = zero, rests[2] = {zero, zero};
        for (ptrdiff_t k = 0; k < in->count; k += 2) {
            cr_vector coins[2] = {cr_first(items, k), cr_second(items, k)};
            cr_read_ahead(in, lane, k);
            if (out->coarse)
                for (int odd = 0; odd < 2; odd++) {
                    const cr_vector upper = cr_fadd(coins[odd], coarse);
                    const cr_vector rest = cr_fsub(coins[odd], cr_fsub(upper, coarse));
                    rests[odd] = cr_add(rests[odd], cr_sub(cr_fadd(rest, fine), fine));
                    coins[odd] = cr_sub(upper, coarse);
                }
            low = cr_fmin(cr_add(point, coins[0]), low);
            point = cr_sub(cr_add(point, coins[0]), coins[1]);
            high = cr_fmax(point, high);
            evens = cr_add(evens, coins[0]);
            spill = cr_or(spill, cr_or(cr_add(coins[0], bias), cr_add(coins[1], bias)));
        }
        for (int odd = 0; odd < 2; odd++) cr_store(out->rests[odd] + lane, rests[odd]);
        cr_store(out->high + lane, cr_sub(high, lift));
        cr_store(out->low + lane, cr_sub(low, lift));
        cr_store(out->change + lane, cr_sub(point, lift));
        cr_store(out->evens + lane, evens);
        cr_store(out->spill + lane, cr_and(spill, cr_splat(-((int64_t)2 << CR_SMALL_BITS))));
    }
}

#endif
