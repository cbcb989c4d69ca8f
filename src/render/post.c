// From the scene's linear light to its output.
#include "renderer.h"

#define TONE_KNEE 0.8f

bool tern_post_setup(TernApp *app, Renderer *renderer)
{
    (void)app, (void)renderer;
    return true;
}

void tern_post_free(Renderer *renderer)
{
    (void)renderer;
}

bool tern_post_needs_target(const Renderer *renderer)
{
    (void)renderer;
    return false;
}

void tern_post_prepare(Renderer *renderer, View *view)
{
    (void)renderer, (void)view;
}

// As in tone.glsl.
static float undo_tone_map(float color)
{
    return color > TONE_KNEE ? 2 - TONE_KNEE - 2 * tern_sqrt((1 - TONE_KNEE) * tern_max(1 - color, 0)) : color;
}

TernColor tern_post_light_for(const Renderer *renderer, TernColor8 color)
{
    (void)renderer;
    const TernColor linear = tern_color_to_linear(tern_color_unpack(color));
    return (TernColor){undo_tone_map(linear.r), undo_tone_map(linear.g), undo_tone_map(linear.b), linear.a};
}

void tern_post_occlusion(Renderer *renderer, View *view)
{
    (void)renderer, (void)view;
}

void tern_post_after_opaque(Renderer *renderer, const View *view)
{
    (void)renderer, (void)view;
}

void tern_post_finish(Renderer *renderer, const View *view)
{
    static const ProgramDesc resolve = {.label = "resolve", .fragment = "resolve_fragment.glsl", .uniforms = {"scene"}};
    if (view->uses & VIEW_DIRECT) {
        return;
    }
    const Program *program = tern_program(&renderer->programs, renderer->gfx, &resolve, &(Variant){0});
    if (program && tern_view_bind_output(renderer, view)) {
        tern_uniform_set_texture(renderer->gfx, program->uniforms[0], view->color,
                                 &(TernSamplerState){.filter = TERN_TEXTURE_FILTER_POINT});
        tern_program_cover(
            program, renderer->gfx, view,
            (TernBlendState){.mode = view->camera.overlay ? TERN_BLEND_PREMULTIPLIED : TERN_BLEND_OPAQUE});
    }
}
