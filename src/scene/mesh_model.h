// Models of one mesh: a game's own, or a shape.
#ifndef TERN_SCENE_MESH_MODEL_H
#define TERN_SCENE_MESH_MODEL_H

#include <tern/scene/assets.h>

enum {
    SHAPE_COUNT = 6 // Their ids run from 1.
};

// Returns false and sets tern_error() if the model could not be drawn safely.
bool tern_mesh_model_check(const TernMeshAssetDesc *desc);
// These two put all of the model in `arena`.
TernModelData *tern_mesh_model_create(TernArena *arena, const TernMeshAssetDesc *desc);
TernModelData *tern_shape_model_create(TernArena *arena, TernAsset shape);
const char *tern_shape_name(TernAsset shape);

#endif
