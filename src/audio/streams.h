// Files that are decoded as they play, on a thread of their own so that a frame that stalls leaves no gap. A frame
// fills in a free stream and sets `live`; from then on it writes only the atomics, until the thread clears `live`.
#ifndef TERN_AUDIO_STREAMS_H
#define TERN_AUDIO_STREAMS_H

#include "queue.h"

#include <stdatomic.h>

enum {
    STREAM_COUNT = 3 * TERN_MAX_TRACK_CHANNELS
};

typedef struct Stream {
    atomic_bool live, stopping, paused;
    _Atomic float gain, muffling;

    TernTrack track;
    const TernFiles *files;
    TernSoundDecoders decoders;
    const char *path;
    TernSoundData *sound; // Owned. Played instead of the file.

    // The thread's.
    TernSoundReader *reader;
    size_t next; // In `sound`.
    Queue queue;
    ALuint filter;
    float level, filtered;
    bool started, drained, quiet;
    bool fresh; // Nothing was read since the start.
} Stream;

typedef struct Streamer {
    const Device *device;
    Stream streams[STREAM_COUNT];
    TernTask *task;
    atomic_bool quitting;
} Streamer;

// Without `threaded`, or where no thread can be had, it has no `task` and its owner calls tern_streamer_serve.
Streamer *tern_streamer_create(const Device *device, bool threaded);
// Accepts null.
void tern_streamer_destroy(Streamer *streamer);
// Decodes what is due, and moves the fades on by `seconds`.
void tern_streamer_serve(Streamer *streamer, float seconds);

#endif
