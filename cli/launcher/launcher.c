// The feature "launcher": its state, the one system that shows it, and a main loop that rests.
#include "launcher.h"

#include "parts.h"

#include <tern/platform/feature.h>

#define FRAME_SECONDS (1.0 / 60)
#define STIRRED_SECONDS 0.4 // Long enough for a highlight to fade.

enum {
    MOST_FRAMES_OWED = 36
};

extern const TernEmbeddedFile launcher_pictures[], launcher_catalogues[], launcher_scripts[];

static void destroy_launcher(void *value)
{
    Launcher *launcher = *(Launcher **)value;
    importer_free(&launcher->importer);
    pictures_free(&launcher->pictures);
    levels_close(&launcher->levels);
    library_free(&launcher->library);
    chooser_destroy(launcher->chooser);
    notices_free(launcher);
    tern_translations_destroy(launcher->words);
    tern_files_destroy(launcher->files);
    tern_free(launcher->programs);
    tern_free(launcher);
}

TERN_RESOURCE(LauncherOwner, presentation, destroy(destroy_launcher), opaque(Launcher *, launcher));

static Launcher *launcher_of(const TernWorld *world)
{
    const LauncherOwner *owner = tern_resource(world, LauncherOwner);
    return owner ? owner->launcher : NULL;
}

void launcher_stir(Launcher *launcher)
{
    launcher->stirred_ns = tern_clock_ns();
    launcher->frames_owed = TERN_MAX(launcher->frames_owed, 3);
}

void launcher_focus(Launcher *launcher, const char *card)
{
    snprintf(launcher->wanted, sizeof launcher->wanted, "%s", card);
    launcher->wishes++;
}

void launcher_import(TernWorld *world, const char *path)
{
    importer_add(launcher_of(world), path);
}

bool launcher_is_busy(const TernWorld *world)
{
    const Launcher *launcher = launcher_of(world);
    return launcher &&
           (launcher->library.stale || launcher->library.lister.id || launcher->library.pack_chooser.id ||
            launcher->levels.lister.id || launcher->pictures.maker.id || launcher->importer.queue.count ||
            launcher->session.process.id || chooser_is_busy(launcher->chooser) || tern_asset_progress(world).loading);
}

static void take_window_events(Launcher *launcher)
{
    size_t count = 0;
    const TernWindowEvent *events = tern_window_events(launcher->window, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].kind == TERN_WINDOW_FILE_DROPPED) {
            importer_add(launcher, events[i].path);
        } else if (events[i].kind == TERN_WINDOW_FOCUS_LOST) {
            session_step_aside(launcher);
        } else if (events[i].kind == TERN_WINDOW_FOCUS_GAINED) {
            launcher->library.stale = true; // A terminal may have imported something.
        }
        // The menus take one press in each frame.
        launcher->frames_owed += events[i].kind != TERN_WINDOW_MOUSE_MOTION && launcher->frames_owed < MOST_FRAMES_OWED;
        launcher_stir(launcher);
    }
}

// A large window shows the same page larger. A small one shows less of it, so that its text stays readable.
static void fit_to_window(Launcher *launcher)
{
    const TernOptions *options = tern_resource(launcher->world, TernOptions);
    const TernWindowSize size = launcher->window ? tern_window_size(launcher->window)
                                                 : (TernWindowSize){.width = options->width, .height = options->height};
    const float scale = tern_min((float)size.width / 1280, (float)size.height / 720);
    launcher->hud->height = (float)size.height / (scale > 1 ? tern_pow(scale, 0.75f) : tern_max(scale, 0.8f));
}

static void enter_frame(Launcher *launcher, TernWorld *world)
{
    launcher->world = world;
    launcher->ui = tern_edit_resource(world, TernUi);
    launcher->hud = tern_edit_resource(world, TernHud);
    launcher->window = tern_resource(world, TernDisplay)->window;
}

TERN_SYSTEM(show_launcher, write_world(world))
{
    Launcher *launcher = launcher_of(world);
    enter_frame(launcher, world);
    // The player's quality is for the games. There is no scene here to spend it on.
    TernRenderSettings *render = tern_edit_resource(world, TernRenderSettings);
    *render = (TernRenderSettings){.quality = TERN_QUALITY_LOW, .offscreen = render->offscreen};
    fit_to_window(launcher);
    if (launcher->window) {
        take_window_events(launcher);
    }
    session_update(launcher);
    importer_update(launcher);
    library_update(launcher);
    levels_update(launcher);
    pictures_update(launcher);
    if (!launcher->session.away) {
        pages_show(launcher);
        packs_show(launcher);
        chooser_show(launcher);
        importer_show(launcher);
        notices_show(launcher);
        session_show(launcher);
    }
}

