// Debug shapes and emitters, as far as the simulation has a part in them.
#include "rig.h"

typedef TERN_ARRAY(TernDebugLine) Lines;
TERN_RESOURCE(Seen, presentation, opaque(Lines *, lines));

TERN_SYSTEM(watch, write_res(Seen, seen), receive(TernDebugLine, lines, count))
{
    for (size_t i = 0; i < count; i++) {
        tern_array_push(seen->lines, lines[i]);
    }
}

static TernApp *watching_app(Lines *lines, int threads)
{
    TernApp *app = scene_app(threads);
    tern_set_resource(tern_app_world(app), (Seen, .lines = lines));
    tern_add_system(app, watch, .stage = TERN_FRAME_DRAW);
    assert_ok(tern_app_start(app));
    return app;
}

static void shapes_have_their_measures(void **state)
{
    (void)state;
    Lines lines = {0};
    TernApp *app = watching_app(&lines, 1);
    TernWorld *world = tern_app_world(app);
    const TernAffine moved = tern_transform_matrix(&TERN_VALUE(TernTransform, .position = {10, 0, 0}));
    tern_debug_box(world, (TernBounds){{0, 0, 0}, {1, 2, 4}}, &moved, TERN_PEN(0x102030, .seconds = 2));
    tern_debug_box(world, tern_bounds_empty(), NULL, TERN_PEN(0));
    assert_ok(tern_app_frame(app, 0));
    float length = 0;
    for (size_t i = 0; i < lines.count; i++) {
        length += tern_vec3_distance(lines.items[i].from, lines.items[i].to);
        assert_true(lines.items[i].from.x >= 10 && lines.items[i].pen.color.g == 0x20 && lines.items[i].tick == 0);
    }
    assert_int_equal(lines.count, 12);
    assert_near(length, 4 * (1 + 2 + 4), 1e-5);

    lines.count = 0;
    tern_debug_sphere(world, tern_vec3(1, 2, 3), 2, TERN_PEN(0xffffff));
    assert_ok(tern_app_frame(app, 0));
    length = 0;
    for (size_t i = 0; i < lines.count; i++) {
        length += tern_vec3_distance(lines.items[i].from, lines.items[i].to);
        assert_near(tern_vec3_distance(lines.items[i].to, tern_vec3(1, 2, 3)), 2, 1e-5);
    }
    assert_near(length, 3 * 2 * TERN_PI * 2, 0.1);

    lines.count = 0;
    tern_debug_axes(world, &moved, 2, TERN_PEN(0));
    assert_ok(tern_app_frame(app, 0));
    for (size_t i = 0; i < lines.count; i++) {
        const TernColor8 color = lines.items[i].pen.color;
        assert_at(lines.items[i].to, color.r > 200 ? 12 : 10, color.g > 200 ? 2 : 0, color.b > 200 ? 2 : 0);
    }
    assert_int_equal(lines.count, 3 * 5);
    tern_array_free(&lines);
    tern_app_destroy(app);
}

TERN_SYSTEM(mark, world(world), read(TernTransform, t), send(TernDebugLine))
{
    tern_debug_line(world, t->position, tern_vec3(0, 0, 0), TERN_PEN(0xff0000));
}

static void a_split_system_draws_in_order_and_changes_no_hash(void **state)
{
    (void)state;
    uint64_t hashes[2];
    for (int draws = 0; draws < 2; draws++) {
        Lines lines = {0};
        TernApp *app = watching_app(&lines, 4);
        for (int i = 0; i < 5000; i++) {
            tern_spawn(tern_app_world(app), (TernTransform, .position = {(float)i, 0, 0}));
        }
        assert_true(!draws || tern_add_system(app, mark));
        assert_ok(tern_app_frame(app, 0.35));
        assert_int_equal(lines.count, draws * 3 * 5000);
        for (size_t i = 0; i < lines.count; i++) {
            assert_true(lines.items[i].from.x == (float)(i % 5000) && lines.items[i].tick == 1 + i / 5000);
        }
        hashes[draws] = tern_world_hash(tern_app_world(app));
        tern_array_free(&lines);
        tern_app_destroy(app);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void emitters_age_and_go_after_their_last_particle(void **state)
{
    (void)state;
    TernApp *app = scene_app(1);
    TernWorld *world = tern_app_world(app);
    const TernEntity burst = tern_spawn(world, (TernEmitter, .burst = 5, .lifetime = {0.1f, 0.45f}, .despawn = true));
    const TernEntity jet = tern_spawn(world, (TernEmitter, .rate = 5, .duration = 0.55f, .despawn = true));
    const TernEntity endless = tern_spawn(world, (TernEmitter, .burst = 1, .burst_interval = 2, .despawn = true));
    const TernEntity kept = tern_spawn(world, (TernEmitter, .burst = 5));
    for (int tick = 1; tick <= 30; tick++) {
        assert_ok(tern_app_step(app));
        const double age_as_it_began = (tick - 1) / 10.0;
        assert_int_equal(tern_get(world, burst, TernEmitter) != NULL, age_as_it_began < 0.45);
        assert_int_equal(tern_get(world, jet, TernEmitter) != NULL, age_as_it_began < 0.55 + 1);
    }
    assert_near(tern_get(world, endless, TernEmitter)->age, 3, 1e-6);
    assert_near(tern_get(world, kept, TernEmitter)->age, 3, 1e-6);
    tern_app_destroy(app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_have_their_measures),
        cmocka_unit_test(a_split_system_draws_in_order_and_changes_no_hash),
        cmocka_unit_test(emitters_age_and_go_after_their_last_particle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
