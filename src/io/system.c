#define _XOPEN_SOURCE 700 // NOLINT: the reserved name is how a program asks for realpath.

#include "system.h"
#include "stream.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <tern/core.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40
};

bool tern_system_fail(void)
{
    char cause[256] = "unknown error";
    (void)strerror_r(errno, cause, sizeof cause);
    return tern_set_error("%s", cause);
}

FileKind tern_system_inspect(const char *path, TernFileInfo *info)
{
    struct stat status;
    *info = (TernFileInfo){0};
    if (stat(path, &status) != 0) {
        if (errno == EACCES) {
            return FILE_KIND_FORBIDDEN;
        }
        return lstat(path, &status) == 0 ? FILE_KIND_BROKEN_LINK : FILE_KIND_MISSING;
    }
    info->size = (uint64_t)status.st_size;
    info->modified_ns = (int64_t)((uint64_t)status.st_mtim.tv_sec * 1000000000u + (uint64_t)status.st_mtim.tv_nsec);
    if (S_ISREG(status.st_mode)) {
        return FILE_KIND_REGULAR;
    }
    return S_ISDIR(status.st_mode) ? FILE_KIND_FOLDER : FILE_KIND_SPECIAL;
}

static bool read_exactly(int file, char *bytes, size_t size)
{
    for (size_t done = 0;;) {
        char extra = 0;
        const ssize_t got = done < size ? read(file, bytes + done, size - done) : read(file, &extra, 1);
        if (got < 0 && errno != EINTR) {
            return tern_system_fail();
        }
        done += got > 0 ? (size_t)got : 0;
        if (got == 0 || done > size) {
            return done == size || tern_set_error("its size changed while it was being read");
        }
    }
}

bool tern_system_read(const char *path, void *bytes, size_t size)
{
    // Without O_NONBLOCK, a pipe that took the file's place would stall the caller for ever.
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return tern_system_fail();
    }
    const bool ok = read_exactly(file, bytes, size);
    close(file);
    return ok;
}

typedef struct FileStream {
    TernFileStream stream;
    int file;
} FileStream;

static bool read_part(TernFileStream *stream, uint64_t offset, char *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t got = pread(((FileStream *)stream)->file, bytes + done, size - done, (off_t)(offset + done));
        if (got == 0) {
            return tern_set_error("it shrank while it was open");
        }
        if (got < 0 && errno != EINTR) {
            return tern_system_fail();
        }
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

static void close_file(TernFileStream *stream)
{
    close(((FileStream *)stream)->file);
}

TernFileStream *tern_system_open(const char *path)
{
    struct stat status;
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0 || fstat(file, &status) != 0) {
        tern_system_fail();
        if (file >= 0) {
            close(file);
        }
        return NULL;
    }
    FileStream *opened = TERN_NEW(FileStream);
    *opened = (FileStream){{.read = read_part, .close = close_file, .size = (uint64_t)status.st_size}, file};
    return &opened->stream;
}

void tern_system_list(const char *folder, void (*visit)(void *user, const char *name), void *user)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this listing.
    for (const struct dirent *entry = NULL; (entry = readdir(listing)) != NULL;) {
        visit(user, entry->d_name);
    }
    closedir(listing);
}

char *tern_system_real_path(const char *path)
{
    char real[PATH_MAX];
    if (!realpath(path, real)) {
        tern_system_fail();
        return NULL;
    }
    return tern_text_copy(real);
}

char *tern_program_folder(void)
{
    char *path = tern_system_real_path("/proc/self/exe");
    if (!path) {
        tern_set_error("cannot find the program's own folder: %s", tern_error());
        return NULL;
    }
    char *slash = strrchr(path, '/');
    slash[slash == path] = '\0';
    return path;
}

bool tern_system_write(int file, const char *bytes, size_t size)
{
    bool ok = true;
    for (size_t done = 0; ok && done < size;) {
        const ssize_t put = write(file, bytes + done, size - done);
        ok = put >= 0 || errno == EINTR || tern_system_fail();
        done += put > 0 ? (size_t)put : 0;
    }
    return ok;
}

static bool write_and_close(int file, const char *bytes, size_t size, bool sync)
{
    const bool ok = tern_system_write(file, bytes, size) && (!sync || fsync(file) == 0 || tern_system_fail());
    if (close(file) != 0 && ok) {
        return tern_system_fail();
    }
    return ok;
}

