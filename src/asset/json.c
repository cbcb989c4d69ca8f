#include "json.h"

#include "core/c_locale.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// An upper bound, found before jansson spends up to 200 bytes on each value.
static size_t count_values(const char *text, size_t size)
{
    size_t count = 1;
    bool in_string = false;
    for (size_t at = 0; at < size; at++) {
        const char c = text[at];
        in_string = in_string != (c == '"');
        at += in_string && c == '\\';
        count += !in_string && (c == ',' || c == '[' || c == '{');
    }
    return count;
}

static json_t *load(const Json *root, const char *text, size_t size)
{
    json_error_t error;
    // jansson converts numbers by the thread's locale, and aborts on some whose decimal point is not ASCII.
    const locale_t outer = enter_c_locale();
    json_t *value = json_loadb(text, size, JSON_ALLOW_NUL, &error);
    if (!value && json_error_code(&error) == json_error_numeric_overflow) {
        // Exporters write bounds and ids that no 64-bit integer holds.
        value = json_loadb(text, size, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &error);
    }
    leave_c_locale(outer);
    if (!value) {
        const enum json_error_code code = json_error_code(&error);
        tern_json_fail(root, "line %d, column %d: %s: %s", error.line, error.column,
                       code == json_error_premature_end_of_input ? "the JSON is cut off"
                       : code == json_error_invalid_utf8         ? "the text is not UTF-8"
                                                                 : "bad JSON",
                       error.text);
    }
    return value;
}

Json tern_json_parse(JsonDocument *document, const char *text, size_t size)
{
    Json root = {.document = document};
    if (size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0) {
        text += 3;
        size -= 3;
    }
    if (size >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0 || !text[0] != !text[1])) {
        tern_json_fail(&root, "the text looks like UTF-16; save it as UTF-8");
    } else if (size > JSON_MAX_BYTES) {
        tern_json_fail(&root, "its %zu bytes of JSON are more than the limit of %d", size, JSON_MAX_BYTES);
    } else if (size > JSON_MAX_VALUES && count_values(text, size) > JSON_MAX_VALUES) {
        tern_json_fail(&root, "it has more than the limit of %d JSON values", JSON_MAX_VALUES);
    } else {
        root.value = document->root = load(&root, text, size);
    }
    if (!json_is_object(root.value)) {
        tern_json_fail(&root, "the JSON must be an object");
    }
    return root;
}

static int append_text(const char *text, size_t size, void *user)
{
    tern_text_append(user, "%.*s", (int)size, text);
    return 0;
}

char *tern_json_dump(const Json *json)
{
    TernText text = {0};
    if (json->value) {
        const locale_t outer = enter_c_locale();
        json_dump_callback(json->value, append_text, &text, JSON_COMPACT | JSON_ENCODE_ANY);
        leave_c_locale(outer);
    }
    return text.items;
}

static void append_place(TernText *text, const Json *json)
{
    if (!json->parent) {
        return;
    }
    append_place(text, json->parent);
    if (json->key) {
        tern_text_append(text, "%s%s", json->parent->parent ? "." : "", json->key);
    } else {
        tern_text_append(text, "[%zu]", json->index);
    }
}

char *tern_json_message(const Json *json, const char *cause)
{
    TernText text = {0};
    tern_text_append(&text, "%s: ", json->document->name);
    append_place(&text, json);
    tern_text_append(&text, "%s%s", json->parent ? ": " : "", cause);
    // Messages quote the file, and go to terminals.
    for (size_t i = 0; i < text.count; i++) {
        const uint8_t c = (uint8_t)text.items[i];
        if (c == 0xc2 && ((uint8_t)text.items[i + 1] & 0xe0u) == 0x80) {
            memset(text.items + i, '?', 2);
        } else if (c < ' ' || c == 0x7f) {
            text.items[i] = '?';
        }
    }
    return text.items;
}

bool tern_json_fail(const Json *json, const char *format, ...)
{
    if (!json->document->failed) {
        char cause[TERN_LOG_MESSAGE_SIZE];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(cause, sizeof cause, format, arguments);
        va_end(arguments);
        char *message = tern_json_message(json, cause);
        tern_set_error("%s", message);
        tern_free(message);
        json->document->failed = true;
    }
    return false;
}

