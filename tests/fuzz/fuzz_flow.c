// Any text is refused with its file's name, or is a game whose sequence can be driven anywhere.
#include "tomb/build/builder.h"
#include "tomb/flow/flow.h"
#include "tomb/game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tern/input/actions.h>
#include <tern/io.h>
#include <tern/scene.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The folders first, so that they go last.
static const char *const names[] = {
    "", "DATA", "game.lua", "DATA/ONE.PHD", "DATA/TWO.PHD", "DATA/CUT.PHD", "DATA/TITLE.PHD"};
static char folder[] = "/tmp/tern-fuzz-flow-XXXXXX";

static void ignore(void *user, TernLogLevel level, const char *message)
{
    (void)user, (void)level, (void)message;
}

static void put(const char *name, const void *bytes, size_t size)
{
    char *path = tern_path_join(folder, name);
    FILE *file = fopen(path, "wb");
    TERN_ASSERT(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s", path);
    tern_free(path);
}

static void clear_away(void)
{
    for (size_t i = TERN_COUNT(names); i-- > 0;) {
        char *path = tern_path_join(folder, names[i]);
        (void)remove(path);
        tern_free(path);
    }
}

// One level serves as all of them: it has a Lara, an actor and cinematic frames.
static void make_folder(void)
{
    TERN_ASSERT(mkdtemp(folder) && atexit(clear_away) == 0, "cannot make %s", folder);
    char *data = tern_path_join(folder, names[1]);
    tern_folder_create(data);
    tern_free(data);
    TombBuilder *builder = tomb_builder_create();
    const int room = tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = 3, .depth = 3});
    TombShape shape = {0};
    const int mesh = tomb_build_mesh(builder, &shape);
    for (int type = 0; type <= 77; type += 77) {
        tomb_build_model(builder, type, &(TombJointDesc){.mesh = mesh}, 1);
        tomb_build_animation(builder, &(TombAnimationDesc){.state = 2});
        tomb_build_entity(builder, type, room, tomb_floor_point(builder, room, 2, 2), 0, 0);
        tomb_build_cinematic_frame(builder, (TombCinematicFrame){{0, -400, 0}, {600, -500, 0}, 9000, 50});
    }
    size_t size;
    void *bytes = tomb_builder_encode(builder, &size);
    for (size_t i = 3; i < TERN_COUNT(names); i++) {
        put(names[i], bytes, size);
    }
    tern_free(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static bool made;
    if (!made) {
        made = true;
        tern_log_set_sink((TernLogSink){.write = ignore});
        make_folder();
    }
    put("game.lua", data, size);
    TernApp *app = tern_app_create_bare(&(TernAppDesc){.headless = true, .threads = 1, .tick_rate = TOMB_TICK_RATE});
    tern_app_add_feature(app, tern_scene_feature(), NULL);
    tern_app_add_feature(app, tern_input_feature(), NULL);
    const bool added = tomb_game_add(app, &(TombGameDesc){.game = folder});
    TERN_ASSERT(added || strstr(tern_error(), ".lua"), "no file is named: %s", tern_error());
    TernRandom random = {.key = tern_hash_bytes(data, size, 0)};
    for (int tick = 0; added && tick < 30; tick++) {
        tern_post(app, (TombFlowRequest, .ask = (TombAsk)tern_random_below(&random, TOMB_ASK_TITLE + 1),
                        .level = (int32_t)tern_random_below(&random, 4)));
        TERN_ASSERT(tern_app_step(app), "%s", tern_error());
    }
    tern_app_destroy(app);
    return 0;
}
