#include "mapping.h"

#include <math.h>

static const GLenum compares[] = {
    [TERN_COMPARE_NEVER] = GL_NEVER,          [TERN_COMPARE_LESS] = GL_LESS,
    [TERN_COMPARE_EQUAL] = GL_EQUAL,          [TERN_COMPARE_LESS_EQUAL] = GL_LEQUAL,
    [TERN_COMPARE_GREATER] = GL_GREATER,      [TERN_COMPARE_NOT_EQUAL] = GL_NOTEQUAL,
    [TERN_COMPARE_GREATER_EQUAL] = GL_GEQUAL, [TERN_COMPARE_ALWAYS] = GL_ALWAYS,
};

static const GLenum factors[] = {
    [TERN_FACTOR_ZERO] = GL_ZERO,
    [TERN_FACTOR_ONE] = GL_ONE,
    [TERN_FACTOR_SOURCE_COLOR] = GL_SRC_COLOR,
    [TERN_FACTOR_ONE_MINUS_SOURCE_COLOR] = GL_ONE_MINUS_SRC_COLOR,
    [TERN_FACTOR_SOURCE_ALPHA] = GL_SRC_ALPHA,
    [TERN_FACTOR_ONE_MINUS_SOURCE_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
    [TERN_FACTOR_DESTINATION_COLOR] = GL_DST_COLOR,
    [TERN_FACTOR_ONE_MINUS_DESTINATION_COLOR] = GL_ONE_MINUS_DST_COLOR,
    [TERN_FACTOR_DESTINATION_ALPHA] = GL_DST_ALPHA,
    [TERN_FACTOR_ONE_MINUS_DESTINATION_ALPHA] = GL_ONE_MINUS_DST_ALPHA,
    [TERN_FACTOR_CONSTANT] = GL_CONSTANT_COLOR,
    [TERN_FACTOR_ONE_MINUS_CONSTANT] = GL_ONE_MINUS_CONSTANT_COLOR,
    [TERN_FACTOR_SOURCE_ALPHA_SATURATE] = GL_SRC_ALPHA_SATURATE,
};

static const GLenum equations[] = {
    [TERN_EQUATION_ADD] = GL_FUNC_ADD,
    [TERN_EQUATION_SUBTRACT] = GL_FUNC_SUBTRACT,
    [TERN_EQUATION_REVERSE_SUBTRACT] = GL_FUNC_REVERSE_SUBTRACT,
    [TERN_EQUATION_MIN] = GL_MIN,
    [TERN_EQUATION_MAX] = GL_MAX,
};

static const TernBlendRule blend_modes[] = {
    [TERN_BLEND_OPAQUE] = {TERN_FACTOR_ONE, TERN_FACTOR_ZERO, TERN_EQUATION_ADD},
    [TERN_BLEND_PREMULTIPLIED] = {TERN_FACTOR_ONE, TERN_FACTOR_ONE_MINUS_SOURCE_ALPHA, TERN_EQUATION_ADD},
    [TERN_BLEND_STRAIGHT] = {TERN_FACTOR_SOURCE_ALPHA, TERN_FACTOR_ONE_MINUS_SOURCE_ALPHA, TERN_EQUATION_ADD},
    [TERN_BLEND_ADDITIVE] = {TERN_FACTOR_SOURCE_ALPHA, TERN_FACTOR_ONE, TERN_EQUATION_ADD},
};

static const GLenum stencil_operations[] = {
    [TERN_STENCIL_KEEP] = GL_KEEP,
    [TERN_STENCIL_ZERO] = GL_ZERO,
    [TERN_STENCIL_REPLACE] = GL_REPLACE,
    [TERN_STENCIL_INCREMENT] = GL_INCR,
    [TERN_STENCIL_DECREMENT] = GL_DECR,
    [TERN_STENCIL_INCREMENT_WRAP] = GL_INCR_WRAP,
    [TERN_STENCIL_DECREMENT_WRAP] = GL_DECR_WRAP,
    [TERN_STENCIL_INVERT] = GL_INVERT,
};

static const GLenum addresses[] = {
    [TERN_ADDRESS_DEFAULT] = GL_CLAMP_TO_EDGE,
    [TERN_ADDRESS_CLAMP] = GL_CLAMP_TO_EDGE,
    [TERN_ADDRESS_REPEAT] = GL_REPEAT,
    [TERN_ADDRESS_MIRROR] = GL_MIRRORED_REPEAT,
};

static bool in_enum(unsigned value, size_t count, const char *type)
{
    return value < count || tern_set_error("%d is not a %s", (int)value, type);
}

static bool look_up(const GLenum *table, size_t count, unsigned value, const char *type, GLenum *out)
{
    if (!in_enum(value, count, type)) {
        return false;
    }
    *out = table[value];
    return true;
}

#define LOOK_UP(table, value, type, out) look_up((table), TERN_COUNT(table), (value), (type), (out))

static unsigned either(unsigned value, unsigned fallback)
{
    return value ? value : fallback;
}

static bool map_blend(const TernBlendState *blend, GlDrawState *out)
{
    if (!in_enum(blend->mode, TERN_COUNT(blend_modes), "TernBlendMode")) {
        return false;
    }
    const TernBlendRule mode = blend_modes[blend->mode], rules[] = {blend->color, blend->alpha};
    for (size_t i = 0; i < 2; i++) {
        GLenum *pair = &out->factors[2 * i];
        if (!LOOK_UP(factors, either(rules[i].source, mode.source), "TernBlendFactor", &pair[0]) ||
            !LOOK_UP(factors, either(rules[i].destination, mode.destination), "TernBlendFactor", &pair[1]) ||
            !LOOK_UP(equations, rules[i].equation, "TernBlendEquation", &out->equations[i])) {
            return false;
        }
        out->blend |= pair[0] != GL_ONE || pair[1] != GL_ZERO || out->equations[i] != GL_FUNC_ADD;
    }
    out->constant[0] = blend->constant.r;
    out->constant[1] = blend->constant.g;
    out->constant[2] = blend->constant.b;
    out->constant[3] = blend->constant.a;
    for (int i = 0; i < TERN_MAX_TARGETS; i++) {
        out->channels[i] = ~(GLuint)blend->locked_channels[i] & TERN_CHANNEL_ALL;
    }
    out->sample_mask = blend->locked_samples != 0;
    out->samples = ~blend->locked_samples;
    out->alpha_to_coverage = blend->alpha_to_coverage;
    return true;
}

static bool map_stencil(const TernStencilState *stencil, GlDrawState *out)
{
    const TernStencilFace faces[] = {stencil->front, stencil->two_sided ? stencil->back : stencil->front};
    for (int i = 0; i < 2; i++) {
        const TernStencilFace face = faces[i];
        GlStencilFace *gl = &out->stencil[i];
        if (!LOOK_UP(compares, either(face.compare, TERN_COMPARE_ALWAYS), "TernCompare", &gl->function[0]) ||
            !LOOK_UP(stencil_operations, face.fail, "TernStencilOp", &gl->operation[0]) ||
            !LOOK_UP(stencil_operations, face.depth_fail, "TernStencilOp", &gl->operation[1]) ||
            !LOOK_UP(stencil_operations, face.pass, "TernStencilOp", &gl->operation[2])) {
            return false;
        }
        gl->function[1] = stencil->reference;
        gl->function[2] = (uint8_t)~stencil->ignored_bits;
        out->stencil_test |= gl->function[0] != GL_ALWAYS || face.depth_fail || face.pass;
    }
    out->stencil_write = (uint8_t)~stencil->locked_bits;
    return true;
}

bool tern_gl_map_draw_state(const TernDrawState *state, GlDrawState *out)
{
    const TernRasterState *raster = &state->raster;
    *out = (GlDrawState){
        .depth_test = state->depth.mode != TERN_DEPTH_OFF,
        .depth_write = state->depth.mode == TERN_DEPTH_TEST_AND_WRITE,
        .cull = raster->cull != TERN_CULL_NONE,
        .cull_face = raster->cull == TERN_CULL_FRONT ? GL_FRONT : GL_BACK,
        // Every picture is drawn upside down in GL's terms, which reverses the winding.
        .front_face = raster->clockwise ? GL_CCW : GL_CW,
        .polygon_mode = raster->wireframe ? GL_LINE : GL_FILL,
        .polygon_offset = raster->depth_bias != 0.0f || raster->slope_depth_bias != 0.0f,
        .offset = {raster->slope_depth_bias, raster->depth_bias},
        .depth_clamp = raster->depth_clamp,
    };
    return in_enum(state->depth.mode, TERN_DEPTH_OFF + 1, "TernDepthMode") &&
           in_enum(raster->cull, TERN_CULL_NONE + 1, "TernCull") &&
           LOOK_UP(compares, either(state->depth.compare, TERN_COMPARE_LESS_EQUAL), "TernCompare",
                   &out->depth_function) &&
           map_blend(&state->blend, out) && map_stencil(&state->stencil, out);
}

bool tern_gl_map_sampler(const TernSamplerState *state, bool shadow, GlSamplerState *out)
{
    const TernTextureFilter given[] = {state->min_filter, state->mag_filter, state->mip_filter};
    const TernTextureAddress axes[] = {state->address_u, state->address_v, state->address_w};
    bool point[3];
    *out = (GlSamplerState){0};
    for (int i = 0; i < 3; i++) {
        const unsigned filter = either(given[i], state->filter);
        if (!in_enum(filter, TERN_TEXTURE_FILTER_NEAREST + 1, "TernTextureFilter") ||
            !LOOK_UP(addresses, either(axes[i], state->address), "TernTextureAddress", &out->address[i])) {
            return false;
        }
        point[i] = filter == TERN_TEXTURE_FILTER_NEAREST;
    }
    if (state->anisotropy < 0 || state->first_level < 0 || state->level_count < 0 || !isfinite(state->lod_bias)) {
        return tern_set_error("a sampler's anisotropy and levels must not be negative, and its bias must be finite");
    }
    static const GLenum min_filters[2][2] = {{GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_NEAREST},
                                             {GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_NEAREST}};
    out->min_filter = min_filters[point[0]][point[2]];
    out->mag_filter = point[1] ? GL_NEAREST : GL_LINEAR;
    out->anisotropy = (float)TERN_MAX(state->anisotropy, 1);
    out->min_lod = state->first_level ? (float)state->first_level : -1000.0f;
    // A limit of exactly 0 would count every pixel as magnified, and so switch the min filter off.
    const float last = (float)state->first_level + (float)state->level_count - 1.0f;
    out->max_lod = state->level_count ? tern_max(last, 1.0f / 512.0f) : 1000.0f;
    out->lod_bias = state->lod_bias;
    return !shadow || LOOK_UP(compares, either(state->compare, TERN_COMPARE_LESS_EQUAL), "TernCompare", &out->compare);
}

bool tern_gl_map_topology(TernTopology topology, GLenum *out)
{
    static const GLenum modes[] = {
        [TERN_TOPOLOGY_TRIANGLES] = GL_TRIANGLES, [TERN_TOPOLOGY_TRIANGLE_STRIP] = GL_TRIANGLE_STRIP,
        [TERN_TOPOLOGY_LINES] = GL_LINES,         [TERN_TOPOLOGY_LINE_STRIP] = GL_LINE_STRIP,
        [TERN_TOPOLOGY_POINTS] = GL_POINTS,
    };
    return LOOK_UP(modes, topology, "TernTopology", out);
}

uint32_t tern_gl_primitive_count(TernTopology topology, uint32_t vertices)
{
    switch (topology) {
    case TERN_TOPOLOGY_TRIANGLES:
        return vertices / 3;
    case TERN_TOPOLOGY_TRIANGLE_STRIP:
        return vertices > 2 ? vertices - 2 : 0;
    case TERN_TOPOLOGY_LINES:
        return vertices / 2;
    case TERN_TOPOLOGY_LINE_STRIP:
        return vertices > 1 ? vertices - 1 : 0;
    case TERN_TOPOLOGY_POINTS:
        break;
    }
    return vertices;
}

GLenum tern_gl_texture_target(TernTextureKind kind)
{
    static const GLenum targets[] = {
        [TERN_TEXTURE_2D] = GL_TEXTURE_2D,
        [TERN_TEXTURE_ARRAY] = GL_TEXTURE_2D_ARRAY,
        [TERN_TEXTURE_CUBE] = GL_TEXTURE_CUBE_MAP,
        [TERN_TEXTURE_3D] = GL_TEXTURE_3D,
    };
    return targets[kind];
}

GLenum tern_gl_depth_buffer_format(TernDepthBuffer depth_buffer)
{
    static const GLenum formats[] = {
        [TERN_DEPTH_BUFFER_16] = GL_DEPTH_COMPONENT16,
        [TERN_DEPTH_BUFFER_24] = GL_DEPTH_COMPONENT24,
        [TERN_DEPTH_BUFFER_24_STENCIL] = GL_DEPTH24_STENCIL8,
        [TERN_DEPTH_BUFFER_32F] = GL_DEPTH_COMPONENT32F,
    };
    return formats[depth_buffer];
}

#define VALUE(type, scalar, name, columns, rows)                            \
    {                                                                       \
        (type), (scalar), (name), (columns), (rows), false, TERN_TEXTURE_2D \
    }
#define SAMPLER(type, name, shadow, kind)               \
    {                                                   \
        (type), GL_NONE, (name), 0, 0, (shadow), (kind) \
    }

static const UniformType uniform_types[] = {
    VALUE(GL_FLOAT, GL_FLOAT, "float", 1, 1),
    VALUE(GL_FLOAT_VEC2, GL_FLOAT, "vec2", 1, 2),
    VALUE(GL_FLOAT_VEC3, GL_FLOAT, "vec3", 1, 3),
    VALUE(GL_FLOAT_VEC4, GL_FLOAT, "vec4", 1, 4),
    VALUE(GL_INT, GL_INT, "int", 1, 1),
    VALUE(GL_INT_VEC2, GL_INT, "ivec2", 1, 2),
    VALUE(GL_INT_VEC3, GL_INT, "ivec3", 1, 3),
    VALUE(GL_INT_VEC4, GL_INT, "ivec4", 1, 4),
    VALUE(GL_UNSIGNED_INT, GL_UNSIGNED_INT, "uint", 1, 1),
    VALUE(GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT, "uvec2", 1, 2),
    VALUE(GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT, "uvec3", 1, 3),
    VALUE(GL_UNSIGNED_INT_VEC4, GL_UNSIGNED_INT, "uvec4", 1, 4),
    VALUE(GL_BOOL, GL_INT, "bool", 1, 1),
    VALUE(GL_BOOL_VEC2, GL_INT, "bvec2", 1, 2),
    VALUE(GL_BOOL_VEC3, GL_INT, "bvec3", 1, 3),
    VALUE(GL_BOOL_VEC4, GL_INT, "bvec4", 1, 4),
    VALUE(GL_FLOAT_MAT2, GL_FLOAT, "mat2", 2, 2),
    VALUE(GL_FLOAT_MAT2x3, GL_FLOAT, "mat2x3", 2, 3),
    VALUE(GL_FLOAT_MAT2x4, GL_FLOAT, "mat2x4", 2, 4),
    VALUE(GL_FLOAT_MAT3x2, GL_FLOAT, "mat3x2", 3, 2),
    VALUE(GL_FLOAT_MAT3, GL_FLOAT, "mat3", 3, 3),
    VALUE(GL_FLOAT_MAT3x4, GL_FLOAT, "mat3x4", 3, 4),
    VALUE(GL_FLOAT_MAT4x2, GL_FLOAT, "mat4x2", 4, 2),
    VALUE(GL_FLOAT_MAT4x3, GL_FLOAT, "mat4x3", 4, 3),
    VALUE(GL_FLOAT_MAT4, GL_FLOAT, "mat4", 4, 4),
    SAMPLER(GL_SAMPLER_2D, "sampler2D", false, TERN_TEXTURE_2D),
    SAMPLER(GL_SAMPLER_2D_SHADOW, "sampler2DShadow", true, TERN_TEXTURE_2D),
    SAMPLER(GL_SAMPLER_2D_ARRAY, "sampler2DArray", false, TERN_TEXTURE_ARRAY),
    SAMPLER(GL_SAMPLER_2D_ARRAY_SHADOW, "sampler2DArrayShadow", true, TERN_TEXTURE_ARRAY),
    SAMPLER(GL_SAMPLER_CUBE, "samplerCube", false, TERN_TEXTURE_CUBE),
    SAMPLER(GL_SAMPLER_CUBE_SHADOW, "samplerCubeShadow", true, TERN_TEXTURE_CUBE),
    SAMPLER(GL_SAMPLER_3D, "sampler3D", false, TERN_TEXTURE_3D),
};

const UniformType *tern_gl_uniform_type(GLenum type)
{
    for (size_t i = 0; i < TERN_COUNT(uniform_types); i++) {
        if (uniform_types[i].type == type) {
            return &uniform_types[i];
        }
    }
    return NULL;
}
