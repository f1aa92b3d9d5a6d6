/* A tile of 16 by 16 bits: one AVX2 register where the compiler is told to use those, and else
 * four words. Either way it lies in memory as four words of four rows, with column 0 the lowest. */
#ifndef GRIDBFS_TILE_H
#define GRIDBFS_TILE_H

#include <stdint.h>
#if defined(_MSC_VER)
#include <intrin.h>
#endif

#if defined(__AVX2__)
#include <immintrin.h>

typedef __m256i Tile;

#define tile_of(a, b, c, d) _mm256_set_epi64x(d, c, b, a)
#define both _mm256_and_si256
#define either _mm256_or_si256
#define but_not(a, b) _mm256_andnot_si256(b, a)
#define overlap(a, b) (!_mm256_testz_si256(a, b))

static __inline Tile seen_below(Tile tile, Tile below) {
    return _mm256_alignr_epi8(_mm256_permute2x128_si256(tile, below, 0x21), tile, 2);
}
static __inline Tile seen_above(Tile tile, Tile above) {
    return _mm256_alignr_epi8(tile, _mm256_permute2x128_si256(above, tile, 0x21), 14);
}
static __inline Tile seen_left(Tile tile, Tile left) {
    return either(_mm256_slli_epi16(tile, 1), _mm256_srli_epi16(left, 15));
}
static __inline Tile seen_right(Tile tile, Tile right) {
    return either(_mm256_srli_epi16(tile, 1), _mm256_slli_epi16(right, 15));
}

#else

#if defined(__GNUC__) /* two words to a part, which every SSE2 or NEON register holds */
typedef uint64_t Part __attribute__((vector_size(16), may_alias));
#define PARTS(a, b, c, d) {{a, b}, {c, d}}
#define WORD(tile, i) tile.parts[i / 2][i % 2]
#else
typedef uint64_t Part;
#define PARTS(a, b, c, d) {a, b, c, d}
#define WORD(tile, i) tile.parts[i]
#endif

typedef struct { Part parts[32 / sizeof(Part)]; } Tile;

#define A a.parts[i]
#define B b.parts[i]
#define EACH_PART(part) unsigned i; for (i = 0; i < 32 / sizeof(Part); i++) A = (part); return a
#define COLUMN_0 0x0001000100010001ULL

static __inline Tile tile_of(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    Tile tile = {PARTS(a, b, c, d)};
    return tile;
}
static __inline Tile both(Tile a, Tile b) { EACH_PART(A & B); }
static __inline Tile either(Tile a, Tile b) { EACH_PART(A | B); }
static __inline Tile but_not(Tile a, Tile b) { EACH_PART(A & ~B); }
static __inline int overlap(Tile a, Tile b) {
    a = both(a, b);
    return ((WORD(a, 0) | WORD(a, 2)) | (WORD(a, 1) | WORD(a, 3))) != 0;
}
static __inline Tile seen_below(Tile a, Tile below) {
    Tile b = tile_of(WORD(a, 1), WORD(a, 2), WORD(a, 3), WORD(below, 0));
    EACH_PART(A >> 16 | B << 48);
}
static __inline Tile seen_above(Tile a, Tile above) {
    Tile b = tile_of(WORD(above, 3), WORD(a, 0), WORD(a, 1), WORD(a, 2));
    EACH_PART(A << 16 | B >> 48);
}
static __inline Tile seen_left(Tile a, Tile b) {
    EACH_PART((A << 1 & ~COLUMN_0) | (B >> 15 & COLUMN_0));
}
static __inline Tile seen_right(Tile a, Tile b) {
    EACH_PART((A & ~COLUMN_0) >> 1 | (B & COLUMN_0) << 15);
}

#undef A
#undef B

#endif

/* Whether the processor has AVX2, and the system saves its registers. */
static __inline int has_avx2(void) {
#if defined(_MSC_VER) && defined(_M_X64)
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (basic[2] >> 27 & 3) == 3 && (_xgetbv(0) & 6) == 6 && extended[1] >> 5 & 1;
#elif defined(__x86_64__)
    return __builtin_cpu_supports("avx2") != 0;
#else
    return 0;
#endif
}

#endif
