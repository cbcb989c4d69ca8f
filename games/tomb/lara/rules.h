// What Lara's states are made of. For the files of this folder alone.
#ifndef TOMB_LARA_RULES_H
#define TOMB_LARA_RULES_H

#include "../camera/camera.h"
#include "../world/animation.h"
#include "../world/points.h"
#include "lara.h"

#include <stdlib.h>

typedef enum TombFooting {
    TOMB_FOOTING_KEPT,
    TOMB_FOOTING_GROUNDED,
    TOMB_FOOTING_AIRBORNE,
} TombFooting;

/// One state. Either handler may be null.
typedef struct TombLaraRule {
    const char *name;
    void (*input)(Tomb *tomb);   ///< Before her animation step: it sets the goal.
    void (*collide)(Tomb *tomb); ///< After it.
    TombFooting footing;         ///< Set before `collide`.
    TombLaraState dying;         ///< Unless 0, the goal that replaces `input` at no health.
    bool anchored;               ///< Things cannot push her.
    TombCameraWish view;
} TombLaraRule;

/// By state, with no name where the state belongs to another table.
typedef TombLaraRule TombLaraRules[TOMB_STATE_COUNT];
extern const TombLaraRules tomb_ground_rules, tomb_air_rules, tomb_hanging_rules, tomb_water_rules, tomb_surface_rules,
    tomb_using_rules, tomb_death_rules;

/// The rule of her state. One that is unknown, or has no place in her medium, gets that of standing, falling or
/// treading water.
const TombLaraRule *tomb_lara_rule(const Tomb *tomb);

enum {
    TOMB_LARA_GRUNT = 27, ///< Sounds.
    TOMB_LARA_SCREAM = 30,
    TOMB_LARA_BREATH = 36,
};

TERN_INLINE bool tomb_lara_holds(const Tomb *tomb, uint32_t keys)
{
    return (tomb->state->keys & keys) != 0;
}

/// -1 if the first key is down, or else 1 if the second is.
TERN_INLINE int32_t tomb_lara_axis(const Tomb *tomb, uint32_t less, uint32_t more)
{
    return tomb_lara_holds(tomb, less) ? -1 : tomb_lara_holds(tomb, more);
}

/// Action is down and her hands are free.
TERN_INLINE bool tomb_lara_grasps(const Tomb *tomb)
{
    return tomb_lara_holds(tomb, TOMB_KEY_ACTION) && tomb->her->hands == TOMB_HANDS_FREE;
}

/// Adds `step` in the direction `way`, and stops at `most` on that side.
void tomb_lara_swing(TombAngle *angle, int32_t way, TombAngle step, TombAngle most);
/// Moves toward 0.
void tomb_lara_ease(TombAngle *angle, TombAngle step);
/// The turn keys build up her turn rate.
void tomb_lara_steer(Tomb *tomb, TombAngle most);

/// Sets an animation with her state and goal. If the level lacks it, she gets them with the standing one.
void tomb_lara_force(Tomb *tomb, TombLaraAnimation animation, int32_t frame, TombLaraState state);
bool tomb_lara_has(const Tomb *tomb, TombLaraAnimation animation);
/// Whether she is in that animation, and between those frames.
bool tomb_lara_within(const Tomb *tomb, TombLaraAnimation animation, int32_t first, int32_t last);

/// Her position, moved along a heading and by `dy`.
TombLength3 tomb_lara_ahead(const Tomb *tomb, TombAngle heading, TombLength distance, TombLength dy);
/// Finds her room by the point `dy` from her position.
void tomb_lara_find_room(Tomb *tomb, TombLength dy);

/// Sets her move angle to so many quarter turns right of her yaw.
void tomb_lara_head(Tomb *tomb, int quarters);
/// Her upright body along her move angle, with these limits. `rise` is a height, and so positive.
TombProbeDesc tomb_lara_body(const Tomb *tomb, TombLength drop, TombLength rise, TombLength head);

// The steps that collision rules share. Where one returns true, the rule ends.

void tomb_lara_shift(Tomb *tomb, TombProbe *probe);
void tomb_lara_snap(Tomb *tomb, const TombProbe *probe);
/// Stands her still where she was as the tick began.
void tomb_lara_balk(Tomb *tomb);
/// Turns her away from a wall on her left or right.
void tomb_lara_glance(Tomb *tomb, const TombProbe *probe);
/// Starts a fall, forward or backward.
void tomb_lara_drop(Tomb *tomb, bool backward);

/// Whether there is a level ledge before her, and she faces it within `tolerance`.
bool tomb_lara_faces_ledge(const Tomb *tomb, const TombProbe *probe, TombAngle tolerance);
/// Whether she could stand on it.
bool tomb_lara_fits_on_ledge(const TombProbe *probe);
/// Turns her to the nearest axis.
void tomb_lara_square_up(Tomb *tomb);
bool tomb_lara_vault(Tomb *tomb, TombProbe *probe);
bool tomb_lara_grab(Tomb *tomb, const TombProbe *probe);

/// The look key, for the states that take it. Returns whether it is down.
bool tomb_lara_look(Tomb *tomb);
/// Eases her head and torso back, unless she is looking.
void tomb_lara_relax(Tomb *tomb);

/// Enters or leaves the water, and counts her air.
void tomb_lara_meet_water(Tomb *tomb);
/// Her own motion under water or at the surface, with her animation step.
void tomb_lara_swim(Tomb *tomb);
void tomb_lara_collide_swimming(Tomb *tomb);
/// Changes her swimming speed, between 0 and `most`.
void tomb_lara_stroke(Tomb *tomb, TombAcceleration gain, TombSpeed most);
void tomb_lara_drag(Tomb *tomb, TombAcceleration loss);

#endif
