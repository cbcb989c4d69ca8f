// Small pictures for the figure and the props.
#ifndef TOMB_EXPLORER_PAINT_H
#define TOMB_EXPLORER_PAINT_H

#include "../build/builder.h"

/// A picture as text. Its symbols are the inks of paint.c, and a space is a hole.
typedef struct TombDrawing {
    const char *const *rows; ///< Of one length, and ended by null.
    bool mirrored;           ///< They are its left half.
    int zoom;                ///< Texels along a symbol's side; default 1.
    int grain;               ///< How far a texel's brightness may stray, in percent.
} TombDrawing;

#define TOMB_ROWS(...)            \
    .rows = (const char *const[]) \
    {                             \
        __VA_ARGS__, NULL         \
    }

TombPaint tomb_paint_drawing(TombBuilder *builder, const TombDrawing *drawing);

#endif
