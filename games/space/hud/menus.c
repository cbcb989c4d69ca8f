// The feature "menus": the title, the pause, the offer after a crash, and the list of controls.
#include "../game.h"
#include "../pilot/pilot.h"
#include "bindings.h"
#include "hud.h"
#include "past.h"
#include "prompts.h"

#include <string.h>
#include <tern/save.h>

enum {
    WRECK_TICKS = 150 ///< For which a crash is watched before the offer comes.
};

TERN_ENUM(SpacePage, SPACE_PAGE_NONE, SPACE_PAGE_PAUSE, SPACE_PAGE_CRASH, SPACE_PAGE_SCENARIOS, SPACE_PAGE_CONTROLS);

TERN_STRUCT(SpaceMenus, (SpacePage, page), (int, tab), (bool, pausing), (bool, has_save), (bool, at_title),
            (uint64_t, offered)); ///< The tick of the crash that the player has answered.

typedef struct Menu {
    TernWorld *world;
    TernUi *ui;
    SpaceMenus *state;
} Menu;

static void enter(const Menu *menu, const char *scenario)
{
    tern_enter_scenario(menu->world, scenario);
    menu->state->page = SPACE_PAGE_NONE;
}

static void page_button(const Menu *menu, const char *text, SpacePage page)
{
    menu->state->page = tern_ui_button(menu->ui, text) ? page : menu->state->page;
}

static void load_button(const Menu *menu, const char *text)
{
    tern_ui_next(menu->ui, .disabled = !menu->state->has_save);
    if (tern_ui_button(menu->ui, text)) {
        space_quick_load(menu->world);
        menu->state->page = SPACE_PAGE_NONE;
    }
}

static void restart_button(const Menu *menu)
{
    if (tern_ui_button(menu->ui, "Restart")) {
        enter(menu, tern_app_scenario(tern_world_app(menu->world)));
    }
}

static void list_scenarios(const Menu *menu)
{
    const char *summary = "";
    for (size_t i = 0; space_scenario_at(i); i++) {
        const SpaceScenarioInfo *info = space_scenario_at(i);
        if (tern_ui_button(menu->ui, info->title)) {
            enter(menu, info->name);
        }
        summary = tern_ui_focused(menu->ui) ? info->summary : summary;
    }
    tern_ui_next(menu->ui, .height = 40, .text_size = 13, .color = SPACE_GREY, .id = 1);
    tern_ui_label(menu->ui, summary);
}

static void show_title(const Menu *menu)
{
    TernUi *ui = menu->ui;
    tern_ui_panel(ui, .place = TERN_PLACE_START, .offset = {30, 0}, .width = 360);
    tern_ui_next(ui, .text_size = 38);
    tern_ui_heading(ui, SPACE_TITLE);
    tern_ui_next(ui, .height = 28, .text_size = 12.5f, .color = SPACE_AMBER);
    tern_ui_label(ui, "Build a rocket, fly it to orbit, land on the Moon.");
    list_scenarios(menu);
    tern_ui_grid(ui, 2);
    load_button(menu, "Continue");
    page_button(menu, "Controls", SPACE_PAGE_CONTROLS);
    tern_ui_settings(ui);
    if (tern_ui_button(ui, "Quit")) {
        tern_quit(menu->world, 0);
    }
    tern_ui_end(ui);
    tern_ui_end(ui);
}

static void show_pause(const Menu *menu)
{
    TernUi *ui = menu->ui;
    SpaceScreen *screen = tern_edit_resource(menu->world, SpaceScreen);
    tern_ui_panel(ui, .title = "Paused", .width = 380, .dim = true);
    page_button(menu, "Resume", SPACE_PAGE_NONE);
    tern_ui_grid(ui, 2);
    tern_ui_next(ui, .disabled = !space_is_under_way(menu->world));
    if (tern_ui_button(ui, "Quick-save")) {
        space_quick_save(menu->world);
        menu->state->page = SPACE_PAGE_NONE;
    }
    load_button(menu, "Quick-load");
    restart_button(menu);
    page_button(menu, "Scenarios", SPACE_PAGE_SCENARIOS);
    if (tern_ui_button(ui, "Hangar")) {
        enter(menu, "builder");
    }
    if (tern_ui_button(ui, "Title screen")) {
        enter(menu, SPACE_TITLE_SCENARIO);
    }
    page_button(menu, "Controls", SPACE_PAGE_CONTROLS);
    tern_ui_settings(ui);
    tern_ui_end(ui);
    bool hints = !screen->no_hints;
    tern_ui_checkbox(ui, "Hints", &hints);
    screen->no_hints = !hints;
    if (tern_ui_button(ui, "Quit")) {
        tern_quit(menu->world, 0);
    }
    menu->state->page = tern_ui_back(ui) ? SPACE_PAGE_NONE : menu->state->page;
    tern_ui_end(ui);
}

