// The feature, and its page of the menu.
#include "race.h"

#include "../game.h"
#include "../view/words.h"
#include "company.h"
#include "runs.h"
#include "shade.h"

#include <tern/io/disk.h>
#include <tern/net/feature.h>
#include <tern/save/value.h>

#include <stdio.h>

TERN_RESOURCE(TombRacePage, presentation, (int32_t, tab), (char, file, 1024), (char, secret, 128),
              (char, outcome, 600)); ///< Of the last button.

// Null in a headless run, which leaves the user's folders alone.
static char *options_path(const TernWorld *world)
{
    return tern_resource(world, TernOptions)->headless ? NULL
                                                       : tern_user_path(TERN_USER_SETTINGS, TOMB_TITLE, "ghosts.yaml");
}

static void tell(TombRacePage *page, const TernUi *ui, bool done, const char *text)
{
    snprintf(page->outcome, sizeof page->outcome, "%s", done ? tern_tr(ui->translations, text) : tern_error());
}

static void show_time(TernUi *ui, const char *pattern, const TernGhost *ghost)
{
    char time[32] = "-";
    const TernGhostInfo info = ghost ? tern_ghost_info(ghost) : (TernGhostInfo){.name = ""};
    if (ghost) {
        const int tenths = (int)tern_dclamp(info.seconds * 10, 0, 1e8);
        snprintf(time, sizeof time, "%d:%02d.%d", tenths / 600, tenths / 10 % 60, tenths % 10);
    }
    tern_ui_label(ui, pattern, ("time", .text = time), ("name", .text = info.name));
}

// Returns whether an option has changed.
static bool show_runs(TernWorld *world, TernUi *ui, TombRacePage *page, TombRaceOptions *options)
{
    bool shown = !options->hidden;
    const bool changed = tern_ui_checkbox(ui, "Race against recorded runs", &shown);
    options->hidden = !shown;
    show_time(ui, "Your best: {time}", tomb_run(world, TOMB_BEST_RUN));
    show_time(ui, "Your rival's: {time} {name}", tomb_run(world, TOMB_RIVAL_RUN));
    tern_ui_text_box(ui, "File", page->file, sizeof page->file);
    tern_ui_next(ui, .disabled = !tomb_run(world, TOMB_BEST_RUN));
    const bool exports = tern_ui_button(ui, "Export your best run");
    const bool imports = tern_ui_button(ui, "Import a rival's run");
    char *path = exports || imports ? tomb_run_path(page->file) : NULL;
    if (exports) {
        const TombLine written = tomb_say(world, "It is written as {file}", ("file", .text = path));
        tell(page, ui, tomb_run_export(world, path), written.text);
    } else if (imports) {
        tell(page, ui, tomb_run_import(world, path), "The rival waits at the start of that level.");
    }
    tern_free(path);
    return changed;
}

static void show_session(TernUi *ui, TernNet *net)
{
    const TernSessionStatus status = tern_session_status(net->session);
    tern_ui_label(ui, status.state == TERN_SESSION_ONLINE ? "Online at {address}" : "Reaching {address}",
                  ("address", .text = status.address));
    if (net->join_code[0]) {
        tern_ui_label(ui, "Join code: {code}", ("code", .text = net->join_code));
    }
    for (uint32_t seat = 0; seat < status.seats; seat++) {
        const TernPeer *peer = tern_session_peer(net->session, seat);
        if (peer) {
            tern_ui_printf(ui, "%s", peer->name);
        }
    }
    if (tern_ui_button(ui, "Leave")) {
        tern_net_leave(net);
    }
}

static bool show_online(TernWorld *world, TernUi *ui, TombRacePage *page, TombRaceOptions *options)
{
    TernNet *net = tern_edit_resource(world, TernNet);
    const TernSessionStatus status = tern_session_status(net->session);
    if (status.state != TERN_SESSION_OFFLINE) {
        show_session(ui, net);
        return false;
    }
    bool changed = tern_ui_text_box(ui, "Address and port", options->address, sizeof options->address);
    changed |= tern_ui_text_box(ui, "Room", options->room, sizeof options->room);
    tern_ui_text_box(ui, "Join code", page->secret, sizeof page->secret);
    const TernSessionDesc desc = {
        .address = options->address, .secret = page->secret, .name = options->name, .room = options->room};
    if (tern_ui_button(ui, "Join")) {
        tell(page, ui, tern_net_join(net, &desc), "");
    } else if (!page->outcome[0] && status.text[0]) {
        tern_ui_printf(ui, "%s", status.text);
    }
    return changed;
}

void tomb_race_page(TernWorld *world, TernUi *ui)
{
    static const char *const tabs[] = {"Best runs", "Play together"};
    TombRacePage *page = tern_edit_resource(world, TombRacePage);
    TombRaceOptions *options = tern_edit_resource(world, TombRaceOptions);
    if (tern_ui_tabs(ui, &page->tab, tabs, tern_resource(world, TernNet) ? 2 : 1)) {
        page->outcome[0] = 0;
    }
    bool changed = tern_ui_text_box(ui, "Your name", options->name, sizeof options->name);
    changed |= (page->tab ? show_online : show_runs)(world, ui, page, options);
    if (page->outcome[0]) {
        tern_ui_printf(ui, "%s", page->outcome);
    }
    char *path = changed ? options_path(world) : NULL;
    if (path && !tern_value_save(NULL, path, TERN_TYPE(TombRaceOptions), options)) {
        tell(page, ui, false, NULL);
    }
    tern_free(path);
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    TernWorld *world = tern_app_world(app);
    TombRaceOptions options = {0};
    char *path = options_path(world);
    if (path && tern_files_find(NULL, path, NULL) &&
        !tern_value_load(NULL, path, TERN_TYPE(TombRaceOptions), &options)) {
        tern_log(TERN_LOG_WARNING, "%s", tern_error());
    }
    tern_free(path);
    tern_set_resource(world, copy(TombRaceOptions, options));
    tern_set_resource(world, (TombRacePage, .file = "run.ghost"));
    return tomb_shade_setup(app) && tomb_runs_setup(app) && tomb_company_setup(app);
}

const TernFeature tomb_race_feature = {.name = "tomb_race", .setup = setup, .needs = {"ghosts"}, .presentation = true};
