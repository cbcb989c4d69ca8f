// How a model is packaged, and the ordinary ways in which its files differ.
#include "builder.h"
#include "support/number_locale.h"
#include "support/scratch.h"

#include <locale.h>
#include <sys/wait.h>

static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};

static void expect_triangle(const char *path)
{
    TernModelData *model = checked(tern_model_data_load(NULL, path, NULL));
    assert_int_equal(model->meshes[0].vertex_count, 3);
    assert_memory_equal(model->meshes[0].positions, corners, sizeof corners);
    assert_int_equal(model->warning_count, 0);
    tern_model_data_destroy(model);
}

static void put_and_free(const char *path, TernText text)
{
    put_file(path, text.items, text.count);
    tern_array_free(&text);
}

static void put_triangle(const char *path, const char *uri)
{
    Builder b = triangle_builder();
    put_and_free(path, uri ? build_gltf(&b, TRIANGLE, uri) : build_glb(&b, TRIANGLE));
}

static void expect_refusal(const char *path, const char *message)
{
    assert_null(tern_model_data_load(NULL, path, NULL));
    assert_error_contains(path);
    assert_error_contains(message);
}

TEST(every_packaging_gives_the_same_mesh)
{
    put_file("a.bin", corners, sizeof corners);
    const char *escaped = "data:,%00%00%00%00%00%00%00%00%00%00%00%00%00%00%80?%00%00%00%00%00%00%00%00%00%00%00%00%00%"
                          "00%80%3f%00%00%00%00";
    const char *uris[] = {NULL,
                          "a.bin",
                          "data:application/octet-stream;base64,",
                          "data:application/gltf-buffer;base64,",
                          "DATA:;BASE64,",
                          "data:;base64,AAAAAAAAAAAAAAAA\\r\\nAACAPwAAAAAAAAAA AAAAAAAAgD8AAAAA%41%41",
                          escaped};
    for (size_t i = 0; i < TERN_COUNT(uris); i++) {
        put_triangle("model.dat", uris[i]);
        expect_triangle("model.dat");
    }
}

TEST(uris_are_unescaped_and_relative_to_the_model)
{
    static const char *const cases[][2] = {
        {"my%20data.bin", "dir ü/my data.bin"},  {"raw space❤.bin", "dir ü/raw space❤.bin"},
        {"%E2%99%BB.bin", "dir ü/♻.bin"},        {"../up.bin", "up.bin"},
        {"sub\\\\win.bin", "dir ü/sub/win.bin"}, {"./Other/CASE.BIN", "dir ü/other/case.bin"},
        {"100%.bin", "dir ü/100%.bin"},          {"as%20is.bin", "dir ü/as%20is.bin"},
        {"a+b#1.bin", "dir ü/a+b#1.bin"},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        put_file(cases[i][1], corners, sizeof corners);
        put_triangle("dir ü/m.gltf", cases[i][0]);
        expect_triangle("dir ü/m.gltf");
    }
}

TEST(a_buffer_that_cannot_be_had_is_named)
{
    put_file("short.bin", corners, 35);
    static const char *const cases[][2] = {
        {"gone.bin", "buffers[0].uri: gone.bin: no such file"},
        {"short.bin", "buffers[0].byteLength: short.bin is cut off: it has 35 of 36 bytes"},
        {"/short.bin", "not a path relative to the model"},
        {"%2Fshort.bin", "not a path relative to the model"},
        {"file:///short.bin", "not a path relative to the model"},
        {"short.bin%00x", "is not a file name"},
        {"data:;base64,AA*A", "not base64 at character 3"},
        {"data:;base64,AA==AA", "not base64 at character 5"},
        {"data:;base64,AAAA", "the data URI is cut off: it has 3 of 36 bytes"},
        {"data:nothing", "no comma"},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        put_triangle("m.gltf", cases[i][0]);
        expect_refusal("m.gltf", cases[i][1]);
    }
}

TEST(a_byte_order_mark_and_crlf_change_nothing)
{
    Builder b = triangle_builder();
    TernText plain = build_gltf(&b, TRIANGLE, "data:;base64,"), windows = {0};
    tern_text_append(&windows, "\xef\xbb\xbf\r\n");
    for (size_t i = 0; i < plain.count; i++) {
        tern_text_append(&windows, "%s%c", plain.items[i] == '\n' ? "\r" : "", plain.items[i]);
    }
    tern_array_free(&plain);
    put_and_free("m.gltf", windows);
    expect_triangle("m.gltf");
}

TEST(a_file_cut_anywhere_is_refused)
{
    for (int binary = 0; binary < 2; binary++) {
        Builder b = triangle_builder();
        TernText file = binary ? build_glb(&b, TRIANGLE) : build_gltf(&b, TRIANGLE, "data:;base64,");
        for (size_t size = 0; size < file.count; size++) {
            void *cut = memcpy(tern_alloc(size), file.items, size);
            assert_null(tern_model_data_parse(NULL, "cut", cut, size, NULL));
            assert_error_contains(size == 0 ? "cut: the file is empty" : binary ? "cut: byte " : "cut: line ");
            tern_free(cut);
        }
        tern_array_free(&file);
    }
}

