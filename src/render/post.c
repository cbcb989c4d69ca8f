// From the scene's linear light to its output: the tone curve, and the order of the passes.
#include "post/post.h"

// The soft curve; tone.glsl gives the formula.
#define KNEE 0.6f
#define PALING 0.03f

enum {
    MAX_OUTLINE_WIDTH = 8,
    FXAA_STEPS = 10,
    RESOLVE_BLOOM = 1,
    RESOLVE_SEE_THROUGH = 2,
};

bool tern_post_setup(TernApp *app, Renderer *renderer)
{
    (void)app;
    renderer->post = TERN_NEW(Post);
    return true;
}

void tern_post_free(Renderer *renderer)
{
    tern_free(renderer->post);
}

bool tern_post_needs_target(const Renderer *renderer, const View *view)
{
    const TernScenePass *pass = tern_resource(renderer->world, TernScenePass);
    const TernPostEffects *effects = tern_get(renderer->world, view->entity, TernPostEffects);
    bool needs = pass && pass->draw;
    for (size_t i = 0; effects && i < TERN_MAX_POST_PASSES; i++) {
        needs |= effects->passes[i].shader.id != 0;
    }
    return needs;
}

// A NaN becomes 0.
static float up_to(float value, float most)
{
    return value > 0 ? tern_min(value, most) : 0;
}

void tern_post_prepare(Renderer *renderer, View *view)
{
    const TernPostEffects *given = tern_get(renderer->world, view->entity, TernPostEffects);
    TernPostEffects *effects = &renderer->post->effects;
    *effects = given ? *given : TERN_VALUE(TernPostEffects);
    effects->bloom_strength = up_to(effects->bloom_strength, 1000);
    effects->bloom_threshold = up_to(effects->bloom_threshold, 1e6f);
    effects->bloom_spread = up_to(effects->bloom_spread, 1);
    effects->occlusion_strength = up_to(effects->occlusion_strength, 100);
    effects->occlusion_radius = up_to(effects->occlusion_radius, 1e6f);
    effects->outline_width = TERN_MIN(TERN_MAX(effects->outline_width, 1), MAX_OUTLINE_WIDTH);
    effects->outline_angle = up_to(effects->outline_angle, TERN_PI);
    const float exposure = view->block.exposure.x;
    view->block.exposure = effects->tone_map == TERN_TONE_MAP_NONE
                               ? tern_vec4(exposure, 1, 0, 0)
                               : tern_vec4(exposure, KNEE, 1 / (4 * (1 - KNEE)), PALING);
}

static float undo_soft_curve(float color)
{
    return color > KNEE ? 2 - KNEE - 2 * tern_sqrt((1 - KNEE) * tern_max(1 - color, 0)) : color;
}

TernColor tern_post_light_for(const Renderer *renderer, TernColor8 color)
{
    const TernColor linear = tern_color_to_linear(tern_color_unpack(color));
    if (renderer->post->effects.tone_map == TERN_TONE_MAP_NONE) {
        return linear;
    }
    return (TernColor){undo_soft_curve(linear.r), undo_soft_curve(linear.g), undo_soft_curve(linear.b), linear.a};
}

void tern_post_after_opaque(Renderer *renderer, const View *view)
{
    tern_post_run_scene_pass(renderer, view);
    if (renderer->quality.outlines && renderer->post->effects.outline_color.a > 0) {
        tern_post_outlines(renderer, view);
    }
}

// Passes that each read what the one before wrote.
typedef struct Chain {
    TernTexture image;
    TernTextureFormat format;
    size_t left; // The one that takes this to zero draws to the output.
    TernTexture written;
    TernBlendState blend;
} Chain;

// Binds the target of the next pass.
static bool advance(Renderer *renderer, const View *view, Chain *chain)
{
    chain->image = chain->written;
    if (--chain->left == 0) {
        chain->blend.mode = view->camera.overlay ? TERN_BLEND_PREMULTIPLIED : TERN_BLEND_OPAQUE;
        return chain->image.generation && tern_view_bind_output(renderer, view);
    }
    chain->written = tern_post_target(renderer, view, chain->left % 2 ? "odd pass" : "even pass", chain->format, 0);
    return chain->image.generation && chain->written.generation && tern_gfx_set_target(renderer->gfx, chain->written);
}

static void run_own_passes(Renderer *renderer, const View *view, Chain *chain, const OwnPasses *own)
{
    for (size_t i = 0; i < own->count && advance(renderer, view, chain); i++) {
        tern_post_run_own(renderer, view, own, i, chain->image, chain->blend);
    }
}

void tern_post_finish(Renderer *renderer, const View *view)
{
    static const ProgramDesc resolve = {.label = "resolve",
                                        .fragment = "resolve_fragment.glsl",
                                        .defines = {"BLOOM", "SEE_THROUGH"},
                                        .uniforms = {"image", "values", "other_image"}};
    static const ProgramDesc fxaa = {
        .label = "fxaa", .fragment = "fxaa_fragment.glsl", .uniforms = {"image", "values"}};
    static const ProgramDesc stretch = {.label = "stretch", .fragment = "stretch_fragment.glsl", .uniforms = {"image"}};
    if (view->uses & VIEW_DIRECT) {
        return;
    }
    const OwnPasses on_light = tern_post_own_passes(renderer, view, true);
    const OwnPasses on_colors = tern_post_own_passes(renderer, view, false);
    Chain chain = {.format = TERN_FORMAT_RGBA16F,
                   .left = on_light.count + 1 + renderer->quality.fxaa + on_colors.count + view->shrunk,
                   .written = view->color};
    run_own_passes(renderer, view, &chain, &on_light);
    const TernTexture bloom = tern_post_bloom(renderer, view, chain.written);
    chain.format = TERN_FORMAT_RGBA8;
    if (advance(renderer, view, &chain)) {
        const uint32_t uses = (bloom.generation ? RESOLVE_BLOOM : 0) | (view->camera.overlay ? RESOLVE_SEE_THROUGH : 0);
        tern_post_filter_bound(renderer, view,
                               &(Filter){&resolve, uses, .image = chain.image, .other_image = bloom, .exact = true,
                                         .values.x = renderer->post->effects.bloom_strength, .blend = chain.blend});
    }
    if (renderer->quality.fxaa && advance(renderer, view, &chain)) {
        tern_post_filter_bound(renderer, view,
                               &(Filter){&fxaa, .image = chain.image, .values.x = FXAA_STEPS, .blend = chain.blend});
    }
    run_own_passes(renderer, view, &chain, &on_colors);
    if (view->shrunk && advance(renderer, view, &chain)) {
        tern_post_filter_bound(renderer, view, &(Filter){&stretch, .image = chain.image, .blend = chain.blend});
    }
}
