// Compiling and linking effects, and learning their vertex inputs.
#include "internal.h"

enum {
    MAX_SOURCE_BYTES = 1 << 20
};

static bool compile(const Effect *effect, GLuint program, bool vertex, TernText *errors)
{
    TernText source = {0};
    tern_gl_glsl_assemble(&source, vertex ? effect->vertex : effect->fragment, effect->prelude, vertex);
    const GLuint shader = glCreateShader(vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    glShaderSource(shader, 1, (const GLchar *const *)&source.items, NULL);
    glCompileShader(shader);
    tern_array_free(&source);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[TERN_LOG_MESSAGE_SIZE] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        tern_gl_glsl_explain(errors, *log ? log : "it does not compile", effect->label, vertex ? "vertex" : "fragment");
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

static bool link_program(const Effect *effect)
{
    TernText errors = {0};
    const bool vertex = compile(effect, effect->program, true, &errors);
    const bool fragment = compile(effect, effect->program, false, &errors);
    GLint linked = GL_FALSE;
    if (vertex && fragment) {
        glLinkProgram(effect->program);
        glGetProgramiv(effect->program, GL_LINK_STATUS, &linked);
        if (!linked) {
            char log[TERN_LOG_MESSAGE_SIZE] = "";
            glGetProgramInfoLog(effect->program, sizeof log, NULL, log);
            tern_gl_glsl_explain_link(&errors, log, effect->label, effect->vertex, effect->fragment);
        }
    }
    if (!linked) {
        tern_set_error("%s", errors.items);
    }
    tern_array_free(&errors);
    return linked;
}

static bool reflect_inputs(Effect *effect)
{
    VertexInputs *inputs = &effect->inputs;
    memset(inputs, 0, sizeof *inputs);
    GLint count = 0;
    glGetProgramiv(effect->program, GL_ACTIVE_ATTRIBUTES, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[256];
        GLint length = 0;
        GLenum type = 0;
        glGetActiveAttrib(effect->program, i, sizeof name, NULL, &length, &type, name);
        if (strncmp(name, "gl_", 3) == 0) {
            continue;
        }
        TernVertexMeaning meaning = TERN_VERTEX_POSITION;
        uint32_t index = 0;
        if (!tern_gl_parse_input_name(name, &meaning, &index)) {
            return false;
        }
        const UniformType *known = tern_gl_uniform_type(type);
        const int location = glGetAttribLocation(effect->program, name);
        const int columns = known ? known->columns * length : 0;
        if (!known || inputs->count + columns > TERN_MAX_VERTEX_ATTRIBUTES) {
            return tern_set_error("the vertex input `%s` holds doubles, or takes the inputs past %d columns", name,
                                  TERN_MAX_VERTEX_ATTRIBUTES);
        }
        for (int c = 0; c < columns; c++) {
            inputs->items[inputs->count++] = (VertexInput){(uint8_t)(location + c), (uint8_t)meaning,
                                                           (uint8_t)(index + (uint32_t)c), known->scalar != GL_FLOAT};
        }
    }
    effect->inputs_hash = tern_hash_bytes(inputs, sizeof *inputs, 0);
    return true;
}

/// GL 3.3 cannot list outputs, so it is asked about each name in the source. An array counts to the last slot.
static unsigned outputs_named_in(GLuint program, const char *source)
{
    unsigned outputs = 0;
    size_t length = 0, next_length = 0;
    for (const char *at = tern_gl_glsl_token(source, &length); length; at = tern_gl_glsl_token(at + length, &length)) {
        const char next = *tern_gl_glsl_token(at + length, &next_length);
        const bool starts_name = *at == '_' || (*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z');
        char name[256];
        if (!starts_name || next == '(' || length >= sizeof name) {
            continue;
        }
        memcpy(name, at, length);
        name[length] = '\0';
        if (strcmp(name, "gl_FragColor") == 0 || strcmp(name, "gl_FragData") == 0) {
            return ~0u;
        }
        const GLint slot = strncmp(name, "gl_", 3) == 0 ? -1 : glGetFragDataLocation(program, name);
        if (slot >= 0 && slot < TERN_MAX_TARGETS) {
            outputs |= (next == '[' ? ~0u : 1u) << slot;
        }
    }
    return outputs;
}

bool tern_gl_build_effect(TernGfx *gfx, Effect *effect)
{
    effect->program = glCreateProgram();
    if (!link_program(effect)) {
        return false;
    }
    effect->outputs = outputs_named_in(effect->program, effect->fragment) |
                      outputs_named_in(effect->program, effect->prelude ? effect->prelude : "");
    return reflect_inputs(effect) && tern_gl_reflect_uniforms(gfx, effect);
}

void tern_gl_release_effect(TernGfx *gfx, Effect *effect)
{
    if (!effect || !effect->program) {
        return;
    }
    for (size_t i = 0; i < effect->slots.count; i++) {
        Slot *slot = &effect->slots.items[i];
        if (slot->own_buffer && !gfx->lost) {
            glDeleteBuffers(1, &slot->own_buffer);
            memset(gfx->gl.blocks, 0xFF, sizeof gfx->gl.blocks);
        }
        slot->own_buffer = 0;
    }
    if (!gfx->lost) {
        if (gfx->gl.program == effect->program) {
            tern_gl_use_program(gfx, 0);
        }
        glDeleteProgram(effect->program);
    }
    effect->program = 0;
}

void tern_gl_free_effect(TernGfx *gfx, Effect *effect)
{
    if (!effect) {
        return;
    }
    tern_gl_release_effect(gfx, effect);
    for (size_t i = 0; i < effect->slots.count; i++) {
        tern_free(effect->slots.items[i].data);
    }
    tern_array_free(&effect->slots);
    tern_array_free(&effect->resources);
    tern_array_free(&effect->dirty);
    tern_name_map_free(&effect->slot_names);
    tern_free(effect->vertex);
    tern_free(effect->fragment);
    tern_free(effect->prelude);
    tern_free(effect->label);
    tern_free(effect);
}

static bool check_source(const TernGfx *gfx, const char *source, const char *stage)
{
    if (!source) {
        return tern_set_error("it has no %s source", stage);
    }
    if (strnlen(source, MAX_SOURCE_BYTES + 1) > MAX_SOURCE_BYTES) {
        return tern_set_error("its %s source is longer than the limit of %d bytes", stage, MAX_SOURCE_BYTES);
    }
    const int version = tern_gl_glsl_version(source), highest = gfx->capabilities[TERN_CAP_GLSL_VERSION];
    return version <= highest ||
           tern_set_error("its %s source declares #version %d, and this driver stops at %d", stage, version, highest);
}

TernEffect tern_effect_create(TernGfx *gfx, const TernEffectDesc *desc)
{
    const char *label = desc->label ? desc->label : "effect";
    if (require_context(gfx) && check_source(gfx, desc->vertex, "vertex") &&
        check_source(gfx, desc->fragment, "fragment") &&
        (!desc->prelude || check_source(gfx, desc->prelude, "prelude"))) {
        Effect *effect = TERN_NEW(Effect);
        effect->vertex = tern_text_copy(desc->vertex);
        effect->fragment = tern_text_copy(desc->fragment);
        effect->prelude = desc->prelude ? tern_text_copy(desc->prelude) : NULL;
        effect->label = tern_text_copy(label);
        effect->sets_point_size = tern_gl_glsl_sets_point_size(desc->vertex, desc->prelude);
        if (tern_gl_build_effect(gfx, effect)) {
            const TernId id = tern_gl_pool_add(&gfx->effects, effect);
            return (TernEffect){id.index, id.generation};
        }
        tern_gl_free_effect(gfx, effect);
    }
    tern_gl_refuse(gfx, "create the effect \"%s\"", label);
    return (TernEffect){0};
}

void tern_effect_destroy(TernGfx *gfx, TernEffect effect)
{
    tern_gl_enter(gfx);
    tern_gl_free_effect(gfx, pool_get(&gfx->effects, HANDLE_ID(effect)));
    tern_gl_pool_remove(&gfx->effects, HANDLE_ID(effect));
}

bool tern_effect_is_valid(const TernGfx *gfx, TernEffect effect)
{
    return pool_get(&gfx->effects, HANDLE_ID(effect)) != NULL;
}
