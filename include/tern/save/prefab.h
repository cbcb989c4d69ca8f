/// Scenes and prefabs: entities from a YAML file, a save or a glTF file's nodes. See docs/prefabs.md.
///
/// A system declares `commands` to spawn them, and the entities appear with its other deferred changes. The file is
/// read and checked during the call, and kept for the next.
#ifndef TERN_SAVE_PREFAB_H
#define TERN_SAVE_PREFAB_H

#include <tern/scene/assets.h>

/// What `name:` in a scene, or a glTF node's name, becomes.
TERN_COMPONENT(TernName, (TernString, text));

/// Spawns the file's entities and sets its resources. A file that has changed is read again. Returns false, spawns
/// nothing and sets tern_error() if it is bad. The first such failure is logged too.
TERN_API bool tern_spawn_scene(TernWorld *world, TernAsset scene);

/// Spawns the file's entities under one root and returns that, or null as above. The root is the file's only top
/// entity, or else a new parent of them all. The values, as tern_spawn takes them, replace the root's whole components:
/// `tern_spawn_prefab(world, tern_asset(world, "turret.yaml"), (TernTransform, .position = {4, 0, 0}))`
#define tern_spawn_prefab(world, ...) \
    tern_prefab_spawn((world), TERN_PP_FIRST(__VA_ARGS__), TERN_PP_VALUES(__VA_ARGS__))
TERN_API TernEntity tern_prefab_spawn(TernWorld *world, TernAsset prefab, const TernValue *values, size_t count);

/// Whether tern_spawn_scene would succeed. It sets tern_error() if not, and logs nothing.
TERN_API bool tern_scene_check(const TernWorld *world, TernAsset scene);

/// An entity with this TernName: `root` or the first below it, depth first, or any at all if `root` is null. Null if
/// there is none. It searches, so keep the result. A system declares `lookup(TernName)` for it.
TERN_API TernEntity tern_find_named(const TernWorld *world, TernEntity root, const char *name);

#endif
