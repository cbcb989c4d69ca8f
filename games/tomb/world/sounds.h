// What the rules ask to be heard and seen. These are presentation events, so nobody need listen.
#ifndef TOMB_SOUNDS_H
#define TOMB_SOUNDS_H

#include "tomb.h"

/// The level's sound details say how it plays. One that loops is asked for on every tick.
TERN_EVENT(TombSound, presentation, (int32_t, id), (TombLength3, position),
           (int32_t, item),   ///< That makes it, or TOMB_NONE.
           (int32_t, source), ///< The level's sound source that makes it, or TOMB_NONE.
           (bool, placed),    ///< Otherwise it is heard everywhere alike.
           (bool, stop));     ///< Ends the sound of this id instead.

/// Plays a track from its start. Track 0 stops the music.
TERN_EVENT(TombMusic, presentation, (int32_t, track));

TERN_ENUM(TombSprayKind, TOMB_SPLASH, TOMB_BUBBLES, TOMB_BLOOD, TOMB_RICOCHET, TOMB_EXPLOSION, TOMB_PUFF, TOMB_SPARKLE,
          TOMB_MUZZLE_FLASH, TOMB_MIST, TOMB_CRYSTAL_BURST, TOMB_DUST);

/// Something to see for a moment. `count` is how many, or how much; 1 is the usual. Its sound is asked for separately.
/// A crystal's burst also makes a quick-save.
TERN_EVENT(TombSpray, presentation, (TombSprayKind, kind), (TombLength3, position), (int32_t, room), (int32_t, count));

enum {
    TOMB_SECRET_TRACK = 13
};

/// Those that things and flip effects ask for.
enum {
    TOMB_SFX_NO = 2,
    TOMB_SFX_SPLASH = 33,
    TOMB_SFX_BUBBLES = 37,
    TOMB_SFX_UNDER_WATER = 60,
    TOMB_SFX_THUD = 70,
    TOMB_SFX_FLOOD = 81,
    TOMB_SFX_EXPLOSION = 104,
    TOMB_SFX_RAISING_BLOCK = 117,
    TOMB_SFX_SAND = 118,
    TOMB_SFX_STAIRS = 119,
    TOMB_SFX_RUMBLE = 147,
    TOMB_SFX_POWER = 155,
    TOMB_SFX_CHAIN = 173,
};

/// A sound at an item, or everywhere if that is null.
void tomb_sound(Tomb *tomb, int32_t id, const TombItem *item);
void tomb_sound_at(Tomb *tomb, int32_t id, TombLength3 position);
void tomb_stop_sound(Tomb *tomb, int32_t id);
void tomb_music(Tomb *tomb, int32_t track);
/// Silent.
void tomb_spray(Tomb *tomb, TombSprayKind kind, TombLength3 position, int32_t room, int32_t count);
/// With its sound, where the item meets the water's surface.
void tomb_splash(Tomb *tomb, const TombItem *item);
/// With their sound, from the item's last mesh, which is Lara's head.
void tomb_bubbles(Tomb *tomb, const TombItem *item, int32_t count);

/// Asks for the level's sound sources near the camera, and for the hum under water.
void tomb_sound_surroundings(Tomb *tomb);

#endif
