// A font whose every measure is known, written by the OpenType specification.
#include "rig.h"

typedef struct Writer {
    uint8_t *bytes;
    size_t size, tables;
} Writer;

enum {
    TABLES = 7
};

static void put_word(Writer *w, size_t at, unsigned word)
{
    assert_true(at + 2 <= BLOCK_FONT_BYTES);
    w->bytes[at] = (uint8_t)(word >> 8);
    w->bytes[at + 1] = (uint8_t)word;
}

// In the order of their tags.
static void add_table(Writer *w, const char *tag, const int *words, size_t count)
{
    const size_t record = 12 + 16 * w->tables++;
    memcpy(w->bytes + record, tag, 4);
    put_word(w, record + 10, (unsigned)w->size);
    put_word(w, record + 14, (unsigned)(2 * count));
    for (size_t i = 0; i < count; i++) {
        put_word(w, w->size + 2 * i, (unsigned)words[i]);
    }
    w->size += (2 * count + 3) / 4 * 4;
}

#define TABLE(w, tag, ...) \
    add_table((w), (tag), (const int[]){__VA_ARGS__}, sizeof((const int[]){__VA_ARGS__}) / sizeof(int))

// Format 13 gives a whole range one glyph. The space is glyph 2.
static void add_character_map(Writer *w, const uint32_t *ranges)
{
    int words[128] = {0, 1, 3, 10, 0, 12, 13, 0, 0, 0, 0, 0, 0, 0, 0, ' ', 0, ' ', 0, 2};
    size_t count = 20;
    for (; *ranges; ranges += 2, count += 6) {
        const int group[] = {(int)(ranges[0] >> 16), (int)ranges[0], (int)(ranges[1] >> 16), (int)ranges[1], 0, 1};
        memcpy(words + count, group, sizeof group);
    }
    words[9] = 2 * ((int)count - 6);
    words[13] = ((int)count - 14) / 6;
    add_table(w, "cmap", words, count);
}

size_t make_block_font(uint8_t bytes[BLOCK_FONT_BYTES], int advance, const uint32_t *ranges)
{
    memset(bytes, 0, BLOCK_FONT_BYTES);
    Writer w = {bytes, 12 + 16 * TABLES, 0};
    put_word(&w, 0, 1);
    put_word(&w, 4, TABLES);
    add_character_map(&w, ranges);
    // Two clockwise rectangles that overlap, as the parts of an accented letter may. Points are steps in x, then in y.
    TABLE(&w, "glyf", 2, 0, 0, 800, 800, 3, 7, 0, 0x0101, 0x0101, 0x0101, 0x0101, 0, 0, 500, 0, -200, 0, 500, 0, 0, 800,
          0, -800, 0, 800, 0, -800);
    TABLE(&w, "head", 1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, 1000, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 800, 800, 0, 8, 2, 0, 0);
    TABLE(&w, "hhea", 1, 0, 800, -200, 0, advance, 0, 0, 800, 1, 0, 0, 0, 0, 0, 0, 0, 3);
    TABLE(&w, "hmtx", advance, 0, advance, 0, advance, 0);
    TABLE(&w, "loca", 0, 0, 28, 28);
    TABLE(&w, "maxp", 1, 0, 3, 8, 2, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0);
    return w.size;
}

size_t put_block_font(const char *path, int advance, const uint32_t *ranges)
{
    uint8_t bytes[BLOCK_FONT_BYTES];
    const size_t size = make_block_font(bytes, advance, ranges);
    put_file(path, bytes, size);
    return size;
}
