// Files on the disk: all of them, or those under one folder.
#include "letter_case.h"
#include "source.h"
#include "system.h"

#include <string.h>
#include <tern/core.h>

typedef struct FolderSource {
    Source source;
    char *root; // Absolute, so that a change of working folder does not move the mount.
} FolderSource;

static char *system_path(const Source *source, const char *path)
{
    if (source == &tern_disk_source) {
        return tern_text_copy(*path ? path : ".");
    }
    return tern_text_format("%s/%s", ((const FolderSource *)source)->root, path);
}

static FileKind inspect(const Source *source, const char *path, TernFileInfo *info)
{
    char *full = system_path(source, path);
    const FileKind kind = tern_system_inspect(full, info);
    tern_free(full);
    return kind;
}

typedef struct NameSearch {
    char *name;
    size_t length;
    bool found;
} NameSearch;

static void consider_name(void *user, const char *name)
{
    NameSearch *search = user;
    if (strlen(name) == search->length && tern_same_letters(name, search->name, search->length) &&
        (!search->found || memcmp(name, search->name, search->length) < 0)) {
        memcpy(search->name, name, search->length);
        search->found = true;
    }
}

// Corrects the last name of `path`, which starts at `name`.
static bool match_name(const Source *source, const char *path, char *name)
{
    TernFileInfo info;
    if (inspect(source, path, &info) != FILE_KIND_MISSING) {
        return true;
    }
    const char first = *name;
    *name = '\0';
    char *folder = system_path(source, path);
    *name = first;

    NameSearch search = {.name = name, .length = strlen(name)};
    tern_system_list(folder, consider_name, &search);
    tern_free(folder);
    return search.found;
}

static bool match_case(const Source *source, char *path)
{
    bool found = true;
    for (char *name = path; found && *name;) {
        char *end = name + strcspn(name, "/");
        const char after = *end;
        *end = '\0';
        found = match_name(source, path, name);
        *end = after;
        name = after ? end + 1 : end;
    }
    return found;
}

typedef struct Listing {
    char *folder;
    EntryVisitor *visit;
    void *user;
} Listing;

static void list_name(void *user, const char *name)
{
    const Listing *listing = user;
    // No path can name a file with a backslash, which counts as a slash.
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || strchr(name, '\\')) {
        return;
    }
    char *full = tern_text_format("%s/%s", listing->folder, name);
    TernFileEntry entry = {.path = name};
    const FileKind kind = tern_system_inspect(full, &entry.info);
    if (kind == FILE_KIND_REGULAR) {
        listing->visit(listing->user, &entry);
    } else if (kind == FILE_KIND_FOLDER) {
        listing->visit(listing->user, &(TernFileEntry){.path = name, .folder = true});
    }
    tern_free(full);
}

static bool list(const Source *source, const char *folder, EntryVisitor *visit, void *user)
{
    TernFileInfo info;
    char *path = tern_text_copy(folder);
    const bool found = match_case(source, path) && inspect(source, path, &info) == FILE_KIND_FOLDER;
    if (found) {
        Listing listing = {system_path(source, path), visit, user};
        tern_system_list(listing.folder, list_name, &listing);
        tern_free(listing.folder);
    }
    tern_free(path);
    return found;
}

static TernFileStream *open_file(const Source *source, const char *path)
{
    char *full = system_path(source, path);
    TernFileStream *stream = tern_system_open(full);
    tern_free(full);
    return stream;
}

static bool read_file(const Source *source, const char *path, void *bytes, size_t size)
{
    char *full = system_path(source, path);
    const bool ok = tern_system_read(full, bytes, size);
    tern_free(full);
    return ok;
}

static void destroy(Source *source)
{
    tern_free(((FolderSource *)source)->root);
    tern_free(source);
}

const Source tern_disk_source = {inspect, match_case, list, open_file, read_file, NULL};

Source *tern_folder_source_create(const char *folder)
{
    TernFileInfo info;
    char *root = tern_system_real_path(*folder ? folder : ".");
    if (!root) {
        // A folder may be spelt as loosely as a file.
        char *loose = tern_path_normalize(folder);
        root = match_case(&tern_disk_source, loose) ? tern_system_real_path(loose) : NULL;
        tern_free(loose);
    }
    if (!root || tern_system_inspect(root, &info) != FILE_KIND_FOLDER) {
        tern_set_error("%s: cannot mount: %s", folder, root ? "it is not a folder" : tern_error());
        tern_free(root);
        return NULL;
    }
    FolderSource *source = TERN_NEW(FolderSource);
    *source = (FolderSource){{inspect, match_case, list, open_file, read_file, destroy}, root};
    return &source->source;
}
