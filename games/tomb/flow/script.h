// Reading a game's script.
#ifndef TOMB_SCRIPT_H
#define TOMB_SCRIPT_H

#include "../creatures/breeds.h"
#include "description.h"

/// The scripts that the program holds.
#define TOMB_ORIGINAL_SCRIPT "original.lua"
#define TOMB_EXPANSION_SCRIPT "expansion.lua"
#define TOMB_OWN_SCRIPT "own.lua"

/// Both hold lists of the world. Give them to it, or to tomb_script_free.
typedef struct TombScript {
    TombGame game; ///< Without its folder.
    TombBreeds breeds;
} TombScript;

/// Null `name` gives what every game starts from, which has no story.
TombScript tomb_script_shipped(TernWorld *world, const char *name);
/// A script on the disk, whose levels must be there too; or `source`, unless that is null. Returns false and sets
/// tern_error(), with the file, the line and the cause.
bool tomb_script_read(TernWorld *world, const char *path, const char *source, TombScript *script);
void tomb_script_free(TernWorld *world, const TombScript *script);

#endif
