// Finding flags in a command line. Each is looked for when someone asks, and what nobody asked for is wrong usage.
#ifndef TERN_APP_ARGUMENTS_H
#define TERN_APP_ARGUMENTS_H

#include <tern/core/containers.h>

typedef struct Argument {
    const char *text;
    bool used;
} Argument;

typedef struct CommandLine {
    TERN_ARRAY(Argument) arguments;
    TernText problems; // A line for each.
} CommandLine;

bool tern_arguments_switch(CommandLine *line, const char *name);
// The last one given, or null.
const char *tern_arguments_value(CommandLine *line, const char *name, const char *value_name);
void tern_arguments_forbid(CommandLine *line, const char *name, const char *reason);
// The next that is no flag and no flag's value, or null.
const char *tern_arguments_next(CommandLine *line);
// Adds those that nobody asked for to the problems, and returns whether there is none.
bool tern_arguments_check(CommandLine *line);
void tern_arguments_free(CommandLine *line);

#endif
