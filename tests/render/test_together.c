// Where the parts of the renderer meet.
#include "rig.h"

enum {
    CASTERS = 4
};

typedef struct Scene {
    TernEntity casters[CASTERS], lights;
} Scene;

static TernAsset skinned_triangle(Rig *rig)
{
    Builder b = triangle_builder();
    ADD(&b, "VEC4", U8, uint8_t, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS(&b, "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    return rig_model(rig, &b,
                     "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}],"
                     "'skins':[{'joints':[1]}],'nodes':[{'mesh':0,'skin':0},{}]");
}

static float row_of(size_t caster)
{
    return 0.75f - 0.5f * (float)caster;
}

// A wall, and a metre before it four things that each cover x from -0.5 to -0.3 of their row, and nothing to the left
// of that. The sun throws their shadows a metre to the right.
static Scene add_casters(Rig *rig)
{
    TernWorld *world = rig->world;
    Scene scene = {0};
    rig_settings(rig)->shadows = TERN_ON;
    tern_spawn(world, (TernModel, .asset = TERN_QUAD), (TernTransform, .scale = {4, 4, 1}));
    scene.lights = tern_spawn(world, (TernSun, .direction = {1, 0, -1}));
    for (size_t i = 0; i < CASTERS; i++) {
        scene.casters[i] = tern_spawn(world, (TernModel, .asset = TERN_QUAD, .unlit = true),
                                      (TernTransform, .position = {-0.5f, row_of(i), 1}, .scale = {0.4f, 0.4f, 0.4f}));
    }
    TernColor8 texels[] = {{255, 255, 255, 0}, {255, 255, 255, 255}};
    tern_set(world, scene.casters[0],
             (TernMaterial, .color_map = rig_image(rig, "half", texels, 2), .alpha_cutoff = 0.5f, .pixelated = true));
    static const char source[] = "void vertex(inout Vertex v) { v.offset.x = 0.2; }\n"
                                 "void surface(inout Surface s) { if (s.uv.x > 0.5) discard; }\n";
    tern_set(world, scene.casters[1],
             (TernRenderState, .shader = tern_shader_register(world, &(TernShaderDesc){"half", source, .reach = 1})));
    // Unturned, it would be edge on to the sun.
    tern_set(world, scene.casters[2], (TernBillboard), (TernDetail),
             (TernTransform, .position = {-0.4f, row_of(2), 1}, .scale = {0.2f, 0.4f, 0.2f},
              .rotation = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), TERN_PI / 4)));
    tern_set(world, scene.casters[3], (TernModel, .asset = skinned_triangle(rig), .unlit = true), (TernPose),
             (TernTransform, .position = {-0.9f, row_of(3) - 0.1f, 1}, .scale = {0.4f, 0.4f, 0.4f}));
    tern_pose_set_joint(world, tern_edit(world, scene.casters[3], TernPose), "#1", TERN_POSE_ADD,
                        TERN_VALUE(TernTransform, .position = {1, 0, 0}));
    return scene;
}

RIG_TEST(cut_out_shaded_turned_and_skinned_surfaces_cast_the_shadow_of_what_shows)
{
    add_casters(rig);
    rig_frame(rig, 0);
    for (size_t i = 0; i < CASTERS; i++) {
        assert_white(rig, -0.4f, row_of(i));
        assert_black(rig, 0.6f, row_of(i));
        assert_true(rig_pixel(rig, 0.4f, row_of(i)).r > 150);
    }
}

