// A stock effect's defaults, and which program it needs. Needs no context.
#include "glsl.h"

_Static_assert(sizeof(StockVariant) == sizeof(uint64_t), "a variant is its own key");

TernStockEffect tern_stock_effect(TernStockKind kind)
{
    const TernStockMap map = {.uv_transform = {{1, 0, 0}, {0, 1, 0}}};
    const TernStockLight light = {.direction = {0, 0, -1}, .diffuse = {1, 1, 1}};
    TernStockEffect effect = {
        .kind = kind,
        .world = tern_mat4_identity(),
        .view = tern_mat4_identity(),
        .projection = tern_mat4_identity(),
        .diffuse = {1, 1, 1},
        .alpha = 1,
        .specular = {1, 1, 1},
        .specular_power = 16,
        .map = map,
        .second_map = map,
        .lights = {light, light, light},
        .fog = {.end = 1},
        .alpha_test = {.compare = kind == TERN_STOCK_ALPHA_TEST ? TERN_COMPARE_GREATER : TERN_COMPARE_ALWAYS},
        .environment = {.amount = 1, .fresnel = 1},
        .skin = {.weights_per_vertex = 4},
        .pbr = {1, 1, 1, 1, 1.5f, 1, map, map, map, map, false},
    };
    effect.second_map.uv_set = TERN_STOCK_UV_LAST;
    effect.lights[0].enabled = true;
    return effect;
}

void tern_stock_effect_default_lighting(TernStockEffect *effect)
{
    const TernVec3 key = {1.0f, 0.9607844f, 0.8078432f}, back = {0.3231373f, 0.3607844f, 0.3937255f};
    const TernVec3 fill = {0.9647059f, 0.7607844f, 0.4078432f};
    effect->lighting = true;
    effect->ambient = (TernVec3){0.05333332f, 0.09882354f, 0.1819608f};
    effect->lights[0] = (TernStockLight){true, {-0.5265408f, -0.5735765f, -0.6275069f}, key, key};
    effect->lights[1] = (TernStockLight){true, {0.7198464f, 0.3420201f, 0.6040227f}, fill, {0, 0, 0}};
    effect->lights[2] = (TernStockLight){true, {0.4545195f, -0.7660444f, 0.4545195f}, back, back};
}

static bool is_pbr(unsigned kind)
{
    return kind == TERN_STOCK_PBR || kind == TERN_STOCK_SKINNED_PBR;
}

void tern_gl_stock_maps(const TernStockEffect *effect, const TernStockMap *maps[STOCK_MAPS])
{
    const bool pbr = is_pbr(effect->kind);
    const TernStockMap *second = effect->kind == TERN_STOCK_DUAL_TEXTURE ? &effect->second_map : NULL;
    maps[0] = &effect->map;
    maps[1] = pbr ? &effect->pbr.metallic_roughness_map : second;
    maps[2] = pbr ? &effect->pbr.normal_map : NULL;
    maps[3] = pbr ? &effect->pbr.occlusion_map : NULL;
    maps[4] = pbr ? &effect->pbr.emissive_map : NULL;
}

static bool choose_maps(const TernStockEffect *effect, const TernVertexStream *streams, StockVariant *variant)
{
    const TernStockMap *maps[STOCK_MAPS];
    tern_gl_stock_maps(effect, maps);
    for (int i = 0; i < STOCK_MAPS; i++) {
        if (!maps[i] || !maps[i]->texture.generation) {
            continue;
        }
        const int set = maps[i]->uv_set;
        if (set < TERN_STOCK_UV_LAST || set > 1) {
            return tern_set_error("a map's uv_set is %d, and must be 0, 1 or TERN_STOCK_UV_LAST", set);
        }
        variant->maps |= (uint8_t)(1 << i);
        if (set == 1 || (set == TERN_STOCK_UV_LAST && tern_gl_find_attribute(streams, TERN_VERTEX_UV, 1, NULL))) {
            variant->uv_sets |= (uint8_t)(1 << i);
        }
    }
    return true;
}

static uint8_t choose_lighting(const TernStockEffect *effect)
{
    if (is_pbr(effect->kind)) {
        return STOCK_LIT_PER_PIXEL;
    }
    if (effect->kind == TERN_STOCK_SKINNED || (effect->kind == TERN_STOCK_BASIC && effect->lighting)) {
        return effect->per_pixel ? STOCK_LIT_PER_PIXEL : STOCK_LIT_PER_VERTEX;
    }
    return effect->kind == TERN_STOCK_ENVIRONMENT_MAP ? STOCK_LIT_PER_VERTEX : STOCK_UNLIT;
}

