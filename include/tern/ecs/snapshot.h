/// Snapshots and hashes of the simulation: entities with their handles, rows, enable bits, change marks and hierarchy,
/// resources, lists, locals and unread events. Presentation data and services are no part of them.
#ifndef TERN_ECS_SNAPSHOT_H
#define TERN_ECS_SNAPSHOT_H

#include <tern/ecs/world.h>

typedef struct TernSnapshot TernSnapshot;

/// An empty snapshot.
TERN_API TernSnapshot *tern_snapshot_create(void);
/// Accepts null.
TERN_API void tern_snapshot_destroy(TernSnapshot *snapshot);

/// Replaces the snapshot's contents, reusing its memory. Between ticks only.
TERN_API void tern_snapshot_take(TernSnapshot *snapshot, const TernWorld *world);

/// Makes the simulation of `world`, which may be another than the snapshot came from, what it was. The same input then
/// gives the same handles and hashes. Entities that live on keep their presentation components, and frames see every
/// component as added and changed. Between ticks only. In an app with scenarios use tern_app_restore.
TERN_API void tern_snapshot_restore(const TernSnapshot *snapshot, TernWorld *world);

/// The bytes of simulation data that it holds.
TERN_API size_t tern_snapshot_size(const TernSnapshot *snapshot);

/// The most that a snapshot's stored form may take.
#define TERN_MAX_SNAPSHOT_BYTES ((size_t)1 << 30)

/// The stored form, for a file or the network, which later versions of the game and the engine can read. Free it with
/// tern_free. Returns null and sets tern_error() past a limit of docs/format-snapshots.md. Any thread.
TERN_API void *tern_snapshot_encode(const TernSnapshot *snapshot, size_t *size);

/// Replaces the snapshot's contents from a stored form, which need not be trusted. Types, fields and enum members match
/// by name, and new fields take their defaults. Every component, resource, event and local in it must be a type that
/// tern_type_find knows. On failure it returns false, leaves the snapshot as it was, and sets
/// tern_error(), which begins with `name`. Any thread.
TERN_API bool tern_snapshot_decode(TernSnapshot *snapshot, const char *name, const void *data, size_t size);

/// The same for equal simulations, on any compiler and number of threads. It skips padding, and the marks behind
/// `changed` and `added`, which show in it once a system has acted on them. Between ticks only.
TERN_API uint64_t tern_world_hash(const TernWorld *world);

/// Simulation state that a library keeps outside the world, such as a physics solver's. It joins snapshots and saves as
/// bytes under a name. They are optional: whoever gets none rebuilds the state from components.
typedef struct TernStateHooks {
    const char *name; ///< Copied. Change it when the bytes change their meaning.
    /// The state as bytes, which are copied at once.
    const void *(*take)(void *user, size_t *size);
    /// Called at the end of every restore. `data` is null if there are no bytes of this name. They may be unaligned,
    /// and may come from a file that someone has made up.
    void (*restore)(void *user, TernWorld *world, const void *data, size_t size);
    /// Its part of tern_world_hash. May be null, where components show all that matters.
    uint64_t (*hash)(void *user);
    void *user;
} TernStateHooks;

/// Replaces any hooks of the same name. Between ticks only.
TERN_API void tern_world_add_state(TernWorld *world, const TernStateHooks *hooks);
/// Call it before `user` goes away, unless the world is being destroyed.
TERN_API void tern_world_remove_state(TernWorld *world, const char *name);

#endif
