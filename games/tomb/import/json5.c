// JSON5 is rewritten as JSON, line for line, and jansson reads that.
#include "json5.h"

#include <stdlib.h>
#include <string.h>
#include <tern/core/containers.h>
#include <tern/core/log.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"
#define SPACES " \t\n\v\f"

static void put(TernText *out, const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        tern_array_push(out, text[i]);
    }
}

static void put_line_ends(TernText *out, const char *from, const char *to)
{
    for (; from < to; from++) {
        put(out, "\n", *from == '\n');
    }
}

// A comment that never ends is not passed, so that jansson complains of it.
static const char *after_blanks(const char *at)
{
    for (const char *end = NULL;;) {
        at += strspn(at, SPACES);
        if (strncmp(at, "\xc2\xa0", 2) == 0) {
            at += 2;
        } else if (strncmp(at, "//", 2) == 0) {
            at += strcspn(at, "\n");
        } else if (strncmp(at, "/*", 2) == 0 && (end = strstr(at + 2, "*/")) != NULL) {
            at = end + 2;
        } else {
            return at;
        }
    }
}

// A backslash that starts no escape stays, since it is nearly always a Windows path's.
static const char *copy_string(TernText *out, const char *at)
{
    const char quote = *at++;
    size_t continued = 0;
    put(out, "\"", 1);
    for (; *at && *at != quote && *at != '\n'; at++) {
        if (*at == '"' || *at == '\t') {
            put(out, *at == '"' ? "\\\"" : "\\t", 2);
        } else if (*at != '\\') {
            put(out, at, 1);
        } else if (at[1] == '\n' || at[1] == '\'') {
            continued += *++at == '\n';
            put(out, "'", *at == '\'');
        } else if (at[1] == 'x' && strspn(at + 2, HEX_DIGITS) >= 2) {
            put(out, "\\u00", 4);
            at++;
        } else if (at[1] && strchr("\"\\/bfnrtu", at[1]) && (at[1] != 'u' || strspn(at + 2, HEX_DIGITS) >= 4)) {
            put(out, at++, 2);
        } else {
            put(out, "\\\\", 2);
        }
    }
    put(out, "\"", *at == quote);
    for (; continued > 0; continued--) {
        put(out, "\n", 1);
    }
    return at + (*at == quote);
}

static void copy_value(TernText *out, const char *at, size_t size)
{
    const size_t sign = *at == '+' || *at == '-';
    put(out, "-", *at == '-' && at[1] != 'I' && at[1] != 'N');
    at += sign, size -= sign;
    if ((size == 8 && strncmp(at, "Infinity", 8) == 0) || (size == 3 && strncmp(at, "NaN", 3) == 0)) {
        put(out, "null", 4);
    } else if (size > 2 && at[0] == '0' && (at[1] | 32) == 'x' && strspn(at + 2, HEX_DIGITS) == size - 2) {
        tern_text_append(out, "%llu", strtoull(at, NULL, 16));
    } else {
        for (size_t i = 0; i < size; i++) {
            put(out, "0", i == 0 && at[i] == '.');
            put(out, &at[i], 1);
            put(out, "0", at[i] == '.' && (at[i + 1] < '0' || at[i + 1] > '9'));
        }
    }
}

static const char *copy_word(TernText *out, const char *at)
{
    const size_t size = strcspn(at, SPACES "{}[],:\"'/");
    if (*after_blanks(at + size) == ':') {
        put(out, "\"", 1);
        put(out, at, size);
        put(out, "\"", 1);
    } else {
        copy_value(out, at, size);
    }
    return at + size;
}

static TernText to_json(const char *at)
{
    TernText out = {0};
    while (*at) {
        const char *next = after_blanks(at);
        put_line_ends(&out, at, next);
        put(&out, " ", next > at);
        at = next;
        if (*at == '/') {
            put(&out, at, 1);
            break;
        }
        if (*at == '"' || *at == '\'') {
            at = copy_string(&out, at);
        } else if (*at == ',') {
            next = after_blanks(++at);
            put(&out, ",", *next != ']' && *next != '}');
        } else if (*at && strchr("{}[]:", *at)) {
            put(&out, at++, 1);
        } else if (*at) {
            at = copy_word(&out, at);
        }
    }
    return out;
}

json_t *tomb_json5_load(const TernFiles *files, const char *path)
{
    char *text = tern_files_read_text(files, path, TOMB_JSON_MAX_BYTES);
    if (!text) {
        return NULL;
    }
    TernText json = to_json(text);
    json_error_t error;
    json_t *root = json_loadb(json.count ? json.items : "", json.count, JSON_DECODE_INT_AS_REAL, &error);
    if (!root) {
        tern_set_error("%s:%d: %s", path, TERN_MAX(error.line, 1), error.text);
    }
    tern_array_free(&json);
    tern_free(text);
    return root;
}
