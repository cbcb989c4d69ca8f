// Finding uniforms and keeping their values. Nothing here touches GL.
#include "internal.h"

#include <stdlib.h>

/// A TernUniform's `slot` has the slot's index in these low bits, and an array's first element above them.
enum {
    SLOT_BITS = 16,
    SLOT_MASK = (1 << SLOT_BITS) - 1,
};

static bool find_element(const Effect *effect, const char *name, uint64_t *found)
{
    char base[1024];
    const char *open = strrchr(name, '[');
    if (!open || open[1] < '0' || open[1] > '9' || (size_t)(open - name) >= sizeof base) {
        return false;
    }
    memcpy(base, name, (size_t)(open - name));
    base[open - name] = '\0';
    char *close = NULL;
    const unsigned long element = strtoul(open + 1, &close, 10);
    if (strcmp(close, "]") != 0 || element > SLOT_MASK || !tern_name_map_get(&effect->slot_names, base, found)) {
        return false;
    }
    const Slot *slot = &effect->slots.items[*found];
    *found |= element << SLOT_BITS;
    return slot->kind == SLOT_VALUE && element < slot->size / slot->element_size;
}

TernUniform tern_effect_uniform(TernGfx *gfx, TernEffect effect, const char *name)
{
    const Effect *record = pool_require(&gfx->effects, HANDLE_ID(effect), "effect");
    uint64_t found = 0;
    if (!record) {
        return (TernUniform){0};
    }
    if (!tern_name_map_get(&record->slot_names, name, &found) && !find_element(record, name, &found)) {
        tern_set_error("\"%s\" has no uniform `%s`, or does not use it", record->label, name);
        return (TernUniform){0};
    }
    return (TernUniform){effect, (uint32_t)found};
}

static const char *slot_type(const Slot *slot)
{
    return slot->type ? slot->type->name : "block";
}

/// Null if the uniform is null, or after refusing a stale one.
static Slot *find_slot(TernGfx *gfx, TernUniform uniform, Effect **effect)
{
    if (!uniform.effect.generation) {
        return NULL;
    }
    *effect = pool_require(&gfx->effects, HANDLE_ID(uniform.effect), "effect");
    if (!*effect) {
        tern_gl_refuse(gfx, "set a uniform");
        return NULL;
    }
    TERN_ASSERT((uniform.slot & SLOT_MASK) < (*effect)->slots.count, "get uniforms from tern_effect_uniform");
    return &(*effect)->slots.items[uniform.slot & SLOT_MASK];
}

static bool refuse_slot(TernGfx *gfx, const Effect *effect, const Slot *slot)
{
    return tern_gl_refuse(gfx, "set the %s `%s` of \"%s\"", slot_type(slot), slot->name, effect->label);
}

bool tern_uniform_set(TernGfx *gfx, TernUniform uniform, const void *data, size_t size)
{
    Effect *effect = NULL;
    Slot *slot = find_slot(gfx, uniform, &effect);
    if (!slot) {
        return false;
    }
    if (slot->kind == SLOT_SAMPLER) {
        tern_set_error("it takes a texture");
        return refuse_slot(gfx, effect, slot);
    }
    const size_t offset = (uniform.slot >> SLOT_BITS) * slot->element_size;
    if (slot->is_array && size % slot->element_size == 0 && offset < slot->size) {
        // Each compiler cuts an array after the last element that it finds in use, and they find different ones.
        size = TERN_MIN(size, slot->size - offset);
    }
    if (size == 0 || size % slot->element_size != 0 || offset > slot->size || size > slot->size - offset) {
        tern_set_error("it takes up to %zu bytes in steps of %zu, not %zu", slot->size - offset, slot->element_size,
                       size);
        return refuse_slot(gfx, effect, slot);
    }
    slot->buffer = (TernBuffer){0};
    // Bytes that were never set may have an initialiser in the shader, so they always count as changed.
    if (offset + size <= slot->used && memcmp(slot->data + offset, data, size) == 0) {
        return true;
    }
    memcpy(slot->data + offset, data, size);
    slot->used = TERN_MAX(slot->used, offset + size);
    if (!slot->dirty && slot->kind == SLOT_VALUE) {
        tern_array_push(&effect->dirty, uniform.slot & SLOT_MASK);
    }
    slot->dirty = true;
    return true;
}

static bool check_texture(const TernGfx *gfx, const Slot *slot, TernTexture handle)
{
    static const char *const kinds[] = {"2D", "array", "cube", "3D"};
    if (slot->kind != SLOT_SAMPLER) {
        return tern_set_error("it takes no texture");
    }
    const Texture *texture = require_texture(gfx, handle);
    if (!texture) {
        return false;
    }
    if (texture->desc.kind != slot->type->texture_kind) {
        return tern_set_error("\"%s\" is a %s texture", texture->desc.label, kinds[texture->desc.kind]);
    }
    return !slot->type->shadow || (texture->format->flags & FORMAT_DEPTH) ||
           tern_set_error("\"%s\" is %s, which is no depth format", texture->desc.label, texture->format->name);
}

