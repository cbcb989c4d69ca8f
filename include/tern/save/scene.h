/// Writing entities as a scene that a person can edit, and that tern_spawn_scene, tern_spawn_prefab and `--load` read.
/// See docs/prefabs.md. Between ticks, or from a system with `write_world`.
#ifndef TERN_SAVE_SCENE_H
#define TERN_SAVE_SCENE_H

#include <tern/ecs/world.h>

/// Writes `root` and all below it or, if that is null, every simulation entity and the resources that describe a level.
/// Free the text with tern_free. `size` may be null. Returns null and sets tern_error() if `root` is not a living
/// simulation entity, or past a limit of scenes.
TERN_API char *tern_scene_text(const TernWorld *world, TernEntity root, size_t *size);
/// The same, to a file that it replaces at once, making its folder if need be. The error names the file.
TERN_API bool tern_scene_save(const TernWorld *world, TernEntity root, const char *path);

#endif
