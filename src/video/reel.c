#include "core/mutex.h"
#include "picture.h"
#include "samples.h"

#include <string.h>

enum {
    SLOTS = 5, // The picture that shows, and those that wait.
    RING_FRAMES = REEL_RATE,
    SOUND_PIECE = RING_FRAMES / 8, // The worker wakes when there is room for so much.
    MAX_DROPPED = 8,               // Late pictures in a row, so that a slow machine still shows some.
};

// A shorter loop would be opened without end to catch up with the clock.
static const double MIN_LAP_SECONDS = 0.02;

struct Reel {
    const TernFiles *files;
    char *path;
    TernFilmOptions options;
    TernTask *task;
    atomic_bool closing;

    // Under the mutex. Slots from `made` on and sound from `written` on are the worker's.
    TernMutex mutex;
    TernCondition changed;
    Picture pictures[SLOTS];
    uint64_t made, taken;
    int16_t (*ring)[2];
    uint64_t written, read;
    double clock, length;
    bool idle, done;
    char *error;

    // The worker's.
    Track video;
    Samples sound;
    struct SwsContext *converter;
    bool more_video, more_sound, warned;
    bool sound_unread; // So the film may end before its header says.
    double lap_start;  // When the file last began, in a loop.
    uint64_t silence;  // Frames of it that come before the rest of the sound's block.
    size_t block_used;
    int dropped;
};

static void warn_once(Reel *reel, const char *outcome)
{
    if (!reel->warned && !atomic_load(&reel->closing)) {
        tern_log(TERN_LOG_WARNING, "%s; %s", tern_error(), outcome);
    }
    reel->warned = true;
}

static void close_tracks(Reel *reel)
{
    tern_track_close(&reel->video);
    tern_samples_close(&reel->sound);
}

// The sound is decoded even if nobody hears it, since it may outlast the pictures.
static bool open_tracks(Reel *reel)
{
    close_tracks(reel);
    const TrackResult video =
        tern_track_open(&reel->video, reel->files, reel->path, AVMEDIA_TYPE_VIDEO, &reel->closing);
    if (video != TRACK_READY) {
        return video == TRACK_END && tern_set_error("%s: it has no pictures", reel->path);
    }
    const bool has_sound = av_find_best_stream(reel->video.format, AVMEDIA_TYPE_AUDIO, -1, -1, NULL, 0) >= 0;
    const TrackResult sound =
        has_sound ? tern_track_open(&reel->sound.track, reel->files, reel->path, AVMEDIA_TYPE_AUDIO, &reel->closing)
                  : TRACK_END;
    if (sound == TRACK_FAILED) {
        warn_once(reel, "the film plays without sound");
    }
    reel->sound_unread = sound == TRACK_FAILED;
    reel->more_video = true;
    reel->more_sound = sound == TRACK_READY;
    reel->block_used = 0;
    return true;
}

static bool decode_picture(Reel *reel, double clock)
{
    const TrackResult result = tern_track_next(&reel->video);
    if (result != TRACK_READY) {
        reel->more_video = false;
        return result == TRACK_END &&
               (reel->video.frames > 0 || tern_set_error("%s: none of its pictures can be decoded", reel->path));
    }
    const bool late = reel->lap_start + 2 * reel->video.end - reel->video.start < clock;
    reel->dropped = late && reel->dropped < MAX_DROPPED ? reel->dropped + 1 : 0;
    if (reel->dropped) {
        return true;
    }
    Picture *picture = &reel->pictures[reel->made % SLOTS];
    if (tern_picture_convert(picture, &reel->converter, &reel->video, reel->options.filter) == TRACK_FAILED) {
        return false;
    }
    picture->seconds = reel->lap_start + reel->video.start;
    tern_mutex_lock(&reel->mutex);
    picture->number = ++reel->made;
    tern_mutex_unlock(&reel->mutex);
    return true;
}

// The first block is placed exactly. Later stamps are often rounded, so only a real gap is filled.
static void read_block(Reel *reel)
{
    const TrackResult result = tern_samples_next(&reel->sound);
    if (result == TRACK_FAILED) {
        warn_once(reel, "the film goes on without sound");
    }
    reel->more_sound = result == TRACK_READY;
    reel->block_used = 0;
    const uint64_t due = (uint64_t)((reel->lap_start + reel->sound.track.start) * REEL_RATE);
    if (reel->more_sound && due > reel->written + (reel->sound.track.frames > 1 ? REEL_RATE / 20 : 0)) {
        reel->silence = due - reel->written;
    }
}

static void decode_sound(Reel *reel)
{
    if (reel->block_used * 2 == reel->sound.block.count) {
        read_block(reel);
    }
    const size_t at = reel->written % RING_FRAMES, room = TERN_MIN(RING_FRAMES - at, (size_t)SOUND_PIECE);
    const size_t count = TERN_MIN(room, reel->silence ? reel->silence : reel->sound.block.count / 2 - reel->block_used);
    if (reel->silence) {
        memset(reel->ring + at, 0, count * sizeof *reel->ring);
        reel->silence -= count;
    } else if (count) {
        memcpy(reel->ring + at, reel->sound.block.items + reel->block_used * 2, count * sizeof *reel->ring);
        reel->block_used += count;
    }
    tern_mutex_lock(&reel->mutex);
    reel->written += count;
    tern_mutex_unlock(&reel->mutex);
}

