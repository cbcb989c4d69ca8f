// The flames in sight, and those on Lara.
#include "../things/sights.h"
#include "../view/stage.h"
#include "../world/animation.h"
#include "parts.h"
#include "recipes.h"

enum {
    MOST_FLAMES = 48,
    BURNING_PARTS = 4,
};

#define FLAME_RADIUS 2.0f // In metres, with its glow.

static const uint32_t burning_meshes[BURNING_PARTS] = {0, 2, 5, 7}; // Her hips, shins and torso.

TERN_RESOURCE(TombFires, presentation, (uint64_t, level), (TernEntity, flames, MOST_FLAMES),
              (int32_t, items, MOST_FLAMES), (TernEntity, on_lara, BURNING_PARTS));

static TernEntity kindle(const Tomb *tomb, int32_t effect, TombLength3 at)
{
    TernWorld *world = tomb->world;
    const TernEntity fire = tern_spawn(world, (TernTransform, .position = tomb_metres_of(at)),
                                       (TernParent, .entity = tern_resource(world, TombStage)->root));
    tomb_show_effect(world, tomb->level, &(TombEffectDesc){.effect = effect, .parent = fire, .count = 1, .light = 1});
    return fire;
}

static void put_out(TernWorld *world, TernEntity *fire)
{
    if (!tern_entity_is_null(*fire)) {
        tern_despawn(world, *fire);
        *fire = (TernEntity){0};
    }
}

static bool shows(const Tomb *tomb, const TombItem *item)
{
    return item && tomb_is_aflame(item) &&
           tomb_ball_is_seen(&tern_resource(tomb->world, TombStage)->set->seen, tomb, item->room,
                             tomb_metres_of(item->position), FLAME_RADIUS);
}

static void keep_flame(const Tomb *tomb, TombFires *fires, int32_t index)
{
    int spare = TOMB_NONE;
    for (int i = 0; i < MOST_FLAMES; i++) {
        if (tern_entity_is_null(fires->flames[i])) {
            spare = i;
        } else if (fires->items[i] == index) {
            return;
        }
    }
    if (spare != TOMB_NONE) {
        fires->items[spare] = index;
        fires->flames[spare] = kindle(tomb, TOMB_EFFECT_FLAME, tomb_item(tomb, index)->position);
    }
}

static void burn_lara(const Tomb *tomb, TombFires *fires)
{
    TombSphere spheres[TOMB_MOST_SPHERES];
    const uint32_t meshes = tomb_item_spheres(tomb, tomb->lara, spheres);
    for (int i = 0; i < BURNING_PARTS; i++) {
        const TombLength3 at = burning_meshes[i] < meshes ? spheres[burning_meshes[i]].center : tomb->lara->position;
        if (tern_entity_is_null(fires->on_lara[i])) {
            fires->on_lara[i] = kindle(tomb, TOMB_EFFECT_BURNING, at);
        }
        tern_edit(tomb->world, fires->on_lara[i], TernTransform)->position = tomb_metres_of(at);
    }
}

TERN_SYSTEM(tend_fires, write_world(world))
{
    TombFires *fires = tern_edit_resource(world, TombFires);
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    const bool staged = tomb && tomb->level->hash == tern_resource(world, TombStage)->set->level;
    const bool same = staged && tomb->level->hash == fires->level;
    for (int i = 0; i < MOST_FLAMES; i++) {
        if (!tern_entity_is_null(fires->flames[i]) && (!same || !shows(tomb, tomb_item(tomb, fires->items[i])))) {
            put_out(world, &fires->flames[i]);
        }
    }
    for (int i = 0; i < BURNING_PARTS && (!same || !tomb->state->burning); i++) {
        put_out(world, &fires->on_lara[i]);
    }
    if (!staged) {
        return;
    }
    fires->level = tomb->level->hash;
    for (int32_t i = 0; i < tomb_item_count(tomb); i++) {
        if (shows(tomb, tomb_item(tomb, i))) {
            keep_flame(tomb, fires, i);
        }
    }
    if (tomb->state->burning) {
        burn_lara(tomb, fires);
    }
}

bool tomb_fires_setup(TernApp *app)
{
    tern_set_resource(tern_app_world(app), (TombFires));
    return tern_add_system(app, tend_fires, .stage = TERN_FRAME_UPDATE, .after = {TOMB_PLACE_FIGURES});
}
