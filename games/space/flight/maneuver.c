// Planned burns, the directions that a pilot steers by, and orders.
#include "regimes.h"

#include <math.h>

enum {
    MOST_PATCHES = 8
};

bool space_is_low(const SpaceUniverse *universe, const SpaceFlight *flight)
{
    const SpaceBody *body = space_body(universe, flight->body);
    const double altitude = tern_dvec3_length(flight->state.position) - body->shape.radius;
    return altitude < TERN_MAX(body->air.height / 3, body->shape.relief + 3000);
}

// x prograde, y normal and z outward, onto the axes that never turn.
static TernDVec3 along_orbit(SpaceState state, TernDVec3 amounts)
{
    const TernDVec3 prograde = tern_dvec3_normalize(state.velocity);
    const TernDVec3 normal = tern_dvec3_normalize(tern_dvec3_cross(state.position, state.velocity));
    const TernDVec3 sum = tern_dvec3_add_scaled(tern_dvec3_scale(prograde, amounts.x), normal, amounts.y);
    return tern_dvec3_add_scaled(sum, tern_dvec3_cross(prograde, normal), amounts.z);
}

TernDVec3 space_hold_direction(const SpaceUniverse *universe, const SpaceFlight *flight, const SpaceManeuver *maneuver,
                               SpaceHold hold)
{
    const TernDVec3 none = {0, 0, 0};
    const bool low = space_is_low(universe, flight);
    SpaceState state = flight->state;
    if (low && (hold == SPACE_HOLD_PROGRADE || hold == SPACE_HOLD_RETROGRADE)) {
        state.velocity =
            tern_dvec3_sub(state.velocity, space_body_wind(space_body(universe, flight->body), state.position));
    }
    const bool moving = tern_dvec3_length(state.velocity) > 1;
    switch (hold) {
    case SPACE_HOLD_PROGRADE:
        return moving ? tern_dvec3_normalize(state.velocity) : none;
    case SPACE_HOLD_RETROGRADE:
        // A lander that has stopped, or begins to climb, stays upright.
        return low && (!moving ||
                       (tern_dvec3_length(state.velocity) < 10 && tern_dvec3_dot(state.velocity, state.position) > 0))
                   ? tern_dvec3_normalize(state.position)
                   : tern_dvec3_scale(tern_dvec3_normalize(state.velocity), -1);
    case SPACE_HOLD_NORMAL:
    case SPACE_HOLD_ANTINORMAL:
        return along_orbit(state, tern_dvec3(0, hold == SPACE_HOLD_NORMAL ? 1 : -1, 0));
    case SPACE_HOLD_OUTWARD:
    case SPACE_HOLD_INWARD:
        return tern_dvec3_scale(low ? tern_dvec3_normalize(state.position) : along_orbit(state, tern_dvec3(0, 0, 1)),
                                hold == SPACE_HOLD_OUTWARD ? 1 : -1);
    case SPACE_HOLD_MANEUVER:
        return maneuver && tern_dvec3_length(maneuver->left) > 0.1 ? tern_dvec3_normalize(maneuver->left) : none;
    default:
        return none;
    }
}

// The conic that the craft will be on, begun anew at that moment.
static SpacePatch patch_at(const SpaceUniverse *universe, const SpaceFlight *flight, int64_t moment)
{
    SpacePatch patches[MOST_PATCHES];
    const size_t count = space_predict(universe, flight->body, &flight->orbit, universe->now, patches, MOST_PATCHES);
    moment = TERN_MAX(moment, universe->now);
    size_t i = 0;
    while (i + 1 < count && patches[i].until <= moment) {
        i++;
    }
    return (SpacePatch){.body = patches[i].body,
                        .conic = {space_conic_at(&patches[i].conic, moment), moment, patches[i].conic.mu},
                        .from = moment};
}

