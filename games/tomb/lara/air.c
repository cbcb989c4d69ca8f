// Lara in the air: jumps, falls and dives, and their landings.
#include "../world/sounds.h"
#include "../world/triggers.h"
#include "rules.h"

// Input.

static void fall_freely(Tomb *tomb)
{
    if (tern_unit_less(TOMB_FREE_FALL_SPEED, tomb->lara->fall_speed)) {
        tomb->lara->goal = TOMB_STATE_FREE_FALL;
    }
}

static void crouch(Tomb *tomb)
{
    static const struct {
        uint32_t key;
        int quarters;
        TombLaraState goal;
    } jumps[] = {{TOMB_KEY_FORWARD, 0, TOMB_STATE_JUMP_FORWARD},
                 {TOMB_KEY_LEFT, -1, TOMB_STATE_JUMP_LEFT},
                 {TOMB_KEY_RIGHT, 1, TOMB_STATE_JUMP_RIGHT},
                 {TOMB_KEY_BACK, 2, TOMB_STATE_JUMP_BACK}};
    TombItem *lara = tomb->lara;
    for (size_t i = 0; i < TERN_COUNT(jumps); i++) {
        TombAngle heading = tomb_turn(lara->rotation.y, TOMB_QUARTERS(jumps[i].quarters));
        TombLength3 there = tomb_lara_ahead(tomb, heading, TOMB_JUMP_ROOM, tern_unit_scale(TOMB_LARA_HEIGHT, -1));
        if (tomb_lara_holds(tomb, jumps[i].key) &&
            tomb_heights(tomb, lara->room, there).floor.value >= lara->position.y.value - TOMB_STEP_MOST.value) {
            lara->goal = (int32_t)jumps[i].goal;
            tomb->her->move_angle = heading;
            break;
        }
    }
    fall_freely(tomb);
}

static void jump_forward(Tomb *tomb)
{
    TombItem *lara = tomb->lara;
    if (lara->goal == TOMB_STATE_REACH || lara->goal == TOMB_STATE_SWAN_DIVE) {
        lara->goal = TOMB_STATE_JUMP_FORWARD;
    }
    if (lara->goal != TOMB_STATE_RUN && lara->goal != TOMB_STATE_STAND && lara->goal != TOMB_STATE_DEAD) {
        if (tomb_lara_holds(tomb, TOMB_KEY_WALK) && tomb->her->hands == TOMB_HANDS_FREE) {
            lara->goal = TOMB_STATE_SWAN_DIVE;
        } else if (tomb_lara_grasps(tomb)) {
            lara->goal = TOMB_STATE_REACH;
        }
        fall_freely(tomb);
    }
    tomb_lara_steer(tomb, TOMB_TURN_JUMPING);
}

static void jump_back(Tomb *tomb)
{
    if (tomb->lara->goal == TOMB_STATE_RUN) {
        tomb->lara->goal = TOMB_STATE_STAND;
    }
    fall_freely(tomb);
}

static void fall_back(Tomb *tomb)
{
    fall_freely(tomb);
    if (tomb_lara_grasps(tomb)) {
        tomb->lara->goal = TOMB_STATE_REACH;
    }
}

static void lose_way(Tomb *tomb)
{
    tomb->lara->speed.value = tomb->lara->speed.value * TOMB_FREE_FALL_KEEPS / 100;
}

static void plummet(Tomb *tomb)
{
    lose_way(tomb);
    if (!tern_unit_less(tomb->lara->fall_speed, TOMB_FATAL_LANDING)) {
        tomb_sound(tomb, TOMB_LARA_SCREAM, tomb->lara);
    }
}

static void swan_dive(Tomb *tomb)
{
    if (tern_unit_less(TOMB_FREE_FALL_SPEED, tomb->lara->fall_speed) && tomb->lara->goal != TOMB_STATE_DIVE) {
        tomb->lara->goal = TOMB_STATE_STEEP_DIVE;
    }
}

