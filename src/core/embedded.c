#include <string.h>
#include <tern/core.h>

const TernEmbeddedFile *tern_embedded_find(const TernEmbeddedFile *table, const char *path)
{
    for (; table->path; table++) {
        if (strcmp(table->path, path) == 0) {
            return table;
        }
    }
    return NULL;
}
