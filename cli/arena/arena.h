// The arena: football for two to eight robots, on rollback. docs/rollback.md walks through it.
#ifndef TERN_CLI_ARENA_H
#define TERN_CLI_ARENA_H

#include <tern/net/rollback.h>
#include <tern/physics.h>

#define ARENA_TITLE "Tern: arena"

// The whole game, which is all that the server runs; its parts; and what a player sees of it.
extern const TernFeature arena_feature, arena_bots_feature, arena_view_feature, arena_menu_feature;

enum {
    ARENA_PLAYERS = 8,
    ARENA_GOALS_TO_WIN = 5,
    ARENA_DASH_REST = 70,  // Ticks from one dash to the next,
    ARENA_DASH_TICKS = 14, // and that one lasts.
};

// Metres from the centre spot.
#define ARENA_END 14.0f
#define ARENA_SIDE 8.5f
#define ARENA_POST 3.6f
#define ARENA_BAR 3.4f

// Even players are team 0, and score at +X.
static inline float arena_attack(uint32_t player)
{
    return player % 2 ? -1.0f : 1.0f;
}

TERN_COMPONENT(ArenaRunner, (uint32_t, player), (TernVec3, facing), (int, rest)); // Ticks until it can dash.
TERN_COMPONENT(ArenaWall, (bool, net));
TERN_RESOURCE(ArenaMatch, (TernEntity, ball), (int, goals, 2), //
              (uint32_t, runners),                             // Those of the players from 0 up.
              (uint32_t, people),                              // How many of them are not bots.
              (uint32_t, scored),                              // The team that last did.
              (int, cheer), (int, countdown));                 // Ticks left after a goal, and before the kick-off.

// A save or a host's snapshot may hold anything.
static inline bool arena_has_ball(const TernWorld *world, const ArenaMatch *match)
{
    return tern_has(world, match->ball, TernBody) && tern_has(world, match->ball, TernTransform);
}

// For the view.
TERN_EVENT(ArenaGoal, (uint32_t, team), (TernVec3, place));
TERN_EVENT(ArenaKick, (uint32_t, player), (TernVec3, place));
TERN_EVENT(ArenaDash, (uint32_t, player), (TernVec3, place));

#endif
