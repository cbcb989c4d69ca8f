// From entities to a ghost's pose.
#include "ghost.h"

#include <string.h>
#include <tern/scene/animation.h>

static TernTransform place_of(const TernWorld *world, TernEntity entity, TernEntity space)
{
    const TernTransform *own = tern_get(world, entity, TernTransform);
    if (own && tern_entity_equal(tern_parent(world, entity), space)) {
        return *own;
    }
    TernAffine matrix = tern_world_transform(world, entity);
    if (!tern_entity_is_null(space)) {
        const TernAffine outer = tern_world_transform(world, space), inverse = tern_affine_inverse(&outer);
        matrix = tern_affine_mul(&inverse, &matrix);
    }
    TernTransform place;
    tern_affine_to_trs(&matrix, &place.position, &place.rotation, &place.scale);
    return place;
}

// Null if the model is at rest or cannot be read.
static const TernModelData *posed_model(const TernWorld *world, TernEntity entity)
{
    const TernModel *model = tern_get(world, entity, TernModel);
    return model && model->asset.id && tern_has(world, entity, TernPose) ? tern_asset_model(world, model->asset) : NULL;
}

static const TernPoseData *sample(TernGhost *ghost, const TernWorld *world, TernEntity entity)
{
    const TernModelData *model = posed_model(world, entity);
    if (!model) {
        return NULL;
    }
    TernPoseData *pose = NULL;
    for (size_t i = 0; i < ghost->samples.count; i++) {
        TernPoseData *known = ghost->samples.items[i];
        pose = known->node_count == model->node_count && known->weight_count == model->weight_count ? known : pose;
    }
    if (!pose) {
        pose = tern_pose_data_create(model);
        tern_array_push(&ghost->samples, pose);
    }
    return tern_sample_pose(world, entity, pose) ? pose : NULL;
}

static void note_model(TernGhost *ghost, const TernWorld *world, TernAsset asset)
{
    for (size_t i = 0; i < ghost->models.count; i++) {
        if (ghost->models.items[i].id == asset.id) {
            return;
        }
    }
    const char *path = asset.id > TERN_QUAD.id ? tern_asset_name(world, asset) : NULL;
    if (path) {
        tern_ghost_add_model(ghost, path, asset.id);
    }
}

static void put_nodes(uint32_t *words, const TernPoseData *pose)
{
    for (size_t i = 0; i < pose->node_count; i++, words += TRANSFORM_WORDS) {
        const TernTransformData *node = &pose->transforms[i];
        tern_ghost_transform_put(words, (TernTransform){node->position, node->rotation, node->scale}, false);
    }
    for (size_t i = 0; i < pose->weight_count; i++) {
        words[i] = tern_ghost_fixed_put(pose->weights[i]);
    }
}

// An absent figure has no model.
static bool add_figure(TernGhost *ghost, const TernWorld *world, const TernModel *model, TernTransform place,
                       const TernPoseData *pose)
{
    uint32_t head[FIGURE_FIRST_NODE] = {0};
    if (model) {
        note_model(ghost, world, model->asset);
        head[FIGURE_FLAGS] = FIGURE_SHOWN | (model->unlit ? FIGURE_UNLIT : 0);
        head[FIGURE_MODEL_LOW] = (uint32_t)model->asset.id;
        head[FIGURE_MODEL_HIGH] = (uint32_t)(model->asset.id >> 32);
        head[FIGURE_NODES] = pose ? pose->node_count : 0;
        head[FIGURE_WEIGHTS] = pose ? pose->weight_count : 0;
        memcpy(&head[FIGURE_TINT], &model->tint, sizeof model->tint);
        tern_ghost_transform_put(head + FIGURE_PLACE, place, true);
    }
    const size_t start = ghost->pose.count, end = start + figure_words(head);
    if (end > MAX_POSE_WORDS) {
        return tern_set_error("a ghost's figures may have at most %d nodes together", MAX_POSE_WORDS / TRANSFORM_WORDS);
    }
    tern_array_resize(&ghost->pose, end);
    memcpy(ghost->pose.items + start, head, sizeof head);
    if (pose) {
        put_nodes(ghost->pose.items + start + FIGURE_FIRST_NODE, pose);
    }
    return true;
}

static bool add_entity(TernGhost *ghost, const TernWorld *world, TernEntity entity)
{
    if (!tern_alive(world, entity) || !tern_visible(world, entity)) {
        return add_figure(ghost, world, NULL, (TernTransform){0}, NULL);
    }
    const TernModel model = tern_enabled(world, entity, TernModel) ? *tern_get(world, entity, TernModel)
                                                                   : (TernModel){TERN_DEFAULTS(TernModel)};
    return add_figure(ghost, world, &model, place_of(world, entity, ghost->desc.relative_to),
                      sample(ghost, world, entity));
}

// Takes the lock, which end_pose gives back.
static bool begin_pose(TernGhost *ghost, size_t figures)
{
    ghost_lock(ghost)->pose.count = 0;
    tern_array_push(&ghost->pose, ghost->cuts);
    return figures <= MAX_FIGURES || tern_set_error("a ghost may have at most %d figures", MAX_FIGURES);
}

static bool end_pose(TernGhost *ghost, const TernWorld *world, bool ok)
{
    const TernTime *time = tern_resource(world, TernTime);
    const TernOptions *options = tern_resource(world, TernOptions);
    TERN_ASSERT(time && options, "a ghost is recorded in an app's world, which has a clock");
    ok = ok && tern_ghost_add_pose(ghost, time->tick, (uint32_t)options->tick_rate);
    ghost->sequence += ok;
    ghost_unlock(ghost);
    return ok;
}

bool tern_ghost_record(TernGhost *ghost, const TernWorld *world, const TernEntity *entities, size_t count)
{
    // A thread that waits for a model may run other systems meanwhile, so it must not hold the lock.
    for (size_t i = 0; i < count; i++) {
        posed_model(world, entities[i]);
    }
    bool ok = begin_pose(ghost, count);
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_entity(ghost, world, entities[i]);
    }
    return end_pose(ghost, world, ok);
}

bool tern_ghost_record_parts(TernGhost *ghost, const TernWorld *world, const TernGhostPart *parts, size_t count)
{
    bool ok = begin_pose(ghost, count);
    for (size_t i = 0; ok && i < count; i++) {
        const TernModel model = TERN_VALUE(TernModel, .asset = parts[i].model);
        ok = add_figure(ghost, world, model.asset.id ? &model : NULL, parts[i].place, NULL);
    }
    return end_pose(ghost, world, ok);
}
