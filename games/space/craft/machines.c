// The machines, and the two loops that settle them in each tick. In the inner one, signals run from the helm through
// attitude hold to the valves. In the outer one, the feeds share out the fuel, and the signals run again.
#include "../flight/flight.h"
#include "steering.h"
#include "wiring.h"

#include <math.h>
#include <tern/physics.h>

static const SpaceLink *find_link(const TernWorld *world, TernEntity craft, uint32_t link)
{
    const SpaceWiring *wiring = tern_get(world, craft, SpaceWiring);
    const bool there = wiring && link != SPACE_LINK_NONE && link < tern_list_count(&wiring->links);
    return there ? &tern_list_items(world, &wiring->links)[link] : NULL;
}

double space_link(const TernWorld *world, TernEntity craft, uint32_t link)
{
    const SpaceLink *found = find_link(world, craft, link);
    return found ? found->value : 0;
}

TernVec3 space_links(const TernWorld *world, TernEntity craft, uint32_t first)
{
    return tern_vec3((float)space_link(world, craft, first), (float)space_link(world, craft, first + 1),
                     (float)space_link(world, craft, first + 2));
}

// Sends a signal, unless the link holds that value already. It also needs `send(SpaceSignal)`.
static void send_signal(TernWorld *world, TernEntity craft, uint32_t link, double value)
{
    const SpaceLink *found = find_link(world, craft, link);
    value = isfinite(value) ? value : 0;
    if (found && found->value != value) {
        tern_send(world, (SpaceSignal, .craft = craft, .link = link, .value = value));
    }
}

static void signal_axes(TernWorld *world, TernEntity craft, uint32_t first, TernVec3 values)
{
    send_signal(world, craft, first, tern_clamp(values.x, -1, 1));
    send_signal(world, craft, first + 1, tern_clamp(values.y, -1, 1));
    send_signal(world, craft, first + 2, tern_clamp(values.z, -1, 1));
}

#define MACHINE world(world), lookup(SpaceWiring), send(SpaceSignal)

static TernVec3 direction_of(const SpaceFitting *fitting)
{
    return tern_quat_rotate(fitting->rotation, tern_vec3(0, 1, 0));
}

static TernVec3 arm_of(const TernWorld *world, const SpaceFitting *fitting)
{
    const SpaceCraft *craft = tern_get(world, fitting->craft, SpaceCraft);
    return craft ? tern_vec3_sub(fitting->position, craft->center) : fitting->position;
}

static bool is_flown(const SpaceCraft *craft, const SpaceFlight *flight)
{
    return craft->crewed && flight->regime == SPACE_REGIME_RIGID;
}

// Before the loops.

TERN_SYSTEM(reset_authority, write(SpaceSteering, steering), write(SpaceCraft, craft))
{
    steering->authority = tern_vec3(steering->wheels, steering->wheels, steering->wheels);
    craft->full_thrust = 0;
}

TERN_SYSTEM(add_authority, read(SpaceThruster, thruster), read(SpaceFitting, fitting), optional(SpaceEngine, engine),
            world(world), lookup(SpaceWiring), write_lookup(SpaceSteering), write_lookup(SpaceCraft))
{
    SpaceSteering *steering = tern_edit(world, fitting->craft, SpaceSteering);
    SpaceCraft *craft = tern_edit(world, fitting->craft, SpaceCraft);
    const bool ready = engine ? engine->lit : space_link(world, fitting->craft, SPACE_LINK_RCS) != 0;
    if (!steering || !craft || !ready || space_link(world, fitting->craft, thruster->share.link) == 0) {
        return;
    }
    const TernVec3 arm = arm_of(world, fitting), direction = direction_of(fitting), still = {0, 0, 0};
    craft->full_thrust += engine ? thruster->thrust * direction.y : 0;
    const TernVec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (size_t i = 0; i < TERN_COUNT(axes); i++) {
        const TernVec3 push =
            engine ? tern_vec3_scale(space_gimbal(arm, direction, engine->gimbal, axes[i]), thruster->output)
                   : tern_vec3_scale(direction, space_rcs_mix(arm, direction, axes[i], still));
        const float torque = thruster->thrust * tern_vec3_dot(tern_vec3_cross(arm, push), axes[i]);
        steering->authority = tern_vec3_add_scaled(steering->authority, axes[i], tern_max(torque, 0));
    }
}

