// Any bytes give an error that names the file, or a level that encodes as it was read and, if it passes the checks,
// plays. An odd level number swaps its models for the explorer and the props, so that every rule can be reached.
#include "tomb/explorer/explorer.h"
#include "tomb/game.h"

#include <string.h>
#include <tern/input/actions.h>
#include <tern/scene.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned int seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

static void play(const void *bytes, size_t size, uint32_t seed)
{
    TernApp *app = tern_app_create_bare(&(TernAppDesc){.headless = true, .threads = 1, .tick_rate = TOMB_TICK_RATE});
    tern_app_add_feature(app, tern_scene_feature(), NULL);
    tern_app_add_feature(app, tern_input_feature(), NULL);
    if (!tomb_game_add(app, &(TombGameDesc){.path = "fuzz", .bytes = bytes, .size = size})) {
        TERN_ASSERT(strstr(tern_error(), "fuzz: "), "no file is named: %s", tern_error());
        tern_app_destroy(app);
        return;
    }
    TernRandom random = {.key = seed};
    for (int tick = 0; tick < 150; tick++) {
        const char *action = tomb_key_action((int)tern_random_below(&random, 40));
        if (action) {
            tern_post(app, (TernActionChange, .action = tern_hash_text(action),
                            .value = (float)tern_random_below(&random, 2)));
        }
        TERN_ASSERT(tern_app_step(app), "%s", tern_error());
    }
    tern_app_destroy(app);
}

static void *with_explorer(const TombLevelData *level, size_t *size)
{
    static TombLevelData *kit;
    if (!kit) {
        TombBuilder *builder = tomb_builder_create();
        tomb_add_explorer(builder);
        tomb_add_props(builder);
        kit = tomb_builder_finish(builder);
    }
    TombLevelData mixed = *level;
    mixed.animations = kit->animations;
    mixed.changes = kit->changes;
    mixed.dispatches = kit->dispatches;
    mixed.commands = kit->commands;
    mixed.trees = kit->trees;
    mixed.frames = kit->frames;
    mixed.models = kit->models;
    mixed.mesh_pointers = kit->mesh_pointers;
    return tomb_level_encode(&mixed, size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tern_log_set_sink((TernLogSink){.level = TERN_LOG_ERROR});
    TombLevelData *level = tomb_level_parse("fuzz", data, size);
    if (!level) {
        TERN_ASSERT(strncmp(tern_error(), "fuzz: ", 6) == 0, "no file is named: %s", tern_error());
        return 0;
    }
    void *bytes = level->number % 2 ? with_explorer(level, &size) : tomb_level_encode(level, &size);
    TombLevelData *again = tomb_level_parse("fuzz", bytes, size);
    TERN_ASSERT(again && again->rooms.count == level->rooms.count, "it changed: %s", tern_error());
    play(bytes, size, level->number);
    tomb_level_destroy(again);
    tomb_level_destroy(level);
    tern_free(bytes);
    return 0;
}

// Moving any byte spoils the whole file, so most changes are made in place. They keep out of the colour tables, which
// are most of a small level and lie just before its last thousand bytes or so.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned int seed)
{
    enum {
        WINDOW = 4,
        TABLES = 32 * 256,
        TAIL = 1400,
    };
    TernRandom random = {.key = seed};
    if (size < TABLES + TAIL + WINDOW || tern_random_below(&random, 16) == 0) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    const size_t at = tern_random_below(&random, (uint32_t)(size - TABLES - WINDOW));
    LLVMFuzzerMutate(data + at + (at < size - TABLES - TAIL ? 0 : TABLES), WINDOW, WINDOW);
    return size;
}
