// Materials, and the textures and samplers that they name.
#include "gltf.h"

#include <math.h>

// glTF borrows these numbers from GL.
enum {
    FILTER_NEAREST = 9728,
    FILTER_LINEAR,
    FILTER_NEAREST_MIP_NEAREST = 9984,
    FILTER_LINEAR_MIP_NEAREST,
    FILTER_NEAREST_MIP_LINEAR,
    FILTER_LINEAR_MIP_LINEAR,
    WRAP_REPEAT = 10497,
    WRAP_CLAMP = 33071,
    WRAP_MIRROR = 33648,
};

static const TernTextureData no_texture = {.image = -1, .uv_transform = {{1, 0, 0}, {0, 1, 0}}};

TernMaterialData tern_material_data_default(void)
{
    return (TernMaterialData){
        .name = "",
        .base_color = {1, 1, 1, 1},
        .metallic = 1,
        .roughness = 1,
        .normal_scale = 1,
        .occlusion_strength = 1,
        .alpha_cutoff = 0.5f,
        .base_color_map = no_texture,
        .metallic_roughness_map = no_texture,
        .normal_map = no_texture,
        .occlusion_map = no_texture,
        .emissive_map = no_texture,
    };
}

static TernWrapData read_wrap(Json json)
{
    const uint32_t code = tern_json_uint(json, 0, UINT32_MAX, WRAP_REPEAT);
    if (code != WRAP_REPEAT && code != WRAP_CLAMP && code != WRAP_MIRROR) {
        tern_json_fail(&json, "%u is not one of %d, %d, %d", code, WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR);
    }
    return code == WRAP_CLAMP    ? TERN_WRAP_DATA_CLAMP
           : code == WRAP_MIRROR ? TERN_WRAP_DATA_MIRROR
                                 : TERN_WRAP_DATA_REPEAT;
}

static TernFilterData read_filter(Json json, TernFilterData *mip)
{
    const uint32_t code = tern_json_uint(json, 0, UINT32_MAX, FILTER_LINEAR_MIP_LINEAR);
    if (code == FILTER_NEAREST || code == FILTER_LINEAR) {
        *mip = TERN_FILTER_DATA_NONE;
    } else if (code >= FILTER_NEAREST_MIP_NEAREST && code <= FILTER_LINEAR_MIP_LINEAR) {
        *mip = code >= FILTER_NEAREST_MIP_LINEAR ? TERN_FILTER_DATA_LINEAR : TERN_FILTER_DATA_NEAREST;
    } else {
        tern_json_fail(&json, "%u is not one of 9728, 9729, 9984, 9985, 9986, 9987", code);
    }
    return code % 2 ? TERN_FILTER_DATA_LINEAR : TERN_FILTER_DATA_NEAREST;
}

// The item of one of the document's arrays that `reference` names; absent if that is.
static Json follow(const Json *array, Json reference, const char *what)
{
    const int32_t index = tern_json_index(reference, tern_json_length(array, GLTF_MAX_ITEMS), what);
    return tern_json_item(array, index >= 0 ? (size_t)index : SIZE_MAX);
}

static TernSamplerData read_sampler(const Gltf *gltf, const Json *texture)
{
    const Json samplers = tern_json_member(&gltf->root, "samplers");
    const Json json = follow(&samplers, tern_json_member(texture, "sampler"), "sampler");
    TernSamplerData sampler = {0};
    sampler.wrap_u = read_wrap(tern_json_member(&json, "wrapS"));
    sampler.wrap_v = read_wrap(tern_json_member(&json, "wrapT"));
    sampler.magnify = read_filter(tern_json_member(&json, "magFilter"), &sampler.mip);
    sampler.minify = read_filter(tern_json_member(&json, "minFilter"), &sampler.mip);
    return sampler;
}

static void read_uv_transform(const Json *json, TernTextureData *map)
{
    float offset[2] = {0, 0}, scale[2] = {1, 1};
    tern_json_floats(tern_json_member(json, "offset"), offset, 2);
    tern_json_floats(tern_json_member(json, "scale"), scale, 2);
    const float angle = tern_json_float(tern_json_member(json, "rotation"), 0);
    const float sine = tern_sin(angle), cosine = tern_cos(angle);
    map->uv_transform[0][0] = cosine * scale[0];
    map->uv_transform[0][1] = sine * scale[1];
    map->uv_transform[0][2] = offset[0];
    map->uv_transform[1][0] = -sine * scale[0];
    map->uv_transform[1][1] = cosine * scale[1];
    map->uv_transform[1][2] = offset[1];
    map->uv_set = tern_json_uint(tern_json_member(json, "texCoord"), 0, UINT32_MAX, map->uv_set);
}

