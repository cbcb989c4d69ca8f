#include "autopilot.h"

#include "../craft/steering.h"

#include <stdarg.h>
#include <stdio.h>

bool space_cockpit(SpaceCockpit *cockpit, TernWorld *world, SpaceMission *mission, TernQuery *engines)
{
    const SpacePilot *pilot = tern_resource(world, SpacePilot);
    *cockpit = (SpaceCockpit){.world = world,
                              .mission = mission,
                              .universe = tern_resource(world, SpaceUniverse),
                              .pilot = pilot,
                              .craft = tern_get(world, pilot->craft, SpaceCraft),
                              .flight = tern_get(world, pilot->craft, SpaceFlight),
                              .tick = tern_resource(world, TernTime)->tick};
    if (mission->outcome != SPACE_UNDER_WAY) {
        return false;
    }
    if (!cockpit->craft || !cockpit->flight || !cockpit->craft->crewed) {
        space_report(cockpit, SPACE_FAILURE, "The craft was lost");
        return false;
    }
    const SpaceState *state = &cockpit->flight->state;
    cockpit->body = space_body(cockpit->universe, cockpit->flight->body);
    cockpit->up = tern_dvec3_normalize(state->position);
    cockpit->radius = tern_dvec3_length(state->position);
    cockpit->climb = tern_dvec3_dot(cockpit->up, state->velocity);
    cockpit->acceleration = TERN_MAX(cockpit->craft->full_thrust / cockpit->craft->mass, 1e-3f);
    tern_each (SpaceEngines, row, engines) {
        if (tern_entity_equal(row.fitting->craft, pilot->craft)) {
            const bool fed = space_link(world, pilot->craft, row.thruster->share.link) > 0;
            ++*(!row.engine->lit ? &cockpit->unlit : fed ? &cockpit->burning : &cockpit->dry);
        }
    }
    return true;
}

static void drive(const SpaceCockpit *cockpit, const char *action, float value)
{
    tern_send(cockpit->world, (TernActionChange, .action = tern_hash_text(action), .value = value, .fleeting = true));
}

void space_press(const SpaceCockpit *cockpit, const char *action)
{
    drive(cockpit, action, 1);
}

void space_set_throttle(const SpaceCockpit *cockpit, double throttle)
{
    drive(cockpit, throttle > 0 ? "throttle_lever" : "throttle_cut", throttle > 0 ? (float)TERN_MIN(throttle, 1) : 1);
}

double space_steer(const SpaceCockpit *cockpit, TernDVec3 direction)
{
    const SpaceSteering *steering = tern_get(cockpit->world, cockpit->pilot->craft, SpaceSteering);
    const TernDVec3 own =
        tern_dquat_rotate(tern_dquat_inverse(cockpit->flight->attitude), tern_dvec3_normalize(direction));
    const TernVec3 error = space_pointing_error(tern_vec3_from_dvec3(own));
    if (steering) {
        const TernVec3 agility = space_agility(steering->authority, cockpit->craft->inertia);
        const TernVec3 rates = space_closing_rates(error, agility), full = space_full_rates(agility);
        drive(cockpit, "pitch", full.x > 0 ? rates.x / full.x : 0);
        drive(cockpit, "yaw", full.z > 0 ? -rates.z / full.z : 0);
    }
    return tern_vec3_length(error);
}

bool space_keep_engines(const SpaceCockpit *cockpit, uint64_t *last)
{
    const uint64_t answer = 4; // Ticks until a press shows in the engines.
    if (*last > 0 && cockpit->tick < *last + answer) {
        return true;
    }
    if (cockpit->burning == 0 ? cockpit->unlit > 0 : cockpit->dry > 0) {
        space_press(cockpit, "stage");
        *last = cockpit->tick;
    }
    return cockpit->burning > 0 || cockpit->unlit > 0;
}

void space_report(const SpaceCockpit *cockpit, SpaceOutcome outcome, const char *format, ...)
{
    SpaceMission *mission = cockpit->mission;
    *mission = (SpaceMission){.outcome = outcome, .end_tick = outcome == SPACE_UNDER_WAY ? 0 : cockpit->tick};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(mission->status, sizeof mission->status, format, arguments);
    va_end(arguments);
    if (outcome != SPACE_UNDER_WAY) {
        space_set_throttle(cockpit, 0);
    }
}
