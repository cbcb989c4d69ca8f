// A game's own passes.
#include "post.h"
#include "render/own_shaders.h"

static const ProgramDesc own_pass = {.label = "pass",
                                     .fragment = "pass_fragment.glsl",
                                     .includes = {"pass.glsl"},
                                     .uniforms = {"tern_picture", "tern_depth", "pass_values"}};

OwnPasses tern_post_own_passes(Renderer *renderer, const View *view, bool on_light)
{
    OwnPasses own = {0};
    for (size_t i = 0; i < TERN_MAX_POST_PASSES; i++) {
        const TernPostPass *pass = &renderer->post->effects.passes[i];
        const OwnShader *shader =
            pass->shader.id && pass->on_light == on_light ? tern_own_shader(renderer, pass->shader) : NULL;
        if (shader && shader->text) {
            Variant variant = {.view_uses = view->uses & (VIEW_FOR_DEPTH | VIEW_LOW_QUALITY)};
            tern_own_shader_use(shader, &variant);
            own.passes[own.count] = pass;
            own.programs[own.count] = tern_program(&renderer->programs, renderer->gfx, &own_pass, &variant);
            own.count += own.programs[own.count] != NULL;
        }
    }
    return own;
}

void tern_post_run_own(Renderer *renderer, const View *view, const OwnPasses *own, size_t index, TernTexture image,
                       TernBlendState blend)
{
    TernGfx *gfx = renderer->gfx;
    const Program *program = own->programs[index];
    tern_uniform_set_texture(gfx, program->uniforms[0], image, NULL);
    tern_uniform_set_texture(gfx, program->uniforms[1], view->depth,
                             &(TernSamplerState){.filter = TERN_TEXTURE_FILTER_NEAREST});
    tern_uniform_set(gfx, program->uniforms[2], &own->passes[index]->values, sizeof(TernVec4));
    tern_own_shader_feed(tern_own_shader(renderer, own->passes[index]->shader), renderer, view, program,
                         (TernEntity){0});
    tern_program_cover(program, gfx, view, blend);
}

void tern_post_run_scene_pass(Renderer *renderer, const View *view)
{
    const TernScenePass *pass = tern_resource(renderer->world, TernScenePass);
    if (pass && pass->draw) {
        pass->draw(pass->user, &(TernScenePassView){renderer->world, renderer->gfx, view->entity, view->cull.eye,
                                                    view->block.to_clip, view->in_front,
                                                    view->uses & VIEW_INFINITE_DEPTH ? view->block.lens.z : 0});
        tern_view_bind_scene(renderer, view);
    }
}
