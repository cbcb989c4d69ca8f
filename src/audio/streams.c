#include "streams.h"

#include "core/mutex.h"

#include <string.h>
#include <time.h>

enum {
    // Together they hold 1.1 s at 44,100 Hz, which is how long the disk may take.
    BUFFERS = 12,
    BUFFER_FRAMES = 4096,
    LATEST_START = 600, // Seconds.
    NAP_NS = 10 * 1000 * 1000,
};

static bool open_stream(Stream *stream)
{
    TernSoundFormat format = stream->sound ? stream->sound->format : (TernSoundFormat){0};
    if (!stream->sound) {
        stream->reader = tern_sound_reader_open(stream->files, stream->path, stream->decoders, &format);
    }
    stream->next = 0;
    stream->level = stream->filtered = 0;
    stream->started = stream->drained = stream->quiet = false;
    stream->fresh = true;
    stream->filter = tern_device_new_filter();
    return (stream->sound || stream->reader) && tern_queue_open(&stream->queue, format, BUFFERS);
}

static void close_stream(Stream *stream)
{
    tern_queue_close(&stream->queue);
    if (stream->filter) {
        alDeleteFilters(1, &stream->filter);
    }
    tern_sound_reader_close(stream->reader);
    tern_sound_data_destroy(stream->sound);
    stream->reader = NULL;
    stream->sound = NULL;
    stream->filter = 0;
    stream->started = false;
    atomic_store(&stream->live, false);
}

static bool read_part(Stream *stream, int16_t *samples, size_t frames, size_t *got)
{
    const TernSoundData *sound = stream->sound;
    if (!sound) {
        return tern_sound_reader_read(stream->reader, samples, frames, got);
    }
    *got = TERN_MIN(frames, sound->frames - stream->next);
    memcpy(samples, sound->samples + stream->next * sound->format.channels,
           *got * sound->format.channels * sizeof *samples);
    stream->next += *got;
    return true;
}

// Readers cannot seek. A fault is met again by the next read.
static void skip_to_start(Stream *stream)
{
    int16_t samples[2 * BUFFER_FRAMES];
    const float seconds = stream->track.start > 0 ? tern_min(stream->track.start, LATEST_START) : 0;
    size_t left = (size_t)((double)seconds * stream->queue.format.rate), got = 1;
    while (left && got && read_part(stream, samples, TERN_MIN(left, BUFFER_FRAMES), &got)) {
        left -= got;
        stream->fresh &= got == 0;
    }
}

// A loop's start follows its end within one buffer. What came before a fault is still played.
static void decode_buffer(Stream *stream)
{
    int16_t samples[2 * BUFFER_FRAMES];
    size_t frames = 0;
    while (frames < BUFFER_FRAMES && !stream->drained) {
        size_t got = 0;
        bool good = read_part(stream, samples + frames * stream->queue.format.channels, BUFFER_FRAMES - frames, &got);
        frames += got;
        stream->fresh &= got == 0;
        if (good && frames < BUFFER_FRAMES) {
            stream->drained = !stream->track.loop || stream->fresh;
            stream->fresh = true;
            stream->next = 0;
            good = stream->drained || stream->sound || tern_sound_reader_rewind(stream->reader);
        }
        if (!good) {
            tern_log(TERN_LOG_WARNING, "%s; the track ends there", tern_error());
            stream->drained = true;
        }
    }
    if (frames) {
        tern_queue_push(&stream->queue, samples, frames);
    }
}

static bool has_its_turn(const Streamer *streamer, const Stream *stream)
{
    for (size_t i = 0; i < STREAM_COUNT && !stream->track.cross_fade; i++) {
        const Stream *other = &streamer->streams[i];
        if (other->started && other->track.channel == stream->track.channel) {
            return false;
        }
    }
    return true;
}

static float share_of(float seconds, float fade)
{
    return fade > 0 ? seconds / fade : 1;
}

// Returns whether it goes on.
static bool serve(const Streamer *streamer, Stream *stream, float seconds)
{
    const bool stopping = atomic_load(&stream->stopping), paused = atomic_load(&stream->paused);
    if (stopping && (!stream->started || paused || stream->quiet)) {
        return false;
    }
    // A card that is gone takes every buffer at once, so a loop would be decoded without rest.
    if (stream->track.loop && !tern_device_is_connected(streamer->device)) {
        return !stopping;
    }
    if (!stream->queue.source) {
        if (!open_stream(stream)) {
            tern_log(TERN_LOG_WARNING, "%s; the track is left out", tern_error());
            return false;
        }
        skip_to_start(stream);
    }
    while (tern_queue_has_room(&stream->queue) && !stream->drained) {
        decode_buffer(stream);
    }
    stream->started = stream->started || (!paused && has_its_turn(streamer, stream));
    if (stream->started && !paused) {
        const float fade = stopping ? stream->track.fade_out : stream->track.fade_in;
        stream->level = tern_move_toward(stream->level, stopping ? 0 : 1, share_of(seconds, fade));
        // It ends a round after its gain did, which the mixer needs to get there without a click.
        stream->quiet = stopping && stream->level == 0;
    }
    const float muffling = atomic_load(&stream->muffling);
    if (muffling != stream->filtered) {
        alSourcei(stream->queue.source, AL_DIRECT_FILTER, tern_device_filter(stream->filter, muffling));
        stream->filtered = muffling;
    }
    alSourcef(stream->queue.source, AL_GAIN, stream->level * atomic_load(&stream->gain));
    tern_queue_run(&stream->queue, paused || !stream->started);
    return stream->queue.count > 0 || !stream->drained;
}

void tern_streamer_serve(Streamer *streamer, float seconds)
{
    for (size_t i = 0; i < STREAM_COUNT; i++) {
        Stream *stream = &streamer->streams[i];
        if (atomic_load(&stream->live) && !serve(streamer, stream, seconds)) {
            close_stream(stream);
        }
    }
}

static void work(void *user)
{
    Streamer *streamer = user;
    tern_device_enter(streamer->device);
    for (uint64_t before = tern_clock_ns(); !atomic_load(&streamer->quitting);) {
        const uint64_t now = tern_clock_ns();
        tern_streamer_serve(streamer, (float)(now - before) * 1e-9f);
        before = now;
        nanosleep(&(struct timespec){.tv_nsec = NAP_NS}, NULL);
    }
    tern_device_leave();
}

Streamer *tern_streamer_create(const Device *device, bool threaded)
{
    Streamer *streamer = TERN_NEW(Streamer);
    streamer->device = device;
    streamer->task = threaded ? tern_task_try_start(work, streamer) : NULL;
    return streamer;
}

void tern_streamer_destroy(Streamer *streamer)
{
    if (!streamer) {
        return;
    }
    atomic_store(&streamer->quitting, true);
    tern_task_finish(streamer->task);
    for (size_t i = 0; i < STREAM_COUNT; i++) {
        close_stream(&streamer->streams[i]);
    }
    tern_free(streamer);
}
