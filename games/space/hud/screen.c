#include "screen.h"

#include "spheres.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void space_notify(TernWorld *world, TernColor8 color, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    tern_notify(tern_edit_resource(world, TernNotices), text)->color = color;
}

static void note_spot(SpaceScreen *screen, uint64_t name, TernRect rect)
{
    if (screen->spot_count < SPACE_MAX_SPOTS) {
        screen->spots[screen->spot_count++] = (SpaceSpot){name, rect};
    }
}

SpacePress space_spot(const SpaceKit *kit, const char *name, TernRect rect)
{
    SpaceScreen *screen = kit->screen;
    const uint64_t key = tern_hash_text(name);
    note_spot(screen, key, rect);
    const bool hot = tern_rect_contains(rect, screen->pointer),
               pressed = hot && kit->controls->pressed[TERN_MOUSE_LEFT];
    screen->held = pressed ? key : screen->held;
    return (SpacePress){hot, pressed, screen->held == key};
}

TernRect space_spot_bounds(const SpaceScreen *screen, const char *name)
{
    for (uint32_t i = 0; i < screen->spot_count; i++) {
        if (screen->spots[i].name == tern_hash_text(name)) {
            return screen->spots[i].rect;
        }
    }
    return (TernRect){0, 0, 0, 0};
}

void space_panel(const SpaceKit *kit, TernRect rect)
{
    const int layer = tern_hud_set_layer(kit->hud, SPACE_LAYER_PANELS);
    tern_hud_box(kit->hud, rect.x, rect.y, rect.width, rect.height, .color = {12, 16, 28, 222}, .radius = 9,
                 .border = 1, .border_color = {70, 82, 110, 215});
    tern_hud_set_layer(kit->hud, layer);
    note_spot(kit->screen, 0, rect);
}

void space_caption(const SpaceKit *kit, float x, float y, float side, const char *text)
{
    char capitals[64] = "";
    for (size_t i = 0; text[i] && i < sizeof capitals - 1; i++) {
        capitals[i] = (char)(text[i] >= 'a' && text[i] <= 'z' ? text[i] - 'a' + 'A' : text[i]);
    }
    tern_hud_text(kit->hud, x, y, capitals, .size = 9.5f, .bold = true, .color = SPACE_GREY, .anchor = {side, 0.5f});
}

void space_figure(const SpaceKit *kit, TernVec2 at, float side, float size, TernColor8 color, const char *text)
{
    const char *unit = strrchr(text, ' ');
    const char *number = unit ? tern_hud_format(kit->hud, "%.*s", (int)(unit - text), text) : text;
    const TernTextStyle large = TERN_VALUE(TernTextStyle, .size = size, .color = color, .bold = size >= 16);
    const TernTextStyle small = TERN_VALUE(TernTextStyle, .size = 10.5f, .color = SPACE_GREY);
    const TernTextLayout *first = tern_text_layout(kit->hud, number, &large);
    const TernTextLayout *second = tern_text_layout(kit->hud, unit, &small);
    const TernVec2 corner = {at.x - side * (first->size.x + second->size.x), at.y - first->size.y / 2};
    tern_hud_draw_text(kit->hud, corner, number, &large);
    tern_hud_draw_text(kit->hud, tern_vec2(corner.x + first->size.x, corner.y + first->baseline - second->baseline),
                       unit, &small);
}

void space_bar(const SpaceKit *kit, TernRect rect, double share, TernColor8 color)
{
    tern_hud_box(kit->hud, rect.x, rect.y, rect.width, rect.height, .color = SPACE_WELL, .radius = 3);
    tern_hud_box(kit->hud, rect.x, rect.y, rect.width * (float)tern_dclamp(share, 0, 1), rect.height, .color = color,
                 .radius = 3);
}

void space_arc(const SpaceKit *kit, TernVec2 center, float radius, TernVec2 angles, float width, TernColor8 color)
{
    const int steps = (int)tern_clamp(tern_ceil(tern_abs(angles.y - angles.x) * tern_sqrt(radius) * 2), 0, 256);
    TernVec2 last = center;
    for (int i = 0; steps > 0 && i <= steps; i++) {
        const float angle = tern_lerp(angles.x, angles.y, (float)i / (float)steps);
        const TernVec2 next = {center.x + radius * tern_sin(angle), center.y - radius * tern_cos(angle)};
        if (i > 0) {
            tern_hud_draw_line(kit->hud, last, next, width, color);
        }
        last = next;
    }
}

TERN_SYSTEM(begin_screen, write_res(SpaceScreen, screen), res(TernControls, controls), res(TernHud, hud),
            res(TernUi, ui), write_res(TernNotices, notices))
{
    screen->hidden ^= tern_frame_action(controls, 0, "hide_instruments").pressed;
    notices->hidden = screen->hidden;
    const bool taken = ui->has_pointer || ui->has_keys;
    const TernVec2 pointer = {controls->value[TERN_MOUSE_POINTER_X], controls->value[TERN_MOUSE_POINTER_Y]};
    screen->pointer = taken ? tern_vec2(-1e4f, -1e4f) : tern_vec2_scale(pointer, 1 / hud->window_scale);
    screen->held = controls->value[TERN_MOUSE_LEFT] != 0 ? screen->held : 0;
    screen->covered = taken;
    for (uint32_t i = 0; i < screen->spot_count; i++) {
        screen->covered |= tern_rect_contains(screen->spots[i].rect, screen->pointer);
    }
    screen->spot_count = 0;
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    const TernNotices notices =
        TERN_VALUE(TernNotices, .size = 16, .bold = true, .padding = {18, 9}, .top = 62, .width = 0.45f, .max_lines = 1,
                   .box = {.color = tern_color8_fade(SPACE_INK, 0.85f), .radius = 18});
    tern_set_resource(tern_app_world(app), (SpaceScreen));
    return tern_add_system(app, begin_screen, .stage = TERN_FRAME_INPUT, .after = {"begin_ui"}) &&
           tern_app_add_feature(app, tern_notices_feature(), &notices) && space_spheres_setup(app);
}

const TernFeature space_screen_feature = {.name = "screen", .setup = setup, .needs = {"ui"}, .presentation = true};
