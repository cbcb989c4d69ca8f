// Her hands: taking a gun out, raising it, and putting it away.
#include "parts.h"

#include "../camera/camera.h"
#include "../world/sounds.h"

const TombGunFacts *tomb_gun_facts(TombGun gun)
{
    static const TombGunFacts facts[TOMB_GUN_COUNT] = {
        [TOMB_PISTOLS] = {TOMB_GUN_PISTOLS, .sound = TOMB_SFX_PISTOLS},
        [TOMB_SHOTGUN] = {TOMB_GUN_SHOTGUN, .sound = TOMB_SFX_SHOTGUN},
        [TOMB_MAGNUMS] = {TOMB_GUN_MAGNUMS, .sound = TOMB_SFX_MAGNUMS},
        [TOMB_UZIS] = {TOMB_GUN_UZIS, .sound = TOMB_SFX_UZIS},
    };
    return &facts[(uint32_t)gun < TOMB_GUN_COUNT ? gun : TOMB_PISTOLS];
}

bool tomb_is_armed(const Tomb *tomb)
{
    const TombHands hands = tomb->her->hands;
    return hands == TOMB_HANDS_DRAWING || hands == TOMB_HANDS_HOLSTERING || hands == TOMB_HANDS_READY;
}

static bool pulls_trigger(const Tomb *tomb)
{
    return tomb->her->hands == TOMB_HANDS_READY && tomb->state->keys & TOMB_KEY_ACTION;
}

// An arm is up while it has the target, or while she fires at nothing.
static bool is_raised(const Tomb *tomb, const TombArm *arm)
{
    return tomb->her->hands == TOMB_HANDS_READY &&
           (arm->locked || (pulls_trigger(tomb) && tomb->her->arms.target == TOMB_NONE));
}

static void work_hand_gun(Tomb *tomb, TombArm *arm)
{
    const int32_t last_recoil = TOMB_HAND_RECOIL + tomb_gun_facts(tomb->her->arms.gun)->period.value - 2;
    const bool raised = is_raised(tomb, arm);
    if (arm->frame >= TOMB_HAND_RECOIL) {
        arm->frame = arm->frame < last_recoil ? arm->frame + 1 : TOMB_HAND_AIMED;
    } else if (arm->frame != TOMB_HAND_AIMED || !raised) {
        arm->frame = tomb_within(arm->frame + (raised ? 1 : -1), TOMB_HAND_LOWERED, TOMB_HAND_AIMED);
    } else if (pulls_trigger(tomb) && tomb_arms_fire(tomb, arm)) {
        arm->frame = TOMB_HAND_RECOIL;
    }
}

static void draw_hand_gun(Tomb *tomb, TombArm *arm)
{
    arm->frame = TERN_MAX(arm->frame + 1, TOMB_HAND_REACHING);
    if (arm->frame == TOMB_HAND_GRIPPED) {
        tomb_sound(tomb, TOMB_SFX_DRAW, tomb->lara);
    }
}

// Returns whether it is away.
static bool holster_hand_gun(Tomb *tomb, TombArm *arm)
{
    if (arm->frame == TOMB_HAND_LOWERED) {
        arm->frame = TOMB_HAND_DRAWN;
    } else if (arm->frame <= TOMB_HAND_AIMED || arm->frame >= TOMB_HAND_RECOIL) {
        work_hand_gun(tomb, arm);
    } else if (arm->frame == TOMB_HAND_REACHING) {
        return true;
    } else if (arm->frame-- == TOMB_HAND_GRIPPED) {
        tomb_sound(tomb, TOMB_SFX_HOLSTER, tomb->lara);
    }
    return false;
}

static void handle_hand_guns(Tomb *tomb)
{
    TombLara *her = tomb->her;
    TombArm *left = &her->arms.left, *right = &her->arms.right;
    if (her->hands == TOMB_HANDS_DRAWING) {
        draw_hand_gun(tomb, right);
        if (right->frame > TOMB_HAND_DRAWN) {
            right->frame = TOMB_HAND_LOWERED;
            her->hands = TOMB_HANDS_READY;
        }
        left->frame = right->frame;
    } else if (her->hands == TOMB_HANDS_READY) {
        work_hand_gun(tomb, right);
        work_hand_gun(tomb, left);
    } else {
        const bool right_away = holster_hand_gun(tomb, right), left_away = holster_hand_gun(tomb, left);
        her->hands = right_away && left_away ? TOMB_HANDS_FREE : her->hands;
    }
}

// Lowering is raising backwards, so she can change her mind half way.
static int32_t next_shotgun_frame(Tomb *tomb, TombArm *arm)
{
    const int32_t frame = arm->frame;
    const bool raised = is_raised(tomb, arm) || pulls_trigger(tomb);
    if (frame > TOMB_LONG_AIMED && frame <= TOMB_LONG_PUMPED) {
        return frame < TOMB_LONG_PUMPED ? frame + 1 : TOMB_LONG_AIMED;
    }
    if (frame == TOMB_LONG_AIMED) {
        return !raised ? TOMB_LONG_LOWERING : pulls_trigger(tomb) && tomb_arms_fire(tomb, arm) ? frame + 1 : frame;
    }
    const int32_t height = frame >= TOMB_LONG_LOWERING ? TOMB_LONG_LAST - frame : frame;
    if (raised) {
        return height < TOMB_LONG_RAISED ? height + 1 : TOMB_LONG_AIMED;
    }
    return height > 0 && height <= TOMB_LONG_RAISED ? TOMB_LONG_LAST - height + 1 : TOMB_LONG_LOWERED;
}

