// Sleep, kinematic bodies, layers, continuous collision and the origin.
#include "rig.h"

// Fault 15.
TEST(a_sleeper_falls_when_what_held_it_goes)
{
    for (int way = 0; way < 7; way++) {
        reopen((TernAppDesc){0});
        const TernEntity box = add_box(0, 0.5f, 0);
        TernEntity support = way < 5 ? add_floor() : tern_spawn(rig.world, (TernJoint, .body = box));
        if (way == 4) {
            support = add_box(0, 0.5f, 0);
            transform(box)->position.y = 1.5f;
        }
        run(90);
        assert_true(tern_get(rig.world, box, TernBody)->asleep);
        if (way == 1) {
            transform(support)->position.y = -10;
        } else if (way == 2) {
            tern_disable(rig.world, support, TernCollider);
        } else if (way == 3) {
            collider(support)->mask = 0;
        } else if (way == 6) {
            tern_edit(rig.world, support, TernJoint)->broken = true;
        } else {
            tern_despawn(rig.world, support);
        }
        run(2);
        assert_true(velocity(box).y < -0.9 * G * DT);
    }
}

TEST(writing_wakes_and_never_sleeps_holds)
{
    add_floor();
    const TernEntity pushed = add_box(0, 0.5f, 0), restless = add_box(3, 0.5f, 0), left = add_box(6, 0.5f, 0);
    const TernEntity hung =
        tern_spawn(rig.world, (TernTransform, .position = {9, 5, 0}), (TernBody, .asleep = true), (TernCollider));
    body(restless)->never_sleeps = true;
    run(60);
    assert_true(body(pushed)->asleep && body(left)->asleep && !body(restless)->asleep);
    assert_near(position(hung).y, 5, 0);
    body(pushed)->velocity.y = 5;
    run(1);
    assert_true(!body(pushed)->asleep && body(left)->asleep);
    assert_near(velocity(pushed).y, 5 - G * DT, 1e-3);
    tern_set_resource(rig.world, (TernPhysics, .gravity = {0, 6, 0}));
    run(10);
    assert_near(velocity(left).y, 1, 1e-3);
}

TEST(locks_hold_against_impulses)
{
    const TernEntity box = add_box(0, 0, 0);
    collider(box)->mass = 6;
    *body(box) = TERN_VALUE(TernBody, .locks = TERN_LOCK_Y | TERN_LOCK_TURN_X | TERN_LOCK_TURN_Z, .angular_damping = 0);
    assert_ok(tern_app_start(rig.app));
    tern_send(rig.world, (TernPush, .entity = box, .impulse = {6, 6, 6}, .angular_impulse = {1, 1, 1}));
    run(60);
    assert_vec3(position(box), 1, 0, 1, 1e-3);
    assert_vec3(body(box)->angular_velocity, 0, 1, 0, 1e-4);
}

TEST(a_kinematic_body_travels_drifts_and_teleports)
{
    const TernEntity lift =
        tern_spawn(rig.world, (TernTransform, .position = {0, -0.5f, 0}), (TernBody, .motion = TERN_MOTION_KINEMATIC),
                   (TernCollider, .size = {8, 1, 8}, .friction = 8));
    const TernEntity box = add_box(0, 0.5f, 0);
    run(60);
    assert_true(body(box)->asleep);
    for (int tick = 1; tick <= 60; tick++) {
        transform(lift)->position.x = (float)(tick * DT);
        run(1);
    }
    assert_vec3(tern_body_info(rig.world, lift).velocity, 1, 0, 0, 1e-3);
    assert_near(velocity(box).x, 1, 0.01);
    run(30);
    assert_vec3(tern_body_info(rig.world, lift).velocity, 0, 0, 0, 0);

    body(lift)->velocity.y = 0.5f;
    body(lift)->angular_velocity.y = 0.5f;
    run(60);
    assert_vec3(position(lift), 1, 0, 0, 1e-4);
    assert_near(tern_quat_angle(transform(lift)->rotation, tern_quat_identity()), 0.5, 1e-3);
    assert_near(position(box).y, 1, 0.03);
    assert_near(body(box)->angular_velocity.y, 0.5, 0.02);

    *body(lift) = TERN_VALUE(TernBody, .motion = TERN_MOTION_KINEMATIC, .teleport = true);
    transform(lift)->position.y = 50;
    run(1);
    assert_vec3(tern_body_info(rig.world, lift).center, 1, 50, 0, 1e-4);
    assert_near(velocity(box).y, 0.5 - G * DT, 0.02);
    assert_false(body(lift)->teleport);
}

