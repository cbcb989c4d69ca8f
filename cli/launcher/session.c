// Playing: the game is a child process, and the launcher's window leaves the desktop until it ends.
#define _POSIX_C_SOURCE 200809L // NOLINT: the reserved name is how a program asks for POSIX.

#include "parts.h"

#include <string.h>
#include <tern/io.h>
#include <tern/save/value.h>
#include <unistd.h>

enum {
    SETTINGS_VERSION = 1,
    MAX_SETTINGS_BYTES = 65536,
    SECONDS_IN_VIEW = 3, // Unless the game's window takes the focus sooner.
};

// The game gets a copy of the settings, which is sound even if the launcher's own file is not.
static char *hand_over_settings(const TernWorld *world)
{
    TernYamlWriter *writer = tern_yaml_writer_create();
    tern_yaml_begin_map(writer, TERN_YAML_BLOCK);
    tern_yaml_write_key(writer, "version");
    tern_yaml_write_int(writer, SETTINGS_VERSION);
    tern_yaml_write_key(writer, "settings");
    tern_value_write(NULL, writer, TERN_TYPE(TernSettings), tern_resource(world, TernSettings));
    tern_yaml_end(writer);
    size_t size = 0;
    char *text = tern_yaml_writer_finish(writer, &size), name[64];
    snprintf(name, sizeof name, "settings-%ld.yaml", (long)getpid());
    const bool written = tern_user_write(TERN_USER_CACHE, LAUNCHER_TITLE, name, text, size);
    tern_free(text);
    return written ? tern_user_path(TERN_USER_CACHE, LAUNCHER_TITLE, name) : NULL;
}

static void take_back_settings(TernWorld *world, const char *path)
{
    TernYaml *root = tern_yaml_load(NULL, path, MAX_SETTINGS_BYTES);
    const TernYaml *values = root ? tern_yaml_get(root, "settings") : NULL;
    TernSettings settings = TERN_VALUE(TernSettings);
    if (values && tern_value_read(NULL, values, TERN_TYPE(TernSettings), &settings)) {
        *tern_edit_resource(world, TernSettings) = settings;
    }
    tern_yaml_destroy(root);
    remove(path);
}

// Null if it cannot be written.
static char *prepare_log(const char *name)
{
    char *inside = tern_text_format("logs/%s.log", name);
    const bool written = tern_user_write(TERN_USER_CACHE, LAUNCHER_TITLE, inside, "", 0);
    char *path = written ? tern_user_path(TERN_USER_CACHE, LAUNCHER_TITLE, inside) : NULL;
    tern_free(inside);
    return path;
}

void session_end(Launcher *launcher)
{
    Session *session = &launcher->session;
    process_free(&session->process);
    if (session->settings) {
        take_back_settings(launcher->world, session->settings);
    }
    tern_free(session->title);
    tern_free(session->log);
    tern_free(session->settings);
    *session = (Session){0};
}

static void tell_no_start(Launcher *launcher, const char *title)
{
    notice_add(launcher, launcher_fill(launcher, "{game} cannot start", ("game", .text = title)), tern_error());
}

// The line of `desc` has room for two more words.
static void play(Launcher *launcher, const char *name, const char *title, ProcessDesc desc)
{
    Session *session = &launcher->session;
    if (session->process.id) {
        return;
    }
    *session = (Session){.title = tern_text_copy(title), .log = prepare_log(name)};
    session->settings = hand_over_settings(launcher->world);
    if (!session->settings) {
        tern_log(TERN_LOG_WARNING, "%s starts with settings of its own: %s", title, tern_error());
    }
    size_t count = 0;
    while (desc.line[count]) {
        count++;
    }
    desc.line[count] = session->settings ? "--settings" : NULL;
    desc.line[count + 1] = session->settings;
    desc.folder = launcher->programs;
    desc.log = session->log;
    if (process_start(&session->process, &desc)) {
        tern_log(TERN_LOG_INFO, "started %s", title);
    } else {
        tell_no_start(launcher, title);
        session_end(launcher);
    }
}

// `tern play` takes a file on the disk.
static char *write_script(const Launcher *launcher, const char *name)
{
    size_t size = 0;
    char *inside = tern_text_format("games/%s", name), *text = tern_files_read(launcher->files, name, SIZE_MAX, &size);
    const bool written = text && tern_user_write(TERN_USER_CACHE, LAUNCHER_TITLE, inside, text, size);
    char *path = written ? tern_user_path(TERN_USER_CACHE, LAUNCHER_TITLE, inside) : NULL;
    tern_free(text);
    tern_free(inside);
    return path;
}

void session_play_offer(Launcher *launcher, const Offer *offer)
{
    const char *title = tern_tr(launcher->words, offer->title);
    char *script = offer->script ? write_script(launcher, offer->script) : NULL;
    if (offer->script && !script) {
        tell_no_start(launcher, title);
        return;
    }
    play(launcher, offer->name, title,
         (ProcessDesc){.line = {offer->program, script ? script : offer->arguments[0], offer->arguments[1]}});
    tern_free(script);
}

void session_play_imported(Launcher *launcher, const Imported *game, int level)
{
    char number[16];
    snprintf(number, sizeof number, "%d", level);
    play(launcher, tern_hud_format(launcher->hud, "tomb-%s", game->name), game->title,
         (ProcessDesc){.line = {TOMB_PROGRAM, game->place, level ? "--level" : NULL, level ? number : NULL}});
}

void session_step_aside(Launcher *launcher)
{
    Session *session = &launcher->session;
    if (session->process.id && !session->away && launcher->window) {
        session->away = true;
        tern_window_set_visible(launcher->window, false);
    }
}

static void tell_failure(Launcher *launcher)
{
    const Session *session = &launcher->session;
    char *complaint = process_complaint(&session->process);
    const char *title = launcher_fill(launcher, session->process.signal ? "{game} crashed" : "{game} failed",
                                      ("game", .text = session->title));
    const char *log =
        session->log ? launcher_fill(launcher, "All that it printed is in {file}", ("file", .text = session->log)) : "";
    notice_add(launcher, title, tern_hud_format(launcher->hud, "%s%s%s", complaint, log[0] ? "\n\n" : "", log));
    tern_free(complaint);
}

void session_update(Launcher *launcher)
{
    Session *session = &launcher->session;
    if (!process_ended(&session->process)) {
        if (process_seconds(&session->process) > SECONDS_IN_VIEW) {
            session_step_aside(launcher);
        }
        return;
    }
    if (process_succeeded(&session->process)) {
        tern_log(TERN_LOG_INFO, "%s has ended", session->title);
    } else {
        tell_failure(launcher);
    }
    if (session->away) {
        tern_window_set_visible(launcher->window, true);
    }
    session_end(launcher);
    launcher->library.stale = true; // Tomb's menu can choose another pack.
    launcher_stir(launcher);
}

void session_show(Launcher *launcher)
{
    if (launcher->session.process.id) {
        TernUi *ui = launcher->ui;
        tern_ui_panel(ui, .dim = true);
        tern_ui_next(ui, .align = TERN_ALIGN_CENTER, .text_size = 24);
        tern_ui_label(ui, "Starting {game}…", ("game", .text = launcher->session.title));
        tern_ui_end(ui);
    }
}
