// One reflected value in a file of its own, and a type that reads and writes itself. No app is needed.
#include <stdio.h>
#include <stdlib.h>
#include <tern/tern.h>

static bool read_size(TernCodec *codec, const TernYaml *node, void *value);
static void write_size(TernCodec *codec, const void *value);
TERN_STRUCT(Size, (int, width), (int, height), codec(read_size, write_size));

TERN_ENUM(Quality, QUALITY_LOW, QUALITY_HIGH);
#define TERN_DEFAULTS_Settings (.window = {1280, 720}, .volume = 0.8f)
TERN_STRUCT(Settings, (Size, window), (float, volume), (Quality, quality));

// "1280x720", or the fields as for any struct.
static bool read_size(TernCodec *codec, const TernYaml *node, void *value)
{
    const char *text = tern_yaml_text(node);
    if (!text) {
        return tern_codec_read_fields(codec, node, TERN_TYPE(Size), value);
    }
    char *rest = NULL;
    const long width = strtol(text, &rest, 10), height = *rest == 'x' ? strtol(rest + 1, &rest, 10) : 0;
    if (*rest || width < 1 || width > 16384 || height < 1 || height > 16384) {
        return tern_yaml_fail(node, "expected a size such as 1280x720");
    }
    *(Size *)value = (Size){(int)width, (int)height};
    return true;
}

static void write_size(TernCodec *codec, const void *value)
{
    const Size *size = value;
    char text[32];
    snprintf(text, sizeof text, "%dx%d", size->width, size->height);
    tern_yaml_write_text(tern_codec_writer(codec), text);
}

int main(void)
{
    // A game would ask tern_user_path(TERN_USER_SETTINGS, title, "settings.yaml").
    const char *path = "settings.yaml";
    const Settings chosen = TERN_VALUE(Settings, .window = {1920, 1080}, .quality = QUALITY_HIGH);
    Settings settings = TERN_VALUE(Settings);
    if (!tern_value_save(NULL, path, TERN_TYPE(Settings), &chosen) ||
        !tern_value_load(NULL, path, TERN_TYPE(Settings), &settings)) {
        tern_log(TERN_LOG_ERROR, "%s", tern_error());
        return 1;
    }
    printf("%d by %d, %s\n", settings.window.width, settings.window.height,
           tern_enum_name(TERN_TYPE(Quality), (int)settings.quality));
    return 0;
}
