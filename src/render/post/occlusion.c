// Horizon-based ambient occlusion: found and smoothed at half size, then enlarged along the depth's edges.
#include "post.h"

enum {
    TAPS = 16,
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
    const TernTexture cells = tern_post_target(renderer, view, "horizons", TERN_FORMAT_RG16F, 1);
    // The first blur takes out the pattern of the taps, and the second the faint copies that they leave of thin things.
    const struct {
        TernTexture target;
        uint32_t uses;
        float side;
    } blurs[] = {{tern_post_target(renderer, view, "smooth horizons", TERN_FORMAT_RG16F, 1), 0, 4},
                 {cells, 0, 3},
                 {tern_post_target(renderer, view, "occlusion", TERN_FORMAT_R8, 0), ENLARGE, 2}};
    filter.other_image = tern_post_filter(renderer, view, cells, &filter);
    filter.desc = &blur;
    for (size_t i = 0; i < TERN_COUNT(blurs) && filter.other_image.generation; i++) {
        filter.uses = blurs[i].uses;
        filter.values.y = blurs[i].side;
        filter.other_image = tern_post_filter(renderer, view, blurs[i].target, &filter);
    }
    if (!filter.other_image.generation) {
        return;
    }
    view->inputs[INPUT_OCCLUSION] =
        (Input){.texture = filter.other_image, .sampler.filter = TERN_TEXTURE_FILTER_NEAREST};
    view->uses |= VIEW_OCCLUSION;
}
