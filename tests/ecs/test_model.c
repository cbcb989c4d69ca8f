// Random operations on a world and on plain arrays, which must agree.
#include "fixtures.h"

enum {
    SEEDS = 10,
    SLOTS = 400,
    STEPS = 6000,
    MAX_STEPS_IN_PATH = 40,
};

typedef enum Part {
    NUMBER,
    HEALTH,
    ENEMY,
    PATH,
    GLOW,
    PARTS,
} Part;

typedef struct Thing {
    TernEntity entity;
    bool alive, has[PARTS], disabled[PARTS];
    int values[PARTS];   // A path of value n holds 0 to n - 1.
    bool changed, added; // Its Number, since the last check.
    int parent;          // -1 for a root.
    uint64_t adopted;    // Orders siblings.
} Thing;

typedef struct Model {
    Thing things[SLOTS];
    uint64_t clock;
} Model;

typedef struct Run {
    TernWorld *world;
    TernRandom random;
    Model model, saved;
    TernSnapshot *snapshot;
    uint64_t saved_hash;
    TernQuery *everything, *filtered, *writer, *changed, *added;
    bool deferred, marks_known;
} Run;

TERN_QUERY(Filtered, entity(id), read(Number, number), optional(Health, health), without(Enemy));
TERN_QUERY(Writer, write(Number, number), with(Health));
TERN_QUERY(Changed, entity(id), changed(Number));
TERN_QUERY(Added, entity(id), added(Number));

static const TernType *type_of(Part part)
{
    const TernType *types[] = {TERN_TYPE(Number), TERN_TYPE(Health), TERN_TYPE(Enemy), TERN_TYPE(Path),
                               TERN_TYPE(Glow)};
    return types[part];
}

static int below(Run *run, int count)
{
    return (int)tern_random_below(&run->random, (uint32_t)count);
}

static bool is_on(const Thing *thing, Part part)
{
    return thing->alive && thing->has[part] && !thing->disabled[part];
}

static bool descends(const Model *model, int node, int ancestor)
{
    while (node >= 0 && node != ancestor) {
        node = model->things[node].parent;
    }
    return node >= 0;
}

static void model_despawn(Model *model, int victim)
{
    const bool alive = model->things[victim].alive;
    for (int i = 0; alive && i < SLOTS; i++) {
        model->things[i].alive = model->things[i].alive && !descends(model, i, victim);
    }
}

// Inside a walk, a change that will be refused is still reported as accepted.
static void assert_result(const Run *run, bool result, bool expected)
{
    assert_true(run->deferred || result == expected);
}

typedef union Payload {
    Number number;
    Health health;
    Path path;
    Glow glow;
} Payload;

static TernValue give(Run *run, Thing *thing, Part part, Payload *payload)
{
    const int value = part == ENEMY ? 0 : below(run, MAX_STEPS_IN_PATH);
    *payload = (Payload){.path = {{{0}}}};
    for (int i = 0; part == PATH && i < value; i++) {
        tern_list_push(run->world, &payload->path.steps, i);
    }
    if (part != PATH) {
        memcpy(payload, &value, sizeof value);
    }
    thing->changed |= part == NUMBER;
    thing->added |= part == NUMBER && !thing->has[part];
    thing->disabled[part] &= thing->has[part];
    thing->has[part] = true;
    thing->values[part] = value;
    return (TernValue){type_of(part), payload};
}

static void spawn_or_set(Run *run, Thing *thing, bool spawn)
{
    if (spawn) {
        *thing = (Thing){.alive = true, .parent = -1};
    }
    Payload payloads[PARTS];
    TernValue values[PARTS];
    size_t count = 0;
    for (int part = 0, first = below(run, PARTS); part < PARTS; part++) {
        if (below(run, spawn ? 2 : 3) == 0) {
            values[count] = give(run, thing, (part + first) % PARTS, &payloads[count]);
            count++;
        }
    }
    if (!spawn) {
        assert_result(run, tern_entity_set(run->world, thing->entity, values, count), thing->alive);
    } else if (below(run, 4)) {
        thing->entity = tern_entity_spawn(run->world, values, count);
    } else {
        tern_spawn_many(run->world, 1, values, count, &thing->entity);
    }
}

