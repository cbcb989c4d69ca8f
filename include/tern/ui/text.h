/// Measuring and laying out text. Text is UTF-8, and places in it are byte offsets. Bytes that are not UTF-8 show as
/// U+FFFD, and null is the empty text. Lengths are in the HUD's units, with y down.
#ifndef TERN_UI_TEXT_H
#define TERN_UI_TEXT_H

#include <tern/gfx/device.h>
#include <tern/scene.h>

enum {
    TERN_MAX_TEXT_BYTES = 65536, ///< A longer text is cut there, with a warning.
    TERN_MAX_FALLBACK_FONTS = 8,
};

/// Start and end follow each paragraph's direction.
TERN_ENUM(TernAlign, TERN_ALIGN_START, TERN_ALIGN_CENTER, TERN_ALIGN_END, TERN_ALIGN_LEFT, TERN_ALIGN_RIGHT);
/// AUTO is that of each paragraph's first letter.
TERN_ENUM(TernTextDirection, TERN_TEXT_AUTO, TERN_TEXT_LTR, TERN_TEXT_RTL);

/// Start from `TERN_VALUE(TernTextStyle, ...)`. The text's box is as wide as `width`, or else as its longest line.
#define TERN_DEFAULTS_TernTextStyle (.size = 20, .color = {255, 255, 255, 255}, .outline_color = {0, 0, 0, 255})
TERN_STRUCT(TernTextStyle,                  //
            (TernAsset, font),              ///< A TrueType or OpenType file. Default: the HUD's.
            (float, size),                  ///< The font's em.
            (TernColor8, color),            ///< sRGB. Alpha below 255 is see-through.
            (float, outline),               ///< The width of a rim around the letters. It takes no room.
            (TernColor8, outline_color),    //
            (float, width),                 ///< Lines wrap to it. Default: they end only at line breaks.
            (float, line_spacing),          ///< Times the font's own. Default 1.
            (TernVec2, anchor),             ///< The point of the box that is placed: 0.5, 0.5 is its middle.
            (TernAlign, align),             ///< Of the lines in the box.
            (TernTextDirection, direction), //
            (bool, bold));                  ///< For the built-in font. A game's font has a bold file of its own.

/// The screen's painter, and the fonts. A frame system declares `write_res(TernHud, hud)`; see tern/ui/hud.h.
#define TERN_DEFAULTS_TernHud (.height = 720, .zoom = 1)
TERN_RESOURCE(TernHud, presentation,
              // The game sets these. They count from the next frame.
              (float, height),   ///< The screen's height in units, whatever its pixels. 0 gives window units.
              (float, zoom),     ///< Makes a unit so much larger.
              (TernAsset, font), ///< For styles that name none. Default: the built-in DejaVu Sans.
              /// Tried in order for characters that a text's font lacks. The built-in font is the last resort.
              (TernAsset, fallbacks, TERN_MAX_FALLBACK_FONTS),
              // The system "begin_hud" sets these in TERN_FRAME_INPUT, also when nothing is drawn.
              (TernVec2, size),                       ///< Of the screen, in units.
              (float, scale),                         ///< Pixels per unit.
              (float, window_scale),                  ///< Window units per unit: divide the mouse's position by it.
              (uint32_t, draw_calls),                 ///< What the last drawn frame took.
              opaque(struct TernPainter *, painter)); ///< Private.

/// Text that is shaped and broken into lines. Its places are from the top left of its box.
typedef struct TernTextLayout {
    TernVec2 size; ///< The longest line's width, and the height of all. An empty text has one line.
    float line_height;
    float baseline; ///< From the top of each line.
    uint32_t line_count;
    uint32_t missing;   ///< How many characters no font has. They show as boxes.
    bool right_to_left; ///< The first paragraph's direction.
} TernTextLayout;

/// Never null, and valid until the frame ends. Asking again, in this frame or the next, only looks it up. A null
/// `style` takes the defaults. It waits for fonts to load; one that cannot be read is logged once and passed over.
TERN_API const TernTextLayout *tern_text_layout(TernHud *hud, const char *text, const TernTextStyle *style);
/// The layout's `size`.
TERN_API TernVec2 tern_text_measure(TernHud *hud, const char *text, const TernTextStyle *style);

// Editing. A caret stands between graphemes, which are what a reader takes for characters. These take any offset, and
// move it back to such a place.

/// Where the caret before `offset` stands: as high as its line, and of no width.
TERN_API TernRect tern_text_caret(const TernTextLayout *layout, size_t offset);
/// The offset of the caret nearest to a point.
TERN_API size_t tern_text_hit(const TernTextLayout *layout, TernVec2 point);
/// The boxes that cover the text between two offsets, given in either order. Mixed directions give several in a line.
/// Writes up to `capacity` and returns how many there are.
TERN_API size_t tern_text_selection(const TernTextLayout *layout, size_t from, size_t to, TernRect *boxes,
                                    size_t capacity);

typedef enum TernTextStep {
    TERN_TEXT_PREVIOUS, ///< One grapheme toward the start, as Backspace takes.
    TERN_TEXT_NEXT,
    TERN_TEXT_LEFT, ///< Previous or next, by the paragraph's direction.
    TERN_TEXT_RIGHT,
    TERN_TEXT_PREVIOUS_WORD, ///< To the start of a word.
    TERN_TEXT_NEXT_WORD,
    TERN_TEXT_LINE_START,
    TERN_TEXT_LINE_END,
    TERN_TEXT_UP,
    TERN_TEXT_DOWN,
} TernTextStep;

/// The offset that a caret moves to. It stops at the text's ends.
TERN_API size_t tern_text_step(const TernTextLayout *layout, size_t offset, TernTextStep step);

/// Draws text, at a pixel per unit, into the image asset `name`: for a material's map, or anything else that takes an
/// image. It needs no graphics device. The image is the text's box and a margin, on `background`. Using the name again
/// replaces it. Returns the zero asset and sets tern_error() if a side would exceed 4,096 pixels.
TERN_API TernAsset tern_text_image(TernHud *hud, const char *name, const char *text, const TernTextStyle *style,
                                   TernColor8 background);

/// Text that stands in the world, in the entity's XY plane and facing +Z. It is unlit, hidden by what is in front of
/// it, and keeps sharp edges. Its style is in metres, with the middle of its box at the entity.
#define TERN_DEFAULTS_TernWorldText             \
    (.style = {.size = 0.25f,                   \
               .color = {255, 255, 255, 255},   \
               .outline_color = {0, 0, 0, 255}, \
               .anchor = {0.5f, 0.5f},          \
               .align = TERN_ALIGN_CENTER})
TERN_COMPONENT(TernWorldText, brings(TernTransform), //
               (TernString, text),                   //
               (TernTextStyle, style),               ///< Set its fields one by one: `.style.size = 1`.
               (uint32_t, layers),                   ///< As in TernRenderState. Default: the lowest bit.
               (bool, billboard),                    ///< It faces each camera, in place of the entity's rotation.
               (bool, on_top));                      ///< It shows through surfaces.

#endif
