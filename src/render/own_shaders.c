#include "own_shaders.h"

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
TERN_RESOURCE(TernShaders, presentation, destroy(destroy_registry), opaque(Registry *, registry));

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
    char *source = desc->source ? tern_string_copy(desc->source) : NULL;
    tern_free(entry->source);
    *entry = (Registered){*desc, source, source ? tern_hash_string(source) : 0};
    entry->desc.name = tern_asset_name(world, asset);
    entry->desc.source = source;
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

void tern_shader_set(const TernShaderDraw *draw, const char *name, const void *data, size_t size)
{
    tern_uniform_set(draw->gfx, tern_effect_uniform(draw->gfx, draw->effect, name), data, size);
}

void tern_shader_set_texture(const TernShaderDraw *draw, const char *name, TernTexture texture,
                             const TernSamplerState *sampler)
{
    tern_uniform_set_texture(draw->gfx, tern_effect_uniform(draw->gfx, draw->effect, name), texture, sampler);
}

// Reading one.

static const char word_letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

// Returns the next word outside comments, or null at the end.
static const char *next_word(const char *at, size_t *length)
{
    while (at && *at) {
        if (at[0] == '/' && at[1] == '/') {
            at = strchr(at, '\n');
        } else if (at[0] == '/' && at[1] == '*') {
            at = strstr(at + 2, "*/");
            at = at ? at + 2 : NULL;
        } else if (strchr(word_letters, *at)) {
            *length = strspn(at, word_letters);
            return at;
        } else {
            at++;
        }
    }
    return NULL;
}

static bool is_word(const char *at, size_t length, const char *word)
{
    return strlen(word) == length && memcmp(at, word, length) == 0;
}

static void find_functions(OwnShader *shader)
{
    bool after_void = false;
    size_t length = 0;
    for (const char *at = shader->text; (at = next_word(at + length, &length));) {
        shader->has_vertex |= after_void && is_word(at, length, "vertex");
        shader->has_surface |= after_void && is_word(at, length, "surface");
        shader->discards |= is_word(at, length, "discard");
        after_void = is_word(at, length, "void");
    }
}

static void read_shader(OwnShader *shader, Renderer *renderer, TernAsset asset, uint64_t key)
{
    const char *text = shader->desc.source ? shader->desc.source : tern_asset_text(renderer->world, asset);
    if (shader->key) {
        tern_programs_forget(&renderer->programs, renderer->gfx, shader->key);
    }
    tern_free(shader->text);
    *shader = (OwnShader){shader->desc, text ? tern_string_copy(text) : NULL, tern_asset_name(renderer->world, asset),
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

void tern_own_shader_feed(const OwnShader *shader, const Renderer *renderer, const View *view, const Program *program,
                          TernEntity entity)
{
    if (shader->desc.feed) {
        shader->desc.feed(shader->desc.user,
                          &(TernShaderDraw){renderer->world, renderer->gfx, program->effect, view->entity, entity});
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
