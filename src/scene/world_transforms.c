// World transforms inside the simulation.
#include "compose.h"
#include "scene.h"
#include "spans.h"

TERN_QUERY(Moved, entity(id), changed(TernTransform));
TERN_QUERY(Adopted, entity(id), changed(TernParent));
TERN_QUERY(Asking, entity(id), added(TernWorldTransform));
TERN_QUERY(Kept, with(TernWorldTransform));

// Working memory, which carries nothing from one tick to the next.
typedef struct Scratch {
    TernBitset marks; // By entity index.
    TERN_ARRAY(uint32_t) trees;
    TERN_ARRAY(void *) outputs;
    TERN_ARRAY(const void *) inputs;
    TERN_ARRAY(TernAffine) spare; // For members that have no TernWorldTransform.
} Scratch;

static void destroy_scratch(void *value)
{
    Scratch *scratch = *(Scratch **)value;
    tern_bitset_free(&scratch->marks);
    tern_array_free(&scratch->trees);
    tern_array_free(&scratch->outputs);
    tern_array_free(&scratch->inputs);
    tern_array_free(&scratch->spare);
    tern_free(scratch);
}

TERN_RESOURCE(TernTransformScratch, service, destroy(destroy_scratch), opaque(Scratch *, scratch));

typedef struct Pass {
    const TernWorld *world;
    Scratch *scratch;
    TernHierarchy hierarchy;
} Pass;

static const TernTransform at_rest = {TERN_DEFAULTS(TernTransform)};

static void mark(Scratch *scratch, const TernEntity *entities, size_t count)
{
    TernBitset *marks = &scratch->marks;
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = entities[i].index;
        if (index / 64 < marks->word_count) {
            marks->words[index / 64] |= (uint64_t)1 << index % 64;
        } else {
            tern_bitset_set(marks, index);
        }
    }
}

static size_t mark_all(Scratch *scratch, TernQuery *query)
{
    size_t count = 0;
    TernQueryCursor cursor;
    for (tern_query_begin(query, &cursor); tern_query_next(&cursor);) {
        mark(scratch, cursor.batch.entities, cursor.batch.count);
        count += cursor.batch.count;
    }
    tern_query_end(&cursor);
    return count;
}

static void update_tree(const Pass *pass, size_t begin, size_t end)
{
    const void **inputs = pass->scratch->inputs.items;
    void **outputs = pass->scratch->outputs.items;
    tern_entity_get_many(pass->world, pass->hierarchy.entities + begin, end - begin, TERN_TYPE(TernTransform),
                         inputs + begin);
    Composition work;
    work.count = 0;
    work.blend = false;
    for (size_t i = begin; i < end; i++) {
        outputs[i] = outputs[i] ? outputs[i] : &pass->scratch->spare.items[i];
        compose_add(&work, NULL, inputs[i] ? inputs[i] : &at_rest, outputs[i]);
    }
    tern_compose(&work);
    for (size_t i = begin + 1; i < end; i++) {
        compose_with_parent(outputs[pass->hierarchy.parents[i]], outputs[i], outputs[i]);
    }
}

static void update_trees(void *user, TernSlice slice)
{
    const Pass *pass = user;
    for (size_t i = slice.begin; i < slice.end; i++) {
        const uint32_t tree = pass->scratch->trees.items[i];
        update_tree(pass, pass->hierarchy.trees[tree], pass->hierarchy.trees[tree + 1]);
    }
}

// Lists the trees that have a marked member, finds where their results go, and returns how many members they have.
static size_t choose_trees(TernWorld *world, Scratch *scratch, const TernHierarchy *hierarchy)
{
    size_t members = 0;
    scratch->trees.count = 0;
    for (uint32_t tree = 0; tree < hierarchy->tree_count; tree++) {
        const size_t begin = hierarchy->trees[tree], end = hierarchy->trees[tree + 1];
        size_t i = begin;
        while (i < end && !tern_bitset_has(&scratch->marks, hierarchy->entities[i].index)) {
            i++;
        }
        if (i < end) {
            tern_array_push(&scratch->trees, tree);
            tern_entity_edit_many(world, hierarchy->entities + begin, end - begin, TERN_TYPE(TernWorldTransform),
                                  scratch->outputs.items + begin);
            members += end - begin;
        }
    }
    return members;
}

