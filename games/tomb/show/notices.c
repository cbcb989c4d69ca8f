#include "notices.h"

#include "../view/words.h"
#include "parts.h"

#include <string.h>

#define NOTICE_SECONDS 2.5f

void tomb_notify(TernWorld *world, const char *text)
{
    const TombLine line = tomb_say(world, text);
    TombNotice *lines = tern_edit_resource(world, TombNotices)->lines;
    // It takes the place of the same line, else of one that is over, else of the oldest.
    size_t place = TOMB_SHOWN_NOTICES - 1;
    for (size_t i = 0; i < TOMB_SHOWN_NOTICES; i++) {
        if (strcmp(lines[i].text, line.text) == 0) {
            place = i;
            break;
        }
        place = lines[i].left <= 0 ? i : place;
    }
    memmove(lines + 1, lines, place * sizeof *lines);
    tern_fill(lines->text, sizeof lines->text, "{text}", ("text", .text = line.text));
    lines->left = NOTICE_SECONDS + (float)strlen(line.text) / 20;
}

// Returns the height that it has taken.
static float paint(TernHud *hud, const TombNotice *notice, float top)
{
    const float alpha = tern_min(4 * notice->left, 1);
    const TernTextStyle style = TERN_VALUE(TernTextStyle, .size = 19, .width = 0.7f * hud->size.x, .anchor = {0.5f, 0},
                                           .align = TERN_ALIGN_CENTER, .color = tomb_faded(TOMB_CREAM, alpha));
    const TernVec2 size = tern_text_measure(hud, notice->text, &style), at = {hud->size.x / 2, top + 8};
    tern_hud_box(hud, at.x - size.x / 2 - 18, top, size.x + 36, size.y + 16, .radius = 4, .border = 1,
                 .color = tomb_faded((TernColor8){16, 13, 10, 230}, alpha),
                 .border_color = tomb_faded(TOMB_GOLD, 0.5f * alpha));
    tern_hud_draw_text(hud, at, notice->text, &style);
    return size.y + 24;
}

TERN_SYSTEM(paint_notices, res(TernFrame, frame), write_res(TernHud, hud), write_res(TombNotices, notices))
{
    const int layer = tern_hud_set_layer(hud, TERN_UI_LAYER + 1);
    float top = 0.03f * hud->size.y;
    for (int i = TOMB_SHOWN_NOTICES - 1; i >= 0; i--) {
        TombNotice *notice = &notices->lines[i];
        if (notice->left > 0) {
            top += paint(hud, notice, top);
            // The frame that loads a level is long, and must not use up what is said about it.
            notice->left -= tern_min(frame->dt, 0.25f);
        }
    }
    tern_hud_set_layer(hud, layer);
}

bool tomb_notices_setup(TernApp *app)
{
    tern_set_resource(tern_app_world(app), (TombNotices));
    return tern_add_system(app, paint_notices, .stage = TERN_FRAME_UPDATE, .after = {TOMB_WATCH_FLOW});
}
