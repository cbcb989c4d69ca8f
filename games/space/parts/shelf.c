#include "shelf.h"

#include "gltf_parts.h"

#include <stdlib.h>
#include <string.h>
#include <tern/io.h>
#include <tern/save.h>

SpaceShelf space_shelf_open(TernWorld *world, const TernEmbeddedFile *stock)
{
    TernApp *bench = tern_app_create_bare(&(TernAppDesc){.threads = 1, .simulation_only = true});
    tern_app_add_feature(bench, tern_scene_feature(), NULL);
    tern_app_add_feature(bench, tern_save_feature(), NULL);
    tern_files_mount_embedded(tern_asset_files(tern_app_world(bench)), "stock", stock);
    return (SpaceShelf){.world = world, .bench = bench};
}

static int compare_numbers(double a, double b)
{
    return (a > b) - (a < b);
}

static int compare_kinds(const void *first, const void *second)
{
    const SpaceKind *a = first;
    const SpaceKind *b = second;
    const int orders[] = {
        compare_numbers(a->group, b->group),
        compare_numbers(a->own, b->own),
        compare_numbers(a->part.mounting, b->part.mounting),
        compare_numbers((double)a->part.radius, (double)b->part.radius),
        compare_numbers((double)(a->part.dry_mass + a->capacity), (double)(b->part.dry_mass + b->capacity)),
    };
    for (size_t i = 0; i < TERN_COUNT(orders); i++) {
        if (orders[i]) {
            return orders[i];
        }
    }
    return strcmp(a->name, b->name);
}

void space_shelf_close(SpaceShelf *shelf)
{
    if (shelf->kinds.count > 0) {
        qsort(shelf->kinds.items, shelf->kinds.count, sizeof(SpaceKind), compare_kinds);
    }
    tern_set_resource(shelf->world,
                      (SpaceCatalogue, .refused = shelf->refused, .complaint = shelf->complaint,
                       .kinds = tern_list_of(shelf->world, SpaceKind, shelf->kinds.items, shelf->kinds.count)));
    tern_array_free(&shelf->kinds);
    tern_app_destroy(shelf->bench);
}

static void refuse(SpaceShelf *shelf)
{
    tern_log(TERN_LOG_ERROR, "%s", tern_error());
    if (shelf->refused++ == 0) {
        shelf->complaint = tern_string(shelf->world, tern_error());
    }
}

// `kind` belongs to the bench.
static bool measure(SpaceShelf *shelf, SpaceKind *kind)
{
    TernWorld *bench = tern_app_world(shelf->bench);
    if (shelf->kinds.count == SPACE_MAX_KINDS) {
        return tern_set_error("the game holds at most %d kinds of part", SPACE_MAX_KINDS);
    }
    if (space_kind_named((SpaceKinds){shelf->kinds.items, shelf->kinds.count}, kind->name)) {
        return tern_set_error("there is a part named \"%s\" already", kind->name);
    }
    const TernEntity part = space_kind_spawn(bench, kind, (TernEntity){0}, TERN_VALUE(TernTransform));
    const bool good = space_kind_measure(bench, part, kind);
    tern_despawn(bench, part);
    return good;
}

static bool add_prefab(SpaceShelf *shelf, const char *path, bool own)
{
    TernWorld *bench = tern_app_world(shelf->bench);
    const char *file = tern_path_name(path);
    char *name = tern_text_format("%.*s", (int)(tern_path_extension(file) - file), file);
    SpaceKind kind = {.prefab = tern_asset(bench, path), .own = own};
    const bool named = space_copy_name(kind.name, name) && name[0];
    TernFileInfo info = {0};
    tern_free(name);
    if (!named) {
        return tern_set_error("%s: a part is named after its file, with 1 to %d bytes", path, SPACE_NAME_SIZE - 1);
    }
    if (tern_files_find(tern_asset_files(bench), path, &info) && info.size > SPACE_PREFAB_MAX_BYTES) {
        return tern_set_error("%s: a part's file has at most %d bytes", path, SPACE_PREFAB_MAX_BYTES);
    }
    if (!tern_scene_check(bench, kind.prefab)) {
        return false;
    }
    if (!measure(shelf, &kind)) {
        return tern_set_error("%s: %s", path, tern_error());
    }
    kind.prefab = tern_asset(shelf->world, path);
    tern_array_push(&shelf->kinds, kind);
    return true;
}

