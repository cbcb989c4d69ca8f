// The controls for single values: numbers, vectors, rotations, colours, text, enums, assets and entities.
#include "panels.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef union Number {
    float single;
    double wide;
    uint64_t bits;
} Number;

const void *tern_slot_value(const Form *form, const Slot *slot)
{
    return tern_desk_read(&form->inspector->desk, &slot->place);
}

const TernType *tern_type_unwrapped(const TernType *type)
{
    while (type->kind == TERN_KIND_STRUCT && type->field_count == 1 && type->fields[0].count == 1 &&
           type->fields[0].offset == 0 && type->fields[0].type->kind != TERN_KIND_OPAQUE &&
           type != TERN_TYPE(TernAsset)) {
        type = type->fields[0].type;
    }
    return type;
}

// Any struct of numbers called x, y and so on, a game's own too.
static bool is_vector(const TernType *type)
{
    bool fits = type->field_count >= 2 && type->field_count <= 4 && type != TERN_TYPE(TernQuat);
    for (size_t i = 0; fits && i < type->field_count; i++) {
        const TernField *field = &type->fields[i];
        const TernTypeKind kind = tern_type_unwrapped(field->type)->kind;
        fits = field->name[0] == "xyzw"[i] && !field->name[1] && field->count == 1 &&
               (kind == TERN_KIND_FLOAT || kind == TERN_KIND_INT || kind == TERN_KIND_UINT);
    }
    return fits;
}

bool tern_slot_is_simple(const TernType *type)
{
    return type->kind != TERN_KIND_LIST &&
           (!type->field_count || type->kind != TERN_KIND_STRUCT || is_vector(type) || type == TERN_TYPE(TernQuat) ||
            type == TERN_TYPE(TernColor) || type == TERN_TYPE(TernColor8) || type == TERN_TYPE(TernAsset));
}

static void put(Form *form, const Slot *slot, const void *bytes, size_t size)
{
    tern_desk_write(&form->inspector->desk, &slot->place, bytes, size);
}

// As many digits as the box has room for.
static const char *shorten(Kit *kit, double value, float width)
{
    static const char *const formats[] = {"%.6g", "%.5g", "%.4g", "%.3g", "%.2g", "%.1g"};
    if (fabs(value) == (double)__FLT_MAX__) {
        return value > 0 ? "max" : "-max";
    }
    const double near = fabs(value) < 1 && (fabs(value) >= 1e-3 || width < 100) ? round(value * 1e4) / 1e4 : value;
    const char *text = "";
    for (size_t i = 0; i < TERN_COUNT(formats); i++) {
        text = tern_kit_decimal(kit, formats[i], near + 0.0);
        if ((float)strlen(text) * 7.4f + 4 <= width || (strchr(text, 'e') && i >= 4)) {
            break;
        }
    }
    return text;
}

// `step` is 0 for one that suits the value.
static bool edit_real(Form *form, const Slot *slot, TernRect rect, Number *number, NumberField field)
{
    Kit *kit = &form->inspector->kit;
    const bool single = slot->type->size == sizeof(float);
    field.value = single ? (double)number->single : number->wide;
    field.shown = shorten(kit, field.value, rect.width);
    field.exact = tern_kit_decimal(kit, single ? "%.7g" : "%.15g", field.value);
    if (field.step == 0) {
        field.step =
            fabs(field.value) < 10 || !isfinite(field.value) ? 0.01 : pow(10, floor(log10(fabs(field.value))) - 2);
    }
    tern_kit_mark(kit, slot->path, rect);
    if (!tern_kit_number(kit, slot->id, rect, &field)) {
        return false;
    }
    if (field.typed) {
        return tern_desk_parse(&form->inspector->desk, slot->path, slot->type, field.typed, number);
    }
    if (single) {
        number->single = (float)fmax(fmin(field.value, (double)__FLT_MAX__), -(double)__FLT_MAX__);
    } else {
        number->wide = field.value;
    }
    return isfinite(field.value);
}

static uint64_t read_whole(const TernType *type, const unsigned char *value)
{
    uint64_t bits = type->kind != TERN_KIND_UINT && value[type->size - 1] >> 7 ? UINT64_MAX : 0;
    memcpy(&bits, value, type->size);
    return bits;
}

