// Streams of a caller's own samples.
#include "audio.h"

struct TernSoundFeed {
    Audio *audio;
    Queue queue;
    TernSoundGroup group;
    double heard;
    bool paused;
};

static void enter(Audio *audio)
{
    tern_mutex_lock(&audio->lock);
    tern_device_enter(&audio->device);
}

static void leave(Audio *audio)
{
    tern_device_leave();
    tern_mutex_unlock(&audio->lock);
}

static void steer(TernSoundFeed *feed)
{
    alSourcef(feed->queue.source, AL_GAIN, group_gain(feed->audio, feed->group));
    tern_queue_run(&feed->queue, feed->paused || feed->audio->mixer.paused);
}

void tern_feeds_update(const Audio *audio)
{
    for (size_t i = 0; i < audio->feeds.count; i++) {
        steer(audio->feeds.items[i]);
    }
}

static bool is_playable(TernSoundFormat format)
{
    TernSoundData *trial = tern_sound_data_copy(&(TernSoundData){format, 1, (const int16_t[2]){0}});
    const bool playable = trial != NULL;
    tern_sound_data_destroy(trial);
    return playable || tern_set_error("the feed cannot be played: %s", tern_error());
}

TernSoundFeed *tern_sound_feed_open(const TernWorld *world, TernSoundFormat format, TernSoundGroup group)
{
    Audio *audio = tern_audio_of(world);
    if (!audio || !is_playable(format)) {
        return NULL;
    }
    TernSoundFeed *feed = TERN_NEW(TernSoundFeed);
    *feed = (TernSoundFeed){.audio = audio, .group = group};
    tern_mutex_lock(&audio->lock);
    bool open = tern_audio_wake(audio) || tern_set_error("there is no sound device");
    if (open) {
        tern_device_enter(&audio->device);
        open = tern_queue_open(&feed->queue, format, QUEUE_BUFFERS);
        tern_device_leave();
    }
    if (open) {
        audio->owners++;
        tern_array_push(&audio->feeds, feed);
    } else {
        tern_free(feed);
    }
    tern_mutex_unlock(&audio->lock);
    return open ? feed : NULL;
}

void tern_sound_feed_close(TernSoundFeed *feed)
{
    if (!feed) {
        return;
    }
    Audio *audio = feed->audio;
    enter(audio);
    tern_queue_close(&feed->queue);
    for (size_t i = audio->feeds.count; i-- > 0;) {
        if (audio->feeds.items[i] == feed) {
            tern_array_swap_remove(&audio->feeds, i);
        }
    }
    leave(audio);
    tern_free(feed);
    tern_audio_release(audio);
}

bool tern_sound_feed_write(TernSoundFeed *feed, const int16_t *samples, size_t frames)
{
    TERN_ASSERT(frames <= TERN_MAX_SOUND_SAMPLES / 2, "a feed takes at most %d frames at once",
                TERN_MAX_SOUND_SAMPLES / 2);
    enter(feed->audio);
    const bool fits = tern_queue_has_room(&feed->queue);
    if (fits && frames) {
        tern_queue_push(&feed->queue, samples, frames);
        steer(feed);
    }
    leave(feed->audio);
    return fits;
}

double tern_sound_feed_heard(TernSoundFeed *feed)
{
    enter(feed->audio);
    const double heard = tern_queue_heard(&feed->queue);
    leave(feed->audio);
    return feed->heard = TERN_MAX(feed->heard, heard);
}

void tern_sound_feed_pause(TernSoundFeed *feed, bool paused)
{
    enter(feed->audio);
    feed->paused = paused;
    steer(feed);
    leave(feed->audio);
}
