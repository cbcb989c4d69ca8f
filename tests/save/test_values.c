// Single values.
#include "rig.h"

#include <tern/scene.h>

TERN_STRUCT(Numbers, (int8_t, tiny), (uint8_t, byte), (int64_t, least), (uint64_t, most), (Trade, odd), (char, tag, 4),
            (char, letter), (TernMat4, matrix));
TERN_STRUCT(Look, (TernColor8, tint), (TernColor, glow), (TernQuat, turn), (TernVec3, size), (Trade, trade),
            (int, pair, 2), (char, tag, 4));
TERN_ALIAS(Timer, float);
TERN_ALIAS(Savings, Purse);

static bool read_link(TernCodec *codec, const TernYaml *node, void *value);
static void write_link(TernCodec *codec, const void *value);
TERN_STRUCT(Link, (TernEntity, to), (float, metres), codec(read_link, write_link));
TERN_COMPONENT(Chain, list(Link, links));

// [entity, centimetres]
static bool read_link(TernCodec *codec, const TernYaml *node, void *value)
{
    Link *link = value;
    if (tern_yaml_kind(node) == TERN_YAML_MAP) {
        return tern_codec_read_fields(codec, node, TERN_TYPE(Link), value);
    }
    const bool read = tern_codec_read(codec, tern_yaml_at(node, 0), TERN_TYPE(TernEntity), &link->to) &&
                      tern_yaml_float(tern_yaml_at(node, 1), &link->metres);
    link->metres /= 100;
    return read;
}

static void write_link(TernCodec *codec, const void *value)
{
    const Link *link = value;
    tern_yaml_begin_list(tern_codec_writer(codec), TERN_YAML_FLOW);
    tern_codec_write(codec, TERN_TYPE(TernEntity), &link->to);
    tern_yaml_write_float(tern_codec_writer(codec), link->metres * 100);
    tern_yaml_end(tern_codec_writer(codec));
}

static bool read_text(TernWorld *world, const char *text, const TernType *type, void *value)
{
    keep_seed_for("value", text, strlen(text));
    TernYaml *root = tern_yaml_parse("a", text, strlen(text));
    assert_done(root);
    const bool read = tern_value_read(world, root, type, value);
    tern_yaml_destroy(root);
    return read;
}

static void assert_written(const TernWorld *world, const TernType *type, const void *value, const char *expected)
{
    TernYamlWriter *writer = tern_yaml_writer_create();
    tern_value_write(world, writer, type, value);
    char *text = tern_yaml_writer_finish(writer, NULL);
    assert_string_equal(text, expected);
    keep_seed_for("value", text, strlen(text));
    tern_free(text);
}

TEST(a_value_is_written_for_people_to_read)
{
    TernWorld *world = tern_world_create();
    const Debt debt = {{5, 2}, -3, tern_list_of(world, int16_t, ((int16_t[]){1, 2}), 2)};
    const Villager villager = {
        tern_string(world, "no"), TRADE_BARD, 0.1, {7, 1}, tern_list_of(world, Debt, &debt, 1), "ora", true};
    assert_written(world, TERN_TYPE(Villager), &villager,
                   "name: \"no\"\ntrade: TRADE_BARD\nluck: 0.1\nfriend: e7\n"
                   "debts:\n  - {to: e5v2, coins: -3, days: [1, 2]}\nmotto: ora\nawake: true\n");
    tern_world_destroy(world);
}

TEST(odd_values_survive_a_file)
{
    Numbers numbers, back;
    memset(&back, 0, sizeof back);
    memset(&numbers, 0, sizeof numbers);
    memset(&numbers.matrix, 0xff, sizeof numbers.matrix);
    memcpy(numbers.tag, "a\0b\xff", 4);
    numbers.tiny = INT8_MIN;
    numbers.byte = UINT8_MAX;
    numbers.least = INT64_MIN;
    numbers.most = UINT64_MAX;
    numbers.odd = (Trade)-2;
    numbers.letter = '\xe9';
    assert_done(tern_value_save(NULL, "new/folder/a.yaml", TERN_TYPE(Numbers), &numbers));
    assert_done(tern_value_load(NULL, "new/folder/a.yaml", TERN_TYPE(Numbers), &back));
    assert_memory_equal(&back, &numbers, sizeof back);

    TernWorld *world = tern_world_create();
    Villager latin = {.name = tern_string(world, "caf\xe9")}, read = {.name = tern_string(world, "old")};
    assert_done(tern_value_save(world, "b.yaml", TERN_TYPE(Villager), &latin));
    assert_done(tern_value_load(world, "b.yaml", TERN_TYPE(Villager), &read));
    assert_string_equal(tern_string_get(world, read.name), "caf\xe9");
    assert_int_equal(tern_world_stats(world).lists, 2);
    tern_world_destroy(world);
}

