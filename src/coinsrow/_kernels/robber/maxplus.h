/* The inner loops of maxplus.pxd, which explains them: up to CR_BLOCK houses in each lane. */
#ifndef COINSROW_MAXPLUS_H
#define COINSROW_MAXPLUS_H

#include "streams.h"

#define CR_SUMMABLE_BITS 53 /* 512 houses below 2^53 are worth less than 2^62 */
#define CR_LIFT ((int64_t)1 << 61) /* puts such a total in the range of cr_fmax */
#define CR_BINADE ((int64_t)1 << 52) /* added to a double's pattern, this doubles it */
/* 2^-823. The lows' last digit is then above 2^-930, so flushed subnormals do not matter. */
#define CR_LEAST_SCALE (200 * CR_BINADE)

typedef int64_t cr_lanes[CR_MOST_STREAMS];
typedef struct {
    int both_starts; /* in: whether the totals with the first house barred are wanted */
    cr_lanes highs[2][2], excesses[2][2]; /* as in a Matrix; a float total is high - excess */
    cr_lanes rounders; /* the magic numbers that split the floats */
    cr_lanes tops; /* cr_top of the integers, or of 2^63 less the patterns of the floats */
} cr_lane_totals;

/* The textbook step, from both starts. `best` is indexed as in a Matrix. */
static inline void cr_visit(cr_vector best[2][2], cr_vector value, cr_vector *top) {
    for (int start = 0; start < 2; start++) {
        const cr_vector robbed = cr_add(best[start][1], value);
        best[start][1] = best[start][0];
        best[start][0] = cr_fmax(robbed, best[start][0]); /* a negative sum loses, even as a NaN */
    }
    *top = cr_top(*top, value);
}

static inline void cr_rob_integers(const cr_streams *in, cr_lane_totals *out) {
    for (int lane = 0; lane < in->used; lane += CR_WIDTH) {
        const int64_t *const *values = in->items + lane;
        const cr_vector lift = cr_splat(CR_LIFT), barred = cr_splat(CR_LIFT / 2);
        cr_vector best[2][2] = {{lift, lift}, {lift, barred}}, top = cr_splat(0);
        if (in->count % 2) cr_visit(best, cr_item(values, 0), &top);
        for (ptrdiff_t k = in->count % 2; k < in->count; k += 2) {
            cr_read_ahead(in, lane, k);
            cr_visit(best, cr_first(values, k), &top);
            cr_visit(best, cr_second(values, k), &top);
        }
        for (int start = 0; start < 2; start++) {
            cr_store(out->highs[start][0] + lane, cr_sub(best[start][0], lift));
            cr_store(out->highs[start][1] + lane, cr_sub(best[start][1], lift));
        }
        cr_store(out->tops + lane, top);
    }
}

/* 1.5 times a power of two that no total of n houses reaches; a NaN if that overflows. */
static inline cr_vector cr_rounder(const int64_t *const *values, ptrdiff_t n) {
    const int64_t bits = cr_bit_length(n | 2);
    cr_vector top = cr_splat(CR_LEAST_SCALE);
    if (n % 2) top = cr_top(top, cr_item(values, 0));
    for (ptrdiff_t k = n % 2; k < n; k += 2)
        top = cr_top(top, cr_top(cr_first(values, k), cr_second(values, k)));
    top = cr_fmin(cr_and(top, cr_splat(-CR_BINADE)), cr_splat((0x7FF - bits) * CR_BINADE));
    return cr_add(top, cr_splat(bits * CR_BINADE + CR_BINADE / 2));
}

/* A house gains max(its value - the gain before, 0), and the best total is the sum of the gains.
 * These are indexed by start, and by part: the high one, and the excess. */
static inline void cr_gain(cr_vector gain[2][2], cr_vector sum[2][2], int starts, cr_vector value,
                           cr_vector rounder, cr_vector *top) {
    const cr_vector high = cr_fsub(cr_fadd(value, rounder), rounder), excess = cr_fsub(high, value);
    for (int start = 0; start < starts; start++) {
        const cr_vector net[2] = {cr_fsub(high, gain[start][0]), cr_fsub(excess, gain[start][1])};
        for (int part = 0; part < 2; part++) { /* a value that is not finite spoils the sum */
            gain[start][part] = cr_and(cr_above(net[0], net[1]), net[part]);
            sum[start][part] = cr_fadd(sum[start][part], gain[start][part]);
        }
    }
    *top = cr_top(*top, cr_sub(cr_splat(INT64_MIN), value));
}

static inline void cr_rob_floats(const cr_streams *in, cr_lane_totals *out) {
    for (int lane = 0; lane < in->used; lane += CR_WIDTH) {
        const int64_t *const *values = in->items + lane;
        const cr_vector rounder = cr_rounder(values, in->count), zero = cr_splat(0);
        const cr_vector infinity = cr_splat(0x7FF * CR_BINADE); /* bars the house after it */
        cr_vector gain[2][2] = {{zero, zero}, {infinity, zero}};
        cr_vector sum[2][2] = {{zero, zero}, {zero, zero}}, top = zero;
        ptrdiff_t k = in->count % 2;
        if (k) { /* the first house gains its value, if that is positive and it is not barred */
            cr_gain(gain, sum, 1, cr_item(values, 0), rounder, &top);
            gain[1][0] = zero;
        }
        /* Once the starts' gains are equal they stay so, and one start runs on for both. */
        for (ptrdiff_t stop = 16; out->both_starts; stop *= 2) {
            for (; k < stop && k < in->count; k += 2) {
                cr_read_ahead(in, lane, k);
                cr_gain(gain, sum, 2, cr_first(values, k), rounder, &top);
                cr_gain(gain, sum, 2, cr_second(values, k), rounder, &top);
            }
            if (k == in->count) break;
            int64_t apart[CR_STREAMS] = {0};
            cr_store(apart, cr_or(cr_sub(gain[0][0], gain[1][0]), cr_sub(gain[0][1], gain[1][1])));
            if (!(apart[0] | apart[1] | apart[2] | apart[3])) break;
        }
        if (k < in->count) {
            cr_vector lead[2] = {cr_fsub(sum[1][0], sum[0][0]), cr_fsub(sum[1][1], sum[0][1])};
            for (; k < in->count; k += 2) {
                cr_read_ahead(in, lane, k);
                cr_gain(gain, sum, 1, cr_first(values, k), rounder, &top);
                cr_gain(gain, sum, 1, cr_second(values, k), rounder, &top);
            }
            for (int part = 0; part < 2; part++)
                gain[1][part] = gain[0][part], sum[1][part] = cr_fadd(sum[0][part], lead[part]);
        }
        for (int start = 0; start < 2; start++) {
            cr_store(out->highs[start][0] + lane, sum[start][0]);
            cr_store(out->excesses[start][0] + lane, sum[start][1]);
            cr_store(out->highs[start][1] + lane, cr_fsub(sum[start][0], gain[start][0]));
            cr_store(out->excesses[start][1] + lane, cr_fsub(sum[start][1], gain[start][1]));
        }
        cr_store(out->tops + lane, top);
        cr_store(out->rounders + lane, rounder);
    }
}

#endif
