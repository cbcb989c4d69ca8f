#include "info.h"

#include "import/words.h"
#include "level/level.h"
#include "packs/match.h"
#include "world/shelf.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <tern/app/tool.h>
#include <tern/io.h>

typedef struct Total {
    const char *key;
    int64_t value;
} Total;

typedef struct Totals {
    Total rows[18];
} Totals;

/// Checks the level too. What is counted is the file's own, from before the checks mend it.
static Totals count(const char *path, TombLevelData *level, size_t size, TombFindings *findings, bool *playable)
{
    int64_t vertices = 0, quads = 0, triangles = 0;
    for (uint32_t i = 0; i < level->rooms.count; i++) {
        vertices += level->rooms.items[i].vertices.count;
        quads += level->rooms.items[i].quads.count;
        triangles += level->rooms.items[i].triangles.count;
    }
    TombPlacement lara = {.room = -1};
    for (uint32_t i = level->placements.count; i-- > 0;) {
        lara = level->placements.items[i].type == 0 ? level->placements.items[i] : lara;
    }
    const uint32_t meshes = level->meshes.count, models = level->models.count, words = level->floor_data.count;
    *playable = tomb_level_check(path, level, findings);
    return (Totals){{
        {"rooms", level->rooms.count},
        {"room_vertices", vertices},
        {"room_quads", quads},
        {"room_triangles", triangles},
        {"meshes", level->mesh_pointers.count},
        {"animations", level->animations.count},
        {"models", models},
        {"entities", level->placements.count},
        {"boxes", level->boxes.count},
        {"floor_data_words", words},
        {"secrets", tomb_level_secret_count(level)},
        {"lara_room", lara.room},
        {"lara_x", lara.position.x},
        {"lara_y", lara.position.y},
        {"lara_z", lara.position.z},
        {"lara_yaw", lara.yaw},
        {"distinct_meshes", meshes},
        {"bytes", (int64_t)size},
    }};
}

// A file's name need not be UTF-8, which JSON must be.
static void print_json(FILE *out, const char *name, const Totals *totals)
{
    TernArena arena = {0};
    json_t *root = json_pack("{ss}", "file", tomb_clean(&arena, name, SIZE_MAX));
    for (size_t i = 0; i < TERN_COUNT(totals->rows); i++) {
        json_object_set_new(root, totals->rows[i].key, json_integer(totals->rows[i].value));
    }
    json_dumpf(root, out, 0);
    fputc('\n', out);
    json_decref(root);
    tern_arena_free(&arena);
}

static void print_text(FILE *out, const char *name, const Totals *totals, TombFindings findings)
{
    fprintf(out, "%-17s %s\n", "file", name);
    for (size_t i = 0; i < TERN_COUNT(totals->rows); i++) {
        fprintf(out, "%-17s %" PRId64 "\n", totals->rows[i].key, totals->rows[i].value);
    }
    fputs(findings.count ? "\n" : "\nThe checks found nothing wrong.\n", out);
    for (uint32_t i = 0; i < findings.count; i++) {
        fprintf(out, "%s: %s\n", findings.items[i].fatal ? "error" : "warning", findings.items[i].text);
    }
}

static TombLevelData *load(const char *path, size_t *size)
{
    void *bytes = tern_files_read(NULL, path, TOMB_LEVEL_MAX_BYTES, size);
    TombLevelData *level = bytes ? tomb_level_parse(path, bytes, *size) : NULL;
    tern_free(bytes);
    return level;
}

bool tomb_describe(FILE *out, const char *path, bool json)
{
    size_t size = 0;
    TombLevelData *level = load(path, &size);
    if (!level) {
        return false;
    }
    TombFindings findings;
    bool playable = false;
    const Totals totals = count(path, level, size, &findings, &playable);
    const char *name = tern_path_name(path);
    if (json) {
        print_json(out, name, &totals);
    } else {
        print_text(out, name, &totals, findings);
    }
    tomb_level_destroy(level);
    return playable;
}

static void print_matches(FILE *out, const TombLevelData *level, const TombPack *pack, bool json)
{
    TombTiles tiles = tomb_tiles_of(level);
    const uint32_t matched = tomb_tiles_match(&tiles, level, pack);
    uint32_t(*by_page)[2] = tern_alloc(level->pages.count * sizeof *by_page);
    for (size_t i = 0; i < tiles.count; i++) {
        by_page[tiles.items[i].page][0] += tiles.items[i].picture != NULL;
        by_page[tiles.items[i].page][1]++;
    }
    fprintf(out, json ? "{\"matched\": %u, \"textures\": %zu, \"pages\": [" : "%u of %zu textures matched\n", matched,
            tiles.count);
    for (uint32_t i = 0; i < level->pages.count; i++) {
        fprintf(out, json ? "%s{\"id\": \"%s\", \"matched\": %u, \"textures\": %u}" : "%s%s  %u of %u\n",
                json && i ? ", " : "", tomb_page_id(level->pages.items[i].texels).text, by_page[i][0], by_page[i][1]);
    }
    fputs(json ? "]}\n" : "", out);
    tern_free(by_page);
    tern_array_free(&tiles);
}

static bool describe_pack(FILE *out, const char *path, const char *pack_path, bool json)
{
    size_t size = 0;
    TombLevelData *level = load(path, &size);
    TombSource source = {0};
    TombPack pack = {0};
    const bool ok = level && tomb_pack_open(&pack, &source, pack_path);
    for (size_t i = 0; ok && i < pack.faults.count; i++) {
        tern_log(TERN_LOG_WARNING, "%s", pack.faults.lines[i]);
    }
    if (ok) {
        print_matches(out, level, &pack, json);
    }
    tomb_pack_free(&pack);
    tomb_source_close(&source);
    tomb_level_destroy(level);
    return ok;
}

int tomb_info(int argc, char **argv)
{
    static const char USAGE[] = "usage: tern tomb info LEVEL [--pack PATH] [--json]\n"
                                "Counts what a .phd or .tub file holds, and lists what is wrong with it.\n"
                                "With --pack, counts instead the textures of each page that the pack replaces.\n";
    const char *path = NULL, *pack = NULL;
    bool json = false;
    int status = 0;
    const TernToolDesc desc = {
        argc,
        argv,
        USAGE,
        {{"--json", .given = &json}, {"--pack", .value = &pack}, {"LEVEL", .value = &path, .required = true}}};
    if (!tern_tool_read(&desc, &status)) {
        return status;
    }
    if (!(pack ? describe_pack(stdout, path, pack, json) : tomb_describe(stdout, path, json))) {
        tern_log(TERN_LOG_ERROR, "%s", tern_error());
        return 1;
    }
    return 0;
}
