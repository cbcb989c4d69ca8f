// Turns a model's materials, and those that entities wear, into textures and uniform blocks.
#include "models.h"

#include <string.h>

// A see-through surface that casts a shadow does so where it has this alpha.
#define SHADOW_CUTOFF 0.5f

typedef struct Upload {
    Kit *kit;
    TernGfx *gfx;
    const TernModelData *data;
    const char *name;
    TernMap textures; // From pixels and their encoding to an index of the kit's textures.
} Upload;

static TernTexture texture_for(Upload *upload, const TernImageData *image, bool srgb)
{
    const uint64_t key = (uint64_t)(uintptr_t)image->pixels * 2 + srgb;
    uint64_t index = upload->kit->textures.count;
    if (!tern_map_get(&upload->textures, key, &index)) {
        const TernTextureDesc desc = {
            .width = (int)image->width,
            .height = (int)image->height,
            .pixels = image->pixels,
            .format = srgb ? TERN_FORMAT_RGBA8_SRGB : TERN_FORMAT_RGBA8,
            .levels = TERN_ALL_LEVELS,
            .label = upload->name,
        };
        tern_map_set(&upload->textures, key, index);
        tern_array_push(&upload->kit->textures, tern_texture_create(upload->gfx, &desc));
    }
    return upload->kit->textures.items[index];
}

static TernTextureAddress address_for(TernWrapData wrap)
{
    return wrap == TERN_WRAP_DATA_CLAMP    ? TERN_ADDRESS_CLAMP
           : wrap == TERN_WRAP_DATA_MIRROR ? TERN_ADDRESS_MIRROR
                                           : TERN_ADDRESS_REPEAT;
}

static TernTextureFilter filter_for(TernFilterData filter)
{
    return filter == TERN_FILTER_DATA_LINEAR ? TERN_TEXTURE_FILTER_LINEAR : TERN_TEXTURE_FILTER_NEAREST;
}

static TernSamplerState sampler_for(const TernGfx *gfx, TernSamplerData data)
{
    const bool smooth = data.minify == TERN_FILTER_DATA_LINEAR && data.magnify == TERN_FILTER_DATA_LINEAR &&
                        data.mip == TERN_FILTER_DATA_LINEAR;
    return (TernSamplerState){
        .min_filter = filter_for(data.minify),
        .mag_filter = filter_for(data.magnify),
        .mip_filter = filter_for(data.mip),
        .level_count = data.mip == TERN_FILTER_DATA_NONE ? 1 : 0,
        .address_u = address_for(data.wrap_u),
        .address_v = address_for(data.wrap_v),
        .anisotropy = smooth && !tern_gfx_capability(gfx, TERN_CAP_SOFTWARE_RENDERER) ? 8 : 1,
    };
}

static void add_maps(Upload *upload, const TernMaterialData *from, Material *material, MaterialBlock *block)
{
    const TernTextureData *maps[MAP_COUNT] = {&from->base_color_map, &from->metallic_roughness_map, &from->normal_map,
                                              &from->occlusion_map, &from->emissive_map};
    for (unsigned m = 0; m < MAP_COUNT; m++) {
        if (maps[m]->image < 0) {
            continue;
        }
        const bool srgb = m == MAP_BASE || m == MAP_EMISSIVE;
        material->textures[m] = texture_for(upload, &upload->data->images[maps[m]->image].image, srgb);
        if (!tern_texture_is_valid(upload->gfx, material->textures[m])) {
            continue; // The device has logged why.
        }
        material->samplers[m] = sampler_for(upload->gfx, maps[m]->sampler);
        material->uses |= 1u << m | (maps[m]->uv_set ? USES_UV1 : USES_UV0);
        for (int row = 0; row < 2; row++) {
            const float *t = maps[m]->uv_transform[row];
            block->uv_rows[m][row] = tern_vec4(t[0], t[1], t[2], (float)maps[m]->uv_set);
        }
    }
}

static Material convert(Upload *upload, const TernMaterialData *from, MaterialBlock *block)
{
    Material material = {
        .uses = from->alpha == TERN_ALPHA_DATA_MASK ? USES_MASK : 0u,
        .unlit = from->unlit,
        .blends = from->alpha == TERN_ALPHA_DATA_BLEND,
        .two_sided = from->two_sided,
    };
    *block = (MaterialBlock){
        .base_color = from->base_color,
        .emissive = {from->emissive.x, from->emissive.y, from->emissive.z, 0},
        .metallic = tern_clamp(from->metallic, 0, 1),
        .roughness = from->roughness,
        .normal_scale = from->normal_scale,
        .occlusion_strength = from->occlusion_strength,
        .alpha_cutoff = material.uses & USES_MASK ? from->alpha_cutoff : SHADOW_CUTOFF,
    };
    add_maps(upload, from, &material, block);
    return material;
}

