// `tern view` for a scene, a prefab or a save.
#ifndef TERN_CLI_VIEW_SCENE_H
#define TERN_CLI_VIEW_SCENE_H

#include "orbit.h"

// By its name, or else by how it begins.
bool view_is_scene(const char *path);
// Spawns it and adds the cameras. Returns false and sets tern_error() if it cannot be read.
bool view_show_scene(TernApp *app, const char *path, OrbitDesc *orbit);

#endif
