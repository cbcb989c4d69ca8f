// Horizon-based ambient occlusion: found and smoothed at half size, then enlarged along the depth's edges.
#include "post.h"

enum {
    TAPS = 16,
    BLOCK_SIDE = 4,
    ENLARGE = 1,
};

void tern_post_occlusion(Renderer *renderer, View *view)
{
    static const ProgramDesc horizon = {.label = "occlusion",
                                        .fragment = "horizon_fragment.glsl",
                                        .includes = {"depth.glsl"},
                                        .uniforms = {"image", "values"}};
    static const ProgramDesc blur = {.label = "occlusion blur",
                                     .fragment = "occlusion_blur_fragment.glsl",
                                     .includes = {"depth.glsl"},
                                     .defines = {"ENLARGE"},
                                     .uniforms = {"image", "values", "other_image"}};
    const TernPostEffects *effects = &renderer->post->effects;
    if (effects->occlusion_strength == 0 || effects->occlusion_radius == 0 || !tern_surfaces_any_lit(renderer)) {
        return;
    }
    // The counts are uniforms so that a driver keeps its loops, which compile several times faster.
    Filter filter = {&horizon, .view_uses = VIEW_FOR_DEPTH, .image = view->depth, .exact = true,
                     .values = {effects->occlusion_radius, effects->occlusion_strength, TAPS, 0}};
    const TernTexture targets[] = {tern_post_target(renderer, view, "horizons", TERN_FORMAT_RG16F, 1),
                                   tern_post_target(renderer, view, "smooth horizons", TERN_FORMAT_RG16F, 1),
                                   tern_post_target(renderer, view, "occlusion", TERN_FORMAT_R8, 0)};
    for (size_t i = 0; i < TERN_COUNT(targets); i++) {
        filter.other_image = tern_post_filter(renderer, view, targets[i], &filter);
        if (!filter.other_image.generation) {
            return;
        }
        filter.desc = &blur;
        filter.uses = i == 1 ? ENLARGE : 0;
        filter.values.y = BLOCK_SIDE;
    }
    view->inputs[INPUT_OCCLUSION] = (Input){.texture = filter.other_image, .sampler.filter = TERN_TEXTURE_FILTER_POINT};
    view->uses |= VIEW_OCCLUSION;
}
