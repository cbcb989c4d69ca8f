// The collision probe: how the level and its static meshes stand around a body.
#ifndef TOMB_LARA_PROBE_H
#define TOMB_LARA_PROBE_H

#include "../world/tomb.h"

/// The quadrant that a heading lies in: 0 to 3 for +z, +x, -z and -x.
int tomb_probe_quadrant(TombAngle heading);

/// As a limit: none. A rise is limited by its negative.
#define TOMB_PROBE_ANY ((TombLength){32512})

typedef enum TombHit {
    TOMB_HIT_NONE,
    TOMB_HIT_FRONT,
    TOMB_HIT_LEFT,
    TOMB_HIT_RIGHT,
    TOMB_HIT_TOP,
    TOMB_HIT_TOP_FRONT,
    TOMB_HIT_CLAMP, ///< The floor meets the ceiling.
} TombHit;

typedef struct TombProbeDesc {
    TombLength3 position; ///< The body's lowest point.
    TombLength3 old;      ///< Where it last stood clear.
    int32_t room;
    TombLength height, radius;
    TombAngle facing;
    TombLength drop, rise, head; ///< The lowest and highest floor, and the lowest ceiling, that let it pass.
    bool slopes_are_walls, slopes_are_pits, death_is_a_pit;
} TombProbeDesc;

typedef struct TombProbeSample {
    TombLength floor;   ///< From the feet: positive is a drop. A wall is -32,512.
    TombLength ceiling; ///< From the head: negative is clear.
    bool flat;
} TombProbeSample;

typedef struct TombProbe {
    TombHit hit;
    TombLength3 shift; ///< What would bring the body clear.
    TombProbeSample middle, front, left, right;
    int quadrant;       ///< Of the facing: +z, +x, -z, -x.
    int tilt_x, tilt_z; ///< Of the floor below, in clicks.
    bool hit_static;
} TombProbe;

/// A body whose middle has entered a wall, or a floor too high to step on, is measured at its old x and z instead, and
/// hits in front.
TombProbe tomb_probe(const Tomb *tomb, const TombProbeDesc *desc);

#endif
