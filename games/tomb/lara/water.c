// Lara under water, and her ways into and out of it. Her fall speed serves as her swimming speed.
#include "../world/sounds.h"
#include "../world/triggers.h"
#include "rules.h"

// Changing medium.

static void enter(Tomb *tomb, TombMedium medium, TombAngle pitch)
{
    tomb->her->medium = medium;
    tomb->her->hands = TOMB_HANDS_FREE;
    tomb->her->head = tomb->her->torso = (TombAngle3){0};
    tomb->lara->rotation.x = pitch;
    tomb->lara->rotation.z = (TombAngle){0};
}

static void plunge(Tomb *tomb)
{
    TombItem *lara = tomb->lara;
    bool steep = lara->state == TOMB_STATE_STEEP_DIVE;
    lara->airborne = false;
    lara->position.y.value += TOMB_PLUNGE_DEPTH.value;
    tomb_lara_find_room(tomb, (TombLength){0});
    tomb_stop_sound(tomb, TOMB_LARA_SCREAM);
    enter(tomb, TOMB_UNDER_WATER, steep ? TOMB_STEEP_DIVE_PITCH : TOMB_DIVE_PITCH);
    if (steep || lara->state == TOMB_STATE_SWAN_DIVE) {
        lara->goal = TOMB_STATE_DIVE;
        tomb_lara_step(tomb);
        lara->fall_speed.value *= 2;
    } else {
        lara->fall_speed.value = lara->fall_speed.value * 3 / 2;
    }
    // The dive that follows a running jump has no way into the water at first.
    if (lara->state != TOMB_STATE_DIVE) {
        tomb_lara_force(tomb, TOMB_ANIM_PLUNGE, 0, TOMB_STATE_DIVE);
        lara->goal = TOMB_STATE_SWIM;
    }
    tomb_splash(tomb, lara);
}

static void come_up(Tomb *tomb, TombLength surface)
{
    enter(tomb, TOMB_AT_SURFACE, (TombAngle){0});
    tomb->lara->position.y.value = surface.value + 1;
    tomb->lara->fall_speed = (TombSpeed){0};
    // One more than dives, so that the stroke that brought her up does not take her down again.
    tomb->her->dive_count.value = TOMB_SURFACE_DIVE_HOLD.value + 1;
    tomb_lara_force(tomb, TOMB_ANIM_SURFACE, 0, TOMB_STATE_SURFACE_TREAD);
    tomb_lara_find_room(tomb, TOMB_LARA_WAIST);
    tomb_sound(tomb, TOMB_LARA_BREATH, tomb->lara);
}

static void leave(Tomb *tomb)
{
    TombItem *lara = tomb->lara;
    TombLength surface;
    if (tomb->her->medium == TOMB_UNDER_WATER && tomb_water_surface(tomb, lara->room, lara->position, &surface) &&
        abs(surface.value - lara->position.y.value) < TOMB_SURFACE_REACH.value) {
        come_up(tomb, surface);
    } else {
        enter(tomb, TOMB_ON_LAND, (TombAngle){0});
        lara->speed.value = lara->fall_speed.value / 4;
        tomb_lara_drop(tomb, false);
    }
}

static void breathe(Tomb *tomb)
{
    TombTicks *air = &tomb->her->air;
    if (tomb->lara->health.value <= 0) {
        return;
    }
    if (tomb->her->medium == TOMB_UNDER_WATER) {
        air->value = tomb_within(air->value - 1, -1, TOMB_LARA_AIR.value);
        tomb_lara_hurt(tomb, air->value < 0 ? TOMB_DROWNING : (TombHealth){0});
    } else if (tomb->her->medium == TOMB_AT_SURFACE) {
        air->value = tomb_within(air->value + TOMB_SURFACE_BREATH.value, 0, TOMB_LARA_AIR.value);
    } else {
        *air = TOMB_LARA_AIR;
    }
}

void tomb_lara_meet_water(Tomb *tomb)
{
    bool wet = tomb_is_water(tomb, tomb->lara->room);
    if (wet && tomb->her->medium == TOMB_ON_LAND) {
        plunge(tomb);
    } else if (!wet && tomb->her->medium != TOMB_ON_LAND) {
        leave(tomb);
    }
    breathe(tomb);
}

// Motion.

void tomb_lara_stroke(Tomb *tomb, TombAcceleration gain, TombSpeed most)
{
    tomb->lara->fall_speed.value = tomb_within(tomb->lara->fall_speed.value + gain.value, 0, most.value);
}

void tomb_lara_drag(Tomb *tomb, TombAcceleration loss)
{
    tomb_lara_stroke(tomb, tern_unit_scale(loss, -1), (TombSpeed){INT32_MAX});
}

