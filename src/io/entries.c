// libarchive only walks forward from an archive's start. To reach a file at once, a disc's is read in place and a zip's
// from its own header. For 7z and rar, the last walk is kept, and goes on if the next file lies ahead.
#include "entries.h"
#include "core/mutex.h"
#include "text.h"
#include "utf8_locale.h"

#include <inttypes.h>
#include <string.h>

enum {
    KEPT_BYTES = 128 << 20,
    ZIP_HEADER = 30,
    MAX_ZIP_HEADER = ZIP_HEADER + 2 * 65535,
};

struct Archive {
    TernFileStream *stream;
    Packing packing;
    locale_t utf8;
    bool zip;

    TernMutex lock; // Of all that follows.
    Unpacker *idle;
    uint32_t idle_next; // The number of the entry that it comes to next.
    uint32_t furthest;  // One past the highest number that was asked for.
    bool out_of_order;  // Files that a walk passes are then kept, since each walk may unpack all before them.
    TERN_ARRAY(TernFileStream *) kept; // By number.
    uint64_t kept_size;
};

// Listing.

static bool is_plain_on_disc(TernFileStream *stream, const PackedEntry *entry)
{
    // A file of 4 GiB or more is in several parts, and zisofs is compressed.
    return entry->size <= UINT32_MAX - DATA_SECTOR &&
           !tern_stream_has(stream, entry->start, "\x37\xe4\x53\x96\xc9\xdb\xd6\x07", 8);
}

static bool add_entry(Contents *contents, const PackedEntry *entry, const char *path, uint32_t number)
{
    Archive *archive = contents->archive;
    const bool on_disc = archive->packing == PACKING_ISO;
    if (on_disc && entry->file && entry->same_as) {
        // A disc may store equal files once, which is no link to anywhere else.
        const Item *first = tern_contents_find(contents, entry->same_as);
        if (first && !first->folder) {
            const Extent shared = first->extent;
            return tern_contents_add(contents, path, &shared);
        }
    }
    if (entry->link || entry->same_as) {
        return tern_set_error("the entry \"%s\" is a link", path);
    }
    if (entry->split) {
        return tern_set_error("the entry \"%s\" is split over several volumes, which is not supported", path);
    }
    if (entry->folder) {
        return tern_contents_add(contents, path, NULL);
    }
    if (!entry->file || entry->encrypted) {
        return tern_set_error("the entry \"%s\" %s", path, entry->file ? "needs a password" : "is a device or a pipe");
    }
    Extent extent = {.start = entry->start, .size = entry->size, .number = number};
    if (on_disc && is_plain_on_disc(archive->stream, entry)) {
        if (extent.size && extent.start + extent.size > archive->stream->size) {
            return tern_set_error("the entry \"%s\" reaches past the end of the disc, which is cut off", path);
        }
        extent.plain = archive->stream;
    }
    return tern_contents_add(contents, path, &extent);
}

static bool add_entries(Contents *contents, Unpacker *unpacker)
{
    for (uint32_t number = 0;; number++) {
        PackedEntry entry;
        if (!tern_unpacker_next(unpacker, &entry)) {
            return tern_set_error("at entry %" PRIu32 ": %s", number + 1, tern_error());
        }
        if (!entry.path) {
            return true;
        }
        // Repeated names add no item, and an archive may list its top folder too.
        if (number > contents->max_entries) {
            return tern_set_error("it has more than the limit of %" PRIu32 " entries", contents->max_entries);
        }
        contents->archive->zip = entry.in_zip;
        // A zip's names that are not UTF-8 are in the character set of MS-DOS.
        char *path = tern_text_decode("an entry's name", entry.path, strlen(entry.path), "CP437");
        const bool ok = path && add_entry(contents, &entry, path, number);
        tern_free(path);
        if (!ok) {
            return false;
        }
    }
}

bool tern_archive_read(Contents *contents, TernFileStream *stream, Packing packing)
{
    Archive *archive = contents->archive = TERN_NEW(Archive);
    *archive = (Archive){.stream = stream, .packing = packing, .utf8 = tern_utf8_locale_create()};
    tern_mutex_init(&archive->lock);
    Unpacker *unpacker = tern_unpacker_create(stream, 0, packing, archive->utf8);
    if (!unpacker) {
        if (packing == PACKING_ISO) {
            return tern_set_error("its ISO 9660 volume is damaged or cut off");
        }
        return tern_set_error(tern_stream_has(stream, 0, "PK\3\4", 4)
                                  ? "the zip file is damaged or cut off: its list of entries is missing"
                                  : "it is not a zip, 7z or rar archive, a disc image or a CUE sheet");
    }
    const bool ok = add_entries(contents, unpacker);
    tern_unpacker_destroy(unpacker);
    return ok;
}

void tern_archive_destroy(Archive *archive)
{
    if (!archive) {
        return;
    }
    tern_unpacker_destroy(archive->idle);
    for (size_t i = 0; i < archive->kept.count; i++) {
        tern_file_stream_close(archive->kept.items[i]);
    }
    tern_array_free(&archive->kept);
    tern_mutex_free(&archive->lock);
    freelocale(archive->utf8);
    tern_free(archive);
}

// Reaching a file.

static bool next_entry(Unpacker *unpacker, PackedEntry *entry)
{
    return tern_unpacker_next(unpacker, entry) && (entry->path || tern_set_error("the archive has changed"));
}

