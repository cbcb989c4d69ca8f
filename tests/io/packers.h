// Builds archives and discs from their specifications, so that tests can make those that no tool would.
#ifndef TERN_TESTS_IO_PACKERS_H
#define TERN_TESTS_IO_PACKERS_H

#include <tern/core.h>

enum {
    SECTOR = 2048,
    RAW = 2352,
};

// A list of these ends with a null path.
typedef struct Packed {
    const char *path, *text;
    uint32_t mode;         // As in Unix. Default a regular file.
    uint32_t claimed;      // The size that the archive gives. Default the true one.
    uint8_t flags, record; // For rar 5: more flags of the header, and the kind of an extra record.
} Packed;

// Each of these appends to `out`. Nothing is compressed.
void pack_zip(TernText *out, const Packed *files);
void pack_rar4(TernText *out, const Packed *files);
void pack_rar5(TernText *out, const Packed *files);
// The files are in the folder DATA, from sector 21 on. It has at least 24 sectors.
void pack_iso(TernText *out, const Packed *files);
// Puts each 2,048 bytes at `offset` of a sector of `stride` bytes.
void pack_sectors(TernText *out, const TernText *volume, size_t stride, size_t offset);
void pack_bytes(TernText *out, const void *bytes, size_t size);
// Little-endian.
void pack_number(TernText *out, uint64_t number, size_t size);

#endif
