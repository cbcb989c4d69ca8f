// The levels that an app has decoded, kept by their content. Only tomb_shelf_find may be called while systems run
// side by side.
#ifndef TOMB_SHELF_H
#define TOMB_SHELF_H

#include "tomb.h"

/// What the path of a file of our own game begins with.
#define TOMB_OWN_FOLDER "(own)/"

enum {
    TOMB_SHELF_LEVELS = 8,           ///< Beyond it, the one longest unused goes.
    TOMB_LEVEL_MAX_BYTES = 256 << 20 ///< Of a file.
};

/// Gives the app its shelf. After every restore and load that brings back the state's level, or fails the app.
void tomb_shelf_add(TernApp *app);

// These log what the checks find in a level that is new to the shelf. They return false and set tern_error(), which
// names the file, if it cannot be played.

/// Null is our own game's first level.
bool tomb_shelf_open(const TernWorld *world, const char *path, TombLevelName *name);
/// A level with no file, which a save therefore finds only in an app that has been given the same bytes.
bool tomb_shelf_take(const TernWorld *world, const char *title, const void *bytes, size_t size, TombLevelName *name);

/// Reads and decodes a file on another thread, for the next tomb_shelf_open of that path, which reports any fault.
void tomb_shelf_read_ahead(const TernWorld *world, const char *path);
/// Returns when that has ended.
void tomb_shelf_wait(const TernWorld *world);
/// Returns false and sets tern_error() if it has no rooms, as a title need not, or no Lara and is not only `watched`.
bool tomb_level_can_run(const TombLevel *level, bool watched);

/// The folder of the game that the player has named, or null. A save's files are looked for there if they have moved.
void tomb_shelf_set_home(const TernWorld *world, const char *folder);
/// `folder` if it exists, and otherwise that one.
const char *tomb_shelf_locate(const TernWorld *world, const char *folder);
/// As seen from the working folder. Free it with tern_free.
char *tomb_whole_path(const char *path);

/// From the shelf, or else from its file. Returns null and sets tern_error() if that is missing or has changed.
const TombLevel *tomb_shelf_fetch(const TernWorld *world, TombLevelName name);
/// Null if it is not on the shelf.
const TombLevel *tomb_shelf_find(const TernWorld *world, uint64_t hash);

#endif
