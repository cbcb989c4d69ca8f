// Nodes, scenes, skins, morphs and clips.
#include "builder.h"

#define QUARTER_TURN_Z "'rotation':[0,0,0.70710678,0.70710678]"
#define SKINNED_TRIANGLE "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}]"

// With clip 0 at `time`, if there is one. Frees the model.
static TernBounds bounds_at(TernModelData *model, float time)
{
    TernPoseData *pose = tern_pose_data_create(model);
    if (model->clip_count) {
        tern_pose_data_sample(pose, model, 0, time);
        tern_pose_data_update(pose, model);
    }
    const TernBounds bounds = tern_pose_data_bounds(pose, model, model->default_scene);
    tern_pose_data_destroy(pose);
    tern_model_data_destroy(model);
    return bounds;
}

static Builder skinned_builder(uint16_t joint)
{
    Builder b = triangle_builder();
    ADD(&b, "VEC4", U16, uint16_t, joint, 0, 0, 0, joint, 0, 0, 0, joint, 0, 0, 0);
    ADD_FLOATS(&b, "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    return b;
}

TEST(names_extras_and_scenes_are_kept)
{
    TernModelData *model = load_model(
        &(Builder){0},
        "'nodes':[{'name':'T\\u00fcr ❤','extras':{'hp':5,'tags':['a',null]}},{'children':[0]},{'name':null}],"
        "'scenes':[{'nodes':[2]},{'name':'second','nodes':[1,2],'extras':'x'},{}],'scene':1");
    assert_string_equal(model->nodes[0].name, "Tür ❤");
    assert_string_equal(model->nodes[0].extras, "{\"hp\":5,\"tags\":[\"a\",null]}");
    assert_true(!model->nodes[1].extras && !*model->nodes[2].name && model->default_scene == 1);
    assert_string_equal(model->scenes[1].name, "second");
    uint32_t nodes[3];
    assert_int_equal(tern_model_data_scene_nodes(model, 0, nodes), 1);
    assert_int_equal(tern_model_data_scene_nodes(model, 2, nodes), 0);
    assert_int_equal(tern_model_data_scene_nodes(model, 1, nodes), 3);
    assert_int_equal(nodes[2], 0);
    tern_model_data_destroy(model);
}

TEST(only_the_chosen_scene_counts_and_none_means_all_roots)
{
#define TWO_NODES TRIANGLE ",'nodes':[{'mesh':0},{'mesh':0,'translation':[5,0,0],'extras':100000000000000000000}]"
    Builder b = triangle_builder();
    assert_near(bounds_at(load_model(&b, TWO_NODES ",'scenes':[{'nodes':[0]},{'nodes':[1]}],'scene':1"), 0).min.x, 5,
                0);
    b = triangle_builder();
    assert_near(tern_bounds_size(bounds_at(load_model(&b, TWO_NODES), 0)).x, 6, 0);
    assert_true(tern_bounds_is_empty(bounds_at(load_model(&(Builder){0}, ""), 0)));
}

TEST(a_chain_listed_leaf_first_walks_a_square)
{
#define STEP "'translation':[1,0,0]," QUARTER_TURN_Z
    TernModelData *model = load_model(&(Builder){0}, "'nodes':[{" STEP "},{'children':[0]," STEP
                                                     "},{'children':[1]," STEP "},{'children':[2]," STEP "}]");
    TernPoseData *pose = tern_pose_data_create(model);
    assert_vec3(tern_affine_position(&pose->matrices[3]), 1, 0, 0);
    assert_vec3(tern_affine_position(&pose->matrices[2]), 1, 1, 0);
    assert_vec3(tern_affine_position(&pose->matrices[1]), 0, 1, 0);
    assert_vec3(tern_affine_position(&pose->matrices[0]), 0, 0, 0);
    tern_pose_data_destroy(pose);
    tern_model_data_destroy(model);
}

TEST(a_matrix_keeps_its_shear_until_the_node_is_moved)
{
    TernModelData *model = load_model(&(Builder){0}, "'nodes':[{'matrix':[1,0,0,0,2,1,0,0,0,0,1,0,3,4,5,1]}]");
    TernPoseData *pose = tern_pose_data_create(model);
    assert_vec3(tern_affine_point(&pose->matrices[0], tern_vec3(0, 1, 0)), 5, 5, 5);
    pose->transforms[0].position.x = 9;
    tern_pose_data_update(pose, model);
    assert_vec3(tern_affine_position(&pose->matrices[0]), 9, 4, 5);
    tern_pose_data_destroy(pose);
    tern_model_data_destroy(model);
}

TEST(a_chain_may_be_100000_deep)
{
    TernText body = {0};
    tern_text_append(&body, TRIANGLE ",'nodes':[{'mesh':0}");
    for (int i = 0; i < 100000; i++) {
        tern_text_append(&body, ",{'children':[%d]%s}", i, i % 100 ? "" : ",'translation':[0,0,1]");
    }
    tern_text_append(&body, "]");
    Builder b = triangle_builder();
    assert_near(bounds_at(load_model(&b, body.items), 0).min.z, 1000, 0);
    tern_array_free(&body);
}

TEST(an_animated_scale_follows_the_rotation_of_its_bone)
{
    Builder b = skinned_builder(0);
    ADD_FLOATS(&b, "SCALAR", 0, 1);
    ADD_FLOATS(&b, "VEC3", 1, 1, 1, 2, 1, 1);
    const TernBounds bounds = bounds_at(
        load_model(&b, SKINNED_TRIANGLE
                   ",'skins':[{'joints':[1]}],"
                   "'nodes':[{'mesh':0,'skin':0,'translation':[50,0,0]},{" QUARTER_TURN_Z
                   "}],'animations':[{'samplers':"
                   "[{'input':3,'output':4}],'channels':[{'sampler':0,'target':{'node':1,'path':'scale'}}]}]"),
        1);
    assert_vec3(bounds.min, -1, 0, 0);
    assert_vec3(bounds.max, 0, 2, 0);
}

TEST(plain_nodes_above_and_between_joints_count)
{
    Builder b = skinned_builder(1);
    ADD_FLOATS(&b, "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -7,
               1);
    const TernBounds bounds =
        bounds_at(load_model(&b, SKINNED_TRIANGLE
                             ",'skins':[{'joints':[2,4],'inverseBindMatrices':3}],"
                             "'nodes':[{'mesh':0,'skin':0},{'children':[2],'scale':[2,2,2]},{'children':[3]},"
                             "{'children':[4],'translation':[10,0,0]},{}]"),
                  0);
    assert_vec3(bounds.min, 20, 0, -14);
    assert_vec3(bounds.max, 22, 2, -14);
}

TEST(a_skin_may_have_a_thousand_joints)
{
    TernText nodes = {0}, joints = {0};
    for (int i = 1; i <= 1000; i++) {
        tern_text_append(&nodes, ",{'translation':[%d,0,0]}", i);
        tern_text_append(&joints, "%s%d", i > 1 ? "," : "", i);
    }
    char *body =
        tern_text_format(SKINNED_TRIANGLE ",'nodes':[{'mesh':0,'skin':1}%s],'skins':[{'joints':[1]},{'joints':[%s]}]",
                         nodes.items, joints.items);
    Builder b = skinned_builder(999);
    assert_near(bounds_at(load_model(&b, body), 0).min.x, 1000, 0);
    tern_free(body);
    tern_array_free(&nodes);
    tern_array_free(&joints);
}

TEST(morphs_come_before_the_skin_and_a_node_overrides_their_weights)
{
#define MORPHED                                                                                                      \
    "'meshes':[{'weights':[0.5,0],'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2},"            \
    "'targets':[{'POSITION':3},{'POSITION':0}]}]}],'skins':[{'joints':[0]}],'nodes':[{'scale':[1,1,10]},{'mesh':0,'" \
    "skin':0"
    static const char *const bodies[] = {MORPHED "}]", MORPHED ",'weights':[2,1]}]",
                                         MORPHED "}],'animations':[{'samplers':[{'input':4,'output':5}],'channels':[{'"
                                                 "sampler':0,'target':{'node':1,'path':'weights'}}]}]"};
    const float expected[][2] = {{5, 1}, {20, 2}, {2.5f, 1.75f}};
    for (size_t i = 0; i < TERN_COUNT(bodies); i++) {
        Builder b = skinned_builder(0);
        ADD_FLOATS(&b, "VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1);
        ADD_FLOATS(&b, "SCALAR", 0, 4);
        ADD(&b, NORMALIZED("SCALAR"), U8, uint8_t, 0, 255, 255, 0);
        const TernBounds bounds = bounds_at(load_model(&b, bodies[i]), 1);
        assert_vec3(bounds.max, expected[i][1], expected[i][1], expected[i][0]);
    }
}

static float sample(TernCurveData curve, const float *times, const float *values, uint32_t count, float time)
{
    float value = NAN;
    const TernChannelData channel = {0, TERN_CHANNEL_DATA_WEIGHTS, curve, count, 1, times, values};
    tern_channel_data_sample(&channel, time, &value);
    return value;
}

TEST(step_and_linear_keys_clamp_and_may_jump)
{
    const float times[] = {1, 3, 3, 4}, values[] = {10, 20, 50, 60};
    const float cases[][3] = {{-5, 10, 10},   {1, 10, 10}, {2.5f, 10, 17.5f},  {3, 50, 50},
                              {3.5f, 50, 55}, {4, 60, 60}, {INFINITY, 60, 60}, {NAN, 10, 10}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        assert_near(sample(TERN_CURVE_DATA_STEP, times, values, 4, cases[i][0]), cases[i][1], 0);
        assert_near(sample(TERN_CURVE_DATA_LINEAR, times, values, 4, cases[i][0]), cases[i][2], 0);
    }
    assert_near(sample(TERN_CURVE_DATA_LINEAR, times, values, 1, 2), 10, 0);
}

TEST(cubic_keys_with_true_slopes_give_the_cubic)
{
    const float times[] = {1, 3}, values[] = {99, 1, 3, 27, 27, 99};
    for (int i = 0; i <= 16; i++) {
        const float time = (float)i / 4;
        assert_near(sample(TERN_CURVE_DATA_CUBIC, times, values, 2, time), pow(tern_clamp(time, 1, 3), 3), 1e-5);
    }
}

TEST(rotations_take_the_short_arc_at_constant_speed)
{
    const float times[] = {0, 1}, values[] = {0, 0, 0, 1, 0, 0, -sinf(1), -cosf(1)};
    const TernChannelData channel = {0, TERN_CHANNEL_DATA_ROTATION, TERN_CURVE_DATA_LINEAR, 2, 4, times, values};
    float q[4];
    tern_channel_data_sample(&channel, 0.25f, q);
    assert_near(q[2] / q[3], tan(0.25), 1e-5);
    assert_near(hypotf(q[2], q[3]), 1, 1e-6);
}

TEST(a_clip_keeps_its_usable_channels)
{
    Builder b = {0};
    ADD_FLOATS(&b, "SCALAR", 0.5f, 2.5f);
    ADD(&b, NORMALIZED("VEC4"), I16, int16_t, 0, 0, 0, 0, 0, 0, 0, 32767, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32767, 0, 0, 0, 0,
        0, 0);
    TernModelData *model = load_model(
        &b,
        "'nodes':[{}],'animations':[{'name':'turn','samplers':"
        "[{'input':0,'output':1,'interpolation':'CUBICSPLINE'}],'channels':[{'sampler':0,'target':{'path':'pointer'}},"
        "{'sampler':0,'target':{'node':0,'path':'weights'}},{'sampler':0,'target':{'node':0,'path':'rotation'}}]}]");
    assert_true(model->clips[0].channel_count == 1 && model->clips[0].duration == 2.5f && model->warning_count == 2);
    TernPoseData *pose = tern_pose_data_create(model);
    tern_pose_data_sample(pose, model, 0, 1.5f);
    assert_vec3(pose->transforms[0].rotation, 0, sqrt(0.5), 0);
    tern_pose_data_reset(pose, model);
    assert_near(pose->transforms[0].rotation.w, 1, 0);
    tern_pose_data_destroy(pose);
    tern_model_data_destroy(model);
}

TEST(marks_and_the_names_of_morphs_come_from_extras)
{
    Builder b = triangle_builder();
    ADD_FLOATS(&b, "SCALAR", 0, 1, 2);
    TernModelData *model = load_model(
        &b, "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':0},{'POSITION':0}]}],"
            "'extras':{'targetNames':['Grin']}}],'nodes':[{'mesh':0}],"
            "'animations':[{'samplers':[{'input':1,'output':0}],"
            "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}],"
            "'extras':{'marks':[7,{'name':'late','time':9},{'name':'step','time':0.5},{'time':1}]}}]");
    assert_string_equal(model->groups[0].morph_names[0], "Grin");
    assert_string_equal(model->groups[0].morph_names[1], "");
    assert_true(model->clips[0].mark_count == 1 && model->clips[0].marks[0].time == 0.5f);
    assert_string_equal(model->clips[0].marks[0].name, "step");
    assert_contains(model->warnings[0], "animations[0]: its mark \"late\" lies outside the clip");
    tern_model_data_destroy(model);
}

TEST(a_clip_keeps_1024_marks)
{
    TernText body = {0};
    tern_text_append(&body, "'animations':[{'extras':{'marks':[");
    for (int i = 0; i < 1025; i++) {
        tern_text_append(&body, "{'name':'m','time':0}%s", i < 1024 ? "," : "]}}]");
    }
    TernModelData *model = load_model(&(Builder){0}, body.items);
    assert_int_equal(model->clips[0].mark_count, 1024);
    assert_contains(model->warnings[0], "marks past the limit of 1024");
    tern_model_data_destroy(model);
    tern_array_free(&body);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_extras_and_scenes_are_kept),
        cmocka_unit_test(only_the_chosen_scene_counts_and_none_means_all_roots),
        cmocka_unit_test(a_chain_listed_leaf_first_walks_a_square),
        cmocka_unit_test(a_matrix_keeps_its_shear_until_the_node_is_moved),
        cmocka_unit_test(a_chain_may_be_100000_deep),
        cmocka_unit_test(an_animated_scale_follows_the_rotation_of_its_bone),
        cmocka_unit_test(plain_nodes_above_and_between_joints_count),
        cmocka_unit_test(a_skin_may_have_a_thousand_joints),
        cmocka_unit_test(morphs_come_before_the_skin_and_a_node_overrides_their_weights),
        cmocka_unit_test(step_and_linear_keys_clamp_and_may_jump),
        cmocka_unit_test(cubic_keys_with_true_slopes_give_the_cubic),
        cmocka_unit_test(rotations_take_the_short_arc_at_constant_speed),
        cmocka_unit_test(a_clip_keeps_its_usable_channels),
        cmocka_unit_test(marks_and_the_names_of_morphs_come_from_extras),
        cmocka_unit_test(a_clip_keeps_1024_marks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
