/// Painting over the scene, from any frame system that declares `write_res(TernHud, hud)`:
///
///     tern_hud_box(hud, 10, 10, 200, 40, .color = TERN_RGB(0x203040), .radius = 8);
///     tern_hud_text(hud, 20, 18, tern_hud_format(hud, "Score %d", score), .bold = true);
///
/// What is painted shows for one frame, later things over earlier ones. Positions are in units from the top left, and
/// colours are sRGB with straight alpha. Anything with a number that is not finite is left out.
#ifndef TERN_UI_HUD_H
#define TERN_UI_HUD_H

#include <tern/gfx/texture.h>
#include <tern/ui/text.h>

/// Edges and borders are moved to whole pixels.
TERN_STRUCT(TernBoxStyle,               //
            (TernColor8, color),        ///< The inside. Default: clear.
            (float, radius),            ///< Of the corners.
            (float, border),            ///< Its width, inside the edge.
            (TernColor8, border_color), //
            (float, blur));             ///< The edge fades over this width, as a shadow's does.

#define TERN_DEFAULTS_TernImageStyle (.tint = {255, 255, 255, 255})
TERN_STRUCT(TernImageStyle,     //
            (TernColor8, tint), //
            (TernRect, source), ///< In texels. Default: all of it.
            (float, radius),    ///< Of the corners.
            (float, rotation)); ///< Radians about its middle, clockwise.

/// A straight line, `width` units wide.
TERN_API void tern_hud_draw_line(TernHud *hud, TernVec2 from, TernVec2 to, float width, TernColor8 color);
// In the rest, a null style takes the defaults.
TERN_API void tern_hud_draw_box(TernHud *hud, TernRect rect, const TernBoxStyle *style);
TERN_API void tern_hud_draw_circle(TernHud *hud, TernVec2 center, float radius, const TernBoxStyle *style);
/// An image asset or a camera's texture. Nothing shows while it loads.
TERN_API void tern_hud_draw_image(TernHud *hud, TernRect rect, TernAsset image, const TernImageStyle *style);
/// A 2D texture of TernCanvas's device, premultiplied, which must last until the frame is drawn.
TERN_API void tern_hud_draw_texture(TernHud *hud, TernRect rect, TernTexture texture, const TernImageStyle *style);
/// Returns the text's box.
TERN_API TernRect tern_hud_draw_text(TernHud *hud, TernVec2 at, const char *text, const TernTextStyle *style);

#ifndef __cplusplus
// The same, with the style's fields by name.
#define tern_hud_box(hud, x, y, width, height, ...) \
    tern_hud_draw_box((hud), (TernRect){(x), (y), (width), (height)}, &TERN_VALUE(TernBoxStyle, __VA_ARGS__))
#define tern_hud_circle(hud, x, y, radius, ...) \
    tern_hud_draw_circle((hud), (TernVec2){(x), (y)}, (radius), &TERN_VALUE(TernBoxStyle, __VA_ARGS__))
/// `tern_hud_image(hud, 10, 10, 32, 32, heart, .rotation = 1)`
#define tern_hud_image(hud, x, y, width, height, ...)                                               \
    tern_hud_draw_image((hud), (TernRect){(x), (y), (width), (height)}, TERN_PP_FIRST(__VA_ARGS__), \
                        &(TernImageStyle){TERN_DEFAULTS(TernImageStyle) TERN_PP_REST(__VA_ARGS__)})
/// `tern_hud_text(hud, 10, 10, "Paused", .size = 48)`
#define tern_hud_text(hud, x, y, ...)                                           \
    tern_hud_draw_text((hud), (TernVec2){(x), (y)}, TERN_PP_FIRST(__VA_ARGS__), \
                       &(TernTextStyle){TERN_DEFAULTS(TernTextStyle) TERN_PP_REST(__VA_ARGS__)})
#endif

/// As printf, into memory that lasts until the frame ends.
TERN_API const char *tern_hud_format(TernHud *hud, const char *format, ...) TERN_PRINTF(2, 3);

/// Until the matching pop, painting stays inside `rect` and the clips around it. Each frame starts with none.
TERN_API void tern_hud_push_clip(TernHud *hud, TernRect rect);
TERN_API void tern_hud_pop_clip(TernHud *hud);
/// What follows goes over all lower layers, whenever they are painted. Each frame starts at 0. Returns the last one.
TERN_API int tern_hud_set_layer(TernHud *hud, int layer);

/// "hud": a default presentation feature of tern::tern. Its system "begin_hud" runs in TERN_FRAME_INPUT, and
/// "draw_hud" in TERN_FRAME_PRESENT, over any overlay. It opens no font and makes no texture until something is
/// painted.
TERN_API const TernFeature *tern_hud_feature(void);

#endif
