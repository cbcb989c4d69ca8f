#include "rig.h"

static TernJoint *joint(TernEntity entity)
{
    return tern_edit(rig.world, entity, TernJoint);
}

// Of 6 kg, so that its inertia is 1.
static TernEntity add_light_box(float x, float y, float z)
{
    const TernEntity box = add_box(x, y, z);
    collider(box)->mass = 6;
    body(box)->angular_damping = 0;
    return box;
}

TEST(a_fixed_joint_bears_weight_and_moment_until_it_breaks)
{
    const TernEntity box = add_light_box(10, 0, 0);
    body(box)->never_sleeps = true;
    const TernEntity weld = tern_spawn(rig.world, (TernJoint, .body = box, .anchor = {-0.5f, 0, 0}, .break_force = 70));
    run(60);
    assert_vec3(position(box), 10, 0, 0, 2e-3);
    assert_near(joint(weld)->force, 6 * G, 0.3);
    assert_near(joint(weld)->torque, 6 * G * 0.5, 0.3);
    assert_int_equal(rig.breaks.count, 0);

    body(box)->force.y = -30;
    run(31);
    assert_true(joint(weld)->broken);
    assert_int_equal(rig.breaks.count, 1);
    assert_entity(rig.breaks.items[0].joint, weld);
    assert_entity(rig.breaks.items[0].body, box);
    assert_near(velocity(box).y, -G / 2, 0.05);
}

TEST(torque_breaks_too)
{
    const TernEntity weak = add_light_box(0, 0, 0), strong = add_light_box(5, 0, 0);
    tern_set(rig.world, weak, (TernJoint, .anchor = {-0.5f, 0, 0}, .break_torque = 25));
    tern_set(rig.world, strong, (TernJoint, .anchor = {-0.5f, 0, 0}, .break_torque = 40));
    run(20);
    assert_true(joint(weak)->broken && !joint(strong)->broken);
}

TEST(a_hinge_has_motors_and_limits)
{
    without_gravity();
    const TernEntity frame =
        tern_spawn(rig.world, (TernTransform, .rotation = tern_quat_from_euler(tern_vec3(1, 2, 3))), (TernCollider));
    const TernEntity door = add_light_box(0, 0, 0);
    tern_set(rig.world, door,
             (TernJoint, .kind = TERN_JOINT_HINGE, .other = frame, .motor = TERN_MOTOR_VELOCITY, .motor_target = 1,
              .motor_strength = 0.5f));
    run(60);
    assert_vec3(body(door)->angular_velocity, 0, 0.5, 0, 0.01);
    assert_near(joint(door)->position, 0.25 * (1 + DT), 0.01);
    joint(door)->motor_strength = 0;
    run(30);
    assert_vec3(body(door)->angular_velocity, 0, 1, 0, 0.01);
    joint(door)->limited = true;
    joint(door)->min = -0.5f;
    joint(door)->max = 1;
    joint(door)->motor_strength = 5;
    run(60);
    assert_near(joint(door)->position, 1, 0.02);
    joint(door)->motor = TERN_MOTOR_POSITION;
    joint(door)->motor_target = -0.3f;
    joint(door)->motor_strength = 0;
    run(60);
    assert_near(joint(door)->position, -0.3, 0.005);
    assert_vec3(tern_transform_right(transform(door)), cos(0.3), 0, sin(0.3), 0.005);
    assert_int_equal(rig.contacts.count, 0);
}

TEST(a_hinge_at_a_limit_of_half_a_turn_says_so)
{
    for (int way = -1; way < 2; way += 2) {
        const float limit = (float)way * TERN_PI;
        const TernEntity hinge =
            tern_spawn(rig.world, (TernJoint, .kind = TERN_JOINT_HINGE, .body = add_box(limit, 0, 0), .limited = true,
                                   .min = tern_min(limit, 0), .max = tern_max(limit, 0), .motor = TERN_MOTOR_VELOCITY,
                                   .motor_target = limit, .motor_strength = 2000));
        run(120);
        assert_near(tern_get(rig.world, hinge, TernJoint)->position, limit, 0.02);
    }
}

TEST(what_is_disabled_shifts_with_the_origin)
{
    const TernEntity box = add_box(0, 0, 0), weld = tern_spawn(rig.world, (TernJoint, .body = box));
    run(1);
    tern_disable(rig.world, weld, TernJoint);
    tern_disable(rig.world, box, TernTransform);
    tern_shift_origin(rig.world, tern_vec3(50, 0, 0), tern_vec3(0, 0, 0));
    tern_enable(rig.world, weld, TernJoint);
    tern_enable(rig.world, box, TernTransform);
    run(10);
    assert_vec3(position(box), -50, 0, 0, 0.01);
}

