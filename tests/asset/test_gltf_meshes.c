#include "builder.h"

#define MESH(attributes, rest) "'meshes':[{'primitives':[{'attributes':{" attributes "}" rest "}]}]"

// Vertex i lies at x = i and has a normal, so that triangles stay indexed. They are accessors 0 and 1.
static Builder row_of_vertices(uint32_t count)
{
    Builder b = {0};
    TernVec3 *points = tern_alloc(count * sizeof *points);
    for (uint32_t i = 0; i < count; i++) {
        points[i] = tern_vec3((float)i, 1, 0);
    }
    add_array(&b, "VEC3", F32, points, count * sizeof *points);
    add_array(&b, "VEC3", F32, points, count * sizeof *points);
    tern_free(points);
    return b;
}

static void expect_order(const TernMeshData *mesh, const char *digits)
{
    assert_int_equal(mesh->index_count, strlen(digits));
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        assert_near(mesh->positions[mesh->indices[i]].x, digits[i] - '0', 0);
    }
}

// The orders are those of the specification's section on meshes.
TEST(every_mode_becomes_a_list)
{
    static const char *const orders[] = {"012345", "012345",       "011223344550", "0112233445",
                                         "012345", "012132234354", "120230340450"};
    for (int mode = 0; mode <= 6; mode++) {
        Builder b = row_of_vertices(6);
        char *body = tern_text_format(MESH("'POSITION':0,'NORMAL':1", ",'mode':%d"), mode);
        TernModelData *model = load_model(&b, body);
        expect_order(&model->meshes[0], orders[mode]);
        assert_int_equal(model->meshes[0].kind, mode == 0  ? TERN_MESH_DATA_POINTS
                                                : mode < 4 ? TERN_MESH_DATA_LINES
                                                           : TERN_MESH_DATA_TRIANGLES);
        tern_model_data_destroy(model);
        tern_free(body);
    }
}

TEST(every_index_width_is_read_and_unused_vertices_are_dropped)
{
    for (int width = 0; width < 3; width++) {
        Builder b = row_of_vertices(9);
        (void)(width == 0   ? ADD(&b, "SCALAR", U8, uint8_t, 7, 2, 5, 5, 2, 3)
               : width == 1 ? ADD(&b, "SCALAR", U16, uint16_t, 7, 2, 5, 5, 2, 3)
                            : ADD(&b, "SCALAR", U32, uint32_t, 7, 2, 5, 5, 2, 3));
        TernModelData *model = load_model(&b, MESH("'POSITION':0,'NORMAL':1", ",'indices':2"));
        expect_order(&model->meshes[0], "725523");
        assert_int_equal(model->meshes[0].vertex_count, 4);
        assert_true(model->meshes[0].bounds.min.x == 2 && model->meshes[0].bounds.max.x == 7);
        tern_model_data_destroy(model);
    }
}

TEST(indices_pass_16_bits)
{
    const uint32_t count = 90000;
    Builder b = row_of_vertices(count);
    uint32_t *indices = tern_alloc(count * sizeof *indices);
    for (uint32_t i = 0; i < count; i++) {
        indices[i] = count - 1 - i;
    }
    add_array(&b, "SCALAR", U32, indices, count * sizeof *indices);
    TernModelData *model = load_model(&b, MESH("'POSITION':0,'NORMAL':1", ",'indices':2"));
    assert_memory_equal(model->meshes[0].indices, indices, count * sizeof *indices);
    assert_near(model->meshes[0].positions[count - 1].x, count - 1, 0);
    tern_model_data_destroy(model);
    tern_free(indices);
}

TEST(interleaved_attributes_are_parted)
{
    Builder b = {0};
    const float vertices[] = {1, 2, 3, 0.25f, 0.5f, 4, 5, 6, 0.75f, 1};
    add_view(&b, vertices, sizeof vertices, 20);
    add_accessor(&b, "'bufferView':0,'componentType':5126,'count':2,'type':'VEC3'");
    add_accessor(&b, "'bufferView':0,'byteOffset':12.0,'componentType':5126,'count':2e0,'type':'VEC2'");
    TernModelData *model = load_model(&b, MESH("'POSITION':0,'TEXCOORD_1':1", ",'mode':1"));
    const TernMeshData *mesh = &model->meshes[0];
    assert_vec3(mesh->positions[1], 4, 5, 6);
    assert_true(mesh->uvs[1][1].x == 0.75f && mesh->uvs[1][1].y == 1 && !mesh->uvs[0] && !mesh->normals);
    tern_model_data_destroy(model);
}