TEST(layers_must_agree_both_ways)
{
    *collider(add_floor()) = TERN_VALUE(TernCollider, .size = {50, 1, 50}, .layers = 1, .mask = 2);
    const uint32_t layers[][2] = {{2, 1}, {6, 5}, {4, 1}, {2, 2}};
    TernEntity boxes[4];
    for (int i = 0; i < 4; i++) {
        boxes[i] = add_box(3 * (float)i, 0.5f, 0);
        collider(boxes[i])->layers = layers[i][0];
        collider(boxes[i])->mask = layers[i][1];
    }
    run(40);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(position(boxes[i]).y > 0, i < 2);
    }
}

TEST(each_part_of_a_body_has_its_own_friction)
{
    const TernEntity ground = tern_spawn(rig.world, (TernBody, .motion = TERN_MOTION_STATIC));
    TernEntity boxes[3];
    for (int i = 0; i < 3; i++) {
        tern_spawn(rig.world, (TernTransform, .position = {0, -0.5f, 4 * (float)i}), (TernParent, .entity = ground),
                   (TernCollider, .size = {50, 1, 3}, .friction = 0.02f * (float)(i * i)));
        boxes[i] = add_box(0, 0.5f, 4 * (float)i);
        body(boxes[i])->velocity.x = 5;
    }
    run(60);
    for (int i = 0; i < 3; i++) {
        assert_near(velocity(boxes[i]).x, 5 - 0.1 * i * G, 0.02);
    }
}

static TernEntity add_bullet(int kind, float speed, int phase)
{
    const int row = phase / 5;
    const TernVec3 at = {-1 - (float)(speed * DT * phase / 20), (float)(2 * (phase % 5) - 4), (float)(2 * row - 3)};
    const TernEntity bullet = tern_spawn(rig.world, (TernTransform, .position = at),
                                         (TernBody, .velocity = {speed, 0, 0}, .continuous = true),
                                         (TernCollider, .shape = kind == 1 ? TERN_SHAPE_BOX : TERN_SHAPE_SPHERE,
                                          .radius = 0.05f, .size = {0.1f, 0.1f, 0.1f}, .layers = 2, .mask = 1));
    if (kind == 2) {
        tern_spawn(rig.world, (TernTransform, .position = {0, 0.2f, 0}), (TernParent, .entity = bullet),
                   (TernCollider, .size = {0.1f, 0.1f, 0.1f}, .layers = 2, .mask = 1));
    }
    return bullet;
}

// Fault 11.
TEST(nothing_continuous_passes_a_thin_wall)
{
    const float speeds[] = {10, 50, 300, 2000};
    for (int trial = 0; trial < 2 * 3 * 4; trial++) {
        reopen((TernAppDesc){0});
        tern_set_resource(rig.world, (TernPhysics, .gravity = {0, 0, 0}, .max_bodies = 64, .max_contacts = 256));
        tern_spawn(rig.world,
                   (TernTransform, .rotation = tern_quat_from_axis_angle(tern_vec3(0, 0, 1), TERN_PI / 2),
                    .scale = {2000, 1, 2000}),
                   (TernCollider, .size = {1, 0.02f, 1}, .asset = trial % 2 ? TERN_PLANE : TERN_CUBE));
        TernEntity bullets[20];
        for (int phase = 0; phase < 20; phase++) {
            bullets[phase] = add_bullet(trial / 2 % 3, speeds[trial / 6], phase);
        }
        run(15);
        for (int phase = 0; phase < 20; phase++) {
            if (!(tern_body_info(rig.world, bullets[phase]).center.x < 0)) {
                fail_msg("in trial %d, phase %d passed", trial, phase);
            }
        }
        assert_true(rig.contacts.count >= 20);
    }
}