static void show_crash(const Menu *menu)
{
    static const struct {
        const char *text;
        uint64_t seconds;
    } ways[] = {{"Go back 10 seconds", 10}, {"Go back 30 seconds", 30}};
    TernUi *ui = menu->ui;
    const TernRewind *rewind = tern_resource(menu->world, TernRewind);
    const uint64_t since = tern_resource(menu->world, TernTime)->tick - menu->state->offered;
    tern_ui_panel(ui, .title = "The craft is lost", .width = 320, .dim = true);
    for (size_t i = 0; i < TERN_COUNT(ways); i++) {
        tern_ui_next(ui, .disabled = rewind->past_ticks <= since);
        if (tern_ui_button(ui, ways[i].text)) {
            space_go_back(menu->world, since + ways[i].seconds * SPACE_RATE);
            menu->state->page = SPACE_PAGE_NONE;
        }
    }
    load_button(menu, "Quick-load");
    restart_button(menu);
    page_button(menu, "Keep watching", SPACE_PAGE_NONE);
    menu->state->page = tern_ui_back(ui) ? SPACE_PAGE_NONE : menu->state->page;
    tern_ui_end(ui);
}

static void list_controls(const Menu *menu)
{
    static const char *const tabs[] = {"Flying", "Time and view", "Map"};
    static const char *const rows[][13][2] = {{{"Pitch", "pitch"},
                                               {"Yaw", "yaw"},
                                               {"Roll", "roll"},
                                               {"Throttle", "throttle"},
                                               {"Full throttle", "throttle_full"},
                                               {"Cut the throttle", "throttle_cut"},
                                               {"Next stage", "stage"},
                                               {"Hold on and off", "hold"},
                                               {"Next hold", "next_hold"},
                                               {"RCS on and off", "rcs"},
                                               {"RCS sideways", "shift_x"},
                                               {"RCS back, ahead", "shift_y"},
                                               {"RCS down, up", "shift_z"}},
                                              {{"Warp faster", "warp_faster"},
                                               {"Warp slower", "warp_slower"},
                                               {"Real time", "warp_stop"},
                                               {"Rewind, while held", "rewind"},
                                               {"Quick-save", "quick_save"},
                                               {"Quick-load", "quick_load"},
                                               {"Turn the camera", "camera_turn"},
                                               {"Zoom", "camera_zoom"},
                                               {"Next craft", "next_craft"},
                                               {"Hide the instruments", "hide_instruments"}},
                                              {{"Open and close", "map"},
                                               {"Next focus", "map_focus"},
                                               {"Choose a row", "planner_row"},
                                               {"Change it", "planner_change"},
                                               {"Press it", "planner_accept"},
                                               {"Finer, coarser", "planner_step"},
                                               {"Delete the manoeuvre", "drop_manoeuvre"}}};
    TernUi *ui = menu->ui;
    const TernControls *controls = tern_resource(menu->world, TernControls);
    tern_ui_tabs(ui, &menu->state->tab, tabs, TERN_COUNT(tabs));
    tern_ui_next(ui, .height = 320);
    tern_ui_grid(ui, 3);
    for (size_t i = 0; i < TERN_COUNT(rows[0]); i++) {
        const char *const *row = rows[menu->state->tab][i];
        for (int column = 0; column < 3 && row[0]; column++) {
            tern_ui_next(ui, .text_size = 15, .color = column ? SPACE_WHITE : SPACE_GREY,
                         .width = column == 1 ? 170 : 240, .verbatim = column > 0);
            tern_ui_label(ui, column ? space_control_name(controls, row[1], column == 2).text : row[0]);
        }
    }
    tern_ui_end(ui);
}

