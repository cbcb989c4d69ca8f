// Time warp: when it may run, and how fast on the way to a moment.
#include "regimes.h"

#define WARNING_SECONDS 30 // Warp ends so long before a manoeuvre's burn should begin.

int64_t space_warp_rate(uint32_t level)
{
    static const int64_t rates[SPACE_WARP_LEVELS] = {1, 2, 4, 10, 50, 100, 1000, 10000, 100000};
    return rates[TERN_MIN(level, SPACE_WARP_LEVELS - 1u)];
}

void space_stop_warp(SpacePilot *pilot, SpaceWarpStop why, uint64_t tick)
{
    pilot->warp = 0;
    pilot->warp_until = 0;
    pilot->stop = why;
    pilot->stop_tick = tick;
}

static SpaceWarpStop what_forbids(const TernWorld *world, const SpaceUniverse *universe, TernEntity entity)
{
    const SpaceFlight *flight = tern_get(world, entity, SpaceFlight);
    const SpaceCraft *craft = tern_get(world, entity, SpaceCraft);
    const SpaceControls *controls = tern_get(world, entity, SpaceControls);
    if (!flight || !craft || !controls) {
        return universe->frame.grounded ? SPACE_WARP_FREE : SPACE_WARP_TOO_LOW;
    }
    if ((craft->crewed && controls->stage) || space_is_under_power(craft, controls)) {
        return SPACE_WARP_THRUSTING;
    }
    const bool high =
        tern_dvec3_length(flight->state.position) >= space_body_ceiling(space_body(universe, flight->body));
    return high || flight->resting >= SPACE_AT_REST ? SPACE_WARP_FREE : SPACE_WARP_TOO_LOW;
}

// The moment that warp must not pass. Zero if there is none.
static int64_t deadline(const TernWorld *world, const SpacePilot *pilot, int64_t now)
{
    int64_t until = pilot->warp_until;
    const SpaceCraft *craft = tern_get(world, pilot->craft, SpaceCraft);
    if (craft && tern_enabled(world, pilot->craft, SpaceManeuver)) {
        const SpaceManeuver *maneuver = tern_get(world, pilot->craft, SpaceManeuver);
        const double burn =
            craft->full_thrust > 0 ? tern_dvec3_length(maneuver->left) * craft->mass / craft->full_thrust : 0;
        const double lead = (tern_dclamp(burn / 2, 0, 1e4) + WARNING_SECONDS) * SPACE_RATE;
        const int64_t warning = space_moment((double)maneuver->moment - lead);
        until = warning > now && (until <= 0 || warning < until) ? warning : until;
    }
    return until;
}

TERN_SYSTEM(govern_warp, write_res(SpacePilot, pilot), res(SpaceUniverse, universe), res(TernTime, time), world(world),
            lookup(SpaceFlight), lookup(SpaceCraft), lookup(SpaceControls), lookup(SpaceManeuver))
{
    const int64_t until = deadline(world, pilot, universe->now), left = until > 0 ? until - universe->now : INT64_MAX;
    pilot->warp = pilot->warp_until > 0 ? SPACE_WARP_LEVELS - 1 : TERN_MIN(pilot->warp, SPACE_WARP_LEVELS - 1u);
    // It slows down as it comes near.
    while (pilot->warp > SPACE_FIRST_RAILS_LEVEL && space_warp_rate(pilot->warp) * 4 > left) {
        pilot->warp--;
    }
    pilot->step = 1;
    if (pilot->warp < SPACE_FIRST_RAILS_LEVEL) {
        if (pilot->warp > 0 && left == 1) {
            space_stop_warp(pilot, SPACE_WARP_ARRIVED, time->tick);
        }
        return;
    }
    const SpaceWarpStop why = left <= 0 ? SPACE_WARP_ARRIVED : what_forbids(world, universe, pilot->craft);
    if (why == SPACE_WARP_FREE) {
        pilot->step = TERN_MIN(space_warp_rate(pilot->warp), left);
        pilot->warp_until = pilot->step == left ? until : pilot->warp_until;
        return;
    }
    // A player who asks for one level too many keeps the last one.
    const bool refused = pilot->warp_until <= 0 && pilot->warp == SPACE_FIRST_RAILS_LEVEL && why != SPACE_WARP_ARRIVED;
    const SpaceFlight *flight = tern_get(world, pilot->craft, SpaceFlight);
    space_stop_warp(pilot, why, time->tick);
    pilot->warp = refused && flight && flight->regime == SPACE_REGIME_RIGID ? SPACE_FIRST_RAILS_LEVEL - 1 : 0;
}

bool space_warp_setup(TernApp *app)
{
    return tern_add_system(app, govern_warp, .stage = TERN_PRE_UPDATE, .after = {SPACE_ORDERS},
                           .before = {SPACE_REGIMES});
}
