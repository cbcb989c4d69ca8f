// A file's sound as interleaved 16-bit samples at one rate.
#ifndef TERN_VIDEO_SAMPLES_H
#define TERN_VIDEO_SAMPLES_H

#include "track.h"

#include <libswresample/swresample.h>
#include <tern/asset.h>

typedef struct Samples {
    Track track;
    int rate, channels; // Of the output. Left at zero, they follow the first frame, up to stereo.
    SwrContext *converter;
    AVChannelLayout layout; // What the converter takes.
    int input_rate, input_format;
    bool drained;
    TERN_ARRAY(int16_t) block; // The latest that was read.
} Samples;

// Replaces `block`, which may come out empty.
TrackResult tern_samples_next(Samples *samples);
// Keeps the block's memory, the rate and the channels, so that the track can be opened again.
void tern_samples_close(Samples *samples);

// For effects and tracks in formats that the engine does not read itself.
const TernSoundDecoder *tern_ffmpeg_sound_decoder(void);

#endif
