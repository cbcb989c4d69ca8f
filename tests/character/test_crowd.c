// Many characters at once, which move on every thread.
#include "course.h"
#include "support/allocations.h"

static atomic_size_t allocations;

TERN_SYSTEM(mill_about, write(TernCharacter, character), random(random))
{
    wander(character, random);
}

static Course crowd(int threads)
{
    const Course c = course_open(tern_vec3(0, 0, 0), threads);
    tern_add_system(c.app, mill_about);
    course_clutter(&c, 7);
    for (int i = 0; i < 36; i++) {
        const int row = i / 6;
        const TernVec3 place = {(float)(i % 6) - 2.5f, 3.5f, (float)row - 2.5f};
        const TernEntity one = tern_spawn(c.world, (TernTransform, .position = place), (TernCharacter));
        tern_spawn(c.world, (TernFollow, .target = one));
        tern_spawn(c.world, (TernTransform, .position = {place.x, 2.8f, place.z}),
                   (TernCollider, .size = {0.5f, 0.5f, 0.5f}, .mass = 10), (TernBody));
    }
    return c;
}

TEST(a_crowd_has_one_hash_on_any_number_of_threads_and_after_a_restore)
{
    const Course first = crowd(1);
    TernSnapshot *middle = tern_snapshot_create();
    course_run(&first, 50);
    tern_snapshot_take(middle, first.world);
    const uint64_t halfway = tern_world_hash(first.world);
    course_run(&first, 30);
    const uint64_t hash = tern_world_hash(first.world);
    assert_true(hash != halfway);

    const Course second = crowd(3);
    course_run(&second, 80);
    assert_true(tern_world_hash(second.world) == hash);
    assert_true(tern_app_restore(second.app, middle));
    assert_true(tern_world_hash(second.world) == halfway);
    course_run(&second, 30);
    assert_true(tern_world_hash(second.world) == hash || !tern_physics_library().exact_restore);
    tern_snapshot_destroy(middle);
    tern_app_destroy(first.app);
    tern_app_destroy(second.app);
}

TEST(walking_and_following_allocate_nothing)
{
    const Course c = course_open(tern_vec3(0, 0, 0), 1);
    tern_add_system(c.app, mill_about);
    course_clutter(&c, 7);
    hero(&c)->crouch_height = hero(&c)->height; // A new height makes a new shape.
    tern_spawn(c.world, (TernFollow, .target = c.hero));
    course_run(&c, 200);
    const size_t before = allocations;
    course_run(&c, 200);
    assert_int_equal(allocations - before, 0);
    tern_app_destroy(c.app);
}

int main(void)
{
    count_allocations(&allocations);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_has_one_hash_on_any_number_of_threads_and_after_a_restore),
        cmocka_unit_test(walking_and_following_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
