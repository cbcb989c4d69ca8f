// An effect's uniforms on GL's side: listing them, and sending those that changed.
#include "internal.h"

#include <stdio.h>

enum {
    MAX_NAME = 1024
};

static void add_slot(Effect *effect, const char *name, Slot slot)
{
    slot.name = tern_name_map_set(&effect->slot_names, name, effect->slots.count);
    slot.data = slot.size ? tern_alloc(slot.size) : NULL;
    if (slot.kind != SLOT_VALUE) {
        tern_array_push(&effect->resources, (uint32_t)effect->slots.count);
    }
    tern_array_push(&effect->slots, slot);
}

static bool add_samplers(Effect *effect, const char *name, bool array, int count, const UniformType *type, int *unit)
{
    if (*unit + count >= TEXTURE_UNITS) {
        return tern_set_error("it has more than %d samplers", TEXTURE_UNITS - 1);
    }
    if (array) {
        tern_name_map_set(&effect->slot_names, name, effect->slots.count);
    }
    for (int i = 0; i < count; i++) {
        char element[MAX_NAME + 16];
        snprintf(element, sizeof element, "%s[%d]", name, i);
        Slot slot = {.kind = SLOT_SAMPLER, .type = type, .location = (*unit)++};
        tern_gl_map_sampler(&slot.sampler_state, type->shadow, &slot.sampler);
        add_slot(effect, array ? element : name, slot);
    }
    return true;
}

static bool list_uniforms(Effect *effect)
{
    GLint count = 0;
    int unit = 0;
    glGetProgramiv(effect->program, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[MAX_NAME];
        GLsizei length = 0;
        GLint elements = 0;
        GLenum gl_type = 0;
        glGetActiveUniform(effect->program, i, sizeof name, &length, &elements, &gl_type, name);
        if (glGetUniformLocation(effect->program, name) < 0) {
            continue; // A block's member, or one of GL's own.
        }
        // GL 3.3 lets a driver list an array with or without its subscript.
        const bool subscript = length > 3 && strcmp(name + length - 3, "[0]") == 0, array = subscript || elements > 1;
        name[subscript ? length - 3 : length] = '\0';
        const UniformType *type = tern_gl_uniform_type(gl_type);
        if (!type) {
            return tern_set_error("the uniform `%s` is neither 32-bit numbers nor a float sampler of a 2D, array, cube "
                                  "or 3D texture",
                                  name);
        }
        if (type->scalar != GL_NONE) {
            const size_t size = (size_t)4 * type->columns * type->rows;
            add_slot(effect, name,
                     (Slot){.type = type, .element_size = size, .size = size * (size_t)elements, .is_array = array});
        } else if (!add_samplers(effect, name, array, elements, type, &unit)) {
            return false;
        }
    }
    return true;
}

