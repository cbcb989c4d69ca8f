#include "starts.h"

#include "../parts/catalogue.h"
#include "regimes.h"

#include <stdio.h>
#include <tern/physics.h>

TERN_TAG(SpacePad);

static TernDVec3 above_site(const SpaceUniverse *universe, double height)
{
    return tern_dvec3(space_body(universe, SPACE_EARTH)->shape.radius + SPACE_SITE_HEIGHT + height, 0, 0);
}

TERN_SYSTEM(lay_pad, commands(world))
{
    // It reaches far into the ground, so that nothing gets under it.
    tern_spawn(world, (SpacePad),
               (TernCollider, .shape = TERN_SHAPE_BOX, .size = {SPACE_PAD_WIDTH, 4 * SPACE_PAD_HEIGHT, SPACE_PAD_WIDTH},
                .offset = {0, -SPACE_PAD_HEIGHT, 0}, .friction = 0.9f));
}

TERN_SYSTEM(keep_pad, entity(self), with(SpacePad), read(TernTransform, transform), res(SpaceUniverse, universe),
            commands(world), lookup(TernCollider))
{
    const SpacePose *earth = &space_body(universe, SPACE_EARTH)->pose;
    const TernDVec3 site = above_site(universe, 0);
    const TernVec3 position =
        tern_vec3_from_dvec3(tern_dvec3_add(earth->position, tern_dquat_rotate(earth->rotation, site)));
    const TernQuat rotation = tern_quat_from_dquat(tern_dquat_mul(earth->rotation, space_upright(site)));
    const bool near = universe->frame.grounded && tern_vec3_length(position) < 3000;
    if (near != tern_enabled(world, self, TernCollider)) {
        tern_entity_enable(world, self, TERN_TYPE(TernCollider), near);
    }
    if (near && (tern_vec3_distance(position, transform->position) > 1e-3f ||
                 tern_quat_angle(rotation, transform->rotation) > 1e-4f)) {
        tern_set(world, self, (TernTransform, .position = position, .rotation = rotation));
    }
}

static bool set_up_pad(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, lay_pad, .stage = TERN_STARTUP) && tern_add_system(app, keep_pad);
}

// Null, with the app failed, if the design could not be assembled.
static TernEntity commissioned(TernWorld *world, TernEntity craft, const char *name)
{
    if (tern_entity_is_null(craft)) {
        tern_fail(world, "%s", tern_error());
        return craft;
    }
    space_commission(world, craft, name);
    return craft;
}

TERN_SYSTEM(stand_on_pad, write_world(world))
{
    SpaceDesign design;
    const char *name = space_design_chosen(world, &design) ? design.name : "";
    const TernEntity craft = commissioned(world, space_assemble_chosen(world), name);
    if (!tern_entity_is_null(craft) && !tern_get(world, craft, SpaceCraft)->crewed) {
        tern_fail(world, "the craft \"%s\" has no helm; give it a capsule, a cabin or a probe core", name);
    } else if (!tern_entity_is_null(craft)) {
        space_put_on_ground(world, craft, SPACE_EARTH,
                            above_site(tern_resource(world, SpaceUniverse), SPACE_PAD_HEIGHT));
        tern_edit(world, craft, SpaceControls)->throttle = 1;
    }
}

// Eastward over the equator, in the morning.
static void circle_earth(TernWorld *world, double height)
{
    const SpaceBody *earth = space_body(tern_resource(world, SpaceUniverse), SPACE_EARTH);
    const SpaceElements circle = {.semi_latus = earth->shape.radius + height, .anomaly = -0.05};
    const SpaceState state = space_state_of(&circle, earth->mu);
    const TernEntity craft = commissioned(world, space_assemble_named(world, "moonshot"), "Moonshot");
    if (!tern_entity_is_null(craft)) {
        space_put_in_orbit(world, craft, SPACE_EARTH, state);
    }
}

TERN_SYSTEM(circle_low, write_world(world))
{
    circle_earth(world, 2e5);
}

