// The feature "audio": the device's life, and the system that tells it each frame what there is to hear.
#include "audio.h"

#include <string.h>

enum {
    CHECK_SECONDS = 2,  // Between looks for a card that was pulled out or put back.
    RENDER_FRAMES = 256 // Between the steps of a captured fade.
};

static void destroy_service(void *value)
{
    tern_audio_release(*(Audio **)value);
}

TERN_RESOURCE(TernAudioService, service, destroy(destroy_service), opaque(Audio *, audio));

TERN_QUERY(Loops, entity(id), read(TernSoundLoop, loop));
TERN_QUERY(Tracks, read(TernTrack, track));
TERN_QUERY(Listeners, entity(id), read(TernListener, listener));
TERN_QUERY(Cameras, entity(id), read(TernCamera, camera));

// The device.

Audio *tern_audio_of(const TernWorld *world)
{
    const TernAudioService *service = tern_resource(world, TernAudioService);
    if (!service) {
        tern_set_error("this app has no sound: it lacks the feature \"audio\"");
    }
    return service ? service->audio : NULL;
}

bool tern_audio_wake(Audio *audio)
{
    if (!audio->device.context && !audio->tried && !audio->options->headless) {
        audio->tried = true;
        if (!tern_device_open(&audio->device, 0) && !audio->lost) {
            tern_log(TERN_LOG_INFO, "%s; going on in silence", tern_error());
        }
    }
    return audio->device.context != NULL;
}

static void fall_silent(Audio *audio)
{
    if (audio->device.context) {
        tern_device_enter(&audio->device);
        tern_tracks_clear(audio);
        tern_voices_clear(audio);
        tern_clips_clear(audio);
        tern_device_leave();
    }
}

void tern_audio_release(Audio *audio)
{
    tern_mutex_lock(&audio->lock);
    const bool last = --audio->owners == 0;
    tern_mutex_unlock(&audio->lock);
    if (!last) {
        return;
    }
    fall_silent(audio);
    if (audio->device.context) {
        tern_device_close(&audio->device);
    }
    tern_array_free(&audio->feeds);
    tern_free(audio->history);
    tern_mutex_free(&audio->lock);
    tern_free(audio);
}

// A feed keeps the device that it was opened on.
static void watch_card(Audio *audio)
{
    if (audio->clock < audio->next_check || audio->capture_rate || audio->feeds.count) {
        return;
    }
    audio->next_check = audio->clock + CHECK_SECONDS;
    if (audio->device.context && !tern_device_is_connected(&audio->device)) {
        tern_log(TERN_LOG_INFO, "the sound card is gone; looking for another");
        fall_silent(audio);
        tern_device_close(&audio->device);
        audio->lost = true;
    }
    if (audio->lost) {
        audio->tried = false;
        audio->lost = !tern_audio_wake(audio);
    }
}

bool tern_audio_capture(const TernWorld *world, uint32_t rate)
{
    Audio *audio = tern_audio_of(world);
    if (!audio) {
        return false;
    }
    tern_mutex_lock(&audio->lock);
    const bool open = audio->device.context ? tern_set_error("sound cannot be captured once a device is open")
                      : rate == 0           ? tern_set_error("sound cannot be captured at 0 Hz")
                                            : tern_device_open(&audio->device, rate);
    audio->capture_rate = open ? rate : audio->capture_rate;
    tern_mutex_unlock(&audio->lock);
    return open;
}

void tern_audio_render(const TernWorld *world, float *samples, size_t frames)
{
    Audio *audio = tern_audio_of(world);
    memset(samples, 0, 2 * frames * sizeof *samples);
    if (!audio || !audio->capture_rate) {
        return;
    }
    tern_mutex_lock(&audio->lock);
    tern_device_enter(&audio->device);
    for (size_t done = 0; done < frames; done += RENDER_FRAMES) {
        const size_t count = TERN_MIN(frames - done, (size_t)RENDER_FRAMES);
        if (audio->streamer) {
            tern_streamer_serve(audio->streamer, (float)count / (float)audio->capture_rate);
        }
        alcRenderSamplesSOFT(audio->device.handle, samples + 2 * done, (ALCsizei)count);
    }
    tern_device_leave();
    tern_mutex_unlock(&audio->lock);
}

// Frames.

static void find_listener(Moment *moment, TernQuery *listeners, TernQuery *cameras)
{
    const TernWorld *world = moment->world;
    TernEntity listener = {0}, camera = {0};
    int order = 0;
    moment->hearing = TERN_VALUE(TernListener);
    tern_each (Listeners, row, listeners) {
        listener = row.id;
        moment->hearing = *row.listener;
    }
    tern_each (Cameras, row, cameras) {
        if (!row.camera->texture.id && (tern_entity_is_null(camera) || row.camera->order < order) &&
            tern_visible(world, row.id)) {
            camera = row.id;
            order = row.camera->order;
        }
    }
    moment->listener = tern_entity_is_null(listener) ? camera : listener;
    moment->hearing.underwater = bounded(moment->hearing.underwater, 0, 1);
    const TernCamera plain = TERN_VALUE(TernCamera), *own = tern_get(world, moment->listener, TernCamera);
    const TernAffine transform = tern_world_transform(world, moment->listener);
    moment->ears = tern_camera_view(own ? own : &plain, &transform, 1).to_world;
}

