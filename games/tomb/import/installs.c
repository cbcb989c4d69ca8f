#include "installs.h"

#include "json5.h"
#include "source.h"

#include <stdlib.h>
#include <string.h>
#include <tern/core/log.h>
#include <tern/io/path.h>

enum {
    MAX_LISTINGS = 20000,
    GAME_DEPTH = 2, // Of a copy, in a folder that is named for the series.
};

typedef struct Search {
    TernArena *arena;
    TERN_ARRAY(const char *) found;
    TernNameMap steams;
    size_t listings;
} Search;

typedef void Visit(Search *search, const char *folder);

static TernFileList *list_of(Search *search, const char *folder)
{
    return search->listings++ < MAX_LISTINGS ? tern_files_list(NULL, folder, 0) : NULL;
}

// Visits each folder that fits, where a `*` stands for any one name.
static void expand(Search *search, const char *from, const char *pattern, Visit *visit)
{
    const char *star = strchr(pattern, '*');
    const int fixed = (int)(star ? (size_t)(star - pattern) : strlen(pattern));
    const char *folder = tomb_format(search->arena, "%s/%.*s", from, fixed, pattern);
    TernFileList *list = list_of(search, folder);
    if (list && !star) {
        visit(search, folder);
    }
    for (size_t i = 0; list && star && i < list->count; i++) {
        if (list->entries[i].folder) {
            expand(search, tomb_format(search->arena, "%s%s", folder, list->entries[i].path), star + 1, visit);
        }
    }
    tern_free(list);
}

static bool holds_game(Search *search, const char *folder)
{
    static const char *const SIGNS[] = {"GAME.GOG", "DATA/LEVEL1.PHD", "DATA/EGYPT.PHD", "DATA/EGYPT.TUB"};
    for (size_t i = 0; i < TERN_COUNT(SIGNS); i++) {
        if (tern_files_find(NULL, tomb_format(search->arena, "%s/%s", folder, SIGNS[i]), NULL)) {
            return true;
        }
    }
    return false;
}

static void consider(Search *search, const char *folder)
{
    const char *real = holds_game(search, folder) ? tomb_real_path(search->arena, folder) : NULL;
    for (size_t i = 0; real && i < search->found.count; i++) {
        real = tomb_lies_in(real, search->found.items[i]) ? NULL : real;
    }
    if (real) {
        tern_array_push(&search->found, real);
    }
}

// Many of GOG's games have a GAME.GOG, so the folder's name must fit too.
static void consider_if_named(Search *search, const char *folder)
{
    const char *normal = tomb_keep(search->arena, tern_path_normalize(folder));
    const char *name = tomb_upper(search->arena, tomb_source_file(search->arena, normal, 0).name);
    if (strstr(name, "TOMB") && (strstr(name, "RAID") || strstr(name, "ATI"))) {
        static const char *const INSIDE[GAME_DEPTH + 1] = {"", "*", "*/*"};
        for (size_t i = 0; i < TERN_COUNT(INSIDE); i++) {
            expand(search, normal, INSIDE[i], consider);
        }
    }
}

static TombTexts values_in(Search *search, const char *folder, const char *name, const char *key, bool numbered)
{
    const char *path = tomb_format(search->arena, "%s/%s", folder, name);
    TombTexts values = {0};
    if (tern_files_find(NULL, path, NULL) && !tomb_vdf_values(&values, search->arena, NULL, path, key, numbered)) {
        tern_log(TERN_LOG_WARNING, "%s", tern_error());
    }
    return values;
}

static void search_library(Search *search, const char *library)
{
    const TombTexts names = values_in(search, library, "steamapps/appmanifest_224960.acf", "INSTALLDIR", false);
    for (size_t i = 0; i < names.count; i++) {
        consider(search, tomb_format(search->arena, "%s/steamapps/common/%s", library, names.items[i]));
    }
    consider(search, tomb_format(search->arena, "%s/steamapps/common/Tomb Raider (I)", library));
}

