#include "packers.h"

#include <string.h>

void pack_bytes(TernText *out, const void *bytes, size_t size)
{
    tern_array_reserve(out, out->count + size + 1);
    for (size_t i = 0; i < size; i++) {
        out->items[out->count++] = bytes ? ((const char *)bytes)[i] : '\0';
    }
}

void pack_number(TernText *out, uint64_t number, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        tern_array_push(out, (char)(number >> 8 * i));
    }
}

static void pack_text(TernText *out, const char *text)
{
    pack_bytes(out, text, strlen(text));
}

static uint32_t checksum(const char *bytes, size_t size)
{
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc ^= (uint8_t)bytes[i];
        for (int round = 0; round < 8; round++) {
            crc = crc / 2 ^ crc % 2 * 0xedb88320u;
        }
    }
    return ~crc;
}

static uint32_t mode_of(const Packed *file)
{
    return file->mode ? file->mode : 0100644;
}

static size_t size_of(const Packed *file)
{
    return file->claimed ? file->claimed : strlen(file->text);
}

// What a zip's two headers for a file have in common.
static void pack_zip_fields(TernText *out, const Packed *file)
{
    pack_number(out, 10, 2);
    pack_bytes(out, NULL, 8);
    pack_number(out, checksum(file->text, strlen(file->text)), 4);
    pack_number(out, strlen(file->text), 4);
    pack_number(out, size_of(file), 4);
    pack_number(out, strlen(file->path), 4);
}

void pack_zip(TernText *out, const Packed *files)
{
    TernText list = {0};
    size_t count = 0;
    for (const Packed *file = files; file->path; file++, count++) {
        pack_text(&list, "PK\1\2\x1e\3");
        pack_zip_fields(&list, file);
        pack_bytes(&list, NULL, 8);
        pack_number(&list, mode_of(file), 2);
        pack_number(&list, out->count, 4);
        pack_text(&list, file->path);

        pack_text(out, "PK\3\4");
        pack_zip_fields(out, file);
        pack_text(out, file->path);
        pack_text(out, file->text);
    }
    const size_t start = out->count;
    pack_bytes(out, list.items, list.count);
    pack_bytes(out, "PK\5\6\0\0\0\0", 8);
    pack_number(out, count << 16 | count, 4);
    pack_number(out, list.count, 4);
    pack_number(out, start, 6);
    tern_array_free(&list);
}

// A header after as many bytes of its checksum. Frees the header.
static void pack_checked(TernText *out, TernText *header, size_t checksum_size)
{
    pack_number(out, checksum(header->items, header->count), checksum_size);
    pack_bytes(out, header->items, header->count);
    tern_array_free(header);
}

void pack_rar4(TernText *out, const Packed *files)
{
    TernText header = {0};
    pack_bytes(out, "Rar!\x1a\7\0", 7);
    pack_bytes(&header, "\x73\0\0\x0d\0\0\0\0\0\0\0", 11);
    pack_checked(out, &header, 2);
    for (const Packed *file = files; file->path; file++) {
        pack_bytes(&header, "\x74\0\x80", 3);
        pack_number(&header, 32 + strlen(file->path), 2);
        pack_number(&header, strlen(file->text), 4);
        pack_number(&header, size_of(file), 4);
        pack_number(&header, 3, 1); // Unix.
        pack_number(&header, checksum(file->text, strlen(file->text)), 8);
        pack_text(&header, "\x14\x30"); // Version 2.0, stored.
        pack_number(&header, strlen(file->path), 2);
        pack_number(&header, mode_of(file), 4);
        pack_text(&header, file->path);
        pack_checked(out, &header, 2);
        pack_text(out, file->text);
    }
    pack_bytes(&header, "\x7b\0\x40\7\0", 5);
    pack_checked(out, &header, 2);
}

static void pack_varying(TernText *out, uint64_t number)
{
    for (; number >= 128; number /= 128) {
        pack_number(out, number | 128, 1);
    }
    pack_number(out, number, 1);
}

