#include "track.h"

#include <libavutil/avstring.h>
#include <string.h>

enum {
    IO_BUFFER_SIZE = 1 << 16
};

// Playlists and scripts, which name other files or addresses, and formats that take any text or bytes for a picture.
static const char NOT_MEDIA[] =
    "concat,hls,dash,imf,sdp,vobsub,avisynth,vapoursynth,webm_dash_manifest,image2,tty,bin,adf,idf";

static int read_file(void *user, uint8_t *bytes, int size)
{
    Track *track = user;
    const uint64_t total = tern_file_stream_size(track->file);
    if (track->cancel && atomic_load(track->cancel)) {
        return AVERROR_EXIT;
    }
    if (track->offset >= total) {
        return AVERROR_EOF;
    }
    const size_t count = (size_t)TERN_MIN((uint64_t)size, total - track->offset);
    if (!tern_file_stream_read(track->file, track->offset, bytes, count)) {
        track->read_error = track->read_error ? track->read_error : tern_text_copy(tern_error());
        return AVERROR(EIO);
    }
    track->offset += count;
    return (int)count;
}

// FFmpeg turns a relative seek into an absolute one, and asks for the size before it tries SEEK_END.
static int64_t seek_file(void *user, int64_t offset, int whence)
{
    Track *track = user;
    if (whence & AVSEEK_SIZE) {
        return (int64_t)tern_file_stream_size(track->file);
    }
    if ((whence & ~AVSEEK_FORCE) != SEEK_SET || offset < 0) {
        return AVERROR(EINVAL);
    }
    track->offset = (uint64_t)offset;
    return offset;
}

static int refuse_other_files(AVFormatContext *format, AVIOContext **io, const char *url, int flags,
                              AVDictionary **options)
{
    (void)format, (void)io, (void)url, (void)flags, (void)options;
    return AVERROR(EPERM);
}

TrackResult tern_track_fail(const Track *track, const char *what, int code)
{
    char cause[AV_ERROR_MAX_STRING_SIZE];
    av_strerror(code, cause, sizeof cause);
    if (track->read_error) {
        tern_set_error("%s", track->read_error);
    } else if (track->frames) {
        tern_set_error("%s: at %.1f s: %s (%s)", track->path, track->end, what, cause);
    } else {
        tern_set_error("%s: %s (%s)", track->path, what, cause);
    }
    return TRACK_FAILED;
}

static TrackResult find_format(Track *track, const AVInputFormat **kind)
{
    // Some formats are known only by their ending. The rest of the name is kept from FFmpeg, which would read it as a
    // URL or a pattern.
    const char *dot = strrchr(track->path, '.');
    char name[16] = "film";
    if (dot && strlen(dot) < 8 && !strpbrk(dot, "/\\:%*?{")) {
        av_strlcat(name, dot, sizeof name);
    }
    const int code = av_probe_input_buffer2(track->io, kind, name, NULL, 0, 0);
    if (code < 0) {
        return tern_track_fail(track, "it is in no format that FFmpeg knows", code);
    }
    if (av_match_name((*kind)->name, NOT_MEDIA) || ((*kind)->flags & AVFMT_NOFILE)) {
        tern_set_error("%s: the format '%s' is refused, since it holds no film or sound of its own", track->path,
                       (*kind)->name);
        return TRACK_FAILED;
    }
    return TRACK_READY;
}

static TrackResult open_format(Track *track, const AVInputFormat *kind)
{
    AVFormatContext *format = track->format = avformat_alloc_context();
    TERN_ASSERT(format, "out of memory");
    format->pb = track->io;
    format->io_open = refuse_other_files;
    format->max_streams = MAX_FILM_STREAMS;
    // A reader that another one starts inherits these lists. No protocol is called "none".
    format->format_whitelist = av_strdup(kind->name);
    format->protocol_whitelist = av_strdup("none");
    TERN_ASSERT(format->format_whitelist && format->protocol_whitelist, "out of memory");
    int code = avformat_open_input(&track->format, "", kind, NULL);
    if (code < 0) {
        return tern_track_fail(track, "its header is damaged", code);
    }
    // Looking at the streams decodes their first frames, so the limit on size must hold here too.
    AVDictionary *options[MAX_FILM_STREAMS] = {0};
    for (unsigned i = 0; i < format->nb_streams; i++) {
        av_dict_set_int(&options[i], "max_pixels", (int64_t)MAX_FILM_SIDE * MAX_FILM_SIDE, 0);
    }
    code = avformat_find_stream_info(format, options);
    for (size_t i = 0; i < TERN_COUNT(options); i++) {
        av_dict_free(&options[i]);
    }
    return code < 0 ? tern_track_fail(track, "its streams are damaged", code) : TRACK_READY;
}

static TrackResult check_size(const Track *track, int width, int height)
{
    if (width > MAX_FILM_SIDE || height > MAX_FILM_SIDE) {
        tern_set_error("%s: its picture is %d by %d, and the limit is %d a side", track->path, width, height,
                       MAX_FILM_SIDE);
        return TRACK_FAILED;
    }
    return TRACK_READY;
}

