// Floor data, triggers, things, the camera, and levels in saves. With the argument "long", the long runs instead.
#include "stage.h"

int main(int argc, char **argv)
{
    tern_log_set_sink((TernLogSink){.level = TERN_LOG_ERROR});
    const int failed = argc > 1 && strcmp(argv[1], "long") == 0
                           ? test_long_saves() + test_long_runs()
                           : test_floors() + test_triggers() + test_things() + test_camera() + test_levels() +
                                 test_saves() + test_stored();
    end_stage();
    free_models();
    return failed != 0;
}
