// What reflection lets the world do to any value: free it, clone it and hash it.
#include "ecs/store.h"

static bool is_list(const TernType *type)
{
    return type->kind == TERN_KIND_LIST || type->kind == TERN_KIND_STRING;
}

static TernList list_at(const char *site)
{
    TernList list;
    memcpy(&list, site, sizeof list);
    return list;
}

void tern_value_sites(const TernType *type, char *value, uint32_t flag, SiteFunction *visit, void *user)
{
    if (!(type->flags & flag)) {
        return;
    }
    if (type->kind != TERN_KIND_STRUCT) {
        visit(user, type, value);
    }
    for (size_t i = 0; i < type->field_count; i++) {
        const TernField *field = &type->fields[i];
        for (size_t k = 0; (field->type->flags & flag) && k < field->count; k++) {
            tern_value_sites(field->type, value + field->offset + k * field->type->size, flag, visit, user);
        }
    }
}

static void drop_list(void *user, const TernType *type, char *site)
{
    Store *store = user;
    const TernList list = list_at(site);
    if (list.count) {
        tern_values_drop(store, type->element, tern_list_data(&store->host, list), list.count);
        tern_heap_release(&store->heap, list.block);
    }
}

// A value in a command buffer may be unaligned, and a destroy function must not see that.
static void destroy(const TernType *type, const char *value)
{
    if ((uintptr_t)value % type->alignment == 0) {
        type->destroy((void *)value);
        return;
    }
    void *copy = tern_realloc_aligned(NULL, 0, type->size, type->alignment);
    type->destroy(memcpy(copy, value, type->size));
    tern_free_aligned(copy);
}

void tern_values_drop(Store *store, const TernType *type, const void *values, size_t count)
{
    for (size_t i = 0; needs_drop(type) && i < count; i++) {
        char *value = (char *)values + i * type->size;
        if (type->destroy) {
            destroy(type, value);
        }
        tern_value_sites(type, value, TERN_TYPE_HAS_LISTS, drop_list, store);
    }
}

void tern_value_free(TernWorld *world, const TernType *type, const void *value)
{
    tern_value_sites(type, (char *)value, TERN_TYPE_HAS_LISTS, drop_list, world->store);
}

typedef struct Replacement {
    Store *store;
    const TernType *type;
    char *fresh;
    uint32_t block;
    bool kept;
} Replacement;

static void note_if_kept(void *user, const TernType *type, char *site)
{
    (void)type;
    Replacement *replacement = user;
    const TernList list = list_at(site);
    replacement->kept |= list.count && list.block == replacement->block;
}

static void drop_unless_kept(void *user, const TernType *type, char *site)
{
    Replacement *replacement = user;
    replacement->block = list_at(site).block;
    replacement->kept = false;
    tern_value_sites(replacement->type, replacement->fresh, TERN_TYPE_HAS_LISTS, note_if_kept, replacement);
    if (!replacement->kept) {
        drop_list(replacement->store, type, site);
    }
}

void tern_value_replace(Store *store, const TernType *type, char *old, const void *fresh)
{
    if (old == fresh) {
        return;
    }
    if (type->destroy) {
        type->destroy(old);
    }
    Replacement replacement = {.store = store, .type = type, .fresh = (char *)fresh};
    tern_value_sites(type, old, TERN_TYPE_HAS_LISTS, drop_unless_kept, &replacement);
    memcpy(old, fresh, type->size);
}

typedef struct Cloning {
    Store *to;
    const Store *from;
} Cloning;

static void clone_list(void *user, const TernType *type, char *site)
{
    const Cloning *cloning = user;
    const TernList list = list_at(site);
    TernWorld *to = &cloning->to->host;
    const TernList copy =
        tern_list_make(to, tern_list_data(&cloning->from->host, list), list.count, type->element->size);
    tern_values_clone(cloning->to, cloning->from, type->element, tern_list_data(to, copy), copy.count);
    memcpy(site, &copy, sizeof copy);
}

