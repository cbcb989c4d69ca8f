// tern-space: the rocket sandbox, and its orbit calculator.
#include "calculator.h"
#include "game.h"

#include <string.h>

// `orbit` is also a scenario, so it is the calculator only with one of the calculator's flags.
static bool wants_calculator(int argc, char **argv)
{
    static const char *const flags[] = {"--mu", "--r", "--v", "--dt", "--json"};
    for (int i = 2; i < argc && strcmp(argv[1], "orbit") == 0; i++) {
        for (size_t k = 0; k < TERN_COUNT(flags); k++) {
            const size_t length = strlen(flags[k]);
            if (strncmp(argv[i], flags[k], length) == 0 && (argv[i][length] == '\0' || argv[i][length] == '=')) {
                return true;
            }
        }
    }
    return false;
}

int main(int argc, char **argv)
{
    if (wants_calculator(argc, argv)) {
        return space_calculator(argc - 1, argv + 1);
    }
    TernApp *app = tern_app_create(&(TernAppDesc){.title = SPACE_TITLE, .argc = argc, .argv = argv});
    const TernOptions *options = tern_resource(tern_app_world(app), TernOptions);
    const bool shown = !options->headless || options->screenshot;
    const bool n_body = tern_app_switch(app, "--n-body", "every body pulls on everything");
    if (!space_game_add(app, &(SpaceGameDesc){.shown = shown, .n_body = n_body, .ask = true})) {
        tern_log(TERN_LOG_ERROR, "%s", tern_error());
        tern_app_destroy(app);
        return 2;
    }
    return tern_app_run(app);
}
