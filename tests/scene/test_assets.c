#include "rig.h"
#include "support/scratch.h"

#define NAMED(name) "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"name\":\"" name "\"}]}"

TEST(an_id_is_the_hash_of_the_normalised_path)
{
    TernApp *app = scene_app(1);
    const TernWorld *world = tern_app_world(app);
    const TernAsset asset = tern_asset(world, "./models\\old/../fox.glb");
    assert_true(asset.id == tern_path_hash("models/fox.glb") && asset.id == tern_asset(world, "models/fox.glb").id);
    assert_string_equal(tern_asset_name(world, asset), "models/fox.glb");
    assert_null(tern_asset_name(world, (TernAsset){99}));
    assert_null(tern_asset_model(world, (TernAsset){99}));
    assert_error_contains("tern_asset");
    tern_app_destroy(app);
}

static const char *first_node(const TernWorld *world, const char *path)
{
    const TernModelData *model = tern_asset_model(world, tern_asset(world, path));
    return model ? model->nodes[0].name : tern_error();
}

TEST(files_come_from_mounts_then_the_working_folder_then_beside_the_program)
{
    char *folder = tern_program_folder();
    const char *const names[] = {"scene-test-a.gltf", "scene-test-b.gltf", "scene-test-c.gltf"};
    char *beside[3];
    for (size_t i = 0; i < 3; i++) {
        beside[i] = tern_path_join(folder, names[i]);
        put_text(beside[i], NAMED("beside"));
    }
    put_text(names[1], NAMED("working"));
    put_text(names[2], NAMED("working"));
    static const TernEmbeddedFile table[] = {{"scene-test-c.gltf", NAMED("embedded"), sizeof NAMED("embedded") - 1},
                                             {0}};
    TernApp *app = scene_app(1);
    const TernWorld *world = tern_app_world(app);
    tern_files_mount_embedded(tern_asset_files(world), "", table);
    assert_string_equal(first_node(world, names[0]), "beside");
    assert_string_equal(first_node(world, names[1]), "working");
    assert_string_equal(first_node(world, names[2]), "embedded");
    assert_contains(first_node(world, "gone.glb"), "gone.glb: no such file");
    tern_set_error("something else");
    assert_contains(first_node(world, "gone.glb"), "gone.glb: no such file");
    tern_app_destroy(app);
    for (size_t i = 0; i < 3; i++) {
        unlink(beside[i]);
        tern_free(beside[i]);
    }
    tern_free(folder);
}

TERN_SYSTEM(dress, world(world), entity(self), write(TernModel, model))
{
    model->asset = tern_asset(world, self.index % 2 ? "odd.gltf" : "even.gltf");
    model->unlit = tern_asset_model(world, model->asset) != NULL;
}

TEST(split_systems_name_and_load_assets)
{
    put_text("odd.gltf", NAMED("odd"));
    TernApp *app = scene_app(4);
    TernWorld *world = tern_app_world(app);
    static TernEntity entities[3000];
    tern_spawn_many(world, TERN_COUNT(entities), &(TernValue){TERN_TYPE(TernModel), NULL}, 1, entities);
    assert_ok(tern_add_system(app, dress) && tern_app_step(app));
    for (size_t i = 0; i < TERN_COUNT(entities); i++) {
        const TernModel *model = tern_get(world, entities[i], TernModel);
        assert_true(model->asset.id == tern_path_hash(entities[i].index % 2 ? "odd.gltf" : "even.gltf"));
        assert_int_equal(model->unlit, entities[i].index % 2);
    }
    tern_app_destroy(app);
}

TEST(the_shapes_have_their_stated_sizes)
{
    TernApp *app = scene_app(1);
    const TernAsset shapes[] = {TERN_CUBE, TERN_SPHERE, TERN_CYLINDER, TERN_CAPSULE, TERN_CONE, TERN_PLANE};
    const double heights[] = {1, 1, 1, 2, 1, 0};
    for (size_t i = 0; i < TERN_COUNT(shapes); i++) {
        const TernBounds bounds = tern_asset_model(tern_app_world(app), shapes[i])->meshes[0].bounds;
        assert_at(bounds.max, 0.5, heights[i] / 2, 0.5);
        assert_at(bounds.min, -0.5, -heights[i] / 2, -0.5);
    }
    const TernMeshData *quad = tern_asset_model(tern_app_world(app), TERN_QUAD)->meshes;
    assert_at(quad->bounds.max, 0.5, 0.5, 0);
    for (uint32_t i = 0; i < quad->vertex_count; i++) {
        assert_at(quad->positions[i], quad->uvs[0][i].x - 0.5, 0.5 - quad->uvs[0][i].y, 0);
    }
    const TernVec3 a = quad->positions[quad->indices[0]];
    assert_at(tern_vec3_cross(tern_vec3_sub(quad->positions[quad->indices[1]], a),
                              tern_vec3_sub(quad->positions[quad->indices[2]], a)),
              0, 0, 1);
    tern_app_destroy(app);
}

TEST(a_games_mesh_is_copied_completed_and_replaced)
{
    TernApp *app = scene_app(1);
    const TernWorld *world = tern_app_world(app);
    TernVec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const TernMeshAssetDesc desc = {.name = "own", .mesh = &(TernMeshData){.vertex_count = 3, .positions = corners}};
    const TernAsset asset = tern_asset_from_mesh(world, &desc);
    const uint64_t version = tern_asset_version(world, asset);
    corners[1].x = 7;
    const TernMeshData *mesh = tern_asset_model(world, asset)->meshes;
    assert_int_equal(mesh->index_count, 3);
    assert_at(mesh->normals[0], 0, 0, 1);
    assert_at(mesh->bounds.max, 1, 1, 0);
    assert_true(tern_asset_from_mesh(world, &desc).id == asset.id && tern_asset_version(world, asset) > version);
    assert_at(tern_asset_model(world, asset)->meshes->bounds.max, 7, 1, 0);
    tern_app_destroy(app);
}

TEST(a_faulty_mesh_is_refused_by_name)
{
    TernApp *app = scene_app(1);
    const TernWorld *world = tern_app_world(app);
    TernVec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, NAN, 0}};
    TernMeshData mesh = {.vertex_count = 3, .index_count = 3, .indices = (uint32_t[]){0, 3, 1}, .positions = corners};
    TernMeshAssetDesc desc = {.name = "bad", .mesh = &mesh};
    assert_true(tern_asset_from_mesh(world, &desc).id == 0);
    assert_error_contains("mesh \"bad\": index 1 is 3");
    mesh.indices[1] = 2;
    assert_true(tern_asset_from_mesh(world, &desc).id == 0);
    assert_error_contains("position 2 is not finite");
    corners[2].y = 1;
    desc.material = &(TernMaterialData){0};
    assert_true(tern_asset_from_mesh(world, &desc).id == 0);
    assert_error_contains("tern_material_data_default");
    mesh.index_count = 2;
    assert_true(tern_asset_from_mesh(world, &desc).id == 0);
    assert_error_contains("whole triangles");
    tern_app_destroy(app);
}

int run_asset_tests(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(an_id_is_the_hash_of_the_normalised_path),
        scratch_test(files_come_from_mounts_then_the_working_folder_then_beside_the_program),
        scratch_test(split_systems_name_and_load_assets),
        scratch_test(the_shapes_have_their_stated_sizes),
        scratch_test(a_games_mesh_is_copied_completed_and_replaced),
        scratch_test(a_faulty_mesh_is_refused_by_name),
    };
    return cmocka_run_group_tests_name("assets", tests, NULL, NULL);
}
