#include "own_shaders.h"

#include "glsl_names.h"

#include <stdio.h>
#include <string.h>

// The registry, which outlives a renderer.

typedef struct Registered {
    TernShaderDesc desc;
    char *source;
    uint64_t version;
} Registered;

typedef struct Registry {
    TERN_ARRAY(Registered) list;
    TernMap by_id;
} Registry;

static void destroy_registry(void *resource);
TERN_RESOURCE(TernShaders, service, destroy(destroy_registry), opaque(Registry *, registry));

static void destroy_registry(void *resource)
{
    Registry *registry = ((TernShaders *)resource)->registry;
    for (size_t i = 0; i < registry->list.count; i++) {
        tern_free(registry->list.items[i].source);
    }
    tern_array_free(&registry->list);
    tern_map_free(&registry->by_id);
    tern_free(registry);
}

void tern_shaders_setup(TernWorld *world)
{
    tern_set_resource(world, (TernShaders, .registry = TERN_NEW(Registry)));
}

TernAsset tern_shader_register(TernWorld *world, const TernShaderDesc *desc)
{
    TERN_ASSERT(desc->name && *desc->name, "TernShaderDesc.name is required");
    const TernAsset asset = tern_asset(world, desc->name);
    const TernShaders *shaders = tern_resource(world, TernShaders);
    if (!shaders) {
        return asset;
    }
    Registry *registry = shaders->registry;
    uint64_t index = registry->list.count;
    if (!tern_map_get(&registry->by_id, asset.id, &index)) {
        tern_map_set(&registry->by_id, asset.id, index);
        tern_array_push(&registry->list, (Registered){0});
    }
    Registered *entry = &registry->list.items[index];
    char *source = desc->source ? tern_text_copy(desc->source) : NULL;
    tern_free(entry->source);
    *entry = (Registered){*desc, source, source ? tern_hash_text(source) : 0};
    entry->desc.name = tern_asset_name(world, asset);
    entry->desc.source = source;
    entry->desc.reach = tern_clamp(desc->reach, 0, 1e30f);
    return asset;
}

TernShaderDesc tern_shader_desc(const TernWorld *world, TernAsset asset, uint64_t *version)
{
    const TernShaders *shaders = asset.id ? tern_resource(world, TernShaders) : NULL;
    uint64_t index = 0;
    const bool found = shaders && tern_map_get(&shaders->registry->by_id, asset.id, &index);
    const Registered entry = found ? shaders->registry->list.items[index] : (Registered){0};
    *version = entry.version;
    return entry.desc;
}

static TernUniform find_uniform(const TernShaderDraw *draw, const char *name)
{
    const Program *program = draw->program;
    const bool renamed = tern_glsl_lists(&program->renamed, name, strcspn(name, ".["));
    char other[256];
    if (renamed) {
        snprintf(other, sizeof other, RENAMED_PREFIX "%s", name);
    }
    return tern_effect_uniform(draw->gfx, program->effect, renamed ? other : name);
}

void tern_shader_set(const TernShaderDraw *draw, const char *name, const void *data, size_t size)
{
    tern_uniform_set(draw->gfx, find_uniform(draw, name), data, size);
}

void tern_shader_set_texture(const TernShaderDraw *draw, const char *name, TernTexture texture,
                             const TernSamplerState *sampler)
{
    tern_uniform_set_texture(draw->gfx, find_uniform(draw, name), texture, sampler);
}

void tern_shader_set_image(const TernShaderDraw *draw, const char *name, TernAsset image, bool srgb,
                           const TernSamplerState *sampler)
{
    const TernUniform uniform = find_uniform(draw, name);
    if (uniform.effect.generation) {
        const TernTexture texture = tern_textures_get(draw->renderer, image, srgb ? TEXTURE_COLOR : TEXTURE_DATA);
        tern_uniform_set_texture(draw->gfx, uniform, texture.generation ? texture : tern_gfx_white_texture(draw->gfx),
                                 sampler);
    }
}

// Reading one.

static void find_functions(OwnShader *shader)
{
    TernText globals = {0};
    tern_glsl_find_globals(shader->text, &globals);
    shader->has_vertex = tern_glsl_lists(&globals, "vertex", strlen("vertex"));
    shader->has_surface = tern_glsl_lists(&globals, "surface", strlen("surface"));
    shader->discards = tern_glsl_has_word(shader->text, "discard");
    tern_array_free(&globals);
}

static void read_shader(OwnShader *shader, Renderer *renderer, TernAsset asset, uint64_t key)
{
    const char *text = shader->desc.source ? shader->desc.source : tern_asset_text(renderer->world, asset);
    if (shader->key) {
        tern_programs_forget(&renderer->programs, renderer->gfx, shader->key);
    }
    tern_free(shader->text);
    *shader = (OwnShader){shader->desc, text ? tern_text_copy(text) : NULL, tern_asset_name(renderer->world, asset),
                          .key = key, .frame = shader->frame};
    if (text) {
        find_functions(shader);
    }
    shader->broken = !text;
    if (shader->broken) {
        tern_log(TERN_LOG_ERROR, "cannot read a shader: %s", tern_error());
    }
}

typedef struct OwnShaders {
    TERN_ARRAY(OwnShader *) list;
    TernMap by_id;
} OwnShaders;

OwnShader *tern_own_shader(Renderer *renderer, TernAsset asset)
{
    OwnShaders *shaders = renderer->shaders = renderer->shaders ? renderer->shaders : TERN_NEW(OwnShaders);
    uint64_t index = shaders->list.count;
    if (!tern_map_get(&shaders->by_id, asset.id, &index)) {
        tern_map_set(&shaders->by_id, asset.id, index);
        tern_array_push(&shaders->list, TERN_NEW(OwnShader));
    }
    OwnShader *shader = shaders->list.items[index];
    if (shader->frame == renderer->stats.frames) {
        return shader;
    }
    shader->frame = renderer->stats.frames;
    uint64_t version = 0;
    shader->desc = tern_shader_desc(renderer->world, asset, &version);
    version = shader->desc.source ? version : tern_asset_version(renderer->world, asset);
    const uint64_t key = tern_hash_combine(asset.id, version) | 1;
    if (key != shader->key &&
        (shader->desc.source || tern_renderer_has(renderer, renderer->world, asset, TERN_ASSET_BYTES))) {
        read_shader(shader, renderer, asset, key);
    }
    return shader;
}

void tern_own_shader_use(const OwnShader *shader, Variant *variant)
{
    variant->source = shader->text;
    variant->source_label = shader->label;
    variant->source_key = shader->key;
}

void tern_own_shader_feed(const OwnShader *shader, Renderer *renderer, const View *view, const Program *program,
                          TernEntity entity)
{
    if (shader->desc.feed) {
        shader->desc.feed(shader->desc.user,
                          &(TernShaderDraw){renderer->world, renderer->gfx, view->entity, entity, renderer, program});
    }
}

void tern_own_shaders_free(Renderer *renderer)
{
    OwnShaders *shaders = renderer->shaders;
    if (!shaders) {
        return;
    }
    for (size_t i = 0; i < shaders->list.count; i++) {
        tern_free(shaders->list.items[i]->text);
        tern_free(shaders->list.items[i]);
    }
    tern_array_free(&shaders->list);
    tern_map_free(&shaders->by_id);
    tern_free(shaders);
}
