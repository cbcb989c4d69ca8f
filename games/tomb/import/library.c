#include "library.h"

#include "../game.h"
#include "source.h"

#include <stddef.h>
#include <string.h>
#include <tern/io/disk.h>
#include <tern/io/path.h>
#include <tern/io/yaml.h>

enum {
    VERSION = 1,
    MAX_MANIFEST_BYTES = 1 << 20,
    MAX_NAME = 60,
};

static const char *const KINDS[] = {"custom", "original", "expansion", "own", "pack"};

static const struct {
    const char *key;
    size_t offset;
} COUNTS[] = {{"levels", offsetof(TombImported, levels)},
              {"cutscenes", offsetof(TombImported, cutscenes)},
              {"films", offsetof(TombImported, films)},
              {"tracks", offsetof(TombImported, tracks)},
              {"textures", offsetof(TombImported, textures)}};

const char *tomb_import_kind_name(TombImportKind kind)
{
    return KINDS[kind];
}

const char *tomb_library_folder(TernArena *arena, bool pack, const char *name)
{
    const char *path = tomb_format(arena, "%s/%s", pack ? "packs" : "games", name);
    return tomb_keep(arena, tern_user_path(TERN_USER_SAVES, TOMB_TITLE, path));
}

const char *tomb_library_name(TernArena *arena, const char *title)
{
    char *name = tomb_clean(arena, title, MAX_NAME), *end = name;
    for (const char *at = name; *at; at++) {
        const char small = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
        if ((small >= 'a' && small <= 'z') || (small >= '0' && small <= '9') || (uint8_t)small >= 0x80) {
            *end++ = small;
        } else if (small != '\'' && end > name && end[-1] != '-') {
            *end++ = '-';
        }
    }
    end[end > name && end[-1] == '-' ? -1 : 0] = '\0';
    return *name ? name : "game";
}

static void write_texts(TernYamlWriter *writer, const char *key, TombTexts texts)
{
    tern_yaml_write_key(writer, key);
    tern_yaml_begin_list(writer, TERN_YAML_BLOCK);
    for (size_t i = 0; i < texts.count; i++) {
        tern_yaml_write_text(writer, texts.items[i]);
    }
    tern_yaml_end(writer);
}

char *tomb_manifest_text(const TombImported *about)
{
    TernYamlWriter *writer = tern_yaml_writer_create();
    tern_yaml_begin_map(writer, TERN_YAML_BLOCK);
    tern_yaml_write_key(writer, "version");
    tern_yaml_write_int(writer, VERSION);
    const char *const texts[][2] = {{"kind", KINDS[about->kind]}, {"title", about->title}, {"source", about->source}};
    for (size_t i = 0; i < TERN_COUNT(texts); i++) {
        tern_yaml_write_key(writer, texts[i][0]);
        tern_yaml_write_text(writer, texts[i][1]);
    }
    for (size_t i = 0; i < TERN_COUNT(COUNTS); i++) {
        uint32_t count;
        memcpy(&count, (const char *)about + COUNTS[i].offset, sizeof count);
        tern_yaml_write_key(writer, COUNTS[i].key);
        tern_yaml_write_uint(writer, count);
    }
    write_texts(writer, "missing", about->missing);
    write_texts(writer, "notes", about->notes);
    tern_yaml_end(writer);
    return tern_yaml_writer_finish(writer, NULL);
}

static const char *read_text(TernArena *arena, const TernYaml *node, const char *fallback)
{
    return tomb_clean(arena, tern_yaml_text(node) ? tern_yaml_text(node) : fallback, TERN_PATH_SIZE);
}

static TombTexts read_texts(TernArena *arena, const TernYaml *list)
{
    const size_t count = tern_yaml_count(list);
    const char **items = TERN_ARENA_NEW(arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        items[i] = read_text(arena, tern_yaml_at(list, i), "");
    }
    return (TombTexts){items, count};
}

