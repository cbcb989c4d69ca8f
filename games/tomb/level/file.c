// The file's layout, described once: the same functions read it and write it.
#include "level.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "fields are copied as they lie in the file");

enum {
    VERSION = 32
};

typedef TERN_ARRAY(uint8_t) Bytes;

/// Writes to `out` if there is one, and then changes nothing that it is given. Otherwise it reads.
typedef struct Codec {
    Bytes *out;
    const uint8_t *in;
    size_t at, size;
    TernArena *arena;
    const char *section;
    int32_t room; ///< -1 outside the rooms.
    bool failed;  ///< `section`, `room` and `at` then stay at the place.
    size_t wanted;
} Codec;

static void enter(Codec *codec, const char *section)
{
    if (!codec->failed) {
        codec->section = section;
    }
}

static bool has(Codec *codec, uint64_t size)
{
    if (!codec->failed && size > codec->size - codec->at) {
        codec->failed = true;
        codec->wanted = size;
    }
    return !codec->failed;
}

static void copy(Codec *codec, void *data, size_t size)
{
    if (size && codec->out) {
        const size_t at = codec->out->count;
        tern_array_resize(codec->out, at + size);
        memcpy(codec->out->items + at, data, size);
    } else if (size && has(codec, size)) {
        memcpy(data, codec->in + codec->at, size);
        codec->at += size;
    }
}

#define FIELD(field) copy(codec, &(field), sizeof(field))
/// The fields from `first` to `last`, between which the struct has no padding.
#define FIELDS(first, last) copy(codec, &(first), (size_t)((char *)&(last) - (char *)&(first)) + sizeof(last))

typedef struct Record {
    size_t size;                            ///< The least that one takes in the file.
    void (*code)(Codec *codec, void *item); ///< Null if the struct is as in the file.
} Record;

/// A count of `count_size` bytes, if that is not 0, and then the records.
static void *code_list(Codec *codec, size_t count_size, void *items, uint32_t *count, size_t item_size, Record record)
{
    TERN_ASSERT(count_size != 2 || *count <= UINT16_MAX, "too many items in the %s for the format", codec->section);
    copy(codec, count, count_size);
    if (!codec->out) {
        if (!has(codec, (uint64_t)*count * record.size)) {
            *count = 0;
            return NULL;
        }
        items = *count ? tern_arena_alloc(codec->arena, *count * item_size, 8) : NULL;
    }
    if (!record.code) {
        copy(codec, items, *count * item_size);
    }
    for (uint32_t i = 0; record.code && i < *count && !codec->failed; i++) {
        record.code(codec, (char *)items + i * item_size);
    }
    return items;
}

#define LIST(name, count_size, span, size, code)                                                  \
    (enter(codec, name), (span).items = code_list(codec, count_size, (span).items, &(span).count, \
                                                  sizeof *(span).items, (Record){size, code}))
#define PLAIN(name, count_size, span) LIST(name, count_size, span, sizeof *(span).items, NULL)

static void code_bounds(Codec *codec, TombBounds *bounds)
{
    FIELD(bounds->min.x);
    FIELD(bounds->max.x);
    FIELD(bounds->min.y);
    FIELD(bounds->max.y);
    FIELD(bounds->min.z);
    FIELD(bounds->max.z);
}

static void code_triangle(Codec *codec, void *item)
{
    TombFace *face = item;
    FIELDS(face->vertices[0], face->vertices[2]);
    FIELD(face->texture);
}

static void code_sector(Codec *codec, void *item)
{
    TombSector *sector = item;
    FIELDS(sector->floor_data, sector->below);
    FIELD(sector->floor);
    FIELD(sector->above);
    FIELD(sector->ceiling);
}

static void code_light(Codec *codec, void *item)
{
    TombLight *light = item;
    FIELDS(light->position, light->intensity);
    FIELD(light->falloff);
}

static void code_room_static(Codec *codec, void *item)
{
    TombRoomStatic *placed = item;
    FIELDS(placed->position, placed->id);
}

