// A builder's life, and what it stores just as it is given.
#include "draft.h"

#include <string.h>

static size_t capacity_for(size_t count)
{
    size_t capacity = count ? 4 : 0;
    while (capacity < count) {
        capacity *= 2;
    }
    return capacity;
}

void *tomb_draft_grow(TernArena *arena, void *items, uint32_t count, size_t extra, size_t item_size)
{
    if (count + extra <= capacity_for(count)) {
        return items;
    }
    void *grown = tern_arena_alloc(arena, capacity_for(count + extra) * item_size, 8);
    return items && count ? memcpy(grown, items, count * item_size) : grown;
}

void *tomb_draft_extend(TernArena *arena, void *items, uint32_t *count, const void *from, size_t extra,
                        size_t item_size)
{
    if (extra) {
        items = tomb_draft_grow(arena, items, *count, extra, item_size);
        memcpy((char *)items + *count * item_size, from, extra * item_size);
        *count += (uint32_t)extra;
    }
    return items;
}

TombBuilder *tomb_builder_create(void)
{
    TombBuilder *builder = TERN_NEW(TombBuilder);
    builder->level = TERN_NEW(TombLevelData);
    builder->shelf.y = TOMB_PAGE_SIZE;
    memset(builder->level->sound_map, 0xff, sizeof builder->level->sound_map);
    DRAFT_PUSH(&builder->level->arena, builder->level->floor_data, 0);
    return builder;
}

TombLevelData *tomb_builder_finish(TombBuilder *builder)
{
    tomb_draft_end_model(builder);
    tomb_draft_find_neighbours(builder);
    tomb_draft_boxes(builder);
    for (uint32_t i = 0; i < builder->rooms.count; i++) {
        tomb_draft_sectors(builder, &builder->rooms.items[i]);
        tomb_draft_faces(builder, &builder->rooms.items[i]);
    }
    tomb_draft_paint(builder);
    TombLevelData *level = builder->level;
    if (!level->animated_textures.count) {
        DRAFT_PUSH(&level->arena, level->animated_textures, 0);
    }
    tern_map_free(&builder->textures);
    tern_bitset_free(&builder->unshaded);
    tern_arena_free(&builder->scratch);
    tern_free(builder);
    return level;
}

void *tomb_builder_encode(TombBuilder *builder, size_t *size)
{
    TombLevelData *level = tomb_builder_finish(builder);
    void *file = tomb_level_encode(level, size);
    tomb_level_destroy(level);
    return file;
}

#define BORROW(span) DRAFT_EXTEND(arena, to->span, from->span.items, from->span.count)

static void borrow_mesh(TernArena *arena, TombMesh *to, const TombMesh *from)
{
    *to = (TombMesh){.center = from->center, .radius = from->radius, .flags = from->flags};
    BORROW(vertices);
    BORROW(normals);
    BORROW(shades);
    BORROW(quads);
    BORROW(triangles);
    BORROW(colored_quads);
    BORROW(colored_triangles);
}

void tomb_build_borrow(TombBuilder *builder, const TombLevelData *level)
{
    const TombLevelData *from = level;
    TombLevelData *to = builder->level;
    TernArena *arena = &to->arena;
    TERN_ASSERT(!to->pages.count && !to->meshes.count && !to->sound_details.count, "borrow before adding anything");
    builder->borrowed = true;
    builder->first_own_mesh = from->meshes.count;
    BORROW(meshes);
    for (uint32_t i = 0; i < from->meshes.count; i++) {
        borrow_mesh(arena, &to->meshes.items[i], &from->meshes.items[i]);
    }
    BORROW(pages);
    BORROW(mesh_pointers);
    BORROW(animations);
    BORROW(changes);
    BORROW(dispatches);
    BORROW(commands);
    BORROW(trees);
    BORROW(frames);
    BORROW(models);
    BORROW(static_types);
    BORROW(textures);
    BORROW(sprites);
    BORROW(sequences);
    BORROW(sound_details);
    BORROW(samples);
    BORROW(sample_offsets);
    memcpy(to->light_map, from->light_map, sizeof to->light_map);
    memcpy(to->palette, from->palette, sizeof to->palette);
    memcpy(to->sound_map, from->sound_map, sizeof to->sound_map);
}

