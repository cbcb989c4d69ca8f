// The commands of `tern`. Each gets the command line from its own name on, and returns the exit status.
#ifndef TERN_CLI_COMMANDS_H
#define TERN_CLI_COMMANDS_H

#include <tern/core.h>

enum {
    STATUS_DONE = 0,
    STATUS_BAD_INPUT = 1,
    STATUS_WRONG_USAGE = 2,
};

// Logs the mistake, shows how `command` is used, and returns STATUS_WRONG_USAGE.
int wrong_usage(const char *command, const char *format, ...) TERN_PRINTF(2, 3);

// "tern play" becomes the program tern-play, which lies beside this one.
int command_beside(int argc, char **argv);

// `tern` with no command, or with flags alone.
int command_default(int argc, char **argv);

int command_launcher(int argc, char **argv);
int command_demo(int argc, char **argv);
int command_dev(int argc, char **argv);
int command_new(int argc, char **argv);
int command_pack(int argc, char **argv);
int command_info(int argc, char **argv);
int command_view(int argc, char **argv);

#endif
