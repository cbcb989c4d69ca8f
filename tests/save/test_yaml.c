#include "support/number_locale.h"
#include "support/seeds.h"

#include <float.h>
#include <tern/io.h>

static TernYaml *parse(const char *text)
{
    keep_seed_for("yaml", text, strlen(text));
    TernYaml *root = tern_yaml_parse("a.yaml", text, strlen(text));
    if (!root) {
        fail_msg("%s", tern_error());
    }
    return root;
}

static void refuse(const char *text, const char *message)
{
    assert_null(tern_yaml_parse("a.yaml", text, strlen(text)));
    assert_error_contains(message);
}

TEST(a_tree_keeps_order_keys_and_kinds)
{
    TernYaml *root = parse("b: [1, two, ~, 'null']\nA: {x: }\n");
    assert_int_equal(tern_yaml_count(root), 2);
    assert_string_equal(tern_yaml_key(tern_yaml_at(root, 1)), "A");
    const TernYaml *list = tern_yaml_get(root, "b");
    assert_string_equal(tern_yaml_text(tern_yaml_at(list, 1)), "two");
    assert_int_equal(tern_yaml_kind(tern_yaml_at(list, 2)), TERN_YAML_NULL);
    assert_string_equal(tern_yaml_text(tern_yaml_at(list, 3)), "null");
    assert_null(tern_yaml_at(list, 4));
    assert_int_equal(tern_yaml_kind(tern_yaml_get(root, "a")), TERN_YAML_MAP);
    assert_null(tern_yaml_get(tern_yaml_get(root, "c"), "d"));
    tern_yaml_destroy(root);
}

TEST(ordinary_variations_read_alike)
{
    const char *const texts[] = {"\xef\xbb\xbfn: 3\r\n", "---\nN: +3 # note\n...\n", "{\"n\": 3.0}",
                                 "n: !!int 0x3\n---\n"};
    for (size_t i = 0; i <= TERN_COUNT(texts); i++) {
        TernYaml *root = i < TERN_COUNT(texts) ? parse(texts[i]) : tern_yaml_parse("a", "\xff\xfen\0:\0 \0003\0", 10);
        int64_t number = 0;
        assert_true(tern_yaml_int(tern_yaml_get(root, "n"), 0, 9, &number));
        assert_int_equal(number, 3);
        tern_yaml_destroy(root);
    }
    TernYaml *empty = parse("# nothing\n");
    assert_true(tern_yaml_expect(empty, TERN_YAML_MAP));
    tern_yaml_destroy(empty);
}

TEST(what_is_refused_has_a_place)
{
    refuse("a: &x [1]\nb: *x\n", "a.yaml:2:4: aliases");
    refuse("a: 1\nb: 2\na: 3\n", "a.yaml:3:1: the key \"a\" is already on line 1");
    refuse("{a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,\nc}", "a.yaml:2:1: the key \"c\" is already on line 1");
    refuse("a: 1\n---\nb: 2\n", "a.yaml:3:1: a second document");
    refuse("a:\n\tb: 1\n", "a.yaml:2:1: this line is indented with a tab");
    refuse("a:\xc2\xa0x\nb: 1\n", "a.yaml:1:3: this is a no-break space");
    refuse("```yaml\na: 1\n```\n", "a.yaml:1:1: this is a Markdown fence");
    refuse("a: [1, 2\n", "a.yaml:2:1: ");
    refuse("a: 1\nb: caf\xe9 x\n", "a.yaml:2:");
    assert_error_contains("UTF-8");
    refuse("a: !thing 1\n", "a.yaml:1:4: tags");
    refuse("[1]: 2\n", "a.yaml:1:1: a key must be text");
    refuse("a: \"x\\0y\"\n", "a.yaml:1:4: text cannot hold a zero byte");
    char deep[30001] = "";
    refuse(memset(deep, '[', sizeof deep - 1), "a.yaml:1:65: lists and maps nest more than 64 deep");
}

TEST(a_file_past_its_limit_is_refused)
{
    put_text("a.yaml", "a: 12345\n");
    assert_null(tern_yaml_load(NULL, "a.yaml", 8));
    assert_error_contains("a.yaml");
    TernYaml *root = tern_yaml_load(NULL, "a.yaml", 9);
    assert_string_equal(tern_yaml_text(tern_yaml_get(root, "a")), "12345");
    tern_yaml_destroy(root);
}

