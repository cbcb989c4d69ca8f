// Building the tree: nodes, their identities and words, and containers.
#include "tree.h"

#include <string.h>

Node *tern_ui_find(const Tree *tree, uint64_t id)
{
    uint64_t index = 0;
    return id && tern_map_get(&tree->by_id, id, &index) ? tree->nodes.items[index] : NULL;
}

const char *tern_ui_language(const TernUi *ui)
{
    return tern_language(ui->translations ? ui->translations : ui->state->own_words);
}

const char *tern_ui_translate(const TernUi *ui, const char *text)
{
    const char *translated = text[0] ? tern_tr(ui->translations, text) : text;
    return text[0] && translated == text ? tern_tr(ui->state->own_words, text) : translated;
}

const char *tern_ui_words(TernUi *ui, const Node *node, const char *text)
{
    text = text ? text : "";
    return tern_arena_text(&ui->state->now->arena, node->style.verbatim ? text : tern_ui_translate(ui, text));
}

// Equal widgets in one panel are told apart by their order.
static void identify(State *state, Node *node)
{
    Tree *tree = state->now;
    const uint64_t scope = tern_hash_combine(node->parent ? node->panel->id : 0, node->kind);
    const uint64_t name = tern_hash_combine(scope, node->style.id ? node->style.id : node->key);
    uint64_t repeats = 0;
    tern_map_get(&tree->repeats, name, &repeats);
    tern_map_set(&tree->repeats, name, repeats + 1);
    node->id = tern_hash_combine(name, repeats) | 1;
    tern_map_set(&tree->by_id, node->id, tree->nodes.count);
    tern_array_push(&tree->nodes, node);

    const Node *was = tern_ui_find(state->before, node->id);
    node->fresh = !was;
    node->scroll = was ? was->scroll : 0;
    node->glow = was ? was->glow : 0;
}

static Node *add_under(TernUi *ui, Node *parent, Kind kind, const char *text)
{
    State *state = ui->state;
    Node *node = TERN_ARENA_NEW(&state->now->arena, Node, 1);
    *node = (Node){.kind = kind,
                   .key = tern_hash_text(text ? text : ""),
                   .parent = parent,
                   .style = state->next,
                   .panel = parent ? parent->panel : node,
                   .value = "",
                   .columns = 1};
    state->next = (TernUiStyle){0};
    node->text = tern_ui_words(ui, node, text);
    if (parent) {
        node->style.disabled |= parent->style.disabled;
        *(parent->last ? &parent->last->next : &parent->first) = node;
        parent->last = node;
    } else {
        tern_array_push(&state->now->panels, node);
    }
    identify(state, node);
    return state->latest = node;
}

Node *tern_ui_add(TernUi *ui, Kind kind, const char *text)
{
    State *state = ui->state;
    if (!state->open && !state->loose) {
        const TernUiStyle next = state->next;
        state->next = (TernUiStyle){.id = UINT32_MAX};
        state->loose = add_under(ui, NULL, KIND_PANEL, NULL);
        state->loose->desc = (TernUiPanelDesc){.place = TERN_PLACE_TOP_START, .passive = true};
        state->next = next;
    }
    return add_under(ui, state->open ? state->open : state->loose, kind, text);
}

Node *tern_ui_open(TernUi *ui, Kind kind, const char *name)
{
    State *state = ui->state;
    // Lists and message boxes open a few of their own.
    TERN_ASSERT(state->depth < TERN_MAX_UI_DEPTH + 2, "more than %d containers are open: is a tern_ui_end missing?",
                TERN_MAX_UI_DEPTH);
    Node *node = kind == KIND_PANEL ? add_under(ui, NULL, kind, name) : tern_ui_add(ui, kind, name);
    node->outer = state->open;
    state->depth++;
    return state->open = node;
}

void tern_ui_end(TernUi *ui)
{
    State *state = ui->state;
    TERN_ASSERT(state->open, "tern_ui_end has no panel or container to end");
    state->latest = state->open;
    state->open = state->open->outer;
    state->depth--;
}

void tern_ui_panel_with(TernUi *ui, const TernUiPanelDesc *desc)
{
    static const TernUiPanelDesc defaults;
    desc = desc ? desc : &defaults;
    Node *panel = tern_ui_open(ui, KIND_PANEL, desc->title);
    panel->desc = *desc;
    panel->desc.title = NULL;
    panel->style.width = desc->width > 0 ? desc->width : panel->style.width;
    ui->state->now->menu = desc->passive ? ui->state->now->menu : panel;
    if (desc->title && desc->title[0]) {
        tern_ui_next(ui, .verbatim = panel->style.verbatim,
                     .align = desc->passive ? TERN_ALIGN_START : TERN_ALIGN_CENTER,
                     .text_size = ui->theme.text_size * (desc->passive ? 1.1f : 1.6f));
        tern_ui_heading(ui, desc->title);
        ui->state->latest->key = 0;
        if (!desc->passive) {
            tern_ui_next(ui, .height = 2);
            tern_ui_space(ui);
        }
    }
}

void tern_ui_row(TernUi *ui)
{
    tern_ui_open(ui, KIND_ROW, NULL);
}

void tern_ui_column(TernUi *ui)
{
    tern_ui_open(ui, KIND_GRID, NULL);
}

void tern_ui_grid(TernUi *ui, int columns)
{
    tern_ui_open(ui, KIND_GRID, NULL)->columns = TERN_MIN(TERN_MAX(columns, 1), 256);
}

void tern_ui_scroll(TernUi *ui, const char *name, float height)
{
    tern_ui_open(ui, KIND_SCROLL, name)->style.height = height > 0 ? tern_min(height, 1e6f) : 0;
}

static float sane(float length)
{
    return length > 0 ? tern_min(length, 1e6f) : 0;
}

void tern_ui_next_with(TernUi *ui, const TernUiStyle *style)
{
    TernUiStyle *next = &ui->state->next;
    *next = style ? *style : (TernUiStyle){0};
    next->width = sane(next->width);
    next->height = sane(next->height);
    next->text_size = sane(next->text_size);
}

bool tern_ui_back(TernUi *ui)
{
    State *state = ui->state;
    const bool back = state->open && state->open->panel->id == state->back;
    state->back = back ? 0 : state->back;
    return back;
}

bool tern_ui_focused(const TernUi *ui)
{
    return ui->state->latest && ui->state->latest->id == ui->state->focus;
}

TernRect tern_ui_bounds(const TernUi *ui, const char *text)
{
    const Tree *tree = ui->state->before;
    const uint64_t key = tern_hash_text(text ? text : "");
    for (size_t i = tree->nodes.count; i-- > 0;) {
        if (tree->nodes.items[i]->key == key) {
            return tree->nodes.items[i]->rect;
        }
    }
    return (TernRect){0};
}

void tern_ui_next_tree(State *state)
{
    Tree *tree = state->before;
    state->before = state->now;
    state->now = tree;
    if (tree->nodes.count) {
        tern_arena_reset(&tree->arena);
        tern_map_clear(&tree->by_id);
        tern_map_clear(&tree->repeats);
    }
    tree->nodes.count = tree->panels.count = 0;
    tree->menu = state->open = state->latest = state->loose = NULL;
    state->depth = 0;
    state->next = (TernUiStyle){0};
}
