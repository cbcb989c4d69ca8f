// Plays the game without a window. The same input always gives the same game, so a test needs no waiting and no luck.
#include "game.h"

#include <stdio.h>

static void play(TernApp *app, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        TERN_ASSERT(tern_app_step(app), "%s", tern_error());
    }
}

int main(void)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.headless = true});
    tern_app_add_feature(app, game_feature(), NULL);
    TernWorld *world = tern_app_world(app);

    play(app, 60);
    TERN_ASSERT(tern_resource(world, Score)->points == 0, "a ball at rest has scored");

    // A gem lies four metres to the right.
    tern_post(app, (TernActionChange, .action = tern_hash_text("move_right"), .value = 1));
    play(app, 60);
    TERN_ASSERT(tern_resource(world, Score)->points > 0, "the ball has rolled to the right and found no gem");

    tern_app_destroy(app);
    puts("The game passes its test.");
    return 0;
}
