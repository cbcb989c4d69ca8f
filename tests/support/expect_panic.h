// Checks that a caller's bug is caught, by running it in a child process.
#ifndef TERN_TESTS_EXPECT_PANIC_H
#define TERN_TESTS_EXPECT_PANIC_H

#include "support/test.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// `function()` must abort, after writing `part` to standard error.
#define assert_panics(function, part) check_panics((function), (part), __FILE__, __LINE__)

static inline void check_panics(void (*function)(void), const char *part, const char *file, int line)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    fflush(NULL);
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        dup2(ends[1], STDERR_FILENO);
        function();
        _exit(0);
    }
    close(ends[1]);
    char output[2 * TERN_LOG_MESSAGE_SIZE] = {0};
    size_t size = 0;
    for (ssize_t got; (got = read(ends[0], output + size, sizeof output - 1 - size)) > 0;) {
        size += (size_t)got;
    }
    close(ends[0]);
    int status = 0;
    waitpid(child, &status, 0);
    if (!WIFSIGNALED(status) || WTERMSIG(status) != SIGABRT) {
        print_error("expected an abort, but got status 0x%x and \"%s\"\n", (unsigned)status, output);
        _fail(file, line);
    }
    check_contains(output, part, file, line);
}

#endif
