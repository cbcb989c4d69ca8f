// Buffers for quads of four vertices each: top left, top right, bottom left, bottom right.
#ifndef TERN_UI_PAINT_QUADS_H
#define TERN_UI_PAINT_QUADS_H

#include <tern/gfx.h>

typedef struct Quads {
    TernBuffer vertices, indices;
    size_t capacity;
} Quads;

// Draws `count` vertices, which is above zero, with the effect, the state and the first stream's layout of `draw`.
bool tern_quads_draw(Quads *quads, TernGfx *gfx, TernDraw draw, const void *vertices, size_t count);
// Null `gfx` means that the device is gone.
void tern_quads_free(Quads *quads, TernGfx *gfx);

#endif
