// Reads and replaces the state of physics in a snapshot, through a world that keeps it as plain bytes.
#ifndef TERN_TESTS_PHYSICS_TAMPER_H
#define TERN_TESTS_PHYSICS_TAMPER_H

#include <string.h>
#include <tern/ecs.h>

typedef struct Tamper {
    TernWorld *world;
    TERN_ARRAY(char) bytes;
} Tamper;

static inline const void *tamper_take(void *user, size_t *size)
{
    const Tamper *tamper = user;
    *size = tamper->bytes.count;
    return tamper->bytes.items;
}

static inline void tamper_set(void *user, TernWorld *world, const void *data, size_t size)
{
    Tamper *tamper = user;
    (void)world;
    tern_array_reserve(&tamper->bytes, size + 1);
    tamper->bytes.count = size;
    memcpy(tamper->bytes.items, size ? data : "", size);
}

// Fills `bytes`. A snapshot of `world` then holds whatever they have become.
static inline void tamper_open(Tamper *tamper, const TernSnapshot *snapshot)
{
    *tamper = (Tamper){.world = tern_world_create()};
    tern_world_add_state(
        tamper->world,
        &(TernStateHooks){.name = "physics", .take = tamper_take, .restore = tamper_set, .user = tamper});
    tern_snapshot_restore(snapshot, tamper->world);
}

static inline void tamper_close(Tamper *tamper)
{
    tern_world_destroy(tamper->world);
    tern_array_free(&tamper->bytes);
}

#endif
