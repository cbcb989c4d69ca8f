#include "letter_case.h"

#include <string.h>
#include <tern/core.h>
#include <tern/io.h>

static bool is_slash(char c)
{
    return c == '/' || c == '\\';
}

// The length of "/" or "C:/", or 0 for a relative path.
static size_t root_length(const char *path)
{
    const bool letter = (path[0] >= 'a' && path[0] <= 'z') || (path[0] >= 'A' && path[0] <= 'Z');
    if (letter && path[1] == ':' && is_slash(path[2])) {
        return 3;
    }
    return is_slash(path[0]) ? 1 : 0;
}

// The length of a normalised path without its last name, and at least `floor`.
static size_t without_last_name(const char *path, size_t length, size_t floor)
{
    while (length > floor && path[length - 1] != '/') {
        length--;
    }
    return length > floor ? length - 1 : floor;
}

bool tern_path_is_absolute(const char *path)
{
    return root_length(path) > 0;
}

bool tern_path_escapes(const char *path)
{
    size_t depth = 0;
    for (const char *name = path; *name;) {
        const size_t size = strcspn(name, "/\\");
        if (size == 2 && name[0] == '.' && name[1] == '.') {
            if (depth-- == 0) {
                return true;
            }
        } else {
            depth += size > 1 || (size == 1 && name[0] != '.');
        }
        name += size + (name[size] != '\0');
    }
    return tern_path_is_absolute(path);
}

char *tern_path_normalize(const char *path)
{
    char *out = tern_text_copy(path);
    const size_t root = root_length(path);
    if (root) {
        out[root - 1] = '/';
    }
    size_t length = root;
    size_t floor = root; // The end of the root or of the leading run of "..", which nothing removes.
    for (const char *name = path + root; *name;) {
        const size_t size = strcspn(name, "/\\");
        const bool up = size == 2 && name[0] == '.' && name[1] == '.';
        if (up && (root || length > floor)) {
            length = without_last_name(out, length, floor);
        } else if (size > 1 || (size == 1 && name[0] != '.')) {
            if (length > root) {
                out[length++] = '/';
            }
            memcpy(out + length, name, size);
            length += size;
            floor = up ? length : floor;
        }
        name += size + (name[size] != '\0');
    }
    out[length] = '\0';
    return out;
}

char *tern_path_join(const char *folder, const char *path)
{
    if (!*folder || tern_path_is_absolute(path)) {
        return tern_path_normalize(path);
    }
    char *joined = tern_text_format("%s/%s", folder, path);
    char *normal = tern_path_normalize(joined);
    tern_free(joined);
    return normal;
}

char *tern_path_folder(const char *path)
{
    char *folder = tern_path_normalize(path);
    folder[without_last_name(folder, strlen(folder), root_length(folder))] = '\0';
    return folder;
}

const char *tern_path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !is_slash(name[-1])) {
        name--;
    }
    return name;
}

const char *tern_path_extension(const char *path)
{
    const char *dot = strrchr(tern_path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

bool tern_path_has_extension(const char *path, const char *extensions)
{
    const char *own = tern_path_extension(path);
    for (const char *at = extensions; *at;) {
        const size_t length = strcspn(at, "|");
        if (strlen(own) == length && tern_same_letters(own, at, length)) {
            return true;
        }
        at += length + (at[length] == '|');
    }
    return false;
}

uint64_t tern_path_hash(const char *path)
{
    char *normal = tern_path_normalize(path);
    const uint64_t hash = tern_hash_letters(normal);
    tern_free(normal);
    return hash;
}
