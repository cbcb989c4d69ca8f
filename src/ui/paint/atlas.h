// A texture of a fixed size that holds glyphs on shelves. The device keeps its copy, so it outlasts a lost context.
#ifndef TERN_UI_PAINT_ATLAS_H
#define TERN_UI_PAINT_ATLAS_H

#include "ui/text/fonts.h"

#include <tern/gfx.h>

enum {
    ATLAS_SIDE = 2048
};

typedef struct Slot {
    int left, top;           // As in GlyphPicture.
    int x, y, width, height; // Texels. A blank has no width.
} Slot;

typedef struct Shelf {
    int y, height, used;
} Shelf;

typedef struct Atlas {
    TernTexture texture;
    TERN_ARRAY(Shelf) shelves;
    TERN_ARRAY(Slot) slots;
    TernMap by_key;
} Atlas;

// Returns false if it is full. Any glyph fits an empty one.
bool tern_glyph_atlas_get(Atlas *atlas, TernGfx *gfx, Fonts *fonts, const GlyphDesc *desc, Slot *slot);
// Draw what uses its slots first.
void tern_glyph_atlas_clear(Atlas *atlas);
// Leaves it empty. Null `gfx` means that the device is gone.
void tern_glyph_atlas_free(Atlas *atlas, TernGfx *gfx);

#endif
