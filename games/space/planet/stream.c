#include "stream.h"

#include <limits.h>
#include <stdio.h>

// A chunk as the renderer takes it.
typedef struct Mesh {
    SpaceChunkPlan plan;
    uint32_t vertex_count, index_count;
    TernVec3 positions[SPACE_CHUNK_VERTICES], normals[SPACE_CHUNK_VERTICES];
    TernColor remainders[SPACE_CHUNK_VERTICES];
    TernVec2 ground[SPACE_CHUNK_VERTICES];
    uint32_t indices[SPACE_CHUNK_INDICES];
} Mesh;

typedef struct Piece {
    uint64_t key; // Of its plan.
    TernEntity entity;
    TernAsset asset;
    uint32_t name, triangles;
    int level;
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
    SpaceSkeleton skeleton;
    Pieces shown;
    size_t staying; // So many of those, from the first on, are in the next set too.
    TernMap wanted;
    TERN_ARRAY(Mesh) meshes; // The rest of it.
};

static void build_mesh(void *user, TernSlice slice)
{
    SpaceStream *stream = user;
    const SpaceShape *shape = &stream->desc.shape;
    Mesh *mesh = &stream->meshes.items[slice.begin];
    SpaceChunk chunk;
    space_chunk_build(&chunk, shape, &mesh->plan, true);
    mesh->vertex_count = chunk.vertex_count;
    mesh->index_count = chunk.index_count;
    for (uint32_t i = 0; i < chunk.index_count; i++) {
        mesh->indices[i] = chunk.indices[i];
    }
    for (uint32_t i = 0; i < chunk.vertex_count; i++) {
        const SpaceGround ground = chunk.ground[i];
        const TernDVec3 point =
            tern_dvec3_scale(chunk.directions[i], shape->radius + space_over_sea(shape, ground.height));
        const SpaceSplitPoint split = space_split_point(point);
        mesh->positions[i] = split.coarse;
        mesh->remainders[i] = (TernColor){split.rest.x, split.rest.y, split.rest.z, 1};
        mesh->normals[i] = chunk.normals[i];
        mesh->ground[i] = tern_vec2((float)ground.height, (float)ground.tone);
    }
}

static void prepare(void *user)
{
    SpaceStream *stream = user;
    const SpaceSkeleton *skeleton = &stream->skeleton;
    space_skeleton_update(&stream->skeleton, &stream->viewer);
    tern_map_clear(&stream->wanted);
    for (size_t i = 0; i < skeleton->leaves.count; i++) {
        tern_map_set(&stream->wanted, space_plan_key(&skeleton->leaves.items[i]), 0);
    }
    stream->staying = 0;
    for (size_t i = 0; i < stream->shown.count; i++) {
        const Piece piece = stream->shown.items[i];
        if (tern_map_remove(&stream->wanted, piece.key)) {
            stream->shown.items[i] = stream->shown.items[stream->staying];
            stream->shown.items[stream->staying++] = piece;
        }
    }
    // A whole new set is rare and large, so its memory is not kept.
    tern_array_free(&stream->meshes);
    tern_array_resize(&stream->meshes, stream->wanted.count);
    for (size_t i = 0, next = 0; i < skeleton->leaves.count; i++) {
        if (tern_map_get(&stream->wanted, space_plan_key(&skeleton->leaves.items[i]), NULL)) {
            stream->meshes.items[next++].plan = skeleton->leaves.items[i];
        }
    }
    tern_jobs_for(stream->desc.jobs, stream->meshes.count, 1, build_mesh, stream);
}

static void add_piece(SpaceStream *stream, TernWorld *world, Mesh *mesh)
{
    Piece piece = {.key = space_plan_key(&mesh->plan),
                   .name = stream->free_names.count ? tern_array_pop(&stream->free_names) : stream->name_count++,
                   .triangles = mesh->index_count / 3,
                   .level = mesh->plan.triangle.level};
    char name[48];
    snprintf(name, sizeof name, "terrain %u chunk %u", stream->desc.body, piece.name);
    const TernMeshData data = {.vertex_count = mesh->vertex_count,
                               .index_count = mesh->index_count,
                               .indices = mesh->indices,
                               .positions = mesh->positions,
                               .normals = mesh->normals,
                               .uvs = {mesh->ground},
                               .colors = mesh->remainders};
    piece.asset = tern_asset_from_mesh(world, &(TernMeshAssetDesc){.name = name, .mesh = &data});
    piece.entity = tern_spawn(world, (TernModel, .asset = piece.asset), (TernHidden),
                              (SpaceDrawnChunk, .body = stream->desc.body, .level = piece.level),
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
    stream->stats = (SpaceStreamStats){.chunks = (uint32_t)stream->shown.count};
    for (size_t i = 0; i < stream->shown.count; i++) {
        stream->stats.triangles += stream->shown.items[i].triangles;
        stream->stats.finest_level = TERN_MAX(stream->stats.finest_level, stream->shown.items[i].level);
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
    tern_array_free(&stream->meshes);
    tern_map_free(&stream->wanted);
    space_skeleton_free(&stream->skeleton);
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
    // More go than come, so that they never pile up.
    remove_pieces(stream, world, &stream->going, 2 * (size_t)*budget);
    if (!stream->stats.busy || (stream->task && !tern_task_done(stream->task))) {
        return;
    }
    tern_task_finish(stream->task);
    stream->task = NULL;
    for (; *budget > 0 && stream->coming.count < stream->meshes.count; --*budget) {
        add_piece(stream, world, &stream->meshes.items[stream->coming.count]);
    }
    if (stream->coming.count == stream->meshes.count) {
        take_over(stream, world);
    }
}

void space_stream_finish(SpaceStream *stream, TernWorld *world)
{
    tern_task_finish(stream->task);
    stream->task = NULL;
    space_stream_step(stream, world, &(int){INT_MAX / 2});
}

SpaceStreamStats space_stream_stats(const SpaceStream *stream)
{
    return stream->stats;
}
