// What each widget adds to the tree, and how this frame's input changes its value.
#include "tree.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define SIDEWAYS (1u << VERB_LEFT | 1u << VERB_RIGHT)

enum {
    LIST_ROWS = 6
};

static char *room_for(TernUi *ui, size_t length)
{
    return TERN_ARENA_NEW(&ui->state->now->arena, char, length + 1);
}

void tern_ui_label_with(TernUi *ui, const char *text, const TernPlaceholder *placeholders, size_t count)
{
    Node *node = tern_ui_add(ui, KIND_LABEL, text);
    if (count) {
        const size_t length = tern_fill_placeholders((char[1]){0}, 1, node->text, placeholders, count);
        char *filled = room_for(ui, length);
        tern_fill_placeholders(filled, length + 1, node->text, placeholders, count);
        node->text = filled;
    }
}

void tern_ui_printf(TernUi *ui, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = room_for(ui, (size_t)TERN_MAX(length, 0));
    va_start(arguments, format);
    vsnprintf(text, (size_t)TERN_MAX(length, 0) + 1, format, arguments);
    va_end(arguments);
    ui->state->next.verbatim = true;
    tern_ui_add(ui, KIND_LABEL, text);
}

void tern_ui_heading(TernUi *ui, const char *text)
{
    tern_ui_add(ui, KIND_HEADING, text);
}

void tern_ui_image(TernUi *ui, TernAsset image)
{
    tern_ui_add(ui, KIND_IMAGE, NULL)->image = image;
}

void tern_ui_space(TernUi *ui)
{
    tern_ui_add(ui, KIND_SPACE, NULL);
}

void tern_ui_separator(TernUi *ui)
{
    tern_ui_add(ui, KIND_SEPARATOR, NULL);
}

static float as_share(float share)
{
    return share > 0 ? tern_min(share, 1) : 0;
}

// What rounds to zero has no sign.
static const char *number_text(TernUi *ui, float value, int decimals, bool percent)
{
    char *text = room_for(ui, 63);
    snprintf(text, 64, "%.*f%s", decimals, (double)value * (percent ? 100 : 1), percent ? "%" : "");
    return text[0] == '-' && !strpbrk(text, "123456789i") ? text + 1 : text;
}

void tern_ui_progress(TernUi *ui, const char *label, float share)
{
    Node *node = tern_ui_add(ui, KIND_PROGRESS, label);
    node->share = as_share(share);
    node->value = number_text(ui, node->share, 0, true);
}

static Node *make_control(Node *node, unsigned takes)
{
    node->clickable = node->focusable = !node->style.disabled;
    node->takes = takes;
    return node;
}

static bool was_clicked(const TernUi *ui, const Node *node)
{
    return node->clickable && ui->state->clicked == node->id;
}

static Verb verb_for(const TernUi *ui, const Node *node)
{
    return node->focusable && ui->state->worked == node->id ? ui->state->verb : VERB_NONE;
}

// 1 toward the end, and -1 toward the start.
static int sideways(const TernUi *ui, const Node *node)
{
    const Verb verb = verb_for(ui, node);
    return ((verb == VERB_RIGHT) - (verb == VERB_LEFT)) * (ui->state->mirrored ? -1 : 1);
}

// How far along a rectangle a point is, from its start.
static float along(const TernUi *ui, TernRect rect, TernVec2 point)
{
    const float share = (point.x - rect.x) / tern_max(rect.width, 1);
    return ui->state->mirrored ? 1 - share : share;
}

static bool is_pressed(const TernUi *ui, const Node *node)
{
    return was_clicked(ui, node) || verb_for(ui, node) == VERB_ACCEPT;
}

bool tern_ui_button(TernUi *ui, const char *text)
{
    return is_pressed(ui, make_control(tern_ui_add(ui, KIND_BUTTON, text), 0));
}

bool tern_ui_card(TernUi *ui, const char *name)
{
    return is_pressed(ui, make_control(tern_ui_open(ui, KIND_CARD, name), 0));
}

bool tern_ui_pressed(const TernUi *ui)
{
    const Node *node = ui->state->latest;
    for (const Node *entry = node ? node->first : NULL; entry; entry = entry->next) {
        if (was_clicked(ui, entry)) {
            return true;
        }
    }
    return node && is_pressed(ui, node);
}

