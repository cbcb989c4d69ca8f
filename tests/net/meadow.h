// A small replicated game. Each player gets a pawn that the action "east" moves, and whose Gaze its owner writes.
#ifndef TERN_TESTS_NET_MEADOW_H
#define TERN_TESTS_NET_MEADOW_H

#include <tern/input/actions.h>
#include <tern/net/replication.h>
#include <tern/save/game.h>
#include <tern/save/replay.h>
#include <tern/scene.h>

TERN_COMPONENT(Sheep, brings(TernReplicated), (int, number), (float, speed), (double, wool), (bool, shorn));
TERN_STRUCT(Memory, (TernEntity, of), (TernString, said));
TERN_COMPONENT(Diary, (TernEntity, friend), list(Memory, memories), list(uint8_t, bytes), (char, title, 8));
TERN_TAG(Pawn);
TERN_COMPONENT(Gaze, (float, angle), (TernEntity, at));
TERN_COMPONENT(Hidden, (int, number));

TERN_EVENT(Whistle, (uint32_t, from), (int, tune), (TernEntity, at));
TERN_EVENT(Bleat, (uint32_t, to), (int, tune), (TernEntity, by));
TERN_EVENT(Startle, (TernEntity, pawn));
TERN_RESOURCE(Heard, (int, whistles), (Whistle, whistle), (int, bleats), (Bleat, bleat), (int, changes, 5));

TERN_QUERY(Flock, entity(entity), read(Sheep, sheep));
TERN_QUERY(Pawns, entity(entity), read(TernReplicated, replicated), with(Pawn));

TERN_SYSTEM(seat_players, commands(world), write_res(Heard, heard), res(TernRoster, roster),
            receive(TernSeatEvent, changes, count))
{
    for (size_t i = 0; i < count; i++) {
        heard->changes[changes[i].kind % 5]++;
        if (changes[i].kind == TERN_SEAT_JOINED && !roster->client) {
            tern_spawn(world, (Pawn), (TernTransform), (Gaze), (TernReplicated, .owner = changes[i].seat.number));
        }
    }
}

TERN_SYSTEM(walk, write(TernTransform, at), read(TernReplicated, replicated), with(Pawn), res(TernInput, input))
{
    at->position.x += tern_player_action(input, replicated->owner, "east").value;
}

TERN_SYSTEM(graze, write(TernTransform, at), read(Sheep, sheep))
{
    at->position.x += sheep->speed;
    tern_rotate_y(at, sheep->speed);
}

// The host answers each whistle with a new sheep, which bleats at the whistler.
TERN_SYSTEM(answer, commands(world), write_res(Heard, heard), res(TernRoster, roster), send(Bleat),
            receive(Whistle, whistles, count))
{
    for (size_t i = 0; i < count && !roster->client; i++) {
        heard->whistles++;
        heard->whistle = whistles[i];
        const TernEntity sheep = tern_spawn(world, (Sheep, .number = whistles[i].tune));
        tern_send(world, (Bleat, .to = whistles[i].from, .tune = whistles[i].tune, .by = sheep));
    }
}

TERN_SYSTEM(startle, world(world), write_lookup(Gaze), send(TernTeleport), receive(Startle, startled, count))
{
    for (size_t i = 0; i < count; i++) {
        tern_edit(world, startled[i].pawn, Gaze)->angle = -1;
        tern_teleport(world, startled[i].pawn);
    }
}

TERN_SYSTEM(count_bleats, write_res(Heard, heard), receive(Bleat, bleats, count))
{
    heard->bleats += (int)count;
    heard->bleat = count ? bleats[count - 1] : heard->bleat;
}

static inline TernApp *meadow_create(TernAppDesc desc, const TernNetDesc *net)
{
    desc.title = "Meadow";
    desc.threads = 1;
    TernApp *app = tern_app_create_bare(&desc);
    tern_app_add_feature(app, tern_input_feature(), NULL);
    tern_app_add_feature(app, tern_scene_feature(), NULL);
    tern_app_add_feature(app, tern_save_feature(), NULL);
    tern_app_add_feature(app, tern_replay_feature(), NULL);
    tern_app_add_feature(app, tern_net_feature(), net);
    tern_app_add_feature(app, tern_replication_feature(), NULL);
    tern_replicate(app, TernTransform, .precision = 1.0f / 1024);
    tern_replicate(app, Sheep);
    tern_replicate(app, Diary);
    tern_replicate(app, Pawn);
    tern_replicate(app, Gaze, .from_owner = true);
    tern_replicate_event(app, Whistle, .from_clients = true, .seat = "from");
    tern_replicate_event(app, Bleat, .seat = "to");
    tern_set_resource(tern_app_world(app), (Heard));
    tern_add_system(app, seat_players);
    tern_add_system(app, walk, .when = tern_is_host);
    tern_add_system(app, graze, .when = tern_is_host);
    tern_add_system(app, answer);
    tern_add_system(app, startle);
    tern_add_system(app, count_bleats);
    return app;
}

#endif
