// What the instruments, the map and the menus share: one look, notices, and places to click.
#ifndef SPACE_SCREEN_H
#define SPACE_SCREEN_H

#include <tern/input.h>
#include <tern/ui.h>

#define SPACE_WHITE TERN_RGB(0xecf0f8)
#define SPACE_GREY TERN_RGB(0x9aa6be)
#define SPACE_AMBER TERN_RGB(0xffbe46)
#define SPACE_GREEN TERN_RGB(0x74dd92)
#define SPACE_RED TERN_RGB(0xff7466)
#define SPACE_BLUE TERN_RGB(0x6cb4ff)
#define SPACE_INK TERN_RGB(0x0b0e18)
#define SPACE_WELL ((TernColor8){255, 255, 255, 22})
#define SPACE_MARGIN 14.0f ///< From the screen's edges.

enum {
    SPACE_LAYER_LINES = -3, ///< The HUD's layers below the text of panels.
    SPACE_LAYER_LABELS = -2,
    SPACE_LAYER_PANELS = -1,
    SPACE_MAX_SPOTS = 96,
};

TERN_STRUCT(SpaceSpot, (uint64_t, name), (TernRect, rect));

TERN_RESOURCE(SpaceScreen, presentation,          //
              (bool, hidden),                     ///< For photographs.
              (bool, no_hints), (bool, map_open), //
              (TernVec2, pointer),                ///< In the HUD's units.
              (bool, covered),                    ///< A panel or a menu lies under it.
              (uint64_t, held),                   ///< The spot on which its button went down.
              opaque(uint32_t, spot_count), (SpaceSpot, spots, SPACE_MAX_SPOTS));

/// "screen": the resource, and the drawing of spheres. Each feature of the HUD adds it.
extern const TernFeature space_screen_feature;

/// What painting takes.
typedef struct SpaceKit {
    TernHud *hud;
    SpaceScreen *screen;
    const TernControls *controls;
} SpaceKit;

/// Shows a line at the top for some seconds, in place of the last. The system may write TernNotices.
void space_notify(TernWorld *world, TernColor8 color, const char *format, ...) TERN_PRINTF(3, 4);

typedef struct SpacePress {
    bool hot, pressed, held;
} SpacePress;

/// Makes a rectangle answer the mouse in this frame.
SpacePress space_spot(const SpaceKit *kit, const char *name, TernRect rect);
/// Where that was in the last frame, or all zeros.
TernRect space_spot_bounds(const SpaceScreen *screen, const char *name);

/// A background, under whatever is painted on it before or after.
void space_panel(const SpaceKit *kit, TernRect rect);
/// Small capitals. `side` is 0 for text that starts at `x`, and 1 for text that ends there; `y` is its middle.
void space_caption(const SpaceKit *kit, float x, float y, float side, const char *text);
/// A figure, placed in the same way. What follows its last space, its unit, is smaller.
void space_figure(const SpaceKit *kit, TernVec2 at, float side, float size, TernColor8 color, const char *text);
void space_bar(const SpaceKit *kit, TernRect rect, double share, TernColor8 color);
/// Clockwise from the top, in radians.
void space_arc(const SpaceKit *kit, TernVec2 center, float radius, TernVec2 angles, float width, TernColor8 color);

#endif
