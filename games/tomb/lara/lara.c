// Lara's tick, and what other things ask of her.
#include "../things/things.h"
#include "../world/sounds.h"
#include "../world/triggers.h"
#include "rules.h"

enum {
    MOST_STEPS_TO_A_STATE = 256,
    FURTHEST = 1 << 28, ///< From the origin, on each axis.
};

void tomb_lara_start(Tomb *tomb)
{
    TombItem *lara = tomb->lara;
    bool wet = tomb_is_water(tomb, lara->room);
    *tomb->her = (TombLara){.medium = wet ? TOMB_UNDER_WATER : TOMB_ON_LAND,
                            .air = TOMB_LARA_AIR,
                            .move_angle = lara->rotation.y,
                            .old = lara->position,
                            .arms.target = TOMB_NONE};
    tomb_lara_force(tomb, wet ? TOMB_ANIM_TREAD : TOMB_ANIM_STAND, 0, wet ? TOMB_STATE_TREAD : TOMB_STATE_STAND);
    lara->health = TOMB_LARA_HEALTH;
    lara->speed = lara->fall_speed = (TombSpeed){0};
    lara->rotation.x = lara->rotation.z = (TombAngle){0};
    lara->airborne = false;
}

int32_t tomb_lara_animation(const Tomb *tomb)
{
    return tomb_animation_number(tomb, tomb->lara);
}

int32_t tomb_lara_frame(const Tomb *tomb)
{
    return tomb_frame_number(tomb, tomb->lara);
}

void tomb_lara_step(Tomb *tomb)
{
    tomb_animate_lara(tomb, tomb->her->move_angle, &tomb->her->leap);
}

bool tomb_lara_enter(Tomb *tomb, TombLaraState state)
{
    TombItem item = *tomb->lara;
    TombLara her = *tomb->her;
    tomb->lara->goal = (int32_t)state;
    for (int i = 0; i < MOST_STEPS_TO_A_STATE; i++) {
        tomb_lara_step(tomb);
        if (tomb->lara->state == (int32_t)state) {
            return true;
        }
    }
    *tomb->lara = item;
    *tomb->her = her;
    return false;
}

bool tomb_lara_can_be_pushed(const Tomb *tomb)
{
    return tomb->her->medium == TOMB_ON_LAND && !tomb_lara_rule(tomb)->anchored;
}

void tomb_lara_push_to(Tomb *tomb, TombLength x, TombLength z)
{
    TombLength3 *at = &tomb->lara->position, *old = &tomb->her->old;
    at->x = x;
    at->z = z;
    TombProbeDesc body = tomb_lara_body(tomb, TOMB_PROBE_ANY, TOMB_STEP_MOST, (TombLength){0});
    body.facing = tomb_bearing(tern_unit_sub(x, old->x), tern_unit_sub(z, old->z));
    if (tomb_probe(tomb, &body).hit != TOMB_HIT_NONE) {
        at->x = old->x;
        at->z = old->z;
    } else {
        *old = *at;
        tomb_lara_find_room(tomb, TOMB_LARA_WAIST);
    }
}

void tomb_lara_hurt(Tomb *tomb, TombHealth damage)
{
    TombHealth *health = &tomb->lara->health;
    if (health->value > 0) {
        *health = tern_unit_less(damage, *health) ? tern_unit_sub(*health, damage) : (TombHealth){0};
    }
}

void tomb_lara_strike(Tomb *tomb, TombLength3 from)
{
    static const int32_t by_quarter[] = {0, 2, 1, 3};
    const TombLength3 way = tomb_point_sub(from, tomb->lara->position);
    const TombAngle side = tomb_nearest_axis(tomb_angle_between(tomb->lara->rotation.y, tomb_bearing(way.x, way.z)));
    if (!tomb->her->flinch) {
        tomb_sound(tomb, TOMB_LARA_GRUNT, tomb->lara);
    }
    tomb->her->flinch = TOMB_ANIM_FLINCH + by_quarter[(uint16_t)side.value >> 14];
    tomb->her->struck = true;
}

static void flinch(Tomb *tomb)
{
    TombLara *her = tomb->her;
    const bool shows = her->struck && tomb_lara_can_be_pushed(tomb) && !tomb->lara->airborne;
    her->flinch = shows ? her->flinch : 0;
    her->flinch_time.value = shows ? tomb_within(her->flinch_time.value + 1LL, 0, TOMB_FLINCH_TIME.value) : 0;
    her->struck = false;
}

/// A save may hold any number, and the rules' arithmetic must not overflow.
static void keep_in_range(Tomb *tomb)
{
    TombItem *lara = tomb->lara;
    TombLara *her = tomb->her;
    int32_t *shorts[] = {&lara->speed.value,      &lara->fall_speed.value, &lara->rotation.x.value,
                         &lara->rotation.z.value, &her->turn_rate.value,   &her->head.x.value,
                         &her->head.y.value,      &her->leap.value,        &her->air.value};
    for (size_t i = 0; i < TERN_COUNT(shorts); i++) {
        *shorts[i] = tomb_within(*shorts[i], INT16_MIN, INT16_MAX);
    }
    int32_t *lengths[] = {&lara->position.x.value, &lara->position.y.value, &lara->position.z.value};
    for (size_t i = 0; i < TERN_COUNT(lengths); i++) {
        *lengths[i] = tomb_within(*lengths[i], -FURTHEST, FURTHEST);
    }
    if (her->medium != TOMB_UNDER_WATER && her->medium != TOMB_AT_SURFACE) {
        her->medium = TOMB_ON_LAND;
    }
}