bool tomb_manifest_read(TombImported *about, TernArena *arena, const char *folder)
{
    TernYaml *root = tern_yaml_load(NULL, tomb_format(arena, "%s/" TOMB_MANIFEST, folder), MAX_MANIFEST_BYTES);
    uint64_t version = 0;
    size_t kind = 0;
    bool ok = root && tern_yaml_expect(root, TERN_YAML_MAP) &&
              tern_yaml_uint(tern_yaml_get(root, "version"), UINT32_MAX, &version) &&
              (version == VERSION ||
               tern_yaml_fail(root, "it has version %u, and this program reads %d", (unsigned)version, VERSION)) &&
              tern_yaml_choice(tern_yaml_get(root, "kind"), "kind", KINDS, TERN_COUNT(KINDS), &kind);
    const TombSourceFile place = tomb_source_file(arena, folder, 0);
    *about = (TombImported){.name = place.name, .folder = place.path, .kind = (TombImportKind)kind};
    for (size_t i = 0; ok && i < TERN_COUNT(COUNTS); i++) {
        uint64_t count = 0;
        ok = tern_yaml_uint(tern_yaml_get(root, COUNTS[i].key), UINT32_MAX, &count);
        memcpy((char *)about + COUNTS[i].offset, &(uint32_t){(uint32_t)count}, sizeof(uint32_t));
    }
    if (ok) {
        about->title = read_text(arena, tern_yaml_get(root, "title"), about->name);
        about->source = read_text(arena, tern_yaml_get(root, "source"), "");
        about->missing = read_texts(arena, tern_yaml_get(root, "missing"));
        about->notes = read_texts(arena, tern_yaml_get(root, "notes"));
    }
    tern_yaml_destroy(root);
    return ok;
}

bool tomb_library_add(TombLibrary *library, const char *folder)
{
    TombImported about;
    if (!tomb_manifest_read(&about, &library->arena, folder)) {
        return false;
    }
    library->items = tern_realloc(library->items, (library->count + 1) * sizeof about);
    library->items[library->count++] = about;
    return true;
}

// No name has a dot, which tells the folders of an import that is under way or was killed.
static TombLibrary *list(bool packs)
{
    TombLibrary *library = TERN_NEW(TombLibrary);
    const char *top = tomb_library_folder(&library->arena, packs, "");
    TernFileList *folders = top ? tern_files_list(NULL, top, 0) : NULL;
    for (size_t i = 0; folders && i < folders->count; i++) {
        const TernFileEntry *entry = &folders->entries[i];
        if (entry->folder && !strchr(entry->path, '.') &&
            !tomb_library_add(library, tomb_format(&library->arena, "%s/%s", top, entry->path))) {
            tern_log(TERN_LOG_WARNING, "%s; import it again", tern_error());
        }
    }
    tern_free(folders);
    return library;
}

TombLibrary *tomb_library_games(void)
{
    return list(false);
}

TombLibrary *tomb_library_packs(void)
{
    return list(true);
}

void tomb_library_destroy(TombLibrary *library)
{
    if (library) {
        tern_free(library->items);
        tern_arena_free(&library->arena);
        tern_free(library);
    }
}

char *tomb_library_find(const char *name, TombImportKind *kind)
{
    TombLibrary *games = tomb_library_games();
    TernArena *arena = &games->arena;
    TombImported about = {0};
    TernText names = {0};
    for (size_t i = 0; i < games->count; i++) {
        about = tern_path_hash(games->items[i].name) == tern_path_hash(name) && !strchr(name, '/') ? games->items[i]
                                                                                                   : about;
        tern_text_append(&names, "%s%s", i ? ", " : "the imported ones are ", games->items[i].name);
    }
    const char *real = about.folder ? NULL : tomb_real_path(arena, name);
    if (real && !tomb_manifest_read(&about, arena, real)) {
        TernFileList *data = tern_files_list(NULL, tomb_format(arena, "%s/DATA", real), 0);
        about = (TombImported){.folder = data ? real : NULL};
        tern_free(data);
    }
    char *folder = about.folder && about.kind != TOMB_IMPORT_PACK ? tern_text_copy(about.folder) : NULL;
    if (!folder) {
        tern_set_error("%s: no such game; %s", name, names.count ? names.items : "`tern tomb import` adds one");
    } else if (kind) {
        *kind = about.kind;
    }
    tern_array_free(&names);
    tomb_library_destroy(games);
    return folder;
}
