// Scenes, prefabs and glTF levels.
#include "asset/builder.h"
#include "rig.h"

#include <tern/scene.h>

#define NOBODY ((TernEntity){0, 0})

static TernApp *create_app(int threads)
{
    logged.count = 0;
    return tern_app_create(&(TernAppDesc){.threads = threads, .check = threads > 1, .simulation_only = true});
}

#define SCENE_TEST(name)                     \
    static void name##_in(TernWorld *world); \
    TEST(name)                               \
    {                                        \
        TernApp *app = create_app(1);        \
        name##_in(tern_app_world(app));      \
        tern_app_destroy(app);               \
    }                                        \
    static void name##_in(TernWorld *world)

static void put_scene(const char *path, const char *text)
{
    keep_seed_for("scene", text, strlen(text));
    put_text(path, text);
}

static TernEntity named(const TernWorld *world, TernEntity root, const char *name)
{
    const TernEntity entity = tern_find_named(world, root, name);
    assert_true(tern_alive(world, entity));
    return entity;
}

static void put_prefabs(void)
{
    put_text("parts/wheel.png", "");
    put_scene("parts/wheel.yaml", "entities:\n"
                                  "  - name: wheel\n"
                                  "    TernModel: {asset: TERN_CYLINDER, tint: [9, 9, 9]}\n"
                                  "    TernMaterial: {color_map: wheel.png, normal_map: own/normals}\n"
                                  "    TernTransform: {scale: 2}\n"
                                  "    children:\n"
                                  "      - {name: nut, Purse: {coins: 1}, Ill: , Villager: {friend: wheel}}\n");
    put_scene("parts/wagon.yaml", "entities:\n"
                                  "  - id: wagon\n"
                                  "    TernTransform: {position: [0, 7, 0]}\n"
                                  "    Villager: {name: Carter, debts: [{to: back/nut, days: [1, 2]}]}\n"
                                  "    children:\n"
                                  "      - {name: front, prefab: wheel.yaml, TernTransform: {position: [0, 0, 1]}}\n"
                                  "      - {name: back, prefab: wheel.yaml, overrides: {nut: {Purse: {coins: 2}}}}\n");
}

SCENE_TEST(prefabs_nest_and_are_overridden_field_by_field)
{
    put_prefabs();
    put_scene("level.yaml", "resources: {TernAmbient: {intensity: 0.25}}\n"
                            "entities:\n"
                            "  - {name: lamp, TernParent: CART/Front, TernPointLight: {range: 3}}\n"
                            "  - name: cart\n"
                            "    prefab: parts/wagon.yaml\n"
                            "    Villager: {trade: bard}\n"
                            "    overrides:\n"
                            "      front/nut: {remove: [Ill], disabled: [Purse], Villager: {friend: lamp}}\n"
                            "      back: {TernModel: {unlit: yes}, children: [{name: mud}]}\n");
    assert_done(tern_spawn_scene(world, tern_asset(world, "level.yaml")));
    const TernEntity cart = named(world, NOBODY, "cart"), lamp = named(world, NOBODY, "lamp");
    const TernEntity front = named(world, cart, "front"), back = named(world, cart, "back");
    const TernEntity front_nut = named(world, front, "nut"), back_nut = named(world, back, "nut");
    assert_int_equal(tern_world_stats(world).entities, 7);
    assert_same_entity(tern_first_child(world, cart), front);
    assert_same_entity(tern_parent(world, lamp), front);
    assert_same_entity(tern_parent(world, named(world, cart, "mud")), back);
    assert_true(tern_entity_is_null(tern_find_named(world, front, "mud")));
    assert_true(tern_has(world, lamp, TernTransform) && tern_resource(world, TernAmbient)->intensity == 0.25f);

    const Villager *carter = tern_get(world, cart, Villager);
    assert_true(carter->trade == TRADE_BARD && carter->luck == 0.5);
    assert_string_equal(tern_string_get(world, carter->name), "Carter");
    assert_same_entity(tern_list_items(world, &carter->debts)->to, back_nut);
    assert_same_entity(tern_get(world, back_nut, Villager)->friend, back);
    assert_same_entity(tern_get(world, front_nut, Villager)->friend, lamp);
    assert_true(tern_get(world, front_nut, Purse)->coins == 1 && tern_get(world, back_nut, Purse)->coins == 2);
    assert_true(!tern_enabled(world, front_nut, Purse) && tern_enabled(world, back_nut, Purse));
    assert_true(!tern_has(world, front_nut, Ill) && tern_has(world, back_nut, Ill));

    const TernTransform *place = tern_get(world, front, TernTransform);
    assert_true(place->position.z == 1 && place->scale.y == 2 && place->rotation.w == 1);
    const TernModel *model = tern_get(world, back, TernModel);
    assert_true(model->unlit && model->tint.r == 9 && model->asset.id == TERN_CYLINDER.id);
    const TernMaterial *material = tern_get(world, back, TernMaterial);
    assert_string_equal(tern_asset_name(world, material->color_map), "parts/wheel.png");
    assert_string_equal(tern_asset_name(world, material->normal_map), "own/normals");
}

