/// What to hear, as plain data. Any system that declares `send(TernSoundRequest)` may play a sound, split ones too:
///
///     tern_play_sound(world, "coin.wav");
///     tern_play_sound_at(world, t->position, "boom.ogg", .range = 80, .pitch_spread = 0.1f);
///     tern_play_tone(world, .frequency = 880, .slide = 1);
///     tern_play_track(world, "theme.ogg", .loop = true);
///
/// These change no hash, and without tern/audio.h's feature they go nowhere. A tick that runs again does not play what
/// it played before.
#ifndef TERN_SCENE_SOUND_H
#define TERN_SCENE_SOUND_H

#include <tern/scene/assets.h>
#include <tern/scene/transform.h>

/// Each has a volume in TernMixer. While the game is paused, all but music and the interface wait.
TERN_ENUM(TernSoundGroup, TERN_GROUP_EFFECTS, TERN_GROUP_MUSIC, TERN_GROUP_AMBIENCE, TERN_GROUP_SPEECH,
          TERN_GROUP_INTERFACE);

/// What happens if the same sound is still playing on the same entity, or on none.
TERN_ENUM(TernSoundRepeat, TERN_REPEAT_OVERLAP, TERN_REPEAT_RESTART, TERN_REPEAT_SKIP);

enum {
    TERN_SOUND_GROUP_COUNT = 5,
    TERN_MAX_SOUND_VARIANTS = 15,
    TERN_MAX_TRACK_CHANNELS = 8,
};

/// An effect. Its random choices draw on none of the game's numbers.
#define TERN_DEFAULTS_TernSound (.volume = 1, .pitch = 1, .chance = 1, .radius = 2, .range = 60)
TERN_STRUCT(TernSound,                                      //
            (TernAsset, asset),                             ///< Without one, `tone` plays.
            (TernAsset, variants, TERN_MAX_SOUND_VARIANTS), ///< Each is picked as often as `asset`.
            (TernTone, tone),                               //
            (float, volume),                                ///< Multiplies the samples.
            (float, volume_spread),                         ///< Each play's volume is up to this share more or less.
            (float, pitch),                                 ///< 2 is an octave higher and twice as fast.
            (float, pitch_spread),                          ///< As `volume_spread`, for the pitch.
            (float, chance),                                ///< That it plays at all, from 0 to 1.
            (float, radius),         ///< Full volume within so many metres. Beyond, it is `radius` / distance.
            (float, range),          ///< It fades out over the last half of so many metres.
            (int, priority),         ///< When voices are short the higher wins, and among equals the louder.
            (TernSoundGroup, group), //
            (TernSoundRepeat, repeat),
            (bool, linear),   ///< It falls in a straight line from `radius` to `range` instead.
            (bool, centered), ///< Distance changes its volume, but it comes from no side.
            (bool, dry));     ///< No reverb or muffling. Music and the interface always are.

/// Repeats without a gap for as long as it is there and enabled, and follows changes of volume and pitch. It comes from
/// the entity's place or, without a TernTransform, from none.
#define TERN_DEFAULTS_TernSoundLoop (.sound = {TERN_DEFAULTS(TernSound)})
TERN_COMPONENT(TernSoundLoop, (TernSound, sound));

/// A file that is read as it plays: music, ambience, speech. Each channel plays one at a time, so a new one fades the
/// old one out and then itself in. No asset means silence. A loop that is asked for again goes on.
///
/// As a component it is part of saves and snapshots: it starts when it appears or changes, and stops when it goes.
#define TERN_DEFAULTS_TernTrack (.volume = 1, .fade_out = 0.5f, .group = TERN_GROUP_MUSIC)
TERN_COMPONENT(TernTrack, (TernAsset, asset), //
               (int, channel),                ///< From 0, below TERN_MAX_TRACK_CHANNELS.
               (float, volume),               //
               (float, fade_in),              ///< Seconds.
               (float, fade_out),             ///< Seconds, when it is stopped or replaced.
               (float, start),                ///< Seconds that are left out as it begins, up to 600.
               (TernSoundGroup, group),       //
               (bool, loop),                  //
               (bool, cross_fade));           ///< It starts while the old one still fades.

TERN_ENUM(TernReverb, TERN_REVERB_NONE, TERN_REVERB_ROOM, TERN_REVERB_STONE, TERN_REVERB_HALL, TERN_REVERB_CAVE,
          TERN_REVERB_OUTDOORS);

