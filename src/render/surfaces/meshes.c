// Packs a mesh's arrays into buffers.
#include "models.h"

#include <string.h>

TernTexture tern_table_create(TernGfx *gfx, const TernVec4 *texels, size_t count, const char *name)
{
    const size_t width = TERN_MIN(count, (size_t)TABLE_WIDTH), height = (count + TABLE_WIDTH - 1) / TABLE_WIDTH;
    TernVec4 *rows = memcpy(tern_alloc(width * height * sizeof *rows), texels, count * sizeof *rows);
    const TernTexture table =
        tern_texture_create(gfx, &(TernTextureDesc){(int)width, (int)height, rows, TERN_FORMAT_RGBA32F, .label = name});
    tern_free(rows);
    return table;
}

// A buffer that is replaced gets room to grow.
static bool fill(TernBuffer *buffer, TernGfx *gfx, TernBufferDesc desc)
{
    const size_t room = tern_buffer_size(gfx, *buffer), size = desc.size;
    const void *data = desc.data;
    if (room == 0) {
        *buffer = tern_buffer_create(gfx, &desc);
        return buffer->generation;
    }
    if (room < size) {
        tern_buffer_destroy(gfx, *buffer);
        desc.data = NULL;
        desc.size = size / 8 * 12 + 8;
        *buffer = tern_buffer_create(gfx, &desc);
    }
    return buffer->generation && tern_buffer_write(gfx, *buffer, 0, data, size);
}

typedef struct Column {
    const void *values;
    uint32_t step, width; // In bytes.
    TernVertexMeaning meaning;
    TernVertexFormat format;
    uint32_t index, uses;
} Column;

static bool upload_vertices(Mesh *mesh, TernGfx *gfx, TernArena *scratch, const TernMeshData *data, const char *name)
{
    const uint32_t joints = data->influence_count;
    const Column columns[] = {
        {data->positions, 12, 12, TERN_VERTEX_POSITION, TERN_VERTEX_FLOAT3, 0, 0},
        {data->normals, 12, 12, TERN_VERTEX_NORMAL, TERN_VERTEX_FLOAT3, 0, USES_NORMALS},
        {data->tangents, 16, 16, TERN_VERTEX_TANGENT, TERN_VERTEX_FLOAT4, 0, USES_TANGENTS},
        {data->uvs[0], 8, 8, TERN_VERTEX_UV, TERN_VERTEX_FLOAT2, 0, USES_UV0},
        {data->uvs[1], 8, 8, TERN_VERTEX_UV, TERN_VERTEX_FLOAT2, 1, USES_UV1},
        {data->colors, 16, 16, TERN_VERTEX_COLOR, TERN_VERTEX_FLOAT4, 0, USES_COLORS},
        {joints ? data->joints : NULL, joints * 2, 8, TERN_VERTEX_JOINTS, TERN_VERTEX_USHORT4, 0, 0},
        {joints ? data->joint_weights : NULL, joints * 4, 16, TERN_VERTEX_WEIGHTS, TERN_VERTEX_FLOAT4, 0, 0},
        {joints > 4 ? data->joints + 4 : NULL, 16, 8, TERN_VERTEX_JOINTS, TERN_VERTEX_USHORT4, 1, 0},
        {joints > 4 ? data->joint_weights + 4 : NULL, 32, 16, TERN_VERTEX_WEIGHTS, TERN_VERTEX_FLOAT4, 1, 0},
    };
    mesh->layout = (TernVertexLayout){0};
    mesh->uses = 0;
    for (size_t c = 0; c < TERN_COUNT(columns); c++) {
        mesh->layout.stride += columns[c].values ? columns[c].width : 0;
    }
    const size_t stride = mesh->layout.stride, size = stride * data->vertex_count;
    char *bytes = tern_arena_alloc(scratch, size, 4);
    TernVertexAttribute *attribute = mesh->layout.attributes;
    uint32_t offset = 0;
    for (const Column *column = columns; column < columns + TERN_COUNT(columns); column++) {
        if (!column->values) {
            continue;
        }
        for (size_t v = 0; v < data->vertex_count; v++) {
            memcpy(bytes + v * stride + offset, (const char *)column->values + v * column->step, column->width);
        }
        *attribute++ = (TernVertexAttribute){column->meaning, column->format, offset, column->index};
        mesh->uses |= column->uses;
        offset += column->width;
    }
    return fill(&mesh->vertices, gfx, (TernBufferDesc){.data = bytes, .size = size, .label = name});
}

