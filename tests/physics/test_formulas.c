// Motion and mass against the formulas of a textbook.
#include "rig.h"

// The solvers add gravity and then move, which after n steps has fallen g dt² n (n + 1) / 2.
TEST(free_fall)
{
    for (uint32_t substeps = 1; substeps <= 4; substeps *= 4) {
        reopen((TernAppDesc){0});
        tern_set_resource(rig.world, (TernPhysics, .substeps = substeps));
        const TernEntity ball = add_ball(0, 100, 0), bare = tern_spawn(rig.world, (TernBody));
        run(120);
        const double fallen = G * 2 * (2 + DT / substeps) / 2;
        assert_vec3(position(ball), 0, 100 - fallen, 0, 2e-3);
        assert_near(position(bare).y, -fallen, 2e-3);
        assert_near(velocity(ball).y, -G * 2, 1e-3);
    }
}

TEST(gravity_and_damping_of_one_body)
{
    const TernEntity light = add_ball(0, 0, 0), sideways = add_ball(5, 0, 0), damped = add_ball(-5, 0, 0);
    body(light)->gravity_scale = 0.25f;
    *body(sideways) = TERN_VALUE(TernBody, .gravity = {2, 0, 0}, .gravity_scale = 0);
    *body(damped) = TERN_VALUE(TernBody, .velocity = {0, 0, 10}, .angular_velocity = {0, 4, 0}, .gravity_scale = 0,
                               .damping = 0.5f, .angular_damping = 1);
    run(60);
    assert_vec3(velocity(light), 0, -G / 4, 0, 1e-3);
    assert_vec3(velocity(sideways), 2, 0, 0, 1e-3);
    assert_near(velocity(damped).z, 10 * exp(-0.5), 0.02);
    assert_near(body(damped)->angular_velocity.y, 4 * exp(-1), 0.02);
}

TEST(a_bounce_reaches_the_square_of_its_share)
{
    tern_set_resource(rig.world, (TernPhysics, .substeps = 4));
    add_floor();
    const TernEntity ball = add_ball(0, 5.5f, 0);
    collider(ball)->bounce = 0.8f;
    run(70);
    float highest = 0;
    for (int i = 0; i < 70; i++) {
        run(1);
        highest = tern_max(highest, position(ball).y - 0.5f);
    }
    assert_near(highest, 5 * 0.8 * 0.8, 0.08);
    assert_near(rig.contacts.items[0].speed, sqrt(2 * G * 5), 0.1);
}

TEST(a_pendulum_has_its_period)
{
    const double length = 2, swing = 0.1;
    const TernEntity bob = add_ball(0, 0, 0);
    *transform(bob) =
        TERN_VALUE(TernTransform, .position = {(float)(length * sin(swing)), (float)(-length * cos(swing)), 0},
                   .rotation = tern_quat_from_axis_angle(tern_vec3(0, 0, 1), (float)swing));
    *body(bob) = TERN_VALUE(TernBody, .angular_damping = 0, .never_sleeps = true);
    tern_set(rig.world, bob, (TernJoint, .kind = TERN_JOINT_HINGE, .anchor = {0, (float)length, 0}, .axis = {0, 0, 1}));
    double crossings[8], last = position(bob).x;
    for (int tick = 1, found = 0; found < 7; tick++) {
        assert_true(tick < 700);
        run(1);
        const double x = position(bob).x;
        if (x * last < 0) {
            crossings[found++] = (tick - x / (x - last)) * DT;
        }
        last = x;
    }
    const double reach = length + 0.4 * 0.5 * 0.5 / length; // A ball's own inertia is 2/5 m r².
    assert_near((crossings[6] - crossings[0]) / 3, 2 * PI * sqrt(reach / G) * (1 + swing * swing / 16), 0.005);
}

static double speed_down_slope(float angle, float friction, TernShape shape)
{
    reopen((TernAppDesc){0});
    const TernQuat tilt = tern_quat_from_axis_angle(tern_vec3(0, 0, 1), angle);
    tern_spawn(rig.world, (TernTransform, .rotation = tilt), (TernCollider, .size = {100, 1, 10}, .friction = 1));
    const TernEntity slider =
        tern_spawn(rig.world, (TernTransform, .position = tern_quat_rotate(tilt, tern_vec3(0, 1, 0)), .rotation = tilt),
                   (TernBody, .angular_damping = 0), (TernCollider, .shape = shape, .friction = friction * friction));
    run(120);
    return tern_vec3_length(velocity(slider));
}