// Far enough out for the Moon to bend its path.
TERN_SYSTEM(circle_high, write_world(world))
{
    circle_earth(world, 2e8);
}

// Upright, with a velocity over the ground that is east, up and south.
static void put_in_flight(TernWorld *world, TernEntity craft, uint32_t index, TernDVec3 position, TernDVec3 velocity)
{
    const SpaceBody *body = space_body(tern_resource(world, SpaceUniverse), index);
    const TernDQuat upright = space_upright(position);
    const SpaceState state = {position,
                              tern_dvec3_add(space_body_wind(body, position), tern_dquat_rotate(upright, velocity))};
    space_put_in_orbit(world, craft, index, state);
    tern_edit(world, craft, SpaceFlight)->attitude = upright;
    tern_edit(world, craft, SpaceControls)->stage = true;
    space_place(world, craft);
}

// Under a low Sun, on the side that faces the Earth.
TERN_SYSTEM(fall_to_moon, write_world(world))
{
    const SpaceUniverse *universe = tern_resource(world, SpaceUniverse);
    const SpaceBody *moon = space_body(universe, SPACE_MOON);
    const TernDVec3 sun =
        tern_dvec3_normalize(space_body_from(universe, SPACE_SUN, SPACE_MOON, universe->now).position);
    const TernDVec3 earth = tern_dvec3_normalize(tern_dvec3_scale(moon->state.position, -1));
    const TernDVec3 up = tern_dvec3_normalize(
        tern_dvec3_add_scaled(tern_dvec3_normalize(tern_dvec3_cross(sun, earth)), tern_dvec3_add(sun, earth), 0.35));
    const double ground =
        moon->shape.radius - space_height_above_ground(moon, tern_dvec3_scale(up, moon->shape.radius), universe->now);
    const TernEntity craft = commissioned(world, space_assemble_named(world, "lander"), "Lander");
    if (!tern_entity_is_null(craft)) {
        put_in_flight(world, craft, SPACE_MOON, tern_dvec3_scale(up, ground + 1500), tern_dvec3(25, -10, 0));
    }
}

TERN_SYSTEM(throw_fleet, write_world(world))
{
    const SpaceUniverse *universe = tern_resource(world, SpaceUniverse);
    for (int i = 0; i < 10; i++) {
        const TernEntity craft = commissioned(world, space_assemble_named(world, "hopper"), "Hopper");
        if (tern_entity_is_null(craft)) {
            return;
        }
        char *name = tern_edit(world, craft, SpaceCraft)->name;
        snprintf(name, sizeof((SpaceCraft){0}).name, "Hopper %d", i + 1);
        if (i == 0) {
            space_put_on_ground(world, craft, SPACE_EARTH, above_site(universe, SPACE_PAD_HEIGHT));
            tern_edit(world, craft, SpaceControls)->stage = true;
        } else {
            const TernDVec3 site = tern_dvec3_add(above_site(universe, 12), tern_dvec3(0, 12.0 * i, 0));
            const TernDQuat turn = space_body_turn(space_body(universe, SPACE_EARTH), universe->now);
            put_in_flight(world, craft, SPACE_EARTH, tern_dquat_rotate(turn, site), tern_dvec3(0, 50.0 * i, 0));
        }
    }
}

#define START(symbol, system)                                       \
    static bool set_up_##symbol(TernApp *app, const void *argument) \
    {                                                               \
        (void)argument;                                             \
        return tern_add_system(app, system, .stage = TERN_STARTUP); \
    }                                                               \
    const TernFeature space_##symbol##_feature = {                  \
        .name = #symbol, .setup = set_up_##symbol, .needs = {"flight", "catalogue"}}

START(on_pad, stand_on_pad);
START(in_orbit, circle_low);
START(in_high_orbit, circle_high);
START(over_moon, fall_to_moon);
START(fleet, throw_fleet);

const TernFeature space_pad_feature = {.name = "pad", .setup = set_up_pad, .needs = {"universe"}};