static void show_whole(Form *form, const Slot *slot, TernRect rect, Ink stripe)
{
    Kit *kit = &form->inspector->kit;
    const bool is_signed = slot->type->kind != TERN_KIND_UINT;
    uint64_t bits = read_whole(slot->type, tern_slot_value(form, slot));
    const char *text =
        is_signed ? tern_hud_format(kit->hud, "%" PRId64, (int64_t)bits) : tern_hud_format(kit->hud, "%" PRIu64, bits);
    NumberField field = {text, text, is_signed ? (double)(int64_t)bits : (double)bits, .step = 0.25, .stripe = stripe};
    tern_kit_mark(kit, slot->path, rect);
    if (!tern_kit_number(kit, slot->id, rect, &field) ||
        (field.typed && !tern_desk_parse(&form->inspector->desk, slot->path, slot->type, field.typed, &bits))) {
        return;
    }
    if (!field.typed) {
        // Past 2^53 a double would lose the low bits, so such numbers are only typed.
        const double span = ldexp(1, (int)TERN_MIN(8 * slot->type->size - is_signed, 53));
        if (fabs(kit->drag_start) > span) {
            return;
        }
        bits = (uint64_t)(int64_t)fmax(fmin(round(field.value), span - 1), is_signed ? -span : 0);
    }
    put(form, slot, &bits, slot->type->size);
}

static Slot part_of(Form *form, const Slot *slot, size_t index)
{
    const TernField *field = &slot->type->fields[index];
    Slot part = {slot->place, tern_type_unwrapped(field->type),
                 tern_hud_format(form->inspector->kit.hud, "%s.%s", slot->path, field->name),
                 id_in(slot->id, field->name), 0};
    part.place.offsets[part.place.last] += field->offset;
    return part;
}

static TernRect column(TernRect rect, size_t index, size_t count)
{
    const float width = (rect.width + 3) / (float)count;
    return (TernRect){tern_round(rect.x + (float)index * width), rect.y, tern_floor(width - 3), rect.height};
}

static void show_real(Form *form, const Slot *slot, TernRect rect, Ink stripe)
{
    Number number = {0};
    memcpy(&number, tern_slot_value(form, slot), slot->type->size);
    if (edit_real(form, slot, rect, &number, (NumberField){.stripe = stripe})) {
        put(form, slot, &number, slot->type->size);
    }
}

static void show_vector(Form *form, const Slot *slot, TernRect rect)
{
    for (size_t i = 0; i < slot->type->field_count; i++) {
        const Slot part = part_of(form, slot, i);
        (part.type->kind == TERN_KIND_FLOAT ? show_real : show_whole)(
            form, &part, column(rect, i, slot->type->field_count), axis_ink(i));
    }
}

static void show_rotation(Form *form, const Slot *slot, TernRect rect)
{
    Details *details = &form->inspector->details;
    TernQuat turn;
    memcpy(&turn, tern_slot_value(form, slot), sizeof turn);
    const bool known = turn.x == details->turn.x && turn.y == details->turn.y && turn.z == details->turn.z &&
                       turn.w == details->turn.w;
    const TernVec3 angles =
        known ? details->degrees : tern_vec3_scale(tern_quat_to_euler(turn), 1 / TERN_DEGREES(1.0f));
    float degrees[3] = {angles.x, angles.y, angles.z};
    tern_kit_tip(&form->inspector->kit, rect, "Pitch, yaw and roll, in degrees");
    for (size_t i = 0; i < 3; i++) {
        const Slot part = part_of(form, slot, i);
        Number number = {.single = tern_round(degrees[i] * 1000) / 1000};
        if (edit_real(form, &part, column(rect, i, 3), &number, (NumberField){.step = 0.5, .stripe = axis_ink(i)})) {
            degrees[i] = number.single;
            details->degrees = tern_vec3(degrees[0], degrees[1], degrees[2]);
            details->turn = tern_quat_from_euler(tern_vec3_scale(details->degrees, TERN_DEGREES(1.0f)));
            put(form, slot, &details->turn, sizeof turn);
        }
    }
}

static void show_color(Form *form, const Slot *slot, TernRect rect)
{
    Kit *kit = &form->inspector->kit;
    const bool bytes = slot->type == TERN_TYPE(TernColor8);
    const void *value = tern_slot_value(form, slot);
    TernColor color = bytes ? tern_color_unpack(*(const TernColor8 *)value) : *(const TernColor *)value;
    TernColor8 packed = tern_color_pack(color);
    const TernRect swatch = cut_left(&rect, bytes ? 56 : 20);
    const Ink ink = (Ink)packed.r << 24 | (Ink)packed.g << 16 | (Ink)packed.b << 8 | packed.a;
    cut_left(&rect, 3);
    tern_kit_fill(kit, swatch, ink | 0xff, 3);
    tern_kit_fill(
        kit,
        (TernRect){swatch.x + 2, swatch.y + swatch.height - 4, (swatch.width - 4) * (1 - tern_clamp(color.a, 0, 1)), 2},
        INK_QUIET, 0);
    tern_kit_frame(kit, swatch, tern_kit_over(kit, swatch) ? INK_TEXT : 0xffffff30u, 3);
    tern_kit_mark(kit, slot->path, swatch);
    if (tern_kit_clicked(kit, swatch)) {
        tern_popup_open_color(kit, slot->id, swatch, color);
    }
    if (tern_popup_color(kit, slot->id, &color)) {
        packed = tern_color_pack(color);
        put(form, slot, bytes ? (void *)&packed : &color, slot->type->size);
    }
    if (!bytes) {
        show_vector(form, slot, rect);
        return;
    }
    const char *hex =
        packed.a == 255 ? tern_hud_format(kit->hud, "#%06x", ink >> 8) : tern_hud_format(kit->hud, "#%08x", ink);
    const char *typed = tern_kit_field(kit, slot->id, rect, hex, "");
    if (typed && tern_desk_parse(&form->inspector->desk, slot->path, slot->type, typed + (typed[0] == '#'), &packed)) {
        put(form, slot, &packed, sizeof packed);
    }
}

