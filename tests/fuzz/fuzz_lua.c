// Any text is refused, stopped or run, as a game's script and as a data script, and leaves no list behind.
#include <string.h>
#include <tern/input.h>
#include <tern/save.h>
#include <tern/scene.h>
#include <tern/script.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

TERN_STRUCT(Chapter, (TernString, name), (TernVec3, at), (TernColor8, tint), (char, tag, 4), (int8_t, pair, 2));
TERN_STRUCT(Book, list(Chapter, chapters), (TernQuat, turn), (TernEntity, reader));

static void ignore(void *user, TernLogLevel level, const char *message)
{
    (void)user, (void)level, (void)message;
}

static void read_data(const TernScriptDesc *desc)
{
    TernWorld *world = tern_world_create();
    TernFiles *nothing = tern_files_create();
    Book book = {0};
    tern_script_read_data(world, nothing, desc, TERN_TYPE(Book), &book);
    tern_value_free(world, TERN_TYPE(Book), &book);
    TERN_ASSERT(tern_world_stats(world).lists == 0, "a data script left a list");
    tern_files_destroy(nothing);
    tern_world_destroy(world);
}

// Without the save feature, so that it writes no file.
static void play(const TernScriptDesc *desc)
{
    TernApp *app = tern_app_create_bare(&(TernAppDesc){.threads = 1, .headless = true});
    tern_app_add_feature(app, tern_input_feature(), NULL);
    tern_app_add_feature(app, tern_scene_feature(), NULL);
    tern_app_add_feature(app, tern_script_feature(), NULL);
    if (tern_app_add_script(app, desc) && tern_app_frame(app, 2.0 / 60)) {
        tern_script_reload(app, "fuzz");
        tern_app_frame(app, 1.0 / 60);
    }
    tern_app_destroy(app);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tern_log_set_sink((TernLogSink){.write = ignore});
    char *text = memcpy(tern_alloc(size + 1), data, size);
    const TernScriptDesc desc = {"fuzz.lua", text, .memory = 1 << 20, .instructions = 30000};
    read_data(&desc);
    play(&desc);
    tern_free(text);
    return 0;
}
