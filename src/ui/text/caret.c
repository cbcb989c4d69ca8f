// Carets and selections in laid-out text.
#include "layout.h"

static const Layout *inside(const TernTextLayout *layout)
{
    return (const Layout *)layout;
}

static size_t cell_at(const Layout *layout, size_t offset)
{
    size_t low = 0, high = layout->cell_count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(layout->cells[middle].offset <= offset ? &low : &high) = middle;
    }
    return low;
}

// For the line past the last, the count.
static size_t first_cell_of(const Layout *layout, uint32_t line)
{
    size_t low = 0, high = layout->cell_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (layout->cells[middle].line < line) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static float leading_edge(const Cell *cell)
{
    return cell->right_to_left ? cell->right : cell->left;
}

TernRect tern_text_caret(const TernTextLayout *layout, size_t offset)
{
    const Cell *cell = &inside(layout)->cells[cell_at(inside(layout), offset)];
    return (TernRect){leading_edge(cell), (float)cell->line * layout->line_height, 0, layout->line_height};
}

static size_t hit_line(const Layout *layout, uint32_t line, float x)
{
    const size_t first = first_cell_of(layout, line), last = first_cell_of(layout, line + 1) - 1;
    size_t nearest = first;
    float least = __builtin_inff();
    for (size_t i = first; i <= last; i++) {
        const float distance = tern_max(layout->cells[i].left - x, x - layout->cells[i].right);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    const Cell *cell = &layout->cells[nearest];
    const bool past_middle = (x > (cell->left + cell->right) / 2) != cell->right_to_left;
    return past_middle && nearest < last ? nearest + 1 : nearest;
}

size_t tern_text_hit(const TernTextLayout *layout, TernVec2 point)
{
    const float line = point.y > 0 ? tern_min(point.y / layout->line_height, (float)(layout->line_count - 1)) : 0;
    return inside(layout)->cells[hit_line(inside(layout), (uint32_t)line, point.x)].offset;
}

size_t tern_text_selection(const TernTextLayout *layout, size_t from, size_t to, TernRect *boxes, size_t capacity)
{
    const Cell *cells = inside(layout)->cells;
    const size_t end = cell_at(inside(layout), TERN_MAX(from, to));
    const float gap = inside(layout)->em / 100;
    size_t count = 0;
    for (size_t i = cell_at(inside(layout), TERN_MIN(from, to)); i < end; count++) {
        const uint32_t line = cells[i].line;
        float left = cells[i].left, right = cells[i].right;
        for (i++; i < end && cells[i].line == line && cells[i].left <= right + gap && cells[i].right >= left - gap;
             i++) {
            left = tern_min(left, cells[i].left);
            right = tern_max(right, cells[i].right);
        }
        if (count < capacity) {
            boxes[count] = (TernRect){left, (float)line * layout->line_height, right - left, layout->line_height};
        }
    }
    return count;
}

static size_t step_along(const Layout *layout, size_t at, bool forward, bool by_words)
{
    while (forward ? at + 1 < layout->cell_count : at > 0) {
        at = forward ? at + 1 : at - 1;
        if (!by_words || layout->cells[at].starts_word) {
            break;
        }
    }
    return at;
}

static size_t step_from(const Layout *layout, size_t at, TernTextStep step)
{
    const Cell *cell = &layout->cells[at];
    switch (step) {
    case TERN_TEXT_PREVIOUS:
    case TERN_TEXT_NEXT:
        return step_along(layout, at, step == TERN_TEXT_NEXT, false);
    case TERN_TEXT_LEFT:
    case TERN_TEXT_RIGHT:
        return step_along(layout, at, (step == TERN_TEXT_RIGHT) != cell->paragraph_right_to_left, false);
    case TERN_TEXT_PREVIOUS_WORD:
    case TERN_TEXT_NEXT_WORD:
        return step_along(layout, at, step == TERN_TEXT_NEXT_WORD, true);
    case TERN_TEXT_LINE_START:
        return first_cell_of(layout, cell->line);
    case TERN_TEXT_LINE_END:
        return first_cell_of(layout, cell->line + 1) - 1;
    case TERN_TEXT_UP:
        return cell->line > 0 ? hit_line(layout, cell->line - 1, leading_edge(cell)) : 0;
    case TERN_TEXT_DOWN:
        return cell->line + 1 < layout->shown.line_count ? hit_line(layout, cell->line + 1, leading_edge(cell))
                                                         : layout->cell_count - 1;
    }
    return at;
}

size_t tern_text_step(const TernTextLayout *layout, size_t offset, TernTextStep step)
{
    const Layout *whole = inside(layout);
    return whole->cells[step_from(whole, cell_at(whole, offset), step)].offset;
}
