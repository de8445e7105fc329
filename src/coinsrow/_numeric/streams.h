/* Reads four streams of eight-byte items at once, a vector lane each. One stream keeps too few
 * loads in flight to use all the speed of memory; four that lie far apart keep enough.
 *
 * A lane is 64 bits, which these read as an integer or as a double:
 *
 *   cr_add, cr_sub   wrapping integers           cr_fadd, cr_fsub   doubles
 *   cr_and, cr_or    bits                        cr_above           all ones, unless a <= b
 *   cr_top           signed max, of which only   cr_fmax, cr_fmin   doubles; b if there is a NaN
 *                    the top 16 bits are right
 *
 * Positive doubles are ordered as their bits are. So cr_fmax and cr_fmin also serve for integers
 * from 2^52 to 2^63 - 2^52, in one instruction, where AVX2 needs two and SSE2 has none. */
#ifndef COINSROW_STREAMS_H
#define COINSROW_STREAMS_H

#include "cpu.h"

#define CR_STREAMS 4
#define CR_MOST_STREAMS 16 /* in one call, four after four, to spread its cost over short rows */
#define CR_LOOK_AHEAD 512 /* bytes in each stream; by measurement, a longer way is slower */

typedef struct {
    const int64_t *items[CR_MOST_STREAMS];
    const char *ahead[CR_MOST_STREAMS]; /* with item k, the byte k * pace past this is prefetched */
    ptrdiff_t used, count, pace; /* `used` streams, of `count` items each */
} cr_streams;

#define CR_WIDTH (int)(sizeof(cr_vector) / 8)
#define cr_fadd(a, b) cr_floats(add, a, b)
#define cr_fsub(a, b) cr_floats(sub, a, b)
/* Called once for every two items. The streams take turns, which serves each cache line. */
#define cr_read_ahead(in, lane, k) \
    cr_prefetch(in->ahead[lane + (size_t)k / 2 % CR_WIDTH], k * in->pace)

/* cr_item is item k of each stream; cr_first and cr_second are k and k + 1, from shared loads. */
#if defined(CR_X86)
#define cr_pair(s, k) _mm_loadu_si128((const __m128i *)(*(s) + k))
#ifdef __AVX2__ /* also under AVX-512, as there are only four streams */
typedef __m256i cr_vector;
#define CR_MM(op) _mm256_##op
#define cr_item(s, k) _mm256_set_epi64x((s)[3][k], (s)[2][k], (s)[1][k], (s)[0][k])
#define cr_two(s, k) _mm256_set_m128i(cr_pair(s + 2, k), cr_pair(s, k))
#define cr_store(at, a) _mm256_storeu_si256((cr_vector *)(at), a)
#define cr_doubles _mm256_castsi256_pd
#define cr_bits _mm256_castpd_si256
#define cr_above(a, b) cr_bits(_mm256_cmp_pd(cr_doubles(a), cr_doubles(b), _CMP_NLE_UQ))
#else
typedef __m128i cr_vector;
#define CR_MM(op) _mm_##op
#define cr_item(s, k) _mm_set_epi64x((s)[1][k], (s)[0][k])
#define cr_two cr_pair
#define cr_store(at, a) _mm_storeu_si128((cr_vector *)(at), a)
#define cr_doubles _mm_castsi128_pd
#define cr_bits _mm_castpd_si128
#define cr_above(a, b) cr_floats(cmpnle, a, b)
#endif
#define cr_first(s, k) CR_MM(unpacklo_epi64)(cr_two(s, k), cr_two(s + 1, k))
#define cr_second(s, k) CR_MM(unpackhi_epi64)(cr_two(s, k), cr_two(s + 1, k))
#define cr_floats(op, a, b) cr_bits(CR_MM(op##_pd)(cr_doubles(a), cr_doubles(b)))
#define cr_splat CR_MM(set1_epi64x)
#define cr_add CR_MM(add_epi64)
#define cr_sub CR_MM(sub_epi64)
#define cr_top CR_MM(max_epi16)
#define cr_and(a, b) cr_floats(and, a, b)
#define cr_or(a, b) cr_floats(or, a, b)
#define cr_fmax(a, b) cr_floats(max, a, b)
#define cr_fmin(a, b) cr_floats(min, a, b)

#elif defined(CR_ARM)
typedef uint64x2_t cr_vector;
#define cr_at(s, k) ((const uint64_t *)*(s) + k)
#define cr_item(s, k) vcombine_u64(vld1_u64(cr_at(s, k)), vld1_u64(cr_at(s + 1, k)))
#define cr_first(s, k) vzip1q_u64(vld1q_u64(cr_at(s, k)), vld1q_u64(cr_at(s + 1, k)))
#define cr_second(s, k) vzip2q_u64(vld1q_u64(cr_at(s, k)), vld1q_u64(cr_at(s + 1, k)))
#define cr_store(at, a) vst1q_u64((uint64_t *)(at), a)
#define cr_doubles vreinterpretq_f64_u64
#define cr_floats(op, a, b) vreinterpretq_u64_f64(v##op##q_f64(cr_doubles(a), cr_doubles(b)))
#define cr_splat(bits) vdupq_n_u64((uint64_t)(bits))
#define cr_add vaddq_u64
#define cr_sub vsubq_u64
#define cr_top(a, b) \
    vreinterpretq_u64_s16(vmaxq_s16(vreinterpretq_s16_u64(a), vreinterpretq_s16_u64(b)))
#define cr_and vandq_u64
#define cr_or vorrq_u64
#define cr_fmax(a, b) vbslq_u64(vcgtq_f64(cr_doubles(a), cr_doubles(b)), a, b)
#define cr_fmin(a, b) vbslq_u64(vcltq_f64(cr_doubles(a), cr_doubles(b)), a, b)
#define cr_above(a, b) vceqzq_u64(vcleq_f64(cr_doubles(a), cr_doubles(b)))

#else /* any other CPU: a vector of one lane */
typedef uint64_t cr_vector;
typedef union { uint64_t bits; double value; } cr_lane;
#define cr_item(s, k) (uint64_t)(s)[0][k]
#define cr_first cr_item
#define cr_second(s, k) cr_item(s, k + 1)
#define cr_store(at, a) (*(at) = (int64_t)(a))
#define cr_doubles(a) (cr_lane){a}.value
#define cr_floats(op, a, b) (cr_lane){.value = cr_##op(cr_doubles(a), cr_doubles(b))}.bits
#define cr_splat (uint64_t)
#define cr_add(a, b) ((a) + (b))
#define cr_sub(a, b) ((a) - (b))
#define cr_top(a, b) ((int64_t)(a) > (int64_t)(b) ? a : b)
#define cr_and(a, b) ((a) & (b))
#define cr_or(a, b) ((a) | (b))
#define cr_fmax(a, b) (cr_doubles(a) > cr_doubles(b) ? a : b)
#define cr_fmin(a, b) (cr_doubles(a) < cr_doubles(b) ? a : b)
#define cr_above(a, b) ((uint64_t)(cr_doubles(a) <= cr_doubles(b)) - 1)
#endif

#endif
