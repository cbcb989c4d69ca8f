// Tests leave their small files for the fuzzers, if the variable TERN_FUZZ_SEEDS names a folder.
#ifndef TERN_TESTS_SEEDS_H
#define TERN_TESTS_SEEDS_H

#include "test.h"

#include <inttypes.h>
#include <stdlib.h>
#include <tern/io.h>

// Only for the corpus of the target fuzz_`target`, since one program may seed several.
static inline void keep_seed_for(const char *target, const void *bytes, size_t size)
{
    const char *folder = getenv("TERN_FUZZ_SEEDS"), *slash = folder ? strrchr(folder, '/') : NULL;
    if (slash && strncmp(slash + 1, target, strlen(target)) == 0) {
        char *path = tern_text_format("%s/%016" PRIx64, folder, tern_hash_bytes(bytes, size, 0));
        assert_true(tern_file_write(path, bytes, TERN_MIN(size, 16384)));
        tern_free(path);
    }
}

#endif
