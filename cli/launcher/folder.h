// What a folder on the disk holds, read on a task so that a huge or slow one never holds up a frame.
#ifndef TERN_CLI_LAUNCHER_FOLDER_H
#define TERN_CLI_LAUNCHER_FOLDER_H

#include <stdatomic.h>
#include <tern/core.h>

enum {
    FOLDER_MAX_ITEMS = 200000
};

typedef struct FolderItem {
    const char *name;
    const char *label; // With a mark for its kind, and the size of a file that might be imported.
    bool folder;
    bool promising; // Its name is that of an archive, a disc or a level.
} FolderItem;

// Only `path` may be read before folder_is_read.
typedef struct Folder {
    char *path;
    TERN_ARRAY(FolderItem) items; // Folders first, each kind by name.
    int error;                    // The errno that kept it from being read.
    bool cut;                     // It has more than FOLDER_MAX_ITEMS.
    atomic_bool abandoned;        // Set it to have the reading end soon.
    TernArena arena;
    TernTask *task;
} Folder;

Folder *folder_read(const char *path);
bool folder_is_read(const Folder *folder);
// Waits for the task. Accepts null.
void folder_destroy(Folder *folder);

#endif
