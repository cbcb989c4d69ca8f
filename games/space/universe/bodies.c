// What can be asked of a body.
#include "universe.h"

int64_t space_moment(double moments)
{
    return (int64_t)tern_dclamp(moments, 0, 0x1p53);
}

SpaceState space_conic_at(const SpaceConic *conic, int64_t moment)
{
    return space_kepler(conic->state, conic->mu, ((double)moment - (double)conic->epoch) / SPACE_RATE, NULL);
}

double space_air_density(const SpaceAir *air, double altitude)
{
    return altitude < air->height && air->density > 0
               ? air->density * tern_dexp(-TERN_MAX(altitude, 0) / air->scale_height)
               : 0;
}

uint32_t space_body_count(const SpaceUniverse *universe)
{
    return TERN_MIN(universe->body_count, (uint32_t)SPACE_MAX_BODIES);
}

static uint32_t known(const SpaceUniverse *universe, uint32_t body)
{
    return body < space_body_count(universe) ? body : SPACE_SUN;
}

const SpaceBody *space_body(const SpaceUniverse *universe, uint32_t index)
{
    return &universe->bodies[known(universe, index)];
}

uint32_t space_around(const SpaceUniverse *universe, uint32_t body)
{
    return 2 * known(universe, body);
}

uint32_t space_surface(const SpaceUniverse *universe, uint32_t body)
{
    return space_around(universe, body) + 1;
}

SpaceState space_body_from(const SpaceUniverse *universe, uint32_t body, uint32_t from, int64_t moment)
{
    SpaceState sum = {{0, 0, 0}, {0, 0, 0}};
    uint32_t ends[2] = {known(universe, body), known(universe, from)};
    while (ends[0] != ends[1]) {
        // A parent comes before its children, so the later of the two cannot be their common ancestor.
        const size_t later = ends[1] > ends[0];
        const SpaceBody *step = &universe->bodies[ends[later]];
        const SpaceState state = moment == universe->now ? step->state : space_conic_at(&step->orbit, moment);
        sum.position = tern_dvec3_add_scaled(sum.position, state.position, later ? -1 : 1);
        sum.velocity = tern_dvec3_add_scaled(sum.velocity, state.velocity, later ? -1 : 1);
        ends[later] = step->parent < ends[later] ? step->parent : SPACE_SUN;
    }
    return sum;
}

TernDQuat space_body_turn(const SpaceBody *body, int64_t moment)
{
    return tern_dquat_from_axis_angle(tern_dvec3(0, 0, 1), body->turn + body->spin * ((double)moment / SPACE_RATE));
}

TernDVec3 space_body_wind(const SpaceBody *body, TernDVec3 position)
{
    return tern_dvec3(-body->spin * position.y, body->spin * position.x, 0);
}

double space_height_above_ground(const SpaceBody *body, TernDVec3 position, int64_t moment)
{
    const TernDVec3 up = tern_dquat_rotate(tern_dquat_inverse(space_body_turn(body, moment)), position);
    const double ground = space_ground_height(&body->shape, tern_dvec3_normalize(up));
    const bool at_sea = ground < 0 && body->shape.landscape == SPACE_LANDSCAPE_CONTINENTS;
    return tern_dvec3_length(position) - body->shape.radius - (at_sea ? 0 : ground);
}

double space_body_ceiling(const SpaceBody *body)
{
    const double room = 500; // For the craft itself.
    return body->shape.radius + TERN_MAX(body->air.height, body->shape.relief + room);
}

TernDVec3 space_pull(double mu, TernDVec3 position)
{
    const double distance = tern_dvec3_length(position);
    return tern_dvec3_scale(position, distance > 0 ? -mu / (distance * distance * distance) : 0);
}

// A body's own pull on itself is zero, so this serves for the bodies too.
TernDVec3 space_perturbation(const SpaceUniverse *universe, uint32_t body, TernDVec3 position, int64_t moment)
{
    TernDVec3 sum = {0, 0, 0};
    for (uint32_t other = 0; universe->n_body && other < space_body_count(universe); other++) {
        const TernDVec3 centre = space_body_from(universe, body, other, moment).position;
        const TernDVec3 there = tern_dvec3_add(centre, position);
        if (other != known(universe, body) && tern_dvec3_length(there) > 1) {
            const double mu = universe->bodies[other].mu;
            sum = tern_dvec3_add(sum, tern_dvec3_sub(space_pull(mu, there), space_pull(mu, centre)));
        }
    }
    return sum;
}
