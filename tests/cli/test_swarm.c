// The swarm's simulation, with fewer birds.
#include "support/allocations.h"
#include "support/test.h"

#include "swarm.h"

static const size_t birds = 4000;
static atomic_size_t allocations;

static TernApp *swarm_app(TernAppDesc desc)
{
    desc.headless = true;
    TernApp *app = tern_app_create(&desc);
    tern_app_add_feature(app, &swarm_feature, &birds);
    tern_app_add_feature(app, &swarm_view_feature, NULL);
    if (!tern_app_start(app)) {
        fail_msg("%s", tern_error());
    }
    return app;
}

// Runs frames of so many ticks each, and then single ticks, up to one past the hawk's first strike.
static uint64_t hash_with(TernAppDesc desc, double ticks_per_frame, bool drawn)
{
    desc.width = desc.height = 16;
    TernApp *app = swarm_app(desc);
    TernWorld *world = tern_app_world(app);
    if (drawn) {
        tern_set_resource(world, (TernRenderSettings, .samples = 1, .offscreen = true));
    }
    while (tern_resource(world, TernTime)->tick < 120) {
        const bool framed = ticks_per_frame > 0 && tern_resource(world, TernTime)->tick < 110;
        if (!(framed ? tern_app_frame(app, ticks_per_frame / 60) : tern_app_step(app))) {
            fail_msg("%s", tern_error());
        }
    }
    assert_true(!drawn || tern_resource(world, TernRenderStats)->drawn > birds / 2);
    const uint64_t hash = tern_world_hash(world);
    tern_app_destroy(app);
    return hash;
}

TEST(only_the_seed_changes_the_hash)
{
    const uint64_t hash = hash_with((TernAppDesc){.threads = 1}, 0, false);
    assert_true(hash == hash_with((TernAppDesc){.threads = 2}, 0.37, false));
    assert_true(hash == hash_with((TernAppDesc){.threads = 3, .shuffle = true}, 1, false));
    assert_true(hash == hash_with((TernAppDesc){.threads = 8}, 6.3, false));
    assert_true(hash == hash_with((TernAppDesc){.simulation_only = true}, 0, false));
    assert_true(hash == hash_with((TernAppDesc){.check = true}, 2, false));
    assert_true(hash != hash_with((TernAppDesc){.seed = 1}, 0, false));
}

TEST(drawing_does_not_change_the_hash)
{
#ifdef UNDER_THREAD_SANITIZER
    skip(); // The driver's own threads are not instrumented.
#endif
    assert_true(hash_with((TernAppDesc){0}, 0, false) == hash_with((TernAppDesc){0}, 4.6, true));
}

TERN_QUERY(Birds, entity(id), with(TernModel));

TEST(birds_are_replaced_one_for_one)
{
    TernApp *app = swarm_app((TernAppDesc){0});
    TernWorld *world = tern_app_world(app);
    TernQuery *query = tern_query(world, Birds);
    TERN_ARRAY(TernEntity) first = {0};
    tern_each (Birds, bird, query) {
        tern_array_push(&first, bird.id);
    }
    for (int tick = 0; tick < 216; tick++) {
        assert_true(tern_app_step(app));
    }
    size_t gone = 0;
    for (size_t i = 0; i < first.count; i++) {
        gone += !tern_alive(world, first.items[i]);
    }
    // A tenth of a journey has passed. The deviation of that many is 19.
    assert_near((double)gone, (double)birds / 10, 80);
    assert_int_equal(tern_query_count(query), birds);
    tern_array_free(&first);
    tern_app_destroy(app);
}

TEST(a_bird_of_a_stream_that_does_not_exist_follows_the_last)
{
    TernVec3 ends[2];
    for (int i = 0; i < 2; i++) {
        TernApp *app = swarm_app((TernAppDesc){0});
        TernWorld *world = tern_app_world(app);
        TernEntity last = {0, 0};
        TernQuery *query = tern_query(world, Birds);
        tern_each (Birds, bird, query) {
            last = bird.id;
        }
        const TernType *course = tern_type_find("Course");
        memcpy((char *)tern_entity_edit(world, last, course) + tern_type_field(course, "stream")->offset,
               &(uint32_t){i ? INT32_MAX : 2}, sizeof(uint32_t));
        assert_true(tern_app_step(app));
        ends[i] = tern_get(world, last, TernTransform)->position;
        tern_app_destroy(app);
    }
    assert_near(tern_vec3_distance(ends[0], ends[1]), 0, 0);
}

TEST(a_steady_tick_allocates_nothing)
{
    TernApp *app = swarm_app((TernAppDesc){.threads = 2});
    size_t before = 0;
    for (int tick = 0; tick < 900; tick++) {
        before = tick == 600 ? allocations : before;
        assert_true(tern_app_frame(app, 1.0 / 60));
    }
    assert_true(before > 0);
    assert_int_equal(allocations - before, 0);
    tern_app_destroy(app);
}

TEST(no_order_is_left_to_chance)
{
    TernApp *app = swarm_app((TernAppDesc){0});
    char *report = tern_app_report(app, TERN_REPORT_AMBIGUITIES);
    assert_non_null(report);
    assert_string_equal(report, "");
    tern_free(report);
    tern_app_destroy(app);
}

int main(void)
{
    count_allocations(&allocations);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_seed_changes_the_hash),
        cmocka_unit_test(drawing_does_not_change_the_hash),
        cmocka_unit_test(birds_are_replaced_one_for_one),
        cmocka_unit_test(a_steady_tick_allocates_nothing),
        cmocka_unit_test(no_order_is_left_to_chance),
        cmocka_unit_test(a_bird_of_a_stream_that_does_not_exist_follows_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
