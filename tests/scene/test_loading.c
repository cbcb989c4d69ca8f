// The life of assets: loading, sharing, freeing and reloading.
#include "app/hooks.h"
#include "arm.h"
#include "core/pool.h"
#include "scene/assets/versions.h"
#include "support/scratch.h"

#include <stdatomic.h>

#define GLTF(body) "{\"asset\":{\"version\":\"2.0\"}," body "}"
#define NAMED(name) GLTF("\"nodes\":[{\"name\":\"" name "\"}]")
#define SAMPLES TERN_SHARED_DIR "/data/gltf/"

// Runs frames that take no time until the condition holds, for up to a minute.
#define AWAIT(condition)                                      \
    for (int tries = 0; !(condition); tries++) {              \
        assert_true(tries < 60000 && tern_app_frame(app, 0)); \
        tern_sleep_ns(1000000);                               \
    }

static TernAssetState state_of(const TernWorld *world, const char *path)
{
    return tern_asset_state(world, tern_asset(world, path), TERN_ASSET_MODEL);
}

static void put_image(const char *path, uint8_t red)
{
    assert_ok(tern_image_data_save_png(&(TernImageData){1, 1, &(TernColor8){red, 0, 0, 255}, NULL}, path));
}

// A model with a warning stalls its loader in the log's sink, for as long as the gate is shut.
static atomic_bool gate_open, at_gate;

static void wait_at_gate(void *user, TernLogLevel level, const char *message)
{
    (void)user;
    (void)level;
    for (at_gate = strstr(message, "slow.gltf") != NULL; at_gate && !gate_open;) {
        tern_sleep_ns(100000);
    }
}

#define TEXTURED(image)                                                        \
    GLTF("\"images\":[{\"uri\":\"" image "\"}],\"textures\":[{\"source\":0}]," \
         "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0}}}]")

APP_TEST(frames_go_on_while_a_worker_loads_and_progress_says_how_far_it_is)
{
    put_text("slow.gltf", TEXTURED("gone.png"));
    put_text("quick.gltf", NAMED("quick"));
    const TernAsset slow = tern_asset(world, "slow.gltf");
    const TernLogSink outer = tern_log_set_sink((TernLogSink){wait_at_gate, NULL, TERN_LOG_WARNING});
    assert_ok(tern_app_frame(app, 1));
    assert_int_equal(state_of(world, "slow.gltf"), TERN_ASSET_UNLOADED);
    assert_true(tern_asset_progress(world).fraction == 1);
    assert_int_equal(tern_asset_request(world, slow, TERN_ASSET_MODEL), TERN_ASSET_LOADING);
    AWAIT(at_gate);

    // These two are queued behind it on the only worker, so whoever waits for them reads them.
    assert_int_equal(tern_asset_request(world, tern_asset(world, "quick.gltf"), TERN_ASSET_MODEL), TERN_ASSET_LOADING);
    assert_non_null(tern_asset_model(world, tern_asset(world, "quick.gltf")));
    assert_null(tern_asset_image(world, tern_asset(world, "none.png")));
    for (int second = 0; second < 20; second++) {
        assert_ok(tern_app_frame(app, 1));
    }
    assert_int_equal(state_of(world, "quick.gltf"), TERN_ASSET_READY);
    TernAssetProgress progress = tern_asset_progress(world);
    assert_true(progress.loading == 1 && progress.ready == 1 && progress.failed == 1);
    assert_near(progress.fraction, 2.0 / 3, 0.02);

    gate_open = true;
    assert_true(tern_asset_model(world, slow)->images[0].stand_in);
    tern_log_set_sink(outer);
    assert_ok(tern_app_frame(app, 0));
    progress = tern_asset_progress(world);
    assert_true(progress.loading == 0 && progress.ready == 2 && progress.fraction == 1);
    assert_int_equal(tern_asset_request(world, tern_asset(world, "none.png"), TERN_ASSET_IMAGE), TERN_ASSET_FAILED);
    assert_error_contains("none.png: no such file");
    assert_non_null(tern_asset_bytes(world, slow, NULL));
    assert_int_equal(tern_asset_progress(world).ready, 1);
}