TEST(substeps_hold_a_tall_stack)
{
    tern_set_resource(rig.world, (TernPhysics, .substeps = 4));
    add_floor();
    TernEntity top = {0, 0};
    for (int i = 0; i < 20; i++) {
        top = add_box(0, 0.5f + (float)i, 0);
    }
    run(240);
    assert_near(position(top).y, 19.5, 0.15);
    assert_true(tern_abs(position(top).x) < 0.5f && tern_abs(position(top).z) < 0.5f); // Over its base.
}

TEST(a_shift_wakes_nothing_and_ends_no_contact)
{
    const TernEntity level = tern_spawn(rig.world, (TernTransform));
    tern_set_parent(rig.world, add_floor(), level);
    const TernEntity box = add_box(0, 0.5f, 0), hung = add_ball(5, 5, 0);
    const TernEntity camera = tern_spawn(rig.world, (TernCamera, .look_at = {1, 2, 3}));
    tern_set(rig.world, hung, (TernJoint, .kind = TERN_JOINT_BALL, .anchor = {0, 1, 0}));
    run(60);
    tern_shift_origin(rig.world, tern_vec3(1000, 50, 0), tern_vec3(0, 0, 0));
    run(2);
    assert_true(body(box)->asleep && body(hung)->asleep);
    body(box)->asleep = body(hung)->asleep = false;
    run(10);
    assert_vec3(position(box), -1000, -49.5, 0, 0.03);
    assert_vec3(position(hung), -995, -45, 0, 1e-3);
    assert_vec3(tern_get(rig.world, camera, TernCamera)->look_at, -999, -48, 3, 0);
    assert_int_equal(rig.contacts.count, 1);
    assert_near(tern_resource(rig.world, TernOrigin)->position.x, 1000, 0);
}

TERN_TAG(Craft);

TERN_SYSTEM(keep_up, with(Craft), read(TernTransform, at), read(TernBody, craft), commands(world))
{
    if (tern_vec3_length(at->position) > 5 || tern_vec3_length(craft->velocity) > 20) {
        tern_shift_origin(world, at->position, craft->velocity);
    }
}

// Fault 3. A thrust of 0.01 m/s² is lost in a float at 7,800 m/s, unless the frame moves along.
TEST(a_craft_at_the_moon_stays_in_one_piece_and_feels_a_faint_thrust)
{
    const double moon = 3.844e8;
    without_gravity();
    tern_set_resource(rig.world, (TernOrigin, .position = {moon, 0, 0}));
    tern_add_system(rig.app, keep_up, .stage = TERN_FIRST);
    TernEntity parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = add_box(0, 1.25f * (float)i, 0);
        *body(parts[i]) =
            TERN_VALUE(TernBody, .velocity = {7800, 0, 0}, .gravity = {0.01f, 0, 8}, .never_sleeps = true);
    }
    tern_set(rig.world, parts[0], (Craft), (TernJoint, .other = parts[1]));
    for (int tick = 0; tick < 600; tick++) {
        run(1);
        for (int i = 1; i < 3; i++) {
            assert_vec3(tern_vec3_sub(position(parts[i]), position(parts[0])), 0, 1.25 * i, 0, 1e-4);
        }
    }
    const TernOrigin *origin = tern_resource(rig.world, TernOrigin);
    assert_true(tern_vec3_length(position(parts[0])) < 6);
    assert_near(origin->velocity.x + velocity(parts[0]).x, 7800.1, 1e-5);
    assert_near(origin->position.x + position(parts[0]).x, moon + 78000 + 0.01 * 10 * (10 + DT) / 2, 1e-4);
    assert_near(origin->position.z + position(parts[0]).z, 8 * 10 * (10 + DT) / 2, 2e-3);
}

