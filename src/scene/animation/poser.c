#include "poser.h"

#include "plan.h"

enum {
    SLICE_JOINTS = 1024, // Less work than this is not worth waking a thread for.
    JOINTS_PER_PLAN = 4, // What making a plan costs.
};

typedef struct Figure {
    TernEntity entity;
    const Rig *rig;
    TernPoseData pose;
} Figure;

struct Poser {
    TernArena memory; // Of `before`.
    TERN_ARRAY(PoseLists) before;
    TernMap before_by_entity;

    TERN_ARRAY(Figure) figures;
    TernMap figure_by_entity;
    TERN_ARRAY(TernTransformData) transforms;
    TERN_ARRAY(TernAffine) matrices;
    TERN_ARRAY(float) weights;
    bool wait;
};

Poser *tern_poser_create(void)
{
    return TERN_NEW(Poser);
}

void tern_poser_destroy(Poser *poser)
{
    tern_arena_free(&poser->memory);
    tern_array_free(&poser->before);
    tern_map_free(&poser->before_by_entity);
    tern_array_free(&poser->figures);
    tern_map_free(&poser->figure_by_entity);
    tern_array_free(&poser->transforms);
    tern_array_free(&poser->matrices);
    tern_array_free(&poser->weights);
    tern_free(poser);
}

void tern_poser_remember(TernPlacer *placer, const TernWorld *world, TernQuery *posed)
{
    Poser *poser = placer->poser;
    if (poser->before.count) {
        tern_arena_reset(&poser->memory);
        tern_map_clear(&poser->before_by_entity);
        poser->before.count = 0;
    }
    tern_each (Posed, row, posed) {
        PoseLists lists;
        if (tern_pose_lists(world, row.pose, &lists)) {
            lists.weights = tern_arena_copy(&poser->memory, lists.weights, lists.weight_count * sizeof *lists.weights);
            lists.nodes = tern_arena_copy(&poser->memory, lists.nodes, lists.node_count * sizeof *lists.nodes);
            lists.joints = tern_arena_copy(&poser->memory, lists.joints, lists.joint_count * sizeof *lists.joints);
            lists.morphs = tern_arena_copy(&poser->memory, lists.morphs, lists.morph_count * sizeof *lists.morphs);
            tern_map_set(&poser->before_by_entity, tern_entity_bits(row.id), poser->before.count);
            tern_array_push(&poser->before, lists);
        }
    }
}

static bool is_hidden(const TernPlacer *placer, const TernWorld *world, TernEntity entity)
{
    for (; placer->any_hidden && !tern_entity_is_null(entity); entity = tern_parent(world, entity)) {
        if (placer->slots.flags[slot_of(&placer->slots, entity)] & SLOT_HIDDEN) {
            return true;
        }
    }
    return false;
}

typedef struct Posing {
    const TernPlacer *placer;
    const TernWorld *world;
    float tick_seconds;
} Posing;

static void pose_figures(void *user, TernSlice slice)
{
    const Posing *posing = user;
    const TernPlacer *placer = posing->placer;
    const Poser *poser = placer->poser;
    Plan plan;
    for (size_t i = slice.begin; i < slice.end; i++) {
        Figure *figure = &poser->figures.items[i];
        Lag lag = {0};
        uint64_t before = 0;
        if (placer->back != 0 && slots_remember(&placer->slots, figure->entity)) {
            lag.ticks = placer->back;
            lag.seconds = placer->back * posing->tick_seconds;
            if (poser->before.count &&
                tern_map_get(&poser->before_by_entity, tern_entity_bits(figure->entity), &before)) {
                lag.before = poser->before.items[before];
            }
        }
        tern_plan_make(&plan, posing->world, figure->entity, figure->rig, &lag);
        tern_plan_pose(&plan, &figure->pose);
    }
}