SpacePatch space_after_maneuver(const SpaceUniverse *universe, const SpaceFlight *flight, const SpaceManeuver *maneuver)
{
    SpacePatch patch = patch_at(universe, flight, maneuver->moment);
    patch.conic.state.velocity = tern_dvec3_add(patch.conic.state.velocity, maneuver->left);
    return patch;
}

SpaceManeuver space_plan(const SpaceUniverse *universe, const SpaceFlight *flight, int64_t moment, TernDVec3 plan)
{
    const SpacePatch patch = patch_at(universe, flight, moment);
    SpaceState state = patch.conic.state;
    const TernDVec3 burn = along_orbit(state, plan);
    state.velocity = tern_dvec3_add(state.velocity, burn);
    return (SpaceManeuver){moment, plan, burn, patch.body, space_energy(state, patch.conic.mu)};
}

static void obey(TernWorld *world, const SpaceOrder *order, SpacePilot *pilot)
{
    const SpaceUniverse *universe = tern_resource(world, SpaceUniverse);
    const int64_t moment = space_moment((double)order->moment);
    if (order->kind == SPACE_ORDER_WARP_UNTIL && moment > universe->now) {
        pilot->warp_until = moment;
    } else if (order->kind == SPACE_ORDER_FLY && space_is_whole(world, order->craft)) {
        pilot->craft = order->craft;
    }
    if (!space_is_whole(world, pilot->craft)) {
        return;
    }
    if (order->kind == SPACE_ORDER_PLAN && isfinite(tern_dvec3_length(order->plan))) {
        *tern_edit(world, pilot->craft, SpaceManeuver) =
            space_plan(universe, tern_get(world, pilot->craft, SpaceFlight), moment, order->plan);
        tern_enable(world, pilot->craft, SpaceManeuver);
    } else if (order->kind == SPACE_ORDER_CANCEL) {
        tern_disable(world, pilot->craft, SpaceManeuver);
    } else if (order->kind == SPACE_ORDER_HOLD) {
        tern_edit(world, pilot->craft, SpaceControls)->hold = order->hold;
    }
}

TERN_SYSTEM(take_orders, write_world(world), receive(SpaceOrder, orders, count))
{
    SpaceUniverse *universe = tern_edit_resource(world, SpaceUniverse);
    universe->now = space_moment((double)universe->now); // Before the tick's first sum with it.
    for (size_t i = 0; i < count; i++) {
        obey(world, &orders[i], tern_edit_resource(world, SpacePilot));
    }
}

// A burn of minutes is not the instant one that was planned, and loses some of its speed to gravity. One along the path
// therefore goes on until the orbit is as large as planned.
TERN_SYSTEM(count_burn, write(SpaceManeuver, maneuver), read(SpaceCraft, craft), read(SpaceFlight, flight))
{
    if (craft->thrust == 0) {
        return;
    }
    const TernDVec3 felt = tern_dquat_rotate(flight->attitude, tern_dvec3_from_vec3(craft->felt));
    maneuver->left = tern_dvec3_add_scaled(maneuver->left, felt, -1.0 / SPACE_RATE);
    const TernDVec3 way = tern_dvec3_normalize(maneuver->left);
    const double along = tern_dvec3_dot(flight->state.velocity, way);
    const double square = along * along + 2 * (maneuver->energy - space_energy(flight->state, flight->orbit.mu));
    if (flight->body == maneuver->body && tern_dabs(maneuver->plan.x) > 0.9 * tern_dvec3_length(maneuver->plan) &&
        tern_dabs(along) > 0.7 * tern_dvec3_length(flight->state.velocity) && square > 0.25 * along * along) {
        maneuver->left = tern_dvec3_scale(way, copysign(tern_dsqrt(square), along) - along);
    }
}

bool space_maneuver_setup(TernApp *app)
{
    return tern_add_system(app, take_orders, .stage = TERN_PRE_UPDATE, .labels = {SPACE_ORDERS}) &&
           tern_add_system(app, count_burn, .stage = TERN_POST_UPDATE, .after = {SPACE_ADVANCE});
}
