// The mouse: hovering, clicking, dragging and the wheel.
#include "tree.h"

#define ROWS_PER_NOTCH 1.5f
#define ROWS_PER_SECOND 14.0f

static bool is_on_bar(const TernUi *ui, const Node *node, TernVec2 point)
{
    if (scroll_range(node) <= 0) {
        return false;
    }
    const TernRect thumb = tern_ui_scroll_thumb(ui, node);
    return tern_rect_contains(
        rect_grown((TernRect){thumb.x, node->rect.y, thumb.width, node->rect.height}, thumb.width, 0), point);
}

static Node *innermost(const TernUi *ui, Node *node, TernVec2 point)
{
    if (!tern_rect_contains(node->clip, point)) {
        return NULL;
    }
    if (is_on_bar(ui, node, point)) {
        return node;
    }
    for (Node *child = node->first; child; child = child->next) {
        Node *found = innermost(ui, child, point);
        if (found) {
            return found;
        }
    }
    const bool solid = node->clickable || scroll_range(node) > 0 ||
                       (node->kind == KIND_PANEL && !node->desc.bare && !node->lets_clicks_through);
    return solid && tern_rect_contains(node->rect, point) ? node : NULL;
}

Node *tern_ui_node_at(const TernUi *ui, TernVec2 point)
{
    const Tree *tree = ui->state->before;
    for (size_t i = tree->panels.count; i-- > 0;) {
        Node *panel = tree->panels.items[i], *found = innermost(ui, panel, point);
        if (found || panel == tree->menu) {
            return found ? found : panel;
        }
    }
    return NULL;
}

// Only a text box holds the focus in a passive panel, since the keys are the game's.
static void focus_near(State *state, const Node *node)
{
    node = node && (node->kind == KIND_TAB || node->kind == KIND_ITEM) ? node->parent : node;
    if (node && node->focusable && (node->panel == state->before->menu || node->kind == KIND_TEXT_BOX)) {
        state->focus = node->id;
    } else if (!state->before->menu) {
        state->focus = 0;
    }
}

static void drag(TernUi *ui, TernHud *hud, Node *node, TernVec2 at)
{
    State *state = ui->state;
    if (is_on_bar(ui, node, state->pressed_at)) {
        const float travel = tern_max(node->rect.height - tern_ui_scroll_thumb(ui, node).height, 1);
        node->scroll = tern_clamp(state->grabbed_scroll + (at.y - state->pressed_at.y) / travel * scroll_range(node), 0,
                                  scroll_range(node));
    } else if (node->kind == KIND_TEXT_BOX && tern_rect_contains(node->control, state->pressed_at)) {
        tern_editor_point(ui, hud, node, at, true);
    } else if (node->kind == KIND_SLIDER &&
               tern_rect_contains(rect_grown(tern_ui_track(ui, node), tern_ui_metrics(ui).em / 2, 0),
                                  state->pressed_at)) {
        state->dragged = node->id;
    }
}

static void press(TernUi *ui, TernHud *hud, Node *node, TernVec2 at)
{
    State *state = ui->state;
    state->held = node ? node->id : 0;
    state->pressed_at = at;
    focus_near(state, node);
    if (node && is_on_bar(ui, node, at)) {
        // A press beside the thumb brings the thumb there.
        const TernRect thumb = tern_ui_scroll_thumb(ui, node);
        const bool on_thumb = at.y >= thumb.y && at.y < thumb.y + thumb.height;
        const float share = (at.y - node->rect.y - thumb.height / 2) / tern_max(node->rect.height - thumb.height, 1);
        state->grabbed_scroll = on_thumb ? node->scroll : share * scroll_range(node);
    } else if (node && node->kind == KIND_TEXT_BOX && node->clickable) {
        tern_editor_follow(&state->editor, node->id, node->value, node->item_count);
        if (tern_rect_contains(node->control, at)) {
            tern_editor_point(ui, hud, node, at, state->modifiers & WITH_SHIFT);
        }
    }
}

void tern_ui_point(TernUi *ui, TernHud *hud, const Command *command)
{
    State *state = ui->state;
    Node *node = tern_ui_node_at(ui, command->at), *held = tern_ui_find(state->before, state->held);
    if (command->verb == VERB_PRESS) {
        press(ui, hud, node, command->at);
    } else if (held) {
        drag(ui, hud, held, command->at);
        state->dragged_to = command->at;
        state->clicked = node == held ? held->id : 0;
    }
    state->held = command->verb == VERB_PRESS ? state->held : 0;
}

// The innermost container that can still go that way.
static void scroll_by(Node *node, float distance)
{
    for (; node && distance != 0; node = node->parent) {
        const float scroll = tern_clamp(node->scroll + distance, 0, scroll_range(node));
        if (scroll != node->scroll) {
            node->scroll = scroll;
            return;
        }
    }
}

static Node *area_for_stick(const State *state)
{
    Node *focus = tern_ui_find(state->before, state->focus);
    for (const Node *node = focus; node; node = node->parent) {
        if (scroll_range(node) > 0) {
            return focus;
        }
    }
    for (size_t i = 0; i < state->before->nodes.count; i++) {
        Node *node = state->before->nodes.items[i];
        if (node->panel == state->before->menu && scroll_range(node) > 0) {
            return node;
        }
    }
    return NULL;
}

void tern_ui_hover(TernUi *ui, TernHud *hud, const TernControls *controls, float seconds)
{
    State *state = ui->state;
    const float row = tern_ui_metrics(ui).row;
    Node *held = tern_ui_find(state->before, state->held);
    Node *node = state->pointer_known && !controls->capture_mouse ? tern_ui_node_at(ui, state->pointer) : NULL;
    state->hot = node && node->clickable && (!held || node == held) ? node->id : 0;
    if (held && !state->queued) {
        drag(ui, hud, held, state->pointer);
        state->dragged_to = state->pointer;
    }
    // In a menu the focus follows the mouse, but never takes the keys from a text box or gives them to one.
    const bool moved = controls->pressed[TERN_MOUSE_MOTION_X] || controls->pressed[TERN_MOUSE_MOTION_Y];
    if (moved && state->hot && node->panel == state->before->menu && !state->typing && node->kind != KIND_TEXT_BOX) {
        focus_near(state, node);
    }
    scroll_by(node, -controls->value[TERN_MOUSE_WHEEL_Y] * ROWS_PER_NOTCH * row);
    if (controls->value[TERN_PAD_RIGHT_Y] != 0) {
        scroll_by(area_for_stick(state), -controls->value[TERN_PAD_RIGHT_Y] * ROWS_PER_SECOND * row * seconds);
    }
}
