// Each line is an edit's command. It is refused with a reason, or it can be undone, and either way a second game that
// gets only the input record keeps the same hash. A line that begins with ! comes from a made-up record instead.
#include "app/hooks.h"
#include "save/edit/edit.h"
#include "save/village.h"

#include <string.h>
#include <tern/scene.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    MOST_LINES = 12, // Each may double the entities.
};

// As a replay stores it.
typedef struct Piece {
    uint64_t serial;
    uint32_t size;
    char bytes[116];
} Piece;

static void ignore(void *user, TernLogLevel level, const char *message)
{
    (void)user, (void)level, (void)message;
}

static TernApp *create(uint64_t *well)
{
    static const char wheel[] = "entities: [{name: wheel, TernModel: , children: [{name: nut, Purse: 1, Ill: }]}]";
    static const TernEmbeddedFile table[] = {{"wheel.yaml", (const uint8_t *)wheel, sizeof wheel - 1}, {0}};
    TernApp *app = village_create((TernAppDesc){.simulation_only = true, .threads = 1}, well);
    tern_app_add_feature(app, tern_scene_feature(), NULL);
    tern_app_add_feature(app, tern_replay_feature(), NULL);
    tern_files_mount_embedded(tern_asset_files(tern_app_world(app)), "", table);
    TERN_ASSERT(tern_app_step(app) && tern_app_step(app), "%s", tern_error());
    return app;
}

static void post_pieces(TernApp *app, uint64_t serial, const char *command)
{
    const size_t size = strlen(command);
    for (size_t at = 0; at < size; at += sizeof((Piece *)NULL)->bytes) {
        Piece piece = {serial, (uint32_t)TERN_MIN(size - at, sizeof piece.bytes), ""};
        memcpy(piece.bytes, command + at, piece.size);
        tern_app_post(app, (TernValue){tern_type_find("TernEditPiece"), &piece});
    }
}

// The edit, its undoing and its redoing.
static void edit(TernApp *app, const char *command)
{
    EditOutcome done = {0}, undone = {0}, redone = {0};
    tern_set_error("%s", "");
    if (!tern_edit_run(app, command, &done)) {
        TERN_ASSERT(tern_error()[0], "%s was refused without a reason", command);
        return;
    }
    TERN_ASSERT(tern_edit_run(app, done.undo, &undone), "%s: %s", done.undo, tern_error());
    TERN_ASSERT(tern_edit_run(app, undone.undo, &redone), "%s: %s", undone.undo, tern_error());
    tern_free(done.undo);
    tern_free(undone.undo);
    tern_free(redone.undo);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tern_log_set_sink((TernLogSink){.write = ignore});
    uint64_t wells[2] = {0, 0};
    TernApp *app = create(&wells[0]), *twin = create(&wells[1]);
    char *text = tern_text_format("%.*s", (int)size, size ? (const char *)data : ""), *rest = NULL;
    const uint64_t breaks = tern_app_breaks(app);
    const char *line = strtok_r(text, "\n", &rest);
    for (uint64_t i = 0; line && i < MOST_LINES; i++, line = strtok_r(NULL, "\n", &rest)) {
        if (line[0] == '!') {
            post_pieces(app, UINT32_MAX + i, line + 1);
        } else {
            edit(app, line);
        }
        // After a break, a recording takes a snapshot.
        if (tern_app_step(app) && tern_app_breaks(app) == breaks) {
            TERN_ASSERT(tern_app_step_with(twin, tern_app_last_input(app)), "%s", tern_error());
            TERN_ASSERT(tern_world_hash(tern_app_world(app)) == tern_world_hash(tern_app_world(twin)),
                        "the record of %s leads elsewhere", line);
        }
    }
    tern_free(text);
    tern_app_destroy(twin);
    tern_app_destroy(app);
    return 0;
}
