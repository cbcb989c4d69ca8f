#include "sort.h"

enum {
    SHORT_LIST = 48
};

static void sort_by_byte(const Sorted *from, Sorted *to, size_t count, unsigned shift)
{
    uint32_t next[257] = {0};
    for (size_t i = 0; i < count; i++) {
        next[(from[i].key >> shift & 255) + 1]++;
    }
    for (size_t digit = 1; digit < 256; digit++) {
        next[digit] += next[digit - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[next[from[i].key >> shift & 255]++] = from[i];
    }
}

static void sort_by_insertion(Sorted *list, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const Sorted moved = list[i];
        size_t at = i;
        for (; at > 0 && list[at - 1].key > moved.key; at--) {
            list[at] = list[at - 1];
        }
        list[at] = moved;
    }
}

void tern_sort_by_key(Sorted *list, Sorted *spare, size_t count)
{
    if (count <= SHORT_LIST) {
        sort_by_insertion(list, count);
        return;
    }
    for (unsigned shift = 0; shift < 32; shift += 16) {
        sort_by_byte(list, spare, count, shift);
        sort_by_byte(spare, list, count, shift + 8);
    }
}
