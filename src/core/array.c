#include <stdarg.h>
#include <stdio.h>
#include <tern/core.h>

void *tern_pp_array_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    const size_t doubled = TERN_MAX(*capacity * 2, 8);
    const size_t grown = TERN_MAX(needed, doubled);
    TERN_ASSERT(grown <= PTRDIFF_MAX / item_size, "out of memory for %zu items of %zu bytes", needed, item_size);
    *capacity = grown;
    return tern_realloc(items, grown * item_size);
}

void tern_text_append(TernText *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    TERN_ASSERT(length >= 0, "cannot format \"%s\"", format);

    tern_array_reserve(text, text->count + (size_t)length + 1);
    va_start(arguments, format);
    vsnprintf(text->items + text->count, (size_t)length + 1, format, arguments);
    va_end(arguments);
    text->count += (size_t)length;
}
