// The player's character, and the camera that follows it.
#include "yard.h"

#define START tern_vec3(0, 0, 9)
#define TURN_RATE 12.0f // Radians a second, at which it faces the way that it walks.
#define LOOK_RATE 2.2f
#define FIGURE_SCALE (1.8f / 1.6f)

extern const TernEmbeddedFile demo_models[];

// The inspector can delete either, so every look-up is checked.
TERN_COMPONENT(YardPlayer, (TernEntity, camera), (TernEntity, figure));

TERN_SYSTEM(spawn_player, commands(world))
{
    const TernEntity player = tern_spawn(world, (TernTransform, .position = START), (TernCharacter));
    // The robot is 1.6 m tall, and faces +Z as glTF has it.
    const TernEntity figure =
        tern_spawn(world, (TernParent, .entity = player),
                   (TernTransform, .rotation = {0, 1, 0, 0}, .scale = {FIGURE_SCALE, FIGURE_SCALE, FIGURE_SCALE}),
                   (TernModel, .asset = tern_asset(world, "yard/robot.glb")), (TernAnimation, .clip = "Idle"));
    const TernEntity camera = tern_spawn(world, (TernCamera, .order = 1, .fov_y = TERN_DEGREES(60.0f), .z_far = 500),
                                         (TernFollow, .target = player, .distance = 5, .pitch = -0.22f));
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
    if (!follow) {
        return;
    }
    const TernVec2 wish = tern_action_direction(input, 0, "right", "forward");
    const float speed = character->crouching ? 2.0f : tern_action(input, "run").down ? 6.5f : 4.0f;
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

TERN_SYSTEM(move_figure, read(YardPlayer, player), read(TernCharacter, character), write_lookup(TernTransform),
            write_lookup(TernAnimation), world(world))
{
    TernTransform *transform = tern_edit(world, player->figure, TernTransform);
    TernAnimation *animation = tern_edit(world, player->figure, TernAnimation);
    if (!transform || !animation) {
        return;
    }
    const float share = character->crouching ? character->crouch_height / character->height : 1;
    transform->scale.y = tern_lerp(transform->scale.y, FIGURE_SCALE * share, 0.4f);

    // Its feet keep up with 1 m/s in "Walk" and 3 m/s in "Run". In the air they all but stop.
    const float pace = tern_vec3_distance(character->velocity, character->ground.velocity) / FIGURE_SCALE;
    const float haste = tern_clamp((pace - 1) / 2, 0, 1);
    if (pace < 0.2f && character->air_time == 0) {
        tern_animation_play(animation, "Idle", 0.2f);
        animation->speed = 1;
    } else {
        tern_animation_play_blend(animation, "Walk", "Run", haste, 0.1f);
        animation->speed = character->air_time > 0 ? 0.25f : pace / (1 + 2 * haste);
    }
}

// With its back to a wall the camera comes so near that it would look through the figure's head.
TERN_SYSTEM(hide_near_figure, read(YardPlayer, player), lookup(TernFollow), lookup(TernHidden), commands(world))
{
    const TernFollow *follow = tern_get(world, player->camera, TernFollow);
    const bool is_near = follow && follow->boom < 0.9f;
    if (is_near && tern_alive(world, player->figure) && !tern_has(world, player->figure, TernHidden)) {
        tern_set(world, player->figure, (TernHidden));
    } else if (!is_near && tern_has(world, player->figure, TernHidden)) {
        tern_remove(world, player->figure, TernHidden);
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_files_mount_embedded(tern_asset_files(tern_app_world(app)), "yard", demo_models);
    return tern_add_system(app, spawn_player, .stage = TERN_STARTUP) && tern_add_system(app, look_around) &&
           tern_add_system(app, steer_player, .after = {TERN_LABEL(look_around)}) &&
           tern_add_system(app, move_figure, .after = {TERN_LABEL(steer_player)}) &&
           tern_add_system(app, hide_near_figure, .stage = TERN_LAST);
}

const TernFeature yard_character_feature = {.name = "character", .setup = setup, .needs = {"input"}};
