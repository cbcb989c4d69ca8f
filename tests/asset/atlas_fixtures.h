// Images, comparisons and a view of the log, as the atlas tests share them.
#ifndef TERN_TESTS_ATLAS_FIXTURES_H
#define TERN_TESTS_ATLAS_FIXTURES_H

#include "support/scratch.h"

#include <tern/asset.h>

// Free its pixels with tern_free.
static inline TernImageData noise(uint32_t width, uint32_t height, uint64_t seed, bool opaque)
{
    const TernImageData image = {width, height, tern_alloc((size_t)width * height * sizeof(TernColor8)), NULL};
    for (size_t i = 0; i < (size_t)width * height; i++) {
        memcpy(&image.pixels[i], &(uint64_t){tern_hash_combine(seed, i)}, sizeof(TernColor8));
        image.pixels[i].a |= opaque ? 255 : 0;
    }
    return image;
}

static inline void put_noise(const char *path, uint32_t width, uint32_t height, uint64_t seed)
{
    const TernImageData image = noise(width, height, seed, true);
    size_t size = 0;
    void *bytes = tern_image_data_encode_png(&image, &size);
    put_file(path, bytes, size);
    tern_free(bytes);
    tern_free(image.pixels);
}

static inline TernAtlasData *created(TernAtlasDataDesc desc)
{
    TernAtlasData *atlas = tern_atlas_data_create(&desc);
    if (!atlas) {
        print_error("%s\n", tern_error());
    }
    assert_non_null(atlas);
    return atlas;
}

static inline uint64_t fingerprint(const TernAtlasData *atlas)
{
    const uint32_t shape[] = {atlas->format, atlas->width, atlas->height, atlas->page_count, atlas->level_count};
    uint64_t hash = tern_hash_bytes(shape, sizeof shape, 0);
    for (uint32_t i = 0; i < atlas->place_count; i++) {
        hash = tern_hash_bytes(&atlas->places[i], offsetof(TernAtlasPlace, stand_in), hash);
    }
    for (uint32_t i = 0; i < atlas->level_count; i++) {
        hash = tern_hash_bytes(atlas->levels[i].pixels, atlas->levels[i].size, hash);
    }
    return hash;
}

static char warnings[4 * TERN_LOG_MESSAGE_SIZE];

static inline void keep_warning(void *user, TernLogLevel level, const char *message)
{
    (void)user;
    const size_t length = strlen(warnings);
    snprintf(warnings + length, sizeof warnings - length, "%s%s\n", level == TERN_LOG_WARNING ? "" : "!", message);
}

static inline void watch_warnings(void)
{
    warnings[0] = '\0';
    tern_log_set_sink((TernLogSink){.write = keep_warning, .level = TERN_LOG_WARNING});
}

#endif
