// What the user asks for, as edits.
#include "desk.h"

#include "space.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <tern/io/files.h>
#include <tern/save/prefab.h>
#include <tern/save/scene.h>
#include <tern/save/value.h>

// A copy of a component or resource to change, with lists of its own.
typedef struct Draft {
    char *value;
    void *site;
} Draft;

static const void *live_value(const Desk *desk, const Place *place)
{
    return is_none(place->entity) ? tern_resource_get(desk->world, place->type)
                                  : tern_entity_get(desk->world, place->entity, place->type);
}

static char *site_in(const Desk *desk, const Place *place, char *value)
{
    for (int i = 0; i < place->last; i++) {
        TernList list;
        memcpy(&list, value + place->offsets[i], sizeof list);
        value = tern_list_data(desk->world, list);
    }
    return value + place->offsets[place->last];
}

static bool open_draft(Desk *desk, const Place *place, Draft *draft)
{
    const void *live = live_value(desk, place);
    if (!live) {
        tern_desk_say(desk, false, "The %s has gone", place->type->name);
        return false;
    }
    draft->value = tern_realloc_aligned(NULL, 0, place->type->size, TERN_MAX(place->type->alignment, sizeof(void *)));
    memcpy(draft->value, live, place->type->size);
    tern_value_clone(desk->world, place->type, draft->value);
    draft->site = site_in(desk, place, draft->value);
    return true;
}

static void close_draft(Desk *desk, const Place *place, Draft *draft)
{
    tern_value_free(desk->world, place->type, draft->value);
    tern_free_aligned(draft->value);
}

static bool commit(Desk *desk, const Place *place, Draft *draft)
{
    const bool fine = tern_desk_do(
        desk, &(Edit){.verb = EDIT_SET, .entity = place->entity, .type = place->type, .value = draft->value});
    close_draft(desk, place, draft);
    return fine;
}

const void *tern_desk_read(const Desk *desk, const Place *place)
{
    const void *live = live_value(desk, place);
    return live ? site_in(desk, place, (char *)live) : NULL;
}

bool tern_desk_write(Desk *desk, const Place *place, const void *bytes, size_t size)
{
    const void *live = tern_desk_read(desk, place);
    if (live && memcmp(live, bytes, size) == 0) {
        return true;
    }
    Draft draft;
    if (!open_draft(desk, place, &draft)) {
        return false;
    }
    memcpy(draft.site, bytes, size);
    return commit(desk, place, &draft);
}

bool tern_desk_parse(Desk *desk, const char *name, const TernType *type, const char *text, void *value)
{
    char *plain = tern_text_copy(text);
    for (char *comma = strchr(plain, ','); comma; comma = strchr(comma, ',')) {
        *comma = '.';
    }
    TernYaml *node = tern_yaml_parse(name, plain, strlen(plain));
    bool fine = tern_yaml_text(node) ? tern_value_read(NULL, node, type, value)
                                     : tern_set_error("%s: expected a number, not \"%.60s\"", name, text);
    if (fine && type->kind == TERN_KIND_FLOAT &&
        !isfinite(type->size == sizeof(float) ? (double)*(float *)value : *(double *)value)) {
        fine = tern_set_error("%s: the number must be finite", name);
    }
    tern_yaml_destroy(node);
    tern_free(plain);
    return fine || tern_desk_say(desk, false, "%s", tern_error());
}

bool tern_desk_write_string(Desk *desk, const Place *place, const char *text)
{
    Draft draft;
    if (!open_draft(desk, place, &draft)) {
        return false;
    }
    tern_string_set(desk->world, draft.site, text);
    return commit(desk, place, &draft);
}

bool tern_desk_append(Desk *desk, const Place *list, const TernType *element)
{
    Draft draft;
    if (!open_draft(desk, list, &draft)) {
        return false;
    }
    tern_list_append(desk->world, draft.site, element->defaults, 1, element->size);
    return commit(desk, list, &draft);
}

bool tern_desk_erase(Desk *desk, const Place *list, const TernType *element, size_t index)
{
    Draft draft;
    if (!open_draft(desk, list, &draft)) {
        return false;
    }
    tern_list_splice(desk->world, draft.site, element, index, 1);
    return commit(desk, list, &draft);
}

