// With the variable TERN_FUZZ_SEEDS set to a folder, tests leave their small files there for the fuzz targets.
#ifndef TERN_TESTS_INPUT_SEEDS_H
#define TERN_TESTS_INPUT_SEEDS_H

#include "support/test.h"

#include <inttypes.h>
#include <stdlib.h>
#include <tern/io.h>

static inline void keep_seed(const void *bytes, size_t size)
{
    const char *folder = getenv("TERN_FUZZ_SEEDS");
    if (folder && size < 16384) {
        char *path = tern_string_format("%s/%016" PRIx64, folder, tern_hash_bytes(bytes, size, 0));
        assert_true(tern_file_write(path, bytes, size));
        tern_free(path);
    }
}

#endif
