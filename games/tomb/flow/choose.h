// From what the player names to a game.
#ifndef TOMB_CHOOSE_H
#define TOMB_CHOOSE_H

#include "../world/shelf.h"

/// Whether the name is of a game's script or folder or of an imported game, and not of a lone level.
bool tomb_names_a_game(const char *name);

/// Sets TombGame and TombBreeds from such a name, or to our own game for "". A folder without a script is the original
/// if it has any of its levels, unless `expansion` is set; or else the expansion; or else all its levels by name.
/// Returns false and sets tern_error().
bool tomb_choose_game(TernWorld *world, const char *name, bool expansion);
/// Makes a game of one level that is on the shelf, whose `path` is null if it has no file. Returns false and sets
/// tern_error() if it has neither Lara nor cinematic frames.
bool tomb_choose_level(TernWorld *world, const TombLevel *level, const char *path);
/// Whether it ends in .phd or .tub.
bool tomb_is_level_name(const char *name);

#endif
