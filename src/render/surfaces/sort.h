// A stable sort that does not allocate, as qsort is neither.
#ifndef TERN_RENDER_SORT_H
#define TERN_RENDER_SORT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct Sorted {
    uint32_t key, item;
} Sorted;

// By rising key. `spare` has room for as many.
void tern_sort_by_key(Sorted *list, Sorted *spare, size_t count);

// Rises as the number does.
static inline uint32_t sort_key_of(float number)
{
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1u << 31;
}

#endif
