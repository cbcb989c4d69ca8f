#include "sounds.h"

#include "../camera/camera.h"
#include "animation.h"
#include "points.h"

enum {
    WHILE_FLIPPED = 0x40,
    WHILE_UNFLIPPED = 0x80,
    SPLASH_DROPS = 10,
};

static TombSound sound_of(int32_t id)
{
    return (TombSound){.id = id, .item = TOMB_NONE, .source = TOMB_NONE};
}

void tomb_sound(Tomb *tomb, int32_t id, const TombItem *item)
{
    TombSound sound = sound_of(id);
    if (item) {
        sound.position = item->position;
        sound.item = item->index;
        sound.placed = true;
    }
    tern_send(tomb->world, copy(TombSound, sound));
}

void tomb_sound_at(Tomb *tomb, int32_t id, TombLength3 position)
{
    tern_send(tomb->world,
              (TombSound, .id = id, .position = position, .item = TOMB_NONE, .source = TOMB_NONE, .placed = true));
}

void tomb_stop_sound(Tomb *tomb, int32_t id)
{
    TombSound sound = sound_of(id);
    sound.stop = true;
    tern_send(tomb->world, copy(TombSound, sound));
}

void tomb_music(Tomb *tomb, int32_t track)
{
    tomb->state->track = track;
    tern_send(tomb->world, (TombMusic, .track = track));
}

void tomb_spray(Tomb *tomb, TombSprayKind kind, TombLength3 position, int32_t room, int32_t count)
{
    tern_send(tomb->world, (TombSpray, .kind = kind, .position = position, .room = room, .count = count));
}

void tomb_splash(Tomb *tomb, const TombItem *item)
{
    TombSpray spray = {TOMB_SPLASH, item->position, item->room, SPLASH_DROPS};
    tomb_water_surface(tomb, item->room, item->position, &spray.position.y);
    tern_send(tomb->world, copy(TombSpray, spray));
    tomb_sound(tomb, TOMB_SFX_SPLASH, item);
}

void tomb_bubbles(Tomb *tomb, const TombItem *item, int32_t count)
{
    if (count <= 0) {
        return;
    }
    TombSphere spheres[TOMB_MOST_SPHERES];
    const uint32_t meshes = tomb_item_spheres(tomb, item, spheres);
    const TombLength3 mouth = meshes ? spheres[meshes - 1].center : item->position;
    tern_send(tomb->world, (TombSpray, .kind = TOMB_BUBBLES, .position = mouth, .room = item->room, .count = count));
    tomb_sound(tomb, TOMB_SFX_BUBBLES, item);
}

void tomb_sound_surroundings(Tomb *tomb)
{
    const int wanted = tomb->state->flipped ? WHILE_FLIPPED : WHILE_UNFLIPPED;
    for (uint32_t i = 0; i < tomb->data->sources.count; i++) {
        const TombSoundSource *source = &tomb->data->sources.items[i];
        const TombLength3 at = tomb_point_of(source->position);
        if (source->flags & wanted && tern_unit_less(tomb_distance(at, tomb->camera->target), TOMB_EARSHOT)) {
            tern_send(tomb->world, (TombSound, .id = source->sound, .position = at, .item = TOMB_NONE,
                                    .source = (int32_t)i, .placed = true));
        }
    }
    if (tomb_is_water(tomb, tomb->camera->room)) {
        tern_send(tomb->world, copy(TombSound, sound_of(TOMB_SFX_UNDER_WATER)));
    }
}
