// The C library's case mapping depends on the locale and on which locales are installed. A file must be found or not
// found alike on every machine, so the alphabets that pair their letters simply are listed here.
#include "letter_case.h"

#include <tern/core.h>

typedef struct Capitals {
    uint16_t first, last, step, to_small;
} Capitals;

static const Capitals capitals[] = {
    {'A', 'Z', 1, 32},     {0xc0, 0xd6, 1, 32},   {0xd8, 0xde, 1, 32},   {0x100, 0x12e, 2, 1},  {0x132, 0x136, 2, 1},
    {0x139, 0x147, 2, 1},  {0x14a, 0x176, 2, 1},  {0x179, 0x17d, 2, 1},  {0x386, 0x386, 1, 38}, {0x388, 0x38a, 1, 37},
    {0x38c, 0x38c, 1, 64}, {0x38e, 0x38f, 1, 63}, {0x391, 0x3ab, 1, 32}, {0x3c2, 0x3c2, 1, 1},  {0x400, 0x40f, 1, 80},
    {0x410, 0x42f, 1, 32}, {0x490, 0x4be, 2, 1},
};

// Reads one character as a small letter. Every listed letter takes one or two bytes of UTF-8; any other byte stands
// for itself, above their range.
static uint32_t next_letter(const char *text, size_t *at)
{
    uint32_t code = (uint8_t)text[(*at)++];
    if (code >= 0xc2 && code < 0xe0 && ((uint8_t)text[*at] & 0xc0u) == 0x80) {
        code = (code & 0x1fu) << 6 | ((uint8_t)text[(*at)++] & 0x3fu);
    } else if (code >= 0x80) {
        return code << 16;
    }
    for (size_t i = 0; i < TERN_COUNT(capitals) && code >= capitals[i].first; i++) {
        if (code <= capitals[i].last && (code - capitals[i].first) % capitals[i].step == 0) {
            return code + capitals[i].to_small;
        }
    }
    return code;
}

bool tern_same_letters(const char *a, const char *b, size_t size)
{
    for (size_t at_a = 0, at_b = 0; at_a < size;) {
        const uint32_t letter = next_letter(a, &at_a);
        if (letter != next_letter(b, &at_b) || (letter == 0 && at_a < size)) {
            return false;
        }
    }
    return true;
}

uint64_t tern_hash_letters(const char *text)
{
    uint64_t hash = 0;
    for (size_t at = 0; text[at];) {
        hash = tern_hash_combine(hash, next_letter(text, &at));
    }
    return hash;
}
