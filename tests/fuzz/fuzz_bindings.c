// Any text gives an error that names the file, or bindings that work and come back the same from a player's file.
#include "input/table.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_round_trip(Table *table)
{
    size_t size = 0, again_size = 0;
    char *text = tern_bindings_write(&table->defaults, &size);
    TernYaml *root = tern_yaml_parse("again", text, size);
    Bindings read = {0};
    TERN_ASSERT(root && tern_bindings_read(table, root, &read), "%s", tern_error());
    char *again = tern_bindings_write(&read, &again_size);
    TERN_ASSERT(size == again_size && memcmp(text, again, size) == 0, "the bindings changed in a round trip");
    tern_free(again);
    tern_array_free(&read);
    tern_yaml_destroy(root);
    tern_free(text);
}

static void press_everything(TernApp *app, const TernControls *controls)
{
    size_t count = 0;
    const TernBinding *bindings = tern_controls_bindings(controls, &count);
    for (int held = 1; held >= 0; held--) {
        for (size_t i = 0; i < TERN_MIN(count, 64); i++) {
            tern_send(tern_app_world(app),
                      (TernControlEvent, .control = (int)bindings[i].control, .value = (float)held));
        }
        TERN_ASSERT(tern_app_frame(app, 1.0 / 60), "%s", tern_error());
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    TernFiles *files = tern_files_create();
    const TernEmbeddedFile table[] = {{"fuzz", data, size}, {0}};
    tern_files_mount_embedded(files, "", table);
    TernApp *app = tern_app_create_bare(&(TernAppDesc){.headless = true, .threads = 1});
    tern_app_add_feature(app, tern_input_feature(), NULL);
    tern_app_add_feature(app, tern_controls_feature(), NULL);
    if (tern_controls_bind_file(tern_controls(app), files, "fuzz")) {
        check_round_trip(tern_controls(app)->table);
        press_everything(app, tern_controls(app));
    } else {
        TERN_ASSERT(strncmp(tern_error(), "fuzz:", 5) == 0, "the error names no file: %s", tern_error());
    }
    tern_app_destroy(app);
    tern_files_destroy(files);
    return 0;
}
