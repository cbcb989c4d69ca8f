// Any bytes, as glTF if they begin like it and else as a prefab, give errors that name the file, or parts that spawn.
#include "space/parts/design.h"
#include "space/parts/shelf.h"

#include <string.h>
#include <tern/save.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check(void *user, TernLogLevel level, const char *message)
{
    (void)user;
    if (level == TERN_LOG_ERROR && !strstr(message, "stock/fuzz.")) {
        __builtin_trap();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tern_log_set_sink((TernLogSink){.write = check});
    const bool model = size > 0 && (data[0] == '{' || data[0] == 'g');
    const TernEmbeddedFile table[] = {{model ? "fuzz.gltf" : "fuzz.yaml", data, size}, {0}};
    TernApp *app = tern_app_create_bare(&(TernAppDesc){.simulation_only = true, .threads = 1});
    tern_app_add_feature(app, tern_scene_feature(), NULL);
    tern_app_add_feature(app, tern_save_feature(), NULL);
    TernWorld *world = tern_app_world(app);
    tern_files_mount_embedded(tern_asset_files(world), "stock", table);
    SpaceShelf shelf = space_shelf_open(world, table);
    space_shelf_add_path(&shelf, model ? "stock/fuzz.gltf" : "stock/fuzz.yaml");
    space_shelf_close(&shelf);
    const SpaceKinds kinds = space_kinds(world);
    for (size_t i = 0; i < kinds.count; i++) {
        const SpacePlace place = {.kind = &kinds.items[i], .rotation = {0, 0, 0, 1}, .shroud = (float)(size % 2)};
        TERN_ASSERT(tern_has(world, space_assemble_part(world, &place, (TernEntity){0}), SpacePart), "%s",
                    tern_error());
    }
    tern_app_destroy(app);
    return 0;
}