void tern_values_clone(Store *to, const Store *from, const TernType *type, void *values, size_t count)
{
    Cloning cloning = {to, from};
    for (size_t i = 0; (type->flags & TERN_TYPE_HAS_LISTS) && i < count; i++) {
        tern_value_sites(type, (char *)values + i * type->size, TERN_TYPE_HAS_LISTS, clone_list, &cloning);
    }
}

void tern_value_clone(TernWorld *world, const TernType *type, void *value)
{
    tern_values_clone(world->store, world->store, type, value, 1);
}

enum {
    MAX_RUNS = 16,
    PACKED_BYTES = 4096,
};

// The stretches of a row that are not padding.
typedef struct Runs {
    size_t count, bytes;
    struct {
        size_t offset, size;
    } items[MAX_RUNS];
} Runs;

// Returns false if there are too many.
static bool find_runs(Runs *runs, const TernType *type, size_t offset, size_t count)
{
    if (type->field_count == 0) {
        const size_t size = type->size * count;
        runs->bytes += size;
        if (runs->count && runs->items[runs->count - 1].offset + runs->items[runs->count - 1].size == offset) {
            runs->items[runs->count - 1].size += size;
        } else if (runs->count == MAX_RUNS) {
            return false;
        } else {
            runs->items[runs->count].offset = offset;
            runs->items[runs->count++].size = size;
        }
        return true;
    }
    for (size_t k = 0; k < count; k++) {
        for (size_t i = 0; i < type->field_count; i++) {
            const TernField *field = &type->fields[i];
            if (!find_runs(runs, field->type, offset + k * type->size + field->offset, field->count)) {
                return false;
            }
        }
    }
    return true;
}

// Packs rows side by side, so that the hash gets long stretches of bytes.
static uint64_t hash_runs(const Runs *runs, Source rows, size_t count, uint64_t hash)
{
    char packed[PACKED_BYTES];
    const size_t piece = PACKED_BYTES / runs->bytes;
    for (size_t done = 0; done < count; done += piece) {
        const size_t packed_rows = TERN_MIN(piece, count - done);
        size_t place = 0;
        for (size_t r = 0; r < runs->count; r++) {
            const size_t size = runs->items[r].size;
            const char *from = rows.data + done * rows.stride + runs->items[r].offset;
            for (size_t i = 0; i < packed_rows; i++, place += size) {
                copy_item(packed + place, from + i * rows.stride, size);
            }
        }
        hash = tern_hash_bytes(packed, place, hash);
    }
    return hash;
}

static uint64_t hash_one(const Store *store, const TernType *type, const char *value, uint64_t hash)
{
    if (is_list(type)) {
        const TernList list = list_at(value);
        const Source items = {tern_list_data(&store->host, list), type->element->size};
        return tern_field_hash(store, (TernField){.type = type->element, .count = 1}, items, list.count,
                               tern_hash_combine(hash, list.count));
    }
    for (size_t i = 0; i < type->field_count; i++) {
        hash = tern_field_hash(store, type->fields[i], (Source){value, 0}, 1, hash);
    }
    return type->field_count ? hash : tern_hash_bytes(value, type->size, hash);
}

uint64_t tern_field_hash(const Store *store, TernField field, Source rows, size_t count, uint64_t seed)
{
    if (count == 0 || field.type->size == 0) {
        return seed;
    }
    Runs runs;
    runs.count = runs.bytes = 0;
    if (!(field.type->flags & TERN_TYPE_HAS_LISTS) && find_runs(&runs, field.type, field.offset, field.count)) {
        if (runs.count == 1 && (count == 1 || runs.bytes == rows.stride)) {
            return tern_hash_bytes(rows.data + runs.items[0].offset, count * runs.bytes, seed);
        }
        if (runs.bytes > 0 && runs.bytes <= PACKED_BYTES) {
            return hash_runs(&runs, rows, count, seed);
        }
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < field.count; k++) {
            seed = hash_one(store, field.type, rows.data + i * rows.stride + field.offset + k * field.type->size, seed);
        }
    }
    return seed;
}