// Entities that became roots, or lost their transform, without that counting as a move.
static void update_loners(TernWorld *world, const TernEntity *entities, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        TernWorldTransform *kept = tern_edit(world, entities[i], TernWorldTransform);
        if (kept && tern_entity_is_null(tern_parent(world, entities[i]))) {
            kept->matrix = tern_world_transform(world, entities[i]);
        }
    }
}

TERN_SYSTEM(tree_transforms, world(world), res(TernTransformScratch, memory), lookup(TernTransform),
            write_lookup(TernWorldTransform), query(Kept, kept), query(Moved, moved), query(Adopted, adopted),
            query(Asking, asking), removed(TernParent, freed, freed_count), removed(TernTransform, bare, bare_count))
{
    if (tern_query_count(kept) == 0) {
        return;
    }
    update_loners(world, freed, freed_count);
    update_loners(world, bare, bare_count);
    Pass pass = {world, memory->scratch, tern_hierarchy(world)};
    Scratch *scratch = pass.scratch;
    if (pass.hierarchy.count == 0) {
        return;
    }
    mark(scratch, freed, freed_count);
    mark(scratch, bare, bare_count);
    if (freed_count + bare_count + mark_all(scratch, moved) + mark_all(scratch, adopted) + mark_all(scratch, asking)) {
        tern_array_resize(&scratch->inputs, pass.hierarchy.count);
        tern_array_resize(&scratch->outputs, pass.hierarchy.count);
        tern_array_resize(&scratch->spare, pass.hierarchy.count);
        const size_t members = choose_trees(world, scratch, &pass.hierarchy);
        tern_parallel_for(world, scratch->trees.count, slice_grain(scratch->trees.count, members), update_trees, &pass);
        tern_bitset_clear(&scratch->marks);
    }
}

static void compose_roots(const TernTransform *transforms, TernWorldTransform *kept, size_t count)
{
    Composition work;
    work.count = 0;
    work.blend = false;
    for (size_t i = 0; i < count; i++) {
        compose_add(&work, NULL, &transforms[i], &kept[i].matrix);
    }
    tern_compose(&work);
}

TERN_SYSTEM(moved_roots, count(count), read(TernTransform, transforms), write(TernWorldTransform, kept),
            changed(TernTransform), without(TernParent))
{
    compose_roots(transforms, kept, count);
}

TERN_SYSTEM(new_roots, count(count), read(TernTransform, transforms), write(TernWorldTransform, kept),
            added(TernWorldTransform), without(TernParent))
{
    compose_roots(transforms, kept, count);
}

bool tern_world_transforms_setup(TernApp *app)
{
    tern_set_resource(tern_app_world(app), (TernTransformScratch, .scratch = TERN_NEW(Scratch)));
    return tern_add_set(app, "world_transforms", .stage = TERN_POST_UPDATE) &&
           tern_add_system(app, new_roots, .sets = {"world_transforms"}) &&
           tern_add_system(app, moved_roots, .sets = {"world_transforms"}, .after = {"scene/new_roots"},
                           .grain = SPAN_ROWS) &&
           tern_add_system(app, tree_transforms, .sets = {"world_transforms"}, .after = {"scene/moved_roots"});
}

static TernAffine local_matrix(const TernWorld *world, TernEntity entity)
{
    const TernTransform *transform = tern_get(world, entity, TernTransform);
    return tern_transform_matrix(transform ? transform : &at_rest);
}

// Multiplies from the root down, as the trees do, so that both give the same bits. A long chain is done in stretches.
TernAffine tern_world_transform(const TernWorld *world, TernEntity entity)
{
    TernEntity chain[512];
    size_t length = 0;
    do {
        chain[length++] = entity;
        entity = tern_parent(world, entity);
    } while (!tern_entity_is_null(entity) && length < TERN_COUNT(chain));

    TernAffine matrix =
        tern_entity_is_null(entity) ? local_matrix(world, chain[--length]) : tern_world_transform(world, entity);
    while (length > 0) {
        const TernAffine local = local_matrix(world, chain[--length]);
        matrix = tern_affine_mul(&matrix, &local);
    }
    return matrix;
}
