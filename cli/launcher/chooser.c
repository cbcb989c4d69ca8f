// The file chooser. Its one line of text is the state: up to the last slash it names the folder that is shown, and the
// rest narrows the list to the names that begin so.
#define _POSIX_C_SOURCE 200809L // NOLINT: the reserved name is how a program asks for POSIX.

#include "folder.h"
#include "parts.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <tern/io/path.h>
#include <unistd.h>

enum {
    MAX_PLACES = 5,
    MAX_INSTALLS = 3,
};

typedef struct Chooser {
    bool open, listed; // `listed`: the rows are those of `typed`.
    char typed[TERN_PATH_SIZE];
    char came_from[NAME_ROOM]; // The row to begin at, after going up.
    Folder *folder;
    TERN_ARRAY(Folder *) abandoned;
    TERN_ARRAY(const FolderItem *) rows; // Null leads up.
    Texts labels;
    size_t passed_over; // Files that are not listed.
    int row;
    const char *place_names[MAX_PLACES];
    char *places[MAX_PLACES];
    size_t place_count;
    Process finder;
    json_t *found;
} Chooser;

static const char *home(void)
{
    const char *path = getenv("HOME"); // NOLINT(concurrency-mt-unsafe): nothing sets it.
    return path && path[0] == '/' ? path : "/";
}

static char *whole_path(const char *path)
{
    char here[TERN_PATH_SIZE];
    const bool from_home = path[0] == '~' && (path[1] == '/' || !path[1]);
    char *whole = from_home        ? tern_text_format("%s/%s", home(), path + 1)
                  : path[0] == '/' ? tern_text_copy(path)
                                   : tern_text_format("%s/%s", getcwd(here, sizeof here) ? here : "", path);
    char *normal = tern_path_normalize(whole);
    tern_free(whole);
    return normal;
}

static const char *name_start(const Chooser *chooser)
{
    const char *slash = strrchr(chooser->typed, '/');
    return slash ? slash + 1 : chooser->typed;
}

static void follow_text(Chooser *chooser)
{
    char *typed = tern_text_format("%.*s", (int)(name_start(chooser) - chooser->typed), chooser->typed);
    char *path = whole_path(typed);
    if (!chooser->folder || strcmp(chooser->folder->path, path) != 0) {
        if (chooser->folder) {
            atomic_store(&chooser->folder->abandoned, true);
            tern_array_push(&chooser->abandoned, chooser->folder);
        }
        chooser->folder = folder_read(path);
    }
    chooser->listed = false;
    chooser->rows.count = chooser->labels.count = 0;
    tern_free(path);
    tern_free(typed);
}

static void go_to(Chooser *chooser, const char *folder)
{
    snprintf(chooser->typed, sizeof chooser->typed, "%s/", strcmp(folder, "/") == 0 ? "" : folder);
    follow_text(chooser);
}

static void go_up(Chooser *chooser)
{
    const char *path = chooser->folder->path, *slash = strrchr(path, '/');
    snprintf(chooser->came_from, sizeof chooser->came_from, "%s", slash ? slash + 1 : "");
    char *above = tern_path_folder(path);
    go_to(chooser, above[0] ? above : "/");
    tern_free(above);
}

static void add_row(Chooser *chooser, const FolderItem *item, const char *label)
{
    tern_array_push(&chooser->rows, item);
    tern_array_push(&chooser->labels, label);
}

// A file of any other kind shows only to someone who types its name, and so does what is hidden.
static void make_rows(Chooser *chooser)
{
    const Folder *folder = chooser->folder;
    const char *start = name_start(chooser);
    const size_t length = strlen(start);
    if (!length && strcmp(folder->path, "/") != 0) {
        add_row(chooser, NULL, "▴  ..");
    }
    const int first = (int)chooser->rows.count;
    chooser->row = -1;
    chooser->passed_over = 0;
    for (size_t i = 0; i < folder->items.count; i++) {
        const FolderItem *item = &folder->items.items[i];
        if (length ? strncasecmp(item->name, start, length) != 0 : item->name[0] == '.') {
            continue;
        }
        if (!length && !item->folder && !item->promising) {
            chooser->passed_over++;
            continue;
        }
        chooser->row =
            strcmp(item->name, length ? start : chooser->came_from) == 0 ? (int)chooser->rows.count : chooser->row;
        add_row(chooser, item, item->label);
    }
    chooser->row = chooser->row >= 0 ? chooser->row : TERN_MIN(first, (int)chooser->rows.count - 1);
    chooser->came_from[0] = '\0';
    chooser->listed = true;
}

