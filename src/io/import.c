#include "contents.h"
#include "staging.h"

enum {
    PART_BYTES = 1 << 20
};

typedef struct Import {
    const TernFiles *files;
    const TernImportDesc *desc;
    Staging staging;
    uint64_t done, total;
    char *part;
} Import;

static const char *new_path(const TernImportFile *file)
{
    return file->as ? file->as : file->path;
}

// Finds every mistake that it can before anything is written.
static bool measure(Import *import)
{
    Contents *planned = tern_contents_create(UINT64_MAX, UINT32_MAX);
    bool ok = true;
    for (size_t i = 0; ok && i < import->desc->count; i++) {
        const TernImportFile *file = &import->desc->files[i];
        TernFileInfo info = {0};
        ok = tern_files_find(import->files, file->path, &info) && tern_contents_plan(planned, new_path(file));
        import->total += info.size;
    }
    planned->source.destroy(&planned->source);
    return ok;
}

static bool cannot_write(const TernImportFile *file)
{
    return tern_set_error("%s: cannot write: %s", new_path(file), tern_error());
}

static bool copy_parts(Import *import, const TernImportFile *file, TernFileStream *stream)
{
    const TernImportDesc *desc = import->desc;
    const uint64_t size = tern_file_stream_size(stream);
    uint64_t at = 0;
    do {
        const size_t part = (size_t)TERN_MIN(size - at, (uint64_t)PART_BYTES);
        if (!tern_file_stream_read(stream, at, import->part, part)) {
            return false;
        }
        if (!tern_staging_write(&import->staging, import->part, part)) {
            return cannot_write(file);
        }
        at += part;
        import->done += part;
        if (desc->progress && !desc->progress(desc->user, file->path, import->done, import->total)) {
            return tern_set_error("cancelled");
        }
    } while (at < size);
    return true;
}

static bool copy_file(Import *import, const TernImportFile *file)
{
    TernFileStream *stream = tern_files_open(import->files, file->path);
    char *normal = tern_path_normalize(new_path(file));
    const bool ok = stream && (tern_staging_open(&import->staging, normal) || cannot_write(file)) &&
                    copy_parts(import, file, stream) && (tern_staging_close(&import->staging) || cannot_write(file));
    tern_free(normal);
    tern_file_stream_close(stream);
    return ok;
}

bool tern_files_import(const TernFiles *files, const TernImportDesc *desc)
{
    TERN_ASSERT(desc->folder, "TernImportDesc.folder is required");
    Import import = {.files = files, .desc = desc};
    bool ok = measure(&import);
    if (ok) {
        import.part = tern_alloc(PART_BYTES);
        ok = tern_staging_begin(&import.staging, desc->folder, desc->replace);
        for (size_t i = 0; ok && i < desc->count; i++) {
            ok = copy_file(&import, &desc->files[i]);
        }
        ok = tern_staging_end(&import.staging, ok);
        tern_free(import.part);
    }
    return ok || tern_set_error("%s: cannot import: %s", desc->folder, tern_error());
}
