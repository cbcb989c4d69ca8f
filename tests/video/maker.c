#include "maker.h"

#include "support/seeds.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>

enum {
    SOUND_RATE = 44100
};

typedef struct Output {
    AVFormatContext *format;
    AVCodecContext *codec;
    AVStream *stream;
} Output;

TernColor8 counting_grey(int frame, int x, int y)
{
    (void)x, (void)y;
    const uint8_t grey = (uint8_t)(20 + 10 * frame);
    return (TernColor8){grey, grey, grey, 255};
}

static Output begin_stream(AVFormatContext *format, const char *codec)
{
    const AVCodec *encoder = avcodec_find_encoder_by_name(codec);
    assert_non_null(encoder);
    const Output out = {format, avcodec_alloc_context3(encoder), avformat_new_stream(format, NULL)};
    out.codec->flags |= format->oformat->flags & AVFMT_GLOBALHEADER ? AV_CODEC_FLAG_GLOBAL_HEADER : 0;
    return out;
}

static Output open_stream(Output out)
{
    assert_int_equal(avcodec_open2(out.codec, NULL, NULL), 0);
    assert_true(avcodec_parameters_from_context(out.stream->codecpar, out.codec) >= 0);
    out.stream->time_base = out.codec->time_base;
    out.stream->sample_aspect_ratio = out.codec->sample_aspect_ratio;
    return out;
}

static Output add_pictures(AVFormatContext *format, const FilmDesc *desc)
{
    const Output out = begin_stream(format, desc->codec ? desc->codec : "ffv1");
    AVCodecContext *codec = out.codec;
    codec->width = desc->width;
    codec->height = desc->height;
    codec->time_base = (AVRational){1, desc->rate};
    codec->framerate = out.stream->avg_frame_rate = (AVRational){desc->rate, 1};
    codec->sample_aspect_ratio = (AVRational){TERN_MAX(desc->pixel_width, 1), 1};
    codec->pix_fmt = desc->codec ? AV_PIX_FMT_YUV420P : AV_PIX_FMT_0RGB32;
    codec->colorspace = desc->bt709 ? AVCOL_SPC_BT709 : AVCOL_SPC_UNSPECIFIED;
    if (desc->quantiser) {
        codec->max_b_frames = 2;
        codec->qmin = codec->qmax = desc->quantiser;
    }
    return open_stream(out);
}

static Output add_sound(AVFormatContext *format, const FilmDesc *desc)
{
    const Output out = begin_stream(format, desc->sound_codec);
    out.codec->sample_fmt = out.codec->codec->sample_fmts[0];
    out.codec->sample_rate = SOUND_RATE;
    out.codec->time_base = (AVRational){1, SOUND_RATE};
    av_channel_layout_default(&out.codec->ch_layout, 1);
    return open_stream(out);
}

// Frees the frame. A null one ends the stream.
static void encode(Output out, AVFrame *frame)
{
    AVPacket *packet = av_packet_alloc();
    assert_int_equal(avcodec_send_frame(out.codec, frame), 0);
    while (avcodec_receive_packet(out.codec, packet) == 0) {
        packet->duration = out.codec->width ? 1 : packet->duration;
        av_packet_rescale_ts(packet, out.codec->time_base, out.stream->time_base);
        packet->stream_index = out.stream->index;
        assert_int_equal(av_interleaved_write_frame(out.format, packet), 0);
    }
    av_packet_free(&packet);
    if (!frame) {
        avcodec_free_context(&out.codec);
    }
    av_frame_free(&frame);
}

static void write_pictures(Output out, const FilmDesc *desc)
{
    const int width = desc->width, height = desc->height;
    struct SwsContext *converter = sws_getContext(width, height, AV_PIX_FMT_RGBA, width, height, out.codec->pix_fmt,
                                                  SWS_BILINEAR | SWS_ACCURATE_RND, NULL, NULL, NULL);
    if (desc->bt709) {
        const int *matrix = sws_getCoefficients(SWS_CS_ITU709);
        sws_setColorspaceDetails(converter, matrix, 1, matrix, 0, 0, 1 << 16, 1 << 16);
    }
    TernColor8 *pixels = tern_alloc((size_t)width * (size_t)(height + 1) * sizeof *pixels);
    for (int i = 0; i < desc->frames; i++) {
        for (int p = 0; p < width * height; p++) {
            pixels[p] = desc->paint(i, p % width, p / width);
        }
        AVFrame *frame = av_frame_alloc();
        frame->width = width;
        frame->height = height;
        frame->format = out.codec->pix_fmt;
        frame->pts = i;
        assert_int_equal(av_frame_get_buffer(frame, 0), 0);
        sws_scale(converter, (const uint8_t *[4]){(uint8_t *)pixels}, (int[4]){width * 4}, 0, height, frame->data,
                  frame->linesize);
        encode(out, frame);
    }
    encode(out, NULL);
    tern_free(pixels);
    sws_freeContext(converter);
}

