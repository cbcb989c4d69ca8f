// Paragraphs to lines of placed glyphs. A paragraph that wraps is shaped whole to measure it, then line by line.
#include "layout.h"

#include <hb.h>
#include <math.h>
#include <unictype.h>

enum {
    SOFT_HYPHEN = 0xad,
    SPACES_IN_A_TAB = 4,
};

// In ems.
#define HYPHEN_ROOM 0.4f
#define SLACK 0.002f // So that a text fits the width that it was measured at.

typedef struct Work {
    Shaper *shaper;
    const LayoutDesc *desc;
    uint8_t level; // The paragraph's.
    uint32_t line;
    float pen, widest;
} Work;

static bool is_blank(uint32_t code)
{
    return code == ' ' || code == '\t' || (code >= 0x2000 && code <= 0x200b && code != 0x2007) || code == 0x3000;
}

static void find_runs(Shaper *shaper, Run range)
{
    const Character *c = shaper->characters.items;
    const uint32_t *codes = shaper->codes.items;
    shaper->runs.count = 0;
    for (size_t start = range.start, i = start + 1; start < range.end; i++) {
        if (i == range.end || c[i].font != c[start].font || c[i].level != c[start].level ||
            c[i].script != c[start].script || (codes[i] == '\t') != (codes[start] == '\t')) {
            tern_array_push(&shaper->runs, (Run){start, i});
            start = i;
        }
    }
}

// Rule L2 of the bidirectional algorithm.
static void order_runs(Shaper *shaper)
{
    Run *runs = shaper->runs.items;
    const Character *c = shaper->characters.items;
    uint8_t highest = 0;
    for (size_t i = 0; i < shaper->runs.count; i++) {
        highest = TERN_MAX(highest, c[runs[i].start].level);
    }
    for (uint8_t level = highest; level > 0; level--) {
        for (size_t first = 0, end = 0; first < shaper->runs.count; first = ++end) {
            while (end < shaper->runs.count && c[runs[end].start].level >= level) {
                end++;
            }
            for (size_t a = first, b = end; a + 1 < b; a++, b--) {
                const Run swapped = runs[a];
                runs[a] = runs[b - 1];
                runs[b - 1] = swapped;
            }
        }
    }
}

// A ligature's advance comes on its first character, and is shared out among its graphemes. The others are marked NaN.
static void share_advances(Character *c, Run run)
{
    for (size_t start = run.start, end = start + 1; start < run.end; start = end++) {
        float graphemes = 1;
        for (; end < run.end && isnan(c[end].advance); end++) {
            graphemes += c[end].starts_grapheme ? 1.0f : 0.0f;
        }
        const float share = isnan(c[start].advance) ? 0 : c[start].advance / graphemes;
        for (size_t i = start; i < end; i++) {
            c[i].advance = i == start || c[i].starts_grapheme ? share : 0;
        }
    }
}

static void fill_buffer(Shaper *shaper, Run run, Run context)
{
    const Character *first = &shaper->characters.items[run.start];
    hb_buffer_t *buffer = shaper->buffer;
    hb_buffer_clear_contents(buffer);
    if (shaper->codes.items[run.start] == '\t') {
        hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
        for (size_t i = run.start * SPACES_IN_A_TAB; i < run.end * SPACES_IN_A_TAB; i++) {
            hb_buffer_add(buffer, ' ', (unsigned)(i / SPACES_IN_A_TAB - context.start));
        }
    } else {
        hb_buffer_add_codepoints(buffer, shaper->codes.items + context.start, (int)(context.end - context.start),
                                 (unsigned)(run.start - context.start), (int)(run.end - run.start));
    }
    hb_buffer_set_direction(buffer, first->level & 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, (hb_script_t)first->script);
}

