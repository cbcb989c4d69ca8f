// Image assets and cameras' pictures on the GPU.
#include "core.h"

#include <string.h>

// Beside the TextureUse values.
enum {
    TEXTURE_SPRITE = TEXTURE_PREMULTIPLIED + 1, // Times its alpha, and never decoded.
    TEXTURE_CAMERA,
};

typedef struct Entry {
    uint64_t key, version;
    TernTexture texture;
    bool loaded;
    uint64_t asked; // The last frame that asked the scene for it.
    uint64_t frame; // The last that wanted it, and that frame's time.
    double seconds;
} Entry;

typedef struct Textures {
    TERN_ARRAY(Entry) list;
    TernMap by_key;
    TERN_ARRAY(TernColor8) pixels;
} Textures;

Textures *tern_textures_create(void)
{
    return TERN_NEW(Textures);
}

// The device frees its own objects.
void tern_textures_free(Renderer *renderer)
{
    tern_array_free(&renderer->textures->list);
    tern_array_free(&renderer->textures->pixels);
    tern_map_free(&renderer->textures->by_key);
    tern_free(renderer->textures);
}

void tern_textures_begin(Renderer *renderer)
{
    Textures *textures = renderer->textures;
    for (size_t i = textures->list.count; i-- > 0;) {
        const Entry entry = textures->list.items[i];
        if (entry.frame + 1 < renderer->stats.frames && renderer->seconds - entry.seconds > UNUSED_SECONDS) {
            tern_texture_destroy(renderer->gfx, entry.texture);
            tern_map_set(&textures->by_key, textures->list.items[textures->list.count - 1].key, i);
            tern_map_remove(&textures->by_key, entry.key);
            tern_array_swap_remove(&textures->list, i);
        }
    }
}

static Entry *want(Renderer *renderer, TernAsset asset, int use)
{
    Textures *textures = renderer->textures;
    const uint64_t key = tern_hash_combine(asset.id, (uint64_t)use);
    uint64_t index = textures->list.count;
    if (!tern_map_get(&textures->by_key, key, &index)) {
        tern_map_set(&textures->by_key, key, index);
        tern_array_push(&textures->list, (Entry){.key = key});
    }
    Entry *entry = &textures->list.items[index];
    entry->frame = renderer->stats.frames;
    entry->seconds = renderer->seconds;
    return entry;
}

bool tern_textures_is_camera(const Renderer *renderer, TernAsset asset)
{
    return tern_map_get(&renderer->textures->by_key, tern_hash_combine(asset.id, TEXTURE_CAMERA), NULL);
}

TernTexture tern_textures_for_camera(Renderer *renderer, const TernCamera *camera)
{
    Entry *entry = want(renderer, camera->texture, TEXTURE_CAMERA);
    const uint64_t size = (uint64_t)camera->texture_width << 32 | (uint32_t)camera->texture_height;
    if (entry->version != size) {
        tern_texture_destroy(renderer->gfx, entry->texture);
        entry->version = size;
        entry->texture = tern_texture_create(renderer->gfx, &(TernTextureDesc){.width = camera->texture_width,
                                                                               .height = camera->texture_height,
                                                                               .levels = TERN_ALL_LEVELS,
                                                                               .render_target = true,
                                                                               .label = "a camera's texture"});
    }
    return entry->texture;
}

static uint8_t scale_light(uint8_t srgb, uint8_t alpha)
{
    return (uint8_t)(tern_linear_to_srgb(tern_srgb_to_linear((float)srgb / 255) * (float)alpha / 255) * 255 + 0.5f);
}

static const void *pixels_for(Textures *textures, const TernImageData *image, int use)
{
    if (!image->pixels || use == TEXTURE_DATA || use == TEXTURE_COLOR) {
        return image->pixels ? (const void *)image->pixels : image->hdr_pixels;
    }
    const size_t count = (size_t)image->width * image->height;
    tern_array_resize(&textures->pixels, count);
    TernColor8 *pixels = memcpy(textures->pixels.items, image->pixels, count * sizeof *pixels);
    if (use == TEXTURE_SPRITE) {
        tern_premultiply_alpha(pixels, count);
        return pixels;
    }
    for (size_t i = 0; i < count; i++) {
        const TernColor8 p = pixels[i];
        if (p.a < 255) {
            pixels[i] = (TernColor8){scale_light(p.r, p.a), scale_light(p.g, p.a), scale_light(p.b, p.a), p.a};
        }
    }
    return pixels;
}