// The header ends where the data starts, and gives its own length.
static bool find_zip_header(TernFileStream *stream, uint64_t data, size_t reach, uint64_t *header)
{
    const size_t size = (size_t)TERN_MIN(data, reach);
    uint8_t *before = tern_alloc(size + 1);
    bool found = false;
    const bool read = tern_stream_get(stream, data - size, before, size);
    for (size_t length = ZIP_HEADER; read && !found && length <= size; length++) {
        const uint8_t *at = before + size - length;
        found = memcmp(at, "PK\3\4", 4) == 0 &&
                ZIP_HEADER + (size_t)at[26] + at[28] + 256 * (size_t)(at[27] + at[29]) == length;
        *header = data - length;
    }
    tern_free(before);
    return found;
}

static Unpacker *reach_in_zip(const Archive *archive, const Extent *extent)
{
    uint64_t header = 0;
    if (!find_zip_header(archive->stream, extent->start, 512, &header) &&
        !find_zip_header(archive->stream, extent->start, MAX_ZIP_HEADER, &header)) {
        tern_set_error("its header in the archive is damaged");
        return NULL;
    }
    PackedEntry entry;
    Unpacker *unpacker = tern_unpacker_create(archive->stream, header, PACKING_ZIP_ENTRY, archive->utf8);
    if (unpacker && !next_entry(unpacker, &entry)) {
        tern_unpacker_destroy(unpacker);
        return NULL;
    }
    return unpacker;
}

static TernFileStream *kept_file(const Archive *archive, uint32_t number)
{
    return number < archive->kept.count ? archive->kept.items[number] : NULL;
}

static void keep(Archive *archive, Unpacker *unpacker, const PackedEntry *entry, uint32_t number)
{
    if (!entry->file || kept_file(archive, number) || entry->size > KEPT_BYTES - archive->kept_size) {
        return;
    }
    char *bytes = tern_try_alloc((size_t)entry->size + 1, 1);
    // A damaged file is reported to whoever asks for it.
    if (!bytes || !tern_unpacker_read(unpacker, bytes, (size_t)entry->size, true)) {
        tern_free(bytes);
        return;
    }
    while (archive->kept.count <= number) {
        tern_array_push(&archive->kept, NULL);
    }
    archive->kept.items[number] = tern_stream_of_memory(bytes, (size_t)entry->size, true);
    archive->kept_size += entry->size;
}

// The caller holds the lock.
static Unpacker *walk_to(Archive *archive, uint32_t number)
{
    archive->out_of_order |= number + 1 < archive->furthest;
    archive->furthest = TERN_MAX(archive->furthest, number + 1);
    const bool goes_on = archive->idle && archive->idle_next <= number;
    Unpacker *unpacker =
        goes_on ? archive->idle : tern_unpacker_create(archive->stream, 0, archive->packing, archive->utf8);
    archive->idle = goes_on ? NULL : archive->idle;
    for (uint32_t next = goes_on ? archive->idle_next : 0; unpacker && next <= number; next++) {
        PackedEntry entry;
        if (!next_entry(unpacker, &entry)) {
            tern_unpacker_destroy(unpacker);
            return NULL;
        }
        if (next < number && archive->out_of_order) {
            keep(archive, unpacker, &entry, next);
        }
    }
    return unpacker;
}

// Reading a file.

typedef struct EntryStream {
    TernFileStream stream;
    Archive *archive;
    Extent extent;
    TernMutex lock;
    Unpacker *unpacker; // Null before the first read and after a failure.
    uint64_t at;
} EntryStream;

static bool restart(EntryStream *entry)
{
    Archive *archive = entry->archive;
    tern_unpacker_destroy(entry->unpacker);
    entry->at = 0;
    if (archive->zip) {
        entry->unpacker = reach_in_zip(archive, &entry->extent);
    } else {
        tern_mutex_lock(&archive->lock);
        entry->unpacker = walk_to(archive, entry->extent.number);
        tern_mutex_unlock(&archive->lock);
    }
    return entry->unpacker != NULL;
}

static bool read_entry(TernFileStream *stream, uint64_t offset, char *bytes, size_t size)
{
    EntryStream *entry = (EntryStream *)stream;
    tern_mutex_lock(&entry->lock);
    bool ok = (entry->unpacker && entry->at <= offset) || restart(entry);
    while (ok && entry->at < offset) {
        char passed[16384];
        const size_t part = (size_t)TERN_MIN(sizeof passed, offset - entry->at);
        ok = tern_unpacker_read(entry->unpacker, passed, part, false);
        entry->at += part;
    }
    ok = ok && tern_unpacker_read(entry->unpacker, bytes, size, offset + size == stream->size);
    entry->at = offset + size;
    if (!ok) {
        tern_unpacker_destroy(entry->unpacker);
        entry->unpacker = NULL;
    }
    tern_mutex_unlock(&entry->lock);
    return ok;
}

static void close_entry(TernFileStream *stream)
{
    EntryStream *entry = (EntryStream *)stream;
    Archive *archive = entry->archive;
    Unpacker *spare = entry->unpacker;
    if (spare && !archive->zip && entry->at == stream->size) {
        tern_mutex_lock(&archive->lock);
        spare = archive->idle;
        archive->idle = entry->unpacker;
        archive->idle_next = entry->extent.number + 1;
        tern_mutex_unlock(&archive->lock);
    }
    tern_unpacker_destroy(spare);
    tern_mutex_free(&entry->lock);
}

TernFileStream *tern_archive_open(Archive *archive, const Extent *extent)
{
    tern_mutex_lock(&archive->lock);
    TernFileStream *kept = kept_file(archive, extent->number);
    tern_mutex_unlock(&archive->lock);
    if (kept) {
        return tern_stream_of_view(&(StreamView){.whole = kept, .size = extent->size});
    }
    EntryStream *entry = TERN_NEW(EntryStream);
    entry->stream =
        (TernFileStream){.read = read_entry, .close = close_entry, .size = extent->size, .sequential = true};
    entry->archive = archive;
    entry->extent = *extent;
    tern_mutex_init(&entry->lock);
    return &entry->stream;
}
