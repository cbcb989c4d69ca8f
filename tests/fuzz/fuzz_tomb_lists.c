// Any bytes as each of the texts that Tern Tomb's importer reads: Steam's list of libraries, a gameflow file, and a
// texture pack's mapping, equivalents and link. An error must name its file, and a pack must stay among its own.
#include "tomb/import/gameflow.h"
#include "tomb/import/installs.h"
#include "tomb/packs/glidos.h"

#include <string.h>
#include <tern/core/log.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_error(bool ok, const char *path)
{
    TERN_ASSERT(ok || strncmp(tern_error(), path, strlen(path)) == 0, "no file is named: %s", tern_error());
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const TernEmbeddedFile table[] = {{"pack/Lists/map.txt", data, size},
                                      {"pack/equiv.txt", data, size},
                                      {"pack/FCD6BCB56C1689FCEF28B57C22475BAD/(0--8)(0--8).txt", data, size},
                                      {"pack/Textures/other/2/(0--8)(0--8).txt", "TLNK: shared/l.png", 18},
                                      {"pack/Textures/caves/page one/(0--64)(64--128).png", "", 0},
                                      {"pack/Textures/shared/l.png", "", 0},
                                      {"outside/(0--8)(0--8).png", "", 0},
                                      {0}};
    TombSource source = {.files = tern_files_create(), .path = "pack", .top = "pack"};
    tern_files_mount_embedded(source.files, "", table);
    for (size_t i = 0; tomb_lies_in(table[i].path, "pack"); i++) {
        tern_array_push(&source.list, tomb_source_file(&source.arena, table[i].path, table[i].size));
    }
    const char *path = table[0].path;

    TombTexts values;
    check_error(tomb_vdf_values(&values, &source.arena, source.files, path, "PATH", true), path);
    TombGameflow gameflow;
    check_error(tomb_gameflow_read(&gameflow, &source.arena, source.files, path), path);
    for (size_t i = 0; i < gameflow.count; i++) {
        const TombGameflowLevel *level = &gameflow.levels[i];
        TERN_ASSERT(level->track <= TOMB_MAX_TRACK && !strchr(level->file.name, '/'), "a level is out of range");
        TERN_ASSERT(!strchr(tomb_clean(&source.arena, level->title, 9), '\n'), "a title has a line end");
    }

    TombPack pack;
    check_error(tomb_pack_read(&pack, &source), "pack");
    for (size_t i = 0; i < pack.parts.count; i++) {
        TERN_ASSERT(tomb_lies_in(pack.parts.items[i], "pack") && tern_files_find(pack.files, pack.parts.items[i], NULL),
                    "%s is none of the pack's files", pack.parts.items[i]);
    }
    tomb_pack_free(&pack);
    tomb_source_close(&source);
    return 0;
}
