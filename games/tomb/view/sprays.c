// Shows the sprays that the rules ask for, and the comic bubbles.
#include "../effects/effects.h"
#include "../effects/recipes.h"
#include "../lara/lara.h"
#include "../world/animation.h"
#include "../world/points.h"
#include "stage.h"

enum {
    MOST_SPRAYS = 64, // In a frame.
    COMIC_TICKS = 40, // From one gust to the next.
};

static float light_at(const Tomb *tomb, int32_t room, TernVec3 at)
{
    return tern_clamp(2 - tomb_lighting_at(tomb_room(tomb, room), at).shade / 4096, 0.4f, 1);
}

static void show(const Tomb *tomb, int32_t effect, TombLength3 at, int32_t room, int32_t count)
{
    TombEffectDesc desc = {.effect =
                               effect == TOMB_BLOOD && tomb_is_water(tomb, room) ? TOMB_EFFECT_BLOOD_IN_WATER : effect,
                           .parent = tern_resource(tomb->world, TombStage)->root,
                           .position = tomb_metres_of(at),
                           .count = count,
                           .light = light_at(tomb, room, tomb_metres_of(at))};
    if (effect == TOMB_BUBBLES || effect == TOMB_EFFECT_COMIC_BUBBLES) {
        TombLength surface;
        if (!tomb_water_surface(tomb, room, at, &surface)) {
            return;
        }
        desc.lifetime = tern_clamp(((float)at.y.value - (float)surface.value) / TOMB_METRE / TOMB_BUBBLE_RISE, 0.1f, 6);
    }
    tomb_show_effect(tomb->world, tomb->level, &desc);
}

TERN_SYSTEM(spray, write_world(world), receive(TombSpray, sprays, count))
{
    Tomb storage;
    const Tomb *tomb = count ? tomb_read(world, &storage) : NULL;
    for (size_t i = 0; tomb && i < count && i < MOST_SPRAYS; i++) {
        show(tomb, (int32_t)sprays[i].kind, sprays[i].position, sprays[i].room, sprays[i].count);
    }
}

TERN_RESOURCE(TombGusts, presentation, (int32_t, last));

TERN_SYSTEM(blow_comic_bubbles, write_world(world))
{
    const TombEffectStyle *style = tern_resource(world, TombEffectStyle);
    Tomb storage;
    const Tomb *tomb = style && style->comic_bubbles ? tomb_read(world, &storage) : NULL;
    const int32_t gust = tomb ? tomb->state->time.value / COMIC_TICKS : 0;
    TombGusts *gusts = tern_edit_resource(world, TombGusts);
    TombSphere spheres[TOMB_MOST_SPHERES];
    if (tomb && tomb->lara->state == TOMB_STATE_SWIM && gust != gusts->last &&
        tomb_item_spheres(tomb, tomb->lara, spheres) > 0) {
        gusts->last = gust;
        const TombLength3 seat = tomb_point_sub(spheres[0].center, (TombLength3){.y = spheres[0].radius});
        show(tomb, TOMB_EFFECT_COMIC_BUBBLES, seat, tomb->lara->room, 1);
    }
}

bool tomb_sprays_setup(TernApp *app)
{
    tern_set_resource(tern_app_world(app), (TombGusts));
    return tern_add_system(app, spray, .stage = TERN_FRAME_UPDATE) &&
           tern_add_system(app, blow_comic_bubbles, .stage = TERN_FRAME_UPDATE);
}
