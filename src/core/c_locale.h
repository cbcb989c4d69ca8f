// For converting numbers whatever locale the game has set. It holds for the calling thread alone.
#ifndef TERN_CORE_C_LOCALE_H
#define TERN_CORE_C_LOCALE_H

#include <locale.h>
#include <tern/core.h>

static inline locale_t enter_c_locale(void)
{
    const locale_t c = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    TERN_ASSERT(c, "out of memory for the C locale");
    return uselocale(c);
}

static inline void leave_c_locale(locale_t outer)
{
    freelocale(uselocale(outer));
}

#endif
