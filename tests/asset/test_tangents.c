// Generated tangents, against the shapes' formulas and against tangents that other programs exported.
#include "builder.h"

#define SAMPLES TERN_SHARED_DIR "/data/gltf/"
#define MAPPED(map) "'images':[{'bufferView':0}],'textures':[{'source':0}],'materials':[{'" map "}}],"
#define MESH(attributes, rest) "'meshes':[{'primitives':[{'material':0,'attributes':{" attributes "}" rest "}]}]"
#define NORMAL_MAP MAPPED("normalTexture':{'index':0")
#define ROOF "'POSITION':0,'NORMAL':1,'TEXCOORD_0':2"

static double degrees_between(TernVec4 a, TernVec4 b)
{
    const TernVec3 x = {a.x, a.y, a.z}, y = {b.x, b.y, b.z};
    return atan2f(tern_vec3_length(tern_vec3_cross(x, y)), tern_vec3_dot(x, y)) * 180 / TERN_PI;
}

// The share of corners whose generated tangent is further than `degrees` from the mesh's own, or of the other hand.
static double share_off(const TernMeshData *mesh, double degrees)
{
    TernMeshData *made = tern_mesh_data_with_tangents(mesh, 0);
    assert_int_equal(made->index_count, mesh->index_count);
    double off = 0;
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        const uint32_t from = mesh->indices[i], to = made->indices[i];
        const TernVec4 t = made->tangents[to];
        assert_memory_equal(&made->positions[to], &mesh->positions[from], sizeof(TernVec3));
        assert_near(tern_vec3_dot(tern_vec3(t.x, t.y, t.z), made->normals[to]), 0, 1e-5);
        off += degrees_between(t, mesh->tangents[from]) > degrees || t.w != mesh->tangents[from].w;
    }
    tern_mesh_data_destroy(made);
    return off / mesh->index_count;
}

TEST(the_shapes_get_the_tangents_of_their_formulas)
{
    TernMeshData *shapes[] = {tern_mesh_data_cube(tern_vec3(1, 2, 3), 3), tern_mesh_data_plane((TernVec2){2, 1}, 4),
                              tern_mesh_data_cylinder(1, 2, 32),          tern_mesh_data_sphere(1, 32),
                              tern_mesh_data_capsule(1, 3, 32),           tern_mesh_data_cone(1, 2, 32)};
    for (size_t i = 0; i < TERN_COUNT(shapes); i++) {
        // On a curved surface an edge runs up to half a segment away from the true tangent.
        assert_near(share_off(shapes[i], i < 3 ? 0.01 : 180.0 / 32), 0, 0);
        tern_mesh_data_destroy(shapes[i]);
    }
}

TEST(a_model_gets_the_tangents_that_its_exporter_gave_it)
{
    const char *path = SAMPLES "NormalTangentMirrorTest/NormalTangentMirrorTest.glb";
    if (!tern_files_find(NULL, path, NULL)) {
        skip();
    }
    TernModelData *model = checked(tern_model_data_load(NULL, path, &(TernModelDataOptions){.skip_images = true}));
    const TernMeshData *mesh = &model->meshes[0];
    uint32_t mirrored = 0;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        mirrored += mesh->tangents[v].w < 0;
    }
    assert_true(mirrored > 0 && mirrored < mesh->vertex_count);
    // One step of an 8-bit normal map is 0.45 degrees.
    assert_near(share_off(mesh, 0.45), 0, 0);
    tern_model_data_destroy(model);
}

