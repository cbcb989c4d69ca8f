// Making and destroying textures.
#include "internal.h"

static const uint64_t MAX_TEXTURE_BYTES = (uint64_t)4 << 30;

static int full_chain(const TernTextureDesc *desc)
{
    int levels = 1;
    int size = TERN_MAX(desc->width, desc->height);
    for (size = desc->kind == TERN_TEXTURE_3D ? TERN_MAX(size, desc->layers) : size; size > 1; size >>= 1) {
        levels++;
    }
    return levels;
}

/// Fills in the layers and levels.
static bool check_shape(const TernGfx *gfx, TernTextureDesc *desc)
{
    static const TernGfxCapability side_limits[] = {TERN_CAP_MAX_TEXTURE_SIZE, TERN_CAP_MAX_TEXTURE_SIZE,
                                                    TERN_CAP_MAX_CUBE_SIZE, TERN_CAP_MAX_3D_SIZE};
    if ((unsigned)desc->kind > TERN_TEXTURE_3D) {
        return tern_set_error("%d is not a TernTextureKind", (int)desc->kind);
    }
    const int side = gfx->capabilities[side_limits[desc->kind]];
    if (desc->width < 1 || desc->height < 1 || desc->width > side || desc->height > side) {
        return tern_set_error("it is %d by %d, and each side must be from 1 to %d", desc->width, desc->height, side);
    }
    if (desc->kind == TERN_TEXTURE_CUBE && desc->width != desc->height) {
        return tern_set_error("a cube's faces are square, not %d by %d", desc->width, desc->height);
    }
    const int most_layers[] = {1, gfx->capabilities[TERN_CAP_MAX_ARRAY_LAYERS], 6, side};
    const int fewest_layers = desc->kind == TERN_TEXTURE_CUBE ? 6 : 1;
    desc->layers = desc->layers ? desc->layers : fewest_layers;
    if (desc->layers < fewest_layers || desc->layers > most_layers[desc->kind]) {
        return tern_set_error("it has %d layers, and this kind takes from %d to %d", desc->layers, fewest_layers,
                              most_layers[desc->kind]);
    }
    const int chain = TERN_MIN(full_chain(desc), MAX_LEVELS);
    desc->levels = desc->levels == TERN_ALL_LEVELS ? chain : desc->levels + (desc->levels == 0);
    if (desc->levels < 1 || desc->levels > chain) {
        return tern_set_error("it has %d mip levels, and this size takes from 1 to %d", desc->levels, chain);
    }
    const uint64_t bytes = tern_texture_format_size(desc->format, desc->width, desc->height) * (uint64_t)desc->layers;
    // GL takes a compressed image's size as an int.
    if ((tern_gl_format(desc->format)->flags & FORMAT_COMPRESSED) && bytes > INT32_MAX) {
        return tern_set_error("it needs %llu bytes, and compressed ones stay below 2 GiB", (unsigned long long)bytes);
    }
    return bytes <= MAX_TEXTURE_BYTES ||
           tern_set_error("it needs %llu bytes, past the limit of 4 GiB", (unsigned long long)bytes);
}

static bool check_format(const TernGfx *gfx, const TernTextureDesc *desc)
{
    const FormatInfo *format = tern_gl_format(desc->format);
    if (!format) {
        return tern_set_error("%d is not a TernTextureFormat", (int)desc->format);
    }
    if (!tern_gfx_supports_format(gfx, desc->format)) {
        return tern_set_error("this driver does not support the format %s", format->name);
    }
    if (desc->kind == TERN_TEXTURE_3D && (format->flags & (FORMAT_COMPRESSED | FORMAT_DEPTH))) {
        return tern_set_error("a 3D texture cannot have the format %s", format->name);
    }
    if (desc->samples < 0 || (unsigned)desc->depth_buffer > TERN_DEPTH_BUFFER_32F) {
        return tern_set_error("its samples are negative, or its depth_buffer is not a TernDepthBuffer");
    }
    const bool own_depth = desc->depth_buffer > TERN_DEPTH_BUFFER_NONE;
    if (!desc->render_target) {
        return (desc->samples <= 1 && !own_depth) ||
               tern_set_error("only a render target has samples or a depth buffer; set render_target");
    }
    if (!(format->flags & FORMAT_RENDERABLE)) {
        return tern_set_error("the format %s cannot be drawn to", format->name);
    }
    if (own_depth && (format->flags & FORMAT_DEPTH)) {
        return tern_set_error("a %s target is itself a depth buffer; leave depth_buffer zero", format->name);
    }
    return !desc->pixels || desc->samples <= 1 || tern_set_error("a multisampled target cannot start with pixels");
}

size_t tern_gl_level_bytes(const Texture *texture, int level)
{
    const TernTextureDesc *desc = &texture->desc;
    return tern_texture_format_size(desc->format, level_size(desc->width, level), level_size(desc->height, level)) *
           (size_t)level_layers(texture, level);
}

