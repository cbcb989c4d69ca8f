// A header gives its own length and its own checksum, so it can be found from its end.
#include "rar_checksum.h"
#include "core/crc.h"

#include <string.h>

enum {
    MAX_HEADER = 8192,
    RAR4_FILE = 0x74,
    RAR4_FIELDS = 32,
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

static const uint8_t *find_in_rar4(const uint8_t *header, size_t size)
{
    const bool is_header = size > RAR4_FIELDS && header[2] == RAR4_FILE && header[5] + 256u * header[6] == size &&
                           header[0] + 256u * header[1] == (tern_crc32(header + 2, size - 2) & 0xffffu);
    return is_header ? header + 16 : NULL;
}

static const uint8_t *find_in_rar5(const uint8_t *header, size_t size)
{
    const uint8_t *at = header + 4, *end = header + size;
    const uint64_t rest = next_number(&at, end);
    uint32_t own = 0;
    memcpy(&own, header, sizeof own);
    if (rest != (uint64_t)(end - at) || own != tern_crc32(header + 4, size - 4)) {
        return NULL;
    }
    next_number(&at, end); // The kind of header.
    const uint64_t flags = next_number(&at, end);
    for (uint64_t sizes = (flags & 1u) + (flags >> 1 & 1u); sizes > 0; sizes--) {
        next_number(&at, end);
    }
    const uint64_t file_flags = next_number(&at, end);
    next_number(&at, end); // The unpacked size.
    next_number(&at, end); // The attributes.
    const ptrdiff_t time_size = file_flags & 2u ? 4 : 0;
    return file_flags & 4u && end - at >= time_size + 4 ? at + time_size : NULL;
}

bool tern_rar_checksum(TernStream *stream, uint64_t data, uint32_t *checksum)
{
    uint8_t before[MAX_HEADER];
    const size_t reach = (size_t)TERN_MIN(data, sizeof before);
    const bool read = tern_stream_get(stream, data - reach, before, reach);
    for (size_t size = 8; read && size <= reach; size++) {
        const uint8_t *header = before + reach - size, *found = find_in_rar4(header, size);
        found = found ? found : find_in_rar5(header, size);
        if (found) {
            memcpy(checksum, found, sizeof *checksum);
            return true;
        }
    }
    return false;
}
