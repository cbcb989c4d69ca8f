// The panel of the selected entity or resource.
#include "panels.h"

#include <string.h>
#include <tern/save/prefab.h>

static bool can_add(const TernWorld *world, TernEntity entity, const TernType *type, const TernBitset *known)
{
    return tern_type_find(type->name) == type && type != TERN_TYPE(TernParent) && type != TERN_TYPE(TernName) &&
           !tern_edit_forbids(type) && !type->destroy && !(type->flags & TERN_TYPE_HAS_OPAQUE) &&
           (type->field_count || !type->size) && !strchr(type->name, '(') && !tern_entity_has(world, entity, type) &&
           !tern_resource_get(world, type) && tern_bitset_has(known, type->id);
}

static void offer_components(Inspector *inspector, TernEntity entity)
{
    const TernWorld *world = inspector->desk.world;
    const TernType *type = NULL;
    TernBitset known = {0};
    tern_find_components(world, &known);
    for (size_t id = 0; (type = tern_type_at(id)) != NULL; id++) {
        if (can_add(world, entity, type, &known)) {
            const char *origin = tern_type_label(type) == type->name ? "game" : "";
            tern_popup_offer(&inspector->kit, tern_type_label(type),
                             type->flags & TERN_TYPE_PRESENTATION ? "presentation" : origin, id);
        }
    }
    tern_popup_sort(&inspector->kit);
    tern_bitset_free(&known);
}

static const char *declared_at(Kit *kit, const TernType *type)
{
    const char *file = type->file ? type->file : "", *slash = strrchr(file, '/');
    return tern_hud_format(kit->hud, "%s, %zu bytes, declared in %s:%d", type->name, type->size,
                           slash ? slash + 1 : file, type->line);
}

static void show_component(Form *form, TernEntity entity, const TernType *type)
{
    Kit *kit = &form->inspector->kit;
    Desk *desk = &form->inspector->desk;
    const bool enabled = tern_entity_enabled(desk->world, entity, type);
    const char *label = tern_type_label(type);
    Details *details = &form->inspector->details;
    if (details->added == type) {
        details->added = NULL;
        details->scroll.offset += form->rest.y - kit->clips[kit->clip].y;
    }
    cut_top(&form->rest, 4);
    TernRect bar = cut_top(&form->rest, ROW + 2);
    tern_kit_fill(kit, bar, INK_HEADER, 0);
    tern_kit_tip(kit, bar, declared_at(kit, type));
    cut_right(&bar, 4);
    const TernRect cross = rect_inset(cut_right(&bar, ROW), 1, 2), check = cut_right(&bar, ROW - 2);
    tern_kit_tip(kit, cross, "Remove this component");
    tern_kit_tip(kit, check, "Enabled. Queries take a disabled component to be absent");
    tern_kit_mark(kit, tern_hud_format(kit->hud, "Remove %s", label), cross);
    if (tern_kit_checkbox(kit, check, enabled)) {
        tern_desk_do(desk, &(Edit){.verb = enabled ? EDIT_DISABLE : EDIT_ENABLE, .entity = entity, .type = type});
    }
    if (tern_kit_button(kit, cross, "×", BUTTON_FLAT) &&
        tern_desk_do(desk, &(Edit){.verb = EDIT_REMOVE, .entity = entity, .type = type})) {
        return;
    }
    cut_left(&bar, PAD - 2);
    const bool open = type->field_count && tern_form_fold(form, type->name_hash, bar, true);
    cut_left(&bar, 14);
    tern_kit_text(kit, bar, label,
                  !enabled                               ? INK_FAINT
                  : type->flags & TERN_TYPE_PRESENTATION ? INK_FRAMES
                                                         : INK_TEXT,
                  TEXT_BOLD);
    if (open) {
        cut_top(&form->rest, 3);
        tern_form_fields(form, entity, type);
    }
}

static void show_components(Form *form, TernEntity entity)
{
    Kit *kit = &form->inspector->kit;
    Desk *desk = &form->inspector->desk;
    TernEntity parent = tern_parent(desk->world, entity);
    const TernRect room = tern_form_row(form, "parent", 0);
    tern_kit_mark(kit, "parent", room);
    if (tern_form_entity(form, id_in(tern_entity_bits(entity), "parent"), room, &parent, true)) {
        tern_desk_reparent(desk, entity, parent);
    }
    const TernType *type = NULL;
    for (size_t i = 0; (type = tern_entity_type_at(desk->world, entity, i)) != NULL; i++) {
        if (strncmp(type->name, "feature(", 8) == 0) {
            const char *owner = tern_hud_format(kit->hud, "%.*s", (int)strlen(type->name) - 9, type->name + 8);
            tern_kit_text(kit, rect_inset(tern_form_row(form, "feature", 0), 6, 0), owner, INK_QUIET, 0);
        }
    }
    // The transform, then the game's own, then the engine's.
    for (int pass = 0; pass < 3; pass++) {
        for (size_t i = 0; (type = tern_entity_type_at(desk->world, entity, i)) != NULL; i++) {
            const int rank = type == TERN_TYPE(TernTransform) ? 0 : tern_type_label(type) == type->name ? 1 : 2;
            if (rank == pass && !strchr(type->name, '(') && type != TERN_TYPE(TernParent) &&
                type != TERN_TYPE(TernName)) {
                show_component(form, entity, type);
            }
        }
    }
}

