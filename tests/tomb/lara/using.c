// Lara using things, which are the last of her states.
#include "suites.h"

#include <tern/input/actions.h>

// Along the far wall: a switch, a keyhole and a puzzle hole. Before the last two lie what fits them, and beside them
// stands a block.
static void add_things(TombBuilder *builder, const Run *run)
{
    static const struct {
        int type, x, z;
    } things[] = {{55, 0, 3}, {137, 1, 3}, {118, 2, 3}, {129, 1, 1}, {110, 2, 1}, {48, 3, 2}};
    for (size_t i = 0; i < TERN_COUNT(things); i++) {
        TombVec32 at = course_point(run, lane(things[i].x), 0, lane(things[i].z));
        int item = tomb_build_entity(builder, things[i].type, run->first_room, at, course_yaw(run, 0), 0);
        if (i == 0) {
            tomb_build_trigger(builder, run->first_room,
                               &(TombTriggerDesc){.x = at.x / SECTOR,
                                                  .z = at.z / SECTOR,
                                                  .when = TOMB_WHEN_SWITCH,
                                                  .entity = item,
                                                  .actions = {{.what = TOMB_DO_SECRET}}});
        }
    }
}

static const Course THINGS = {.rooms = {{.map = "....\n....\n....\n....\n"}}, .furnish = add_things};

static void use(Run *run, uint32_t keys, TombLaraState state)
{
    hold_until(run, keys, state);
    assert_false(tomb_lara_can_be_pushed(&run->tomb));
    expect(run, run->tomb.her->hands, TOMB_HANDS_BUSY);
    come_to_rest(run, 0);
    hold(run, 0, 30);
    expect(run, run->tomb.her->hands, TOMB_HANDS_FREE);
}

TRIAL(she_uses_things_and_has_her_hands_back, THINGS)
{
    place(run, 0, lane(0), 0, 4 * SECTOR - 101, 0);
    use(run, ACTION, TOMB_STATE_SWITCH_DOWN);
    use(run, ACTION, TOMB_STATE_SWITCH_UP);
    for (int x = 1; x <= 2; x++) {
        place(run, 0, lane(x), 0, lane(1), 0);
        use(run, ACTION, TOMB_STATE_PICK_UP);
        place(run, 0, lane(x), 0, 4 * SECTOR - 101, 0);
        tern_post(run->play.app, (TernActionChange, .action = tern_hash_text(TOMB_USE_ACTION),
                                  .value = x == 1 ? 129 : 110, .fleeting = true));
        use(run, 0, x == 1 ? TOMB_STATE_USE_KEY : TOMB_STATE_USE_PUZZLE);
    }
    place(run, 0, lane(3), 0, 2 * SECTOR - 101, 0);
    use(run, ACTION, TOMB_STATE_HOLD_BLOCK);
    hold_until(run, ACTION, TOMB_STATE_HOLD_BLOCK);
    use(run, ACTION | FORWARD, TOMB_STATE_PUSH);
    expect_between(run, where(run).z, 3 * SECTOR - 101, 3 * SECTOR - 100);
    hold_until(run, ACTION, TOMB_STATE_HOLD_BLOCK);
    use(run, ACTION | BACK, TOMB_STATE_PULL);
    expect_between(run, where(run).z, 2 * SECTOR - 101, 2 * SECTOR - 100);
}

/// It counts what the tests before it have seen, in every part.
static void keys_have_led_to_every_state(void **state)
{
    const Cast *cast = *state;
    if (!cast->models) {
        skip();
    }
    int count = 0;
    for (int i = 0; i < TOMB_STATE_COUNT; i++) {
        assert_non_null(tomb_lara_state_name(i));
        // No animation stands for the first two, and only traps bring the rest.
        bool keyless = i == TOMB_STATE_POSE || i == TOMB_STATE_LAND || i == TOMB_STATE_SPECIAL_DEATH ||
                       i == TOMB_STATE_USE_MIDAS || i == TOMB_STATE_TURN_TO_GOLD;
        if (cast->seen[i] == keyless) {
            fail_msg("state %d, \"%s\", was %s", i, tomb_lara_state_name(i), keyless ? "reached" : "never reached");
        }
        count += cast->seen[i];
    }
    assert_int_equal(count, 51);
}

int test_using(const char *group, CMFixtureFunction cast)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(she_uses_things_and_has_her_hands_back),
        cmocka_unit_test(keys_have_led_to_every_state),
    };
    return cmocka_run_group_tests_name(group, tests, cast, NULL);
}
