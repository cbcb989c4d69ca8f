// The list of what can be placed: the game's prefabs and models, shapes and lights.
#include "panels.h"

#include <stdio.h>
#include <string.h>
#include <tern/scene/light.h>
#include <tern/scene/model.h>

enum {
    FOLDER_DEPTH = 2,
    MOST_FILES = 2000, // That are looked into.
    PEEK_BYTES = 4096,
};

static bool ends_with(const char *path, const char *ending)
{
    return strlen(path) > strlen(ending) && tern_text_matches(path + strlen(path) - strlen(ending), ending);
}

// Saves and other YAML files are no prefabs.
static bool is_scene(const TernFiles *files, const char *path)
{
    char start[PEEK_BYTES + 2] = "\n";
    TernFileStream *stream = tern_files_open(files, path);
    const bool read = stream && tern_file_stream_read(stream, 0, start + 1,
                                                      (size_t)TERN_MIN(tern_file_stream_size(stream), PEEK_BYTES));
    tern_file_stream_close(stream);
    return read && !strstr(start, "tern_save:") && (strstr(start, "entities:") || strstr(start, "tern_scene:"));
}

static void offer_file(Shelf *shelf, const TernFiles *files, const char *path, TernNameMap *seen)
{
    const bool model = ends_with(path, ".glb") || ends_with(path, ".gltf");
    if (!(model || ends_with(path, ".yaml") || ends_with(path, ".yml")) || seen->by_hash.count >= MOST_FILES ||
        tern_name_map_get(seen, path, NULL)) {
        return;
    }
    tern_name_map_set(seen, path, 0);
    if (model || is_scene(files, path)) {
        const char *copy = tern_arena_text(&shelf->arena, path);
        tern_array_push(&shelf->wares, (Ware){copy, model ? "glTF" : "prefab", {.verb = EDIT_CREATE, .prefab = copy}});
    }
}

static void stock(Shelf *shelf, const TernWorld *world)
{
    static const char *const shapes[] = {"Cube", "Sphere", "Cylinder", "Capsule", "Cone", "Plane", "Quad"};
    shelf->held.label = NULL;
    tern_arena_reset(&shelf->arena);
    tern_array_push(&shelf->wares, (Ware){"Empty", "", {.verb = EDIT_CREATE, .type = TERN_TYPE(TernTransform)}});
    for (size_t i = 0; i < TERN_COUNT(shapes); i++) {
        const TernModel *model =
            tern_arena_copy(&shelf->arena, &TERN_VALUE(TernModel, .asset = {i + 1}), sizeof *model);
        tern_array_push(
            &shelf->wares,
            (Ware){shapes[i], "shape", {.verb = EDIT_CREATE, .type = TERN_TYPE(TernModel), .value = model}});
    }
    tern_array_push(&shelf->wares,
                    (Ware){"Point light", "light", {.verb = EDIT_CREATE, .type = TERN_TYPE(TernPointLight)}});
    tern_array_push(&shelf->wares,
                    (Ware){"Spot light", "light", {.verb = EDIT_CREATE, .type = TERN_TYPE(TernSpotLight)}});
    const TernFiles *files = tern_asset_files(world);
    TernNameMap seen = {0};
    TernAsset asset;
    for (size_t i = 0; (asset = tern_asset_at(world, i)).id; i++) {
        const char *name = tern_asset_name(world, asset);
        if (name && tern_files_find(files, name, NULL)) {
            offer_file(shelf, files, name, &seen);
        }
    }
    TernFileList *list = tern_files_list(files, "", FOLDER_DEPTH);
    for (size_t i = 0; list && i < list->count; i++) {
        if (!list->entries[i].folder && list->entries[i].path[0] != '.') {
            offer_file(shelf, files, list->entries[i].path, &seen);
        }
    }
    tern_free(list);
    tern_name_map_free(&seen);
}

static bool show_ware(Inspector *inspector, TernRect row, const Ware *ware)
{
    const Ware *held = &inspector->shelf.held;
    tern_kit_tip(&inspector->kit, row, "Drag it into the picture, or click it and then its place");
    return tern_kit_item(&inspector->kit, row, ware->label, ware->hint,
                         held->label && strcmp(held->label, ware->label) == 0);
}

void tern_inspector_shelf(Inspector *inspector, TernRect search, TernRect area)
{
    Kit *kit = &inspector->kit;
    Shelf *shelf = &inspector->shelf;
    if (!shelf->wares.count) {
        stock(shelf, inspector->desk.world);
    }
    tern_kit_search(kit, SEARCH_ENTITIES + 4, search, shelf->search, sizeof shelf->search, "Search, or type a path");
    TernRect rows = tern_kit_begin_scroll(kit, &shelf->scroll, area);
    const float top = rows.y;
    for (size_t i = 0; i < shelf->wares.count; i++) {
        const Ware *ware = &shelf->wares.items[i];
        if (tern_text_matches(ware->label, shelf->search) && show_ware(inspector, cut_top(&rows, ROW), ware)) {
            shelf->held = *ware;
        }
    }
    if (rows.y == top && show_ware(inspector, cut_top(&rows, ROW), &(Ware){shelf->search, "a file", {0}})) {
        snprintf(shelf->path, sizeof shelf->path, "%s", shelf->search);
        shelf->held = (Ware){shelf->path, "", {.verb = EDIT_CREATE, .prefab = shelf->path}};
    }
    tern_kit_end_scroll(kit, &shelf->scroll, rows.y - top);
}
