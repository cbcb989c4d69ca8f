// Furnishes one of our levels' rooms. Places are in sectors, from a square's middle, and heights in clicks.
#ifndef TOMB_SITE_H
#define TOMB_SITE_H

#include "kit.h"

enum {
    TOMB_NORTH = 0,
    TOMB_EAST = 16384,
    TOMB_SOUTH = -32768,
    TOMB_WEST = -16384,
};

typedef struct TombSite {
    const TombKit *kit;
    TombBuilder *builder;
    int room;
    TombRoomDesc desc;
} TombSite;

TombSite tomb_site(const TombKit *kit, TombRoomDesc desc);

/// Raises the ceiling by the sum of two profiles, with a digit for each grid line from the room's lowest square.
void tomb_site_vault(const TombSite *site, const char *along_x, const char *along_z);
/// Turns the walls that have no picture of their own into crags, which rise outward from `height`.
void tomb_site_crags(const TombSite *site, int height, TombPicture top);
/// Opens some squares to the sky, `rise` above the ceiling, with the light that falls in.
void tomb_site_skylight(const TombSite *site, int x, int z, int side, int rise, float strength);
/// `reach` is in sectors.
void tomb_site_light(const TombSite *site, float x, float z, int height, float strength, float reach);

/// These stand on the floor.
void tomb_site_static(const TombSite *site, int id, float x, float z, int yaw);
void tomb_site_plant(const TombSite *site, int sprite, float x, float z);
void tomb_site_brazier(const TombSite *site, float x, float z);
void tomb_site_statue(const TombSite *site, float x, float z);
int tomb_site_entity(const TombSite *site, int type, int x, int z, int yaw);

/// These hang from a height.
void tomb_site_vine(const TombSite *site, float x, float z, int height);
void tomb_site_icicles(const TombSite *site, float x, float z);
/// It is hidden until a trigger wakes it.
int tomb_site_bat(const TombSite *site, int x, int z, int height);
void tomb_site_stalactite(const TombSite *site, int x, int z);

TombActionDesc tomb_work(int entity);
TombActionDesc tomb_look_at(int entity);
void tomb_site_trigger(const TombSite *site, TombTriggerDesc trigger);
/// Puts a switch on the wall that `yaw` faces, with the trigger that it fires.
void tomb_site_switch(const TombSite *site, int yaw, TombTriggerDesc trigger);
/// A camera's action, from a place.
TombActionDesc tomb_site_camera(const TombSite *site, float x, float z, int height, int seconds);
void tomb_site_sound(const TombSite *site, int id, int x, int z, int height);

#endif
