// One folder of the library, planned before anything is written.
#ifndef TOMB_PARCEL_H
#define TOMB_PARCEL_H

#include "retail.h"
#include "survey.h"

#include <tern/io/import.h>

enum {
    TOMB_CUSTOM_MAX_LEVELS = 100,
    TOMB_MAX_TITLE = 200, ///< Bytes, also of a file's name.
};

/// Its text lives in the source's arena.
typedef struct TombParcel {
    TombImported about; ///< Its name is the one wished for, and it has no folder or lists yet.
    TERN_ARRAY(TernImportFile) files;
    TernMap taken; ///< The hashes of their new paths.
    TombNotes missing, notes;
    TernText script;   ///< Written for it, or empty.
    TernBitset tracks; ///< Those that it has.
} TombParcel;

/// False if that new path is taken.
bool tomb_parcel_add(TombParcel *parcel, const char *path, const char *as);
void tomb_parcel_free(TombParcel *parcel);
/// Notes "what: a, b", unless `names` is empty, and frees them. Each name has ", " before it.
void tomb_parcel_lacks(TombParcel *parcel, TernArena *arena, const char *what, TernText *names);

// Media.

/// Its path in the game's folder, or null if the source has no film of that name.
const char *tomb_parcel_add_film(TombParcel *parcel, TombSource *source, const char *stem);
/// Every track that the source has. Those of `wanted` that it lacks are noted.
void tomb_parcel_add_music(TombParcel *parcel, TombSource *source, const TernBitset *wanted);
/// The pictures beside the levels.
void tomb_parcel_add_pictures(TombParcel *parcel, TombSource *source);

// Games.

/// Whether the survey's levels are that game's. When `told`, one is enough.
bool tomb_is_known_game(TombSurvey *survey, const TombKnownGame *game, bool told);
void tomb_plan_known_game(TombParcel *parcel, TombSurvey *survey, const TombKnownGame *game);
/// Returns false and sets tern_error() if the script that it brought would not start a game.
bool tomb_plan_scripted_game(TombParcel *parcel, TombSurvey *survey);
/// Returns false if there is no level to play.
bool tomb_plan_custom_game(TombParcel *parcel, TombSurvey *survey);

#endif
