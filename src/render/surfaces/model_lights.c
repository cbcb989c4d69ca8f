// Hands over the lights that are part of models.
#include "surfaces.h"

#include <math.h>

static void offer(Renderer *renderer, const Model *model, TernEntity entity, const TernAffine *matrix)
{
    const TernPoseData *pose = tern_drawn_pose(tern_resource(renderer->world, TernDrawn), entity);
    const bool posed = pose && pose->node_count == model->node_count;
    // A model is lit the same at any scale of its entity.
    const float scale = cbrtf(tern_abs(tern_affine_determinant(matrix)));
    for (size_t i = 0; i < model->lights.count; i++) {
        const NodeLight *at = &model->lights.items[i];
        const TernAffine to_world = tern_affine_mul(matrix, posed ? &pose->matrices[at->node] : &at->rest);
        TernLightData light = at->light;
        light.range *= scale;
        light.intensity *= light.kind == TERN_LIGHT_DATA_DIRECTIONAL ? 1 : scale * scale;
        tern_lights_add_from_model(renderer, entity, &light, &to_world);
    }
}

void tern_surfaces_offer_lights(Renderer *renderer)
{
    const Roster *roster = &renderer->surfaces->roster;
    bool any = false;
    for (size_t b = 0; b < roster->batches.count; b++) {
        any |= roster->batches.items[b].live && roster->batches.items[b].model->lights.count > 0;
    }
    for (size_t s = 0; any && s < roster->stretches.count; s++) {
        const Stretch *stretch = &roster->stretches.items[s];
        for (size_t i = 0, row = stretch->first_row; i < stretch->count; i++, row++) {
            const uint32_t batch = stretch->uniform ? stretch->batch : roster->row_batches.items[row];
            const Model *model = batch != NO_BATCH ? roster->batches.items[batch].model : NULL;
            if (model && model->lights.count > 0) {
                offer(renderer, model, stretch->entities[i], roster->matrices.items[row]);
            } else if (stretch->uniform) {
                break;
            }
        }
    }
}