bool tern_uniform_set_texture(TernGfx *gfx, TernUniform uniform, TernTexture texture, const TernSamplerState *sampler)
{
    static const TernSamplerState zero;
    Effect *effect = NULL;
    Slot *slot = find_slot(gfx, uniform, &effect);
    if (!slot) {
        return false;
    }
    if (!check_texture(gfx, slot, texture)) {
        return refuse_slot(gfx, effect, slot);
    }
    sampler = sampler ? sampler : &zero;
    if (memcmp((const char *)sampler, (const char *)&slot->sampler_state, sizeof *sampler) != 0) {
        GlSamplerState mapped;
        if (!tern_gl_map_sampler(sampler, slot->type->shadow, &mapped)) {
            return refuse_slot(gfx, effect, slot);
        }
        slot->sampler_state = *sampler;
        slot->sampler = mapped;
        slot->sampler_name = 0;
    }
    slot->texture = texture;
    return true;
}

static bool check_buffer(const TernGfx *gfx, const Slot *slot, TernBuffer handle, size_t offset)
{
    if (slot->kind != SLOT_BLOCK) {
        return tern_set_error("only a block takes a buffer");
    }
    const Buffer *buffer = pool_require(&gfx->buffers, HANDLE_ID(handle), "buffer");
    if (!buffer) {
        return false;
    }
    if (buffer->kind != TERN_BUFFER_UNIFORM) {
        return tern_set_error("\"%s\" is not a uniform buffer", buffer->label);
    }
    const size_t alignment = (size_t)gfx->capabilities[TERN_CAP_UNIFORM_BLOCK_ALIGNMENT];
    return offset % alignment == 0 || tern_set_error("the offset %zu is no multiple of %zu", offset, alignment);
}

bool tern_uniform_set_buffer(TernGfx *gfx, TernUniform uniform, TernBuffer buffer, size_t offset)
{
    Effect *effect = NULL;
    Slot *slot = find_slot(gfx, uniform, &effect);
    if (!slot) {
        return false;
    }
    if (!check_buffer(gfx, slot, buffer, offset)) {
        return refuse_slot(gfx, effect, slot);
    }
    slot->buffer = buffer;
    slot->offset = offset;
    return true;
}

static bool set_by_name(TernGfx *gfx, TernEffect handle, const char *name, GLenum gl_type, const void *data)
{
    const TernUniform uniform = tern_effect_uniform(gfx, handle, name);
    Effect *effect = NULL;
    const Slot *slot = find_slot(gfx, uniform, &effect);
    if (!slot) {
        return tern_gl_refuse(gfx, "set a uniform");
    }
    const UniformType *given = tern_gl_uniform_type(gl_type);
    if (slot->kind != SLOT_VALUE || slot->type->columns != given->columns || slot->type->rows != given->rows ||
        (slot->type->scalar == GL_FLOAT) != (given->scalar == GL_FLOAT)) {
        tern_set_error("the value's type is %s", given->name);
        return refuse_slot(gfx, effect, slot);
    }
    return tern_uniform_set(gfx, uniform, data, slot->element_size);
}

bool tern_effect_set_float(TernGfx *gfx, TernEffect effect, const char *name, float value)
{
    return set_by_name(gfx, effect, name, GL_FLOAT, &value);
}

bool tern_effect_set_int(TernGfx *gfx, TernEffect effect, const char *name, int32_t value)
{
    return set_by_name(gfx, effect, name, GL_INT, &value);
}

bool tern_effect_set_vec2(TernGfx *gfx, TernEffect effect, const char *name, TernVec2 value)
{
    return set_by_name(gfx, effect, name, GL_FLOAT_VEC2, &value);
}

bool tern_effect_set_vec3(TernGfx *gfx, TernEffect effect, const char *name, TernVec3 value)
{
    return set_by_name(gfx, effect, name, GL_FLOAT_VEC3, &value);
}

bool tern_effect_set_vec4(TernGfx *gfx, TernEffect effect, const char *name, TernVec4 value)
{
    return set_by_name(gfx, effect, name, GL_FLOAT_VEC4, &value);
}

bool tern_effect_set_mat4(TernGfx *gfx, TernEffect effect, const char *name, const TernMat4 *value)
{
    return set_by_name(gfx, effect, name, GL_FLOAT_MAT4, value);
}

bool tern_effect_set_texture(TernGfx *gfx, TernEffect effect, const char *name, TernTexture texture,
                             const TernSamplerState *sampler)
{
    const TernUniform uniform = tern_effect_uniform(gfx, effect, name);
    return uniform.effect.generation ? tern_uniform_set_texture(gfx, uniform, texture, sampler)
                                     : tern_gl_refuse(gfx, "set a texture");
}