static void code_room(Codec *codec, void *item)
{
    TombRoom room = *(TombRoom *)item;
    codec->room++;
    enter(codec, "header");
    FIELDS(room.x, room.top);
    uint32_t words =
        4 + 4 * room.vertices.count + 5 * room.quads.count + 4 * room.triangles.count + 2 * room.sprites.count;
    FIELD(words);
    const size_t geometry_end = codec->at + 2 * (size_t)words;
    PLAIN("vertices", 2, room.vertices);
    PLAIN("quads", 2, room.quads);
    LIST("triangles", 2, room.triangles, 8, code_triangle);
    PLAIN("sprites", 2, room.sprites);
    if (!codec->out && geometry_end > codec->at && has(codec, geometry_end - codec->at)) {
        codec->at = geometry_end;
    }
    PLAIN("portals", 2, room.portals);
    enter(codec, "sectors");
    FIELD(room.columns_z);
    FIELD(room.columns_x);
    room.sectors.count = (uint32_t)room.columns_x * room.columns_z;
    LIST("sectors", 0, room.sectors, 8, code_sector);
    FIELD(room.ambient);
    LIST("lights", 2, room.lights, 18, code_light);
    LIST("statics", 2, room.statics, 18, code_room_static);
    enter(codec, "flags");
    FIELDS(room.alternate, room.flags);
    if (!codec->out) {
        *(TombRoom *)item = room;
    }
}

static void code_mesh(Codec *codec, TombMesh *mesh)
{
    FIELDS(mesh->center, mesh->flags);
    PLAIN("meshes", 2, mesh->vertices);
    int16_t lighting = (int16_t)((int32_t)mesh->normals.count - (int32_t)mesh->shades.count);
    FIELD(lighting);
    mesh->normals.count = (uint32_t)TERN_MAX(lighting, 0);
    mesh->shades.count = (uint32_t)TERN_MAX(-lighting, 0);
    PLAIN("meshes", 0, mesh->normals);
    PLAIN("meshes", 0, mesh->shades);
    PLAIN("meshes", 2, mesh->quads);
    LIST("meshes", 2, mesh->triangles, 8, code_triangle);
    PLAIN("meshes", 2, mesh->colored_quads);
    LIST("meshes", 2, mesh->colored_triangles, 8, code_triangle);
}

/// Whether all of the mesh at the codec's place is there. It takes the same short time whatever the counts say.
static bool mesh_is_whole(Codec probe)
{
    static const uint32_t RECORD_SIZES[] = {6, 6, 10, 8, 10, 8};
    size_t skip = 10;
    for (size_t list = 0; list < TERN_COUNT(RECORD_SIZES) && has(&probe, skip); list++) {
        probe.at += skip;
        uint16_t count = 0;
        copy(&probe, &count, sizeof count);
        skip = list == 1 && count > INT16_MAX ? 2 * (65536u - count) : count * RECORD_SIZES[list];
    }
    return has(&probe, skip);
}

