// The clock at the top left, the orbit at the top right, and the stages below it.
#include "panels.h"

#include "words.h"

#include <math.h>

enum {
    MOST_STAGES = 6, ///< That are listed.
    REASON_TICKS = 5 * SPACE_RATE,
};

static const char *why_warp_stopped(const SpaceReadings *now)
{
    switch (now->pilot->stop) {
    case SPACE_WARP_THRUSTING:
        return "No faster with the throttle open";
    case SPACE_WARP_TOO_LOW:
        return "Too low to warp faster";
    case SPACE_WARP_ENCOUNTER:
        return "Another body's pull has taken over";
    case SPACE_WARP_ARRIVED:
        return now->maneuver ? "The burn is near" : "Arrived";
    default:
        return NULL;
    }
}

void space_paint_clock(const SpaceKit *kit, const SpaceReadings *now, uint64_t tick)
{
    const uint32_t level = now->pilot->warp;
    const uint64_t patience = (uint64_t)(REASON_TICKS * (level < SPACE_FIRST_RAILS_LEVEL ? space_warp_rate(level) : 0));
    const char *reason = tick - now->pilot->stop_tick < patience ? why_warp_stopped(now) : NULL;
    const TernRect panel = {SPACE_MARGIN, SPACE_MARGIN, SPACE_SIDE_WIDTH, reason ? 74 : 54};
    const TernColor8 color = level == 0 ? SPACE_GREY : level < SPACE_FIRST_RAILS_LEVEL ? SPACE_AMBER : SPACE_GREEN;
    space_panel(kit, panel);
    tern_hud_text(kit->hud, panel.x + 14, panel.y + 20,
                  space_say_clock(space_seconds_between(0, now->universe->now)).text, .size = 15, .bold = true,
                  .color = SPACE_WHITE, .anchor = {0, 0.5f});
    tern_hud_text(kit->hud, panel.x + panel.width - 14, panel.y + 20,
                  tern_hud_format(kit->hud, "%s×", space_say_number((double)space_warp_rate(level), 0, "").text),
                  .size = 14, .bold = true, .color = color, .anchor = {1, 0.5f});
    const float pitch = (panel.width - 28 + 3) / SPACE_WARP_LEVELS;
    for (uint32_t i = 0; i < SPACE_WARP_LEVELS; i++) {
        space_bar(kit, (TernRect){panel.x + 14 + (float)i * pitch, panel.y + 37, pitch - 3, 5}, i <= level, color);
    }
    if (reason) {
        tern_hud_text(kit->hud, panel.x + 14, panel.y + 58, reason, .size = 12, .color = SPACE_AMBER,
                      .anchor = {0, 0.5f});
    }
}

static void paint_apsis(const SpaceKit *kit, TernVec2 at, const char *name, double height, double seconds,
                        TernColor8 color)
{
    space_caption(kit, at.x + 14, at.y, 0, name);
    space_figure(kit, tern_vec2(at.x + 44, at.y), 0, 16, color, space_say_length(height).text);
    if (isfinite(seconds) && isfinite(height)) {
        tern_hud_text(kit->hud, at.x + SPACE_SIDE_WIDTH - 14, at.y,
                      tern_hud_format(kit->hud, "in %s", space_say_duration(seconds).text), .size = 12,
                      .color = SPACE_GREY, .anchor = {1, 0.5f});
    }
}

void space_paint_orbit(const SpaceKit *kit, const SpaceReadings *now)
{
    const TernRect panel = {kit->hud->size.x - SPACE_MARGIN - SPACE_SIDE_WIDTH, SPACE_MARGIN, SPACE_SIDE_WIDTH,
                            SPACE_ORBIT_HEIGHT};
    const double radius = now->body->shape.radius, periapsis = now->orbit.periapsis - radius;
    const bool clear = now->orbit.periapsis > space_body_ceiling(now->body);
    const bool leaves = now->body->influence > 0 && now->orbit.apoapsis > now->body->influence;
    space_panel(kit, panel);
    tern_hud_text(kit->hud, panel.x + 14, panel.y + 19, tern_hud_format(kit->hud, "%.15s", now->body->name), .size = 14,
                  .bold = true, .color = SPACE_WHITE, .anchor = {0, 0.5f});
    space_caption(kit, panel.x + panel.width - 14, panel.y + 20, 1, space_situation(now));
    paint_apsis(kit, tern_vec2(panel.x, panel.y + 46), "Ap", now->landed || leaves ? NAN : now->orbit.apoapsis - radius,
                periapsis < 0 && now->climb < 0 ? NAN : now->next.apoapsis, SPACE_WHITE);
    paint_apsis(kit, tern_vec2(panel.x, panel.y + 71), "Pe", now->landed ? NAN : periapsis,
                periapsis > 0 ? now->next.periapsis : NAN,
                clear           ? SPACE_WHITE
                : periapsis > 0 ? SPACE_AMBER
                                : SPACE_GREY);
}