static void take_input(Tomb *tomb)
{
    const TombLaraRule *rule = tomb_lara_rule(tomb);
    TombItem *lara = tomb->lara;
    TombLara *her = tomb->her;
    // Not every animation that occupies her hands has the command that frees them.
    if (her->hands == TOMB_HANDS_BUSY &&
        (lara->state == TOMB_STATE_TREAD || tomb_lara_within(tomb, TOMB_ANIM_STAND, 0, 0))) {
        her->hands = TOMB_HANDS_FREE;
    }
    her->looking = false;
    tomb->camera->wish = rule->view;
    if (her->medium == TOMB_AT_SURFACE) {
        tomb->camera->wish.elevation = TOMB_SURFACE_ELEVATION;
    }
    if (rule->dying && lara->health.value <= 0) {
        lara->goal = (int32_t)rule->dying;
    } else if (rule->input) {
        rule->input(tomb);
    }
    tomb_lara_relax(tomb);
}

static void move_on_land(Tomb *tomb)
{
    TombAngle3 *rotation = &tomb->lara->rotation;
    tomb_lara_ease(&rotation->z, TOMB_LEAN_DECAY);
    tomb_lara_ease(&tomb->her->turn_rate, TOMB_TURN_DECAY);
    rotation->y = tomb_turn(rotation->y, tomb->her->turn_rate);
    tomb_lara_step(tomb);
    // A vault moves her up and forward at once, and the ledge may belong to the room above.
    TombLength3 risen = {tomb->her->old.x, tomb->lara->position.y, tomb->her->old.z};
    if (!tomb->lara->airborne && tern_unit_less(risen.y, tomb->her->old.y)) {
        risen.y = tern_unit_add(risen.y, TOMB_LARA_WAIST);
        tomb->lara->room = tomb_find_cell(tomb, tomb->lara->room, risen).room;
    }
}

static void collide(Tomb *tomb)
{
    const TombLaraRule *rule = tomb_lara_rule(tomb);
    if (rule->footing != TOMB_FOOTING_KEPT) {
        tomb->lara->airborne = rule->footing == TOMB_FOOTING_AIRBORNE;
    }
    if (rule->footing == TOMB_FOOTING_GROUNDED) {
        tomb->lara->fall_speed = (TombSpeed){0};
    }
    if (rule->collide) {
        rule->collide(tomb);
    }
}

/// From her position to the point that says which room she is in.
static TombLength core(const Tomb *tomb)
{
    TombMedium medium = tomb->her->medium;
    return medium == TOMB_ON_LAND ? TOMB_LARA_WAIST : medium == TOMB_AT_SURFACE ? TOMB_SURFACE_DEPTH : (TombLength){0};
}

static TombHeights heights_at(const Tomb *tomb, TombLength3 at)
{
    at.y = tern_unit_add(at.y, core(tomb));
    return tomb_heights(tomb, tomb->lara->room, at);
}

static bool is_open(const Tomb *tomb, TombLength3 at)
{
    TombHeights heights = heights_at(tomb, at);
    int32_t lowest = at.y.value - (tomb->her->medium == TOMB_ON_LAND ? TOMB_STEP_MOST.value : 0);
    return heights.floor.value != TOMB_WALL_Y && heights.floor.value >= lowest &&
           heights.ceiling.value <= at.y.value + core(tomb).value;
}

/// Shifts and the moves of animations are not probed, so where one has ended in something solid she goes back.
static void stay_in_the_open(Tomb *tomb, TombLength3 before)
{
    TombLength3 *at = &tomb->lara->position, level = {before.x, at->y, before.z};
    if (is_open(tomb, *at)) {
        return;
    }
    if (is_open(tomb, level)) {
        *at = level;
    } else if (is_open(tomb, before)) {
        *at = before;
    }
}

void tomb_lara_tick(Tomb *tomb)
{
    TombItem *lara = tomb->lara;
    TombLara *her = tomb->her;
    keep_in_range(tomb);
    TombLength3 before = lara->position;
    tomb_lara_meet_water(tomb);
    her->old = lara->position;
    take_input(tomb);
    if (her->medium == TOMB_ON_LAND) {
        move_on_land(tomb);
    } else {
        tomb_lara_swim(tomb);
    }
    tomb_collide_things(tomb);
    collide(tomb);
    stay_in_the_open(tomb, before);

    TombHeights heights = heights_at(tomb, lara->position);
    lara->room = heights.room;
    flinch(tomb);
    tomb_arms_tick(tomb);
    tomb_test_triggers(tomb, heights.floor.value == lara->position.y.value);
    her->dead_for = lara->health.value > 0 ? (TombTicks){0} : tern_unit_add(her->dead_for, (TombTicks){1});
}

TERN_SYSTEM(move_lara, TOMB_RULES(world))
{
    Tomb tomb;
    if (tomb_open(world, &tomb)) {
        tomb_lara_tick(&tomb);
    }
}

static bool set_up(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, move_lara, .sets = {TOMB_LARA}) && tomb_inventory_setup(app);
}

const TernFeature tomb_lara_feature = {.name = "tomb_lara_rules", .setup = set_up};
