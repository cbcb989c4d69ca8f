// Fields of text and of numbers, of which one at a time has the keyboard.
#include "kit.h"

#include <string.h>

enum {
    MARGIN = 5
};

static const TernTextLayout *layout_of(Kit *kit)
{
    const TernTextStyle style = tern_kit_style(kit, INK_TEXT, 0);
    return tern_text_layout(kit->hud, kit->line.text, &style);
}

// As much of the text as fits, in whole characters.
static size_t fitting(const char *text, size_t room)
{
    size_t length = TERN_MIN(strlen(text), room);
    while (length && ((unsigned char)text[length] & 0xc0) == 0x80) {
        length--;
    }
    return length;
}

static void replace_selection(Line *line, const char *text)
{
    const size_t from = TERN_MIN(line->caret, line->anchor), to = TERN_MAX(line->caret, line->anchor);
    const size_t tail = strlen(line->text + to), length = fitting(text, LINE_BYTES - 1 - from - tail);
    memmove(line->text + from + length, line->text + to, tail + 1);
    for (size_t i = 0; i < length; i++) {
        line->text[from + i] = (char)((unsigned char)text[i] < ' ' ? ' ' : text[i]);
    }
    line->caret = line->anchor = from + length;
    line->changed = true;
}

void tern_line_focus(Kit *kit, uint64_t id, const char *text)
{
    Line *line = &kit->line;
    line->id = id;
    line->text[0] = '\0';
    line->caret = line->anchor = 0;
    replace_selection(line, text);
    line->anchor = 0;
    line->shift = 0;
    line->changed = false;
    line->seen = true;
}

void tern_line_end(Kit *kit, int key)
{
    Line *line = &kit->line;
    memcpy(line->result, line->text, sizeof line->result);
    line->ended = line->id;
    line->ended_by = key;
    line->id = 0;
}

static void use_shortcut(Kit *kit, int key)
{
    Line *line = &kit->line;
    const size_t from = TERN_MIN(line->caret, line->anchor), to = TERN_MAX(line->caret, line->anchor);
    if (key == TERN_KEY_A) {
        line->anchor = 0;
        line->caret = strlen(line->text);
    } else if (kit->window && key == TERN_KEY_V) {
        char *text = tern_window_clipboard(kit->window);
        replace_selection(line, text);
        tern_free(text);
    } else if (kit->window && (key == TERN_KEY_C || key == TERN_KEY_X) && from != to &&
               tern_window_set_clipboard(kit->window,
                                         tern_hud_format(kit->hud, "%.*s", (int)(to - from), line->text + from)) &&
               key == TERN_KEY_X) {
        replace_selection(line, "");
    }
}

static void move_caret(Kit *kit, int key)
{
    Line *line = &kit->line;
    const bool back = key == TERN_KEY_LEFT || key == TERN_KEY_BACKSPACE, selected = line->caret != line->anchor;
    const bool erases = key == TERN_KEY_BACKSPACE || key == TERN_KEY_DELETE;
    const TernTextStep word = back ? TERN_TEXT_PREVIOUS_WORD : TERN_TEXT_NEXT_WORD;
    const TernTextStep letter = back ? TERN_TEXT_PREVIOUS : TERN_TEXT_NEXT;
    if (key == TERN_KEY_HOME || key == TERN_KEY_END) {
        line->caret = key == TERN_KEY_HOME ? 0 : strlen(line->text);
    } else if (!selected || (!erases && holds_shift(kit))) {
        line->caret = tern_text_step(layout_of(kit), line->caret, holds_control(kit) ? word : letter);
    } else if (!erases) {
        line->caret = back ? TERN_MIN(line->caret, line->anchor) : TERN_MAX(line->caret, line->anchor);
    }
    if (erases) {
        replace_selection(line, "");
    } else if (!holds_shift(kit)) {
        line->anchor = line->caret;
    }
}

void tern_line_type(Kit *kit, const TernTextEvent *event)
{
    switch (event->key) {
    case 0:
        if (!event->composing) {
            replace_selection(&kit->line, event->text);
        }
        break;
    case TERN_KEY_ENTER:
    case TERN_KEY_NUMPAD_ENTER:
    case TERN_KEY_TAB:
    case TERN_KEY_ESCAPE:
        tern_line_end(kit, event->key);
        break;
    case TERN_KEY_UP:
    case TERN_KEY_DOWN:
        kit->pressed = event->key; // For the list that is being searched.
        break;
    case TERN_KEY_LEFT:
    case TERN_KEY_RIGHT:
    case TERN_KEY_HOME:
    case TERN_KEY_END:
    case TERN_KEY_BACKSPACE:
    case TERN_KEY_DELETE:
        move_caret(kit, event->key);
        break;
    default:
        if (holds_control(kit)) {
            use_shortcut(kit, tern_kit_letter(kit, event->key));
        }
    }
}

