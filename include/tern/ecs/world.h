/// Worlds, the data they hold, resources and events.
///
/// Every call takes a TernWorld. Outside systems it belongs to one thread at a time and changes apply at once. The one
/// that a system gets allows only what the system declared, and aborts, naming the missing parameter, on anything
/// else. Its spawns, despawns, adds and removals wait until the end of the stage, and return true meanwhile.
#ifndef TERN_ECS_WORLD_H
#define TERN_ECS_WORLD_H

#include <tern/core.h>

/// Entities, resources and events, or one system's view of them.
typedef struct TernWorld TernWorld;

/// Zero is null. A handle is never issued twice, so one that outlives its entity is safe to keep and to pass.
/// Indices have gaps of any size, so key your own data by a TernMap of tern_entity_bits, not by an array.
typedef struct TernEntity {
    uint32_t index, generation;
} TernEntity;
TERN_PP_DECLARE(TernEntity, type.kind = TERN_KIND_ENTITY;);

/// These three are TERN_STRUCT, named for their purpose. Any reflected struct can serve as any of them.
#define TERN_COMPONENT(...) TERN_STRUCT(__VA_ARGS__)
#define TERN_RESOURCE(...) TERN_STRUCT(__VA_ARGS__)
#define TERN_EVENT(...) TERN_STRUCT(__VA_ARGS__)

/// A component without data: `TERN_TAG(Enemy);`. It may be followed by `brings(...)` and `presentation`.
#define TERN_TAG(...) TERN_STRUCT(__VA_ARGS__, tag)
#define TERN_PP_IS_tag (char unused;), (), (type.size = 0;)

/// Components that are added, tested and removed together: `TERN_BUNDLE(Ship, (TernTransform, at), (Hull, hull));`
/// A field that is itself a bundle is flattened. Unless the bundle has TERN_DEFAULTS_ of its own, each field of its
/// components that is left at zero takes that component's default.
#define TERN_BUNDLE(...) TERN_STRUCT(__VA_ARGS__, bundle)
#define TERN_PP_IS_bundle (), (), (type.flags |= TERN_TYPE_BUNDLE;)

/// Another name for a type, which a world keeps apart from the first: `TERN_ALIAS(WaveTimer, float);`
#define TERN_ALIAS(Name, Type)                                                                            \
    typedef Type Name;                                                                                    \
    TERN_PP_DECLARE(Name, const TernField field = {"value", TERN_TYPE(Type), 0, 1}; type.fields = &field; \
                    type.field_count = 1; type.flags = field.type->flags & TERN_TYPE_PRESENTATION;        \
                    type.defaults = field.type->flags & TERN_TYPE_HAS_DEFAULTS ? field.type->defaults : NULL;)

/// A value and its type. Null data means the type's defaults. Calls copy the data, and take over any lists in it.
///
/// The macros take a value as `(Type, .field = x, ...)`, or as `copy(Type, expression)` for one that exists.
typedef struct TernValue {
    const TernType *type;
    const void *data;
} TernValue;

