#define _XOPEN_SOURCE 700 // NOLINT: the reserved name is how a program asks for realpath.

#include "source.h"

#include <stdlib.h>
#include <string.h>
#include <tern/core/log.h>
#include <tern/io/archive.h>
#include <tern/io/path.h>
#include <unistd.h>

char *tomb_real_path(TernArena *arena, const char *path)
{
    char *real = realpath(path, NULL), *copy = tern_arena_text(arena, real);
    free(real);
    return copy;
}

bool tomb_lies_in(const char *path, const char *folder)
{
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

TombSourceFile tomb_source_file(TernArena *arena, const char *path, uint64_t size)
{
    TombSourceFile file = {.path = tern_arena_text(arena, path), .folder = "", .extension = "", .size = size};
    char *upper = tomb_upper(arena, path), *stem = upper + (tern_path_name(upper) - upper), *dot = strrchr(stem, '.');
    if (stem > upper) {
        stem[-1] = '\0';
        file.folder = tern_path_name(upper);
    }
    if (dot && dot > stem) {
        *dot = '\0';
        file.extension = dot + 1;
    }
    file.stem = stem;
    file.name = tern_path_name(file.path);
    return file;
}

typedef struct Folder {
    const char *path;
    uint32_t depth;
} Folder;

// Hidden folders, and the one that macOS adds to a zip, hold nothing of a game.
static bool is_litter(const char *name)
{
    return name[0] == '.' || strcmp(name, "__MACOSX") == 0;
}

// A Wine prefix has links to the whole disk, to itself and to the user's documents.
static bool leads_astray(TombSource *source, const char *path)
{
    const char *real = path[0] == '/' ? tomb_real_path(&source->arena, path) : NULL;
    return real && strcmp(real, path) != 0 &&
           (tomb_lies_in(source->path, real) || tomb_lies_in(real, source->path) || strstr(path, "/drive_c/users/"));
}

static bool walk(TombSource *source, const char *top)
{
    TERN_ARRAY(Folder) folders = {0};
    tern_array_push(&folders, (Folder){top, 0});
    for (size_t next = 0; next < folders.count && source->entries <= TOMB_SOURCE_MAX_ENTRIES; next++) {
        const Folder folder = folders.items[next];
        TernFileList *list = tern_files_list(source->files, folder.path, 0);
        for (size_t i = 0; list && i < list->count && source->entries++ < TOMB_SOURCE_MAX_ENTRIES; i++) {
            const TernFileEntry *entry = &list->entries[i];
            char *path = tern_text_format("%s/%s", strcmp(folder.path, "/") == 0 ? "" : folder.path, entry->path);
            if (!is_litter(entry->path) && !entry->folder) {
                tern_array_push(&source->list, tomb_source_file(&source->arena, path, entry->info.size));
            } else if (!is_litter(entry->path) && folder.depth < TOMB_SOURCE_MAX_DEPTH && !leads_astray(source, path)) {
                tern_array_push(&folders, (Folder){tern_arena_text(&source->arena, path), folder.depth + 1});
            }
            tern_free(path);
        }
        tern_free(list);
    }
    tern_array_free(&folders);
    return source->entries <= TOMB_SOURCE_MAX_ENTRIES ||
           tern_set_error("%s: it holds more than the limit of %d files and folders; name a folder inside it",
                          source->path, TOMB_SOURCE_MAX_ENTRIES);
}

// Its files show under its own name, so that messages tell where they are.
static const char *mount(TombSource *source, const TernFiles *from, const char *path)
{
    const char *at = tern_path_escapes(tern_path_name(path)) ? "source" : tern_path_name(path);
    at = tomb_keep(&source->arena, tern_path_normalize(at));
    for (TernFileList *taken; (taken = tern_files_list(source->files, at, 0)) != NULL; tern_free(taken)) {
        at = tomb_format(&source->arena, "%s+", at);
    }
    const TernArchiveDesc desc = {.path = path, .from = from, .at = at, .max_entries = TOMB_SOURCE_MAX_ENTRIES};
    return tern_files_mount_archive(source->files, &desc) ? at : NULL;
}

bool tomb_source_enter(TombSource *source, const char *path)
{
    const char *at = mount(source, source->files, path);
    return at && walk(source, at);
}

// Downloads often hold just another archive and a readme.
static bool unwrap(TombSource *source)
{
    const char *inner = NULL;
    for (size_t i = 0; i < source->list.count; i++) {
        const TombSourceFile *file = &source->list.items[i];
        if (!inner && tomb_is_among(file->extension, "ZIP 7Z RAR")) {
            inner = file->path;
        } else if (file->name[0] == '(' ||
                   !tomb_is_among(file->extension, "TXT MD NFO URL HTM HTML RTF DOC PDF JPG PNG")) {
            return true;
        }
    }
    if (!inner) {
        return true;
    }
    source->list.count = 0;
    source->folder = false;
    source->top = mount(source, source->files, inner);
    return source->top && walk(source, source->top);
}

bool tomb_starts_as_level(const TernFiles *files, const char *path)
{
    TernFileStream *stream = tern_files_open(files, path);
    char start[4] = "";
    const bool level = stream && tern_file_stream_read(stream, 0, start, 4) && memcmp(start, "\x20\0\0\0", 4) == 0;
    tern_file_stream_close(stream);
    return level;
}

bool tomb_source_open(TombSource *source, const char *path)
{
    *source = (TombSource){.files = tern_files_create()};
    source->path = tomb_real_path(&source->arena, path);
    if (!source->path) {
        return tern_set_error("%s: no such file or folder", path);
    }
    char *title = tern_arena_text(&source->arena, tern_path_name(source->path));
    source->title = title;
    source->top = source->path;
    TernFileList *inside = tern_files_list(NULL, source->path, 0);
    source->folder = inside != NULL;
    tern_free(inside);
    if (source->folder) {
        tern_files_mount_disk(source->files);
        return (access(source->path, R_OK | X_OK) == 0 || tern_set_error("%s: cannot read: permission denied", path)) &&
               walk(source, source->top) && unwrap(source);
    }
    TernFileInfo info;
    if (!tern_files_find(NULL, source->path, &info)) {
        return false;
    }
    const TombSourceFile file = tomb_source_file(&source->arena, source->path, info.size);
    title[strlen(file.stem)] = '\0';
    if (tomb_is_among(file.extension, TOMB_LEVEL_EXTENSIONS) || tomb_starts_as_level(NULL, file.path)) {
        tern_files_mount_disk(source->files);
        tern_array_push(&source->list, file);
        return true;
    }
    source->top = mount(source, NULL, source->path);
    return source->top && walk(source, source->top) && unwrap(source);
}

void tomb_source_close(TombSource *source)
{
    tern_files_destroy(source->files);
    tern_array_free(&source->list);
    tern_arena_free(&source->arena);
    *source = (TombSource){0};
}
