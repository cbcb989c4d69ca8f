// Where a conic leads.
#include "regimes.h"

#include <math.h>

#define YEAR (365.25 * 86400)

enum {
    MOST_STRIDES = 4096
};

// The longest time for which a gap is sure to stay open, if it opens at `rate` and no pull beyond `pull` closes it.
static double safe_seconds(double gap, double rate, double pull)
{
    const double root = tern_dsqrt(rate * rate + 2 * pull * TERN_MAX(gap, 0));
    return rate < 0 ? 2 * TERN_MAX(gap, 0) / (root - rate) : (root + rate) / pull;
}

static double opening_rate(SpaceState state)
{
    return tern_dvec3_dot(tern_dvec3_normalize(state.position), state.velocity);
}

// What a conic could meet at all. A pull of zero means that it cannot.
typedef struct Hazards {
    double floor_pull, escape_pull;
    double moon_pulls[SPACE_MAX_BODIES];
    bool any;
} Hazards;

static Hazards hazards_of(const SpaceUniverse *universe, const SpacePatch *patch, double floor)
{
    const SpaceBody *body = space_body(universe, patch->body);
    const SpaceElements path = space_elements(patch->conic.state, patch->conic.mu);
    const double low = TERN_MAX(path.periapsis, 0.99 * floor), pull = body->mu / (low * low);
    Hazards hazards = {0};
    hazards.floor_pull = path.periapsis < floor ? pull : 0;
    hazards.escape_pull =
        body->influence > 0 && path.apoapsis > body->influence ? pull * (path.semi_latus / low + 1) : 0;
    hazards.any = hazards.floor_pull > 0 || hazards.escape_pull > 0;
    for (uint32_t i = 1; i < space_body_count(universe); i++) {
        const SpaceBody *moon = &universe->bodies[i];
        if (moon->parent == patch->body && i != patch->body) {
            const SpaceElements its = space_elements(moon->orbit.state, moon->orbit.mu);
            if (path.apoapsis > its.periapsis - moon->influence && path.periapsis < its.apoapsis + moon->influence) {
                hazards.moon_pulls[i] = pull + moon->orbit.mu / (its.periapsis * its.periapsis);
                hazards.any = true;
            }
        }
    }
    return hazards;
}

// Sets the patch's end if there is one at this moment, and returns for how long there will be none.
static double look(const SpaceUniverse *universe, const Hazards *hazards, double floor, int64_t moment,
                   SpacePatch *patch)
{
    const SpaceBody *body = space_body(universe, patch->body);
    const SpaceState state = space_conic_at(&patch->conic, moment);
    const double radius = tern_dvec3_length(state.position);
    double seconds = INFINITY;
    patch->end = SPACE_PATCH_OPEN;
    patch->next_body = patch->body;
    if (hazards->floor_pull > 0) {
        seconds = safe_seconds(radius - floor, opening_rate(state), hazards->floor_pull);
        patch->end = radius < floor ? SPACE_PATCH_CEILING : patch->end;
    }
    if (hazards->escape_pull > 0) {
        seconds = fmin(seconds, safe_seconds(body->influence - radius, -opening_rate(state), hazards->escape_pull));
        if (radius > body->influence) {
            patch->end = SPACE_PATCH_ESCAPE;
            patch->next_body = body->parent;
            seconds = 0;
        }
    }
    for (uint32_t i = 1; i < SPACE_MAX_BODIES; i++) {
        if (hazards->moon_pulls[i] > 0) {
            const SpaceState moon = space_body_from(universe, i, patch->body, moment);
            const SpaceState apart = {tern_dvec3_sub(state.position, moon.position),
                                      tern_dvec3_sub(state.velocity, moon.velocity)};
            const double gap = tern_dvec3_length(apart.position) - universe->bodies[i].influence;
            seconds = fmin(seconds, safe_seconds(gap, opening_rate(apart), hazards->moon_pulls[i]));
            if (gap < 0) {
                patch->end = SPACE_PATCH_ENCOUNTER;
                patch->next_body = i;
                seconds = 0;
            }
        }
    }
    return seconds;
}

// Each stride is the root of a parabola that stays below the gap, so it closes in as Newton's method does and can never
// pass a crossing, however brief.
void space_find_end(const SpaceUniverse *universe, double floor, SpacePatch *patch)
{
    const Hazards hazards = hazards_of(universe, patch, floor);
    patch->end = SPACE_PATCH_OPEN;
    patch->next_body = patch->body;
    int64_t moment = patch->from;
    for (int strides = 0; hazards.any && moment <= patch->until; strides++) {
        const double moments = look(universe, &hazards, floor, moment, patch) * SPACE_RATE;
        if (moment > patch->from && (patch->end != SPACE_PATCH_OPEN || strides == MOST_STRIDES)) {
            patch->until = moment;
            return;
        }
        moment += (int64_t)tern_dclamp(moments, 1, 0x1p53);
    }
    patch->end = SPACE_PATCH_OPEN;
    patch->next_body = patch->body;
}

uint32_t space_sphere_at(const SpaceUniverse *universe, uint32_t body, TernDVec3 position, int64_t moment)
{
    const SpaceBody *own = space_body(universe, body);
    if (own->influence > 0 && tern_dvec3_length(position) > own->influence) {
        return own->parent;
    }
    for (uint32_t i = 1; i < space_body_count(universe); i++) {
        const SpaceBody *moon = &universe->bodies[i];
        if (moon->parent == body && i != body &&
            tern_dvec3_distance(position, space_body_from(universe, i, body, moment).position) < moon->influence) {
            return i;
        }
    }
    return body;
}

void space_change_body(const SpaceUniverse *universe, SpaceFlight *flight, uint32_t body, int64_t moment)
{
    const SpaceState old = space_body_from(universe, flight->body, body, moment);
    flight->state = (SpaceState){tern_dvec3_add(flight->state.position, old.position),
                                 tern_dvec3_add(flight->state.velocity, old.velocity)};
    flight->orbit = (SpaceConic){flight->state, moment, space_body(universe, body)->mu};
    flight->body = body;
}

size_t space_predict(const SpaceUniverse *universe, uint32_t body, const SpaceConic *conic, int64_t from,
                     SpacePatch *patches, size_t capacity)
{
    SpaceFlight flight = {.body = body, .orbit = *conic};
    from = space_moment((double)from);
    for (size_t count = 0; count < capacity;) {
        const SpaceBody *centre = space_body(universe, flight.body);
        const double radius = tern_dvec3_length(space_conic_at(&flight.orbit, from).position);
        const double ceiling = space_body_ceiling(centre),
                     period = space_elements(flight.orbit.state, centre->mu).period;
        SpacePatch *patch = &patches[count++];
        *patch = (SpacePatch){.body = flight.body,
                              .conic = flight.orbit,
                              .from = from,
                              .until = from + (int64_t)(tern_dclamp(period, 1, 5 * YEAR) * SPACE_RATE)};
        space_find_end(universe, radius > ceiling ? ceiling : fmin(centre->shape.radius, radius - 1), patch);
        if (patch->next_body == patch->body) {
            return count;
        }
        from = patch->until;
        flight.state = space_conic_at(&flight.orbit, from);
        space_change_body(universe, &flight, patch->next_body, from);
    }
    return capacity;
}
