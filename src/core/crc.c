#include "core/crc.h"

#include <pthread.h>
#include <string.h>

// Row k advances a byte by k further bytes, so that eight are folded in at once. It never changes once it is filled.
static uint32_t table[8][256];
static pthread_once_t table_filled = PTHREAD_ONCE_INIT;

static void fill_table(void)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t remainder = byte;
        for (int bit = 0; bit < 8; bit++) {
            remainder = remainder >> 1 ^ (remainder & 1u ? 0xedb88320u : 0);
        }
        table[0][byte] = remainder;
    }
    for (size_t row = 1; row < 8; row++) {
        for (size_t byte = 0; byte < 256; byte++) {
            table[row][byte] = table[row - 1][byte] >> 8 ^ table[0][table[row - 1][byte] & 0xff];
        }
    }
}

uint32_t tern_crc32_continue(uint32_t so_far, const void *data, size_t size)
{
    pthread_once(&table_filled, fill_table);
    const unsigned char *bytes = data;
    uint32_t crc = ~so_far;
    for (; size >= 8; size -= 8, bytes += 8) {
        uint64_t word;
        memcpy(&word, bytes, sizeof word);
        word ^= crc;
        crc = table[7][word & 0xff] ^ table[6][word >> 8 & 0xff] ^ table[5][word >> 16 & 0xff] ^
              table[4][word >> 24 & 0xff] ^ table[3][word >> 32 & 0xff] ^ table[2][word >> 40 & 0xff] ^
              table[1][word >> 48 & 0xff] ^ table[0][word >> 56];
    }
    for (size_t i = 0; i < size; i++) {
        crc = crc >> 8 ^ table[0][(crc ^ bytes[i]) & 0xff];
    }
    return ~crc;
}

uint32_t tern_crc32(const void *data, size_t size)
{
    return tern_crc32_continue(0, data, size);
}