// Gives the game its own copy of nodes that belong to the bench.
static void hand_over(SpaceShelf *shelf, SpaceKind kind)
{
    const TernWorld *bench = tern_app_world(shelf->bench);
    const SpaceNode *nodes = tern_list_items(bench, &kind.nodes);
    const size_t count = tern_list_count(&kind.nodes);
    for (size_t i = 0; i < count; i++) {
        const TernAsset asset = nodes[i].model.id ? nodes[i].model : nodes[i].hull;
        if (asset.id) {
            tern_asset(shelf->world, tern_asset_name(bench, asset));
        }
    }
    kind.nodes.list = tern_list_make(shelf->world, nodes, count, sizeof(SpaceNode));
    tern_array_push(&shelf->kinds, kind);
}

static bool add_model(SpaceShelf *shelf, const char *path)
{
    TernWorld *bench = tern_app_world(shelf->bench);
    const TernModelData *model = tern_asset_model(bench, tern_asset(bench, path));
    size_t found = 0;
    if (!model) {
        return false;
    }
    for (uint32_t node = 0; node < model->node_count; node++) {
        SpaceKind kind = {.own = true};
        if (!space_gltf_is_part(model, node)) {
            continue;
        }
        if (++found > SPACE_MAX_KINDS) {
            return tern_set_error("%s: a file has at most %d parts", path, SPACE_MAX_KINDS);
        }
        if (!space_gltf_read_part(bench, path, model, node, &kind)) {
            refuse(shelf);
        } else if (!measure(shelf, &kind)) {
            tern_set_error("%s: node \"%s\": %s", path, model->nodes[node].name, tern_error());
            refuse(shelf);
        } else {
            hand_over(shelf, kind);
        }
        tern_value_free(bench, TERN_TYPE(SpaceKind), &kind);
    }
    if (found == 0) {
        tern_log(TERN_LOG_WARNING, "%s: no node's name begins with \"part_\"", path);
    }
    return true;
}

// Returns whether the file is of a kind that holds parts.
static bool add_file(SpaceShelf *shelf, const char *path, bool own)
{
    const bool model = tern_path_has_extension(path, ".gltf|.glb");
    if (!model && !tern_path_has_extension(path, ".yaml|.yml")) {
        return false;
    }
    if (!(model ? add_model(shelf, path) : add_prefab(shelf, path, own))) {
        refuse(shelf);
    }
    return true;
}

bool space_shelf_add_folder(SpaceShelf *shelf, const char *folder, bool own)
{
    TernFileList *list = tern_files_list(tern_asset_files(tern_app_world(shelf->bench)), folder, 0);
    const bool found = list != NULL;
    for (size_t i = 0; found && i < list->count; i++) {
        char *path = tern_path_join(folder, list->entries[i].path);
        if (!list->entries[i].folder) {
            add_file(shelf, path, own);
        }
        tern_free(path);
    }
    tern_free(list);
    return found;
}

bool space_shelf_add_path(SpaceShelf *shelf, const char *path)
{
    if (space_shelf_add_folder(shelf, path, true)) {
        return true;
    }
    if (!tern_files_find(tern_asset_files(tern_app_world(shelf->bench)), path, NULL)) {
        return false;
    }
    if (!add_file(shelf, path, true)) {
        tern_set_error("%s: parts are in .gltf, .glb and .yaml files", path);
        refuse(shelf);
    }
    return true;
}