static void search_steam(Search *search, const char *steam)
{
    static const char *const LISTS[] = {"steamapps/libraryfolders.vdf", "config/libraryfolders.vdf"};
    const char *real = tomb_real_path(search->arena, steam);
    if (!real || tern_name_map_get(&search->steams, real, NULL)) {
        return;
    }
    tern_name_map_set(&search->steams, real, 0);
    search_library(search, steam);
    for (size_t i = 0; i < TERN_COUNT(LISTS); i++) {
        const TombTexts libraries = values_in(search, steam, LISTS[i], "PATH", true);
        for (size_t k = 0; k < libraries.count; k++) {
            search_library(search, libraries.items[k]);
        }
    }
}

// Heroic lets the player install anywhere, and keeps a list.
static void search_heroic(Search *search, const char *folder)
{
    const char *path = tomb_format(search->arena, "%s/installed.json", folder);
    if (!tern_files_find(NULL, path, NULL)) {
        return;
    }
    json_t *root = tomb_json5_load(NULL, path);
    if (!root) {
        tern_log(TERN_LOG_WARNING, "%s", tern_error());
    }
    const json_t *games = json_object_get(root, "installed");
    for (size_t i = 0; i < json_array_size(games); i++) {
        const char *place = json_string_value(json_object_get(json_array_get(games, i), "install_path"));
        if (place) {
            consider_if_named(search, place);
        }
    }
    json_decref(root);
}

static void search_drive(Search *search, const char *drive)
{
    static const char *const PLACES[] = {"*", "*/*", "*/GOG.com/*", "*/GOG Galaxy/Games/*",
                                         "*/Steam/steamapps/common/*"};
    for (size_t i = 0; i < TERN_COUNT(PLACES); i++) {
        expand(search, drive, PLACES[i], consider_if_named);
    }
}

static const char *variable_or(Search *search, const char *name, const char *home, const char *usual)
{
    const char *value = getenv(name);
    return value && value[0] == '/' ? value : tomb_format(search->arena, "%s/%s", home, usual);
}

TombTexts tomb_find_installs(TernArena *arena)
{
    const char *home = getenv("HOME");
    if (!home || home[0] != '/') {
        return (TombTexts){0};
    }
    Search search = {.arena = arena};
    const char *data = variable_or(&search, "XDG_DATA_HOME", home, ".local/share");
    const struct {
        const char *from, *pattern;
        Visit *visit;
    } places[] = {
        {home, ".steam/steam", search_steam},
        {home, ".steam/root", search_steam},
        {data, "Steam", search_steam},
        {home, ".var/app/com.valvesoftware.Steam/.local/share/Steam", search_steam},
        {home, "snap/steam/common/.local/share/Steam", search_steam},
        {variable_or(&search, "XDG_CONFIG_HOME", home, ".config"), "heroic/gog_store", search_heroic},
        {home, ".var/app/com.heroicgameslauncher.hgl/config/heroic/gog_store", search_heroic},
        {home, "GOG Games/*", consider_if_named},
        {home, "Games/*", consider_if_named},
        {home, "Games/*/*", consider_if_named},
        {variable_or(&search, "WINEPREFIX", home, ".wine"), "drive_c", search_drive},
        {home, ".wine/drive_c", search_drive},
        {home, "Games/*/drive_c", search_drive},
        {home, "Games/*/*/drive_c", search_drive},
        {home, "Games/Heroic/Prefixes/*/*/drive_c", search_drive},
        {data, "wineprefixes/*/drive_c", search_drive},
        {data, "bottles/bottles/*/drive_c", search_drive},
        {home, ".var/app/com.usebottles.bottles/data/bottles/bottles/*/drive_c", search_drive},
    };
    for (size_t i = 0; i < TERN_COUNT(places); i++) {
        expand(&search, places[i].from, places[i].pattern, places[i].visit);
    }
    const size_t count = search.found.count;
    const TombTexts found = {count ? tern_arena_copy(arena, search.found.items, count * sizeof(char *)) : NULL, count};
    tern_array_free(&search.found);
    tern_name_map_free(&search.steams);
    return found;
}
