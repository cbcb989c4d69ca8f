// The hound and the bat, as the format's own rules step and pose them.
#include "tomb/temple/cast.h"
#include "models.h"

enum {
    HOUND = 7,
    BAT = 9
};

static TombLevelData *cast;

static Stepper in_state(int type, const int *way)
{
    Stepper stepper = {.level = cast, .type = type, .frame = type == HOUND ? 96 : 0};
    for (; *way; way++) {
        assert_in_range(step_to(&stepper, *way, 45), 1, 45);
    }
    return stepper;
}

TEST(they_make_every_change_of_state_that_the_rules_ask_for)
{
    assert_int_equal(animation_of(cast, HOUND, 0)->state, 8);
    in_state(HOUND, (const int[]){1, 2, 5, 3, 6, 3, 9, 12, 9, 5, 12, 9, 5, 9, 3, 9, 1, 9, 7, 0});
    assert_int_equal(animation_of(cast, BAT, 0)->state, 1);
    Stepper bat = in_state(BAT, (const int[]){2, 3, 2, 3, 4, 5, 0});
    step_to(&bat, NO_GOAL, 30);
    assert_true(bat.finished);
    assert_int_equal(animation_of(cast, BAT, 1)->speed, 40 << 16);
}

TEST(each_death_leaves_the_hound_lying_on_the_floor)
{
    for (int number = 20; number <= 22; number++) {
        Stepper stepper = {.level = cast, .type = HOUND, .number = number};
        step_to(&stepper, NO_GOAL, 60);
        assert_true(stepper.finished && stepper_state(&stepper) == 11);
        const Posed posed = pose(cast, HOUND, stepper.number, stepper.frame);
        const TernBounds bounds = posed_bounds(&posed, 0, posed.count - 1);
        assert_true(bounds.min.y > -256 && tern_abs(bounds.max.y) < 32);
    }
}

// At a walk, a stalk and a gallop, each paw comes down, and then stays within a fifth of the body's way in a tick.
TEST(the_hounds_paws_do_not_slide)
{
    static const int WAYS[][5] = {{1, 2}, {1, 9, 5}, {1, 9, 3}}, PAWS[] = {10, 14, 17, 20};
    for (size_t i = 0; i < 4 * TERN_COUNT(WAYS); i++) {
        Stepper stepper = in_state(HOUND, WAYS[i / 4]);
        step_to(&stepper, NO_GOAL, 12);
        const TombAnimation *gait = animation_of(cast, HOUND, stepper.number);
        const float speed = (float)(gait->speed >> 16), height = i % 4 < 2 ? 62 : 112;
        assert_true(gait->state != 3 || speed == 100);
        int planted = 0;
        TernVec3 last = {0, -99, 0};
        for (int frame = 0; frame < frames_of(gait); frame++) {
            const Posed posed = pose(cast, HOUND, stepper.number, frame);
            const TernVec3 sole = tern_affine_point(&posed.joints[PAWS[i % 4]], tern_vec3(0, height, 0));
            assert_true(sole.y < 12);
            if (sole.y > -8 && last.y > -8) {
                assert_true(tern_abs(sole.z + speed - last.z) <= tern_max(speed / 5, 5));
                planted++;
            }
            last = sole;
        }
        assert_true(planted > 0);
    }
}

int test_cast(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_make_every_change_of_state_that_the_rules_ask_for),
        cmocka_unit_test(each_death_leaves_the_hound_lying_on_the_floor),
        cmocka_unit_test(the_hounds_paws_do_not_slide),
    };
    TombBuilder *builder = tomb_builder_create();
    tomb_add_hound(builder, TOMB_COAT_JACKAL);
    tomb_add_bat(builder);
    cast = tomb_builder_finish(builder);
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    tomb_level_destroy(cast);
    return failed;
}
