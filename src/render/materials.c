// Turns a model's materials into textures and uniform blocks.
#include "models.h"

#include <string.h>

// `Material` in surface_fragment.glsl.
typedef struct MaterialBlock {
    TernColor base_color;
    TernVec4 emissive;
    float metallic, roughness, normal_scale, occlusion_strength;
    float alpha_cutoff, blends, padding[2];
    TernVec4 uv_rows[MAP_COUNT][2];
} MaterialBlock;

typedef struct Upload {
    Model *model;
    TernGfx *gfx;
    const TernModelData *data;
    const char *name;
    TernMap textures; // From pixels and their encoding to an index of the model's textures.
} Upload;

static TernTexture texture_for(Upload *upload, const TernImageData *image, bool srgb)
{
    const uint64_t key = (uint64_t)(uintptr_t)image->pixels * 2 + srgb;
    uint64_t index = upload->model->textures.count;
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
        tern_array_push(&upload->model->textures, tern_texture_create(upload->gfx, &desc));
    }
    return upload->model->textures.items[index];
}

static TernTextureAddress address_for(TernWrapData wrap)
{
    return wrap == TERN_WRAP_DATA_CLAMP    ? TERN_ADDRESS_CLAMP
           : wrap == TERN_WRAP_DATA_MIRROR ? TERN_ADDRESS_MIRROR
                                           : TERN_ADDRESS_WRAP;
}

static TernTextureFilter filter_for(TernFilterData filter)
{
    return filter == TERN_FILTER_DATA_LINEAR ? TERN_TEXTURE_FILTER_LINEAR : TERN_TEXTURE_FILTER_POINT;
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
        material->uses |= 1u << m | (maps[m]->uv_set ? USES_UV1 : USES_UV0) | (m == MAP_NORMAL ? USES_TANGENTS : 0);
        for (int row = 0; row < 2; row++) {
            const float *t = maps[m]->uv_transform[row];
            block->uv_rows[m][row] = tern_vec4(t[0], t[1], t[2], (float)maps[m]->uv_set);
        }
    }
}

static Material convert(Upload *upload, const TernMaterialData *from, MaterialBlock *block)
{
    Material material = {
        .uses = USES_COLORS | (from->unlit ? 0u : USES_LIGHT) | (from->alpha == TERN_ALPHA_DATA_MASK ? USES_MASK : 0u),
        .blends = from->alpha == TERN_ALPHA_DATA_BLEND,
        .two_sided = from->double_sided,
    };
    *block = (MaterialBlock){
        .base_color = from->base_color,
        .emissive = {from->emissive.x, from->emissive.y, from->emissive.z, 0},
        .metallic = tern_clamp(from->metallic, 0, 1),
        .roughness = from->roughness,
        .normal_scale = from->normal_scale,
        .occlusion_strength = from->occlusion_strength,
        .alpha_cutoff = from->alpha_cutoff,
        .blends = material.blends ? 1 : 0,
    };
    add_maps(upload, from, &material, block);
    return material;
}

void tern_materials_upload(Model *model, TernGfx *gfx, const TernModelData *data, const char *name)
{
    Upload upload = {model, gfx, data, name, {0}};
    const size_t alignment = (size_t)TERN_MAX(tern_gfx_capability(gfx, TERN_CAP_UNIFORM_BLOCK_ALIGNMENT), 16);
    const size_t stride = (sizeof(MaterialBlock) + alignment - 1) / alignment * alignment;
    const size_t size = ((size_t)data->material_count + 1) * stride;
    char *blocks = tern_alloc(size);
    for (size_t i = 0; i <= data->material_count; i++) {
        const TernMaterialData from = i < data->material_count ? data->materials[i] : tern_material_data_default();
        MaterialBlock block;
        Material material = convert(&upload, &from, &block);
        material.block_offset = i * stride;
        memcpy(blocks + material.block_offset, &block, sizeof block);
        tern_array_push(&model->materials, material);
    }
    model->material_blocks = tern_buffer_create(
        gfx, &(TernBufferDesc){.data = blocks, .size = size, .kind = TERN_BUFFER_UNIFORM, .label = name});
    tern_free(blocks);
    tern_map_free(&upload.textures);
}
