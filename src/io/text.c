#include "text.h"

#include <iconv.h>
#include <string.h>
#include <tern/core.h>
#include <tern/io/files.h>

size_t tern_utf8_length(const char *bytes, size_t size)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    for (size_t at = 0; at < size;) {
        uint32_t code = (uint8_t)bytes[at];
        const size_t more = (size_t)(code >= 0xc0) + (code >= 0xe0) + (code >= 0xf0);
        if ((code >= 0x80 && !more) || code >= 0xf8 || more >= size - at) {
            return at;
        }
        code &= more ? 0x3fu >> more : 0x7fu;
        for (size_t i = 1; i <= more; i++) {
            if (((uint8_t)bytes[at + i] & 0xc0u) != 0x80) {
                return at;
            }
            code = code << 6 | ((uint8_t)bytes[at + i] & 0x3fu);
        }
        if (code < smallest[more] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) {
            return at;
        }
        at += more + 1;
    }
    return size;
}

// Fills `out`, which has room for four bytes for each one, up to the first mistake. Returns whether there was none.
static bool convert(const char *charset, const char *bytes, size_t size, char *out, size_t *length)
{
    iconv_t converter = iconv_open("UTF-8", charset);
    if ((intptr_t)converter == -1) {
        return tern_set_error("this system cannot read the character set %s; save the file as UTF-8", charset);
    }
    char *in = (char *)bytes, *end = out;
    size_t room = 4 * size;
    const bool ok = iconv(converter, &in, &size, &end, &room) != (size_t)-1;
    iconv(converter, NULL, NULL, &end, &room);
    iconv_close(converter);
    *length = (size_t)(end - out);
    return ok || tern_set_error("the text is not valid %s; save the file as UTF-8", charset);
}

char *tern_text_decode(const char *name, const char *bytes, size_t size, const char *other)
{
    const bool wide = size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0);
    size_t length = tern_utf8_length(bytes, size);
    const char *charset = wide ? "UTF-16" : length < size ? other : NULL;
    char *text = tern_alloc((charset ? 4 * size : size) + 1);
    bool ok = true;
    if (charset) {
        length = 0;
        ok = convert(charset, bytes, size, text, &length);
    } else if (size) {
        memcpy(text, bytes, length);
        ok = length == size || tern_set_error("the text is not valid UTF-8; save the file as UTF-8");
    }
    size_t at = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0, kept = 0, line = 1;
    for (; text[at]; at++) {
        const bool ends_line = text[at] == '\r' || text[at] == '\n';
        at += text[at] == '\r' && text[at + 1] == '\n';
        text[kept++] = ends_line ? '\n' : text[at];
        line += ends_line;
    }
    text[kept] = '\0';
    if (at < length || !ok) {
        tern_set_error("%s:%zu: %s", name, line, at < length ? "a zero byte: this is not a text file" : tern_error());
        tern_free(text);
        return NULL;
    }
    return text;
}

char *tern_files_read_text(const TernFiles *files, const char *path, size_t max_size)
{
    size_t size = 0;
    char *bytes = tern_files_read(files, path, max_size, &size);
    char *text = bytes ? tern_text_decode(path, bytes, size, "CP1252") : NULL;
    tern_free(bytes);
    return text;
}
