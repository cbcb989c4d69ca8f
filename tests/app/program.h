// Running an app as its `main` would, and reading what it leaves.
#ifndef TERN_TESTS_APP_PROGRAM_H
#define TERN_TESTS_APP_PROGRAM_H

#include "fixtures.h"

typedef struct Outcome {
    int status;
    const char *output, *log; // Valid until the next run.
} Outcome;

// The command line is cut at spaces.
TernApp *app_with_flags(const char *flags);
// tern_app_run, with standard output in a file of the working folder.
Outcome run_app(TernApp *app);
// Valid until the next call.
const char *read_text(const char *path);
// Runs a tool, which logs to a file, and returns its status: 127 if it is not installed.
int run_tool(const char *const *arguments);

#endif
