#include "past.h"

#include "../flight/flight.h"
#include "screen.h"
#include "words.h"

#include <string.h>
#include <tern/save.h>

#define SLOT "quick"
#define KEPT_SECONDS 120.0

bool space_is_under_way(TernWorld *world)
{
    const char *scenario = tern_app_scenario(tern_world_app(world));
    return tern_resource(world, SpaceUniverse) && !(scenario && strcmp(scenario, SPACE_TITLE_SCENARIO) == 0);
}

bool space_has_quick_save(const TernWorld *world)
{
    return tern_slot_exists(world, SLOT);
}

void space_quick_save(TernWorld *world)
{
    const SpacePilot *pilot = tern_resource(world, SpacePilot);
    // A wreck must not take the place of the save from before it.
    if (pilot && pilot->crash_tick) {
        space_notify(world, SPACE_AMBER, "Not saved: the craft is lost");
    } else if (space_is_under_way(world)) {
        tern_save_slot(world, SLOT);
    }
}

void space_quick_load(TernWorld *world)
{
    if (space_has_quick_save(world)) {
        tern_load_slot(world, SLOT);
    } else {
        space_notify(world, SPACE_AMBER, "There is no quick-save yet");
    }
}

// Whoever goes back wants time to do better.
static void end_warp(TernWorld *world)
{
    tern_send(world, (TernActionChange, .action = tern_hash_text("warp_stop"), .value = 1, .fleeting = true));
}

void space_go_back(TernWorld *world, uint64_t ticks)
{
    tern_edit_resource(world, TernRewind)->back_ticks = ticks;
    end_warp(world);
}

TERN_STRUCT(SpaceUndoing, (uint32_t, slot_count), (float, held_seconds));

TERN_SYSTEM(undo, write_world(world), local(SpaceUndoing, undoing))
{
    const TernControls *controls = tern_resource(world, TernControls);
    const TernSlotStatus *status = tern_resource(world, TernSlotStatus);
    const SpacePilot *pilot = tern_resource(world, SpacePilot);
    TernRewind *rewind = tern_edit_resource(world, TernRewind);
    TernFrame *frame = tern_edit_resource(world, TernFrame);
    const bool under_way = space_is_under_way(world);
    frame->speed = pilot && pilot->warp < SPACE_FIRST_RAILS_LEVEL ? (float)space_warp_rate(pilot->warp) : 1;

    // The longer the key is held, the faster it goes.
    const bool held = under_way && tern_frame_action(controls, 0, "rewind").down;
    if (!held && rewind->speed > 0) {
        end_warp(world);
    }
    undoing->held_seconds = held ? undoing->held_seconds + frame->dt : 0;
    rewind->speed = held ? tern_min(3 + 3 * undoing->held_seconds, 15) : 0;
    rewind->max_seconds = under_way ? KEPT_SECONDS : 0;

    if (tern_frame_action(controls, 0, "quick_save").pressed) {
        space_quick_save(world);
    }
    // In the hangar a slip of the finger would lose the design.
    if (tern_frame_action(controls, 0, "quick_load").pressed && under_way) {
        space_quick_load(world);
    }
    if (undoing->slot_count != status->count) {
        undoing->slot_count = status->count;
        const char *done = status->load ? "Quick-save loaded" : "Quick-saved";
        space_notify(world, status->error[0] ? SPACE_RED : SPACE_WHITE, "%s", status->error[0] ? status->error : done);
    }
}

TERN_SYSTEM(show_rewinding, res(TernRewind, rewind), write_res(TernHud, hud), write_res(SpaceScreen, screen),
            res(TernControls, controls))
{
    if (rewind->speed > 0 && !screen->hidden) {
        const SpaceKit kit = {hud, screen, controls};
        const TernRect panel = {hud->size.x / 2 - 150, 112, 300, 54};
        const int layer = tern_hud_set_layer(hud, SPACE_LAYER_LINES);
        tern_hud_box(hud, 0, 0, hud->size.x, hud->size.y, .color = {20, 50, 120, 46});
        tern_hud_set_layer(hud, layer);
        space_panel(&kit, panel);
        tern_hud_text(hud, panel.x + 14, panel.y + 20, "◀◀  Rewinding", .size = 15, .bold = true, .color = SPACE_BLUE,
                      .anchor = {0, 0.5f});
        tern_hud_text(hud, panel.x + panel.width - 14, panel.y + 20,
                      tern_hud_format(hud, "%s left", space_say_duration(rewind->past_seconds).text), .size = 12,
                      .color = SPACE_GREY, .anchor = {1, 0.5f});
        space_bar(&kit, (TernRect){panel.x + 14, panel.y + 37, panel.width - 28, 5},
                  rewind->past_seconds / KEPT_SECONDS, SPACE_BLUE);
    }
}

bool space_past_setup(TernApp *app)
{
    return tern_app_add_feature(app, tern_rewind_feature(), &TERN_VALUE(TernRewind, .spacing = 12)) &&
           tern_add_system(app, undo, .stage = TERN_FRAME_INPUT, .after = {"begin_ui"}, .before = {"rewind"}) &&
           tern_add_system(app, show_rewinding, .stage = TERN_FRAME_UPDATE);
}
