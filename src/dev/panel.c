// What tern-dev shows over the game, and its one key.
#include "dev.h"

#include <tern/platform/feature.h>
#include <tern/ui/widgets.h>

#define NOTE_SECONDS 1.5

TERN_RESOURCE(TernDevPanel, presentation, opaque(Panel *, panel));

// In a slow frame a key may come and go.
static bool was_held(const TernWindow *window, int key)
{
    return tern_window_key_down(window, key) || tern_window_key_pressed(window, key);
}

TERN_SYSTEM(show, write_res(TernUi, ui), write_res(TernDevPanel, shown), res(TernFrame, frame),
            res(TernDisplay, display))
{
    Panel *panel = shown->panel;
    const TernWindow *window = display->window;
    panel->restart |= window && tern_window_key_pressed(window, TERN_KEY_F5) &&
                      (was_held(window, TERN_KEY_LEFT_CONTROL) || was_held(window, TERN_KEY_RIGHT_CONTROL));
    if (panel->title) {
        tern_ui_panel(ui, .place = TERN_PLACE_BOTTOM, .width = 1000, .passive = true);
        tern_ui_next(ui, .text_size = 26, .color = TERN_RGB(0xff7a85));
        tern_ui_printf(ui, "%s", panel->title);
        tern_ui_printf(ui, "%s", panel->text);
        tern_ui_next(ui, .color = ui->theme.quiet_text);
        tern_ui_printf(ui, "The last good code is running. Save to try again; Ctrl+F5 starts a new world.");
        tern_ui_end(ui);
    } else if (panel->reloaded && frame->seconds < NOTE_SECONDS && window) {
        tern_ui_panel(ui, .place = TERN_PLACE_BOTTOM_END, .passive = true);
        tern_ui_printf(ui, "Reloaded");
        tern_ui_end(ui);
    }
}

static bool set_up(TernApp *app, const void *argument)
{
    tern_set_resource(tern_app_world(app), (TernDevPanel, .panel = (Panel *)argument));
    // A later stage than the game's panels, to lie over those of a scenario too, which are added after this one.
    return tern_add_system(app, show, .stage = TERN_FRAME_PREPARE, .before = {"end_ui"}, .main_thread = true);
}

const TernFeature *panel_feature(void)
{
    static const TernFeature feature = {
        .name = "tern-dev panel", .setup = set_up, .needs = {"ui", "platform"}, .presentation = true};
    return &feature;
}