static bool upload_indices(Mesh *mesh, TernGfx *gfx, TernArena *scratch, const TernMeshData *data, const char *name)
{
    TernBufferDesc desc = {data->indices, (size_t)data->index_count * 4, TERN_BUFFER_INDEX32, false, name};
    if (data->vertex_count <= UINT16_MAX && mesh->index_kind != TERN_BUFFER_INDEX32) {
        uint16_t *narrow = TERN_ARENA_NEW(scratch, uint16_t, data->index_count);
        for (size_t i = 0; i < data->index_count; i++) {
            narrow[i] = (uint16_t)data->indices[i];
        }
        desc = (TernBufferDesc){narrow, (size_t)data->index_count * 2, TERN_BUFFER_INDEX16, false, name};
    }
    if (desc.kind != mesh->index_kind) {
        tern_buffer_destroy(gfx, mesh->indices);
        mesh->index_kind = desc.kind;
    }
    return fill(&mesh->indices, gfx, desc);
}

static bool upload_morphs(Mesh *mesh, TernGfx *gfx, TernArena *scratch, const TernMeshData *data, const char *name)
{
    size_t depth = 1;
    for (size_t m = 0; m < data->morph_count; m++) {
        depth = data->morphs[m].tangents ? 3 : TERN_MAX(depth, (size_t)(data->morphs[m].normals ? 2 : 1));
    }
    const size_t count = depth * data->vertex_count * data->morph_count;
    TernVec4 *texels = TERN_ARENA_NEW(scratch, TernVec4, count), *next = texels;
    for (size_t m = 0; m < data->morph_count; m++) {
        const TernVec3 *const shifts[] = {data->morphs[m].positions, data->morphs[m].normals, data->morphs[m].tangents};
        for (size_t i = 0; i < depth * data->vertex_count; i++) {
            const TernVec3 shift = shifts[i % depth] ? shifts[i % depth][i / depth] : tern_vec3(0, 0, 0);
            *next++ = tern_vec4(shift.x, shift.y, shift.z, 0);
        }
    }
    tern_texture_destroy(gfx, mesh->morphs);
    mesh->morphs = tern_table_create(gfx, texels, count, name);
    mesh->morph_shape[0] = (int32_t)data->morph_count;
    mesh->morph_shape[1] = (int32_t)data->vertex_count;
    mesh->morph_shape[2] = (int32_t)depth;
    return mesh->morphs.generation;
}

// The device logs what it refuses.
void tern_mesh_upload(Mesh *mesh, TernGfx *gfx, TernArena *scratch, const TernMeshData *data, const char *name)
{
    const bool uploaded = data->index_count > 0 && upload_vertices(mesh, gfx, scratch, data, name) &&
                          upload_indices(mesh, gfx, scratch, data, name) &&
                          (data->morph_count == 0 || upload_morphs(mesh, gfx, scratch, data, name));
    mesh->topology = data->kind == TERN_MESH_DATA_LINES    ? TERN_TOPOLOGY_LINES
                     : data->kind == TERN_MESH_DATA_POINTS ? TERN_TOPOLOGY_POINTS
                                                           : TERN_TOPOLOGY_TRIANGLES;
    mesh->index_count = uploaded ? data->index_count : 0;
    mesh->current = true;
    tern_arena_reset(scratch);
}

void tern_mesh_free(Mesh *mesh, TernGfx *gfx)
{
    tern_buffer_destroy(gfx, mesh->vertices);
    tern_buffer_destroy(gfx, mesh->indices);
    tern_texture_destroy(gfx, mesh->morphs);
}
