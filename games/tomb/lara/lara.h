// Lara: what she has beside her item, and what other things may ask of her.
#ifndef TOMB_LARA_H
#define TOMB_LARA_H

#include "../arms/arms.h"
#include "../constants.h"
#include "probe.h"
#include "states.h"

TERN_ENUM(TombMedium, TOMB_ON_LAND, TOMB_UNDER_WATER, TOMB_AT_SURFACE);
TERN_ENUM(TombHands, TOMB_HANDS_FREE, TOMB_HANDS_BUSY, TOMB_HANDS_DRAWING, TOMB_HANDS_HOLSTERING, TOMB_HANDS_READY);

TERN_RESOURCE(TombLara, (TombMedium, medium), (TombHands, hands), //
              (TombTicks, air),                                   ///< -1 once it has run out.
              (TombAngle, turn_rate),                             ///< In a tick.
              (TombAngle, move_angle),                            ///< The heading along which her animation moves her.
              (TombAngle, downhill),                              ///< Of the slide that she is in.
              (TombAngle3, head), (TombAngle3, torso),            ///< Added to her pose.
              (TombLength3, old),                                 ///< Her position as this tick began.
              (TombSpeed, leap),       ///< Unless 0, it replaces the vertical speed of her next jump command.
              (TombTicks, dive_count), ///< How long jump has been held at the surface.
              (TombTicks, dead_for), (bool, looking), (TombArms, arms),
              (int32_t, flinch), ///< The animation that she is drawn with while she is struck, or 0,
              (TombTicks, flinch_time), (bool, struck)); ///< and its frame.

/// Adds her system, in the set TOMB_LARA. It idles while no level is being played.
extern const TernFeature tomb_lara_feature;

/// Fills `tomb->her`, and stands her item, or floats it, where it is with full health.
void tomb_lara_start(Tomb *tomb);
/// What her system does: one tick of her, the triggers under her included.
void tomb_lara_tick(Tomb *tomb);

/// Her animation and its frame, counted from her model's first and from the animation's first.
int32_t tomb_lara_animation(const Tomb *tomb);
int32_t tomb_lara_frame(const Tomb *tomb);
/// One step of her animation.
void tomb_lara_step(Tomb *tomb);
/// Sets her goal and steps her until she is in that state. Returns false, and leaves her as she was, if her animations
/// do not lead there.
bool tomb_lara_enter(Tomb *tomb, TombLaraState state);

/// Null for a state that the rules do not know, such as a later game's.
const char *tomb_lara_state_name(int32_t state);

bool tomb_lara_can_be_pushed(const Tomb *tomb);
/// Moves her in x and z. If the level is in the way there, she goes back to her old x and z.
void tomb_lara_push_to(Tomb *tomb, TombLength x, TombLength z);
/// Her health stops at 0. Her death then makes it -1.
void tomb_lara_hurt(Tomb *tomb, TombHealth damage);
/// She is drawn flinching from that place, for as long as each tick asks for it. Her state stays.
void tomb_lara_strike(Tomb *tomb, TombLength3 from);
/// Ends her life in a state such as TOMB_STATE_SPECIAL_DEATH, at rest and with no gun in her hands. The animation is
/// counted in the model of `model_type`: 0, or 5 for a level's own scenes. If the level lacks it, she dies as usual,
/// and it returns false.
bool tomb_lara_die_specially(Tomb *tomb, int32_t model_type, int32_t animation, TombLaraState state);

#endif
