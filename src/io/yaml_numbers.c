// Numbers as text, both ways, exact and the same in every locale. The C library does only the rare cases, being slow.
#include "yaml_node.h"

#include "core/c_locale.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXACT_POWERS = 22, // A double holds each power of ten up to this one exactly.
    MOST_EXPONENT = 99999,
    FLOAT_DIGITS = 9,
};

static const double powers[EXACT_POWERS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                                1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

// Rounded once, if both parts are exact.
static double scale(double number, int exponent)
{
    return exponent < 0 ? number / powers[-exponent] : number * powers[exponent];
}

// Rounding this to a float might go another way than rounding the number that it was rounded from.
static bool lies_between_floats(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return (bits & 0x1fffffff) == 0x10000000;
}

// Reading.

bool tern_parse_whole(const char *text, bool *negative, uint64_t *magnitude)
{
    *negative = *text == '-';
    text += *text == '-' || *text == '+';
    const unsigned base = text[0] == '0' && (text[1] | 0x20) == 'x' ? 16 : 10;
    text += base == 16 ? 2 : 0;
    const char *start = text;
    for (*magnitude = 0; *text && *text != '.'; text++) {
        const unsigned letter = (unsigned)(*text | 0x20) - 'a';
        const unsigned digit = is_digit(*text) ? (unsigned)(*text - '0') : letter < 6 ? letter + 10 : base;
        if (digit >= base || __builtin_mul_overflow(*magnitude, base, magnitude) ||
            __builtin_add_overflow(*magnitude, digit, magnitude)) {
            return false;
        }
    }
    // Tools that know only one kind of number write 3.0.
    return text != start && (!*text || !text[1 + strspn(text + 1, "0")]);
}

bool tern_yaml_int(const TernYaml *node, int64_t low, int64_t high, int64_t *value)
{
    bool negative = false;
    uint64_t magnitude = 0;
    int64_t number = 0;
    if (tern_yaml_text(node) && tern_parse_whole(node->text, &negative, &magnitude) &&
        !__builtin_mul_overflow(magnitude, negative ? -1 : 1, &number) && number >= low && number <= high) {
        *value = number;
        return true;
    }
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRId64, low, high);
    return !node || tern_yaml_mismatch(node, wanted);
}

bool tern_yaml_uint(const TernYaml *node, uint64_t high, uint64_t *value)
{
    bool negative = false;
    uint64_t number = 0;
    if (tern_yaml_text(node) && tern_parse_whole(node->text, &negative, &number) && number <= (negative ? 0 : high)) {
        *value = number;
        return true;
    }
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a whole number from 0 to %" PRIu64, high);
    return !node || tern_yaml_mismatch(node, wanted);
}

// False unless the text is a decimal number without a sign. `*quick` is its nearest double if that is easy, or NaN.
static bool scan_decimal(const char *text, double *quick)
{
    uint64_t digits = 0;
    int exponent = 0;
    bool any = false, point = false, exact = true;
    for (; is_digit(*text) || (*text == '.' && !point); text++) {
        if (*text == '.') {
            point = true;
            continue;
        }
        any = true;
        digits = digits * 10 + (uint64_t)(*text - '0');
        exact &= digits < UINT64_C(1) << 53;
        exponent -= point;
    }
    if ((*text | 0x20) == 'e') {
        const int sign = text[1] == '-' ? -1 : 1;
        text += text[1] == '-' || text[1] == '+' ? 2 : 1;
        any &= is_digit(*text);
        int more = 0;
        for (; is_digit(*text); text++) {
            more = TERN_MIN(more * 10 + (*text - '0'), MOST_EXPONENT);
        }
        exact &= more < MOST_EXPONENT;
        exponent += sign * more;
    }
    *quick = exact && abs(exponent) <= EXACT_POWERS ? scale((double)digits, exponent) : (double)NAN;
    return any && !*text;
}

// The bits of an infinity or a NaN that has `fraction_bits`, without the sign. A NaN's fraction may follow in brackets.
static bool scan_special(const char *text, unsigned fraction_bits, uint64_t *bits)
{
    const uint64_t one = UINT64_C(1) << fraction_bits, infinity = (fraction_bits == 23 ? 0xffu : 0x7ffu) * one;
    text += *text == '.';
    if (tern_names_match(text, "inf") || tern_names_match(text, "nan")) {
        *bits = infinity | ((text[0] | 0x20) == 'n' ? one / 2 : 0);
        return true;
    }
    char inside[NUMBER_ROOM] = "";
    const size_t length = strlen(text);
    bool negative = false;
    if (length > sizeof inside || strncmp(text, "nan(", 4) != 0 || text[length - 1] != ')' ||
        !tern_parse_whole(memcpy(inside, text + 4, length - 5), &negative, bits) || !*bits || *bits >= one) {
        return false;
    }
    *bits |= infinity;
    return true;
}

static bool read_slowly(const TernYaml *node, size_t size, void *value)
{
    const locale_t outer = enter_c_locale();
    const double wide = size == sizeof(float) ? (double)strtof(node->text, NULL) : strtod(node->text, NULL);
    leave_c_locale(outer);
    if (isinf(wide)) {
        return tern_yaml_fail(node, "%.80s is too large for a %s", node->text,
                              size == sizeof(float) ? "float" : "double");
    }
    const float narrow = size == sizeof(float) ? (float)wide : 0;
    memcpy(value, size == sizeof(float) ? (const void *)&narrow : (const void *)&wide, size);
    return true;
}

