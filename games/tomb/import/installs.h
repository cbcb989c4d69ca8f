// Finding the copies of the game that are installed for this user.
#ifndef TOMB_INSTALLS_H
#define TOMB_INSTALLS_H

#include "import.h"

#include <tern/io/files.h>

enum {
    TOMB_VDF_MAX_BYTES = 1 << 20,
    TOMB_VDF_MAX_VALUES = 64, ///< Further ones are passed over.
};

/// Their folders, each once: Steam's, and then those of GOG, Heroic, Lutris, Bottles and Wine. They live in the arena.
TombTexts tomb_find_installs(TernArena *arena);

/// From a file in Valve's KeyValues text, the values of `key`, which is in upper case. With `numbered`, also those that
/// the root has under a number. Returns false and sets tern_error(), which names the file and the line.
bool tomb_vdf_values(TombTexts *values, TernArena *arena, const TernFiles *files, const char *path, const char *key,
                     bool numbered);

#endif
