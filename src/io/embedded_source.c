#include "letter_case.h"
#include "source.h"

#include <string.h>
#include <tern/core.h>

typedef struct EmbeddedSource {
    Source source;
    const TernEmbeddedFile *table;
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

static bool read_file(const Source *source, const char *path, void *bytes, size_t size)
{
    if (size) {
        memcpy(bytes, tern_embedded_find(table_of(source), path)->data, size);
    }
    return true;
}

static void destroy(Source *source)
{
    tern_free(source);
}

Source *tern_embedded_source_create(const TernEmbeddedFile *table)
{
    EmbeddedSource *embedded = TERN_NEW(EmbeddedSource);
    *embedded = (EmbeddedSource){{inspect, match_case, read_file, destroy}, table};
    return &embedded->source;
}
