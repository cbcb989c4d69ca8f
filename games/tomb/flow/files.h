// Finding a game's files. Each result is freed with tern_free; null comes with tern_error().
#ifndef TOMB_FILES_H
#define TOMB_FILES_H

#include "description.h"

/// A level may end in .PHD or .TUB, and a film in any of the usual ways, whichever its name gives.
typedef enum TombFileKind {
    TOMB_LEVEL_FILE,
    TOMB_FILM_FILE,
    TOMB_SOUND_FILE,
} TombFileKind;

/// Its path. Null `folder` is our own game's, whose paths begin with TOMB_OWN_FOLDER.
char *tomb_find_file(const char *folder, const char *name, TombFileKind kind);
/// The same in the running game's folder.
char *tomb_game_file(const TernWorld *world, const char *name, TombFileKind kind);
/// The track's own file, or else the one in MUSIC or AUDIO whose name ends in its id.
char *tomb_track_file(const TernWorld *world, const TombTrack *track);

#endif
