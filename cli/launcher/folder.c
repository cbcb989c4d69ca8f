// Unlike tern_files_list, this tells an unreadable folder from an empty one, and inspects few of the files.
#define _DEFAULT_SOURCE // NOLINT: the reserved name is how a program asks for d_type.

#include "folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <tern/io/path.h>

static bool is_promising(const char *name)
{
    return tern_path_has_extension(name, ".phd|.tub|.zip|.7z|.rar|.iso|.cue|.bin|.img|.gog");
}

static const char *label_of(TernArena *arena, const FolderItem *item, double bytes)
{
    static const char *const units[] = {"kB", "MB", "GB"};
    size_t unit = 0;
    for (bytes /= 1000; bytes >= 999.95 && unit + 1 < TERN_COUNT(units); unit++) {
        bytes /= 1000;
    }
    char label[512];
    if (item->promising) {
        snprintf(label, sizeof label, "◆  %s    %.1f %s", item->name, bytes > 0 && bytes < 0.1 ? 0.1 : bytes,
                 units[unit]);
    } else {
        snprintf(label, sizeof label, item->folder ? "▸  %s/" : "◇  %s", item->name);
    }
    return tern_arena_text(arena, label);
}

// Links count as what they lead to. Devices, pipes and broken links are left out.
static void add_item(Folder *folder, DIR *listing, const struct dirent *entry)
{
    FolderItem item = {.folder = entry->d_type == DT_DIR};
    struct stat info = {0};
    if (!item.folder && (entry->d_type != DT_REG || is_promising(entry->d_name))) {
        if (fstatat(dirfd(listing), entry->d_name, &info, 0) != 0 ||
            !(S_ISDIR(info.st_mode) || S_ISREG(info.st_mode))) {
            return;
        }
        item.folder = S_ISDIR(info.st_mode);
        item.promising = !item.folder && is_promising(entry->d_name);
    }
    item.name = tern_arena_text(&folder->arena, entry->d_name);
    item.label = label_of(&folder->arena, &item, (double)info.st_size);
    tern_array_push(&folder->items, item);
}

static int compare_items(const void *first, const void *second)
{
    const FolderItem *a = first, *b = second;
    const int order = a->folder != b->folder ? b->folder - a->folder : strcasecmp(a->name, b->name);
    return order ? order : strcmp(a->name, b->name);
}

static void read_items(void *user)
{
    Folder *folder = user;
    DIR *listing = opendir(folder->path);
    folder->error = listing ? 0 : errno;
    for (size_t seen = 0; listing && !folder->cut && !atomic_load(&folder->abandoned);) {
        errno = 0;
        const struct dirent *entry = readdir(listing); // NOLINT(concurrency-mt-unsafe): the listing is this task's.
        if (!entry) {
            folder->error = errno;
            break;
        }
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            folder->cut = ++seen > FOLDER_MAX_ITEMS;
            if (!folder->cut) {
                add_item(folder, listing, entry);
            }
        }
    }
    if (listing) {
        closedir(listing);
    }
    if (folder->items.count && !atomic_load(&folder->abandoned)) {
        qsort(folder->items.items, folder->items.count, sizeof(FolderItem), compare_items);
    }
}

Folder *folder_read(const char *path)
{
    Folder *folder = TERN_NEW(Folder);
    folder->path = tern_text_copy(path);
    folder->task = tern_task_start(read_items, folder);
    return folder;
}

bool folder_is_read(const Folder *folder)
{
    return tern_task_done(folder->task);
}

void folder_destroy(Folder *folder)
{
    if (folder) {
        atomic_store(&folder->abandoned, true);
        tern_task_finish(folder->task);
        tern_array_free(&folder->items);
        tern_arena_free(&folder->arena);
        tern_free(folder->path);
        tern_free(folder);
    }
}