TEST(short_forms_are_read)
{
    put_text("look.yaml", "\xef\xbb\xbfTINT: '#FF8001'\r\nglow: [1, 0.5, 0]\r\nturn: {degrees: [0, 90, 0]}\r\n"
                          "size: 2\r\ntrade: smith\r\npair: [4]\r\n");
    Look look = {.pair = {1, 9}};
    assert_done(tern_value_load(NULL, "look.yaml", TERN_TYPE(Look), &look));
    assert_memory_equal(&look.tint, "\xff\x80\x01\xff", 4);
    assert_true(look.glow.g == 0.5f && look.glow.a == 1 && look.size.x == 2 && look.size.z == 2);
    assert_near(look.turn.y, sqrt(0.5), 1e-6);
    assert_near(look.turn.w, sqrt(0.5), 1e-6);
    assert_true(look.trade == TRADE_SMITH && look.pair[0] == 4 && look.pair[1] == 9);
    assert_done(read_text(NULL, "size: {y: 5}", TERN_TYPE(Look), &look));
    assert_true(look.size.x == 2 && look.size.y == 5);

    Timer timer = 0;
    Savings savings = {0};
    assert_true(read_text(NULL, "1.5", TERN_TYPE(Timer), &timer) && timer == 1.5f);
    assert_true(read_text(NULL, "coins: 3", TERN_TYPE(Savings), &savings) && savings.coins == 3);
}

TEST(a_refused_value_stays_as_it_was)
{
    static const char *const cases[][2] = {
        {"tint: #ff0000", "a:1:6: expected a colour"},
        {"tint: [256, 0, 0]", "a:1:8: expected a whole number from 0 to 255"},
        {"size: [1, 2]", "a:1:7: expected a list of 3 numbers for size"},
        {"turn: [0, 90, 0]", "or {degrees: [x, y, z]}"},
        {"pair: [1, 2, 3]", "pair has room for 2 items"},
        {"tag: four", "tag has room for 3 bytes"},
        {"trade: king", "use one of: TRADE_FARMER, TRADE_SMITH, TRADE_BARD"},
        {"size: 3\nmass: 1", "a:2:1: Look has no field \"mass\"; it has: tint, glow"},
        {"[1]", "a:1:1: expected a map"},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        Look look = {.size = {7, 7, 7}};
        assert_false(read_text(NULL, cases[i][0], TERN_TYPE(Look), &look));
        assert_error_contains(cases[i][1]);
        assert_true(look.size.x == 7 && look.tint.a == 0);
    }
    TernWorld *world = tern_world_create();
    Villager villager = {.name = tern_string(world, "Ada")};
    assert_false(read_text(world, "{name: Bo, debts: [{days: [1]}, {days: [x]}]}", TERN_TYPE(Villager), &villager));
    assert_string_equal(tern_string_get(world, villager.name), "Ada");
    assert_int_equal(tern_world_stats(world).lists, 1);
    tern_world_destroy(world);
}

TEST(a_type_may_read_and_write_itself)
{
    TernWorld *world = tern_world_create();
    Chain chain = {0};
    assert_done(read_text(world, "links: [[e3, 50], {to: e4, metres: 2}]", TERN_TYPE(Chain), &chain));
    assert_true(tern_list_items(world, &chain.links)[0].metres == 0.5f);
    assert_written(world, TERN_TYPE(Chain), &chain, "links:\n  - [e3, 50]\n  - [e4, 200]\n");
    assert_false(read_text(world, "links: [[e3, far]]", TERN_TYPE(Chain), &chain));
    assert_error_contains("a:1:14: expected a number");
    tern_world_destroy(world);
}

