#include "planet.h"

#include "space/planet/skeleton.h"

static double longest_edge(const SpaceTriangle *triangle)
{
    const TernDVec3 *c = triangle->corners;
    return fmax(tern_dvec3_distance(c[0], c[1]),
                fmax(tern_dvec3_distance(c[1], c[2]), tern_dvec3_distance(c[2], c[0])));
}

TEST(levels_have_the_faces_vertices_and_edges_of_an_icosphere)
{
    const double longest[] = {1.051462, 0.618034, 0.324920};
    for (int level = 0; level <= 4; level++) {
        SpaceViewer everywhere = {.finest = level};
        for (int i = 0; i < level; i++) {
            everywhere.more_reach[i] = 1e6;
        }
        SpaceSkeleton skeleton = {0};
        space_skeleton_update(&skeleton, &everywhere);
        Surface surface = {0};
        double most = 0;
        for (size_t i = 0; i < skeleton.leaves.count; i++) {
            const SpaceTriangle *triangle = &skeleton.leaves.items[i].triangle;
            const TernDVec3 *c = triangle->corners;
            assert_true(tern_dvec3_dot(c[0], tern_dvec3_cross(c[1], c[2])) > 0);
            surface_add(&surface, c, sizeof *c, 3, (const uint32_t[]){0, 1, 2}, 3);
            most = fmax(most, longest_edge(triangle));
        }
        assert_int_equal(surface.faces, 20 << 2 * level);
        assert_int_equal(surface.vertices.count, (10 << 2 * level) + 2);
        if (level < 3) {
            assert_near(most, longest[level], 5e-7);
        }
        expect_closed(&surface);
        space_skeleton_free(&skeleton);
    }
}

// The middle quarter is always the largest.
static double longest_at(int level)
{
    SpaceTriangle quarters[4] = {[3] = space_face(7)};
    while (quarters[3].level < level) {
        const SpaceTriangle whole = quarters[3];
        space_triangle_split(&whole, quarters);
    }
    return longest_edge(&quarters[3]);
}

TEST(the_finest_triangles_are_about_a_metre)
{
    assert_int_equal(space_finest_level(6371e3), 19);
    assert_near(longest_at(19) * 6371e3, 16.1, 0.05);
    const double radii[] = {100, 1737.4e3, 2439.7e3, 3389.5e3, 6378137};
    for (size_t i = 0; i < TERN_COUNT(radii); i++) {
        assert_near(longest_at(space_finest_level(radii[i])) * radii[i] / SPACE_SEGMENTS, 0.95, 0.35);
    }
}

TEST(a_chunk_has_153_vertices_and_256_triangles_before_stitching)
{
    const SpaceShape moon = shape_of(SPACE_MOON, 0);
    for (uint8_t stitch = 0; stitch <= 3; stitch++) {
        SpaceChunk chunk;
        space_chunk_build(&chunk, &moon, &(SpaceChunkPlan){.triangle = space_face(3), .stitch = stitch}, true);
        Surface surface = {0};
        surface_add(&surface, chunk.directions, sizeof(TernDVec3), chunk.vertex_count, chunk.indices,
                    chunk.index_count);
        const size_t doubled = stitch ? 16 : 0;
        assert_int_equal(surface.vertices.count, 153 + doubled);
        assert_int_equal(surface.faces, 256 + doubled);
        assert_int_equal(surface.edges.count, 48 + doubled);
        tern_map_free(&surface.vertices);
        tern_map_free(&surface.edges);
    }
}

TEST(a_refitted_chunk_is_as_if_it_were_built_anew)
{
    const SpaceShape moon = shape_of(SPACE_MOON, 0);
    TernRandom random = {.key = 2};
    SpaceChunk refitted, built;
    space_chunk_build(&refitted, &moon, &(SpaceChunkPlan){.triangle = space_face(3)}, true);
    for (int i = 0; i < 20; i++) {
        SpaceChunkPlan plan = {.triangle = space_face(3), .stitch = (uint8_t)tern_random_below(&random, 4)};
        for (int k = 0; k < 4; k++) {
            plan.finer[k] = (uint8_t)tern_random_below(&random, 3);
        }
        space_chunk_refit(&refitted, &moon, &plan);
        space_chunk_build(&built, &moon, &plan, true);
        assert_int_equal(refitted.vertex_count, built.vertex_count);
        assert_int_equal(refitted.index_count, built.index_count);
        assert_memory_equal(refitted.indices, built.indices, built.index_count * sizeof *built.indices);
        assert_memory_equal(refitted.ground, built.ground, built.vertex_count * sizeof *built.ground);
        assert_memory_equal(refitted.normals, built.normals, built.vertex_count * sizeof *built.normals);
    }
}

