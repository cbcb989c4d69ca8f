#include "choose.h"

#include "../import/import.h"
#include "../things/kind.h"
#include "../world/animation.h"
#include "files.h"
#include "script.h"

#include <tern/io.h>

#include <stdio.h>
#include <string.h>

#define GAME_SCRIPT "game.lua"

static bool is_named(const char *name, const char *other)
{
    return tern_path_hash(name) == tern_path_hash(other);
}

bool tomb_is_level_name(const char *name)
{
    return tern_path_has_extension(name, ".phd|.tub");
}

bool tomb_names_a_game(const char *name)
{
    return tern_path_has_extension(name, ".lua") || !(tomb_is_level_name(name) || tern_files_find(NULL, name, NULL));
}

// It cuts no character in two.
static void set_text(char text[TOMB_TEXT_ROOM], const char *from)
{
    tern_fill(text, TOMB_TEXT_ROOM, "{text}", ("text", .text = from));
}

static void adopt(TernWorld *world, TombScript *script, const char *folder)
{
    if (folder) {
        script->game.folder = tern_asset(world, folder);
        if (!script->game.title[0]) {
            set_text(script->game.title, tern_path_name(folder));
        }
    }
    tomb_shelf_set_home(world, folder);
    tern_set_resource(world, copy(TombGame, script->game));
    tern_set_resource(world, copy(TombBreeds, script->breeds));
}

static bool try_shipped(TernWorld *world, const char *name, const char *folder)
{
    TombScript script = tomb_script_shipped(world, name);
    bool fits = false;
    for (size_t i = 0; i < tern_list_count(&script.game.story) && !fits; i++) {
        const TombStep *step = &tern_list_items(world, &script.game.story)[i];
        char *path = step->level[0] ? tomb_find_file(folder, step->level, TOMB_LEVEL_FILE) : NULL;
        fits = path != NULL;
        tern_free(path);
    }
    if (fits) {
        adopt(world, &script, folder);
    } else {
        tomb_script_free(world, &script);
    }
    return fits;
}

static void add_level(TernWorld *world, TombGame *game, const TombStep *step)
{
    tern_list_push(world, &game->story, *step);
    tern_list_push(world, &game->story, TERN_VALUE(TombStep, .statistics = true));
}

// Those in the folder and in its own folders.
static bool take_all_levels(TernWorld *world, const char *folder)
{
    TombScript script = tomb_script_shipped(world, NULL);
    TernFileList *list = tern_files_list(NULL, folder, 1);
    for (size_t i = 0; list && i < list->count && tern_list_count(&script.game.story) < TOMB_MOST_STEPS; i++) {
        const char *path = list->entries[i].path, *name = tern_path_name(path);
        char start[4];
        snprintf(start, sizeof start, "%.3s", name);
        TombStep step = TERN_VALUE(TombStep);
        if (is_named(name, "TITLE.PHD")) {
            set_text(script.game.menu.file, path);
        } else if (tomb_is_level_name(name) && !(is_named(start, "CUT") && name[3] >= '0' && name[3] <= '9')) {
            set_text(step.level, path);
            set_text(step.title, name);
            add_level(world, &script.game, &step);
        }
    }
    tern_free(list);
    if (tern_list_count(&script.game.story) == 0) {
        tomb_script_free(world, &script);
        return tern_set_error("%s holds no " GAME_SCRIPT " and no .phd or .tub file; for a disc or an archive, use "
                              "`tern tomb import`",
                              folder);
    }
    adopt(world, &script, folder);
    return true;
}

static bool read_script(TernWorld *world, const char *path)
{
    TombScript script;
    if (!tomb_script_read(world, path, NULL, &script)) {
        return false;
    }
    char *whole = tomb_whole_path(path), *folder = tern_path_folder(whole);
    adopt(world, &script, folder);
    tern_free(folder);
    tern_free(whole);
    return true;
}

