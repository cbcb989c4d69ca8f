// The sun and the ambient light.
#include "renderer.h"

// `Light` in lighting.glsl.
typedef struct Lights {
    TernVec4 to_sun, sun, sky, ground;
} Lights;

static TernVec4 light_of(TernColor8 srgb, float intensity)
{
    const TernColor color = tern_color_to_linear(tern_color_unpack(srgb));
    return tern_vec4_scale(tern_vec4(color.r, color.g, color.b, 0), tern_max(intensity, 0));
}

TERN_QUERY(Suns, entity(id), read(TernSun, sun), with(TernTransform));

TERN_SYSTEM(gather_lights, write_res(TernRendererOwner, owner), res(TernDrawn, drawn),
            optional_res(TernAmbient, ambient), query(Suns, suns))
{
    Lights *lights = owner->renderer->lights;
    *lights = (Lights){0};
    float brightest = 0;
    tern_each (Suns, row, suns) {
        const TernAffine *transform = NULL;
        if (tern_drawn_transforms(drawn, &row.id, 1, &transform) && row.sun->intensity > brightest) {
            const TernVec3 travel = tern_vec3_normalize(tern_affine_direction(transform, row.sun->direction));
            brightest = row.sun->intensity;
            lights->to_sun = tern_vec4(-travel.x, -travel.y, -travel.z, 0);
            lights->sun = light_of(row.sun->color, brightest);
        }
    }
    if (ambient) {
        lights->sky = light_of(ambient->sky, ambient->intensity);
        lights->ground = light_of(ambient->ground, ambient->intensity);
    }
}

bool tern_lights_setup(TernApp *app, Renderer *renderer)
{
    renderer->lights = TERN_NEW(Lights);
    return tern_add_system(app, gather_lights, .sets = {GATHERING});
}

void tern_lights_free(Renderer *renderer)
{
    tern_free(renderer->lights);
}

void tern_lights_prepare(Renderer *renderer, View *view)
{
    Lights block = *renderer->lights;
    block.sun = tern_vec4_scale(block.sun, view->block.exposure.x);
    block.sky = tern_vec4_scale(block.sky, view->block.exposure.x);
    block.ground = tern_vec4_scale(block.ground, view->block.exposure.x);
    view->inputs[INPUT_LIGHT] = tern_scratch_block(renderer, &block, sizeof block);
}

void tern_lights_draw_sky(Renderer *renderer, const View *view)
{
    (void)renderer, (void)view;
}
