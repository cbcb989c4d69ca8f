// The types and helpers that the world's tests share.
#ifndef TERN_TESTS_ECS_FIXTURES_H
#define TERN_TESTS_ECS_FIXTURES_H

#include "support/expect_panic.h"
#include "support/watched_memory.h"

#include <tern/ecs.h>

TERN_COMPONENT(Position, (float, x), (float, y));
TERN_COMPONENT(Velocity, (float, x), (float, y));
TERN_COMPONENT(Number, (int, value));
#define TERN_DEFAULTS_Health (.points = 100, .armour = 5)
TERN_COMPONENT(Health, (int, points), (int, armour));
TERN_COMPONENT(Target, (TernEntity, entity));
TERN_COMPONENT(Path, list(int, steps));
TERN_COMPONENT(Name, (TernString, text));
TERN_TAG(Enemy);
TERN_TAG(Frozen);
TERN_COMPONENT(Glow, presentation, (float, strength));
TERN_RESOURCE(Score, (int, points));
TERN_EVENT(Hit, (int, damage));

TERN_QUERY(Everything, entity(id));
TERN_QUERY(Numbers, entity(id), read(Number, number));

// A test with a new world.
#define WORLD_TEST(name)                        \
    static void name##_in(TernWorld *world);    \
    TEST(name)                                  \
    {                                           \
        TernWorld *world = tern_world_create(); \
        name##_in(world);                       \
        tern_world_destroy(world);              \
    }                                           \
    static void name##_in(TernWorld *world)

#define assert_entity_equal(a, b) assert_int_equal(tern_entity_bits(a), tern_entity_bits(b))
#define assert_entity_null(entity) assert_int_equal(tern_entity_bits(entity), 0)

#define NO_ENTITY ((TernEntity){0, 0})

// Entities with the numbers from 0 up. `spawned` may be null.
void spawn_numbers(TernWorld *world, int count, TernEntity *spawned);
// The entity's Number, or -1 if it has none.
int number_of(const TernWorld *world, TernEntity entity);
size_t component_count(const TernWorld *world, TernEntity entity);
// A hash of the handles that a walk of the query visits, in their order.
uint64_t walk_order(TernQuery *query);
// The sum of the Number of each entity that a walk visits, taken as a bit: it spells out a small set.
uint64_t walk_bits(const TernWorld *world, TernQuery *query);
// `world` must have the same hash, and issue the same handles, as a new world restored from its snapshot.
void assert_restorable(TernWorld *world);

#endif
