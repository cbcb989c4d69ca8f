#include "layout.h"

#include <string.h>

enum {
    MAX_STRIDE = 2048,
    MAX_INDEX = 15,
};

static const char *const meanings[] = {
    [TERN_VERTEX_POSITION] = "position",
    [TERN_VERTEX_NORMAL] = "normal",
    [TERN_VERTEX_TANGENT] = "tangent",
    [TERN_VERTEX_BINORMAL] = "binormal",
    [TERN_VERTEX_UV] = "uv",
    [TERN_VERTEX_COLOR] = "color",
    [TERN_VERTEX_JOINTS] = "joints",
    [TERN_VERTEX_WEIGHTS] = "weights",
    [TERN_VERTEX_TRANSFORM] = "transform",
    [TERN_VERTEX_DEPTH] = "depth",
    [TERN_VERTEX_FOG] = "fog",
    [TERN_VERTEX_POINT_SIZE] = "point_size",
    [TERN_VERTEX_SAMPLE] = "sample",
    [TERN_VERTEX_TESSELLATE_FACTOR] = "tessellate_factor",
    [TERN_VERTEX_CUSTOM] = "custom",
};
_Static_assert(TERN_COUNT(meanings) == TERN_VERTEX_MEANING_COUNT, "every meaning needs a name");

static const struct {
    GLenum type;
    uint8_t components, bytes;
    bool normalized, integer;
} formats[] = {
    [TERN_VERTEX_FLOAT] = {GL_FLOAT, 1, 4, false, false},
    [TERN_VERTEX_FLOAT2] = {GL_FLOAT, 2, 8, false, false},
    [TERN_VERTEX_FLOAT3] = {GL_FLOAT, 3, 12, false, false},
    [TERN_VERTEX_FLOAT4] = {GL_FLOAT, 4, 16, false, false},
    [TERN_VERTEX_HALF2] = {GL_HALF_FLOAT, 2, 4, false, false},
    [TERN_VERTEX_HALF4] = {GL_HALF_FLOAT, 4, 8, false, false},
    [TERN_VERTEX_UBYTE4_NORM] = {GL_UNSIGNED_BYTE, 4, 4, true, false},
    [TERN_VERTEX_BYTE4_NORM] = {GL_BYTE, 4, 4, true, false},
    [TERN_VERTEX_SHORT2_NORM] = {GL_SHORT, 2, 4, true, false},
    [TERN_VERTEX_SHORT4_NORM] = {GL_SHORT, 4, 8, true, false},
    [TERN_VERTEX_USHORT2_NORM] = {GL_UNSIGNED_SHORT, 2, 4, true, false},
    [TERN_VERTEX_USHORT4_NORM] = {GL_UNSIGNED_SHORT, 4, 8, true, false},
    [TERN_VERTEX_UBYTE4] = {GL_UNSIGNED_BYTE, 4, 4, false, true},
    [TERN_VERTEX_SHORT2] = {GL_SHORT, 2, 4, false, true},
    [TERN_VERTEX_SHORT4] = {GL_SHORT, 4, 8, false, true},
    [TERN_VERTEX_USHORT4] = {GL_UNSIGNED_SHORT, 4, 8, false, true},
    [TERN_VERTEX_UINT] = {GL_UNSIGNED_INT, 1, 4, false, true},
    [TERN_VERTEX_UINT4] = {GL_UNSIGNED_INT, 4, 16, false, true},
};
_Static_assert(TERN_COUNT(formats) == TERN_VERTEX_FORMAT_COUNT, "every vertex format needs a row");

static bool parse_index(const char *text, uint32_t *index)
{
    for (*index = 0; *text >= '0' && *text <= '9' && *index <= MAX_INDEX; text++) {
        *index = *index * 10 + (uint32_t)(*text - '0');
    }
    return *index <= MAX_INDEX && (*text == '\0' || strcmp(text, "[0]") == 0);
}

bool tern_gl_parse_input_name(const char *name, TernVertexMeaning *meaning, uint32_t *index)
{
    for (size_t i = 0; strncmp(name, "a_", 2) == 0 && i < TERN_COUNT(meanings); i++) {
        const size_t length = strlen(meanings[i]);
        if (strncmp(name + 2, meanings[i], length) == 0 && parse_index(name + 2 + length, index)) {
            *meaning = (TernVertexMeaning)i;
            return true;
        }
    }
    return tern_set_error("the vertex input `%s` names no meaning; call it a_position, a_normal, a_tangent, a_uv, "
                          "a_color, a_custom or after another TernVertexMeaning, with an optional index up to %d",
                          name, MAX_INDEX);
}

