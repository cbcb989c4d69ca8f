// The bottom left: the ball, speed and height, throttle and fuel, the holds, and the manoeuvre.
#include "ball.h"
#include "panels.h"
#include "words.h"

#include <math.h>

#define BALL_RADIUS 68.0f

// A caption over a figure.
static void reading(const SpaceKit *kit, TernVec2 at, float side, const char *caption, SpaceWords words, float size,
                    TernColor8 color)
{
    space_caption(kit, at.x, at.y, side, caption);
    space_figure(kit, tern_vec2(at.x, at.y + 7 + size * 0.62f), side, size, color, words.text);
}

static void paint_figures(const SpaceKit *kit, const SpaceReadings *now, TernRect panel)
{
    const float left = panel.x + 14, right = panel.x + panel.width - 14, top = panel.y + 18;
    const bool sinking = now->low && now->climb < -3 && now->height < -4 * now->climb;
    reading(kit, tern_vec2(left, top), 0, now->low ? "Surface speed" : "Orbital speed", space_say_speed(now->speed), 22,
            SPACE_WHITE);
    reading(kit, tern_vec2(left, top + 52), 0, "Vertical", space_say_speed(now->climb), 14,
            sinking ? SPACE_RED : SPACE_WHITE);
    reading(kit, tern_vec2(left, top + 88), 0, "Horizontal", space_say_speed(now->drift), 14, SPACE_WHITE);

    const bool near = now->low && now->height < 1e4;
    reading(kit, tern_vec2(right, top), 1, near ? "Above ground" : "Altitude",
            space_say_length(near ? now->height : now->altitude), now->altitude < 1e8 ? 22 : 19, SPACE_WHITE);
    const double pressure = now->craft->pressure / 1e3, load = tern_vec3_length(now->craft->felt) / SPACE_G0;
    if (now->low) {
        reading(kit, tern_vec2(right, top + 52), 1, near ? "Altitude" : "Above ground",
                space_say_length(near ? now->altitude : now->height), 14, SPACE_WHITE);
    } else {
        reading(kit, tern_vec2(right, top + 52), 1, "Mass", space_say_number(now->craft->mass / 1e3, 1, "t"), 14,
                SPACE_WHITE);
    }
    reading(kit, tern_vec2(right, top + 88), 1, "Load",
            space_say_number(now->landed ? now->gravity / SPACE_G0 : load, 1, "g"), 14,
            load > 6 ? SPACE_RED : SPACE_WHITE);
    if (pressure >= 0.05) {
        space_figure(kit, tern_vec2(right, top + 122), 1, 14, pressure > 40 ? SPACE_RED : SPACE_WHITE,
                     space_say_number(pressure, 1, "kPa").text);
    }
}

// An arc beside the ball that fills from below. `side` is -1 on the left.
static void gauge(const SpaceKit *kit, TernVec2 center, float side, double share, TernColor8 color, const char *name)
{
    const float radius = BALL_RADIUS + 12, from = side * TERN_DEGREES(132.0f), to = side * TERN_DEGREES(52.0f);
    const float filled = (float)tern_dclamp(share, 0, 1);
    space_arc(kit, center, radius, tern_vec2(from, to), 6, TERN_RGB(0x2e3750));
    space_arc(kit, center, radius, tern_vec2(from, tern_lerp(from, to, filled)), 6, color);
    tern_hud_text(kit->hud, center.x + side * 48, center.y + 72,
                  tern_hud_format(kit->hud, "%s %d%%", name, (int)tern_round(100 * filled)), .size = 9.5f, .bold = true,
                  .color = color, .anchor = {side < 0, 0.5f});
}

