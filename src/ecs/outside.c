// State that is kept outside the world, and reaches snapshots through hooks.
#include "ecs/state.h"

enum {
    // The registry only grows, so files may not fill it.
    MOST_TYPES_FOR_FILES = 16384,
    LONGEST_TAG = 255,
};

static const TernType *declare_tag(const char *name)
{
    return tern_pp_type_declare(&(TernType){.name = name, .alignment = 1});
}

const TernType *tern_stored_type_find(const char *name)
{
    // Numbers are registered by their first use, which may be a local in a scenario that has yet to be entered.
    (void)(const TernType *[]){TERN_TYPE(bool),    TERN_TYPE(char),     TERN_TYPE(float),    TERN_TYPE(double),
                               TERN_TYPE(int8_t),  TERN_TYPE(int16_t),  TERN_TYPE(int32_t),  TERN_TYPE(int64_t),
                               TERN_TYPE(uint8_t), TERN_TYPE(uint16_t), TERN_TYPE(uint32_t), TERN_TYPE(uint64_t)};
    const size_t length = strlen(name);
    const bool tag = (strncmp(name, "feature(", 8) == 0 || strncmp(name, "state(", 6) == 0) && name[length - 1] == ')';
    const TernType *type = tern_type_find(name);
    return !type && tag && length <= LONGEST_TAG && !tern_type_at(MOST_TYPES_FOR_FILES) ? declare_tag(name) : type;
}

void tern_world_remove_state(TernWorld *world, const char *name)
{
    Store *store = world->store;
    size_t kept = 0;
    for (size_t i = 0; i < store->outside.count; i++) {
        const char *tag = store->outside.items[i].tag->name + strlen("state(");
        if (strlen(tag) != strlen(name) + 1 || strncmp(tag, name, strlen(name)) != 0) {
            store->outside.items[kept++] = store->outside.items[i];
        }
    }
    store->outside.count = kept;
}

void tern_world_add_state(TernWorld *world, const TernStateHooks *hooks)
{
    TERN_ASSERT(hooks->name && hooks->take && hooks->restore, "state hooks need a name, `take` and `restore`");
    tern_access_need_direct(world, "tern_world_add_state");
    tern_world_remove_state(world, hooks->name);
    char *name = tern_text_format("state(%s)", hooks->name);
    const OutsideState state = {declare_tag(name), *hooks};
    tern_free(name);

    Store *store = world->store;
    tern_array_push(&store->outside, state);
    size_t i = store->outside.count - 1;
    for (; i > 0 && strcmp(store->outside.items[i - 1].tag->name, state.tag->name) > 0; i--) {
        store->outside.items[i] = store->outside.items[i - 1];
    }
    store->outside.items[i] = state;
}

void tern_outside_visit(const Store *store, bool bookkeeping, SectionVisitor *visit, void *user)
{
    for (size_t i = 0; i < store->outside.count; i++) {
        const TernStateHooks *hooks = &store->outside.items[i].hooks;
        Section section = {SECTION_BLOB, TERN_TYPE(uint8_t), store->outside.items[i].tag, 0, sizeof(uint64_t)};
        if (bookkeeping) {
            const void *bytes = hooks->take(hooks->user, &section.count);
            visit(user, &section, bytes);
        } else if (hooks->hash) {
            visit(user, &section, &(uint64_t){hooks->hash(hooks->user)});
        }
    }
}

void tern_outside_restore(Store *store, const TernSnapshot *snapshot)
{
    for (size_t i = 0; i < store->outside.count; i++) {
        const OutsideState state = store->outside.items[i];
        const char *bytes = NULL;
        size_t size = 0;
        for (size_t k = 0; k < snapshot->sections.count; k++) {
            const StoredSection *stored = &snapshot->sections.items[k];
            if (stored->section.kind == SECTION_BLOB && stored->section.subject == state.tag && stored->section.count) {
                bytes = snapshot->bytes.items + stored->offset;
                size = stored->section.count;
            }
        }
        state.hooks.restore(state.hooks.user, &store->host, bytes, size);
    }
}
