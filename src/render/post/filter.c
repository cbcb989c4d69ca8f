// A pass from one image to another.
#include "post.h"

TernTexture tern_post_target(Renderer *renderer, const View *view, const char *label, TernTextureFormat format,
                             int halvings)
{
    return tern_scratch_target(renderer, &(TernTextureDesc){.width = ((view->width - 1) >> halvings) + 1,
                                                            .height = ((view->height - 1) >> halvings) + 1,
                                                            .format = format,
                                                            .label = label});
}

bool tern_post_filter_bound(Renderer *renderer, const View *view, const Filter *filter)
{
    TernGfx *gfx = renderer->gfx;
    const Variant variant = {.uses = filter->uses, .view_uses = view->uses & filter->view_uses};
    const Program *program = tern_program(&renderer->programs, gfx, filter->desc, &variant);
    if (!program) {
        return false;
    }
    const TernSamplerState exact = {.filter = TERN_TEXTURE_FILTER_NEAREST};
    tern_uniform_set_texture(gfx, program->uniforms[0], filter->image, filter->exact ? &exact : NULL);
    tern_uniform_set(gfx, program->uniforms[1], &filter->values, sizeof filter->values);
    tern_uniform_set_texture(gfx, program->uniforms[2], filter->other_image, NULL);
    tern_uniform_set(gfx, program->uniforms[3], &filter->color, sizeof filter->color);
    tern_program_cover(program, gfx, view, filter->blend);
    return true;
}

TernTexture tern_post_filter(Renderer *renderer, const View *view, TernTexture target, const Filter *filter)
{
    const bool drawn = target.generation && filter->image.generation && tern_gfx_set_target(renderer->gfx, target) &&
                       tern_post_filter_bound(renderer, view, filter);
    return drawn ? target : (TernTexture){0};
}
