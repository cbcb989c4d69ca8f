// Checking a game's own arrays, and copying them into what the glTF reader would have given. All of a copy is in the
// arena. Null and false come with tern_error() set.
#ifndef TERN_SCENE_ASSETS_OWN_MODEL_H
#define TERN_SCENE_ASSETS_OWN_MODEL_H

#include <tern/scene/assets.h>

static inline void *copy_items(TernArena *arena, const void *items, size_t count, size_t size)
{
    return items && count ? tern_arena_copy(arena, items, count * size) : NULL;
}
#define COPY_ITEMS(arena, items, count) copy_items((arena), (items), (count), sizeof *(items))

// own_mesh.c. The errors give only the cause.

bool tern_own_floats_check(const void *floats, size_t count, size_t width, const char *what);
bool tern_own_mesh_check(const TernMeshData *mesh);
// `material` may be null.
TernMeshData tern_own_mesh_copy(TernArena *arena, const TernMeshData *from, const TernMaterialData *material);
// Without joints and morphs, and with the first material.
TernMeshData tern_own_mesh_alone(const TernMeshData *mesh);

// own_model.c

// The error gives only the place and the cause.
TernModelData *tern_own_model(TernArena *arena, const TernModelData *from);
TernModelData *tern_own_mesh_model(TernArena *arena, const TernMeshAssetDesc *desc);
bool tern_own_image(TernArena *arena, const TernImageData *from, TernImageData *copy);

#endif
