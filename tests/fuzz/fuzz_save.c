// Any text is refused and changes nothing, or gives a game that runs, and whose own save gives the same again.
#include "save/village.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tern_log_set_sink((TernLogSink){.level = TERN_LOG_ERROR});
    uint64_t well = 0;
    TernApp *app = village_create((TernAppDesc){.threads = 1}, &well);
    TernWorld *world = tern_app_world(app);
    tern_app_step(app);
    uint64_t hash = tern_world_hash(world);
    if (!tern_load_text(app, "fuzz", data, size)) {
        TERN_ASSERT(strncmp(tern_error(), "fuzz:", 5) == 0, "the error names no file: %s", tern_error());
        TERN_ASSERT(tern_world_hash(world) == hash, "a refused save changed the world: %s", tern_error());
    } else if (tern_app_step(app)) {
        char *text = tern_save_text(app, &size);
        hash = tern_world_hash(world);
        TERN_ASSERT(tern_load_text(app, "again", text, size), "%s", tern_error());
        TERN_ASSERT(tern_world_hash(world) == hash, "a save lost something");
        tern_free(text);
    }
    tern_app_destroy(app);
    return 0;
}
