// Poses on the GPU, against where the processor says that the vertices are.
#include "rig.h"

enum {
    JOINTS = 700 // Their matrices fill more than a row of the texture.
};

static void shift_joint(Rig *rig, TernEntity entity, const char *joint, float x, float y)
{
    tern_pose_set_joint(rig->world, tern_edit(rig->world, entity, TernPose), joint, TERN_POSE_ADD,
                        TERN_VALUE(TernTransform, .position = {x, y, 0}));
}

static TernEntity add_posed(Rig *rig, TernAsset asset, float x, uint8_t alpha)
{
    return tern_spawn(rig->world, (TernModel, .asset = asset, .unlit = true, .tint = {255, 255, 255, alpha}),
                      (TernPose), (TernTransform, .position = {x, 0, 0}));
}

// The triangle, a quarter of its size, hangs on eight joints alike: the first seven and the last.
static TernAsset skinned_triangle(Rig *rig)
{
    Builder b = triangle_builder();
    ADD(&b, "VEC4", U16, uint16_t, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3);
    ADD(&b, "VEC4", U16, uint16_t, 4, 5, 6, JOINTS - 1, 4, 5, 6, JOINTS - 1, 4, 5, 6, JOINTS - 1);
    float weights[12];
    for (size_t i = 0; i < TERN_COUNT(weights); i++) {
        weights[i] = 0.125f;
    }
    add_array(&b, "VEC4", F32, weights, sizeof weights);
    TernText body = {0};
    tern_text_append(&body, "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'JOINTS_1':2,"
                            "'WEIGHTS_0':3,'WEIGHTS_1':3}}]}],'nodes':[");
    for (int i = 0; i < JOINTS; i++) {
        tern_text_append(&body, "{'scale':[0.25,0.25,0.25]},");
    }
    tern_text_append(&body, "{'mesh':0,'skin':0}],'skins':[{'joints':[0");
    for (int i = 1; i < JOINTS; i++) {
        tern_text_append(&body, ",%d", i);
    }
    tern_text_append(&body, "]}]");
    const TernAsset asset = rig_model(rig, &b, body.items);
    tern_array_free(&body);
    return asset;
}

RIG_TEST(each_instance_of_one_draw_has_its_own_pose_of_700_joints)
{
    const TernAsset asset = skinned_triangle(rig);
    shift_joint(rig, add_posed(rig, asset, 0, 255), "#699", -4, 4);
    shift_joint(rig, add_posed(rig, asset, 0, 255), "#0", 4, -4);
    rig_frame(rig, 0);
    assert_white(rig, -0.45f, 0.55f);
    assert_white(rig, 0.55f, -0.45f);
    assert_near((double)lit_pixels(rig), 8 * 8, 8);
    assert_int_equal(rig->stats.draw_calls, 1);
}

RIG_TEST(a_pose_can_bring_a_model_into_view_or_take_it_out)
{
    const TernAsset asset = skinned_triangle(rig);
    shift_joint(rig, add_posed(rig, asset, 5, 255), "#699", -40, 0);
    const TernEntity leaver = add_posed(rig, asset, -0.5f, 255);
    for (int i = 0; i < 8; i++) {
        shift_joint(rig, leaver, (const char *[]){"#0", "#1", "#2", "#3", "#4", "#5", "#6", "#699"}[i], 0, 3);
    }
    rig_frame(rig, 0);
    assert_white(rig, 0.05f, 0.05f);
    assert_int_equal(rig->stats.drawn, 1);
}

RIG_TEST(nodes_and_morphs_are_posed_in_every_pass)
{
    Builder b = triangle_builder();
    ADD_FLOATS(&b, "VEC3", 0, 0, 0, -1, 0, 0, 0, 0, 0);
    const TernAsset asset =
        rig_model(rig, &b,
                  "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':1}]}]}],"
                  "'nodes':[{'children':[1]},{'mesh':0}]");
    const TernEntity solid = add_posed(rig, asset, -1, 255), faded = add_posed(rig, asset, 0, 102);
    rig_place(rig, UNLIT(.asset = asset), -1, -1, 0);
    tern_pose_set_morph(rig->world, tern_edit(rig->world, solid, TernPose), "#0", 0.5f);
    shift_joint(rig, faded, "#0", 0, -1);
    tern_edit(rig->world, faded, TernModel)->tint.r = 0;
    rig_settings(rig)->depth_prefill = TERN_ON;
    rig_frame(rig, 0);
    assert_white(rig, -0.6f, 0.1f);
    assert_black(rig, -0.4f, 0.1f);
    assert_white(rig, -0.4f, -0.9f);
    assert_true(rig_pixel(rig, 0.25f, -0.75f).g > 150);
    assert_black(rig, 0.25f, 0.25f);
}

RIG_TEST(a_level_of_detail_without_the_morphs_still_shares_the_pose)
{
    Builder b = triangle_builder();
    const TernAsset full =
        rig_model(rig, &b,
                  "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':0}]}]}],"
                  "'nodes':[{'mesh':0}]");
    const TernEntity entity = add_posed(rig, full, 0, 255);
    tern_set(rig->world, entity, (TernDetail, .levels = {{TERN_QUAD, 1}}));
    shift_joint(rig, entity, "#0", -0.5f, -0.5f);
    rig_frame(rig, 0);
    assert_white(rig, -0.9f, -0.9f);
    assert_black(rig, 0.1f, 0.1f);
}

RIG_TEST(a_skin_turns_the_normals)
{
    Builder b = triangle_builder();
    ADD(&b, "VEC4", U8, uint8_t, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS(&b, "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    const TernAsset asset =
        rig_model(rig, &b,
                  "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}],"
                  "'skins':[{'joints':[1]}],'nodes':[{'mesh':0,'skin':0},{}]");
    const TernEntity entity = tern_spawn(rig->world, (TernModel, .asset = asset), (TernPose),
                                         (TernRenderState, .shading = TERN_SHADING_VERTEX_LIT));
    tern_pose_turn_joint(rig->world, tern_edit(rig->world, entity, TernPose), "#1",
                         tern_quat_from_axis_angle(tern_vec3(0, 1, 0), TERN_PI / 3));
    tern_spawn(rig->world, (TernSun, .direction = {0, 0, -1}, .intensity = 0.5f));
    rig_frame(rig, 0);
    assert_pixel(rig, 0.1f, 0.1f, encode(0.25), encode(0.25), encode(0.25));
}

int run_pose_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(each_instance_of_one_draw_has_its_own_pose_of_700_joints),
        rig_test(a_pose_can_bring_a_model_into_view_or_take_it_out),
        rig_test(nodes_and_morphs_are_posed_in_every_pass),
        rig_test(a_level_of_detail_without_the_morphs_still_shares_the_pose),
        rig_test(a_skin_turns_the_normals),
    };
    return cmocka_run_group_tests_name("poses", tests, NULL, NULL);
}
