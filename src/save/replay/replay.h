// The recorder and the player, which the feature "replay" joins to an app's loop.
#ifndef TERN_SAVE_REPLAY_INTERNAL_H
#define TERN_SAVE_REPLAY_INTERNAL_H

#include "save/replay/format.h"

#include <tern/save/replay.h>

// recorder.c. After a failure, which sets tern_error(), a recorder is only fit to be destroyed.

typedef struct Recorder Recorder;

// Null on failure.
Recorder *tern_recorder_create(TernApp *app, const TernRecordDesc *desc);
// One that keeps in memory only the last `seconds`, or up to twice that.
Recorder *tern_recorder_create_rolling(TernApp *app, float seconds);
// A rolling one that spares each tick its hashes, so that its replay plays unverified, and encodes its keyframes on
// another thread. `seconds` is more than 1.
Recorder *tern_recorder_create_unhashed(TernApp *app, float seconds);
// Hands over a rolling one's file in pieces, with the tick that is running. It allocates nothing and takes no lock.
// False if no tick has begun.
bool tern_recorder_spill(const Recorder *recorder, void (*put)(void *user, const void *bytes, size_t size), void *user);
// Writes what a rolling one holds. It can go on afterwards, also if the file could not be written.
bool tern_recorder_save(Recorder *recorder, const char *path);
bool tern_recorder_before_tick(Recorder *recorder);
void tern_recorder_after_tick(Recorder *recorder);
bool tern_recorder_finish(Recorder *recorder);
// Accepts null.
void tern_recorder_destroy(Recorder *recorder);

// player.c

typedef struct Player Player;

// Takes the file, and touches no world until the first seek. Null on failure.
Player *tern_player_create(TernApp *app, ReplayFile *file, TernReplay *status);
// These set tern_error() and the state TERN_REPLAY_FAILED when they return false.
bool tern_player_before_tick(Player *player);
bool tern_player_after_tick(Player *player);
// Restores the snapshot from which `stop` is reached soonest, unless the ticks can just go on. That is the goal, or the
// end of earlier ticks that must run for the assets that they make; then ask again from there.
bool tern_player_approach(Player *player, uint64_t goal, uint64_t *stop);
// Ends a replay that has no ticks left. Until then, what its last tick asked for counts as the replay's. Accepts null.
void tern_player_conclude(Player *player);
// Accepts null.
void tern_player_destroy(Player *player);

#endif
