// A source that plays buffers one after another, for tracks and feeds.
#ifndef TERN_AUDIO_QUEUE_H
#define TERN_AUDIO_QUEUE_H

#include "device.h"

enum {
    QUEUE_BUFFERS = 256
};

typedef struct Queue {
    ALuint source;
    TernSoundFormat format;
    ALuint buffers[QUEUE_BUFFERS]; // A ring of `capacity`, each made when it is first needed.
    size_t lengths[QUEUE_BUFFERS];
    size_t capacity, first, count;
    uint64_t written, played; // Frames. The second counts whole buffers.
} Queue;

// Returns false and sets tern_error().
bool tern_queue_open(Queue *queue, TernSoundFormat format, size_t capacity);
// Accepts one that is zero.
void tern_queue_close(Queue *queue);
// Forgets the buffers that have been played, and returns whether another fits.
bool tern_queue_has_room(Queue *queue);
void tern_queue_push(Queue *queue, const int16_t *samples, size_t frames);
void tern_queue_run(Queue *queue, bool paused);
// In seconds.
double tern_queue_heard(const Queue *queue);

#endif