// Makes a rename last through a power cut. Not every file system can, and the file is whole either way.
static void sync_folder(const char *folder)
{
    const int file = open(*folder ? folder : ".", O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    if (file >= 0) {
        (void)fsync(file);
        close(file);
    }
}

// A writer holds a lock on its temporary file, which ends with its process.
static bool remove_if_abandoned(const char *temporary)
{
    struct stat locked, named;
    const int file = open(temporary, O_WRONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
    const bool removed = file >= 0 && flock(file, LOCK_EX | LOCK_NB) == 0 && fstat(file, &locked) == 0 &&
                         lstat(temporary, &named) == 0 && locked.st_ino == named.st_ino && unlink(temporary) == 0;
    if (file >= 0) {
        close(file);
    }
    return removed;
}

// Takes the first name that no living writer has, so the next write clears what a killed one left. Returns the locked
// file, or -1 with errno set.
static int open_temporary(const char *folder, mode_t mode, char **temporary)
{
    for (unsigned number = 0;;) {
        tern_free(*temporary);
        *temporary = tern_text_format("%s.tern-%u.tmp", folder, number);
        const int file = open(*temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (file < 0 && errno != EEXIST) {
            return -1;
        }
        if (file < 0) {
            number += !remove_if_abandoned(*temporary);
            continue;
        }
        // Until it is locked, another writer may take it for abandoned.
        struct stat status;
        if ((flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
            (fstat(file, &status) != 0 || status.st_nlink > 0)) {
            return file;
        }
        close(file);
        number++;
    }
}

// `old` is null for a new file.
static bool replace_file(const char *path, const struct stat *old, const void *data, size_t size, bool sync)
{
    const char *slash = strrchr(path, '/');
    char *folder = tern_text_format("%.*s", slash ? (int)(slash - path) + 1 : 0, path);
    char *temporary = NULL;
    const int lock = open_temporary(folder, old ? 0600 : 0666, &temporary);
    bool ok = lock >= 0 || tern_system_fail();
    if (ok) {
        if (old) {
            (void)fchmod(lock, old->st_mode & 0777);
        }
        // Closing may report a failed write, and the lock must outlast that.
        const int file = fcntl(lock, F_DUPFD_CLOEXEC, 0);
        ok = (file >= 0 || tern_system_fail()) && write_and_close(file, data, size, sync) &&
             (rename(temporary, path) == 0 || tern_system_fail());
        if (!ok) {
            unlink(temporary);
        } else if (sync) {
            sync_folder(folder);
        }
        close(lock);
    }
    tern_free(temporary);
    tern_free(folder);
    return ok;
}

// The name that a new file must get for the links from `path` to lead to it.
static char *end_of_links(const char *path)
{
    char *at = tern_text_copy(path);
    char text[PATH_MAX];
    ssize_t length = 0;
    for (int hops = 0; hops < MAX_LINKS && (length = readlink(at, text, sizeof text)) > 0; hops++) {
        const char *slash = text[0] == '/' ? NULL : strrchr(at, '/');
        char *next = tern_text_format("%.*s%.*s", slash ? (int)(slash - at) + 1 : 0, at, (int)length, text);
        tern_free(at);
        at = next;
    }
    return at;
}

static bool write_file(const char *path, const void *data, size_t size)
{
    struct stat old;
    if (stat(path, &old) != 0) {
        char *target = errno == ENOENT ? end_of_links(path) : NULL;
        const bool ok = target ? replace_file(target, NULL, data, size, true) : tern_system_fail();
        tern_free(target);
        return ok;
    }
    if (!S_ISREG(old.st_mode)) {
        // A device or a pipe must stay what it is.
        const int file = open(path, O_WRONLY | O_CLOEXEC);
        return file >= 0 ? write_and_close(file, data, size, false) : tern_system_fail();
    }
    if (access(path, W_OK) != 0) {
        return tern_system_fail();
    }
    char *target = tern_system_real_path(path);
    const bool ok = target && replace_file(target, &old, data, size, true);
    tern_free(target);
    return ok;
}

bool tern_file_write(const char *path, const void *data, size_t size)
{
    return write_file(path, data, size) || tern_set_error("%s: cannot write: %s", path, tern_error());
}

bool tern_system_replace_unsynced(const char *path, const void *data, size_t size)
{
    return replace_file(path, NULL, data, size, false);
}

bool tern_system_is_temporary(const char *name)
{
    static const char start[] = ".tern-";
    if (strncmp(name, start, sizeof start - 1) != 0) {
        return false;
    }
    name += sizeof start - 1;
    return strcmp(name + strspn(name, "0123456789-"), ".tmp") == 0;
}

bool tern_system_make_folders(const char *path)
{
    char *part = tern_text_copy(path);
    bool ok = true;
    for (size_t end = 1; ok && path[end - 1]; end++) {
        if (path[end] == '/' || !path[end]) {
            part[end] = '\0';
            ok = access(part, F_OK) == 0 || mkdir(part, 0700) == 0 || errno == EEXIST || tern_system_fail();
            part[end] = path[end];
        }
    }
    tern_free(part);
    return ok;
}

bool tern_system_remove(const char *path)
{
    return unlink(path) == 0 || errno == ENOENT;
}

void tern_system_touch(const char *path)
{
    (void)utimensat(AT_FDCWD, path, NULL, 0);
}

char *tern_system_user_folder(TernUserFolder folder)
{
    static const struct {
        const char *variable, *in_home;
    } places[] = {
        [TERN_USER_SETTINGS] = {"XDG_CONFIG_HOME", ".config"},
        [TERN_USER_SAVES] = {"XDG_DATA_HOME", ".local/share"},
        [TERN_USER_CACHE] = {"XDG_CACHE_HOME", ".cache"},
    };
    TERN_ASSERT((size_t)folder < TERN_COUNT(places), "%d is not a TernUserFolder", (int)folder);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the engine never changes the environment.
    const char *chosen = getenv(places[folder].variable), *home = getenv("HOME");
    // The XDG specification has a relative path ignored.
    if (chosen && chosen[0] == '/') {
        return tern_text_copy(chosen);
    }
    if (home && home[0] == '/') {
        return tern_text_format("%s/%s", home, places[folder].in_home);
    }
    tern_set_error("neither %s nor HOME names a folder", places[folder].variable);
    return NULL;
}

char *tern_system_user_languages(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    // NOLINTBEGIN(concurrency-mt-unsafe): the engine never changes the environment.
    const char *list = getenv("LANGUAGE"), *locale = NULL;
    for (size_t i = 0; !(locale && *locale) && i < TERN_COUNT(variables); i++) {
        locale = getenv(variables[i]);
    }
    // NOLINTEND(concurrency-mt-unsafe)
    return tern_text_format("%s:%s", list ? list : "", locale ? locale : "");
}
