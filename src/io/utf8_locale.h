// libarchive converts names to and from the calling thread's locale, and loses those that it cannot spell. So the
// thread borrows this one through uselocale, which leaves the game's own as it is.
#ifndef TERN_IO_UTF8_LOCALE_H
#define TERN_IO_UTF8_LOCALE_H

#include <locale.h>
#include <tern/core.h>

// Pair it with freelocale. On a system without a UTF-8 locale, only ASCII names work.
TERN_INLINE locale_t tern_utf8_locale_create(void)
{
    static const char *const names[] = {"C.UTF-8", "en_US.UTF-8", "UTF-8", "C"};
    locale_t locale = (locale_t)0;
    for (size_t i = 0; !locale && i < TERN_COUNT(names); i++) {
        locale = newlocale(LC_CTYPE_MASK, names[i], (locale_t)0);
    }
    TERN_ASSERT(locale, "out of memory");
    return locale;
}

#endif
