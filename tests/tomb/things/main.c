// Traps, scenery, relics and effects. An argument picks tests by name, as in "*boulder*".
#include "arena.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    setenv("XDG_CACHE_HOME", CACHE_FOLDER, 1); // For the atlases.
    tern_log_set_sink((TernLogSink){.level = TERN_LOG_ERROR});
    const int failed = test_traps() + test_scenery() + test_relics() + test_effects();
    end_stage();
    free_arena();
    return failed != 0;
}
