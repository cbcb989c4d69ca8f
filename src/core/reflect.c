#include "core/type_names.h"
#include "core/unload.h"

#include <pthread.h>
#include <stdalign.h>
#include <stdio.h>
#include <string.h>
#include <tern/core.h>

enum {
    INHERITED_FLAGS = TERN_TYPE_HAS_LISTS | TERN_TYPE_HAS_ENTITIES | TERN_TYPE_HAS_OPAQUE,
    DECLARED_FLAGS = TERN_TYPE_PRESENTATION | TERN_TYPE_SERVICE | TERN_TYPE_BUNDLE,
};

typedef struct Origin {
    const void *address; // In the code that declared the type.
    bool retired;        // That code has been unloaded.
} Origin;

// Entries are only ever appended, so the pointers handed out need no lock.
static struct {
    TernArena arena;
    TernNameMap ids;
    TERN_ARRAY(const TernType *) types;
    TERN_ARRAY(Origin) origins;
    TernPpOffer *offers;
} registry;
static pthread_mutex_t registry_lock = PTHREAD_MUTEX_INITIALIZER;

static bool same_fields(const TernType *a, const TernType *b)
{
    for (size_t i = 0; i < a->field_count; i++) {
        const TernField *x = &a->fields[i], *y = &b->fields[i];
        if (x->type != y->type || x->offset != y->offset || x->count != y->count || strcmp(x->name, y->name) != 0) {
            return false;
        }
    }
    for (size_t i = 0; i < a->member_count; i++) {
        if (a->members[i].value != b->members[i].value || strcmp(a->members[i].name, b->members[i].name) != 0) {
            return false;
        }
    }
    for (size_t i = 0; i < a->bring_count; i++) {
        if (a->brings[i] != b->brings[i]) {
            return false;
        }
    }
    return true;
}

static bool same_layout(const TernType *a, const TernType *b)
{
    return a->size == b->size && a->alignment == b->alignment && a->kind == b->kind && a->element == b->element &&
           ((a->flags ^ b->flags) & DECLARED_FLAGS) == 0 && a->field_count == b->field_count &&
           a->member_count == b->member_count && a->bring_count == b->bring_count && same_fields(a, b);
}

static uint32_t derived_flags(const TernType *type)
{
    uint32_t flags = type->defaults ? TERN_TYPE_HAS_DEFAULTS : 0;
    flags |= type->kind == TERN_KIND_LIST || type->kind == TERN_KIND_STRING ? TERN_TYPE_HAS_LISTS : 0;
    flags |= type->kind == TERN_KIND_ENTITY ? TERN_TYPE_HAS_ENTITIES : 0;
    flags |= type->kind == TERN_KIND_OPAQUE ? TERN_TYPE_HAS_OPAQUE : 0;
    flags |= type->element ? type->element->flags & INHERITED_FLAGS : 0;
    for (size_t i = 0; i < type->field_count; i++) {
        flags |= type->fields[i].type->flags & INHERITED_FLAGS;
    }
    return flags;
}

static bool check_description(const TernType *type)
{
    if (!type->name || !type->name[0] || !type->alignment || (type->alignment & (type->alignment - 1)) ||
        type->size % type->alignment != 0) {
        return tern_set_error("a type needs a name, and an alignment that is a power of two and divides its size");
    }
    size_t end = 0;
    for (size_t i = 0; i < type->field_count; i++) {
        const TernField *field = &type->fields[i];
        if (!field->name || !field->type || !field->count || field->offset < end || field->offset > type->size ||
            field->type->size > (type->size - field->offset) / field->count) {
            return tern_set_error("field %zu of %s needs a name, a type, a count, and a place in the struct after the "
                                  "field before it",
                                  i, type->name);
        }
        if (tern_type_field(type, field->name) != field) {
            return tern_set_error("%s has two fields named %s", type->name, field->name);
        }
        if ((type->flags & TERN_TYPE_BUNDLE) && (field->count != 1 || field->type->kind != TERN_KIND_STRUCT)) {
            return tern_set_error("%s.%s is not a component or a bundle, as every field of a bundle must be",
                                  type->name, field->name);
        }
        end = field->offset + field->type->size * field->count;
    }
    if (type->destroy && !(type->flags & (TERN_TYPE_PRESENTATION | TERN_TYPE_SERVICE))) {
        return tern_set_error("%s has a destroy function, so mark it `presentation` or `service`: simulation data is "
                              "copied by snapshots and can own nothing but lists",
                              type->name);
    }
    return true;
}

