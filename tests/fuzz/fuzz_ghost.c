// Any bytes, as a ghost's label and poses with a zero byte between them, or as a packet, give an error or a ghost that
// shows finite figures and can be stored again.
#include <math.h>
#include <string.h>
#include <tern/io.h>
#include <tern/save.h>
#include <tern/scene.h>

TERN_SYSTEM(check_figure, read(TernTransform, t), with(TernGhostFigure), presentation_only)
{
    TERN_ASSERT(isfinite(t->position.x + t->position.y + t->position.z + t->rotation.w + t->scale.x), "not finite");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Frees the bytes.
static TernGhost *load(void *bytes, size_t size)
{
    const TernEmbeddedFile table[] = {{"fuzz", bytes, size}, {0}};
    TernFiles *files = tern_files_create();
    tern_files_mount_embedded(files, "", table);
    TernGhost *ghost = tern_ghost_load(files, "fuzz");
    TERN_ASSERT(ghost || strncmp(tern_error(), "fuzz: ", 6) == 0, "no file is named: %s", tern_error());
    tern_files_destroy(files);
    tern_free(bytes);
    return ghost;
}

static void use(TernGhost *ghost, bool live)
{
    size_t size = 0;
    void *bytes = tern_ghost_encode(ghost, &size);
    TernGhost *again = load(bytes, size);
    TERN_ASSERT(again && tern_ghost_length(again) == tern_ghost_length(ghost), "it changed: %s", tern_error());
    tern_ghost_destroy(again);

    TernApp *app = tern_app_create_bare(&(TernAppDesc){.headless = true, .threads = 1});
    tern_app_add_feature(app, tern_scene_feature(), NULL);
    tern_app_add_feature(app, tern_ghost_feature(), NULL);
    tern_add_system(app, check_figure, .stage = TERN_FRAME_PREPARE);
    tern_ghost_show(tern_app_world(app), ghost, &(TernGhostShowOptions){.live = live, .loop = true});
    for (int i = 0; i < 4; i++) {
        TERN_ASSERT(tern_app_frame(app, 0.04), "%s", tern_error());
    }
    tern_app_destroy(app);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tern_log_set_sink((TernLogSink){.level = TERN_LOG_ERROR});
    TernGhost *ghost = tern_ghost_create(NULL);
    const uint8_t *zero = size ? memchr(data, 0, size) : NULL;
    if (tern_ghost_feed(ghost, data, size) && tern_ghost_pack(ghost, (char[1 << 16]){0}, 1 << 16)) {
        use(ghost, true);
    } else if (zero) {
        const size_t label = (size_t)(zero - data);
        const TernZipEntry entries[] = {{"ghost.yaml", data, label}, {"poses.bin", zero + 1, size - label - 1}};
        void *bytes = tern_zip_encode(entries, 2, &size);
        TernGhost *loaded = load(bytes, size);
        if (loaded) {
            use(loaded, false);
        }
        tern_ghost_destroy(loaded);
    }
    tern_ghost_destroy(ghost);
    return 0;
}