APP_TEST(spellings_share_one_asset_and_text_loses_its_mark)
{
    put_text("Höhle/Fox.gltf", NAMED("fox"));
    const TernAsset fox = tern_asset(world, "höhle/fox.gltf");
    assert_true(fox.id == tern_asset(world, "HÖHLE\\FOX.GLTF").id);
    assert_string_equal(tern_asset_model(world, fox)->nodes[0].name, "fox");
    assert_true(tern_asset_at(world, 7).id == fox.id && tern_asset_at(world, 8).id == 0);

    put_text("a.txt", "\xef\xbb\xbfone");
    put_text("A.txt", "another");
    listen_for_warnings();
    const TernAsset text = tern_asset(world, "a.txt");
    tern_asset(world, "A.txt");
    assert_contains(heard_warnings(), "a.txt and A.txt differ only in letter case");
    size_t size = 0;
    assert_string_equal(tern_asset_text(world, text), "one");
    assert_true(tern_asset_bytes(world, text, &size) && size == 6);
}

TERN_STRUCT(Slot, (int, count), (TernAsset, icons, 2));
TERN_RESOURCE(Inventory, list(Slot, slots));
TERN_COMPONENT(Halo, presentation, (TernAsset, asset));

APP_TEST(files_are_freed_when_nothing_names_holds_or_asks_for_them)
{
    const char *const paths[] = {"a.gltf", "b.gltf", "c.gltf", "d.gltf", "e.gltf", "f.gltf", "unused.gltf"};
    TernAsset assets[TERN_COUNT(paths)];
    for (size_t i = 0; i < TERN_COUNT(paths); i++) {
        put_text(paths[i], NAMED("node"));
        assets[i] = tern_asset(world, paths[i]);
        assert_non_null(tern_asset_model(world, assets[i]));
    }
    const TernEntity user = tern_spawn(world, (TernModel, .asset = assets[0]), (Halo, .asset = assets[1]));
    const Slot slots[] = {{0}, {.icons = {{0}, assets[2]}}};
    tern_set_resource(world, (Inventory, .slots = tern_list_of(world, Slot, slots, 2)));
    tern_spawn(world, (TernParent, .entity = user), (TernModel, .asset = tern_asset(world, "d.gltf#node")));
    tern_asset_hold(world, assets[4]);
    const TernAsset own = arm_asset(world);
    const uint64_t version = tern_asset_version(world, assets[6]);
    assert_ok(tern_app_frame(app, 60)); // A stall counts as one second.
    for (int second = 1; second <= 30; second++) {
        assert_ok(tern_app_frame(app, 1));
        assert_int_equal(tern_asset_state(world, assets[5], TERN_ASSET_MODEL), TERN_ASSET_READY);
        tern_asset_request(world, assets[5], TERN_ASSET_MODEL);
        assert_true(second >= 9 || state_of(world, "unused.gltf") == TERN_ASSET_READY);
    }
    for (size_t i = 0; i < TERN_COUNT(paths); i++) {
        assert_int_equal(state_of(world, paths[i]), i < 6 ? TERN_ASSET_READY : TERN_ASSET_UNLOADED);
    }
    assert_true(tern_asset_version(world, assets[6]) > version);

    tern_despawn(world, user);
    tern_remove_resource(world, Inventory);
    tern_asset_release(world, assets[4]);
    for (int second = 0; second < 14; second++) {
        assert_ok(tern_app_frame(app, 1));
    }
    for (size_t i = 0; i < TERN_COUNT(paths); i++) {
        assert_int_equal(state_of(world, paths[i]), TERN_ASSET_UNLOADED);
    }
    assert_int_equal(tern_asset_state(world, own, TERN_ASSET_MODEL), TERN_ASSET_READY);
    assert_string_equal(tern_asset_model(world, tern_asset(world, "d.gltf#node"))->nodes[0].name, "node");
}

APP_TEST(a_changed_file_is_read_again_and_a_broken_one_changes_nothing)
{
    assert_false(tern_resource(world, TernAssetOptions)->reload);
    tern_edit_resource(world, TernAssetOptions)->reload = true;
    put_text("edited.gltf", NAMED("old"));
    put_text("broken.gltf", NAMED("sound"));
    put_text("painted.gltf", TEXTURED("late%20paint.png"));
    const TernAsset edited = tern_asset(world, "edited.gltf"), part = tern_asset(world, "edited.gltf#/nodes/0");
    const TernAsset broken = tern_asset(world, "broken.gltf"), painted = tern_asset(world, "painted.gltf");
    const TernAsset late = tern_asset(world, "late paint.png");
    listen_for_warnings();
    tern_asset_hold(world, part);
    const TernModelData *held = tern_asset_model(world, part);
    assert_true(held && tern_asset_model(world, broken) && tern_asset_model(world, painted)->images[0].stand_in);
    assert_null(tern_asset_image(world, late));
    const uint64_t version = tern_asset_version(world, part), breaks = tern_app_breaks(app);

    put_text("edited.gltf", NAMED("newer"));
    put_text("broken.gltf", "{\"asset\":");
    put_image("late paint.png", 77);
    AWAIT(tern_asset_image(world, late) && !tern_asset_model(world, painted)->images[0].stand_in);
    assert_int_equal(tern_asset_model(world, painted)->images[0].image.pixels[0].r, 77);
    assert_string_equal(tern_asset_model(world, edited)->nodes[0].name, "newer");
    assert_string_equal(tern_asset_model(world, part)->nodes[0].name, "newer");
    assert_string_equal(held->nodes[0].name, "old");
    assert_true(tern_asset_version(world, part) > version && tern_app_breaks(app) > breaks);
    assert_string_equal(tern_asset_model(world, broken)->nodes[0].name, "sound");
    const char *heard = heard_warnings();
    assert_contains(heard, "late paint.png: no such file; using a stand-in");
    assert_contains(strstr(heard, "broken.gltf"), "keeping what was read before");

    put_text("broken.gltf", NAMED("mended"));
    AWAIT(strcmp(tern_asset_model(world, broken)->nodes[0].name, "mended") == 0);
}

