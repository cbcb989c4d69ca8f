// Stages and ordering: one turn of a card game, from systems that are added in a muddle.
#include <stdio.h>
#include <tern/tern.h>

TERN_RESOURCE(Hero, (int, attack), (int, damage_dealt));

TERN_SYSTEM(draw_sword, write_res(Hero, hero))
{
    hero->attack = 3;
}

TERN_SYSTEM(sharpen, write_res(Hero, hero))
{
    hero->attack += 2;
}

TERN_SYSTEM(bless, write_res(Hero, hero))
{
    hero->attack += 1;
}

TERN_SYSTEM(enrage, write_res(Hero, hero))
{
    hero->attack *= 2;
}

TERN_SYSTEM(strike, write_res(Hero, hero))
{
    hero->damage_dealt += hero->attack;
}

TERN_SYSTEM(end_turn, world(world))
{
    tern_quit(world, 0);
}

TERN_SYSTEM(show_score, res(Hero, hero))
{
    printf("The hero dealt %d damage\n", hero->damage_dealt);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv, .headless = true});
    tern_set_resource(tern_app_world(app), (Hero));
    tern_add_stage(app, .name = "Combat", .after = {TERN_UPDATE});

    tern_add_system(app, show_score, .stage = TERN_TEARDOWN);
    tern_add_system(app, end_turn, .stage = TERN_LAST);
    tern_add_system(app, strike, .stage = "Combat");
    // Many systems can share a label, and each is also known by its own name.
    tern_add_system(app, enrage, .after = {"bonuses"});
    tern_add_system(app, sharpen, .labels = {"bonuses"});
    tern_add_system(app, bless, .labels = {"bonuses"}, .after = {TERN_LABEL(sharpen)});
    tern_add_system(app, draw_sword, .before = {"bonuses"});
    return tern_app_run(app);
}