#define TERN_PP_VALUE(i, value) {TERN_PP_IF_TUPLE(value, TERN_PP_VALUE_NEW, TERN_PP_VALUE_NAMED)(value)},
#define TERN_PP_VALUE_NEW(value) TERN_PP_IF_ALONE(value, TERN_PP_VALUE_FIELDS, TERN_PP_VALUE_UNPARTED)(value)
#define TERN_PP_VALUE_FIELDS(value) TERN_PP_TYPE(TERN_PP_FIRST value), __extension__ &TERN_VALUE value
#define TERN_PP_VALUE_NAMED(value) \
    TERN_PP_IF_TUPLE(TERN_PP_KNOWN_##value, TERN_PP_VALUE_KNOWN, TERN_PP_VALUE_BARE)(value)
#define TERN_PP_KNOWN_copy(...) ()
#define TERN_PP_VALUE_KNOWN(value) TERN_PP_VALUE_##value
// clang-format off
#define TERN_PP_VALUE_UNPARTED(a) TERN_PP_NO_VALUE(TERN_PP_UNPARTED(a, ~))
#define TERN_PP_VALUE_BARE(a) TERN_PP_NO_VALUE((a is no value; write (Type), (Type, .field = x) or copy(Type, variable)))
// clang-format on
#define TERN_PP_NO_VALUE(fault) TERN_PP_ERROR(fault) NULL, NULL
#define TERN_PP_VALUE_copy(Type, ...)   \
    TERN_PP_TYPE(Type), (const Type[1]) \
    {                                   \
        __VA_ARGS__                     \
    }
// Parentheses with a comma in them are a value, in the place of the world.
#define TERN_PP_WORLD(a) TERN_PP_IF_TUPLE(a, TERN_PP_WORLD_, TERN_PP_WORLD_0)(a)
#define TERN_PP_WORLD_(a) TERN_PP_PASTE(TERN_PP_WORLD_, TERN_PP_FIRST(TERN_PP_HAS_COMMA a))(a)
#define TERN_PP_HAS_COMMA(...) TERN_PP_ANY_MORE(__VA_ARGS__),
#define TERN_PP_WORLD_0(a) (a)
#define TERN_PP_WORLD_1(a) TERN_PP_ERROR((the world must come before a)) NULL
#define TERN_PP_ONE_VALUE(value) ((const TernValue[]){TERN_PP_VALUE(0, value)})[0]
#define TERN_PP_VALUES(...) \
    (const TernValue[]){TERN_PP_EACH(TERN_PP_VALUE, __VA_ARGS__){NULL, NULL}}, TERN_PP_MORE(__VA_ARGS__)

// Worlds. An app has its own; make another to fill on a TernTask, or to use without an app.

TERN_API TernWorld *tern_world_create(void);
/// Accepts null.
TERN_API void tern_world_destroy(TernWorld *world);

/// Moves every simulation entity of `from` into `world`, which must not be deferring. They get new handles, and
/// handles stored in their components follow; those that pointed at nothing become null. Resources stay behind.
TERN_API void tern_world_merge(TernWorld *world, TernWorld *from);

typedef struct TernWorldStats {
    size_t entities, tables, resources;
    size_t lists;              ///< Lists and strings that hold memory.
    size_t events;             ///< Kept for readers that have not seen them yet.
    uint64_t dropped_commands; ///< Deferred changes that were refused, mostly because their entity was gone.
    uint64_t dropped_events;   ///< Events that a paused reader never got, or that the input record had no room for.
    uint64_t restores;         ///< How often a snapshot was restored.
} TernWorldStats;

/// A system needs `write_world` for it. For tools and tests: these figures include presentation data.
TERN_API TernWorldStats tern_world_stats(const TernWorld *world);

/// Calls `function` with the whole world and a copy of `data`, in order with the caller's other deferred changes.
TERN_API void tern_defer(TernWorld *world, void (*function)(TernWorld *world, const void *data), const void *data,
                         size_t size);

/// tern_jobs_for on the app's threads. The slices may call the functions that only read `world`.
TERN_API void tern_parallel_for(const TernWorld *world, size_t count, size_t grain, TernSliceFunction *function,
                                void *user);

// Resources: at most one value of each type. A resource stays at the same address.

/// Null if there is none. A system declares `res` for it, unless the type is a service.
#define tern_resource(world, Type) ((const Type *)tern_resource_get((world), TERN_TYPE(Type)))
/// Null if there is none. A system declares `write_res` for it.
#define tern_edit_resource(world, Type) ((Type *)tern_resource_edit((world), TERN_TYPE(Type)))
/// Adds or replaces: `tern_set_resource(world, (Score, .lives = 3));`
#define tern_set_resource(world, value) tern_resource_set((world), TERN_PP_ONE_VALUE(value))
/// Adds, unless there is one already; returns whether it did.
#define tern_add_resource(world, value) tern_resource_add((world), TERN_PP_ONE_VALUE(value))
/// Returns whether there was one.
#define tern_remove_resource(world, Type) tern_resource_remove((world), TERN_TYPE(Type), NULL)

// What those macros call, for types that are known only at run time.

TERN_API const void *tern_resource_get(const TernWorld *world, const TernType *type);
TERN_API void *tern_resource_edit(TernWorld *world, const TernType *type);
TERN_API void tern_resource_set(TernWorld *world, TernValue value);
TERN_API bool tern_resource_add(TernWorld *world, TernValue value);
/// Hands the value, with its lists, to `taken` if that is not null, which needs a world that is not deferring.
TERN_API bool tern_resource_remove(TernWorld *world, const TernType *type, void *taken);
/// Removes every resource that no feature added. The world must not be deferring.
TERN_API void tern_resource_clear(TernWorld *world);

// Events.

/// Every system with `receive(Type, ...)` gets the event once, in order: `tern_send(world, (Hit, .damage = 3));`
/// A system declares `send(Type)` for it. From a frame, a simulation event travels in the next tick's input record.
#define tern_send(world, value) tern_event_send((world), TERN_PP_ONE_VALUE(value))
TERN_API void tern_event_send(TernWorld *world, TernValue value);

enum {
    /// A reader that has not run for this many ticks or frames is paused, and keeps only its latest events.
    TERN_EVENT_PATIENCE = 256,
    TERN_EVENT_BACKLOG = 65536,
};

#endif
