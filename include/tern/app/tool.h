/// The command line of a program that has no app, such as a converter. It is read by the rules of an app's flags:
///
///     const char *file = NULL;
///     bool json = false;
///     int status = 0;
///     const TernToolDesc desc = {argc, argv, "Usage: count FILE [--json]\n",
///                                {{"--json", .given = &json}, {"FILE", .value = &file, .required = true}}};
///     if (!tern_tool_read(&desc, &status)) {
///         return status;
///     }
#ifndef TERN_APP_TOOL_H
#define TERN_APP_TOOL_H

#include <tern/core/base.h>

enum {
    TERN_MAX_TOOL_FLAGS = 16
};

typedef struct TernToolFlag {
    const char *name;   ///< With two dashes a flag. Without, as "FILE", the next argument that is not one.
    const char **value; ///< Gets a part of `argv` if one was given. Null for a flag that takes no value.
    bool *given;        ///< May be null.
    bool required;
} TernToolFlag;

typedef struct TernToolDesc {
    int argc;
    char **argv;       ///< The first, the program's name, is passed over.
    const char *usage; ///< Whole lines. Required.
    TernToolFlag flags[TERN_MAX_TOOL_FLAGS];
} TernToolDesc;

/// Returns false if the program should end with `*status`: 0 when `--help` has printed the usage, or 2 when it has
/// logged what is wrong and printed the usage to standard error.
TERN_API bool tern_tool_read(const TernToolDesc *desc, int *status);

#endif
