#include "states.h"

TernRenderState tern_state_merge(const TernRenderState *own, const TernRenderState *inherited)
{
    if (!own || !inherited) {
        return own ? *own : inherited ? *inherited : (TernRenderState){0};
    }
    TernRenderState state = *own;
#define INHERIT(field) state.field = state.field != 0 ? state.field : inherited->field
    INHERIT(shader.id);
    INHERIT(layers);
    INHERIT(order);
    INHERIT(shading);
    INHERIT(blending);
    INHERIT(cast_shadows);
    INHERIT(receive_shadows);
    INHERIT(fog);
    INHERIT(two_sided);
    INHERIT(depth_test);
    INHERIT(depth_write);
    INHERIT(wireframe);
    INHERIT(depth_bias);
#undef INHERIT
    return state;
}

static const TernRenderState *resolved_at(const States *states, size_t place)
{
    const uint32_t number = states->nearest.items[place];
    return number ? &states->resolved.items[number - 1] : NULL;
}

static void find_places(States *states, const TernHierarchy *tree)
{
    tern_map_clear(&states->places);
    for (size_t i = 0; i < tree->count; i++) {
        if (tree->parents[i] != TERN_NO_PARENT) {
            tern_map_set(&states->places, tern_entity_bits(tree->entities[tree->parents[i]]), tree->parents[i]);
        }
    }
    states->version = tree->version + 1;
}

void tern_states_update(States *states, const TernWorld *world)
{
    const TernHierarchy tree = tern_hierarchy(world);
    const TernRenderState *const *own = tern_hierarchy_get(world, TernRenderState);
    states->any = false;
    states->resolved.count = 0;
    tern_array_resize(&states->nearest, tree.count);
    for (size_t i = 0; i < tree.count; i++) {
        const uint32_t parent = tree.parents[i];
        states->nearest.items[i] = parent == TERN_NO_PARENT ? 0 : states->nearest.items[parent];
        states->any |= states->nearest.items[i] != 0;
        if (own[i] && tern_enabled(world, tree.entities[i], TernRenderState)) {
            const TernRenderState state = tern_state_merge(own[i], resolved_at(states, i));
            tern_array_push(&states->resolved, state);
            states->nearest.items[i] = (uint32_t)states->resolved.count;
        }
    }
    if (states->any && states->version != tree.version + 1) {
        find_places(states, &tree);
    }
}

const TernRenderState *tern_states_below(const States *states, TernEntity parent)
{
    uint64_t place = 0;
    return states->any && tern_map_get(&states->places, tern_entity_bits(parent), &place) ? resolved_at(states, place)
                                                                                          : NULL;
}

TernRenderState tern_surfaces_state_of(const Renderer *renderer, TernEntity entity)
{
    TernRenderState state = {0};
    for (; !tern_entity_is_null(entity); entity = tern_parent(renderer->world, entity)) {
        if (tern_enabled(renderer->world, entity, TernRenderState)) {
            state = tern_state_merge(&state, tern_get(renderer->world, entity, TernRenderState));
        }
    }
    state.layers = state.layers ? state.layers : 1;
    return state;
}

void tern_states_free(States *states)
{
    tern_array_free(&states->resolved);
    tern_array_free(&states->nearest);
    tern_map_free(&states->places);
}
