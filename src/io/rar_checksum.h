// libarchive 3.6 does not test the checksum of every file in a rar archive, nor tell what it is.
#ifndef TERN_IO_RAR_CHECKSUM_H
#define TERN_IO_RAR_CHECKSUM_H

#include "stream.h"

// The CRC-32 in the file header that ends at `data`. False if it has none.
bool tern_rar_checksum(TernStream *stream, uint64_t data, uint32_t *checksum);

#endif
