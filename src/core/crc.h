#ifndef TERN_CORE_CRC_H
#define TERN_CORE_CRC_H

#include <tern/core.h>

// The CRC-32 of PNG and zip. Any thread.
uint32_t tern_crc32(const void *data, size_t size);

#endif
