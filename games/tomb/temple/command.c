// `tern tomb build`: our own game's files, on the disk.
#include "temple.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <tern/core.h>
#include <tern/io/disk.h>
#include <tern/io/path.h>

static const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static int explain(FILE *to, int status)
{
    fputs("usage: tern tomb build FOLDER      writes all of the game's own files\n"
          "       tern tomb build FILE NAME   writes the one of that name, with or without its folder\n"
          "       tern tomb build FILE.phd    writes the level of that name, or else the temple\n"
          "names:",
          to);
    for (size_t i = 0; tomb_own_file_name(i); i++) {
        fprintf(to, "%s%s", i % 5 ? " " : "\n  ", tomb_own_file_name(i));
    }
    fputs("\n", to);
    return status;
}

static const char *find(const char *wanted)
{
    for (size_t i = 0; tomb_own_file_name(i); i++) {
        const char *name = tomb_own_file_name(i);
        if (strcasecmp(wanted, name) == 0 || strcasecmp(wanted, last_part(name)) == 0) {
            return name;
        }
    }
    return NULL;
}

static bool write_file(const char *path, const char *name)
{
    size_t size = 0;
    void *file = tomb_own_file(name, &size);
    const bool written = tern_file_write(path, file, size);
    tern_free(file);
    return written;
}

static bool write_all(const char *folder)
{
    bool written = true;
    for (size_t i = 0; written && tomb_own_file_name(i); i++) {
        char *path = tern_path_join(folder, tomb_own_file_name(i)), *slash = strrchr(path, '/');
        *slash = 0;
        written = tern_folder_create(path);
        *slash = '/';
        written = written && write_file(path, tomb_own_file_name(i));
        tern_free(path);
    }
    return written;
}

int tomb_build_command(int argc, char **argv)
{
    if (argc < 2 || argc > 3 || argv[1][0] == '-' || !argv[1][0]) {
        return argc == 2 && strcmp(argv[1], "--help") == 0 ? explain(stdout, 0) : explain(stderr, 2);
    }
    const char *name = find(argc == 3 ? argv[2] : last_part(argv[1])), *extension = strrchr(argv[1], '.');
    if (!name && argc == 3) {
        tern_log(TERN_LOG_ERROR, "%s: our own game has no such file", argv[2]);
        return explain(stderr, 2);
    }
    if (!name && extension && strcasecmp(extension, ".phd") == 0) {
        name = find("TEMPLE.PHD");
    }
    if (name ? write_file(argv[1], name) : write_all(argv[1])) {
        return 0;
    }
    tern_log(TERN_LOG_ERROR, "%s", tern_error());
    return 1;
}
