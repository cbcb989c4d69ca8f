#include "programs.h"

extern const TernEmbeddedFile tern_render_shaders[];

static const char *source(const char *name)
{
    return tern_embedded_find(tern_render_shaders, name)->data;
}

static TernEffect compile(TernGfx *gfx, const char *label, const char *vertex, const char *fragment, uint32_t uses)
{
    static const char *const defines[USES_COUNT] = {
        "BASE_MAP", "METALLIC_MAP", "NORMAL_MAP", "OCCLUSION_MAP", "EMISSIVE_MAP", "MASK",  "LIT",
        "COLORS",   "UV0",          "UV1",        "TANGENTS",      "SURFACE",      "DIRECT"};
    TernText prelude = {0};
    for (size_t i = 0; i < USES_COUNT; i++) {
        if (uses >> i & 1) {
            tern_text_append(&prelude, "#define %s\n", defines[i]);
        }
    }
    // Printed as a whole number, which no locale spells differently.
    tern_text_append(&prelude, "#define TONE_KNEE (%d.0 / 1000.0)\n%s", (int)tern_round(TONE_KNEE * 1000),
                     source("common.glsl"));
    const TernEffect effect = tern_effect_create(
        gfx, &(TernEffectDesc){
                 .vertex = source(vertex), .fragment = source(fragment), .prelude = prelude.items, .label = label});
    tern_array_free(&prelude);
    return effect;
}

bool tern_programs_create(Programs *programs, TernGfx *gfx)
{
    programs->resolve = compile(gfx, "resolve", "resolve_vertex.glsl", "resolve_fragment.glsl", 0);
    if (!tern_effect_is_valid(gfx, programs->resolve)) {
        return false;
    }
    programs->resolve_scene = tern_effect_uniform(gfx, programs->resolve, "scene");
    return true;
}

void tern_programs_free(Programs *programs)
{
    tern_array_free(&programs->surfaces);
    tern_map_free(&programs->by_uses);
}

static Program create_surface(TernGfx *gfx, uint32_t uses)
{
    static const char *const maps[MAP_COUNT] = {"base_map", "metallic_map", "normal_map", "occlusion_map",
                                                "emissive_map"};
    Program program = {
        .effect = compile(gfx, "surface", "surface_vertex.glsl", "surface_fragment.glsl", uses | USES_SURFACE)};
    if (!tern_effect_is_valid(gfx, program.effect)) {
        return program;
    }
    program.view = tern_effect_uniform(gfx, program.effect, "View");
    program.material = tern_effect_uniform(gfx, program.effect, "Material");
    program.node = tern_effect_uniform(gfx, program.effect, "node");
    for (size_t m = 0; m < MAP_COUNT; m++) {
        if (uses >> m & 1) {
            program.maps[m] = tern_effect_uniform(gfx, program.effect, maps[m]);
        }
    }
    return program;
}

const Program *tern_surface_program(Programs *programs, TernGfx *gfx, const Material *material, const Mesh *mesh,
                                    bool unlit, bool direct)
{
    uint32_t uses = material->uses & (mesh->uses | USES_MAPS | USES_MASK);
    if (unlit || !(uses & USES_LIGHT)) {
        uses &= 1u << MAP_BASE | USES_MASK | USES_COLORS | USES_UV0 | USES_UV1;
    }
    uses |= direct ? USES_DIRECT : 0;
    uint64_t index = programs->surfaces.count;
    if (!tern_map_get(&programs->by_uses, uses, &index)) {
        tern_map_set(&programs->by_uses, uses, index);
        tern_array_push(&programs->surfaces, create_surface(gfx, uses));
    }
    return &programs->surfaces.items[index];
}
