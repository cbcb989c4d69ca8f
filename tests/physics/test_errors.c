// What is not valid is named once and left out, and the rest goes on.
#include "rig.h"

static void expect_left_out(TernEntity entity, const char *part)
{
    const TernEntity witness = add_ball(50, 0, 0);
    run(3);
    expect_complaint(entity, part);
    assert_near(velocity(witness).y, -3 * G * DT, 1e-4);
    tern_despawn(rig.world, witness);
}

TEST(a_body_that_is_no_number_waits_to_be_mended)
{
    const TernEntity box = add_box(0, 0, 0);
    run(1);
    transform(box)->position.x = NAN;
    expect_left_out(box, "its transform is not a number");
    assert_true(tern_entity_is_null(tern_body_info(rig.world, box).entity));
    transform(box)->position.x = 0;
    body(box)->velocity.y = INFINITY;
    expect_left_out(box, "its velocity is not a number");
    *body(box) = TERN_VALUE(TernBody, .damping = -1);
    expect_left_out(box, "its damping is -1");
    *body(box) = TERN_VALUE(TernBody, .locks = 63);
    expect_left_out(box, "make it TERN_MOTION_STATIC");
    *body(box) = TERN_VALUE(TernBody, .motion = (TernMotion)7);
    expect_left_out(box, "its motion, 7,");
    *body(box) = TERN_VALUE(TernBody);
    const TernEntity parent = tern_spawn(rig.world, (TernTransform, .scale = {1, NAN, 1}));
    tern_set_parent(rig.world, box, parent);
    expect_left_out(box, "a transform above it");
    transform(parent)->scale.y = 1;
    run(6);
    assert_near(velocity(box).y, -6 * G * DT, 1e-4);
}

TEST(a_body_without_its_transform_is_absent)
{
    const TernEntity box = add_box(0, 0, 0);
    run(3);
    tern_remove(rig.world, box, TernTransform);
    run(3);
    assert_true(tern_entity_is_null(tern_body_info(rig.world, box).entity));
    tern_set(rig.world, box, (TernTransform));
    run(3);
    assert_near(velocity(box).y, -6 * G * DT, 1e-4);
}

TEST(a_body_with_only_faulty_colliders_waits_where_it_is)
{
    const TernEntity box = add_box(0, 5, 0);
    transform(box)->scale.x = 0;
    expect_left_out(box, "its scale, or one above it, is zero");
    assert_vec3(position(box), 0, 5, 0, 0);
    transform(box)->scale.x = 1;
    run(3);
    assert_near(velocity(box).y, -3 * G * DT, 1e-4);

    for (int despawns = 0; despawns < 2; despawns++) {
        const TernEntity top = tern_spawn(rig.world, (TernBody));
        const TernEntity part = tern_spawn(rig.world, (TernParent, .entity = top), (TernCollider, .bounce = 2));
        expect_left_out(part, "its bounce is 2");
        assert_near(velocity(top).y, 0, 0);
        if (despawns) {
            tern_despawn(rig.world, part);
        } else {
            tern_set_parent(rig.world, part, (TernEntity){0, 0});
        }
        run(3);
        assert_near(velocity(top).y, -3 * G * DT, 1e-4);
    }
}

TEST(a_body_under_a_scale_of_zero_keeps_its_place)
{
    const TernEntity parent = tern_spawn(rig.world, (TernTransform, .scale = {0, 0, 0}));
    const TernEntity child =
        tern_spawn(rig.world, (TernTransform, .position = {1, 2, 3}), (TernParent, .entity = parent), (TernBody));
    expect_left_out(child, "a scale above it is zero");
    assert_vec3(transform(child)->position, 1, 2, 3, 0);
}

TEST(one_transform_is_disabled_as_another_is_enabled)
{
    for (int dynamic = 0; dynamic < 2; dynamic++) {
        const TernEntity pair[] = {dynamic ? add_box(0, 9, 0) : add_floor(), dynamic ? add_box(5, 9, 0) : add_floor()};
        for (int turn = 0; turn < 3; turn++) {
            const TernEntity on = pair[turn % 2], off = pair[1 - turn % 2];
            tern_enable(rig.world, on, TernTransform);
            tern_disable(rig.world, off, TernTransform);
            run(1);
            assert_entity(tern_body_info(rig.world, on).entity, on);
            assert_true(tern_entity_is_null(tern_body_info(rig.world, off).entity));
        }
        tern_enable(rig.world, pair[1], TernTransform);
        run(1);
        assert_entity(tern_body_info(rig.world, pair[1]).entity, pair[1]);
    }
}

