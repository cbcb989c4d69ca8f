// Where things land, and what is left out.
#include "rig.h"

RIG_TEST(the_last_quad_of_a_grid_past_65536_vertices_shows)
{
    enum {
        N = 301
    };
    static TernVec3 positions[N * N], normals[N * N];
    static TernColor colors[N * N];
    static uint32_t indices[(N - 1) * (N - 1) * 6];
    uint32_t count = 0;
    for (uint32_t v = 0; v < N * N; v++) {
        const uint32_t x = v % N, y = v / N;
        positions[v] = tern_vec3((float)x - 299.5f, (float)y - 299.5f, 0);
        normals[v] = tern_vec3(0, 0, 1);
        colors[v] = x >= N - 2 && y >= N - 2 ? (TernColor){1, 0, 0, 1} : (TernColor){0, 0, 1, 1};
        const uint32_t quad[] = {v, v + 1, v + N + 1, v, v + N + 1, v + N};
        for (size_t i = 0; i < 6 && x < N - 1 && y < N - 1; i++) {
            indices[count++] = quad[i];
        }
    }
    const TernMeshData mesh = {.vertex_count = N * N,
                               .index_count = count,
                               .indices = indices,
                               .positions = positions,
                               .normals = normals,
                               .colors = colors};
    rig_place(rig,
              UNLIT(.asset = tern_asset_from_mesh(rig->world, &(TernMeshAssetDesc){.name = "grid", .mesh = &mesh})), 0,
              0, 0);
    rig_frame(rig, 0);
    assert_pixel(rig, 0, 0, 255, 0, 0);
    assert_black(rig, 0.75f, 0.75f);
    assert_int_equal(rig->stats.triangles, 2 * 300 * 300);
}

RIG_TEST(perspective_halves_what_is_twice_as_far)
{
    tern_set(rig->world, rig->camera, (TernCamera, .fov_y = TERN_PI / 2, .background = {0, 0, 0, 255}));
    const TernEntity quad = rig_place(rig, UNLIT(.asset = rig_quad(rig, (TernMeshAssetDesc){0})), 0, 0, 4);
    rig_frame(rig, 0);
    assert_int_equal(lit_pixels(rig), 32 * 32);
    tern_edit(rig->world, quad, TernTransform)->position.z = 3;
    rig_frame(rig, 0);
    assert_int_equal(lit_pixels(rig), 16 * 16);
}

RIG_TEST(the_visible_camera_of_the_highest_order_shows)
{
    const TernEntity second = tern_spawn(rig->world, (TernCamera, .background = {0, 200, 0, 255}, .order = 1));
    tern_spawn(rig->world, (TernCamera, .background = {200, 0, 0, 255}, .order = -1));
    rig_frame(rig, 0);
    assert_pixel(rig, 0, 0, 0, 200, 0);
    tern_set(rig->world, second, (TernHidden));
    rig_frame(rig, 0);
    assert_black(rig, 0, 0);
}

RIG_TEST(far_from_the_origin_edges_stay_on_their_pixels)
{
    tern_edit(rig->world, rig->camera, TernTransform)->position.x = 1e7f;
    const TernEntity quad = rig_place(rig, UNLIT(.asset = rig_quad(rig, (TernMeshAssetDesc){0})), 1e7f, 0, 0);
    tern_edit(rig->world, quad, TernTransform)->scale.x = 0.25f;
    rig_frame(rig, 0);
    assert_int_equal(lit_pixels(rig), 8 * 32);
}

