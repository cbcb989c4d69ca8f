#include "planet.h"

#include "space/planet/stream.h"

#include <sched.h>

TERN_QUERY(Shown, read(TernModel, model), with(SpaceDrawnPatch), without(TernHidden));
TERN_QUERY(Hidden, with(SpaceDrawnPatch), with(TernHidden));

// All that the GPU gets.
typedef struct Vertex {
    TernVec3 position, normal;
    TernColor rest;
    TernVec2 ground;
} Vertex;

static size_t expect_shown_closed(TernWorld *world, TernQuery *shown, const SpaceShape *shape)
{
    Surface surface = {0};
    tern_each (Shown, row, shown) {
        const TernMeshData *mesh = tern_asset_model(world, row.model->asset)->meshes;
        Vertex vertices[SPACE_PATCH_VERTICES] = {0};
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            vertices[i] = (Vertex){mesh->positions[i], mesh->normals[i], mesh->colors[i], mesh->uvs[0][i]};
        }
        surface_add(&surface, vertices, sizeof *vertices, mesh->vertex_count, mesh->indices, mesh->index_count);
        const Vertex v = vertices[SPACE_MIDDLE_VERTEX];
        const TernDVec3 point =
            tern_dvec3_add(tern_dvec3_from_vec3(v.position), tern_dvec3(v.rest.r, v.rest.g, v.rest.b));
        const double height = fmax(space_ground_height(shape, tern_dvec3_normalize(point)), 0);
        assert_near(tern_dvec3_length(point), shape->radius + height, 1e-3);
    }
    const size_t faces = surface.faces;
    expect_closed(&surface);
    return faces;
}

TEST(what_shows_is_closed_in_the_middle_of_streaming)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.simulation_only = true, .threads = 1});
    assert_ok(tern_app_start(app));
    TernWorld *world = tern_app_world(app);
    TernQuery *shown = tern_query(world, Shown), *hidden = tern_query(world, Hidden);
    const SpaceStreamDesc desc = {shape_of(SPACE_EARTH, 0), SPACE_EARTH, tern_spawn(world, (TernTransform)),
                                  tern_jobs_create(2)};
    SpaceStream *stream = space_stream_create(&desc);
    space_stream_aim(stream, &(SpaceViewer){.point = {3, 0, 0}, .finest = 19});
    space_stream_finish(stream, world);
    const TernDVec3 points[] = {{1.0001, 0, 0}, {1, 0, 0}, {1, 2e-5, -1e-5}, {-0.6, 0, 0.81}, {0, 9, 0}};
    size_t midway = 0;
    for (size_t i = 0; i < TERN_COUNT(points); i++) {
        space_stream_aim(stream, &(SpaceViewer){.point = points[i], .finest = 19});
        while (space_stream_stats(stream).busy) {
            int budget = 60;
            space_stream_step(stream, world, &budget);
            assert_true(budget > -SPACE_PATCH_CHUNKS);
            if (budget < 60) {
                assert_int_equal(expect_shown_closed(world, shown, &desc.shape), space_stream_stats(stream).triangles);
                midway += space_stream_stats(stream).busy && tern_query_count(hidden) > 0;
            }
            sched_yield();
        }
    }
    assert_true(midway >= 4);
    space_stream_destroy(stream, world);
    assert_int_equal(tern_query_count(shown) + tern_query_count(hidden), 0);
    tern_jobs_destroy(desc.jobs);
    tern_app_destroy(app);
}

int run_stream_tests(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(what_shows_is_closed_in_the_middle_of_streaming)};
    return cmocka_run_group_tests_name("stream", tests, NULL, NULL);
}
