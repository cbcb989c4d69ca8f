#include "temple.h"

#include <stdio.h>
#include <string.h>
#include <tern/core.h>
#include <tern/io.h>

int tomb_build_command(int argc, char **argv)
{
    if (argc != 2 || argv[1][0] == '-') {
        const bool asked = argc == 2 && strcmp(argv[1], "--help") == 0;
        fputs("usage: tern tomb build FILE.phd\nWrites the game's own level.\n", asked ? stdout : stderr);
        return asked ? 0 : 2;
    }
    size_t size = 0;
    void *file = tomb_temple(&size);
    const bool written = tern_file_write(argv[1], file, size);
    tern_free(file);
    if (!written) {
        tern_log(TERN_LOG_ERROR, "%s", tern_error());
    }
    return written ? 0 : 1;
}
