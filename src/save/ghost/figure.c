#include "figure.h"
#include "pose.h"

#include <string.h>
#include <tern/scene/pose.h>

static TernTransform between(const uint32_t *from, const uint32_t *to, float share, bool exact)
{
    const TernTransform a = tern_ghost_transform_get(from, exact), b = tern_ghost_transform_get(to, exact);
    return (TernTransform){tern_vec3_lerp(a.position, b.position, share),
                           tern_quat_nlerp(a.rotation, b.rotation, share), tern_vec3_lerp(a.scale, b.scale, share)};
}

static uint8_t multiply(uint8_t a, uint8_t b)
{
    return (uint8_t)((a * b + 127) / 255);
}

static void dress(TernModel *model, const TernGhostShowOptions *show, const uint32_t *figure)
{
    TernColor8 own;
    memcpy(&own, &figure[FIGURE_TINT], sizeof own);
    const TernColor8 tint = show->tint;
    model->tint = (TernColor8){multiply(own.r, tint.r), multiply(own.g, tint.g), multiply(own.b, tint.b),
                               multiply(own.a, tint.a)};
    model->asset.id =
        show->model.id ? show->model.id : (uint64_t)figure[FIGURE_MODEL_HIGH] << 32 | figure[FIGURE_MODEL_LOW];
    model->unlit = (figure[FIGURE_FLAGS] & FIGURE_UNLIT) != 0;
}

static void bend(TernWorld *world, TernPose *pose, const uint32_t *from, const uint32_t *to, float share)
{
    const uint32_t nodes = from[FIGURE_NODES], weights = from[FIGURE_WEIGHTS];
    if (tern_list_count(&pose->nodes) != nodes || tern_list_count(&pose->weights) != weights) {
        tern_pose_clear(world, pose);
        tern_list_append(world, &pose->nodes.list, NULL, nodes, sizeof(TernTransform));
        tern_list_append(world, &pose->weights.list, NULL, weights, sizeof(float));
    }
    size_t at = FIGURE_FIRST_NODE;
    TernTransform *transforms = tern_list_items(world, &pose->nodes);
    for (uint32_t i = 0; i < nodes; i++, at += TRANSFORM_WORDS) {
        transforms[i] = between(from + at, to + at, share, false);
    }
    float *morphs = tern_list_items(world, &pose->weights);
    for (uint32_t i = 0; i < weights; i++, at++) {
        morphs[i] = tern_lerp(tern_ghost_fixed_get(from[at]), tern_ghost_fixed_get(to[at]), share);
    }
}

void tern_ghost_figure_move(TernWorld *world, TernEntity entity, const TernGhostShowOptions *show, const uint32_t *from,
                            const uint32_t *to, float share)
{
    const bool shown = from && from[FIGURE_FLAGS] & FIGURE_SHOWN;
    tern_entity_enable(world, entity, TERN_TYPE(TernHidden), !shown);
    TernTransform *transform = tern_edit(world, entity, TernTransform);
    TernModel *model = tern_edit(world, entity, TernModel);
    if (!shown || !transform || !model) {
        return;
    }
    if (!to || memcmp(from, to, FIGURE_TINT * sizeof *from) != 0) {
        to = from;
    }
    *transform = between(from + FIGURE_PLACE, to + FIGURE_PLACE, share, true);
    dress(model, show, from);
    if (!from[FIGURE_NODES] && !from[FIGURE_WEIGHTS]) {
        tern_remove(world, entity, TernPose);
        return;
    }
    if (!tern_has(world, entity, TernPose)) {
        tern_set(world, entity, (TernPose));
    }
    bend(world, tern_edit(world, entity, TernPose), from, to, share);
}
