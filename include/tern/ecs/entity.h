/// Entities, their components and their hierarchy.
///
/// A system declares `commands` to spawn, despawn, set, remove, enable or reparent. Entities spawned by frames and by
/// presentation features are presentation entities: ticks, hashes and snapshots never see them. On a simulation entity,
/// a presentation component `brings` only other presentation components.
#ifndef TERN_ECS_ENTITY_H
#define TERN_ECS_ENTITY_H

#include <tern/ecs/world.h>

/// Makes an entity a child: `tern_spawn(world, (Turret), (TernParent, .entity = ship))`. Change it with tern_set_parent
/// or tern_set; it cannot be written in place. A child spawned under a dead parent is despawned at once.
TERN_COMPONENT(TernParent, (TernEntity, entity));

/// `tern_spawn(world, (Position, .y = 2), (Enemy))`. The handle is final at once, also where the spawn is deferred.
#define tern_spawn(...) tern_entity_spawn(TERN_PP_WORLD(TERN_PP_FIRST(__VA_ARGS__)), TERN_PP_VALUES(__VA_ARGS__))
/// Adds or replaces components, as tern_spawn takes them. Returns false and sets tern_error() if the entity is dead.
#define tern_set(world, ...) tern_entity_set((world), TERN_PP_FIRST(__VA_ARGS__), TERN_PP_VALUES(__VA_ARGS__))
/// Removes a component, or whichever parts of a bundle are there. Returns whether any was.
#define tern_remove(world, entity, Type) tern_entity_remove((world), (entity), TERN_PP_TYPE(Type))
/// As tern_remove, but unless every part is there it changes nothing, returns false and sets tern_error().
#define tern_erase(world, entity, Type) tern_entity_erase((world), (entity), TERN_TYPE(Type))
/// Whether the entity is alive and has the component, enabled or not, or every part of the bundle.
#define tern_has(world, entity, Type) tern_entity_has((world), (entity), TERN_TYPE(Type))
/// Null if the entity is dead or lacks it. Valid until the next spawn, despawn, add or removal takes effect.
/// A system declares `lookup(Type)` for it.
#define tern_get(world, entity, Type) ((const Type *)tern_pp_get((world), (entity), TERN_PP_TYPE(Type), sizeof(Type)))
/// As tern_get, for writing; it counts as a change. A system declares `write_lookup(Type)` for it.
#define tern_edit(world, entity, Type) ((Type *)tern_pp_edit((world), (entity), TERN_PP_TYPE(Type), sizeof(Type)))
/// A disabled component keeps its value, but queries take it to be absent. Far cheaper than removing and adding it.
/// Setting it leaves it disabled, and enabling it counts as a change.
#define tern_enable(world, entity, Type) tern_pp_enable((world), (entity), TERN_PP_TYPE(Type), true)
#define tern_disable(world, entity, Type) tern_pp_enable((world), (entity), TERN_PP_TYPE(Type), false)
#define tern_enabled(world, entity, Type) tern_entity_enabled((world), (entity), TERN_TYPE(Type))

// What those macros call, for types that are known only at run time.

TERN_API TernEntity tern_entity_spawn(TernWorld *world, const TernValue *values, size_t count);
TERN_API bool tern_entity_set(TernWorld *world, TernEntity entity, const TernValue *values, size_t count);
TERN_API bool tern_entity_remove(TernWorld *world, TernEntity entity, const TernType *type);
TERN_API bool tern_entity_erase(TernWorld *world, TernEntity entity, const TernType *type);
TERN_API bool tern_entity_has(const TernWorld *world, TernEntity entity, const TernType *type);
TERN_API __attribute__((pure)) const void *tern_entity_get(const TernWorld *world, TernEntity entity,
                                                           const TernType *type);
TERN_API void *tern_entity_edit(TernWorld *world, TernEntity entity, const TernType *type);
/// Returns false if the entity is dead or lacks the component.
TERN_API bool tern_entity_enable(TernWorld *world, TernEntity entity, const TernType *type, bool enabled);
TERN_API bool tern_entity_enabled(const TernWorld *world, TernEntity entity, const TernType *type);
/// The entity's component number `index`, or null past the last.
TERN_API const TernType *tern_entity_type_at(const TernWorld *world, TernEntity entity, size_t index);

