// What opens over the panels: a list to search and choose from, or a colour picker.
#include "kit.h"

#include "inspector/model/outline.h"

#include <stdlib.h>
#include <string.h>

enum {
    SEARCH_ID = 1,
    MOST_ROWS = 14,
    SHADES = 32,
};

void tern_popup_open(Kit *kit, uint64_t owner, TernRect anchor, const char *free_text)
{
    Popup *popup = &kit->popup;
    popup->owner = owner;
    popup->anchor = anchor;
    popup->free_text = free_text;
    popup->choices.count = popup->cursor = 0;
    popup->search[0] = '\0';
    popup->scroll = (Scroll){0, 0};
    popup->stale = true;
    popup->is_color = false;
    popup->answered = 0;
    tern_arena_reset(&popup->texts);
    tern_line_focus(kit, SEARCH_ID, "");
}

void tern_popup_offer(Kit *kit, const char *label, const char *hint, uint64_t value)
{
    Popup *popup = &kit->popup;
    tern_array_push(&popup->choices,
                    (Choice){tern_arena_text(&popup->texts, label), tern_arena_text(&popup->texts, hint), value});
}

static int by_label(const void *a, const void *b)
{
    return strcmp(((const Choice *)a)->label, ((const Choice *)b)->label);
}

void tern_popup_sort(Kit *kit)
{
    if (kit->popup.choices.count) {
        qsort(kit->popup.choices.items, kit->popup.choices.count, sizeof(Choice), by_label);
    }
}

const Choice *tern_popup_answer(Kit *kit, uint64_t owner)
{
    if (kit->popup.answered != owner) {
        return NULL;
    }
    kit->popup.answered = 0;
    return &kit->popup.answer;
}

void tern_popup_open_color(Kit *kit, uint64_t owner, TernRect anchor, TernColor color)
{
    const float r = tern_clamp(color.r, 0, 1), g = tern_clamp(color.g, 0, 1), b = tern_clamp(color.b, 0, 1);
    const float high = tern_max(r, tern_max(g, b)), range = high - tern_min(r, tern_min(g, b));
    const float sixths = range == 0  ? 0
                         : high == r ? (g - b) / range
                         : high == g ? 2 + (b - r) / range
                                     : 4 + (r - g) / range;
    tern_popup_open(kit, owner, anchor, NULL);
    kit->line.id = 0;
    kit->popup.is_color = true;
    kit->popup.hsva = (TernVec4){tern_fract(sixths / 6), high > 0 ? range / high : 0, high, tern_clamp(color.a, 0, 1)};
}

bool tern_popup_color(Kit *kit, uint64_t owner, TernColor *color)
{
    if (!tern_popup_answer(kit, owner)) {
        return false;
    }
    *color = tern_color_from_hsv(kit->popup.hsva.x, kit->popup.hsva.y, kit->popup.hsva.z);
    color->a = kit->popup.hsva.w;
    return true;
}

// Below its anchor, or above where that has no room.
static TernRect open_box(Kit *kit, float width, float height)
{
    const TernRect anchor = kit->popup.anchor;
    const float below = anchor.y + anchor.height + 2;
    const TernRect box = {tern_max(tern_min(anchor.x, kit->size.x - width - 4), 0),
                          below + height < kit->size.y ? below : tern_max(anchor.y - height - 2, 0), width, height};
    tern_kit_fill(kit, rect_inset(box, -3, -3), 0x00000050u, 8);
    tern_kit_fill(kit, box, INK_HEADER, 5);
    tern_kit_frame(kit, box, 0x454c5bffu, 5);
    if (kit->pressed == TERN_KEY_ESCAPE || (kit->pressed >= TERN_MOUSE_LEFT && !rect_has(box, kit->pointer))) {
        kit->popup.owner = 0;
    }
    return rect_inset(box, 6, 6);
}

static Ink ink_of_hsv(float hue, float saturation, float value)
{
    const TernColor8 color = tern_color_pack(tern_color_from_hsv(hue, saturation, value));
    return (Ink)color.r << 24 | (Ink)color.g << 16 | (Ink)color.b << 8 | 0xff;
}

static TernRect slice(TernRect rect, int index, bool across)
{
    const float share = (float)index / SHADES;
    return across ? (TernRect){rect.x + share * rect.width, rect.y, rect.width / SHADES, rect.height}
                  : (TernRect){rect.x, rect.y + share * rect.height, rect.width, rect.height / SHADES};
}

static void drag_knob(Kit *kit, const char *name, TernRect rect, float *x, float *y)
{
    tern_kit_mark(kit, name, rect);
    if (tern_kit_hold(kit, tern_hash_text(name), rect)) {
        *x = tern_clamp((kit->pointer.x - rect.x) / rect.width, 0, 1);
        if (y) {
            *y = tern_clamp(1 - (kit->pointer.y - rect.y) / rect.height, 0, 1);
        }
        kit->popup.answered = kit->held[TERN_MOUSE_LEFT] ? kit->popup.owner : 0;
    }
    const TernRect knob = {rect.x + *x * rect.width - 5, rect.y + (y ? 1 - *y : 0.5f) * rect.height - 5, 10, 10};
    tern_kit_frame(kit, rect_inset(knob, -1, -1), 0x000000ffu, 6);
    tern_kit_frame(kit, knob, 0xffffffffu, 5);
}

