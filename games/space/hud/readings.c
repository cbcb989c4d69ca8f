#include "readings.h"

#include <math.h>

SpaceApsides space_next_apsides(SpaceState state, double mu)
{
    const double since = space_since_periapsis(state, mu), period = space_elements(state, mu).period;
    return (SpaceApsides){since < 0 ? -since : period - since, period / 2 - since};
}

bool space_is_circle(const SpaceElements *orbit)
{
    return orbit->apoapsis - orbit->periapsis < 100;
}

double space_burn_seconds(const SpaceStages *stages, double delta_v)
{
    double seconds = 0;
    for (uint32_t i = 0; i < stages->count && delta_v > 0; i++) {
        const SpaceStage *stage = &stages->stages[i];
        if (stage->delta_v > delta_v) {
            // By the rocket equation, the share of the stage's fuel that this takes.
            const double kept = stage->end_mass / stage->mass;
            return seconds + stage->seconds * (1 - tern_dexp(tern_dln(kept) * delta_v / stage->delta_v)) / (1 - kept);
        }
        seconds += stage->seconds;
        delta_v -= stage->delta_v;
    }
    return delta_v > 0 ? INFINITY : seconds;
}

double space_seconds_between(int64_t from, int64_t until)
{
    return ((double)until - (double)from) / SPACE_RATE;
}

int64_t space_moment_after(int64_t moment, double seconds)
{
    return (int64_t)tern_dclamp((double)moment + seconds * SPACE_RATE + 0.5, 0, 0x1p53);
}

// How far the craft's box reaches below its centre.
static double depth_of(const SpaceCraft *craft, TernDQuat attitude, TernDVec3 up)
{
    const TernVec3 way = tern_vec3_from_dvec3(tern_dquat_rotate(tern_dquat_inverse(attitude), up));
    const TernVec3 lowest = tern_vec3_min(tern_vec3_mul(tern_vec3_sub(craft->lower, craft->center), way),
                                          tern_vec3_mul(tern_vec3_sub(craft->upper, craft->center), way));
    return -(lowest.x + lowest.y + lowest.z);
}

static void read_motion(SpaceReadings *now)
{
    const SpaceState state = now->flight->state;
    const double radius = tern_dvec3_length(state.position);
    const TernDVec3 up = tern_dvec3_normalize(state.position);
    now->low = space_is_low(now->universe, now->flight);
    now->landed = now->flight->clamped || now->flight->regime == SPACE_REGIME_LANDED || now->flight->resting > 20;
    const TernDVec3 velocity =
        now->low ? tern_dvec3_sub(state.velocity, space_body_wind(now->body, state.position)) : state.velocity;
    now->speed = tern_dvec3_length(velocity);
    now->climb = tern_dvec3_dot(velocity, up);
    now->drift = tern_dvec3_length(tern_dvec3_add_scaled(velocity, up, -now->climb));
    now->altitude = radius - now->body->shape.radius;
    now->height = now->landed ? 0 : fmax(now->flight->height - depth_of(now->craft, now->flight->attitude, up), 0);
    now->gravity = now->body->mu / (radius * radius);
    now->orbit = space_elements(state, now->body->mu);
    now->next =
        space_is_circle(&now->orbit) ? (SpaceApsides){INFINITY, INFINITY} : space_next_apsides(state, now->body->mu);
}

SpaceReadings space_read(const TernWorld *world)
{
    SpaceReadings now = {.universe = tern_resource(world, SpaceUniverse), .pilot = tern_resource(world, SpacePilot)};
    const TernEntity entity = now.pilot ? now.pilot->craft : (TernEntity){0};
    now.flight = tern_get(world, entity, SpaceFlight);
    now.controls = tern_get(world, entity, SpaceControls);
    now.craft = now.universe && now.flight && now.controls ? tern_get(world, entity, SpaceCraft) : NULL;
    if (!now.craft) {
        return now;
    }
    now.body = space_body(now.universe, now.flight->body);
    space_stages_of_craft(world, entity, &now.stages);
    read_motion(&now);
    now.maneuver = tern_enabled(world, entity, SpaceManeuver) ? tern_get(world, entity, SpaceManeuver) : NULL;
    if (now.maneuver) {
        now.burn_left = tern_dvec3_length(now.maneuver->left);
        now.burn_seconds = space_burn_seconds(&now.stages, now.burn_left);
        const double early = space_burn_seconds(&now.stages, fmin(now.burn_left, now.stages.delta_v) / 2);
        now.burn_in = space_seconds_between(now.universe->now, now.maneuver->moment) - early;
    }
    return now;
}

const char *space_situation(const SpaceReadings *now)
{
    const SpaceBody *body = now->body;
    if (now->landed) {
        return now->flight->clamped ? "On the pad" : now->flight->at_sea ? "Afloat" : "Landed";
    }
    if (now->orbit.periapsis < space_body_ceiling(body)) {
        return space_air_density(&body->air, now->altitude) > 0 ? "In the air" : "Suborbital";
    }
    return now->orbit.apoapsis > body->influence && body->influence > 0 ? "Escaping" : "In orbit";
}
