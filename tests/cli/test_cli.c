// The `tern` command and `tern info`, run as a user runs them.
#include "run.h"
#include "support/table.h"

#include <jansson.h>

static json_t *info_json(const char *path)
{
    const Output output = RUN(0, "info", path, "--json");
    json_t *json = json_loads(output.out, 0, NULL);
    assert_non_null(json);
    return json;
}

static double number(const json_t *json, const char *key)
{
    assert_true(json_is_number(json_object_get(json, key)));
    return json_number_value(json_object_get(json, key));
}

TEST(help_and_version_go_to_standard_output)
{
    Output output = RUN(0, "--help");
    assert_contains(output.out, "info FILE [--json]");
    assert_string_equal(output.err, "");
    output = RUN(0, "info", "--help");
    assert_contains(output.out, "Usage: tern info FILE");
    output = RUN(0, "view", "--help");
    assert_contains(output.out, "Usage: tern view FILE");
    output = RUN(0, "view", "gone.glb", "-h");
    assert_contains(output.out, "Usage: tern view FILE");
    output = RUN(0, "help", "view");
    assert_contains(output.out, "Usage: tern view FILE");
    output = RUN(0, "demo", "physics", "--help");
    assert_contains(output.out, "--without");
    output = RUN(0, "help", "tomb", "import");
    assert_contains(output.out, "--as KIND");
    output = RUN(0, "demo", "--help");
    assert_contains(output.out, "Usage: tern demo NAME");
    output = RUN(0, "--version");
    assert_string_equal(output.out, "tern " TERN_VERSION "\n");
}

TEST(wrong_usage_is_status_2)
{
    Output output = RUN(2, "frobnicate");
    assert_contains(output.err, "unknown command \"frobnicate\"");
    assert_string_equal(output.out, "");
    output = RUN(2, "info");
    assert_contains(output.err, "Usage: tern info FILE");
    output = RUN(2, "info", "a.glb", "--jsno");
    assert_contains(output.err, "--jsno");
    output = RUN(2, "info", "a.glb", "b.glb");
    assert_contains(output.err, "unexpected argument \"b.glb\"");
    output = RUN(2, "view");
    assert_contains(output.err, "tern view --help");
    output = RUN(2, "view", "gone.glb", "--tikcs");
    assert_contains(output.err, "unknown flag \"--tikcs\"");
    output = RUN(2, "--headless", "--tikcs");
    assert_contains(output.err, "tern demo --help");
    output = RUN(2, "launcher", "--tikcs");
    assert_contains(output.err, "tern launcher --help");
}

TEST(bad_input_is_status_1_with_the_file_and_the_place)
{
    Output output = RUN(1, "info", "gone.glb", "--json");
    assert_contains(output.err, "gone.glb: no such file");
    put_model("cycle.glb", "'nodes':[{'children':[0]}]");
    output = RUN(1, "info", "--json", "cycle.glb");
    assert_contains(output.err, "cycle.glb: nodes[0].children: the nodes form a cycle");
    assert_string_equal(output.out, "");
}

TEST(info_counts_and_measures)
{
    const char *path = "a \"quoted\" ❤.glb";
    put_model(path, TRIANGLE
              ",'nodes':[{'mesh':0},{'mesh':0,'translation':[0,0,2.5]},{'mesh':0}],'scenes':[{'nodes':[0,1]}]");
    json_t *json = info_json(path);
    assert_string_equal(json_string_value(json_object_get(json, "file")), path);
    assert_true(number(json, "nodes") == 3 && number(json, "triangles") == 1 && number(json, "scene_triangles") == 2);
    assert_true(number(json, "min_z") == 0 && number(json, "max_z") == 2.5);
    json_decref(json);
    const Output output = RUN(0, "info", "--", path);
    assert_contains(output.out, "1 x 1 x 2.5 m");
}

TEST(json_stays_valid_with_no_bounds_a_warning_and_a_latin_1_name)
{
    put_model("\xe4.glb",
              "'images':[{'uri':'gone.png'}],'textures':[{'source':0}],'materials':[{'emissiveTexture':{'index':0}}]");
    json_t *json = info_json("\xe4.glb");
    assert_true(json_is_null(json_object_get(json, "min_x")));
    assert_contains(json_string_value(json_array_get(json_object_get(json, "warnings"), 0)), "gone.png");
    json_decref(json);
}

TEST(bounds_past_the_range_of_floats_are_bad_input)
{
    put_model("far.glb", TRIANGLE ",'nodes':[{'mesh':0,'scale':[3e38,1,1],'translation':[3e38,0,0]}]");
    const Output output = RUN(1, "info", "far.glb", "--json");
    assert_contains(output.err, "far.glb: scenes[0]: its placed vertices are too far out");
    assert_string_equal(output.out, "");
}

TEST(a_name_cannot_steer_the_terminal)
{
    put_model("a.glb", "'animations':[{'name':'a\\u009b1m\\u001b\\u00a9'}]");
    const Output output = RUN(0, "info", "a.glb");
    assert_contains(output.out, "a?1m?\xc2\xa9\n");
}

TEST(info_agrees_with_the_table_of_sample_models)
{
    Table table = table_read(TERN_SHARED_DIR "/data/gltf/expected.tsv");
    for (size_t row = 0; row < table.rows; row++) {
        char *path = tern_text_format("%s/data/gltf/%s", TERN_SHARED_DIR, table_text(&table, row, "file"));
        json_t *json = info_json(path);
        assert_int_equal(json_array_size(json_object_get(json, "warnings")), 0);
        for (size_t c = 1; c < table.columns; c++) {
            const char *key = table.cells.items[c];
            const bool side = strncmp(key, "min_", 4) == 0 || strncmp(key, "max_", 4) == 0;
            if (strcmp(key, "features") == 0) {
                assert_string_equal(json_string_value(json_object_get(json, key)), table_text(&table, row, key));
            } else if (fabs(number(json, key) - table_number(&table, row, key)) >
                       (side ? table_bounds_tolerance(&table, row) : 0)) {
                fail_msg("%s: %s is %g, not %s", path, key, number(json, key), table_text(&table, row, key));
            }
        }
        json_decref(json);
        tern_free(path);
    }
    table_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(help_and_version_go_to_standard_output),
        scratch_test(wrong_usage_is_status_2),
        scratch_test(bad_input_is_status_1_with_the_file_and_the_place),
        scratch_test(info_counts_and_measures),
        scratch_test(json_stays_valid_with_no_bounds_a_warning_and_a_latin_1_name),
        scratch_test(bounds_past_the_range_of_floats_are_bad_input),
        scratch_test(a_name_cannot_steer_the_terminal),
        scratch_test(info_agrees_with_the_table_of_sample_models),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
