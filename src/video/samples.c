#include "samples.h"

// A stream may change its rate or channels on the way.
static int fit_converter(Samples *samples, const AVFrame *frame)
{
    if (samples->converter && frame->sample_rate == samples->input_rate && frame->format == samples->input_format &&
        av_channel_layout_compare(&frame->ch_layout, &samples->layout) == 0) {
        return 0;
    }
    samples->rate = samples->rate ? samples->rate : frame->sample_rate;
    samples->channels = samples->channels ? samples->channels : TERN_MIN(frame->ch_layout.nb_channels, 2);
    AVChannelLayout output;
    av_channel_layout_default(&output, samples->channels);
    swr_free(&samples->converter);
    samples->input_rate = frame->sample_rate;
    samples->input_format = frame->format;
    int code = av_channel_layout_copy(&samples->layout, &frame->ch_layout);
    code = code < 0 ? code
                    : swr_alloc_set_opts2(&samples->converter, &output, AV_SAMPLE_FMT_S16, samples->rate,
                                          &samples->layout, frame->format, frame->sample_rate, 0, NULL);
    // FFmpeg would lower it by 3 dB on each side.
    if (code >= 0 && frame->ch_layout.nb_channels == 1 && samples->channels == 2) {
        code = swr_set_matrix(samples->converter, (const double[]){1, 1}, 1);
    }
    return code < 0 ? code : swr_init(samples->converter);
}

// A null frame drains the converter.
static TrackResult convert(Samples *samples, const AVFrame *frame)
{
    const int count = frame ? frame->nb_samples : 0;
    int made = swr_get_out_samples(samples->converter, count);
    if (made >= 0) {
        tern_array_reserve(&samples->block, ((size_t)made + 1) * (size_t)samples->channels);
        uint8_t *output = (uint8_t *)samples->block.items;
        made = swr_convert(samples->converter, &output, made, frame ? (const uint8_t **)frame->extended_data : NULL,
                           count);
    }
    if (made < 0) {
        return tern_track_fail(&samples->track, "its sound cannot be converted", made);
    }
    samples->block.count = (size_t)made * (size_t)samples->channels;
    return TRACK_READY;
}

TrackResult tern_samples_next(Samples *samples)
{
    samples->block.count = 0;
    const TrackResult result = samples->drained ? TRACK_END : tern_track_next(&samples->track);
    if (result == TRACK_END && samples->converter && !samples->drained) {
        samples->drained = true;
        return convert(samples, NULL);
    }
    if (result != TRACK_READY) {
        return result;
    }
    const AVFrame *frame = samples->track.frame;
    if (frame->sample_rate < MIN_SOUND_RATE || frame->sample_rate > MAX_SOUND_RATE) {
        tern_set_error("%s: its sound has %d samples a second, not %d to %d", samples->track.path, frame->sample_rate,
                       MIN_SOUND_RATE, MAX_SOUND_RATE);
        return TRACK_FAILED;
    }
    const int code = fit_converter(samples, frame);
    return code < 0 ? tern_track_fail(&samples->track, "its sound cannot be converted", code) : convert(samples, frame);
}

void tern_samples_close(Samples *samples)
{
    tern_track_close(&samples->track);
    swr_free(&samples->converter);
    av_channel_layout_uninit(&samples->layout);
    samples->drained = false;
    samples->block.count = 0;
}
