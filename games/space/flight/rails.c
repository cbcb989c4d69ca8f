// Craft that are not rigid bodies: on a conic, falling as a point, or fixed to the ground. Each event falls on a whole
// moment that does not depend on how many moments a tick takes.
#include "../craft/wiring.h"
#include "regimes.h"

#define GENTLE 12.0 // The fastest fall that a point survives, in m/s.
#define STEEPEST 3  // No ground rises by more than this for each metre.

void space_sound_ground(const SpaceUniverse *universe, SpaceFlight *flight, int64_t moment)
{
    const SpaceBody *body = space_body(universe, flight->body);
    const double radius = tern_dvec3_length(flight->state.position), altitude = radius - body->shape.radius;
    const bool low = radius < space_body_ceiling(body) && altitude < 4 * body->shape.relief;
    flight->height = low ? space_height_above_ground(body, flight->state.position, moment) : altitude;
    flight->at_sea = low && body->shape.landscape == SPACE_LANDSCAPE_CONTINENTS && flight->height == altitude;
}

void space_land(const SpaceUniverse *universe, SpaceFlight *flight, int64_t moment)
{
    const TernDQuat back = tern_dquat_inverse(space_body_turn(space_body(universe, flight->body), moment));
    const TernDVec3 site = tern_dquat_rotate(back, flight->state.position);
    flight->site = (SpaceMotion){.point = space_point(&universe->tree, space_surface(universe, flight->body), site),
                                 .rotation = tern_dquat_normalize(tern_dquat_mul(back, flight->attitude))};
    flight->regime = SPACE_REGIME_LANDED;
    flight->resting = TERN_MAX(flight->resting, (uint32_t)SPACE_AT_REST);
}

void space_follow_ground(const SpaceUniverse *universe, SpaceFlight *flight)
{
    const uint32_t around = space_around(universe, flight->body);
    const SpaceMotion motion =
        space_convert(&universe->tree, space_surface(universe, flight->body), around, flight->site);
    flight->state = (SpaceState){space_metres(&universe->tree, around, motion.point), motion.velocity};
    flight->orbit = (SpaceConic){flight->state, universe->now, space_body(universe, flight->body)->mu};
    flight->attitude = motion.rotation;
    flight->spin = motion.spin;
}

// One moment by leapfrog, with the drag taken implicitly so that it cannot turn the craft round. Returns its air speed.
static double fall_once(const SpaceBody *body, SpaceState *state, SpaceBluntness bluntness)
{
    const double dt = 1.0 / SPACE_RATE;
    state->position = tern_dvec3_add_scaled(state->position, state->velocity, dt / 2);
    const TernDVec3 wind = space_body_wind(body, state->position);
    const TernDVec3 through = tern_dvec3_sub(state->velocity, wind);
    const double speed = tern_dvec3_length(through);
    const double density = space_air_density(&body->air, tern_dvec3_length(state->position) - body->shape.radius);
    const bool chutes = density > SPACE_CHUTE_DENSITY && speed < SPACE_CHUTE_SPEED;
    const double braking = 0.5 * density * (bluntness.hull + (chutes ? bluntness.chutes : 0)) * speed * dt;
    const TernDVec3 pulled = tern_dvec3_add_scaled(through, space_pull(body->mu, state->position), dt);
    state->velocity = tern_dvec3_add_scaled(wind, pulled, 1 / (1 + braking));
    state->position = tern_dvec3_add_scaled(state->position, state->velocity, dt / 2);
    return speed;
}

static void fall(const SpaceUniverse *universe, SpaceFlight *flight, SpaceBluntness bluntness, int64_t until,
                 SpaceRun *run)
{
    const SpaceBody *body = space_body(universe, flight->body);
    const double ceiling = space_body_ceiling(body);
    double clear = 0; // How far it can go before the ground, which is slow to ask, could be near.
    while (run->until < until && flight->regime == SPACE_REGIME_FALLING) {
        const double speed = fall_once(body, &flight->state, bluntness);
        run->until++;
        clear -= (speed + 1) / SPACE_RATE;
        if (!(clear > 0)) {
            const double height =
                space_height_above_ground(body, flight->state.position, run->until) - bluntness.standing;
            clear = height / (STEEPEST + 1);
            if (!(height > 0)) {
                run->impact = speed <= GENTLE ? 0 : speed > GENTLE ? speed : 1; // Also for what is not a number.
                flight->touchdown = (float)speed;
                flight->attitude = space_upright(flight->state.position);
                flight->state.position = tern_dvec3_add_scaled(flight->state.position,
                                                               tern_dvec3_normalize(flight->state.position), -height);
                space_land(universe, flight, run->until);
            }
        }
        if (tern_dvec3_length(flight->state.position) > ceiling) {
            flight->regime = SPACE_REGIME_ORBITING;
        }
    }
    flight->orbit = (SpaceConic){flight->state, run->until, body->mu};
}

static void kick(const SpaceUniverse *universe, SpaceFlight *flight, int64_t moment, double moments)
{
    const TernDVec3 pull = space_perturbation(universe, flight->body, flight->state.position, moment);
    flight->state.velocity = tern_dvec3_add_scaled(flight->state.velocity, pull, moments / SPACE_RATE);
    flight->orbit = (SpaceConic){flight->state, moment, flight->orbit.mu};
}

// Among n bodies the conic takes the main pull, and the others' comes as a kick at each end of a short stride.
static void coast(const SpaceUniverse *universe, SpaceFlight *flight, int64_t until, SpaceRun *run)
{
    const SpaceBody *body = space_body(universe, flight->body);
    SpacePatch patch = {.body = flight->body, .from = run->until, .until = until};
    if (universe->n_body) {
        const double seconds = space_period(body->mu, tern_dvec3_length(flight->state.position)) / 200;
        patch.until = TERN_MIN(until, patch.from + (int64_t)tern_dclamp(seconds * SPACE_RATE, SPACE_RATE, 0x1p40));
    }
    const double first_kick = (double)(patch.until - patch.from) / 2;
    if (universe->n_body) {
        kick(universe, flight, patch.from, first_kick);
    }
    patch.conic = flight->orbit;
    space_find_end(universe, space_body_ceiling(body), &patch);
    flight->state = space_conic_at(&flight->orbit, patch.until);
    if (universe->n_body) {
        kick(universe, flight, patch.until, (double)(patch.until - patch.from) - first_kick);
    }
    if (patch.end == SPACE_PATCH_CEILING) {
        flight->regime = SPACE_REGIME_FALLING;
    } else if (patch.end != SPACE_PATCH_OPEN) {
        space_change_body(universe, flight, patch.next_body, patch.until);
    }
    run->until = patch.until;
    run->end = patch.end != SPACE_PATCH_OPEN ? patch.end : run->end;
}

SpaceRun space_run(const SpaceUniverse *universe, SpaceFlight *flight, SpaceBluntness bluntness, int64_t until,
                   bool stops)
{
    SpaceRun run = {.until = universe->now, .end = SPACE_PATCH_OPEN};
    while (run.until < until && run.impact == 0 && !(stops && run.end != SPACE_PATCH_OPEN)) {
        if (flight->regime == SPACE_REGIME_ORBITING) {
            coast(universe, flight, until, &run);
        } else if (flight->regime == SPACE_REGIME_FALLING) {
            fall(universe, flight, bluntness, until, &run);
        } else {
            run.until = until;
        }
    }
    return run;
}