static bool has_any(TernQuery *query)
{
    TernQueryCursor cursor;
    tern_query_begin(query, &cursor);
    const bool any = tern_query_next(&cursor);
    tern_query_end(&cursor);
    return any;
}

static void hear_components(Audio *audio, const Moment *moment, TernQuery *loops, TernQuery *tracks,
                            TernAudioStatus *status)
{
    TernTrack stated[TERN_MAX_TRACK_CHANNELS] = {0};
    tern_each (Tracks, row, tracks) {
        if (row.track->channel >= 0 && row.track->channel < TERN_MAX_TRACK_CHANNELS) {
            stated[row.track->channel] = *row.track;
        }
    }
    tern_tracks_update(audio, moment, stated, status);
    tern_each (Loops, row, loops) {
        tern_cues_renew_loop(audio, moment, row.id, &row.loop->sound);
    }
}

TERN_SYSTEM(play_sounds, world(world), res(TernTime, time), res(TernFrame, frame), res(TernDrawn, drawn),
            res(TernMixer, mixer), write_res(TernAudioStatus, status), query(Loops, loops), query(Tracks, tracks),
            query(Listeners, listeners), query(Cameras, cameras), lookup(TernTransform), lookup(TernCamera),
            lookup(TernHidden), receive(TernSoundRequest, events, event_count),
            receive(TernTeleport, teleports, teleport_count), receive(TernOriginShift, shifts, shift_count))
{
    Audio *audio = tern_audio_of(world);
    tern_mutex_lock(&audio->lock);
    audio->clock = frame->seconds;
    audio->mixer = *mixer;
    watch_card(audio);
    *status = (TernAudioStatus){.open = audio->device.context ||
                                        ((event_count || has_any(loops) || has_any(tracks)) && tern_audio_wake(audio))};
    if (status->open) {
        Moment moment = {world, time, frame, drawn, teleports, shifts, teleport_count, .shift_count = shift_count};
        find_listener(&moment, listeners, cameras);
        tern_device_enter(&audio->device);
        tern_device_set_reverb(&audio->device, moment.hearing.reverb, bounded(moment.hearing.reverb_volume, 0, 1));
        tern_clips_tidy(audio, world);
        tern_cues_take(audio, &moment, events, event_count);
        hear_components(audio, &moment, loops, tracks, status);
        tern_space_update(audio, &moment);
        tern_voices_update(audio, &moment, status);
        tern_feeds_update(audio);
        tern_device_leave();
        audio->listener = moment.listener;
    } else if (audio->lost) {
        tern_tracks_wait(audio, events, event_count);
    }
    audio->tick = time->tick;
    tern_mutex_unlock(&audio->lock);
}

// Tracks must end while the assets' files are still there.
TERN_SYSTEM(end_sounds, world(world))
{
    Audio *audio = tern_audio_of(world);
    tern_mutex_lock(&audio->lock);
    fall_silent(audio);
    tern_mutex_unlock(&audio->lock);
}

TERN_FUNCTION(track_playing, (int, channel, 0), result(bool, playing), res(TernAudioStatus, status))
{
    *playing = channel >= 0 && channel < TERN_MAX_TRACK_CHANNELS && status->tracks[channel].id;
    return true;
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    TernWorld *world = tern_app_world(app);
    Audio *audio = TERN_NEW(Audio);
    tern_mutex_init(&audio->lock);
    audio->owners = 1;
    audio->mixer = TERN_VALUE(TernMixer);
    audio->options = tern_resource(world, TernOptions);
    tern_set_resource(world, (TernAudioService, .audio = audio));
    tern_add_resource(world, (TernMixer));
    tern_set_resource(world, (TernAudioStatus));
    // Until TERN_FRAME_PREPARE, TernDrawn still has the places of entities that have just died.
    return tern_add_stage(app, .name = "Audio", .before = {TERN_FRAME_PREPARE}) &&
           tern_add_system(app, play_sounds, .stage = "Audio", .main_thread = true) &&
           tern_add_system(app, end_sounds, .stage = TERN_TEARDOWN) &&
           tern_add_function(app, "sound.track_playing", track_playing, .callers = TERN_CALLERS_FRAMES,
                             .help = "Whether a channel has a track.");
}

const TernFeature *tern_audio_feature(void)
{
    static const TernFeature feature = {
        .name = "audio", .setup = setup, .needs = {"scene", "interpolation"}, .presentation = true};
    return &feature;
}