static void reparent(Run *run, int child)
{
    Thing *things = run->model.things;
    const int other = below(run, SLOTS);
    const int parent = below(run, 4) && !tern_entity_is_null(things[other].entity) ? other : -1;
    const bool allowed =
        things[child].alive && (parent < 0 || (things[parent].alive && !descends(&run->model, parent, child)));
    assert_result(run,
                  tern_set_parent(run->world, things[child].entity, parent < 0 ? NO_ENTITY : things[parent].entity),
                  allowed);
    if (allowed) {
        things[child].parent = parent;
        things[child].adopted = ++run->model.clock;
    }
}

static void operate(Run *run)
{
    const int index = below(run, SLOTS), choice = below(run, 16);
    const Part part = below(run, PARTS);
    Thing *thing = &run->model.things[index];
    const bool has = thing->alive && thing->has[part];
    if (choice < 7) {
        spawn_or_set(run, thing, !thing->alive && choice > 0);
    } else if (choice < 9) {
        assert_result(run, tern_entity_remove(run->world, thing->entity, type_of(part)), has);
        thing->has[part] = false;
    } else if (choice < 12) {
        const bool was_disabled = thing->disabled[part];
        thing->disabled[part] = below(run, 2);
        thing->changed |= part == NUMBER && was_disabled && !thing->disabled[part];
        assert_result(run, tern_entity_enable(run->world, thing->entity, type_of(part), !thing->disabled[part]), has);
    } else if (choice < 13) {
        assert_result(run, tern_despawn(run->world, thing->entity), thing->alive);
        model_despawn(&run->model, index);
    } else if (choice < 15) {
        reparent(run, index);
    } else if (!run->deferred && thing->alive && thing->has[NUMBER]) {
        tern_edit(run->world, thing->entity, Number)->value = ++thing->values[NUMBER];
        thing->changed = true;
    }
}

static void operate_inside_a_walk(Run *run)
{
    TernQueryCursor cursor;
    tern_query_begin(run->everything, &cursor);
    run->deferred = true;
    for (int i = below(run, 60); i > 0; i--) {
        operate(run);
    }
    run->deferred = false;
    tern_query_end(&cursor);
}

static void write_through_a_query(Run *run)
{
    tern_each (Writer, row, run->writer) {
        row.number->value++;
    }
    for (Thing *thing = run->model.things; thing < run->model.things + SLOTS; thing++) {
        if (is_on(thing, NUMBER) && is_on(thing, HEALTH)) {
            thing->values[NUMBER]++;
            thing->changed = true;
        }
    }
}

static void despawn_the_enemies(Run *run)
{
    tern_despawn_all(run->world, Enemy);
    for (int i = 0; i < SLOTS; i++) {
        if (run->model.things[i].has[ENEMY]) {
            model_despawn(&run->model, i);
        }
    }
}

static void save(Run *run)
{
    tern_snapshot_take(run->snapshot, run->world);
    run->saved = run->model;
    run->saved_hash = tern_world_hash(run->world);
}

static void restore(Run *run)
{
    tern_snapshot_restore(run->snapshot, run->world);
    assert_int_equal(tern_world_hash(run->world), run->saved_hash);
    Model model = run->saved;
    for (Thing *thing = model.things; thing < model.things + SLOTS; thing++) {
        const Thing *present = &run->model.things[thing - model.things];
        thing->has[GLOW] = present->alive && tern_entity_equal(present->entity, thing->entity) && present->has[GLOW];
        thing->values[GLOW] = present->values[GLOW];
        thing->disabled[GLOW] = present->disabled[GLOW];
    }
    run->model = model;
    run->marks_known = false;
}

static void check_parts(const Run *run, const Thing *thing)
{
    for (Part part = 0; part < PARTS; part++) {
        const bool has = thing->alive && thing->has[part];
        assert_int_equal(tern_entity_has(run->world, thing->entity, type_of(part)), has);
        assert_int_equal(tern_entity_enabled(run->world, thing->entity, type_of(part)), is_on(thing, part));
        if (has && part == PATH) {
            const Path *path = tern_get(run->world, thing->entity, Path);
            assert_int_equal(tern_list_count(&path->steps), thing->values[PATH]);
            for (int i = 0; i < thing->values[PATH]; i++) {
                assert_int_equal(tern_list_items(run->world, &path->steps)[i], i);
            }
        } else if (has && part != ENEMY) {
            assert_memory_equal(tern_entity_get(run->world, thing->entity, type_of(part)), &thing->values[part],
                                sizeof(int));
        }
    }
}