// Whether the value is there to be read and of the right type.
static bool expect(const Json *json, bool right_type, const char *wanted)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "a string", [JSON_INTEGER] = "a number",
        [JSON_REAL] = "a number",    [JSON_TRUE] = "true",      [JSON_FALSE] = "false",     [JSON_NULL] = "null",
    };
    if (!json->value || json->document->failed) {
        return false;
    }
    return right_type || tern_json_fail(json, "must be %s, not %s", wanted, names[json_typeof(json->value)]);
}

Json tern_json_member(const Json *object, const char *key)
{
    const bool readable = expect(object, json_is_object(object->value), "an object");
    json_t *value = readable ? json_object_get(object->value, key) : NULL;
    return (Json){object->document, json_is_null(value) ? NULL : value, object, key, 0};
}

Json tern_json_need(const Json *object, const char *key)
{
    const Json member = tern_json_member(object, key);
    if (!member.value) {
        tern_json_fail(&member, "is missing");
    }
    return member;
}

Json tern_json_item(const Json *array, size_t index)
{
    return (Json){array->document, json_array_get(array->value, index), array, NULL, index};
}

uint32_t tern_json_length(const Json *array, uint32_t limit)
{
    const size_t length = expect(array, json_is_array(array->value), "an array") ? json_array_size(array->value) : 0;
    if (length > limit) {
        tern_json_fail(array, "its %zu items are more than the limit of %u", length, limit);
        return 0;
    }
    return (uint32_t)length;
}

const char *tern_json_string(Json json, const char *fallback)
{
    return expect(&json, json_is_string(json.value), "a string") ? json_string_value(json.value) : fallback;
}

bool tern_json_bool(Json json)
{
    return expect(&json, json_is_boolean(json.value), "true or false") && json_is_true(json.value);
}

float tern_json_float(Json json, float fallback)
{
    if (!expect(&json, json_is_number(json.value), "a number")) {
        return fallback;
    }
    const double number = json_number_value(json.value);
    // FLT_MAX printed to seven digits or more rounds up by less than this.
    if (fabs(number) > (double)FLT_MAX * 1.000001) {
        tern_json_fail(&json, "is too large for a 32-bit float");
        return fallback;
    }
    return (float)TERN_MAX(TERN_MIN(number, (double)FLT_MAX), -(double)FLT_MAX);
}

static bool read_whole(const Json *json, double *number)
{
    if (!expect(json, json_is_number(json->value), "a whole number")) {
        return false;
    }
    *number = json_number_value(json->value);
    return *number == floor(*number) || tern_json_fail(json, "must be a whole number, not a fraction");
}

uint32_t tern_json_uint(Json json, uint32_t low, uint32_t high, uint32_t fallback)
{
    double number = 0;
    if (!read_whole(&json, &number)) {
        return fallback;
    }
    if (number < low || number > high) {
        tern_json_fail(&json, "%.0f is outside the limits of %u to %u", number, low, high);
        return fallback;
    }
    return (uint32_t)number;
}

int32_t tern_json_index(Json json, uint32_t count, const char *what)
{
    double number = 0;
    if (!read_whole(&json, &number)) {
        return -1;
    }
    if (number < 0 || number >= count) {
        tern_json_fail(&json, "%s %.0f is out of range: there %s %u", what, number, count == 1 ? "is" : "are", count);
        return -1;
    }
    return (int32_t)number;
}

uint32_t tern_json_choice(Json json, const char *const *names)
{
    const char *name = tern_json_string(json, names[0]);
    for (uint32_t i = 0; names[i]; i++) {
        if (strcmp(name, names[i]) == 0) {
            return i;
        }
    }
    TernText list = {0};
    for (uint32_t i = 0; names[i]; i++) {
        tern_text_append(&list, "%s%s", i ? ", " : "", names[i]);
    }
    tern_json_fail(&json, "\"%.100s\" is not one of %s", name, list.items);
    tern_array_free(&list);
    return 0;
}

void tern_json_floats(Json json, float *out, uint32_t count)
{
    const uint32_t length = tern_json_length(&json, UINT32_MAX);
    if (json.value && length != count) {
        tern_json_fail(&json, "must have %u numbers, not %u", count, length);
        return;
    }
    for (uint32_t i = 0; i < length; i++) {
        out[i] = tern_json_float(tern_json_item(&json, i), out[i]);
    }
}
