// Puts a view's light together.
#include "lights.h"

bool tern_lights_setup(TernApp *app, Renderer *renderer)
{
    renderer->lights = TERN_NEW(Lights);
    renderer->lights->sky = tern_sky_create();
    return tern_lights_add_gathering(app);
}

void tern_lights_free(Renderer *renderer)
{
    tern_lamps_free(&renderer->lights->lamps);
    tern_sky_free(renderer);
    tern_free(renderer->lights);
}

static void prepare_fog(const Renderer *renderer, View *view, LightBlock *block)
{
    const TernFog *fog = &renderer->lights->fog;
    if (!(fog->density > 0) && !(fog->end > 0)) {
        return;
    }
    const float start = fog->start > 0 ? fog->start : 0;
    block->fog = tern_vec4(fog->density > 0 ? tern_min(fog->density, 1e9f) : 0, start,
                           fog->end > 0 ? 1 / tern_max(fog->end - start, 1e-6f * fog->end) : 0, 0);
    if (fog->thickness > 1e-9f) {
        const float above = view->cull.eye.y - fog->height;
        block->fog_layer = tern_vec4(1 / fog->thickness, above, 8 * fog->thickness + tern_max(-above, 0), 0);
    }
    const TernColor8 plain = is_unset(fog->color) && !view->camera.overlay ? view->camera.background : fog->color;
    // tern_sky_prepare tells the two kinds of sky apart.
    view->uses |= VIEW_FOG | (is_unset(plain) ? VIEW_FOG_OF_DAYLIGHT : 0);
    const TernColor color = tern_post_light_for(renderer, (TernColor8){plain.r, plain.g, plain.b, 255});
    block->fog_color = tern_vec4(color.r, color.g, color.b, 0);
}

static void prepare_sun(Renderer *renderer, View *view, LightBlock *block)
{
    const Sun sun = tern_sky_sun(renderer);
    block->to_sun = padded(sun.toward, 0);
    block->sun = padded(tern_vec3_scale(sun.light, view->block.exposure.x), 0);
    TernInterval depths = {0};
    if (sun.shadows && renderer->quality.shadows && sun.light.x + sun.light.y + sun.light.z > 0) {
        view->sun_uses = VIEW_SUN_SHADOWS | (renderer->quality.preset == TERN_QUALITY_LOW ? 0 : VIEW_BLENDED_CASCADES);
    }
    if (view->sun_uses && tern_surfaces_lit_range(renderer, view, &depths.min, &depths.max)) {
        tern_sun_shadows_draw(renderer, view, block, &sun, depths);
    }
}

void tern_lights_prepare(Renderer *renderer, View *view)
{
    const TernCameraAmbient *own = tern_get(renderer->world, view->entity, TernCameraAmbient);
    const TernAmbient *ambient =
        own ? &(TernAmbient){own->sky, own->ground, own->intensity} : &renderer->lights->ambient;
    const TernVec3 up = own ? tern_vec3_normalize(own->up) : tern_vec3(0, 1, 0);
    const bool lit = tern_surfaces_any_lit(renderer) || tern_effects_any_lit(renderer);
    const bool flat = !is_unset(ambient->sky) || !(ambient->intensity > 0);
    const float intensity = ambient->intensity * view->block.exposure.x;
    LightBlock block = {
        .sky = padded(linear_light(ambient->sky, intensity), 0),
        .ground = padded(linear_light(is_unset(ambient->ground) ? ambient->sky : ambient->ground, intensity), 0),
        .up = tern_vec3_dot(up, up) > 0.5f ? padded(up, 0) : tern_vec4(0, 1, 0, 0),
    };
    prepare_fog(renderer, view, &block);
    // Shaders that draw shadow maps and the sky's cube declare the block too, though they do not read it.
    view->inputs[INPUT_LIGHT] = tern_scratch_block(renderer, &block, sizeof block);
    tern_sky_prepare(renderer, view, &block, lit && !flat ? ambient->intensity : 0);
    if (lit) {
        prepare_sun(renderer, view, &block);
        tern_lamps_prepare(renderer, view, &block);
    }
    if ((view->sun_uses | view->lamp_uses) & VIEW_FOR_SHADOWS && renderer->quality.preset == TERN_QUALITY_HIGH) {
        view->uses |= VIEW_WIDE_SHADOWS;
    }
    view->inputs[INPUT_LIGHT] = tern_scratch_block(renderer, &block, sizeof block);
}