TEST(a_collider_follows_a_transform_above_it_that_is_disabled_or_removed)
{
    const TernEntity parent = tern_spawn(rig.world, (TernTransform));
    const TernEntity child = tern_spawn(rig.world, (TernParent, .entity = parent), (TernCollider));
    run(1);
    tern_disable(rig.world, parent, TernTransform);
    transform(parent)->position.x = 4;
    run(1);
    assert_near(tern_body_info(rig.world, child).center.x, 4, 0);
    tern_remove(rig.world, parent, TernTransform);
    run(1);
    assert_near(tern_body_info(rig.world, child).center.x, 0, 0);
}

TEST(pushes_that_are_no_numbers_are_ignored)
{
    const TernEntity box = add_box(0, 0, 0);
    body(box)->force.x = NAN;
    expect_left_out(box, "the force on");
    tern_apply_impulse(rig.world, box, tern_vec3(0, NAN, 0));
    expect_left_out(box, "a push on");
    assert_vec3(velocity(box), 0, -6 * G * DT, 0, 1e-4);
}

TEST(each_faulty_collider_says_why)
{
    const TernVec3 flat[] = {{0, 0, 0}, {1, 0, 1}, {0, 1, 0}, {1, 1, 1}};
    const float heights[] = {0, 0, 0, NAN};
    const uint32_t corners[] = {0, 1, 4};
    TernWorld *world = rig.world;
    const struct {
        TernCollider collider;
        bool dynamic;
        const char *part;
    } cases[] = {
        {TERN_VALUE(TernCollider, .size = {1, 0, 1}), true, "its size.y is 0"},
        {TERN_VALUE(TernCollider, .shape = TERN_SHAPE_SPHERE, .radius = NAN), false, "its radius is"},
        {TERN_VALUE(TernCollider, .shape = TERN_SHAPE_CAPSULE, .length = -1), false, "its length is -1"},
        {TERN_VALUE(TernCollider, .shape = (TernShape)40), false, "its shape, 40,"},
        {TERN_VALUE(TernCollider, .offset = {NAN, 0, 0}), false, "its offset"},
        {TERN_VALUE(TernCollider, .friction = -1), false, "its friction is -1"},
        {TERN_VALUE(TernCollider, .bounce = 2), false, "its bounce is 2"},
        {TERN_VALUE(TernCollider, .density = 0), true, "its density gives it 0 kg"},
        {TERN_VALUE(TernCollider, .mass = -2), true, "its mass gives it -2 kg"},
        {TERN_VALUE(TernCollider, .shape = TERN_SHAPE_HULL), true, "at least 4 points"},
        {TERN_VALUE(TernCollider, .shape = TERN_SHAPE_HULL, .points = tern_list_of(world, TernVec3, flat, 4)), true,
         "its hull is flat"},
        {TERN_VALUE(TernCollider, .shape = TERN_SHAPE_MESH), false, "needs an asset"},
        {TERN_VALUE(TernCollider, .shape = TERN_SHAPE_MESH, .indices = tern_list_of(world, uint32_t, corners, 2)),
         false, "its 2 indices do not make whole triangles"},
        {TERN_VALUE(TernCollider, .shape = TERN_SHAPE_MESH, .points = tern_list_of(world, TernVec3, flat, 4),
                    .indices = tern_list_of(world, uint32_t, corners, 3)),
         false, "its index 2 is 4, but it has 4 points"},
        {TERN_VALUE(TernCollider, .shape = TERN_SHAPE_MESH, .asset = TERN_CUBE), true, "use TERN_SHAPE_HULL"},
        {TERN_VALUE(TernCollider, .asset = tern_asset(world, "nowhere.glb")), false, "nowhere.glb"},
        {TERN_VALUE(TernCollider, .asset = TERN_CONE, .nodes = tern_string(world, "door")), false,
         "begins with \"door\""},
        {TERN_VALUE(TernCollider, .shape = TERN_SHAPE_HEIGHTS, .columns = 3,
                    .heights = tern_list_of(world, float, heights, 4)),
         false, "4 heights do not make"},
        {TERN_VALUE(TernCollider, .shape = TERN_SHAPE_HEIGHTS, .columns = 2,
                    .heights = tern_list_of(world, float, heights, 4)),
         false, "its point 3 is not a number"},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        const TernEntity entity = tern_spawn(world, copy(TernCollider, cases[i].collider));
        if (cases[i].dynamic) {
            tern_set(world, entity, (TernBody));
        }
        expect_left_out(entity, cases[i].part);
        tern_despawn(world, entity);
    }
    const TernEntity shrunk = tern_spawn(world, (TernTransform, .scale = {1, 0, 1}), (TernCollider));
    expect_left_out(shrunk, "its scale, or one above it, is zero");
    transform(shrunk)->scale.y = 1;
    run(1);
    assert_entity(tern_body_info(world, shrunk).entity, shrunk);
}

