/* Keeps which bytes of a stretch of GM are defined. */
#include "checker/workspace_map.h"

#include <asccpu/tiling.h>

#include <stdlib.h>
#include <wchar.h>

enum { WORD_BITS = 64, PATTERN_BYTES = sizeof(uint32_t) };

void asc_fill_loudly(void *memory, uint64_t bytes)
{
    _Static_assert(sizeof(wchar_t) == PATTERN_BYTES, "wmemset is the C library's 32-bit fill");
    const uint64_t words = (uintptr_t)memory % PATTERN_BYTES ? 0 : bytes / PATTERN_BYTES;
    if (words)
        wmemset(memory, (wchar_t)ASC_LOUD_PATTERN, words);
    for (uint64_t i = words * PATTERN_BYTES; i < bytes; i++)
        ((unsigned char *)memory)[i] = (unsigned char)(ASC_LOUD_PATTERN >> i % PATTERN_BYTES * 8);
}

bool asc_workspace_map_cover(asc_workspace_map *map, void *memory, uint64_t bytes)
{
    const uint64_t words = asc_ceil_div_u64(bytes, WORD_BITS);
    if (!(map->written = calloc(2 * words, sizeof *map->written)))
        return false;
    map->spoiled = map->written + words;
    map->memory = memory;
    map->bytes = bytes;
    asc_fill_loudly(memory, bytes);
    return true;
}

bool asc_workspace_map_create(asc_workspace_map *map, const asc_workspace *workspace)
{
    return workspace->borrowed || workspace->bytes == 0 ||
           asc_workspace_map_cover(map, atomic_load(&workspace->memory),
                                   asc_round_up_u64(workspace->bytes, WORD_BITS));
}

void asc_workspace_map_free(asc_workspace_map *map)
{
    free((void *)map->written);
}

static uint64_t load(const _Atomic(uint64_t) *bits, uint64_t word)
{
    return atomic_load_explicit(&bits[word], memory_order_acquire);
}

/* Only a word that is shared with a neighbour needs locked instructions. */
static void assign(_Atomic(uint64_t) *bits, uint64_t word, uint64_t mask, uint64_t value)
{
    const uint64_t changed = (load(bits, word) ^ value) & mask;
    if (changed && mask == UINT64_MAX) {
        atomic_store_explicit(&bits[word], value, memory_order_release);
        return;
    }
    if (changed & value)
        atomic_fetch_or_explicit(&bits[word], changed & value, memory_order_release);
    if (changed & ~value)
        atomic_fetch_and_explicit(&bits[word], ~changed | value, memory_order_relaxed);
}

static uint64_t mask_in_word(uint64_t word, uint64_t first, uint64_t end)
{
    const uint64_t base = word * WORD_BITS;
    return (first > base ? UINT64_MAX << (first - base) : UINT64_MAX) &
           (end < base + WORD_BITS ? ~(UINT64_MAX << (end - base)) : UINT64_MAX);
}

/* A byte that no call wrote but whose pattern is gone was written through a raw pointer. */
static uint64_t undefined_in_word(const asc_workspace_map *map, uint64_t word, uint64_t mask)
{
    const uint64_t unwritten = ~load(map->written, word);
    uint64_t undefined = load(map->spoiled, word);
    for (unsigned first = 0; first < WORD_BITS && (unwritten & mask); first += PATTERN_BYTES) {
        const uint64_t group = unwritten & mask & UINT64_C(0xf) << first;
        bool intact = true;
        for (uint64_t left = group; left; left &= left - 1) {
            const unsigned bit = (unsigned)__builtin_ctzll(left);
            /* Another block may be adding to it atomically. */
            intact &= __atomic_load_n(&map->memory[word * WORD_BITS + bit], __ATOMIC_RELAXED) ==
                      (unsigned char)(ASC_LOUD_PATTERN >> bit % PATTERN_BYTES * 8);
        }
        undefined |= intact ? group : 0;
    }
    return undefined & mask;
}

void asc_workspace_map_write(asc_workspace_map *map, uint64_t address, uint64_t bytes,
                             const unsigned char *shadow, bool replaces)
{
    const uint64_t first = address - (uintptr_t)map->memory;
    const uint64_t end = asc_min_u64(first + bytes, map->bytes);
    for (uint64_t word = first / WORD_BITS; word * WORD_BITS < end; word++) {
        const uint64_t mask = mask_in_word(word, first, end);
        uint64_t undefined = replaces ? 0 : undefined_in_word(map, word, mask);
        for (uint64_t left = shadow ? mask : 0; left; left &= left - 1) {
            const unsigned bit = (unsigned)__builtin_ctzll(left);
            undefined |= (uint64_t)(shadow[word * WORD_BITS + bit - first] != 0) << bit;
        }
        if (replaces || undefined)
            assign(map->spoiled, word, replaces ? mask : undefined, undefined);
        assign(map->written, word, mask, UINT64_MAX);
    }
}

void asc_workspace_map_read(const asc_workspace_map *map, uint64_t address, uint64_t bytes,
                            unsigned char *shadow)
{
    const uint64_t first = address - (uintptr_t)map->memory;
    const uint64_t end = asc_min_u64(first + bytes, map->bytes);
    for (uint64_t word = first / WORD_BITS; word * WORD_BITS < end; word++) {
        if (!(~load(map->written, word) | load(map->spoiled, word)))
            continue;
        for (uint64_t left = undefined_in_word(map, word, mask_in_word(word, first, end)); left;
             left &= left - 1)
            shadow[word * WORD_BITS + (unsigned)__builtin_ctzll(left) - first] = UINT8_MAX;
    }
}

bool asc_workspace_map_is_written(const asc_workspace_map *map, uint64_t address, uint64_t bytes)
{
    const uint64_t first = address - (uintptr_t)map->memory;
    const uint64_t end = asc_min_u64(first + bytes, map->bytes);
    for (uint64_t word = first / WORD_BITS; word * WORD_BITS < end; word++)
        if (~load(map->written, word) & mask_in_word(word, first, end))
            return false;
    return true;
}

void asc_workspace_map_zero(asc_workspace_map *map, uint64_t address, uint64_t bytes)
{
    const uint64_t first = address - (uintptr_t)map->memory;
    const uint64_t end = asc_min_u64(first + bytes, map->bytes);
    for (uint64_t word = first / WORD_BITS; word * WORD_BITS < end; word++) {
        const uint64_t unwritten = ~load(map->written, word) & mask_in_word(word, first, end);
        if (!unwritten)
            continue;
        /* The pattern is told by whole words of it, of which these bytes may be a part. */
        const uint64_t undefined =
            unwritten & undefined_in_word(map, word, mask_in_word(word, 0, map->bytes));
        for (uint64_t left = undefined; left; left &= left - 1)
            map->memory[word * WORD_BITS + (unsigned)__builtin_ctzll(left)] = 0;
        assign(map->spoiled, word, undefined, UINT64_MAX);
        assign(map->written, word, unwritten, UINT64_MAX);
    }
}

uint64_t asc_workspace_map_count(const asc_workspace_map *map, asc_span *first)
{
    uint64_t count = 0;
    *first = asc_span_of(0, 0);
    for (uint64_t word = 0; word * WORD_BITS < map->bytes; word++) {
        for (uint64_t left = undefined_in_word(map, word, mask_in_word(word, 0, map->bytes)); left;
             left &= left - 1) {
            const uint64_t address =
                (uintptr_t)map->memory + word * WORD_BITS + (unsigned)__builtin_ctzll(left);
            if (count++ == 0)
                first->start = address;
            first->bytes += address == asc_span_end(first);
        }
    }
    return count;
}