static TernTextureData read_map(Gltf *gltf, Json json)
{
    TernTextureData map = no_texture;
    if (!json.value) {
        return map;
    }
    const Json textures = tern_json_member(&gltf->root, "textures");
    const Json texture = follow(&textures, tern_json_need(&json, "index"), "texture");
    const Json source = tern_json_member(&texture, "source");
    map.image = tern_json_index(source, gltf->model->image_count, "image");
    if (map.image >= 0) {
        gltf->image_used[map.image] = true;
    } else {
        tern_gltf_warn(gltf, &source, "is missing, so the texture is left out");
    }
    map.sampler = read_sampler(gltf, &texture);
    map.uv_set = tern_json_uint(tern_json_member(&json, "texCoord"), 0, UINT32_MAX, 0);

    const Json extensions = tern_json_member(&json, "extensions");
    const Json transform = tern_json_member(&extensions, "KHR_texture_transform");
    if (transform.value) {
        read_uv_transform(&transform, &map);
    }
    if (map.uv_set > 1) {
        tern_gltf_warn(gltf, &json, "only two UV sets are read, so set 0 takes the place of set %u", map.uv_set);
        map.uv_set = 0;
    }
    return map;
}

static void read_surface(Gltf *gltf, const Json *pbr, TernMaterialData *material)
{
    float color[4] = {1, 1, 1, 1};
    tern_json_floats(tern_json_member(pbr, "baseColorFactor"), color, 4);
    material->base_color = (TernColor){color[0], color[1], color[2], color[3]};
    material->metallic = tern_clamp(tern_json_float(tern_json_member(pbr, "metallicFactor"), 1), 0, 1);
    material->roughness = tern_clamp(tern_json_float(tern_json_member(pbr, "roughnessFactor"), 1), 0, 1);
    material->base_color_map = read_map(gltf, tern_json_member(pbr, "baseColorTexture"));
    material->metallic_roughness_map = read_map(gltf, tern_json_member(pbr, "metallicRoughnessTexture"));
}

static TernMaterialData read_material(Gltf *gltf, const Json *json)
{
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    TernMaterialData material = tern_material_data_default();
    material.name = tern_gltf_name(gltf, json);
    material.extras = tern_gltf_extras(gltf, json);
    material.alpha = (TernAlphaData)tern_json_choice(tern_json_member(json, "alphaMode"), alpha_modes);
    if (material.alpha != TERN_ALPHA_DATA_OPAQUE) {
        tern_gltf_note(gltf, "%s", alpha_modes[material.alpha]);
    }
    material.alpha_cutoff = tern_json_float(tern_json_member(json, "alphaCutoff"), material.alpha_cutoff);
    material.two_sided = tern_json_bool(tern_json_member(json, "doubleSided"));

    const Json pbr = tern_json_member(json, "pbrMetallicRoughness");
    read_surface(gltf, &pbr, &material);
    const Json normal = tern_json_member(json, "normalTexture"), occlusion = tern_json_member(json, "occlusionTexture");
    material.normal_map = read_map(gltf, normal);
    material.normal_scale = tern_json_float(tern_json_member(&normal, "scale"), 1);
    material.occlusion_map = read_map(gltf, occlusion);
    material.occlusion_strength = tern_json_float(tern_json_member(&occlusion, "strength"), 1);
    material.emissive_map = read_map(gltf, tern_json_member(json, "emissiveTexture"));

    const Json extensions = tern_json_member(json, "extensions");
    const Json glow = tern_json_member(&extensions, "KHR_materials_emissive_strength");
    const float strength = tern_json_float(tern_json_member(&glow, "emissiveStrength"), 1);
    float emissive[3] = {0, 0, 0};
    tern_json_floats(tern_json_member(json, "emissiveFactor"), emissive, 3);
    material.emissive = tern_vec3_scale(tern_vec3(emissive[0], emissive[1], emissive[2]), strength);
    if (!isfinite(material.emissive.x) || !isfinite(material.emissive.y) || !isfinite(material.emissive.z)) {
        tern_json_fail(&glow, "the emissive colour is too large for 32-bit floats");
    }
    material.unlit = tern_json_member(&extensions, "KHR_materials_unlit").value != NULL;
    return material;
}

void tern_gltf_read_materials(Gltf *gltf)
{
    TernModelData *model = gltf->model;
    const Json list = tern_json_member(&gltf->root, "materials");
    model->materials = tern_gltf_table(gltf, gltf->kept, &list, sizeof(TernMaterialData), &model->material_count);
    for (uint32_t i = 0; i < model->material_count && gltf_ok(gltf); i++) {
        const Json json = tern_json_item(&list, i);
        model->materials[i] = read_material(gltf, &json);
    }
}