TEST(each_faulty_joint_says_why)
{
    const TernEntity box = add_box(0, 0, 0);
    tern_set(rig.world, box, (TernJoint, .axis = {0, 0, 0}));
    expect_left_out(box, "its axis is zero");
    tern_set(rig.world, box, (TernJoint, .kind = TERN_JOINT_HINGE, .limited = true, .min = -45, .max = 45));
    expect_left_out(box, "-45 and 45, and must be in order and within pi radians");
    tern_set(rig.world, box, (TernJoint, .kind = TERN_JOINT_SLIDER, .motor = TERN_MOTOR_VELOCITY, .motor_target = NAN));
    expect_left_out(box, "motor_target");
    tern_set(rig.world, box, (TernJoint, .break_torque = NAN));
    expect_left_out(box, "its break_torque");
    assert_near(velocity(box).y, -12 * G * DT, 1e-4);
}

TEST(a_faulty_query_finds_nothing)
{
    add_floor();
    run(1);
    assert_false(tern_cast_ray(rig.world, (TernRay){{0, NAN, 0}, {0, -1, 0}}, 5, NULL, NULL));
    assert_error_contains("cannot cast the ray");
    assert_false(tern_cast_ray(rig.world, (TernRay){{0, -0.5f, 0}, {0, 0, 0}}, 5, NULL, NULL));
    assert_false(tern_cast_ray(rig.world, (TernRay){{0, 1, 0}, {0, -1, 0}}, NAN, NULL, NULL));
    assert_int_equal(tern_overlap(rig.world, &(TernVolume){.shape = TERN_SHAPE_SPHERE}, NULL, &(TernHit){0}, 1), 0);
    assert_error_contains("its radius is 0");
    assert_false(tern_cast_shape(rig.world, &(TernVolume){.size = {1, 1, 1}}, tern_vec3(0, -INFINITY, 0), NULL, NULL));
    assert_error_contains("motion");
}

static void expect_stop(TernPhysics settings, const char *part)
{
    reopen((TernAppDesc){0});
    tern_set_resource(rig.world, copy(TernPhysics, settings));
    add_floor();
    for (int i = 0; i < 400; i++) {
        const int row = i / 20;
        add_box(2 * (float)(i % 20), 0.5f, 2 * (float)row);
    }
    assert_false(tern_app_step(rig.app));
    assert_error_contains(part);
    assert_false(tern_app_running(rig.app));
}

// Fault 10.
TEST(a_limit_is_named_and_stops_the_app)
{
    expect_stop(TERN_VALUE(TernPhysics, .max_contacts = 64),
                "more than 64 contacts at once; raise TernPhysics.max_contacts");
    expect_stop(TERN_VALUE(TernPhysics, .max_contacts = 399), "TernPhysics.max_contacts");
    expect_stop(TERN_VALUE(TernPhysics, .max_bodies = 400), "there are 400 bodies; raise TernPhysics.max_bodies");
    expect_stop(TERN_VALUE(TernPhysics, .substeps = 0), "TernPhysics.substeps is 0, and must be from 1 to 64");
    expect_stop(TERN_VALUE(TernPhysics, .gravity = {0, NAN, 0}), "TernPhysics.gravity");
}

TEST(raising_a_limit_keeps_every_body)
{
    tern_set_resource(rig.world, (TernPhysics, .max_bodies = 2));
    add_floor();
    const TernEntity ball = add_ball(0, 50, 0);
    run(30);
    tern_set_resource(rig.world, (TernPhysics, .max_bodies = 3));
    const TernEntity box = add_box(5, 0.5f, 0);
    run(30);
    assert_near(velocity(ball).y, -G, 1e-3);
    assert_near(position(box).y, 0.5, 0.03);
}

int run_error_tests(void)
{
    const struct CMUnitTest tests[] = {
        physics_test(a_body_that_is_no_number_waits_to_be_mended),
        physics_test(a_body_without_its_transform_is_absent),
        physics_test(a_body_with_only_faulty_colliders_waits_where_it_is),
        physics_test(a_body_under_a_scale_of_zero_keeps_its_place),
        physics_test(one_transform_is_disabled_as_another_is_enabled),
        physics_test(a_collider_follows_a_transform_above_it_that_is_disabled_or_removed),
        physics_test(pushes_that_are_no_numbers_are_ignored),
        physics_test(each_faulty_collider_says_why),
        physics_test(each_faulty_joint_says_why),
        physics_test(a_faulty_query_finds_nothing),
        physics_test(a_limit_is_named_and_stops_the_app),
        physics_test(raising_a_limit_keeps_every_body),
    };
    return cmocka_run_group_tests_name("errors", tests, NULL, NULL);
}
