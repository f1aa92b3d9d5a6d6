/* Portable wrappers of intrinsics: GCC and Clang on any processor, and MSVC. */
#ifndef GRIDBFS_INTRINSICS_H
#define GRIDBFS_INTRINSICS_H

#include <stdint.h>
#include <string.h>

#if defined(_MSC_VER)
#include <intrin.h>
#include <stdlib.h>
#define swap_bytes _byteswap_uint64
#if defined(_M_X64) || defined(_M_IX86)
#define prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define prefetch(address) __prefetch(address)
#endif
static __inline int lowest_bit(uint64_t word) {
    unsigned long index;
#if defined(_WIN64)
    _BitScanForward64(&index, word);
#else
    if (!_BitScanForward(&index, (unsigned long)word)) {
        _BitScanForward(&index, (unsigned long)(word >> 32));
        index += 32;
    }
#endif
    return (int)index;
}
#else
#define swap_bytes __builtin_bswap64
#define lowest_bit __builtin_ctzll
/* Without the empty asm, GCC takes a function that only prefetches for useless, and drops it. */
#define prefetch(address) do { __builtin_prefetch(address); __asm__ volatile(""); } while (0)
#endif

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define little_endian(word) swap_bytes(word)
#else
#define little_endian(word) (word)
#endif

/* A hint for a large block: Linux then faults it in by 2 MB at a time, and not by 4 KB. */
#if defined(__linux__)
#include <sys/mman.h>
#endif
static __inline void advise_large(void *block, size_t size) {
#if defined(MADV_HUGEPAGE)
    uintptr_t first = (uintptr_t)block & ~(uintptr_t)4095;
    madvise((void *)first, (uintptr_t)block + size - first, MADV_HUGEPAGE);
#endif
}

static __inline uint64_t load_word(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, 8);
    return little_endian(word);
}

static __inline void store_word(uint8_t *bytes, uint64_t word) {
    word = little_endian(word);
    memcpy(bytes, &word, 8);
}

#endif