static void paint_dial(const SpaceKit *kit, const SpaceReadings *now, const SpaceAdvice *advice, SpaceSpheres *spheres,
                       TernVec2 center)
{
    const SpaceDial dial = {space_ball(now->flight->state.position, now->flight->attitude), center, BALL_RADIUS};
    space_paint_ball(kit, spheres, &dial);
    for (SpaceHold hold = SPACE_HOLD_PROGRADE; hold <= SPACE_HOLD_MANEUVER; hold++) {
        // Near the ground the orbit's plane means nothing, and its markers would only crowd the ball.
        const bool of_orbit = hold >= SPACE_HOLD_NORMAL && hold <= SPACE_HOLD_INWARD;
        if (!(now->low && of_orbit) && !(hold <= SPACE_HOLD_RETROGRADE && now->speed < 1)) {
            space_paint_marker(kit, &dial, hold, space_hold_direction(now->universe, now->flight, now->maneuver, hold));
        }
    }
    if (advice->steering) {
        space_paint_marker(kit, &dial, SPACE_HOLD_OFF, space_ball_direction(&dial.ball, 90, advice->pitch));
    }
    space_paint_nose(kit, &dial);

    const TernVec2 angles = space_ball_angles(&dial.ball);
    const int heading = (int)tern_round(tern_clamp(angles.x, 0, 360)) % 360;
    const int rise = (int)tern_round(tern_clamp(angles.y, -90, 90));
    const char *text = rise == 90 || rise == -90 ? tern_hud_format(kit->hud, "PITCH %d°", rise)
                                                 : tern_hud_format(kit->hud, "%03d°   PITCH %d°", heading, rise);
    tern_hud_box(kit->hud, center.x - 58, center.y - BALL_RADIUS - 25, 116, 20, .color = SPACE_INK, .radius = 10,
                 .border = 1, .border_color = TERN_RGB(0x46526e));
    tern_hud_text(kit->hud, center.x, center.y - BALL_RADIUS - 15, text, .size = 10, .bold = true, .color = SPACE_WHITE,
                  .anchor = {0.5f, 0.5f});

    // The stage that burns, or else the first that will.
    const SpaceStage *stage = now->stages.stages;
    while (stage->capacity <= 0 && stage + 1 < now->stages.stages + now->stages.count) {
        stage++;
    }
    const double fuel = stage->capacity > 0 ? stage->fuel / stage->capacity : 0;
    gauge(kit, center, -1, now->controls->throttle, SPACE_AMBER, "THROTTLE");
    gauge(kit, center, 1, fuel, fuel < 0.1 ? SPACE_RED : SPACE_GREEN, "FUEL");
}

static void paint_holds(const SpaceKit *kit, const SpaceReadings *now, TernRect panel, TernWorld *world)
{
    const float side = 28, y = panel.y + panel.height - side - 9;
    SpaceHold named = now->controls->hold;
    float x = panel.x + 12;
    for (SpaceHold hold = SPACE_HOLD_STEADY; hold <= SPACE_HOLD_MANEUVER; hold++) {
        const bool on = hold == now->controls->hold, usable = hold != SPACE_HOLD_MANEUVER || now->maneuver;
        const SpacePress press = space_spot(kit, space_hold_name(hold), (TernRect){x, y, side, side});
        const TernColor8 color = space_hold_color(hold), hot = {255, 255, 255, 60};
        tern_hud_box(kit->hud, x, y, side, side,
                     .color = on                    ? color
                              : press.hot && usable ? hot
                                                    : SPACE_WELL,
                     .radius = 6);
        space_paint_sign(kit, hold, tern_vec2(x + side / 2, y + side / 2), 9.5f, 1.6f,
                         on       ? SPACE_INK
                         : usable ? color
                                  : TERN_RGB(0x4a556f));
        if (press.pressed && usable) {
            tern_send(world, (SpaceOrder, .kind = SPACE_ORDER_HOLD, .hold = on ? SPACE_HOLD_OFF : hold));
        }
        named = press.hot ? hold : named;
        x += side + 4;
    }
    tern_hud_text(kit->hud, x + 4, y + side / 2, space_hold_name(named), .size = 12, .anchor = {0, 0.5f},
                  .color = named == SPACE_HOLD_OFF ? SPACE_GREY : space_hold_color(named));

    const TernRect rcs = {panel.x + panel.width - 54, y, 42, side};
    const SpacePress press = space_spot(kit, "RCS", rcs);
    tern_hud_box(kit->hud, rcs.x, y, rcs.width, side, .color = now->controls->rcs ? SPACE_GREEN : SPACE_WELL,
                 .radius = 6);
    tern_hud_text(kit->hud, rcs.x + rcs.width / 2, y + side / 2, "RCS", .size = 11, .bold = true,
                  .anchor = {0.5f, 0.5f},
                  .color = now->controls->rcs ? SPACE_INK
                           : press.hot        ? SPACE_WHITE
                                              : SPACE_GREY);
    if (press.pressed) {
        tern_send(world, (TernActionChange, .action = tern_hash_text("rcs"), .value = 1, .fleeting = true));
    }
}