TEST(sliding_and_rolling_on_a_slope)
{
    assert_near(speed_down_slope(0.5f, 0.3f, TERN_SHAPE_BOX), 2 * G * (sin(0.5) - 0.3 * cos(0.5)), 0.05);
    assert_near(speed_down_slope(0.5f, 0, TERN_SHAPE_BOX), 2 * G * sin(0.5), 0.05);
    assert_near(speed_down_slope(0.25f, 0.3f, TERN_SHAPE_BOX), 0, 0.01);
    assert_near(speed_down_slope(0.25f, 1, TERN_SHAPE_SPHERE), 2 * G * sin(0.25) * 5 / 7, 0.05);
}

TEST(a_collision_keeps_momentum)
{
    without_gravity();
    const TernEntity a = add_ball(-2, 0, 0), b = add_ball(0, 0, 0), c = add_box(-2, 5.3f, 0), d = add_box(0, 5, 0.2f);
    collider(a)->mass = collider(c)->mass = 3;
    collider(b)->mass = collider(d)->mass = 1;
    collider(a)->bounce = 1;
    body(a)->velocity = body(c)->velocity = tern_vec3(4, 0, 0);
    run(60);
    assert_vec3(velocity(a), 4 * (3.0 - 1) / (3 + 1), 0, 0, 1e-2);
    assert_vec3(velocity(b), 4 * 2 * 3.0 / (3 + 1), 0, 0, 1e-2);
    assert_true(velocity(d).x > 1);
    assert_vec3(tern_vec3_add_scaled(velocity(d), velocity(c), 3), 12, 0, 0, 1e-3);
}

TEST(forces_and_impulses_at_a_point)
{
    without_gravity();
    const TernEntity struck = add_box(0, 0, 0), pushed = add_box(0, 5, 0), twisted = add_box(0, 10, 0);
    const TernEntity all[] = {struck, pushed, twisted};
    for (size_t i = 0; i < TERN_COUNT(all); i++) {
        collider(all[i])->mass = 6; // So its inertia is 1.
        body(all[i])->angular_damping = 0;
    }
    assert_ok(tern_app_start(rig.app));
    tern_apply_impulse_at(rig.world, struck, tern_vec3(3, 0, 0), tern_vec3(0, 0.5f, 0));
    tern_apply_force_at(rig.world, pushed, tern_vec3(180, 0, 0), tern_vec3(0, 5.5f, 0));
    body(twisted)->force = tern_vec3(180, 0, 0);
    body(twisted)->torque = tern_vec3(0, 0, -90);
    run(3);
    for (size_t i = 0; i < TERN_COUNT(all); i++) {
        assert_vec3(velocity(all[i]), 0.5, 0, 0, 1e-4);
        assert_vec3(body(all[i])->angular_velocity, 0, 0, -1.5, 1e-3);
    }
    const TernVec3 top = tern_vec3_add(position(struck), tern_vec3(0, 1, 0));
    assert_vec3(tern_body_velocity_at(rig.world, struck, top), 2, 0, 0, 1e-3);
}

static void check_mass(TernCollider shape, TernVec3 scale, double mass, double x, double y, double z, double share)
{
    const TernEntity entity =
        tern_spawn(rig.world, (TernTransform, .scale = scale), (TernBody), copy(TernCollider, shape));
    run(1);
    const TernBodyInfo info = tern_body_info(rig.world, entity);
    assert_near(info.mass / mass, 1, share);
    assert_vec3(tern_vec3(info.inertia[0].x / (float)x, info.inertia[1].y / (float)y, info.inertia[2].z / (float)z),
                info.mass, info.mass, info.mass, share * mass);
    tern_despawn(rig.world, entity);
}