static void write_sound(Output out, const FilmDesc *desc)
{
    const int first = (int)lround(desc->sound_start * SOUND_RATE);
    const int end = first + (int)lround(desc->sound_seconds * SOUND_RATE);
    const int block = out.codec->frame_size ? out.codec->frame_size : 1024;
    for (int at = first; at < end; at += block) {
        AVFrame *frame = av_frame_alloc();
        frame->nb_samples = TERN_MIN(block, end - at);
        frame->format = out.codec->sample_fmt;
        frame->sample_rate = SOUND_RATE;
        frame->pts = at;
        av_channel_layout_default(&frame->ch_layout, 1);
        assert_int_equal(av_frame_get_buffer(frame, 0), 0);
        for (int i = 0; i < frame->nb_samples; i++) {
            const double level = desc->wave((double)(at + i) / SOUND_RATE);
            if (av_get_bytes_per_sample(frame->format) == 2) {
                ((int16_t *)frame->data[0])[i] = (int16_t)lround(level * 32767);
            } else {
                ((float *)frame->data[0])[i] = (float)level;
            }
        }
        encode(out, frame);
    }
    encode(out, NULL);
}

static void keep_as_seed(const char *path)
{
    size_t size = 0;
    void *bytes = tern_files_read(NULL, path, SIZE_MAX / 2, &size);
    keep_seed_for("film", bytes, size);
    tern_free(bytes);
}

void make_film(FilmDesc desc)
{
    desc.width = desc.width ? desc.width : 32;
    desc.height = desc.height ? desc.height : 16;
    desc.rate = desc.rate ? desc.rate : 10;
    desc.paint = desc.paint ? desc.paint : counting_grey;
    AVFormatContext *format = NULL;
    assert_true(avformat_alloc_output_context2(&format, NULL, NULL, desc.path) >= 0);
    const Output pictures = desc.frames ? add_pictures(format, &desc) : (Output){0};
    const Output sound = desc.sound_codec ? add_sound(format, &desc) : (Output){0};
    assert_true(avio_open(&format->pb, desc.path, AVIO_FLAG_WRITE) >= 0);
    assert_true(avformat_write_header(format, NULL) >= 0);
    if (pictures.codec) {
        write_pictures(pictures, &desc);
    }
    if (sound.codec) {
        write_sound(sound, &desc);
    }
    assert_int_equal(av_write_trailer(format), 0);
    avio_closep(&format->pb);
    avformat_free_context(format);
    keep_as_seed(desc.path);
}

void make_rpl(const char *path)
{
    enum {
        CATALOGUE = 256,
        FIRST_CHUNK = 512,
        PICTURE = 16,
        SOUND = 2205,
        CHUNK = PICTURE + SOUND
    };
    // Flags and size, then the blocks.
    static const uint8_t FRAME[PICTURE] = {4, 0, 0x80, 0, PICTURE, 0, 0, 0, 255, 255, 255, 255, 255, 255, 255, 255};
    char file[FIRST_CHUNK + 3 * CHUNK] = {0};
    snprintf(file, CATALOGUE,
             "ARMovie\nTitle\nCopyright\nAuthor\n124 video format\n16\n16\n16 bits\n10.0\n1\n22050\n1\n"
             "8 bits unsigned\n1\n2\n0\n0\n%d\n0\n0\n0\n",
             CATALOGUE);
    int at = CATALOGUE;
    for (int start = FIRST_CHUNK; start < (int)sizeof file; start += CHUNK) {
        at += snprintf(file + at, 32, "%d,%d;%d\n", start, PICTURE, SOUND);
        memcpy(file + start, FRAME, PICTURE);
        memset(file + start + PICTURE, 128 + 64, SOUND);
    }
    file[at] = '\n';
    put_file(path, file, sizeof file);
    keep_as_seed(path);
}
