// Who plays, as a part of the simulation.
#include "net/rollback/peer.h"

TERN_SYSTEM(seat_players, write_res(TernPlayers, players), res(TernInput, input), world(world), send(TernActionChange),
            receive(TernPlayerChange, changes, count))
{
    for (size_t i = 0; i < count; i++) {
        const TernPlayerChange *change = &changes[i];
        if (change->player >= TERN_MAX_PLAYERS) {
            continue;
        }
        players->at[change->player] = change->now;
        players->at[change->player].name[TERN_PEER_NAME_SIZE - 1] = '\0';
        for (uint32_t k = 0; change->now.state != TERN_PLAYER_PRESENT && k < TERN_MIN(input->count, TERN_MAX_ACTIONS);
             k++) {
            if (input->slots[k].player == change->player) {
                tern_send(world, (TernActionChange, .action = input->slots[k].action, .player = change->player));
            }
        }
    }
}

bool tern_players_setup(TernApp *app)
{
    tern_set_resource(tern_app_world(app), (TernPlayers));
    return tern_add_system(app, seat_players, .stage = TERN_FIRST, .name = "players", .after = {"time"},
                           .before = {"input"});
}

// Comparing, and not noting each join, also puts right a world that was loaded with other players in it.
void tern_players_post(TernApp *app, const TernPlayers *wanted)
{
    const TernPlayers *players = tern_resource(tern_app_world(app), TernPlayers);
    for (uint32_t i = 0; players && i < TERN_MAX_PLAYERS; i++) {
        const TernPlayer *now = &wanted->at[i];
        if (players->at[i].state != now->state || strncmp(players->at[i].name, now->name, sizeof now->name) != 0) {
            tern_post(app, (TernPlayerChange, .player = i, .now = *now));
        }
    }
}