int tomb_build_entity(TombBuilder *builder, int type, int room, TombVec32 position, int yaw, int flags)
{
    TombLevelData *level = builder->level;
    const TombPlacement placement = {(int16_t)type, (int16_t)room, position, (int16_t)yaw, -1, (uint16_t)flags};
    DRAFT_PUSH(&level->arena, level->placements, placement);
    return (int)level->placements.count - 1;
}

int tomb_build_camera(TombBuilder *builder, int room, TombVec32 position)
{
    TombLevelData *level = builder->level;
    DRAFT_PUSH(&level->arena, level->spots, (TombSpot){position, (int16_t)room, 0});
    return (int)level->spots.count - 1;
}

int tomb_build_sink(TombBuilder *builder, int room, TombVec32 position, int strength)
{
    const int spot = tomb_build_camera(builder, strength, position);
    DRAFT_PUSH(&builder->scratch, builder->sinks, (DraftSink){spot, room});
    return spot;
}

void tomb_build_sound_source(TombBuilder *builder, int id, TombVec32 position, bool unflipped, bool flipped)
{
    const TombSoundSource source = {position, (uint16_t)id, (uint16_t)((unflipped ? 0x80 : 0) | (flipped ? 0x40 : 0))};
    DRAFT_PUSH(&builder->level->arena, builder->level->sources, source);
}

void tomb_build_cinematic_frame(TombBuilder *builder, TombCinematicFrame frame)
{
    TERN_ASSERT(builder->level->cinematic.count < UINT16_MAX, "too many cinematic frames for the format");
    DRAFT_PUSH(&builder->level->arena, builder->level->cinematic, frame);
}

void *tomb_encode_wave(const float *samples, int length, int rate, size_t *size)
{
    const uint32_t bytes = 2 * (uint32_t)length;
    const struct {
        char riff[4];
        uint32_t size;
        char wave_format[8];
        uint32_t format_size;
        uint16_t pcm, channels;
        uint32_t rate, byte_rate;
        uint16_t frame_size, bits;
        char data[4];
        uint32_t data_size;
    } header = {"RIFF", 36 + bytes, "WAVEfmt ", 16, 1, 1, (uint32_t)rate, 2 * (uint32_t)rate, 2, 16, "data", bytes};
    *size = sizeof header + bytes;
    int16_t *file = memcpy(tern_alloc(*size), &header, sizeof header), *pcm = file + sizeof header / sizeof *file;
    for (int i = 0; i < length; i++) {
        pcm[i] = (int16_t)tern_round(tern_clamp(samples[i], -1, 1) * INT16_MAX);
    }
    return file;
}

void tomb_build_sound(TombBuilder *builder, int id, const TombSoundDesc *desc)
{
    enum {
        RESTART = 1,
        LOOP = 2,
        VARY_PITCH = 1 << 13
    };
    TombLevelData *level = builder->level;
    const int count = tomb_draft_default(desc->count, 1);
    TERN_ASSERT(id >= 0 && id < TOMB_SOUND_IDS && count < 16 && desc->length > 0, "sound %d does not fit the format",
                id);
    const TombSoundDetail detail = {
        .first_sample = (uint16_t)level->sample_offsets.count,
        .volume = (uint16_t)((desc->volume > 0 ? tern_min(desc->volume, 1) : 1) * INT16_MAX),
        .flags = (uint16_t)((desc->loop ? LOOP : RESTART) | count << 2 | (desc->vary ? VARY_PITCH : 0)),
    };
    level->sound_map[id] = (int16_t)level->sound_details.count;
    DRAFT_PUSH(&level->arena, level->sound_details, detail);
    for (int i = 0; i < count; i++) {
        size_t size = 0;
        void *wave = tomb_encode_wave(desc->samples + i * desc->length, desc->length,
                                      tomb_draft_default(desc->rate, 22050), &size);
        DRAFT_PUSH(&level->arena, level->sample_offsets, level->samples.count);
        DRAFT_EXTEND(&level->arena, level->samples, wave, size);
        tern_free(wave);
    }
}
