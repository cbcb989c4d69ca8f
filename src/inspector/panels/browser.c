// The panel with the entity tree and the resources.
#include "panels.h"

#include <stdlib.h>
#include <string.h>
#include <tern/scene/model.h>

enum {
    INDENT = 14,
    ENTITIES_PER_SECOND = 200000, // A tree that keeps changing is rebuilt no faster than this.
};

static void refresh(Inspector *inspector, bool changed, float height)
{
    Browser *browser = &inspector->browser;
    Outline *outline = &browser->outline;
    const TernWorld *world = inspector->desk.world;
    const TernEntity selected = tern_inspector_selected(inspector);
    const double age = inspector->kit.seconds - browser->built;
    const bool due = browser->version != inspector->desk.version || age * ENTITIES_PER_SECOND >= (double)outline->total;
    outline->hidden = inspector->camera.entity;
    if (!is_none(selected) && !tern_entity_equal(selected, browser->revealed)) {
        const size_t row = tern_outline_reveal(outline, world, selected);
        if (row < outline->rows.count) {
            tern_kit_scroll_to(&browser->entities, height, row);
        }
    } else if (changed || (due && outline->stamp != tern_outline_stamp(world))) {
        tern_outline_build(outline, world);
    } else {
        return;
    }
    browser->revealed = selected;
    browser->built = inspector->kit.seconds;
    browser->version = inspector->desk.version;
}

static void show_entity(Inspector *inspector, TernRect row, OutlineRow item, bool *changed)
{
    Kit *kit = &inspector->kit;
    Browser *browser = &inspector->browser;
    const TernWorld *world = inspector->desk.world;
    const TernEntity entity = item.entity;
    char label[LABEL_SIZE], handle[LABEL_SIZE];
    const bool alive = tern_alive(world, entity), selected = tern_entity_equal(entity, inspector->desk.selected);
    const bool target = !is_none(browser->carried) && kit->dragged && rect_has(row, kit->pointer) && !selected && alive;
    tern_kit_fill(kit, row, selected ? INK_CHOSEN : tern_kit_over(kit, row) ? INK_HOVER : 0, 0);
    TernRect inside = rect_inset(row, 4, 0);
    cut_left(&inside, tern_min((float)item.depth * INDENT, row.width / 2));
    const TernRect fold = cut_left(&inside, INDENT + 2);
    if (!browser->outline.search[0] && !is_none(tern_first_child(world, entity))) {
        tern_kit_chevron(kit, fold, tern_map_get(&browser->outline.open, tern_entity_bits(entity), NULL), INK_QUIET);
        if (tern_kit_clicked(kit, fold)) {
            tern_outline_toggle(&browser->outline, entity);
            *changed = true;
        }
    }
    const Ink ink = !alive || !tern_visible(world, entity) ? 0x6f788affu
                    : tern_entity_is_simulated(entity)     ? INK_TEXT
                                                           : INK_FRAMES;
    cut_right(&inside, tern_kit_text(kit, inside, tern_entity_handle(entity, handle), selected ? INK_TEXT : INK_FAINT,
                                     TEXT_RIGHT | TEXT_SMALL) +
                           4);
    tern_kit_text(kit, inside, alive ? tern_entity_label(world, entity, label) : strcpy(label, "gone"), ink, 0);
    tern_kit_mark(kit, label, inside);
    if (target) {
        tern_kit_frame(kit, row, INK_ACCENT, 3);
        if (kit->released == TERN_MOUSE_LEFT && tern_desk_reparent(&inspector->desk, browser->carried, entity)) {
            browser->revealed = (TernEntity){0, 0};
        }
    }
    if (alive && tern_kit_clicked(kit, row)) {
        tern_inspector_select(inspector, entity);
        browser->revealed = browser->carried = entity;
    }
}

static void follow_arrows(Inspector *inspector, bool *changed)
{
    Outline *outline = &inspector->browser.outline;
    const TernEntity selected = tern_inspector_selected(inspector);
    const int key = inspector->kit.blocked ? 0 : inspector->kit.pressed;
    const bool open = tern_map_get(&outline->open, tern_entity_bits(selected), NULL);
    if ((key == TERN_KEY_DOWN || key == TERN_KEY_UP) && outline->rows.count) {
        size_t row = 0;
        while (row < outline->rows.count && !tern_entity_equal(outline->rows.items[row].entity, selected)) {
            row++;
        }
        row = row == outline->rows.count ? 0
              : key == TERN_KEY_DOWN     ? row + (row + 1 < outline->rows.count)
                                         : row - (row > 0);
        tern_inspector_select(inspector, outline->rows.items[row].entity);
    } else if (!is_none(selected) && key == (open ? TERN_KEY_LEFT : TERN_KEY_RIGHT)) {
        tern_outline_toggle(outline, selected);
        *changed = true;
    } else if (key == TERN_KEY_LEFT && !is_none(tern_parent(inspector->desk.world, selected))) {
        tern_inspector_select(inspector, tern_parent(inspector->desk.world, selected));
    }
}

