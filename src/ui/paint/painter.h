// What a frame has painted, and the parts that draw it. Lengths here are pixels.
#ifndef TERN_UI_PAINT_PAINTER_H
#define TERN_UI_PAINT_PAINTER_H

#include "atlas.h"
#include "quads.h"
#include "ui/text/layout.h"

#include <tern/render/canvas.h>
#include <tern/ui/hud.h>

typedef struct Clip {
    float left, top, right, bottom;
} Clip;

// A rounded box, which lines and circles are too; with a picture, an image; or with a layout, text.
typedef struct Mark {
    int layer;
    Clip clip;
    TernVec2 at;   // A box's middle, or the top left of text.
    TernVec2 half; // Of a box's size.
    TernVec2 axis; // Its x, as a unit vector.
    float radius, border, blur;
    TernColor8 color, border_color; // Text has its rim as the border.
    TernAsset image;
    TernTexture texture;
    TernRect source;
    const Layout *layout;
} Mark;

typedef struct TernPainter {
    Typesetter typesetter;
    TernVec2 pixels; // The screen's size.
    float scale;
    TERN_ARRAY(Mark) marks;
    TERN_ARRAY(Clip) clips; // The first is the screen.
    int layer;
    TernGfx *gfx; // The device that the two below have objects on.
    struct Screen *screen;
    struct WorldText *world_text;
} Painter;

// Draws the marks, and returns how many calls that took.
uint32_t tern_screen_draw(Painter *painter, TernCanvas *canvas, const TernWorld *world);
bool tern_world_text_setup(TernApp *app, Painter *painter);
// Null `gfx` means that the device is gone. Both start afresh when they next draw.
void tern_screen_free(Painter *painter, TernGfx *gfx);
void tern_world_text_free(Painter *painter, TernGfx *gfx);

bool tern_hud_add_functions(TernApp *app);

static inline bool can_draw(const TernCanvas *canvas)
{
    return canvas && canvas->drawing && !tern_gfx_is_lost(canvas->gfx);
}

#endif