/// False until a deferred spawn has taken effect.
TERN_API bool tern_alive(const TernWorld *world, TernEntity entity);
/// Despawns the entity and all below it, children first. Returns false if it was dead already.
TERN_API bool tern_despawn(TernWorld *world, TernEntity entity);

TERN_INLINE bool tern_entity_equal(TernEntity a, TernEntity b)
{
    return a.index == b.index && a.generation == b.generation;
}

TERN_INLINE bool tern_entity_is_null(TernEntity entity)
{
    return entity.generation == 0;
}

/// The handle as one number, for maps and for tern_random_fork.
TERN_INLINE uint64_t tern_entity_bits(TernEntity entity)
{
    return (uint64_t)entity.generation << 32 | entity.index;
}

// Many at once.

/// Spawns `count` entities. The data of each column is an array of `count` values, or null for defaults. `spawned`
/// gets the handles unless it is null.
TERN_API void tern_spawn_many(TernWorld *world, size_t count, const TernValue *columns, size_t column_count,
                              TernEntity *spawned);
/// tern_despawn for each.
TERN_API void tern_despawn_many(TernWorld *world, const TernEntity *entities, size_t count);
/// Despawns every entity that has the component.
#define tern_despawn_all(world, Type) tern_entity_despawn_all((world), TERN_TYPE(Type))
TERN_API void tern_entity_despawn_all(TernWorld *world, const TernType *type);

/// tern_get and tern_edit for each of `count` entities.
TERN_API void tern_entity_get_many(const TernWorld *world, const TernEntity *entities, size_t count,
                                   const TernType *type, const void **found);
TERN_API void tern_entity_edit_many(TernWorld *world, const TernEntity *entities, size_t count, const TernType *type,
                                    void **found);

// Hierarchy. Reading it needs no declaration.

/// Makes `child` the last child of `parent`, or a root if that is null. Returns false, changes nothing and sets
/// tern_error() if either is dead, if it would make a cycle, or if a simulation entity would get a presentation parent.
TERN_API bool tern_set_parent(TernWorld *world, TernEntity child, TernEntity parent);
/// Each gives null if there is none.
TERN_API TernEntity tern_parent(const TernWorld *world, TernEntity entity);
TERN_API TernEntity tern_first_child(const TernWorld *world, TernEntity entity);
TERN_API TernEntity tern_next_sibling(const TernWorld *world, TernEntity entity);
/// What follows `entity` in a walk that begins with `top` and visits all below it, parents first. Null at the end.
TERN_API TernEntity tern_next_below(const TernWorld *world, TernEntity top, TernEntity entity);

#define TERN_NO_PARENT UINT32_MAX

/// Every entity that has a parent or a child, tree by tree, with each parent before its children.
typedef struct TernHierarchy {
    size_t count;
    const TernEntity *entities;
    const uint32_t *parents; ///< Indices into `entities`, or TERN_NO_PARENT.
    size_t tree_count;
    const uint32_t *trees; ///< Tree i is trees[i] up to trees[i + 1].
    uint64_t version;      ///< Differs whenever the arrays do. For caches only: it is not part of the simulation.
} TernHierarchy;

/// Valid until the hierarchy next changes. Frames also see presentation entities in it.
TERN_API TernHierarchy tern_hierarchy(const TernWorld *world);

/// tern_get and tern_edit for every entity of tern_hierarchy, in its order. The world keeps the array, so it costs
/// next to nothing until one of their tables changes. Valid as long as the pointers in it.
#define tern_hierarchy_get(world, Type) ((const Type *const *)tern_hierarchy_values((world), TERN_TYPE(Type)))
#define tern_hierarchy_edit(world, Type) ((Type *const *)tern_hierarchy_edit_values((world), TERN_TYPE(Type)))
TERN_API const void *const *tern_hierarchy_values(const TernWorld *world, const TernType *type);
TERN_API void *const *tern_hierarchy_edit_values(TernWorld *world, const TernType *type);

#include <tern/ecs/shortcuts.h>

#endif
