// What particles and debug lines share.
#include "effects/effects.h"

bool tern_effects_setup(TernApp *app, Renderer *renderer)
{
    renderer->effects = TERN_NEW(Effects);
    tern_set_resource(tern_app_world(app), (TernEffectsAccess, .effects = renderer->effects));
    return tern_emitters_follow(app) && tern_lines_gather(app);
}

// The device frees its own objects.
void tern_effects_free(Renderer *renderer)
{
    Effects *effects = renderer->effects;
    for (size_t i = 0; i < effects->clouds.count; i++) {
        tern_array_free(&effects->clouds.items[i].particles);
    }
    tern_array_free(&effects->clouds);
    tern_map_free(&effects->cloud_of);
    tern_array_free(&effects->shown);
    tern_array_free(&effects->shown_order);
    tern_array_free(&effects->particle_order);
    tern_array_free(&effects->lines);
    tern_free(effects);
}

void *tern_effects_map(Renderer *renderer, TernBuffer *buffer, size_t size, const char *label)
{
    if (!buffer->generation) {
        *buffer = tern_buffer_create(renderer->gfx, &(TernBufferDesc){.dynamic = true, .label = label});
    }
    return tern_buffer_map(renderer->gfx, *buffer, 0, size, TERN_MAP_DISCARD);
}
