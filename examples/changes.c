// Change tracking: a scoreboard that does work only for the players who joined, scored or left.
#include <stdio.h>
#include <tern/tern.h>

TERN_COMPONENT(Player, (int, number));
TERN_COMPONENT(Score, (int, points));

// Printing is access that the scheduler cannot see, so these systems are kept serial and in order by hand.
TERN_SYSTEM(greet, read(Player, player), added(Player))
{
    printf(" player %d joins.", player->number);
}

TERN_SYSTEM(redraw, read(Player, player), read(Score, score), changed(Score))
{
    printf(" player %d has %d.", player->number, score->points);
}

TERN_SYSTEM(bid_farewell, removed(Player, players, count))
{
    if (count > 0) {
        printf(" %zu left.", count);
    }
}

static void tick(TernApp *app, const char *caption)
{
    printf("%s:", caption);
    tern_app_step(app);
    printf("\n");
}

int main(void)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.headless = true});
    tern_add_system(app, greet, .serial = true);
    tern_add_system(app, redraw, .serial = true, .after = {TERN_LABEL(greet)});
    tern_add_system(app, bid_farewell, .after = {TERN_LABEL(redraw)});
    TernWorld *world = tern_app_world(app);

    const TernEntity first = tern_spawn(world, (Player, .number = 1), (Score));
    tick(app, "lobby");
    const TernEntity second = tern_spawn(world, (Player, .number = 2), (Score));
    tick(app, "kick-off");
    tick(app, "lull");
    tern_edit(world, second, Score)->points += 3;
    tick(app, "goal");
    tern_despawn(world, first);
    tick(app, "sulk");

    tern_app_destroy(app);
    return 0;
}
