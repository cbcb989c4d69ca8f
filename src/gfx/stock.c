// Draws with a stock effect: compiles each variant once, and turns the effect's fields into its uniform block.
#include "internal.h"

/// The block `Stock` of shaders/stock_common.glsl.
typedef struct StockValues {
    TernMat4 world, view_projection;
    TernVec4 eye, diffuse, emissive, specular, ambient;
    TernVec4 to_light[TERN_MAX_STOCK_LIGHTS], light_diffuse[TERN_MAX_STOCK_LIGHTS],
        light_specular[TERN_MAX_STOCK_LIGHTS];
    TernVec4 fog_plane, fog_color, alpha_test, environment, surface, dielectric, conversions;
    TernVec4 uv_rows[STOCK_MAPS][2];
} StockValues;

static TernVec4 extend(TernVec3 v, float w)
{
    return (TernVec4){v.x, v.y, v.z, w};
}

static void fill_lights(const TernStockEffect *effect, StockValues *values)
{
    for (int i = 0; i < TERN_MAX_STOCK_LIGHTS; i++) {
        const TernStockLight *light = &effect->lights[i];
        values->to_light[i] = (TernVec4){0, 0, 1, 0};
        if (light->enabled) {
            values->to_light[i] = extend(tern_vec3_normalize(tern_vec3_scale(light->direction, -1)), 0);
            values->light_diffuse[i] = extend(light->diffuse, 0);
            values->light_specular[i] = extend(light->specular, 0);
        }
    }
}

/// The plane whose distance from a world position is the amount of fog there.
static TernVec4 fog_plane(const TernStockEffect *effect)
{
    if (!effect->fog.enabled || effect->fog.start == effect->fog.end) {
        return (TernVec4){0, 0, 0, effect->fog.enabled ? 1.0f : 0.0f};
    }
    const float *view = effect->view.m, scale = -1.0f / (effect->fog.end - effect->fog.start);
    return (TernVec4){view[2] * scale, view[6] * scale, view[10] * scale, (view[14] + effect->fog.start) * scale};
}

/// Whether an alpha below, at and above the reference is kept; then the reference.
static TernVec4 alpha_test(const TernStockEffect *effect)
{
    static const TernVec3 keeps[] = {
        [TERN_COMPARE_DEFAULT] = {1, 1, 1},    [TERN_COMPARE_NEVER] = {0, 0, 0},
        [TERN_COMPARE_LESS] = {1, 0, 0},       [TERN_COMPARE_EQUAL] = {0, 1, 0},
        [TERN_COMPARE_LESS_EQUAL] = {1, 1, 0}, [TERN_COMPARE_GREATER] = {0, 0, 1},
        [TERN_COMPARE_NOT_EQUAL] = {1, 0, 1},  [TERN_COMPARE_GREATER_EQUAL] = {0, 1, 1},
        [TERN_COMPARE_ALWAYS] = {1, 1, 1},
    };
    return extend(keeps[effect->alpha_test.compare], effect->alpha_test.reference);
}

static bool is_srgb(const TernGfx *gfx, TernTexture handle)
{
    const Texture *texture = pool_get(&gfx->textures, HANDLE_ID(handle));
    return texture && (texture->format->flags & FORMAT_SRGB);
}

static void fill_pbr(const TernGfx *gfx, const TernStockEffect *effect, StockValues *values)
{
    const float ratio = (effect->pbr.ior - 1) / (effect->pbr.ior + 1), weight = effect->pbr.specular_weight;
    const TernVec3 reflectance = tern_vec3_min(tern_vec3_scale(effect->specular, ratio * ratio), tern_vec3(1, 1, 1));
    const bool encode = !effect->pbr.linear_output && !is_srgb(gfx, gfx->destination.targets.colors[0].texture);
    values->dielectric = extend(tern_vec3_scale(reflectance, weight), weight);
    values->surface = (TernVec4){effect->pbr.metallic, effect->pbr.roughness, effect->pbr.normal_scale,
                                 effect->pbr.occlusion_strength};
    values->conversions =
        (TernVec4){is_srgb(gfx, effect->map.texture) ? 0.0f : 1.0f,
                   is_srgb(gfx, effect->pbr.emissive_map.texture) ? 0.0f : 1.0f, encode ? 1.0f : 0.0f, 0};
}

static StockValues stock_values(const TernGfx *gfx, const TernStockEffect *effect, const TernStockMap *const *maps)
{
    const TernAffine view = tern_affine_from_mat4(&effect->view), camera = tern_affine_inverse(&view);
    const bool emits = effect->kind != TERN_STOCK_ALPHA_TEST && effect->kind != TERN_STOCK_DUAL_TEXTURE;
    StockValues values = {
        .world = effect->world,
        .view_projection = tern_mat4_mul(&effect->projection, &effect->view),
        .eye = extend(tern_affine_position(&camera), effect->environment.fresnel),
        .diffuse = extend(effect->diffuse, effect->alpha),
        .emissive = emits ? extend(effect->emissive, 0) : (TernVec4){0},
        .specular = extend(effect->specular, effect->specular_power),
        .ambient = extend(effect->ambient, 0),
        .fog_plane = fog_plane(effect),
        .fog_color = extend(effect->fog.color, 0),
        .alpha_test = alpha_test(effect),
        .environment = extend(effect->environment.specular, effect->environment.amount),
    };
    fill_lights(effect, &values);
    if (effect->kind == TERN_STOCK_PBR || effect->kind == TERN_STOCK_SKINNED_PBR) {
        fill_pbr(gfx, effect, &values);
    }
    for (int i = 0; i < STOCK_MAPS; i++) {
        for (int row = 0; maps[i] && row < 2; row++) {
            const float *m = maps[i]->uv_transform[row];
            values.uv_rows[i][row] = (TernVec4){m[0], m[1], m[2], 0};
        }
    }
    return values;
}