TEST(a_damaged_container_names_the_byte)
{
    static const struct {
        size_t at;
        char value;
        const char *message;
    } cases[] = {
        {4, 1, "byte 4: .glb version 1"}, {15, 1, "byte 12: a chunk of"}, {16, 'X', "byte 12: the first chunk"}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        Builder b = triangle_builder();
        TernText file = build_glb(&b, TRIANGLE);
        file.items[cases[i].at] = cases[i].value;
        put_and_free("m.glb", file);
        expect_refusal("m.glb", cases[i].message);
    }
}

TEST(what_is_not_a_model_says_so)
{
    static const char *const cases[][2] = {
        {"\x89PNG", "not a glTF model"},
        {"[1]", "not a glTF model"},
        {"{}", "asset: is missing, so this is not a glTF model"},
        {"{\n  \"asset\": ?}", "line 2, column 12: bad JSON"},
        {"{\"a\":\"\xe4\"}", "the text is not UTF-8"},
        {"\xff\xfe{", "UTF-16"},
        {"{\"asset\":{\"version\":\"1.0\"}}", "asset.version: glTF 1.0 is not supported"},
        {"{\"asset\":{\"version\":\"2.1\",\"minVersion\":\"2.1\"}}", "asset.minVersion"},
        {"version https://git-lfs.example/spec/v1\n", "Git LFS pointer"},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        put_text("m.gltf", cases[i][0]);
        expect_refusal("m.gltf", cases[i][1]);
    }
    expect_refusal("gone.gltf", "no such file");
}

TEST(files_past_the_limit_are_not_read)
{
    put_text("huge.bin", "");
    assert_int_equal(truncate("huge.bin", (1L << 30) + 1), 0);
    expect_refusal("huge.bin", "more than the limit of 1073741824");
    put_triangle("m.gltf", "huge.bin");
    expect_refusal("m.gltf", "buffers[0].uri: huge.bin takes the model's files past the limit of 1024 MiB");
}

TEST(numbers_read_the_same_in_any_locale)
{
    static const char *const locales[][2] = {{"comma", "<U002C>"}, {"arabic", "<U066B>"}};
    for (size_t i = 0; i < TERN_COUNT(locales); i++) {
        if (!enter_locale(locales[i][0], locales[i][1])) {
            skip();
        }
        assert_true(strtod("1.5", NULL) == 1);
        TernModelData *model = load_model(&(Builder){0}, "'nodes':[{'translation':[1.5,-2.25e1,0],'extras':[0.5]}]");
        assert_true(strtod("1.5", NULL) == 1);
        setlocale(LC_NUMERIC, "C");
        assert_vec3(model->nodes[0].transform.position, 1.5, -22.5, 0);
        assert_string_equal(model->nodes[0].extras, "[0.5]");
        tern_model_data_destroy(model);
    }
}

TEST(a_git_lfs_pointer_is_not_taken_for_a_buffer)
{
    put_text("a.bin", "version https://git-lfs/spec/v1\noid sha256:0123456789abcdef\nsize 36\n");
    put_triangle("a.gltf", "a.bin");
    expect_refusal("a.gltf", "buffers[0].uri: a.bin: this is a Git LFS pointer");
}

TEST(a_query_or_a_fragment_counts_only_if_a_file_has_it)
{
    put_file("a b.bin", corners, sizeof corners);
    put_file("no#1.bin", corners, sizeof corners);
    put_text("no", "");
    static const char *const uris[] = {"a%20b.bin?v=2", "a%20b.bin#top", "no#1.bin"};
    for (size_t i = 0; i < TERN_COUNT(uris); i++) {
        put_triangle("a.gltf", uris[i]);
        expect_triangle("a.gltf");
    }
}

TEST(the_zeros_of_c_strings_change_nothing)
{
    static const char text[] = "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"name\":\"hip\\u0000\"}]}";
    TernModelData *model = checked(tern_model_data_parse(NULL, "a.gltf", text, sizeof text, NULL));
    assert_string_equal(model->nodes[0].name, "hip");
    tern_model_data_destroy(model);
}

TEST(a_message_holds_no_control_character_of_the_file)
{
    assert_null(try_model(&(Builder){0}, "'extensionsRequired':['a\\u009b1m\\u001b\\u00a9']"));
    assert_error_contains("the extension a??1m?\xc2\xa9 is");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(every_packaging_gives_the_same_mesh),
        scratch_test(uris_are_unescaped_and_relative_to_the_model),
        scratch_test(a_buffer_that_cannot_be_had_is_named),
        scratch_test(a_byte_order_mark_and_crlf_change_nothing),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        scratch_test(a_damaged_container_names_the_byte),
        scratch_test(what_is_not_a_model_says_so),
        scratch_test(files_past_the_limit_are_not_read),
        scratch_test(numbers_read_the_same_in_any_locale),
        scratch_test(a_git_lfs_pointer_is_not_taken_for_a_buffer),
        scratch_test(a_query_or_a_fragment_counts_only_if_a_file_has_it),
        cmocka_unit_test(the_zeros_of_c_strings_change_nothing),
        cmocka_unit_test(a_message_holds_no_control_character_of_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
