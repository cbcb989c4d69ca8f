// Lara at the water's surface: swimming, diving from it and climbing out.
#include "rules.h"

static void dive(Tomb *tomb)
{
    tomb_lara_force(tomb, TOMB_ANIM_SURFACE_DIVE, 0, TOMB_STATE_DIVE);
    tomb->lara->goal = TOMB_STATE_SWIM;
    tomb->lara->rotation.x = TOMB_DIVE_PITCH;
    tomb->lara->fall_speed = TOMB_SURFACE_DIVE_SPEED;
    tomb->her->medium = TOMB_UNDER_WATER;
}

// Input.

static void turn(Tomb *tomb, TombAngle rate)
{
    TombAngle *yaw = &tomb->lara->rotation.y;
    *yaw = tomb_turn(*yaw, tern_unit_scale(rate, tomb_lara_axis(tomb, TOMB_KEY_LEFT, TOMB_KEY_RIGHT)));
}

static void tread(Tomb *tomb)
{
    TombItem *lara = tomb->lara;
    tomb_lara_drag(tomb, TOMB_SURFACE_DRAG);
    if (tomb_lara_look(tomb)) {
        return;
    }
    turn(tomb, TOMB_SURFACE_TURN);
    int32_t along = tomb_lara_axis(tomb, TOMB_KEY_FORWARD, TOMB_KEY_BACK);
    int32_t aside = tomb_lara_axis(tomb, TOMB_KEY_STEP_LEFT, TOMB_KEY_STEP_RIGHT);
    if (aside) {
        lara->goal = aside < 0 ? TOMB_STATE_SURFACE_LEFT : TOMB_STATE_SURFACE_RIGHT;
    } else if (along) {
        lara->goal = along < 0 ? TOMB_STATE_SURFACE_SWIM : TOMB_STATE_SURFACE_BACK;
    }
    TombTicks *count = &tomb->her->dive_count;
    *count = tomb_lara_holds(tomb, TOMB_KEY_JUMP) ? tern_unit_add(*count, (TombTicks){1}) : (TombTicks){0};
    if (count->value == TOMB_SURFACE_DIVE_HOLD.value) {
        dive(tomb);
    }
}

static void paddle_while(Tomb *tomb, bool goes_on, TombAngle turn_rate)
{
    turn(tomb, turn_rate);
    tomb_lara_stroke(tomb, TOMB_SWIM_STROKE, TOMB_SURFACE_SPEED);
    if (!goes_on) {
        tomb->lara->goal = TOMB_STATE_SURFACE_TREAD;
    }
}

static void swim(Tomb *tomb)
{
    paddle_while(tomb, tomb_lara_holds(tomb, TOMB_KEY_FORWARD) && !tomb_lara_holds(tomb, TOMB_KEY_JUMP),
                 TOMB_SURFACE_TURN);
}

/// In quarter turns right of her yaw.
static int way_of(int32_t state)
{
    return state == TOMB_STATE_SURFACE_RIGHT  ? 1
           : state == TOMB_STATE_SURFACE_BACK ? 2
           : state == TOMB_STATE_SURFACE_LEFT ? 3
                                              : 0;
}

static void paddle(Tomb *tomb)
{
    static const uint32_t keys[] = {TOMB_KEY_FORWARD, TOMB_KEY_STEP_RIGHT, TOMB_KEY_BACK, TOMB_KEY_STEP_LEFT};
    paddle_while(tomb, tomb_lara_holds(tomb, keys[way_of(tomb->lara->state)]), TOMB_SURFACE_SLOW_TURN);
}

// Collision.

/// A coordinate her radius inside the next sector, up or down its axis.
static TombLength inside_next_sector(TombLength at, bool up)
{
    int32_t start = at.value & -TOMB_SECTOR.value;
    return (TombLength){up ? start + TOMB_SECTOR.value + TOMB_LARA_RADIUS.value : start - TOMB_LARA_RADIUS.value};
}