APP_TEST(a_part_is_a_node_in_its_own_space_or_a_scene)
{
    put_text("set#1.gltf",
             GLTF("\"nodes\":[{\"name\":\"Wall\",\"children\":[1]},{\"name\":\"a/../Door\","
                  "\"translation\":[1,2,3]},{}],\"scenes\":[{\"nodes\":[0]},{\"name\":\"Yard\",\"nodes\":[2]}]"));
    const TernAsset door = tern_asset(world, "./SET#1.gltf#a/../Door");
    const TernModelData *model = tern_asset_model(world, door);
    assert_true(model && model->node_count == 1 && model->nodes[0].parent == -1);
    assert_at(model->nodes[0].transform.position, 0, 0, 0);
    assert_true(tern_asset_whole(world, door).id == tern_asset(world, "set#1.gltf").id);
    assert_true(tern_asset(world, tern_asset_name(world, door)).id == door.id);
    assert_int_equal(tern_asset_model(world, tern_asset(world, "set#1.gltf#Yard"))->default_scene, 1);
    assert_int_equal(tern_asset_model(world, tern_asset(world, "set#1.gltf#/scenes/1"))->default_scene, 1);
    assert_null(tern_asset_model(world, tern_asset(world, "set#1.gltf#/nodes/3")));
    assert_error_contains("#/nodes/3: the model has no such node or scene; its nodes are Wall, a/../Door");
    assert_null(tern_asset_image(world, door));
    assert_error_contains("is not an image");
    assert_null(tern_asset_model(world, tern_asset(world, "gone.glb#Door")));
    assert_error_contains("gone.glb: no such file");
}

APP_TEST(new_geometry_keeps_the_material_and_old_pointers_last_the_frame)
{
    TernVec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const TernMeshData mesh = {.vertex_count = 3, .positions = corners};
    const TernImageData image = {1, 1, &(TernColor8){9, 8, 7, 6}, NULL};
    const TernAsset asset = tern_asset_from_mesh(
        world, &(TernMeshAssetDesc){.name = "m", .mesh = &mesh, .images = &image, .image_count = 1});
    const uint64_t version = tern_asset_version(world, asset);
    for (int round = 2; round < 6; round++) {
        const TernModelData *old = tern_asset_model(world, asset);
        corners[1].x = (float)round;
        assert_ok(tern_asset_set_geometry(world, asset, &mesh) && tern_asset_set_geometry(world, asset, &mesh));
        assert_at(old->meshes->bounds.max, round - 1, 1, 0);
        assert_ok(tern_app_frame(app, 0));
    }
    assert_true(tern_asset_version(world, asset) > version && tern_asset_material_version(world, asset) == version);
    corners[0].x = NAN;
    assert_false(tern_asset_set_geometry(world, asset, &mesh));
    assert_error_contains("mesh \"m\": position 0 is not finite");
    assert_at(tern_asset_model(world, asset)->meshes->bounds.max, 5, 1, 0);
    assert_int_equal(tern_asset_model(world, asset)->images[0].image.pixels[0].g, 8);
    assert_false(tern_asset_set_geometry(world, TERN_CUBE, &mesh));
    assert_error_contains("TERN_CUBE was not made by");

    // An asset of the game's hides a file until it is freed.
    put_image("m", 55);
    assert_true(tern_asset_from_image(world, "m", &image).id == asset.id && !tern_asset_model(world, asset));
    assert_int_equal(tern_asset_image(world, asset)->pixels[0].r, 9);
    tern_asset_free(world, asset);
    assert_int_equal(tern_asset_image(world, asset)->pixels[0].r, 55);
}

