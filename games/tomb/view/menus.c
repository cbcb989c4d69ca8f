// The pause, and what is offered at a death and at the level's end.
#include "../game.h"
#include "../lara/lara.h"
#include "stage.h"

#define SLOT "quick"

enum {
    MOURNING_TICKS = 2 * TOMB_TICK_RATE
};

static void restart(TernWorld *world)
{
    tern_enter_scenario(world, tern_app_scenario(tern_world_app(world)));
}

// Returns whether the player took it.
static bool offer_the_past(TernWorld *world, TernUi *ui)
{
    tern_ui_next(ui, .disabled = !tern_slot_exists(world, SLOT));
    const bool loads = tern_ui_button(ui, "Load the quick-save"), restarts = tern_ui_button(ui, "Restart the level");
    if (loads) {
        tern_load_slot(world, SLOT);
    } else if (restarts) {
        restart(world);
    }
    return loads || restarts;
}

static void offer_to_quit(TernWorld *world, TernUi *ui)
{
    if (tern_ui_button(ui, "Quit")) {
        tern_quit(world, 0);
    }
    tern_ui_end(ui);
}

// Returns whether the player is done with it.
static bool show_pause(TernWorld *world, TernUi *ui)
{
    TombStyle *look = tern_edit_resource(world, TombStyle);
    tern_ui_panel(ui, .title = "Paused", .dim = true, .width = 420);
    bool done = tern_ui_button(ui, "Resume") || tern_ui_back(ui);
    if (tern_ui_button(ui, "Quick-save")) {
        tern_save_slot(world, SLOT);
        done = true;
    }
    done |= offer_the_past(world, ui);
    if (tern_ui_button(ui, "Photo camera")) {
        tomb_set_photo(world, true);
        done = true;
    }
    tern_ui_separator(ui);
    bool changed = tern_ui_checkbox(ui, "Original look", &look->original);
    changed |= tern_ui_checkbox(ui, "Outlines", &look->outlines);
    changed |= tern_ui_checkbox(ui, "Predict motion, for less lag", &look->predict);
    if (changed) {
        tomb_look_save(world);
    }
    tern_ui_settings(ui);
    offer_to_quit(world, ui);
    return done;
}

static void show_end(TernWorld *world, TernUi *ui, const Tomb *tomb)
{
    const int64_t lived = (int64_t)tomb->state->time.value - (tomb->state->finished ? 0 : tomb->her->dead_for.value);
    const int32_t seconds = (int32_t)(lived / TOMB_TICK_RATE);
    tern_ui_panel(ui, .title = tomb->state->finished ? "Level complete" : "The end of the road", .dim = true,
                  .width = 420);
    tern_ui_printf(ui, "Time  %d:%02d", seconds / 60, seconds % 60);
    tern_ui_printf(ui, "Secrets  %d of %u", __builtin_popcount(tomb->state->secrets), tomb->level->secret_count);
    offer_the_past(world, ui);
    offer_to_quit(world, ui);
}

static bool pressed(const TernWorld *world, const char *action)
{
    return tern_frame_action(tern_resource(world, TernControls), 0, action).pressed;
}

TERN_SYSTEM(run_menus, write_world(world))
{
    TombStage *stage = tern_edit_resource(world, TombStage);
    TernUi *ui = tern_edit_resource(world, TernUi);
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    const bool was_paused = stage->menu || stage->photo;
    const bool over = tomb && (tomb->state->finished || tomb->her->dead_for.value > MOURNING_TICKS);
    if (over && !stage->photo) {
        show_end(world, ui, tomb);
    } else if (stage->menu) {
        stage->menu = !show_pause(world, ui);
    } else if (pressed(world, stage->photo ? "photo_done" : "photo")) {
        tomb_set_photo(world, !stage->photo);
    } else if (pressed(world, "menu")) {
        stage->menu = true;
    } else if (pressed(world, "quick_save") && tomb && tomb->lara->health.value > 0) {
        tern_save_slot(world, SLOT);
    } else if (pressed(world, "quick_load") && !tern_slot_exists(world, SLOT)) {
        tomb_notify(world, "There is no quick-save yet");
    } else if (pressed(world, "quick_load")) {
        tern_load_slot(world, SLOT);
    } else if (pressed(world, "original_look")) {
        tern_edit_resource(world, TombStyle)->original ^= true;
        tomb_look_save(world);
    }
    if (was_paused != (stage->menu || stage->photo)) {
        tern_edit_resource(world, TernFrame)->paused = !was_paused;
    }
}

bool tomb_menus_setup(TernApp *app)
{
    return tern_add_system(app, run_menus, .stage = TERN_FRAME_UPDATE, .before = {TOMB_SET_STAGE});
}
