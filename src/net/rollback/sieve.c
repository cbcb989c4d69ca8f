#include "net/rollback/sieve.h"

#include <string.h>
#include <tern/scene/sound.h>

static uint64_t key_of(const TernType *type, const char *value, uint64_t key)
{
    const bool number = type->kind == TERN_KIND_INT || type->kind == TERN_KIND_UINT;
    if (type == TERN_TYPE(TernTone)) {
        // Its length names a tone, whose pitch may follow what happened.
        return tern_hash_bytes(value + offsetof(TernTone, seconds), sizeof(float), key);
    }
    if (type == TERN_TYPE(TernAsset) || type->kind == TERN_KIND_ENTITY || type->kind == TERN_KIND_ENUM ||
        type->kind == TERN_KIND_BOOL || type->kind == TERN_KIND_CHAR || (number && type->size < sizeof(uint64_t))) {
        return tern_hash_bytes(value, type->size, key);
    }
    for (size_t i = 0; type->kind == TERN_KIND_STRUCT && i < type->field_count; i++) {
        const TernField *field = &type->fields[i];
        for (size_t k = 0; k < field->count; k++) {
            key = key_of(field->type, value + field->offset + k * field->type->size, key);
        }
    }
    return key;
}

static void add(TernMap *counts, uint64_t key, uint64_t more)
{
    uint64_t count = 0;
    tern_map_get(counts, key, &count);
    tern_map_set(counts, key, count + more);
}

static SievedTick *tick_at(Sieve *sieve, uint64_t step)
{
    SievedTick *tick = &sieve->ticks[step % SIEVE_TICKS];
    if (tick->step != step) {
        tick->step = step;
        tern_map_clear(&tick->sent);
        tern_map_clear(&tick->undone);
    }
    return tick;
}

static bool claim(Sieve *sieve, uint64_t step, uint64_t key)
{
    SievedTick *tick = &sieve->ticks[step % SIEVE_TICKS];
    uint64_t count = 0;
    if (tick->step == step && tern_map_get(&tick->undone, key, &count) && count > 0) {
        tern_map_set(&tick->undone, key, count - 1);
    }
    return count > 0;
}

bool tern_sieve_passes(void *user, const TernType *type, const void *event)
{
    Sieve *sieve = user;
    if (sieve->shut) {
        return false;
    }
    const uint64_t key = key_of(type, event, type->name_hash);
    bool known = false;
    for (uint64_t gap = 0; !known && gap <= SIEVE_SLACK && sieve->step <= sieve->last_undone + SIEVE_SLACK; gap++) {
        known = claim(sieve, sieve->step - gap, key) || claim(sieve, sieve->step + gap, key);
    }
    add(&tick_at(sieve, sieve->step)->sent, key, 1);
    return !known;
}

void tern_sieve_undo(Sieve *sieve, uint64_t first, uint64_t last)
{
    for (uint64_t step = first; step <= last; step++) {
        SievedTick *tick = tick_at(sieve, step);
        uint64_t key = 0, count = 0;
        for (size_t cursor = 0; tern_map_next(&tick->sent, &cursor, &key, &count);) {
            add(&tick->undone, key, count);
        }
        tern_map_clear(&tick->sent);
    }
    sieve->last_undone = TERN_MAX(sieve->last_undone, last);
}

void tern_sieve_free(Sieve *sieve)
{
    for (size_t i = 0; i < SIEVE_TICKS; i++) {
        tern_map_free(&sieve->ticks[i].sent);
        tern_map_free(&sieve->ticks[i].undone);
    }
    memset(sieve, 0, sizeof *sieve);
}