#define expect_refusal(change, message)                                                                        \
    (arm_describe(&arm), (void)(change), assert_true(tern_asset_from_model(world, "bad", &arm.model).id == 0), \
     assert_error_contains("model \"bad\": " message))

APP_TEST(a_faulty_model_is_refused_with_its_place)
{
    Arm arm;
    expect_refusal(arm.nodes[ROOT].parent = HAND, "the nodes' parents make a cycle");
    expect_refusal(arm.nodes[LEG] = (TernNodeData){0}, "nodes[3]: it names skin 0, but there are 0; start from");
    expect_refusal(arm.nodes[LEG].transform.scale.x = NAN, "nodes[3]: in its transform");
    expect_refusal(arm.model.meshes = NULL, "its meshes are null");
    expect_refusal(arm.group.first_mesh = UINT32_MAX, "groups[0]: it names mesh 4294967295");
    expect_refusal(arm.mesh.influence_count = 4, "meshes[0]: influence_count");
    expect_refusal(arm.channels[3].node = LEG, "clips[2]: channels[1]: node 3 has no morph targets");
    expect_refusal(arm.channels[0].times = arm.channels[4].values + 2, "clips[0]: channels[0]: key 1 is earlier");
    expect_refusal(arm.model.default_scene = 1, "it names default scene 1");
    assert_true(tern_asset_from_image(world, "void", &(TernImageData){.width = 1, .height = 1}).id == 0);
    assert_error_contains("image \"void\": it needs either pixels or hdr_pixels");
}

APP_TEST(escaped_and_unicode_uris_are_found_from_another_folder)
{
    if (!tern_files_find(NULL, SAMPLES "expected.tsv", NULL)) {
        skip();
    }
    const char *const paths[] = {SAMPLES "Box With Spaces/Box With Spaces.gltf",
                                 SAMPLES "Unicode❤♻Test/Unicode❤♻Test.gltf"};
    for (size_t i = 0; i < TERN_COUNT(paths); i++) {
        const TernModelData *model = tern_asset_model(world, tern_asset(world, paths[i]));
        assert_true(model && model->image_count > 0 && model->warning_count == 0);
        for (uint32_t image = 0; image < model->image_count; image++) {
            assert_false(model->images[image].stand_in);
        }
    }
}

TERN_SYSTEM(churn, world(world), with(TernTransform), random(random))
{
    static const char *const paths[] = {"one.gltf", "one.gltf#node", "two.gltf", "none.gltf"};
    const uint32_t which = tern_random_below(random, 4), deed = tern_random_below(random, 8);
    const TernAsset asset = tern_asset(world, paths[which]);
    if (deed == 0) {
        tern_asset_free(world, asset);
    } else if (deed < 4) {
        tern_asset_request(world, asset, TERN_ASSET_MODEL);
    } else {
        const TernModelData *model = tern_asset_model(world, asset);
        if (which < 3 ? !model || strcmp(model->nodes[0].name, "node") != 0 : model != NULL) {
            tern_fail(world, "%s came out wrong", paths[which]);
        }
    }
}

TEST(threads_may_request_wait_and_free_at_once)
{
    put_text("one.gltf", NAMED("node"));
    put_text("two.gltf", NAMED("node"));
    TernApp *app = scene_app(4);
    tern_edit_resource(tern_app_world(app), TernAssetOptions)->reload = true;
    tern_spawn_many(tern_app_world(app), 600, &(TernValue){TERN_TYPE(TernTransform), NULL}, 1, NULL);
    assert_ok(tern_add_system(app, churn, .grain = 16));
    run_ticks(app, 6);
    tern_app_destroy(app);
}

int run_loading_tests(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(frames_go_on_while_a_worker_loads_and_progress_says_how_far_it_is),
        scratch_test(spellings_share_one_asset_and_text_loses_its_mark),
        scratch_test(files_are_freed_when_nothing_names_holds_or_asks_for_them),
        scratch_test(a_changed_file_is_read_again_and_a_broken_one_changes_nothing),
        scratch_test(a_part_is_a_node_in_its_own_space_or_a_scene),
        scratch_test(new_geometry_keeps_the_material_and_old_pointers_last_the_frame),
        scratch_test(a_faulty_model_is_refused_with_its_place),
        scratch_test(escaped_and_unicode_uris_are_found_from_another_folder),
        scratch_test(threads_may_request_wait_and_free_at_once),
    };
    return cmocka_run_group_tests_name("loading", tests, NULL, NULL);
}
