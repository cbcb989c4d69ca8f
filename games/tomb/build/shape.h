// A mesh being made, in the level's units with y down.
#ifndef TOMB_SHAPE_H
#define TOMB_SHAPE_H

#include <tern/core.h>

/// From tomb_build_picture. Zero is none.
typedef struct TombPicture {
    uint16_t id;
} TombPicture;

/// A picture, or if there is none a colour.
typedef struct TombPaint {
    TombPicture picture;
    uint32_t color; ///< 0xRRGGBB.
} TombPaint;

typedef struct TombShapeFace {
    int count;       ///< 3 or 4.
    int vertices[4]; ///< Clockwise as seen.
    TernVec2 uv[4];  ///< From 0 to 1 over the picture, from its top left.
    TombPaint paint;
} TombShapeFace;

/// Zero is empty. Push to it directly, or use the functions below.
typedef struct TombShape {
    TERN_ARRAY(TernVec3) vertices;
    TERN_ARRAY(TombShapeFace) faces;
    bool untouchable; ///< As a model's mesh it has no sphere, so nothing meets or hits it.
    bool unshaded;    ///< As scenery it is shown as drawn, whatever the light.
} TombShape;

/// A flat face with vertices of its own, clockwise as seen from the picture's top left.
void tomb_shape_quad(TombShape *shape, const TernVec3 corners[4], TombPaint paint);
/// The same, to be seen from both sides.
void tomb_shape_sheet(TombShape *shape, const TernVec3 corners[4], TombPaint paint);
/// Each side shows the whole picture, upright.
void tomb_shape_box(TombShape *shape, TernVec3 min, TernVec3 max, TombPaint paint);

/// A level ellipse.
typedef struct TombShapeRing {
    TernVec3 center;
    float radius_x, radius_z;
} TombShapeRing;

/// A smooth skin over rings that run from the top down. The picture goes once around it, with its middle toward +z,
/// and once down it. Close an end with a ring of no radius.
void tomb_shape_tube(TombShape *shape, const TombShapeRing *rings, int ring_count, int sides, TombPaint paint);

/// Moves the vertices from `first` on.
void tomb_shape_transform(TombShape *shape, size_t first, TernAffine transform);
/// Turns them by a pitch, yaw and roll in degrees, and then moves them.
void tomb_shape_place(TombShape *shape, size_t first, TernVec3 position, TernVec3 degrees);

#endif