static void show_page(const Menu *menu, bool controls)
{
    TernUi *ui = menu->ui;
    tern_ui_panel(ui, .title = controls ? "Controls" : "Scenarios", .width = controls ? 0 : 360, .dim = true);
    (controls ? list_controls : list_scenarios)(menu);
    tern_ui_grid(ui, controls ? 2 : 1);
    if (controls && tern_ui_button(ui, "Change controls")) {
        tern_ui_open_settings(ui, TERN_PAGE_CONTROLS);
    }
    if (tern_ui_button(ui, "Back") || tern_ui_back(ui)) {
        menu->state->page = menu->state->at_title ? SPACE_PAGE_NONE : SPACE_PAGE_PAUSE;
    }
    tern_ui_end(ui);
    tern_ui_end(ui);
}

static void open_when_due(TernWorld *world, SpaceMenus *state)
{
    const SpacePilot *pilot = tern_resource(world, SpacePilot);
    const TernReplay *replay = tern_resource(world, TernReplay);
    const char *scenario = tern_app_scenario(tern_world_app(world));
    const bool at_title = scenario && strcmp(scenario, SPACE_TITLE_SCENARIO) == 0,
               arrived = at_title && !state->at_title;
    const uint64_t crash = pilot ? pilot->crash_tick : 0;
    // Nobody would answer a menu in a run without a window that ends by itself.
    const bool flown = !tern_resource(world, SpaceMission) && replay->state != TERN_REPLAY_PLAYING &&
                       !(tern_resource(world, TernOptions)->headless && tern_resource(world, TernOptions)->screenshot);
    const bool may_open = state->page == SPACE_PAGE_NONE && !at_title && tern_resource(world, TernRewind)->speed <= 0;
    state->at_title = at_title;
    state->offered = crash ? state->offered : 0;
    const bool asked = may_open && tern_frame_action(tern_resource(world, TernControls), 0, "pause").pressed;
    const bool wrecked = may_open && flown && crash && crash != state->offered &&
                         tern_resource(world, TernTime)->tick - crash >= WRECK_TICKS;
    if (asked || wrecked) {
        state->page = asked ? SPACE_PAGE_PAUSE : SPACE_PAGE_CRASH;
        state->offered = asked ? state->offered : crash;
    }
    if (asked || wrecked || arrived) {
        state->has_save = space_has_quick_save(world);
    }
}

TERN_SYSTEM(show_menus, write_world(world), local(SpaceMenus, state))
{
    const Menu menu = {world, tern_edit_resource(world, TernUi), state};
    open_when_due(world, state);
    if (state->page == SPACE_PAGE_PAUSE) {
        show_pause(&menu);
    } else if (state->page == SPACE_PAGE_CRASH) {
        show_crash(&menu);
    } else if (state->page != SPACE_PAGE_NONE) {
        show_page(&menu, state->page == SPACE_PAGE_CONTROLS);
    } else if (state->at_title) {
        show_title(&menu);
    }
    const bool pausing = state->page != SPACE_PAGE_NONE && !state->at_title;
    if (pausing != state->pausing) {
        tern_edit_resource(world, TernFrame)->paused = state->pausing = pausing;
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    space_bind_defaults(tern_controls(app));
    TernUiTheme *theme = &tern_edit_resource(tern_app_world(app), TernUi)->theme;
    theme->text_size = 16;
    theme->gap = 6;
    theme->padding = 22;
    theme->panel = (TernColor8){12, 16, 28, 236};
    // After the panels of any scenario, since the last menu has the input.
    return tern_app_add_feature(app, &space_screen_feature, NULL) && space_past_setup(app) &&
           tern_add_system(app, show_menus, .stage = TERN_FRAME_PREPARE, .before = {"show_settings"});
}

const TernFeature space_menus_feature = {
    .name = "menus", .setup = setup, .needs = {"settings", "saves", "replay"}, .presentation = true};
