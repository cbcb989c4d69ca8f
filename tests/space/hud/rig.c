#include "rig.h"

#include "space/game.h"

TernApp *app;
void (*after_frame)(void);

TernApp *open_game(const char *scenario, bool shown)
{
    TernApp *game = tern_app_create(
        &(TernAppDesc){.title = SPACE_TITLE, .width = 640, .height = 360, .headless = true, .threads = 1});
    assert_true(space_game_add(game, &(SpaceGameDesc){.scenario = scenario, .shown = shown}));
    assert_string_equal(tern_app_start(game) ? "" : tern_error(), "");
    return game;
}

void play(const char *scenario)
{
    char here[4096];
    assert_int_equal(setenv("XDG_DATA_HOME", getcwd(here, sizeof here), 1), 0);
    app = open_game(scenario, true);
    frames(3);
}

int rig_close(void **state)
{
    tern_app_destroy(app);
    app = NULL;
    after_frame = NULL;
    return leave_scratch(state);
}

SpaceReadings readings(void)
{
    const SpaceReadings now = space_read(tern_app_world(app));
    assert_non_null(now.craft);
    return now;
}

uint64_t tick(void)
{
    return resource(TernTime)->tick;
}

uint64_t hash(void)
{
    return tern_world_hash(tern_app_world(app));
}

void frames(int count)
{
    for (int i = 0; i < count; i++) {
        if (!tern_app_frame(app, 1.0 / 60)) {
            fail_msg("%s", tern_error());
        }
        if (after_frame) {
            after_frame();
        }
    }
}

void set_control(int control, float value)
{
    tern_send(tern_app_world(app), (TernControlEvent, .control = control, .value = value));
}

void tap(int control)
{
    set_control(control, 1);
    frames(1);
    set_control(control, 0);
    frames(2);
}

void point_at(TernVec2 at)
{
    const float scale = resource(TernHud)->window_scale, *was = &resource(TernControls)->value[TERN_MOUSE_POINTER_X];
    set_control(TERN_MOUSE_MOTION_X, at.x * scale - was[0]);
    set_control(TERN_MOUSE_MOTION_Y, at.y * scale - was[1]);
    set_control(TERN_MOUSE_POINTER_X, at.x * scale);
    set_control(TERN_MOUSE_POINTER_Y, at.y * scale);
    frames(1);
}

void click_at(TernVec2 at)
{
    point_at(at);
    tap(TERN_MOUSE_LEFT);
}

static TernRect bounds(const char *name)
{
    const TernRect widget = tern_ui_bounds(resource(TernUi), name);
    return widget.width > 0 ? widget : space_spot_bounds(resource(SpaceScreen), name);
}

bool shows(const char *name)
{
    return bounds(name).width > 0;
}

void click(const char *name)
{
    const TernRect rect = bounds(name);
    if (rect.width <= 0) {
        fail_msg("there is no \"%s\"", name);
    }
    click_at(tern_vec2(rect.x + rect.width / 2, rect.y + rect.height / 2));
}