static bool choose_folder(TernWorld *world, const char *folder, bool expansion)
{
    char *script = tern_path_join(folder, GAME_SCRIPT), *whole = tomb_whole_path(folder);
    bool chosen;
    if (expansion) {
        chosen = try_shipped(world, TOMB_EXPANSION_SCRIPT, whole) ||
                 tern_set_error("%s has none of the expansion's levels, such as DATA/EGYPT.TUB", folder);
    } else if (tern_files_find(NULL, script, NULL)) {
        chosen = read_script(world, script);
    } else {
        chosen = try_shipped(world, TOMB_ORIGINAL_SCRIPT, whole) || try_shipped(world, TOMB_EXPANSION_SCRIPT, whole) ||
                 try_shipped(world, TOMB_OWN_SCRIPT, whole) || take_all_levels(world, whole);
    }
    tern_free(whole);
    tern_free(script);
    return chosen;
}

bool tomb_choose_game(TernWorld *world, const char *name, bool expansion)
{
    if (!name[0]) {
        TombScript script = tomb_script_shipped(world, TOMB_OWN_SCRIPT);
        adopt(world, &script, NULL);
        return true;
    }
    if (tern_path_has_extension(name, ".lua")) {
        return read_script(world, name);
    }
    TombImportKind kind = TOMB_IMPORT_CUSTOM;
    char *found = tomb_library_find(name, &kind), *cause = tern_text_copy(tern_error());
    TernFileList *list = found ? NULL : tern_files_list(NULL, name, 0);
    const bool chosen = found  ? choose_folder(world, found, expansion || kind == TOMB_IMPORT_EXPANSION)
                        : list ? choose_folder(world, name, expansion)
                               : tern_set_error("%s", cause);
    tern_free(list);
    tern_free(cause);
    tern_free(found);
    return chosen;
}

// A file with one of the original's names is treated as the original would treat it, but it may be anybody's level.
static TombStep step_for(TernWorld *world, const char *name)
{
    const TombScript original = tomb_script_shipped(world, TOMB_ORIGINAL_SCRIPT);
    const TernList parts[] = {original.game.story.list, original.game.home.list};
    TombStep found = TERN_VALUE(TombStep);
    for (size_t part = 0; part < TERN_COUNT(parts); part++) {
        const TombStep *steps = tern_list_data(world, parts[part]);
        for (uint32_t i = 0; i < parts[part].count; i++) {
            found = is_named(tern_path_name(steps[i].level[0] ? steps[i].level : steps[i].cutscene), name) ? steps[i]
                                                                                                           : found;
        }
    }
    tomb_script_free(world, &original);
    found.secrets = TOMB_NONE;
    found.level[0] = found.cutscene[0] = '\0';
    return found;
}

// The game's folder is the one above DATA.
static char *folder_around(const char *path)
{
    char *whole = tomb_whole_path(path), *folder = tern_path_folder(whole);
    tern_free(whole);
    if (!is_named(tern_path_name(folder), "DATA")) {
        return folder;
    }
    char *above = tern_path_folder(folder);
    tern_free(folder);
    return above;
}

bool tomb_choose_level(TernWorld *world, const TombLevel *level, const char *path)
{
    const bool watched = tomb_find_lara(level->data) == TOMB_NONE && level->data->cinematic.count > 0;
    if (!tomb_level_can_run(level, watched)) {
        return false;
    }
    const char *name = tern_path_name(level->name);
    TombScript script = tomb_script_shipped(world, NULL);
    TombStep step = path ? step_for(world, name) : TERN_VALUE(TombStep);
    set_text(watched ? step.cutscene : step.level, name);
    set_text(step.title, name);
    set_text(script.game.title, name);
    add_level(world, &script.game, &step);
    if (!tomb_model_of(level->data, 1)) {
        tern_list_clear(world, &script.game.starts_with, int32_t);
    }
    script.game.lone = true;
    char *folder = path ? folder_around(path) : NULL;
    adopt(world, &script, folder);
    tern_free(folder);
    return true;
}
