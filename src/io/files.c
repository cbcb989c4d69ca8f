// The stack of mounts. It only grows, and a mount never changes, so readers need no lock.
#include "letter_case.h"
#include "source.h"
#include "stream.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>
#include <tern/core.h>

typedef struct Mount {
    struct Mount *earlier;
    const Source *source;
    const char *at;
} Mount;

struct TernFiles {
    _Atomic(Mount *) latest;
};

static const Mount disk_only = {.source = &tern_disk_source, .at = ""};

TernFiles *tern_files_create(void)
{
    TernFiles *files = TERN_NEW(TernFiles);
    atomic_init(&files->latest, NULL);
    return files;
}

void tern_files_destroy(TernFiles *files)
{
    for (Mount *mount = files ? atomic_load(&files->latest) : NULL, *earlier = NULL; mount; mount = earlier) {
        earlier = mount->earlier;
        if (mount->source->destroy) {
            mount->source->destroy((Source *)mount->source);
        }
        tern_free((void *)mount->at);
        tern_free(mount);
    }
    tern_free(files);
}

void tern_files_mount_source(TernFiles *files, const char *at, const Source *source)
{
    Mount *mount = TERN_NEW(Mount);
    mount->earlier = atomic_load(&files->latest);
    mount->source = source;
    mount->at = tern_path_normalize(at);
    TERN_ASSERT(!tern_path_escapes(mount->at), "cannot mount at \"%s\": give a relative path, or \"\" for the top", at);
    while (!atomic_compare_exchange_weak(&files->latest, &mount->earlier, mount)) {
    }
}

void tern_files_mount_disk(TernFiles *files)
{
    tern_files_mount_source(files, "", &tern_disk_source);
}

bool tern_files_mount_folder(TernFiles *files, const char *at, const char *folder)
{
    const Source *source = tern_folder_source_create(folder);
    if (source) {
        tern_files_mount_source(files, at, source);
    }
    return source != NULL;
}

void tern_files_mount_embedded(TernFiles *files, const char *at, const TernEmbeddedFile *table)
{
    tern_files_mount_source(files, at, tern_embedded_source_create(table));
}

static const Mount *latest_mount(const TernFiles *files)
{
    return files ? atomic_load(&((TernFiles *)files)->latest) : &disk_only;
}

static bool covers(const Mount *mount, const char *normal, bool any_case)
{
    const size_t length = strlen(mount->at);
    if (length == 0) {
        return mount->source == &tern_disk_source || !tern_path_escapes(normal);
    }
    const bool same = any_case ? tern_same_letters(normal, mount->at, length) : strncmp(normal, mount->at, length) == 0;
    return same && normal[length] == '/';
}

typedef struct Found {
    const Source *source;
    char path[TERN_PATH_SIZE];
    TernFileInfo info;
} Found;

// Without a regular file, returns the kind of whatever else has the name.
static FileKind search(const Mount *latest, const char *normal, Found *found)
{
    FileKind other = FILE_KIND_MISSING;
    for (int any_case = 0; any_case < 2; any_case++) {
        for (const Mount *mount = latest; mount; mount = mount->earlier) {
            if (!covers(mount, normal, any_case)) {
                continue;
            }
            const char *inside = *mount->at ? normal + strlen(mount->at) + 1 : normal;
            found->source = mount->source;
            memcpy(found->path, inside, strlen(inside) + 1);
            if (any_case && !mount->source->match_case(mount->source, found->path)) {
                continue;
            }
            const FileKind kind = mount->source->inspect(mount->source, found->path, &found->info);
            if (kind == FILE_KIND_REGULAR) {
                return kind;
            }
            other = other == FILE_KIND_MISSING ? kind : other;
        }
    }
    return other;
}

