// Any bytes give an error that names the file, or a scene and a prefab that spawn and despawn. A form feed ends the
// scene and begins the prefab "wheel.yaml".
#include "save/village.h"

#include <string.h>
#include <tern/scene.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void ignore(void *user, TernLogLevel level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char wheel[] = "entities: [{name: wheel, TernModel: , children: [{name: nut, Purse: 1, Ill: }]}]";
    tern_log_set_sink((TernLogSink){.write = ignore});
    const bool model = size >= 4 && memcmp(data, "glTF", 4) == 0;
    const char *path = model ? "fuzz.glb" : "fuzz.yaml";
    const uint8_t *feed = model ? NULL : memchr(data, '\f', size);
    const size_t first = feed ? (size_t)(feed - data) : size;
    const TernEmbeddedFile table[] = {
        {path, data, first},
        {"wheel.yaml", feed ? feed + 1 : (const uint8_t *)wheel, feed ? size - first - 1 : sizeof wheel - 1},
        {0}};
    TernApp *app = tern_app_create_bare(&(TernAppDesc){.simulation_only = true, .threads = 1});
    tern_app_add_feature(app, tern_scene_feature(), NULL);
    tern_app_add_feature(app, tern_save_feature(), NULL);
    TernWorld *world = tern_app_world(app);
    tern_files_mount_embedded(tern_asset_files(world), "", table);
    if (tern_spawn_scene(world, tern_asset(world, path))) {
        tern_despawn(world, tern_spawn_prefab(world, tern_asset(world, path), (Purse)));
        TERN_ASSERT(tern_app_step(app), "%s", tern_error());
    } else {
        TERN_ASSERT(strstr(tern_error(), path), "the error names no file: %s", tern_error());
    }
    tern_app_destroy(app);
    return 0;
}