TEST(quantised_attributes_follow_the_formula)
{
    Builder b = {0};
    ADD(&b, "VEC3", I16, int16_t, -32768, 7, 32767);
    ADD(&b, NORMALIZED("VEC3"), I8, int8_t, -128, 0, 127);
    ADD(&b, NORMALIZED("VEC4"), I16, int16_t, 0, 32767, 0, -32767);
    ADD(&b, NORMALIZED("VEC2"), U16, uint16_t, 65535, 13107);
    ADD(&b, NORMALIZED("VEC2"), I8, int8_t, -128, -127);
    ADD(&b, NORMALIZED("VEC3"), U8, uint8_t, 255, 51, 0);
    TernModelData *model = load_model(
        &b, "'extensionsRequired':['KHR_mesh_quantization']," MESH(
                "'POSITION':0,'NORMAL':1,'TANGENT':2,'TEXCOORD_0':3,'TEXCOORD_1':4,'COLOR_0':5", ",'mode':0"));
    const TernMeshData *mesh = &model->meshes[0];
    assert_vec3(mesh->positions[0], -32768, 7, 32767);
    assert_vec3(mesh->normals[0], -sqrt(0.5), 0, sqrt(0.5));
    assert_true(mesh->tangents[0].y == 1 && mesh->tangents[0].w == -1);
    assert_true(mesh->uvs[0][0].x == 1 && mesh->uvs[0][0].y == 0.2f && mesh->uvs[1][0].x == -1 &&
                mesh->uvs[1][0].y == -1);
    assert_true(mesh->colors[0].r == 1 && mesh->colors[0].g == 0.2f && mesh->colors[0].a == 1);
    tern_model_data_destroy(model);
}

TEST(sparse_elements_replace_those_of_a_view_or_zeros)
{
#define SPARSE                                                                                                    \
    "'componentType':5126,'count':3,'type':'VEC3','sparse':{'count':1,'indices':{'bufferView':1,'byteOffset':1,'" \
    "componentType':5121},'values':{'bufferView':2}}"
    Builder b = triangle_builder();
    add_view(&b, "\0\2", 2, 0);
    add_view(&b, (const float[]){7, 8, 9}, 12, 0);
    add_accessor(&b, "'bufferView':0," SPARSE);
    add_accessor(&b, SPARSE);
    TernModelData *model = load_model(&b, "'meshes':[{'primitives':[{'attributes':{'POSITION':1}},"
                                          "{'attributes':{'POSITION':2}},{'attributes':{'POSITION':0}}]}]");
    assert_vec3(model->meshes[0].positions[1], 1, 0, 0);
    assert_vec3(model->meshes[0].positions[2], 7, 8, 9);
    assert_vec3(model->meshes[1].positions[1], 0, 0, 0);
    assert_vec3(model->meshes[1].positions[2], 7, 8, 9);
    assert_vec3(model->meshes[2].positions[2], 0, 1, 0);
    tern_model_data_destroy(model);
}

TEST(missing_normals_are_flat_at_any_scale)
{
    const float scales[] = {1, 1e-25f, 1e25f};
    for (size_t i = 0; i < TERN_COUNT(scales); i++) {
        const float s = scales[i];
        Builder b = {0};
        ADD_FLOATS(&b, "VEC3", 0, 0, 0, s, 0, 0, 0, s, 0, 0, 0, s);
        ADD(&b, "SCALAR", U8, uint8_t, 0, 1, 2, 0, 2, 3, 1, 1, 1);
        ADD_FLOATS(&b, "VEC2", 0, 0, 1, 0, 2, 0, 3, 0);
        TernModelData *model = load_model(&b, MESH("'POSITION':0,'TEXCOORD_0':2", ",'indices':1"));
        const TernMeshData *mesh = &model->meshes[0];
        assert_vec3(mesh->normals[mesh->indices[0]], 0, 0, 1);
        assert_vec3(mesh->normals[mesh->indices[3]], 1, 0, 0);
        assert_near(mesh->uvs[0][mesh->indices[5]].x, 3, 0);
        tern_model_data_destroy(model);
    }
}