// Steps of collision.

static TombProbeDesc flying_body(const Tomb *tomb)
{
    return tomb_lara_body(tomb, TOMB_PROBE_ANY, TOMB_STEP_MOST, TOMB_JUMP_BROW);
}

static void stop_rising(TombItem *lara, TombSpeed fall_speed)
{
    if (lara->fall_speed.value <= 0) {
        lara->fall_speed = fall_speed;
    }
}

static void scrape(Tomb *tomb, TombProbe *probe)
{
    TombItem *lara = tomb->lara;
    tomb_lara_shift(tomb, probe);
    tomb_lara_glance(tomb, probe);
    if (probe->hit == TOMB_HIT_TOP || probe->hit == TOMB_HIT_TOP_FRONT) {
        stop_rising(lara, (TombSpeed){1});
    } else if (probe->hit == TOMB_HIT_CLAMP) {
        lara->position =
            tomb_lara_ahead(tomb, tomb->her->move_angle, tern_unit_scale(TOMB_SQUEEZE_BACK, -1), (TombLength){0});
        lara->speed = (TombSpeed){0};
        probe->middle.floor = (TombLength){0};
        stop_rising(lara, TOMB_SQUEEZE_FALL);
    }
}

static TombProbe bounce(Tomb *tomb, int quarters)
{
    tomb_lara_head(tomb, quarters);
    TombProbeDesc body = flying_body(tomb);
    TombProbe probe = tomb_probe(tomb, &body);
    scrape(tomb, &probe);
    if (probe.hit == TOMB_HIT_FRONT || probe.hit == TOMB_HIT_TOP_FRONT) {
        stop_rising(tomb->lara, (TombSpeed){1});
        tomb_lara_force(tomb, TOMB_ANIM_BOUNCE, 1, TOMB_STATE_FREE_FALL);
        tomb->lara->speed.value /= 4;
        tomb_lara_head(tomb, quarters + 2);
    }
    return probe;
}

static bool touches_down(const Tomb *tomb, const TombProbe *probe)
{
    return tomb->lara->fall_speed.value > 0 && probe->middle.floor.value <= 0;
}

static void settle(Tomb *tomb, const TombProbe *probe, TombLaraState goal)
{
    tomb->lara->goal = (int32_t)goal;
    tomb_lara_snap(tomb, probe);
    tomb->lara->airborne = false;
    tomb->lara->fall_speed = (TombSpeed){0};
}

/// Lands her with what damage is due, and returns whether she lives. Triggers fire even under a fall that kills. Dead
/// or not, her goal is to stand: only the free fall's animations lead straight to death.
static bool land(Tomb *tomb, const TombProbe *probe)
{
    int32_t range = TOMB_FATAL_LANDING.value - TOMB_SAFE_LANDING.value;
    int32_t excess = tomb_within(tomb->lara->fall_speed.value - TOMB_SAFE_LANDING.value, 0, range);
    settle(tomb, probe, TOMB_STATE_STAND);
    tomb_test_triggers(tomb, true);
    tomb_lara_hurt(tomb, (TombHealth){TOMB_LARA_HEALTH.value * excess * excess / (range * range)});
    return tomb->lara->health.value > 0;
}

// Collision.

static void collide_crouching(Tomb *tomb)
{
    TombProbeDesc body = tomb_lara_body(tomb, TOMB_PROBE_ANY, TOMB_PROBE_ANY, (TombLength){0});
    if (tomb_probe(tomb, &body).middle.ceiling.value > -TOMB_JUMP_HEADROOM.value) {
        tomb_lara_balk(tomb);
    }
}

static void collide_forward(Tomb *tomb)
{
    TombProbe probe = bounce(tomb, 0);
    if (!touches_down(tomb, &probe)) {
        return;
    }
    if (land(tomb, &probe) && tomb_lara_holds(tomb, TOMB_KEY_FORWARD) && !tomb_lara_holds(tomb, TOMB_KEY_WALK)) {
        tomb->lara->goal = TOMB_STATE_RUN;
    }
    tomb->lara->speed = (TombSpeed){0};
    tomb_lara_step(tomb);
}

