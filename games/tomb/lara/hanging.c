// Lara on a ledge: catching it, shimmying, letting go and climbing up.
#include "rules.h"

/// Frames.
enum {
    CAUGHT_FROM_BELOW = 12,
    HANGING_STILL = 21,
    LETTING_GO = 9,
};

/// How far the ledge is below her hands.
static TombLength slack(const Tomb *tomb, const TombProbe *probe)
{
    return tern_unit_sub(probe->front.floor, tomb_item_bounds(tomb, tomb->lara).min.y);
}

static bool can_swing_in(const Tomb *tomb)
{
    const TombItem *lara = tomb->lara;
    TombLength3 ahead = tomb_lara_ahead(tomb, lara->rotation.y, TOMB_SWING_AHEAD, (TombLength){0});
    TombHeights there = tomb_heights(tomb, lara->room, ahead);
    return there.floor.value != TOMB_WALL_Y && there.floor.value > ahead.y.value &&
           there.ceiling.value < ahead.y.value - TOMB_SWING_ROOM.value && tomb_lara_has(tomb, TOMB_ANIM_SWING_IN);
}

bool tomb_lara_grab(Tomb *tomb, const TombProbe *probe)
{
    TombItem *lara = tomb->lara;
    bool reaching = lara->state == TOMB_STATE_REACH;
    if (!tomb_lara_grasps(tomb) || !tomb_lara_faces_ledge(tomb, probe, TOMB_GRAB_ANGLE) ||
        probe->front.ceiling.value > 0 || probe->middle.ceiling.value > -TOMB_LEDGE_HEADROOM.value ||
        (reaching && tern_unit_less(probe->middle.floor, TOMB_HANG_CLEARANCE)) ||
        !tomb_lara_has(tomb, TOMB_ANIM_HANG)) {
        return false;
    }
    int32_t now = slack(tomb, probe).value, before = now + lara->fall_speed.value;
    if ((now > 0 && before > 0) || (now < 0 && before < 0)) {
        return false;
    }
    tomb_lara_square_up(tomb);
    if (reaching) {
        tomb_lara_force(tomb, can_swing_in(tomb) ? TOMB_ANIM_SWING_IN : TOMB_ANIM_HANG, 0, TOMB_STATE_HANG);
    } else {
        tomb_lara_force(tomb, TOMB_ANIM_HANG, CAUGHT_FROM_BELOW, TOMB_STATE_HANG);
        now = slack(tomb, probe).value;
    }
    lara->position = tomb_point(lara->position.x.value + probe->shift.x.value, lara->position.y.value + now,
                                lara->position.z.value + probe->shift.z.value);
    lara->speed = lara->fall_speed = (TombSpeed){0};
    lara->airborne = false;
    tomb->her->hands = TOMB_HANDS_BUSY;
    return true;
}

/// -1 for left, 1 for right and 0 for still.
static int way_of(int32_t state)
{
    return (state == TOMB_STATE_SHIMMY_RIGHT) - (state == TOMB_STATE_SHIMMY_LEFT);
}

static const uint32_t LEFTWARD = TOMB_KEY_LEFT | TOMB_KEY_STEP_LEFT, RIGHTWARD = TOMB_KEY_RIGHT | TOMB_KEY_STEP_RIGHT;

static void hang(Tomb *tomb)
{
    int32_t way = tomb_lara_axis(tomb, LEFTWARD, RIGHTWARD);
    if (way) {
        tomb->lara->goal = way < 0 ? TOMB_STATE_SHIMMY_LEFT : TOMB_STATE_SHIMMY_RIGHT;
    }
}

static void shimmy(Tomb *tomb)
{
    if (!tomb_lara_holds(tomb, way_of(tomb->lara->state) < 0 ? LEFTWARD : RIGHTWARD)) {
        tomb->lara->goal = TOMB_STATE_HANG;
    }
}

