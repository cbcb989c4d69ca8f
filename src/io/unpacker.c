#include "unpacker.h"
#include "core/crc.h"
#include "rar_header.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <tern/core.h>

enum {
    EMPTY_ZIP = 22 // Its size. Only the reader for pipes takes one.
};

struct Unpacker {
    struct archive *library;
    TernFileStream *stream;
    uint64_t start, at;
    locale_t utf8;
    RarHeader rar;
    uint32_t checksum; // Of what has been read of a rar archive's entry.
    char block[16384];
};

static la_ssize_t give_block(struct archive *library, void *user, const void **block)
{
    Unpacker *unpacker = user;
    const size_t size = (size_t)TERN_MIN(sizeof unpacker->block, unpacker->stream->size - unpacker->at);
    if (!tern_stream_get(unpacker->stream, unpacker->at, unpacker->block, size)) {
        archive_set_error(library, EIO, "%s", tern_error());
        return -1;
    }
    unpacker->at += size;
    *block = unpacker->block;
    return (la_ssize_t)size;
}

static la_int64_t skip(struct archive *library, void *user, la_int64_t wanted)
{
    (void)library;
    Unpacker *unpacker = user;
    const uint64_t size = wanted > 0 ? TERN_MIN((uint64_t)wanted, unpacker->stream->size - unpacker->at) : 0;
    unpacker->at += size;
    return (la_int64_t)size;
}

static la_int64_t seek(struct archive *library, void *user, la_int64_t offset, int whence)
{
    Unpacker *unpacker = user;
    const uint64_t from = whence == SEEK_SET   ? unpacker->start
                          : whence == SEEK_CUR ? unpacker->at
                                               : unpacker->stream->size;
    const uint64_t to = from + (uint64_t)offset;
    if (to < unpacker->start || to > unpacker->stream->size) {
        archive_set_error(library, EINVAL, "it points past its own end");
        return ARCHIVE_FATAL;
    }
    unpacker->at = to;
    return (la_int64_t)(to - unpacker->start);
}

static bool fail(const Unpacker *unpacker)
{
    const char *cause = archive_error_string(unpacker->library);
    cause = cause && !strstr(cause, "runcated") ? cause : "it is damaged or cut off";
    return tern_set_error("%.*s", (int)strcspn(cause, "\n"), cause);
}

Unpacker *tern_unpacker_create(TernFileStream *stream, uint64_t start, Packing packing, locale_t utf8)
{
    Unpacker *unpacker = TERN_NEW(Unpacker);
    unpacker->stream = stream;
    unpacker->start = unpacker->at = start;
    unpacker->utf8 = utf8;
    struct archive *library = unpacker->library = archive_read_new();
    TERN_ASSERT(library, "out of memory");
    if (packing == PACKING_ISO) {
        archive_read_support_format_iso9660(library);
    } else if (packing == PACKING_ZIP_ENTRY) {
        archive_read_support_format_zip_streamable(library);
    } else {
        archive_read_support_format_7zip(library);
        archive_read_support_format_rar(library);
        archive_read_support_format_rar5(library);
        archive_read_support_format_zip_seekable(library);
        if (stream->size == EMPTY_ZIP && tern_stream_has(stream, 0, "PK\5\6", 4)) {
            archive_read_support_format_zip_streamable(library);
        }
    }
    archive_read_set_seek_callback(library, seek);
    if (archive_read_open2(library, unpacker, NULL, give_block, skip, NULL) != ARCHIVE_OK) {
        fail(unpacker);
        tern_unpacker_destroy(unpacker);
        return NULL;
    }
    return unpacker;
}

void tern_unpacker_destroy(Unpacker *unpacker)
{
    if (unpacker) {
        archive_read_free(unpacker->library);
        tern_free(unpacker);
    }
}

static PackedEntry describe(const Unpacker *unpacker, struct archive_entry *header)
{
    return (PackedEntry){
        .path = archive_entry_pathname(header),
        .same_as = archive_entry_hardlink(header),
        .size = (uint64_t)archive_entry_size(header),
        .start = unpacker->start + (uint64_t)archive_filter_bytes(unpacker->library, 0),
        .file = archive_entry_filetype(header) == AE_IFREG,
        .folder = archive_entry_filetype(header) == AE_IFDIR,
        .link = archive_entry_filetype(header) == AE_IFLNK,
        .encrypted = archive_entry_is_encrypted(header) != 0,
        .in_zip = archive_format(unpacker->library) == ARCHIVE_FORMAT_ZIP,
    };
}

bool tern_unpacker_next(Unpacker *unpacker, PackedEntry *entry)
{
    struct archive_entry *header = NULL;
    locale_t own = uselocale(unpacker->utf8);
    const int status = archive_read_next_header(unpacker->library, &header);
    const int format = archive_format(unpacker->library) & ARCHIVE_FORMAT_BASE_MASK;
    // A disc's file with a warning is one that the library could not reach.
    const bool found = status == ARCHIVE_OK || (status == ARCHIVE_WARN && format != ARCHIVE_FORMAT_ISO9660);
    *entry = found ? describe(unpacker, header) : (PackedEntry){0};
    uselocale(own);
    if (found) {
        if (format == ARCHIVE_FORMAT_RAR || format == ARCHIVE_FORMAT_RAR_V5) {
            unpacker->rar = tern_rar_header(unpacker->stream, entry->start);
            unpacker->checksum = 0;
            entry->encrypted |= unpacker->rar.encrypted;
            entry->link |= unpacker->rar.link;
            entry->split = unpacker->rar.split;
        }
        return entry->path || tern_set_error("an entry's name cannot be read");
    }
    if (archive_read_has_encrypted_entries(unpacker->library) > 0) {
        return tern_set_error("it needs a password");
    }
    return status == ARCHIVE_EOF || fail(unpacker);
}

static bool check_end(Unpacker *unpacker)
{
    char extra = 0;
    const la_ssize_t more = archive_read_data(unpacker->library, &extra, 1);
    if (more != 0) {
        return more < 0 ? fail(unpacker) : tern_set_error("it is longer than the archive says");
    }
    return !unpacker->rar.has_checksum || unpacker->rar.checksum == unpacker->checksum ||
           tern_set_error("it is damaged: the checksum does not match");
}

bool tern_unpacker_read(Unpacker *unpacker, char *bytes, size_t size, bool last)
{
    for (size_t done = 0; done < size;) {
        const la_ssize_t got = archive_read_data(unpacker->library, bytes + done, size - done);
        if (got <= 0) {
            return got < 0 ? fail(unpacker) : tern_set_error("it is shorter than the archive says");
        }
        done += (size_t)got;
    }
    if (unpacker->rar.has_checksum) {
        unpacker->checksum = tern_crc32_continue(unpacker->checksum, bytes, size);
    }
    return !last || check_end(unpacker);
}
