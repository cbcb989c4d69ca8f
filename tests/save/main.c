#include "rig.h"

TernText logged;

static void keep_message(void *user, TernLogLevel level, const char *message)
{
    (void)level;
    tern_text_append(user, "%s\n", message);
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        return play_village(argc, argv);
    }
    tern_log_set_sink((TernLogSink){keep_message, &logged, TERN_LOG_WARNING});
    return run_value_tests() + run_game_tests() + run_version_tests() + run_scene_tests() != 0;
}