// It takes hold of the attitude at which the craft comes to rest after the stick is let go.
TERN_SYSTEM(choose_attitude, write(SpaceSteering, steering), read(SpaceControls, controls), read(SpaceFlight, flight),
            read(TernTransform, transform), read(TernBody, body))
{
    const bool free = controls->hold != SPACE_HOLD_STEADY || tern_vec3_length(controls->stick) > 0 ||
                      flight->resting > 0 || tern_quat_angle(steering->held, transform->rotation) > 0.3f;
    steering->holding = !free && (steering->holding || tern_vec3_length(body->angular_velocity) < 0.01f);
    steering->held = steering->holding ? steering->held : transform->rotation;
}

// The inner loop.

TERN_SYSTEM(helm, entity(self), read(SpaceCraft, craft), read(SpaceControls, controls), read(SpaceFlight, flight),
            MACHINE)
{
    const SpaceControls *given = is_flown(craft, flight) ? controls : &(SpaceControls){0};
    send_signal(world, self, SPACE_LINK_THROTTLE, tern_clamp(given->throttle, 0, 1));
    send_signal(world, self, SPACE_LINK_RCS, given->rcs);
    signal_axes(world, self, SPACE_LINK_STICK, given->stick);
    signal_axes(world, self, SPACE_LINK_SHIFT, given->shift);
}

static TernVec3 error_to(TernQuat rotation, TernQuat wanted)
{
    const TernQuat turn = tern_quat_mul(tern_quat_inverse(rotation), wanted);
    return tern_vec3_scale(tern_vec3(turn.x, turn.y, turn.z), turn.w < 0 ? -2 : 2);
}

// While it is on, the stick asks for a rate, not a torque.
TERN_SYSTEM(attitude_hold, entity(self), read(SpaceCraft, craft), read(SpaceControls, controls),
            read(SpaceSteering, steering), read(SpaceFlight, flight), read(TernTransform, transform),
            optional(TernBody, body), optional(SpaceManeuver, maneuver), res(SpaceUniverse, universe), MACHINE)
{
    TernVec3 turn = space_links(world, self, SPACE_LINK_STICK);
    const bool steered = tern_vec3_length(turn) > 0;
    if (body && controls->hold != SPACE_HOLD_OFF && is_flown(craft, flight) && (steered || flight->resting == 0)) {
        const TernVec3 agility = space_agility(steering->authority, craft->inertia);
        TernVec3 rates = tern_vec3_mul(turn, space_full_rates(agility));
        if (!steered && steering->holding) {
            rates = space_closing_rates(error_to(transform->rotation, steering->held), agility);
        } else if (!steered) {
            const TernDVec3 toward = tern_dquat_rotate(
                tern_dquat_inverse(flight->attitude), space_hold_direction(universe, flight, maneuver, controls->hold));
            rates = space_closing_rates(space_pointing_error(tern_vec3_from_dvec3(toward)), agility);
        }
        const TernVec3 spin = tern_quat_rotate(tern_quat_inverse(transform->rotation), body->angular_velocity);
        turn = space_turn_for(tern_vec3_sub(rates, spin), agility);
    }
    signal_axes(world, self, SPACE_LINK_TURN, turn);
}

TERN_SYSTEM(throttle, read(SpaceEngine, engine), read(SpaceThruster, thruster), read(SpaceFitting, fitting), MACHINE)
{
    send_signal(world, fitting->craft, thruster->valve.link,
                engine->lit ? space_link(world, fitting->craft, SPACE_LINK_THROTTLE) : 0);
}

TERN_SYSTEM(rcs_mixer, with(SpaceRcs), without(SpaceEngine), read(SpaceThruster, thruster), read(SpaceFitting, fitting),
            lookup(SpaceCraft), MACHINE)
{
    float valve = 0;
    if (space_link(world, fitting->craft, SPACE_LINK_RCS) != 0) {
        valve = space_rcs_mix(arm_of(world, fitting), direction_of(fitting),
                              space_links(world, fitting->craft, SPACE_LINK_TURN),
                              space_links(world, fitting->craft, SPACE_LINK_SHIFT));
    }
    send_signal(world, fitting->craft, thruster->valve.link, valve);
}

TERN_SYSTEM(gauge, read(SpaceTank, tank), read(SpaceFitting, fitting), MACHINE)
{
    send_signal(world, fitting->craft, tank->level.link, tank->fuel);
}

