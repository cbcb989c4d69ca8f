// Saving and loading designs.
#include "../game.h"
#include "../parts/catalogue.h"
#include "../parts/craft_file.h"
#include "screens.h"

#include <string.h>
#include <tern/io.h>

enum {
    MAX_LISTED = 1000
};

static bool write_design(const SpaceDesk *desk, const SpaceDesign *design, const char *name)
{
    char *file = space_design_file(name);
    char *text = space_craft_text(desk->kinds, design);
    const bool written = tern_user_write(TERN_USER_SAVES, SPACE_TITLE, file, text, strlen(text));
    tern_free(file);
    tern_free(text);
    return written;
}

void space_builder_keep_draft(const SpaceDesk *desk)
{
    const SpaceDesign *design = space_desk_design(desk);
    if (design->count > 0 && space_desk_key(design) != desk->stored_key && !write_design(desk, design, "last-draft")) {
        tern_log(TERN_LOG_ERROR, "%s", tern_error());
    }
}

void space_builder_ask_save(SpaceDesk *desk)
{
    space_desk_put_back(desk);
    memcpy(desk->name, space_desk_design(desk)->name, sizeof desk->name);
    desk->focus = space_desk_design(desk)->count > 0 ? SPACE_FOCUS_SAVE : desk->focus;
}

static void save(SpaceDesk *desk, bool may_replace)
{
    SpaceDesign design = *space_desk_design(desk);
    char *file = space_design_file(desk->name);
    char *path = tern_user_path(TERN_USER_SAVES, SPACE_TITLE, file);
    may_replace |= desk->from_own_file && strcmp(design.name, desk->name) == 0;
    space_copy_name(design.name, desk->name);
    desk->focus = SPACE_FOCUS_CRAFT;
    if (path && !may_replace && tern_files_find(NULL, path, NULL)) {
        desk->focus = SPACE_FOCUS_REPLACE;
    } else if (write_design(desk, &design, design.name)) {
        space_desk_commit(desk, &design);
        desk->stored_key = space_desk_key(&design);
        desk->from_own_file = true;
        space_desk_tell(desk, false, "Saved as %s", path);
    } else {
        space_desk_tell(desk, true, "%s", tern_error());
    }
    tern_free(file);
    tern_free(path);
}

static void list_folder(SpaceDesk *desk, const TernFiles *files, const char *folder)
{
    TernFileList *list = folder ? tern_files_list(files, folder, 0) : NULL;
    for (size_t i = 0; list && i < list->count && desk->files.count < MAX_LISTED; i++) {
        const char *name = list->entries[i].path;
        const char *dot = tern_path_extension(name);
        if (!list->entries[i].folder && tern_path_has_extension(name, ".yaml|.yml")) {
            tern_array_push(&desk->files, (SpaceListedFile){tern_text_format("%.*s", (int)(dot - name), name),
                                                            tern_path_join(folder, name)});
        }
    }
    tern_free(list);
}

void space_builder_ask_load(SpaceDesk *desk, const TernWorld *world)
{
    char *own = tern_user_path(TERN_USER_SAVES, SPACE_TITLE, "craft");
    space_desk_forget_files(desk);
    list_folder(desk, tern_asset_files(world), own);
    list_folder(desk, tern_asset_files(world), SPACE_STOCK_CRAFT);
    tern_free(own);
    space_desk_put_back(desk);
    desk->focus = SPACE_FOCUS_LOAD;
}

static void show_files(SpaceDesk *desk, const TernWorld *world, TernUi *ui, bool own)
{
    bool headed = false;
    for (size_t i = 0; i < desk->files.count; i++) {
        const SpaceListedFile *entry = &desk->files.items[i];
        SpaceDesign design;
        if (tern_path_is_absolute(entry->path) != own) {
            continue;
        }
        if (!headed) {
            tern_ui_next(ui, .color = ui->theme.quiet_text);
            tern_ui_label(ui, own ? "Yours" : "Stock");
            headed = true;
        }
        tern_ui_next(ui, .verbatim = true);
        if (!tern_ui_button(ui, entry->title)) {
            continue;
        }
        if (space_craft_load(desk->kinds, tern_asset_files(world), entry->path, &design)) {
            char *file = space_design_file(design.name);
            space_desk_open(desk, &design);
            desk->from_own_file = own && strcmp(tern_path_name(entry->path), tern_path_name(file)) == 0;
            tern_free(file);
        } else {
            space_desk_tell(desk, true, "%s", tern_error());
        }
        desk->focus = SPACE_FOCUS_CRAFT;
    }
}

void space_builder_show_dialogs(SpaceDesk *desk, const TernWorld *world, TernUi *ui)
{
    static const char *const answers[] = {"Replace", "Cancel"};
    if (desk->focus == SPACE_FOCUS_REPLACE) {
        const int answer = tern_ui_message(ui, "Replace it?", "You have saved a craft of this name.", answers, 2);
        desk->focus = answer > 0 ? SPACE_FOCUS_SAVE : desk->focus;
        if (answer == 0) {
            save(desk, true);
        }
    } else if (desk->focus == SPACE_FOCUS_SAVE || desk->focus == SPACE_FOCUS_LOAD) {
        const bool saving = desk->focus == SPACE_FOCUS_SAVE;
        tern_ui_panel(ui, .title = saving ? "Save the craft" : "Load a craft", .width = 380, .dim = true);
        if (saving) {
            tern_ui_text_box(ui, "Name", desk->name, sizeof desk->name);
            tern_ui_next(ui, .disabled = !desk->name[0]);
            if (tern_ui_button(ui, "Save")) {
                save(desk, false);
            }
        } else {
            tern_ui_scroll(ui, "files", 0);
            show_files(desk, world, ui, true);
            show_files(desk, world, ui, false);
            tern_ui_end(ui);
            tern_ui_separator(ui);
        }
        if (tern_ui_button(ui, "Cancel") || tern_ui_back(ui)) {
            desk->focus = SPACE_FOCUS_CRAFT;
        }
        tern_ui_end(ui);
    }
}
