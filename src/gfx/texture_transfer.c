// Moving pixels into and out of textures, and keeping the copy that a lost context is refilled from.
#include "internal.h"

static bool keeps_copy(const Texture *texture)
{
    return !texture->desc.dynamic && !texture->desc.render_target;
}

static size_t region_bytes(const Texture *texture, const TernTextureRegion *region)
{
    return tern_texture_format_size(texture->desc.format, region->width, region->height) * (size_t)region->layers;
}

static bool fit_span(int start, int *length, int size)
{
    if (start < 0 || start >= size || *length < 0 || *length > size - start) {
        return false;
    }
    *length = *length ? *length : size - start;
    return true;
}

static bool on_blocks(int start, int length, int size)
{
    return start % 4 == 0 && (length % 4 == 0 || start + length == size);
}

/// Fills in the region's zero sizes.
static bool check_region(const Texture *texture, TernTextureRegion *region, const void *pixels, size_t size)
{
    TERN_ASSERT(pixels, "a texture's pixels cannot go to or come from null");
    if (region->level < 0 || region->level >= texture->desc.levels) {
        return tern_set_error("it has no level %d, only %d levels", region->level, texture->desc.levels);
    }
    const TernTextureRegion given = *region;
    const int width = level_size(texture->desc.width, given.level);
    const int height = level_size(texture->desc.height, given.level), layers = level_layers(texture, given.level);
    if (!fit_span(given.x, &region->width, width) || !fit_span(given.y, &region->height, height) ||
        !fit_span(given.layer, &region->layers, layers)) {
        return tern_set_error("the region of %d by %d by %d at %d, %d, %d is outside level %d, which is %d by %d by %d",
                              given.width, given.height, given.layers, given.x, given.y, given.layer, given.level,
                              width, height, layers);
    }
    if ((texture->format->flags & FORMAT_COMPRESSED) &&
        !(on_blocks(given.x, region->width, width) && on_blocks(given.y, region->height, height))) {
        return tern_set_error("a region of %s must start and end on multiples of 4, or at the edge",
                              texture->format->name);
    }
    return size == region_bytes(texture, region) ||
           tern_set_error("%d by %d by %d of %s is %zu bytes, not %zu", region->width, region->height, region->layers,
                          texture->format->name, region_bytes(texture, region), size);
}

/// Copies between a whole level and a region's packed rows.
static void copy_region(const Texture *texture, const TernTextureRegion *region, const uint8_t *from, uint8_t *to,
                        bool into_level)
{
    const TernTextureFormat format = texture->desc.format;
    const int block = texture->format->flags & FORMAT_COMPRESSED ? 4 : 1;
    const int width = level_size(texture->desc.width, region->level);
    const size_t layer_bytes = tern_texture_format_size(format, width, level_size(texture->desc.height, region->level));
    const size_t level_row = tern_texture_format_size(format, width, 1),
                 row = tern_texture_format_size(format, region->width, 1);
    size_t packed = 0;
    for (int layer = region->layer; layer < region->layer + region->layers; layer++) {
        for (int y = region->y; y < region->y + region->height; y += block, packed += row) {
            const size_t place = (size_t)layer * layer_bytes + (size_t)(y / block) * level_row +
                                 tern_texture_format_size(format, region->x, 1);
            memcpy(to + (into_level ? place : packed), from + (into_level ? packed : place), row);
        }
    }
}

static GLenum image_target(const Texture *texture, int layer)
{
    return texture->desc.kind == TERN_TEXTURE_CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)layer
                                                   : tern_gl_texture_target(texture->desc.kind);
}

/// A read should wait by itself, but Mesa 22's llvmpipe can return a level that it has yet to finish drawing.
static void wait_for_drawing(const TernGfx *gfx)
{
    if (gfx->capabilities[TERN_CAP_SOFTWARE_RENDERER]) {
        glFinish();
    }
}

static void download_level(TernGfx *gfx, const Texture *texture, int level, uint8_t *pixels)
{
    const int faces = texture->desc.kind == TERN_TEXTURE_CUBE ? 6 : 1;
    wait_for_drawing(gfx);
    tern_gl_edit_texture(gfx, texture);
    for (int face = 0; face < faces; face++, pixels += tern_gl_level_bytes(texture, level) / (size_t)faces) {
        if (texture->format->flags & FORMAT_COMPRESSED) {
            glGetCompressedTexImage(image_target(texture, face), level, pixels);
        } else {
            glGetTexImage(image_target(texture, face), level, texture->format->layout, texture->format->type, pixels);
        }
    }
}

static bool ensure_copy(Texture *texture, int level)
{
    if (!texture->copies[level]) {
        texture->copies[level] = tern_try_alloc(tern_gl_level_bytes(texture, level), 1);
    }
    return texture->copies[level] != NULL;
}

static bool update_copy(TernGfx *gfx, Texture *texture, const TernTextureRegion *region, const void *pixels)
{
    // After this write the mips no longer follow from level 0, so they need copies of their own.
    for (int level = 1; texture->generated && level < texture->desc.levels; level++) {
        if (!ensure_copy(texture, level)) {
            return false;
        }
        download_level(gfx, texture, level, texture->copies[level]);
    }
    if (!ensure_copy(texture, region->level)) {
        return false;
    }
    texture->generated = false;
    copy_region(texture, region, pixels, texture->copies[region->level], true);
    return true;
}

