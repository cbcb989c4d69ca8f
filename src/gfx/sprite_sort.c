#include "sprite_sort.h"

#include <string.h>

uint32_t tern_gl_float_key(float value)
{
    value += 0.0f;
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

SortItem *tern_gl_sort(SortItem *items, SortItem *scratch, size_t count)
{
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
