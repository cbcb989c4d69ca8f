// Draws the sun's cascades.
#include "lights.h"

void tern_sun_shadows_draw(Renderer *renderer, View *view, LightBlock *block, const Sun *sun, TernInterval depths)
{
    const TernQuality preset = renderer->quality.preset;
    const TernVec4 lens = view->block.lens;
    const CascadeDesc desc = {
        .to_sun = sun->toward,
        .eye = view->cull.eye,
        .forward = tern_vec3_scale(unpadded(view->block.back), -1),
        .half_size = {lens.x, lens.y},
        .orthographic = view->block.back.w > 0,
        .nearest = tern_max(depths.min, lens.z),
        .farthest = tern_min(depths.max, lens.w),
        .distance = sun->shadow_distance,
        .most = preset == TERN_QUALITY_LOW ? 3 : MAX_CASCADES,
        .texels = preset == TERN_QUALITY_LOW ? 1024 : 2048,
    };
    const Cascades cascades = tern_cascades_fit(&desc);
    const TernTexture maps = tern_scratch_target(renderer, &(TernTextureDesc){.width = desc.texels,
                                                                              .height = desc.texels,
                                                                              .format = TERN_FORMAT_DEPTH16,
                                                                              .kind = TERN_TEXTURE_ARRAY,
                                                                              .layers = desc.most,
                                                                              .label = "sun shadows"});
    if (cascades.count == 0 || !maps.generation) {
        return;
    }
    for (int i = 0; i < cascades.count; i++) {
        const Cascade *cascade = &cascades.list[i];
        const Casters casters = {
            .to_clip = tern_cascade_to_clip(&cascades, i), .clamp_depth = true, .depth_bias = 2, .slope_depth_bias = 1};
        if (!tern_gfx_set_targets(renderer->gfx, &(TernTargets){.depth = {maps, i, 0}})) {
            return;
        }
        tern_gfx_clear_parts(renderer->gfx, &(TernClear){.parts = TERN_CLEAR_DEPTH, .depth = 1});
        tern_surfaces_draw_casters(renderer, view, &casters);
        block->cascades[i] = padded(cascade->center, 1 / cascade->side);
        block->cascade_fades[i] = cascade->fades;
        block->cascade_ends[i] = cascade->ends;
    }
    for (int i = cascades.count; i < MAX_CASCADES; i++) {
        block->cascade_fades[i] = 1e30f;
        block->cascade_ends[i] = 2e30f;
    }
    block->shadow_axes[0] = padded(cascades.axes[0], 1 / (float)desc.texels);
    block->shadow_axes[1] = padded(cascades.axes[1], (float)(cascades.count - 1));
    block->shadow_axes[2] = padded(cascades.axes[2], 0);
    view->inputs[INPUT_SUN_SHADOWS] = (Input){.texture = maps};
    view->uses |= view->sun_uses;
}