bool tern_desk_rename(Desk *desk, TernEntity entity, const char *name)
{
    if (!name[0]) {
        return !tern_has(desk->world, entity, TernName) ||
               tern_desk_do(desk, &(Edit){.verb = EDIT_REMOVE, .entity = entity, .type = TERN_TYPE(TernName)});
    }
    const TernName value = {tern_string(desk->world, name)};
    const bool fine =
        tern_desk_do(desk, &(Edit){.verb = EDIT_SET, .entity = entity, .type = TERN_TYPE(TernName), .value = &value});
    tern_value_free(desk->world, TERN_TYPE(TernName), &value);
    return fine;
}

static bool set_transform(Desk *desk, TernEntity entity, const TernTransform *transform)
{
    return tern_desk_do(
        desk, &(Edit){.verb = EDIT_SET, .entity = entity, .type = TERN_TYPE(TernTransform), .value = transform});
}

// What a tick works out from a stand-in's place goes along at once, so that a move shows in a pause too.
static bool carry_transform(Desk *desk, TernEntity entity, const TernTransform *from, const TernTransform *to)
{
    const TernTransform *own = tern_get(desk->world, entity, TernTransform);
    if (!own || !is_none(tern_parent(desk->world, entity))) {
        return true;
    }
    const TernQuat turn = tern_quat_mul(to->rotation, tern_quat_inverse(from->rotation));
    const TernVec3 offset = tern_quat_rotate(turn, tern_vec3_sub(own->position, from->position));
    return set_transform(desk, entity,
                         &(TernTransform){tern_vec3_add(to->position, offset),
                                          tern_quat_normalize(tern_quat_mul(turn, own->rotation)), own->scale});
}

bool tern_desk_move(Desk *desk, TernEntity entity, const TernTransform *transform)
{
    Place place = {.entity = entity};
    const TernInspectorPlacing *placing = tern_space_placing(desk->world, entity, &place.type);
    if (!placing) {
        place.type = TERN_TYPE(TernTransform);
        return tern_desk_write(desk, &place, transform, sizeof *transform);
    }
    Draft draft;
    if (!open_draft(desk, &place, &draft)) {
        return false;
    }
    const TernTransform from = placing->get(desk->world, draft.value);
    placing->set(desk->world, draft.value, transform);
    const TernTransform to = placing->get(desk->world, draft.value);
    if (memcmp(draft.value, live_value(desk, &place), place.type->size) == 0) {
        close_draft(desk, &place, &draft);
        return true;
    }
    tern_desk_begin(desk);
    const bool fine = commit(desk, &place, &draft) && carry_transform(desk, entity, &from, &to);
    tern_desk_end(desk);
    return fine;
}

bool tern_desk_reparent(Desk *desk, TernEntity entity, TernEntity parent)
{
    const TernAffine own = tern_world_transform(desk->world, entity), above = tern_world_transform(desk->world, parent);
    const TernAffine inverse = tern_affine_inverse(&above), local = tern_affine_mul(&inverse, &own);
    TernTransform transform;
    tern_affine_to_trs(&local, &transform.position, &transform.rotation, &transform.scale);
    const bool moves = tern_has(desk->world, entity, TernTransform) && tern_affine_determinant(&above) != 0;
    tern_desk_begin(desk);
    const bool fine = tern_desk_do(desk, &(Edit){.verb = EDIT_PARENT, .entity = entity, .parent = parent}) &&
                      (!moves || set_transform(desk, entity, &transform));
    tern_desk_end(desk);
    return fine;
}

bool tern_desk_place(Desk *desk, const Edit *create, TernVec3 point)
{
    tern_desk_begin(desk);
    bool fine = tern_desk_do(desk, create);
    if (fine) {
        const TernTransform *own = tern_get(desk->world, desk->selected, TernTransform);
        TernTransform transform = own ? *own : TERN_VALUE(TernTransform);
        const TernBounds bounds = tern_space_bounds(desk->world, desk->selected);
        point.y += tern_bounds_is_empty(bounds) ? 0 : transform.position.y - bounds.min.y;
        transform.position = point;
        fine = set_transform(desk, desk->selected, &transform);
    }
    tern_desk_end(desk);
    return fine;
}

bool tern_desk_save(Desk *desk, TernEntity root, const char *path)
{
    return tern_scene_save(desk->world, root, path) ? tern_desk_say(desk, true, "Saved %s", path)
                                                    : tern_desk_say(desk, false, "%s", tern_error());
}