static bool find(const TernFiles *files, const char *path, Found *found)
{
    static const char *const causes[] = {
        [FILE_KIND_MISSING] = "no such file",
        [FILE_KIND_FOLDER] = "it is a folder, not a file",
        [FILE_KIND_SPECIAL] = "it is a device or a pipe, not a file",
        [FILE_KIND_FORBIDDEN] = "no permission to look in its folder",
        [FILE_KIND_BROKEN_LINK] = "it is a link that leads to no file",
    };
    if (!*path) {
        tern_set_error("a file's name is empty");
        return false;
    }
    if (strlen(path) >= TERN_PATH_SIZE) {
        tern_set_error("%.60s...: the path is longer than the limit of %d bytes", path, TERN_PATH_SIZE - 1);
        return false;
    }
    char *normal = tern_path_normalize(path);
    const FileKind kind = search(latest_mount(files), normal, found);
    tern_free(normal);
    if (kind != FILE_KIND_REGULAR) {
        tern_set_error("%s: %s", path, causes[kind]);
    }
    return kind == FILE_KIND_REGULAR;
}

bool tern_files_find(const TernFiles *files, const char *path, TernFileInfo *info)
{
    Found found;
    const bool exists = find(files, path, &found);
    if (exists && info) {
        *info = found.info;
    }
    return exists;
}

TernFileStream *tern_files_open(const TernFiles *files, const char *path)
{
    Found found;
    if (!find(files, path, &found)) {
        return NULL;
    }
    TernFileStream *stream = found.source->open(found.source, found.path);
    if (!stream) {
        tern_set_error("%s: cannot read: %s", path, tern_error());
        return NULL;
    }
    stream->name = tern_text_copy(path);
    return stream;
}

static bool read_whole(const Found *found, void *bytes, size_t size)
{
    if (found->source->read) {
        return found->source->read(found->source, found->path, bytes, size);
    }
    TernFileStream *stream = found->source->open(found->source, found->path);
    const bool ok = stream && tern_stream_get(stream, 0, bytes, size);
    tern_file_stream_close(stream);
    return ok;
}

void *tern_files_read(const TernFiles *files, const char *path, size_t max_size, size_t *size)
{
    Found found;
    if (!find(files, path, &found)) {
        return NULL;
    }
    if (found.info.size > TERN_MIN(max_size, SIZE_MAX - 1)) {
        tern_set_error("%s: its %" PRIu64 " bytes are more than the limit of %zu", path, found.info.size, max_size);
        return NULL;
    }
    const size_t length = (size_t)found.info.size;
    void *bytes = tern_try_alloc(length + 1, 1);
    if (!bytes || !read_whole(&found, bytes, length)) {
        tern_set_error("%s: cannot read: %s", path, tern_error());
        tern_free(bytes);
        return NULL;
    }
    if (size) {
        *size = length;
    }
    return bytes;
}

bool tern_files_visit(const TernFiles *files, const char *folder, EntryVisitor *visit, void *user)
{
    bool found = false;
    for (const Mount *mount = latest_mount(files); mount; mount = mount->earlier) {
        const size_t length = strlen(mount->at);
        if (covers(mount, folder, true)) {
            found |= mount->source->list(mount->source, folder + length + (length > 0), visit, user);
        } else if (tern_same_letters(folder, mount->at, length + 1)) {
            found |= mount->source->list(mount->source, "", visit, user);
        } else {
            found |= tern_visit_first_name(mount->at, folder, NULL, visit, user);
        }
    }
    return found;
}

bool tern_visit_first_name(const char *path, const char *folder, const TernFileInfo *file, EntryVisitor *visit,
                           void *user)
{
    const size_t length = strlen(folder);
    if (length && !(tern_same_letters(path, folder, length) && path[length] == '/')) {
        return false;
    }
    const char *rest = path + length + (length > 0);
    const size_t size = strcspn(rest, "/");
    char *name = tern_text_format("%.*s", (int)size, rest);
    const bool is_file = file && !rest[size];
    visit(user, &(TernFileEntry){.path = name, .info = is_file ? *file : (TernFileInfo){0}, .folder = !is_file});
    tern_free(name);
    return true;
}