GLenum tern_gl_internal_format(const TernGfx *gfx, const Texture *texture)
{
    const GLenum internal = texture->format->internal;
    return internal == GL_RGB565 && !gfx->capabilities[TERN_CAP_RGB565] ? GL_RGB8 : internal;
}

static void define_level(const TernGfx *gfx, const Texture *texture, int level, const uint8_t *pixels)
{
    const TernTextureDesc *desc = &texture->desc;
    const FormatInfo *format = texture->format;
    const GLenum target = tern_gl_texture_target(desc->kind), internal = tern_gl_internal_format(gfx, texture);
    const int width = level_size(desc->width, level), height = level_size(desc->height, level);
    const int layers = level_layers(texture, level);
    const size_t layer_bytes = tern_texture_format_size(desc->format, width, height);
    const bool compressed = format->flags & FORMAT_COMPRESSED;
    if (desc->kind == TERN_TEXTURE_ARRAY || desc->kind == TERN_TEXTURE_3D) {
        if (compressed) {
            glCompressedTexImage3D(target, level, internal, width, height, layers, 0,
                                   (GLsizei)(layer_bytes * (size_t)layers), pixels);
        } else {
            glTexImage3D(target, level, (GLint)internal, width, height, layers, 0, format->layout, format->type,
                         pixels);
        }
        return;
    }
    for (int layer = 0; layer < layers; layer++, pixels += layer_bytes) {
        const GLenum face = desc->kind == TERN_TEXTURE_CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)layer : target;
        if (compressed) {
            glCompressedTexImage2D(face, level, internal, width, height, 0, (GLsizei)layer_bytes, pixels);
        } else {
            glTexImage2D(face, level, (GLint)internal, width, height, 0, format->layout, format->type, pixels);
        }
    }
}

static bool define_levels(TernGfx *gfx, const Texture *texture, const void *pixels)
{
    // GL leaves new memory undefined, so missing levels are uploaded as zeros. The first is the largest.
    uint8_t *zeros = NULL;
    for (int level = 0; level < (texture->generated ? 1 : texture->desc.levels); level++) {
        const uint8_t *source = level == 0 && pixels ? pixels : texture->copies[level];
        const size_t bytes = tern_gl_level_bytes(texture, level);
        if (!source && !zeros) {
            zeros = tern_try_alloc(bytes, 1);
            if (!zeros) {
                return false;
            }
        }
        define_level(gfx, texture, level, source ? source : zeros);
        gfx->stats.uploaded_bytes += bytes;
    }
    tern_free(zeros);
    if (texture->generated) {
        glGenerateMipmap(tern_gl_texture_target(texture->desc.kind));
    }
    return true;
}

/// Wide formats may take fewer samples than GL_MAX_SAMPLES.
static GLint most_samples(const TernGfx *gfx, GLenum format)
{
    GLint most = gfx->capabilities[TERN_CAP_MAX_SAMPLES];
    if (gfx->extras.format_query) {
        glGetInternalformativ(GL_RENDERBUFFER, format, GL_SAMPLES, 1, &most);
    }
    return TERN_MIN(most, gfx->capabilities[TERN_CAP_MAX_SAMPLES]);
}

/// Drivers round a sample count up to one that they have, so the answer comes from a trial.
static int granted_samples(const TernGfx *gfx, const Texture *texture)
{
    GLint samples = texture->wanted_samples;
    if (samples > 1) {
        const TernDepthBuffer depth = texture->desc.depth_buffer;
        const GLint color_most = most_samples(gfx, tern_gl_internal_format(gfx, texture));
        const GLint depth_most =
            depth > TERN_DEPTH_BUFFER_NONE ? most_samples(gfx, tern_gl_depth_buffer_format(depth)) : color_most;
        samples = TERN_MIN(samples, color_most);
        samples = TERN_MIN(samples, depth_most);
    }
    if (samples > 1) {
        GLuint trial = 0;
        glGenRenderbuffers(1, &trial);
        glBindRenderbuffer(GL_RENDERBUFFER, trial);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, tern_gl_internal_format(gfx, texture), 1, 1);
        glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES, &samples);
        glDeleteRenderbuffers(1, &trial);
    }
    return TERN_MAX(samples, 1);
}

bool tern_gl_build_texture(TernGfx *gfx, Texture *texture, const void *pixels)
{
    const GLenum target = tern_gl_texture_target(texture->desc.kind);
    tern_gl_drain_errors(gfx);
    texture->desc.samples = granted_samples(gfx, texture);
    glGenTextures(1, &texture->name);
    tern_gl_edit_texture(gfx, texture);
    glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, texture->desc.levels - 1);
    if (texture->desc.format == TERN_FORMAT_A8) {
        glTexParameteriv(target, GL_TEXTURE_SWIZZLE_RGBA, (const GLint[]){GL_ZERO, GL_ZERO, GL_ZERO, GL_RED});
    }
    if (define_levels(gfx, texture, pixels) && tern_gl_driver_agreed(gfx)) {
        return true;
    }
    tern_gl_release_texture(gfx, texture);
    return false;
}

