// The state of the feature "audio". Its lock is held, and its device entered, around every function here.
#ifndef TERN_AUDIO_INTERNAL_H
#define TERN_AUDIO_INTERNAL_H

#include "core/mutex.h"
#include "streams.h"

enum {
    MOST_HEARD = 128,
    MOST_RELEASED = 64, // With the streams, that leaves 40 of OpenAL's 256 sources for feeds.
    HISTORY_SIZE = 1024,
};

// A sound in a buffer.
typedef struct Clip {
    uint64_t key, version;
    TernAsset asset;
    ALuint buffer; // 0 if it cannot be read.
    double seconds, last_use;
    uint32_t users;
    bool stereo;
    bool outdated; // Only those who have it play it.
} Clip;

// An effect or a loop, heard or not.
typedef struct Voice {
    TernSound sound;
    TernAsset picked;
    float volume_share, pitch_share; // What the spreads gave.
    TernEntity entity;
    uint64_t tick; // That played it.
    bool loop, placed, ended, wins;
    bool renewed; // A loop whose component was seen in this frame.

    TernVec3 position, offset; // In the world, and from the listener along the world's axes.
    bool located;
    float distance, receding; // At the last tick, and in metres a second.

    Clip *clip;
    double born, cursor; // The second is in the clip, and stands still while there is a source.
    float gain, pitch;   // 0 while it waits.
    ALuint source;
    float filtered; // What the source was last given.
    ALuint slot;
} Voice;

// A source that fades out.
typedef struct Released {
    ALuint source;
    Clip *clip;
    double until;
} Released;

typedef struct Rank {
    int priority;
    float loudness;
    size_t voice;
} Rank;

// An event that a tick sent a moment ago.
typedef struct Memory {
    uint64_t tick, run, key;
    double when;
} Memory;

typedef struct History {
    Memory items[HISTORY_SIZE];
    size_t next;
    uint64_t run, highest_tick, earlier_highest_tick; // The last is that of the runs before.
} History;

typedef struct TrackChannel {
    TernTrack wanted, stated; // The second is what a component said in the frame before.
    bool pending;             // `wanted` has yet to start.
    Stream *stream;
} TrackChannel;

typedef struct Audio {
    TernMutex lock;
    size_t owners; // The app and each feed.
    Device device;
    uint32_t capture_rate;
    const TernOptions *options;
    bool tried, lost;
    double clock, next_check;
    TernMixer mixer;

    TERN_ARRAY(Clip *) clips;
    TernMap clip_by_key;
    uint64_t assets_version;

    TERN_ARRAY(Voice) voices;
    TernMap loop_by_entity;
    TERN_ARRAY(Rank) ranks;
    TERN_ARRAY(ALuint) idle_sources;
    TERN_ARRAY(Released) released;
    TernRandom random;
    History *history;

    TernEntity listener;
    uint64_t tick; // Of the frame before.

    Streamer *streamer;
    TrackChannel channels[TERN_MAX_TRACK_CHANNELS];
    TERN_ARRAY(TernSoundFeed *) feeds;
} Audio;

// What a frame knows.
typedef struct Moment {
    const TernWorld *world;
    const TernTime *time;
    const TernFrame *frame;
    const TernDrawn *drawn;
    const TernTeleport *teleports;
    const TernOriginShift *shifts;
    size_t teleport_count, shift_count;
    TernEntity listener;
    TernListener hearing;
    TernAffine ears; // It neither scales nor mirrors.
} Moment;

TERN_INLINE bool is_in_the_world(TernSoundGroup group)
{
    return group != TERN_GROUP_MUSIC && group != TERN_GROUP_INTERFACE;
}

TERN_INLINE float group_gain(const Audio *audio, TernSoundGroup group)
{
    const float gain = audio->mixer.groups[(unsigned)group < TERN_SOUND_GROUP_COUNT ? group : TERN_GROUP_EFFECTS];
    return bounded(audio->mixer.volume, 0, 1) * bounded(gain, 0, 1);
}

// feature.c. These need neither the lock nor the device, except as they say.

// Null without the feature.
Audio *tern_audio_of(const TernWorld *world);
// Needs the lock. Opens the device if that has not been tried, and returns whether there is one.
bool tern_audio_wake(Audio *audio);
void tern_audio_release(Audio *audio);

// clips.c

// Null while it loads. Give it back with tern_clip_release.
Clip *tern_clip_acquire(Audio *audio, const TernWorld *world, const Voice *voice);
// Accepts null.
void tern_clip_release(const Audio *audio, Clip *clip);
// Marks the clips of changed assets as outdated, and frees those that nobody has used for a while.
void tern_clips_tidy(Audio *audio, const TernWorld *world);
void tern_clips_clear(Audio *audio);
// The same for sounds that play the same samples.
uint64_t tern_sound_key(TernAsset asset, const TernTone *tone);

// cues.c

void tern_cues_take(Audio *audio, const Moment *moment, const TernSoundRequest *events, size_t count);
void tern_cues_renew_loop(Audio *audio, const Moment *moment, TernEntity entity, const TernSound *sound);

// space.c

// Brings every voice's place, gain and pitch up to date.
void tern_space_update(Audio *audio, const Moment *moment);

// voices.c

// Gives the sources to those that deserve them, and forgets those that have ended.
void tern_voices_update(Audio *audio, const Moment *moment, TernAudioStatus *status);
void tern_voices_clear(Audio *audio);

// tracks.c

void tern_tracks_request(Audio *audio, const TernTrack *track);
// `stated` is what the components say, by channel.
void tern_tracks_update(Audio *audio, const Moment *moment, const TernTrack *stated, TernAudioStatus *status);
// Needs no device. Keeps up with what the channels are asked for while a card is away.
void tern_tracks_wait(Audio *audio, const TernSoundRequest *events, size_t count);
void tern_tracks_clear(Audio *audio);

// feeds.c

void tern_feeds_update(const Audio *audio);

#endif
