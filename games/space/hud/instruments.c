// The feature "instruments": the panels, the coach's hints, and notices of what has happened.
#include "../pilot/pilot.h"
#include "hud.h"
#include "panels.h"
#include "prompts.h"
#include "words.h"

// The last frame, for telling what is news.
TERN_STRUCT(SpaceLastSeen, (TernEntity, craft), (uint64_t, tick), (uint32_t, body), (bool, landed), (bool, orbiting));

static void announce(TernWorld *world, const SpaceReadings *now, SpaceLastSeen *last, uint64_t tick, uint32_t ticks)
{
    const bool orbiting = now->orbit.periapsis > space_body_ceiling(now->body) &&
                          (now->orbit.apoapsis < now->body->influence || now->body->influence == 0);
    const SpaceLastSeen seen = {now->pilot->craft, tick, now->flight->body, now->landed, orbiting};
    // A load or a rewind is no event of the flight.
    const bool follows = tern_entity_equal(last->craft, seen.craft) && last->tick + ticks == tick && now->craft->crewed;
    const SpaceWords body = space_say_body(now->body->name);
    if (follows && seen.landed && !last->landed) {
        space_notify(world, SPACE_GREEN, "%s %s at %s", now->flight->at_sea ? "Splashed down on" : "Landed on",
                     body.text, space_say_speed(now->flight->touchdown).text);
    } else if (follows && seen.body != last->body) {
        space_notify(world, SPACE_BLUE, "Entering the sphere of influence of %s", body.text);
    } else if (follows && seen.orbiting && !last->orbiting) {
        space_notify(world, SPACE_GREEN, "In orbit around %s", body.text);
    }
    *last = seen;
}

static void paint_mission(const SpaceKit *kit, const SpaceMission *mission)
{
    const TernColor8 color = mission->outcome == SPACE_SUCCESS   ? SPACE_GREEN
                             : mission->outcome == SPACE_FAILURE ? SPACE_RED
                                                                 : SPACE_WHITE;
    const char *text = tern_hud_format(kit->hud, "Autopilot: %.127s", mission->status);
    const float middle = kit->hud->size.x / 2;
    const TernTextStyle style = TERN_VALUE(TernTextStyle, .size = 14, .color = color, .anchor = {0.5f, 0},
                                           .align = TERN_ALIGN_CENTER, .width = 2 * (middle - SPACE_SIDE_WIDTH - 44));
    const TernVec2 size = tern_text_measure(kit->hud, text, &style);
    space_panel(kit, (TernRect){middle - size.x / 2 - 16, SPACE_MARGIN, size.x + 32, size.y + 18});
    tern_hud_draw_text(kit->hud, tern_vec2(middle, SPACE_MARGIN + 9), text, &style);
}

// Between the lower panels, or on a narrow screen above them.
static void paint_hint(const SpaceKit *kit, const char *text)
{
    const TernVec2 size = kit->hud->size;
    const float left = SPACE_COCKPIT_WIDTH + 2 * SPACE_MARGIN, right = size.x - SPACE_SIDE_WIDTH - 2 * SPACE_MARGIN;
    if (right - left > 400) {
        space_prompt_box(kit, tern_vec2(tern_max(size.x / 2, (left + right) / 2), size.y - SPACE_MARGIN), right - left,
                         text);
    } else {
        space_prompt_box(kit, tern_vec2(size.x / 2, 200), size.x - 2 * SPACE_MARGIN, text);
    }
}

TERN_SYSTEM(paint_instruments, read_world(world), write_res(TernHud, hud), write_res(SpaceScreen, screen),
            write_res(SpaceSpheres, spheres), write_res(TernNotices, notices), local(SpaceLastSeen, last),
            send(SpaceOrder), send(TernActionChange))
{
    const SpaceReadings now = space_read(world);
    const SpaceKit kit = {hud, screen, tern_resource(world, TernControls)};
    const SpaceMission *mission = tern_resource(world, SpaceMission);
    const uint64_t tick = tern_resource(world, TernTime)->tick;
    if (now.craft) {
        announce(world, &now, last, tick, tern_resource(world, TernFrame)->ticks);
    }
    if (now.maneuver && tern_frame_action(kit.controls, 0, "drop_manoeuvre").pressed) {
        tern_send(world, (SpaceOrder, .kind = SPACE_ORDER_CANCEL));
    }
    if (screen->hidden || !now.pilot || !now.universe) {
        return;
    }
    space_paint_clock(&kit, &now, tick);
    if (mission) {
        paint_mission(&kit, mission);
    }
    if (!now.craft) {
        return;
    }
    const SpaceAdvice advice = screen->no_hints || mission ? (SpaceAdvice){.steering = false} : space_advise(&now);
    space_paint_cockpit(&kit, &now, &advice, spheres, world);
    space_paint_orbit(&kit, &now);
    if (!screen->map_open) {
        space_paint_stages(&kit, &now);
    }
    if (!screen->map_open && advice.text[0] && !tern_resource(world, TernFrame)->paused) {
        paint_hint(&kit, advice.text);
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_app_add_feature(app, &space_screen_feature, NULL) &&
           tern_add_system(app, paint_instruments, .stage = TERN_FRAME_UPDATE);
}

const TernFeature space_instruments_feature = {
    .name = "instruments", .setup = setup, .needs = {"ui"}, .presentation = true};
