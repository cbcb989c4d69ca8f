#ifndef TERN_IO_PLACEHOLDERS_H
#define TERN_IO_PLACEHOLDERS_H

#include <tern/core/base.h>

// The next `{name}` in the text, or null. `*size` counts its braces.
const char *tern_placeholder_next(const char *text, size_t *size);

#endif
