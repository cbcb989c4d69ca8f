// Laid-out text, and what makes and keeps it.
#ifndef TERN_UI_TEXT_LAYOUT_H
#define TERN_UI_TEXT_LAYOUT_H

#include "fonts.h"

typedef struct Glyph {
    const Font *font;
    uint32_t id;
    float x, y; // Of the pen, from the line's baseline in y.
    uint32_t line;
} Glyph;

// A grapheme, or the end of a paragraph, which has no width. Cells are in the order of the text.
typedef struct Cell {
    uint32_t offset, line;
    float left, right;
    bool right_to_left, paragraph_right_to_left, starts_word;
} Cell;

typedef struct Layout {
    TernTextLayout shown; // First, so that the public pointer is this one.
    float em, box_width;
    Glyph *glyphs;
    Cell *cells; // At least one.
    size_t glyph_count, cell_count;
} Layout;

typedef struct LayoutDesc {
    const char *text;
    size_t length;
    const Font *fonts[TERN_MAX_FALLBACK_FONTS + 3]; // In the order to try them; at least one.
    size_t font_count;
    float size, width, line_spacing;
    TernAlign align;
    TernTextDirection direction;
} LayoutDesc;

typedef struct Character {
    uint32_t offset, script;
    float advance;
    uint8_t font, level;
    bool starts_grapheme, may_break;
} Character;

// Characters that are shaped together.
typedef struct Run {
    size_t start, end;
} Run;

// Memory that one layout after another is made in.
typedef struct Shaper {
    struct hb_buffer_t *buffer;
    TERN_ARRAY(uint32_t) codes, types, brackets;
    TERN_ARRAY(signed char) levels;
    TERN_ARRAY(char) breaks;
    TERN_ARRAY(Character) characters;
    TERN_ARRAY(Run) runs;
    TERN_ARRAY(Glyph) glyphs;
    TERN_ARRAY(Cell) cells;
    TERN_ARRAY(float) line_widths, lefts;
} Shaper;

// Fills `codes` and `characters` with the paragraph that starts at `*offset`, and moves that past its line break. One
// more character stands for the end. Returns the paragraph's level, and adds to `*missing`.
uint8_t tern_paragraph_read(Shaper *shaper, const LayoutDesc *desc, size_t *offset, uint32_t *missing);
// The arrays of the result are the shaper's.
Layout tern_layout_make(Shaper *shaper, const LayoutDesc *desc);
void tern_shaper_free(Shaper *shaper);

// What one frame asked for.
typedef struct Generation {
    TernArena memory;
    TernMap by_key;
    TERN_ARRAY(const Layout *) layouts;
} Generation;

typedef struct Typesetter {
    Fonts fonts;
    Shaper shaper;
    Generation current, last;
    TernAsset font, fallbacks[TERN_MAX_FALLBACK_FONTS];
    bool warned_of_length;
} Typesetter;

// Starts a frame, which ends the life of the layouts given so far.
void tern_typesetter_begin(Typesetter *typesetter, const TernHud *hud);
const Layout *tern_typesetter_layout(Typesetter *typesetter, const char *text, const TernTextStyle *style);
TernAsset tern_typesetter_image(Typesetter *typesetter, const char *name, const char *text, const TernTextStyle *style,
                                TernColor8 background);
void tern_typesetter_free(Typesetter *typesetter);

static inline float baseline_of(const Layout *layout, const Glyph *glyph)
{
    return layout->shown.baseline + (float)glyph->line * layout->shown.line_height;
}

// The width of a style's rim. A NaN gives 0.
static inline float rim_of(const Layout *layout, const TernTextStyle *style)
{
    return style->outline > 0 ? tern_min(style->outline, layout->em / 2) : 0;
}

#endif
