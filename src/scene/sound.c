// Asking for sounds, from C and from scripts.
#include "app/hooks.h"
#include "ecs/store.h"
#include "scene.h"

static void send(TernWorld *world, TernSoundRequest event)
{
    event.tick = tern_running_tick(world);
    event.run = world->store->restores;
    tern_event_send(world, (TernValue){TERN_TYPE(TernSoundRequest), &event});
}

void tern_sound_play(TernWorld *world, const TernSound *sound)
{
    send(world, (TernSoundRequest){.sound = *sound});
}

void tern_sound_play_at(TernWorld *world, TernVec3 position, const TernSound *sound)
{
    send(world, (TernSoundRequest){.action = TERN_SOUND_PLAY_AT, .sound = *sound, .position = position});
}

void tern_sound_play_on(TernWorld *world, TernEntity entity, const TernSound *sound)
{
    send(world, (TernSoundRequest){.sound = *sound, .entity = entity});
}

void tern_sound_stop(TernWorld *world, TernEntity entity, TernAsset asset)
{
    send(world, (TernSoundRequest){.action = TERN_SOUND_STOP, .sound.asset = asset, .entity = entity});
}

static bool check_channel(int channel)
{
    return (channel >= 0 && channel < TERN_MAX_TRACK_CHANNELS) ||
           tern_set_error("there is no channel %d: they run from 0 to %d", channel, TERN_MAX_TRACK_CHANNELS - 1);
}

void tern_track_play(TernWorld *world, const TernTrack *track)
{
    TERN_ASSERT(check_channel(track->channel), "%s", tern_error());
    send(world, (TernSoundRequest){.action = TERN_SOUND_TRACK, .track = *track});
}

void tern_track_stop(TernWorld *world, int channel)
{
    tern_track_play(world, &(TernTrack){.channel = channel});
}

// Scripts.

static TernSound with_asset(TernAsset asset, const TernSound *options)
{
    TernSound sound = options ? *options : TERN_VALUE(TernSound);
    sound.asset = asset;
    return sound;
}

TERN_FUNCTION(play, world(world), (TernAsset, name), optional(TernSound, options), send(TernSoundRequest))
{
    const TernSound sound = with_asset(name, options);
    tern_sound_play(world, &sound);
    return true;
}

TERN_FUNCTION(play_at, world(world), (TernVec3, position), (TernAsset, name), optional(TernSound, options),
              send(TernSoundRequest))
{
    const TernSound sound = with_asset(name, options);
    tern_sound_play_at(world, position, &sound);
    return true;
}

TERN_FUNCTION(play_on, world(world), (TernEntity, entity), (TernAsset, name), optional(TernSound, options),
              send(TernSoundRequest))
{
    const TernSound sound = with_asset(name, options);
    tern_sound_play_on(world, entity, &sound);
    return true;
}

TERN_FUNCTION(play_effect, world(world), (TernSound, sound), optional(TernVec3, position), send(TernSoundRequest))
{
    if (position) {
        tern_sound_play_at(world, *position, &sound);
    } else {
        tern_sound_play(world, &sound);
    }
    return true;
}

TERN_FUNCTION(play_tone, world(world), (TernTone, tone), (float, volume, 1), send(TernSoundRequest))
{
    tern_sound_play(world, &TERN_VALUE(TernSound, .tone = tone, .volume = volume));
    return true;
}

TERN_FUNCTION(stop, world(world), optional(TernEntity, entity), optional(TernAsset, name), send(TernSoundRequest))
{
    tern_sound_stop(world, entity ? *entity : (TernEntity){0}, name ? *name : (TernAsset){0});
    return true;
}

TERN_FUNCTION(play_track, world(world), (TernAsset, name), optional(TernTrack, options), send(TernSoundRequest))
{
    TernTrack track = options ? *options : TERN_VALUE(TernTrack);
    track.asset = name;
    if (!check_channel(track.channel)) {
        return false;
    }
    tern_track_play(world, &track);
    return true;
}

TERN_FUNCTION(stop_track, world(world), (int, channel, 0), send(TernSoundRequest))
{
    if (!check_channel(channel)) {
        return false;
    }
    tern_track_stop(world, channel);
    return true;
}

bool tern_sound_setup(TernApp *app)
{
    // A server's scenes and saves may hold these, though none of its systems names them.
    (void)TERN_TYPE(TernSoundLoop);
    (void)TERN_TYPE(TernListener);
    return tern_add_function(app, "sound.play", play, .help = "Plays a sound from no place.") &&
           tern_add_function(app, "sound.play_at", play_at, .help = "Plays a sound from a point.") &&
           tern_add_function(app, "sound.play_on", play_on, .help = "Plays a sound that follows an entity.") &&
           tern_add_function(app, "sound.play_effect", play_effect, .help = "Plays a whole TernSound.") &&
           tern_add_function(app, "sound.play_tone", play_tone, .help = "Plays a synthesised sound.") &&
           tern_add_function(app, "sound.stop", stop, .help = "Stops an entity's sounds, or all.") &&
           tern_add_function(app, "sound.play_track", play_track, .help = "Streams a file in a channel.") &&
           tern_add_function(app, "sound.stop_track", stop_track, .help = "Fades a channel out.");
}
