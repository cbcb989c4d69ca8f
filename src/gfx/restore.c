// Losing the context, and rebuilding every object behind its handle.
#include "internal.h"
#include "platform/context.h"

void tern_gl_lose_context(TernGfx *gfx, bool gone)
{
    gfx->lost |= gone;
    tern_gl_release_vertex_arrays(gfx);
    tern_gl_release_samplers(gfx);
    for (size_t i = 0; i < gfx->textures.records.count; i++) {
        tern_gl_release_texture(gfx, gfx->textures.records.items[i]);
    }
    for (size_t i = 0; i < gfx->buffers.records.count; i++) {
        tern_gl_release_buffer(gfx, gfx->buffers.records.items[i]);
    }
    for (size_t i = 0; i < gfx->effects.records.count; i++) {
        tern_gl_release_effect(gfx, gfx->effects.records.items[i]);
    }
    for (size_t i = 0; i < gfx->queries.records.count; i++) {
        tern_gl_release_query(gfx, gfx->queries.records.items[i]);
    }
    if (!gfx->lost && gfx->logs_messages) {
        glDebugMessageCallback(gfx->host_callback, gfx->host_callback_user);
    }
    gfx->destination.changed = false;
    gfx->lost = true;
}

bool tern_gfx_is_lost(const TernGfx *gfx)
{
    return gfx->lost;
}

void tern_gfx_simulate_loss(TernGfx *gfx)
{
    tern_log(TERN_LOG_WARNING, "the graphics context was lost: the program simulated it");
    tern_gl_enter(gfx);
    tern_gl_lose_context(gfx, false);
}

static bool rebuild(TernGfx *gfx)
{
    bool built = true;
    for (size_t i = 0; built && i < gfx->textures.records.count; i++) {
        Texture *texture = gfx->textures.records.items[i];
        built = !texture || tern_gl_build_texture(gfx, texture, NULL);
    }
    for (size_t i = 0; built && i < gfx->buffers.records.count; i++) {
        Buffer *buffer = gfx->buffers.records.items[i];
        built = !buffer || tern_gl_build_buffer(gfx, buffer, buffer->copy);
    }
    for (size_t i = 0; built && i < gfx->effects.records.count; i++) {
        Effect *effect = gfx->effects.records.items[i];
        built = !effect || tern_gl_build_effect(gfx, effect);
    }
    return built && tern_gl_bind_targets(gfx, NULL);
}

bool tern_gfx_restore(TernGfx *gfx)
{
    if (!gfx->lost) {
        return true;
    }
    TernWindow *window = gfx->desc.window;
    if ((window && !tern_window_recreate_context(window)) || !tern_gl_adopt_context(gfx) || !tern_gl_enter(gfx) ||
        !rebuild(gfx)) {
        // Staying lost lets a later frame try again, when the driver has recovered.
        tern_gl_lose_context(gfx, false);
        return tern_gl_refuse(gfx, "restore the context");
    }
    for (size_t i = 0; i < gfx->callbacks.count; i++) {
        const RestoreCallback callback = gfx->callbacks.items[i];
        if (callback.run) {
            callback.run(gfx, callback.user);
        }
    }
    return !tern_gl_enter(gfx) || tern_gl_bind_targets(gfx, NULL);
}

void tern_gfx_add_restore_callback(TernGfx *gfx, TernGfxRestoreFunction *callback, void *user)
{
    TERN_ASSERT(callback, "a restore callback cannot be null");
    tern_array_push(&gfx->callbacks, (RestoreCallback){callback, user});
}

void tern_gfx_remove_restore_callback(TernGfx *gfx, TernGfxRestoreFunction *callback, void *user)
{
    // Entries stay in place, since a callback may remove one while they run.
    for (size_t i = 0; i < gfx->callbacks.count; i++) {
        if (gfx->callbacks.items[i].run == callback && gfx->callbacks.items[i].user == user) {
            gfx->callbacks.items[i].run = NULL;
        }
    }
    while (gfx->callbacks.count && !gfx->callbacks.items[gfx->callbacks.count - 1].run) {
        gfx->callbacks.count--;
    }
}
