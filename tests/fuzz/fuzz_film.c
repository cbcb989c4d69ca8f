// Any bytes, as a film and as a sound, play or give an error. FFmpeg itself is not instrumented.
#include "video/reel.h"
#include "video/samples.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void play(const TernFiles *files)
{
    Reel *reel = tern_reel_open(files, "fuzz", &(TernFilmOptions){.loop = true});
    ReelState state = REEL_OPENING;
    for (uint64_t step = 0; step < 4 && state < REEL_FINISHED; step++) {
        const Picture *picture = NULL;
        size_t count = 0;
        tern_reel_sound(reel, step * REEL_RATE / 4, &count);
        state = tern_reel_advance(reel, (double)step / 4, true, &picture);
        TERN_ASSERT(!picture || (picture->width > 0 && picture->height > 0 && picture->aspect > 0), "an empty picture");
    }
    TERN_ASSERT(state != REEL_FAILED || strncmp(tern_error(), "fuzz: ", 6) == 0, "no file is named: %s", tern_error());
    tern_reel_close(reel);
}

static void listen(const TernFiles *files)
{
    const TernSoundDecoder *decoder = tern_ffmpeg_sound_decoder();
    TernSoundFormat format = {0};
    void *file = decoder->open(files, "fuzz", &format);
    if (file) {
        int16_t samples[2 * 1000];
        size_t got = 1;
        TERN_ASSERT(format.channels == 1 || format.channels == 2, "it has %u channels", format.channels);
        for (int i = 0; i < 20 && got && decoder->read(file, samples, 1000, &got); i++) {
            TERN_ASSERT(got <= 1000, "it gave too much");
        }
        decoder->close(file);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    av_log_set_level(AV_LOG_QUIET);
    tern_log_set_sink((TernLogSink){.level = TERN_LOG_ERROR});
    const TernEmbeddedFile table[] = {{"fuzz", data, size}, {0}};
    TernFiles *files = tern_files_create();
    tern_files_mount_embedded(files, "", table);
    play(files);
    listen(files);
    tern_files_destroy(files);
    return 0;
}
