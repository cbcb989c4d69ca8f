#ifndef TERN_CORE_CRC_H
#define TERN_CORE_CRC_H

#include <tern/core.h>

// The CRC-32 of PNG and zip. Any thread.
uint32_t tern_crc32(const void *data, size_t size);
// That of the bytes which gave `so_far`, followed by these.
uint32_t tern_crc32_continue(uint32_t so_far, const void *data, size_t size);

#endif
