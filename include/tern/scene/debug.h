/// Lines for seeing what a game thinks, in the world's space. Any system that declares `send(TernDebugLine)` may draw
/// them, split ones too. They change no hash, and without a renderer they go nowhere.
#ifndef TERN_SCENE_DEBUG_H
#define TERN_SCENE_DEBUG_H

#include <tern/app.h>

/// How a line is drawn. A tick's lines show until the next tick, and any others for one frame.
TERN_STRUCT(TernPen,             //
            (TernColor8, color), ///< sRGB. Alpha below 255 is see-through.
            (float, seconds),    ///< Keeps it for so long instead, by the simulation's clock. May be INFINITY.
            (uint32_t, layers),  ///< As in TernRenderState. Default: the lowest bit.
            (bool, on_top));     ///< It shows through surfaces.

/// An opaque pen from 0xRRGGBB, and any other fields: `TERN_PEN(0xff0000, .seconds = 2)`.
#define TERN_PEN(...) \
    (__extension__ TERN_LITERAL(TernPen){.color = TERN_PP_PEN(TERN_PP_FIRST(__VA_ARGS__)), TERN_PP_REST(__VA_ARGS__)})
#define TERN_PP_PEN(hex)                                                   \
    {                                                                      \
        (uint8_t)((hex) >> 16), (uint8_t)((hex) >> 8), (uint8_t)(hex), 255 \
    }

/// What the functions below send.
TERN_EVENT(TernDebugLine, presentation, (TernVec3, from), (TernVec3, to), (TernPen, pen), //
           (uint64_t, tick));                                                             ///< 0 outside ticks.

TERN_API void tern_debug_line(TernWorld *world, TernVec3 from, TernVec3 to, TernPen pen);
TERN_API void tern_debug_arrow(TernWorld *world, TernVec3 from, TernVec3 to, TernPen pen);
/// The edges of a box in the space of `transform`, which may be null.
TERN_API void tern_debug_box(TernWorld *world, TernBounds box, const TernAffine *transform, TernPen pen);
/// `normal` may have any length.
TERN_API void tern_debug_circle(TernWorld *world, TernVec3 center, TernVec3 normal, float radius, TernPen pen);
/// A circle around each axis.
TERN_API void tern_debug_sphere(TernWorld *world, TernVec3 center, float radius, TernPen pen);
/// Arrows along X in red, Y in green and Z in blue, `length` long before the transform. The pen gives all but colour.
TERN_API void tern_debug_axes(TernWorld *world, const TernAffine *transform, float length, TernPen pen);

#endif
