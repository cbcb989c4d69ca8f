#include "placeholders.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <tern/io/translations.h>

// Letters beyond ASCII count, so that a name which was translated by mistake is noticed.
static bool is_in_name(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || (uint8_t)c >= 128;
}

const char *tern_placeholder_next(const char *text, size_t *size)
{
    for (const char *open = strchr(text, '{'); open; open = strchr(open + 1 + (open[1] == '{'), '{')) {
        size_t end = 1;
        while (is_in_name(open[end])) {
            end++;
        }
        if (end > 1 && open[end] == '}') {
            *size = end + 1;
            return open;
        }
    }
    return NULL;
}

typedef struct Output {
    char *bytes;
    size_t room, length; // The length goes on past the room.
} Output;

static void put(Output *out, const char *text, size_t size, bool doubled_braces)
{
    for (size_t i = 0; i < size; i++, out->length++) {
        if (out->length < out->room) {
            out->bytes[out->length] = text[i];
        }
        i += doubled_braces && (text[i] == '{' || text[i] == '}') && text[i + 1] == text[i];
    }
}

static void put_value(Output *out, const char *braced, size_t size, const TernPlaceholder *placeholders, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const TernPlaceholder *known = &placeholders[i];
        if (strncmp(known->name, braced + 1, size - 2) == 0 && !known->name[size - 2]) {
            char digits[24];
            snprintf(digits, sizeof digits, "%" PRId64, known->number);
            const char *value = known->text ? known->text : digits;
            put(out, value, strlen(value), false);
            return;
        }
    }
    put(out, braced, size, false);
}

size_t tern_fill_placeholders(char *out, size_t size, const char *pattern, const TernPlaceholder *placeholders,
                              size_t count)
{
    Output output = {out, size, 0};
    size_t length = 0;
    for (const char *next = NULL; (next = tern_placeholder_next(pattern, &length)) != NULL; pattern = next + length) {
        put(&output, pattern, (size_t)(next - pattern), true);
        put_value(&output, next, length, placeholders, count);
    }
    put(&output, pattern, strlen(pattern), true);
    if (size) {
        size_t end = output.length < size ? output.length : size - 1;
        while (end > 0 && end < output.length && ((uint8_t)out[end] & 0xc0u) == 0x80) {
            end--;
        }
        out[end] = '\0';
    }
    return output.length;
}
