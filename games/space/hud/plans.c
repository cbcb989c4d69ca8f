#include "plans.h"

#include <math.h>

#define LEAD_SECONDS 90.0 // Time to turn.
#define NEAR_ENOUGH 200.0 // Metres.

SpaceRoute space_route(const SpaceUniverse *universe, const SpaceFlight *flight, const SpaceManeuver *maneuver)
{
    const SpacePatch start = maneuver
                                 ? space_after_maneuver(universe, flight, maneuver)
                                 : (SpacePatch){.body = flight->body, .conic = flight->orbit, .from = universe->now};
    SpaceRoute route;
    route.count = space_predict(universe, start.body, &start.conic, start.from, route.patches, SPACE_ROUTE_PATCHES);
    return route;
}

const SpacePatch *space_patch_at(const SpaceRoute *route, int64_t moment)
{
    size_t i = 0;
    while (i + 1 < route->count && route->patches[i].until <= moment) {
        i++;
    }
    return &route->patches[i];
}

int64_t space_find_apsis(const SpaceUniverse *universe, const SpaceRoute *route, int64_t from, bool highest)
{
    for (const SpacePatch *patch = space_patch_at(route, from); patch < route->patches + route->count; patch++) {
        const int64_t start = TERN_MAX(from, patch->from);
        const SpaceState state = space_conic_at(&patch->conic, start);
        const SpaceApsides next = space_next_apsides(state, patch->conic.mu);
        const double seconds = highest ? next.apoapsis : next.periapsis;
        const bool clear = highest || space_elements(state, patch->conic.mu).periapsis >
                                          space_body(universe, patch->body)->shape.radius;
        if (isfinite(seconds) && clear &&
            (patch->end == SPACE_PATCH_OPEN || seconds < space_seconds_between(start, patch->until))) {
            return space_moment_after(start, seconds);
        }
    }
    return -1;
}

TernDVec3 space_plan_circle(const SpaceRoute *route, int64_t moment)
{
    const SpaceConic *conic = &space_patch_at(route, moment)->conic;
    const SpaceState state = space_conic_at(conic, moment);
    const double speed = tern_dvec3_length(state.velocity);
    const double wanted = space_circular_speed(conic->mu, tern_dvec3_length(state.position));
    const double sine = tern_dvec3_dot(tern_dvec3_normalize(state.position), tern_dvec3_normalize(state.velocity));
    return tern_dvec3(wanted * tern_dsqrt(fmax(1 - sine * sine, 0)) - speed, 0, -wanted * sine);
}

uint32_t space_trip_goal(const SpaceUniverse *universe, const SpaceFlight *flight)
{
    for (uint32_t i = 1; flight->body != SPACE_SUN && i < space_body_count(universe); i++) {
        if (universe->bodies[i].parent == flight->body) {
            return i;
        }
    }
    const uint32_t parent = space_body(universe, flight->body)->parent;
    return parent < space_body_count(universe) ? parent : SPACE_SUN;
}

typedef struct Trip {
    const SpaceUniverse *universe;
    const SpaceFlight *flight;
    uint32_t goal;
    double periapsis;
} Trip;

// Seconds from now, and m/s prograde, normal and outward.
typedef struct Guess {
    double values[4], miss;
} Guess;

static SpaceManeuver maneuver_of(const Trip *trip, const Guess *guess)
{
    return space_plan(trip->universe, trip->flight, space_moment_after(trip->universe->now, guess->values[0]),
                      tern_dvec3(guess->values[1], guess->values[2], guess->values[3]));
}

// How far the periapsis at the goal is from the one wanted. Outside its sphere, how near the path comes.
static double miss_of(const Trip *trip, const Guess *guess)
{
    const SpaceManeuver maneuver = maneuver_of(trip, guess);
    const SpaceRoute route = space_route(trip->universe, trip->flight, &maneuver);
    for (size_t i = 0; i < route.count; i++) {
        if (route.patches[i].body == trip->goal) {
            const SpaceConic *conic = &route.patches[i].conic;
            const SpaceElements orbit = space_elements(conic->state, conic->mu);
            const bool leaves = i == 1 && trip->goal < trip->flight->body && !(orbit.eccentricity < 1);
            return leaves ? 1e12 : tern_dabs(orbit.periapsis - trip->periapsis);
        }
    }
    const SpacePatch *patch = &route.patches[0];
    double nearest = 1e12;
    for (int i = 1; i <= 48 && trip->goal > patch->body; i++) {
        const int64_t moment =
            space_moment_after(patch->from, space_seconds_between(patch->from, patch->until) * i / 48);
        const TernDVec3 goal = space_body_from(trip->universe, trip->goal, patch->body, moment).position;
        nearest = fmin(nearest, tern_dvec3_distance(space_conic_at(&patch->conic, moment).position, goal));
    }
    return nearest;
}

