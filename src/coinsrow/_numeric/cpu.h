/* What Cython cannot say: what the CPU can do, intrinsics and paging hints.
 * COINSROW_PORTABLE selects the C that MSVC gets: intrinsics, but no built-ins or attributes. */
#ifndef COINSROW_CPU_H
#define COINSROW_CPU_H

#include <float.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The float kernels are exact only if every operation rounds to a double. The x87 keeps more. */
#if FLT_EVAL_METHOD < 0 || FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD > 64
#error "doubles have excess precision here; on 32-bit x86, set CFLAGS='-msse2 -mfpmath=sse'"
#endif

#if (defined(__GNUC__) || defined(__clang__)) && !defined(_MSC_VER) && !defined(COINSROW_PORTABLE)
#define CR_GNU 1
#endif

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#define CR_X86 1
#include <immintrin.h>
#ifdef _WIN32
#include <intrin.h>
#else
#include <cpuid.h>
#endif
#elif defined(__aarch64__) || defined(_M_ARM64)
#define CR_ARM 1
#include <arm_neon.h>
#endif

#define CR_BLOCK 1024 /* coins fetched and summarised at a time */

enum { CR_BASELINE, CR_AVX2, CR_AVX512, CR_NEON };

/* Of the level that this file is being compiled for. */
#if defined(__AVX512F__)
#define CR_VECTOR_BYTES 64
#elif defined(__AVX2__)
#define CR_VECTOR_BYTES 32
#else
#define CR_VECTOR_BYTES 16
#endif

#ifdef _MSC_VER
#pragma fp_contract(off) /* with /arch:AVX2, older versions would fuse a product and a sum */
#define CR_THREAD_LOCAL __declspec(thread)
#else
#define CR_THREAD_LOCAL __thread
#endif

static CR_THREAD_LOCAL int64_t cr_work; /* that of `count_work`, in cpu.pxd */

#if defined(__GNUC__) || defined(__clang__)
#define CR_ALWAYS_INLINE __attribute__((always_inline))
#define CR_NEVER_INLINE __attribute__((noinline))
#define CR_USES_XSAVE __attribute__((target("xsave")))
#else
#define CR_ALWAYS_INLINE
#define CR_NEVER_INLINE
#define CR_USES_XSAVE
#endif

#ifdef CR_X86
enum { CR_EAX, CR_EBX, CR_ECX };

static inline uint32_t cr_cpuid(int leaf, int part) {
    int found[4];
#ifdef _WIN32
    __cpuidex(found, leaf, 0);
#else
    __cpuid_count(leaf, 0, found[0], found[1], found[2], found[3]);
#endif
    return (uint32_t)found[part];
}

/* The CPU must have the instructions, and the operating system must save their registers. */
static CR_USES_XSAVE int cr_has(uint32_t instructions, uint64_t registers) {
    const uint32_t osxsave_and_avx = 3u << 27;
    return cr_cpuid(0, CR_EAX) >= 7 && (cr_cpuid(1, CR_ECX) & osxsave_and_avx) == osxsave_and_avx &&
           (cr_cpuid(7, CR_EBX) & instructions) == instructions &&
           (_xgetbv(0) & registers) == registers;
}
#endif

static inline int cr_supports(int level) {
#if defined(CR_X86)
    /* All that MSVC may use under /arch: AVX2, BMI1 and BMI2; then F, DQ, CD, BW and VL. */
    const uint32_t avx2 = 1u << 5 | 1u << 3 | 1u << 8;
    const uint32_t avx512 = 1u << 16 | 1u << 17 | 1u << 28 | 1u << 30 | 1u << 31;
    if (level == CR_AVX2) return cr_has(avx2, 0x06);
    if (level == CR_AVX512) return cr_has(avx2 | avx512, 0xE6);
#elif defined(CR_ARM)
    if (level == CR_NEON) return 1;
#endif
    return level == CR_BASELINE;
}

/* Whether this thread's CPU mode, which any library may set, reads subnormal floats as zero. */
static inline int cr_zeroes_subnormals(void) {
    volatile union { uint32_t pattern; float value; } smallest = {1};
    return smallest.value == 0;
}

/* Whether it does that, or at least flushes subnormal results to zero. */
static inline int cr_loses_subnormals(void) {
    volatile union { uint32_t pattern; float value; } smallest = {1}, twice;
    twice.value = smallest.value + smallest.value;
    return twice.pattern == 0;
}

/* The mode that all the float kernels need. Interval arithmetic may leave a thread in another. */
static inline int cr_rounds_to_nearest(void) {
    volatile double tiny = 1e-30;
    return 1 + tiny == 1 - tiny;
}

/* Only a hint to the cache, so the address need not be readable. */
static inline void cr_prefetch(const void *data, size_t ahead) {
#ifdef CR_GNU
    __builtin_prefetch((const void *)((uintptr_t)data + ahead));
#elif defined(CR_X86)
    _mm_prefetch((const char *)((uintptr_t)data + ahead), _MM_HINT_T0);
#endif
}

/* The same, into the second cache only, which leaves the first to the work in hand. */
static inline void cr_prefetch_far(const void *data, size_t ahead) {
#ifdef CR_GNU
    __builtin_prefetch((const void *)((uintptr_t)data + ahead), 0, 2);
#else
    cr_prefetch(data, ahead);
#endif
}

static inline int cr_bit_length(uint64_t bits) {
#ifdef CR_GNU
    return bits ? 64 - __builtin_clzll(bits) : 0;
#else
    int length = 0;
    for (int step = 32; step; step /= 2)
        if (bits >> step) bits >>= step, length += step;
    return length + (int)bits;
#endif
}

/* The index of the lowest set bit, which must exist. */
static inline int cr_lowest_bit(uint64_t bits) {
#ifdef CR_GNU
    return __builtin_ctzll(bits);
#else
    return cr_bit_length(bits & (0 - bits)) - 1;
#endif
}

/* best = max(best, other) by conditional moves, if the compiler has an int128; or returns 0. */
static inline int cr_keep_larger(void *best, const void *other) {
#if defined(CR_GNU) && defined(__SIZEOF_INT128__) && PY_LITTLE_ENDIAN
    __int128 a, b;
    memcpy(&a, best, 16), memcpy(&b, other, 16);
    a = a < b ? b : a;
    return memcpy(best, &a, 16) != NULL;
#else
    return 0;
#endif
}

/* Eight bytes, the first in the lowest place. */
static inline uint64_t cr_load_word(const char *bytes) {
    uint64_t word = 0;
#if PY_LITTLE_ENDIAN
    memcpy(&word, bytes, 8);
#else
    for (int i = 8; i--;) word = word << 8 | (unsigned char)bytes[i];
#endif
    return word;
}

#ifdef __linux__
#include <sys/mman.h>
#endif

/* Faulting in a large array 4 kB at a time costs more than the kernels that fill it. */
static inline void cr_prefer_huge_pages(void *data, size_t size) {
#ifdef MADV_HUGEPAGE
    size_t lead = (uintptr_t)data % 4096;
    if (size >= (size_t)1 << 22) madvise((void *)((uintptr_t)data - lead), size + lead, MADV_HUGEPAGE);
#endif
}

#endif
