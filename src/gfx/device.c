// The device's life and frame, its handles, and how refusals and driver messages reach the log.
#include "internal.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

#if __has_include(<epoxy/egl.h>) && __has_include(<dlfcn.h>)
#include <dlfcn.h>

static bool library_has_context(const char *library, const char *function)
{
    void *handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    if (!handle) {
        return false;
    }
    void *(*current)(void) = NULL;
    void *symbol = dlsym(handle, function);
    memcpy((void *)&current, (const void *)&symbol, sizeof current);
    const bool found = current && current();
    dlclose(handle);
    return found;
}

/// libepoxy aborts at the first GL call that has no context, so the window systems are asked directly.
static bool context_is_current(void)
{
    return library_has_context("libEGL.so.1", "eglGetCurrentContext") ||
           library_has_context("libGLX.so.0", "glXGetCurrentContext") ||
           library_has_context("libGL.so.1", "glXGetCurrentContext");
}
#else
static bool context_is_current(void)
{
    return glGetString(GL_VERSION) != NULL;
}
#endif

TernId tern_gl_pool_add(Pool *pool, void *record)
{
    const TernId id = tern_ids_create(&pool->ids);
    while (pool->records.count <= id.index) {
        tern_array_push(&pool->records, NULL);
    }
    pool->records.items[id.index] = record;
    return id;
}

void tern_gl_pool_remove(Pool *pool, TernId id)
{
    if (tern_ids_destroy(&pool->ids, id)) {
        pool->records.items[id.index] = NULL;
    }
}

bool tern_gl_refuse(TernGfx *gfx, const char *action, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, action);
    vsnprintf(text, sizeof text, action, arguments);
    va_end(arguments);
    tern_set_error("cannot %s: %s", text, tern_error());
    gfx->stats.refusals++;

    // A mistake in a frame comes back with every frame; the log gets it once.
    const uint64_t hash = tern_hash_text(tern_error());
    for (size_t i = 0; i < TERN_COUNT(gfx->recent_refusals); i++) {
        if (gfx->recent_refusals[i] == hash) {
            return false;
        }
    }
    gfx->recent_refusals[gfx->refusal_cursor++ % TERN_COUNT(gfx->recent_refusals)] = hash;
    tern_log(TERN_LOG_ERROR, "%s", tern_error());
    return false;
}

static void GLAPIENTRY log_driver_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                          const GLchar *message, const void *user)
{
    (void)id;
    (void)length;
    // Creating an effect returns the compiler's messages, with the author's line numbers.
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER) {
        return;
    }
    TernLogLevel level = TERN_LOG_WARNING;
    if (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) {
        atomic_fetch_add(&((TernGfx *)user)->driver_errors, 1);
        ((TernGfx *)user)->error_explained = true;
        level = TERN_LOG_ERROR;
    } else if (type == GL_DEBUG_TYPE_PERFORMANCE || severity == GL_DEBUG_SEVERITY_NOTIFICATION ||
               severity == GL_DEBUG_SEVERITY_LOW) {
        level = TERN_LOG_DEBUG;
    }
    tern_log(level, "GL: %s", message);
}

GLenum tern_gl_drain_errors(TernGfx *gfx)
{
    GLenum first = GL_NO_ERROR;
    // A lost context may answer with an error for ever.
    for (int i = 0; i < 16; i++) {
        const GLenum error = glGetError();
        if (error == GL_NO_ERROR) {
            break;
        }
        first = first ? first : error;
        // Outside a debug context a driver may take the callback and never call it.
        if (!gfx->error_explained) {
            atomic_fetch_add(&gfx->driver_errors, 1);
            tern_log(TERN_LOG_ERROR, "GL: error 0x%04X", error);
        }
    }
    gfx->error_explained = false;
    return first;
}

bool tern_gl_driver_agreed(TernGfx *gfx)
{
    const GLenum error = tern_gl_drain_errors(gfx);
    if (error == GL_OUT_OF_MEMORY) {
        return tern_set_error("the driver is out of memory");
    }
    return error == GL_NO_ERROR || tern_set_error("the driver rejects it with error 0x%04X", error);
}

static void remember_host_callback(TernGfx *gfx)
{
    void *callback = NULL;
    glGetPointerv(GL_DEBUG_CALLBACK_FUNCTION, &callback);
    glGetPointerv(GL_DEBUG_CALLBACK_USER_PARAM, &gfx->host_callback_user);
    memcpy((void *)&gfx->host_callback, (const void *)&callback, sizeof gfx->host_callback);
    // Another device's may not outlive this one.
    gfx->host_callback = gfx->host_callback == log_driver_message ? NULL : gfx->host_callback;
}

