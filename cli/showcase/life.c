// The robots and the terns.
#include "showcase.h"

#define WALK_TURN 0.5f // Radians a second, which at a walk makes a circle 4 m wide.

TERN_COMPONENT(Soaring, (float, radius), (float, height), (float, phase), (float, rate));
TERN_TAG(Strolling);
TERN_COMPONENT(Greeter, (float, offset));

TERN_SYSTEM(soar, write(TernTransform, transform), read(Soaring, path), res(TernTime, time))
{
    const float angle = path->phase + path->rate * (float)time->seconds;
    transform->position =
        tern_vec3(path->radius * tern_sin(angle), path->height + 0.6f * tern_sin(2 * angle + path->phase),
                  0.7f * path->radius * tern_cos(angle) - 3);
    transform->rotation = tern_quat_from_euler(tern_vec3(0, angle + TERN_PI / 2, -0.6f + 0.2f * tern_sin(5 * angle)));
}

// Its clip moves it forward.
TERN_SYSTEM(stroll, write(TernTransform, transform), with(Strolling), res(TernTime, time))
{
    tern_rotate_y(transform, WALK_TURN * time->dt);
    transform->position.y = showcase_height(transform->position.x, transform->position.z);
}

TERN_SYSTEM(greet, write(TernAnimation, animation), read(Greeter, greeter), res(TernTime, time))
{
    tern_animation_play(animation, tern_wrap((float)time->seconds + greeter->offset, 0, 7) < 4 ? "Wave" : "Idle", 0.4f);
}

TERN_SYSTEM(kick_up_sand, commands(world), receive(TernClipEvent, steps, count), lookup(TernTransform))
{
    for (size_t i = 0; i < count; i++) {
        tern_spawn(world, (TernTransform, .position = tern_get(world, steps[i].entity, TernTransform)->position),
                   (TernEmitter, .burst = 5, .speed = {0.3f, 0.7f}, .spread = 1.1f, .drag = 2, .size = {0.15f, 0.3f},
                    .lit = true, .colors = {{0, {230, 208, 160, 150}}, {1, {230, 208, 160, 0}}}, .despawn = true));
    }
}

static TernEntity add_robot(TernWorld *world, TernVec3 at, float yaw)
{
    return tern_spawn(world, (TernModel, .asset = tern_asset(world, "showcase/robot.glb")),
                      (TernTransform, .position = at, .rotation = tern_quat_from_euler(tern_vec3(0, yaw, 0))));
}

static void add_walker(TernWorld *world)
{
    const TernEntity walker = add_robot(world, showcase_ground(0.1f, 4.6f), 0);
    tern_set(world, walker, (TernAnimation, .clip = "WalkForward"), (TernRootMotion), (Strolling));
    tern_spawn(world, (TernAnimation, .clip = "Aim"), (TernAnimationLayer, .joint = "ArmR", .weight = 0.8f),
               (TernParent, .entity = walker));
    const TernEntity hand = tern_spawn(world, (TernAttachment, .joint = "HandR"), (TernParent, .entity = walker));
    tern_spawn(world, (TernModel, .asset = TERN_SPHERE), (TernParent, .entity = hand),
               (TernTransform, .position = {0, -0.2f, 0}, .scale = {0.2f, 0.2f, 0.2f}),
               (TernMaterial, .color = {0, 0, 0, 255}, .emissive = TERN_RGB(0x80e0ff), .emissive_strength = 9),
               (TernPointLight, .color = TERN_RGB(0x80e0ff), .intensity = 0.7f, .range = 4));
}

bool showcase_add_life(TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    add_walker(world);
    tern_set(world, add_robot(world, showcase_ground(-4.1f, 6.9f), 1.0f), (TernAnimation, .clip = "Wave"), (Greeter));
    tern_set(world, add_robot(world, tern_vec3(10.6f, 0.9f, 11.7f), -0.3f), (TernAnimation, .clip = "Idle"),
             (Greeter, .offset = 4));
    for (int i = 0; i < 7; i++) {
        const float n = (float)i;
        tern_spawn(world, (TernModel, .asset = tern_asset(world, "showcase/bird.glb")),
                   (TernTransform, .scale = {0.7f, 0.7f, 0.7f}),
                   (Soaring, .radius = 9 + n, .height = 9.5f + 1.5f * tern_sin(2.3f * n), .phase = 0.2f + 0.37f * n,
                    .rate = 0.3f - 0.015f * n));
    }
    return tern_add_system(app, soar, .after = {"rock_boats"}) &&
           tern_add_system(app, stroll, .after = {TERN_LABEL(soar)}) && tern_add_system(app, greet) &&
           tern_add_system(app, kick_up_sand, .after = {TERN_LABEL(stroll)});
}
