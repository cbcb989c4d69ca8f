// Keeps the layouts of this frame and the last. One that is asked for again is copied forward, so memory follows what a
// frame shows and text that changes needs no allocation.
#include "layout.h"

#include <string.h>

#define MOST 1e6f // Of a size, a width or a spacing.

static void reset(Generation *generation)
{
    tern_arena_reset(&generation->memory);
    tern_map_clear(&generation->by_key);
    generation->layouts.count = 0;
}

void tern_typesetter_begin(Typesetter *typesetter, const TernHud *hud)
{
    const Generation spare = typesetter->last;
    typesetter->last = typesetter->current;
    typesetter->current = spare;
    reset(&typesetter->current);
    if (tern_fonts_drop(&typesetter->fonts, false)) {
        reset(&typesetter->last);
    }
    typesetter->font = hud->font;
    memcpy(typesetter->fallbacks, hud->fallbacks, sizeof hud->fallbacks);
}

static void free_generation(Generation *generation)
{
    tern_arena_free(&generation->memory);
    tern_map_free(&generation->by_key);
    tern_array_free(&generation->layouts);
}

void tern_typesetter_free(Typesetter *typesetter)
{
    free_generation(&typesetter->current);
    free_generation(&typesetter->last);
    tern_shaper_free(&typesetter->shaper);
    tern_fonts_free(&typesetter->fonts);
}

static void add_font(LayoutDesc *desc, const Font *font)
{
    if (font) {
        desc->fonts[desc->font_count++] = font;
    }
}

// With no font of the game's own, the built-in one leads and the fallbacks follow.
static void choose_fonts(Typesetter *typesetter, const TernTextStyle *style, LayoutDesc *desc)
{
    Fonts *fonts = &typesetter->fonts;
    add_font(desc, tern_fonts_get(fonts, style->font));
    add_font(desc, tern_fonts_get(fonts, typesetter->font));
    const Font *built_in = tern_fonts_built_in(fonts, style->bold);
    const bool leads = desc->font_count == 0;
    add_font(desc, leads ? built_in : NULL);
    for (size_t i = 0; i < TERN_MAX_FALLBACK_FONTS; i++) {
        add_font(desc, tern_fonts_get(fonts, typesetter->fallbacks[i]));
    }
    add_font(desc, leads ? NULL : built_in);
}

static size_t length_of(Typesetter *typesetter, const char *text)
{
    size_t length = strnlen(text, TERN_MAX_TEXT_BYTES + 1);
    if (length <= TERN_MAX_TEXT_BYTES) {
        return length;
    }
    if (!typesetter->warned_of_length) {
        typesetter->warned_of_length = true;
        tern_log(TERN_LOG_WARNING, "a text is longer than the limit of %d bytes, so its end is left out",
                 TERN_MAX_TEXT_BYTES);
    }
    length = TERN_MAX_TEXT_BYTES;
    for (int i = 0; i < 3 && (text[length] & 0xc0) == 0x80; i++) {
        length--;
    }
    return length;
}

static uint64_t key_of(const LayoutDesc *desc)
{
    const float numbers[] = {desc->size, desc->width, desc->line_spacing};
    uint64_t key = tern_hash_bytes(numbers, sizeof numbers, (uint64_t)desc->align << 32 | desc->direction);
    for (size_t i = 0; i < desc->font_count; i++) {
        key = tern_hash_combine(key, desc->fonts[i]->serial);
    }
    return tern_hash_bytes(desc->text, desc->length, key);
}

static const Layout *find(const Generation *generation, uint64_t key)
{
    uint64_t index = 0;
    return tern_map_get(&generation->by_key, key, &index) ? generation->layouts.items[index] : NULL;
}

static const Layout *keep(Generation *generation, uint64_t key, Layout layout)
{
    TernArena *memory = &generation->memory;
    layout.glyphs =
        layout.glyph_count ? tern_arena_copy(memory, layout.glyphs, layout.glyph_count * sizeof(Glyph)) : NULL;
    layout.cells = tern_arena_copy(memory, layout.cells, layout.cell_count * sizeof(Cell));
    const Layout *kept = tern_arena_copy(memory, &layout, sizeof layout);
    tern_map_set(&generation->by_key, key, generation->layouts.count);
    tern_array_push(&generation->layouts, kept);
    return kept;
}

// A NaN is not positive.
static float positive_or(float value, float otherwise)
{
    return value > 0 ? tern_min(value, MOST) : otherwise;
}

const Layout *tern_typesetter_layout(Typesetter *typesetter, const char *text, const TernTextStyle *style)
{
    LayoutDesc desc = {.text = text ? text : "",
                       .size = positive_or(style->size, TERN_VALUE(TernTextStyle).size),
                       .width = style->width < MOST ? positive_or(style->width, 0) : 0,
                       .line_spacing = positive_or(style->line_spacing, 1),
                       .align = style->align,
                       .direction = style->direction};
    desc.length = length_of(typesetter, desc.text);
    choose_fonts(typesetter, style, &desc);
    const uint64_t key = key_of(&desc);
    const Layout *layout = find(&typesetter->current, key);
    if (layout) {
        return layout;
    }
    layout = find(&typesetter->last, key);
    return keep(&typesetter->current, key, layout ? *layout : tern_layout_make(&typesetter->shaper, &desc));
}