TEST(each_shape_has_its_mass_and_inertia)
{
    const TernVec3 one = {1, 1, 1}, uneven = {1, 2, 3};
    check_mass(TERN_VALUE(TernCollider), uneven, 6000, 13.0 / 12, 10.0 / 12, 5.0 / 12, 1e-4);
    const TernCollider ball = TERN_VALUE(TernCollider, .shape = TERN_SHAPE_SPHERE, .radius = 1, .density = 3);
    check_mass(ball, one, 4 * PI, 0.4, 0.4, 0.4, 1e-4);
    check_mass(ball, uneven, 24 * PI, 13.0 / 5, 10.0 / 5, 5.0 / 5, 0.03);
    check_mass(TERN_VALUE(TernCollider, .shape = TERN_SHAPE_CYLINDER, .radius = 1, .length = 2, .density = 1), one,
               2 * PI, 7.0 / 12, 0.5, 7.0 / 12, 1e-4);
    // Of a capsule with r = 1 and a straight part of 2, the tube is 3/5 and the caps are 2/5.
    const double across = 0.6 * 7 / 12 + 0.4 * (0.4 + 1 + 0.75);
    check_mass(TERN_VALUE(TernCollider, .shape = TERN_SHAPE_CAPSULE, .radius = 1, .length = 2, .density = 3), one,
               10 * PI, across, 0.6 * 0.5 + 0.4 * 0.4, across, 1e-4);
    // A cone: 3/10 r² about its axis, and 3/20 r² + 3/80 h² across.
    check_mass(TERN_VALUE(TernCollider, .asset = TERN_CONE, .density = 12), one, PI, 0.075, 0.075, 0.075, 0.01);
}

TEST(children_add_up_by_the_parallel_axis_rule)
{
    without_gravity();
    const TernEntity parent = tern_spawn(rig.world, (TernBody), (TernCollider, .mass = 6));
    const TernEntity arm =
        tern_spawn(rig.world, (TernTransform, .position = {4, 0, 0}), (TernParent, .entity = parent));
    const TernEntity hand = tern_spawn(rig.world, (TernTransform, .position = {0, 8, 0}), (TernCollider, .mass = 2),
                                       (TernParent, .entity = arm));
    run(1);
    const TernBodyInfo info = tern_body_info(rig.world, hand);
    const double own = 8.0 / 6, reduced = 6.0 * 2 / 8;
    assert_entity(info.entity, parent);
    assert_near(info.mass, 8, 1e-5);
    assert_vec3(info.center, 1, 2, 0, 1e-5);
    assert_vec3(info.inertia[0], own + reduced * 64, -reduced * 32, 0, 1e-3);
    assert_vec3(info.inertia[1], -reduced * 32, own + reduced * 16, 0, 1e-3);
    assert_vec3(info.inertia[2], 0, 0, own + reduced * 80, 1e-3);

    body(parent)->angular_velocity = tern_vec3(0, 0, 2);
    run(30);
    assert_vec3(tern_body_info(rig.world, parent).center, 1, 2, 0, 1e-4);
    assert_near(tern_vec3_distance(position(parent), info.center), sqrt(5), 1e-4);
    assert_true(position(parent).x > 1);

    tern_despawn(rig.world, arm);
    run(1);
    assert_near(tern_body_info(rig.world, parent).mass, 6, 1e-5);
}

static TernVec3 angular_momentum(TernEntity entity)
{
    const TernBodyInfo info = tern_body_info(rig.world, entity);
    const TernQuat turn = transform(entity)->rotation;
    const TernVec3 spin = tern_quat_rotate(tern_quat_inverse(turn), info.angular_velocity);
    return tern_quat_rotate(turn, tern_vec3(tern_vec3_dot(info.inertia[0], spin), tern_vec3_dot(info.inertia[1], spin),
                                            tern_vec3_dot(info.inertia[2], spin)));
}

TEST(a_gyroscopic_body_keeps_its_angular_momentum)
{
    tern_set_resource(rig.world, (TernPhysics, .gravity = {0, 0, 0}, .substeps = 4));
    const TernEntity brick =
        tern_spawn(rig.world, (TernBody, .angular_velocity = {1, 1, 0}, .angular_damping = 0, .gyroscopic = true),
                   (TernCollider, .size = {1, 2, 3}, .mass = 12));
    run(120);
    assert_vec3(angular_momentum(brick), 13, 10, 0, 0.1);
    assert_true(tern_vec3_distance(body(brick)->angular_velocity, tern_vec3(1, 1, 0)) > 0.1f);
}

int run_formula_tests(void)
{
    const struct CMUnitTest tests[] = {
        physics_test(free_fall),
        physics_test(gravity_and_damping_of_one_body),
        physics_test(a_bounce_reaches_the_square_of_its_share),
        physics_test(a_pendulum_has_its_period),
        physics_test(sliding_and_rolling_on_a_slope),
        physics_test(a_collision_keeps_momentum),
        physics_test(forces_and_impulses_at_a_point),
        physics_test(each_shape_has_its_mass_and_inertia),
        physics_test(children_add_up_by_the_parallel_axis_rule),
        physics_test(a_gyroscopic_body_keeps_its_angular_momentum),
    };
    return cmocka_run_group_tests_name("formulas", tests, NULL, NULL);
}
