// A small game whose results follow from a formula. "x" moves a player's walker by an eighth of a metre a tick, and
// "fire" makes a shot: a count, an event, a sound and an entity. Below 0 it makes only a bare entity.
#ifndef TESTS_NET_ROLLBACK_GAME_H
#define TESTS_NET_ROLLBACK_GAME_H

#include "net/rollback/peer.h"

#include <tern/scene.h>

enum {
    WALKERS = 4,
    MAX_PREDICTION = 24,
};
#define PACE 0.125f

TERN_COMPONENT(Walker, (uint32_t, player), (uint32_t, shots));
TERN_COMPONENT(Shell, (uint32_t, player));
TERN_EVENT(Shot, (uint32_t, player), (float, x));

TERN_SYSTEM(spawn_walkers, commands(world))
{
    for (uint32_t i = 0; i < WALKERS; i++) {
        tern_spawn(world, (Walker, .player = i), (TernTransform));
    }
}

TERN_SYSTEM(walk, commands(world), write(Walker, walker), write(TernTransform, transform), res(TernInput, input),
            send(Shot), send(TernSoundRequest))
{
    transform->position.x += PACE * tern_player_action(input, walker->player, "x").value;
    const TernAction fire = tern_player_action(input, walker->player, "fire");
    if (fire.pressed && fire.value < 0) {
        tern_spawn(world, (TernTransform));
    } else if (fire.pressed) {
        walker->shots++;
        tern_send(world, (Shot, .player = walker->player, .x = transform->position.x));
        tern_play_tone(world, .frequency = 440 + transform->position.x);
        tern_spawn(world, (Shell, .player = walker->player), (TernTransform));
    }
}

static inline bool set_up_nothing(TernApp *app, const void *argument)
{
    (void)app, (void)argument;
    return true;
}

// Not yet started.
static inline TernApp *create_game(const TernAppDesc *desc)
{
    static const TernRollbackDesc rollback = {
        .actions = {"x", "fire"}, .players = WALKERS, .max_prediction = MAX_PREDICTION};
    static const TernFeature nothing = {.name = "nothing", .setup = set_up_nothing};
    TernApp *app = tern_app_create_bare(desc);
    tern_app_add_feature(app, tern_input_feature(), NULL);
    tern_app_add_feature(app, tern_scene_feature(), NULL);
    tern_app_add_feature(app, tern_replay_feature(), NULL);
    tern_app_add_feature(app, tern_rollback_feature(), &rollback);
    tern_add_scenario(app, "other", &nothing);
    tern_add_system(app, spawn_walkers, .stage = TERN_STARTUP);
    tern_add_system(app, walk);
    return app;
}

#endif