static void apply(TernWorld *world, const SpaceSignal *signal)
{
    SpaceWiring *wiring = tern_edit(world, signal->craft, SpaceWiring);
    if (wiring && signal->link < tern_list_count(&wiring->links)) {
        tern_list_items(world, &wiring->links)[signal->link].value = signal->value;
    }
}

TERN_SYSTEM(apply_signals, receive(SpaceSignal, signals, count), world(world), write_lookup(SpaceWiring))
{
    for (size_t i = 0; i < count; i++) {
        apply(world, &signals[i]);
    }
}

// The outer loop.

TERN_EVENT(SpaceSupply, (SpaceSignal, signal));

static void supply(TernWorld *world, TernEntity craft, SpacePort port, double value)
{
    if (find_link(world, craft, port.link) && isfinite(value) && space_link(world, craft, port.link) != value) {
        tern_send(world, (SpaceSupply, .signal = {craft, port.link, value}));
    }
}

TERN_SYSTEM(fuel_flow, entity(self), read(SpaceWiring, wiring), world(world), lookup(SpaceWiring), send(SpaceSupply))
{
    const SpaceLink *links = tern_list_items(world, &wiring->links);
    for (size_t f = 0; f < tern_list_count(&wiring->feeds); f++) {
        double asked = 0, held = 0;
        for (size_t i = 0; i < tern_list_count(&wiring->links); i++) {
            if (links[i].feed == f + 1) {
                asked += links[i].value * links[i].flow / SPACE_RATE;
                held += links[i].flow == 0 ? links[i].value : 0;
            }
        }
        const SpaceFeed *feed = &tern_list_items(world, &wiring->feeds)[f];
        supply(world, self, feed->share, held <= 0 ? 0 : asked > held ? held / asked : 1);
        supply(world, self, feed->draw, held <= 0 ? 0 : asked > held ? 1 : asked / held);
    }
}

TERN_SYSTEM(apply_supplies, receive(SpaceSupply, supplies, count), world(world), write_lookup(SpaceWiring))
{
    for (size_t i = 0; i < count; i++) {
        apply(world, &supplies[i].signal);
    }
}

// After the loops.

TERN_SYSTEM(open_valves, write(SpaceThruster, thruster), read(SpaceFitting, fitting), optional(SpaceEngine, engine),
            world(world), lookup(SpaceWiring), lookup(SpaceCraft), lookup(TernTransform), send(SpaceEffect))
{
    const double valve = space_link(world, fitting->craft, thruster->valve.link);
    const bool was_burning = thruster->output > 0;
    thruster->output = (float)(valve * space_link(world, fitting->craft, thruster->share.link));
    if (!engine) {
        return;
    }
    thruster->deflection = space_gimbal(arm_of(world, fitting), direction_of(fitting), engine->lit ? engine->gimbal : 0,
                                        space_links(world, fitting->craft, SPACE_LINK_TURN));
    if (was_burning ? thruster->output == 0 && valve > 0 : thruster->output > 0) {
        const TernAffine place = tern_world_transform(world, fitting->craft);
        tern_send(world, (SpaceEffect, .what = was_burning ? SPACE_FLAMEOUT : SPACE_IGNITION, .craft = fitting->craft,
                          .position = tern_affine_point(&place, fitting->position), .size = thruster->radius));
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_add_loop(app, .name = "settle_fuel", .limit = 8);
    tern_add_loop(app, .name = "settle_signals", .loop = "settle_fuel", .limit = 16);
    tern_add_queue(app, SpaceSignal, "settle_signals");
    tern_add_queue(app, SpaceSupply, "settle_fuel");

    tern_add_system(app, reset_authority, .before = {TERN_LABEL(add_authority)});
    tern_add_system(app, add_authority, .before = {"settle_fuel"});
    tern_add_system(app, choose_attitude, .before = {"settle_fuel"});
    tern_add_system(app, helm, .loop = "settle_signals");
    tern_add_system(app, attitude_hold, .loop = "settle_signals");
    tern_add_system(app, throttle, .loop = "settle_signals");
    tern_add_system(app, rcs_mixer, .loop = "settle_signals");
    tern_add_system(app, gauge, .loop = "settle_signals");
    tern_add_system(app, apply_signals);
    tern_add_system(app, fuel_flow, .loop = "settle_fuel", .after = {"settle_signals"});
    tern_add_system(app, apply_supplies);
    return tern_add_system(app, open_valves, .after = {"settle_fuel"}, .labels = {SPACE_VALVES});
}

const TernFeature space_machines_feature = {.name = "machines", .setup = setup, .needs = {"flight"}};
