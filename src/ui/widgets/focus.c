// The focus: moving it with keys and pads, and keeping it as widgets and menus come and go.
#include "tree.h"

#include <float.h>

static bool is_inside(const Node *node, const Node *container)
{
    while (node && node != container) {
        node = node->parent;
    }
    return node != NULL;
}

static float gap_between(float a, float a_length, float b, float b_length)
{
    return tern_max(tern_max(a - b - b_length, b - a - a_length), 0);
}

// Lower is nearer. Going sideways stays in the row. With `around`, it begins again at the far edge.
static float distance(TernRect from, TernRect to, Verb verb, bool around)
{
    const float x_gap = gap_between(from.x, from.width, to.x, to.width);
    const float y_gap = gap_between(from.y, from.height, to.y, to.height);
    const float x_shift = tern_abs(to.x + to.width / 2 - from.x - from.width / 2);
    const float y_shift = tern_abs(to.y + to.height / 2 - from.y - from.height / 2);
    const float ahead = verb == VERB_DOWN    ? to.y - from.y - from.height
                        : verb == VERB_UP    ? from.y - to.y - to.height
                        : verb == VERB_RIGHT ? to.x - from.x - from.width
                                             : from.x - to.x - to.width;
    if (verb == VERB_LEFT || verb == VERB_RIGHT) {
        return ahead < -1 || y_gap > 0 ? FLT_MAX : ahead + y_shift / 100;
    }
    return ahead < -1 && !around ? FLT_MAX : ahead + tern_min(x_gap, from.height / 2) + x_shift / 100;
}

static Node *nearest(const Tree *tree, const Node *from, const Node *within, Verb verb, bool around)
{
    Node *best = NULL;
    float least = FLT_MAX;
    // Seen from outside a scroll area, its contents are only what shows.
    const TernRect shown = rect_within(from->rect, from->clip);
    const bool whole = scroll_range(within) > 0;
    for (size_t i = 0; i < tree->nodes.count; i++) {
        Node *node = tree->nodes.items[i];
        const TernRect rect = whole ? node->rect : rect_within(node->rect, node->clip);
        if (node->focusable && node != from && rect.height > 0 && is_inside(node, within)) {
            const float far = distance(whole || shown.height <= 0 ? from->rect : shown, rect, verb, around);
            best = far < least ? node : best;
            least = tern_min(far, least);
        }
    }
    return best;
}

static Node *neighbour(const Tree *tree, const Node *from, Verb verb)
{
    for (const Node *within = from->parent; within; within = within->parent) {
        Node *found = scrolls(within) ? nearest(tree, from, within, verb, false) : NULL;
        if (found) {
            return found;
        }
    }
    return nearest(tree, from, from->panel, verb, true);
}

static Node *in_order(const Tree *tree, const Node *from, bool backward)
{
    const size_t count = tree->nodes.count;
    uint64_t index = 0;
    tern_map_get(&tree->by_id, from->id, &index);
    for (size_t i = 1; i < count; i++) {
        Node *node = tree->nodes.items[(index + (backward ? count - i : i)) % count];
        if (node->focusable && node->panel == from->panel &&
            (!from->panel->desc.passive || node->kind == KIND_TEXT_BOX)) {
            return node;
        }
    }
    return NULL;
}

// With a row to spare, so that the player sees what comes next.
static void reveal(const TernUi *ui, const Node *node)
{
    TernRect rect = node->rect;
    for (Node *area = node->parent; area; area = area->parent) {
        const float spare = tern_clamp((area->rect.height - rect.height) / 2, 0, 1.5f * tern_ui_metrics(ui).row);
        const float below = rect.y + rect.height + spare - area->rect.y - area->rect.height;
        const float shift = tern_min(tern_max(below, 0), rect.y - spare - area->rect.y);
        const float scroll = tern_clamp(area->scroll + shift, 0, scroll_range(area));
        rect.y -= scroll - area->scroll;
        area->scroll = scroll;
    }
}

// What is only to read has no widget to go to, so the keys scroll it.
static bool scroll_text(const TernUi *ui, Node *node, Verb verb)
{
    if (node->kind != KIND_SCROLL || (verb != VERB_UP && verb != VERB_DOWN)) {
        return false;
    }
    const float old = node->scroll, row = tern_ui_metrics(ui).row;
    node->scroll = tern_clamp(old + (verb == VERB_UP ? -row : row), 0, scroll_range(node));
    return node->scroll != old;
}