static void upload(Renderer *renderer, Entry *entry, const TernImageData *image, int use, const char *name)
{
    const bool decoded = use == TEXTURE_COLOR || use == TEXTURE_PREMULTIPLIED;
    const TernTextureDesc old = tern_texture_desc(renderer->gfx, entry->texture);
    const TernTextureDesc desc = {
        .width = (int)image->width,
        .height = (int)image->height,
        .pixels = pixels_for(renderer->textures, image, use),
        .format = !image->pixels ? TERN_FORMAT_RGBA32F
                  : decoded      ? TERN_FORMAT_RGBA8_SRGB
                                 : TERN_FORMAT_RGBA8,
        .levels = TERN_ALL_LEVELS,
        .label = name,
    };
    if (old.width == desc.width && old.height == desc.height && old.format == desc.format) {
        tern_texture_write(renderer->gfx, entry->texture, NULL, desc.pixels,
                           tern_texture_format_size(desc.format, desc.width, desc.height));
        tern_texture_generate_mips(renderer->gfx, entry->texture);
    } else {
        tern_texture_destroy(renderer->gfx, entry->texture);
        entry->texture = tern_texture_create(renderer->gfx, &desc);
        tern_array_free(&renderer->textures->pixels);
    }
}

static void upload_stand_in(Renderer *renderer, Entry *entry, int use)
{
    enum {
        SIDE = 64,
        SQUARE = 8
    };
    tern_log(TERN_LOG_WARNING, "%s; a magenta chequerboard stands in for it", tern_error());
    TernColor8 pixels[SIDE * SIDE];
    for (size_t i = 0; i < TERN_COUNT(pixels); i++) {
        pixels[i] = (i / SQUARE + i / SIDE / SQUARE) % 2 ? TERN_RGB(0x202020) : TERN_RGB(0xff00ff);
    }
    upload(renderer, entry, &(TernImageData){SIDE, SIDE, pixels, NULL}, use, "stand-in");
}

static TernTexture get(Renderer *renderer, const TernWorld *world, TernAsset asset, int use)
{
    if (asset.id == 0 || tern_textures_is_camera(renderer, asset)) {
        return asset.id ? want(renderer, asset, TEXTURE_CAMERA)->texture : (TernTexture){0};
    }
    Entry *entry = want(renderer, asset, use);
    // No component need name what a sprite or a shader uses, so only asking keeps it from being freed and read again.
    if (entry->asked != renderer->stats.frames) {
        entry->asked = renderer->stats.frames;
        tern_asset_request(world, asset, TERN_ASSET_IMAGE);
    }
    const uint64_t version = tern_asset_version(world, asset);
    if ((entry->loaded && entry->version == version) || tern_gfx_is_lost(renderer->gfx) ||
        !tern_renderer_has(renderer, world, asset, TERN_ASSET_IMAGE)) {
        return entry->texture;
    }
    const TernImageData *image = tern_asset_image(world, asset);
    if (image) {
        upload(renderer, entry, image, use, tern_asset_name(world, asset));
    }
    if (!image || !entry->texture.generation) {
        upload_stand_in(renderer, entry, use);
    }
    entry->loaded = true;
    entry->version = version;
    return entry->texture;
}

TernTexture tern_textures_get(Renderer *renderer, TernAsset asset, TextureUse use)
{
    return get(renderer, renderer->world, asset, (int)use);
}

TernTexture tern_canvas_texture(TernCanvas *canvas, const TernWorld *world, TernAsset asset)
{
    return canvas->drawing ? get(canvas->renderer, world, asset, TEXTURE_SPRITE) : (TernTexture){0};
}

TernTexture tern_canvas_target(TernCanvas *canvas, TernAsset asset, int width, int height)
{
    const TernCamera camera = {.texture = asset, .texture_width = width, .texture_height = height};
    return canvas->drawing ? tern_textures_for_camera(canvas->renderer, &camera) : (TernTexture){0};
}
