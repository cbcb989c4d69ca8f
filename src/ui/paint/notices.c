// The feature "notices".
#include <string.h>
#include <tern/ui/notices.h>
#include <tern/ui/widgets.h>

#define FADE_SECONDS 0.25f
#define GAP 8.0f

static int room_of(const TernNotices *notices)
{
    return TERN_MAX(1, TERN_MIN(notices->max_lines, TERN_MAX_NOTICES));
}

TernNotice *tern_notify(TernNotices *notices, const char *text)
{
    TernNotice notice = {.color = notices->color};
    tern_fill(notice.text, sizeof notice.text, "{text}", ("text", .text = text));
    notice.seconds = 2.5f + (float)strlen(notice.text) / 20;
    TernNotice *lines = notices->lines;
    int place = room_of(notices) - 1;
    for (int i = 0; i < room_of(notices); i++) {
        if (strcmp(lines[i].text, notice.text) == 0) {
            place = i;
            break;
        }
        place = lines[i].seconds <= 0 ? i : place;
    }
    memmove(lines + 1, lines, (size_t)place * sizeof *lines);
    lines[0] = notice;
    return lines;
}

// Returns the box's height.
static float paint(TernHud *hud, const TernNotices *notices, const TernNotice *notice, float top)
{
    const float alpha = notice->seconds / FADE_SECONDS;
    const TernTextStyle style =
        TERN_VALUE(TernTextStyle, .size = notices->size, .bold = notices->bold, .width = notices->width * hud->size.x,
                   .anchor = {0.5f, 0}, .align = TERN_ALIGN_CENTER, .color = tern_color8_fade(notice->color, alpha));
    const TernVec2 size = tern_vec2_add_scaled(tern_text_measure(hud, notice->text, &style), notices->padding, 2);
    TernBoxStyle box = notices->box;
    box.color = tern_color8_fade(box.color, alpha);
    box.border_color = tern_color8_fade(box.border_color, alpha);
    tern_hud_draw_box(hud, (TernRect){(hud->size.x - size.x) / 2, top, size.x, size.y}, &box);
    tern_hud_draw_text(hud, tern_vec2(hud->size.x / 2, top + notices->padding.y), notice->text, &style);
    return size.y;
}

TERN_SYSTEM(show_notices, res(TernFrame, frame), write_res(TernHud, hud), write_res(TernNotices, notices))
{
    const int layer = tern_hud_set_layer(hud, TERN_UI_LAYER + 1);
    float top = notices->top;
    for (int i = room_of(notices) - 1; i >= 0; i--) {
        TernNotice *notice = &notices->lines[i];
        if (notice->seconds > 0) {
            top += notices->hidden ? 0 : paint(hud, notices, notice, top) + GAP;
            // A frame that loads something is long, and must not use up what is said about it.
            notice->seconds -= tern_min(frame->dt, 0.25f);
        }
    }
    tern_hud_set_layer(hud, layer);
}

static bool setup(TernApp *app, const void *argument)
{
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (TernNotices));
    if (argument) {
        *tern_edit_resource(world, TernNotices) = *(const TernNotices *)argument;
    }
    return tern_add_system(app, show_notices, .stage = TERN_FRAME_PREPARE);
}

const TernFeature *tern_notices_feature(void)
{
    static const TernFeature feature = {.name = "notices", .setup = setup, .needs = {"hud"}, .presentation = true};
    return &feature;
}