bool tern_ui_checkbox(TernUi *ui, const char *label, bool *value)
{
    Node *node = make_control(tern_ui_add(ui, KIND_CHECKBOX, label), 0);
    const bool changed = is_pressed(ui, node);
    node->chosen = *value = *value != changed;
    return changed;
}

static int decimals_for(float step)
{
    int decimals = 0;
    while (decimals < 4 && (step < 0.99f || tern_abs(step - tern_round(step)) > 0.01f)) {
        step *= 10;
        decimals++;
    }
    return decimals;
}

// 18 / 20 is the float nearest to 0.9, and 18 * 0.05 is not.
static float whole_steps(float length, float step)
{
    const float steps = tern_round(length / step), per_unit = tern_round(1 / step);
    return tern_abs(per_unit * step - 1) < 1e-5f ? steps / per_unit : steps * step;
}

bool tern_ui_slider_with(TernUi *ui, const char *label, float *value, const TernUiSliderDesc *desc)
{
    static const TernUiSliderDesc defaults;
    desc = desc ? desc : &defaults;
    const State *state = ui->state;
    Node *node = make_control(tern_ui_add(ui, KIND_SLIDER, label), SIDEWAYS);
    const bool plain = desc->min == 0 && desc->max == 0, percent = plain || desc->percent;
    const float min = desc->min, range = tern_max(plain ? 1 : desc->max - min, 0);
    const float stride = desc->step > 0 ? desc->step : range / 20;
    const Node *was = tern_ui_find(state->before, node->id);
    const bool dragged = was && node->clickable && state->dragged == node->id;
    bool changed = false;
    if (range > 0 && (dragged || sideways(ui, node))) {
        float offset = dragged ? range * along(ui, tern_ui_track(ui, was), state->dragged_to)
                               : *value - min + stride * (float)sideways(ui, node);
        offset = desc->step > 0 || !dragged ? whole_steps(offset, stride) : offset;
        const float chosen = min + (offset > 0 ? tern_min(offset, range) : 0);
        changed = chosen != *value;
        *value = chosen;
    }
    node->share = range > 0 ? as_share((*value - min) / range) : 0;
    const int decimals = decimals_for(stride * (percent ? 100.0f : 1.0f));
    const size_t low = strlen(number_text(ui, min, decimals, percent));
    const size_t high = strlen(number_text(ui, min + range, decimals, percent));
    node->digits = TERN_MAX(low, high);
    node->value = number_text(ui, *value, decimals, percent);
    return changed;
}

static bool set_index(int *index, int chosen)
{
    const bool changed = *index != chosen;
    *index = chosen;
    return changed;
}

static bool turn_index(int *index, int turn, size_t count)
{
    const bool valid = *index >= 0 && (size_t)*index < count;
    return turn && count && set_index(index, valid ? (*index + turn + (int)count) % (int)count : 0);
}

bool tern_ui_choice(TernUi *ui, const char *label, int *index, const char *const *items, size_t count)
{
    Node *node = make_control(tern_ui_add(ui, KIND_CHOICE, label), SIDEWAYS);
    const Node *was = tern_ui_find(ui->state->before, node->id);
    int turn = verb_for(ui, node) == VERB_ACCEPT ? 1 : sideways(ui, node);
    if (was && was_clicked(ui, node)) {
        const float share = along(ui, was->control, ui->state->pressed_at);
        turn = share >= 0 && share < 0.3f ? -1 : 1;
    }
    const bool changed = turn_index(index, turn, count);
    node->items = TERN_ARENA_NEW(&ui->state->now->arena, const char *, count + 1);
    node->item_count = count;
    for (size_t i = 0; i < count; i++) {
        node->items[i] = tern_ui_words(ui, node, items[i]);
        node->value = (int)i == *index ? node->items[i] : node->value;
    }
    node->share = (float)*index;
    return changed;
}

