#include "queue.h"

static ALint number_of(const Queue *queue, ALenum name)
{
    ALint value = 0;
    alGetSourcei(queue->source, name, &value);
    return value;
}

bool tern_queue_open(Queue *queue, TernSoundFormat format, size_t capacity)
{
    *queue = (Queue){.source = tern_device_source(), .format = format, .capacity = capacity};
    if (!queue->source) {
        return tern_set_error("too many sounds are playing");
    }
    alSourcei(queue->source, AL_DIRECT_CHANNELS_SOFT, format.channels == 2);
    return true;
}

void tern_queue_close(Queue *queue)
{
    if (queue->source) {
        alDeleteSources(1, &queue->source);
        alDeleteBuffers((ALsizei)queue->capacity, queue->buffers);
    }
    *queue = (Queue){0};
}

static void forget(Queue *queue, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        queue->played += queue->lengths[queue->first];
        queue->first = (queue->first + 1) % queue->capacity;
        queue->count--;
    }
}

bool tern_queue_has_room(Queue *queue)
{
    ALuint names[QUEUE_BUFFERS];
    const ALint done = number_of(queue, AL_BUFFERS_PROCESSED);
    if (done > 0) {
        alSourceUnqueueBuffers(queue->source, done, names);
        forget(queue, (size_t)done);
    }
    return queue->count < queue->capacity;
}

void tern_queue_push(Queue *queue, const int16_t *samples, size_t frames)
{
    const size_t slot = (queue->first + queue->count) % queue->capacity;
    ALuint *buffer = &queue->buffers[slot];
    if (!*buffer) {
        alGenBuffers(1, buffer);
    }
    tern_device_fill(*buffer, &(TernSoundData){queue->format, frames, samples});
    alSourceQueueBuffers(queue->source, 1, buffer);
    // A source that ran dry counts the new buffer as played, and would start again with the old ones.
    if (number_of(queue, AL_SOURCE_STATE) == AL_STOPPED) {
        alSourceRewind(queue->source);
        alSourcei(queue->source, AL_BUFFER, 0);
        alSourceQueueBuffers(queue->source, 1, buffer);
        forget(queue, queue->count);
    }
    queue->lengths[slot] = frames;
    queue->written += frames;
    queue->count++;
}

void tern_queue_run(Queue *queue, bool paused)
{
    const ALint state = number_of(queue, AL_SOURCE_STATE);
    if (paused && state == AL_PLAYING) {
        alSourcePause(queue->source);
    } else if (!paused && queue->count && (state == AL_INITIAL || state == AL_PAUSED)) {
        alSourcePlay(queue->source);
    }
}

double tern_queue_heard(const Queue *queue)
{
    // Frames in 32.32 fixed point, and then nanoseconds.
    ALint64SOFT offset_and_latency[2] = {0, 0};
    alGetSourcei64vSOFT(queue->source, AL_SAMPLE_OFFSET_LATENCY_SOFT, offset_and_latency);
    const ALint state = number_of(queue, AL_SOURCE_STATE);
    if (state == AL_STOPPED) {
        return (double)queue->written / queue->format.rate;
    }
    const double frames = (double)queue->played + (double)offset_and_latency[0] / 0x1p32;
    return frames / queue->format.rate - (double)offset_and_latency[1] * 1e-9;
}