size_t tern_material_stride(const TernGfx *gfx)
{
    const size_t alignment = (size_t)TERN_MAX(tern_gfx_capability(gfx, TERN_CAP_UNIFORM_BLOCK_ALIGNMENT), 16);
    return (sizeof(MaterialBlock) + alignment - 1) / alignment * alignment;
}

void tern_materials_upload(Kit *kit, TernGfx *gfx, const TernModelData *data, const char *name)
{
    Upload upload = {kit, gfx, data, name, {0}};
    const size_t stride = tern_material_stride(gfx), size = ((size_t)data->material_count + 1) * stride;
    char *blocks = tern_alloc(size);
    for (size_t i = 0; i <= data->material_count; i++) {
        const TernMaterialData from = i < data->material_count ? data->materials[i] : tern_material_data_default();
        MaterialBlock block;
        Material material = convert(&upload, &from, &block);
        material.block_offset = i * stride;
        memcpy(blocks + material.block_offset, &block, sizeof block);
        tern_array_push(&kit->materials, material);
    }
    const TernBuffer buffer = tern_buffer_create(
        gfx, &(TernBufferDesc){.data = blocks, .size = size, .kind = TERN_BUFFER_UNIFORM, .label = name});
    for (size_t i = 0; i < kit->materials.count; i++) {
        kit->materials.items[i].blocks = buffer;
    }
    tern_free(blocks);
    tern_map_free(&upload.textures);
}

static bool wear_maps(Renderer *renderer, const TernMaterial *from, Material *material, MaterialBlock *block)
{
    const TernAsset maps[MAP_COUNT] = {from->color_map, from->metallic_roughness_map, from->normal_map,
                                       from->occlusion_map, from->emissive_map};
    bool loaded = true;
    for (unsigned m = 0; m < MAP_COUNT; m++) {
        if (maps[m].id == 0) {
            continue;
        }
        const bool color = m == MAP_BASE || m == MAP_EMISSIVE, camera = tern_textures_is_camera(renderer, maps[m]);
        const TernWrapData wrap = camera ? TERN_WRAP_DATA_CLAMP : TERN_WRAP_DATA_REPEAT;
        const TernFilterData magnify = from->pixelated ? TERN_FILTER_DATA_NEAREST : TERN_FILTER_DATA_LINEAR;
        material->textures[m] = tern_textures_get(renderer, maps[m], color ? TEXTURE_COLOR : TEXTURE_DATA);
        material->samplers[m] = sampler_for(renderer->gfx, (TernSamplerData){wrap, wrap, .magnify = magnify});
        material->uses |= 1u << m | USES_UV0 | (color && camera ? USES_ENCODED_MAPS : 0u);
        if (color && camera) {
            *(m == MAP_BASE ? &block->base_encoded : &block->emissive_encoded) = 1;
        }
        block->uv_rows[m][0] = tern_vec4(from->uv_scale.x, 0, from->uv_offset.x, 0);
        block->uv_rows[m][1] = tern_vec4(0, from->uv_scale.y, from->uv_offset.y, 0);
        loaded &= material->textures[m].generation != 0;
    }
    return loaded;
}

bool tern_material_convert(Renderer *renderer, const TernMaterial *from, Material *material, MaterialBlock *block)
{
    const TernColor glow = tern_color_to_linear(tern_color_unpack(from->emissive));
    *material = (Material){
        .uses = from->alpha_cutoff > 0 ? USES_MASK : 0u,
        .blends = from->transparent || from->color.a < 255,
    };
    *block = (MaterialBlock){
        .base_color = tern_color_to_linear(tern_color_unpack(from->color)),
        .emissive = tern_vec4_scale(tern_vec4(glow.r, glow.g, glow.b, 0), tern_max(from->emissive_strength, 0)),
        .metallic = tern_clamp(from->metallic, 0, 1),
        .roughness = from->roughness,
        .normal_scale = from->normal_scale,
        .occlusion_strength = 1,
        .alpha_cutoff = from->alpha_cutoff > 0 ? from->alpha_cutoff : SHADOW_CUTOFF,
    };
    // A map with no colour to multiply shows as it is.
    if (from->emissive_map.id && (from->emissive.r | from->emissive.g | from->emissive.b | from->emissive.a) == 0) {
        block->emissive = tern_vec4_scale(tern_vec4(1, 1, 1, 0), tern_max(from->emissive_strength, 0));
    }
    return wear_maps(renderer, from, material, block);
}
