#include "letter_case.h"
#include "source.h"
#include "stream.h"

#include <string.h>
#include <tern/core.h>
#include <tern/io/path.h>

typedef struct EmbeddedSource {
    Source source;
    const TernEmbeddedFile *table;
    TernEmbeddedFile own[2]; // The table of a copy, whose bytes and then path follow this struct.
} EmbeddedSource;

static const TernEmbeddedFile *table_of(const Source *source)
{
    return ((const EmbeddedSource *)source)->table;
}

static FileKind inspect(const Source *source, const char *path, TernFileInfo *info)
{
    const TernEmbeddedFile *file = tern_embedded_find(table_of(source), path);
    *info = (TernFileInfo){.size = file ? file->size : 0};
    return file ? FILE_KIND_REGULAR : FILE_KIND_MISSING;
}

static bool match_case(const Source *source, char *path)
{
    const size_t size = strlen(path) + 1;
    const char *best = NULL;
    for (const TernEmbeddedFile *file = table_of(source); file->path; file++) {
        if (tern_same_letters(file->path, path, size) && (!best || strcmp(file->path, best) < 0)) {
            best = file->path;
        }
    }
    if (best) {
        memcpy(path, best, size);
    }
    return best != NULL;
}

static bool list(const Source *source, const char *folder, EntryVisitor *visit, void *user)
{
    bool found = !*folder;
    for (const TernEmbeddedFile *file = table_of(source); file->path; file++) {
        found |= tern_visit_first_name(file->path, folder, &(TernFileInfo){.size = file->size}, visit, user);
    }
    return found;
}

static TernFileStream *open_file(const Source *source, const char *path)
{
    const TernEmbeddedFile *file = tern_embedded_find(table_of(source), path);
    return tern_stream_of_memory(file->data, file->size, false);
}

static void destroy(Source *source)
{
    tern_free(source);
}

Source *tern_embedded_source_create(const TernEmbeddedFile *table)
{
    EmbeddedSource *embedded = TERN_NEW(EmbeddedSource);
    *embedded = (EmbeddedSource){{inspect, match_case, list, open_file, NULL, destroy}, table, {{0}}};
    return &embedded->source;
}

void tern_files_mount_bytes(TernFiles *files, const char *path, const void *bytes, size_t size)
{
    char *name = tern_path_normalize(path);
    EmbeddedSource *embedded =
        tern_realloc(tern_embedded_source_create(NULL), sizeof *embedded + size + strlen(name) + 2);
    char *data = (char *)(embedded + 1);
    memcpy(data, size ? bytes : "", size);
    data[size] = '\0';
    embedded->own[0] = (TernEmbeddedFile){memcpy(data + size + 1, name, strlen(name) + 1), data, size};
    embedded->table = embedded->own;
    tern_files_mount_source(files, "", &embedded->source);
    tern_free(name);
}
