#include "rig.h"

#include "support/allocations.h"
#include "support/seeds.h"

TernText logged;
atomic_size_t allocations;

static void keep_message(void *user, TernLogLevel level, const char *message)
{
    (void)user, (void)level;
    tern_text_append(&logged, "%s\n", message);
}

static TernApp *empty_app(int threads)
{
    logged.count = 0;
    tern_text_append(&logged, "%s", "");
    return tern_app_create(&(TernAppDesc){.threads = threads, .headless = true, .shuffle = threads > 1, .seed = 7});
}

TernApp *app_with(const char *source, int threads)
{
    TernApp *app = empty_app(threads);
    if (source && !tern_add_script(app, "game.lua", .source = source)) {
        fail_msg("%s", tern_error());
    }
    return app;
}

void run_ticks(TernApp *app, int count)
{
    for (int i = 0; i < count; i++) {
        if (!tern_app_frame(app, 1.0 / 60)) {
            fail_msg("%s", tern_error());
        }
    }
}

const char *update_error(const char *top, const char *body)
{
    static char error[TERN_LOG_MESSAGE_SIZE];
    char *source = tern_text_format("%s\nfunction tern.update(dt)\n%s\nend\n", top, body);
    keep_seed_for("lua", source, strlen(source));
    TernApp *app = empty_app(1);
    const char *found = NULL;
    if (tern_add_script(app, "game.lua", .source = source, .memory = 1 << 20, .instructions = 300000)) {
        run_ticks(app, 2);
        found = tern_script_error(app, "game");
    } else {
        found = tern_error();
    }
    snprintf(error, sizeof error, "%s", found ? found : "");
    tern_app_destroy(app);
    tern_free(source);
    return error;
}

int run_in_rig(int (*tests)(void))
{
    count_allocations(&allocations);
    tern_log_set_sink((TernLogSink){.write = keep_message});
    const int failed = tests();
    tern_array_free(&logged);
    return failed;
}
