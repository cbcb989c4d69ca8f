// Colliders are where they are drawn, at any scale, and follow their entities.
#include "rig.h"

#include <tern/scene/debug.h>

static float reach(TernVec3 from, TernVec3 direction)
{
    TernHit hit;
    return tern_cast_ray(rig.world, (TernRay){from, direction}, INFINITY, NULL, &hit) ? hit.distance : -1;
}

// Where a ray first meets the triangles that are drawn, or -1.
static float drawn_reach(TernAsset asset, const TernAffine *matrix, TernRay ray)
{
    const TernModelData *model = tern_asset_model(rig.world, asset);
    TernPoseData *pose = tern_pose_data_create(model);
    float nearest = INFINITY;
    for (uint32_t node = 0; node < model->node_count; node++) {
        const TernMeshGroupData *group = model->nodes[node].group < 0 ? NULL : &model->groups[model->nodes[node].group];
        const TernAffine place = tern_affine_mul(matrix, &pose->matrices[node]);
        for (uint32_t m = 0; group && m < group->mesh_count; m++) {
            const TernMeshData *mesh = &model->meshes[group->first_mesh + m];
            for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
                float t = INFINITY;
                tern_ray_hits_triangle(ray, tern_affine_point(&place, mesh->positions[at[0]]),
                                       tern_affine_point(&place, mesh->positions[at[1]]),
                                       tern_affine_point(&place, mesh->positions[at[2]]), &t);
                nearest = tern_min(nearest, t);
            }
        }
    }
    tern_pose_data_destroy(pose);
    return isinf(nearest) ? -1 : nearest;
}

// Rays come from all round, toward the entity's origin.
static void expect_as_drawn(TernEntity entity, double share)
{
    run(1);
    const TernAffine matrix = tern_world_transform(rig.world, entity);
    TernRandom random = {.key = 7};
    for (int i = 0; i < 24; i++) {
        const TernVec3 direction = tern_vec3_normalize(tern_random_in_sphere(&random));
        const TernRay ray = {tern_vec3_add_scaled(position(entity), direction, -20), direction};
        const float drawn = drawn_reach(tern_get(rig.world, entity, TernModel)->asset, &matrix, ray);
        assert_near(reach(ray.origin, direction), drawn, 1e-3 + (drawn < 0 ? 0 : share * tern_abs(20 - drawn)));
    }
}

// Fault 12.
TEST(rays_hit_the_drawn_surface_at_any_scale)
{
    const TernAsset assets[] = {TERN_CUBE, TERN_SPHERE, TERN_CAPSULE, TERN_CYLINDER, TERN_CONE, TERN_CUBE};
    const TernVec3 scales[] = {{1, 1, 1}, {2, 2, 2}, {1, 2, 3}, {2, 1, 2}, {-1, 2, 3}};
    const TernQuat turn = tern_quat_from_euler(tern_vec3(0.4f, 0.9f, -0.3f));
    for (size_t i = 0; i < TERN_COUNT(assets); i++) {
        const TernEntity parent = tern_spawn(rig.world, (TernTransform, .position = {3, 4, 5}));
        const TernEntity entity =
            tern_spawn(rig.world, (TernTransform, .rotation = turn), (TernModel, .asset = assets[i]),
                       (TernCollider, .shape = i == 5 ? TERN_SHAPE_MESH : TERN_SHAPE_AUTO, .asset = assets[i]),
                       (TernParent, .entity = parent));
        for (size_t k = 0; k < TERN_COUNT(scales); k++) {
            transform(entity)->scale = scales[k];
            expect_as_drawn(entity, 0.02);
        }
        transform(parent)->scale = tern_vec3(1, 2, 3);
        expect_as_drawn(entity, 0.02);
        tern_set(rig.world, parent, (TernBody, .motion = TERN_MOTION_KINEMATIC));
        expect_as_drawn(entity, 0.02);
        tern_despawn(rig.world, parent);
    }
}

