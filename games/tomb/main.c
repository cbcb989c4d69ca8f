// tern-tomb: the level player.
#include "game.h"

int main(int argc, char **argv)
{
    return tern_app_run(
        tern_app_create(&(TernAppDesc){.title = TOMB_TITLE, .argc = argc, .argv = argv, .tick_rate = TOMB_TICK_RATE}));
}