static void check_links(const Run *run, const Thing *thing)
{
    const Thing *things = run->model.things, *sibling = NULL, *child = NULL;
    for (const Thing *other = things; other < things + SLOTS; other++) {
        if (other->alive && other->parent == thing - things && (!child || other->adopted < child->adopted)) {
            child = other;
        }
        if (other->alive && thing->parent >= 0 && other->parent == thing->parent && other->adopted > thing->adopted &&
            (!sibling || other->adopted < sibling->adopted)) {
            sibling = other;
        }
    }
    assert_entity_equal(tern_parent(run->world, thing->entity),
                        thing->parent < 0 ? NO_ENTITY : things[thing->parent].entity);
    assert_entity_equal(tern_first_child(run->world, thing->entity), child ? child->entity : NO_ENTITY);
    assert_entity_equal(tern_next_sibling(run->world, thing->entity), sibling ? sibling->entity : NO_ENTITY);
}

// Sums of these are equal for equal sets, in any order.
static uint64_t digest(TernEntity entity, int value)
{
    return tern_hash_combine(tern_entity_bits(entity), (uint64_t)value);
}

static void check_queries(Run *run)
{
    uint64_t filtered = 0, changed = 0, added = 0;
    tern_each (Filtered, row, run->filtered) {
        filtered += digest(row.id, row.number->value * 100 + (row.health ? row.health->points : 99));
    }
    tern_each (Changed, row, run->changed) {
        changed += digest(row.id, 0);
    }
    tern_each (Added, row, run->added) {
        added += digest(row.id, 0);
    }
    for (Thing *thing = run->model.things; thing < run->model.things + SLOTS; thing++) {
        if (is_on(thing, NUMBER)) {
            const int value = thing->values[NUMBER] * 100 + (is_on(thing, HEALTH) ? thing->values[HEALTH] : 99);
            filtered -= is_on(thing, ENEMY) ? 0 : digest(thing->entity, value);
            changed -= thing->changed ? digest(thing->entity, 0) : 0;
            added -= thing->added ? digest(thing->entity, 0) : 0;
        }
        thing->changed = thing->added = false;
    }
    assert_int_equal(filtered, 0);
    assert_true(!run->marks_known || changed == 0);
    assert_true(!run->marks_known || added == 0);
    run->marks_known = true;
}

static void check(Run *run)
{
    size_t alive = 0, lists = 0;
    for (const Thing *thing = run->model.things; thing < run->model.things + SLOTS; thing++) {
        assert_int_equal(tern_alive(run->world, thing->entity), thing->alive);
        check_parts(run, thing);
        if (thing->alive) {
            check_links(run, thing);
            alive++;
            lists += thing->has[PATH] && thing->values[PATH] > 0;
        }
    }
    assert_int_equal(tern_world_stats(run->world).entities, alive);
    assert_int_equal(tern_world_stats(run->world).lists, lists);
    assert_int_equal(tern_query_count(run->everything), alive);
    check_queries(run);
}

static uint64_t run_with_seed(uint64_t seed)
{
    TernWorld *world = tern_world_create();
    Run *run = TERN_NEW(Run);
    run->world = world;
    run->random.key = seed;
    run->snapshot = tern_snapshot_create();
    run->everything = tern_query(world, Everything);
    run->filtered = tern_query(world, Filtered);
    run->writer = tern_query(world, Writer);
    run->changed = tern_query(world, Changed);
    run->added = tern_query(world, Added);
    save(run);
    for (int step = 0; step < STEPS; step++) {
        const int choice = below(run, 1000);
        (choice < 1    ? despawn_the_enemies
         : choice < 3  ? restore
         : choice < 8  ? save
         : choice < 16 ? write_through_a_query
         : choice < 30 ? check
         : choice < 50 ? operate_inside_a_walk
                       : operate)(run);
    }
    check(run);
    assert_restorable(world);
    const uint64_t hash = tern_world_hash(world);
    tern_snapshot_destroy(run->snapshot);
    tern_free(run);
    tern_world_destroy(world);
    return hash;
}

TEST(random_operations_match_plain_arrays)
{
    const uint64_t first = run_with_seed(0);
    for (uint64_t seed = 1; seed < SEEDS; seed++) {
        assert_int_not_equal(run_with_seed(seed), first);
    }
    assert_int_equal(run_with_seed(0), first);
}

int test_model(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_operations_match_plain_arrays),
    };
    return cmocka_run_group_tests_name("model", tests, NULL, NULL);
}
