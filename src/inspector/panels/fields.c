// A reflected value as rows: its fields, and the structs, arrays and lists among them.
#include "panels.h"

#include <string.h>

enum {
    INDENT = 12,
    FEW_ITEMS = 4, // So many show without being asked for.
};

static void show(Form *form, const Slot *outer, const char *label, int depth);

static TernRect label_room(const Form *form, TernRect *row, int depth)
{
    TernRect label = cut_left(row, tern_round(form->rest.width * 0.37f));
    cut_left(&label, (float)(PAD + INDENT * (depth + 1)));
    return label;
}

TernRect tern_form_row(Form *form, const char *label, int depth)
{
    Kit *kit = &form->inspector->kit;
    TernRect row = cut_top(&form->rest, ROW);
    TernRect room = label_room(form, &row, depth);
    cut_right(&room, 2);
    tern_kit_text(kit, room, label, 0xaab2c2ffu, 0);
    cut_right(&row, PAD - 2);
    return rect_inset(row, 0, 1);
}

bool tern_form_fold(Form *form, uint64_t id, TernRect rect, bool open_by_default)
{
    Kit *kit = &form->inspector->kit;
    TernMap *flipped = &form->inspector->details.flipped;
    if (tern_kit_clicked(kit, rect) && !tern_map_remove(flipped, id)) {
        tern_map_set(flipped, id, 0);
    }
    const bool open = tern_map_get(flipped, id, NULL) != open_by_default;
    tern_kit_chevron(kit, cut_left(&rect, INDENT), open, INK_QUIET);
    return open;
}

static bool is_in_view(const Form *form)
{
    return tern_kit_shows(&form->inspector->kit, (TernRect){form->rest.x, form->rest.y, form->rest.width, ROW});
}

// Folds are known by their path, so they stay as they are from one entity to the next.
static bool heading(Form *form, const Slot *slot, const char *label, int depth, bool open, TernRect *room)
{
    TernRect row = {form->rest.x, form->rest.y, form->rest.width, ROW};
    TernRect handle = label_room(form, &row, depth);
    handle.x -= INDENT;
    handle.width += INDENT;
    *room = tern_form_row(form, label, depth);
    tern_kit_mark(&form->inspector->kit, slot->path, handle);
    return tern_form_fold(form, tern_hash_text(slot->path), handle, open);
}

static size_t list_count(const Form *form, const Slot *list)
{
    return ((const TernList *)tern_slot_value(form, list))->count;
}

// Items that are out of view and closed take no work, so an array may be very long.
static void show_items(Form *form, const Slot *whole, const Slot *first, size_t count, int depth)
{
    Kit *kit = &form->inspector->kit;
    const bool is_list = whole->type->kind == TERN_KIND_LIST && whole != first;
    const bool simple = tern_slot_is_simple(tern_type_unwrapped(first->type));
    for (size_t i = 0; i < count; i++) {
        if (simple && !is_in_view(form)) {
            cut_top(&form->rest, ROW);
            continue;
        }
        Slot item = *first;
        item.place.offsets[item.place.last] += i * item.type->size;
        item.path = tern_hud_format(kit->hud, "%s[%zu]", whole->path, i);
        item.id = tern_hash_combine(whole->id, i);
        const TernRect cross = {form->rest.x + form->rest.width * 0.37f - ROW, form->rest.y + 1, ROW - 2, ROW - 2};
        if (is_list && is_in_view(form)) {
            tern_kit_tip(kit, cross, "Remove this item");
            const bool pressed = tern_kit_button(kit, cross, "×", BUTTON_FLAT);
            tern_kit_mark(kit, tern_hud_format(kit->hud, "Remove %s", item.path), cross);
            if (pressed && tern_desk_erase(&form->inspector->desk, &whole->place, item.type, i)) {
                return;
            }
        }
        show(form, &item, item.path + strlen(whole->path), depth);
    }
}

