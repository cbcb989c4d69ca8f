// What moves a rigid craft: the loads that its parts send, and gravity as the frame feels it.
#include "../craft/steering.h"
#include "../craft/wiring.h"
#include "regimes.h"

#include <tern/physics.h>

#define ROLLING_RESISTANCE 0.25f // Of loose soil: the force against rolling, over the weight.

typedef struct Sum {
    TernVec3 force, torque;
    float braking, turn_braking; // The shares of the speed and of the spin that one step would take.
} Sum;

static void add_load(Sum *sum, const SpaceCraft *craft, const SpaceLoad *load, float air_speed)
{
    const TernVec3 arm = tern_vec3_sub(load->position, craft->center);
    sum->force = tern_vec3_add(sum->force, load->force);
    sum->torque = tern_vec3_add(sum->torque, tern_vec3_cross(arm, load->force));
    sum->braking += load->damping / (SPACE_RATE * craft->mass);
    const TernVec3 lever = tern_vec3_cross(arm, tern_vec3_normalize(load->force));
    const TernVec3 give = space_agility(tern_vec3_mul(lever, lever), craft->inertia);
    // In a fast flow it is also a spring, which a step must not swing too far.
    const float swing = tern_max(1, air_speed / (2 * SPACE_RATE * tern_max(tern_vec3_length(arm), 0.1f)));
    sum->turn_braking += load->damping / SPACE_RATE * (give.x + give.y + give.z) * swing;
}

// Resistance is limited so that it cannot reverse the motion that causes it, as a parachute's would.
TERN_SYSTEM(apply_loads, entity(self), write(TernBody, body), write(SpaceCraft, craft), write(SpaceJolt, jolt),
            read(SpaceAirflow, airflow), read(TernTransform, transform), receive(SpaceLoad, loads, count))
{
    Sum push = {0}, drag = {0};
    for (size_t i = 0; i < count; i++) {
        if (tern_entity_equal(loads[i].craft, self)) {
            add_load(loads[i].damping > 0 ? &drag : &push, craft, &loads[i], tern_vec3_length(airflow->velocity));
        }
    }
    const TernVec3 force = tern_vec3_add_scaled(push.force, drag.force, 1 / tern_max(drag.braking, 1));
    const TernVec3 torque = tern_vec3_add_scaled(push.torque, drag.torque, 1 / tern_max(drag.turn_braking, 1));
    body->force = tern_vec3_add(body->force, tern_quat_rotate(transform->rotation, force));
    body->torque = tern_vec3_add(body->torque, tern_quat_rotate(transform->rotation, torque));
    craft->thrust = tern_vec3_length(push.force);
    craft->felt = tern_vec3_scale(force, 1 / craft->mass);
    *jolt = (SpaceJolt){tern_vec3_scale(body->velocity, -1), tern_vec3_scale(body->angular_velocity, -1)};
}

// A falling frame takes the pull at its origin away, and leaves the tide. A grounded one adds those of its turning.
TERN_SYSTEM(gravity, write(TernBody, body), read(SpaceFlight, flight), res(SpaceUniverse, universe))
{
    const SpaceFrame *frame = &universe->frame;
    const SpaceBody *centre = space_body(universe, frame->body);
    const TernDVec3 position = flight->body == frame->body ? flight->state.position : frame->state.position;
    TernDVec3 pull = space_pull(centre->mu, position);
    if (frame->grounded) {
        const TernDVec3 wind = space_body_wind(centre, position);
        const TernDVec3 swept = tern_dvec3_add_scaled(wind, tern_dvec3_sub(flight->state.velocity, wind), 2);
        pull = tern_dvec3_sub(pull, space_body_wind(centre, swept));
    } else {
        pull = tern_dvec3_sub(pull, space_pull(centre->mu, frame->state.position));
        pull = tern_dvec3_add(pull, space_perturbation(universe, frame->body, position, universe->now));
    }
    body->gravity = tern_vec3_from_dvec3(tern_dquat_rotate(space_world_axes(universe), pull));
}

// The solver's ground is hard, so a tank on its side would roll to and fro in a crater for ever.
TERN_SYSTEM(resist_rolling, write(TernBody, body), read(SpaceCraft, craft), read(SpaceControls, controls),
            read(SpaceFlight, flight), read(TernTransform, transform))
{
    if (flight->touchdown > 0 && !flight->at_sea && !space_is_under_power(craft, controls)) {
        const TernVec3 axis = tern_quat_rotate(transform->rotation, tern_vec3(0, 1, 0));
        const float weight = craft->mass * tern_vec3_length(body->gravity);
        const float most = ROLLING_RESISTANCE * weight * (craft->upper.x - craft->lower.x) / 2;
        const float stopping = tern_vec3_dot(body->angular_velocity, axis) * craft->inertia.y * SPACE_RATE;
        body->torque = tern_vec3_add_scaled(body->torque, axis, -tern_clamp(stopping, -most, most));
    }
}

bool space_forces_setup(TernApp *app)
{
    return tern_add_system(app, apply_loads, .labels = {SPACE_LOADS}) && tern_add_system(app, gravity) &&
           tern_add_system(app, resist_rolling, .after = {TERN_LABEL(gravity)});
}
