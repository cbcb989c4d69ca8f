#include "kinds.h"

#include <string.h>
#include <tern/save/prefab.h>

SpaceKinds space_kinds(const TernWorld *world)
{
    const SpaceCatalogue *catalogue = tern_resource(world, SpaceCatalogue);
    return catalogue ? (SpaceKinds){tern_list_items(world, &catalogue->kinds), tern_list_count(&catalogue->kinds)}
                     : (SpaceKinds){NULL, 0};
}

static int lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

const SpaceKind *space_kind_named(SpaceKinds kinds, const char *name)
{
    for (size_t k = 0; k < kinds.count; k++) {
        const char *own = kinds.items[k].name;
        size_t i = 0;
        while (own[i] && lower_case(own[i]) == lower_case(name[i])) {
            i++;
        }
        if (!own[i] && !name[i]) {
            return &kinds.items[k];
        }
    }
    return NULL;
}

bool space_kind_is_staged(const SpaceKind *kind)
{
    return kind->thrust > 0 || kind->decoupler || kind->canopy > 0;
}

float space_kind_skin(const SpaceKind *kind, float height)
{
    return tern_lerp(kind->bottom_radius, kind->top_radius, tern_clamp(height / kind->part.height + 0.5f, 0, 1));
}

bool space_copy_name(char to[SPACE_NAME_SIZE], const char *from)
{
    const size_t whole = strlen(from);
    size_t length = TERN_MIN(whole, (size_t)SPACE_NAME_SIZE - 1);
    while (length > 0 && ((unsigned char)from[length] & 0xc0u) == 0x80u) {
        length--;
    }
    memmove(to, from, length);
    memset(to + length, 0, SPACE_NAME_SIZE - length);
    return length == whole;
}

static void spawn_node(TernWorld *world, const SpaceNode *node, TernEntity part)
{
    const TernEntity entity = tern_spawn(world, copy(TernTransform, node->transform), (TernParent, .entity = part));
    if (node->model.id) {
        tern_set(world, entity, (TernModel, .asset = node->model));
    }
    if (node->shape != TERN_SHAPE_AUTO) {
        // Blender's cube, cylinder and sphere reach 1 m from their middle.
        tern_set(world, entity,
                 (TernCollider, .shape = node->shape, .size = {2, 2, 2}, .radius = 1, .length = 2, .asset = node->hull,
                  .friction = node->friction));
    }
    if (node->thruster.thrust > 0 && node->rcs) {
        tern_set(world, entity, copy(SpaceThruster, node->thruster), (SpaceRcs));
    } else if (node->thruster.thrust > 0) {
        tern_set(world, entity, copy(SpaceThruster, node->thruster), (SpaceEngine, .gimbal = node->gimbal));
    }
}

TernEntity space_kind_spawn(TernWorld *world, const SpaceKind *kind, TernEntity parent, TernTransform at)
{
    if (kind->prefab.id) {
        return tern_spawn_prefab(world, kind->prefab, copy(TernTransform, at), (TernParent, .entity = parent));
    }
    const TernEntity part =
        tern_spawn(world, copy(SpacePart, kind->part), copy(TernTransform, at), (TernParent, .entity = parent));
    if (kind->capacity > 0) {
        tern_set(world, part, (SpaceTank, .capacity = kind->capacity));
    }
    if (kind->helm) {
        tern_set(world, part, (SpaceHelm, .torque = kind->torque));
    }
    if (kind->decoupler) {
        tern_set(world, part, (SpaceDecoupler, .impulse = kind->impulse));
    }
    if (kind->canopy > 0) {
        tern_set(world, part, (SpaceParachute, .drag_area = kind->canopy));
    }
    if (kind->fin.area > 0) {
        tern_set(world, part, copy(SpaceFin, kind->fin));
    }
    for (size_t i = 0; i < tern_list_count(&kind->nodes); i++) {
        spawn_node(world, &tern_list_items(world, &kind->nodes)[i], part);
    }
    return part;
}
