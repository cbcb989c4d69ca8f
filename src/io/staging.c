#define _GNU_SOURCE // NOLINT: the reserved name is how a program asks for renameat2.

#include "staging.h"
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <tern/core.h>
#include <unistd.h>

enum {
    SYNCED_ONE_BY_ONE = 100 // Files. For more, one sync of the whole file system at the end is quicker.
};

static bool is_dots(const char *name)
{
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

static void count_name(void *count, const char *name)
{
    *(size_t *)count += !is_dots(name);
}

// Links are removed, never followed.
static void remove_name(void *folder, const char *name)
{
    char *path = tern_text_format("%s/%s", (const char *)folder, name);
    struct stat status;
    if (!is_dots(name) && lstat(path, &status) == 0) {
        if (S_ISDIR(status.st_mode)) {
            tern_system_list(path, remove_name, path);
        }
        (void)remove(path);
    }
    tern_free(path);
}

static void remove_tree(char *folder)
{
    struct stat status;
    if (lstat(folder, &status) == 0 && S_ISDIR(status.st_mode)) {
        tern_system_list(folder, remove_name, folder);
        rmdir(folder);
    }
}

static bool make_folders_above(const char *path)
{
    char *above = tern_path_folder(path);
    const bool ok = tern_system_make_folders(above);
    tern_free(above);
    return ok;
}

// The lock ends with its process, which tells what a killed import left from one that is under way.
static bool lock_temporary(Staging *staging)
{
    if (mkdir(staging->temporary, 0777) != 0 && errno != EEXIST) {
        return tern_system_fail();
    }
    const int lock = open(staging->temporary, O_RDONLY | O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW);
    if (lock < 0) {
        return tern_system_fail();
    }
    struct stat locked, named;
    if ((flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || fstat(lock, &locked) != 0 ||
        lstat(staging->temporary, &named) != 0 || locked.st_ino != named.st_ino) {
        close(lock);
        return tern_set_error("another import into it is under way");
    }
    staging->lock = lock;
    tern_system_list(staging->temporary, remove_name, staging->temporary);
    return true;
}

bool tern_staging_begin(Staging *staging, const char *folder, bool replace)
{
    *staging = (Staging){.folder = tern_path_normalize(folder), .lock = -1, .file = -1, .replace = replace};
    staging->temporary = tern_text_format("%s.tern-import", staging->folder);
    size_t count = 0;
    struct stat status;
    tern_system_list(staging->folder, count_name, &count);
    if (!*staging->folder || (count && !replace) ||
        (lstat(staging->folder, &status) == 0 && !S_ISDIR(status.st_mode))) {
        return tern_set_error("it exists already");
    }
    return make_folders_above(staging->folder) && lock_temporary(staging);
}

bool tern_staging_open(Staging *staging, const char *path)
{
    char *full = tern_text_format("%s/%s", staging->temporary, path);
    const bool ok =
        make_folders_above(full) &&
        ((staging->file = open(full, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) >= 0 || tern_system_fail());
    tern_free(full);
    return ok;
}

bool tern_staging_write(Staging *staging, const char *bytes, size_t size)
{
    return tern_system_write(staging->file, bytes, size);
}

bool tern_staging_close(Staging *staging)
{
    const bool synced = ++staging->closed > SYNCED_ONE_BY_ONE || fsync(staging->file) == 0 || tern_system_fail();
    const bool closed = close(staging->file) == 0 || tern_system_fail();
    staging->file = -1;
    return synced && closed;
}

// Where the file system cannot exchange two names, the old folder steps aside for a moment.
static bool take_place(const Staging *staging)
{
    if (renameat2(AT_FDCWD, staging->temporary, AT_FDCWD, staging->folder, RENAME_EXCHANGE) == 0) {
        remove_tree(staging->temporary);
        return true;
    }
    char *aside = tern_text_format("%s.tern-replaced", staging->folder);
    remove_tree(aside);
    const bool moved = rename(staging->folder, aside) == 0;
    const bool ok = (moved && rename(staging->temporary, staging->folder) == 0) || tern_system_fail();
    if (ok) {
        remove_tree(aside);
    } else if (moved) {
        (void)rename(aside, staging->folder);
    }
    tern_free(aside);
    return ok;
}

static bool give_name(const Staging *staging)
{
    const int old = staging->replace ? open(staging->folder, O_RDONLY | O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW) : -1;
    if (old < 0) {
        return rename(staging->temporary, staging->folder) == 0 || tern_system_fail();
    }
    // The old folder is about to have the temporary name, and no other import may begin in it.
    (void)flock(old, LOCK_EX | LOCK_NB);
    const bool ok = take_place(staging);
    close(old);
    return ok;
}

bool tern_staging_end(Staging *staging, bool keep)
{
    if (staging->file >= 0) {
        close(staging->file);
    }
    keep = keep && (staging->closed <= SYNCED_ONE_BY_ONE || syncfs(staging->lock) == 0 || tern_system_fail()) &&
           give_name(staging);
    if (staging->lock >= 0) {
        if (!keep) {
            remove_tree(staging->temporary);
        }
        close(staging->lock);
    }
    tern_free(staging->temporary);
    tern_free(staging->folder);
    return keep;
}
