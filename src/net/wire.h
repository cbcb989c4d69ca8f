// Bytes on the wire. Numbers are LEB128, and words are little-endian.
#ifndef TERN_NET_WIRE_H
#define TERN_NET_WIRE_H

#include <string.h>
#include <tern/core/containers.h>
#include <tern/core/log.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are copied as they lie in memory");

enum {
    WIRE_NUMBER_SIZE = 5,
    WIRE_TEXT_SIZE = 256, // With the final zero.
};

typedef TERN_ARRAY(uint8_t) Wire;

// The new bytes are not initialised.
static inline uint8_t *wire_grow(Wire *wire, size_t size)
{
    tern_array_reserve(wire, wire->count + size + 1);
    wire->count += size;
    return wire->items + wire->count - size;
}

static inline void wire_bytes(Wire *wire, const void *data, size_t size)
{
    if (size) {
        memcpy(wire_grow(wire, size), data, size);
    }
}

static inline void wire_byte(Wire *wire, unsigned byte)
{
    tern_array_push(wire, (uint8_t)byte);
}

static inline void wire_word(Wire *wire, uint32_t word)
{
    wire_bytes(wire, &word, sizeof word);
}

static inline uint8_t *put_number(uint8_t *at, uint32_t number)
{
    for (; number >= 0x80; number >>= 7) {
        *at++ = (uint8_t)(number | 0x80);
    }
    *at = (uint8_t)number;
    return at + 1;
}

static inline void wire_number(Wire *wire, uint32_t number)
{
    const uint8_t *end = put_number(wire_grow(wire, WIRE_NUMBER_SIZE), number);
    wire->count = (size_t)(end - wire->items);
}

// Null is empty, and what is too long is cut.
static inline void wire_text(Wire *wire, const char *text)
{
    const size_t length = text ? strnlen(text, WIRE_TEXT_SIZE - 1) : 0;
    wire_byte(wire, (unsigned)length);
    wire_bytes(wire, text, length);
}

// Untrusted bytes. After the first failure every read gives zeros.
typedef struct Scan {
    const uint8_t *at;
    size_t left;
    bool failed;
} Scan;

static inline bool scan_fail(Scan *scan)
{
    scan->failed = true;
    scan->left = 0;
    return false;
}

// Null if there are too few.
static inline const uint8_t *scan_bytes(Scan *scan, size_t size)
{
    if (scan->failed || size > scan->left) {
        scan_fail(scan);
        return NULL;
    }
    scan->at += size;
    scan->left -= size;
    return scan->at - size;
}

// The next `size` bytes, to be read on their own.
static inline Scan scan_part(Scan *scan, size_t size)
{
    const uint8_t *at = scan_bytes(scan, size);
    return (Scan){at, at ? size : 0, !at};
}

static inline uint8_t scan_byte(Scan *scan)
{
    const uint8_t *at = scan_bytes(scan, 1);
    return at ? *at : 0;
}

static inline uint32_t scan_word(Scan *scan)
{
    uint32_t word = 0;
    const uint8_t *at = scan_bytes(scan, sizeof word);
    if (at) {
        memcpy(&word, at, sizeof word);
    }
    return word;
}

static inline uint32_t scan_number(Scan *scan, uint32_t most)
{
    uint64_t number = 0;
    for (unsigned i = 0; i < WIRE_NUMBER_SIZE; i++) {
        const uint8_t byte = scan_byte(scan);
        number |= (uint64_t)(byte & 0x7f) << (7 * i);
        if (byte < 0x80 && number <= most && !scan->failed) {
            return (uint32_t)number;
        }
        if (byte < 0x80) {
            break;
        }
    }
    return scan_fail(scan);
}

// Whether all was read, and no more.
static inline bool scan_done(const Scan *scan)
{
    return !scan->failed && scan->left == 0;
}

// Copies text that is safe to log and to draw: whole UTF-8 characters, with '?' for bad bytes and control characters.
void tern_net_clean_text(char *to, size_t size, const char *text, size_t length);

static inline void scan_text(Scan *scan, char *to, size_t size)
{
    const Scan text = scan_part(scan, scan_byte(scan));
    tern_net_clean_text(to, size, (const char *)text.at, text.left);
}

#endif
