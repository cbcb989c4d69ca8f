#include "program.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

TernApp *app_with_flags(const char *flags)
{
    char *line = tern_text_format("/usr/games/rocket %s", flags), *argv[32], *rest = NULL;
    int argc = 0;
    for (char *word = strtok_r(line, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        argv[argc++] = word;
    }
    TernApp *app = app_with((TernAppDesc){.argc = argc, .argv = argv});
    tern_free(line);
    return app;
}

const char *read_text(const char *path)
{
    static char text[1 << 16];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

Outcome run_app(TernApp *app)
{
    fflush(stdout);
    const int terminal = dup(STDOUT_FILENO), file = open("output", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    assert_true(terminal >= 0 && file >= 0);
    dup2(file, STDOUT_FILENO);
    catch_log();
    const int status = tern_app_run(app);
    fflush(stdout);
    dup2(terminal, STDOUT_FILENO);
    close(terminal);
    close(file);
    return (Outcome){status, read_text("output"), caught_log()};
}

int run_tool(const char *const *arguments)
{
    fflush(NULL);
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        dup2(open("tool.log", O_WRONLY | O_CREAT | O_TRUNC, 0600), STDERR_FILENO);
        execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
