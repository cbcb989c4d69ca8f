// The hero and the camera. With `tern dev` running, change anything here and save.
#include "game.h"

#define LOOK_SPEED 3.0f  // Radians a second, with a stick pushed all the way.
#define TURN_SHARE 0.25f // Of the way to a new heading, in each tick.
#define FADE 0.15f       // Seconds from one clip to the next.

TERN_SYSTEM(look, write(TernFollow, camera), res(TernInput, input), res(TernTime, time))
{
    const float step = LOOK_SPEED * time->dt;
    camera->yaw = tern_angle_wrap(camera->yaw - step * tern_action(input, "look_right").value);
    camera->pitch = tern_clamp(camera->pitch + step * tern_action(input, "look_up").value, -1.2f, 0.4f);
}

TERN_QUERY(Cameras, read(TernFollow, follow));

// Forward is away from the camera.
TERN_SYSTEM(steer, write(TernCharacter, character), read(Hero, hero), query(Cameras, cameras), res(TernInput, input),
            res(Round, round), world(world), send(TernSoundRequest))
{
    const TernVec2 stick = tern_action_direction(input, 0, "move_right", "move_forward");
    const float speed = round->won ? 0 : tern_action(input, "run").down ? hero->run_speed : hero->walk_speed;
    tern_each (Cameras, camera, cameras) {
        const TernVec2 way = tern_vec2_rotate(stick, camera.follow->yaw);
        character->walk = tern_vec3(speed * way.x, 0, -speed * way.y);
    }
    character->jump = tern_action(input, "jump").pressed;
    if (character->jump && !character->jumped && character->air_time <= character->jump_grace) {
        tern_play_tone(world, .frequency = 260, .slide = 1, .seconds = 0.15f);
    }
}

TERN_SYSTEM(turn, write(TernTransform, t), read(TernCharacter, character))
{
    if (tern_vec3_length(character->walk) > 0) {
        // A glTF character faces +Z, which is its entity's back.
        const TernQuat heading = tern_quat_look(tern_vec3_scale(character->walk, -1), tern_vec3(0, 1, 0));
        t->rotation = tern_quat_slerp(t->rotation, heading, TURN_SHARE);
    }
}

TERN_SYSTEM(animate, write(TernAnimation, animation), read(TernCharacter, character), res(Round, round))
{
    const TernVec3 own = tern_vec3_sub(character->velocity, character->ground.velocity);
    const float speed = tern_vec2_length(tern_vec2(own.x, own.z));
    animation->speed = 1;
    if (character->jumped || character->air_time > 0.15f) {
        tern_animation_play(animation, "Jump", FADE);
    } else if (speed > 0.2f) {
        // The robot's feet match 1 m/s in Walk and 3 m/s in Run.
        const float haste = tern_clamp((speed - 2) / 3, 0, 1);
        tern_animation_play_blend(animation, "Walk", "Run", haste, FADE);
        animation->speed = speed / tern_lerp(1, 3, haste);
    } else {
        tern_animation_play(animation, round->won ? "Wave" : "Idle", FADE);
    }
}

// The clips mark each footfall, and playing past a mark sends an event.
TERN_SYSTEM(sound_steps, receive(TernClipEvent, marks, count), world(world), send(TernSoundRequest))
{
    for (size_t i = 0; i < count; i++) {
        tern_play_sound_on(world, marks[i].entity, NULL, .volume = 0.4f, .pitch_spread = 0.2f,
                           .tone = {.wave = TERN_WAVE_NOISE, .frequency = 400, .slide = -3, .seconds = 0.05f});
    }
}

static bool set_up(TernApp *app, const void *argument)
{
    (void)argument;
    // Systems that use the same data run in the order in which they are added.
    tern_add_system(app, look);
    tern_add_system(app, steer);
    tern_add_system(app, turn);
    tern_add_system(app, animate);
    tern_add_system(app, sound_steps);
    return true;
}

const TernFeature HERO = {.name = "hero", .setup = set_up, .needs = {"level"}};
