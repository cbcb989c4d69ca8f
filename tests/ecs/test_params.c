#include "app_fixtures.h"

TERN_SYSTEM(move, write(Position, at), read(Velocity, speed), with(Enemy), without(Frozen), entity(id),
            optional(Health, health), write_optional(Target, target))
{
    at->x += speed->x + (health ? (float)health->points : 0);
    if (target) {
        target->entity = id;
    }
}

APP_TEST(a_system_visits_exactly_the_rows_that_match_with_their_own_columns)
{
    const TernType *types[] = {TERN_TYPE(Velocity), TERN_TYPE(Enemy), TERN_TYPE(Frozen), TERN_TYPE(Health),
                               TERN_TYPE(Target)};
    static TernEntity entities[6000];
    static bool on[6000][5];
    TernRandom random = {.key = 1};
    for (int i = 0; i < 6000; i++) {
        entities[i] = tern_spawn(world, (Position), (Velocity, .x = (float)i), (Enemy), (Frozen), (Health), (Target));
        for (int t = 0; t < 5; t++) {
            const uint32_t choice = tern_random_below(&random, 8);
            on[i][t] = t == 2 ? choice == 7 : choice > 1;
            if (!on[i][t] && choice % 2) {
                tern_entity_remove(world, entities[i], types[t]);
            }
            tern_entity_enable(world, entities[i], types[t], on[i][t]);
        }
    }
    tern_add_system(app, move);
    step(app, 1);
    for (int i = 0; i < 6000; i++) {
        const bool matches = on[i][0] && on[i][1] && !on[i][2];
        const Target *target = tern_get(world, entities[i], Target);
        assert_int_equal((int)tern_get(world, entities[i], Position)->x, matches ? i + 100 * on[i][3] : 0);
        assert_entity_equal(target ? target->entity : NO_ENTITY, matches && on[i][4] ? entities[i] : NO_ENTITY);
    }
}

TERN_SYSTEM(stamp_columns, count(n), entities(ids), write(Target, targets), write(Number, numbers),
            optional(Health, health))
{
    for (size_t i = 0; i < n; i++) {
        targets[i].entity = ids[i];
        numbers[i].value += health ? health[i].points : 1;
    }
}

APP_TEST(whole_columns_cover_each_enabled_row_once)
{
    TernEntity entities[1000];
    for (int i = 0; i < 1000; i++) {
        entities[i] = tern_spawn(world, (Number), (Target), (Health, .points = i));
        tern_entity_enable(world, entities[i], TERN_TYPE(Health), i % 3 != 0);
        tern_entity_enable(world, entities[i], TERN_TYPE(Target), i % 130 != 0);
    }
    tern_add_system(app, stamp_columns);
    step(app, 1);
    for (int i = 0; i < 1000; i++) {
        assert_int_equal(number_of(world, entities[i]), i % 130 == 0 ? 0 : i % 3 ? i : 1);
        assert_entity_equal(tern_get(world, entities[i], Target)->entity, i % 130 ? entities[i] : NO_ENTITY);
    }
}

TERN_ALIAS(ChangedBits, uint64_t);
TERN_ALIAS(AddedBits, uint64_t);
TERN_RESOURCE(Losses, (TernEntity, entities, 16), (uint32_t, count));

TERN_SYSTEM(watch_changed, read(Number, number), changed(Number), sum(ChangedBits, bits))
{
    *bits += 1ull << number->value;
}

TERN_SYSTEM(watch_added, read(Number, number), added(Number), sum(AddedBits, bits))
{
    *bits += 1ull << number->value;
}

TERN_SYSTEM(watch_removed, removed(Number, lost, count), write_res(Losses, losses))
{
    *losses = (Losses){.count = (uint32_t)count};
    for (size_t i = 0; i < TERN_MIN(count, 16); i++) {
        losses->entities[i] = lost[i];
    }
}

TERN_SYSTEM(count_orphans, removed(TernParent, lost, count), write_res(Score, score))
{
    score->points += lost ? (int)count : 0;
}

TERN_SYSTEM(spawn_root, commands(world))
{
    tern_spawn(world, (Number), (TernParent));
}