/// Hears from the entity's place. Without one, the screen's camera of the lowest `order` hears.
#define TERN_DEFAULTS_TernListener (.reverb_volume = 1, .doppler = 1, .speed_of_sound = 343)
TERN_COMPONENT(TernListener, brings(TernTransform), //
               (float, underwater),                 ///< From 0 to 1: how far high notes are muffled.
               (TernReverb, reverb),                //
               (float, reverb_volume),              ///< From 0 to 1.
               (float, doppler),                    ///< Multiplies speeds for the Doppler effect. 0 turns it off.
               (float, speed_of_sound));            ///< Metres a second.

TERN_ENUM(TernSoundAction, TERN_SOUND_PLAY, TERN_SOUND_PLAY_AT, TERN_SOUND_STOP, TERN_SOUND_TRACK);

/// What the calls below send.
TERN_EVENT(TernSoundRequest, presentation, (TernSoundAction, action), (TernSound, sound), (TernVec3, position),
           (TernEntity, entity), (TernTrack, track), //
           (uint64_t, tick),                         ///< 0 outside ticks.
           (uint64_t, run));                         ///< Tells the runs of one tick apart.

// `name` is a path, the name of a game's own sound, or null for `.tone`. Any fields of TernSound may follow it.

/// From no place.
#define tern_play_sound(world, ...) tern_sound_play((world), TERN_PP_SOUND(TernSound, world, __VA_ARGS__))
/// From a point of the world.
#define tern_play_sound_at(world, position, ...) \
    tern_sound_play_at((world), (position), TERN_PP_SOUND(TernSound, world, __VA_ARGS__))
/// It follows the entity, and plays out where that was last if it dies.
#define tern_play_sound_on(world, entity, ...) \
    tern_sound_play_on((world), (entity), TERN_PP_SOUND(TernSound, world, __VA_ARGS__))
/// From no place, by the fields of TernTone.
#define tern_play_tone(world, ...) tern_sound_play((world), __extension__ &TERN_VALUE(TernSound, .tone = {__VA_ARGS__}))
/// By a name and any fields of TernTrack.
#define tern_play_track(world, ...) tern_track_play((world), TERN_PP_SOUND(TernTrack, world, __VA_ARGS__))
TERN_INLINE TernAsset tern_pp_sound(const TernWorld *world, const char *name)
{
    const TernAsset none = TERN_PP_ZERO;
    return name ? tern_asset(world, name) : none;
}
#define TERN_PP_SOUND(Type, world, ...)                                                                            \
    (__extension__ & (Type){TERN_PP_DEFAULTS_FOR(Type).asset = tern_pp_sound((world), TERN_PP_FIRST(__VA_ARGS__)), \
                            TERN_PP_REST(__VA_ARGS__)})

/// Start a description from `TERN_VALUE(TernSound, ...)`, which fills in the defaults. It is copied.
TERN_API void tern_sound_play(TernWorld *world, const TernSound *sound);
TERN_API void tern_sound_play_at(TernWorld *world, TernVec3 position, const TernSound *sound);
TERN_API void tern_sound_play_on(TernWorld *world, TernEntity entity, const TernSound *sound);
/// Stops what was played with this `asset` on this entity. Zero, for either, stands for any. Loops go on.
TERN_API void tern_sound_stop(TernWorld *world, TernEntity entity, TernAsset asset);
TERN_API void tern_track_play(TernWorld *world, const TernTrack *track);
TERN_API void tern_track_stop(TernWorld *world, int channel);

// Sounds as assets. These are as the calls of tern/scene/assets.h, with the kind TERN_ASSET_SOUND.

TERN_API const TernSoundData *tern_asset_sound(const TernWorld *world, TernAsset asset);
TERN_API TernAsset tern_asset_from_sound(const TernWorld *world, const char *name, const TernSoundData *sound);
TERN_API TernAsset tern_asset_from_tone(const TernWorld *world, const char *name, const TernTone *tone);
/// The decoder gets the files of effects and tracks that the built-in readers and earlier decoders refuse. It is
/// copied, and stays as long as the app. Returns false and sets tern_error() past 8.
TERN_API bool tern_add_sound_decoder(const TernWorld *world, const TernSoundDecoder *decoder);
/// Those added so far, for tern_sound_reader_open. Valid as long as the app.
TERN_API TernSoundDecoders tern_sound_decoders(const TernWorld *world);

#endif