static void let_go(Tomb *tomb, TombProbe *probe)
{
    TombItem *lara = tomb->lara;
    // A ledge that has gone, or become a wall, must not carry her off with it.
    bool held = abs(slack(tomb, probe).value) <= TOMB_HANG_FOLLOW.value;
    tomb_lara_force(tomb, TOMB_ANIM_JUMP_UP, LETTING_GO, TOMB_STATE_JUMP_UP);
    probe->shift.y = tern_unit_add(held ? slack(tomb, probe) : (TombLength){0}, TOMB_LET_GO_DROP);
    tomb_lara_shift(tomb, probe);
    lara->airborne = true;
    lara->speed = TOMB_LET_GO_SPEED;
    lara->fall_speed = (TombSpeed){1};
    tomb->her->hands = TOMB_HANDS_FREE;
}

static TombProbe hold_on(Tomb *tomb)
{
    TombItem *lara = tomb->lara;
    tomb_lara_head(tomb, way_of(lara->state));
    TombProbeDesc body = tomb_lara_body(tomb, TOMB_PROBE_ANY, TOMB_PROBE_ANY, (TombLength){0});
    bool obstructed = tern_unit_less(tomb_probe(tomb, &body).front.floor, TOMB_HANG_CLEARANCE);

    tomb_lara_head(tomb, 0);
    int quadrant = tomb_probe_quadrant(lara->rotation.y);
    lara->position = tomb_lara_ahead(tomb, TOMB_QUARTERS(quadrant), TOMB_HANG_PULL, (TombLength){0});
    body = tomb_lara_body(tomb, TOMB_PROBE_ANY, TOMB_STEP_MOST, (TombLength){0});
    TombProbe probe = tomb_probe(tomb, &body);
    if (!tomb_lara_holds(tomb, TOMB_KEY_ACTION) || lara->health.value <= 0) {
        let_go(tomb, &probe);
    } else if (obstructed || probe.middle.ceiling.value >= 0 ||
               !tomb_lara_faces_ledge(tomb, &probe, TOMB_QUARTERS(1))) {
        lara->position = tomb->her->old;
        if (way_of(lara->state)) {
            tomb_lara_force(tomb, TOMB_ANIM_HANG, HANGING_STILL, TOMB_STATE_HANG);
        }
    } else {
        TombLength down = slack(tomb, &probe);
        probe.shift.y.value = abs(down.value) <= TOMB_HANG_FOLLOW.value ? down.value : 0;
        (quadrant & 1 ? &probe.shift.z : &probe.shift.x)->value = 0;
        tomb_lara_shift(tomb, &probe);
    }
    return probe;
}

static void collide_hanging(Tomb *tomb)
{
    TombProbe probe = hold_on(tomb);
    int32_t height = -probe.front.floor.value;
    if (tomb->lara->goal == TOMB_STATE_HANG && tomb_lara_holds(tomb, TOMB_KEY_FORWARD) &&
        height > TOMB_CLIMB_LEAST.value && height < TOMB_CLIMB_MOST.value && tomb_lara_fits_on_ledge(&probe) &&
        !probe.hit_static) {
        tomb->lara->goal = tomb_lara_holds(tomb, TOMB_KEY_WALK) ? TOMB_STATE_HANDSTAND : TOMB_STATE_CLIMB;
    }
}

static void collide_shimmying(Tomb *tomb)
{
    int way = way_of(tomb->lara->state);
    hold_on(tomb);
    tomb_lara_head(tomb, way);
}

#define HANGS .footing = TOMB_FOOTING_GROUNDED, .anchored = true, .view = TOMB_VIEW_HANG

const TombLaraRules tomb_hanging_rules = {
    [TOMB_STATE_HANG] = {.name = "hang", hang, collide_hanging, HANGS},
    [TOMB_STATE_SHIMMY_LEFT] = {.name = "shimmy left", shimmy, collide_shimmying, HANGS},
    [TOMB_STATE_SHIMMY_RIGHT] = {.name = "shimmy right", shimmy, collide_shimmying, HANGS},
    [TOMB_STATE_CLIMB] = {.name = "climb up", .anchored = true},
    [TOMB_STATE_HANDSTAND] = {.name = "handstand", .anchored = true},
    [TOMB_STATE_CLIMB_OUT] = {.name = "climb out of water", .anchored = true, .view = TOMB_VIEW_CLIMB_OUT},
};