static void show_text(Form *form, const Slot *slot, TernRect rect)
{
    Kit *kit = &form->inspector->kit;
    Desk *desk = &form->inspector->desk;
    const void *value = tern_slot_value(form, slot);
    const char *text = slot->chars ? tern_hud_format(kit->hud, "%.*s", (int)slot->chars, (const char *)value)
                                   : tern_string_get(desk->world, *(const TernString *)value);
    const bool whole = strlen(text) < LINE_BYTES && !strchr(text, '\n');
    const char *typed = tern_kit_field(kit, slot->id, rect, text, "empty");
    if (typed && !whole) {
        tern_desk_say(desk, false, "%s: a field edits one line of up to %d bytes", slot->path, LINE_BYTES - 1);
    } else if (typed && !slot->chars) {
        tern_desk_write_string(desk, &slot->place, typed);
    } else if (typed && strlen(typed) >= slot->chars) {
        tern_desk_say(desk, false, "%s holds up to %zu bytes, not %zu", slot->path, slot->chars - 1, strlen(typed));
    } else if (typed) {
        char *padded = tern_alloc(slot->chars);
        put(form, slot, memcpy(padded, typed, strlen(typed) + 1), slot->chars);
        tern_free(padded);
    }
}

// Without what all members begin with, up to an underscore.
static const char *member_label(const TernType *type, const char *name)
{
    size_t shared = 0;
    for (size_t at = 0; name[at] && type->member_count > 1; at++) {
        for (size_t i = 0; i < type->member_count; i++) {
            if (type->members[i].name[at] != name[at]) {
                return name + shared;
            }
        }
        shared = name[at] == '_' ? at + 1 : shared;
    }
    return name + shared;
}

static void show_enum(Form *form, const Slot *slot, TernRect rect)
{
    Kit *kit = &form->inspector->kit;
    const TernType *type = slot->type;
    const int value = (int)(int64_t)read_whole(type, tern_slot_value(form, slot));
    const char *name = tern_enum_name(type, value);
    if (tern_kit_dropdown(kit, rect, name ? member_label(type, name) : tern_hud_format(kit->hud, "%d", value),
                          INK_TEXT)) {
        tern_popup_open(kit, slot->id, rect, NULL);
        for (size_t i = 0; i < type->member_count; i++) {
            const TernEnumMember member = type->members[i];
            tern_popup_offer(kit, member_label(type, member.name), member.value == value ? "now" : "",
                             (uint32_t)member.value);
        }
    }
    const Choice *choice = tern_popup_answer(kit, slot->id);
    if (choice) {
        put(form, slot, &choice->value, type->size);
    }
}

static void show_asset(Form *form, const Slot *slot, TernRect rect)
{
    Kit *kit = &form->inspector->kit;
    Desk *desk = &form->inspector->desk;
    TernAsset asset = *(const TernAsset *)tern_slot_value(form, slot);
    const char *name = asset.id ? tern_asset_name(desk->world, asset) : "none";
    name = name ? name : tern_hud_format(kit->hud, "id %" PRIu64, asset.id);
    tern_kit_tip(kit, rect, name);
    if (tern_kit_dropdown(kit, rect, name, asset.id ? INK_TEXT : INK_FAINT)) {
        tern_popup_open(kit, slot->id, rect, "a file");
        tern_popup_offer(kit, "none", "", 0);
        for (size_t i = 0; (asset = tern_asset_at(desk->world, i)).id; i++) {
            name = tern_asset_name(desk->world, asset);
            tern_popup_offer(kit, name ? name : "", "", asset.id);
        }
    }
    const Choice *choice = tern_popup_answer(kit, slot->id);
    if (!choice) {
        return;
    }
    const char *file = tern_hud_format(kit->hud, "%.*s", (int)strcspn(choice->label, "#"), choice->label);
    if (choice->value != UINT64_MAX) {
        put(form, slot, &(TernAsset){choice->value}, sizeof asset);
    } else if (tern_files_find(tern_asset_files(desk->world), file, NULL)) {
        asset = tern_asset(desk->world, choice->label);
        put(form, slot, &asset, sizeof asset);
    } else {
        tern_desk_say(desk, false, "%s: there is no file %s", slot->path, file);
    }
}