static void show_color(Kit *kit)
{
    TernVec4 *hsva = &kit->popup.hsva;
    TernRect box = open_box(kit, 204, 180);
    const TernRect square = cut_top(&box, 128), hues = rect_inset(cut_top(&box, 22), 0, 5),
                   alphas = rect_inset(box, 0, 3);
    for (int i = 0; i < SHADES; i++) {
        const float share = ((float)i + 0.5f) / SHADES;
        tern_kit_fill(kit, slice(square, i, true), ink_of_hsv(hsva->x, share, 1), 0);
        tern_kit_fill(kit, slice(hues, i, true), ink_of_hsv(share, 1, 1), 0);
        tern_kit_fill(kit, slice(alphas, i, true), i % 2 ? INK_WELL : INK_FAINT, 0);
        tern_kit_fill(kit, slice(alphas, i, true),
                      (ink_of_hsv(hsva->x, hsva->y, hsva->z) & ~0xffu) | (Ink)(share * 255), 0);
    }
    for (int i = 0; i < SHADES; i++) {
        tern_kit_fill(kit, slice(square, i, false), (Ink)(i * 255 / (SHADES - 1)), 0);
    }
    drag_knob(kit, "shade", square, &hsva->y, &hsva->z);
    drag_knob(kit, "hue", hues, &hsva->x, NULL);
    drag_knob(kit, "alpha", alphas, &hsva->w, NULL);
}

// The typed text is the match UINT32_MAX. An exact match goes first.
static void filter(Popup *popup)
{
    popup->matches.count = 0;
    bool exact = false;
    for (uint32_t i = 0; i < popup->choices.count; i++) {
        const Choice *choice = &popup->choices.items[i];
        if (!tern_text_matches(choice->label, popup->search) && !tern_text_matches(choice->hint, popup->search)) {
            continue;
        }
        tern_array_push(&popup->matches, i);
        if (!exact && strlen(choice->label) == strlen(popup->search) &&
            tern_text_matches(choice->label, popup->search)) {
            exact = true;
            memmove(popup->matches.items + 1, popup->matches.items, (popup->matches.count - 1) * sizeof i);
            popup->matches.items[0] = i;
        }
    }
    if (popup->free_text && popup->search[0] && !exact) {
        tern_array_push(&popup->matches, UINT32_MAX);
    }
    popup->cursor = 0;
    popup->stale = false;
}

static Choice choice_at(const Popup *popup, size_t row)
{
    const uint32_t index = popup->matches.items[row];
    return index == UINT32_MAX ? (Choice){popup->search, popup->free_text, UINT64_MAX} : popup->choices.items[index];
}

static void choose(Kit *kit, size_t row)
{
    Popup *popup = &kit->popup;
    popup->answer = choice_at(popup, row);
    popup->answered = popup->owner;
    popup->owner = 0;
}

static void show_rows(Kit *kit, TernRect box)
{
    Popup *popup = &kit->popup;
    const TernRect area = tern_kit_begin_scroll(kit, &popup->scroll, box);
    const size_t first = (size_t)(popup->scroll.offset / ROW);
    for (size_t i = first; i < popup->matches.count && i <= first + MOST_ROWS; i++) {
        const TernRect row = {area.x, area.y + (float)i * ROW, area.width, ROW};
        const Choice choice = choice_at(popup, i);
        popup->cursor = tern_kit_over(kit, row) && tern_vec2_length(kit->motion) > 0 ? i : popup->cursor;
        if (tern_kit_item(kit, row, choice.label, choice.hint, i == popup->cursor)) {
            choose(kit, i);
        }
    }
    if (!popup->matches.count) {
        tern_kit_text(kit, box, "Nothing matches", INK_FAINT, TEXT_CENTER);
    }
    tern_kit_end_scroll(kit, &popup->scroll, (float)popup->matches.count * ROW);
}

static void show_list(Kit *kit)
{
    Popup *popup = &kit->popup;
    if (popup->stale) {
        filter(popup);
    }
    const float rows = tern_clamp((float)popup->matches.count, 1, MOST_ROWS);
    TernRect box = open_box(kit, tern_max(popup->anchor.width, 280), 12 + ROW + 4 + rows * ROW);
    if (tern_kit_search(kit, SEARCH_ID, cut_top(&box, ROW), popup->search, sizeof popup->search,
                        popup->free_text ? "Type a path" : "Type to search")) {
        filter(popup);
    }
    cut_top(&box, 4);
    if ((kit->pressed == TERN_KEY_DOWN || kit->pressed == TERN_KEY_UP) && popup->matches.count) {
        popup->cursor =
            (popup->cursor + (kit->pressed == TERN_KEY_DOWN ? 1 : popup->matches.count - 1)) % popup->matches.count;
        tern_kit_scroll_to(&popup->scroll, box.height, popup->cursor);
    }
    show_rows(kit, box);
    if (kit->line.ended == SEARCH_ID) {
        if (kit->line.ended_by != TERN_KEY_ESCAPE && popup->matches.count) {
            choose(kit, popup->cursor);
        }
        popup->owner = 0;
    }
}

void tern_popup_show(Kit *kit)
{
    if (!kit->popup.owner) {
        return;
    }
    kit->blocked = false;
    const int layer = tern_hud_set_layer(kit->hud, LAYER_POPUP);
    (kit->popup.is_color ? show_color : show_list)(kit);
    tern_hud_set_layer(kit->hud, layer);
    kit->line.id = kit->popup.owner ? kit->line.id : 0;
}