static bool add_place(Chooser *chooser, const char *name, const char *folder, const char *inside)
{
    char *path = inside ? tern_path_join(folder, inside) : NULL;
    struct stat info;
    bool fits = path && stat(path, &info) == 0 && S_ISDIR(info.st_mode);
    for (size_t i = 0; fits && i < chooser->place_count; i++) {
        fits = strcmp(chooser->places[i], path) != 0;
    }
    if (!fits) {
        tern_free(path);
        return false;
    }
    chooser->place_names[chooser->place_count] = name;
    chooser->places[chooser->place_count++] = path;
    return true;
}

static Chooser *create(void)
{
    Chooser *chooser = TERN_NEW(Chooser);
    const char *user = getenv("USER"); // NOLINT(concurrency-mt-unsafe): nothing sets it.
    char *here = whole_path("");
    add_place(chooser, "Downloads", home(), "Downloads");
    add_place(chooser, "Home folder", home(), "");
    add_place(chooser, "Working folder", here, "");
    if (!add_place(chooser, "Drives", "/run/media", user) && !add_place(chooser, "Drives", "/media", user)) {
        add_place(chooser, "Drives", "/media", "");
    }
    add_place(chooser, "Computer", "/", "");
    tern_free(here);
    snprintf(chooser->typed, sizeof chooser->typed, "%s/", chooser->place_count ? chooser->places[0] : "");
    return chooser;
}

void chooser_open(Launcher *launcher)
{
    Chooser *chooser = launcher->chooser = launcher->chooser ? launcher->chooser : create();
    chooser->open = true;
    chooser->typed[name_start(chooser) - chooser->typed] = '\0';
    follow_text(chooser);
    if (!chooser->found && !chooser->finder.id) {
        process_start(&chooser->finder,
                      &(ProcessDesc){launcher->programs, .line = {TOMB_PROGRAM, "import", "--find", "--json"}});
    }
}

// The folder is read afresh the next time.
void chooser_close(Chooser *chooser)
{
    if (chooser && chooser->open) {
        chooser->open = false;
        atomic_store(&chooser->folder->abandoned, true);
        tern_array_push(&chooser->abandoned, chooser->folder);
        chooser->folder = NULL;
        chooser->rows.count = chooser->labels.count = 0;
    }
}

static void update(Launcher *launcher, Chooser *chooser)
{
    for (size_t i = chooser->abandoned.count; i-- > 0;) {
        if (folder_is_read(chooser->abandoned.items[i])) {
            folder_destroy(chooser->abandoned.items[i]);
            tern_array_swap_remove(&chooser->abandoned, i);
        }
    }
    if (process_ended(&chooser->finder)) {
        chooser->found = library_answer(&chooser->finder);
        launcher_stir(launcher);
    }
    if (chooser->open && !chooser->listed && folder_is_read(chooser->folder)) {
        make_rows(chooser);
        launcher_stir(launcher);
    }
}

// Returns the one that was pressed, or null.
static const char *offer_installs(Launcher *launcher, const Chooser *chooser)
{
    const json_t *list = json_object_get(chooser->found, "found");
    const char *chosen = NULL;
    for (size_t i = 0; i < TERN_MIN(json_array_size(list), (size_t)MAX_INSTALLS); i++) {
        const char *path = json_string_value(json_array_get(list, i));
        tern_ui_next(launcher->ui, .verbatim = true, .text_size = 16);
        if (path && tern_ui_button(launcher->ui,
                                   launcher_fill(launcher, "Import the copy in {folder}", ("folder", .text = path)))) {
            chosen = path;
        }
    }
    return chosen;
}

static void offer_places(TernUi *ui, Chooser *chooser)
{
    int place = -1;
    for (size_t i = 0; i < chooser->place_count; i++) {
        place = strcmp(chooser->places[i], chooser->folder->path) == 0 ? (int)i : place;
    }
    if (tern_ui_tabs(ui, &place, chooser->place_names, chooser->place_count)) {
        go_to(chooser, chooser->places[place]);
    }
}