static void upload(TernGfx *gfx, const Texture *texture, const TernTextureRegion *r, const uint8_t *pixels)
{
    const FormatInfo *format = texture->format;
    const bool compressed = format->flags & FORMAT_COMPRESSED;
    const size_t layer_bytes = tern_texture_format_size(texture->desc.format, r->width, r->height);
    const bool layered = texture->desc.kind == TERN_TEXTURE_ARRAY || texture->desc.kind == TERN_TEXTURE_3D;
    tern_gl_edit_texture(gfx, texture);
    for (int layer = r->layer; layer < r->layer + r->layers; layer++, pixels += layer_bytes) {
        const GLenum target = image_target(texture, layer);
        if (layered && compressed) {
            glCompressedTexSubImage3D(target, r->level, r->x, r->y, layer, r->width, r->height, 1, format->internal,
                                      (GLsizei)layer_bytes, pixels);
        } else if (layered) {
            glTexSubImage3D(target, r->level, r->x, r->y, layer, r->width, r->height, 1, format->layout, format->type,
                            pixels);
        } else if (compressed) {
            glCompressedTexSubImage2D(target, r->level, r->x, r->y, r->width, r->height, format->internal,
                                      (GLsizei)layer_bytes, pixels);
        } else {
            glTexSubImage2D(target, r->level, r->x, r->y, r->width, r->height, format->layout, format->type, pixels);
        }
    }
    gfx->stats.uploaded_bytes += region_bytes(texture, r);
}

bool tern_texture_write(TernGfx *gfx, TernTexture texture, const TernTextureRegion *region, const void *pixels,
                        size_t size)
{
    Texture *record = require_texture(gfx, texture);
    if (!record) {
        return tern_gl_refuse(gfx, "write to a texture");
    }
    TernTextureRegion box = region ? *region : (TernTextureRegion){0};
    if (!require_context(gfx) || !check_region(record, &box, pixels, size) ||
        (record->desc.samples > 1 && !tern_set_error("it is multisampled; draw to it instead")) ||
        (keeps_copy(record) && !update_copy(gfx, record, &box, pixels))) {
        return tern_gl_refuse(gfx, "write to the texture \"%s\"", record->desc.label);
    }
    if (tern_gl_is_bound_target(gfx, record)) {
        tern_gl_finish_destination(gfx);
    }
    upload(gfx, record, &box, pixels);
    return true;
}

static bool download(TernGfx *gfx, const Texture *texture, const TernTextureRegion *region, uint8_t *pixels)
{
    const size_t level_bytes = tern_gl_level_bytes(texture, region->level);
    if (region_bytes(texture, region) == level_bytes) {
        download_level(gfx, texture, region->level, pixels);
        return true;
    }
    if (texture->desc.render_target) {
        const size_t layer_bytes = tern_texture_format_size(texture->desc.format, region->width, region->height);
        for (int layer = region->layer; layer < region->layer + region->layers; layer++, pixels += layer_bytes) {
            const GLuint framebuffer = tern_gl_image_framebuffer(gfx, texture, layer, region->level);
            if (!framebuffer) {
                return false;
            }
            tern_gl_bind_framebuffer(gfx, GL_READ_FRAMEBUFFER, framebuffer);
            wait_for_drawing(gfx);
            // Drivers disagree on whether this switch makes a read decode sRGB.
            glDisable(GL_FRAMEBUFFER_SRGB);
            glReadPixels(region->x, region->y, region->width, region->height, texture->format->layout,
                         texture->format->type, pixels);
            glEnable(GL_FRAMEBUFFER_SRGB);
        }
        return true;
    }
    // GL 3.3 reads other textures only a whole level at a time.
    uint8_t *level = tern_try_alloc(level_bytes, 1);
    if (!level) {
        return false;
    }
    download_level(gfx, texture, region->level, level);
    copy_region(texture, region, level, pixels, false);
    tern_free(level);
    return true;
}

bool tern_texture_read(TernGfx *gfx, TernTexture texture, const TernTextureRegion *region, void *pixels, size_t size)
{
    const Texture *record = require_texture(gfx, texture);
    if (!record) {
        return tern_gl_refuse(gfx, "read a texture");
    }
    TernTextureRegion box = region ? *region : (TernTextureRegion){0};
    if (require_context(gfx) && check_region(record, &box, pixels, size)) {
        if (tern_gl_is_bound_target(gfx, record)) {
            tern_gl_finish_destination(gfx);
        }
        if (download(gfx, record, &box, pixels)) {
            return true;
        }
    }
    return tern_gl_refuse(gfx, "read the texture \"%s\"", record->desc.label);
}

bool tern_texture_generate_mips(TernGfx *gfx, TernTexture texture)
{
    Texture *record = require_texture(gfx, texture);
    if (!record || !require_context(gfx)) {
        return tern_gl_refuse(gfx, "make a texture's mips");
    }
    if (record->format->flags & (FORMAT_COMPRESSED | FORMAT_DEPTH)) {
        tern_set_error("the format %s cannot be filtered down; write each level", record->format->name);
        return tern_gl_refuse(gfx, "make mips for the texture \"%s\"", record->desc.label);
    }
    if (tern_gl_is_bound_target(gfx, record)) {
        tern_gl_finish_destination(gfx);
    }
    for (int level = 1; level < record->desc.levels; level++) {
        tern_free(record->copies[level]);
        record->copies[level] = NULL;
    }
    record->generated = record->desc.levels > 1;
    tern_gl_edit_texture(gfx, record);
    glGenerateMipmap(tern_gl_texture_target(record->desc.kind));
    return true;
}
