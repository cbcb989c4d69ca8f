// Meshes put together from plain coloured solids. They are given with x to the right, y up and z toward the viewer.
#ifndef TOMB_MENU_PARTS_H
#define TOMB_MENU_PARTS_H

#include "../build/builder.h"

typedef enum TombForm {
    TOMB_FORM_BOX = 1,
    TOMB_FORM_SLAB,  ///< A box whose corners and rim are bevelled.
    TOMB_FORM_DISC,  ///< A cylinder along z.
    TOMB_FORM_BALL,  ///< An ellipsoid.
    TOMB_FORM_HOOP,  ///< A torus about z.
    TOMB_FORM_GEM,   ///< With six sides about z, and facets.
    TOMB_FORM_WEDGE, ///< A triangle that points up, drawn out along z.
    TOMB_FORM_DECAL, ///< One face, toward the viewer.
} TombForm;

typedef struct TombPart {
    TombForm form; ///< Zero ends a list.
    uint32_t color;
    TombVec16 at;
    TombVec16 half; ///< Half its size.
    TombVec16 turn; ///< In degrees, about x, y and z.
    /// It is repeated, each time `step` further on or, without a step, around z.
    int copies;
    TombVec16 step;
} TombPart;

/// Returns the mesh's number.
int tomb_build_parts(TombBuilder *builder, const TombPart *parts);

#endif
