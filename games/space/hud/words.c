#include "words.h"

#include <stdio.h>
#include <string.h>
#include <tern/core.h>

#define DASH ((SpaceWords){"–"})
#define LARGEST 1e14

SpaceWords space_say_number(double value, int decimals, const char *unit)
{
    if (!(tern_dabs(value) < LARGEST)) {
        return DASH;
    }
    uint64_t scale = 1;
    for (int i = 0; i < decimals; i++) {
        scale *= 10;
    }
    const uint64_t whole = (uint64_t)(tern_dabs(value) * (double)scale + 0.5);
    char digits[24];
    const int count = snprintf(digits, sizeof digits, "%0*llu", decimals + 1, (unsigned long long)whole);
    SpaceWords words = {""};
    size_t at = (size_t)snprintf(words.text, sizeof words.text, "%s", value < 0 && whole > 0 ? "−" : "");
    for (int i = 0; i < count; i++) {
        const int before_point = count - decimals - i;
        if (i > 0 && before_point >= 0 && before_point % 3 == 0) {
            words.text[at++] = before_point == 0 ? '.' : ',';
        }
        words.text[at++] = digits[i];
    }
    snprintf(words.text + at, sizeof words.text - at, "%s%s", unit[0] ? " " : "", unit);
    return words;
}

SpaceWords space_say_length(double metres)
{
    const double size = tern_dabs(metres);
    if (size < 1e4) {
        return space_say_number(metres, size < 100, "m");
    }
    return size < 1e9 ? space_say_number(metres / 1e3, size < 1e6, "km") : space_say_number(metres / 1e9, 2, "Gm");
}

SpaceWords space_say_speed(double metres_per_second)
{
    return space_say_number(metres_per_second, tern_dabs(metres_per_second) < 1000, "m/s");
}

SpaceWords space_say_duration(double seconds)
{
    if (!(tern_dabs(seconds) < LARGEST)) {
        return DASH;
    }
    static const struct {
        long long length;
        char letter;
    } parts[] = {{365 * 86400, 'y'}, {86400, 'd'}, {3600, 'h'}, {60, 'm'}, {1, 's'}};
    const long long all = (long long)tern_dabs(seconds);
    const char *sign = seconds <= -1 ? "−" : "";
    SpaceWords words;
    for (size_t i = 0; i + 1 < TERN_COUNT(parts); i++) {
        if (all >= parts[i].length) {
            snprintf(words.text, sizeof words.text, "%s%d%c %02d%c", sign, (int)(all / parts[i].length),
                     parts[i].letter, (int)(all % parts[i].length / parts[i + 1].length), parts[i + 1].letter);
            return words;
        }
    }
    snprintf(words.text, sizeof words.text, "%s%ds", sign, (int)all);
    return words;
}

SpaceWords space_say_clock(double seconds)
{
    const long long all = (long long)tern_dclamp(seconds, 0, LARGEST);
    SpaceWords words = {""};
    const size_t at = all < 86400 ? 0 : (size_t)snprintf(words.text, sizeof words.text, "%dd ", (int)(all / 86400));
    snprintf(words.text + at, sizeof words.text - at, "%02d:%02d:%02d", (int)(all / 3600 % 24), (int)(all / 60 % 60),
             (int)(all % 60));
    return words;
}

SpaceWords space_say_body(const char *name)
{
    char own[16];
    snprintf(own, sizeof own, "%.15s", name);
    const bool article = strcmp(own, "Moon") == 0 || strcmp(own, "Sun") == 0;
    SpaceWords words;
    snprintf(words.text, sizeof words.text, "%s%s", article ? "the " : "", own);
    return words;
}
