#include "game.h"

int main(int argc, char **argv)
{
    const char *title = "@TITLE@";
    TernApp *app = tern_app_create(&(TernAppDesc){.title = title, .argc = argc, .argv = argv});
    tern_app_add_feature(app, game_feature(), NULL);
    return tern_app_run(app);
}
