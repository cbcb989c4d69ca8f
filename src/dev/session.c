// Swaps a game's code. The whole program, `main` included, is a library. For a reload its world is saved as text and
// its app is told to quit; `main` returns, the library goes, and the next one's app loads the text. So nothing that
// could point into old code outlives it, but for the registry of types and the log's sink, which are cleared here.
#include "app/hooks.h"
#include "core/unload.h"
#include "dev.h"
#include "platform/keep.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <tern/io.h>
#include <tern/save/game.h>
#include <unistd.h>

#define WORLD_FILE WORK_FOLDER "/world.yaml"

enum {
    MAX_FILE_BYTES = 1 << 30,
    WAIT_NS = 20000000,
};

// The game calls tern_app_run, which has no parameter for this.
static struct {
    Builder *builder;
    Panel panel;
    char *world; // For the next app to load, or null.
    uint64_t left_at;
    bool began;   // The running code has got as far as its first frame.
    bool leaving; // Its app has been told to quit, for a reload.
    bool stale;   // There is newer code, which waits for a build that goes well.
} session;

static void show_trouble(const char *title, const char *text)
{
    session.panel.title = title;
    snprintf(session.panel.text, sizeof session.panel.text, "%s", text);
}

static bool begin(TernApp *app, void *user)
{
    (void)user;
    TernWorld *world = tern_app_world(app);
    session.panel.reloaded = session.world != NULL;
    if (session.world) {
        if (!tern_load_text(app, WORLD_FILE, session.world, strlen(session.world))) {
            return false;
        }
        tern_log(TERN_LOG_INFO, "%s at tick %" PRIu64 ", in %" PRIu64 " ms",
                 session.panel.title ? "went back to the last good code" : "reloaded",
                 tern_resource(world, TernTime)->tick, (tern_clock_ns() - session.left_at) / 1000000);
    }
    return true;
}

static void leave(TernApp *app, bool with_world)
{
    session.left_at = tern_clock_ns();
    size_t size = 0;
    char *text = with_world ? tern_save_text(app, &size) : NULL;
    if (with_world && !text) {
        show_trouble("The world cannot be saved for the new code", tern_error());
        tern_log(TERN_LOG_ERROR, "%s", session.panel.text);
        return;
    }
    if (!text || !tern_file_write(WORLD_FILE, text, size)) {
        unlink(WORLD_FILE);
    }
    tern_free(session.world);
    session.world = text;
    session.panel.title = with_world ? NULL : session.panel.title;
    session.leaving = true;
    session.stale = false;
    tern_quit(tern_app_world(app), 0);
}

static bool before_frame(TernApp *app, void *user)
{
    static const char build_failed[] = "The build failed";
    (void)user;
    Build *build = session.leaving ? NULL : builder_take(session.builder);
    session.stale |= build && build->changed;
    if (build && build->errors[0]) {
        show_trouble(build_failed, build->errors);
    } else if (build && session.stale) {
        leave(app, true);
    } else if (build && session.panel.title == build_failed) {
        session.panel.title = NULL;
    }
    if (session.panel.restart) {
        session.panel.restart = false;
        session.panel.title = session.panel.title == build_failed ? build_failed : NULL;
        leave(app, false);
    }
    tern_free(build);
    return true;
}

static bool set_up(TernApp *app, const void *argument)
{
    (void)argument;
    tern_app_hook(app, &(AppHooks){.begin = begin, .before_frame = before_frame}, NULL);
    return true;
}

// The loader finds these two here before it looks in the engine.

int tern_app_run(TernApp *app)
{
    tern_app_add_feature(app, &(TernFeature){.name = "tern-dev", .setup = set_up, .needs = {"saves"}}, NULL);
    if (tern_app_provider(app, "ui")) {
        tern_app_add_feature(app, panel_feature(), &session.panel);
    }
    session.began = tern_app_start(app);
    if (!session.began) {
        show_trouble("The new code cannot start", tern_error());
    }
    int (*run)(TernApp *) = NULL;
    *(void **)&run = dlsym(RTLD_NEXT, "tern_app_run");
    return run(app);
}

void tern_set_allocator(const TernAllocator *allocator)
{
    if (allocator) {
        tern_log(TERN_LOG_WARNING, "tern dev ignores tern_set_allocator, since memory outlives the game's code");
    }
}

static bool is_inside(void *base, const void *address)
{
    Dl_info info;
    return dladdr(address, &info) && info.dli_fbase == base;
}

static int play(const char *path, int argc, char **argv)
{
    session.began = session.leaving = false;
    void *library = dlopen(path, RTLD_NOW), *entry = library ? dlsym(library, "main") : NULL;
    Dl_info info;
    int status = 1;
    if (entry && dladdr(entry, &info)) {
        int (*game_main)(int, char **) = NULL;
        *(void **)&game_main = entry;
        status = game_main(argc, argv);
        tern_log_set_sink((TernLogSink){0});
        tern_types_retire(is_inside, info.dli_fbase);
    } else {
        show_trouble("The new code cannot be loaded", dlerror());
        tern_log(TERN_LOG_ERROR, "%s", session.panel.text);
    }
    if (library) {
        dlclose(library);
    }
    return status;
}

// The linker must be free to write the library while it runs. Null on failure.
static char *copy_library(void)
{
    static unsigned copies;
    size_t size = 0;
    void *bytes = tern_files_read(NULL, GAME_LIBRARY, MAX_FILE_BYTES, &size);
    char *path = tern_text_format(WORK_FOLDER "/running-%u.so", ++copies);
    if (!bytes || !tern_file_write(path, bytes, size)) {
        tern_log(TERN_LOG_ERROR, "%s", tern_error());
        tern_free(path);
        path = NULL;
    }
    tern_free(bytes);
    return path;
}

static void discard(char *path)
{
    if (path) {
        unlink(path);
        tern_free(path);
    }
}

static void wait_for_first_build(void)
{
    for (bool built = false; !built; rest(WAIT_NS)) {
        Build *build = builder_take(session.builder);
        built = build && !build->errors[0];
        tern_free(build);
    }
}

static void forget_world(void)
{
    tern_free(session.world);
    session.world = NULL;
    unlink(WORLD_FILE);
}

int run_session(int argc, char **argv, bool resume)
{
    session.world = resume ? tern_files_read(NULL, WORLD_FILE, MAX_FILE_BYTES, NULL) : NULL;
    if (!session.world) {
        forget_world();
    }
    session.builder = builder_start();
    wait_for_first_build();
    session.left_at = tern_clock_ns();
    tern_platform_keep_window(true);
    char *good = NULL;
    int status = 1;
    do {
        char *fresh = copy_library();
        session.began = session.leaving = false;
        status = fresh ? play(fresh, argc, argv) : 1;
        if (session.began) {
            discard(good);
            good = fresh;
            continue;
        }
        discard(fresh);
        if (good) {
            status = play(good, argc, argv);
        } else if (session.world) {
            tern_log(TERN_LOG_WARNING, "starting a new world");
            forget_world();
            session.panel.title = NULL;
            session.leaving = true;
        }
    } while (session.leaving);
    discard(good);
    tern_platform_keep_window(false);
    builder_stop(session.builder);
    forget_world();
    return status;
}