// Most readers take a file that was cut short for one that ends there.
static bool check_lap(Reel *reel, double length)
{
    const double promised = tern_track_promised_seconds(&reel->video);
    if (!reel->sound_unread && length < 0.9 * promised - 0.25) {
        return tern_set_error("%s: at %.1f s: it is cut short, for its header promises %.1f s", reel->path, length,
                              promised);
    }
    const int bad = reel->video.bad_packets + reel->sound.track.bad_packets;
    if (bad > 0) {
        tern_set_error("%s: %d of its packets are damaged", reel->path, bad);
        warn_once(reel, "they are left out");
    }
    return true;
}

// Waits for room, and decodes a little. Returns false with tern_error() set if the film cannot go on.
static bool decode_some(Reel *reel)
{
    bool video = false, sound = false;
    tern_mutex_lock(&reel->mutex);
    for (;;) {
        video = reel->more_video && reel->made - reel->taken < SLOTS - 1;
        sound = reel->more_sound && reel->written + SOUND_PIECE <= reel->read + RING_FRAMES;
        reel->idle = !video && !sound;
        tern_condition_wake_all(&reel->changed);
        if (!reel->idle || atomic_load(&reel->closing)) {
            break;
        }
        tern_condition_wait(&reel->changed, &reel->mutex);
    }
    const double clock = reel->clock;
    tern_mutex_unlock(&reel->mutex);
    // A gap in the sound is worse than a late picture.
    if (sound) {
        decode_sound(reel);
        return true;
    }
    return !video || decode_picture(reel, clock);
}

static void decode(void *user)
{
    Reel *reel = user;
    bool good = open_tracks(reel);
    while (good && !atomic_load(&reel->closing)) {
        if (reel->more_video || reel->more_sound) {
            good = decode_some(reel);
            continue;
        }
        const double length = TERN_MAX(reel->video.end, reel->sound.track.end);
        good = check_lap(reel, length);
        if (!good || !reel->options.loop) {
            break;
        }
        // Not every format can seek, but each can be opened again.
        reel->lap_start += TERN_MAX(length, MIN_LAP_SECONDS);
        good = open_tracks(reel);
    }
    tern_mutex_lock(&reel->mutex);
    reel->error = good ? NULL : tern_text_copy(tern_error());
    reel->length = reel->lap_start + (good ? TERN_MAX(reel->video.end, reel->sound.track.end) : reel->video.end);
    reel->done = true;
    tern_condition_wake_all(&reel->changed);
    tern_mutex_unlock(&reel->mutex);
    close_tracks(reel);
    sws_freeContext(reel->converter);
    tern_array_free(&reel->sound.block);
}

Reel *tern_reel_open(const TernFiles *files, const char *path, const TernFilmOptions *options)
{
    Reel *reel = TERN_NEW(Reel);
    reel->files = files;
    reel->path = tern_text_copy(path);
    reel->options = *options;
    reel->ring = tern_alloc(RING_FRAMES * sizeof *reel->ring);
    reel->sound.rate = REEL_RATE;
    reel->sound.channels = 2;
    tern_mutex_init(&reel->mutex);
    tern_condition_init(&reel->changed);
    reel->task = tern_task_try_start(decode, reel);
    if (!reel->task) {
        reel->error = tern_text_format("%s: no thread can be started to decode it", path);
        reel->done = true;
    }
    return reel;
}

void tern_reel_close(Reel *reel)
{
    if (!reel) {
        return;
    }
    tern_mutex_lock(&reel->mutex);
    atomic_store(&reel->closing, true);
    tern_condition_wake_all(&reel->changed);
    tern_mutex_unlock(&reel->mutex);
    tern_task_finish(reel->task);
    for (size_t i = 0; i < SLOTS; i++) {
        tern_free_aligned(reel->pictures[i].pixels);
    }
    tern_condition_free(&reel->changed);
    tern_mutex_free(&reel->mutex);
    tern_free(reel->ring);
    tern_free(reel->error);
    tern_free(reel->path);
    tern_free(reel);
}

static void wake_worker(Reel *reel)
{
    reel->idle = false;
    tern_condition_wake_all(&reel->changed);
}

ReelState tern_reel_advance(Reel *reel, double seconds, bool wait, const Picture **picture)
{
    // A sum of frame times that should equal a picture's time may fall just short of it.
    const double due = seconds + 1e-4;
    tern_mutex_lock(&reel->mutex);
    reel->clock = seconds;
    for (;;) {
        while (reel->taken < reel->made && reel->pictures[reel->taken % SLOTS].seconds <= due) {
            reel->taken++;
            wake_worker(reel);
        }
        if (!wait || reel->done || reel->idle) {
            break;
        }
        tern_condition_wait(&reel->changed, &reel->mutex);
    }
    *picture = reel->taken ? &reel->pictures[(reel->taken - 1) % SLOTS] : NULL;
    ReelState state = reel->made ? REEL_PLAYING : REEL_OPENING;
    if (reel->done && (due >= reel->length || !reel->made)) {
        state = reel->error ? REEL_FAILED : REEL_FINISHED;
    }
    if (state == REEL_FAILED) {
        tern_set_error("%s", reel->error);
    }
    tern_mutex_unlock(&reel->mutex);
    return state;
}

const int16_t *tern_reel_sound(Reel *reel, uint64_t from, size_t *count)
{
    tern_mutex_lock(&reel->mutex);
    if (from > reel->read) {
        reel->read = from;
        if (reel->written + SOUND_PIECE <= reel->read + RING_FRAMES) {
            wake_worker(reel);
        }
    }
    const size_t at = reel->read % RING_FRAMES;
    *count = reel->written > reel->read ? TERN_MIN(reel->written - reel->read, RING_FRAMES - at) : 0;
    tern_mutex_unlock(&reel->mutex);
    return reel->ring[at];
}