bool tern_gl_stock_variant(const TernStockEffect *effect, const TernVertexStream *streams, StockVariant *variant)
{
    const TernCompare compare = effect->alpha_test.compare;
    if ((unsigned)effect->kind > TERN_STOCK_SKINNED_PBR || (unsigned)compare > TERN_COMPARE_ALWAYS) {
        return tern_set_error("the stock effect's kind or alpha comparison is outside its enum");
    }
    *variant = (StockVariant){
        .kind = (uint8_t)effect->kind,
        .lighting = choose_lighting(effect),
        .vertex_color = effect->vertex_color,
        .instanced = tern_gl_find_attribute(streams, TERN_VERTEX_TRANSFORM, 0, NULL) != NULL,
        .alpha_test = compare != TERN_COMPARE_DEFAULT && compare != TERN_COMPARE_ALWAYS,
    };
    if (effect->kind == TERN_STOCK_SKINNED || effect->kind == TERN_STOCK_SKINNED_PBR) {
        const int weights = effect->skin.weights_per_vertex, bones = effect->skin.bone_count;
        if (!effect->skin.bones || bones < 1 || bones > TERN_MAX_STOCK_BONES || weights < 1 || weights > 4) {
            return tern_set_error("a skin needs from 1 to %d bones and 1 to 4 weights per vertex, not %d and %d",
                                  TERN_MAX_STOCK_BONES, effect->skin.bones ? bones : 0, weights);
        }
        variant->weights = (uint8_t)weights;
    }
    return choose_maps(effect, streams, variant);
}

static void need(VertexInputs *inputs, bool needed, TernVertexMeaning meaning, int index)
{
    if (needed) {
        inputs->items[inputs->count++] = (VertexInput){.meaning = (uint8_t)meaning, .index = (uint8_t)index};
    }
}

VertexInputs tern_gl_stock_inputs(StockVariant variant)
{
    VertexInputs inputs = {0};
    need(&inputs, true, TERN_VERTEX_POSITION, 0);
    need(&inputs, variant.lighting != STOCK_UNLIT, TERN_VERTEX_NORMAL, 0);
    need(&inputs, variant.maps & 4, TERN_VERTEX_TANGENT, 0);
    need(&inputs, variant.maps & ~variant.uv_sets, TERN_VERTEX_UV, 0);
    need(&inputs, variant.uv_sets, TERN_VERTEX_UV, 1);
    need(&inputs, variant.vertex_color, TERN_VERTEX_COLOR, 0);
    need(&inputs, variant.weights, TERN_VERTEX_JOINTS, 0);
    need(&inputs, variant.weights, TERN_VERTEX_WEIGHTS, 0);
    for (int column = 0; column < 4; column++) {
        need(&inputs, variant.instanced, TERN_VERTEX_TRANSFORM, column);
    }
    return inputs;
}

void tern_gl_stock_prelude(TernText *out, StockVariant variant)
{
    const struct {
        const char *name;
        int value;
    } defines[] = {
        {"DUAL", variant.kind == TERN_STOCK_DUAL_TEXTURE},
        {"ENVIRONMENT", variant.kind == TERN_STOCK_ENVIRONMENT_MAP},
        {"PBR", is_pbr(variant.kind)},
        {"LIT_PER_VERTEX", variant.lighting == STOCK_LIT_PER_VERTEX},
        {"LIT_PER_PIXEL", variant.lighting == STOCK_LIT_PER_PIXEL},
        {"WEIGHTS", variant.weights},
        {"BONES", TERN_MAX_STOCK_BONES},
        {"VERTEX_COLOR", variant.vertex_color},
        {"INSTANCED", variant.instanced},
        {"ALPHA_TEST", variant.alpha_test},
        {"UV0", (variant.maps & ~variant.uv_sets) != 0},
        {"UV1", variant.uv_sets != 0},
        {"NORMAL_MAP", (variant.maps & 4) != 0},
    };
    for (size_t i = 0; i < TERN_COUNT(defines); i++) {
        tern_text_append(out, "#define %s %d\n", defines[i].name, defines[i].value);
    }
    for (int i = 0; i < STOCK_MAPS; i++) {
        if (variant.maps >> i & 1) {
            tern_text_append(out, "uniform sampler2D map%d;\n#define MAP%d texture(map%d, map_uv(%d, v_uv%d))\n", i, i,
                             i, i, variant.uv_sets >> i & 1);
        } else {
            tern_text_append(out, "#define MAP%d vec4(1.0)\n", i);
        }
    }
    tern_text_append(out, "%s", tern_gl_shader_file("stock_common.glsl"));
}
