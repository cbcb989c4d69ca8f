// `tern dev` and `tern pack`, which build the game in the working folder through cmake/TernGame.cmake.
#define _POSIX_C_SOURCE 200809L // NOLINT: the reserved name asks for the system's functions.

#include "../commands.h"
#include "project.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <tern/io.h>
#include <unistd.h>

extern char **environ;

char *engine_prefix(void)
{
    char *programs = tern_program_folder();
    char *prefix = programs ? tern_path_folder(programs) : NULL;
    tern_free(programs);
    return prefix;
}

// A quiet program keeps only its standard error.
static bool run_program(const char *const *line, bool quiet)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    if (quiet) {
        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    }
    pid_t child = 0;
    int status = posix_spawnp(&child, line[0], &files, NULL, (char *const *)line, environ);
    posix_spawn_file_actions_destroy(&files);
    if (status != 0) {
        return tern_set_error("cannot start %s: %s", line[0], strerror(status));
    }
    return (waitpid(child, &status, 0) == child && status == 0) ||
           tern_set_error("%s failed, for the reason above", line[0]);
}

static bool configure(const char *folder, const char *option)
{
    if (access("CMakeLists.txt", F_OK) != 0) {
        return tern_set_error(
            "there is no CMakeLists.txt here; go to a game's folder, or make one with `tern new DIR`");
    }
    char *prefix = engine_prefix();
    if (!prefix) {
        return false;
    }
    if (run_program((const char *[]){"ninja", "--version", NULL}, true)) {
        setenv("CMAKE_GENERATOR", "Ninja", 0);
    }
    char *root = tern_text_format("-DTern_ROOT=%s", prefix), *mark = tern_text_format("%s/tern/game.cmake", folder);
    unlink(mark);
    const char *line[] = {"cmake", "-S.", "-B", folder, "--no-warn-unused-cli", "-UTern_DIR", root, option, NULL};
    const bool done = run_program(line, true) &&
                      (access(mark, F_OK) == 0 ||
                       tern_set_error("CMakeLists.txt does not name its game: add the line tern_game(TARGET)"));
    tern_free(mark);
    tern_free(root);
    tern_free(prefix);
    return done;
}

int command_dev(int argc, char **argv)
{
#ifndef HAS_TERN_DEV
    tern_log(TERN_LOG_ERROR, "`tern dev` needs an engine of shared libraries, and this one was built without");
    return STATUS_BAD_INPUT;
#endif
    if (!configure("build", "-DCMAKE_POSITION_INDEPENDENT_CODE=ON")) {
        tern_log(TERN_LOG_ERROR, "%s", tern_error());
        return STATUS_BAD_INPUT;
    }
    tern_log(TERN_LOG_INFO, "building; from then on, saving a file reloads the game, and Ctrl+F5 starts a new world");
    return command_beside(argc, argv);
}

int command_pack(int argc, char **argv)
{
    if (argc > 1) {
        return wrong_usage("pack", "unexpected \"%s\"; run this in the game's folder", argv[1]);
    }
    const char *build[] = {"cmake", "--build", "build/pack", "--target", "tern_game_pack", NULL};
    if (!configure("build/pack", "-DCMAKE_BUILD_TYPE=Release") || !run_program(build, false)) {
        tern_log(TERN_LOG_ERROR, "%s", tern_error());
        return STATUS_BAD_INPUT;
    }
    return STATUS_DONE;
}