APP_TEST(a_null_parent_is_a_removal_only_where_there_was_a_parent)
{
    tern_set_resource(world, (Score));
    tern_add_system(app, count_orphans);
    tern_add_system(app, spawn_root);
    step(app, 1);
    const TernEntity root = tern_spawn(world, (TernParent)), child = tern_spawn(world, (TernParent, .entity = root));
    tern_spawn_many(world, 3, &(TernValue){TERN_TYPE(TernParent), NULL}, 1, NULL);
    tern_set_parent(world, root, NO_ENTITY);
    step(app, 2);
    assert_int_equal(tern_resource(world, Score)->points, 0);
    tern_set_parent(world, child, NO_ENTITY);
    step(app, 1);
    assert_int_equal(tern_resource(world, Score)->points, 1);
}

static void assert_seen(TernApp *app, uint64_t changed, uint64_t added)
{
    step(app, 1);
    assert_int_equal(*tern_resource(tern_app_world(app), ChangedBits), changed);
    assert_int_equal(*tern_resource(tern_app_world(app), AddedBits), added);
}

APP_TEST(added_and_changed_are_exact_across_moves_and_swaps)
{
    TernEntity entities[40];
    spawn_numbers(world, 40, entities);
    tern_add_system(app, watch_changed);
    tern_add_system(app, watch_added);
    assert_seen(app, (1ull << 40) - 1, (1ull << 40) - 1);
    assert_seen(app, 0, 0);

    tern_edit(world, entities[39], Number);
    tern_edit(world, entities[1], Number);
    tern_edit(world, entities[2], Number);
    tern_despawn(world, entities[0]);
    tern_despawn(world, entities[1]);
    tern_set(world, entities[2], (Enemy));
    tern_set(world, entities[3], (Enemy));
    tern_set(world, tern_spawn(world, (Number, .value = 50)), (Enemy));
    assert_seen(app, 1ull << 39 | 1ull << 2 | 1ull << 50, 1ull << 50);
    assert_seen(app, 0, 0);
}

TERN_SYSTEM(touch_enemies, write(Number, number), with(Enemy))
{
}

TERN_SYSTEM(touch_targets, read(Target, target), world(w), write_lookup(Number))
{
    tern_edit(w, target->entity, Number);
}

APP_TEST(writes_by_row_and_by_look_up_count_as_changes)
{
    TernEntity entities[8];
    spawn_numbers(world, 8, entities);
    tern_set(world, entities[1], (Enemy));
    tern_set(world, entities[2], (Enemy));
    tern_disable(world, entities[2], Enemy);
    tern_spawn(world, (Target, .entity = entities[5]));
    tern_add_system(app, touch_enemies);
    tern_add_system(app, watch_changed);
    tern_add_system(app, watch_added);
    tern_add_system(app, touch_targets);
    assert_seen(app, 0xff, 0xff);
    assert_seen(app, 1 << 1 | 1 << 5, 0);
    tern_despawn_all(world, Target);
    tern_remove(world, entities[1], Enemy);
    assert_seen(app, 1 << 5, 0);
    assert_seen(app, 0, 0);
}

APP_TEST(removed_lists_each_loss_once_however_it_came)
{
    TernEntity entities[8];
    spawn_numbers(world, 8, entities);
    tern_set_resource(world, (Losses));
    tern_add_system(app, watch_removed);
    step(app, 1);
    const Losses *losses = tern_resource(world, Losses);
    assert_int_equal(losses->count, 0);

    tern_remove(world, entities[0], Number);
    tern_despawn(world, entities[0]);
    tern_set_parent(world, entities[1], entities[2]);
    tern_despawn(world, entities[2]);
    tern_despawn_many(world, &entities[3], 1);
    tern_set(world, entities[4], (Enemy));
    tern_despawn_all(world, Enemy);
    tern_set(world, entities[5], (Number), (Frozen));
    tern_remove(world, entities[5], Frozen);
    tern_disable(world, entities[6], Number);
    step(app, 1);
    assert_int_equal(losses->count, 5);
    assert_memory_equal(losses->entities, entities, 5 * sizeof *entities);
    step(app, 1);
    assert_int_equal(losses->count, 0);
}

