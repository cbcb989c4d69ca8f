#include "rig.h"

#include "support/seeds.h"
#include "tomb/arms/models.h"
#include "tomb/explorer/explorer.h"

#include <tern/input/actions.h>

Rig rig;
static TombLevelData *models;

static void keep_line(void *user, TernLogLevel level, const char *message)
{
    (void)user, (void)level;
    const size_t used = strlen(rig.log);
    snprintf(rig.log + used, sizeof rig.log - used, "%s\n", message);
    rig.logged++;
}

int rig_setup(void **state)
{
    rig = (Rig){0};
    tern_log_set_sink((TernLogSink){.write = keep_line, .level = TERN_LOG_WARNING});
    const int entered = enter_scratch(state);
    char home[TERN_PATH_SIZE];
    assert_non_null(getcwd(home, sizeof home));
    static const char *const names[] = {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"};
    for (size_t i = 0; i < TERN_COUNT(names); i++) {
        setenv(names[i], home, true);
    }
    return entered;
}

int rig_teardown(void **state)
{
    tomb_play_end(&rig.play);
    return leave_scratch(state);
}

static void put_built(const char *path, TombBuilder *builder)
{
    size_t size;
    void *bytes = tomb_builder_encode(builder, &size);
    put_file(path, bytes, size);
    tern_free(bytes);
}

static TombBuilder *with_models(void)
{
    if (!models) {
        TombBuilder *first = tomb_builder_create();
        tomb_add_explorer(first);
        tomb_add_guns(first);
        models = tomb_builder_finish(first);
    }
    TombBuilder *builder = tomb_builder_create();
    tomb_build_borrow(builder, models);
    return builder;
}

void put_level(const char *path, int length)
{
    TombBuilder *builder = with_models();
    const int room = tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = 9, .depth = length});
    tomb_build_entity(builder, 0, room, tomb_floor_point(builder, room, 5, 1), 0, 0);
    tomb_build_trigger(
        builder, room,
        &(TombTriggerDesc){
            .x = 5, .z = 2, .actions = {{.what = TOMB_DO_SECRET}, {.what = TOMB_DO_MUSIC, .parameter = CUE_TRACK}}});
    tomb_build_trigger(builder, room, &(TombTriggerDesc){.x = 5, .z = length, .actions = {{.what = TOMB_DO_END}}});
    for (int i = 0; i < TITLE_FRAMES; i++) {
        tomb_build_cinematic_frame(builder, (TombCinematicFrame){{0, -400, 0}, {600, -500, 0}, 9000, 50});
    }
    put_built(path, builder);
}

void put_cutscene(const char *path, int frames)
{
    static const int types[] = {78, 77, 80};
    TombBuilder *builder = with_models();
    const int room = tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = 5, .depth = 5});
    tomb_build_alternate(builder, room, false);
    for (int i = 0; i < 3; i++) {
        tomb_build_model(builder, types[i], &(TombJointDesc){.mesh = 0}, 1);
        tomb_build_animation(builder, &(TombAnimationDesc){.frames = 200, .rate = 100, .speed = 5 << 16});
        tomb_build_entity(builder, types[i], room, tomb_floor_point(builder, room, 2 + i, 2), 0, 0);
    }
    for (int i = 0; i < frames; i++) {
        tomb_build_cinematic_frame(
            builder, (TombCinematicFrame){
                         {0, -400, 0}, {(int16_t)(10 * i), -500, -1000}, (int16_t)(12000 + i), (int16_t)(100 * i)});
    }
    put_built(path, builder);
}

void put_game(const char *folder)
{
    char *script = tern_files_read(NULL, TOMB_FIXTURES "/flow/version1.game.lua", 1 << 16, NULL);
    assert_non_null(script);
    assert_int_equal(mkdir(folder, 0700) || chdir(folder), 0);
    put_text("game.lua", script);
    keep_seed_for("flow", script, strlen(script));
    tern_free(script);
    put_level("data/one.phd", 4);
    put_level("data/Two.tub", 3);
    put_cutscene("data/cut.phd", CUT_FRAMES);
    put_cutscene("data/title.phd", TITLE_FRAMES);
    assert_int_equal(chdir(".."), 0);
}

void begin_in(TernApp *app, const TombGameDesc *desc)
{
    tomb_play_end(&rig.play);
    rig.play = (TombPlay){.app = app, .world = tern_app_world(app)};
    assert_ok(tomb_game_add(app, desc));
    step(1);
}

void begin(const TombGameDesc *desc)
{
    begin_in(tern_app_create(&(TernAppDesc){
                 .title = TOMB_TITLE, .tick_rate = TOMB_TICK_RATE, .threads = 1, .simulation_only = true}),
             desc);
}

void step(int ticks)
{
    for (int i = 0; i < ticks; i++) {
        assert_ok(tern_app_step(rig.play.app));
    }
}

void tap(const char *action)
{
    tern_post(rig.play.app, (TernActionChange, .action = tern_hash_text(action), .value = 1, .fleeting = true));
    step(2);
}

void run_to_exit(void)
{
    const uint32_t turn = flow()->turn;
    for (int i = 0; flow()->turn == turn; i++) {
        assert_in_range(i, 0, 200);
        tomb_play_hold(&rig.play, TOMB_KEY_FORWARD);
        step(1);
    }
    tomb_play_hold(&rig.play, 0);
    step(1);
}

void place_her(TombLength3 at)
{
    tomb_play_reopen(&rig.play);
    tomb_play_place(&rig.play, 0, at, (TombAngle){0});
}

const TombFlow *flow(void)
{
    return tern_resource(rig.play.world, TombFlow);
}

Tomb *tomb(void)
{
    tomb_play_reopen(&rig.play);
    return &rig.play.tomb;
}

int main(int argc, char **argv)
{
    const bool slow = argc > 1 && strcmp(argv[1], "long") == 0;
    const int failed = test_sequence(slow) + (slow ? 0 : test_scripts() + test_cameras() + test_show());
    tomb_level_destroy(models);
    return failed;
}