TERN_COMPONENT(Yard, (TernEntity, wagon), (int, number));

TERN_SYSTEM(build_wagons, write(Yard, yard), commands(world))
{
    tern_despawn(world, yard->wagon);
    yard->wagon = tern_spawn_prefab(world, tern_asset(world, "parts/wagon.yaml"),
                                    (TernTransform, .position = {(float)yard->number, 0, 0}));
}

static uint64_t hash_of_wagons(int threads)
{
    TernApp *app = create_app(threads);
    TernWorld *world = tern_app_world(app);
    TernEntity last = NOBODY;
    for (int i = 0; i < 40; i++) {
        last = tern_spawn(world, (Yard, .number = i));
    }
    tern_add_system(app, build_wagons, .grain = 4);
    run_ticks(app, 3);
    const TernEntity wagon = tern_get(world, last, Yard)->wagon;
    const TernVec3 position = tern_get(world, wagon, TernTransform)->position;
    assert_true(position.x == 39 && position.y == 0);
    assert_same_entity(tern_list_items(world, &tern_get(world, wagon, Villager)->debts)->to,
                       named(world, named(world, wagon, "back"), "nut"));
    // A wagon is five entities. Four have names, and its Villager has a name, debts and days.
    assert_int_equal(tern_world_stats(world).entities, 40 + 40 * 5);
    assert_int_equal(tern_world_stats(world).lists, 40 * (4 + 3));
    const uint64_t hash = tern_world_hash(world);
    tern_app_destroy(app);
    return hash;
}

TEST(a_split_system_spawns_prefabs_alike_on_any_number_of_threads)
{
    put_prefabs();
    assert_int_equal(hash_of_wagons(1), hash_of_wagons(4));
}

TERN_SYSTEM(show_wagon, commands(world))
{
    tern_spawn_prefab(world, tern_asset(world, "parts/wagon.yaml"));
    tern_spawn_scene(world, tern_asset(world, "feast.yaml"));
}

TEST(a_frame_spawns_presentation_entities_and_leaves_the_simulation_alone)
{
    put_prefabs();
    put_scene("feast.yaml", "resources: {Feast: 3}\nentities: [Ill: ]");
    TernApp *app = tern_app_create(&(TernAppDesc){.threads = 1, .headless = true});
    TernWorld *world = tern_app_world(app);
    tern_add_system(app, show_wagon, .stage = TERN_FRAME_UPDATE);
    assert_done(tern_app_start(app));
    const uint64_t hash = tern_world_hash(world);
    assert_done(tern_app_frame(app, 0));
    assert_int_equal(tern_world_stats(world).entities, 5 + 1);
    assert_int_equal(tern_get(world, named(world, named(world, NOBODY, "back"), "nut"), Purse)->coins, 2);
    assert_int_equal(tern_world_hash(world), hash);
    tern_app_destroy(app);
}

SCENE_TEST(a_server_knows_the_components_that_only_a_renderer_uses)
{
    put_scene("a.yaml",
              "entities: [{TernBillboard: , TernPostEffects: , TernEmitter: , TernSpotLight: , TernDetail: }]");
    assert_done(tern_spawn_scene(world, tern_asset(world, "a.yaml")));
    assert_int_equal(tern_world_stats(world).entities, 1);
}

