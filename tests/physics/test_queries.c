// Casts, overlaps and events.
#include "rig.h"

static const TernRay ALONG_X = {{-10, 0, 0}, {2, 0, 0}};

static TernEntity hit_by(TernHitFilter filter)
{
    TernHit hit = {0};
    tern_cast_ray(rig.world, ALONG_X, 100, &filter, &hit);
    return hit.collider;
}

TEST(rays_report_and_filter)
{
    without_gravity();
    assert_false(tern_cast_ray(rig.world, ALONG_X, 100, NULL, NULL));
    const TernEntity sensor =
        tern_spawn(rig.world, (TernTransform, .position = {-3, 0, 0}), (TernCollider, .sensor = true));
    const TernEntity ball = add_ball(0, 0.3f, 0), kinematic = add_box(6, 0, 0);
    const TernEntity limb =
        tern_spawn(rig.world, (TernTransform, .position = {3, 0, 0}), (TernCollider), (TernParent, .entity = ball));
    const TernEntity wall = tern_spawn(rig.world, (TernTransform, .position = {9, 0, 0}), (TernCollider, .layers = 4));
    body(kinematic)->motion = TERN_MOTION_KINEMATIC;
    run(1);

    TernHit hits[8];
    assert_int_equal(tern_cast_ray_all(rig.world, ALONG_X, INFINITY, NULL, hits, 8), 4);
    assert_near(hits[0].distance, 9.6, 1e-3);
    assert_vec3(hits[0].point, -0.4, 0, 0, 1e-3);
    assert_vec3(hits[0].normal, -0.8, -0.6, 0, 2e-3);
    assert_entity(hits[1].collider, limb);
    assert_entity(hits[1].body, ball);
    assert_near(hits[3].distance, 18.5, 1e-3);
    assert_int_equal(tern_cast_ray_all(rig.world, ALONG_X, 100, NULL, hits, 2), 2);
    assert_entity(hits[1].collider, limb);
    assert_false(tern_cast_ray(rig.world, ALONG_X, 9.5f, NULL, NULL));
    assert_true(tern_cast_ray(rig.world, (TernRay){{9, 0, 0}, {0, 1, 0}}, 1, NULL, hits));
    assert_near(hits[0].distance, 0, 0);

    assert_entity(hit_by((TernHitFilter){.sensors = true}), sensor);
    assert_entity(hit_by((TernHitFilter){.ignore = limb}), kinematic);
    assert_entity(hit_by((TernHitFilter){.skip_dynamic = true, .skip_kinematic = true}), wall);
    assert_entity(hit_by((TernHitFilter){.mask = 4}), wall);
    assert_true(tern_entity_is_null(hit_by((TernHitFilter){.mask = 4, .skip_static = true})));
}

TEST(volumes_are_cast_and_overlapped)
{
    const TernEntity floor = add_floor();
    const TernEntity post = tern_spawn(rig.world, (TernTransform, .position = {5, 0.5f, 0}), (TernCollider));
    run(1);
    const TernQuat on_edge = tern_quat_from_axis_angle(tern_vec3(0, 0, 1), TERN_PI / 4);
    const double lowest[] = {sqrt(0.5), 0.5, 0.5 + sqrt(0.125), sqrt(0.5)};
    TernHit hits[4];
    for (int i = 0; i < 4; i++) {
        const TernVolume volume = {(TernShape)(TERN_SHAPE_BOX + i), {1, 1, 1}, 0.5f, 1, {0, 4, 0}, on_edge};
        assert_true(tern_cast_shape(rig.world, &volume, tern_vec3(0, -8, 0), NULL, hits));
        assert_near(hits[0].distance, 4 - lowest[i], 2e-3);
        assert_vec3(hits[0].normal, 0, 1, 0, 2e-3);
        assert_false(tern_cast_shape(rig.world, &volume, tern_vec3(0, -3, 0), NULL, NULL));
    }

    const TernVolume ball = {.shape = TERN_SHAPE_SPHERE, .radius = 0.5f, .position = {4.3f, 0.4f, 0}};
    assert_int_equal(tern_overlap(rig.world, &ball, NULL, hits, 4), 2);
    assert_entity(hits[0].collider, post);
    assert_near(hits[0].depth, 0.3, 2e-3);
    assert_vec3(hits[0].normal, -1, 0, 0, 2e-3);
    assert_entity(hits[1].collider, floor);
    assert_near(hits[1].depth, 0.1, 2e-3);
    assert_false(tern_cast_shape(rig.world, &ball, tern_vec3(-1, 1, 0), NULL, NULL));
    assert_true(tern_cast_shape(rig.world, &ball, tern_vec3(1, 1, 0), NULL, hits));
    assert_near(hits[0].distance, 0, 0);
}

TERN_COMPONENT(Sounder, (float, x), (float, depth));

TERN_SYSTEM(sound, write(Sounder, sounder), world(world))
{
    TernHit hit;
    if (tern_cast_ray(world, (TernRay){{sounder->x, 20, 0}, {0, -1, 0}}, 50, NULL, &hit)) {
        sounder->depth = hit.distance;
    }
}