static bool list_blocks(Effect *effect)
{
    GLint count = 0;
    glGetProgramiv(effect->program, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    if (count > BLOCK_BINDINGS) {
        return tern_set_error("it has more than %d uniform blocks", BLOCK_BINDINGS);
    }
    for (GLint i = 0; i < count; i++) {
        char name[MAX_NAME];
        GLint size = 0;
        glGetActiveUniformBlockName(effect->program, (GLuint)i, sizeof name, NULL, name);
        glGetActiveUniformBlockiv(effect->program, (GLuint)i, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
        size = (size + 15) / 16 * 16; // Some drivers count a block's last padding and some do not.
        add_slot(effect, name, (Slot){.kind = SLOT_BLOCK, .location = i, .element_size = 4, .size = (size_t)size});
    }
    return true;
}

bool tern_gl_reflect_uniforms(TernGfx *gfx, Effect *effect)
{
    // A rebuilt program keeps its slots, because TernUniforms point at them.
    if (effect->slots.count == 0 && !(list_uniforms(effect) && list_blocks(effect))) {
        return false;
    }
    tern_gl_use_program(gfx, effect->program);
    effect->dirty.count = 0;
    for (uint32_t i = 0; i < effect->slots.count; i++) {
        Slot *slot = &effect->slots.items[i];
        slot->dirty = slot->used > 0;
        if (slot->kind == SLOT_BLOCK) {
            const GLuint index = glGetUniformBlockIndex(effect->program, slot->name);
            if (index != GL_INVALID_INDEX) {
                glUniformBlockBinding(effect->program, index, (GLuint)slot->location);
            }
        } else if (slot->kind == SLOT_SAMPLER) {
            glUniform1i(glGetUniformLocation(effect->program, slot->name), slot->location);
        } else {
            slot->location = glGetUniformLocation(effect->program, slot->name);
            if (slot->dirty) {
                tern_array_push(&effect->dirty, i);
            }
        }
    }
    return true;
}

static bool check_sampler(const TernGfx *gfx, const Slot *slot)
{
    const Texture *texture = pool_get(&gfx->textures, HANDLE_ID(slot->texture));
    if (!texture) {
        return tern_set_error(slot->texture.generation ? "the texture of `%s` is stale: it was destroyed"
                                                       : "the sampler `%s` has no texture",
                              slot->name);
    }
    return !tern_gl_is_bound_target(gfx, texture) ||
           tern_set_error("`%s` samples \"%s\", which is being drawn to", slot->name, texture->desc.label);
}

static bool check_block(const TernGfx *gfx, const Slot *slot)
{
    if (!slot->buffer.generation) {
        return slot->used > 0 || tern_set_error("the block `%s` has neither values nor a buffer", slot->name);
    }
    const Buffer *buffer = tern_gl_usable_buffer(gfx, slot->buffer, "uniform buffer");
    if (!buffer) {
        return tern_set_error("for the block `%s` %s", slot->name, tern_error());
    }
    return (slot->offset <= buffer->size && slot->size <= buffer->size - slot->offset) ||
           tern_set_error("the %zu bytes of the block `%s` at offset %zu are outside the %zu of \"%s\"", slot->size,
                          slot->name, slot->offset, buffer->size, buffer->label);
}

bool tern_gl_check_uniforms(const TernGfx *gfx, const Effect *effect)
{
    for (size_t i = 0; i < effect->resources.count; i++) {
        const Slot *slot = &effect->slots.items[effect->resources.items[i]];
        if (!(slot->kind == SLOT_SAMPLER ? check_sampler(gfx, slot) : check_block(gfx, slot))) {
            return false;
        }
    }
    return true;
}

static void send_value(const Slot *slot)
{
    const UniformType *type = slot->type;
    const GLsizei count = (GLsizei)(slot->used / slot->element_size);
    const void *data = slot->data;
    if (type->columns > 1) {
        const PFNGLUNIFORMMATRIX4FVPROC send[3][3] = {
            {glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
            {glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
            {glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv},
        };
        send[type->columns - 2][type->rows - 2](slot->location, count, GL_FALSE, data);
    } else if (type->scalar == GL_FLOAT) {
        const PFNGLUNIFORM1FVPROC send[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
        send[type->rows - 1](slot->location, count, data);
    } else if (type->scalar == GL_INT) {
        const PFNGLUNIFORM1IVPROC send[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
        send[type->rows - 1](slot->location, count, data);
    } else {
        const PFNGLUNIFORM1UIVPROC send[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv};
        send[type->rows - 1](slot->location, count, data);
    }
}

static void bind_sampler(TernGfx *gfx, Slot *slot)
{
    const GLuint unit = (GLuint)slot->location;
    tern_gl_bind_texture(gfx, unit, pool_get(&gfx->textures, HANDLE_ID(slot->texture)));
    if (!slot->sampler_name) {
        slot->sampler_name = tern_gl_sampler(gfx, &slot->sampler);
    }
    if (cache_set(gfx, &gfx->gl.samplers[unit], slot->sampler_name)) {
        glBindSampler(unit, slot->sampler_name);
    }
}

static void bind_block(TernGfx *gfx, Slot *slot)
{
    const Buffer *buffer = pool_get(&gfx->buffers, HANDLE_ID(slot->buffer));
    if (!buffer && slot->dirty) {
        if (!slot->own_buffer) {
            glGenBuffers(1, &slot->own_buffer);
        }
        glBindBuffer(GL_COPY_WRITE_BUFFER, slot->own_buffer);
        glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)slot->size, slot->data, GL_STREAM_DRAW);
        gfx->stats.state_calls += 2;
        gfx->stats.uploaded_bytes += slot->size;
        slot->dirty = false;
    }
    const size_t wanted[] = {buffer ? buffer->name : slot->own_buffer, buffer ? slot->offset : 0, slot->size};
    if (cache_update(gfx, gfx->gl.blocks[slot->location], wanted, sizeof wanted)) {
        glBindBufferRange(GL_UNIFORM_BUFFER, (GLuint)slot->location, (GLuint)wanted[0], (GLintptr)wanted[1],
                          (GLsizeiptr)wanted[2]);
    }
}

void tern_gl_apply_uniforms(TernGfx *gfx, Effect *effect)
{
    tern_gl_use_program(gfx, effect->program);
    for (size_t i = 0; i < effect->dirty.count; i++) {
        Slot *slot = &effect->slots.items[effect->dirty.items[i]];
        send_value(slot);
        slot->dirty = false;
        gfx->stats.state_calls++;
    }
    effect->dirty.count = 0;
    for (size_t i = 0; i < effect->resources.count; i++) {
        Slot *slot = &effect->slots.items[effect->resources.items[i]];
        if (slot->kind == SLOT_SAMPLER) {
            bind_sampler(gfx, slot);
        } else {
            bind_block(gfx, slot);
        }
    }
}
