// A film that a thread of its own decodes, a few pictures and a second of sound ahead. One other thread uses it.
#ifndef TERN_VIDEO_REEL_H
#define TERN_VIDEO_REEL_H

#include <tern/video.h>

enum {
    REEL_RATE = 48000 // Its sound is in stereo at this rate, and starts at the film's second 0.
};

typedef struct Picture {
    TernColor8 *pixels; // sRGB, with no padding.
    size_t capacity;
    int width, height;
    float aspect; // Its width over its height when shown.
    double seconds;
    uint64_t number; // From 1.
    bool restored;
} Picture;

typedef enum ReelState {
    REEL_OPENING,
    REEL_PLAYING,
    REEL_FINISHED,
    REEL_FAILED, // tern_error() says why.
} ReelState;

typedef struct Reel Reel;

// Never null: whatever goes wrong shows as REEL_FAILED.
Reel *tern_reel_open(const TernFiles *files, const char *path, const TernFilmOptions *options);
// Accepts null.
void tern_reel_close(Reel *reel);
// Moves on to the picture for `seconds`, which lasts until the next call and is null before the first. Without `wait`
// it may be an earlier one. With it, the sound that there is room for is ready too.
ReelState tern_reel_advance(Reel *reel, double seconds, bool wait, const Picture **picture);
// Drops the sound before sample frame `from`, and gives the `*count` frames that are ready from there in one piece.
// They last until the next call.
const int16_t *tern_reel_sound(Reel *reel, uint64_t from, size_t *count);

#endif
