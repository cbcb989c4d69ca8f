// A folder for each test's files. Run the test with scratch_test(name); it is then the working folder.
#ifndef TERN_TESTS_SCRATCH_H
#define TERN_TESTS_SCRATCH_H

#include "test.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Scratch {
    int outer_folder;
    char name[32];
} Scratch;

static inline void remove_tree(const char *path)
{
    DIR *listing = unlink(path) == 0 ? NULL : opendir(path);
    for (const struct dirent *entry = NULL; listing && (entry = readdir(listing)) != NULL;) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            char *inner = tern_text_format("%s/%s", path, entry->d_name);
            remove_tree(inner);
            tern_free(inner);
        }
    }
    if (listing) {
        closedir(listing);
        rmdir(path);
    }
}

static inline int enter_scratch(void **state)
{
    Scratch *scratch = *state = TERN_NEW(Scratch);
    *scratch = (Scratch){open(".", O_RDONLY | O_CLOEXEC), "scratch-XXXXXX"};
    return mkdtemp(scratch->name) ? chdir(scratch->name) : -1;
}

static inline int leave_scratch(void **state)
{
    Scratch *scratch = *state;
    const int result = fchdir(scratch->outer_folder);
    close(scratch->outer_folder);
    remove_tree(scratch->name);
    tern_free(scratch);
    return result;
}

#define scratch_test(name) cmocka_unit_test_setup_teardown(name, enter_scratch, leave_scratch)

// Makes the folders on the way.
static inline void put_file(const char *path, const void *bytes, size_t size)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *folder = tern_text_format("%.*s", (int)(slash - path), path);
        mkdir(folder, 0777);
        tern_free(folder);
    }
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static inline void put_text(const char *path, const char *text)
{
    put_file(path, text, strlen(text));
}

#endif