// With lamps, particles, fog, the sky, and a second camera of infinite depth that draws to a texture.
static Scene add_everything(Rig *rig)
{
    TernWorld *world = rig->world;
    Scene scene = add_casters(rig);
    const TernAsset monitor = tern_asset(world, "monitor");
    tern_set(world, scene.lights, (TernTransform, .position = {0, 0, 2}), (TernPointLight, .intensity = 0.5f),
             (TernSpotLight, .intensity = 1, .shadows = true));
    tern_spawn(world, (TernTransform, .position = {0, 0, 0.5f}),
               (TernEmitter, .rate = 20, .age = 2, .speed = {1, 1}, .spread = 1, .softness = 0.1f));
    tern_spawn(world, (TernTransform, .position = {2, 1, 6}),
               (TernCamera, .look_at = {0, 0, 0}, .texture = monitor, .texture_width = 32, .texture_height = 32,
                .layers = 1, .infinite_depth = true));
    tern_spawn(world, (TernModel, .asset = TERN_QUAD, .unlit = true), (TernMaterial, .color_map = monitor),
               (TernRenderState, .layers = 2), (TernTransform, .position = {0, -0.6f, 2}, .scale = {0.6f, 0.6f, 1}));
    tern_set(world, rig->camera, (TernPostEffects));
    tern_set_resource(world, (TernFog, .density = 0.02f));
    tern_set_resource(world, (TernAmbient, .intensity = 0.3f));
    rig_settings(rig)->bloom = rig_settings(rig)->ambient_occlusion = TERN_ON;
    return scene;
}

// Sets all the floats in a value.
static void spoil(const TernType *type, char *value, float bad)
{
    if (type->kind == TERN_KIND_FLOAT) {
        memcpy(value, type->size == sizeof bad ? (void *)&bad : (void *)&(double){bad}, type->size);
    }
    for (const TernField *field = type->fields; field && field < type->fields + type->field_count; field++) {
        for (size_t i = 0; i < field->count; i++) {
            spoil(field->type, value + field->offset + i * field->type->size, bad);
        }
    }
}

RIG_TEST(a_scene_of_everything_comes_back_after_nonsense_a_lost_context_and_a_new_renderer)
{
    TernWorld *world = rig->world;
    const Scene scene = add_everything(rig);
    rig_frame(rig, 0);
    assert_true(rig->stats.cameras == 2 && rig->stats.particles > 0);
    TernColor8 first[SIDE][SIDE];
    memcpy(first, rig->pixels, sizeof first);
    tern_gfx_simulate_loss(tern_resource(world, TernCanvas)->gfx);
    assert_true(tern_app_frame(rig->app, 0));
    rig_frame(rig, 0);
    assert_memory_equal(rig->pixels, first, sizeof first);

    const struct {
        TernEntity entity;
        const TernType *type;
    } targets[] = {
        {rig->camera, TERN_TYPE(TernTransform)},
        {rig->camera, TERN_TYPE(TernCamera)},
        {scene.lights, TERN_TYPE(TernSun)},
        {scene.lights, TERN_TYPE(TernSpotLight)},
        {scene.casters[0], TERN_TYPE(TernMaterial)},
        {scene.casters[1], TERN_TYPE(TernRenderState)},
        {scene.casters[2], TERN_TYPE(TernDetail)},
        {scene.casters[2], TERN_TYPE(TernTransform)},
        {scene.casters[3], TERN_TYPE(TernTransform)},
        {.type = TERN_TYPE(TernFog)},
        {.type = TERN_TYPE(TernSky)},
        {.type = TERN_TYPE(TernAmbient)},
    };
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    const float bad[] = {NAN, INFINITY, -3e38f};
    for (size_t i = 0; i < TERN_COUNT(targets) * TERN_COUNT(bad); i++) {
        const TernType *type = targets[i / TERN_COUNT(bad)].type;
        const TernEntity entity = targets[i / TERN_COUNT(bad)].entity;
        spoil(type, entity.generation ? tern_entity_edit(world, entity, type) : tern_resource_edit(world, type),
              bad[i % TERN_COUNT(bad)]);
        rig_frame(rig, 0);
        assert_true(tern_app_restore(rig->app, snapshot));
    }
    tern_snapshot_destroy(snapshot);
    rig_frame(rig, 0);
    assert_memory_equal(rig->pixels, first, sizeof first);

    assert_true(tern_app_remove_feature(rig->app, "render") && tern_app_frame(rig->app, 0));
    assert_true(tern_app_add_feature(rig->app, tern_render_feature(), NULL));
    rig_frame(rig, 0);
    assert_memory_equal(rig->pixels, first, sizeof first);
}

int run_together_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(cut_out_shaded_turned_and_skinned_surfaces_cast_the_shadow_of_what_shows),
        rig_test(a_scene_of_everything_comes_back_after_nonsense_a_lost_context_and_a_new_renderer),
    };
    return cmocka_run_group_tests_name("together", tests, NULL, NULL);
}
