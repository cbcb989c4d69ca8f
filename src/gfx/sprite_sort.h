// The stable sort behind the sprite batch's modes and the renderer's particles.
#ifndef TERN_GFX_SPRITE_SORT_H
#define TERN_GFX_SPRITE_SORT_H

#include <tern/core.h>

typedef struct SortItem {
    uint32_t key, sprite, run;
} SortItem;

/// A key that orders as the float does, with both zeros equal.
uint32_t tern_gl_float_key(float value);
/// Sorts by rising key, keeping the order of equal ones. Returns whichever of the two arrays holds the result.
SortItem *tern_gl_sort(SortItem *items, SortItem *scratch, size_t count);

#endif
