// Finds burns that lead past the Moon, by trying them on the same prediction that the map shows.
#include "autopilot.h"

#include <math.h>

#define SPARE_SPEED 15.0 // Over Hohmann's, so that it meets the Moon before its apoapsis and small errors stay small.
#define NO_ENCOUNTER 1e9

typedef struct Search {
    const SpaceUniverse *universe;
    const SpaceFlight *flight;
    double periapsis;
    SpaceOrder base;
    double seconds; // What a unit of the search adds to the moment,
    TernDVec3 plan; // and to the burn.
} Search;

static SpaceOrder order_at(const Search *search, double x)
{
    SpaceOrder order = search->base;
    order.moment += (int64_t)(x * search->seconds * SPACE_RATE);
    order.plan = tern_dvec3_add_scaled(order.plan, search->plan, x);
    return order;
}

// How far the periapsis at the Moon is from the one that is wanted, on the side that its surface turns away from.
static double miss(const Search *search, double x)
{
    const SpaceOrder order = order_at(search, x);
    const SpaceManeuver maneuver = space_plan(search->universe, search->flight, order.moment, order.plan);
    const SpacePatch start = space_after_maneuver(search->universe, search->flight, &maneuver);
    SpacePatch patches[2];
    const size_t count = space_predict(search->universe, start.body, &start.conic, start.from, patches, 2);
    for (size_t i = 0; i < count; i++) {
        if (patches[i].body == SPACE_MOON) {
            const SpaceState state = patches[i].conic.state;
            const double side = tern_dvec3_cross(state.position, state.velocity).z;
            return tern_dabs(copysign(space_elements(state, patches[i].conic.mu).periapsis, side) - search->periapsis);
        }
    }
    return NO_ENCOUNTER;
}

// Scans from -`reach` to `reach`, and then ever more finely around the best. `price` makes it prefer a small x.
static double best_of(const Search *search, double reach, double price, double *cost)
{
    double best = 0;
    *cost = miss(search, 0);
    for (int round = 0, steps = 32; round < 7; round++, steps = 4) {
        const double centre = best;
        reach /= steps;
        for (int i = -steps; i <= steps; i++) {
            const double x = centre + i * reach, its = miss(search, x) + price * tern_dabs(x);
            if (its < *cost) {
                *cost = its;
                best = x;
            }
        }
    }
    return best;
}

SpaceOrder space_plan_transfer(const SpaceUniverse *universe, const SpaceFlight *flight, double periapsis)
{
    const double mu = space_body(universe, SPACE_EARTH)->mu, turn = 2 * TERN_DPI, reach = 400;
    const TernDVec3 own = flight->state.position, moon = space_body(universe, SPACE_MOON)->state.position;
    const double from = tern_dvec3_length(own), to = tern_dvec3_length(moon);
    const SpaceTransfer transfer = space_transfer(mu, from, to);
    const double lead = tern_datan2(tern_dvec3_cross(own, moon).z, tern_dvec3_dot(own, moon));
    const double lap = 1 / (1 / space_period(mu, from) - 1 / space_period(mu, to));
    double wait = (lead - transfer.lead) / turn * lap;
    wait += lap * ceil((2 * reach - wait) / lap);
    const Search search = {.universe = universe,
                           .flight = flight,
                           .periapsis = periapsis,
                           .base = {.kind = SPACE_ORDER_PLAN,
                                    .moment = universe->now + (int64_t)(tern_dclamp(wait, 0, 1e7) * SPACE_RATE),
                                    .plan = {transfer.burns[0] + SPARE_SPEED, 0, 0}},
                           .seconds = 1};
    double cost = 0;
    return order_at(&search, best_of(&search, reach, 0, &cost));
}

SpaceOrder space_plan_correction(const SpaceUniverse *universe, const SpaceFlight *flight, int64_t moment,
                                 double periapsis)
{
    Search along = {universe, flight, periapsis, {.kind = SPACE_ORDER_PLAN, .moment = moment}, 0, {1, 0, 0}},
           across = along;
    across.plan = tern_dvec3(0, 0, 1);
    double along_cost = 0, across_cost = 0;
    const double price = 100, x = best_of(&along, 100, price, &along_cost),
                 z = best_of(&across, 200, price, &across_cost);
    return along_cost < across_cost ? order_at(&along, x) : order_at(&across, z);
}