SCENE_TEST(a_prefab_of_several_entities_gets_a_root_and_a_changed_scene_is_read_again)
{
    put_scene("pair.yaml", "resources: {Feast: 3}\nentities: [{name: a}, {name: b}]");
    const TernAsset pair = tern_asset(world, "pair.yaml");
    const TernEntity root = tern_spawn_prefab(world, pair);
    assert_true(tern_has(world, root, TernTransform) && !tern_resource(world, Feast));
    assert_same_entity(tern_next_sibling(world, named(world, root, "a")), named(world, root, "b"));
    assert_true(tern_spawn_scene(world, pair) && tern_resource(world, Feast)->guests == 3);
    put_scene("pair.yaml", "resources: {Feast: 44}");
    assert_true(tern_spawn_scene(world, pair) && tern_resource(world, Feast)->guests == 44);
}

SCENE_TEST(a_bad_scene_spawns_nothing_and_names_its_place)
{
    static const char *const cases[][2] = {
        {"- TernTransform: {postion: [1, 2, 3]}",
         "bad.yaml:3:19: TernTransform has no field \"postion\"; did you mean \"position\"?"},
        {"- Transform: {}", "bad.yaml:3:3: no code of this program uses a type \"Transform\"; did you mean \"TernTr"},
        {"- chidlren: []", "did you mean \"children\"?"},
        {"- Villager: {friend: frist}",
         "bad.yaml:3:22: no entity has the id or name \"frist\"; did you mean \"first\""},
        {"- {name: first, Villager: {friend: first}}", "several entities have the name \"first\""},
        {"- id: first", "bad.yaml:3:7: an earlier entity has the id"},
        {"- prefab: gone.yaml", "bad.yaml:3:11: gone.yaml: no such file"},
        {"- prefab: bad.yaml", "bad.yaml:3:11: bad.yaml contains itself"},
        {"- {prefab: parts/wagon.yaml, overrides: {back/nit: {}}}",
         "bad.yaml:3:42: no entity has the id or name \"nit\""},
        {"- overrides: {a: {}}", "only an entity with a prefab"},
        {"- remove: [Purse]", "no Purse to remove"},
        {"- {id: a, TernParent: b, children: [{id: b}]}", "its own ancestor"},
        {"- TernOptions: {}", "cannot hold TernOptions"},
        {"resources: {TernTime: {}}", "cannot set TernTime"},
        {"entites: []", "did you mean \"entities\"?"},
        {"tern_scene: 2", "the format is version 2"},
    };
    put_prefabs();
    const TernAsset bad = tern_asset(world, "bad.yaml");
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        // Each has another size, as a coarse clock may give them one time.
        char *text = tern_text_format("entities:\n- name: first\n%s\n%*s", cases[i][0], (int)i * 100, "");
        put_scene("bad.yaml", text);
        tern_free(text);
        logged.count = 0;
        assert_false(tern_spawn_scene(world, bad));
        assert_error_contains(cases[i][1]);
        assert_logged(cases[i][1]);
    }
    logged.count = 0;
    assert_false(tern_spawn_scene(world, bad));
    assert_int_equal(logged.count, 0);
    assert_true(tern_entity_is_null(tern_spawn_prefab(world, bad, (Villager, .name = tern_string(world, "Ada")))));
    assert_true(tern_world_stats(world).entities == 0 && tern_world_stats(world).lists == 0);
}

SCENE_TEST(prefabs_that_multiply_or_nest_past_the_limits_are_refused)
{
    for (int level = 0; level <= 20; level++) {
        char path[32], text[256];
        snprintf(path, sizeof path, "wide%d.yaml", level);
        snprintf(text, sizeof text, "entities: [{prefab: wide%d.yaml}, {}]", level + 1);
        put_scene(path, level < 20 ? text : "entities: []");
    }
    assert_false(tern_scene_check(world, tern_asset(world, "wide0.yaml")));
    assert_error_contains("wide17.yaml: prefabs nest more than 16 deep");
    TernText outer = {0}, inner = {0};
    tern_text_append(&outer, "entities:\n");
    tern_text_append(&inner, "entities:\n");
    for (int i = 0; i < 1100; i++) {
        tern_text_append(&outer, "- prefab: inner.yaml\n");
        tern_text_append(&inner, "- {}\n");
    }
    put_text("outer.yaml", outer.items);
    put_text("inner.yaml", inner.items);
    assert_false(tern_scene_check(world, tern_asset(world, "outer.yaml")));
    assert_error_contains("past the limit of 1048576 entities");
    tern_array_free(&outer);
    tern_array_free(&inner);
}