RIG_TEST(thirty_thousand_of_two_shapes_are_culled_and_take_two_draws)
{
    // Cells of 0.25 m, of which 8 by 8 are in view. Boxes of 0.125 m fill a quarter of each.
    const TernAsset quad = rig_quad(rig, (TernMeshAssetDesc){0});
    for (int i = 0; i < 30000; i++) {
        const int x = i % 200 - 100, y = i / 200 - 75;
        tern_spawn(rig->world, copy(TernModel, UNLIT(.asset = i % 3 ? TERN_CUBE : quad)),
                   (TernTransform, .position = {(float)x / 4 + 0.125f, (float)y / 4 + 0.125f, 0},
                    .scale = {0.125f, 0.125f, 0.125f}));
    }
    rig_place(rig, UNLIT(.asset = TERN_CUBE), 0, 0, 7);
    rig_place(rig, UNLIT(.asset = TERN_CUBE), 0, 0, -7);
    rig_place(rig, UNLIT(.asset = TERN_CUBE), NAN, 0, 0);
    rig_place(rig, UNLIT(.asset = {0}), 0, 0, 0);
    rig_frame(rig, 0);
    assert_int_equal(rig->stats.models, 30004);
    assert_int_equal(rig->stats.drawn, 64);
    assert_int_equal(rig->stats.draw_calls, 2);
    assert_int_equal(lit_pixels(rig), SIDE * SIDE / 4);
}

RIG_TEST(a_crowd_in_view_is_drawn_rightly_as_it_leaves_and_when_one_is_mirrored)
{
    enum {
        COUNT = 2048
    };
    const TernEntity first = rig_place(rig, UNLIT(.asset = TERN_QUAD), -0.5f, 0, 0);
    for (int i = 1; i < COUNT; i++) {
        tern_edit(rig->world, rig_place(rig, UNLIT(.asset = TERN_QUAD), 0.5f, 0, 0), TernTransform)->scale.x = 0.01f;
    }
    const float places[] = {-0.5f, -0.5f, 9, 9, -0.5f, -0.5f};
    for (size_t i = 0; i < TERN_COUNT(places); i++) {
        tern_edit(rig->world, first, TernTransform)->position.x = places[i];
        rig_frame(rig, 0);
        // It may be drawn out of view in the one frame in which it leaves.
        assert_in_range(rig->stats.drawn, COUNT - (places[i] == 9), COUNT - (i == 3));
        assert_int_equal(lit_pixels(rig), places[i] == 9 ? 0 : 32 * 32);
    }
    tern_edit(rig->world, first, TernTransform)->scale.x = -1;
    rig_frame(rig, 0);
    assert_int_equal(lit_pixels(rig), 32 * 32);
}

static void all_but_one(void *user, const TernDrawFilterView *view, const TernEntity *entities, size_t count,
                        bool *shown)
{
    (void)view;
    for (size_t i = 0; i < count; i++) {
        shown[i] = !tern_entity_equal(entities[i], *(const TernEntity *)user);
    }
}

RIG_TEST(hidden_and_filtered_entities_are_left_out)
{
    const TernEntity parent = rig_place(rig, UNLIT(.asset = TERN_CUBE), -0.5f, -0.5f, 0);
    tern_set_parent(rig->world, rig_place(rig, UNLIT(.asset = TERN_CUBE), 1, 0, 0), parent);
    TernEntity other = rig_place(rig, UNLIT(.asset = TERN_CUBE), 0.5f, 0.5f, 0);
    rig_frame(rig, 0);
    assert_white(rig, 0.5f, -0.5f);
    assert_int_equal(lit_pixels(rig), 3 * 32 * 32);
    tern_set(rig->world, parent, (TernHidden));
    rig_frame(rig, 0);
    assert_int_equal(lit_pixels(rig), 32 * 32);
    tern_edit_resource(rig->world, TernRenderSettings)->filter = all_but_one;
    tern_edit_resource(rig->world, TernRenderSettings)->filter_user = &other;
    rig_frame(rig, 0);
    assert_int_equal(lit_pixels(rig), 0);
}

RIG_TEST(a_models_nodes_are_placed_mirrored_and_culled_one_by_one)
{
    Builder b = triangle_builder();
    const TernAsset asset = rig_model(rig, &b,
                                      TRIANGLE ",'nodes':[{'children':[1,2,3],'translation':[0,-1,0]},{'mesh':0},"
                                               "{'mesh':0,'scale':[-1,1,1]},{'mesh':0,'translation':[50,0,0]}]");
    rig_place(rig, UNLIT(.asset = asset), 0, 0, 0);
    rig_frame(rig, 0);
    assert_white(rig, 0.25f, -0.75f);
    assert_white(rig, -0.25f, -0.75f);
    assert_black(rig, 0.25f, 0.25f);
    assert_int_equal(rig->stats.draw_calls, 2);
}

