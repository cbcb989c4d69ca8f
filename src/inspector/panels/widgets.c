// A frame's input, and the simple widgets.
#include "kit.h"

#include <stdio.h>
#include <string.h>

enum {
    BAR_WIDTH = 9,
    DRAG_SLACK = 3,
};

// Returns whether the frame has had its fill. Each press may change what the next event meets.
static bool take_control(Kit *kit, TernControlEvent event)
{
    const int control = event.control;
    if (control == TERN_MOUSE_POINTER_X || control == TERN_MOUSE_POINTER_Y) {
        *(control == TERN_MOUSE_POINTER_X ? &kit->pointer.x : &kit->pointer.y) = event.value;
    }
    kit->wheel += control == TERN_MOUSE_WHEEL_Y ? event.value : 0;
    if (control > TERN_MOUSE_FORWARD) {
        return false;
    }
    kit->held[control] = event.value != 0;
    const bool is_key = control < TERN_MOUSE_LEFT;
    if (is_key && (kit->line.id || event.value == 0 || control >= TERN_KEY_LEFT_CONTROL)) {
        return false;
    }
    *(event.value != 0 ? &kit->pressed : &kit->released) = control;
    return true;
}

void tern_kit_begin(Kit *kit, TernHud *hud, TernWindow *window, double seconds)
{
    kit->hud = hud;
    kit->window = window;
    kit->seconds = seconds;
    kit->unit = 1 / hud->window_scale;
    kit->size = tern_vec2_scale(hud->size, hud->window_scale);
    kit->clips[0] = (TernRect){0, 0, kit->size.x, kit->size.y};
    kit->pressed = kit->released = 0;
    kit->wheel = 0;
    kit->tip[0] = '\0';
    kit->line.ended = 0;
    kit->line.seen = false;
    kit->marks.count = 0;
    tern_map_clear(&kit->mark_of);
    const TernVec2 before = kit->pointer;
    size_t taken = 0;
    for (bool full = false; !full && taken < kit->queue.count; taken++) {
        const KitEvent *event = &kit->queue.items[taken];
        if (event->control.control) {
            full = take_control(kit, event->control);
        } else if (kit->line.id) {
            tern_line_type(kit, &event->text);
            full = kit->line.ended || kit->pressed;
        }
    }
    if (taken) {
        kit->queue.count -= taken;
        memmove(kit->queue.items, kit->queue.items + taken, kit->queue.count * sizeof(KitEvent));
    }
    // The way to a press is no part of its drag.
    kit->motion = kit->pressed >= TERN_MOUSE_LEFT ? tern_vec2(0, 0) : tern_vec2_sub(kit->pointer, before);
    if (kit->pressed == TERN_MOUSE_LEFT) {
        kit->pressed_at = kit->pointer;
        kit->dragged = false;
    }
    kit->dragged |= tern_vec2_distance(kit->pointer, kit->pressed_at) > DRAG_SLACK;
    kit->blocked = kit->popup.owner != 0;
    if (kit->line.id && kit->pressed >= TERN_MOUSE_LEFT && !rect_has(kit->line.box, kit->pointer) && !kit->blocked) {
        tern_line_end(kit, 0);
    }
}

void tern_kit_end(Kit *kit)
{
    kit->active = kit->held[TERN_MOUSE_LEFT] ? kit->active : 0;
    kit->line.id = kit->line.seen ? kit->line.id : 0;
    kit->line.passing = false;
}

void tern_kit_free(Kit *kit)
{
    tern_array_free(&kit->queue);
    tern_array_free(&kit->marks);
    tern_map_free(&kit->mark_of);
    tern_array_free(&kit->popup.choices);
    tern_array_free(&kit->popup.matches);
    tern_arena_free(&kit->popup.texts);
}

int tern_kit_letter(const Kit *kit, int key)
{
    const char *label = kit->window && key < TERN_KEY_CONTROL ? tern_window_key_label(kit->window, key) : "";
    return label[0] >= 'A' && label[0] <= 'Z' && !label[1] ? TERN_KEY_A + label[0] - 'A' : key;
}

void tern_kit_mark(Kit *kit, const char *name, TernRect rect)
{
    tern_map_set(&kit->mark_of, tern_hash_text(name), kit->marks.count);
    tern_array_push(&kit->marks, rect);
}

TernRect tern_kit_find(const Kit *kit, const char *name)
{
    uint64_t index = 0;
    return tern_map_get(&kit->mark_of, tern_hash_text(name), &index) ? kit->marks.items[index] : (TernRect){0};
}

bool tern_kit_over(const Kit *kit, TernRect rect)
{
    return !kit->blocked && !kit->active && rect_has(rect, kit->pointer) &&
           rect_has(kit->clips[kit->clip], kit->pointer);
}

bool tern_kit_clicked(Kit *kit, TernRect rect)
{
    const bool clicked = kit->pressed == TERN_MOUSE_LEFT && tern_kit_over(kit, rect);
    kit->pressed = clicked ? 0 : kit->pressed;
    return clicked;
}