// Two triangles facing +Z that share the edge x = 0. Accessor 2 has u = |x|, and accessor 3 has u = y.
static Builder roof(void)
{
    Builder b = {0};
    ADD_FLOATS(&b, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 0, 0);
    ADD_FLOATS(&b, "VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    ADD_FLOATS(&b, "VEC2", 0, 1, 1, 1, 0, 0, 1, 1);
    ADD_FLOATS(&b, "VEC2", 0, 0, 0, 1, 1, 0, 0, -1);
    ADD(&b, "SCALAR", U8, uint8_t, 0, 1, 2, 0, 2, 3);
    return b;
}

static TernModelData *load_plain(Builder *b, const char *body)
{
    TernText file = build_glb(b, body);
    keep_seed(file.items, file.count);
    const TernModelDataOptions options = {.skip_images = true};
    TernModelData *model = tern_model_data_parse(NULL, "roof.glb", file.items, file.count, &options);
    tern_array_free(&file);
    return checked(model);
}

static void expect_triangle(const TernMeshData *mesh, uint32_t triangle, TernVec4 tangent)
{
    for (uint32_t i = 3 * triangle; i < 3 * triangle + 3; i++) {
        assert_vec3(mesh->tangents[mesh->indices[i]], tangent.x, tangent.y, tangent.z);
        assert_near(mesh->tangents[mesh->indices[i]].w, tangent.w, 0);
    }
}

TEST(vertices_on_a_mirror_line_are_doubled_with_all_they_carry)
{
    Builder b = roof();
    ADD_FLOATS(&b, "VEC3", 0.25f, 0, 0, 0, 0, 0, 0.75f, 0, 0, 0, 0, 0);
    TernModelData *model =
        load_plain(&b, NORMAL_MAP MESH(ROOF ",'COLOR_0':5", ",'indices':4,'targets':[{'POSITION':5}]"));
    const TernMeshData *mesh = &model->meshes[0];
    assert_int_equal(mesh->vertex_count, 6);
    expect_triangle(mesh, 0, (TernVec4){1, 0, 0, 1});
    expect_triangle(mesh, 1, (TernVec4){-1, 0, 0, -1});
    assert_vec3(mesh->positions[mesh->indices[4]], 0, 1, 0);
    assert_near(mesh->colors[mesh->indices[3]].r, 0.25, 0);
    assert_near(mesh->morphs[0].positions[mesh->indices[4]].x, 0.75, 0);
    tern_model_data_destroy(model);
}

TEST(tangents_follow_the_uv_set_of_the_normal_map)
{
    Builder b = roof();
    TernModelData *model =
        load_plain(&b, MAPPED("normalTexture':{'index':0,'texCoord':1") MESH(ROOF ",'TEXCOORD_1':3", ",'indices':4"));
    assert_int_equal(model->meshes[0].vertex_count, 4);
    expect_triangle(&model->meshes[0], 0, (TernVec4){0, 1, 0, 1});
    expect_triangle(&model->meshes[0], 1, (TernVec4){0, 1, 0, 1});
    tern_model_data_destroy(model);
}

TEST(none_are_made_without_a_normal_map_or_its_uvs_or_triangles)
{
    static const char *const bodies[] = {
        MAPPED("emissiveTexture':{'index':0") MESH(ROOF, ",'indices':4"),
        MAPPED("normalTexture':{'index':0,'texCoord':1") MESH(ROOF, ",'indices':4"),
        NORMAL_MAP MESH(ROOF, ",'indices':4,'mode':1"),
    };
    for (size_t i = 0; i < TERN_COUNT(bodies); i++) {
        Builder b = roof();
        TernModelData *model = load_plain(&b, bodies[i]);
        assert_null(model->meshes[0].tangents);
        tern_model_data_destroy(model);
    }
}

TEST(a_file_keeps_its_own_tangents_unless_it_has_no_normals)
{
    for (int flat = 0; flat < 2; flat++) {
        Builder b = roof();
        ADD_FLOATS(&b, "VEC4", 0, -1, 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1, 0, 1);
        TernModelData *model =
            load_plain(&b, flat ? NORMAL_MAP MESH("'POSITION':0,'TEXCOORD_0':2,'TANGENT':5", ",'indices':4")
                                : NORMAL_MAP MESH(ROOF ",'TANGENT':5", ",'indices':4"));
        expect_triangle(&model->meshes[0], 0, flat ? (TernVec4){1, 0, 0, 1} : (TernVec4){0, -1, 0, 1});
        tern_model_data_destroy(model);
    }
}

TEST(a_morph_target_turns_the_tangents)
{
    // A quarter turn about Z.
    Builder b = roof();
    ADD_FLOATS(&b, "VEC3", 0, 0, 0, -1, 1, 0, -1, -1, 0, 1, -1, 0);
    TernModelData *model = load_plain(&b, NORMAL_MAP MESH(ROOF, ",'indices':4,'targets':[{'POSITION':5},{}]"));
    assert_vec3(model->meshes[0].morphs[0].tangents[1], -1, 1, 0);
    assert_null(model->meshes[0].morphs[1].tangents);
    tern_model_data_destroy(model);
}

TEST(a_map_with_no_area_still_gives_a_frame)
{
    Builder b = roof();
    ADD_FLOATS(&b, "VEC2", 0, 0, 0, 0, 0, 0, 0, 0);
    TernModelData *model = load_plain(&b, NORMAL_MAP MESH("'POSITION':0,'NORMAL':1,'TEXCOORD_0':5", ",'indices':4"));
    assert_int_equal(model->meshes[0].vertex_count, 4);
    for (uint32_t v = 0; v < 4; v++) {
        assert_near(hypotf(model->meshes[0].tangents[v].x, model->meshes[0].tangents[v].y), 1, 1e-6);
    }
    tern_model_data_destroy(model);
}

TEST(triangles_count_by_their_angle_whether_or_not_they_share_indices)
{
    // At the origin, 90 degrees in which u grows along (1, 0) meet 45 in which it grows along (1, 1).
    const TernMeshData mesh = {
        .vertex_count = 6,
        .index_count = 6,
        .indices = (uint32_t[]){0, 1, 2, 3, 4, 5},
        .positions = (TernVec3[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-0.0f, 0, 0}, {0, 1, 0}, {-9, 9, 0}},
        .normals = (TernVec3[]){{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
        .uvs[0] = (TernVec2[]){{0, 0}, {1, 0}, {0, -1}, {0, 0}, {0, -1}, {-9, -18}},
    };
    TernMeshData *made = tern_mesh_data_with_tangents(&mesh, 0);
    const double x = 90 + 45 * sqrt(0.5), y = 45 * sqrt(0.5);
    assert_vec3(made->tangents[0], x / hypot(x, y), y / hypot(x, y), 0);
    assert_memory_equal(&made->tangents[0], &made->tangents[3], sizeof(TernVec4));
    tern_mesh_data_destroy(made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shapes_get_the_tangents_of_their_formulas),
        cmocka_unit_test(a_model_gets_the_tangents_that_its_exporter_gave_it),
        cmocka_unit_test(vertices_on_a_mirror_line_are_doubled_with_all_they_carry),
        cmocka_unit_test(tangents_follow_the_uv_set_of_the_normal_map),
        cmocka_unit_test(none_are_made_without_a_normal_map_or_its_uvs_or_triangles),
        cmocka_unit_test(a_file_keeps_its_own_tangents_unless_it_has_no_normals),
        cmocka_unit_test(a_morph_target_turns_the_tangents),
        cmocka_unit_test(a_map_with_no_area_still_gives_a_frame),
        cmocka_unit_test(triangles_count_by_their_angle_whether_or_not_they_share_indices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