static void handle_shotgun(Tomb *tomb)
{
    TombLara *her = tomb->her;
    TombArm *arm = &her->arms.right;
    const int32_t before = arm->frame;
    const bool stowing = her->hands == TOMB_HANDS_HOLSTERING;
    if (her->hands == TOMB_HANDS_DRAWING) {
        arm->frame = before < TOMB_LONG_DRAWN ? TERN_MAX(before + 1, TOMB_LONG_REACHING) : TOMB_LONG_LOWERED;
        her->hands = before < TOMB_LONG_DRAWN ? her->hands : TOMB_HANDS_READY;
    } else if (stowing && before == TOMB_LONG_STOWED) {
        her->hands = TOMB_HANDS_FREE;
    } else if (stowing && (before == TOMB_LONG_LOWERED || (before >= TOMB_LONG_STOWING && before < TOMB_LONG_STOWED))) {
        arm->frame = TERN_MAX(before + 1, TOMB_LONG_STOWING);
    } else {
        arm->frame = next_shotgun_frame(tomb, arm);
    }
    if (arm->frame == TOMB_LONG_GRIPPED || arm->frame == TOMB_LONG_LET_GO || arm->frame == TOMB_LONG_PUMP) {
        const int32_t handling = arm->frame == TOMB_LONG_GRIPPED ? TOMB_SFX_DRAW : TOMB_SFX_HOLSTER;
        tomb_sound(tomb, arm->frame == TOMB_LONG_PUMP ? TOMB_SFX_PUMP : handling, tomb->lara);
    }
    her->arms.left = *arm;
}

// The chosen gun, or else the first that has something to fire. TOMB_NONE if she has no such gun.
static int32_t gun_to_draw(const Tomb *tomb)
{
    const TombInventory *inventory = tomb_inventory(tomb);
    if ((uint32_t)inventory->chosen < TOMB_GUN_COUNT && inventory->guns[inventory->chosen]) {
        return (int32_t)inventory->chosen;
    }
    for (int32_t gun = 0; gun < TOMB_GUN_COUNT; gun++) {
        if (inventory->guns[gun] && (gun == TOMB_PISTOLS || inventory->ammo[gun] > 0)) {
            return gun;
        }
    }
    return TOMB_NONE;
}

static void decide(Tomb *tomb)
{
    TombLara *her = tomb->her;
    TombArms *arms = &her->arms;
    const bool toggled = tomb->state->keys & ~tomb->state->last_keys & TOMB_KEY_DRAW;
    const int32_t gun = gun_to_draw(tomb);
    if (tomb->lara->health.value <= 0 || her->medium != TOMB_ON_LAND) {
        her->hands = tomb_is_armed(tomb) ? TOMB_HANDS_FREE : her->hands;
        arms->eager = false;
    } else if (her->hands == TOMB_HANDS_FREE && (toggled || arms->eager)) {
        arms->eager = false;
        if (gun != TOMB_NONE) {
            her->hands = TOMB_HANDS_DRAWING;
            *arms = (TombArms){.gun = (TombGun)gun,
                               .holstered = gun == TOMB_SHOTGUN ? arms->holstered : (TombGun)gun,
                               .target = TOMB_NONE};
        }
    } else if (her->hands == TOMB_HANDS_READY) {
        arms->eager &= gun != (int32_t)arms->gun;
        const bool lost = !tomb_carries(tomb, TOMB_TYPE_GUN + (int32_t)arms->gun);
        her->hands = toggled || arms->eager || lost ? TOMB_HANDS_HOLSTERING : her->hands;
    }
}

// A save may hold any number.
static void keep_in_range(TombArms *arms)
{
    arms->gun = (uint32_t)arms->gun < TOMB_GUN_COUNT ? arms->gun : TOMB_PISTOLS;
    TombArm *both[] = {&arms->left, &arms->right};
    for (size_t i = 0; i < TERN_COUNT(both); i++) {
        both[i]->frame = tomb_within(both[i]->frame, 0, arms->gun == TOMB_SHOTGUN ? TOMB_LONG_LAST : TOMB_HAND_LAST);
        both[i]->yaw = tomb_wrap(both[i]->yaw);
        both[i]->pitch = tomb_wrap(both[i]->pitch);
    }
}

static void ask_for_combat_camera(Tomb *tomb)
{
    const TombLara *her = tomb->her;
    const bool has_target = her->arms.target != TOMB_NONE;
    if ((her->hands == TOMB_HANDS_DRAWING || her->hands == TOMB_HANDS_READY) && !her->looking) {
        tomb->camera->wish =
            (TombCameraWish){.mode = TOMB_COMBAT_CAMERA,
                             .angle = has_target ? her->arms.target_yaw : tomb_turn(her->head.y, her->torso.y),
                             .elevation = has_target ? her->arms.target_pitch : tomb_turn(her->head.x, her->torso.x)};
    }
}

void tomb_arms_tick(Tomb *tomb)
{
    TombArms *arms = &tomb->her->arms;
    keep_in_range(arms);
    arms->fired = false;
    arms->left.flash.value = tomb_within(arms->left.flash.value - 1LL, 0, TOMB_SECOND.value);
    arms->right.flash.value = tomb_within(arms->right.flash.value - 1LL, 0, TOMB_SECOND.value);
    decide(tomb);
    tomb_arms_aim(tomb);
    if (tomb_is_armed(tomb)) {
        (arms->gun == TOMB_SHOTGUN ? handle_shotgun : handle_hand_guns)(tomb);
    }
    ask_for_combat_camera(tomb);
}
