// Hoppers that drop things on timers, over a chute that leads off the yard's edge, and beside it.
#include "yard.h"

enum {
    LINKS = 5,
    LIFETIME = 900,
};
#define LINK 0.45f

TERN_COMPONENT(YardDropper, (uint32_t, period), (uint32_t, wait), (bool, chains));

static TernColor8 pick_color(TernRandom *random)
{
    static const uint32_t colors[] = {0xe4572e, 0xf3a712, 0x29b6a8, 0x3d7fd9, 0x9b5de5, 0xf1f0ea};
    const uint32_t color = colors[tern_random_below(random, TERN_COUNT(colors))];
    return TERN_RGB(color);
}

static void drop_shape(TernWorld *world, TernVec3 place, TernRandom *random)
{
    const TernAsset shapes[] = {TERN_CUBE, TERN_SPHERE, TERN_CYLINDER, TERN_CAPSULE, TERN_CONE};
    const TernAsset shape = shapes[tern_random_below(random, TERN_COUNT(shapes))];
    const float size = tern_random_range(random, 0.45f, 0.8f);
    const TernVec3 drift = tern_random_in_sphere(random);
    const TernVec3 spin = tern_random_in_sphere(random);
    const TernColor8 color = pick_color(random);
    tern_spawn(world, (TernTransform, .position = place, .scale = {size, size, size}),
               (TernModel, .asset = shape, .tint = color), (TernCollider, .density = 60, .bounce = 0.3f),
               (TernBody, .velocity = drift, .angular_velocity = tern_vec3_scale(spin, 3), .angular_damping = 0.3f),
               (YardLifetime, .ticks = LIFETIME));
}

// Each link hangs on the one above by a ball joint, which a hard knock breaks.
static void drop_chain(TernWorld *world, TernVec3 place, TernRandom *random)
{
    const TernColor8 color = pick_color(random);
    TernEntity above = {0};
    for (int i = 0; i < LINKS; i++) {
        const TernVec3 drift = tern_random_in_sphere(random);
        const TernEntity link =
            tern_spawn(world,
                       (TernTransform, .position = {place.x, place.y - LINK * (float)i, place.z},
                        .scale = {LINK * 0.6f, LINK * 0.6f, LINK * 0.6f}),
                       (TernModel, .asset = TERN_CAPSULE, .tint = color), (TernCollider, .mass = 2),
                       (TernBody, .velocity = drift, .angular_damping = 0.5f), (YardLifetime, .ticks = LIFETIME));
        if (i > 0) {
            tern_set(world, link,
                     (TernJoint, .kind = TERN_JOINT_BALL, .other = above, .anchor = {0, 0.5f / 0.6f, 0},
                      .break_force = 2500));
        }
        above = link;
    }
}

TERN_SYSTEM(hang_droppers, commands(world))
{
    const YardDropper droppers[] = {{.period = 20}, {.period = 90, .wait = 10, .chains = true}, {.period = 35}};
    const TernVec3 places[] = {{8.3f, 7, -10}, {9.8f, 7, -8.2f}, {3, 7, -7}};
    for (size_t i = 0; i < TERN_COUNT(droppers); i++) {
        tern_spawn(world, (TernTransform, .position = places[i], .rotation = {1, 0, 0, 0}, .scale = {1.8f, 1.4f, 1.8f}),
                   (TernModel, .asset = TERN_CONE, .tint = TERN_RGB(0xaab6c4)),
                   (YardDropper, .period = droppers[i].period, .wait = droppers[i].wait, .chains = droppers[i].chains));
    }
    tern_spawn(world,
               (TernTransform, .position = {10.6f, 2.2f, -9}, .scale = {7, 0.25f, 4.5f},
                .rotation = tern_quat_from_axis_angle(tern_vec3(0, 0, 1), TERN_DEGREES(-28.0f))),
               (TernModel, .asset = TERN_CUBE, .tint = TERN_RGB(0xaab6c4)), (TernCollider, .friction = 0.1f));
}

TERN_SYSTEM(drop, write(YardDropper, dropper), read(TernTransform, transform), random(random), commands(world))
{
    if (dropper->wait-- == 0) {
        dropper->wait = dropper->period - 1;
        (dropper->chains ? drop_chain : drop_shape)(world, transform->position, random);
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, hang_droppers, .stage = TERN_STARTUP) && tern_add_system(app, drop);
}

const TernFeature yard_droppers_feature = {.name = "droppers", .setup = setup};