static void share_out_memory(Poser *poser, size_t nodes, size_t weights)
{
    // One more, so that no array is null.
    tern_array_resize(&poser->transforms, nodes + 1);
    tern_array_resize(&poser->matrices, nodes + 1);
    tern_array_resize(&poser->weights, weights + 1);
    nodes = weights = 0;
    for (size_t i = 0; i < poser->figures.count; i++) {
        Figure *figure = &poser->figures.items[i];
        const TernModelData *model = figure->rig->model;
        figure->pose = (TernPoseData){poser->transforms.items + nodes, poser->weights.items + weights,
                                      poser->matrices.items + nodes, model->node_count, model->weight_count};
        nodes += model->node_count;
        weights += model->weight_count;
    }
}

void tern_poser_pose(TernPlacer *placer, const TernWorld *world, TernQuery *posed, float tick_seconds, bool wait)
{
    Poser *poser = placer->poser;
    if (poser->figures.count) {
        tern_map_clear(&poser->figure_by_entity);
        poser->figures.count = 0;
    }
    poser->wait = wait;
    RigCache cache = {.wait = wait};
    size_t nodes = 0, weights = 0;
    tern_each (Posed, row, posed) {
        const Rig *rig = is_hidden(placer, world, row.id) ? NULL : cached_rig(world, &cache, row.model);
        if (rig) {
            tern_map_set(&poser->figure_by_entity, tern_entity_bits(row.id), poser->figures.count);
            tern_array_push(&poser->figures, (Figure){.entity = row.id, .rig = rig});
            nodes += rig->model->node_count;
            weights += rig->model->weight_count;
        }
    }
    const size_t count = poser->figures.count;
    if (count) {
        share_out_memory(poser, nodes, weights);
        const size_t grain = SLICE_JOINTS / ((nodes + weights) / count + JOINTS_PER_PLAN) + 1;
        tern_parallel_for(world, count, grain, pose_figures, &(Posing){placer, world, tick_seconds});
    }
}

static const Figure *figure_of(const Poser *poser, TernEntity entity)
{
    uint64_t index = 0;
    return poser->figures.count && tern_map_get(&poser->figure_by_entity, tern_entity_bits(entity), &index)
               ? &poser->figures.items[index]
               : NULL;
}

void tern_poser_attach(TernPlacer *placer, const TernWorld *world, TernQuery *attached)
{
    RigCache cache = {.wait = placer->poser->wait};
    tern_each (Attached, row, attached) {
        const Figure *figure = figure_of(placer->poser, row.parent->entity);
        const Rig *rig =
            figure ? figure->rig : cached_rig(world, &cache, tern_get(world, row.parent->entity, TernModel));
        const uint32_t rank = rig ? first_index(tern_rig_named(rig, JOINT_NAMES, row.attachment->joint)) : NO_INDEX;
        const size_t slot = slot_of(&placer->slots, row.id);
        if (rank != NO_INDEX) {
            const TernAffine *matrices = figure ? figure->pose.matrices : rig->rest_matrices;
            const TernAffine offset = tern_transform_matrix(&row.attachment->offset);
            placer->slots.local[slot] = tern_affine_mul(&matrices[rig->joints[rank].node], &offset);
            // Stale, so that its own transform counts again if the next frame finds it let go.
            placer->slots.flags[slot] |= SLOT_FRESH | SLOT_STALE;
        }
    }
}

const TernPoseData *tern_drawn_pose(const TernDrawn *drawn, TernEntity entity)
{
    const Figure *figure = figure_of(drawn->placer->poser, entity);
    return figure ? &figure->pose : NULL;
}

size_t tern_drawn_poses(const TernDrawn *drawn, const TernEntity *entities, size_t count, const TernPoseData **poses)
{
    size_t posed = 0;
    for (size_t i = 0; i < count; i++) {
        poses[i] = tern_drawn_pose(drawn, entities[i]);
        posed += poses[i] != NULL;
    }
    return posed;
}
