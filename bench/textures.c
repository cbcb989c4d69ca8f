// The `textures` group: a set of PNG files made into an atlas on all cores, from the cache and with an empty cache.
// Both sides read every file, which the system has in memory. The cold side also writes the cache.
#include "bench.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <tern/asset.h>

enum {
    FILES = 100,
    SIDE = 256,
};

typedef struct Png {
    void *bytes;
    size_t size;
} Png;

// Encoding takes longer than anything that is timed, so each file is made once.
static Png pngs[FILES];

// Blotches of several sizes between two colours, as on stone. One in eight has holes.
static void paint(void *user, TernSlice slice)
{
    (void)user;
    Png *png = &pngs[slice.index];
    if (png->bytes) {
        return;
    }
    const TernImageData image = {SIDE, SIDE, tern_alloc(sizeof(TernColor8) * SIDE * SIDE), NULL};
    const TernColor dark = tern_color_from_hsv((float)slice.index / FILES, 0.6f, 0.2f);
    const TernColor light = tern_color_from_hsv((float)slice.index / FILES + 0.1f, 0.3f, 0.9f);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        float shade = 0;
        for (uint32_t octave = 0; octave < 5; octave++) {
            const uint32_t cell = (i / SIDE >> octave) * SIDE + (i % SIDE >> octave);
            shade += (float)((octave + 1) * (tern_hash_combine(slice.index * 8 + octave, cell) & 255)) / (15 * 255);
        }
        image.pixels[i] = tern_color_pack(tern_color_lerp(dark, light, shade));
        image.pixels[i].a = slice.index % 8 == 0 && shade < 0.4f ? 0 : 255;
    }
    png->bytes = tern_image_data_encode_png(&image, &png->size);
    tern_free(image.pixels);
}

static void remove_folder(const char *folder)
{
    DIR *listing = opendir(folder);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this listing.
    for (const struct dirent *entry = NULL; listing && (entry = readdir(listing)) != NULL;) {
        if (entry->d_name[0] != '.') {
            char *path = tern_text_format("%s/%s", folder, entry->d_name);
            remove(path);
            tern_free(path);
        }
    }
    if (listing) {
        closedir(listing);
    }
    remove(folder);
}

static bool lap(BenchRun *run, const TernAtlasDataDesc *desc, bool from_cache)
{
    bench_begin(run);
    TernAtlasData *atlas = tern_atlas_data_create(desc);
    bench_end(run);
    if (!atlas) {
        return false;
    }
    run->result = atlas->places[atlas->place_count - 1].x;
    for (uint32_t i = 0; i < atlas->level_count; i++) {
        run->result = tern_hash_bytes(atlas->levels[i].pixels, atlas->levels[i].size, run->result);
    }
    const bool as_meant = atlas->from_cache == from_cache;
    tern_atlas_data_destroy(atlas);
    return as_meant || tern_set_error("the cache was not used as meant");
}

static bool load(BenchRun *run, bool compress, bool from_cache)
{
    const char *temporary = getenv("TMPDIR"); // NOLINT(concurrency-mt-unsafe): nothing here changes the environment.
    char *folder = tern_text_format("%s/tern-bench-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(folder)) {
        tern_set_error("cannot make the folder %s", folder);
        tern_free(folder);
        return false;
    }
    TernAtlasSource sources[FILES] = {0};
    const TernAtlasDataDesc desc = {.sources = sources,
                                    .source_count = (uint32_t)run->count,
                                    .compress = compress,
                                    .jobs = tern_jobs_create(0),
                                    .cache_folder = folder};
    tern_jobs_for(desc.jobs, run->count, 1, paint, NULL);
    bool ok = true;
    for (size_t i = 0; ok && i < run->count; i++) {
        sources[i].path = tern_text_format("%s/%zu.png", folder, i);
        ok = tern_file_write(sources[i].path, pngs[i].bytes, pngs[i].size);
    }
    if (ok && from_cache) {
        tern_atlas_data_destroy(tern_atlas_data_create(&desc));
    }
    ok = ok && lap(run, &desc, from_cache);

    for (size_t i = 0; i < run->count; i++) {
        tern_free((void *)sources[i].path);
    }
    tern_jobs_destroy(desc.jobs);
    remove_folder(folder);
    tern_free(folder);
    return ok;
}

static bool compressed_cached(BenchRun *run)
{
    return load(run, true, true);
}

static bool compressed_cold(BenchRun *run)
{
    return load(run, true, false);
}

static bool plain_cached(BenchRun *run)
{
    return load(run, false, true);
}

static bool plain_cold(BenchRun *run)
{
    return load(run, false, false);
}

#define ROW(row_name, cached, cold)                                                                           \
    {                                                                                                         \
        .name = (row_name), .unit = BENCH_MS_PER_LOAD, .clock = BENCH_WALL, .count = FILES, .tern = (cached), \
        .peer = (cold), .peer_name = "cold", .target = 0.2, .against = BENCH_PEER                             \
    }

static const BenchRow ROWS[] = {
    ROW("atlas_bc3", compressed_cached, compressed_cold),
    ROW("atlas_rgba8", plain_cached, plain_cold),
};

const BenchGroup TEXTURES_GROUP = {"textures", ROWS, TERN_COUNT(ROWS)};
