#include "studio.h"

#include <stdlib.h>

TombPlay open_studio(TombBuilder *builder, bool drawn)
{
    TernApp *app = tern_app_create(
        &(TernAppDesc){.width = WIDTH, .height = HEIGHT, .tick_rate = TOMB_TICK_RATE, .threads = 1, .headless = true});
    size_t size = 0;
    void *file = tomb_builder_encode(builder, &size);
    assert_true(tern_app_add_feature(app, &tomb_view_feature, NULL));
    assert_true(tomb_game_add(app, &(TombGameDesc){.bytes = file, .size = size}));
    tern_free(file);
    assert_true(drawn || tern_app_remove_feature(app, "render"));
    TernRenderSettings *settings = tern_edit_resource(tern_app_world(app), TernRenderSettings);
    settings->offscreen = true;
    settings->quality = TERN_QUALITY_LOW;
    return tomb_play_app(app);
}

void run_frames(TombPlay *play, double ticks, int count)
{
    for (int i = 0; i < count; i++) {
        if (!tern_app_frame(play->app, ticks / TOMB_TICK_RATE)) {
            fail_msg("%s", tern_error());
        }
    }
    tomb_play_reopen(play);
}

TombStage *stage_of(const TombPlay *play)
{
    return tern_edit_resource(play->world, TombStage);
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    setenv("XDG_CACHE_HOME", CACHE_FOLDER, 1); // For the atlases.
    return run_picture_tests() + run_motion_tests();
}
