// What is painted over the game. These systems run in frames, which may look at the game but not change it.
#include "game.h"

TERN_QUERY(Coins, with(Coin));

TERN_SYSTEM(show_hud, write_res(TernUi, ui), res(Round, round), query(Coins, coins_left))
{
    tern_ui_panel(ui, .place = TERN_PLACE_TOP_START, .passive = true);
    tern_ui_next(ui, .text_size = 32, .color = ui->theme.accent);
    tern_ui_label(ui, "Coins {n} / {all}", ("n", .number = round->coins),
                  ("all", .number = round->coins + (int)tern_query_count(coins_left)));
    tern_ui_label(ui, "Time {s} s  ·  Mishaps {n}", ("s", .number = (int)round->seconds),
                  ("n", .number = round->mishaps));
    tern_ui_end(ui);

    if (round->coins == 0) {
        tern_ui_panel(ui, .place = TERN_PLACE_BOTTOM, .passive = true);
        tern_ui_label(ui, "Reach the flag. W, A, S and D walk, Shift runs, Space jumps and the mouse looks.");
        tern_ui_end(ui);
    }
}

TERN_STRUCT(Pause, presentation, (bool, open));

TERN_SYSTEM(show_menu, write_res(TernUi, ui), res(TernControls, controls), write_res(TernFrame, frame),
            res(Round, round), local(Pause, pause), commands(world))
{
    if (!round->won && tern_frame_action(controls, 0, "pause").pressed) {
        pause->open = frame->paused = true;
    }
    if (!pause->open && !round->won) {
        return;
    }
    tern_ui_panel(ui, .title = round->won ? "You made it!" : "Paused", .dim = pause->open,
                  .place = round->won ? TERN_PLACE_END : TERN_PLACE_CENTER);
    if (pause->open && (tern_ui_button(ui, "Resume") || tern_ui_back(ui))) {
        pause->open = frame->paused = false;
    }
    if (tern_ui_button(ui, "Start again")) {
        tern_enter_scenario(world, "level");
        pause->open = frame->paused = false;
    }
    tern_ui_settings(ui);
    if (tern_ui_button(ui, "Quit")) {
        tern_quit(world, 0);
    }
    tern_ui_end(ui);
}

static bool set_up(TernApp *app, const void *argument)
{
    (void)argument;
    tern_controls(app)->capture_mouse = true; // A menu frees the mouse while it is open.
    tern_add_system(app, show_hud, .stage = TERN_FRAME_UPDATE);
    tern_add_system(app, show_menu, .stage = TERN_FRAME_UPDATE);
    return true;
}

const TernFeature MENUS = {.name = "menus", .setup = set_up, .needs = {"level"}, .presentation = true};