static const char *parts_of(const SpaceKit *kit, const SpaceStage *stage)
{
    const uint32_t counts[] = {stage->decouplers, stage->engines, stage->parachutes};
    static const char *const names[] = {"Decouple", "Engine", "Parachute"};
    const char *text = "";
    for (size_t i = 0; i < TERN_COUNT(counts); i++) {
        if (counts[i] > 0) {
            text = tern_hud_format(kit->hud, "%s%s%s%s", text, text[0] ? ", " : "", names[i],
                                   counts[i] > 1 ? tern_hud_format(kit->hud, " ×%u", counts[i]) : "");
        }
    }
    return text[0] ? text : stage->capacity > 0 && stage->fuel > 0 ? "Lit" : "Spent";
}

// Returns its top.
static float paint_stage(const SpaceKit *kit, const SpaceReadings *now, const SpaceStage *stage, TernVec2 corner)
{
    const bool fired = stage->number <= now->craft->stage, fuelled = stage->capacity > 0;
    const float y = corner.y - (fuelled ? 58 : 32), left = corner.x + 44, right = corner.x + SPACE_SIDE_WIDTH - 14;
    const double share = stage->fuel / stage->capacity;
    tern_hud_box(kit->hud, corner.x + 12, y + 3, 22, corner.y - y - 9, .color = fired ? SPACE_AMBER : SPACE_WELL,
                 .radius = 5);
    tern_hud_text(kit->hud, corner.x + 23, (y + corner.y - 3) / 2, tern_hud_format(kit->hud, "%u", stage->number),
                  .size = 13, .bold = true, .color = fired ? SPACE_INK : SPACE_WHITE, .anchor = {0.5f, 0.5f});
    tern_hud_text(kit->hud, left, y + (fuelled ? 10 : 14), parts_of(kit, stage), .size = 11.5f, .color = SPACE_WHITE,
                  .anchor = {0, 0.5f});
    if (fuelled) {
        space_figure(kit, tern_vec2(left, y + 29), 0, 14, SPACE_WHITE, space_say_number(stage->delta_v, 0, "m/s").text);
        tern_hud_text(kit->hud, right, y + 30,
                      tern_hud_format(kit->hud, "TWR %s · %s",
                                      space_say_number(space_thrust_to_weight(stage, now->gravity), 2, "").text,
                                      space_say_duration(stage->seconds).text),
                      .size = 10.5f, .color = SPACE_GREY, .anchor = {1, 0.5f});
        space_bar(kit, (TernRect){left, y + 44, right - left, 6}, share,
                  share < 0.1 ? SPACE_RED
                  : fired     ? SPACE_GREEN
                              : TERN_RGB(0x4f8f6c));
    }
    return y;
}

void space_paint_stages(const SpaceKit *kit, const SpaceReadings *now)
{
    const float x = kit->hud->size.x - SPACE_MARGIN - SPACE_SIDE_WIDTH, bottom = kit->hud->size.y - SPACE_MARGIN;
    float y = bottom - 5;
    for (uint32_t i = 0; i < now->stages.count && i < MOST_STAGES && y > SPACE_ORBIT_HEIGHT + 120; i++) {
        y = paint_stage(kit, now, &now->stages.stages[i], tern_vec2(x, y));
    }
    y -= 34;
    tern_hud_push_clip(kit->hud, (TernRect){x, y, 128, 34});
    tern_hud_text(kit->hud, x + 14, y + 18, tern_hud_format(kit->hud, "%.31s", now->craft->name), .size = 14,
                  .bold = true, .color = SPACE_WHITE, .anchor = {0, 0.5f});
    tern_hud_pop_clip(kit->hud);
    space_figure(kit, tern_vec2(x + SPACE_SIDE_WIDTH - 14, y + 18), 1, 13, SPACE_WHITE,
                 tern_hud_format(kit->hud, "Δv %s", space_say_number(now->stages.delta_v, 0, "m/s").text));
    space_panel(kit, (TernRect){x, y, SPACE_SIDE_WIDTH, bottom - y});
}