RIG_TEST(a_mesh_is_morphed_then_skinned_and_its_own_node_is_ignored)
{
    Builder b = triangle_builder();
    ADD_FLOATS(&b, "VEC3", -4, 0, 0, -4, 0, 0, -4, 0, 0);
    ADD(&b, "VEC4", U8, uint8_t, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS(&b, "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    const TernAsset asset =
        rig_model(rig, &b,
                  "'meshes':[{'weights':[0.5],'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':2,'WEIGHTS_0':3},"
                  "'targets':[{'POSITION':1}]}]}],'skins':[{'joints':[1]}],"
                  "'nodes':[{'mesh':0,'skin':0,'translation':[9,9,0]},{'translation':[0,-1,0],'scale':[0.5,1,1]}]");
    rig_place(rig, UNLIT(.asset = asset), 0, 0, 0);
    rig_frame(rig, 0);
    // Its corners are (-1, -1), (-0.5, -1) and (-1, 0).
    assert_white(rig, -0.9f, -0.9f);
    assert_near((double)lit_pixels(rig), 16 * 32 / 2.0, 8);
}

RIG_TEST(lines_and_points_show_without_light)
{
    TernVec3 ends[] = {{-0.5f, 0.515f, 0}, {0.5f, 0.515f, 0}}, dot = {-0.485f, -0.485f, 0};
    const TernMeshData meshes[] = {{.kind = TERN_MESH_DATA_LINES, .vertex_count = 2, .positions = ends},
                                   {.kind = TERN_MESH_DATA_POINTS, .vertex_count = 1, .positions = &dot}};
    for (size_t i = 0; i < 2; i++) {
        const TernMeshAssetDesc desc = {.name = i ? "point" : "line", .mesh = &meshes[i]};
        tern_spawn(rig->world, (TernModel, .asset = tern_asset_from_mesh(rig->world, &desc)));
    }
    rig_frame(rig, 0);
    assert_white(rig, 0, 0.515f);
    assert_white(rig, dot.x, dot.y);
    assert_near((double)lit_pixels(rig), 32 + 3 * 3, 1);
}

RIG_TEST(samples_smooth_an_edge_in_linear_light)
{
    const TernAsset quad = rig_quad(rig, (TernMeshAssetDesc){0});
    rig_place(rig, UNLIT(.asset = quad, .tint = TERN_RGB(0xc80000)), 1.0f / SIDE, 0, 0);
    tern_edit_resource(rig->world, TernRenderSettings)->samples = 4;
    rig_frame(rig, 0);
    assert_pixel(rig, 0.51f, 0, encode(decode(200) / 2), 0, 0);
}

int run_geometry_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(the_last_quad_of_a_grid_past_65536_vertices_shows),
        rig_test(perspective_halves_what_is_twice_as_far),
        rig_test(the_visible_camera_of_the_highest_order_shows),
        rig_test(far_from_the_origin_edges_stay_on_their_pixels),
        rig_test(thirty_thousand_of_two_shapes_are_culled_and_take_two_draws),
        rig_test(a_crowd_in_view_is_drawn_rightly_as_it_leaves_and_when_one_is_mirrored),
        rig_test(hidden_and_filtered_entities_are_left_out),
        rig_test(a_models_nodes_are_placed_mirrored_and_culled_one_by_one),
        rig_test(a_mesh_is_morphed_then_skinned_and_its_own_node_is_ignored),
        rig_test(lines_and_points_show_without_light),
        rig_test(samples_smooth_an_edge_in_linear_light),
    };
    return cmocka_run_group_tests_name("geometry", tests, NULL, NULL);
}