static void put_level(const char *path, const char *body)
{
    Builder builder = triangle_builder();
    TernText file = build_glb(&builder, body);
    keep_seed_for("scene", file.items, file.count);
    put_file(path, file.items, file.count);
    tern_array_free(&file);
}

SCENE_TEST(gltf_nodes_become_entities_with_the_components_in_their_extras)
{
    put_prefabs();
    put_level("parts/inn.glb",
              TRIANGLE ",'nodes':[{'name':'Sign','mesh':0,'translation':[1,2,3],'extras':{'Purse':{'coins':5},'Ill':1,"
                       "'Villager.friend':'Inn','cycles':{'x':1},'Carts':1,'name':'other'}},"
                       "{'name':'Inn','children':[0,2],'scale':[2,2,2],'extras':{'Purse':'coins: 6','Ill':false}},"
                       "{'name':'Spare','translation':[4,0,0],'extras':{'prefab':'wheel.yaml'}},{'name':'Unused'}],"
                       "'scenes':[{'nodes':[1]}]");
    put_scene("town.yaml", "entities: [{prefab: parts/inn.glb, overrides: {Sign: {Purse: 8}}}]");
    const TernEntity root = tern_spawn_prefab(world, tern_asset(world, "parts/inn.glb"));
    const TernEntity inn = named(world, root, "Inn"), sign = named(world, inn, "Sign"),
                     spare = named(world, inn, "Spare");
    assert_int_equal(tern_world_stats(world).entities, 5);
    assert_true(tern_get(world, sign, Purse)->coins == 5 && tern_get(world, inn, Purse)->coins == 6);
    assert_true(tern_has(world, sign, Ill) && !tern_has(world, inn, Ill) && !tern_has(world, inn, TernModel));
    assert_same_entity(tern_get(world, sign, Villager)->friend, inn);
    const TernAffine place = tern_world_transform(world, sign);
    assert_vec3(tern_affine_position(&place), 2, 4, 6);
    assert_int_equal(tern_get(world, sign, TernModel)->asset.id, tern_asset(world, "parts/inn.glb#/nodes/0").id);
    assert_done(tern_asset_model(world, tern_get(world, sign, TernModel)->asset));
    assert_true(tern_get(world, spare, TernTransform)->position.x == 4 && tern_has(world, spare, TernMaterial));
    assert_logged("there is no component \"Carts\"; did you mean \"Cart\"?");
    assert_null(strstr(logged.items, "cycles"));

    const TernEntity town = tern_spawn_prefab(world, tern_asset(world, "town.yaml"));
    assert_int_equal(tern_get(world, named(world, town, "Sign"), Purse)->coins, 8);
    put_level("bad.GLB", "'nodes':[{'name':'Till','extras':{'Purse':{'coin':1}}}]");
    assert_false(tern_scene_check(world, tern_asset(world, "bad.GLB")));
    assert_error_contains("bad.GLB: the extras of node 0 \"Till\"");
    assert_error_contains("did you mean \"coins\"?");
}