static const TernType *append(const TernType *type)
{
    TernArena *arena = &registry.arena;
    TernType *copy = tern_arena_copy(arena, type, sizeof *type);
    copy->id = (uint32_t)registry.types.count;
    copy->name = tern_name_map_set(&registry.ids, type->name, copy->id);
    copy->name_hash = tern_hash_text(type->name);
    copy->file = tern_arena_text(arena, type->file ? type->file : "run time");
    copy->flags = (type->flags & DECLARED_FLAGS) | derived_flags(type);

    TernField *fields = tern_arena_copy(arena, type->fields, type->field_count * sizeof *fields);
    for (size_t i = 0; i < type->field_count; i++) {
        fields[i].name = tern_arena_text(arena, fields[i].name);
    }
    copy->fields = fields;
    TernEnumMember *members = tern_arena_copy(arena, type->members, type->member_count * sizeof *members);
    for (size_t i = 0; i < type->member_count; i++) {
        members[i].name = tern_arena_text(arena, members[i].name);
    }
    copy->members = members;
    copy->brings = tern_arena_copy(arena, type->brings, type->bring_count * sizeof *type->brings);

    void *defaults = tern_arena_alloc(arena, type->size + 1, TERN_MAX(type->alignment, alignof(max_align_t)));
    copy->defaults = type->defaults ? memcpy(defaults, type->defaults, type->size) : defaults;
    tern_array_push(&registry.types, copy);
    tern_array_push(&registry.origins, (Origin){type->file, false});
    return copy;
}

// Code that is loaded again takes over the entries whose layout it has kept.
static const TernType *revive(uint64_t id, const TernType *type)
{
    TernType *entry = (TernType *)registry.types.items[id];
    if (!same_layout(entry, type)) {
        return append(type);
    }
    entry->flags = (type->flags & DECLARED_FLAGS) | derived_flags(type);
    entry->line = type->line;
    entry->destroy = type->destroy;
    entry->read = type->read;
    entry->write = type->write;
    memset((void *)entry->defaults, 0, type->size);
    if (type->defaults) {
        memcpy((void *)entry->defaults, type->defaults, type->size);
    }
    registry.origins.items[id] = (Origin){type->file, false};
    return entry;
}

static bool is_retired(const TernType *type)
{
    return type && registry.origins.items[type->id].retired;
}

static bool holds_retired(const TernType *type)
{
    bool holds = is_retired(type->element);
    for (size_t i = 0; i < type->field_count; i++) {
        holds |= is_retired(type->fields[i].type);
    }
    for (size_t i = 0; i < type->bring_count; i++) {
        holds |= is_retired(type->brings[i]);
    }
    return holds;
}

void tern_types_retire(bool (*is_leaving)(void *user, const void *address), void *user)
{
    pthread_mutex_lock(&registry_lock);
    for (size_t i = 0; i < registry.types.count; i++) {
        TernType *type = (TernType *)registry.types.items[i];
        Origin *origin = &registry.origins.items[i];
        // The engine holds on to the types of its own headers, whoever came to declare them first.
        const bool own = strncmp(type->name, "Tern", strlen("Tern")) == 0;
        if (holds_retired(type) || (!own && origin->address && is_leaving(user, origin->address))) {
            *origin = (Origin){NULL, true};
            type->destroy = NULL;
            type->read = NULL;
            type->write = NULL;
        }
    }
    pthread_mutex_unlock(&registry_lock);
}

static const TernType *find_or_append(const TernType *type)
{
    pthread_mutex_lock(&registry_lock);
    uint64_t id = 0;
    const bool known = tern_name_map_get(&registry.ids, type->name, &id);
    const TernType *found = known ? registry.types.items[id] : append(type);
    found = is_retired(found) ? revive(id, type) : found;
    pthread_mutex_unlock(&registry_lock);

    if (known && !same_layout(found, type)) {
        tern_set_error("the type %s has one layout at %s:%d and another at %s:%d; rename one, or share a header",
                       type->name, found->file, found->line, type->file ? type->file : "run time", type->line);
        return NULL;
    }
    return found;
}

typedef TERN_ARRAY(const TernType *) Types;

static void add_parts(Types *parts, const TernType *type)
{
    if (!(type->flags & TERN_TYPE_BUNDLE)) {
        tern_array_push(parts, type);
    }
    for (size_t i = 0; (type->flags & TERN_TYPE_BUNDLE) && i < type->field_count; i++) {
        add_parts(parts, type->fields[i].type);
    }
}

const TernType *tern_type_register(const TernType *type)
{
    if (!check_description(type)) {
        return NULL;
    }
    Types brought = {0};
    for (size_t i = 0; i < type->bring_count; i++) {
        add_parts(&brought, type->brings[i]);
    }
    TernType flat = *type;
    flat.brings = brought.items;
    flat.bring_count = brought.count;
    const TernType *registered = find_or_append(&flat);
    tern_array_free(&brought);
    return registered;
}

