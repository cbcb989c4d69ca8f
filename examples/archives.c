// Lists an archive or a disc image, and with a second argument copies it into a new folder. With no argument, it
// writes a small zip and lists that.
#include <inttypes.h>
#include <stdio.h>
#include <tern/core.h>
#include <tern/io.h>

static bool show_progress(void *user, const char *path, uint64_t done, uint64_t total)
{
    (void)user;
    printf("%3" PRIu64 "%% %s\n", total ? 100 * done / total : 100, path);
    return true; // False would cancel.
}

static bool show(const TernFiles *files, const char *new_folder)
{
    TernFileList *list = tern_files_list(files, "", UINT32_MAX);
    TERN_ARRAY(TernImportFile) chosen = {0};
    for (size_t i = 0; list && i < list->count; i++) {
        if (!list->entries[i].folder) {
            printf("%s: %" PRIu64 " bytes\n", list->entries[i].path, list->entries[i].info.size);
            tern_array_push(&chosen, (TernImportFile){.path = list->entries[i].path});
        }
    }
    const TernImportDesc import = {
        .folder = new_folder, .files = chosen.items, .count = chosen.count, .progress = show_progress};
    const bool ok = list && (!new_folder || tern_files_import(files, &import));
    tern_array_free(&chosen);
    tern_free(list);
    return ok;
}

int main(int argc, char **argv)
{
    const TernZipEntry mod[] = {{"levels/höhle.txt", "a cave", 6}, {"readme.txt", "Have fun!", 9}};
    TernFiles *files = tern_files_create();
    const bool ok = (argc > 1 || tern_zip_save("mod.zip", mod, TERN_COUNT(mod))) &&
                    tern_files_mount_archive(files, &(TernArchiveDesc){.path = argc > 1 ? argv[1] : "mod.zip"}) &&
                    show(files, argc > 2 ? argv[2] : NULL);
    if (!ok) {
        tern_log(TERN_LOG_ERROR, "%s", tern_error());
    }
    tern_files_destroy(files);
    return !ok;
}