SCENE_TEST(a_gltf_levels_lights_become_components)
{
    put_level("lit.glb", "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional','intensity':6.2831853},"
                         "{'type':'point','color':[1,0.2158605,0],'intensity':31.415927},"
                         "{'type':'spot','range':7,'spot':{'innerConeAngle':0.25,'outerConeAngle':0.5}}]}},"
                         "'nodes':[{'name':'Sun','extensions':{'KHR_lights_punctual':{'light':0}}},"
                         "{'name':'Bulb','extensions':{'KHR_lights_punctual':{'light':1}},"
                         "'extras':{'TernPointLight.shadows':true}},"
                         "{'name':'Spot','extensions':{'KHR_lights_punctual':{'light':2}}}],"
                         "'scenes':[{'nodes':[0,1,2]}]");
    assert_done(tern_spawn_scene(world, tern_asset(world, "lit.glb")));
    const TernSun *sun = tern_get(world, named(world, NOBODY, "Sun"), TernSun);
    assert_vec3(sun->direction, 0, 0, -1);
    assert_near(sun->intensity, 2, 1e-5);
    // sRGB 128 is 0.2158605 in linear light.
    const TernPointLight *bulb = tern_get(world, named(world, NOBODY, "Bulb"), TernPointLight);
    assert_true(bulb->color.r == 255 && bulb->color.g == 128 && bulb->color.b == 0 && bulb->range == 0);
    assert_true(bulb->shadows);
    assert_near(bulb->intensity, 10, 1e-5);
    const TernSpotLight *spot = tern_get(world, named(world, NOBODY, "Spot"), TernSpotLight);
    assert_true(spot->range == 7 && spot->inner_angle == 0.25f && spot->outer_angle == 0.5f);
}

SCENE_TEST(a_level_spawned_before_its_model_was_read_again_does_not_stay_old)
{
    const TernAsset level = tern_asset(world, "level.glb");
    put_level("level.glb", "'nodes':[{'name':'Old'}],'scenes':[{'nodes':[0]}]");
    assert_done(tern_scene_check(world, level));
    put_level("level.glb", "'nodes':[{'name':'Newer'}],'scenes':[{'nodes':[0]}]");
    assert_done(tern_scene_check(world, level));
    tern_asset_free(world, level);
    assert_done(tern_spawn_scene(world, level));
    named(world, NOBODY, "Newer");
}

TERN_QUERY(Villagers, entity(id), read(Villager, villager));

// A number that the handles do not change.
static uint64_t summary(TernWorld *world)
{
    uint64_t sum = 0;
    tern_each (Villagers, each, tern_query(world, Villagers)) {
        const Villager *friend = tern_get(world, each.villager->friend, Villager);
        const Villager *parent = tern_get(world, tern_parent(world, each.id), Villager);
        const double numbers[] = {each.villager->luck, friend ? friend->luck : -1, parent ? parent->luck : -1,
                                  tern_enabled(world, each.id, Purse)};
        sum += tern_hash_bytes(numbers, sizeof numbers, 0);
    }
    return sum;
}

SCENE_TEST(a_save_can_be_spawned_as_a_scene)
{
    uint64_t well = 0;
    TernApp *village = village_create((TernAppDesc){.threads = 1}, &well);
    run_ticks(village, 40);
    assert_done(tern_save(village, "village.yaml"));
    tern_spawn(world, (Ill));
    assert_done(tern_spawn_scene(world, tern_asset(world, "village.yaml")));
    assert_int_equal(tern_world_stats(world).entities, tern_world_stats(tern_app_world(village)).entities + 1);
    assert_int_equal(summary(world), summary(tern_app_world(village)));
    assert_true(tern_resource(world, Ledger)->births == 40 && tern_resource(world, TernTime)->tick == 0);
    tern_app_destroy(village);
}

int run_scene_tests(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(prefabs_nest_and_are_overridden_field_by_field),
        scratch_test(a_split_system_spawns_prefabs_alike_on_any_number_of_threads),
        scratch_test(a_frame_spawns_presentation_entities_and_leaves_the_simulation_alone),
        scratch_test(a_server_knows_the_components_that_only_a_renderer_uses),
        scratch_test(a_prefab_of_several_entities_gets_a_root_and_a_changed_scene_is_read_again),
        scratch_test(a_bad_scene_spawns_nothing_and_names_its_place),
        scratch_test(prefabs_that_multiply_or_nest_past_the_limits_are_refused),
        scratch_test(gltf_nodes_become_entities_with_the_components_in_their_extras),
        scratch_test(a_gltf_levels_lights_become_components),
        scratch_test(a_level_spawned_before_its_model_was_read_again_does_not_stay_old),
        scratch_test(a_save_can_be_spawned_as_a_scene),
    };
    return cmocka_run_group_tests_name("scenes", tests, NULL, NULL);
}