const TernType *tern_pp_type_declare(const TernType *type)
{
    const TernType *registered = tern_type_register(type);
    if (!registered) {
        tern_panic(type->file ? type->file : "run time", type->line, "%s", tern_error());
    }
    return registered;
}

void tern_pp_offer(TernPpOffer *offer)
{
    pthread_mutex_lock(&registry_lock);
    const bool listed = offer->link != NULL;
    TernPpOffer **link = listed ? offer->link : &registry.offers;
    offer->next = listed ? offer->next : *link;
    offer->link = listed ? NULL : link;
    *link = listed ? offer->next : offer;
    if (offer->next) {
        offer->next->link = listed ? link : &offer->next;
    }
    pthread_mutex_unlock(&registry_lock);
}

void tern_type_names(void (*visit)(void *user, const char *name), void *user)
{
    pthread_mutex_lock(&registry_lock);
    for (size_t i = 0; i < registry.types.count; i++) {
        if (!registry.origins.items[i].retired) {
            visit(user, registry.types.items[i]->name);
        }
    }
    for (const TernPpOffer *offer = registry.offers; offer; offer = offer->next) {
        visit(user, offer->name);
    }
    pthread_mutex_unlock(&registry_lock);
}

const TernType *tern_type_find(const char *name)
{
    pthread_mutex_lock(&registry_lock);
    uint64_t id = 0;
    const TernType *type = tern_name_map_get(&registry.ids, name, &id) ? registry.types.items[id] : NULL;
    type = is_retired(type) ? NULL : type;
    const TernPpOffer *offer = type ? NULL : registry.offers;
    while (offer && strcmp(offer->name, name) != 0) {
        offer = offer->next;
    }
    pthread_mutex_unlock(&registry_lock);
    return offer ? offer->declare() : type;
}

const TernType *tern_type_at(size_t id)
{
    pthread_mutex_lock(&registry_lock);
    const TernType *type = id < registry.types.count ? registry.types.items[id] : NULL;
    pthread_mutex_unlock(&registry_lock);
    return type;
}

const TernType *tern_type_scalar(TernTypeKind kind, size_t size)
{
    const bool whole = size == 1 || size == 2 || size == 4 || size == 8;
    char name[16] = "";
    if ((kind == TERN_KIND_INT || kind == TERN_KIND_UINT) && whole) {
        snprintf(name, sizeof name, "%sint%d_t", kind == TERN_KIND_UINT ? "u" : "", (int)size * 8);
    } else if (kind == TERN_KIND_FLOAT && (size == 4 || size == 8)) {
        snprintf(name, sizeof name, "%s", size == 4 ? "float" : "double");
    } else if ((kind == TERN_KIND_BOOL || kind == TERN_KIND_CHAR || kind == TERN_KIND_OPAQUE) && size == 1) {
        snprintf(name, sizeof name, "%s", kind == TERN_KIND_BOOL ? "bool" : kind == TERN_KIND_CHAR ? "char" : "opaque");
    }
    TERN_ASSERT(name[0], "there is no scalar of kind %d with %zu bytes", (int)kind, size);
    return tern_pp_type_declare(&(TernType){.name = name, .size = size, .alignment = size, .kind = kind, .file = "C"});
}

const TernField *tern_type_field(const TernType *type, const char *name)
{
    for (size_t i = 0; i < type->field_count; i++) {
        if (strcmp(type->fields[i].name, name) == 0) {
            return &type->fields[i];
        }
    }
    return NULL;
}

const char *tern_enum_name(const TernType *type, int value)
{
    for (size_t i = 0; i < type->member_count; i++) {
        if (type->members[i].value == value) {
            return type->members[i].name;
        }
    }
    return NULL;
}

// Not strcasecmp, whose idea of case follows the locale.
static bool same_but_for_case(const char *a, const char *b)
{
    for (; *a && *b; a++, b++) {
        const bool letter = (*a | 0x20) >= 'a' && (*a | 0x20) <= 'z';
        if (letter ? (*a | 0x20) != (*b | 0x20) : *a != *b) {
            return false;
        }
    }
    return *a == *b;
}

bool tern_enum_value(const TernType *type, const char *name, int *value)
{
    for (int exact = 1; exact >= 0; exact--) {
        for (size_t i = 0; i < type->member_count; i++) {
            const char *member = type->members[i].name;
            if (exact ? strcmp(member, name) == 0 : same_but_for_case(member, name)) {
                *value = type->members[i].value;
                return true;
            }
        }
    }
    tern_set_error("\"%s\" is not a %s; use one of:", name, type->name);
    for (size_t i = 0; i < type->member_count; i++) {
        tern_set_error("%s%s %s", tern_error(), i ? "," : "", type->members[i].name);
    }
    return false;
}
