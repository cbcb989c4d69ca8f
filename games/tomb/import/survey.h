// What a source holds of a game.
#ifndef TOMB_SURVEY_H
#define TOMB_SURVEY_H

#include "gameflow.h"
#include "import.h"

enum {
    TOMB_SURVEY_MAX_LEVELS = 500,
    TOMB_SURVEY_MAX_DISCS = 4,
};

typedef enum TombRole {
    TOMB_ROLE_LEVEL,
    TOMB_ROLE_TITLE,
    TOMB_ROLE_CUTSCENE,
} TombRole;

typedef struct TombFoundLevel {
    TombSourceFile file;
    TombRole role;
    uint64_t hash;
    bool on_disc;
} TombFoundLevel;

/// Its text lives in the source's arena.
typedef struct TombSurvey {
    TombSource source;
    TERN_ARRAY(TombFoundLevel) levels; ///< Those that can be played.
    TombGameflow gameflow;
    const char *script; ///< The game.lua that it brought, or null.
    TombNotes notes;
} TombSurvey;

/// Opens the source with the discs in it, and reads every level. Returns false and sets tern_error(). Close it either
/// way.
bool tomb_survey_open(TombSurvey *survey, const TombImportDesc *desc);
void tomb_survey_close(TombSurvey *survey);

#endif
