// What libarchive 3.6 does not tell of a file in a rar archive. It tests the checksums of only some, and hands over
// encrypted bytes, or none for a file that is stored as a copy of another, as if they were the file.
#ifndef TERN_IO_RAR_HEADER_H
#define TERN_IO_RAR_HEADER_H

#include "stream.h"

typedef struct RarHeader {
    uint32_t checksum; // CRC-32.
    bool has_checksum, encrypted, link, split;
} RarHeader;

// Of the file whose stored bytes start at `data`. Zero if no header ends there.
RarHeader tern_rar_header(TernFileStream *stream, uint64_t data);

#endif