void tern_gl_release_texture(TernGfx *gfx, Texture *texture)
{
    if (!texture || !texture->name) {
        return;
    }
    if (texture->desc.render_target) {
        tern_gl_release_framebuffers(gfx, texture);
    }
    if (!gfx->lost) {
        glDeleteTextures(1, &texture->name);
        glDeleteRenderbuffers(1, &texture->depth_renderbuffer);
        glDeleteRenderbuffers((GLsizei)texture->sample_renderbuffers.count, texture->sample_renderbuffers.items);
    }
    // GL will give the name to another texture.
    for (int unit = 0; unit < TEXTURE_UNITS; unit++) {
        if (gfx->gl.textures[unit] == texture->name) {
            gfx->gl.textures[unit] = UINT32_MAX;
        }
    }
    texture->name = texture->depth_renderbuffer = 0;
    texture->sample_renderbuffers.count = 0;
}

void tern_gl_free_texture(TernGfx *gfx, Texture *texture)
{
    if (!texture) {
        return;
    }
    tern_gl_release_texture(gfx, texture);
    for (int level = 0; level < MAX_LEVELS; level++) {
        tern_free(texture->copies[level]);
    }
    tern_array_free(&texture->sample_renderbuffers);
    tern_free((void *)texture->desc.label);
    tern_free(texture);
}

static bool fill(TernGfx *gfx, Texture *texture, const void *pixels)
{
    const TernTextureDesc *desc = &texture->desc;
    texture->generated = pixels && desc->levels > 1 && !(texture->format->flags & (FORMAT_COMPRESSED | FORMAT_DEPTH));
    if (pixels && !desc->dynamic && !desc->render_target) {
        texture->copies[0] = tern_try_alloc(tern_gl_level_bytes(texture, 0), 1);
        if (!texture->copies[0]) {
            return false;
        }
        memcpy(texture->copies[0], pixels, tern_gl_level_bytes(texture, 0));
    }
    return tern_gl_build_texture(gfx, texture, pixels);
}

TernTexture tern_texture_create(TernGfx *gfx, const TernTextureDesc *desc)
{
    TernTextureDesc made = *desc;
    const char *label = desc->label ? desc->label : "unnamed";
    if (require_context(gfx) && check_format(gfx, &made) && check_shape(gfx, &made)) {
        made.pixels = NULL;
        made.label = tern_text_copy(label);
        made.depth_buffer = made.depth_buffer ? made.depth_buffer : TERN_DEPTH_BUFFER_NONE;
        Texture *texture = TERN_NEW(Texture);
        texture->desc = made;
        texture->format = tern_gl_format(made.format);
        texture->wanted_samples = TERN_MAX(made.samples, 1);
        if (fill(gfx, texture, desc->pixels)) {
            const TernId id = tern_gl_pool_add(&gfx->textures, texture);
            texture->handle = (TernTexture){id.index, id.generation};
            return texture->handle;
        }
        tern_gl_free_texture(gfx, texture);
    }
    tern_gl_refuse(gfx, "create the texture \"%s\"", label);
    return (TernTexture){0};
}

void tern_texture_destroy(TernGfx *gfx, TernTexture texture)
{
    Texture *record = pool_get(&gfx->textures, HANDLE_ID(texture));
    if (!record) {
        return;
    }
    if (record->device_owned) {
        tern_set_error("the device owns it");
        tern_gl_refuse(gfx, "destroy the texture \"%s\"", record->desc.label);
        return;
    }
    if (tern_gl_enter(gfx) && tern_gl_is_bound_target(gfx, record)) {
        tern_gl_bind_targets(gfx, NULL);
    }
    tern_gl_free_texture(gfx, record);
    tern_gl_pool_remove(&gfx->textures, HANDLE_ID(texture));
}

bool tern_texture_is_valid(const TernGfx *gfx, TernTexture texture)
{
    return pool_get(&gfx->textures, HANDLE_ID(texture)) != NULL;
}

TernTextureDesc tern_texture_desc(const TernGfx *gfx, TernTexture texture)
{
    const Texture *record = pool_get(&gfx->textures, HANDLE_ID(texture));
    return record ? record->desc : (TernTextureDesc){0};
}

uint32_t tern_texture_gl_name(TernGfx *gfx, TernTexture texture)
{
    const Texture *record = pool_get(&gfx->textures, HANDLE_ID(texture));
    if (record && gfx->destination.changed && tern_gl_is_bound_target(gfx, record) && tern_gl_enter(gfx)) {
        tern_gl_finish_destination(gfx);
    }
    return record ? record->name : 0;
}

TernTexture tern_gfx_white_texture(const TernGfx *gfx)
{
    return gfx->white;
}
