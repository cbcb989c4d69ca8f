// The game's own level.
#ifndef TOMB_TEMPLE_H
#define TOMB_TEMPLE_H

#include <stddef.h>

/// Its file. Free it with tern_free.
void *tomb_temple(size_t *size);

/// `tern tomb build FILE.phd`. `argv[0]` is the command's name. Returns the exit status.
int tomb_build_command(int argc, char **argv);

#endif