TEST(misspellings_get_a_suggestion)
{
    const char *const names[] = {"position", "rotation", "scale"};
    const char *const cases[][2] = {
        {"scale: 1\npostion: 2", "a.yaml:2:1: unknown key \"postion\"; did you mean \"position\"?"},
        {"sacle: 1", "did you mean \"scale\"?"},
        {"rot: 1", "did you mean \"rotation\"?"},
        {"mass: 1", "use one of: position, rotation, scale"},
        {"scale: 1\nSCALE: 2", "a.yaml:2:1: the key \"scale\" comes twice"}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        TernYaml *root = parse(cases[i][0]);
        assert_false(tern_yaml_check_keys(root, names, 3));
        assert_error_contains(cases[i][1]);
        tern_yaml_destroy(root);
    }
}

TEST(numbers_keep_to_their_range)
{
    TernYaml *root =
        parse("[-9223372036854775808, 18446744073709551615, 18446744073709551616, 1.5, 1e39, '1,5', 1e, .]");
    int64_t whole = 0;
    uint64_t large = 0;
    float real = 7;
    assert_true(tern_yaml_int(tern_yaml_at(root, 0), INT64_MIN, 0, &whole) && whole == INT64_MIN);
    assert_true(tern_yaml_uint(tern_yaml_at(root, 1), UINT64_MAX, &large) && large == UINT64_MAX);
    assert_false(tern_yaml_int(tern_yaml_at(root, 1), INT64_MIN, INT64_MAX, &whole));
    assert_false(tern_yaml_uint(tern_yaml_at(root, 0), UINT64_MAX, &large));
    assert_false(tern_yaml_uint(tern_yaml_at(root, 2), UINT64_MAX, &large));
    assert_false(tern_yaml_int(tern_yaml_at(root, 3), 0, 9, &whole));
    assert_error_contains("expected a whole number from 0 to 9, and found \"1.5\"");
    for (size_t i = 4; i < 8; i++) {
        assert_false(tern_yaml_float(tern_yaml_at(root, i), &real));
    }
    assert_true(tern_yaml_float(NULL, &real) && real == 7);
    tern_yaml_destroy(root);
}

// Each of these is so near the middle of two floats that rounding it to a double first gives the wrong one.
TEST(floats_are_rounded_once)
{
    TernYaml *root = parse("[7.038531e-26, 1.00000005960464478, 16777217.000000001]");
    const float expected[] = {7.038531e-26f, 0x1.000002p0f, 16777218.0f};
    for (size_t i = 0; i < 3; i++) {
        float value = 0;
        assert_true(tern_yaml_float(tern_yaml_at(root, i), &value) && value == expected[i]);
    }
    tern_yaml_destroy(root);
}

static void check_bits_survive(bool against_libc)
{
    enum {
        COUNT = 20000
    };
    static uint64_t bits[COUNT] = {0, 0x8000000080000000, 0x7ff000007f800000, 0xfff80000ffc00000, 0x7ff000017f800001,
                                   1};
    TernYamlWriter *writer = tern_yaml_writer_create();
    tern_yaml_begin_list(writer, TERN_YAML_BLOCK);
    for (size_t i = 0; i < COUNT; i++) {
        bits[i] = i < 6 ? bits[i] : tern_hash_u64(i);
        float single;
        double wide;
        tern_yaml_write_float(writer, *(float *)memcpy(&single, &bits[i], sizeof single));
        tern_yaml_write_double(writer, *(double *)memcpy(&wide, &bits[i], sizeof wide));
    }
    tern_yaml_end(writer);
    char *text = tern_yaml_writer_finish(writer, NULL);
    TernYaml *root = parse(text);
    for (size_t i = 0; i < COUNT; i++) {
        float single = 0;
        double wide = 0;
        assert_true(tern_yaml_float(tern_yaml_at(root, 2 * i), &single));
        assert_true(tern_yaml_double(tern_yaml_at(root, 2 * i + 1), &wide));
        assert_memory_equal(&single, &bits[i], sizeof single);
        assert_memory_equal(&wide, &bits[i], sizeof wide);
        assert_true(!against_libc || !isfinite(single) ||
                    strtof(tern_yaml_text(tern_yaml_at(root, 2 * i)), NULL) == single);
    }
    tern_yaml_destroy(root);
    tern_free(text);
}

