// Open fonts, and the pictures of their glyphs.
#ifndef TERN_UI_TEXT_FONTS_H
#define TERN_UI_TEXT_FONTS_H

#include <tern/ui/text.h>

enum {
    MAX_FONT_BYTES = 64 << 20,
    MAX_GLYPH_PIXELS = 1024, // A side of a glyph's picture.
    FIELD_SPREAD = 8,        // Pixels from a distance field's edge value, 128, to 0 and 255.
};

typedef struct Font {
    TernAsset asset; // Zero for a built-in one.
    uint64_t version;
    uint32_t serial; // No two openings share it.
    void *copy;
    struct FT_FaceRec_ *face; // Null if it could not be read.
    struct hb_font_t *shaper;
    float em;                   // In the shaper's units.
    float ascent, descent, gap; // In ems.
} Font;

typedef struct Fonts {
    const TernWorld *world;
    struct FT_LibraryRec_ *library;
    Font built_in[2];
    TERN_ARRAY(Font *) assets;
    uint32_t serials;
    TERN_ARRAY(uint8_t) pixels;
} Fonts;

// Opens bytes that outlive the font. Returns false and sets tern_error().
bool tern_font_open(Fonts *fonts, Font *font, const char *name, const void *bytes, size_t size);
void tern_font_close(Font *font);
const Font *tern_fonts_built_in(Fonts *fonts, bool bold);
// Null for the zero asset and for a file that cannot be read.
const Font *tern_fonts_get(Fonts *fonts, TernAsset asset);
// Closes those whose files have changed, or all of the game's, and says whether there were any.
bool tern_fonts_drop(Fonts *fonts, bool all);
void tern_fonts_free(Fonts *fonts);

typedef struct GlyphDesc {
    const Font *font;
    uint32_t id;
    float size;  // Pixels per em.
    float shift; // To the right, in pixels.
    float rim;   // Pixels that it is grown by.
    bool field;  // Distances in place of coverage.
} GlyphDesc;

typedef struct GlyphPicture {
    int left, top; // From the pen on the baseline, with y down.
    int width, height;
    const uint8_t *pixels; // Until the next is made.
} GlyphPicture;

// Empty for a blank, damaged or outsize glyph.
GlyphPicture tern_glyph_picture(Fonts *fonts, const GlyphDesc *desc);

#endif