static void offer_entities(Inspector *inspector, bool simulated)
{
    Outline all = {.hidden = inspector->camera.entity, .flat = true};
    tern_outline_build(&all, inspector->desk.world);
    tern_popup_offer(&inspector->kit, "none", "", 0);
    for (size_t i = 0; i < all.rows.count; i++) {
        const TernEntity entity = all.rows.items[i].entity;
        char label[LABEL_SIZE], handle[LABEL_SIZE];
        if (!simulated || tern_entity_is_simulated(entity)) {
            tern_popup_offer(&inspector->kit, tern_entity_label(inspector->desk.world, entity, label),
                             tern_entity_handle(entity, handle), tern_entity_bits(entity));
        }
    }
    tern_outline_free(&all);
}

bool tern_form_entity(Form *form, uint64_t id, TernRect rect, TernEntity *entity, bool simulated)
{
    Kit *kit = &form->inspector->kit;
    const TernWorld *world = form->inspector->desk.world;
    const bool alive = tern_alive(world, *entity);
    char label[LABEL_SIZE], handle[LABEL_SIZE];
    if (alive) {
        const TernRect go = cut_right(&rect, ROW);
        tern_kit_tip(kit, go, "Select it");
        if (tern_kit_button(kit, go, "→", BUTTON_FLAT)) {
            tern_inspector_select(form->inspector, *entity);
        }
    }
    const char *text = is_none(*entity) ? "none"
                                        : tern_hud_format(kit->hud, "%s  %s",
                                                          alive ? tern_entity_label(world, *entity, label) : "gone",
                                                          tern_entity_handle(*entity, handle));
    if (tern_kit_dropdown(kit, rect, text, alive ? INK_TEXT : is_none(*entity) ? INK_FAINT : INK_ERROR)) {
        tern_popup_open(kit, id, rect, NULL);
        offer_entities(form->inspector, simulated);
    }
    const Choice *choice = tern_popup_answer(kit, id);
    if (choice) {
        *entity = (TernEntity){(uint32_t)choice->value, (uint32_t)(choice->value >> 32)};
    }
    return choice != NULL;
}

static void show_entity(Form *form, const Slot *slot, TernRect rect)
{
    TernEntity entity = *(const TernEntity *)tern_slot_value(form, slot);
    if (tern_form_entity(form, slot->id, rect, &entity,
                         !(slot->place.type->flags & TERN_TYPE_PRESENTATION) &&
                             tern_entity_is_simulated(slot->place.entity))) {
        put(form, slot, &entity, sizeof entity);
    }
}

static void show_struct(Form *form, const Slot *slot, TernRect rect)
{
    if (is_vector(slot->type)) {
        show_vector(form, slot, rect);
    } else if (slot->type == TERN_TYPE(TernQuat)) {
        show_rotation(form, slot, rect);
    } else if (slot->type == TERN_TYPE(TernAsset)) {
        show_asset(form, slot, rect);
    } else if (slot->type->field_count) {
        show_color(form, slot, rect);
    } else {
        tern_kit_text(&form->inspector->kit, rect, "not reflected", INK_FAINT, 0);
    }
}

void tern_slot_show(Form *form, const Slot *slot, TernRect rect)
{
    Kit *kit = &form->inspector->kit;
    tern_kit_mark(kit, slot->path, rect);
    switch (slot->chars ? TERN_KIND_STRING : slot->type->kind) {
    case TERN_KIND_BOOL: {
        const bool on = *(const unsigned char *)tern_slot_value(form, slot) != 0;
        if (tern_kit_checkbox(kit, rect, on)) {
            put(form, slot, &(bool){!on}, sizeof on);
        }
        break;
    }
    case TERN_KIND_CHAR:
    case TERN_KIND_INT:
    case TERN_KIND_UINT:
        show_whole(form, slot, rect, 0);
        break;
    case TERN_KIND_FLOAT:
        show_real(form, slot, rect, 0);
        break;
    case TERN_KIND_ENUM:
        show_enum(form, slot, rect);
        break;
    case TERN_KIND_ENTITY:
        show_entity(form, slot, rect);
        break;
    case TERN_KIND_STRING:
        show_text(form, slot, rect);
        break;
    default:
        show_struct(form, slot, rect);
    }
}
