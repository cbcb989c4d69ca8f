// Imports, one after the other: their progress, and one report for all that were asked for together.
#include "parts.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <tern/io/path.h>

void importer_add(Launcher *launcher, const char *path)
{
    // A leading dash would make it a flag.
    tern_array_push(&launcher->importer.queue, tern_text_format("%s%s", path[0] == '-' ? "./" : "", path));
    chooser_close(launcher->chooser);
    launcher->picks_pack = false;
    launcher_stir(launcher);
}

static void drop_first(Importer *importer)
{
    tern_free(importer->queue.items[0]);
    memmove(importer->queue.items, importer->queue.items + 1, --importer->queue.count * sizeof(char *));
}

static void add_paragraph(Importer *importer, const char *text)
{
    tern_text_append(&importer->report, "%s%s", importer->report.count ? "\n\n" : "", text);
}

static void report_failure(Importer *importer)
{
    tern_log(TERN_LOG_WARNING, "not imported: %s", tern_error());
    add_paragraph(importer, tern_error());
    importer->failed = true;
}

static void report_lines(Launcher *launcher, json_t *lines, const char *pattern)
{
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const char *line = json_string_value(json_array_get(lines, i));
        tern_text_append(&launcher->importer.report, "\n%s",
                         launcher_fill(launcher, pattern, ("what", .text = line ? line : "")));
    }
}

static void report_success(Launcher *launcher, json_t *list)
{
    Importer *importer = &launcher->importer;
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entry = json_array_get(list, i);
        Imported added;
        char *last = library_read_entry(entry, &added) ? importer->pack : importer->game;
        snprintf(last, NAME_ROOM, "%s", added.name);
        tern_log(TERN_LOG_INFO, "imported %s", added.title);
        add_paragraph(importer,
                      tern_hud_format(launcher->hud, "%s: %s", added.title, launcher_contents(launcher, &added)));
        report_lines(launcher, json_object_get(entry, "missing"), "Missing: {what}");
        report_lines(launcher, json_object_get(entry, "notes"), "Note: {what}");
    }
}

void importer_update(Launcher *launcher)
{
    Importer *importer = &launcher->importer;
    if (process_ended(&importer->process)) {
        // A cancel may come too late, and then the import counts.
        json_t *root = library_answer(&importer->process);
        if (root) {
            report_success(launcher, json_object_get(root, "imported"));
        } else if (!importer->cancelled) {
            report_failure(importer);
        }
        json_decref(root);
        drop_first(importer);
        importer->cancelled = false;
        launcher->library.stale = true;
        launcher_stir(launcher);
    }
    while (importer->queue.count && !importer->process.id) {
        const ProcessDesc desc = {launcher->programs,
                                  .line = {TOMB_PROGRAM, "import", importer->queue.items[0], "--json"}};
        if (!process_start(&importer->process, &desc)) {
            report_failure(importer);
            drop_first(importer);
        }
    }
}

static void cancel(Importer *importer)
{
    while (importer->queue.count > 1) {
        tern_free(tern_array_pop(&importer->queue));
    }
    importer->cancelled = true;
    process_interrupt(&importer->process);
}

static void show_progress(Launcher *launcher)
{
    Importer *importer = &launcher->importer;
    TernUi *ui = launcher->ui;
    const float width = tern_min(640, launcher->hud->size.x - 40), room = width - 2 * ui->theme.padding;
    // A line is "42%  what it is doing".
    char *line = process_last_line(&importer->process), *rest = NULL;
    const long percent = strtol(line, &rest, 10);
    const char *what = rest != line && *rest == '%' ? rest + 1 + strspn(rest + 1, " ") : "…";
    const char *path = importer->queue.items[0], *name = tern_path_name(path);

    tern_ui_panel(ui, .title = "Importing", .width = width, .dim = true);
    tern_ui_printf(ui, "%s", launcher_shorten(launcher, name[0] ? name : path, ui->theme.text_size, false, room));
    tern_ui_progress(ui, NULL, (float)percent / 100);
    tern_ui_next(ui, .color = ui->theme.quiet_text, .text_size = 15);
    tern_ui_printf(ui, "%s", launcher_shorten(launcher, what, 15, false, room));
    if (importer->queue.count > 1) {
        tern_ui_next(ui, .color = ui->theme.quiet_text, .text_size = 15);
        tern_ui_label(ui, "Still waiting: {n}", ("n", .number = (int64_t)importer->queue.count - 1));
    }
    tern_ui_space(ui);
    tern_ui_next(ui, .disabled = importer->cancelled);
    if (tern_ui_button(ui, "Cancel") || tern_ui_back(ui)) {
        cancel(importer);
    }
    tern_ui_end(ui);
    tern_free(line);
}

static bool answer(TernUi *ui, const char *text, bool first)
{
    tern_ui_next(ui, .grow = true, .focus = first);
    return tern_ui_button(ui, text);
}

static void show_report(Launcher *launcher)
{
    Importer *importer = &launcher->importer;
    TernUi *ui = launcher->ui;
    const Imported *game = library_find(&launcher->library.games, importer->game);
    const Imported *pack = library_find(&launcher->library.packs, importer->pack);
    const char *title = !importer->failed                        ? "Imported"
                        : importer->game[0] || importer->pack[0] ? "Partly imported"
                                                                 : "Nothing was imported";
    tern_ui_panel(ui, .title = title, .width = 720, .dim = true);
    notice_text(launcher, importer->report.items);
    tern_ui_row(ui);
    const bool plays = game && answer(ui, "Play", true), uses = pack && answer(ui, "Use this pack", !game);
    const bool closes = answer(ui, "Close", !game && !pack) || tern_ui_back(ui);
    tern_ui_end(ui);
    tern_ui_end(ui);
    if (uses) {
        library_choose_pack(launcher, pack->name);
    }
    if (plays) {
        session_play_imported(launcher, game, game->levels == 1);
    }
    if (plays || uses || closes) {
        if (game) {
            levels_close(&launcher->levels);
            launcher_focus(launcher, tern_hud_format(launcher->hud, "tomb/%s", game->name));
        }
        importer->report.count = 0;
        importer->game[0] = importer->pack[0] = '\0';
        importer->failed = false;
    }
}

void importer_show(Launcher *launcher)
{
    Importer *importer = &launcher->importer;
    if (importer->process.id) {
        importer->reporting = false;
        show_progress(launcher);
        return;
    }
    // The report's buttons need the library as it now is.
    importer->reporting |= !launcher->library.stale && !launcher->library.lister.id;
    if (importer->report.count && importer->reporting) {
        show_report(launcher);
    } else if (importer->report.count) {
        tern_ui_panel(launcher->ui, .title = "Importing", .width = 640, .dim = true);
        tern_ui_progress(launcher->ui, NULL, 1);
        tern_ui_end(launcher->ui);
    }
}

void importer_free(Importer *importer)
{
    process_free(&importer->process);
    while (importer->queue.count) {
        drop_first(importer);
    }
    tern_array_free(&importer->queue);
    tern_array_free(&importer->report);
}