static bool read_real(const TernYaml *node, size_t size, void *value)
{
    const char *text = tern_yaml_text(node);
    if (!text) {
        return !node || tern_yaml_mismatch(node, "a number");
    }
    const bool negative = *text == '-';
    text += negative || *text == '+';
    double number = 0;
    if (!scan_decimal(text, &number)) {
        uint64_t bits = 0;
        if (!scan_special(text, size == sizeof(float) ? 23 : 52, &bits)) {
            return tern_yaml_mismatch(node,
                                      strchr(text, ',') ? "a number with a point in place of its comma" : "a number");
        }
        bits |= (uint64_t)negative << (8 * size - 1);
        memcpy(value, &bits, size);
    } else if (isnan(number) || (size == sizeof(float) && lies_between_floats(number))) {
        return read_slowly(node, size, value);
    } else if (size == sizeof(float)) {
        *(float *)value = (float)(negative ? -number : number);
    } else {
        *(double *)value = negative ? -number : number;
    }
    return true;
}

bool tern_yaml_float(const TernYaml *node, float *value)
{
    return read_real(node, sizeof *value, value);
}

bool tern_yaml_double(const TernYaml *node, double *value)
{
    return read_real(node, sizeof *value, value);
}

// Writing.

size_t tern_format_uint(char out[NUMBER_ROOM], uint64_t value)
{
    char backwards[20];
    size_t length = 0;
    do {
        backwards[length++] = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    for (size_t i = 0; i < length; i++) {
        out[i] = backwards[length - 1 - i];
    }
    return length;
}

// Writes digits * 10^exponent. The exponent form has a point and a sign, without which YAML 1.1 takes it for text.
static size_t format_decimal(char *out, bool negative, uint64_t digits, int exponent)
{
    for (; digits && digits % 10 == 0; digits /= 10) {
        exponent++;
    }
    char text[NUMBER_ROOM];
    const int length = (int)tern_format_uint(text, digits), whole = length + exponent;
    const bool scientific = whole > 15 || whole < -4;
    const int point = scientific ? 1 : whole, last = TERN_MAX(length, scientific ? 2 : point);
    char *at = out;
    *at = '-';
    at += negative;
    for (int i = TERN_MIN(point - 1, 0); i < last; i++) {
        if (i == point) {
            *at++ = '.';
        }
        *at++ = (char)(i >= 0 && i < length ? text[i] : '0');
    }
    if (scientific) {
        *at++ = 'e';
        *at++ = whole > 0 ? '+' : '-';
        const size_t size = tern_format_uint(text, (uint64_t)abs(whole - 1));
        at = (char *)memcpy(at, text, size) + size;
    }
    return (size_t)(at - out);
}

static size_t format_special(char *out, bool negative, uint64_t fraction, uint64_t quiet)
{
    const char *sign = negative ? "-" : "";
    return (size_t)(fraction && fraction != quiet
                        ? snprintf(out, NUMBER_ROOM, "%s.nan(0x%" PRIx64 ")", sign, fraction)
                        : snprintf(out, NUMBER_ROOM, "%s.%s", sign, fraction ? "nan" : "inf"));
}

static size_t format_slowly(char *out, double value, bool single)
{
    char text[NUMBER_ROOM];
    int places = single ? 5 : 14;
    const locale_t outer = enter_c_locale();
    for (;; places++) {
        snprintf(text, sizeof text, "%.*e", places, fabs(value));
        if ((single ? (double)strtof(text, NULL) : strtod(text, NULL)) == fabs(value)) {
            break;
        }
    }
    leave_c_locale(outer);
    uint64_t digits = 0;
    const char *at = text;
    for (; *at != 'e'; at++) {
        digits = is_digit(*at) ? digits * 10 + (uint64_t)(*at - '0') : digits;
    }
    return format_decimal(out, value < 0, digits, (int)strtol(at + 1, NULL, 10) - places);
}

size_t tern_format_float(char out[NUMBER_ROOM], float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    const int binary = (int)(bits >> 23 & 0xff) - 127;
    if (binary == 128) {
        return format_special(out, bits >> 31, bits & 0x7fffff, 0x400000);
    }
    if (bits << 1 == 0) {
        return format_decimal(out, bits >> 31, 0, 0);
    }
    // The power of ten of the first digit, or one less: 1233 / 4096 is nearly the logarithm of 2.
    const int first = (binary + 4096) * 1233 / 4096 - 1233;
    const float size = fabsf(value);
    // Each try is read back just as the reader would. Six digits cover every number that was typed with fewer.
    for (int exponent = first - 5; exponent >= first - FLOAT_DIGITS && abs(exponent) <= EXACT_POWERS; exponent--) {
        const uint64_t digits = (uint64_t)(int64_t)(scale((double)size, -exponent) + 0.5);
        const double back = scale((double)(int64_t)digits, exponent);
        if ((float)back == size && !lies_between_floats(back)) {
            return format_decimal(out, bits >> 31, digits, exponent);
        }
    }
    return format_slowly(out, (double)value, true);
}

size_t tern_format_double(char out[NUMBER_ROOM], double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    if (!isfinite(value)) {
        return format_special(out, bits >> 63, bits << 12 >> 12, UINT64_C(1) << 51);
    }
    if (fabs(value) < 1e15 && value == trunc(value)) {
        return format_decimal(out, bits >> 63, (uint64_t)fabs(value), 0);
    }
    return format_slowly(out, value, false);
}
