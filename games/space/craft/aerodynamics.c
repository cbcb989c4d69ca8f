// What air and water do to a craft.
#include "../flight/flight.h"
#include "wiring.h"

#include <tern/physics.h>

#define SIDE_DRAG 0.6f // The coefficient of a cylinder across the flow.
#define FIN_LIFT 2.5f  // A fin's coefficient of lift, for each radian.
#define REEFED 0.3f    // How far a parachute opens above this height.
#define REEFING_HEIGHT 1000
#define OPENING_SECONDS 5

TERN_SYSTEM(measure_air, write(SpaceAirflow, airflow), write(SpaceCraft, craft), read(SpaceFlight, flight),
            res(SpaceUniverse, universe))
{
    const SpaceBody *body = space_body(universe, flight->body);
    const TernDVec3 through = tern_dvec3_sub(flight->state.velocity, space_body_wind(body, flight->state.position));
    const TernDQuat inward = tern_dquat_inverse(flight->attitude);
    const double density =
        space_air_density(&body->air, tern_dvec3_length(flight->state.position) - body->shape.radius);
    airflow->density = flight->regime != SPACE_REGIME_LANDED ? (float)density : 0;
    airflow->velocity = tern_vec3_from_dvec3(tern_dquat_rotate(inward, through));
    airflow->spin =
        tern_vec3_from_dvec3(tern_dquat_rotate(inward, tern_dvec3_sub(flight->spin, tern_dvec3(0, 0, body->spin))));
    craft->pressure = (float)(0.5 * density * tern_dvec3_dot(through, through));
}

// Half the density times the area times the speed, against `velocity`.
static void resist(TernWorld *world, TernEntity craft, TernVec3 position, TernVec3 velocity, float density_area_speed)
{
    const float damping = 0.5f * density_area_speed;
    if (damping > 0) {
        tern_send(world, (SpaceLoad, .craft = craft, .position = position, .force = tern_vec3_scale(velocity, -damping),
                          .damping = damping));
    }
}

typedef struct Flow {
    float density;
    TernVec3 velocity; // Of a point of the craft through the air.
} Flow;

#define IN_AIR world(world), lookup(SpaceAirflow), lookup(SpaceCraft), send(SpaceLoad)

static Flow flow_at(const TernWorld *world, TernEntity entity, TernVec3 position)
{
    const SpaceAirflow *airflow = tern_get(world, entity, SpaceAirflow);
    const SpaceCraft *craft = tern_get(world, entity, SpaceCraft);
    if (!airflow || !craft) {
        return (Flow){0};
    }
    const TernVec3 turning = tern_vec3_cross(airflow->spin, tern_vec3_sub(position, craft->center));
    return (Flow){airflow->density, tern_vec3_add(airflow->velocity, turning)};
}

TERN_SYSTEM(drag, entity(self), read(SpaceAirflow, airflow), read(SpaceCraft, craft), world(world), send(SpaceLoad))
{
    resist(world, self, craft->center, airflow->velocity,
           airflow->density * airflow->drag_area * tern_vec3_length(airflow->velocity));
}

TERN_SYSTEM(cross_wind, read(SpacePart, part), read(SpaceFitting, fitting), IN_AIR)
{
    const Flow flow = flow_at(world, fitting->craft, fitting->position);
    if (flow.density > 0 && part->mounting == SPACE_MOUNT_STACK) {
        const TernVec3 across = {flow.velocity.x, 0, flow.velocity.z};
        resist(world, fitting->craft, fitting->position, across,
               flow.density * SIDE_DRAG * 2 * part->radius * part->height * tern_vec3_length(across));
    }
}

TERN_SYSTEM(fins, read(SpaceFin, fin), read(SpaceFitting, fitting), IN_AIR)
{
    const TernVec3 position = tern_vec3_add(fitting->position, tern_quat_rotate(fitting->rotation, fin->center));
    const TernVec3 normal = tern_quat_rotate(fitting->rotation, tern_vec3(0, 0, 1));
    const Flow flow = flow_at(world, fitting->craft, position);
    resist(world, fitting->craft, position, tern_vec3_scale(normal, tern_vec3_dot(flow.velocity, normal)),
           flow.density * FIN_LIFT * fin->area * tern_vec3_length(flow.velocity));
}

TERN_SYSTEM(parachutes, write(SpaceParachute, chute), read(SpaceFitting, fitting), lookup(SpaceFlight),
            lookup(TernTransform), send(SpaceEffect), IN_AIR)
{
    const SpaceFlight *flight = tern_get(world, fitting->craft, SpaceFlight);
    const TernTransform *transform = tern_get(world, fitting->craft, TernTransform);
    if (!chute->armed || !flight || !transform) {
        return;
    }
    const Flow flow = flow_at(world, fitting->craft, fitting->position);
    const float speed = tern_vec3_length(flow.velocity), was = chute->open;
    const bool fills = flow.density > SPACE_CHUTE_DENSITY && (was > 0 || speed < SPACE_CHUTE_SPEED) && speed > 1.5f;
    const float wanted = !fills ? 0 : flight->height > REEFING_HEIGHT ? REEFED : 1;
    // A falling point has its parachutes at once, and must still have them when it turns rigid.
    const float pace = flight->regime == SPACE_REGIME_RIGID ? 1.0f / (OPENING_SECONDS * SPACE_RATE) : 1;
    chute->open = tern_move_toward(was, wanted, pace);
    if (speed > 1) {
        chute->trail = tern_quat_rotate(transform->rotation, tern_vec3_scale(flow.velocity, -1 / speed));
    }
    if (was == 0 && chute->open > 0) {
        const TernAffine place = tern_transform_matrix(transform);
        tern_send(world, (SpaceEffect, .what = SPACE_CHUTE_OPENS, .craft = fitting->craft,
                          .position = tern_affine_point(&place, fitting->position), .size = 1));
    }
    resist(world, fitting->craft, fitting->position, flow.velocity,
           flow.density * chute->drag_area * chute->open * chute->open * speed);
}

// Every craft floats, with its centre of mass at the waterline.
TERN_SYSTEM(float_at_sea, write(TernBody, body), read(SpaceCraft, craft), read(SpaceFlight, flight),
            res(SpaceUniverse, universe))
{
    const float depth = tern_max(craft->upper.x - craft->lower.x, 1);
    const float under = tern_clamp(0.5f - (float)flight->height / depth, 0, 1);
    if (flight->at_sea && under > 0 && universe->frame.grounded) {
        const TernDVec3 pull = space_pull(space_body(universe, flight->body)->mu, flight->state.position);
        const TernVec3 down = tern_vec3_from_dvec3(tern_dquat_rotate(space_world_axes(universe), pull));
        const TernVec3 resisted = tern_vec3_add_scaled(tern_vec3_scale(down, 2), body->velocity, 5);
        body->force = tern_vec3_add_scaled(body->force, resisted, -under * craft->mass);
        body->angular_velocity = tern_vec3_scale(body->angular_velocity, 1 - 3 * under / SPACE_RATE);
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_add_set(app, "air", .after = {TERN_LABEL(measure_air)}, .before = {SPACE_LOADS});
    tern_add_system(app, measure_air);
    tern_add_system(app, drag, .sets = {"air"});
    tern_add_system(app, cross_wind, .sets = {"air"});
    tern_add_system(app, fins, .sets = {"air"});
    tern_add_system(app, parachutes, .sets = {"air"});
    return tern_add_system(app, float_at_sea, .sets = {"air"});
}

const TernFeature space_aerodynamics_feature = {.name = "aerodynamics", .setup = setup, .needs = {"flight"}};