static int compare_offsets(const void *a, const void *b)
{
    const uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

/// Turns the pointers from offsets into indices. One that leads to no whole mesh of its own is left out of range.
static void unpack_meshes(Codec pool, TombLevelData *level)
{
    const uint32_t count = level->mesh_pointers.count;
    uint32_t *offsets = tern_alloc(count * sizeof *offsets);
    memcpy(offsets, level->mesh_pointers.items, count * sizeof *offsets);
    qsort(offsets, count, sizeof *offsets, compare_offsets);
    level->meshes.items = TERN_ARENA_NEW(&level->arena, TombMesh, TERN_MIN(count, pool.size / 22) + 1);
    for (uint32_t i = 0; i < count; i++) {
        Codec at_mesh = pool;
        at_mesh.at = offsets[i];
        if (at_mesh.at >= pool.at && at_mesh.at < pool.size && mesh_is_whole(at_mesh)) {
            offsets[level->meshes.count] = offsets[i];
            code_mesh(&at_mesh, &level->meshes.items[level->meshes.count++]);
            pool.at = at_mesh.at;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *pointer = &level->mesh_pointers.items[i];
        const uint32_t *found = bsearch(pointer, offsets, level->meshes.count, sizeof *offsets, compare_offsets);
        *pointer = found ? (uint32_t)(found - offsets) : UINT32_MAX;
    }
    tern_free(offsets);
}

static void read_meshes(Codec *codec, TombLevelData *level)
{
    uint32_t words = 0;
    FIELD(words);
    if (!has(codec, 2 * (uint64_t)words)) {
        return;
    }
    const Codec pool = {.in = codec->in + codec->at, .size = 2 * (size_t)words, .arena = codec->arena};
    codec->at += pool.size;
    PLAIN("mesh pointers", 4, level->mesh_pointers);
    if (level->mesh_pointers.count) {
        unpack_meshes(pool, level);
    }
}

static void write_meshes(Codec *codec, const TombLevelData *level)
{
    Bytes pool = {0};
    uint32_t *offsets = tern_alloc((level->meshes.count + 1) * sizeof *offsets);
    for (uint32_t i = 0; i < level->meshes.count; i++) {
        offsets[i] = (uint32_t)pool.count;
        TombMesh mesh = level->meshes.items[i];
        Codec to_pool = {.out = &pool};
        code_mesh(&to_pool, &mesh);
        copy(&to_pool, &(uint16_t){0}, pool.count % 4);
    }
    uint32_t words = (uint32_t)(pool.count / 2), count = level->mesh_pointers.count;
    FIELD(words);
    copy(codec, pool.items, pool.count);
    FIELD(count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t mesh = level->mesh_pointers.items[i];
        uint32_t offset = mesh < level->meshes.count ? offsets[mesh] : UINT32_MAX;
        FIELD(offset);
    }
    tern_free(offsets);
    tern_array_free(&pool);
}

static void code_animation(Codec *codec, void *item)
{
    TombAnimation *animation = item;
    uint8_t unused = 0;
    FIELDS(animation->frame_offset, animation->rate);
    FIELD(unused);
    FIELDS(animation->state, animation->first_command);
}

static void code_model(Codec *codec, void *item)
{
    TombModel *model = item;
    FIELDS(model->type, model->animation);
}

static void code_static_type(Codec *codec, void *item)
{
    TombStaticType *type = item;
    FIELDS(type->id, type->mesh);
    code_bounds(codec, &type->visible);
    code_bounds(codec, &type->solid);
    FIELD(type->flags);
}

static void code_placement(Codec *codec, void *item)
{
    TombPlacement *placement = item;
    FIELDS(placement->type, placement->flags);
}

static void code_palette(Codec *codec, TombLevelData *level, bool early)
{
    if (early == level->early_palette) {
        enter(codec, "palette");
        FIELD(level->palette);
    }
}

/// The sections that lie alike in both layouts.
static void code_head(Codec *codec, TombLevelData *level)
{
    uint32_t version = VERSION;
    enter(codec, "version");
    FIELD(version);
    PLAIN("texture pages", 4, level->pages);
    enter(codec, "level number");
    FIELD(level->number);
    LIST("rooms", 2, level->rooms, 44, code_room);
    codec->room = codec->failed ? codec->room : -1;
    PLAIN("floor data", 4, level->floor_data);
    enter(codec, "mesh pool");
    if (codec->out) {
        write_meshes(codec, level);
    } else {
        read_meshes(codec, level);
    }
    LIST("animations", 4, level->animations, 32, code_animation);
    PLAIN("state changes", 4, level->changes);
    PLAIN("dispatches", 4, level->dispatches);
    PLAIN("animation commands", 4, level->commands);
    PLAIN("mesh trees", 4, level->trees);
    PLAIN("keyframes", 4, level->frames);
    LIST("models", 4, level->models, 18, code_model);
    LIST("static mesh types", 4, level->static_types, 32, code_static_type);
    PLAIN("object textures", 4, level->textures);
    PLAIN("sprite textures", 4, level->sprites);
    PLAIN("sprite sequences", 4, level->sequences);
}

static void code_tail(Codec *codec, TombLevelData *level)
{
    code_palette(codec, level, true);
    PLAIN("cameras", 4, level->spots);
    PLAIN("sound sources", 4, level->sources);
    PLAIN("boxes", 4, level->boxes);
    PLAIN("overlaps", 4, level->overlaps);
    TERN_ASSERT(!codec->out || level->zones.count == 6 * level->boxes.count, "each box needs six zones");
    level->zones.count = 6 * level->boxes.count;
    PLAIN("zones", 0, level->zones);
    PLAIN("animated textures", 4, level->animated_textures);
    LIST("entities", 4, level->placements, 22, code_placement);
    enter(codec, "light map");
    FIELD(level->light_map);
    code_palette(codec, level, false);
    PLAIN("cinematic frames", 2, level->cinematic);
    PLAIN("demo", 2, level->demo);
    enter(codec, "sound map");
    FIELD(level->sound_map);
    PLAIN("sound details", 4, level->sound_details);
    PLAIN("samples", 4, level->samples);
    PLAIN("sample offsets", 4, level->sample_offsets);
}

/// Whether the codec read everything, but for the block that Tomb Editor may append for another engine.
static bool is_at_end(const Codec *codec)
{
    const size_t left = codec->size - codec->at;
    return !codec->failed && (left == 0 || (left >= 4 && memcmp(codec->in + codec->at, "TRXJ", 4) == 0));
}

/// Nothing says which layout a file has but that the right one ends where the file does.
static void read_tail(Codec *codec, TombLevelData *level)
{
    TombLevelData other_level = *level;
    Codec other = *codec;
    code_tail(codec, level);
    if (is_at_end(codec)) {
        return;
    }
    other_level.early_palette = true;
    code_tail(&other, &other_level);
    if (is_at_end(&other) || other.at > codec->at) {
        other_level.arena = level->arena;
        *level = other_level;
        *codec = other;
    }
}

static bool check_version(const char *name, const uint8_t *bytes, size_t size)
{
    static const struct {
        uint32_t version;
        const char *game;
    } LATER[] = {{0x2d, "2"}, {0xff080038, "3"}, {0xff180038, "3"}, {0x00345254, "4 or 5"}};
    uint32_t version = VERSION;
    if (size >= sizeof version) {
        memcpy(&version, bytes, sizeof version);
    }
    for (size_t i = 0; i < TERN_COUNT(LATER); i++) {
        if (version == LATER[i].version) {
            return tern_set_error("%s: this is a Tomb Raider %s level; only Tomb Raider 1 levels can be played", name,
                                  LATER[i].game);
        }
    }
    return version == VERSION ||
           tern_set_error("%s: not a Tomb Raider 1 level: its version is 0x%08x, not 0x%08x", name, version, VERSION);
}

static void explain(const char *name, const Codec *codec)
{
    const size_t left = codec->size - codec->at;
    if (!codec->failed) {
        tern_set_error("%s: at byte %zu: the level ends, but %zu more bytes follow; the file is damaged", name,
                       codec->at, left);
        return;
    }
    char *place =
        codec->room < 0 ? tern_text_copy(codec->section) : tern_text_format("room %d, %s", codec->room, codec->section);
    tern_set_error("%s: %s, at byte %zu: needs %zu bytes, but %zu are left; the file is cut short or damaged", name,
                   place, codec->at, codec->wanted, left);
    tern_free(place);
}

TombLevelData *tomb_level_parse(const char *name, const void *bytes, size_t size)
{
    if (!check_version(name, bytes, size)) {
        return NULL;
    }
    TombLevelData *level = TERN_NEW(TombLevelData);
    Codec codec = {.in = bytes, .size = size, .arena = &level->arena, .room = -1};
    code_head(&codec, level);
    read_tail(&codec, level);
    if (!is_at_end(&codec)) {
        explain(name, &codec);
        tomb_level_destroy(level);
        return NULL;
    }
    return level;
}

void tomb_level_destroy(TombLevelData *level)
{
    if (level) {
        tern_arena_free(&level->arena);
        tern_free(level);
    }
}

void *tomb_level_encode(const TombLevelData *level, size_t *size)
{
    Bytes bytes = {0};
    Codec codec = {.out = &bytes};
    TombLevelData spans = *level;
    code_head(&codec, &spans);
    code_tail(&codec, &spans);
    *size = bytes.count;
    return bytes.items;
}