TERN_SYSTEM(add_backdrop, commands(world))
{
    tern_spawn(world, (TernCamera, .background = TERN_RGB(0x0b0e18)));
}

TERN_SYSTEM(end_session, write_world(world))
{
    launcher_of(world)->world = world;
    session_end(launcher_of(world));
}

static bool setup(TernApp *app, const void *argument)
{
    TernWorld *world = tern_app_world(app);
    Launcher *launcher = TERN_NEW(Launcher);
    launcher->programs = tern_text_copy(argument);
    launcher->library.stale = true;
    launcher->files = tern_files_create();
    tern_files_mount_embedded(launcher->files, "po", launcher_catalogues);
    tern_files_mount_embedded(launcher->files, "", launcher_scripts);
    launcher->words = tern_translations_create(&(TernTranslationsDesc){.files = launcher->files, .folder = "po"});
    launcher_focus(launcher, launcher_games[0].name);
    tern_set_resource(world, (LauncherOwner, .launcher = launcher));
    tern_files_mount_embedded(tern_asset_files(world), "launcher", launcher_pictures);
    TernUi *ui = tern_edit_resource(world, TernUi);
    ui->translations = launcher->words;
    ui->theme.gap = 12;
    ui->theme.panel.a = 255;
    ui->theme.backdrop.a = 200;
    enter_frame(launcher, world);
    fit_to_window(launcher);
    return launcher->words && tern_language_set(launcher->words, NULL) &&
           tern_add_system(app, add_backdrop, .stage = TERN_STARTUP) &&
           tern_add_system(app, show_launcher, .stage = TERN_FRAME_UPDATE, .main_thread = true) &&
           tern_add_system(app, end_session, .stage = TERN_TEARDOWN);
}

const TernFeature launcher_feature = {
    .name = "launcher", .setup = setup, .needs = {"settings", "render"}, .presentation = true};

// Held keys repeat, and held sticks scroll, with no event.
static bool is_moving(const TernWorld *world, const Launcher *launcher)
{
    const TernControls *controls = tern_resource(world, TernControls);
    bool held = false;
    for (int control = 1; control < TERN_PAD_CONNECTED; control++) {
        held |= controls->value[control] != 0 && control != TERN_MOUSE_POINTER_X && control != TERN_MOUSE_POINTER_Y;
    }
    return held || launcher->frames_owed > 0 || tern_asset_progress(world).loading ||
           tern_resource(world, TernOptions)->ticks != UINT64_MAX ||
           (double)(tern_clock_ns() - launcher->stirred_ns) * 1e-9 < STIRRED_SECONDS;
}

static float seconds_of_rest(const TernWorld *world, const Launcher *launcher)
{
    const bool awaited = launcher->importer.queue.count || launcher->session.process.id ||
                         launcher->library.lister.id || launcher->levels.lister.id ||
                         chooser_is_open(launcher->chooser);
    return awaited ? 0.1f : launcher_is_busy(world) ? 0.25f : 2;
}

// With no window it runs the ticks that were asked for, or else until the page is whole.
static void run_headless(TernApp *app)
{
    const TernWorld *world = tern_app_world(app);
    const bool counted = tern_resource(world, TernOptions)->ticks != UINT64_MAX;
    while (tern_app_frame(app, FRAME_SECONDS) && tern_app_running(app) && (counted || launcher_is_busy(world))) {
        pause_for(counted ? 0 : 0.01);
    }
}

void launcher_run_frames(TernApp *app, void *user)
{
    (void)user;
    const TernWorld *world = tern_app_world(app);
    Launcher *launcher = launcher_of(world);
    TernWindow *window = launcher ? tern_resource(world, TernDisplay)->window : NULL;
    if (!window) {
        run_headless(app);
        return;
    }
    launcher_stir(launcher);
    double seconds = 0;
    for (uint64_t began = tern_clock_ns(); tern_app_frame(app, seconds) && tern_app_running(app);) {
        // Not every driver waits for the screen.
        pause_for(FRAME_SECONDS - 0.002 - (double)(tern_clock_ns() - began) * 1e-9);
        launcher->frames_owed -= launcher->frames_owed > 0;
        if (!is_moving(world, launcher)) {
            tern_window_wait(window, seconds_of_rest(world, launcher));
        }
        const uint64_t now = tern_clock_ns();
        seconds = (double)(now - began) * 1e-9;
        began = now;
    }
}
