// The bytes behind a URI: a data URI's own, or those of a file beside the model.
#include "gltf.h"

#include <string.h>

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

static int hex_digit(char c)
{
    if (c >= '0' && c <= '9') {
        return c - '0';
    }
    return (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F') ? (c & 7) + 9 : -1;
}

// Works in place and returns the length. A `%` that starts no escape stands for itself.
static size_t decode_percents(char *text)
{
    size_t length = 0;
    for (const char *at = text; *at;) {
        const bool escape = at[0] == '%' && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0;
        text[length++] = escape ? (char)(hex_digit(at[1]) * 16 + hex_digit(at[2])) : at[0];
        at += escape ? 3 : 1;
    }
    text[length] = '\0';
    return length;
}

// Works in place. Takes both alphabets, line breaks, and padding or none.
static bool decode_base64(uint8_t *text, size_t *size)
{
    static const char alphabet[] = LETTERS "0123456789+/";
    uint8_t codes[256] = {['-'] = 63, ['_'] = 64}; // A digit's value plus one.
    for (uint8_t i = 0; i < 64; i++) {
        codes[(uint8_t)alphabet[i]] = (uint8_t)(i + 1);
    }
    size_t length = 0;
    uint32_t bits = 0, bit_count = 0;
    bool padded = false;
    for (size_t at = 0; at < *size; at++) {
        const uint8_t c = text[at];
        if (codes[c] && !padded) {
            bits = (bits & 0xffu) << 6 | (codes[c] - 1u);
            bit_count += 6;
        } else if (c == '=') {
            padded = true;
        } else if (c != ' ' && c != '\n' && c != '\r' && c != '\t') {
            return tern_set_error("the data URI is not base64 at character %zu of its data", at + 1);
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            text[length++] = (uint8_t)(bits >> bit_count);
        }
    }
    *size = length;
    return true;
}

// `word` is in small letters.
static bool starts_with_word(const char *text, const char *word)
{
    while (*word && (*text >= 'A' && *text <= 'Z' ? *text + ('a' - 'A') : *text) == *word) {
        text++;
        word++;
    }
    return !*word;
}

static bool read_data_uri(Gltf *gltf, const char *uri, Bytes *bytes)
{
    const char *comma = strchr(uri, ',');
    if (!comma) {
        return tern_set_error("the data URI has no comma before its data");
    }
    char *data = tern_pool_adopt(&gltf->scratch, tern_text_copy(comma + 1));
    *bytes = (Bytes){(const uint8_t *)data, strchr(data, '%') ? decode_percents(data) : strlen(data)};
    const bool base64 = comma - uri >= 7 && starts_with_word(comma - 7, ";base64");
    return !base64 || decode_base64((uint8_t *)data, &bytes->size);
}

// Null, with the cause in tern_error(), if the URI names no file that exists.
static const char *find_file(Gltf *gltf, const char *uri, TernFileInfo *info)
{
    char *name = tern_pool_adopt(&gltf->scratch, tern_text_copy(uri));
    const size_t length = decode_percents(name);
    if (length == 0 || length != strlen(name)) {
        tern_set_error("\"%.200s\" is not a file name", uri);
        return NULL;
    }
    const size_t scheme = strspn(uri, LETTERS);
    if (tern_path_is_absolute(name) || (scheme && strncmp(uri + scheme, ":/", 2) == 0)) {
        tern_set_error("\"%.200s\" is not a path relative to the model", uri);
        return NULL;
    }
    const char *path = tern_pool_adopt(&gltf->scratch, tern_path_join(gltf->folder, name));
    // Some exporters escape nothing, so "50%25.png" may be the file's very name.
    if (strcmp(name, uri) != 0 && !tern_files_find(gltf->files, path, NULL)) {
        const char *literal = tern_pool_adopt(&gltf->scratch, tern_path_join(gltf->folder, uri));
        path = tern_files_find(gltf->files, literal, NULL) ? literal : path;
    }
    // A model saved from the web may keep a query or a fragment, which is no part of the name.
    const size_t bare_length = strcspn(uri, "?#");
    if (bare_length && uri[bare_length] && !tern_files_find(gltf->files, path, NULL)) {
        char *bare = tern_pool_adopt(&gltf->scratch, tern_text_format("%.*s", (int)bare_length, uri));
        decode_percents(bare);
        bare = tern_pool_adopt(&gltf->scratch, tern_path_join(gltf->folder, bare));
        path = tern_files_find(gltf->files, bare, NULL) ? bare : path;
    }
    if (gltf->options.on_file) {
        gltf->options.on_file(gltf->options.user, path);
    }
    return tern_files_find(gltf->files, path, info) ? path : NULL;
}

UriResult tern_gltf_read_uri(Gltf *gltf, const Json *uri, Bytes *bytes, const char **path)
{
    const char *text = tern_json_string(*uri, "");
    *path = NULL;
    if (starts_with_word(text, "data:")) {
        return read_data_uri(gltf, text, bytes) ? URI_READ : URI_UNREADABLE;
    }
    if (!tern_gltf_spend(gltf, uri, 3 * strlen(gltf->folder))) {
        return URI_FAILED;
    }
    TernFileInfo info = {0};
    *path = find_file(gltf, text, &info);
    if (!*path) {
        return URI_UNREADABLE;
    }
    uint64_t known = 0;
    if (tern_name_map_get(&gltf->file_by_path, *path, &known)) {
        *bytes = gltf->files_read.items[known];
        return URI_READ;
    }
    const size_t room = (size_t)(GLTF_MAX_INPUT_BYTES - gltf->input_bytes);
    if (info.size > room) {
        tern_json_fail(uri, "%s takes the model's files past the limit of %d MiB", *path, GLTF_MAX_INPUT_BYTES >> 20);
        return URI_FAILED;
    }
    bytes->data = tern_pool_adopt(&gltf->scratch, tern_files_read(gltf->files, *path, room, &bytes->size));
    if (!bytes->data) {
        return URI_UNREADABLE;
    }
    gltf->input_bytes += bytes->size;
    tern_name_map_set(&gltf->file_by_path, *path, gltf->files_read.count);
    tern_array_push(&gltf->files_read, *bytes);
    return URI_READ;
}