TEST(assets_are_stored_by_path)
{
    const TernAppDesc desc = {.threads = 1, .simulation_only = true};
    TernApp *first = tern_app_create(&desc), *second = tern_app_create(&desc);
    TernWorld *world = tern_app_world(first), *other = tern_app_world(second);
    const TernAsset assets[] = {tern_asset(world, "art/./Fox.glb#Tail"), TERN_CONE, {0}, {12345}};
    TernEntity entities[4];
    for (size_t i = 0; i < 4; i++) {
        entities[i] = tern_spawn(world, (TernModel, .asset = assets[i]));
    }
    size_t size = 0;
    char *text = tern_save_text(first, &size);
    assert_contains(text, "asset: art/Fox.glb#Tail,");
    assert_contains(text, "asset: TERN_CONE,");
    assert_done(tern_load_text(second, "a", text, size));
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(tern_get(other, entities[i], TernModel)->asset.id, assets[i].id);
    }
    assert_string_equal(tern_asset_name(other, assets[0]), "art/Fox.glb#Tail");
    tern_free(text);
    tern_app_destroy(first);
    tern_app_destroy(second);
}

static bool read_chart(TernCodec *codec, const TernYaml *node, void *value);
TERN_RESOURCE(Chart, (TernAsset, file), codec(read_chart, NULL));

static bool read_chart(TernCodec *codec, const TernYaml *node, void *value)
{
    const Chart *chart = value;
    return tern_codec_read_fields(codec, node, TERN_TYPE(Chart), value) &&
           (tern_asset_bytes(tern_codec_services(codec), chart->file, NULL) ||
            tern_yaml_fail(node, "%s", tern_error()));
}

TEST(a_type_may_refuse_a_save_whose_file_is_gone)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.headless = true});
    TernWorld *world = tern_app_world(app);
    put_text("coast.txt", "~~~");
    for (int gone = 0; gone < 2; gone++) {
        tern_set_resource(world, (Chart, .file = tern_asset(world, gone ? "atlantis.txt" : "coast.txt")));
        size_t size;
        char *text = tern_save_text(app, &size);
        assert_int_equal(tern_load_text(app, "a", text, size), !gone);
        tern_free(text);
    }
    assert_error_contains("atlantis.txt");
    tern_app_destroy(app);
}

static bool read_route(TernCodec *codec, const TernYaml *node, void *value);
static void write_route(TernCodec *codec, const void *value);
TERN_RESOURCE(Route, list(int, miles), codec(read_route, write_route));

// From version 2 on, a route ends with a stage of 0.
static bool read_route(TernCodec *codec, const TernYaml *node, void *value)
{
    const bool read = tern_codec_read_fields(codec, node, TERN_TYPE(Route), value);
    if (read && tern_codec_version(codec) < 2) {
        tern_list_push(tern_codec_world(codec), &((Route *)value)->miles, 0);
    }
    return read;
}

static void write_route(TernCodec *codec, const void *value)
{
    tern_codec_write_fields(codec, TERN_TYPE(Route), value);
}

TEST(a_type_may_mend_the_list_of_an_older_version)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.headless = true});
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (Route));
    tern_list_push(world, &tern_edit_resource(world, Route)->miles, 7);
    // The first save is of version 0, and the second of version 2.
    for (int round = 0; round < 2; round++) {
        size_t size;
        char *text = tern_save_text(app, &size);
        if (round == 0) {
            tern_add_migration(app, .version = 2);
        }
        assert_done(tern_load_text(app, "a", text, size));
        tern_free(text);
        const Route *route = tern_resource(world, Route);
        assert_int_equal(tern_list_count(&route->miles), 2);
        assert_memory_equal(tern_list_items(world, &route->miles), ((int[]){7, 0}), 2 * sizeof(int));
    }
    tern_app_destroy(app);
}

int run_value_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_is_written_for_people_to_read),
        scratch_test(odd_values_survive_a_file),
        scratch_test(short_forms_are_read),
        cmocka_unit_test(a_refused_value_stays_as_it_was),
        cmocka_unit_test(a_type_may_read_and_write_itself),
        cmocka_unit_test(assets_are_stored_by_path),
        scratch_test(a_type_may_refuse_a_save_whose_file_is_gone),
        cmocka_unit_test(a_type_may_mend_the_list_of_an_older_version),
    };
    return cmocka_run_group_tests_name("values", tests, NULL, NULL);
}