TEST(a_slider_runs_down_its_axis_to_its_limit)
{
    const TernEntity box = add_light_box(0, 0, 0);
    tern_set(rig.world, box,
             (TernJoint, .kind = TERN_JOINT_SLIDER, .axis = {4, 3, 0}, .limited = true, .min = -2, .max = 1));
    run(30);
    assert_vec3(velocity(box), -0.8 * 0.6 * G / 2, -0.6 * 0.6 * G / 2, 0, 0.01);
    run(60);
    assert_near(joint(box)->position, -2, 0.02);
    assert_vec3(position(box), -1.6, -1.2, 0, 0.02);
    joint(box)->motor = TERN_MOTOR_VELOCITY;
    joint(box)->motor_target = 1;
    run(60);
    assert_near(joint(box)->position, -1, 0.03);
    joint(box)->motor = TERN_MOTOR_POSITION;
    joint(box)->motor_target = 0.5f;
    run(60);
    assert_near(joint(box)->position, 0.5, 0.01);
}

TEST(limits_need_not_hold_the_start)
{
    without_gravity();
    const TernEntity door = add_light_box(0, 0, 0), drawer = add_light_box(5, 0, 0);
    tern_set(rig.world, door, (TernJoint, .kind = TERN_JOINT_HINGE, .limited = true, .min = 0.5f, .max = 0.6f));
    tern_set(rig.world, drawer, (TernJoint, .kind = TERN_JOINT_SLIDER, .limited = true, .min = -0.5f, .max = -0.5f));
    run(60);
    assert_near(joint(door)->position, 0.55, 0.06);
    assert_near(joint(drawer)->position, -0.5, 0.01);
}

TEST(a_ball_joint_swings_within_its_cone)
{
    tern_set_resource(rig.world, (TernPhysics, .gravity = {5, 0, 5}));
    const TernEntity bob = add_light_box(0, -1, 0);
    tern_set(rig.world, bob, (TernJoint, .kind = TERN_JOINT_BALL, .anchor = {0, 1, 0}, .limited = true, .max = 0.5f));
    run(120);
    assert_near(joint(bob)->position, 0.5, 0.02);
    assert_vec3(position(bob), sin(0.5) * sqrt(0.5), -cos(0.5), sin(0.5) * sqrt(0.5), 0.02);
}

TEST(a_distance_joint_is_a_rod_or_a_rope)
{
    const TernEntity rod = add_light_box(0, 3, 0), rope = add_light_box(9, 0, 0);
    tern_set(rig.world, rod, (TernJoint, .kind = TERN_JOINT_DISTANCE));
    tern_set(rig.world, rope,
             (TernJoint, .kind = TERN_JOINT_DISTANCE, .other_anchor = {9, 1, 0}, .limited = true, .max = 4));
    run(30);
    assert_near(velocity(rope).y, -G / 2, 1e-3);
    run(40);
    assert_vec3(position(rod), 0, 3, 0, 0.01);
    assert_vec3(position(rope), 9, -3, 0, 0.02);
    assert_near(joint(rope)->position, 4, 0.02);
    assert_near(joint(rope)->force, 6 * G, 0.5);
}

TEST(joined_bodies_move_as_one_and_collide_if_asked)
{
    without_gravity();
    const TernEntity a = add_light_box(0, 0, 0), b = add_light_box(2, 0, 0);
    transform(b)->scale = tern_vec3(1, 2, 0.5f);
    body(a)->velocity.x = 4;
    const TernEntity slide =
        tern_spawn(rig.world, (TernJoint, .kind = TERN_JOINT_SLIDER, .body = a, .other = b, .axis = {1, 0, 0}));
    run(60);
    assert_vec3(position(a), 4, 0, 0, 1e-3);
    joint(slide)->collides = true;
    body(a)->velocity.x = -4;
    run(30);
    assert_near(velocity(b).x, -2, 0.01);
    *joint(slide) = TERN_VALUE(TernJoint, .body = a, .other = b);
    body(a)->velocity.x = 6;
    run(2);
    assert_vec3(velocity(b), 2, 0, 0, 0.01);
    tern_despawn(rig.world, a);
    run(2);
    assert_vec3(velocity(b), 2, 0, 0, 0.01);
}

TEST(a_kinematic_body_drags_a_sleeper_along)
{
    const TernEntity crane = tern_spawn(rig.world, (TernBody, .motion = TERN_MOTION_KINEMATIC));
    const TernEntity load = add_light_box(0, -3, 0);
    tern_set(rig.world, load, (TernJoint, .kind = TERN_JOINT_DISTANCE, .other = crane));
    run(60);
    assert_true(body(load)->asleep);
    body(crane)->velocity.y = 1;
    run(60);
    assert_near(position(load).y, -2, 0.02);
}

int run_joint_tests(void)
{
    const struct CMUnitTest tests[] = {
        physics_test(a_fixed_joint_bears_weight_and_moment_until_it_breaks),
        physics_test(torque_breaks_too),
        physics_test(a_hinge_has_motors_and_limits),
        physics_test(a_hinge_at_a_limit_of_half_a_turn_says_so),
        physics_test(what_is_disabled_shifts_with_the_origin),
        physics_test(a_slider_runs_down_its_axis_to_its_limit),
        physics_test(limits_need_not_hold_the_start),
        physics_test(a_ball_joint_swings_within_its_cone),
        physics_test(a_distance_joint_is_a_rod_or_a_rope),
        physics_test(joined_bodies_move_as_one_and_collide_if_asked),
        physics_test(a_kinematic_body_drags_a_sleeper_along),
    };
    return cmocka_run_group_tests_name("joints", tests, NULL, NULL);
}