static void show_array(Form *form, const Slot *slot, const char *label, size_t count, int depth)
{
    Kit *kit = &form->inspector->kit;
    TernRect room;
    const bool open = heading(form, slot, label, depth, count <= FEW_ITEMS && tern_slot_is_simple(slot->type), &room);
    tern_kit_text(kit, room, tern_hud_format(kit->hud, "%zu × %s", count, tern_type_label(slot->type)), INK_FAINT, 0);
    show_items(form, slot, slot, open ? count : 0, depth + 1);
}

static void show_list(Form *form, const Slot *slot, const char *label, int depth)
{
    Kit *kit = &form->inspector->kit;
    TernRect room;
    const bool open = heading(form, slot, label, depth, true, &room);
    const TernRect plus = cut_right(&room, 40);
    if (tern_kit_button(kit, plus, "Add", 0)) {
        tern_desk_append(&form->inspector->desk, &slot->place, slot->type->element);
    }
    tern_kit_mark(kit, tern_hud_format(kit->hud, "Add to %s", slot->path), plus);
    const size_t count = list_count(form, slot);
    tern_kit_text(kit, room, tern_hud_format(kit->hud, "%zu × %s", count, tern_type_label(slot->type->element)),
                  INK_FAINT, 0);
    if (open && slot->place.last + 1 < MAX_PLACE_DEPTH) {
        Slot first = {slot->place, slot->type->element, slot->path, slot->id, 0};
        first.place.offsets[++first.place.last] = 0;
        show_items(form, slot, &first, count, depth + 1);
    }
}

static void show_fields(Form *form, const Slot *slot, int depth)
{
    for (size_t i = 0; i < slot->type->field_count; i++) {
        const TernField *field = &slot->type->fields[i];
        Slot part = {
            slot->place, field->type, tern_hud_format(form->inspector->kit.hud, "%s.%s", slot->path, field->name),
            id_in(slot->id, field->name), field->type->kind == TERN_KIND_CHAR && field->count > 1 ? field->count : 0};
        part.place.offsets[part.place.last] += field->offset;
        if (field->type->kind == TERN_KIND_OPAQUE) {
            continue;
        }
        if (field->count > 1 && !part.chars) {
            show_array(form, &part, field->name, field->count, depth);
        } else {
            show(form, &part, field->name, depth);
        }
    }
}

static void show(Form *form, const Slot *outer, const char *label, int depth)
{
    Kit *kit = &form->inspector->kit;
    Slot inner = *outer, *slot = &inner;
    inner.type = tern_type_unwrapped(outer->type);
    const TernType *type = slot->type;
    if (!is_in_view(form) && (tern_slot_is_simple(type) ||
                              (type->kind != TERN_KIND_LIST &&
                               !tern_map_get(&form->inspector->details.flipped, tern_hash_text(slot->path), NULL)))) {
        cut_top(&form->rest, ROW);
        return;
    }
    tern_kit_tip(kit, (TernRect){form->rest.x, form->rest.y, form->rest.width, ROW},
                 tern_hud_format(kit->hud, "%s: %s", slot->path, outer->type->name));
    TernRect room;
    if (tern_slot_is_simple(type)) {
        tern_slot_show(form, slot, tern_form_row(form, label, depth));
    } else if (type->kind == TERN_KIND_LIST) {
        show_list(form, slot, label, depth);
    } else {
        const bool open = heading(form, slot, label, depth, false, &room);
        tern_kit_text(kit, room, tern_type_label(type), INK_FAINT, 0);
        if (open) {
            show_fields(form, slot, depth + 1);
        }
    }
}

void tern_form_fields(Form *form, TernEntity entity, const TernType *type)
{
    const Slot slot = {{.entity = entity, .type = type},
                       type,
                       tern_type_label(type),
                       tern_hash_combine(tern_entity_bits(entity), type->name_hash),
                       0};
    show_fields(form, &slot, 0);
}
