// Bytes to UTF-8, whatever the locale.
#ifndef TERN_IO_TEXT_H
#define TERN_IO_TEXT_H

#include <tern/core/base.h>

// How many bytes at the start are well-formed UTF-8.
size_t tern_utf8_length(const char *bytes, size_t size);

// A new C string in UTF-8 with no byte order mark and with lines that end in \n. The bytes are UTF-16 if a mark says
// so, or else UTF-8 if they are well-formed, or else in the character set `other`, which may be null. Returns null and
// sets an error that starts with `name` and the line if they are none of these, or hold a zero.
char *tern_text_decode(const char *name, const char *bytes, size_t size, const char *other);

#endif