static void paint_maneuver(const SpaceKit *kit, const SpaceReadings *now, TernRect panel)
{
    const double planned = tern_dvec3_length(now->maneuver->plan);
    const bool done = planned > 0 && now->burn_left < fmin(SPACE_BURN_DONE, planned / 2);
    const bool due = now->burn_in <= 0 || now->craft->thrust > 0, short_of_fuel = isinf(now->burn_seconds);
    const TernColor8 blue = space_hold_color(SPACE_HOLD_MANEUVER);
    const float top = panel.y + 15;
    space_panel(kit, panel);
    space_paint_sign(kit, SPACE_HOLD_MANEUVER, tern_vec2(panel.x + 26, top + 11), 11, 2, blue);
    reading(kit, tern_vec2(panel.x + 50, top), 0, "Left to burn", space_say_number(now->burn_left, 1, "m/s"), 16,
            done ? SPACE_GREEN : SPACE_WHITE);
    space_caption(kit, panel.x + 172, top, 0, "Takes");
    tern_hud_text(kit->hud, panel.x + 172, top + 17,
                  short_of_fuel ? "More fuel" : space_say_duration(ceil(now->burn_seconds)).text, .size = 14,
                  .color = short_of_fuel ? SPACE_RED : SPACE_WHITE, .anchor = {0, 0.5f});
    space_caption(kit, panel.x + 280, top, 0, done || due ? "Burn" : "Begin in");
    tern_hud_text(kit->hud, panel.x + 280, top + 17,
                  done  ? "Done"
                  : due ? "Now"
                        : space_say_duration(ceil(now->burn_in)).text,
                  .size = 16, .bold = true, .anchor = {0, 0.5f},
                  .color = done                       ? SPACE_GREEN
                           : now->burn_in < 10 || due ? SPACE_AMBER
                                                      : SPACE_WHITE);
    space_bar(kit, (TernRect){panel.x + 14, panel.y + panel.height - 12, panel.width - 28, 4},
              planned > 0 ? now->burn_left / planned : 0, blue);
}

void space_paint_cockpit(const SpaceKit *kit, const SpaceReadings *now, const SpaceAdvice *advice,
                         SpaceSpheres *spheres, TernWorld *world)
{
    const TernRect panel = {SPACE_MARGIN, kit->hud->size.y - SPACE_MARGIN - SPACE_COCKPIT_HEIGHT, SPACE_COCKPIT_WIDTH,
                            SPACE_COCKPIT_HEIGHT};
    space_panel(kit, panel);
    paint_figures(kit, now, panel);
    paint_dial(kit, now, advice, spheres, tern_vec2(panel.x + panel.width / 2, panel.y + BALL_RADIUS + 17));
    paint_holds(kit, now, panel, world);
    if (now->maneuver) {
        paint_maneuver(kit, now, (TernRect){panel.x, panel.y - 60 - 14, panel.width, 60});
    }
}
