// Any text gives an error that names the file, or a script that runs.
#include <string.h>
#include <tern/input.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tern_log_set_sink((TernLogSink){.level = TERN_LOG_ERROR});
    const TernEmbeddedFile table[] = {{"fuzz", data, size}, {0}};
    TernFiles *files = tern_files_create();
    tern_files_mount_embedded(files, "", table);
    TernApp *app = tern_app_create_bare(&(TernAppDesc){.headless = true, .threads = 1});
    tern_app_add_feature(app, tern_input_feature(), NULL);
    tern_app_add_feature(app, tern_controls_feature(), NULL);
    tern_bind(app, "act", TERN_KEY_SPACE);
    const bool sound = tern_input_load_script(app, files, "fuzz");
    TERN_ASSERT(sound || strncmp(tern_error(), "fuzz:", 5) == 0, "the error names no file: %s", tern_error());
    for (int frame = 0; sound && frame < 10; frame++) {
        TERN_ASSERT(tern_app_frame(app, 1.0 / 60), "%s", tern_error());
    }
    tern_app_destroy(app);
    tern_files_destroy(files);
    return 0;
}
