#include "play.h"

#include "tomb/camera/camera.h"
#include "tomb/lara/lara.h"
#include "tomb/world/floor.h"

#include <tern/input/actions.h>

#include <stdio.h>
#include <stdlib.h>

const char *tomb_community_level(const char *name)
{
    static char path[TERN_PATH_SIZE];
    const char *folder = getenv("TERN_TEST_LEVELS");
    snprintf(path, sizeof path, "%s/%s", folder ? folder : "", name);
    if (!folder || !tern_files_find(NULL, path, NULL)) {
        print_message("TERN_TEST_LEVELS names no folder with %s\n", name);
        skip();
    }
    return path;
}

static void expect(bool done)
{
    if (!done) {
        fail_msg("%s", tern_error());
    }
}

void tomb_play_reopen(TombPlay *play)
{
    assert_true(tomb_open(play->world, &play->tomb));
}

TombPlay tomb_play_app(TernApp *app)
{
    TombPlay play = {.app = app, .world = tern_app_world(app)};
    expect(tern_app_step(app));
    tomb_play_reopen(&play);
    return play;
}

TombPlay tomb_play(const TombGameDesc *desc)
{
    TernApp *app = tern_app_create(
        &(TernAppDesc){.title = TOMB_TITLE, .tick_rate = TOMB_TICK_RATE, .threads = 1, .simulation_only = true});
    expect(tomb_game_add(app, desc));
    return tomb_play_app(app);
}

TombPlay tomb_play_community(const char *name)
{
    return tomb_play(&(TombGameDesc){.path = tomb_community_level(name)});
}

TombPlay tomb_play_built(TombBuilder *builder)
{
    size_t size;
    void *bytes = tomb_builder_encode(builder, &size);
    const TombPlay play = tomb_play(&(TombGameDesc){.bytes = bytes, .size = size});
    tern_free(bytes);
    return play;
}

void tomb_play_end(TombPlay *play)
{
    tern_app_destroy(play->app);
    *play = (TombPlay){0};
}

void tomb_play_hold(TombPlay *play, uint32_t keys)
{
    const TernInput *input = tern_resource(play->world, TernInput);
    for (int bit = 0; bit < 16; bit++) {
        const char *name = tomb_key_action(bit);
        const bool down = keys >> bit & 1;
        if (name && tern_action(input, name).down != down) {
            tern_post(play->app, (TernActionChange, .action = tern_hash_text(name), .value = down));
        }
    }
}

void tomb_play_ticks(TombPlay *play, uint32_t keys, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        tomb_play_hold(play, keys);
        expect(tern_app_step(play->app));
    }
    tomb_play_reopen(play);
}

void tomb_play_place(TombPlay *play, int32_t room, TombLength3 at, TombAngle yaw)
{
    Tomb *tomb = &play->tomb;
    tomb->lara->position = at;
    tomb->lara->rotation = (TombAngle3){.y = tomb_wrap(yaw)};
    at.y.value--;
    tomb->lara->room = tomb_find_cell(tomb, room, at).room;
    tomb_lara_start(tomb);
    tomb_camera_cut(tomb);
}