static void show_entities(Inspector *inspector, TernRect search, TernRect area)
{
    Kit *kit = &inspector->kit;
    Browser *browser = &inspector->browser;
    Outline *outline = &browser->outline;
    const TernRect footer = rect_inset(cut_bottom(&area, ROW), PAD, 0);
    bool changed = tern_kit_search(kit, SEARCH_ENTITIES, search, outline->search, sizeof outline->search,
                                   "Name, component or handle");
    browser->entities.offset = changed ? 0 : browser->entities.offset;
    refresh(inspector, changed, area.height);
    changed = false;
    follow_arrows(inspector, &changed);
    const TernRect rows = tern_kit_begin_scroll(kit, &browser->entities, area);
    const size_t first = (size_t)(browser->entities.offset / ROW);
    TernRect row = {rows.x, area.y - (browser->entities.offset - (float)first * ROW), rows.width, ROW};
    for (size_t i = first; i < outline->rows.count && row.y < area.y + area.height; i++) {
        show_entity(inspector, row, outline->rows.items[i], &changed);
        row.y += ROW;
    }
    tern_kit_end_scroll(kit, &browser->entities, (float)outline->rows.count * ROW);
    if (changed) {
        refresh(inspector, true, area.height);
    }
    browser->carried = kit->held[TERN_MOUSE_LEFT] ? browser->carried : (TernEntity){0, 0};
    tern_kit_text(kit, footer,
                  outline->search[0]
                      ? tern_hud_format(kit->hud, "%zu of %zu entities", outline->rows.count, outline->total)
                      : tern_hud_format(kit->hud, "%zu entities", outline->total),
                  INK_QUIET, TEXT_SMALL);
}

static int rank_of(const TernType *type)
{
    return (type->flags & (TERN_TYPE_PRESENTATION | TERN_TYPE_SERVICE) ? 2 : 0) + (tern_type_label(type) != type->name);
}

static int by_rank(const void *a, const void *b)
{
    const TernType *x = *(const TernType *const *)a, *y = *(const TernType *const *)b;
    return rank_of(x) != rank_of(y) ? rank_of(x) - rank_of(y) : strcmp(x->name, y->name);
}

static bool has_fields(const TernType *type)
{
    size_t i = 0;
    while (i < type->field_count && type->fields[i].type->kind == TERN_KIND_OPAQUE) {
        i++;
    }
    return i < type->field_count;
}

static void show_resources(Inspector *inspector, TernRect search, TernRect area)
{
    Kit *kit = &inspector->kit;
    Browser *browser = &inspector->browser;
    tern_kit_search(kit, SEARCH_ENTITIES + 2, search, browser->search, sizeof browser->search, "Search resources");
    TERN_ARRAY(const TernType *) types = {0};
    const TernType *type = NULL;
    for (size_t id = 0; (type = tern_type_at(id)) != NULL; id++) {
        if (has_fields(type) && tern_resource_get(inspector->desk.world, type) &&
            tern_text_matches(type->name, browser->search)) {
            tern_array_push(&types, type);
        }
    }
    if (types.count) {
        qsort((void *)types.items, types.count, sizeof *types.items, by_rank);
    }
    TernRect rows = tern_kit_begin_scroll(kit, &browser->resources, area);
    for (size_t i = 0; i < types.count; i++) {
        type = types.items[i];
        const bool selected = type == inspector->details.resource && is_none(inspector->desk.selected);
        const char *hint = tern_edit_forbids(type)                ? "read only"
                           : type->flags & TERN_TYPE_PRESENTATION ? "presentation"
                                                                  : "";
        if (tern_kit_item(kit, cut_top(&rows, ROW), tern_type_label(type), hint, selected)) {
            tern_inspector_select(inspector, (TernEntity){0, 0});
            inspector->details.resource = type;
        }
    }
    tern_kit_end_scroll(kit, &browser->resources, (float)types.count * ROW);
    tern_array_free(&types);
}

void tern_inspector_browser(Inspector *inspector, TernRect area)
{
    static const char *const names[TAB_COUNT] = {"Entities", "Resources", "Create"};
    Kit *kit = &inspector->kit;
    tern_kit_fill(kit, area, INK_PANEL, 0);
    TernRect tabs = cut_top(&area, ROW + 8);
    const float width = tern_floor(tabs.width / TAB_COUNT);
    for (Tab tab = 0; tab < TAB_COUNT; tab++) {
        TernRect rect = cut_left(&tabs, width);
        const bool current = tab == inspector->browser.tab;
        tern_kit_text(kit, rect, names[tab], current || tern_kit_over(kit, rect) ? INK_TEXT : INK_QUIET, TEXT_CENTER);
        tern_kit_mark(kit, names[tab], rect);
        if (tern_kit_clicked(kit, rect)) {
            inspector->browser.tab = tab;
            inspector->shelf.wares.count = 0;
        }
        tern_kit_fill(kit, cut_bottom(&rect, 2), current ? INK_ACCENT : INK_HEADER, 0);
    }
    const TernRect search = rect_inset(cut_top(&area, ROW + 12), PAD - 2, 6);
    if (inspector->browser.tab == TAB_ENTITIES) {
        show_entities(inspector, search, area);
    } else if (inspector->browser.tab == TAB_RESOURCES) {
        show_resources(inspector, search, area);
    } else {
        tern_inspector_shelf(inspector, search, area);
    }
}
