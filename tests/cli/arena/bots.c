// The arena's rules and bots.
#include "arena/arena.h"
#include "processes.h"
#include "support/test.h"

TERN_RESOURCE(Tally, (int, goals, 2));

TERN_SYSTEM(tally, write_res(Tally, tally), receive(ArenaGoal, goals, count))
{
    for (size_t i = 0; i < count; i++) {
        tally->goals[goals[i].team]++;
    }
}

// Players of the teams in `idle` are present, and do nothing.
static Tally play(uint32_t players, unsigned idle, int ticks, uint64_t seed)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.simulation_only = true, .threads = 1, .seed = seed});
    TernWorld *world = tern_app_world(app);
    tern_app_add_feature(app, &arena_feature, NULL);
    tern_set_resource(world, (Tally));
    tern_add_system(app, tally);
    TernPlayerChange changes[ARENA_PLAYERS];
    TernValue events[ARENA_PLAYERS];
    for (uint32_t i = 0; i < players; i++) {
        changes[i] = (TernPlayerChange){i, {.state = idle >> i % 2 & 1 ? TERN_PLAYER_PRESENT : TERN_PLAYER_AWAY}};
        events[i] = (TernValue){TERN_TYPE(TernPlayerChange), &changes[i]};
    }
    for (int tick = 0; tick < ticks; tick++) {
        assert_true(tern_app_step_with(app, (TernInputRecord){events, tick == 0 ? players : 0}));
        const TernVec3 ball = tern_get(world, tern_resource(world, ArenaMatch)->ball, TernTransform)->position;
        assert_true(tern_abs(ball.x) < ARENA_END + 2.5f && tern_abs(ball.z) < ARENA_SIDE && ball.y > -0.1f);
    }
    assert_int_equal(tern_resource(world, ArenaMatch)->runners, players);
    const Tally result = *tern_resource(world, Tally);
    tern_app_destroy(app);
    return result;
}

TEST(bots_score_against_players_who_stand_still)
{
    for (unsigned team = 0; team < 2; team++) {
        const Tally tally = play(team ? ARENA_PLAYERS : 4, 1U << !team, 1500, team);
        assert_true(tally.goals[team] > tally.goals[!team]);
    }
    const Tally still = play(4, 3, 300, 0);
    assert_int_equal(still.goals[0] + still.goals[1], 0);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(bots_score_against_players_who_stand_still)};
    return argc > 1 ? run_process_tests(argc, argv) : cmocka_run_group_tests(tests, NULL, NULL);
}
