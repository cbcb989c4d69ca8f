// Outlines, at steps and creases of the depth buffer.
#include "post.h"

void tern_post_outlines(Renderer *renderer, const View *view)
{
    static const ProgramDesc normals = {
        .label = "normals", .fragment = "normals_fragment.glsl", .includes = {"depth.glsl"}, .uniforms = {"image"}};
    static const ProgramDesc outlines = {.label = "outlines",
                                         .fragment = "outline_fragment.glsl",
                                         .includes = {"depth.glsl", LIGHTING_INCLUDES},
                                         .uniforms = {"image", "values", "other_image", "ink"}};
    const TernPostEffects *effects = &renderer->post->effects;
    const TernTexture surfaces =
        tern_post_filter(renderer, view, tern_post_target(renderer, view, "normals", TERN_FORMAT_RGBA32F, 0),
                         &(Filter){&normals, .view_uses = VIEW_FOR_DEPTH, .image = view->depth, .exact = true});
    // The shader's soft limit must take in no flat surface, and at half a turn nothing at all.
    const float flattest = effects->outline_angle < TERN_PI ? tern_min(tern_cos(effects->outline_angle), 0.95f) : -2;
    if (tern_view_bind_scene(renderer, view) && surfaces.generation) {
        tern_post_filter_bound(renderer, view,
                               &(Filter){&outlines, .view_uses = VIEW_FOR_DEPTH | VIEW_FOR_FOG, .image = surfaces,
                                         .exact = true, .values = {(float)effects->outline_width, flattest, 0, 0},
                                         .color = tern_post_light_for(renderer, effects->outline_color),
                                         .blend.mode = TERN_BLEND_PREMULTIPLIED});
    }
}
