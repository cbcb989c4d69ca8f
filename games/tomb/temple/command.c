// `tern tomb build`: our own game's files, on the disk.
#include "temple.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <tern/app/tool.h>
#include <tern/core.h>
#include <tern/io/disk.h>
#include <tern/io/path.h>

// Free it with tern_free.
static char *make_usage(void)
{
    TernText text = {0};
    tern_text_append(&text,
                     "usage: tern tomb build FOLDER      writes all of the game's own files\n"
                     "       tern tomb build FILE NAME   writes the one of that name, with or without its folder\n"
                     "       tern tomb build FILE.phd    writes the level of that name, or else the temple\n"
                     "names:");
    for (size_t i = 0; tomb_own_file_name(i); i++) {
        tern_text_append(&text, "%s%s", i % 5 ? " " : "\n  ", tomb_own_file_name(i));
    }
    tern_text_append(&text, "\n");
    return text.items;
}

static const char *find(const char *wanted)
{
    for (size_t i = 0; tomb_own_file_name(i); i++) {
        const char *name = tomb_own_file_name(i);
        if (strcasecmp(wanted, name) == 0 || strcasecmp(wanted, tern_path_name(name)) == 0) {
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

static int build(const char *path, const char *wanted, const char *usage)
{
    const char *name = find(wanted ? wanted : tern_path_name(path));
    if (!path[0] || (wanted && !name)) {
        tern_log(TERN_LOG_ERROR, path[0] ? "%s: our own game has no such file" : "the path is empty", wanted);
        fputs(usage, stderr);
        return 2;
    }
    if (!name && tern_path_has_extension(path, ".phd")) {
        name = find("TEMPLE.PHD");
    }
    if (name ? write_file(path, name) : write_all(path)) {
        return 0;
    }
    tern_log(TERN_LOG_ERROR, "%s", tern_error());
    return 1;
}

int tomb_build_command(int argc, char **argv)
{
    const char *path = "", *wanted = NULL;
    char *usage = make_usage();
    const TernToolDesc desc = {
        argc, argv, usage, {{"PATH", .value = &path, .required = true}, {"NAME", .value = &wanted}}};
    int status = 0;
    if (tern_tool_read(&desc, &status)) {
        status = build(path, wanted, usage);
    }
    tern_free(usage);
    return status;
}
