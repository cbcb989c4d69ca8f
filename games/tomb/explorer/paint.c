#include "paint.h"

#include <string.h>

enum {
    MOST_TEXELS = 64 * 64
};

// A capital is the darker of a pair.
static const uint32_t INKS[128] = {
    ['s'] = 0xc48a62, ['S'] = 0xa8704c, ['p'] = 0xc87a60, ['l'] = 0x9c4a44, // Skin, cheeks and lips.
    ['h'] = 0x40281e, ['H'] = 0x261812,                                     // Hair.
    ['j'] = 0x3c5c94, ['J'] = 0x2c4472, ['i'] = 0x5276b0,                   // The jacket.
    ['r'] = 0xd0402e, ['R'] = 0x9c2a22,                                     // Red.
    ['c'] = 0xe6d8b0, ['C'] = 0xc4b286,                                     // Cream.
    ['t'] = 0x98926c, ['T'] = 0x787454,                                     // Trousers.
    ['b'] = 0x80502c, ['B'] = 0x52321c,                                     // Leather.
    ['g'] = 0xf0c850, ['G'] = 0xa87c28, ['y'] = 0xfff0b0,                   // Brass and its shine.
    ['w'] = 0x94683c, ['W'] = 0x74502c, ['v'] = 0x40281a,                   // Wood and its gaps.
    ['m'] = 0x747a84, ['M'] = 0x40444e,                                     // Iron.
    ['o'] = 0xbca47c, ['O'] = 0x94805c, ['e'] = 0xd8c49a, ['E'] = 0x5c4c38, // Stone, its edges and its cracks.
    ['a'] = 0x58c8b8, ['A'] = 0x28887e,                                     // Turquoise.
    ['f'] = 0x48b058, ['x'] = 0xf4f0e8, ['k'] = 0x181416,                   // Green, white and black.
};

static TernColor8 texel_of(char symbol, int percent)
{
    if (symbol == ' ') {
        return (TernColor8){0};
    }
    const uint32_t ink = INKS[symbol & 127];
    TERN_ASSERT(ink, "there is no ink '%c'", symbol);
    uint8_t rgb[3];
    for (int i = 0; i < 3; i++) {
        const int value = (int)(ink >> (16 - 8 * i) & 255) * percent / 100;
        rgb[i] = (uint8_t)TERN_MIN(value, 255);
    }
    return (TernColor8){rgb[0], rgb[1], rgb[2], 255};
}

TombPaint tomb_paint_drawing(TombBuilder *builder, const TombDrawing *drawing)
{
    const int zoom = drawing->zoom ? drawing->zoom : 1, length = (int)strlen(drawing->rows[0]);
    const int columns = drawing->mirrored ? 2 * length : length, width = columns * zoom;
    TernColor8 texels[MOST_TEXELS];
    int y = 0;
    for (; drawing->rows[y / zoom]; y++) {
        const char *row = drawing->rows[y / zoom];
        TERN_ASSERT((int)strlen(row) == length && (y + 1) * width <= MOST_TEXELS, "the row \"%s\" does not fit", row);
        for (int x = 0; x < width; x++) {
            const int column = x / zoom < length ? x / zoom : columns - 1 - x / zoom;
            // Five levels of grain leave the palette room for the rest of the level.
            const int level = (int)(tern_hash_u64((uint64_t)(y / 2 * width + x) + 1) % 5) - 2;
            texels[y * width + x] = texel_of(row[column], 100 + level * drawing->grain / 2);
        }
    }
    return (TombPaint){tomb_build_picture(builder, &(TombPictureDesc){.width = width, .height = y, .texels = texels}),
                       0};
}
