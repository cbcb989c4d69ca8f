// How the screen is divided, and the bars along its top and bottom.
#include "panels.h"

#include <inttypes.h>
#include <string.h>

enum {
    TOOLBAR = 34,
    TIMELINE = 34,
    STATUS = 22,
};

static void tool(Inspector *inspector, TernRect *bar, Command command, const char *label, unsigned flags)
{
    const TernRect rect =
        cut_left(bar, tern_round(tern_kit_measure(&inspector->kit, label, 0)) + (bar->x + bar->width < 1000 ? 8 : 20));
    cut_left(bar, 2);
    tern_inspector_button(inspector, rect, command, label, flags | BUTTON_FLAT);
    inspector->save_button = command == COMMAND_SAVE ? rect : inspector->save_button;
}

static void divide(Kit *kit, TernRect *bar)
{
    tern_kit_fill(kit, rect_inset(cut_left(bar, 13), 6, 3), INK_BUTTON, 0);
}

static void show_toolbar(Inspector *inspector, TernRect area)
{
    static const char *const tools[TOOL_COUNT] = {"Move", "Turn", "Scale"};
    Kit *kit = &inspector->kit;
    const Desk *desk = &inspector->desk;
    const unsigned locked = tern_desk_refusal(desk) ? BUTTON_DISABLED : 0;
    const unsigned unselected = is_none(tern_inspector_selected(inspector)) ? BUTTON_DISABLED : 0;
    tern_kit_fill(kit, area, INK_BAR, 0);
    TernRect bar = rect_inset(area, 6, 5);
    for (Tool each = 0; each < TOOL_COUNT; each++) {
        tool(inspector, &bar, (Command)each, tools[each], inspector->gizmo.tool == each ? BUTTON_ON : 0);
    }
    tool(inspector, &bar, COMMAND_SPACE, "Local", inspector->gizmo.local ? BUTTON_ON : 0);
    divide(kit, &bar);
    tool(inspector, &bar, COMMAND_UNDO, "Undo", desk->undo.count ? locked : BUTTON_DISABLED);
    tool(inspector, &bar, COMMAND_REDO, "Redo", desk->redo.count ? locked : BUTTON_DISABLED);
    tool(inspector, &bar, COMMAND_DUPLICATE, "Duplicate", locked | unselected);
    tool(inspector, &bar, COMMAND_DELETE, "Delete", locked | unselected);
    divide(kit, &bar);
    tool(inspector, &bar, COMMAND_CAMERA, "Free camera", inspector->camera.on ? BUTTON_ON : 0);
    tool(inspector, &bar, COMMAND_PLAY, "Game input", inspector->playing ? BUTTON_ON : 0);
    tool(inspector, &bar, COMMAND_SCHEDULE, "Schedule", inspector->shows_schedule ? BUTTON_ON : 0);
    divide(kit, &bar);
    tool(inspector, &bar, COMMAND_SAVE, "Save scene…", 0);
    const char *title = tern_resource(desk->world, TernOptions)->title, *scenario = tern_app_scenario(desk->app);
    tern_kit_text(kit, rect_inset(bar, 4, 0), scenario ? tern_hud_format(kit->hud, "%s: %s", title, scenario) : title,
                  INK_QUIET, TEXT_RIGHT);
}

static void paint_triangle(Kit *kit, float x, float y, float length)
{
    for (int i = 0; i < (int)tern_abs(length); i++) {
        const float half = 5.5f * (1 - (float)i / tern_abs(length));
        tern_kit_fill(kit, (TernRect){x + (float)i * tern_sign(length), y - half, 1, 2 * half}, INK_TEXT, 0);
    }
}