// Fault 13.
TEST(a_mirrored_body_collides_on_the_mirrored_side)
{
    without_gravity();
    const TernEntity entity =
        tern_spawn(rig.world, (TernTransform, .scale = {-1, 1, 1}), (TernBody), (TernCollider, .offset = {3, 0, 0}));
    run(1);
    assert_near(reach(tern_vec3(-3, 5, 0), tern_vec3(0, -1, 0)), 4.5, 1e-4);
    assert_near(reach(tern_vec3(3, 5, 0), tern_vec3(0, -1, 0)), -1, 0);
    assert_vec3(tern_body_info(rig.world, entity).center, -3, 0, 0, 1e-5);
    assert_near(tern_body_info(rig.world, entity).mass, 1000, 1e-2);
}

TEST(a_mirrored_mesh_still_holds_things_up)
{
    tern_spawn(rig.world, (TernTransform, .scale = {-10, 1, 10}), (TernModel, .asset = TERN_PLANE), (TernCollider));
    const TernEntity box = add_box(1, 1, 0);
    run(60);
    assert_near(position(box).y, 0.5, 0.03);
}

TEST(a_mesh_of_points_and_indices_follows_its_lists)
{
    const TernVec3 points[] = {{-5, 1, -5}, {0, 1, 5}, {5, 1, -5}, {-5, 3, -5}, {0, 3, 5}, {5, 3, -5}};
    const uint32_t lower[] = {0, 1, 2};
    const TernEntity mesh = tern_spawn(rig.world, (TernCollider, .shape = TERN_SHAPE_MESH,
                                                   .points = tern_list_of(rig.world, TernVec3, points, 6),
                                                   .indices = tern_list_of(rig.world, uint32_t, lower, 3)));
    for (int floor = 0; floor < 2; floor++) {
        run(1);
        TernHit hit;
        assert_true(tern_cast_ray(rig.world, (TernRay){{0, 10, 0}, {0, -1, 0}}, 20, NULL, &hit));
        assert_near(hit.point.y, 1 + 2 * floor, 1e-4);
        uint32_t *indices = tern_list_items(rig.world, &collider(mesh)->indices);
        for (uint32_t i = 0; i < 3; i++) {
            indices[i] = 3 + i;
        }
    }
}

TEST(heights_run_along_x_and_then_z)
{
    const float heights[] = {0, 1, 2, 10, 11, 12};
    tern_spawn(rig.world, (TernCollider, .shape = TERN_SHAPE_HEIGHTS, .size = {8, 0.5f, 2}, .columns = 3,
                           .heights = tern_list_of(rig.world, float, heights, 6)));
    run(1);
    assert_near(reach(tern_vec3(-2, 20, -0.5f), tern_vec3(0, -1, 0)), 20 - 0.5 * (0.5 + 2.5), 1e-3);
    assert_near(reach(tern_vec3(3, 20, 0.5f), tern_vec3(0, -1, 0)), 20 - 0.5 * (1.75 + 7.5), 1e-3);
    assert_near(reach(tern_vec3(4.1f, 20, 0), tern_vec3(0, -1, 0)), -1, 0);
}

// Fault 14.
TEST(a_capsule_slides_over_the_join_of_two_height_fields)
{
    const float flat[25] = {0};
    for (int side = -1; side <= 1; side += 2) {
        tern_spawn(rig.world, (TernTransform, .position = {4 * (float)side, 0, 0}),
                   (TernCollider, .shape = TERN_SHAPE_HEIGHTS, .size = {8, 1, 8}, .columns = 5, .friction = 0,
                    .heights = tern_list_of(rig.world, float, flat, 25)));
    }
    for (int phase = 0; phase < 8; phase++) {
        const TernEntity capsule = tern_spawn(
            rig.world, (TernTransform, .position = {-3 + 0.01f * (float)phase, 1, 0.3f}),
            (TernBody, .velocity = {5, 0, 0}, .locks = TERN_LOCK_TURNS), (TernCollider, .shape = TERN_SHAPE_CAPSULE));
        run(5); // It settles long before the join, which it reaches in 30 ticks.
        for (int tick = 0; tick < 60; tick++) {
            run(1);
            assert_near(velocity(capsule).y, 0, 0.01);
        }
        assert_near(velocity(capsule).x, 5, 0.01);
        tern_despawn(rig.world, capsule);
    }
}

