#include "builder.h"

#include "model_check.h"

#include <inttypes.h>
#include <stdlib.h>

static void append_bytes(TernText *text, const void *bytes, size_t size)
{
    const size_t start = text->count;
    tern_array_resize(text, start + size);
    if (size) {
        memcpy(text->items + start, bytes, size);
    }
}

int add_view(Builder *b, const void *data, size_t size, int stride)
{
    tern_text_append(&b->views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu", b->view_count ? "," : "",
                     b->bin.count, size);
    if (stride) {
        tern_text_append(&b->views, ",'byteStride':%d", stride);
    }
    tern_text_append(&b->views, "}");
    append_bytes(&b->bin, data, size);
    append_bytes(&b->bin, "\0\0\0", -size % 4);
    return b->view_count++;
}

int add_accessor(Builder *b, const char *members)
{
    tern_text_append(&b->accessors, "%s{%s}", b->accessor_count ? "," : "", members);
    return b->accessor_count++;
}

int add_array(Builder *b, const char *type, int component, const void *data, size_t size)
{
    const size_t side = type[0] == 'S' ? 1 : (size_t)(type[3] - '0');
    const size_t element = (type[0] == 'M' ? side * side : side) * (component <= U8 ? 1 : component <= U16 ? 2 : 4);
    char *members = tern_text_format("'bufferView':%d,'componentType':%d,'count':%zu,'type':'%s'",
                                     add_view(b, data, size, 0), component, size / element, type);
    const int index = add_accessor(b, members);
    tern_free(members);
    return index;
}

Builder triangle_builder(void)
{
    Builder b = {0};
    ADD_FLOATS(&b, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    return b;
}

static void append_base64(TernText *text, const TernText *bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes->count; at += 3) {
        uint8_t in[3] = {0};
        const size_t size = TERN_MIN(bytes->count - at, 3);
        memcpy(in, bytes->items + at, size);
        const uint32_t bits = (uint32_t)in[0] << 16 | (uint32_t)in[1] << 8 | in[2];
        for (size_t i = 0; i < 4; i++) {
            tern_text_append(text, "%c", i <= size ? digits[bits >> (18 - 6 * i) & 63] : '=');
        }
    }
}

static TernText write_json(const Builder *b, const char *body, const char *uri)
{
    TernText text = {0};
    tern_text_append(&text, "{'asset':{'version':'2.0'}");
    if (b->view_count) {
        tern_text_append(&text, ",\n'buffers':[{'byteLength':%zu", b->bin.count);
        if (uri) {
            tern_text_append(&text, ",'uri':'%s", uri);
            if (uri[strlen(uri) - 1] == ',') {
                append_base64(&text, &b->bin);
            }
        }
        tern_text_append(&text, "%s}],\n'bufferViews':[%s]", uri ? "'" : "", b->views.items);
    }
    if (b->accessor_count) {
        tern_text_append(&text, ",\n'accessors':[%s]", b->accessors.items);
    }
    tern_text_append(&text, "%s%s}", *body ? ",\n" : "", body);
    for (char *quote = text.items; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    return text;
}

static void use_up(Builder *b)
{
    tern_array_free(&b->bin);
    tern_array_free(&b->views);
    tern_array_free(&b->accessors);
    *b = (Builder){0};
}

TernText build_gltf(Builder *b, const char *body, const char *uri)
{
    const TernText text = write_json(b, body, uri);
    keep_seed(text.items, text.count);
    use_up(b);
    return text;
}

TernText build_glb(Builder *b, const char *body)
{
    TernText json = write_json(b, body, NULL), file = {0};
    append_bytes(&json, "   ", -json.count % 4);
    const uint32_t head[] = {0x46546c67, 2, (uint32_t)(28 + json.count + b->bin.count), (uint32_t)json.count,
                             0x4e4f534a};
    append_bytes(&file, head, sizeof head);
    append_bytes(&file, json.items, json.count);
    append_bytes(&file, (const uint32_t[]){(uint32_t)b->bin.count, 0x004e4942}, 8);
    append_bytes(&file, b->bin.items, b->bin.count);
    keep_seed(file.items, file.count);
    tern_array_free(&json);
    use_up(b);
    return file;
}

TernModelData *try_model(Builder *b, const char *body)
{
    TernText text = write_json(b, body, "test.bin");
    const TernEmbeddedFile table[] = {{"test.bin", b->bin.items, b->bin.count}, {0}};
    TernFiles *files = tern_files_create();
    tern_files_mount_embedded(files, "", table);
    TernModelData *model = tern_model_data_parse(files, "test.gltf", text.items, text.count, NULL);
    tern_files_destroy(files);

    // The fuzz target takes what follows a zero byte as "test.bin".
    append_bytes(&text, "", 1);
    append_bytes(&text, b->bin.items, b->bin.count);
    keep_seed(text.items, text.count);
    tern_array_free(&text);
    use_up(b);
    return model;
}

TernModelData *checked(TernModelData *model)
{
    if (!model) {
        fail_msg("%s", tern_error());
        abort();
    }
    check_model(model);
    return model;
}

TernModelData *load_model(Builder *b, const char *body)
{
    return checked(try_model(b, body));
}

void keep_seed(const void *bytes, size_t size)
{
    const char *folder = getenv("TERN_FUZZ_SEEDS");
    if (folder && size < 16384) {
        char *path = tern_text_format("%s/%016" PRIx64, folder, tern_hash_bytes(bytes, size, 0));
        assert_true(tern_file_write(path, bytes, size));
        tern_free(path);
    }
}

void seal_chunk(TernText *file, size_t start, size_t length)
{
    uint8_t *bytes = (uint8_t *)file->items + start + 4;
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 0; bit < 8 * (4 + length); bit++) {
        crc = crc >> 1 ^ ((crc ^ (uint32_t)bytes[bit / 8] >> bit % 8) & 1u ? 0xedb88320u : 0);
    }
    for (size_t i = 0; i < 4; i++) {
        bytes[4 + length + i] = (uint8_t)(~crc >> (24 - 8 * i));
    }
}
