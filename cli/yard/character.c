// The player's character, and the camera that follows it.
#include "yard.h"

#define START tern_vec3(0, 0, 9)
#define TURN_RATE 12.0f // Radians a second, at which it faces the way that it walks.
#define LOOK_RATE 2.2f

TERN_COMPONENT(YardPlayer, (TernEntity, camera), (TernEntity, figure));

TERN_SYSTEM(spawn_player, commands(world))
{
    const TernEntity player = tern_spawn(world, (TernTransform, .position = START), (TernCharacter));
    const TernEntity figure = tern_spawn(world, (TernParent, .entity = player), (TernTransform));
    tern_spawn(world, (TernParent, .entity = figure),
               (TernTransform, .position = {0, 0.9f, 0}, .scale = {0.6f, 0.9f, 0.6f}),
               (TernModel, .asset = TERN_CAPSULE, .tint = TERN_RGB(0xf06a3c)));
    tern_spawn(world, (TernParent, .entity = figure),
               (TernTransform, .position = {0, 1.42f, -0.15f}, .scale = {0.48f, 0.22f, 0.36f}),
               (TernModel, .asset = TERN_SPHERE, .tint = TERN_RGB(0x1d2b3a)));
    tern_spawn(world, (TernParent, .entity = figure),
               (TernTransform, .position = {0, 1.05f, 0.3f}, .scale = {0.38f, 0.5f, 0.18f}),
               (TernModel, .asset = TERN_CUBE, .tint = TERN_RGB(0xf1f0ea)));
    const TernEntity camera = tern_spawn(world, (TernCamera, .order = 1, .fov_y = TERN_DEGREES(60.0f), .z_far = 500),
                                         (TernFollow, .target = player, .distance = 6, .pitch = -0.22f));
    tern_set(world, player, (YardPlayer, .camera = camera, .figure = figure));
}

// "turn" and "tilt" are rates, from keys and sticks; "look_x" and "look_y" are angles, from the mouse.
TERN_SYSTEM(look_around, write(TernFollow, follow), res(TernInput, input), res(TernTime, time))
{
    const TernVec2 rate = tern_action_direction(input, 0, "turn", "tilt");
    follow->yaw = tern_angle_wrap(follow->yaw - rate.x * LOOK_RATE * time->dt - tern_action(input, "look_x").value);
    follow->pitch =
        tern_clamp(follow->pitch + rate.y * LOOK_RATE * time->dt - tern_action(input, "look_y").value, -1.4f, 0.9f);
}

TERN_SYSTEM(steer_player, entity(entity), read(YardPlayer, player), write(TernCharacter, character),
            write(TernTransform, transform), write_lookup(TernFollow), res(TernInput, input), res(TernTime, time),
            send(TernTeleport), world(world))
{
    TernFollow *follow = tern_edit(world, player->camera, TernFollow);
    const TernVec2 wish = tern_action_direction(input, 0, "right", "forward");
    const float speed = character->crouching ? 2.0f : tern_action(input, "run").down ? 7.5f : 4.5f;
    character->walk = tern_quat_rotate(tern_quat_from_axis_angle(tern_vec3(0, 1, 0), follow->yaw),
                                       tern_vec3(wish.x * speed, 0, -wish.y * speed));
    character->jump = tern_action(input, "jump").pressed;
    character->crouch = tern_action(input, "crouch").down;
    follow->offset.y = character->crouching ? 0.9f : 1.6f;

    if (wish.x != 0 || wish.y != 0) {
        const TernVec3 facing = tern_transform_forward(transform);
        const float turn =
            tern_angle_delta(tern_atan2(facing.x, facing.z), tern_atan2(character->walk.x, character->walk.z));
        tern_rotate_y(transform, tern_clamp(turn, -TURN_RATE * time->dt, TURN_RATE * time->dt));
    }
    if (transform->position.y < YARD_BOTTOM) {
        transform->position = tern_vec3_add(START, tern_vec3(0, 3, 0));
        character->velocity = character->ground.velocity = tern_vec3(0, 0, 0);
        follow->settled = false;
        tern_teleport(world, entity);
    }
}

TERN_SYSTEM(bend_figure, read(YardPlayer, player), read(TernCharacter, character), write_lookup(TernTransform),
            world(world))
{
    TernVec3 *scale = &tern_edit(world, player->figure, TernTransform)->scale;
    scale->y = tern_lerp(scale->y, character->crouching ? character->crouch_height / character->height : 1, 0.4f);
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, spawn_player, .stage = TERN_STARTUP) && tern_add_system(app, look_around) &&
           tern_add_system(app, steer_player, .after = {TERN_LABEL(look_around)}) &&
           tern_add_system(app, bend_figure, .after = {TERN_LABEL(steer_player)});
}

const TernFeature yard_character_feature = {.name = "character", .setup = setup, .needs = {"input"}};