static TrackResult open_codec(Track *track, enum AVMediaType kind)
{
    const int index = av_find_best_stream(track->format, kind, -1, -1, NULL, 0);
    if (index < 0) {
        return TRACK_END;
    }
    for (unsigned i = 0; i < track->format->nb_streams; i++) {
        track->format->streams[i]->discard = (int)i == index ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
    }
    track->stream = track->format->streams[index];
    const AVCodecParameters *stored = track->stream->codecpar;
    const AVCodec *decoder = avcodec_find_decoder(stored->codec_id);
    if (!decoder) {
        tern_set_error("%s: FFmpeg has no decoder for its %s (%s)", track->path, av_get_media_type_string(kind),
                       avcodec_get_name(stored->codec_id));
        return TRACK_FAILED;
    }
    if (check_size(track, stored->width, stored->height) == TRACK_FAILED) {
        return TRACK_FAILED;
    }
    track->codec = avcodec_alloc_context3(decoder);
    track->packet = av_packet_alloc();
    track->frame = av_frame_alloc();
    TERN_ASSERT(track->codec && track->packet && track->frame, "out of memory");
    int code = avcodec_parameters_to_context(track->codec, stored);
    track->codec->pkt_timebase = track->stream->time_base;
    track->codec->max_pixels = (int64_t)MAX_FILM_SIDE * MAX_FILM_SIDE;
    track->codec->thread_count = stored->height > 720 ? 4 : 1;
    code = code < 0 ? code : avcodec_open2(track->codec, decoder, NULL);
    return code < 0 ? tern_track_fail(track, "its decoder cannot start", code) : TRACK_READY;
}

TrackResult tern_track_open(Track *track, const TernFiles *files, const char *path, enum AVMediaType kind,
                            const atomic_bool *cancel)
{
    *track = (Track){.path = path, .cancel = cancel, .file = tern_files_open(files, path)};
    if (!track->file) {
        return TRACK_FAILED;
    }
    uint8_t *buffer = av_malloc(IO_BUFFER_SIZE);
    track->io = buffer ? avio_alloc_context(buffer, IO_BUFFER_SIZE, 0, track, read_file, NULL, seek_file) : NULL;
    TERN_ASSERT(track->io, "out of memory");
    const AVInputFormat *format = NULL;
    if (find_format(track, &format) == TRACK_FAILED || open_format(track, format) == TRACK_FAILED) {
        return TRACK_FAILED;
    }
    return open_codec(track, kind);
}

void tern_track_close(Track *track)
{
    av_frame_free(&track->frame);
    av_packet_free(&track->packet);
    avcodec_free_context(&track->codec);
    avformat_close_input(&track->format);
    if (track->io) {
        // FFmpeg may have replaced the buffer that it was given.
        av_freep((void *)&track->io->buffer);
        avio_context_free(&track->io);
    }
    tern_file_stream_close(track->file);
    tern_free(track->read_error);
    *track = (Track){0};
}

static double frame_seconds(const Track *track)
{
    const AVFrame *frame = track->frame;
    if (track->codec->codec_type == AVMEDIA_TYPE_AUDIO) {
        return (double)frame->nb_samples / TERN_MAX(frame->sample_rate, 1);
    }
#if LIBAVUTIL_VERSION_MAJOR < 58
    const int64_t ticks = frame->pkt_duration;
#else
    const int64_t ticks = frame->duration;
#endif
    if (ticks > 0) {
        return (double)ticks * av_q2d(track->stream->time_base);
    }
    const AVRational rate = av_guess_frame_rate(track->format, track->stream, NULL);
    return rate.num > 0 && rate.den > 0 ? (double)rate.den / rate.num : 1.0 / 25;
}

static TrackResult place_frame(Track *track)
{
    const int64_t stamp = track->frame->best_effort_timestamp, first = track->format->start_time;
    double start = (double)stamp * av_q2d(track->stream->time_base);
    start -= first == AV_NOPTS_VALUE ? 0 : (double)first / AV_TIME_BASE;
    if (stamp == AV_NOPTS_VALUE || !(start > track->start)) {
        start = track->end;
    }
    const double end = start + frame_seconds(track);
    if (!(end > start && end - track->end <= MAX_GAP_SECONDS)) {
        tern_set_error("%s: at %.1f s: its clock jumps by %.0f s, and the limit is %d", track->path, track->end,
                       end - track->end, MAX_GAP_SECONDS);
        return TRACK_FAILED;
    }
    track->start = start;
    track->end = end;
    track->frames++;
    return check_size(track, track->frame->width, track->frame->height);
}

TrackResult tern_track_next(Track *track)
{
    for (;;) {
        int code = avcodec_receive_frame(track->codec, track->frame);
        if (code >= 0) {
            return place_frame(track);
        }
        if (code == AVERROR_EOF) {
            return track->read_error ? tern_track_fail(track, "it cannot be read", code) : TRACK_END;
        }
        if (code == AVERROR(EAGAIN)) {
            code = av_read_frame(track->format, track->packet);
            if (code == AVERROR_EOF) {
                // The decoder gives up its last frames only when told that no more packets follow.
                code = avcodec_send_packet(track->codec, NULL);
            } else if (code < 0) {
                return tern_track_fail(track, "it is damaged or cut short", code);
            } else if (track->packet->stream_index == track->stream->index && track->packet->size > 0) {
                code = avcodec_send_packet(track->codec, track->packet);
            }
            av_packet_unref(track->packet);
        }
        if (code < 0 && ++track->bad_packets > MAX_BAD_PACKETS) {
            return tern_track_fail(track, "too many of its packets are damaged", code);
        }
    }
}

double tern_track_promised_seconds(const Track *track)
{
    const AVFormatContext *format = track->format;
    if (format->duration_estimation_method != AVFMT_DURATION_FROM_STREAM || format->duration <= 0) {
        return 0;
    }
    // Some formats count it from the zero of their clock and not from their first frame.
    return ((double)format->duration - (double)TERN_MAX(format->start_time, 0)) / AV_TIME_BASE;
}