static void collide_flipping(Tomb *tomb)
{
    int32_t state = tomb->lara->state;
    TombProbe probe = bounce(tomb, state == TOMB_STATE_JUMP_RIGHT ? 1 : state == TOMB_STATE_JUMP_LEFT ? -1 : 2);
    if (touches_down(tomb, &probe)) {
        land(tomb, &probe);
    }
}

static void collide_reaching(Tomb *tomb)
{
    tomb_lara_head(tomb, 0);
    TombProbeDesc body = flying_body(tomb);
    if (tomb->lara->state == TOMB_STATE_JUMP_UP) {
        body.height = TOMB_JUMP_UP_HEIGHT;
    } else {
        body.rise = (TombLength){0};
    }
    TombProbe probe = tomb_probe(tomb, &body);
    if (tomb_lara_grab(tomb, &probe)) {
        return;
    }
    scrape(tomb, &probe);
    if (touches_down(tomb, &probe)) {
        land(tomb, &probe);
    }
}

static void collide_plummeting(Tomb *tomb)
{
    TombProbeDesc body = flying_body(tomb);
    TombProbe probe = tomb_probe(tomb, &body);
    scrape(tomb, &probe);
    if (probe.middle.floor.value > 0) {
        return;
    }
    tomb_stop_sound(tomb, TOMB_LARA_SCREAM);
    if (land(tomb, &probe)) {
        tomb_lara_force(tomb, TOMB_ANIM_HARD_LANDING, 0, TOMB_STATE_STAND);
    } else {
        tomb->lara->goal = TOMB_STATE_DEAD;
    }
}

static void collide_diving(Tomb *tomb)
{
    bool fatal = tomb->lara->state == TOMB_STATE_STEEP_DIVE && tern_unit_less(TOMB_FATAL_DIVE, tomb->lara->fall_speed);
    TombProbe probe = bounce(tomb, 0);
    if (touches_down(tomb, &probe)) {
        tomb_lara_hurt(tomb, fatal ? tomb->lara->health : (TombHealth){0});
        settle(tomb, &probe, fatal ? TOMB_STATE_DEAD : TOMB_STATE_STAND);
    }
}

const TombLaraRules tomb_air_rules = {
    [TOMB_STATE_CROUCH] = {.name = "crouch to jump", crouch, collide_crouching, TOMB_FOOTING_GROUNDED},
    [TOMB_STATE_JUMP_FORWARD] = {.name = "forward jump", jump_forward, collide_forward},
    [TOMB_STATE_JUMP_BACK] = {.name = "back jump", jump_back, collide_flipping, .view = TOMB_VIEW_JUMP_BACK},
    [TOMB_STATE_JUMP_RIGHT] = {.name = "jump right", fall_freely, collide_flipping},
    [TOMB_STATE_JUMP_LEFT] = {.name = "jump left", fall_freely, collide_flipping},
    [TOMB_STATE_JUMP_UP] = {.name = "jump up", fall_freely, collide_reaching},
    [TOMB_STATE_REACH] =
        {.name = "reach", fall_freely, collide_reaching, TOMB_FOOTING_AIRBORNE, .view = TOMB_VIEW_REACH},
    [TOMB_STATE_FALL_BACK] = {.name = "fall backward", fall_back, collide_flipping},
    [TOMB_STATE_FREE_FALL] = {.name = "free fall", plummet, collide_plummeting, TOMB_FOOTING_AIRBORNE},
    [TOMB_STATE_SWAN_DIVE] = {.name = "swan dive", swan_dive, collide_diving},
    [TOMB_STATE_STEEP_DIVE] = {.name = "steep dive", lose_way, collide_diving},
};
