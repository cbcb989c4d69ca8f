// The effects that go with flips, or that animations ask for.
#include "triggers.h"

#include "../camera/camera.h"
#include "../lara/lara.h"
#include "animation.h"
#include "points.h"
#include "sounds.h"

enum {
    RIGHT_THIGH = 4,
    RIGHT_HAND = 10,
};

// Each returns whether it goes on.
typedef bool Effect(Tomb *tomb, TombItem *item, TombTicks time);
#define EFFECT(name)                                                                             \
    static bool name(Tomb *tomb __attribute__((unused)), TombItem *item __attribute__((unused)), \
                     TombTicks time __attribute__((unused)))

// Whether the tick after `time` is still within `length`.
static bool lasts(TombTicks time, TombTicks length)
{
    return time.value < length.value - 1;
}

EFFECT(turn_round)
{
    item->rotation.y = tomb_turn(item->rotation.y, (TombAngle){32768});
    return false;
}

EFFECT(jolt)
{
    const int64_t distance = tomb_distance(item->position, tomb->camera->eye).value, range = TOMB_JOLT_RANGE.value;
    if (distance < range) {
        tomb->camera->shake.value =
            (int32_t)(TOMB_JOLT.value * (range * range - distance * distance) / (range * range));
    }
    return false;
}

EFFECT(stand_again)
{
    if (tomb_set_animation(tomb, tomb->lara, TOMB_ANIM_STAND, 0)) {
        tomb->lara->state = tomb->lara->goal = TOMB_STATE_STAND;
    }
    tomb->camera->wish = (TombCameraWish){.mode = TOMB_CHASE_CAMERA};
    tomb->camera->shot.spot = TOMB_NONE;
    return false;
}

EFFECT(breathe_out)
{
    tomb_bubbles(tomb, tomb->lara, tomb_random(tomb) * 3 / 32768);
    return false;
}

EFFECT(end_level)
{
    tomb->state->finished = true;
    return false;
}

EFFECT(earthquake)
{
    if (time.value == 0) {
        tomb->camera->shake = TOMB_QUAKE_SHAKE;
        tomb_sound(tomb, TOMB_SFX_EXPLOSION, NULL);
    } else if (time.value % TOMB_SECOND.value == 3) {
        tomb_sound(tomb, TOMB_SFX_RUMBLE, NULL);
    }
    return lasts(time, TOMB_QUAKE_TIME);
}

EFFECT(flood)
{
    tomb_sound(tomb, TOMB_SFX_FLOOD, NULL);
    return lasts(time, TOMB_LONG_SOUND_TIME);
}

EFFECT(raising_block)
{
    tomb_sound(tomb, TOMB_SFX_RAISING_BLOCK, NULL);
    return false;
}

EFFECT(stairs_to_slope)
{
    if (time.value == TOMB_STAIRS_TIME.value) {
        tomb_sound(tomb, TOMB_SFX_STAIRS, NULL);
    }
    return tern_unit_less(time, TOMB_STAIRS_TIME);
}

EFFECT(sand)
{
    tomb_sound(tomb, TOMB_SFX_SAND, NULL);
    return lasts(time, TOMB_LONG_SOUND_TIME);
}

EFFECT(power_up)
{
    tomb_sound(tomb, TOMB_SFX_POWER, NULL);
    return lasts(time, TOMB_LONG_SOUND_TIME);
}

EFFECT(explosion)
{
    tomb_sound(tomb, TOMB_SFX_EXPLOSION, NULL);
    tomb->camera->shake = TOMB_BLAST_SHAKE;
    return false;
}

EFFECT(free_hands)
{
    tomb->her->hands = TOMB_HANDS_FREE;
    return false;
}

EFFECT(flip)
{
    tomb_flip(tomb);
    return false;
}

EFFECT(draw_right_gun)
{
    item->armed_meshes ^= 1u << RIGHT_THIGH | 1u << RIGHT_HAND;
    return false;
}

EFFECT(chain)
{
    if (time.value == 0 || time.value == TOMB_CHAIN_TIME.value) {
        tomb_sound(tomb, time.value == 0 ? TOMB_SFX_CHAIN : TOMB_SFX_SPLASH, NULL);
    }
    return tern_unit_less(time, TOMB_CHAIN_TIME);
}

EFFECT(flicker)
{
    static const TombTicks flips[] = {{90}, {92}, {105}, {107}, {126}};
    for (size_t i = 0; i < TERN_COUNT(flips); i++) {
        if (time.value == flips[i].value) {
            tomb_flip(tomb);
        }
    }
    return tern_unit_less(time, flips[TERN_COUNT(flips) - 1]);
}

static bool run(Tomb *tomb, int32_t effect, TombItem *item, TombTicks time)
{
    static Effect *const effects[] = {turn_round, jolt,          stand_again,     breathe_out, end_level, earthquake,
                                      flood,      raising_block, stairs_to_slope, sand,        power_up,  explosion,
                                      free_hands, flip,          draw_right_gun,  chain,       flicker};
    return (uint32_t)effect < TERN_COUNT(effects) && effects[effect](tomb, item, time);
}

void tomb_run_effect(Tomb *tomb, int32_t effect, TombItem *item)
{
    run(tomb, effect, item, (TombTicks){0});
}

void tomb_continue_effect(Tomb *tomb)
{
    TombState *state = tomb->state;
    if (run(tomb, state->effect, tomb->lara, state->effect_time)) {
        state->effect_time = tern_unit_add(state->effect_time, (TombTicks){1});
    } else {
        state->effect = TOMB_NONE;
    }
}
