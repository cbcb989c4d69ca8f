// Textures from and to image files.
#include "internal.h"

#include <tern/asset.h>

TernTexture tern_texture_load(TernGfx *gfx, const TernFiles *files, const char *path)
{
    TernImageData *image = tern_image_data_load(files, path);
    if (!image) {
        tern_gl_refuse(gfx, "load a texture");
        return (TernTexture){0};
    }
    TernTextureDesc desc = {.width = (int)image->width, .height = (int)image->height, .label = path};
    if (image->pixels) {
        tern_premultiply_alpha(image->pixels, (size_t)image->width * image->height);
        desc.pixels = image->pixels;
    } else {
        desc.pixels = image->hdr_pixels;
        desc.format = TERN_FORMAT_RGBA32F;
    }
    const TernTexture texture = tern_texture_create(gfx, &desc);
    tern_image_data_destroy(image);
    return texture;
}

static bool check_savable(const Texture *texture)
{
    const TernTextureDesc *desc = &texture->desc;
    return (desc->kind == TERN_TEXTURE_2D &&
            (desc->format == TERN_FORMAT_RGBA8 || desc->format == TERN_FORMAT_RGBA8_SRGB)) ||
           tern_set_error("\"%s\" is not a 2D RGBA8 texture", desc->label);
}

bool tern_texture_save_png(TernGfx *gfx, TernTexture texture, const char *path)
{
    const Texture *record = require_texture(gfx, texture);
    const size_t size = record ? tern_gl_level_bytes(record, 0) : 0;
    TernColor8 *pixels = record && check_savable(record) ? tern_try_alloc(size, 1) : NULL;
    if (!pixels) {
        return tern_gl_refuse(gfx, "save %s", path);
    }
    bool saved = tern_texture_read(gfx, texture, NULL, pixels, size);
    for (size_t i = 0; HANDLE_KEY(texture) == HANDLE_KEY(gfx->back_buffer) && i < size / sizeof *pixels; i++) {
        pixels[i].a = 255;
    }
    const TernImageData image = {(uint32_t)record->desc.width, (uint32_t)record->desc.height, pixels, NULL};
    saved = saved && (tern_image_data_save_png(&image, path) || tern_gl_refuse(gfx, "save a texture"));
    tern_free(pixels);
    return saved;
}
