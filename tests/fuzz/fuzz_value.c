// Any text is refused and leaks no list, or gives a value whose own text reads back to the same.
#include "save/village.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

TERN_ALIAS(Savings, Purse);
TERN_STRUCT(Everything, (TernString, name), (Trade, trade), (double, luck), (TernEntity, friend), list(Debt, debts),
            (char, tag, 4), (bool, awake), (TernColor8, tint), (TernColor, glow), (TernQuat, turn), (TernVec3, size),
            (int, pair, 2), (uint64_t, most), (Savings, savings), list(TernString, words), (TernAsset, asset));

static char *text_of(const TernWorld *world, const Everything *value)
{
    TernYamlWriter *writer = tern_yaml_writer_create();
    tern_value_write(world, writer, TERN_TYPE(Everything), value);
    return tern_yaml_writer_finish(writer, NULL);
}

static bool read_text(TernWorld *world, const void *text, size_t size, Everything *value)
{
    TernYaml *root = tern_yaml_parse("fuzz", text, size);
    const bool read = root && tern_value_read(world, root, TERN_TYPE(Everything), value);
    tern_yaml_destroy(root);
    return read;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    TernWorld *world = tern_world_create();
    Everything value = {0}, again = {0};
    if (read_text(world, data, size, &value)) {
        char *text = text_of(world, &value);
        TERN_ASSERT(read_text(world, text, strlen(text), &again), "%s", tern_error());
        char *second = text_of(world, &again);
        TERN_ASSERT(strcmp(text, second) == 0, "a value changed");
        tern_free(text);
        tern_free(second);
    } else {
        TERN_ASSERT(strncmp(tern_error(), "fuzz:", 5) == 0, "the error names no file: %s", tern_error());
        TERN_ASSERT(tern_world_stats(world).lists == 0, "a refused value left a list");
    }
    tern_world_destroy(world);
    return 0;
}
