// Traps, scenery, relics and effects. With the argument "drawn", the pictures of the effects instead.
#include "arena.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    setenv("XDG_CACHE_HOME", CACHE_FOLDER, 1); // For the atlases.
    setenv("XDG_CONFIG_HOME", CACHE_FOLDER, 1);
    tern_log_set_sink((TernLogSink){.level = TERN_LOG_ERROR});
    const int failed = argc > 1 && strcmp(argv[1], "drawn") == 0
                           ? test_pictures()
                           : test_traps() + test_scenery() + test_relics() + test_effects();
    end_stage();
    free_arena();
    return failed != 0;
}