static void show_editing(Kit *kit, TernRect rect)
{
    Line *line = &kit->line;
    const TernTextLayout *layout = layout_of(kit);
    const TernRect room = rect_inset(rect, MARGIN, 2);
    const bool pressed = !kit->active && kit->pressed == TERN_MOUSE_LEFT;
    if (tern_kit_hold(kit, line->id + 1, rect)) {
        line->caret = tern_text_hit(layout, tern_vec2((kit->pointer.x - room.x + line->shift) * kit->unit, 0));
        line->anchor = pressed && !holds_shift(kit) ? line->caret : line->anchor;
    }
    const float caret = tern_text_caret(layout, line->caret).x / kit->unit;
    const float anchor = tern_text_caret(layout, line->anchor).x / kit->unit;
    line->shift = tern_max(tern_clamp(line->shift, caret - room.width, caret), 0);
    line->box = rect;
    line->seen = true;
    const float left = room.x - line->shift;
    tern_kit_frame(kit, rect, INK_Z, 3);
    tern_kit_push_clip(kit, rect_inset(rect, 2, 1));
    tern_kit_fill(kit, (TernRect){left + tern_min(caret, anchor), room.y, tern_abs(caret - anchor), room.height},
                  INK_CHOSEN, 0);
    tern_kit_text(kit, (TernRect){left, rect.y, 1e6f, rect.height}, line->text, INK_TEXT, 0);
    tern_kit_fill(kit, (TernRect){left + caret, room.y + 1, 1, room.height - 2}, INK_TEXT, 0);
    tern_kit_pop_clip(kit);
    if (kit->window) {
        tern_window_set_text_cursor(kit->window, tern_vec2(left + caret, rect.y), rect.height);
    }
}

// Paints the box, follows Tab from field to field, and returns what was typed.
static const char *run_field(Kit *kit, uint64_t id, TernRect rect, const char *text)
{
    Line *line = &kit->line;
    const char *typed = NULL;
    if (line->passing || line->wanted == id) {
        tern_line_focus(kit, id, text);
        line->passing = false;
        line->wanted = 0;
    } else if (line->ended == id && line->ended_by != TERN_KEY_ESCAPE) {
        typed = line->changed ? line->result : NULL;
        line->passing = line->ended_by == TERN_KEY_TAB && !holds_shift(kit);
        line->wanted = line->ended_by == TERN_KEY_TAB && holds_shift(kit) ? line->before : 0;
    }
    line->before = id;
    tern_kit_fill(kit, rect, INK_WELL, 3);
    if (line->id == id) {
        show_editing(kit, rect);
    } else if (tern_kit_over(kit, rect) || kit->active == id) {
        tern_kit_frame(kit, rect, INK_FAINT, 3);
    }
    return typed;
}

const char *tern_kit_field(Kit *kit, uint64_t id, TernRect rect, const char *text, const char *placeholder)
{
    const char *typed = run_field(kit, id, rect, text);
    if (kit->line.id != id || !kit->line.text[0]) {
        const bool empty = !text[0] || kit->line.id == id;
        tern_kit_text(kit, rect_inset(rect, MARGIN, 0), empty ? placeholder : text, empty ? INK_FAINT : INK_TEXT, 0);
    }
    if (kit->line.id != id && tern_kit_clicked(kit, rect)) {
        tern_line_focus(kit, id, text);
        kit->line.box = rect;
    }
    return typed;
}

bool tern_kit_search(Kit *kit, uint64_t id, TernRect rect, char *text, size_t size, const char *placeholder)
{
    const Line *line = &kit->line;
    const bool ended = line->ended == id;
    const char *now = ended            ? (line->ended_by == TERN_KEY_ESCAPE ? "" : line->result)
                      : line->id == id ? line->text
                                       : text;
    const size_t length = fitting(now, size - 1);
    const bool changed = length != strlen(text) || memcmp(now, text, length) != 0;
    memmove(text, now, length);
    text[length] = '\0';
    tern_kit_mark(kit, placeholder, rect);
    tern_kit_field(kit, id, rect, text, placeholder);
    return changed;
}

bool tern_kit_number(Kit *kit, uint64_t id, TernRect rect, NumberField *field)
{
    field->typed = run_field(kit, id, rect, field->exact);
    if (kit->line.id == id) {
        return false;
    }
    if (field->stripe) {
        tern_kit_fill(kit, (TernRect){rect.x, rect.y + 2, 2, rect.height - 4}, field->stripe, 1);
    }
    tern_kit_text(kit, (TernRect){rect.x + MARGIN + 1, rect.y, rect.width - MARGIN - 2, rect.height}, field->shown,
                  INK_TEXT, 0);
    if (kit->active != id && tern_kit_hold(kit, id, rect)) {
        kit->drag_start = field->value;
        kit->drag_step = field->step;
        kit->drag_travel = 0;
    }
    if (kit->active != id) {
        return field->typed != NULL;
    }
    kit->drag_travel += (double)kit->motion.x * (holds_shift(kit) ? 10 : holds_alt(kit) ? 0.1 : 1);
    if (!kit->dragged && kit->released == TERN_MOUSE_LEFT) {
        tern_line_focus(kit, id, field->exact);
        kit->line.box = rect;
    }
    field->value = kit->drag_start + kit->drag_travel * kit->drag_step;
    return kit->dragged && kit->motion.x != 0;
}