static bool try_guess(const Trip *trip, Guess guess, Guess *best)
{
    guess.miss = guess.values[0] >= LEAD_SECONDS ? miss_of(trip, &guess) : INFINITY;
    const bool better = guess.miss < best->miss;
    *best = better ? guess : *best;
    return better;
}

// The speed that Hohmann's transfer needs at a distance from the craft's body.
static double departure_speed(const Trip *trip, double radius)
{
    const SpaceBody *own = space_body(trip->universe, trip->flight->body),
                    *goal = space_body(trip->universe, trip->goal);
    if (trip->goal > trip->flight->body) {
        const double far = tern_dvec3_length(goal->state.position);
        return space_circular_speed(own->mu, radius) + space_transfer(own->mu, radius, far).burns[0];
    }
    const double spare = space_transfer(goal->mu, tern_dvec3_length(own->state.position), trip->periapsis).burns[0];
    return tern_dsqrt(spare * spare + 2 * own->mu * (1 / radius - 1 / own->influence));
}

// Tries each value a step either way, and halves the steps when none is better.
static void refine(const Trip *trip, Guess *best, const double *steps)
{
    double scale = 1;
    for (int round = 0; round < 150 && scale > 1e-4 && best->miss > NEAR_ENOUGH; round++) {
        const Guess from = *best;
        bool better = false;
        for (size_t i = 0; i < 2 * TERN_COUNT(from.values); i++) {
            Guess guess = from;
            guess.values[i / 2] += (i % 2 ? -scale : scale) * steps[i / 2];
            better |= steps[i / 2] > 0 && try_guess(trip, guess, best);
        }
        scale *= better ? 1 : 0.5;
    }
}

static Guess find_departure(const Trip *trip, double period)
{
    Guess best = {{LEAD_SECONDS, 0, 0, 0}, INFINITY};
    // The window comes round a little less often than the craft does.
    for (int i = 0; i <= 130; i++) {
        const double seconds = 4 * LEAD_SECONDS + period * i / 120;
        const SpaceState state = space_conic_at(&trip->flight->orbit, space_moment_after(trip->universe->now, seconds));
        const double burn =
            departure_speed(trip, tern_dvec3_length(state.position)) - tern_dvec3_length(state.velocity);
        try_guess(trip, (Guess){{seconds, burn, 0, 0}, 0}, &best);
    }
    // It leaves its plane only if it must.
    refine(trip, &best, (const double[]){period / 240, 2, 0, 0});
    refine(trip, &best, (const double[]){period / 240, 2, 64, 0});
    return best;
}

static double cost_of(const Guess *guess)
{
    const double speed = tern_dvec3_length(tern_dvec3(guess->values[1], guess->values[2], guess->values[3]));
    return speed + (guess->miss > NEAR_ENOUGH ? guess->miss : 0);
}

// The cheapest of a few ways, soon or somewhat later.
static Guess find_correction(const Trip *trip)
{
    static const double ways[][4] = {{0, 16, 0, 0}, {0, 0, 0, 16}, {0, 16, 16, 16}};
    const SpacePatch first = space_route(trip->universe, trip->flight, NULL).patches[0];
    const double times[] = {LEAD_SECONDS, space_seconds_between(first.from, first.until) / 10};
    Guess best = {{LEAD_SECONDS, 0, 0, 0}, INFINITY};
    for (size_t i = 0; i < TERN_COUNT(ways) * TERN_COUNT(times); i++) {
        Guess guess = {{fmax(times[i / TERN_COUNT(ways)], LEAD_SECONDS), 0, 0, 0}, INFINITY};
        try_guess(trip, guess, &guess);
        refine(trip, &guess, ways[i % TERN_COUNT(ways)]);
        best = cost_of(&guess) < cost_of(&best) ? guess : best;
    }
    return best;
}

bool space_plan_trip(const SpaceUniverse *universe, const SpaceFlight *flight, uint32_t goal, SpaceManeuver *maneuver)
{
    const SpaceBody *there = space_body(universe, goal);
    const double height = there->air.density > 0 ? there->air.height / 3 : 100e3;
    const Trip trip = {universe, flight, goal, there->shape.radius + height};
    const SpaceElements orbit = space_elements(flight->state, flight->orbit.mu);
    const double far = goal > flight->body ? tern_dvec3_length(there->state.position) / 2
                                           : space_body(universe, flight->body)->influence;
    const Guess best =
        goal == flight->body || orbit.apoapsis > far ? find_correction(&trip) : find_departure(&trip, orbit.period);
    *maneuver = maneuver_of(&trip, &best);
    return best.miss < height / 2;
}
