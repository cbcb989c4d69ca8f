// What Unicode says of each character of a paragraph, and the font that it gets.
#include "layout.h"

#include <fribidi.h>
#include <hb.h>
#include <unictype.h>
#include <unigbrk.h>
#include <unilbrk.h>
#include <unistr.h>

enum {
    FIRST_RIGHT_TO_LEFT = 0x590,
    ZERO_WIDTH_SPACE = 0x200b,
};

static bool ends_paragraph(ucs4_t code)
{
    return (code >= '\n' && code <= '\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
}

// Returns the highest code. Past the last paragraph, `*offset` is beyond the text's length.
static uint32_t decode(Shaper *shaper, const LayoutDesc *desc, size_t *offset)
{
    const uint8_t *text = (const uint8_t *)desc->text;
    uint32_t highest = 0;
    shaper->codes.count = shaper->characters.count = 0;
    for (bool ended = false; !ended;) {
        ucs4_t code = '\n';
        const size_t at = *offset;
        *offset += at < desc->length ? (size_t)u8_mbtouc(&code, text + at, desc->length - at) : 1;
        *offset += code == '\r' && *offset < desc->length && text[*offset] == '\n';
        ended = ends_paragraph(code);
        if (!ended && code != '\t' && (code < ' ' || (code >= 0x7f && code < 0xa0))) {
            code = ZERO_WIDTH_SPACE;
        }
        highest = TERN_MAX(highest, code);
        tern_array_push(&shaper->codes, code);
        tern_array_push(&shaper->characters, (Character){.offset = (uint32_t)at, .starts_grapheme = true});
    }
    shaper->codes.count--;
    return highest;
}

static void find_breaks(Shaper *shaper, bool wraps)
{
    const size_t count = shaper->codes.count;
    Character *characters = shaper->characters.items;
    tern_array_resize(&shaper->breaks, count);
    u32_grapheme_breaks(shaper->codes.items, count, shaper->breaks.items);
    for (size_t i = 1; i < count; i++) {
        characters[i].starts_grapheme = shaper->breaks.items[i] != 0;
    }
    if (wraps) {
        u32_possible_linebreaks(shaper->codes.items, count, "UTF-8", shaper->breaks.items);
        for (size_t i = 1; i < count; i++) {
            characters[i].may_break = characters[i].starts_grapheme && shaper->breaks.items[i] == UC_BREAK_POSSIBLE;
        }
    }
}

static uint8_t find_levels(Shaper *shaper, TernTextDirection direction)
{
    const size_t count = shaper->codes.count;
    const FriBidiStrIndex length = (FriBidiStrIndex)count;
    FriBidiParType base = direction == TERN_TEXT_RTL   ? FRIBIDI_PAR_RTL
                          : direction == TERN_TEXT_LTR ? FRIBIDI_PAR_LTR
                                                       : FRIBIDI_PAR_ON;
    tern_array_resize(&shaper->types, count);
    tern_array_resize(&shaper->brackets, count);
    tern_array_resize(&shaper->levels, count);
    fribidi_get_bidi_types(shaper->codes.items, length, shaper->types.items);
    fribidi_get_bracket_types(shaper->codes.items, length, shaper->types.items, shaper->brackets.items);
    if (!fribidi_get_par_embedding_levels_ex(shaper->types.items, shaper->brackets.items, length, &base,
                                             shaper->levels.items)) {
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        Character *character = &shaper->characters.items[i];
        character->level = character->starts_grapheme ? (uint8_t)shaper->levels.items[i] : character[-1].level;
    }
    return FRIBIDI_IS_RTL(base) ? 1 : 0;
}

static bool has_all(const Font *font, const uint32_t *codes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hb_codepoint_t glyph = 0;
        if (!hb_font_get_nominal_glyph(font->shaper, codes[i] == '\t' ? ' ' : codes[i], &glyph) &&
            !uc_is_property_default_ignorable_code_point(codes[i])) {
            return false;
        }
    }
    return true;
}

// The first that has the whole grapheme, or else its base.
static uint8_t font_for(const LayoutDesc *desc, const uint32_t *codes, size_t count, uint32_t *missing)
{
    const size_t lengths[] = {count, 1};
    for (size_t attempt = 0; attempt < TERN_COUNT(lengths); attempt++) {
        for (size_t i = 0; i < desc->font_count; i++) {
            if (has_all(desc->fonts[i], codes, lengths[attempt])) {
                return (uint8_t)i;
            }
        }
    }
    ++*missing;
    return 0;
}

// Digits and punctuation take the script of the letter before them, or at the start, of the one after.
static void choose_fonts_and_scripts(Shaper *shaper, const LayoutDesc *desc, uint32_t *missing)
{
    Character *characters = shaper->characters.items;
    const uint32_t *codes = shaper->codes.items;
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    hb_script_t script = HB_SCRIPT_COMMON;
    for (size_t start = 0, end = 1; start < shaper->codes.count; start = end++) {
        while (!characters[end].starts_grapheme) {
            end++;
        }
        const hb_script_t own = hb_unicode_script(unicode, codes[start]);
        if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN) {
            for (size_t i = 0; script == HB_SCRIPT_COMMON && i < start; i++) {
                characters[i].script = own;
            }
            script = own;
        }
        // A lone joiner or soft hyphen must not cut its word in two.
        const bool follows = start > 0 && end == start + 1 && uc_is_property_default_ignorable_code_point(codes[start]);
        const uint8_t font = follows ? characters[start - 1].font : font_for(desc, codes + start, end - start, missing);
        for (size_t i = start; i < end; i++) {
            characters[i].font = font;
            characters[i].script = script;
        }
    }
}

uint8_t tern_paragraph_read(Shaper *shaper, const LayoutDesc *desc, size_t *offset, uint32_t *missing)
{
    const uint32_t highest = decode(shaper, desc, offset);
    if (shaper->codes.count == 0) {
        return desc->direction == TERN_TEXT_RTL;
    }
    find_breaks(shaper, desc->width > 0);
    choose_fonts_and_scripts(shaper, desc, missing);
    const bool plain = highest < FIRST_RIGHT_TO_LEFT && desc->direction != TERN_TEXT_RTL;
    return plain ? 0 : find_levels(shaper, desc->direction);
}
