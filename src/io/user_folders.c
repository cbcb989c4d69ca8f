// Where a game keeps its user's files.
#include "folder.h"
#include "system.h"

#include <string.h>
#include <tern/core.h>

enum {
    MAX_GAME_NAME = 200 // Bytes; file systems allow 255.
};

// Players' files are found by this rule, so it can never change.
static char *folder_name(const char *title)
{
    char name[MAX_GAME_NAME + 5];
    size_t length = 0;
    for (const char *at = title; *at && length < sizeof name - 1; at++) {
        const uint8_t byte = (uint8_t)*at, small = byte >= 'A' && byte <= 'Z' ? byte + 32u : byte;
        if (length >= MAX_GAME_NAME && (byte & 0xc0u) != 0x80) {
            break;
        }
        if ((small >= 'a' && small <= 'z') || (small >= '0' && small <= '9') || small >= 0x80) {
            name[length++] = (char)small;
        } else if (length && name[length - 1] != '-') {
            name[length++] = '-';
        }
    }
    length -= length && name[length - 1] == '-';
    return length ? tern_text_format("%.*s", (int)length, name) : tern_text_copy("tern");
}

char *tern_user_path(TernUserFolder folder, const char *game, const char *name)
{
    if (tern_path_escapes(name)) {
        tern_set_error("%s: the name would leave the game's folder", name);
        return NULL;
    }
    char *base = tern_system_user_folder(folder);
    if (!base) {
        return NULL;
    }
    char *own = folder_name(game), *normal = tern_path_normalize(name);
    char *path = tern_text_format("%s/%s%s%s", base, own, *normal ? "/" : "", normal);
    tern_free(normal);
    tern_free(own);
    tern_free(base);
    return path;
}

bool tern_folder_create(const char *path)
{
    TernFileInfo info;
    const bool made =
        !*path || (tern_system_make_folders(path) &&
                   (tern_system_inspect(path, &info) == FILE_KIND_FOLDER || tern_set_error("a file has that name")));
    return made || tern_set_error("%s: cannot make the folder: %s", path, tern_error());
}

// Not by tern_path_folder, which normalises: the file's path goes to the system as it is, so its folder's must too.
bool tern_make_folder_for(const char *path)
{
    const char *slash = strrchr(path, '/');
    char *folder = tern_text_format("%.*s", slash ? (int)(slash - path) : 0, path);
    const bool made = tern_folder_create(folder) || tern_set_error("%s: cannot write: %s", path, tern_error());
    tern_free(folder);
    return made;
}

bool tern_file_save(const char *path, const void *data, size_t size)
{
    return tern_make_folder_for(path) && tern_file_write(path, data, size);
}

bool tern_user_write(TernUserFolder folder, const char *game, const char *name, const void *data, size_t size)
{
    char *path = tern_user_path(folder, game, name);
    const bool ok = path && tern_file_save(path, data, size);
    tern_free(path);
    return ok;
}