static bool compile_variant(TernGfx *gfx, StockVariant variant, StockProgram *program)
{
    static const char *const labels[] = {"basic",   "alpha test", "dual texture", "environment map",
                                         "skinned", "PBR",        "skinned PBR"};
    static const char *const map_names[STOCK_MAPS] = {"map0", "map1", "map2", "map3", "map4"};
    const bool pbr = variant.kind == TERN_STOCK_PBR || variant.kind == TERN_STOCK_SKINNED_PBR;
    TernText prelude = {0};
    tern_gl_stock_prelude(&prelude, variant);
    const TernEffectDesc desc = {
        .vertex = tern_gl_shader_file("stock_vertex.glsl"),
        .fragment = tern_gl_shader_file(pbr ? "pbr.glsl" : "stock_fragment.glsl"),
        .prelude = prelude.items,
        .label = labels[variant.kind],
    };
    program->effect = tern_effect_create(gfx, &desc);
    tern_array_free(&prelude);
    if (!program->effect.generation) {
        return false;
    }
    program->values = tern_effect_uniform(gfx, program->effect, "Stock");
    program->bones = tern_effect_uniform(gfx, program->effect, "Skin");
    program->cube = tern_effect_uniform(gfx, program->effect, "environment_cube");
    for (int i = 0; i < STOCK_MAPS; i++) {
        program->maps[i] = tern_effect_uniform(gfx, program->effect, map_names[i]);
    }
    return true;
}

static const StockProgram *find_program(TernGfx *gfx, StockVariant variant, const TernVertexStream *streams)
{
    uint64_t key = 0, index = gfx->stock_programs.count;
    memcpy(&key, &variant, sizeof key);
    if (!tern_map_get(&gfx->stock_variants, key, &index)) {
        // A layout that cannot work is refused before anything is compiled for it.
        const VertexInputs inputs = tern_gl_stock_inputs(variant);
        VertexPlan plan;
        StockProgram program;
        if (!tern_gl_plan_vertices(&inputs, streams, &plan) || !compile_variant(gfx, variant, &program)) {
            return NULL;
        }
        index = gfx->stock_programs.count;
        tern_array_push(&gfx->stock_programs, program);
        tern_map_set(&gfx->stock_variants, key, index);
    }
    return &gfx->stock_programs.items[index];
}

static bool check_map(const TernGfx *gfx, TernTexture handle, const TernSamplerState *sampler, TernTextureKind kind)
{
    const bool cube = kind == TERN_TEXTURE_CUBE;
    const Texture *texture = pool_require(&gfx->textures, HANDLE_ID(handle), cube ? "environment's cube" : "texture");
    GlSamplerState mapped;
    return texture && tern_gl_map_sampler(sampler, false, &mapped) &&
           (texture->desc.kind == kind ||
            tern_set_error("\"%s\" is not a %s texture", texture->desc.label, cube ? "cube" : "2D"));
}

static void set_bones(TernGfx *gfx, TernUniform uniform, const TernStockEffect *effect)
{
    TernAffine bones[TERN_MAX_STOCK_BONES];
    for (int i = 0; i < TERN_MAX_STOCK_BONES; i++) {
        bones[i] = i < effect->skin.bone_count ? effect->skin.bones[i] : tern_affine_identity();
    }
    tern_uniform_set(gfx, uniform, bones, sizeof bones);
}

Effect *tern_gl_stock_effect(TernGfx *gfx, const TernDraw *draw)
{
    const TernStockEffect *effect = draw->stock;
    StockVariant variant;
    if (!tern_gl_stock_variant(effect, draw->streams, &variant)) {
        return NULL;
    }
    const TernStockMap *maps[STOCK_MAPS];
    tern_gl_stock_maps(effect, maps);
    for (int i = 0; i < STOCK_MAPS; i++) {
        maps[i] = variant.maps >> i & 1 ? maps[i] : NULL;
        if (maps[i] && !check_map(gfx, maps[i]->texture, &maps[i]->sampler, TERN_TEXTURE_2D)) {
            return NULL;
        }
    }
    if (effect->kind == TERN_STOCK_ENVIRONMENT_MAP &&
        !check_map(gfx, effect->environment.cube, &effect->environment.sampler, TERN_TEXTURE_CUBE)) {
        return NULL;
    }
    const StockProgram *program = find_program(gfx, variant, draw->streams);
    if (!program) {
        return NULL;
    }
    const StockValues values = stock_values(gfx, effect, maps);
    tern_uniform_set(gfx, program->values, &values, sizeof values);
    tern_uniform_set_texture(gfx, program->cube, effect->environment.cube, &effect->environment.sampler);
    for (int i = 0; i < STOCK_MAPS; i++) {
        if (maps[i]) {
            tern_uniform_set_texture(gfx, program->maps[i], maps[i]->texture, &maps[i]->sampler);
        }
    }
    if (variant.weights) {
        set_bones(gfx, program->bones, effect);
    }
    return pool_require(&gfx->effects, HANDLE_ID(program->effect), "stock effect");
}
