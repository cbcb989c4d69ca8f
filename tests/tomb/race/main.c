#include "track.h"

#include "tomb/explorer/explorer.h"
#include "tomb/race/company.h"
#include "tomb/view/view.h"

TombPlay open_track(int length, bool drawn, const char *const *flags)
{
    char *argv[16] = {"tomb"};
    int argc = 1;
    for (; flags && flags[argc - 1]; argc++) {
        argv[argc] = (char *)flags[argc - 1];
    }
    TernApp *app = tern_app_create(&(TernAppDesc){.title = TOMB_TITLE,
                                                  .argc = argc,
                                                  .argv = argv,
                                                  .width = 320,
                                                  .height = 240,
                                                  .tick_rate = TOMB_TICK_RATE,
                                                  .threads = 1,
                                                  .headless = true});
    TombBuilder *builder = tomb_builder_create();
    tomb_add_explorer(builder);
    const int room = tomb_build_room(builder, &(TombRoomDesc){.width = 5, .depth = length, .darkness = 0.5f});
    tomb_build_entity(builder, 0, room, tomb_floor_point(builder, room, 2, 2), 0, 0);
    tomb_build_trigger(builder, room,
                       &(TombTriggerDesc){.z = length - 1, .width = 5, .actions = {{.what = TOMB_DO_END}}});
    size_t size = 0;
    void *file = tomb_builder_encode(builder, &size);
    assert_true(tomb_company_allow(app) && tern_app_add_feature(app, &tomb_view_feature, NULL));
    assert_true(tomb_game_add(app, &(TombGameDesc){.bytes = file, .size = size}));
    tern_free(file);
    assert_true(drawn || tern_app_remove_feature(app, "render"));
    TernRenderSettings *settings = tern_edit_resource(tern_app_world(app), TernRenderSettings);
    settings->offscreen = true;
    settings->quality = TERN_QUALITY_LOW;
    return tomb_play_app(app);
}

void run_frame(TombPlay *play, uint32_t keys)
{
    tomb_play_hold(play, keys);
    if (!tern_app_step(play->app) || !tern_app_frame(play->app, 0)) {
        fail_msg("%s", tern_error());
    }
    tomb_play_reopen(play);
}

TERN_QUERY(Figures, read(TernGhostFigure, figure), read(TernTransform, place), read(TernModel, model));

Seen ghosts_seen(const TombPlay *play)
{
    Seen seen = {.name = ""};
    TernQuery *query = tern_query(play->world, Figures);
    tern_each (Figures, row, query) {
        if (row.figure->index == 0) {
            seen =
                (Seen){seen.count + 1, row.place->position, row.model->tint, tern_ghost_info(row.figure->ghost).name};
        }
    }
    tern_query_destroy(query);
    return seen;
}

int main(int argc, char **argv)
{
    setenv("XDG_CACHE_HOME", CACHE_FOLDER, 1); // For the atlases.
    return argc > 1 ? play_together(argv + 1) : test_runs() + test_together();
}