TEST(floats_survive_bit_for_bit)
{
    check_bits_survive(true);
}

TEST(floats_survive_where_the_point_is_a_comma)
{
    if (!enter_locale("comma", "<U002C>")) {
        skip();
    }
    assert_true(strtod("1.5", NULL) == 1);
    check_bits_survive(false);
    setlocale(LC_ALL, "C");
}

TEST(the_writer_lays_out_blocks_and_lines)
{
    TernYamlWriter *writer = tern_yaml_writer_create();
    tern_yaml_begin_map(writer, TERN_YAML_BLOCK);
    tern_yaml_write_key(writer, "list");
    tern_yaml_begin_list(writer, TERN_YAML_BLOCK);
    tern_yaml_begin_map(writer, TERN_YAML_BLOCK);
    tern_yaml_write_key(writer, "n");
    tern_yaml_write_int(writer, INT64_MIN);
    tern_yaml_write_key(writer, "at");
    tern_yaml_begin_list(writer, TERN_YAML_FLOW);
    const float numbers[] = {0.1f, -1200, 1.5e-7f, 0.001f, -0.0f, FLT_MAX, INFINITY};
    for (size_t i = 0; i < TERN_COUNT(numbers); i++) {
        tern_yaml_write_float(writer, numbers[i]);
    }
    tern_yaml_end(writer);
    tern_yaml_end(writer);
    tern_yaml_write_text(writer, "no");
    tern_yaml_end(writer);
    tern_yaml_write_key(writer, "none");
    tern_yaml_begin_list(writer, TERN_YAML_BLOCK);
    tern_yaml_end(writer);
    tern_yaml_end(writer);
    char *text = tern_yaml_writer_finish(writer, NULL);
    assert_string_equal(text, "list:\n  - n: -9223372036854775808\n"
                              "    at: [0.1, -1200, 1.5e-7, 0.001, -0, 3.4028235e+38, .inf]\n  - \"no\"\nnone: []\n");
    tern_free(text);
}

TEST(any_text_survives_as_a_key_and_a_value)
{
    char longest[2000] = "";
    const char *const texts[] = {"",
                                 " a",
                                 "a ",
                                 "a: b",
                                 "a #b",
                                 "a#b",
                                 "- x",
                                 "null",
                                 "1.5",
                                 "~",
                                 "*a",
                                 "x, [y]",
                                 "line\nbreak\r\t\"\\",
                                 "\x01\x7f\xc2\x85\xe2\x80\xa8\xef\xbb\xbf",
                                 "Zo\xc3\xab \xf0\x9f\x90\xa6",
                                 memset(longest, 'k', sizeof longest - 1)};
    for (TernYamlStyle style = TERN_YAML_BLOCK; style <= TERN_YAML_FLOW; style++) {
        TernYamlWriter *writer = tern_yaml_writer_create();
        tern_yaml_begin_map(writer, style);
        for (size_t i = 0; i < TERN_COUNT(texts); i++) {
            tern_yaml_write_key(writer, texts[i]);
            tern_yaml_write_text(writer, texts[i]);
        }
        tern_yaml_end(writer);
        char *text = tern_yaml_writer_finish(writer, NULL);
        TernYaml *root = parse(text);
        for (size_t i = 0; i < TERN_COUNT(texts); i++) {
            assert_string_equal(tern_yaml_key(tern_yaml_at(root, i)), texts[i]);
            assert_string_equal(tern_yaml_text(tern_yaml_at(root, i)), texts[i]);
        }
        tern_yaml_destroy(root);
        tern_free(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tree_keeps_order_keys_and_kinds),
        cmocka_unit_test(ordinary_variations_read_alike),
        cmocka_unit_test(what_is_refused_has_a_place),
        scratch_test(a_file_past_its_limit_is_refused),
        cmocka_unit_test(misspellings_get_a_suggestion),
        cmocka_unit_test(numbers_keep_to_their_range),
        cmocka_unit_test(floats_are_rounded_once),
        cmocka_unit_test(floats_survive_bit_for_bit),
        scratch_test(floats_survive_where_the_point_is_a_comma),
        cmocka_unit_test(the_writer_lays_out_blocks_and_lines),
        cmocka_unit_test(any_text_survives_as_a_key_and_a_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