static void show_transport(Inspector *inspector, TernRect *bar, bool paused)
{
    static const char *const names[] = {"Back", "Pause", "Step"};
    Kit *kit = &inspector->kit;
    for (int i = 0; i < 3; i++) {
        const TernRect rect = cut_left(bar, i == 1 ? 40 : 30);
        const float x = rect.x + rect.width / 2, y = rect.y + rect.height / 2;
        cut_left(bar, 2);
        tern_inspector_button(inspector, rect, (Command)(COMMAND_BACK + i), "", i == 1 && paused ? BUTTON_ON : 0);
        tern_kit_mark(kit, names[i], rect);
        if (i != 1) {
            paint_triangle(kit, i ? x - 5 : x + 4, y, i ? 8 : -8);
            tern_kit_fill(kit, (TernRect){i ? x + 3 : x - 5, y - 5, 2, 10}, INK_TEXT, 0);
        } else if (paused) {
            paint_triangle(kit, x - 4, y, 10);
        } else {
            tern_kit_fill(kit, (TernRect){x - 4, y - 5, 3, 10}, INK_TEXT, 0);
            tern_kit_fill(kit, (TernRect){x + 1, y - 5, 3, 10}, INK_TEXT, 0);
        }
    }
}

static void show_track(Inspector *inspector, TernRect track, int tick_rate)
{
    Kit *kit = &inspector->kit;
    Timeline *timeline = &inspector->timeline;
    const double span = (double)TERN_MAX(timeline->newest - timeline->oldest, 1);
    const float head = tern_round((float)((double)(timeline->now - timeline->oldest) / span) * track.width);
    tern_kit_mark(kit, "timeline", track);
    tern_kit_tip(kit, track, "Drag to go back in time. What came later stays until a tick runs");
    if (tern_kit_hold(kit, tern_hash_text("timeline"), rect_inset(track, -6, -4))) {
        const double share = tern_clamp((kit->pointer.x - track.x) / track.width, 0, 1);
        const uint64_t goal =
            timeline->oldest + (uint64_t)(share * (double)(timeline->newest - timeline->oldest) + 0.5);
        if (goal != timeline->goal || !tern_resource(inspector->desk.world, TernFrame)->paused) {
            tern_timeline_seek(timeline, &inspector->desk, goal);
        }
    }
    tern_kit_fill(kit, track, 0x0b0c0fffu, 3);
    tern_kit_fill(kit, (TernRect){track.x, track.y, head, track.height}, 0x24395effu, 3);
    uint64_t every = (uint64_t)tick_rate;
    while (span / (double)every * 48 > (double)track.width && every <= timeline->newest) {
        every *= 5;
    }
    tern_kit_push_clip(kit, track);
    for (uint64_t tick = (timeline->oldest / every + 1) * every; tick <= timeline->newest; tick += every) {
        const float x = track.x + (float)((double)(tick - timeline->oldest) / span) * track.width;
        tern_kit_fill(kit, (TernRect){x, track.y + 4, 1, track.height - 8}, 0xffffff30u, 0);
        tern_kit_text(kit, (TernRect){x + 4, track.y, 60, track.height},
                      tern_hud_format(kit->hud, "%" PRIu64 " s", tick / (uint64_t)tick_rate), INK_QUIET, TEXT_SMALL);
    }
    tern_kit_pop_clip(kit);
    tern_kit_fill(kit, (TernRect){track.x + head - 2, track.y - 2, 4, track.height + 4}, INK_ACCENT, 2);
}

static void show_timeline(Inspector *inspector, TernRect area)
{
    Kit *kit = &inspector->kit;
    TernFrame *frame = tern_edit_resource(inspector->desk.world, TernFrame);
    tern_kit_fill(kit, area, INK_BAR, 0);
    TernRect bar = rect_inset(area, 6, 5);
    show_transport(inspector, &bar, frame->paused);
    const TernRect speed = cut_left(&bar, 52);
    tern_kit_tip(kit, speed, "The speed of time");
    if (tern_kit_button(kit, speed, tern_kit_decimal(kit, "x%.3g", frame->speed), BUTTON_FLAT) &&
        tern_timeline_may_steer(&inspector->desk)) {
        frame->speed = frame->speed > 1 ? 1 : frame->speed > 0.5f ? 0.5f : frame->speed > 0.1f ? 0.1f : 2;
    }
    const Timeline *timeline = &inspector->timeline;
    const char *text = timeline->newest > timeline->now
                           ? tern_hud_format(kit->hud, "tick %" PRIu64 " of %" PRIu64, timeline->now, timeline->newest)
                           : tern_hud_format(kit->hud, "tick %" PRIu64, timeline->now);
    tern_kit_text(kit, cut_right(&bar, 150), text, INK_TEXT, TEXT_CENTER);
    show_track(inspector, rect_inset(bar, 8, 2), tern_resource(inspector->desk.world, TernOptions)->tick_rate);
}