TERN_SYSTEM(use_resources, res(Score, score), write_res(Number, total), optional_res(Health, health),
            write_optional_res(Position, at))
{
    total->value += score->points + (health ? health->points : 0);
    if (at) {
        at->x++;
    }
}

APP_TEST(optional_resources_come_and_go)
{
    tern_set_resource(world, (Score, .points = 1));
    tern_set_resource(world, (Number));
    tern_add_system(app, use_resources);
    step(app, 1);
    tern_set_resource(world, (Health));
    tern_set_resource(world, (Position));
    step(app, 1);
    tern_remove_resource(world, Health);
    step(app, 1);
    assert_int_equal(tern_resource(world, Number)->value, 1 + 101 + 1);
    assert_true(tern_resource(world, Position)->x == 2);
}

TERN_QUERY(Enemies, entity(id), read(Position, at), with(Enemy));
TERN_QUERY(Wounded, write(Health, health), changed(Position));

TERN_SYSTEM(pick_nearest, read(Position, at), write(Target, target), query(Enemies, enemies))
{
    float best = INFINITY;
    tern_each (Enemies, enemy, enemies) {
        if (fabsf(enemy.at->x - at->x) < best) {
            best = fabsf(enemy.at->x - at->x);
            target->entity = enemy.id;
        }
    }
}

TERN_SYSTEM(read_the_target, read(Target, target), write(Velocity, speed), world(w), lookup(Position))
{
    speed->x = tern_get(w, target->entity, Position)->x;
}

APP_TEST(a_split_system_walks_a_further_query_and_looks_up_by_handle)
{
    TernEntity seekers[1000];
    for (int i = 0; i < 1000; i++) {
        seekers[i] = tern_spawn(world, (Position, .x = (float)i), (Target), (Velocity));
        if (i % 100 == 0) {
            tern_spawn(world, (Position, .x = (float)i + 49.5f), (Enemy));
        }
    }
    tern_add_system(app, pick_nearest);
    tern_add_system(app, read_the_target);
    step(app, 1);
    for (int i = 0; i < 1000; i++) {
        assert_near(tern_get(world, seekers[i], Velocity)->x, i - i % 100 + 49.5, 0);
    }
}

TERN_SYSTEM(wound_twice, query(Wounded, wounded))
{
    for (int pass = 0; pass < 2; pass++) {
        tern_each (Wounded, row, wounded) {
            row.health->points--;
        }
    }
}

APP_TEST(a_further_query_compares_with_its_systems_last_run)
{
    const TernEntity a = tern_spawn(world, (Position), (Health)), b = tern_spawn(world, (Position), (Health));
    tern_add_system(app, wound_twice);
    step(app, 2);
    tern_edit(world, b, Position);
    step(app, 2);
    assert_int_equal(tern_get(world, a, Health)->points, 98);
    assert_int_equal(tern_get(world, b, Health)->points, 96);
}

TERN_RESOURCE(Extent, (int, whole), (float, parts, 2));
TERN_ALIAS(Total, Extent);
TERN_ALIAS(Least, Extent);
TERN_ALIAS(Most, Extent);
#define TERN_DEFAULTS_Product (.value = 1)
TERN_RESOURCE(Product, (uint64_t, value));

static void multiply(void *total, const void *part)
{
    ((Product *)total)->value *= ((const Product *)part)->value;
}

TERN_SYSTEM(measure, read(Number, number), sum(Total, total), minimum(Least, least), maximum(Most, most),
            reduce(Product, product, multiply))
{
    const int n = number->value + 1;
    total->whole += n;
    total->parts[1] += 0.5f;
    least->whole = TERN_MIN(least->whole, n);
    least->parts[1] = TERN_MIN(least->parts[1], (float)n);
    most->whole = TERN_MAX(most->whole, -n);
    most->parts[1] = TERN_MAX(most->parts[1], (float)-n);
    product->value *= n % 100 ? 1 : 2;
}

