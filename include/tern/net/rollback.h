/// A shared simulation, for which only input is sent. The host decides each tick's input record. A client runs ahead on
/// a guess, and goes back and runs the ticks again when the record differs. See docs/rollback.md.
#ifndef TERN_NET_ROLLBACK_H
#define TERN_NET_ROLLBACK_H

#include <tern/net/feature.h>

enum {
    TERN_MAX_PLAYERS = 16,
    TERN_MAX_SHARED_ACTIONS = 32,
    TERN_NO_PLAYER = -1,
};

typedef struct TernRollbackDesc {
    /// All that a client may send. Required. Times `players`, they are at most TERN_MAX_ACTIONS.
    const char *actions[TERN_MAX_SHARED_ACTIONS];
    int players; ///< Counting the host, unless it is dedicated. Default 8.
    /// Ticks for which a client's own actions wait. Each is a tick less to guess. Up to 30; `--input-delay` overrides
    /// it.
    int input_delay;
    int max_prediction; ///< A client waits rather than guess more ticks than this. Default 30, up to 120.
} TernRollbackDesc;

/// "rollback": TernPlayers, TernRollback, and the flags `--input-delay` and `--mismatches`. Its argument is a
/// TernRollbackDesc, which is copied. It adds "net" unless the game has, and goes online whenever that has a session.
TERN_API const TernFeature *tern_rollback_feature(void);

TERN_ENUM(TernPlayerState, TERN_PLAYER_NONE, TERN_PLAYER_PRESENT,
          TERN_PLAYER_AWAY); ///< Its connection is lost, and its place is being kept.

TERN_STRUCT(TernPlayer, (TernPlayerState, state), (char, name, TERN_PEER_NAME_SIZE));

/// Who plays, by the number that tern_player_action takes. It is simulation data, which the system "players" keeps in
/// TERN_FIRST. Offline there is only player 0. The actions of one who is not present come to rest.
TERN_RESOURCE(TernPlayers, (TernPlayer, at, TERN_MAX_PLAYERS));

/// How that changes: an event of the input record, so every peer and every replay has it in the same tick.
TERN_EVENT(TernPlayerChange, (uint32_t, player), (TernPlayer, now));

TERN_ENUM(TernRollbackState, TERN_ROLLBACK_OFFLINE, ///< The game runs on its own.
          TERN_ROLLBACK_HOSTING,                    //
          TERN_ROLLBACK_JOINING,                    ///< No tick runs until the host's snapshot has come.
          TERN_ROLLBACK_PLAYING,                    //
          TERN_ROLLBACK_WAITING);                   ///< It has guessed as far as it may.

/// For frames.
TERN_RESOURCE(TernRollback, presentation,
              // The game sets this.
              (bool, watching), ///< Offline or as a host, nobody plays here, as behind a menu.
              // The engine sets these.
              (TernRollbackState, state), //
              (int, player),              ///< Whom the local player 0 plays, or TERN_NO_PLAYER.
              (uint32_t, predicted),      ///< How many of the last ticks are guesses.
              (uint64_t, rollbacks),      ///< How many guesses were wrong.
              (uint64_t, mismatch));      ///< The last TernTime.tick whose hash differed between peers, or 0.

#endif
