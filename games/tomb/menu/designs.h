// The parts of the rings' own models.
#ifndef TOMB_MENU_DESIGNS_H
#define TOMB_MENU_DESIGNS_H

#include "parts.h"

/// A model of one mesh.
typedef struct TombDesign {
    int type;
    TombVec16 turn; ///< How it is held at rest: in degrees about x, y and z, as a part's.
    const TombPart *parts;
} TombDesign;

/// A zero type ends it.
extern const TombDesign tomb_designs[];

/// The back cover, the front one and two leaves. Each turns about the spine, which is the y axis.
extern const TombPart *const tomb_passport_parts[4];
/// The case, which stands upright, the needle, which lies flat, and the lid, which turns about the x axis.
extern const TombPart *const tomb_compass_parts[3];

enum {
    TOMB_COMPASS_RADIUS = 300,
    TOMB_COMPASS_HEIGHT = 60, ///< Of the needle and the hinge over the middle of the case.
};

#endif
