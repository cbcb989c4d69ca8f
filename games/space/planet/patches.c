#include "patches.h"

SpaceSplitPoint space_split_point(TernDVec3 point)
{
    const TernVec3 coarse = tern_vec3_from_dvec3(point);
    return (SpaceSplitPoint){coarse, tern_vec3_from_dvec3(tern_dvec3_sub(point, tern_dvec3_from_vec3(coarse)))};
}

static void append(SpacePatchMesh *mesh, const SpaceChunk *chunk, const SpaceShape *shape)
{
    for (uint32_t i = 0; i < chunk->index_count; i++) {
        mesh->indices[mesh->index_count++] = mesh->vertex_count + chunk->indices[i];
    }
    for (uint32_t i = 0; i < chunk->vertex_count; i++) {
        const SpaceGround ground = chunk->ground[i];
        const SpaceSplitPoint point = space_split_point(
            tern_dvec3_scale(chunk->directions[i], shape->radius + space_over_sea(shape, ground.height)));
        const uint32_t vertex = mesh->vertex_count++;
        mesh->positions[vertex] = point.coarse;
        mesh->rests[vertex] = (TernColor){point.rest.x, point.rest.y, point.rest.z, 1};
        mesh->normals[vertex] = chunk->normals[i];
        mesh->ground[vertex] = tern_vec2((float)ground.height, (float)ground.tone);
    }
}

static void build_mesh(void *user, TernSlice slice)
{
    SpacePatches *patches = user;
    SpacePatchMesh *mesh = &patches->meshes.items[slice.begin];
    mesh->vertex_count = mesh->index_count = 0;
    for (size_t leaf = mesh->patch.first_leaf; leaf < mesh->patch.first_leaf + mesh->patch.chunk_count; leaf++) {
        SpaceChunk **chunk = &patches->chunks.items[leaf];
        if (*chunk) {
            space_chunk_refit(*chunk, &patches->shape, &patches->skeleton.leaves.items[leaf]);
        } else {
            *chunk = TERN_NEW(SpaceChunk);
            space_chunk_build(*chunk, &patches->shape, &patches->skeleton.leaves.items[leaf], true);
        }
        append(mesh, *chunk, &patches->shape);
    }
}

// Puts each chunk whose triangle is still a leaf in its new place, and frees the others.
static void keep_chunks(SpacePatches *patches)
{
    const size_t count = patches->skeleton.leaves.count;
    TernMap places = {0};
    for (size_t i = 0; i < count; i++) {
        tern_map_set(&places, patches->skeleton.leaves.items[i].triangle.key, i);
    }
    SpaceChunk **kept = (SpaceChunk **)tern_alloc(count * sizeof(SpaceChunk *));
    for (size_t i = 0; i < patches->chunks.count; i++) {
        SpaceChunk *chunk = patches->chunks.items[i];
        uint64_t place = 0;
        if (tern_map_get(&places, chunk->plan.triangle.key, &place)) {
            kept[place] = chunk;
        } else {
            tern_free(chunk);
        }
    }
    tern_map_free(&places);
    tern_array_free(&patches->chunks);
    patches->chunks.items = kept;
    patches->chunks.count = patches->chunks.capacity = count;
}

static SpaceGroundPatch patch_at(const SpaceSkeleton *skeleton, uint32_t leaf)
{
    const SpaceChunkPlan *leaves = skeleton->leaves.items;
    SpaceGroundPatch patch = {.level = leaves[leaf].triangle.level, .first_leaf = leaf};
    for (size_t i = leaf; i < skeleton->leaves.count && leaves[i].triangle.key >> 2 == leaves[leaf].triangle.key >> 2;
         i++) {
        patch.key = tern_hash_combine(patch.key, space_plan_key(&leaves[i]));
        patch.chunk_count++;
    }
    return patch;
}

void space_patches_update(SpacePatches *patches, const SpaceViewer *viewer)
{
    space_skeleton_update(&patches->skeleton, viewer);
    keep_chunks(patches);
    TernMap keys = {0};
    TERN_ARRAY(SpaceGroundPatch) fresh = {0};
    for (uint32_t leaf = 0; leaf < patches->skeleton.leaves.count;) {
        const SpaceGroundPatch patch = patch_at(&patches->skeleton, leaf);
        tern_map_set(&keys, patch.key, 0);
        if (!tern_map_get(&patches->keys, patch.key, NULL)) {
            tern_array_push(&fresh, patch);
        }
        leaf += patch.chunk_count;
    }
    tern_map_free(&patches->keys);
    patches->keys = keys;
    // A whole new set is rare and large, so its memory is not kept.
    tern_array_free(&patches->meshes);
    tern_array_resize(&patches->meshes, fresh.count);
    for (size_t i = 0; i < fresh.count; i++) {
        patches->meshes.items[i].patch = fresh.items[i];
    }
    tern_array_free(&fresh);
    tern_jobs_for(patches->jobs, patches->meshes.count, 1, build_mesh, patches);
}

void space_patches_free(SpacePatches *patches)
{
    for (size_t i = 0; i < patches->chunks.count; i++) {
        tern_free(patches->chunks.items[i]);
    }
    tern_array_free(&patches->chunks);
    tern_array_free(&patches->meshes);
    tern_map_free(&patches->keys);
    space_skeleton_free(&patches->skeleton);
}