APP_TEST(reductions_replace_their_resource_field_by_field)
{
    spawn_numbers(world, 2000, NULL);
    tern_add_system(app, measure, .grain = 50);
    step(app, 2);
    assert_int_equal(tern_resource(world, Total)->whole, 2000 * 2001 / 2);
    assert_true(tern_resource(world, Total)->parts[1] == 1000);
    assert_true(tern_resource(world, Least)->whole == 1 && tern_resource(world, Least)->parts[1] == 1);
    assert_true(tern_resource(world, Most)->whole == -1 && tern_resource(world, Most)->parts[1] == -1);
    assert_int_equal(tern_resource(world, Product)->value, 1 << 20);
    tern_despawn_all(world, Number);
    step(app, 1);
    assert_int_equal(tern_resource(world, Total)->whole, 0);
    assert_int_equal(tern_resource(world, Product)->value, 1);
}

TERN_SYSTEM(spawn_deferred, commands(w), write_res(Target, target))
{
    target->entity = tern_spawn(w, (Number, .value = 1));
    tern_set_resource(w, (Score, .points = tern_alive(w, target->entity) ? -1 : 10));
}

TERN_SYSTEM(act_at_once, write_world(w))
{
    const TernEntity entity = tern_resource(w, Target)->entity;
    tern_set(w, entity, (Position, .x = 2));
    tern_edit(w, entity, Number)->value += tern_resource(w, Score)->points + tern_has(w, entity, Position);
}

TERN_SYSTEM(edit_anything, write_entities(w), res(Target, target))
{
    tern_edit(w, target->entity, Number)->value += 100 * (int)tern_get(w, target->entity, Position)->x;
}

TERN_SYSTEM(copy_to_a_resource, read_entities(w), write_resources(r))
{
    tern_edit_resource(r, Score)->points = number_of(w, tern_resource(r, Target)->entity);
}

TERN_SYSTEM(read_everything, read_world(w), write_res(Health, health))
{
    health->points = tern_resource(w, Score)->points + number_of(w, tern_resource(w, Target)->entity);
}

TERN_SYSTEM(read_any_resource, read_resources(w), write(Number, number))
{
    number->value = -tern_resource(w, Health)->points;
}

APP_TEST(broad_access_reaches_the_world_in_registration_order)
{
    tern_set_resource(world, (Target));
    tern_set_resource(world, (Health));
    tern_add_system(app, spawn_deferred);
    tern_add_system(app, act_at_once);
    tern_add_system(app, edit_anything);
    tern_add_system(app, copy_to_a_resource);
    tern_add_system(app, read_everything);
    tern_add_system(app, read_any_resource);
    step(app, 1);
    assert_int_equal(tern_get(world, tern_resource(world, Target)->entity, Number)->value, -2 * (1 + 11 + 200));
}

static bool scale_rows(const TernBatch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        ((int *)batch->data[1])[i] *= *(const int *)batch->user;
    }
    return false;
}

APP_TEST(a_type_and_a_system_can_be_made_at_run_time)
{
    const TernField field = {"amount", TERN_TYPE(int), 0, 1};
    const TernType *type = tern_type_register(
        &(TernType){.name = "Scripted", .size = sizeof(int), .alignment = 4, .fields = &field, .field_count = 1});
    static int factor = 3;
    const TernEntity entity = tern_entity_spawn(world, (TernValue[]){{type, &(int){7}}, {TERN_TYPE(Enemy), NULL}}, 2);
    const TernSystem system = {
        .name = "scale",
        .run = scale_rows,
        .user = &factor,
        .params = {{.kind = TERN_PARAM_WITH, .type = TERN_TYPE(Enemy)}, {.kind = TERN_PARAM_WRITE, .type = type}},
    };
    assert_true(tern_app_add_system_desc(app, &system, NULL));
    step(app, 2);
    assert_int_equal(*(const int *)tern_entity_get(world, entity, type), 63);
}

TERN_SYSTEM(count_up_later, read(Number, number), added(Number), commands(w))
{
    tern_spawn(w, (Number, .value = number->value + 1));
}

