// A small game for the replays' tests and their fuzz target. `version1.replay` is a run of it, so it may only grow in
// ways that leave that run's results alone.
#ifndef TERN_TESTS_REPLAY_GAME_H
#define TERN_TESTS_REPLAY_GAME_H

#include <tern/input.h>
#include <tern/save.h>

TERN_COMPONENT(Walker, (float, x), (int, jumps));
TERN_COMPONENT(Spark, (float, heat), (uint32_t, age));
TERN_RESOURCE(Purse, (int, gold), (int, rent));
TERN_ENUM(Coin, COPPER, SILVER, GOLD);
// In `version1.replay` it is (int16_t, amount), (bool, lost), (Coin, coin), and a Coin is SILVER or GOLD.
#define TERN_DEFAULTS_Payment (.rate = 1)
TERN_EVENT(Payment, (Coin, coin), (double, rate), (int, amount));

TERN_SYSTEM(walk, write(Walker, walker), res(TernInput, input))
{
    walker->x += tern_action(input, "walk").value;
    walker->jumps += tern_action(input, "jump").pressed;
}

TERN_SYSTEM(kindle, commands(world), res(TernInput, input))
{
    for (int i = 0; tern_action(input, "jump").pressed && i < 3; i++) {
        tern_spawn(world, (Spark));
    }
}

TERN_SYSTEM(flicker, commands(world), entity(id), write(Spark, spark), random(random))
{
    spark->heat += tern_random_float(random);
    if (++spark->age == 20) {
        tern_despawn(world, id);
    }
}

TERN_SYSTEM(collect, write_res(Purse, purse), receive(Payment, payments, count))
{
    for (size_t i = 0; i < count; i++) {
        const unsigned worth = payments[i].coin == GOLD ? 100 : 1;
        purse->gold = (int)((unsigned)purse->gold + (payments[i].rate == 1) * (unsigned)payments[i].amount * worth);
    }
}

TERN_SYSTEM(charge_rent, write_res(Purse, purse))
{
    purse->rent = (int)((unsigned)purse->rent + 1);
}

static inline bool set_up_inn(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, charge_rent);
}

static const TernFeature INN = {.name = "inn", .setup = set_up_inn};

static inline TernApp *with_game(TernApp *app)
{
    tern_app_add_feature(app, tern_input_feature(), NULL);
    tern_app_add_feature(app, tern_controls_feature(), NULL);
    tern_app_add_feature(app, tern_replay_feature(), NULL);
    tern_bind(app, "walk", TERN_KEY_D);
    tern_add_scenario(app, "town", &INN);
    tern_set_resource(tern_app_world(app), (Purse));
    tern_spawn(tern_app_world(app), (Walker));
    tern_add_system(app, walk);
    tern_add_system(app, kindle);
    tern_add_system(app, flicker);
    tern_add_system(app, collect);
    return app;
}

#endif
