// A stable sort that does not allocate, as qsort is neither.
#ifndef TERN_CORE_SORT_H
#define TERN_CORE_SORT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct SortItem {
    uint32_t key, item;
    uint32_t group; // The caller's to use, as `item` is.
} SortItem;

// A key that orders as the float does, with both zeros equal.
static inline uint32_t sort_key_of(float value)
{
    value += 0.0f;
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

enum {
    SORT_SHORT_LIST = 48
};

static inline SortItem *sort_by_insertion(SortItem *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const SortItem moved = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1].key > moved.key; at--) {
            items[at] = items[at - 1];
        }
        items[at] = moved;
    }
    return items;
}

// Sorts by rising key, keeping the order of equal ones. Returns whichever of the two arrays holds the result.
static inline SortItem *sort_by_key(SortItem *items, SortItem *scratch, size_t count)
{
    if (count <= SORT_SHORT_LIST) {
        return sort_by_insertion(items, count);
    }
    uint32_t differing = 0;
    for (size_t i = 0; i < count; i++) {
        differing |= items[i].key ^ items[0].key;
    }
    for (int shift = 0; shift < 32; shift += 8) {
        if ((differing >> shift & 255) == 0) {
            continue;
        }
        size_t starts[256] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[items[i].key >> shift & 255]++;
        }
        for (size_t digit = 0, start = 0; digit < 256; digit++) {
            const size_t size = starts[digit];
            starts[digit] = start;
            start += size;
        }
        for (size_t i = 0; i < count; i++) {
            scratch[starts[items[i].key >> shift & 255]++] = items[i];
        }
        SortItem *sorted = scratch;
        scratch = items;
        items = sorted;
    }
    return items;
}

#endif