bool tern_ui_text_box(TernUi *ui, const char *label, char *text, size_t size)
{
    TERN_ASSERT(size > 0 && memchr(text, 0, size), "a text box needs a string that ends within its size");
    State *state = ui->state;
    Node *node = make_control(tern_ui_add(ui, KIND_TEXT_BOX, label), 0);
    Editor *editor = &state->editor;
    const bool changed = editor->id == node->id && editor->changed && strlen(editor->text) < size;
    if (changed) {
        memcpy(text, editor->text, strlen(editor->text) + 1);
        editor->changed = false;
    }
    node->value = tern_arena_text(&state->now->arena, text);
    node->item_count = size;
    if (editor->id == node->id) {
        tern_editor_follow(editor, node->id, text, size);
    }
    return changed;
}

// A tab or an item. The focus stays with what holds it.
static Node *add_entry(TernUi *ui, Kind kind, const char *const *items, int index, int *chosen)
{
    ui->state->next = (TernUiStyle){.verbatim = ui->state->open->style.verbatim,
                                    .id = (uint32_t)tern_hash_combine(ui->state->open->id, (uint64_t)index) | 1};
    Node *node = tern_ui_add(ui, kind, items[index]);
    node->clickable = !node->style.disabled;
    node->share = (float)index;
    *chosen = was_clicked(ui, node) ? index : *chosen;
    return node;
}

static bool end_entries(TernUi *ui, int *index, int chosen)
{
    for (Node *entry = ui->state->open->first; entry; entry = entry->next) {
        entry->chosen = entry->kind != KIND_SPACE && entry->share == (float)chosen;
    }
    tern_ui_end(ui);
    return set_index(index, chosen);
}

bool tern_ui_tabs(TernUi *ui, int *index, const char *const *items, size_t count)
{
    State *state = ui->state;
    Node *node = make_control(tern_ui_open(ui, KIND_TABS, NULL), SIDEWAYS);
    int chosen = *index, turn = sideways(ui, node);
    if (state->page_turn && node->focusable && state->before->menu && state->before->menu->id == node->panel->id) {
        turn = state->page_turn;
        state->page_turn = 0;
        state->turned = true;
    }
    turn_index(&chosen, turn, count);
    for (size_t i = 0; i < count; i++) {
        add_entry(ui, KIND_TAB, items, (int)i, &chosen);
    }
    return end_entries(ui, index, chosen);
}

static void skip_rows(TernUi *ui, int rows, float row_height)
{
    if (rows > 0) {
        tern_ui_add(ui, KIND_SPACE, NULL)->style.height = (float)rows * row_height;
    }
}

bool tern_ui_list(TernUi *ui, const char *name, int *index, const char *const *items, size_t count)
{
    const Metrics metrics = tern_ui_metrics(ui);
    const int total = (int)TERN_MIN(count, (size_t)1 << 20);
    Node *node = make_control(tern_ui_open(ui, KIND_LIST, name), 0);
    const float margins = metrics.inset / metrics.scale, row = metrics.item / metrics.scale;
    if (node->style.height == 0) {
        node->style.height = (float)TERN_MIN(TERN_MAX(total, 1), LIST_ROWS) * row + margins;
    }
    const Node *was = tern_ui_find(ui->state->before, node->id);
    const float view = (was ? was->rect.height : node->style.height * metrics.scale) - metrics.inset;
    const int turn = (verb_for(ui, node) == VERB_DOWN) - (verb_for(ui, node) == VERB_UP);
    int chosen = turn && total ? TERN_MIN(TERN_MAX(TERN_MIN(*index, total) + turn, 0), total - 1) : *index;
    if (chosen >= 0 && chosen < total && (!was || turn || was->share != (float)chosen)) {
        const float top = (float)chosen * metrics.item;
        node->scroll = tern_min(tern_max(node->scroll, top + metrics.item - view), top);
    }
    node->scroll = tern_max(tern_min(node->scroll, (float)total * metrics.item - view), 0);
    const int first = TERN_MIN(TERN_MAX((int)(node->scroll / metrics.item) - 1, 0), total);
    const int end = TERN_MIN(first + 3 + (int)(node->style.height / row), total);
    skip_rows(ui, first, row);
    for (int i = first; i < end; i++) {
        add_entry(ui, KIND_ITEM, items, i, &chosen);
    }
    skip_rows(ui, total - end, row);
    node->share = (float)chosen;
    node->takes = (chosen > 0 ? 1u << VERB_UP : 0) | (chosen < total - 1 ? 1u << VERB_DOWN : 0);
    return end_entries(ui, index, chosen);
}
