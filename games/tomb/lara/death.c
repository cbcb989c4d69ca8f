// Lara dead: on land, by a trap and under water.
#include "rules.h"

static void expire(Tomb *tomb)
{
    tomb->lara->health = (TombHealth){-1};
    tomb->her->air = (TombTicks){-1};
}

bool tomb_lara_die_specially(Tomb *tomb, int32_t model_type, int32_t animation, TombLaraState state)
{
    TombItem *lara = tomb->lara, acting = *lara;
    acting.type = model_type;
    if (!tomb_set_animation(tomb, &acting, animation, 0)) {
        tomb_lara_hurt(tomb, lara->health);
        return false;
    }
    lara->animation = acting.animation;
    lara->frame = acting.frame;
    lara->state = lara->goal = (int32_t)state;
    lara->speed = lara->fall_speed = (TombSpeed){0};
    lara->airborne = false;
    tomb->her->hands = TOMB_HANDS_BUSY;
    expire(tomb);
    return true;
}

static void collide_lying(Tomb *tomb)
{
    tomb_lara_head(tomb, 0);
    TombProbeDesc body = tomb_lara_body(tomb, TOMB_STEP_MOST, TOMB_STEP_MOST, (TombLength){0});
    body.radius = TOMB_CORPSE_RADIUS;
    TombProbe probe = tomb_probe(tomb, &body);
    tomb_lara_shift(tomb, &probe);
    tomb_lara_snap(tomb, &probe);
    expire(tomb);
}

static void drift(Tomb *tomb)
{
    tomb_lara_drag(tomb, TOMB_DROWNED_DRAG);
    tomb_lara_ease(&tomb->lara->rotation.x, TOMB_SWIM_PITCH_RATE);
}

static void collide_drowned(Tomb *tomb)
{
    TombItem *lara = tomb->lara;
    TombLength surface;
    if (tomb_water_surface(tomb, lara->room, lara->position, &surface) &&
        lara->position.y.value > surface.value + TOMB_SURFACE_DEPTH.value) {
        lara->position.y.value -= TOMB_DROWNED_RISE.value;
    }
    tomb_lara_collide_swimming(tomb);
    expire(tomb);
}

const TombLaraRules tomb_death_rules = {
    [TOMB_STATE_DEAD] = {.name = "dead", NULL, collide_lying, TOMB_FOOTING_GROUNDED, .anchored = true},
    [TOMB_STATE_SPECIAL_DEATH] = {.name = "special death", .view = TOMB_VIEW_SPECIAL_DEATH},
    [TOMB_STATE_TURN_TO_GOLD] = {.name = "turn to gold", .anchored = true},
    [TOMB_STATE_DROWNED] = {.name = "drowned", drift, collide_drowned},
};
