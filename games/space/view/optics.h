// How air treats light. air.glsl does the same for each pixel.
#ifndef SPACE_OPTICS_H
#define SPACE_OPTICS_H

#include "stage.h"

/// The light that reaches a point, in the renderer's units.
typedef struct SpaceDaylight {
    TernVec3 sun, sky;
    TernVec3 ground; ///< What the body throws back.
} SpaceDaylight;

SpaceDaylight space_daylight(const SpaceSight *sight);

/// The array `air` of air.glsl, which names its parts.
typedef struct SpaceAirBlock {
    TernVec4 rows[14];
} SpaceAirBlock;

typedef struct SpaceAirDesc {
    const SpaceUniverse *universe;
    float alpha;
    TernVec3 eye;
    uint32_t body;     ///< Whose surface is lit.
    float pixel_angle; ///< In radians.

    bool airless; ///< No air stands before the eye.
} SpaceAirDesc;

SpaceAirBlock space_air_block(const SpaceAirDesc *desc);
bool space_is_over_clouds(const SpaceAirBlock *air);
/// The body whose air looms largest from a point, or the Sun if none has any.
uint32_t space_veiling_body(const SpaceUniverse *universe, TernVec3 from);

#endif
