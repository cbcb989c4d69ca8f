// Bloom: bright light is halved in size again and again, and each level is mixed back into the one above.
#include "post.h"

enum {
    MAX_LEVELS = 8,
    SMALLEST_SIDE = 8,
};

TernTexture tern_post_bloom(Renderer *renderer, const View *view, TernTexture scene)
{
    static const ProgramDesc desc = {
        .label = "bloom", .fragment = "bloom_fragment.glsl", .uniforms = {"image", "values"}};
    const TernPostEffects *effects = &renderer->post->effects;
    if (!renderer->quality.bloom || effects->bloom_strength == 0) {
        return (TernTexture){0};
    }
    TernTexture levels[MAX_LEVELS];
    int count = 0;
    Filter filter = {&desc, .image = scene, .values = {1, effects->bloom_threshold * white_of(view), 0, 0}};
    do {
        const TernTexture target = tern_post_target(renderer, view, "bloom", TERN_FORMAT_RGBA16F, count + 1);
        filter.image = levels[count++] = tern_post_filter(renderer, view, target, &filter);
        filter.values.y = 0;
    } while (count < MAX_LEVELS && TERN_MIN(view->width, view->height) >> (count + 1) >= SMALLEST_SIDE);
    // The shader's alpha is the share of the wider level.
    filter.values = tern_vec4(0.75f, 0, 0.9f * effects->bloom_spread, 0);
    filter.blend.mode = TERN_BLEND_STRAIGHT;
    while (--count > 0) {
        filter.image = tern_post_filter(renderer, view, levels[count - 1], &filter);
    }
    return filter.image;
}
