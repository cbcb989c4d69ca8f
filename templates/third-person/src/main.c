#include "game.h"

int main(int argc, char **argv)
{
    const char *title = "@TITLE@";
    TernApp *app = tern_app_create(&(TernAppDesc){.title = title, .argc = argc, .argv = argv});
    add_game(app);
    return tern_app_run(app);
}
