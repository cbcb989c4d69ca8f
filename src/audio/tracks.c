// Which stream each channel plays.
#include "audio.h"

#include <inttypes.h>

static bool is_same_track(const TernTrack *a, const TernTrack *b)
{
    return a->asset.id == b->asset.id && a->loop == b->loop;
}

static void replace(TrackChannel *channel, const TernTrack *track)
{
    if (channel->stream) {
        atomic_store(&channel->stream->stopping, true);
    }
    channel->stream = NULL;
    channel->wanted = *track;
    channel->pending = track->asset.id != 0;
}

void tern_tracks_request(Audio *audio, const TernTrack *track)
{
    if (track->channel < 0 || track->channel >= TERN_MAX_TRACK_CHANNELS) {
        return;
    }
    TrackChannel *channel = &audio->channels[track->channel];
    if (track->loop && is_same_track(track, &channel->wanted)) {
        channel->wanted = *track;
    } else {
        replace(channel, track);
    }
}

static void follow_component(Audio *audio, TrackChannel *channel, const TernTrack *stated)
{
    const bool in_force = channel->stated.asset.id && is_same_track(&channel->stated, &channel->wanted);
    if (is_same_track(stated, &channel->stated)) {
        channel->wanted = in_force ? *stated : channel->wanted;
    } else if (stated->asset.id) {
        tern_tracks_request(audio, stated);
    } else if (in_force) {
        replace(channel, stated);
    }
    channel->stated = *stated;
}

// Returns the stream, which is not live yet, or null.
static Stream *prepare(Audio *audio, const TernWorld *world, TrackChannel *channel)
{
    const TernAsset asset = channel->wanted.asset;
    const char *path = tern_asset_name(world, asset);
    if (!path) {
        tern_log(TERN_LOG_WARNING, "track %016" PRIx64 " has no file: name it with tern_asset in this run", asset.id);
        channel->pending = false;
        return NULL;
    }
    audio->streamer = audio->streamer ? audio->streamer : tern_streamer_create(&audio->device, !audio->capture_rate);
    for (Stream *stream = audio->streamer->streams; stream < audio->streamer->streams + STREAM_COUNT; stream++) {
        bool taken = atomic_load(&stream->live);
        for (size_t i = 0; i < TERN_MAX_TRACK_CHANNELS; i++) {
            taken |= audio->channels[i].stream == stream;
        }
        if (taken) {
            continue;
        }
        // A game's own sound has no file, and may be freed while it plays.
        const bool loaded = tern_asset_state(world, asset, TERN_ASSET_SOUND) == TERN_ASSET_READY;
        const TernSoundData *sound = loaded ? tern_asset_sound(world, asset) : NULL;
        stream->sound = sound ? tern_sound_data_copy(sound) : NULL;
        stream->track = channel->wanted;
        stream->files = tern_asset_files(world);
        stream->decoders = tern_sound_decoders(world);
        stream->path = path;
        atomic_store(&stream->stopping, false);
        channel->pending = false;
        return stream;
    }
    return NULL;
}

static void steer(const Audio *audio, const Moment *moment, const TernTrack *track, Stream *stream)
{
    const bool in_the_world = is_in_the_world(track->group);
    atomic_store(&stream->gain, bounded(track->volume, 0, 16) * group_gain(audio, track->group));
    atomic_store(&stream->muffling, in_the_world ? moment->hearing.underwater : 0);
    atomic_store(&stream->paused, audio->mixer.paused || (in_the_world && moment->frame->paused));
}

void tern_tracks_update(Audio *audio, const Moment *moment, const TernTrack *stated, TernAudioStatus *status)
{
    for (size_t i = 0; i < TERN_MAX_TRACK_CHANNELS; i++) {
        TrackChannel *channel = &audio->channels[i];
        follow_component(audio, channel, &stated[i]);
        if (channel->stream && !atomic_load(&channel->stream->live)) {
            channel->stream = NULL;
        }
        const bool starts = channel->pending;
        channel->stream = starts ? prepare(audio, moment->world, channel) : channel->stream;
        if (channel->stream) {
            steer(audio, moment, &channel->wanted, channel->stream);
        }
        if (channel->stream && starts) {
            atomic_store(&channel->stream->live, true);
        }
        status->tracks[i] = channel->stream || channel->pending ? channel->wanted.asset : (TernAsset){0};
    }
    // Pausing or muting ends a fade-out at once.
    for (size_t i = 0; audio->streamer && i < STREAM_COUNT; i++) {
        Stream *stream = &audio->streamer->streams[i];
        if (atomic_load(&stream->live) && atomic_load(&stream->stopping) &&
            (audio->mixer.paused || group_gain(audio, stream->track.group) == 0)) {
            atomic_store(&stream->paused, true);
        }
    }
    if (audio->streamer && !audio->capture_rate && !audio->streamer->task) {
        tern_streamer_serve(audio->streamer, moment->frame->dt);
    }
}

// Only a loop is still right when a card comes, however late that is.
void tern_tracks_wait(Audio *audio, const TernSoundRequest *events, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (events[i].action == TERN_SOUND_TRACK) {
            tern_tracks_request(audio, &events[i].track);
        }
    }
    for (size_t i = 0; i < TERN_MAX_TRACK_CHANNELS; i++) {
        audio->channels[i].pending &= audio->channels[i].wanted.loop;
    }
}

// Loops start again on the next device.
void tern_tracks_clear(Audio *audio)
{
    tern_streamer_destroy(audio->streamer);
    audio->streamer = NULL;
    for (size_t i = 0; i < TERN_MAX_TRACK_CHANNELS; i++) {
        TrackChannel *channel = &audio->channels[i];
        channel->pending |= channel->stream && channel->wanted.loop;
        channel->stream = NULL;
    }
}
