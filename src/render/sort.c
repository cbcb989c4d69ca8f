// A radix sort: qsort is neither stable nor free of allocation.
#include "renderer.h"

static void sort_by_byte(const Layer *from, Layer *to, size_t count, unsigned shift)
{
    size_t next[257] = {0};
    for (size_t i = 0; i < count; i++) {
        next[(from[i].order >> shift & 255) + 1]++;
    }
    for (size_t digit = 1; digit < 256; digit++) {
        next[digit] += next[digit - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[next[from[i].order >> shift & 255]++] = from[i];
    }
}

void tern_sort_layers(Layer *layers, Layer *spare, size_t count)
{
    for (unsigned shift = 0; shift < 32; shift += 16) {
        sort_by_byte(layers, spare, count, shift);
        sort_by_byte(spare, layers, count, shift + 8);
    }
}