static TernAsset make_gate(float gap)
{
    TernMeshData *cube = tern_mesh_data_cube(tern_vec3(1, 1, 1), 0);
    TernNodeData nodes[] = {tern_node_data_default(), tern_node_data_default()};
    for (int i = 0; i < 2; i++) {
        nodes[i].name = i ? "right post" : "left post";
        nodes[i].group = 0;
        nodes[i].transform.position.x = (i ? 1 : -1) * (gap + 1) / 2;
    }
    const TernAsset gate = tern_asset_from_model(rig.world, "gate",
                                                 &(TernModelData){.node_count = 2,
                                                                  .nodes = nodes,
                                                                  .group_count = 1,
                                                                  .groups = &(TernMeshGroupData){.mesh_count = 1},
                                                                  .mesh_count = 1,
                                                                  .meshes = cube});
    tern_mesh_data_destroy(cube);
    assert_ok(gate.id);
    return gate;
}

static void expect_gate(bool left, bool middle, bool right)
{
    run(1);
    const bool solid[] = {left, middle, right};
    for (int i = 0; i < 3; i++) {
        assert_near(reach(tern_vec3(2 * (float)(i - 1), 5, 0.1f), tern_vec3(0, -1, 0)), solid[i] ? 4.5 : -1, 1e-3);
    }
}

TEST(a_model_gives_a_hull_hulls_or_a_mesh)
{
    without_gravity();
    const TernEntity gate = tern_spawn(rig.world, (TernModel, .asset = make_gate(3)), (TernBody), (TernCollider));
    expect_gate(true, true, true);
    assert_near(tern_body_info(rig.world, gate).mass, 5000, 0.1);
    collider(gate)->shape = TERN_SHAPE_HULLS;
    expect_gate(true, false, true);
    assert_near(tern_body_info(rig.world, gate).mass, 2000, 0.1);
    tern_remove(rig.world, gate, TernBody);
    collider(gate)->shape = TERN_SHAPE_MESH;
    expect_gate(true, false, true);
    tern_string_set(rig.world, &collider(gate)->nodes, "right");
    expect_gate(false, false, true);
    make_gate(-1);
    expect_gate(false, true, false);
}

TEST(a_gltf_file_is_hit_where_it_is_drawn)
{
    const TernEntity bird =
        tern_spawn(rig.world, (TernTransform, .scale = {3, 3, -3}),
                   (TernModel, .asset = tern_asset(rig.world, SOURCE_DIR "/examples/bird.glb")), (TernCollider));
    expect_as_drawn(bird, 0);
    assert_int_equal(collider(bird)->shape, TERN_SHAPE_MESH);
}

TEST(colliders_follow_their_parents_and_their_enable_bits)
{
    without_gravity();
    const TernVec3 down = {0, -1, 0};
    const TernEntity level = tern_spawn(rig.world, (TernTransform)), cart = add_box(20, 0, 0);
    const TernEntity room =
        tern_spawn(rig.world, (TernTransform, .position = {2, 0, 0}), (TernParent, .entity = level));
    const TernEntity wall = tern_spawn(rig.world, (TernCollider), (TernParent, .entity = room));
    run(1);
    transform(level)->position.x = 5;
    run(1);
    assert_near(reach(tern_vec3(7, 5, 0), down), 4.5, 1e-4);
    tern_set_parent(rig.world, room, cart);
    run(1);
    assert_near(reach(tern_vec3(7, 5, 0), down), -1, 0);
    assert_vec3(tern_body_info(rig.world, wall).center, 21, 0, 0, 1e-4);
    tern_disable(rig.world, wall, TernCollider);
    run(1);
    assert_near(tern_body_info(rig.world, cart).mass, 1000, 0.1);
    tern_enable(rig.world, wall, TernCollider);
    tern_disable(rig.world, cart, TernBody);
    run(1);
    assert_entity(tern_body_info(rig.world, wall).entity, wall);
    assert_near(reach(tern_vec3(22, 5, 0), down), 4.5, 1e-4);
    tern_set_parent(rig.world, room, (TernEntity){0, 0});
    run(1);
    assert_near(reach(tern_vec3(2, 5, 0), down), 4.5, 1e-4);
    assert_near(reach(tern_vec3(22, 5, 0), down), -1, 0);
}

