// Any bytes either open as a font or give an error that names the file. They are also laid out as text, in which every
// caret must be reachable.
#include "ui/text/layout.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_carets(const TernTextLayout *layout, size_t length)
{
    for (size_t at = 0; at < length;) {
        const TernRect caret = tern_text_caret(layout, at);
        TERN_ASSERT(tern_text_hit(layout, tern_vec2(caret.x, caret.y)) <= length, "a hit lies past the end");
        TERN_ASSERT(tern_text_step(layout, at, TERN_TEXT_DOWN) <= length, "a step leads past the end");
        const size_t next = tern_text_step(layout, at, TERN_TEXT_NEXT);
        TERN_ASSERT(next > at && next <= length, "the caret is stuck at %zu", at);
        TERN_ASSERT(tern_text_selection(layout, at, next, NULL, 0) == 1, "a grapheme has no box");
        at = next;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Fonts fonts;
    static Shaper shaper;
    Font font = {0};
    LayoutDesc desc = {.size = 16, .width = (float)(size % 4 * 30), .line_spacing = 1};
    if (tern_font_open(&fonts, &font, "fuzz", data, size)) {
        desc.fonts[desc.font_count++] = &font;
    } else {
        TERN_ASSERT(strncmp(tern_error(), "fuzz: ", 6) == 0, "the error names no file: %s", tern_error());
    }
    desc.fonts[desc.font_count++] = tern_fonts_built_in(&fonts, false);
    desc.length = TERN_MIN(size, 256);
    desc.text = size > 0 ? (const char *)data + size - desc.length : "";
    const Layout layout = tern_layout_make(&shaper, &desc);
    check_carets(&layout.shown, desc.length);
    for (uint32_t id = 0; font.face && id < 3; id++) {
        tern_glyph_picture(&fonts, &(GlyphDesc){&font, 1, 16, 0.25f, (float)(id % 2), id == 2});
    }
    tern_font_close(&font);
    return 0;
}
