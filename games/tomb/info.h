// The command that describes a level.
#ifndef TOMB_INFO_H
#define TOMB_INFO_H

/// `tern tomb info LEVEL [--json]`. `argv[0]` is the command's name. Returns the exit status.
int tomb_info(int argc, char **argv);

#endif
