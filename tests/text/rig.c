#include "rig.h"

TERN_RESOURCE(RigLink, presentation, opaque(Rig *, rig));

TERN_SYSTEM(call_paint, write_optional_res(TernHud, hud), res(RigLink, link))
{
    if (link->rig->paint) {
        link->rig->paint(link->rig, hud);
    }
}

static void keep_message(void *user, TernLogLevel level, const char *message)
{
    (void)level;
    tern_text_append(user, "%s\n", message);
}

int rig_open(void **state)
{
    Rig *rig = *state = TERN_NEW(Rig);
    const int result = enter_scratch(&rig->scratch);
    tern_text_append(&rig->log, "%s", "");
    rig->outer_sink = tern_log_set_sink((TernLogSink){keep_message, &rig->log, TERN_LOG_WARNING});
    rig->app = tern_app_create(&(TernAppDesc){.width = SIDE, .height = SIDE, .headless = true, .threads = 2});
    rig->world = tern_app_world(rig->app);
    tern_set_resource(rig->world, (RigLink, .rig = rig));
    tern_set_resource(rig->world, (TernRenderSettings, .quality = TERN_QUALITY_LOW));
    tern_add_system(rig->app, call_paint, .stage = TERN_FRAME_UPDATE);
    rig->camera = tern_spawn(rig->world, (TernTransform, .position = {0, 0, 5}),
                             (TernCamera, .orthographic_height = SIDE, .z_far = 10, .background = {0, 0, 0, 255}));
    // Latin, Hebrew, Japanese punctuation and kana, Han, and the replacement character.
    put_block_font("block.ttf", 1000,
                   (const uint32_t[]){'!', 0xff, 0x5d0, 0x5ea, 0x3001, 0x30ff, 0x4e00, 0x9fff, 0xfffd, 0xfffd, 0});
    rig->hud = tern_edit_resource(rig->world, TernHud);
    rig->hud->height = SIDE;
    rig->hud->font = tern_asset(rig->world, "block.ttf");
    rig_step(rig);
    return result;
}

int rig_close(void **state)
{
    Rig *rig = *state;
    tern_app_destroy(rig->app);
    tern_log_set_sink(rig->outer_sink);
    tern_array_free(&rig->log);
    const int result = leave_scratch(&rig->scratch);
    tern_free(rig);
    return result;
}

void rig_step(Rig *rig)
{
    if (!tern_app_frame(rig->app, 1.0 / 60)) {
        fail_msg("%s", tern_error());
    }
}

void rig_draw(Rig *rig, Paint *paint)
{
    tern_edit_resource(rig->world, TernRenderSettings)->offscreen = true;
    rig->paint = paint;
    rig_step(rig);
    TernGfx *gfx = tern_resource(rig->world, TernCanvas)->gfx;
    rig->stats = tern_gfx_last_frame_stats(gfx);
    if (rig->stats.refusals + rig->stats.driver_errors > 0) {
        fail_msg("%s", rig->log.items);
    }
    assert_true(tern_texture_read(gfx, tern_gfx_back_buffer(gfx), NULL, rig->pixels, sizeof rig->pixels));
}

double rig_ink(const Rig *rig)
{
    double sum = 0;
    for (size_t y = 0; y < SIDE; y++) {
        for (size_t x = 0; x < SIDE; x++) {
            sum += rig->pixels[y][x].r;
        }
    }
    return sum / 255;
}
