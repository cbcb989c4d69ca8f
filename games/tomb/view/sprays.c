// Splashes and bubbles.
#include "../world/floor.h"
#include "../world/sounds.h"
#include "stage.h"

#define RISE 0.7f // Of a bubble, in metres a second.

TERN_SYSTEM(spray, write_world(world), receive(TombSpray, sprays, count))
{
    Tomb storage;
    const Tomb *tomb = count ? tomb_read(world, &storage) : NULL;
    for (size_t i = 0; tomb && i < count; i++) {
        const TombSpray *spray = &sprays[i];
        const TernVec3 at = tomb_metres_of(spray->position);
        TombLength surface = spray->position.y;
        if (spray->kind == TOMB_SPLASH) {
            tern_spawn(world, (TernTransform, .position = at),
                       (TernEmitter, .burst = 70, .duration = 0.1f, .despawn = true, .shape = TERN_EMIT_RING,
                        .extent = {0.7f, 0, 0.7f}, .spread = 0.4f, .speed = {1.5f, 4}, .gravity = {0, -9.8f, 0},
                        .lifetime = {0.35f, 0.75f}, .size = {0.04f, 0.13f}, .stretch = 0.03f,
                        .colors = {{0, {215, 232, 245, 190}}, {1, {180, 205, 230, 0}}}));
        } else if (spray->kind == TOMB_BUBBLES && spray->count > 0 &&
                   tomb_water_surface(tomb, spray->room, spray->position, &surface)) {
            const float seconds =
                tern_clamp(((float)spray->position.y.value - (float)surface.value) / TOMB_METRE / RISE, 0.1f, 6);
            tern_spawn(world, (TernTransform, .position = at),
                       (TernEmitter, .rate = 12 * (float)TERN_MIN(spray->count, 8), .duration = 0.3f, .despawn = true,
                        .spread = 0.15f, .speed = {0.85f * RISE, RISE}, .lifetime = {seconds, seconds},
                        .size = {0.02f, 0.06f},
                        .colors = {{0, {200, 225, 255, 170}}, {0.95f, {200, 225, 255, 150}}, {1, {200, 225, 255, 0}}}));
        }
    }
}

bool tomb_sprays_setup(TernApp *app)
{
    return tern_add_system(app, spray, .stage = TERN_FRAME_UPDATE);
}
