// What is known of the commercial game's files, and of our own game's.
#ifndef TOMB_RETAIL_H
#define TOMB_RETAIL_H

#include "import.h"

typedef struct TombKnownGame {
    TombImportKind kind;
    const char *name, *title;
    const char *first_title; ///< Of its first level. A gameflow file that gives another is a custom game's.
    /// Names without their extensions, which spaces part. The levels are in the order of play.
    const char *levels, *other_levels, *films, *optional_films;
    uint64_t tracks; ///< A bit for each id that it plays from a file.
} TombKnownGame;

/// The original, its expansion and our own. Null past the last.
const TombKnownGame *tomb_known_game(size_t index);
/// The place of a level among those of the original and its expansion, from 0, or -1.
int32_t tomb_retail_place(const char *stem);
/// The ambience of the level at that place.
int32_t tomb_retail_ambience(int32_t place);

/// The ids that a disc's audio track has: one or two, and then 0.
const uint8_t *tomb_disc_track_ids(uint32_t track);
/// The id of AUDIO/nnn.ogg in a CroftEngine install, or 0.
uint32_t tomb_croft_track_id(uint32_t number);

#endif