static size_t leaves_for(SpaceSkeleton *skeleton, double edges_away)
{
    const SpaceTriangle face = space_face(0);
    const TernDVec3 point = tern_dvec3_scale(space_triangle_centre(&face), 1 + edges_away * space_level_edge(0));
    space_skeleton_update(skeleton, &(SpaceViewer){.point = point, .finest = 1});
    return skeleton->leaves.count;
}

TEST(a_triangle_splits_within_three_quarters_of_an_edge_and_merges_beyond_twice_that)
{
    SpaceSkeleton skeleton = {0};
    assert_int_equal(leaves_for(&skeleton, 0.76), 20);
    assert_int_equal(leaves_for(&skeleton, 0.74), 23);
    assert_int_equal(leaves_for(&skeleton, 1.49), 23);
    assert_int_equal(leaves_for(&skeleton, 1.51), 20);
    space_skeleton_free(&skeleton);
}

typedef struct Vertex {
    TernDVec3 point;
    double tone, normal[3];
} Vertex;

static void expect_closed_chunks(const SpaceSkeleton *skeleton, const SpaceShape *shape, bool drawn)
{
    Surface surface = {0};
    for (size_t leaf = 0; leaf < skeleton->leaves.count; leaf++) {
        SpaceChunk chunk;
        Vertex vertices[SPACE_CHUNK_VERTICES];
        space_chunk_build(&chunk, shape, &skeleton->leaves.items[leaf], drawn);
        for (uint32_t i = 0; i < chunk.vertex_count; i++) {
            const TernVec3 normal = drawn ? chunk.normals[i] : tern_vec3(0, 0, 0);
            vertices[i] =
                (Vertex){space_chunk_point(&chunk, shape, i), chunk.ground[i].tone, {normal.x, normal.y, normal.z}};
        }
        surface_add(&surface, vertices, sizeof *vertices, chunk.vertex_count, chunk.indices, chunk.index_count);
    }
    expect_closed(&surface);
}

// Heights follow from directions alone and take most of the time, so most positions do without them.
TEST(the_surface_is_closed_for_200_viewers_with_jumps)
{
    const SpaceShape sphere = {SPACE_LANDSCAPE_NONE, 6371e3, 0, 0}, earth = shape_of(SPACE_EARTH, 0);
    TernRandom random = {.key = 4};
    SpaceSkeleton skeleton = {0};
    TernDVec3 up = space_face(0).corners[0];
    int deepest = 0;
    for (int i = 0; i < 200; i++) {
        const double height = pow(10, tern_random_range(&random, -7, 0.5f));
        up = tern_dvec3_normalize(
            tern_dvec3_add_scaled(up, random_direction(&random), i % 5 == 4 ? 3 : height * (i > 0)));
        space_skeleton_update(&skeleton, &(SpaceViewer){.point = tern_dvec3_scale(up, 1 + height), .finest = 19});
        expect_closed_chunks(&skeleton, i % 50 == 1 ? &earth : &sphere, i % 10 == 1);
        for (size_t leaf = 0; leaf < skeleton.leaves.count; leaf++) {
            deepest = TERN_MAX(deepest, skeleton.leaves.items[leaf].triangle.level);
        }
    }
    assert_int_equal(deepest, 19);
    space_skeleton_free(&skeleton);
}

int run_skeleton_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_have_the_faces_vertices_and_edges_of_an_icosphere),
        cmocka_unit_test(the_finest_triangles_are_about_a_metre),
        cmocka_unit_test(a_chunk_has_153_vertices_and_256_triangles_before_stitching),
        cmocka_unit_test(a_refitted_chunk_is_as_if_it_were_built_anew),
        cmocka_unit_test(a_triangle_splits_within_three_quarters_of_an_edge_and_merges_beyond_twice_that),
        cmocka_unit_test(the_surface_is_closed_for_200_viewers_with_jumps),
    };
    return cmocka_run_group_tests_name("skeleton", tests, NULL, NULL);
}
