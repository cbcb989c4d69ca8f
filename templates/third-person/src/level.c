// The level: what moves in it, and what happens when the hero touches something.
#include "game.h"

// Runs at each restart. A reload keeps the old world, so restart to see a change in the scene.
TERN_SYSTEM(spawn_level, commands(world))
{
    tern_spawn_scene(world, tern_asset(world, "assets/level.yaml")); // It logs a mistake in the file.
}

// A kinematic body travels at its velocity, and carries whoever stands on it.
TERN_SYSTEM(shuttle, write(TernBody, body), write(Shuttle, path), res(TernTime, time))
{
    const float rate = 2 * TERN_PI / path->period;
    path->angle = tern_angle_wrap(path->angle + rate * time->dt);
    body->velocity = tern_vec3_scale(path->travel, rate / 2 * tern_sin(path->angle));
}

TERN_SYSTEM(spin, write(TernTransform, t), with(Coin), res(TernTime, time))
{
    tern_rotate_y(t, 3 * time->dt);
}

TERN_SYSTEM(keep_time, write_res(Round, round), res(TernTime, time))
{
    round->seconds += round->won ? 0 : time->dt;
}

static void sparkle(TernWorld *world, TernVec3 at, TernColor8 color)
{
    tern_spawn(world, (TernTransform, .position = at),
               (TernEmitter, .burst = 40, .lifetime = {0.3f, 0.8f}, .spread = TERN_PI, .speed = {2, 6}, .drag = 4,
                .size = {0.1f, 0.25f}, .brightness = 2, .despawn = true,
                .colors = {{0, color}, {1, {color.r, color.g, color.b, 0}}}));
}

// Runs for the hero, with the events of the last physics step.
TERN_SYSTEM(touch, entity(self), write(Hero, hero), write(TernTransform, t), write(TernCharacter, character),
            receive(TernSensorEvent, events, count), write_res(Round, round), commands(world), send(TernSoundRequest),
            send(TernTeleport), send(TernShake))
{
    const TernVec3 chest = tern_vec3_add(t->position, tern_vec3(0, 1, 0));
    for (size_t i = 0; i < count; i++) {
        const TernEntity sensor = events[i].sensor;
        if (!events[i].entered || !tern_entity_equal(events[i].body, self)) {
            continue;
        }
        if (tern_has(world, sensor, Coin)) {
            round->coins++;
            tern_despawn(world, sensor);
            sparkle(world, chest, TERN_RGB(0xffd040));
            tern_play_tone(world, .wave = TERN_WAVE_SQUARE, .frequency = 990, .slide = 0.5f, .seconds = 0.12f);
        } else if (tern_has(world, sensor, Checkpoint)) {
            hero->checkpoint = t->position;
        } else if (tern_has(world, sensor, Hazard)) {
            round->mishaps++;
            t->position = hero->checkpoint;
            character->velocity = tern_vec3(0, 0, 0);
            tern_teleport(world, self);
            tern_send(world, (TernShake, .angle = 0.02f, .seconds = 0.3f));
            tern_play_tone(world, .wave = TERN_WAVE_SAW, .frequency = 300, .slide = -2, .seconds = 0.4f);
        } else if (tern_has(world, sensor, Goal)) {
            round->won = true;
            sparkle(world, chest, TERN_RGB(0x80ffb0));
            tern_play_tone(world, .frequency = 523, .slide = 1, .seconds = 0.7f);
        }
    }
}

static bool set_up(TernApp *app, const void *argument)
{
    (void)argument;
    tern_set_resource(tern_app_world(app), (Round));
    tern_add_system(app, spawn_level, .stage = TERN_STARTUP);
    tern_add_system(app, keep_time);
    tern_add_system(app, shuttle);
    tern_add_system(app, spin);
    tern_add_system(app, touch);
    return true;
}

const TernFeature LEVEL = {.name = "level", .setup = set_up};
