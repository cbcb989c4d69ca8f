// Time, kills, pickups and secrets: beside the compass, between levels and at the end.
#include "screens.h"

#include <stdio.h>

static void add_row(TernUi *ui, const char *name, const char *value)
{
    tern_ui_next(ui, .grow = true, .color = ui->theme.quiet_text, .text_size = 22);
    tern_ui_label(ui, name);
    tern_ui_next(ui, .verbatim = true, .align = TERN_ALIGN_END, .text_size = 22);
    tern_ui_label(ui, value);
}

static void add_count(TernUi *ui, const char *name, int32_t count)
{
    char text[16];
    snprintf(text, sizeof text, "%d", count);
    add_row(ui, name, text);
}

void tomb_list_tally(TernWorld *world, const TombTally *tally)
{
    TernUi *ui = tern_edit_resource(world, TernUi);
    tern_ui_grid(ui, 2);
    add_row(ui, TOMB_WORDS("Time"), tomb_clock(tally->time.value).text);
    add_count(ui, TOMB_WORDS("Kills"), tally->kills);
    add_count(ui, TOMB_WORDS("Pickups"), tally->pickups);
    add_row(ui, TOMB_WORDS("Secrets"),
            tomb_say(world, "{n} of {total}", ("n", .number = tally->secrets), ("total", .number = tally->secret_total))
                .text);
    tern_ui_end(ui);
}

bool tomb_show_statistics(TernWorld *world, TombMenuState *menu)
{
    const TombFlow *flow = tern_resource(world, TombFlow);
    const TombGame *game = tern_resource(world, TombGame);
    TernUi *ui = tern_edit_resource(world, TernUi);
    const bool end = flow->phase == TOMB_AT_END;
    tern_ui_panel(ui, .title = end && !game->lone ? game->title : flow->title, .width = 480);
    tern_ui_next(ui, .align = TERN_ALIGN_CENTER, .color = ui->theme.accent);
    tern_ui_label(ui, end ? "The end" : "Level complete");
    tern_ui_separator(ui);
    tomb_list_tally(world, end ? &flow->total : &flow->tally);
    tern_ui_separator(ui);
    if (tern_ui_button(ui, game->lone ? "Play again" : end ? "Back to the title" : "Continue")) {
        tomb_ask_flow(world, menu, game->lone ? TOMB_ASK_NEW_GAME : TOMB_ASK_GO_ON, 0);
    }
    const bool passport = !end && (tern_ui_button(ui, "Save, load or leave") || tern_ui_back(ui));
    if (end && tern_ui_button(ui, "Quit the game")) {
        tern_quit(world, 0);
    }
    tern_ui_end(ui);
    return passport;
}
