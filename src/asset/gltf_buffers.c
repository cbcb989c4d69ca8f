// The .glb container, buffers and buffer views.
#include "gltf.h"

#include <string.h>

enum {
    GLB_HEADER = 12,
    CHUNK_HEADER = 8,
};

static uint32_t little_u32(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

// Some exporters pad the JSON with zeros, or write a C string's last byte.
static Bytes without_final_zeros(Bytes text)
{
    while (text.size && text.data[text.size - 1] == 0) {
        text.size--;
    }
    return text;
}

static Bytes read_chunks(Gltf *gltf, Bytes file)
{
    Bytes text = {0};
    for (size_t at = GLB_HEADER; file.size - at >= CHUNK_HEADER && !gltf->binary_chunk.data;) {
        const Bytes chunk = {file.data + at + CHUNK_HEADER, little_u32(file.data + at)};
        if (chunk.size > file.size - at - CHUNK_HEADER) {
            tern_json_fail(&gltf->root, "byte %zu: a chunk of %zu bytes runs past the end of the file", at, chunk.size);
            break;
        }
        if (at == GLB_HEADER && memcmp(file.data + at + 4, "JSON", 4) == 0) {
            text = chunk;
        } else if (memcmp(file.data + at + 4, "BIN", 4) == 0) {
            gltf->binary_chunk = chunk;
        }
        at += CHUNK_HEADER + chunk.size;
    }
    text = without_final_zeros(text);
    if (!text.size) {
        tern_json_fail(&gltf->root, "byte %d: the first chunk must hold the JSON", GLB_HEADER);
    }
    return text;
}

Bytes tern_gltf_open_container(Gltf *gltf, Bytes file)
{
    const Json *root = &gltf->root;
    if (file.size == 0) {
        tern_json_fail(root, "the file is empty");
    } else if (file.size > GLTF_MAX_INPUT_BYTES) {
        tern_json_fail(root, "its %zu bytes are more than the limit of %d", file.size, GLTF_MAX_INPUT_BYTES);
    } else if (!tern_refuse_lfs_pointer(file)) {
        tern_json_fail(root, "%s", tern_error());
    } else if (file.size < 4 || memcmp(file.data, "glTF", 4) != 0) {
        size_t at = 0;
        while (at + 1 < file.size && strchr(" \t\r\n\xef\xbb\xbf\xfe\xff", file.data[at])) {
            at++;
        }
        if (file.data[at] != '{') {
            tern_json_fail(root, "byte %zu: not a glTF model, which starts with \"{\" or \"glTF\"", at);
        }
        return without_final_zeros(file);
    } else if (file.size < GLB_HEADER) {
        tern_json_fail(root, "byte %zu: the file is cut off inside its header", file.size);
    } else if (little_u32(file.data + 4) != 2) {
        tern_json_fail(root, "byte 4: .glb version %u is not supported; export it as glTF 2.0",
                       little_u32(file.data + 4));
    } else if (little_u32(file.data + 8) > file.size) {
        tern_json_fail(root, "byte %zu: the file is cut off: its header promises %u bytes", file.size,
                       little_u32(file.data + 8));
    } else {
        return read_chunks(gltf, (Bytes){file.data, TERN_MAX(little_u32(file.data + 8), GLB_HEADER)});
    }
    return (Bytes){0};
}

static Bytes read_buffer(Gltf *gltf, const Json *buffer)
{
    const Json length = tern_json_need(buffer, "byteLength"), uri = tern_json_member(buffer, "uri");
    const uint32_t size = tern_json_uint(length, 0, GLTF_MAX_INPUT_BYTES, 0);
    Bytes bytes = gltf->binary_chunk;
    const char *source = "the binary chunk";
    if (!uri.value && (buffer->index != 0 || !bytes.data)) {
        tern_json_fail(&uri, "is missing, and no binary chunk takes its place");
    } else if (uri.value && tern_gltf_read_uri(gltf, &uri, &bytes, &source) != URI_READ) {
        tern_json_fail(&uri, "%s", tern_error());
    } else if (!tern_refuse_lfs_pointer(bytes)) {
        tern_json_fail(&uri, "%s: %s", source ? source : "the data URI", tern_error());
    } else if (bytes.size < size) {
        tern_json_fail(&length, "%s is cut off: it has %zu of %u bytes", source ? source : "the data URI", bytes.size,
                       size);
    }
    return (Bytes){bytes.data, size};
}

static BufferView read_view(const Gltf *gltf, const Json *view)
{
    const int32_t index = tern_json_index(tern_json_need(view, "buffer"), gltf->buffer_count, "buffer");
    const size_t offset = tern_json_uint(tern_json_member(view, "byteOffset"), 0, GLTF_MAX_INPUT_BYTES, 0);
    const size_t size = tern_json_uint(tern_json_need(view, "byteLength"), 0, GLTF_MAX_INPUT_BYTES, 0);
    const uint32_t stride = tern_json_uint(tern_json_member(view, "byteStride"), 0, 252, 0);
    if (!gltf_ok(gltf)) {
        return (BufferView){0};
    }
    const Bytes buffer = gltf->buffers[index];
    if (offset + size > buffer.size) {
        tern_json_fail(view, "it ends at byte %zu, past the %zu bytes of buffer %d", offset + size, buffer.size, index);
        return (BufferView){0};
    }
    return (BufferView){{buffer.data + offset, size}, stride};
}

void tern_gltf_read_buffers(Gltf *gltf)
{
    const Json buffers = tern_json_member(&gltf->root, "buffers");
    tern_json_length(&buffers, GLTF_MAX_FILES);
    gltf->buffers = tern_gltf_table(gltf, &gltf->scratch, &buffers, sizeof(Bytes), &gltf->buffer_count);
    for (uint32_t i = 0; i < gltf->buffer_count && gltf_ok(gltf); i++) {
        const Json buffer = tern_json_item(&buffers, i);
        gltf->buffers[i] = read_buffer(gltf, &buffer);
    }
    const Json views = tern_json_member(&gltf->root, "bufferViews");
    gltf->views = tern_gltf_table(gltf, &gltf->scratch, &views, sizeof(BufferView), &gltf->view_count);
    for (uint32_t i = 0; i < gltf->view_count && gltf_ok(gltf); i++) {
        const Json view = tern_json_item(&views, i);
        gltf->views[i] = read_view(gltf, &view);
    }
}

const BufferView *tern_gltf_view(const Gltf *gltf, Json reference)
{
    const int32_t index = tern_json_index(reference, gltf->view_count, "buffer view");
    return index >= 0 ? &gltf->views[index] : NULL;
}
