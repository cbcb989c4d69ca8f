// What is drawn with gfx itself, after the opaque surfaces: the sky, and then flames and smoke.
#ifndef SPACE_PAINTER_H
#define SPACE_PAINTER_H

#include "optics.h"

#include <tern/render.h>

typedef enum SpaceBrush {
    SPACE_BRUSH_TABLE,
    SPACE_BRUSH_SKY, ///< From under the clouds.
    SPACE_BRUSH_STARS,
    SPACE_BRUSH_HIGH_SKY, ///< From over them, where the terrain shows them.
    SPACE_BRUSH_HIGH_STARS,
    SPACE_BRUSH_PUFF,
    SPACE_BRUSH_FLAME,
    SPACE_BRUSHES,
} SpaceBrush;

/// What lives on the GPU. It is made in the first frame that is drawn.
typedef struct SpacePaints {
    TernGfx *gfx;
    TernEffect brushes[SPACE_BRUSHES];
    TernTexture table, noise;
    TernBuffer instances;
    bool fine;       ///< The preset that the brushes were compiled for is above the low one.
    TernVec2 tabled; ///< The eye's altitude and the sun's rise that the table holds.
} SpacePaints;

TERN_RESOURCE(SpacePainter, presentation, opaque(SpacePaints, paints));

/// Gives a brush the uniforms of air.glsl.
TernEffect space_brush_dip(const SpacePaints *paints, SpaceBrush brush, const SpaceAirBlock *air);
void space_brush_set(const SpacePaints *paints, SpaceBrush brush, const char *name, const void *data, size_t size);

void space_paint_sky(const SpacePaints *paints, const TernScenePassView *pass, const SpaceAirBlock *air);

#endif
