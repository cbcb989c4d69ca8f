/// Files turned into plain arrays: images, atlases, meshes and glTF models. docs/models.md and docs/atlases.md give
/// their limits. Nothing here keeps state, so any thread may call any function, and many may read one result at once.
#ifndef TERN_ASSET_H
#define TERN_ASSET_H

#include <tern/asset/atlas.h>
#include <tern/asset/image.h>
#include <tern/asset/material.h>
#include <tern/asset/mesh.h>
#include <tern/asset/mesh_builder.h>
#include <tern/asset/model.h>
#include <tern/asset/pose.h>
#include <tern/asset/sound.h>

#endif
