// A line that shows for a few seconds, over everything.
#include "hud.h"
#include "stage.h"
#include "words.h"

#include <stdio.h>
#include <string.h>

#define NOTICE_SECONDS 2.5f

static void post(TombNotice *notice, const TombLine *line)
{
    snprintf(notice->text, sizeof notice->text, "%s", line->text);
    notice->left = NOTICE_SECONDS + (float)strlen(line->text) / 20;
}

void tomb_notify(TernWorld *world, const char *text)
{
    const TombLine line = tomb_say(world, text);
    post(tern_edit_resource(world, TombNotice), &line);
}

TERN_SYSTEM(paint_notice, read_resources(world), write_res(TernHud, hud), write_res(TombNotice, notice))
{
    if (tern_resource(world, TombNews)->secret) {
        const TombLine line = tomb_say(world, "A secret!");
        post(notice, &line);
    }
    if (notice->left <= 0) {
        return;
    }
    const float alpha = tern_min(4 * notice->left, 1);
    const TernTextStyle style = TERN_VALUE(TernTextStyle, .size = 19, .width = 0.7f * hud->size.x, .anchor = {0.5f, 0},
                                           .align = TERN_ALIGN_CENTER, .color = tomb_faded(TOMB_CREAM, alpha));
    const TernVec2 size = tern_text_measure(hud, notice->text, &style), at = {hud->size.x / 2, 0.16f * hud->size.y};
    const int layer = tern_hud_set_layer(hud, TERN_UI_LAYER + 1);
    tern_hud_box(hud, at.x - size.x / 2 - 18, at.y - 8, size.x + 36, size.y + 16, .radius = 4, .border = 1,
                 .color = tomb_faded((TernColor8){16, 13, 10, 230}, alpha),
                 .border_color = tomb_faded(TOMB_GOLD, 0.5f * alpha));
    tern_hud_draw_text(hud, at, notice->text, &style);
    tern_hud_set_layer(hud, layer);
    // The frame that loads a level is long, and must not use up what is said about it.
    notice->left -= tern_min(tern_resource(world, TernFrame)->dt, 0.25f);
}

bool tomb_notices_setup(TernApp *app)
{
    tern_set_resource(tern_app_world(app), (TombNotice));
    return tern_add_system(app, paint_notice, .stage = TERN_FRAME_UPDATE,
                           .after = {TOMB_PLACE_FIGURES, TOMB_GATHER_NEWS});
}
