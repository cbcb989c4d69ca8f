// Reading and decoding levels for the shelf, from the disk or from our own game. Any thread.
#ifndef TOMB_SUPPLY_H
#define TOMB_SUPPLY_H

#include "shelf.h"

/// The path of our own game's first level, and what saves and messages call it.
#define TOMB_TEMPLE_PATH TOMB_OWN_FOLDER "DATA/TEMPLE.PHD"
#define TOMB_TEMPLE_NAME "the temple"

bool tomb_path_is_own(const char *path);
const char *tomb_path_title(const char *path);
/// The TombLevel.hash of one of our own levels.
uint64_t tomb_own_hash(const char *path);

/// Free it with tern_free. Returns null and sets tern_error().
void *tomb_supply_read(const char *path, size_t *size, uint64_t *hash);
/// The level and the findings live in its data's arena. Returns null and sets tern_error().
TombLevel *tomb_supply_decode(const char *title, const void *bytes, size_t size, uint64_t hash, TombFindings *findings);
/// Accepts null.
void tomb_supply_drop(const TombLevel *level);

/// Both of those for one file, on a thread of its own. Zero is none.
typedef struct TombErrand {
    TernTask *task;
    char *path;
    TombLevel *level; ///< Null if anything was wrong.
    TombFindings findings;
} TombErrand;

/// It must stay at its address until it has ended.
void tomb_errand_begin(TombErrand *errand, const char *path);
/// Waits for it, and drops its level unless that has been taken.
void tomb_errand_end(TombErrand *errand);

#endif
