#include "seat.h"

#include "tomb/arms/models.h"
#include "tomb/explorer/explorer.h"
#include "tomb/view/view.h"

#include <tern/render/settings.h>

static void *level_file;
static size_t level_size;

static void build_level(void)
{
    TombBuilder *builder = tomb_builder_create();
    tomb_add_explorer(builder);
    tomb_add_guns(builder);
    tomb_add_props(builder);
    tomb_build_room(builder, &(TombRoomDesc){.width = 3, .depth = 3});
    const TombVec32 square = tomb_floor_point(builder, 0, 1, 2);
    tomb_build_entity(builder, 0, 0, (TombVec32){square.x, square.y, square.z + 400}, 0, 0);
    tomb_build_entity(builder, 137, 0, square, 0, 0);
    level_file = tomb_builder_encode(builder, &level_size);
}

TERN_SYSTEM(feel, write_res(Felt, felt), receive(TernRumble, rumbles, count))
{
    felt->last = count ? rumbles[count - 1] : felt->last;
    felt->count += (int)count;
}

Seat sit_down(const char *script, bool drawn)
{
    char here[TERN_PATH_SIZE];
    assert_non_null(getcwd(here, sizeof here));
    setenv("XDG_DATA_HOME", here, 1);
    TernApp *app = tern_app_create(&(TernAppDesc){
        .title = TOMB_TITLE, .width = 320, .height = 180, .tick_rate = TOMB_TICK_RATE, .threads = 1, .headless = true});
    TernWorld *world = tern_app_world(app);
    if (script) {
        put_text("game/game.lua", script);
        put_file("game/ONE.PHD", level_file, level_size);
    }
    tern_set_resource(world, (Felt));
    tern_add_system(app, feel, .stage = TERN_FRAME_PREPARE);
    if (!tern_app_add_feature(app, &tomb_view_feature, NULL) ||
        !tomb_game_add(app, script ? &(TombGameDesc){.game = "game/game.lua"}
                                   : &(TombGameDesc){.path = "Small", .bytes = level_file, .size = level_size})) {
        fail_msg("%s", tern_error());
    }
    assert_true(drawn || tern_app_remove_feature(app, "render"));
    Seat seat = {{.app = app, .world = world}, tern_resource(world, TombMenu)->state};
    run_for(&seat, 0.5f);
    return seat;
}

void run_for(Seat *seat, float seconds)
{
    for (int i = 0; i < (int)tern_ceil(seconds * 10); i++) {
        if (!tern_app_frame(seat->play.app, 0.1)) {
            fail_msg("%s", tern_error());
        }
    }
    tomb_open(seat->play.world, &seat->play.tomb);
}

void set_control(Seat *seat, int control, float value)
{
    tern_send(seat->play.world, (TernControlEvent, .control = control, .value = value));
}

void tap(Seat *seat, int control)
{
    set_control(seat, control, 1);
    run_for(seat, 0.1f);
    set_control(seat, control, 0);
    run_for(seat, 0.9f);
}

void click_at(Seat *seat, TernVec2 point)
{
    const float scale = tern_resource(seat->play.world, TernHud)->window_scale;
    set_control(seat, TERN_MOUSE_POINTER_X, point.x * scale);
    set_control(seat, TERN_MOUSE_POINTER_Y, point.y * scale);
    tap(seat, TERN_MOUSE_LEFT);
}

bool shows(const Seat *seat, const char *text)
{
    return tern_ui_bounds(tern_resource(seat->play.world, TernUi), text).width > 0;
}

void click(Seat *seat, const char *text)
{
    const TernRect box = tern_ui_bounds(tern_resource(seat->play.world, TernUi), text);
    if (box.width <= 0) {
        fail_msg("there is no \"%s\" to click", text);
    }
    click_at(seat, tern_vec2(box.x + box.width / 2, box.y + box.height / 2));
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    setenv("XDG_CACHE_HOME", CACHE_FOLDER, 1); // For the atlases.
    setenv("LANGUAGE", "en", 1);
    setenv("TZ", "XYZ-2", 1);
    build_level();
    const int failures = run_ring_tests() + run_play_tests() + run_word_tests();
    tern_free(level_file);
    return failures;
}
