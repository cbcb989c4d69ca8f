// What the settled valves do: push, and drain the tanks. These systems share nothing but data.
#include "../flight/flight.h"
#include "wiring.h"

#include <tern/physics.h>

double space_fuel_flow(double thrust, double isp)
{
    return isp > 0 ? thrust / (isp * SPACE_G0) : 0;
}

TERN_SYSTEM(drain_fuel, write(SpaceTank, tank), read(SpaceFitting, fitting), world(world), lookup(SpaceWiring))
{
    tank->fuel -= tank->fuel * space_link(world, fitting->craft, tank->draw.link);
}

// Physics describes a body anew when one of its colliders is written, so those that have not changed are left alone.
TERN_SYSTEM(weigh_tanks, entity(self), read(SpaceBallast, ballast), read(SpaceFitting, fitting), world(world),
            lookup(SpacePart), lookup(SpaceTank), write_lookup(TernCollider))
{
    const SpacePart *part = tern_get(world, fitting->part, SpacePart);
    const SpaceTank *tank = tern_get(world, fitting->part, SpaceTank);
    const TernCollider *collider = tern_get(world, self, TernCollider);
    const float mass = part && tank ? (float)((part->dry_mass + tank->fuel) * ballast->share) : 0;
    if (collider && mass > 0 && collider->mass != mass) {
        tern_edit(world, self, TernCollider)->mass = mass;
    }
}

TERN_SYSTEM(thrust, read(SpaceThruster, thruster), read(SpaceFitting, fitting), world(world), send(SpaceLoad))
{
    if (thruster->output > 0) {
        const TernVec3 along = tern_quat_rotate(fitting->rotation, tern_vec3(0, 1, 0));
        const TernVec3 direction = tern_vec3_normalize(tern_vec3_add(along, thruster->deflection));
        tern_send(world, (SpaceLoad, .craft = fitting->craft, .position = fitting->position,
                          .force = tern_vec3_scale(direction, thruster->thrust * thruster->output)));
    }
}

TERN_SYSTEM(turn_wheels, entity(self), write(TernBody, body), read(SpaceSteering, steering),
            read(TernTransform, transform), world(world), lookup(SpaceWiring))
{
    const TernVec3 turn = tern_quat_rotate(transform->rotation, space_links(world, self, SPACE_LINK_TURN));
    body->torque = tern_vec3_add_scaled(body->torque, turn, steering->wheels);
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_add_system(app, thrust, .after = {SPACE_VALVES}, .before = {SPACE_LOADS});
    tern_add_system(app, turn_wheels, .after = {SPACE_VALVES});
    tern_add_system(app, drain_fuel, .after = {SPACE_VALVES});
    return tern_add_system(app, weigh_tanks, .after = {TERN_LABEL(drain_fuel)});
}

const TernFeature space_propulsion_feature = {.name = "propulsion", .setup = setup, .needs = {"machines"}};
