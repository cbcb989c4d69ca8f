/// The world: entities, components, resources, events, queries, systems and snapshots. Include this file, not its
/// parts.
#ifndef TERN_ECS_H
#define TERN_ECS_H

#include <tern/ecs/entity.h>
#include <tern/ecs/list.h>
#include <tern/ecs/query.h>
#include <tern/ecs/snapshot.h>
#include <tern/ecs/system.h>
#include <tern/ecs/world.h>

#endif
