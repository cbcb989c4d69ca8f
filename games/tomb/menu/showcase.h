// Draws models over the picture, each lit by itself and fitted into a circle of the HUD.
#ifndef TOMB_MENU_SHOWCASE_H
#define TOMB_MENU_SHOWCASE_H

#include "../world/tomb.h"

#include <tern/ui/text.h>

/// The HUD's layers, from the back. What others paint on layer 0 is dimmed with the game.
enum {
    TOMB_LAYER_BACKDROP = 10,
    TOMB_LAYER_MODELS = 20,
    TOMB_LAYER_WORDS = 30,
};

typedef struct TombExhibit {
    int32_t model;   ///< Its type. The level's is taken, or else our own.
    TernVec2 center; ///< In the HUD's units.
    float radius;
    float depth;        ///< From 0, in front, to 1.
    float yaw, pitch;   ///< Radians. At 0 its +z is toward the viewer. A positive pitch shows it from above.
    float lean;         ///< As pitch, but it turns with the yaw.
    float frame;        ///< Of its first animation.
    float needle;       ///< Turns its mesh 1 about that mesh's y, clockwise as seen from above.
    float light, alpha; ///< From 0 to 1.
} TombExhibit;

TERN_RESOURCE(TombShowcase, presentation, opaque(struct TombShowroom *, room));

bool tomb_showcase_setup(TernApp *app);
/// For this frame, from TERN_FRAME_UPDATE. All of a frame's exhibits are cut to the last one's `area`.
void tomb_exhibit(TombShowcase *showcase, TernRect area, const TombExhibit *exhibit);
/// Has this frame's exhibits also look for their models in the title's level, which may be null.
void tomb_showcase_borrow(TombShowcase *showcase, const TombLevel *title);
/// What this frame has so far, or the last frame had.
const TombExhibit *tomb_exhibits(const TombShowcase *showcase, size_t *count);

#endif
