// Finding a target, and keeping her arms on it.
#include "parts.h"

#include "../things/kind.h"

#include <stdlib.h>

typedef struct Bearing {
    TombAngle yaw, pitch; // From her own.
    bool in_sight;
} Bearing;

static bool can_be_shot(const TombItem *item)
{
    if (!item || item->gone || item->status != TOMB_RUNNING || item->health.value <= 0) {
        return false;
    }
    const TombKind *kind = tomb_kind_of(item->type);
    return kind && kind->shot;
}

static Bearing bearing_of(const Tomb *tomb, const TombItem *item)
{
    const TombExtent bounds = tomb_item_bounds(tomb, item);
    TombLength3 spot = tomb_point_between(bounds.min, bounds.max, 1, 2), eye = tomb->lara->position;
    spot.y = tomb_between(bounds.min.y, bounds.max.y, 1, 3);
    spot = tomb_to_world(item, spot);
    eye.y = tern_unit_sub(eye.y, TOMB_SIGHT_HEIGHT);
    const TombLength3 way = tomb_point_sub(spot, eye);
    return (Bearing){tomb_angle_between(tomb->lara->rotation.y, tomb_bearing(way.x, way.z)),
                     tomb_wrap((TombAngle){-tomb_bearing(way.y, tomb_level_distance(eye, spot)).value}),
                     tern_unit_less(tomb_distance(eye, item->position), TOMB_GUN_RANGE) &&
                         tomb_line_of_sight(tomb, tomb->lara->room, eye, spot).clear};
}

// How far aside it is, or -1 if it is outside the cone before her torso.
static int32_t place_in_cone(const Tomb *tomb, Bearing bearing)
{
    const TombLara *her = tomb->her;
    const int32_t aside = abs(tomb_angle_between(her->torso.y, bearing.yaw).value),
                  above = abs(tomb_angle_between(her->torso.x, bearing.pitch).value);
    const bool inside = aside <= TOMB_SIGHT_YAW.value && above <= tomb_gun_facts(her->arms.gun)->sight_pitch.value;
    return bearing.in_sight && inside ? aside : -1;
}

static int32_t find_target(const Tomb *tomb)
{
    int32_t best = TOMB_NONE, least = INT32_MAX;
    for (int32_t i = 0; i < tomb_item_count(tomb); i++) {
        const TombItem *item = tomb_item(tomb, i);
        const int32_t aside = can_be_shot(item) ? place_in_cone(tomb, bearing_of(tomb, item)) : -1;
        if (aside >= 0 && aside < least) {
            best = i;
            least = aside;
        }
    }
    return best;
}

// `outward` is 1 for the right arm, and -1 for the left.
static void follow(const Tomb *tomb, TombArm *arm, Bearing bearing, int32_t outward)
{
    const TombGunFacts *facts = tomb_gun_facts(tomb->her->arms.gun);
    const int32_t out = outward * bearing.yaw.value;
    const bool reaches = bearing.in_sight && out >= -facts->arm_inward.value && out <= facts->arm_outward.value &&
                         abs(bearing.pitch.value) <= facts->arm_pitch.value;
    arm->locked = reaches && (arm->locked || place_in_cone(tomb, bearing) >= 0);
    // Not the shortest way round, which may lead through her back.
    const int32_t rate = TOMB_ARM_TURN.value;
    arm->yaw.value += tomb_within((arm->locked ? bearing.yaw.value : 0) - arm->yaw.value, -rate, rate);
    arm->pitch.value += tomb_within((arm->locked ? bearing.pitch.value : 0) - arm->pitch.value, -rate, rate);
}

static void turn_body(TombLara *her)
{
    const TombArm *left = &her->arms.left, *right = &her->arms.right;
    const int32_t locked = left->locked + right->locked;
    if (locked == 0 || her->looking) {
        return;
    }
    her->torso.x.value = (left->locked * left->pitch.value + right->locked * right->pitch.value) / (2 * locked);
    her->torso.y.value = (left->locked * left->yaw.value + right->locked * right->yaw.value) / (2 * locked);
    her->head = her->arms.gun == TOMB_SHOTGUN ? (TombAngle3){{0}, {0}, {0}} : her->torso;
}

void tomb_arms_aim(Tomb *tomb)
{
    TombArms *arms = &tomb->her->arms;
    const int32_t before = arms->target;
    if (tomb->her->hands != TOMB_HANDS_READY) {
        arms->target = TOMB_NONE;
    } else if (!(tomb->state->keys & TOMB_KEY_ACTION) || !can_be_shot(tomb_item(tomb, before))) {
        arms->target = find_target(tomb);
    }
    if (arms->target != before) {
        arms->left.locked = arms->right.locked = false;
    }
    const TombItem *target = tomb_item(tomb, arms->target);
    const Bearing bearing = target ? bearing_of(tomb, target) : (Bearing){{0}, {0}, false};
    arms->target_yaw = bearing.yaw;
    arms->target_pitch = bearing.pitch;
    follow(tomb, &arms->left, bearing, -1);
    follow(tomb, &arms->right, bearing, 1);
    turn_body(tomb->her);
}