bool tern_kit_hold(Kit *kit, uint64_t id, TernRect rect)
{
    if (tern_kit_clicked(kit, rect)) {
        kit->active = id;
    }
    return kit->active == id;
}

void tern_kit_tip(Kit *kit, TernRect rect, const char *text)
{
    if (tern_kit_over(kit, rect)) {
        snprintf(kit->tip, sizeof kit->tip, "%s", text);
    }
}

bool tern_kit_button(Kit *kit, TernRect rect, const char *label, unsigned flags)
{
    const bool enabled = !(flags & BUTTON_DISABLED);
    tern_kit_mark(kit, label, rect);
    if (flags & BUTTON_ON || !(flags & BUTTON_FLAT)) {
        tern_kit_fill(kit, rect, flags & BUTTON_ON ? INK_CHOSEN : INK_BUTTON, 3);
    }
    if (enabled && tern_kit_over(kit, rect)) {
        tern_kit_fill(kit, rect, INK_HOVER, 3);
    }
    const Ink ink = !enabled ? INK_FAINT : flags == BUTTON_FLAT ? 0xb4bbc9ffu : INK_TEXT;
    tern_kit_text(kit, rect, label, ink, TEXT_CENTER);
    // What it refuses, the action itself explains.
    return tern_kit_clicked(kit, rect);
}

bool tern_kit_checkbox(Kit *kit, TernRect rect, bool on)
{
    const TernRect box = {rect.x, rect.y + tern_floor((rect.height - 14) / 2), 14, 14};
    tern_kit_fill(kit, box, on ? 0x4078d0ffu : INK_WELL, 3);
    tern_kit_frame(kit, box, tern_kit_over(kit, rect) ? INK_QUIET : on ? 0 : 0x3a404dffu, 3);
    if (on) {
        const TernVec2 low = {box.x + 6, box.y + 10};
        tern_kit_stroke(kit, tern_vec2(box.x + 3.5f, box.y + 7.5f), low, 1.6f, 0xffffffffu);
        tern_kit_stroke(kit, low, tern_vec2(box.x + 10.5f, box.y + 4), 1.6f, 0xffffffffu);
    }
    return tern_kit_clicked(kit, rect);
}

bool tern_kit_item(Kit *kit, TernRect row, const char *label, const char *hint, bool chosen)
{
    TernRect inside = rect_inset(row, PAD + 2, 0);
    if (!tern_kit_shows(kit, row)) {
        return false;
    }
    tern_kit_fill(kit, row, chosen ? INK_CHOSEN : tern_kit_over(kit, row) ? INK_HOVER : 0, 0);
    cut_right(&inside, tern_kit_text(kit, inside, hint, chosen ? INK_TEXT : INK_QUIET, TEXT_RIGHT | TEXT_SMALL) + 4);
    tern_kit_text(kit, inside, label, INK_TEXT, 0);
    tern_kit_mark(kit, label, row);
    return tern_kit_clicked(kit, row);
}

bool tern_kit_dropdown(Kit *kit, TernRect rect, const char *label, Ink ink)
{
    TernRect inside = rect;
    tern_kit_fill(kit, rect, tern_kit_over(kit, rect) ? 0x3a404dffu : INK_HEADER, 3);
    tern_kit_chevron(kit, cut_right(&inside, 18), true, INK_QUIET);
    cut_left(&inside, 6);
    tern_kit_text(kit, inside, label, ink, 0);
    return tern_kit_clicked(kit, rect);
}

TernRect tern_kit_begin_scroll(Kit *kit, Scroll *scroll, TernRect area)
{
    scroll->offset -= tern_kit_over(kit, area) ? kit->wheel * 3 * ROW : 0;
    const float range = tern_max(scroll->content - area.height, 0);
    if (range > 0) {
        const TernRect track = cut_right(&area, BAR_WIDTH);
        const float length = tern_max(area.height * area.height / scroll->content, 24);
        const float travel = tern_max(area.height - length, 1);
        const bool held = tern_kit_hold(kit, (uintptr_t)scroll, track);
        if (held) {
            scroll->offset = (kit->pointer.y - track.y - length / 2) / travel * range;
        }
        const float top = track.y + tern_clamp(scroll->offset / range, 0, 1) * travel;
        tern_kit_fill(kit, (TernRect){track.x + 2, top, 5, length}, held ? INK_QUIET : INK_FAINT, 2.5f);
    }
    scroll->offset = tern_round(tern_clamp(scroll->offset, 0, range));
    tern_kit_push_clip(kit, area);
    area.y -= scroll->offset;
    return area;
}

void tern_kit_end_scroll(Kit *kit, Scroll *scroll, float content)
{
    scroll->content = content;
    tern_kit_pop_clip(kit);
}

void tern_kit_scroll_to(Scroll *scroll, float height, size_t row)
{
    const float top = (float)row * ROW;
    scroll->content = tern_max(scroll->content, top + ROW);
    scroll->offset = tern_clamp(scroll->offset, top + ROW - height, top);
}