static void show_status(Inspector *inspector, TernRect area)
{
    Kit *kit = &inspector->kit;
    const Desk *desk = &inspector->desk;
    const char *refusal = tern_desk_refusal(desk);
    const float dt = tern_resource(desk->world, TernFrame)->dt;
    inspector->frame_seconds = tern_lerp(inspector->frame_seconds, dt, tern_clamp(dt * 2, 0, 1));
    tern_kit_fill(kit, area, INK_EDGE, 0);
    TernRect bar = rect_inset(area, PAD, 0);
    tern_kit_text(kit, cut_right(&bar, 90), tern_kit_decimal(kit, "%.1f ms", inspector->frame_seconds * 1000),
                  INK_QUIET, TEXT_RIGHT);
    if (refusal && !desk->refused) {
        cut_left(&bar,
                 tern_kit_text(kit, bar, tern_hud_format(kit->hud, "Read only: %s", refusal), INK_ACCENT, 0) + 24);
    } else {
        cut_left(&bar, tern_kit_text(kit, bar, desk->note, desk->refused ? INK_ERROR : INK_TEXT, 0) + 24);
    }
    tern_kit_text(kit, bar, kit->tip, INK_QUIET, TEXT_RIGHT);
}

// The edge of a panel, which is dragged to size it. `grow` is the way on the screen that makes it larger.
static void splitter(Kit *kit, TernRect edge, TernVec2 grow, float *size)
{
    const TernRect reach = rect_inset(edge, -3 * tern_abs(grow.x), -3 * tern_abs(grow.y));
    const bool held = tern_kit_hold(kit, (uintptr_t)size, reach);
    tern_kit_fill(kit, edge, held || tern_kit_over(kit, reach) ? INK_Z : INK_EDGE, 0);
    if (held) {
        *size = tern_max(*size + tern_vec2_dot(kit->motion, grow), 160);
    }
}

void tern_inspector_layout(Inspector *inspector)
{
    Kit *kit = &inspector->kit;
    TernRect rest = kit->clips[0];
    const TernRect toolbar = cut_top(&rest, TOOLBAR), status = cut_bottom(&rest, STATUS),
                   timeline = cut_bottom(&rest, TIMELINE);
    const TernRect right = cut_right(&rest, tern_round(tern_min(inspector->right, kit->size.x * 0.42f)));
    const TernRect left = cut_left(&rest, tern_round(tern_min(inspector->left, kit->size.x * 0.3f)));
    splitter(kit, cut_right(&rest, 1), tern_vec2(-1, 0), &inspector->right);
    splitter(kit, cut_left(&rest, 1), tern_vec2(1, 0), &inspector->left);
    // First, so that a field gets what was typed in it before a click elsewhere changes the selection.
    tern_inspector_details(inspector, right);
    if (inspector->shows_schedule) {
        const TernRect drawer = cut_bottom(&rest, tern_round(tern_min(inspector->drawer, rest.height - 1)));
        splitter(kit, cut_bottom(&rest, 1), tern_vec2(0, -1), &inspector->drawer);
        tern_inspector_schedule(inspector, drawer);
    }
    inspector->viewport = rest;
    tern_inspector_browser(inspector, left);
    show_toolbar(inspector, toolbar);
    show_timeline(inspector, timeline);
    tern_viewport_work(inspector);
    tern_inspector_keys(inspector);
    tern_popup_show(kit);
    show_status(inspector, status);
}