static void climb_out(Tomb *tomb, const TombProbe *probe)
{
    TombItem *lara = tomb->lara;
    TombLength bank = tern_unit_add(probe->front.floor, TOMB_SURFACE_DRAUGHT);
    if (!tomb_lara_holds(tomb, TOMB_KEY_ACTION) || !tomb_lara_faces_ledge(tomb, probe, TOMB_GRAB_ANGLE) ||
        probe->front.ceiling.value > 0 || probe->middle.ceiling.value > -TOMB_LEDGE_HEADROOM.value ||
        tern_unit_less(bank, TOMB_BANK_HIGHEST) || tern_unit_less(TOMB_BANK_LOWEST, bank) ||
        !tomb_lara_has(tomb, TOMB_ANIM_CLIMB_OUT)) {
        return;
    }
    TombLength3 end = lara->position;
    TombLength *along = probe->quadrant & 1 ? &end.x : &end.z;
    *along = inside_next_sector(*along, probe->quadrant < 2);
    end.y.value += bank.value - TOMB_BANK_LIFT.value;
    // She must fit where she will stand, which need not be where the probe touched.
    TombLength waist = tern_unit_add(end.y, TOMB_LARA_WAIST);
    int32_t above = tomb_find_cell(tomb, lara->room, (TombLength3){lara->position.x, waist, lara->position.z}).room;
    TombHeights there = tomb_heights(tomb, above, (TombLength3){end.x, waist, end.z});
    if (abs(there.floor.value - end.y.value) > TOMB_STEP_MOST.value ||
        there.floor.value - there.ceiling.value < TOMB_LARA_HEIGHT.value) {
        return;
    }
    lara->position = end;
    lara->room = there.room;
    tomb_lara_square_up(tomb);
    tomb_lara_force(tomb, TOMB_ANIM_CLIMB_OUT, 0, TOMB_STATE_CLIMB_OUT);
    lara->goal = TOMB_STATE_STAND;
    lara->rotation.x = lara->rotation.z = (TombAngle){0};
    lara->speed = lara->fall_speed = (TombSpeed){0};
    tomb->her->hands = TOMB_HANDS_BUSY;
    tomb->her->medium = TOMB_ON_LAND;
}

static void collide(Tomb *tomb)
{
    TombItem *lara = tomb->lara;
    int way = way_of(lara->state);
    tomb_lara_head(tomb, way);
    TombProbeDesc body = tomb_lara_body(tomb, TOMB_PROBE_ANY, TOMB_SURFACE_SLACK, TOMB_SURFACE_SLACK);
    body.height = TOMB_SURFACE_DRAUGHT;
    body.position.y.value += TOMB_SURFACE_DRAUGHT.value;
    body.old.y.value += TOMB_SURFACE_DRAUGHT.value;
    TombProbe probe = tomb_probe(tomb, &body);
    if (probe.hit != TOMB_HIT_NONE || probe.middle.floor.value < 0) {
        lara->fall_speed = (TombSpeed){0};
        lara->position = tomb->her->old;
    }
    TombLength surface;
    if (!tomb_water_surface(tomb, lara->room, lara->position, &surface) ||
        lara->position.y.value - surface.value >= TOMB_SURFACE_DEPTH.value) {
        dive(tomb);
    } else if (way == 0) {
        climb_out(tomb, &probe);
    }
}

// Only treading and swimming forward lead to drowning.
const TombLaraRules tomb_surface_rules = {
    [TOMB_STATE_SURFACE_TREAD] = {.name = "tread at the surface", tread, collide, .dying = TOMB_STATE_DROWNED},
    [TOMB_STATE_SURFACE_SWIM] = {.name = "swim at the surface", swim, collide, .dying = TOMB_STATE_DROWNED},
    [TOMB_STATE_SURFACE_BACK] = {.name = "swim back", paddle, collide, .dying = TOMB_STATE_SURFACE_TREAD},
    [TOMB_STATE_SURFACE_LEFT] = {.name = "swim left", paddle, collide, .dying = TOMB_STATE_SURFACE_TREAD},
    [TOMB_STATE_SURFACE_RIGHT] = {.name = "swim right", paddle, collide, .dying = TOMB_STATE_SURFACE_TREAD},
};
