// The game's own level.
#ifndef TOMB_TEMPLE_H
#define TOMB_TEMPLE_H

#include <stddef.h>

/// Saves know it by this and not by its bytes, so that they outlast a change of its pictures, sounds or scenery. They
/// hold the numbers of its rooms, entities and animations: to add or renumber any takes a migration.
enum {
    TOMB_TEMPLE_EDITION = 1
};

/// Its file. Free it with tern_free.
void *tomb_temple(size_t *size);

/// `tern tomb build FILE.phd`. `argv[0]` is the command's name. Returns the exit status.
int tomb_build_command(int argc, char **argv);

#endif
