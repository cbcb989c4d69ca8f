// The command that describes a level.
#ifndef TOMB_INFO_H
#define TOMB_INFO_H

#include <stdbool.h>
#include <stdio.h>

/// Prints a level's totals, as JSON or with its findings. Returns false and sets tern_error() if it cannot be played.
bool tomb_describe(FILE *out, const char *path, bool json);

/// `tern tomb info LEVEL [--pack PATH] [--json]`. `argv[0]` is the command's name. Returns the exit status.
int tomb_info(int argc, char **argv);

#endif