// Sets the characters' advances. If `place`, also adds the glyphs at the pen and moves it.
static void shape(Work *work, Run run, Run context, bool place)
{
    Shaper *shaper = work->shaper;
    Character *c = shaper->characters.items;
    const Font *font = work->desc->fonts[c[run.start].font];
    fill_buffer(shaper, run, context);
    hb_shape(font->shaper, shaper->buffer, NULL, 0);
    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(shaper->buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(shaper->buffer, NULL);
    for (size_t i = run.start; i < run.end; i++) {
        c[i].advance = NAN;
    }
    const float scale = work->desc->size / font->em;
    for (unsigned i = 0; positions && i < count; i++) {
        Character *owner = &c[TERN_MIN(context.start + infos[i].cluster, run.end - 1)];
        const float advance = (float)positions[i].x_advance * scale;
        owner->advance = isnan(owner->advance) ? advance : owner->advance + advance;
        if (place) {
            tern_array_push(&shaper->glyphs,
                            (Glyph){font, infos[i].codepoint, work->pen + (float)positions[i].x_offset * scale,
                                    -(float)positions[i].y_offset * scale, work->line});
            work->pen += advance;
        }
    }
    share_advances(c, run);
}

// Where the line that begins at `start` ends. Blanks never overflow, and a word that fits no line is cut.
static size_t find_line_end(const Work *work, size_t start)
{
    const Character *c = work->shaper->characters.items;
    const uint32_t *codes = work->shaper->codes.items;
    const float em = work->desc->size, room = work->desc->width + SLACK * em;
    size_t last_break = start, last_grapheme = start;
    float used = 0;
    for (size_t i = start; i < work->shaper->codes.count; i++) {
        if (i > start && c[i].may_break && (codes[i - 1] != SOFT_HYPHEN || used + HYPHEN_ROOM * em <= room)) {
            last_break = i;
        }
        last_grapheme = c[i].starts_grapheme ? i : last_grapheme;
        used += c[i].advance;
        if (used > room && last_grapheme > start && !is_blank(codes[i])) {
            return last_break > start ? last_break : last_grapheme;
        }
    }
    return work->shaper->codes.count;
}

static void place_run(Work *work, Run run, Run line)
{
    const Character *c = work->shaper->characters.items;
    float x = work->pen;
    shape(work, run, line, true);
    for (size_t k = 0; k < run.end - run.start; k++) {
        const size_t i = c[run.start].level & 1 ? run.end - 1 - k : run.start + k;
        work->shaper->lefts.items[i] = x;
        x += c[i].advance;
    }
}

static bool is_in_word(uint32_t code)
{
    return uc_is_alnum(code) || code == '_' || code == '\'' || code == 0x2019 || code == SOFT_HYPHEN;
}

static void add_cells(Work *work, Run line, bool last)
{
    Shaper *shaper = work->shaper;
    const Character *c = shaper->characters.items;
    const uint32_t *codes = shaper->codes.items;
    bool in_word = line.start > 0 && is_in_word(codes[line.start - 1]);
    float trailing_edge = 0;
    for (size_t i = line.start; i < line.end; i++) {
        const float left = shaper->lefts.items[i], right = left + c[i].advance;
        if (c[i].starts_grapheme) {
            tern_array_push(&shaper->cells, (Cell){c[i].offset, work->line, left, right, c[i].level & 1,
                                                   work->level & 1, !in_word && is_in_word(codes[i])});
            in_word = is_in_word(codes[i]);
        }
        Cell *cell = &shaper->cells.items[shaper->cells.count - 1];
        cell->left = tern_min(cell->left, left);
        cell->right = tern_max(cell->right, right);
        trailing_edge = cell->right_to_left ? cell->left : cell->right;
    }
    if (last) {
        tern_array_push(&shaper->cells, (Cell){c[line.end].offset, work->line, trailing_edge, trailing_edge,
                                               work->level & 1, work->level & 1, false});
    }
}

static void move_line(Shaper *shaper, size_t first_glyph, size_t first_cell, float by)
{
    for (size_t i = first_glyph; i < shaper->glyphs.count; i++) {
        shaper->glyphs.items[i].x += by;
    }
    for (size_t i = first_cell; i < shaper->cells.count; i++) {
        shaper->cells.items[i].left += by;
        shaper->cells.items[i].right += by;
    }
}

static void add_line(Work *work, Run line)
{
    Shaper *shaper = work->shaper;
    const bool last = line.end == shaper->codes.count;
    if (!last && shaper->codes.items[line.end - 1] == SOFT_HYPHEN) {
        shaper->codes.items[line.end - 1] = '-';
    }
    // Rule L1: blanks at the end run in the paragraph's direction.
    size_t blanks = line.end;
    while (blanks > line.start && is_blank(shaper->codes.items[blanks - 1])) {
        shaper->characters.items[--blanks].level = work->level;
    }
    const size_t first_glyph = shaper->glyphs.count, first_cell = shaper->cells.count;
    find_runs(shaper, line);
    order_runs(shaper);
    work->pen = 0;
    for (size_t i = 0; i < shaper->runs.count; i++) {
        place_run(work, shaper->runs.items[i], line);
    }
    add_cells(work, line, last);
    // They hang outside the box where a line wraps or they do not fit.
    float hang = 0;
    for (size_t i = blanks; i < line.end; i++) {
        hang += shaper->characters.items[i].advance;
    }
    if (last) {
        hang = work->desc->width > 0 ? tern_min(tern_max(work->pen - work->desc->width, 0), hang) : 0;
    }
    move_line(shaper, first_glyph, first_cell, work->level & 1 ? -hang : 0);
    tern_array_push(&shaper->line_widths, work->pen - hang);
    work->widest = tern_max(work->widest, work->pen - hang);
    work->line++;
}

static void add_paragraph(Work *work)
{
    Shaper *shaper = work->shaper;
    const Run whole = {0, shaper->codes.count};
    const bool wraps = work->desc->width > 0;
    tern_array_resize(&shaper->lefts, whole.end);
    if (wraps) {
        find_runs(shaper, whole);
        for (size_t i = 0; i < shaper->runs.count; i++) {
            shape(work, shaper->runs.items[i], whole, false);
        }
    }
    Run line = {0, 0};
    do {
        line = (Run){line.end, wraps ? find_line_end(work, line.end) : whole.end};
        add_line(work, line);
    } while (line.end < whole.end);
}

static float share_before(TernAlign align, bool right_to_left)
{
    switch (align) {
    case TERN_ALIGN_CENTER:
        return 0.5f;
    case TERN_ALIGN_LEFT:
        return 0;
    case TERN_ALIGN_RIGHT:
        return 1;
    default:
        return right_to_left != (align == TERN_ALIGN_END) ? 1.0f : 0.0f;
    }
}

static void align_lines(Layout *layout, const float *line_widths, TernAlign align)
{
    size_t glyph = 0;
    for (size_t i = 0; i < layout->cell_count; i++) {
        Cell *cell = &layout->cells[i];
        const float spare = layout->box_width - line_widths[cell->line];
        const float by = spare * share_before(align, cell->paragraph_right_to_left);
        cell->left += by;
        cell->right += by;
        for (; glyph < layout->glyph_count && layout->glyphs[glyph].line == cell->line; glyph++) {
            layout->glyphs[glyph].x += by;
        }
    }
}

Layout tern_layout_make(Shaper *shaper, const LayoutDesc *desc)
{
    shaper->buffer = shaper->buffer ? shaper->buffer : hb_buffer_create();
    shaper->glyphs.count = shaper->cells.count = shaper->line_widths.count = 0;
    Work work = {.shaper = shaper, .desc = desc};
    uint32_t missing = 0;
    size_t offset = 0;
    do {
        work.level = tern_paragraph_read(shaper, desc, &offset, &missing);
        add_paragraph(&work);
    } while (offset <= desc->length);
    const Font *font = desc->fonts[0];
    const float line_height = (font->ascent + font->descent + font->gap) * desc->size * desc->line_spacing;
    Layout layout = {
        .shown = {.size = {work.widest, line_height * (float)work.line},
                  .line_height = line_height,
                  .baseline = (line_height + (font->ascent - font->descent) * desc->size) / 2,
                  .line_count = work.line,
                  .missing = missing,
                  .right_to_left = shaper->cells.items[0].paragraph_right_to_left},
        .em = desc->size,
        .box_width = desc->width > 0 ? desc->width : work.widest,
        .glyphs = shaper->glyphs.items,
        .cells = shaper->cells.items,
        .glyph_count = shaper->glyphs.count,
        .cell_count = shaper->cells.count,
    };
    align_lines(&layout, shaper->line_widths.items, desc->align);
    return layout;
}

void tern_shaper_free(Shaper *shaper)
{
    hb_buffer_destroy(shaper->buffer);
    tern_array_free(&shaper->codes);
    tern_array_free(&shaper->types);
    tern_array_free(&shaper->brackets);
    tern_array_free(&shaper->levels);
    tern_array_free(&shaper->breaks);
    tern_array_free(&shaper->characters);
    tern_array_free(&shaper->runs);
    tern_array_free(&shaper->glyphs);
    tern_array_free(&shaper->cells);
    tern_array_free(&shaper->line_widths);
    tern_array_free(&shaper->lefts);
}