void tomb_lara_swim(Tomb *tomb)
{
    TombItem *lara = tomb->lara;
    TombAngle3 *rotation = &lara->rotation;
    tomb_lara_ease(&rotation->z, TOMB_SWIM_LEAN_DECAY);
    rotation->x.value = tomb_within(rotation->x.value, -TOMB_SWIM_PITCH_MOST.value, TOMB_SWIM_PITCH_MOST.value);
    rotation->z.value = tomb_within(rotation->z.value, -TOMB_SWIM_LEAN_MOST.value, TOMB_SWIM_LEAN_MOST.value);
    tomb_follow_current(tomb);
    tomb_lara_step(tomb);

    bool afloat = tomb->her->medium == TOMB_AT_SURFACE;
    TombAngle heading = afloat ? tomb->her->move_angle : rotation->y, pitch = afloat ? (TombAngle){0} : rotation->x;
    TombLength stroke = {lara->fall_speed.value};
    TombLength x = {tomb_part(stroke, tomb_sin(heading)).value >> 2};
    TombLength z = {tomb_part(stroke, tomb_cos(heading)).value >> 2};
    lara->position.x.value += tomb_part(x, tomb_cos(pitch)).value;
    lara->position.y.value -= tomb_part(stroke, tomb_sin(pitch)).value >> 2;
    lara->position.z.value += tomb_part(z, tomb_cos(pitch)).value;
}

// Input.

static void steer(Tomb *tomb)
{
    TombAngle3 *rotation = &tomb->lara->rotation;
    int32_t way = tomb_lara_axis(tomb, TOMB_KEY_LEFT, TOMB_KEY_RIGHT);
    rotation->x.value += tomb_lara_axis(tomb, TOMB_KEY_FORWARD, TOMB_KEY_BACK) * TOMB_SWIM_PITCH_RATE.value;
    rotation->y = tomb_turn(rotation->y, tern_unit_scale(TOMB_SWIM_TURN, way));
    rotation->z.value += way * TOMB_SWIM_LEAN_GAIN.value;
}

static void tread(Tomb *tomb)
{
    steer(tomb);
    tomb_lara_drag(tomb, TOMB_SWIM_DRAG);
    if (tomb_lara_holds(tomb, TOMB_KEY_JUMP)) {
        tomb->lara->goal = TOMB_STATE_SWIM;
    }
}

static void swim(Tomb *tomb)
{
    steer(tomb);
    tomb_lara_stroke(tomb, TOMB_SWIM_STROKE, TOMB_SWIM_SPEED);
    if (!tomb_lara_holds(tomb, TOMB_KEY_JUMP)) {
        tomb->lara->goal = TOMB_STATE_GLIDE;
    }
}

static void glide(Tomb *tomb)
{
    tread(tomb);
    if (!tern_unit_less(TOMB_GLIDE_SPEED, tomb->lara->fall_speed)) {
        tomb->lara->goal = TOMB_STATE_TREAD;
    }
}

static void dive(Tomb *tomb)
{
    if (tomb_lara_holds(tomb, TOMB_KEY_FORWARD)) {
        tomb->lara->rotation.x.value -= TOMB_DIVE_CURL.value;
    }
}

// Collision.

void tomb_lara_collide_swimming(Tomb *tomb)
{
    TombItem *lara = tomb->lara;
    TombAngle *pitch = &lara->rotation.x;
    tomb_lara_head(tomb, abs(pitch->value) > TOMB_QUARTERS(1).value ? 2 : 0);
    TombProbeDesc body = tomb_lara_body(tomb, TOMB_PROBE_ANY, TOMB_SWIM_HEIGHT, TOMB_SWIM_HEIGHT);
    body.height = TOMB_SWIM_HEIGHT;
    body.radius = TOMB_SWIM_RADIUS;
    body.position.y.value += TOMB_SWIM_HEIGHT.value / 2;
    body.old.y.value += TOMB_SWIM_HEIGHT.value / 2;
    TombProbe probe = tomb_probe(tomb, &body);
    tomb_lara_shift(tomb, &probe);
    tomb_lara_glance(tomb, &probe);
    if (probe.hit == TOMB_HIT_FRONT && abs(pitch->value) > TOMB_SWIM_GLANCE.value) {
        pitch->value += (pitch->value > 0 ? 1 : -1) * TOMB_SWIM_PITCH_RATE.value;
    } else if (probe.hit == TOMB_HIT_TOP && !tern_unit_less(*pitch, TOMB_DIVE_PITCH)) {
        pitch->value -= TOMB_SWIM_PITCH_RATE.value;
    } else if (probe.hit == TOMB_HIT_FRONT || probe.hit == TOMB_HIT_TOP_FRONT || probe.hit == TOMB_HIT_CLAMP) {
        lara->fall_speed = (TombSpeed){0};
    }
    if (probe.middle.floor.value < 0 && probe.hit != TOMB_HIT_CLAMP) {
        tomb_lara_snap(tomb, &probe);
        pitch->value += TOMB_SWIM_PITCH_RATE.value;
    }
}

const TombLaraRules tomb_water_rules = {
    [TOMB_STATE_TREAD] = {.name = "tread", tread, tomb_lara_collide_swimming, .dying = TOMB_STATE_DROWNED},
    [TOMB_STATE_SWIM] = {.name = "swim", swim, tomb_lara_collide_swimming, .dying = TOMB_STATE_DROWNED},
    [TOMB_STATE_GLIDE] = {.name = "glide", glide, tomb_lara_collide_swimming, .dying = TOMB_STATE_DROWNED},
    [TOMB_STATE_DIVE] = {.name = "dive", dive, tomb_lara_collide_swimming},
};
