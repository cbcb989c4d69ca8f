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

/// The same for equal simulations, on any compiler and number of threads. It skips padding. Between ticks only.
TERN_API uint64_t tern_world_hash(const TernWorld *world);

#endif