TEST(flat_normals_follow_a_morph_target)
{
    Builder b = triangle_builder();
    ADD_FLOATS(&b, "VEC3", 0, 0, 0, 0, 0, 0, 0, -1, -1);
    TernModelData *model = load_model(&b, MESH("'POSITION':0", ",'targets':[{'POSITION':1}]"));
    TernMeshData *again = tern_mesh_data_flat_shaded(&model->meshes[0]);
    assert_vec3(tern_vec3_add(model->meshes[0].normals[0], model->meshes[0].morphs[0].normals[0]), 0, 1, 0);
    assert_vec3(tern_vec3_add(again->normals[0], again->morphs[0].normals[0]), 0, 1, 0);
    tern_mesh_data_destroy(again);
    tern_model_data_destroy(model);
}

TEST(eight_joint_weights_add_up_to_one)
{
    Builder b = row_of_vertices(1);
    ADD(&b, "VEC4", U8, uint8_t, 1, 255, 0, 0);
    ADD_FLOATS(&b, "VEC4", 0.2f, 0, 0, 0);
    ADD(&b, "VEC4", U16, uint16_t, 0, 0, 0, 300);
    ADD(&b, NORMALIZED("VEC4"), U8, uint8_t, 0, 0, 0, 153);
    TernModelData *model =
        load_model(&b, MESH("'POSITION':0,'JOINTS_0':2,'WEIGHTS_0':3,'JOINTS_1':4,'WEIGHTS_1':5", ",'mode':0"));
    const TernMeshData *mesh = &model->meshes[0];
    assert_int_equal(mesh->influence_count, 8);
    assert_memory_equal(mesh->joints, ((const uint16_t[]){1, 0, 0, 0, 0, 0, 0, 300}), 16);
    assert_near(mesh->joint_weights[0], 0.25, 1e-6);
    assert_near(mesh->joint_weights[7], 0.75, 1e-6);
    tern_model_data_destroy(model);
}

TEST(a_primitive_without_positions_is_empty)
{
    TernModelData *model = load_model(&(Builder){0}, MESH("", "") ",'nodes':[{'mesh':0}]");
    assert_int_equal(model->meshes[0].index_count, 0);
    assert_contains(model->warnings[0], "test.gltf: meshes[0].primitives[0].attributes.POSITION: is missing");
    tern_model_data_destroy(model);
}

TEST(many_primitives_may_each_use_a_little_of_one_large_accessor)
{
    Builder b = row_of_vertices(100000);
    ADD(&b, "SCALAR", U32, uint32_t, 5, 99999, 70000);
    TernText body = {0};
    tern_text_append(&body, "'meshes':[{'primitives':[");
    for (int i = 0; i < 5000; i++) {
        tern_text_append(&body, "%s{'attributes':{'POSITION':0,'NORMAL':1},'indices':2}", i ? "," : "");
    }
    tern_text_append(&body, "]}]");
    TernModelData *model = load_model(&b, body.items);
    assert_int_equal(model->meshes[4999].vertex_count, 3);
    tern_model_data_destroy(model);
    tern_array_free(&body);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_becomes_a_list),
        cmocka_unit_test(every_index_width_is_read_and_unused_vertices_are_dropped),
        cmocka_unit_test(indices_pass_16_bits),
        cmocka_unit_test(interleaved_attributes_are_parted),
        cmocka_unit_test(quantised_attributes_follow_the_formula),
        cmocka_unit_test(sparse_elements_replace_those_of_a_view_or_zeros),
        cmocka_unit_test(missing_normals_are_flat_at_any_scale),
        cmocka_unit_test(flat_normals_follow_a_morph_target),
        cmocka_unit_test(eight_joint_weights_add_up_to_one),
        cmocka_unit_test(a_primitive_without_positions_is_empty),
        cmocka_unit_test(many_primitives_may_each_use_a_little_of_one_large_accessor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
