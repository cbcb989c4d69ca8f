/// Lists and strings inside components, resources, events and locals. Their items live in the world, which frees,
/// hashes and snapshots them with the value that holds them.
///
/// Zero is empty. Each belongs to exactly one value: use tern_list_copy or tern_value_clone before storing it in a
/// second. Whoever may write the value may change its lists, in split systems too.
#ifndef TERN_ECS_LIST_H
#define TERN_ECS_LIST_H

#include <tern/ecs/world.h>

/// A growing array in a world. Declare one as the field `list(Type, name)`.
typedef struct TernList {
    uint32_t block; ///< Private, and different from run to run.
    uint32_t count;
} TernList;

/// Text of any length in a world. Use it through tern_string_get and tern_string_set.
typedef struct TernString {
    TernList bytes;
} TernString;
TERN_PP_DECLARE(TernString, type.kind = TERN_KIND_STRING; type.element = TERN_TYPE(char););

/// What `list(Type, name)` declares. The pointer only carries the item type for the macros below.
#define TERN_LIST(Type)  \
    union {              \
        TernList list;   \
        Type *item_type; \
    }
#define TERN_PP_IS_list(Type, name) \
    (TERN_LIST(Type) name;), ({#name, tern_type_list(TERN_TYPE(Type)), offsetof(Self, name), 1}, ), ()

/// The type of a list of `element`.
TERN_API const TernType *tern_type_list(const TernType *element);

/// These take a pointer to a `list(...)` field, and evaluate it more than once.
#define tern_list_count(field) ((size_t)(field)->list.count)
/// Valid until the list next grows or is cleared. Null if it is empty.
#define tern_list_items(world, field) ((__typeof__((field)->item_type))tern_list_data((world), (field)->list))
/// `tern_list_push(world, &path->points, point)`
#define tern_list_push(world, field, ...)                                                                 \
    tern_list_append((world), &(field)->list, (const __typeof__(*(field)->item_type)[1]){__VA_ARGS__}, 1, \
                     sizeof(*(field)->item_type))
/// These two name the item type, so that lists inside the items are freed too.
#define tern_list_remove(world, field, Type, index) \
    tern_list_splice((world), &(field)->list, TERN_TYPE(Type), (index), 1)
#define tern_list_clear(world, field, Type) \
    tern_list_splice((world), &(field)->list, TERN_TYPE(Type), 0, (field)->list.count)
/// A new list for an initialiser: `(Path, .points = tern_list_of(world, TernVec3, corners, 4))`
#define tern_list_of(world, Type, items, count)                                 \
    {                                                                           \
        tern_list_make((world), (const Type *){(items)}, (count), sizeof(Type)) \
    }

/// What tern_list_items calls.
TERN_API void *tern_list_data(const TernWorld *world, TernList list);
/// Appends `count` items of `size` bytes, or zeros if `items` is null. A list holds at most 2 GiB.
TERN_API void tern_list_append(TernWorld *world, TernList *list, const void *items, size_t count, size_t size);
/// Removes `count` items from `index` on and closes the gap.
TERN_API void tern_list_splice(TernWorld *world, TernList *list, const TernType *element, size_t index, size_t count);
/// A new list with a copy of `count` items of `size` bytes.
TERN_API TernList tern_list_make(TernWorld *world, const void *items, size_t count, size_t size);
/// A new list with the same items, whose own lists are copied too.
TERN_API TernList tern_list_copy(TernWorld *world, TernList list, const TernType *element);

/// A new string for an initialiser: `(Name, .text = tern_string(world, "Ada"))`
TERN_API TernString tern_string(TernWorld *world, const char *text);
/// Never null. Valid until the string next changes.
TERN_API const char *tern_string_get(const TernWorld *world, TernString string);
TERN_API void tern_string_set(TernWorld *world, TernString *string, const char *text);

/// Gives `value`, which was copied from another, lists of its own.
TERN_API void tern_value_clone(TernWorld *world, const TernType *type, void *value);
/// Frees the lists of a value that the world does not hold.
TERN_API void tern_value_free(TernWorld *world, const TernType *type, const void *value);

#endif
