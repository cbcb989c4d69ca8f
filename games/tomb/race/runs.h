// Each level's best run, and a rival's: recorded, kept and raced against.
#ifndef TOMB_RUNS_H
#define TOMB_RUNS_H

#include "../world/tomb.h"

#include <tern/net/session.h>
#include <tern/save/ghost.h>

/// What the player has chosen on the ghosts' page. It is kept for the next run.
TERN_RESOURCE(TombRaceOptions, presentation, (bool, hidden), ///< Recorded runs are not shown.
              (char, name, TERN_PEER_NAME_SIZE), (char, address, 128), (char, room, TERN_PEER_NAME_SIZE));

typedef enum TombRun {
    TOMB_BEST_RUN,
    TOMB_RIVAL_RUN,
    TOMB_RUN_KINDS,
} TombRun;

/// Adds the flags `--ghosts` and `--ghost`, and the systems.
bool tomb_runs_setup(TernApp *app);

/// Of the level in play, or null. Valid until the next tick or import.
const TernGhost *tomb_run(const TernWorld *world, TombRun run);

/// The whole path of a file that the player has typed, in which "~/" is the home folder. Free it with tern_free.
char *tomb_run_path(const char *typed);

// These return false and set tern_error(). The system declares `write_world`.

/// Writes the best run of the level in play, with the name that the player has now. It replaces no file but a run
/// of that level and name that is no faster.
bool tomb_run_export(TernWorld *world, const char *path);
/// Makes the file's run the rival of its level, which need not be the one in play.
bool tomb_run_import(TernWorld *world, const char *path);

#endif