static void work(TernUi *ui, Node *focus, Verb verb)
{
    State *state = ui->state;
    const Node *next = NULL;
    if (verb == VERB_ACCEPT && focus->kind == KIND_TEXT_BOX && state->by_pad) {
        state->editor.on_screen = true;
    } else if (verb == VERB_NEXT || verb == VERB_PREVIOUS || (verb == VERB_ACCEPT && focus->kind == KIND_TEXT_BOX)) {
        next = in_order(state->before, focus, verb == VERB_PREVIOUS);
    } else if (verb == VERB_ACCEPT || (focus->takes >> verb & 1)) {
        state->worked = focus->id;
        state->verb = verb;
        reveal(ui, focus);
    } else if (!scroll_text(ui, focus, verb) && !focus->panel->desc.passive) {
        next = neighbour(state->before, focus, verb);
    }
    if (next) {
        state->focus = next->id;
        reveal(ui, next);
    }
}

void tern_ui_navigate(TernUi *ui, const Command *command)
{
    State *state = ui->state;
    const Node *menu = state->before->menu;
    Node *focus = tern_ui_find(state->before, state->focus);
    const Verb verb = command->verb;
    if (focus && focus->panel != menu && (verb == VERB_BACK || verb == VERB_ACCEPT)) {
        state->focus = 0;
    } else if (verb == VERB_BACK) {
        state->back = menu ? menu->id : 0;
    } else if (verb == VERB_PAGE_BACK || verb == VERB_PAGE_ON) {
        // The left shoulder goes left on the screen.
        state->page_turn = (verb == VERB_PAGE_ON) != (state->mirrored && state->by_pad) ? 1 : -1;
    } else if (focus) {
        work(ui, focus, verb);
    }
}

static uint64_t *remembered(State *state, uint64_t menu)
{
    for (size_t i = 0; i < REMEMBERED_MENUS; i++) {
        if (state->remembered[i].menu == menu) {
            return &state->remembered[i].focus;
        }
    }
    const size_t slot = state->next_remembered++ % REMEMBERED_MENUS;
    state->remembered[slot].menu = menu;
    state->remembered[slot].focus = 0;
    return &state->remembered[slot].focus;
}

static bool holds_focusable(const Node *node)
{
    for (const Node *child = node->first; child; child = child->next) {
        if (child->focusable || holds_focusable(child)) {
            return true;
        }
    }
    return false;
}

// The first widget of the menu, or the one nearest to where the focus was lost.
static Node *successor(const Tree *tree, const Node *lost)
{
    Node *best = NULL;
    float least = FLT_MAX;
    for (size_t i = 0; i < tree->nodes.count; i++) {
        Node *node = tree->nodes.items[i];
        const float far = lost ? tern_abs(node->rect.x - lost->rect.x) / 8 + tern_abs(node->rect.y - lost->rect.y) : 0;
        if (node->focusable && node->panel == tree->menu && far < least) {
            best = node;
            least = far;
        }
    }
    return best;
}

void tern_ui_settle_focus(TernUi *ui)
{
    State *state = ui->state;
    const Tree *tree = state->now;
    const Node *menu = tree->menu, *menu_before = state->before->menu;
    const bool same_menu = (menu ? menu->id : 0) == (menu_before ? menu_before->id : 0);
    // A menu that was only covered goes on where it was. One that opens begins at its start.
    state->focus = same_menu ? state->focus : menu && !menu->fresh ? *remembered(state, menu->id) : 0;
    state->held = same_menu ? state->held : 0;
    for (size_t i = 0; i < tree->nodes.count; i++) {
        Node *node = tree->nodes.items[i];
        node->focusable |= node->kind == KIND_SCROLL && scroll_range(node) > 0 && !holds_focusable(node);
        const bool may = node->focusable && (node->panel == menu || (!menu && node->kind == KIND_TEXT_BOX));
        state->focus = may && node->fresh && node->style.focus ? node->id : state->focus;
    }
    const Node *focus = tern_ui_find(tree, state->focus);
    if (!focus || !focus->focusable) {
        focus = successor(tree, same_menu && !state->turned ? tern_ui_find(state->before, state->focus) : NULL);
    }
    state->focus = focus ? focus->id : 0;
    if (focus && focus->fresh) {
        reveal(ui, focus);
    }
    if (menu) {
        *remembered(state, menu->id) = state->focus;
    }
    Editor *editor = &state->editor;
    if (focus && focus->kind == KIND_TEXT_BOX) {
        tern_editor_follow(editor, focus->id, focus->value, focus->item_count);
    } else if (!editor->on_screen) {
        editor->id = 0;
    }
}
