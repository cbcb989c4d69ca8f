// One result on any number of threads, and after any restore.
#include "churn.h"
#include "rig.h"

#include <stdio.h>

enum {
    TICKS = 150
};

static void begin(TernAppDesc desc, int boxes)
{
    reopen(desc);
    add_churn(rig.app, boxes);
    assert_ok(tern_app_start(rig.app));
}

static uint64_t next_hash(void)
{
    run(1);
    return tern_world_hash(rig.world);
}

static void need_exact_restore(void)
{
    if (!tern_physics_library().exact_restore) {
        skip();
    }
}

TEST(one_hash_on_any_number_of_threads)
{
    const int threads[] = {1, 2, 3, 8};
    uint64_t hashes[TERN_COUNT(threads)];
    for (size_t i = 0; i < TERN_COUNT(threads); i++) {
        begin((TernAppDesc){.threads = threads[i], .shuffle = i == 2}, 64);
        run(60);
        hashes[i] = next_hash();
        assert_int_equal(hashes[i], hashes[0]);
    }
    assert_true(rig.contacts.count > 100 && rig.sensings.count > 5);
}

// Fault 16.
TEST(a_rollback_repeats_every_tick)
{
    need_exact_restore();
    uint64_t hashes[TICKS];
    begin((TernAppDesc){0}, 4);
    for (int tick = 0; tick < TICKS; tick++) {
        hashes[tick] = next_hash();
    }
    begin((TernAppDesc){0}, 4);
    TernSnapshot *snapshot = tern_snapshot_create();
    for (int tick = 0; tick < TICKS - 12; tick += 3) {
        tern_snapshot_take(snapshot, rig.world);
        for (int ahead = 0; ahead < 12; ahead++) {
            assert_int_equal(next_hash(), hashes[tick + ahead]);
        }
        assert_ok(tern_app_restore(rig.app, snapshot));
        run(3);
    }
    tern_snapshot_destroy(snapshot);
}

TEST(a_stored_snapshot_continues_in_a_new_app)
{
    need_exact_restore();
    begin((TernAppDesc){0}, 4);
    run(TICKS);
    const uint64_t expected = tern_world_hash(rig.world);
    begin((TernAppDesc){0}, 4);
    TernSnapshot *snapshot = tern_snapshot_create();
    for (int tick = 0; tick < TICKS; tick += 10) {
        size_t size = 0;
        tern_snapshot_take(snapshot, rig.world);
        void *bytes = tern_snapshot_encode(snapshot, &size);
        begin((TernAppDesc){.threads = 1 + tick % 3}, 0);
        assert_ok(tern_snapshot_decode(snapshot, "stored", bytes, size));
        assert_ok(tern_app_restore(rig.app, snapshot));
        tern_free(bytes);
        run(10);
    }
    assert_int_equal(tern_world_hash(rig.world), expected);
    tern_snapshot_destroy(snapshot);
}

TEST(check_finds_nothing)
{
    need_exact_restore();
    begin((TernAppDesc){0}, 4);
    run(TICKS);
    const uint64_t expected = tern_world_hash(rig.world);
    begin((TernAppDesc){.check = true, .threads = 2}, 4);
    run(TICKS);
    assert_int_equal(tern_world_hash(rig.world), expected);
}

int run_state_tests(void)
{
    const struct CMUnitTest tests[] = {
        physics_test(one_hash_on_any_number_of_threads),
        physics_test(a_rollback_repeats_every_tick),
        physics_test(a_stored_snapshot_continues_in_a_new_app),
        physics_test(check_finds_nothing),
    };
    return cmocka_run_group_tests_name("state", tests, NULL, NULL);
}