static int attribute_count(const TernVertexLayout *layout)
{
    int count = 0;
    while (count < TERN_MAX_VERTEX_ATTRIBUTES && layout->attributes[count].format) {
        count++;
    }
    return count;
}

int tern_gl_stream_count(const TernVertexStream *streams)
{
    int count = 0;
    while (count < TERN_MAX_VERTEX_STREAMS && streams[count].layout) {
        count++;
    }
    return count;
}

uint64_t tern_gl_layout_hash(const TernVertexLayout *layout)
{
    return tern_hash_bytes(layout->attributes, (size_t)attribute_count(layout) * sizeof(TernVertexAttribute),
                           layout->stride);
}

const TernVertexAttribute *tern_gl_find_attribute(const TernVertexStream *streams, TernVertexMeaning meaning,
                                                  uint32_t index, int *stream)
{
    for (int s = 0; s < TERN_MAX_VERTEX_STREAMS && streams[s].layout; s++) {
        const TernVertexAttribute *attributes = streams[s].layout->attributes;
        for (int a = 0; a < TERN_MAX_VERTEX_ATTRIBUTES && attributes[a].format; a++) {
            if (attributes[a].meaning == meaning && attributes[a].index == index) {
                if (stream) {
                    *stream = s;
                }
                return &attributes[a];
            }
        }
    }
    return NULL;
}

static bool check_layout(const TernVertexStream *streams, int stream)
{
    const TernVertexLayout *layout = streams[stream].layout;
    if (layout->stride == 0 || layout->stride > MAX_STRIDE || layout->stride % VERTEX_ALIGNMENT != 0) {
        return tern_set_error("stream %d has a stride of %u; it must be a multiple of 4, from 4 to %d", stream,
                              layout->stride, MAX_STRIDE);
    }
    for (int i = 0, count = attribute_count(layout); i < count; i++) {
        const TernVertexAttribute *a = &layout->attributes[i];
        if ((unsigned)a->meaning >= TERN_VERTEX_MEANING_COUNT || (unsigned)a->format >= TERN_VERTEX_FORMAT_COUNT ||
            a->index > MAX_INDEX) {
            return tern_set_error("attribute %d of stream %d has an unknown meaning or format, or an index above %d", i,
                                  stream, MAX_INDEX);
        }
        if (a->offset % VERTEX_ALIGNMENT != 0) {
            return tern_set_error("%s %u of stream %d is at offset %u, which is no multiple of 4", meanings[a->meaning],
                                  a->index, stream, a->offset);
        }
        if ((uint64_t)a->offset + formats[a->format].bytes > layout->stride) {
            return tern_set_error("%s %u of stream %d takes %d bytes at offset %u, past the stride of %u",
                                  meanings[a->meaning], a->index, stream, formats[a->format].bytes, a->offset,
                                  layout->stride);
        }
        if (tern_gl_find_attribute(streams, a->meaning, a->index, NULL) != a) {
            return tern_set_error("stream %d repeats %s %u; give each attribute of one meaning its own index", stream,
                                  meanings[a->meaning], a->index);
        }
    }
    return true;
}

bool tern_gl_plan_vertices(const VertexInputs *inputs, const TernVertexStream *streams, VertexPlan *plan)
{
    *plan = (VertexPlan){.count = inputs->count};
    for (int s = 0, count = tern_gl_stream_count(streams); s < count; s++) {
        for (int earlier = 0; earlier < s; earlier++) {
            if (streams[earlier].layout == streams[s].layout && attribute_count(streams[s].layout) > 0) {
                return tern_set_error("stream %d repeats the layout of stream %d", s, earlier);
            }
        }
        if (!check_layout(streams, s)) {
            return false;
        }
    }
    for (int i = 0; i < inputs->count; i++) {
        const VertexInput input = inputs->items[i];
        int stream = 0;
        const TernVertexAttribute *found =
            tern_gl_find_attribute(streams, (TernVertexMeaning)input.meaning, input.index, &stream);
        if (!found) {
            return tern_set_error("the effect reads %s %d, which no stream's layout has", meanings[input.meaning],
                                  input.index);
        }
        if (input.integer && !formats[found->format].integer) {
            return tern_set_error("the effect reads %s %d as integers, but its format in stream %d holds none",
                                  meanings[input.meaning], input.index, stream);
        }
        plan->bindings[i] = (VertexBinding){
            .location = input.location,
            .stream = stream,
            .offset = found->offset,
            .components = formats[found->format].components,
            .type = formats[found->format].type,
            .normalized = formats[found->format].normalized,
            .integer = input.integer,
        };
        plan->extents[stream] = TERN_MAX(plan->extents[stream], found->offset + formats[found->format].bytes);
    }
    return true;
}