// Returns a file that was pressed, or null.
static const char *offer_rows(Launcher *launcher, Chooser *chooser, float height)
{
    TernUi *ui = launcher->ui;
    const TernControls *controls = tern_resource(launcher->world, TernControls);
    tern_ui_next(ui, .verbatim = true, .focus = true, .height = height);
    tern_ui_list(ui, "files", &chooser->row, chooser->labels.items, chooser->labels.count);
    const bool pressed = tern_ui_pressed(ui) && (size_t)chooser->row < chooser->rows.count;
    const FolderItem *item = pressed ? chooser->rows.items[chooser->row] : NULL;
    const bool backs = (tern_ui_focused(ui) && controls->pressed[TERN_KEY_BACKSPACE]) ||
                       controls->pressed[TERN_PAD_NORTH] || controls->pressed[TERN_MOUSE_BACK];
    if (!item) {
        if (pressed || backs) {
            go_up(chooser);
        }
        return NULL;
    }
    const char *folder = chooser->folder->path;
    const char *path = tern_hud_format(launcher->hud, "%s/%s", folder[1] ? folder : "", item->name);
    if (item->folder) {
        go_to(chooser, path);
    }
    return item->folder ? NULL : path;
}

static void tell_state(Launcher *launcher, const Chooser *chooser)
{
    TernUi *ui = launcher->ui;
    const Folder *folder = chooser->folder;
    const int error = chooser->listed ? folder->error : 0;
    const char *text = !chooser->listed       ? "Reading…"
                       : error                ? "This folder cannot be read: {cause}"
                       : folder->cut          ? "Only {most} of this folder's entries are listed."
                       : !chooser->rows.count ? "No name here begins like that."
                       : chooser->passed_over ? "Files of other kinds: {n}. Type a name to see them."
                                              : "Pick a level, an archive or a disc image, or open a game's folder.";
    tern_ui_next(ui, .text_size = 15, .color = error ? TERN_RGB(0xff8f8f) : ui->theme.quiet_text);
    tern_ui_label(ui, text, ("cause", .text = strerror(error)), ("most", .number = FOLDER_MAX_ITEMS),
                  ("n", .number = (int64_t)chooser->passed_over));
}

void chooser_show(Launcher *launcher)
{
    Chooser *chooser = launcher->chooser;
    if (chooser) {
        update(launcher, chooser);
    }
    if (!chooser_is_open(chooser)) {
        return;
    }
    TernUi *ui = launcher->ui;
    const float height = launcher->hud->size.y;
    tern_ui_panel(ui, .title = height >= 560 ? "Import a game, level or texture pack" : NULL, .width = 900,
                  .dim = true);
    const char *chosen = offer_installs(launcher, chooser);
    offer_places(ui, chooser);
    tern_ui_next(ui, .id = 1);
    if (tern_ui_text_box(ui, NULL, chooser->typed, sizeof chooser->typed)) {
        follow_text(chooser);
    }
    const char *file = offer_rows(launcher, chooser, tern_min(height, 560));
    chosen = file ? file : chosen;
    tell_state(launcher, chooser);
    tern_ui_grid(ui, 2);
    tern_ui_next(ui, .disabled = name_start(chooser)[0] || (chooser->listed && chooser->folder->error));
    chosen = tern_ui_button(ui, "Import this folder") ? chooser->folder->path : chosen;
    const bool leaves = tern_ui_button(ui, "Cancel") || tern_ui_back(ui);
    tern_ui_end(ui);
    tern_ui_end(ui);
    if (chosen) {
        importer_add(launcher, chosen);
    } else if (leaves) {
        chooser_close(chooser);
    }
}

bool chooser_is_open(const Chooser *chooser)
{
    return chooser && chooser->open;
}

bool chooser_is_busy(const Chooser *chooser)
{
    return chooser && (chooser->finder.id || (chooser->open && !chooser->listed));
}

void chooser_destroy(Chooser *chooser)
{
    if (!chooser) {
        return;
    }
    chooser_close(chooser);
    for (size_t i = 0; i < chooser->abandoned.count; i++) {
        folder_destroy(chooser->abandoned.items[i]);
    }
    for (size_t i = 0; i < chooser->place_count; i++) {
        tern_free(chooser->places[i]);
    }
    process_free(&chooser->finder);
    json_decref(chooser->found);
    tern_array_free(&chooser->abandoned);
    tern_array_free(&chooser->rows);
    tern_array_free(&chooser->labels);
    tern_free(chooser);
}
