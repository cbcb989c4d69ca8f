#include "picture.h"

#include "restore.h"

#include <string.h>

enum {
    MAX_SMALL_HEIGHT = 480,
    MAX_STANDARD_HEIGHT = 576, // Taller films that name no colour space are taken to be BT.709.
    ROW_PIXELS = 16,           // libswscale writes whole vectors, at aligned addresses.
};

static void set_colour_space(struct SwsContext *converter, const AVFrame *frame)
{
    int *from = NULL, *to = NULL, full_from = 0, full_to = 0, brightness = 0, contrast = 0, saturation = 0;
    if (sws_getColorspaceDetails(converter, &from, &full_from, &to, &full_to, &brightness, &contrast, &saturation) <
        0) {
        return;
    }
    const int guess = frame->height > MAX_STANDARD_HEIGHT ? SWS_CS_ITU709 : SWS_CS_ITU601;
    const int *matrix =
        sws_getCoefficients(frame->colorspace == AVCOL_SPC_UNSPECIFIED ? guess : (int)frame->colorspace);
    sws_setColorspaceDetails(converter, matrix, full_from || frame->color_range == AVCOL_RANGE_JPEG, to, full_to,
                             brightness, contrast, saturation);
}

TrackResult tern_picture_convert(Picture *picture, struct SwsContext **converter, const Track *track,
                                 TernFilmFilter filter)
{
    AVFrame *frame = track->frame;
    const int width = frame->width, height = frame->height, stride = (width / ROW_PIXELS + 1) * ROW_PIXELS;
    const bool small = height <= MAX_SMALL_HEIGHT;
    // Colour that is stored at half size would otherwise come out in squares, which only a large film hides.
    const int flags = SWS_BILINEAR | (small ? SWS_FULL_CHR_H_INT | SWS_ACCURATE_RND : 0);
    *converter = sws_getCachedContext(*converter, width, height, frame->format, width, height, AV_PIX_FMT_RGBA, flags,
                                      NULL, NULL, NULL);
    if (!*converter) {
        return tern_track_fail(track, "its pixels cannot be converted", AVERROR(ENOSYS));
    }
    set_colour_space(*converter, frame);

    const size_t size = (size_t)stride * (size_t)(height + 1) * sizeof(TernColor8);
    if (size > picture->capacity) {
        picture->pixels = tern_realloc_aligned(picture->pixels, 0, size, ROW_PIXELS * sizeof(TernColor8));
        picture->capacity = size;
    }
    const int code = sws_scale(*converter, (const uint8_t *const *)frame->data, frame->linesize, 0, height,
                               (uint8_t *[4]){(uint8_t *)picture->pixels}, (int[4]){stride * (int)sizeof(TernColor8)});
    if (code < 0) {
        return tern_track_fail(track, "its pixels cannot be converted", code);
    }
    for (ptrdiff_t y = 1; y < height; y++) {
        memmove(picture->pixels + y * width, picture->pixels + y * stride, (size_t)width * sizeof(TernColor8));
    }

    const AVRational pixel = av_guess_sample_aspect_ratio(track->format, track->stream, frame);
    picture->width = width;
    picture->height = height;
    picture->aspect = (float)width / (float)height * (pixel.num > 0 ? tern_clamp((float)av_q2d(pixel), 0.1f, 10) : 1);
    picture->restored = filter == TERN_FILM_FILTER_RESTORE || (filter == TERN_FILM_FILTER_AUTO && small);
    if (picture->restored) {
        tern_film_restore(picture->pixels, width, height, width);
    }
    return TRACK_READY;
}
