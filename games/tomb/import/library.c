#include "import.h"

#include <tern/core/log.h>
#include <tern/io/files.h>
#include <tern/io/path.h>

TombLibrary *tomb_library_games(void)
{
    return TERN_NEW(TombLibrary);
}

TombLibrary *tomb_library_packs(void)
{
    return TERN_NEW(TombLibrary);
}

void tomb_library_destroy(TombLibrary *library)
{
    tern_free(library);
}

char *tomb_library_find(const char *name, TombImportKind *kind)
{
    char *data = tern_path_join(name, "DATA");
    TernFileList *list = tern_files_list(NULL, data, 0);
    char *folder = list ? tern_path_normalize(name) : NULL;
    if (kind) {
        *kind = TOMB_IMPORT_CUSTOM;
    }
    tern_free(list);
    tern_free(data);
    return folder;
}

TombLibrary *tomb_import(const TombImportDesc *desc)
{
    tern_set_error("%s: cannot import", desc->path);
    return NULL;
}

int tomb_import_command(int argc, char **argv)
{
    (void)argc, (void)argv;
    return 1;
}