TERN_SYSTEM(keep_near, with(Craft), read(TernTransform, at), commands(world))
{
    if (at->position.x > 5) {
        tern_shift_origin(world, at->position, tern_vec3(0, 0, 0));
    }
}

TEST(frames_draw_smoothly_across_a_shift)
{
    without_gravity();
    assert_ok(tern_app_add_feature(rig.app, tern_interpolation_feature(), NULL));
    tern_add_system(rig.app, keep_near);
    tern_set_resource(rig.world, (TernOrigin));
    const TernEntity craft = tern_spawn(rig.world, (Craft), (TernBody, .velocity = {18, 0, 0}));
    const TernEntity post = tern_spawn(rig.world, (TernCollider));
    assert_ok(tern_app_frame(rig.app, 1.125 * DT));
    for (int frame = 1; frame <= 90; frame++) {
        assert_ok(tern_app_frame(rig.app, DT / 4));
        const TernDrawn *drawn = tern_resource(rig.world, TernDrawn);
        const TernAffine flown = tern_drawn_transform(drawn, craft), passed = tern_drawn_transform(drawn, post);
        const double origin = tern_resource(rig.world, TernOrigin)->position.x;
        assert_near(passed.m[0][3], -origin, 1e-4);
        assert_near(flown.m[0][3], 18 * DT * (0.125 + frame / 4.0) - origin, 1e-3);
    }
    assert_true(tern_resource(rig.world, TernOrigin)->position.x > 5);
}

TEST(steady_ticks_allocate_nothing)
{
    run(2);
    size_t before = allocations;
    run(5);
    assert_int_equal(allocations, before);

    add_floor();
    tern_spawn(rig.world, (TernCollider, .size = {9, 9, 9}, .sensor = true));
    for (int i = 0; i < 6; i++) {
        const TernEntity box = add_box(0, 0.5f + (float)i, 0);
        body(box)->never_sleeps = true;
        tern_set(rig.world, box, (TernJoint, .kind = TERN_JOINT_SLIDER));
    }
    add_ball(20, 100, 0);
    TernSnapshot *snapshot = tern_snapshot_create();
    for (int round = 0; round < 2; round++) {
        before = allocations;
        run(30);
        tern_snapshot_take(snapshot, rig.world);
        run(2);
        assert_ok(tern_app_restore(rig.app, snapshot));
        run(1);
    }
    tern_snapshot_destroy(snapshot);
    assert_true(tern_cast_ray(rig.world, (TernRay){{0, 20, 0}, {0, -1, 0}}, 50, NULL, NULL));
    assert_int_equal(allocations, before);
}

int run_body_tests(void)
{
    const struct CMUnitTest tests[] = {
        physics_test(a_sleeper_falls_when_what_held_it_goes),
        physics_test(writing_wakes_and_never_sleeps_holds),
        physics_test(locks_hold_against_impulses),
        physics_test(a_kinematic_body_travels_drifts_and_teleports),
        physics_test(layers_must_agree_both_ways),
        physics_test(each_part_of_a_body_has_its_own_friction),
        physics_test(nothing_continuous_passes_a_thin_wall),
        physics_test(substeps_hold_a_tall_stack),
        physics_test(a_shift_wakes_nothing_and_ends_no_contact),
        physics_test(a_craft_at_the_moon_stays_in_one_piece_and_feels_a_faint_thrust),
        physics_test(frames_draw_smoothly_across_a_shift),
        physics_test(steady_ticks_allocate_nothing),
    };
    return cmocka_run_group_tests_name("bodies", tests, NULL, NULL);
}
