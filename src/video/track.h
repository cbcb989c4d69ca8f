// One stream of a media file, from the virtual file system to decoded frames. Each track reads the file for itself, so
// that neither pictures nor sound have to pile up while the other is looked for.
#ifndef TERN_VIDEO_TRACK_H
#define TERN_VIDEO_TRACK_H

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <stdatomic.h>
#include <tern/core.h>
#include <tern/io.h>

enum {
    MAX_FILM_SIDE = 4096,
    MAX_FILM_STREAMS = 64,
    MAX_BAD_PACKETS = 8,
    MAX_GAP_SECONDS = 60, // Between two frames of a track.
    MIN_SOUND_RATE = 1000,
    MAX_SOUND_RATE = 384000,
};

typedef enum TrackResult {
    TRACK_READY,
    TRACK_END,    // From opening: the file has no stream of that kind.
    TRACK_FAILED, // tern_error() names the file, the time and the cause.
} TrackResult;

// It must not move while it is open.
typedef struct Track {
    const char *path;          // The opener's.
    const atomic_bool *cancel; // Makes every read fail. May be null.
    TernFileStream *file;
    uint64_t offset;
    char *read_error;
    AVIOContext *io;
    AVFormatContext *format;
    AVStream *stream;
    AVCodecContext *codec;
    AVPacket *packet;
    AVFrame *frame;    // The latest.
    double start, end; // Its span, in seconds from the start of the file.
    uint64_t frames;
    int bad_packets;
} Track;

// Close the track whatever the result.
TrackResult tern_track_open(Track *track, const TernFiles *files, const char *path, enum AVMediaType kind,
                            const atomic_bool *cancel);
void tern_track_close(Track *track);
TrackResult tern_track_next(Track *track);
// The file's length as its header gives it, or 0.
double tern_track_promised_seconds(const Track *track);
// Sets the error from one of FFmpeg's codes, and gives TRACK_FAILED.
TrackResult tern_track_fail(const Track *track, const char *what, int code);

#endif