TERN_SYSTEM(count_up_alone, read(Number, number), added(Number), write_world(w))
{
    tern_spawn(w, (Number, .value = number->value + 1));
}

TERN_QUERY(NewNumbers, write(Number, number), added(Number), changed(Number));

TERN_SYSTEM(count_up_in_a_walk, query(NewNumbers, fresh), write_world(w))
{
    tern_each (NewNumbers, row, fresh) {
        tern_spawn(w, (Number, .value = row.number->value + 1));
    }
}

TERN_SYSTEM(bump_alone, entity(id), write(Number, number), changed(Number), write_world(w))
{
    number->value++;
    tern_edit(w, id, Number)->value++;
}

TEST(a_system_sees_what_it_added_but_not_what_it_wrote_in_place)
{
    TernSystemFunction *const systems[] = {count_up_later, count_up_alone, count_up_in_a_walk, bump_alone};
    for (size_t i = 0; i < TERN_COUNT(systems); i++) {
        TernApp *app = create_app(1);
        TernWorld *world = tern_app_world(app);
        tern_spawn(world, (Number));
        tern_app_add_system(app, systems[i], NULL);
        step(app, 4);
        assert_int_equal(walk_bits(world, tern_query(world, Numbers)), systems[i] == bump_alone ? 1 << 2 : 31);
        tern_app_destroy(app);
    }
}

TERN_BUNDLE(Kit, (Position, position), (Health, health), (Glow, glow));
TERN_TAG(Recruit, brings(Kit));

APP_TEST(a_bundle_can_be_brought_and_erased_whatever_presentation_did_to_it)
{
    const TernEntity recruit = tern_spawn(world, (Recruit));
    assert_true(tern_has(world, recruit, Kit));
    assert_int_equal(tern_get(world, recruit, Health)->points, 100);
    tern_remove(world, recruit, Glow);
    assert_true(tern_erase(world, recruit, Kit));
    assert_false(tern_has(world, recruit, Position) || tern_erase(world, recruit, Glow));
    step(app, 1);
}

static void start_from_score(TernWorld *world, void *local)
{
    ((Number *)local)->value = tern_resource(world, Score)->points;
}

TERN_SYSTEM(count_on, local(Number, count, start_from_score), write_res(Score, score))
{
    score->points = ++count->value;
}

APP_TEST(a_local_that_a_snapshot_lacks_is_built_from_the_restored_world)
{
    tern_set_resource(world, (Score, .points = 40));
    step(app, 1);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    tern_add_system(app, count_on);
    step(app, 5);
    tern_snapshot_restore(snapshot, world);
    step(app, 2);
    assert_int_equal(tern_resource(world, Score)->points, 42);
    tern_snapshot_destroy(snapshot);
}

int test_params(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bundle_can_be_brought_and_erased_whatever_presentation_did_to_it),
        cmocka_unit_test(a_local_that_a_snapshot_lacks_is_built_from_the_restored_world),
        cmocka_unit_test(a_system_visits_exactly_the_rows_that_match_with_their_own_columns),
        cmocka_unit_test(whole_columns_cover_each_enabled_row_once),
        cmocka_unit_test(added_and_changed_are_exact_across_moves_and_swaps),
        cmocka_unit_test(writes_by_row_and_by_look_up_count_as_changes),
        cmocka_unit_test(a_null_parent_is_a_removal_only_where_there_was_a_parent),
        cmocka_unit_test(removed_lists_each_loss_once_however_it_came),
        cmocka_unit_test(optional_resources_come_and_go),
        cmocka_unit_test(a_split_system_walks_a_further_query_and_looks_up_by_handle),
        cmocka_unit_test(a_further_query_compares_with_its_systems_last_run),
        cmocka_unit_test(reductions_replace_their_resource_field_by_field),
        cmocka_unit_test(broad_access_reaches_the_world_in_registration_order),
        cmocka_unit_test(a_type_and_a_system_can_be_made_at_run_time),
        cmocka_unit_test(a_system_sees_what_it_added_but_not_what_it_wrote_in_place),
    };
    return cmocka_run_group_tests_name("params", tests, NULL, NULL);
}
