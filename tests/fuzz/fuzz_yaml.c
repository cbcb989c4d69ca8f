// Any text gives an error that names the file, or a tree that survives being written and read again.
#include <string.h>
#include <tern/core.h>
#include <tern/io.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void write_node(TernYamlWriter *writer, const TernYaml *node, TernYamlStyle style)
{
    const TernYamlKind kind = tern_yaml_kind(node);
    if (kind == TERN_YAML_NULL) {
        tern_yaml_write_null(writer);
        return;
    }
    if (kind == TERN_YAML_TEXT) {
        tern_yaml_write_text(writer, tern_yaml_text(node));
        return;
    }
    (kind == TERN_YAML_MAP ? tern_yaml_begin_map : tern_yaml_begin_list)(writer, style);
    for (size_t i = 0; i < tern_yaml_count(node); i++) {
        if (kind == TERN_YAML_MAP) {
            tern_yaml_write_key(writer, tern_yaml_key(tern_yaml_at(node, i)));
        }
        write_node(writer, tern_yaml_at(node, i), i % 2 ? TERN_YAML_FLOW : TERN_YAML_BLOCK);
    }
    tern_yaml_end(writer);
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static void compare(const TernYaml *a, const TernYaml *b)
{
    TERN_ASSERT(tern_yaml_kind(a) == tern_yaml_kind(b) && tern_yaml_count(a) == tern_yaml_count(b) &&
                    same_text(tern_yaml_text(a), tern_yaml_text(b)) && same_text(tern_yaml_key(a), tern_yaml_key(b)),
                "a node changed");
    tern_yaml_float(a, &(float){0});
    tern_yaml_double(a, &(double){0});
    tern_yaml_int(a, INT64_MIN, INT64_MAX, &(int64_t){0});
    tern_yaml_choice(a, "word", (const char *[]){"position", "x"}, 2, &(size_t){0});
    for (size_t i = 0; i < tern_yaml_count(a); i++) {
        compare(tern_yaml_at(a, i), tern_yaml_at(b, i));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    TernYaml *root = tern_yaml_parse("fuzz", data, size);
    TERN_ASSERT(root || strncmp(tern_error(), "fuzz:", 5) == 0, "the error names no file: %s", tern_error());
    TernYamlWriter *writer = tern_yaml_writer_create();
    write_node(writer, root, TERN_YAML_BLOCK);
    char *text = tern_yaml_writer_finish(writer, &size);
    TernYaml *again = tern_yaml_parse("again", text, size);
    TERN_ASSERT(again, "%s", tern_error());
    compare(root, again);
    tern_yaml_destroy(again);
    tern_yaml_destroy(root);
    tern_free(text);
    return 0;
}