TEST(systems_on_several_threads_cast_from_the_first_tick)
{
    reopen((TernAppDesc){.threads = 3, .shuffle = true});
    tern_add_system(rig.app, sound, .grain = 8);
    tern_spawn(rig.world, (TernCollider, .shape = TERN_SHAPE_SPHERE, .radius = 10));
    TernEntity sounders[200];
    for (int i = 0; i < 200; i++) {
        sounders[i] = tern_spawn(rig.world, (Sounder, .x = 0.04f * (float)i));
    }
    run(1);
    for (int i = 0; i < 200; i++) {
        assert_near(tern_get(rig.world, sounders[i], Sounder)->depth, 20 - sqrt(100 - 0.04 * i * 0.04 * i), 2e-3);
    }
}

TEST(each_contact_begins_once_and_ends_once)
{
    const TernEntity floor = add_floor(),
                     cart = tern_spawn(rig.world, (TernTransform, .position = {3, 2.5f, 1}), (TernBody));
    const TernEntity wheel =
        tern_spawn(rig.world, (TernCollider, .shape = TERN_SHAPE_SPHERE), (TernParent, .entity = cart));
    run(120);
    assert_true(body(cart)->asleep);
    assert_int_equal(rig.contacts.count, 1);
    const TernContactEvent first = rig.contacts.items[0];
    assert_true(first.began);
    assert_entity(first.bodies[0], floor);
    assert_entity(first.bodies[1], cart);
    assert_entity(first.colliders[1], wheel);
    assert_vec3(first.normal, 0, 1, 0, 1e-3);
    assert_vec3(first.point, 3, 0, 1, 0.06);
    assert_near(first.speed, sqrt(2 * G * 2), 2 * G * DT);

    body(cart)->velocity.y = 3;
    run(10);
    assert_int_equal(rig.contacts.count, 2);
    assert_false(rig.contacts.items[1].began);
    run(100);
    tern_despawn(rig.world, cart);
    add_box(50, 50, 0);
    run(1);
    assert_int_equal(rig.contacts.count, 4);
    assert_true(rig.contacts.items[2].began && !rig.contacts.items[3].began);
    assert_entity(rig.contacts.items[3].colliders[1], wheel);
}

static void expect_sensing(size_t count, TernEntity sensor, TernEntity visitor, bool entered)
{
    assert_int_equal(rig.sensings.count, count);
    assert_entity(rig.sensings.items[count - 1].sensor, sensor);
    assert_entity(rig.sensings.items[count - 1].body, visitor);
    assert_int_equal(rig.sensings.items[count - 1].entered, entered);
}

TEST(a_sensor_stops_nothing_and_keeps_a_sleeper)
{
    add_floor();
    const TernEntity zone = tern_spawn(rig.world, (TernCollider, .size = {4, 4, 4}, .sensor = true));
    const TernEntity ball = add_ball(0, 4, 0);
    run(32); // It falls the 1.5 m to the sensor in 0.553 s.
    assert_int_equal(rig.sensings.count, 0);
    run(2);
    expect_sensing(1, zone, ball, true);
    assert_near(velocity(ball).y, -G * 34 * DT, 1e-3);
    run(90);
    assert_true(body(ball)->asleep);
    expect_sensing(1, zone, ball, true);
    tern_despawn(rig.world, zone);
    run(1);
    expect_sensing(2, zone, ball, false);
    assert_int_equal(rig.contacts.count, 1);
}

TEST(a_sensor_rides_on_a_body_and_ignores_it)
{
    without_gravity();
    const TernEntity ship = add_ball(0, 0, 0), buoy = add_ball(5.04f, 2, 0), ghost = add_ball(5, -2, 0);
    const TernEntity radar = tern_spawn(rig.world, (TernCollider, .size = {2, 6, 2}, .sensor = true, .mask = 1),
                                        (TernParent, .entity = ship));
    body(ship)->velocity.x = 6;
    body(buoy)->motion = TERN_MOTION_KINEMATIC;
    collider(ghost)->layers = 2;
    run(35);
    assert_int_equal(rig.sensings.count, 0);
    run(1);
    expect_sensing(1, radar, buoy, true);
    run(30);
    expect_sensing(2, radar, buoy, false);
    assert_near(tern_body_info(rig.world, ship).mass, 1000 * PI / 6, 0.1);
}

int run_query_tests(void)
{
    const struct CMUnitTest tests[] = {
        physics_test(rays_report_and_filter),
        physics_test(volumes_are_cast_and_overlapped),
        physics_test(systems_on_several_threads_cast_from_the_first_tick),
        physics_test(each_contact_begins_once_and_ends_once),
        physics_test(a_sensor_stops_nothing_and_keeps_a_sleeper),
        physics_test(a_sensor_rides_on_a_body_and_ignores_it),
    };
    return cmocka_run_group_tests_name("queries", tests, NULL, NULL);
}
