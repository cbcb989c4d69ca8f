// `tern launcher`, and `tern` with no command, which falls back on the showcase where it cannot open a window.
#define _POSIX_C_SOURCE 200809L // NOLINT: the reserved name is how a program asks for POSIX.

#include "../commands.h"
#include "launcher.h"

#include <signal.h>
#include <string.h>
#include <tern/io.h>
#include <tern/platform.h>
#include <unistd.h>

#define PICTURE "tern-showcase.png"

static void run_frames(TernApp *app, void *probe)
{
    tern_window_destroy(*(TernWindow **)probe);
    *(TernWindow **)probe = NULL;
    launcher_run_frames(app, NULL);
}

// Destroys `probe` once the launcher has a window of its own.
static int run_launcher(int argc, char **argv, TernWindow *probe)
{
    signal(SIGCHLD, SIG_DFL); // If it is inherited as ignored, no child's status can be had.
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Tern", .argc = argc, .argv = argv});
    char *programs = tern_program_folder();
    tern_app_add_feature(app, &launcher_feature, programs ? programs : ".");
    tern_app_set_runner(app, run_frames, (void *)&probe);
    const int status = tern_app_run(app);
    tern_window_destroy(probe);
    tern_free(programs);
    return status;
}

int command_launcher(int argc, char **argv)
{
    return run_launcher(argc, argv, NULL);
}

static bool has_flag(int argc, char **argv, const char *flag)
{
    const size_t length = strlen(flag);
    for (int i = 1; i < argc; i++) {
        if (strncmp(argv[i], flag, length) == 0 && (!argv[i][length] || argv[i][length] == '=')) {
            return true;
        }
    }
    return false;
}

// In the working folder, or in the user's cache if that cannot be written.
static char *picture_path(void)
{
    char here[TERN_PATH_SIZE];
    if (access(".", W_OK) == 0 && getcwd(here, sizeof here)) {
        return tern_path_join(here, PICTURE);
    }
    char *folder = tern_user_path(TERN_USER_CACHE, "Tern", "");
    char *path = folder && tern_folder_create(folder) ? tern_path_join(folder, PICTURE) : NULL;
    tern_free(folder);
    return path;
}

static int run_showcase(int argc, char **argv, bool leaves_picture)
{
    char name[] = "tern demo", demo[] = "showcase", flag[] = "--screenshot";
    char *picture = leaves_picture && !has_flag(argc, argv, flag) ? picture_path() : NULL;
    char **line = tern_alloc(((size_t)argc + 4) * sizeof *line);
    int count = 0;
    line[count++] = name;
    line[count++] = demo;
    if (picture) {
        line[count++] = flag;
        line[count++] = picture;
    }
    for (int i = 1; i < argc; i++) {
        line[count++] = argv[i];
    }
    const int status = command_demo(count, line);
    tern_free((void *)line);
    tern_free(picture);
    return status;
}

int command_default(int argc, char **argv)
{
    if (has_flag(argc, argv, "--headless") || has_flag(argc, argv, "--simulation-only")) {
        return run_showcase(argc, argv, false);
    }
    // Asking by tern_display_available would connect twice, and an X server may reset in between.
    TernWindow *probe =
        tern_window_create(&(TernWindowDesc){.title = "probe", .width = 1, .height = 1, .hidden = true});
    if (probe ? !tern_window_is_offscreen(probe) : tern_display_available()) {
        return run_launcher(argc, argv, probe);
    }
    tern_window_destroy(probe);
    tern_log(TERN_LOG_INFO, "the launcher needs a display; here is the showcase instead");
    return run_showcase(argc, argv, true);
}
