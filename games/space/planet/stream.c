#include "stream.h"

#include <limits.h>
#include <stdio.h>

typedef struct Piece {
    SpaceGroundPatch patch;
    TernEntity entity;
    TernAsset asset;
    uint32_t name, triangles;
} Piece;

typedef TERN_ARRAY(Piece) Pieces;

struct SpaceStream {
    SpaceStreamDesc desc;
    SpaceStreamStats stats;
    Pieces coming, going; // Both are hidden.
    // The engine remembers an asset's name for good, so a few are used again and again.
    TERN_ARRAY(uint32_t) free_names;
    uint32_t name_count;

    // The task's, while there is one.
    TernTask *task;
    SpaceViewer viewer;
    SpacePatches patches;
    Pieces shown;
    size_t staying; // So many of those, from the first on, are in the next set too.
};

static void prepare(void *user)
{
    SpaceStream *stream = user;
    space_patches_update(&stream->patches, &stream->viewer);
    stream->staying = 0;
    for (size_t i = 0; i < stream->shown.count; i++) {
        const Piece piece = stream->shown.items[i];
        if (tern_map_get(&stream->patches.keys, piece.patch.key, NULL)) {
            stream->shown.items[i] = stream->shown.items[stream->staying];
            stream->shown.items[stream->staying++] = piece;
        }
    }
}

static void add_piece(SpaceStream *stream, TernWorld *world, SpacePatchMesh *mesh)
{
    Piece piece = {.patch = mesh->patch,
                   .name = stream->free_names.count ? tern_array_pop(&stream->free_names) : stream->name_count++,
                   .triangles = mesh->index_count / 3};
    char name[48];
    snprintf(name, sizeof name, "terrain %u patch %u", stream->desc.body, piece.name);
    const TernMeshData data = {.vertex_count = mesh->vertex_count,
                               .index_count = mesh->index_count,
                               .indices = mesh->indices,
                               .positions = mesh->positions,
                               .normals = mesh->normals,
                               .uvs = {mesh->ground},
                               .colors = mesh->rests};
    piece.asset = tern_asset_from_mesh(world, &(TernMeshAssetDesc){.name = name, .mesh = &data});
    piece.entity =
        tern_spawn(world, (TernModel, .asset = piece.asset), (TernHidden), (SpaceDrawnPatch, .body = stream->desc.body),
                   (TernParent, .entity = stream->desc.parent));
    tern_array_push(&stream->coming, piece);
}

static void take_over(SpaceStream *stream, TernWorld *world)
{
    while (stream->shown.count > stream->staying) {
        const Piece piece = tern_array_pop(&stream->shown);
        tern_enable(world, piece.entity, TernHidden);
        tern_array_push(&stream->going, piece);
    }
    while (stream->coming.count) {
        const Piece piece = tern_array_pop(&stream->coming);
        tern_disable(world, piece.entity, TernHidden);
        tern_array_push(&stream->shown, piece);
    }
    stream->stats = (SpaceStreamStats){0};
    for (size_t i = 0; i < stream->shown.count; i++) {
        stream->stats.chunks += stream->shown.items[i].patch.chunk_count;
        stream->stats.triangles += stream->shown.items[i].triangles;
        stream->stats.finest_level = TERN_MAX(stream->stats.finest_level, stream->shown.items[i].patch.level);
    }
}

static void remove_pieces(SpaceStream *stream, TernWorld *world, Pieces *pieces, size_t most)
{
    for (; pieces->count && most > 0; most--) {
        const Piece piece = tern_array_pop(pieces);
        tern_despawn(world, piece.entity);
        tern_asset_free(world, piece.asset);
        tern_array_push(&stream->free_names, piece.name);
    }
}

SpaceStream *space_stream_create(const SpaceStreamDesc *desc)
{
    SpaceStream *stream = TERN_NEW(SpaceStream);
    stream->desc = *desc;
    stream->patches = (SpacePatches){.shape = desc->shape, .jobs = desc->jobs};
    return stream;
}

void space_stream_destroy(SpaceStream *stream, TernWorld *world)
{
    if (!stream) {
        return;
    }
    tern_task_finish(stream->task);
    Pieces *const all[] = {&stream->shown, &stream->coming, &stream->going};
    for (size_t i = 0; i < TERN_COUNT(all); i++) {
        remove_pieces(stream, world, all[i], world ? SIZE_MAX : 0);
        tern_array_free(all[i]);
    }
    tern_array_free(&stream->free_names);
    space_patches_free(&stream->patches);
    tern_free(stream);
}

void space_stream_aim(SpaceStream *stream, const SpaceViewer *viewer)
{
    TERN_ASSERT(!stream->stats.busy, "a stream works on one set at a time");
    stream->viewer = *viewer;
    stream->stats.busy = true;
    stream->task = tern_task_start(prepare, stream);
}

void space_stream_step(SpaceStream *stream, TernWorld *world, int *budget)
{
    // More go than come, so they never pile up.
    remove_pieces(stream, world, &stream->going, (size_t)TERN_MAX(*budget, 0) + 1);
    if (!stream->stats.busy || (stream->task && !tern_task_done(stream->task))) {
        return;
    }
    tern_task_finish(stream->task);
    stream->task = NULL;
    while (*budget > 0 && stream->coming.count < stream->patches.meshes.count) {
        SpacePatchMesh *mesh = &stream->patches.meshes.items[stream->coming.count];
        add_piece(stream, world, mesh);
        *budget -= (int)mesh->patch.chunk_count;
    }
    if (stream->coming.count == stream->patches.meshes.count) {
        take_over(stream, world);
    }
}

void space_stream_finish(SpaceStream *stream, TernWorld *world)
{
    tern_task_finish(stream->task);
    stream->task = NULL;
    space_stream_step(stream, world, &(int){INT_MAX});
}

SpaceStreamStats space_stream_stats(const SpaceStream *stream)
{
    return stream->stats;
}
