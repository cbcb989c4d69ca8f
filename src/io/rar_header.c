// A header gives its own length and its own checksum, so it can be found from its end.
#include "rar_header.h"
#include "core/crc.h"

#include <string.h>

enum {
    MAX_HEADER = 8192,
    RAR4_FILE = 0x74,
    RAR4_FIELDS = 32,
    RAR5_ENCRYPTION = 1,
    RAR5_REDIRECTION = 5,
};

// Seven bits to a byte. It stops at `end`.
static uint64_t next_number(const uint8_t **at, const uint8_t *end)
{
    uint64_t number = 0;
    for (unsigned shift = 0; *at < end && shift < 64; shift += 7) {
        const uint8_t byte = *(*at)++;
        number |= (uint64_t)(byte & 127u) << shift;
        if (byte < 128) {
            break;
        }
    }
    return number;
}

static bool read_rar4(const uint8_t *bytes, size_t size, RarHeader *header)
{
    if (size <= RAR4_FIELDS || bytes[2] != RAR4_FILE || bytes[5] + 256u * bytes[6] != size ||
        bytes[0] + 256u * bytes[1] != (tern_crc32(bytes + 2, size - 2) & 0xffffu)) {
        return false;
    }
    *header = (RarHeader){.has_checksum = true, .split = (bytes[3] & 3u) != 0};
    memcpy(&header->checksum, bytes + 16, sizeof header->checksum);
    return true;
}

static void read_extra_records(const uint8_t *at, const uint8_t *end, RarHeader *header)
{
    while (at < end) {
        const uint64_t size = next_number(&at, end);
        const uint8_t *next = at + TERN_MIN(size, (uint64_t)(end - at));
        const uint64_t kind = next_number(&at, next);
        header->encrypted |= kind == RAR5_ENCRYPTION;
        header->link |= kind == RAR5_REDIRECTION;
        at = next;
    }
}

static bool read_rar5(const uint8_t *bytes, size_t size, RarHeader *header)
{
    const uint8_t *at = bytes + 4, *end = bytes + size;
    const uint64_t rest = next_number(&at, end);
    uint32_t own = 0;
    memcpy(&own, bytes, sizeof own);
    if (rest != (uint64_t)(end - at) || own != tern_crc32(bytes + 4, size - 4)) {
        return false;
    }
    next_number(&at, end); // The kind of header.
    const uint64_t flags = next_number(&at, end), extra_size = flags & 1u ? next_number(&at, end) : 0;
    if (flags & 2u) {
        next_number(&at, end); // The stored size.
    }
    const uint64_t file_flags = next_number(&at, end);
    next_number(&at, end); // The unpacked size.
    next_number(&at, end); // The attributes.
    const ptrdiff_t time_size = file_flags & 2u ? 4 : 0;
    *header = (RarHeader){.has_checksum = file_flags & 4u && end - at >= time_size + 4, .split = (flags & 0x18u) != 0};
    if (header->has_checksum) {
        memcpy(&header->checksum, at + time_size, sizeof header->checksum);
    }
    read_extra_records(end - TERN_MIN(extra_size, rest), end, header);
    return true;
}

RarHeader tern_rar_header(TernFileStream *stream, uint64_t data)
{
    uint8_t before[MAX_HEADER];
    const size_t reach = (size_t)TERN_MIN(data, sizeof before);
    RarHeader header = {0};
    bool searching = tern_stream_get(stream, data - reach, before, reach);
    for (size_t size = 8; searching && size <= reach; size++) {
        searching =
            !read_rar4(before + reach - size, size, &header) && !read_rar5(before + reach - size, size, &header);
    }
    return header;
}
