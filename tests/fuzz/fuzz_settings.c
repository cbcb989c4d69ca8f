// Any text gives an error that names the file, or settings that are in range.
#include "ui/settings/file.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    TernYaml *root = tern_yaml_parse("fuzz", data, size);
    TernSettings settings = TERN_VALUE(TernSettings);
    if (root && tern_settings_read(root, &settings)) {
        TERN_ASSERT(settings.text_size >= 0.5f && settings.text_size <= 2 && settings.width >= 0 &&
                        settings.volumes[TERN_GROUP_INTERFACE] <= 1 &&
                        memchr(settings.language, 0, sizeof settings.language),
                    "a setting is out of range");
    } else {
        TERN_ASSERT(strncmp(tern_error(), "fuzz:", 5) == 0, "the error names no file: %s", tern_error());
    }
    tern_yaml_destroy(root);
    return 0;
}
