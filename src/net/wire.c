#include "net/wire.h"

#include "io/text.h"

// C0 and C1, the separators of lines, and the marks that would turn round whatever is written after the text.
static bool is_control(const uint8_t *at, size_t size)
{
    switch (size) {
    case 1:
        return at[0] < 0x20 || at[0] == 0x7f;
    case 2:
        return at[0] == 0xc2 && at[1] < 0xa0;
    case 3:
        return at[0] == 0xe2 &&
               ((at[1] == 0x80 && at[2] >= 0xa8 && at[2] <= 0xae) || (at[1] == 0x81 && at[2] >= 0xa6 && at[2] <= 0xa9));
    default:
        return false;
    }
}

void tern_net_clean_text(char *to, size_t size, const char *text, size_t length)
{
    size_t used = 0;
    for (size_t i = 0; i < length;) {
        const uint8_t lead = (uint8_t)text[i];
        const size_t bytes = 1u + (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
        const bool whole = bytes <= length - i && tern_utf8_length(text + i, bytes) == bytes;
        const bool kept = whole && !is_control((const uint8_t *)text + i, bytes);
        const size_t written = kept ? bytes : 1;
        if (used + written >= size) {
            break;
        }
        memcpy(to + used, kept ? text + i : "?", written);
        used += written;
        i += whole ? bytes : 1;
    }
    memset(to + used, 0, size - used);
}
