// Running one of the project's programs as a user does.
#ifndef TERN_TESTS_SHELL_H
#define TERN_TESTS_SHELL_H

#include "test.h"

#include <stdio.h>
#include <sys/wait.h>

typedef struct ShellOutcome {
    int status;      // -1 after a signal.
    char text[4096]; // Standard output and standard error.
} ShellOutcome;

// The shell reads `command`, which may hold a subcommand or flags, and then `arguments`.
static inline ShellOutcome run_in_shell(const char *command, const char *arguments)
{
    ShellOutcome outcome = {0};
    char *line = tern_text_format("%s %s 2>&1", command, arguments);
    FILE *pipe = popen(line, "r"); // NOLINT(cert-env33-c): the test's own command line.
    tern_free(line);
    assert_non_null(pipe);
    outcome.text[fread(outcome.text, 1, sizeof outcome.text - 1, pipe)] = '\0';
    const int ended = pclose(pipe);
    outcome.status = WIFEXITED(ended) ? WEXITSTATUS(ended) : -1;
    return outcome;
}

// Checks the status. Returns all that it printed, until the next call.
static inline const char *expect_in_shell(const char *command, const char *arguments, int status)
{
    static ShellOutcome outcome;
    outcome = run_in_shell(command, arguments);
    if (outcome.status != status) {
        fail_msg("%s did not end with %d:\n%s", arguments, status, outcome.text);
    }
    return outcome.text;
}

#endif
