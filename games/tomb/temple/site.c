#include "site.h"

#include "../things/kind.h"
#include "cast.h"
#include "patterns.h"

#include <stdlib.h>
#include <string.h>

static TombVec32 point(float x, float z, int height)
{
    return (TombVec32){(int32_t)((x + 0.5f) * 1024), -256 * height, (int32_t)((z + 0.5f) * 1024)};
}

static TombVec32 on_floor(const TombSite *site, float x, float z)
{
    TombVec32 at = point(x, z, 0);
    at.y = tomb_floor_point(site->builder, site->room, at.x >> 10, at.z >> 10).y;
    return at;
}

TombSite tomb_site(const TombKit *kit, TombRoomDesc desc)
{
    desc.detail = 2;
    return (TombSite){kit, kit->builder, tomb_build_room(kit->builder, &desc), desc};
}

void tomb_site_vault(const TombSite *site, const char *along_x, const char *along_z)
{
    for (int x = 0; along_x[x + 1]; x++) {
        for (int z = 0; along_z[z + 1]; z++) {
            TombSquare *square = tomb_build_square(site->builder, site->room, site->desc.x + x, site->desc.z + z);
            square->ceiling += TERN_MIN(along_x[x], along_x[x + 1]) + TERN_MIN(along_z[z], along_z[z + 1]) - 2 * '0';
            square->ceiling_tilt_x = along_x[x + 1] - along_x[x];
            square->ceiling_tilt_z = along_z[z + 1] - along_z[z];
        }
    }
}

void tomb_site_skylight(const TombSite *site, int x, int z, int side, int rise, float strength)
{
    const int roof = tomb_build_square(site->builder, site->room, x, z)->ceiling;
    for (int i = 0; i < side * side; i++) {
        TombSquare *square = tomb_build_square(site->builder, site->room, x + i % side, z + i / side);
        square->ceiling = roof + rise;
        square->ceiling_tilt_x = square->ceiling_tilt_z = 0;
        square->look.ceiling = site->kit->sky;
    }
    const float half = (float)(side - 1) / 2;
    tomb_site_light(site, (float)x + half, (float)z + half, roof + rise - 1, 1, (float)rise / 4 + half + 1);
    tomb_site_light(site, (float)x + half, (float)z + half, (roof + site->desc.floor) / 2 + 1, strength,
                    (float)(roof - site->desc.floor) / 8 + 5);
}

void tomb_site_light(const TombSite *site, float x, float z, int height, float strength, float reach)
{
    tomb_build_light(site->builder, site->room, point(x, z, height), strength, (int)(reach * 1024));
}

void tomb_site_static(const TombSite *site, int id, float x, float z, int yaw)
{
    tomb_build_static(site->builder, site->room, id, on_floor(site, x, z), yaw);
}

void tomb_site_plant(const TombSite *site, int sprite, float x, float z)
{
    tomb_build_room_sprite(site->builder, site->room, sprite, on_floor(site, x, z), false);
}

void tomb_site_brazier(const TombSite *site, float x, float z)
{
    TombVec32 flame = on_floor(site, x, z);
    tomb_build_static(site->builder, site->room, site->kit->brazier, flame, 0);
    flame.y -= 700;
    tomb_build_light(site->builder, site->room, flame, 0.85f, 3000);
    tomb_build_sound_source(site->builder, TOMB_KIT_FIRE, flame, true, true);
}

void tomb_site_statue(const TombSite *site, float x, float z)
{
    tomb_site_static(site, site->kit->pedestal, x, z, TOMB_SOUTH);
    tomb_site_static(site, site->kit->statue, x, z, TOMB_SOUTH);
}

int tomb_site_entity(const TombSite *site, int type, int x, int z, int yaw)
{
    return tomb_build_entity(site->builder, type, site->room, tomb_floor_point(site->builder, site->room, x, z), yaw,
                             0);
}

void tomb_site_vine(const TombSite *site, float x, float z, int height)
{
    tomb_build_room_sprite(site->builder, site->room, site->kit->vine, point(x, z, height - TOMB_KIT_VINE_CLICKS),
                           false);
}

void tomb_site_stalactite(const TombSite *site, int x, int z)
{
    const int height = tomb_build_square(site->builder, site->room, x, z)->ceiling + 1;
    tomb_build_static(site->builder, site->room, site->kit->stalactite, tomb_sector_point(x, z, height),
                      (x + z) % 4 * TOMB_EAST);
}

TombActionDesc tomb_site_camera(const TombSite *site, float x, float z, int height, int seconds)
{
    return (TombActionDesc){TOMB_DO_CAMERA, tomb_build_camera(site->builder, site->room, point(x, z, height)),
                            .seconds = seconds};
}

void tomb_site_sound(const TombSite *site, int id, int x, int z, int height)
{
    tomb_build_sound_source(site->builder, id, tomb_sector_point(x, z, height), true, true);
}

void tomb_site_crags(const TombSite *site, int height, TombPicture top)
{
    const int side = (int)strcspn(site->desc.map, "\n");
    for (int i = 0; i < side * side; i++) {
        const int x = i % side - side / 2, z = i / side - side / 2;
        TombSquare *square =
            tomb_build_square(site->builder, site->room, site->desc.x + i % side, site->desc.z + i / side);
        if (square->wall && !square->look.wall.id) {
            const bool beside = abs(x) > abs(z);
            const int steep = 3 + (tomb_chance(x, z, 1) > 0.5f), gentle = (int)(3 * tomb_chance(x, z, 2));
            const float out = tern_max(tern_vec2_length(tern_vec2((float)x, (float)z)) - 5, 0);
            square->wall = false;
            square->look.floor = top;
            square->tilt_x = (x > 0 ? 1 : -1) * (beside ? steep : gentle);
            square->tilt_z = (z > 0 ? 1 : -1) * (beside ? gentle : steep);
            square->floor += height + steep + gentle + (int)(1.2f * out + 3 * tomb_chance(x, z, site->room));
        }
    }
}

void tomb_site_icicles(const TombSite *site, float x, float z)
{
    const TombSquare *square = tomb_build_square(site->builder, site->room, (int)(x + 0.5f), (int)(z + 0.5f));
    TombVec32 at = point(x, z, square->ceiling - 3);
    at.y -= 200 * (abs(square->ceiling_tilt_x) + abs(square->ceiling_tilt_z));
    tomb_build_room_sprite(site->builder, site->room, site->kit->vine, at, false);
}

int tomb_site_bat(const TombSite *site, int x, int z, int height)
{
    enum {
        HIDDEN = 0x100
    };
    return tomb_build_entity(site->builder, TOMB_CAST_BAT, site->room, tomb_sector_point(x, z, height), TOMB_SOUTH,
                             HIDDEN);
}

TombActionDesc tomb_work(int entity)
{
    return (TombActionDesc){.what = TOMB_DO_ENTITY, .parameter = entity};
}

TombActionDesc tomb_look_at(int entity)
{
    return (TombActionDesc){.what = TOMB_DO_LOOK_AT, .parameter = entity};
}

void tomb_site_trigger(const TombSite *site, TombTriggerDesc trigger)
{
    tomb_build_trigger(site->builder, site->room, &trigger);
}

void tomb_site_switch(const TombSite *site, int yaw, TombTriggerDesc trigger)
{
    trigger.when = TOMB_WHEN_SWITCH;
    trigger.entity = tomb_site_entity(site, TOMB_TYPE_WALL_SWITCH, trigger.x, trigger.z, yaw);
    tomb_site_trigger(site, trigger);
}