void pack_rar5(TernText *out, const Packed *files)
{
    TernText header = {0};
    pack_bytes(out, "Rar!\x1a\7\1\0", 8);
    pack_bytes(&header, "\3\1\0\0", 4);
    pack_checked(out, &header, 4);
    for (const Packed *file = files; file->path; file++) {
        pack_text(&header, ".\2"); // Its size, and that it is a file.
        pack_varying(&header, 2u | file->flags | (file->record != 0));
        if (file->record) {
            pack_varying(&header, 6);
        }
        pack_varying(&header, strlen(file->text));
        pack_varying(&header, 4); // With a checksum.
        pack_varying(&header, size_of(file));
        pack_varying(&header, mode_of(file));
        pack_number(&header, checksum(file->text, strlen(file->text)), 4);
        pack_bytes(&header, "\0\1", 2); // Stored, on Unix.
        pack_varying(&header, strlen(file->path));
        pack_text(&header, file->path);
        if (file->record) {
            pack_bytes(&header, (char[]){5, (char)file->record, 5, 0, 1, 'x'}, 6);
        }
        header.items[0] = (char)(header.count - 1);
        pack_checked(out, &header, 4);
        pack_text(out, file->text);
    }
    pack_bytes(&header, "\3\5\0\0", 4);
    pack_checked(out, &header, 4);
}

static void pack_both_orders(TernText *out, size_t number, size_t size)
{
    pack_number(out, number, size);
    for (size_t i = size; i-- > 0;) {
        pack_number(out, number >> 8 * i, 1);
    }
}

static void pad_to(TernText *out, size_t size)
{
    pack_bytes(out, NULL, size > out->count ? size - out->count : 0);
}

static void pack_record(TernText *out, const char *name, size_t sector, size_t size, bool folder)
{
    const size_t length = TERN_MAX(strlen(name), 1);
    pack_number(out, (34 + length) / 2 * 2, 2);
    pack_both_orders(out, sector, 4);
    pack_both_orders(out, size, 4);
    pack_bytes(out, "\x60\1\1\0\0\0\0", 7);
    pack_number(out, folder ? 2 : 0, 3);
    pack_both_orders(out, 1, 2);
    pack_number(out, length, 1);
    pack_bytes(out, name, length);
    pack_bytes(out, NULL, 1 - length % 2);
}

static size_t sectors_of(const Packed *file)
{
    return (strlen(file->text) + SECTOR - 1) / SECTOR;
}

static void pack_descriptors(TernText *out, size_t sectors)
{
    const size_t start = 16 * SECTOR;
    pad_to(out, start);
    pack_text(out, "\1CD001\1");
    pad_to(out, start + 80);
    pack_both_orders(out, sectors, 4);
    pad_to(out, start + 120);
    pack_both_orders(out, 1, 2);
    pack_both_orders(out, 1, 2);
    pack_both_orders(out, SECTOR, 2);
    pack_both_orders(out, 22, 4);
    pack_number(out, 18, 4); // The path table.
    pad_to(out, start + 156);
    pack_record(out, "", 19, SECTOR, true);
    pad_to(out, start + 881);
    pack_number(out, 1, 1);
    pad_to(out, 17 * SECTOR);
    pack_text(out, "\377CD001\1");
    pad_to(out, 18 * SECTOR);
    pack_bytes(out, "\1\0\x13\0\0\0\1\0\0\0\4\0\x14\0\0\0\1\0DATA", 22);
}

void pack_iso(TernText *out, const Packed *files)
{
    size_t end = 21;
    for (const Packed *file = files; file->path; file++) {
        end += sectors_of(file);
    }
    pack_descriptors(out, TERN_MAX(end, 24));
    for (size_t folder = 19; folder <= 20; folder++) {
        pad_to(out, folder * SECTOR);
        pack_record(out, "", folder, SECTOR, true);
        pack_record(out, "\1", 19, SECTOR, true);
        if (folder == 19) {
            pack_record(out, "DATA", 20, SECTOR, true);
        }
    }
    size_t sector = 21;
    for (const Packed *file = files; file->path; sector += sectors_of(file++)) {
        pack_record(out, file->path, sector, size_of(file), false);
    }
    for (const Packed *file = files; file->path; file++) {
        pad_to(out, (out->count + SECTOR - 1) / SECTOR * SECTOR);
        pack_text(out, file->text);
    }
    pad_to(out, TERN_MAX(end, 24) * SECTOR);
}

void pack_sectors(TernText *out, const TernText *volume, size_t stride, size_t offset)
{
    for (size_t at = 0; at < volume->count; at += SECTOR) {
        const size_t start = out->count;
        if (offset >= 16) {
            pack_bytes(out, "\0\377\377\377\377\377\377\377\377\377\377\0\0\2\0", 15);
            pack_number(out, offset == 16 ? 1 : 2, 1);
        }
        pad_to(out, start + offset);
        pack_bytes(out, volume->items + at, SECTOR);
        while (out->count < start + stride) {
            pack_text(out, "\xec"); // In the place of the error correction.
        }
    }
}