TEST(a_body_under_a_moving_body_goes_its_own_way)
{
    const TernEntity parent =
        tern_spawn(rig.world, (TernTransform, .scale = {2, 2, 2}), (TernCollider),
                   (TernBody, .velocity = {3, 0, 0}, .angular_velocity = {1, 2, 0}, .gravity_scale = 0));
    const TernEntity child = add_ball(0, 0, 5), rider = add_ball(0, 3, 0);
    body(rider)->motion = TERN_MOTION_KINEMATIC;
    tern_set_parent(rig.world, child, parent);
    tern_set_parent(rig.world, rider, parent);
    run(59);
    const TernVec3 due = position(rider);
    run(1);
    assert_vec3(position(child), 0, -G * (1 + DT) / 2, 10, 2e-3);
    assert_vec3(tern_body_info(rig.world, rider).center, due.x, due.y, due.z, 1e-4);
}

TERN_RESOURCE(Outlined, presentation, (TernVec3, low), (TernVec3, high), (int, lines));

TERN_SYSTEM(measure_outlines, receive(TernDebugLine, lines, count), write_res(Outlined, outlined))
{
    TernBounds bounds = tern_bounds_empty();
    for (size_t i = 0; i < count; i++) {
        bounds = tern_bounds_add(tern_bounds_add(bounds, lines[i].from), lines[i].to);
    }
    *outlined = (Outlined){bounds.min, bounds.max, (int)count};
}

TEST(outlines_span_each_shape)
{
    reopen((TernAppDesc){.argc = 2, .argv = (char *[]){"test", "--colliders"}});
    tern_set_resource(rig.world, (Outlined));
    tern_add_system(rig.app, measure_outlines, .stage = TERN_FRAME_DRAW);
    for (TernShape shape = TERN_SHAPE_BOX; shape <= TERN_SHAPE_MESH; shape++) {
        const TernEntity entity = tern_spawn(rig.world, (TernTransform, .position = {5, 0, 0}, .scale = {2, 2, 2}),
                                             (TernCollider, .shape = shape, .asset = TERN_CUBE, .offset = {0, 0, 1}));
        run(1);
        assert_ok(tern_app_frame(rig.app, 0));
        const Outlined *outlined = tern_resource(rig.world, Outlined);
        const double half_height = shape == TERN_SHAPE_CAPSULE ? 2 : 1;
        assert_vec3(outlined->low, 4, -half_height, 1, 1e-4);
        assert_vec3(outlined->high, 6, half_height, 3, 1e-4);
        assert_true(outlined->lines >= 12);
        tern_despawn(rig.world, entity);
    }
}

int run_shape_tests(void)
{
    const struct CMUnitTest tests[] = {
        physics_test(rays_hit_the_drawn_surface_at_any_scale),
        physics_test(a_mirrored_body_collides_on_the_mirrored_side),
        physics_test(a_mirrored_mesh_still_holds_things_up),
        physics_test(a_mesh_of_points_and_indices_follows_its_lists),
        physics_test(heights_run_along_x_and_then_z),
        physics_test(a_capsule_slides_over_the_join_of_two_height_fields),
        physics_test(a_model_gives_a_hull_hulls_or_a_mesh),
        physics_test(a_gltf_file_is_hit_where_it_is_drawn),
        physics_test(colliders_follow_their_parents_and_their_enable_bits),
        physics_test(a_body_under_a_moving_body_goes_its_own_way),
        physics_test(outlines_span_each_shape),
    };
    return cmocka_run_group_tests_name("shapes", tests, NULL, NULL);
}
