#include "fonts.h"

#include "built_in.h"

#include <freetype/freetype.h>
#include <freetype/ftglyph.h>
#include <freetype/ftmodapi.h>
#include <freetype/ftoutln.h>
#include <freetype/ftstroke.h>
#include <hb.h>
#include <string.h>

enum {
    LARGEST_HINTED = 48 // Pixels per em. Larger text is sharp as it is.
};

void tern_font_close(Font *font)
{
    hb_font_destroy(font->shaper);
    if (font->face) {
        FT_Done_Face(font->face);
    }
    font->shaper = NULL;
    font->face = NULL;
}

static const char *open_faces(Fonts *fonts, Font *font, const void *bytes, size_t size)
{
    if (size > MAX_FONT_BYTES) {
        return "it is larger than the limit of 64 MiB";
    }
    // Only plain files go to FreeType, which would also unpack compressed ones of any size.
    static const char tags[][5] = {"\0\1\0\0", "true", "OTTO", "ttcf"};
    bool known = false;
    for (size_t i = 0; i < TERN_COUNT(tags); i++) {
        known |= size >= 4 && memcmp(bytes, tags[i], 4) == 0;
    }
    if (!known) {
        return "it does not start as a TrueType or OpenType file does (.ttf, .otf or .ttc)";
    }
    if (FT_New_Memory_Face(fonts->library, bytes, (FT_Long)size, 0, &font->face) != 0) {
        font->face = NULL;
        return "its tables are damaged or cut short";
    }
    if (!FT_IS_SCALABLE(font->face)) {
        return "it has no outlines: it is cut short, or holds only bitmaps";
    }
    hb_blob_t *blob = hb_blob_create(bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    font->shaper = hb_font_create(face);
    font->em = (float)hb_face_get_upem(face);
    const bool has_glyphs = hb_face_get_glyph_count(face) > 0;
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return has_glyphs ? NULL : "its list of glyphs is damaged";
}

bool tern_font_open(Fonts *fonts, Font *font, const char *name, const void *bytes, size_t size)
{
    if (!fonts->library) {
        if (FT_Init_FreeType(&fonts->library) != 0) {
            tern_panic(__FILE__, __LINE__, "there is no memory to start FreeType");
        }
        FT_Property_Set(fonts->library, "bsdf", "spread", &(FT_Int){FIELD_SPREAD});
    }
    const char *fault = open_faces(fonts, font, bytes, size);
    if (fault) {
        tern_font_close(font);
        return tern_set_error("%s: cannot read the font: %s", name, fault);
    }
    hb_font_extents_t extents;
    hb_font_get_extents_for_direction(font->shaper, HB_DIRECTION_LTR, &extents);
    font->ascent = tern_clamp((float)extents.ascender / font->em, 0.5f, 4);
    font->descent = tern_clamp(-(float)extents.descender / font->em, 0, 4);
    font->gap = tern_clamp((float)extents.line_gap / font->em, 0, 4);
    font->serial = ++fonts->serials;
    return true;
}

const Font *tern_fonts_built_in(Fonts *fonts, bool bold)
{
    Font *font = &fonts->built_in[bold];
    if (!font->face) {
        size_t size = 0;
        const void *bytes = tern_built_in_font(bold, &size);
        if (!tern_font_open(fonts, font, "the built-in font", bytes, size)) {
            tern_panic(__FILE__, __LINE__, "%s", tern_error());
        }
    }
    return font;
}

static Font *load(Fonts *fonts, TernAsset asset)
{
    Font *font = TERN_NEW(Font);
    tern_array_push(&fonts->assets, font);
    // Freeing an unused file would look like a change.
    tern_asset_hold(fonts->world, asset);
    font->asset = asset;
    font->version = tern_asset_version(fonts->world, asset);
    size_t size = 0;
    const void *bytes = tern_asset_bytes(fonts->world, asset, &size);
    if (bytes && size > 0 && size <= MAX_FONT_BYTES) {
        bytes = font->copy = memcpy(tern_realloc(NULL, size), bytes, size);
    }
    if (!bytes || !tern_font_open(fonts, font, tern_asset_name(fonts->world, asset), bytes, size)) {
        tern_log(TERN_LOG_WARNING, "%s; the next font stands in for it", tern_error());
    }
    return font;
}

const Font *tern_fonts_get(Fonts *fonts, TernAsset asset)
{
    if (asset.id == 0) {
        return NULL;
    }
    const Font *font = NULL;
    for (size_t i = 0; !font && i < fonts->assets.count; i++) {
        font = fonts->assets.items[i]->asset.id == asset.id ? fonts->assets.items[i] : NULL;
    }
    font = font ? font : load(fonts, asset);
    return font->face ? font : NULL;
}

static void destroy(Font *font)
{
    tern_font_close(font);
    tern_free(font->copy);
    tern_free(font);
}

bool tern_fonts_drop(Fonts *fonts, bool all)
{
    const size_t count = fonts->assets.count;
    for (size_t i = count; i-- > 0;) {
        Font *font = fonts->assets.items[i];
        if (all || font->version != tern_asset_version(fonts->world, font->asset)) {
            tern_asset_release(fonts->world, font->asset);
            destroy(font);
            tern_array_swap_remove(&fonts->assets, i);
        }
    }
    return fonts->assets.count < count;
}

void tern_fonts_free(Fonts *fonts)
{
    for (size_t i = 0; i < fonts->assets.count; i++) {
        destroy(fonts->assets.items[i]);
    }
    tern_font_close(&fonts->built_in[0]);
    tern_font_close(&fonts->built_in[1]);
    if (fonts->library) {
        FT_Done_FreeType(fonts->library);
    }
    tern_array_free(&fonts->assets);
    tern_array_free(&fonts->pixels);
}

static bool load_outline(const GlyphDesc *desc)
{
    FT_Face face = desc->font->face;
    // Light hinting moves edges only up and down, so that widths stay those of the layout.
    const bool hinted = !desc->field && desc->size <= LARGEST_HINTED;
    const FT_Int32 flags = (FT_Int32)(FT_LOAD_NO_BITMAP | (hinted ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING));
    if (FT_Set_Char_Size(face, 0, (FT_F26Dot6)(desc->size * 64), 72, 72) != 0 ||
        FT_Load_Glyph(face, desc->id, flags) != 0 || face->glyph->format != FT_GLYPH_FORMAT_OUTLINE ||
        face->glyph->outline.n_points == 0) {
        return false;
    }
    FT_Outline_Translate(&face->glyph->outline, (FT_Pos)(desc->shift * 64), 0);
    FT_BBox box;
    FT_Outline_Get_CBox(&face->glyph->outline, &box);
    return box.xMax - box.xMin < MAX_GLYPH_PIXELS * 64L && box.yMax - box.yMin < MAX_GLYPH_PIXELS * 64L;
}

static bool grow(Fonts *fonts, FT_Glyph *glyph, float rim)
{
    FT_Stroker stroker = NULL;
    if (FT_Stroker_New(fonts->library, &stroker) != 0) {
        return false;
    }
    FT_Stroker_Set(stroker, (FT_Fixed)(rim * 64), FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
    const bool grown = FT_Glyph_StrokeBorder(glyph, stroker, false, true) == 0;
    FT_Stroker_Done(stroker);
    return grown;
}

static GlyphPicture keep(Fonts *fonts, const FT_Bitmap *bitmap, int left, int top)
{
    if (bitmap->width == 0 || bitmap->rows == 0 || bitmap->width > MAX_GLYPH_PIXELS ||
        bitmap->rows > MAX_GLYPH_PIXELS || bitmap->pitch < (int)bitmap->width) {
        return (GlyphPicture){0};
    }
    tern_array_resize(&fonts->pixels, (size_t)bitmap->width * bitmap->rows);
    for (size_t y = 0; y < bitmap->rows; y++) {
        memcpy(fonts->pixels.items + y * bitmap->width, bitmap->buffer + y * (size_t)bitmap->pitch, bitmap->width);
    }
    return (GlyphPicture){left, -top, (int)bitmap->width, (int)bitmap->rows, fonts->pixels.items};
}

static GlyphPicture rim_picture(Fonts *fonts, FT_GlyphSlot slot, float rim)
{
    FT_Glyph glyph = NULL;
    GlyphPicture picture = {0};
    if (FT_Get_Glyph(slot, &glyph) == 0 && grow(fonts, &glyph, rim) &&
        FT_Glyph_To_Bitmap(&glyph, FT_RENDER_MODE_NORMAL, NULL, true) == 0) {
        FT_BitmapGlyph made = (FT_BitmapGlyph)glyph;
        picture = keep(fonts, &made->bitmap, made->left, made->top);
    }
    FT_Done_Glyph(glyph);
    return picture;
}

GlyphPicture tern_glyph_picture(Fonts *fonts, const GlyphDesc *desc)
{
    FT_GlyphSlot slot = desc->font->face->glyph;
    if (!load_outline(desc)) {
        return (GlyphPicture){0};
    }
    if (desc->rim > 0) {
        return rim_picture(fonts, slot, desc->rim);
    }
    // A field is made from the coverage: made from the outline, it has holes where contours overlap.
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0 ||
        (desc->field && FT_Render_Glyph(slot, FT_RENDER_MODE_SDF) != 0)) {
        return (GlyphPicture){0};
    }
    return keep(fonts, &slot->bitmap, slot->bitmap_left, slot->bitmap_top);
}