bool tern_gl_adopt_context(TernGfx *gfx)
{
    if (gfx->desc.window ? !tern_window_make_current(gfx->desc.window) : !context_is_current()) {
        return tern_set_error("no OpenGL context is current; give a window, or make the host's context current");
    }
    if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33) {
        return tern_set_error("OpenGL 3.3 is needed, and the driver has \"%s\"", (const char *)glGetString(GL_VERSION));
    }
    tern_gl_read_capabilities(gfx);
    gfx->logs_messages = gfx->capabilities[TERN_CAP_DEBUG_MESSAGES] && (gfx->desc.window || gfx->desc.debug);
    if (gfx->logs_messages) {
        remember_host_callback(gfx);
        glDebugMessageCallback(log_driver_message, gfx);
        glEnable(GL_DEBUG_OUTPUT);
        if (gfx->desc.debug) {
            glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        }
    }
    gfx->lost = false;
    tern_gfx_invalidate_state(gfx);
    return true;
}

static bool create_white_texture(TernGfx *gfx)
{
    gfx->white = tern_texture_create(
        gfx, &(TernTextureDesc){.width = 1, .height = 1, .pixels = &TERN_NO_TINT, .label = "white"});
    Texture *texture = pool_get(&gfx->textures, HANDLE_ID(gfx->white));
    if (texture) {
        texture->device_owned = true;
    }
    return texture != NULL;
}

TernGfx *tern_gfx_create(const TernGfxDesc *desc)
{
    TERN_ASSERT(desc, "tern_gfx_create needs a descriptor with a window or a host_size");
    TernGfx *gfx = TERN_NEW(TernGfx);
    gfx->desc = *desc;
    gfx->lost = true;
    tern_gl_map_draw_state(&gfx->last_state, &gfx->last_gl_state);
    if (!tern_gl_adopt_context(gfx) || !tern_gl_create_back_buffer(gfx) || !create_white_texture(gfx)) {
        tern_set_error("cannot create the graphics device: %s", tern_error());
        tern_gfx_destroy(gfx);
        return NULL;
    }
    return gfx;
}

static void free_pool(Pool *pool)
{
    tern_ids_free(&pool->ids);
    tern_array_free(&pool->records);
}

void tern_gfx_destroy(TernGfx *gfx)
{
    if (!gfx) {
        return;
    }
    tern_gfx_reset_state(gfx);
    tern_gl_lose_context(gfx, false);
    for (size_t i = 0; i < gfx->textures.records.count; i++) {
        tern_gl_free_texture(gfx, gfx->textures.records.items[i]);
    }
    for (size_t i = 0; i < gfx->buffers.records.count; i++) {
        tern_gl_free_buffer(gfx, gfx->buffers.records.items[i]);
    }
    for (size_t i = 0; i < gfx->effects.records.count; i++) {
        tern_gl_free_effect(gfx, gfx->effects.records.items[i]);
    }
    for (size_t i = 0; i < gfx->queries.records.count; i++) {
        tern_free(gfx->queries.records.items[i]);
    }
    free_pool(&gfx->textures);
    free_pool(&gfx->buffers);
    free_pool(&gfx->effects);
    free_pool(&gfx->queries);
    tern_array_free(&gfx->framebuffers);
    tern_array_free(&gfx->stock_programs);
    tern_array_free(&gfx->callbacks);
    tern_map_free(&gfx->vertex_arrays);
    tern_map_free(&gfx->samplers);
    tern_map_free(&gfx->stock_variants);
    tern_free(gfx->renderer_name);
    tern_free(gfx);
}

bool tern_gfx_present(TernGfx *gfx)
{
    if (!gfx->lost && !tern_gl_enter(gfx)) {
        return tern_gl_refuse(gfx, "present the frame");
    }
    if (!gfx->lost && tern_gl_context_was_reset(gfx)) {
        tern_log(TERN_LOG_WARNING, "the graphics context was lost: the driver reset it");
        tern_gl_lose_context(gfx, true);
    }
    const bool shown = !gfx->lost;
    if (shown) {
        tern_gl_bind_targets(gfx, NULL);
        tern_gl_show_back_buffer(gfx);
        tern_gl_trim_samplers(gfx);
        tern_gl_drain_errors(gfx);
        if (!gfx->desc.window) {
            tern_gfx_reset_state(gfx);
        }
    } else if (!gfx->desc.window || tern_gfx_restore(gfx)) {
        tern_set_error("the frame was not shown: the context was lost");
    }
    gfx->frame_open = false;
    gfx->last_stats = tern_gfx_stats(gfx);
    gfx->stats = (TernGfxStats){0};
    atomic_fetch_sub(&gfx->driver_errors, gfx->last_stats.driver_errors);
    return shown;
}

TernGfxStats tern_gfx_stats(const TernGfx *gfx)
{
    TernGfxStats stats = gfx->stats;
    stats.driver_errors = gfx->driver_errors;
    stats.textures = (uint32_t)gfx->textures.ids.alive;
    stats.buffers = (uint32_t)gfx->buffers.ids.alive;
    stats.effects = (uint32_t)gfx->effects.ids.alive;
    stats.vertex_arrays = (uint32_t)gfx->vertex_arrays.count;
    return stats;
}

TernGfxStats tern_gfx_last_frame_stats(const TernGfx *gfx)
{
    return gfx->last_stats;
}
