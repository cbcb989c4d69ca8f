#include "fixtures.h"

#include <stdatomic.h>
#include <stdlib.h>

void spawn_numbers(TernWorld *world, int count, TernEntity *spawned)
{
    for (int i = 0; i < count; i++) {
        const TernEntity entity = tern_spawn(world, (Number, .value = i));
        if (spawned) {
            spawned[i] = entity;
        }
    }
}

int number_of(const TernWorld *world, TernEntity entity)
{
    const Number *number = tern_get(world, entity, Number);
    return number ? number->value : -1;
}

size_t component_count(const TernWorld *world, TernEntity entity)
{
    size_t count = 0;
    while (tern_entity_type_at(world, entity, count)) {
        count++;
    }
    return count;
}

uint64_t walk_order(TernQuery *query)
{
    uint64_t hash = 0;
    TernQueryCursor cursor;
    for (tern_query_begin(query, &cursor); tern_query_next(&cursor);) {
        for (size_t i = 0; i < cursor.batch.count; i++) {
            hash = tern_hash_combine(hash, tern_entity_bits(cursor.batch.entities[i]));
        }
    }
    tern_query_end(&cursor);
    return hash;
}

uint64_t walk_bits(const TernWorld *world, TernQuery *query)
{
    uint64_t bits = 0;
    TernQueryCursor cursor;
    for (tern_query_begin(query, &cursor); tern_query_next(&cursor);) {
        for (size_t i = 0; i < cursor.batch.count; i++) {
            bits += (uint64_t)1 << (number_of(world, cursor.batch.entities[i]) & 63);
        }
    }
    tern_query_end(&cursor);
    return bits;
}

void assert_restorable(TernWorld *world)
{
    TernSnapshot *snapshot = tern_snapshot_create();
    TernWorld *copy = tern_world_create();
    tern_snapshot_take(snapshot, world);
    tern_snapshot_restore(snapshot, copy);
    assert_int_equal(tern_world_hash(copy), tern_world_hash(world));
    for (int i = 0; i < 100; i++) {
        assert_entity_equal(tern_spawn(copy, (Enemy)), tern_spawn(world, (Enemy)));
    }
    tern_world_destroy(copy);
    tern_snapshot_destroy(snapshot);
}