static void show_title(Inspector *inspector, TernRect title, TernEntity entity)
{
    Kit *kit = &inspector->kit;
    Desk *desk = &inspector->desk;
    char label[LABEL_SIZE], handle[LABEL_SIZE];
    const bool simulated = tern_entity_is_simulated(entity);
    const char *tag =
        tern_hud_format(kit->hud, "%s%s", simulated ? "" : "presentation  ", tern_entity_handle(entity, handle));
    const TernRect corner = cut_right(&title, tern_kit_measure(kit, tag, 0) + PAD);
    tern_kit_text(kit, corner, tag, simulated ? INK_QUIET : INK_FRAMES, TEXT_RIGHT);
    tern_kit_tip(kit, corner,
                 simulated ? "Its handle, as in a save"
                           : "Frames made it, and may overwrite an edit. It is in no scene or replay");
    const TernName *name = tern_get(desk->world, entity, TernName);
    tern_kit_mark(kit, "name", title);
    const char *typed = tern_kit_field(kit, id_in(tern_entity_bits(entity), "name"), title,
                                       name ? tern_string_get(desk->world, name->text) : "",
                                       tern_entity_label(desk->world, entity, label));
    if (typed) {
        tern_desk_rename(desk, entity, typed);
    }
}

static void show_footer(Inspector *inspector, TernRect footer, TernEntity entity)
{
    Kit *kit = &inspector->kit;
    Desk *desk = &inspector->desk;
    const uint64_t adding = id_in(tern_entity_bits(entity), "add"), saving = id_in(tern_entity_bits(entity), "save");
    const TernRect save = cut_right(&footer, 116);
    cut_right(&footer, 4);
    if (tern_kit_button(kit, footer, "Add component…", 0)) {
        tern_popup_open(kit, adding, footer, NULL);
        offer_components(inspector, entity);
    }
    if (tern_kit_button(kit, save, "Save as prefab…", 0)) {
        tern_popup_open(kit, saving, save, "save here");
        tern_inspector_offer_path(inspector, "prefab");
    }
    const Choice *choice = tern_popup_answer(kit, adding);
    if (choice &&
        tern_desk_do(desk, &(Edit){.verb = EDIT_SET, .entity = entity, .type = tern_type_at((size_t)choice->value)})) {
        inspector->details.added = tern_type_at((size_t)choice->value);
    }
    choice = tern_popup_answer(kit, saving);
    if (choice) {
        tern_desk_save(desk, entity, choice->label);
    }
}

static void show_help(Kit *kit, TernRect area)
{
    static const char *const lines[][2] = {{"Click", "select"},
                                           {"W  E  R", "move, turn, scale"},
                                           {"Control + drag", "snap"},
                                           {"Right drag", "look; W A S D Q E fly"},
                                           {"Middle drag", "pan"},
                                           {"Alt + drag", "circle"},
                                           {"Wheel", "nearer, farther"},
                                           {"F", "go to the selection"},
                                           {"Space", "pause"},
                                           {",   .", "a step back, forward"},
                                           {"G", "play with the panels open"},
                                           {"F12", "close"}};
    tern_kit_text(kit, cut_top(&area, 3 * ROW), "Nothing is selected", INK_QUIET, TEXT_CENTER);
    for (size_t i = 0; i < TERN_COUNT(lines); i++) {
        TernRect row = cut_top(&area, ROW);
        tern_kit_text(kit, cut_left(&row, row.width * 0.4f), lines[i][0], INK_QUIET, TEXT_RIGHT);
        tern_kit_text(kit, rect_inset(row, 12, 0), lines[i][1], 0x6f788affu, 0);
    }
}

void tern_inspector_details(Inspector *inspector, TernRect area)
{
    Kit *kit = &inspector->kit;
    Details *details = &inspector->details;
    const TernEntity entity = tern_inspector_selected(inspector);
    const TernType *resource = is_none(entity) ? details->resource : NULL;
    tern_kit_fill(kit, area, INK_PANEL, 0);
    if (is_none(entity) && !(resource && tern_resource_get(inspector->desk.world, resource))) {
        tern_kit_push_clip(kit, area);
        show_help(kit, area);
        tern_kit_pop_clip(kit);
        return;
    }
    const TernRect title = rect_inset(cut_top(&area, ROW + 14), PAD - 2, 6);
    if (resource) {
        const char *reason = tern_edit_forbids(resource);
        tern_kit_text(kit, rect_inset(title, 4, 0), resource->name,
                      resource->flags & TERN_TYPE_PRESENTATION ? INK_FRAMES : INK_TEXT, TEXT_BOLD);
        tern_kit_text(kit, title, reason ? "read only" : "", INK_QUIET, TEXT_RIGHT);
        tern_kit_tip(kit, title,
                     reason ? tern_hud_format(kit->hud, "%s %s", resource->name, reason) : declared_at(kit, resource));
    } else {
        show_title(inspector, title, entity);
        show_footer(inspector, rect_inset(cut_bottom(&area, ROW + 14), PAD - 2, 6), entity);
    }
    Form form = {inspector, tern_kit_begin_scroll(kit, &details->scroll, area)};
    const float top = form.rest.y;
    if (resource) {
        tern_form_fields(&form, entity, resource);
    } else {
        show_components(&form, entity);
    }
    tern_kit_end_scroll(kit, &details->scroll, form.rest.y - top + PAD);
}
