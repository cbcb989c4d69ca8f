// The explorer's and the props' models, read back from the level that holds them. Numbers are the format's. Her moves
// under the rules, with their distances, are in Lara's tests.
#include "models.h"

TombLevelData *level;

static TombBuilder *build_models(void)
{
    TombBuilder *builder = tomb_builder_create();
    tomb_add_explorer(builder);
    tomb_add_props(builder);
    return builder;
}

TEST(the_models_pass_the_checks_and_are_built_alike_twice)
{
    void *files[2];
    size_t sizes[2];
    for (int i = 0; i < 2; i++) {
        TombBuilder *builder = build_models();
        const int room = tomb_build_room(builder, &(TombRoomDesc){.width = 1, .depth = 1});
        tomb_build_entity(builder, 0, room, tomb_floor_point(builder, room, 0, 0), 0, 0);
        files[i] = tomb_builder_encode(builder, &sizes[i]);
    }
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(files[0], files[1], sizes[0]);
    TombLevelData *parsed = tomb_level_parse("models", files[0], sizes[0]);
    TombFindings findings = {0};
    assert_true(parsed && tomb_level_check("models", parsed, &findings));
    assert_string_equal(findings.count ? findings.items[0].text : "", "");
    tomb_level_destroy(parsed);
    tern_free(files[0]);
    tern_free(files[1]);
}

TEST(the_formats_figures_are_stored)
{
    // Each state, then the animations that the rules' tables list for it.
    static const uint8_t STATED[][11] = {{0, 20, 21, 1, 57, 58, 59, 60},
                                         {1, 6, 55, 56},
                                         {2, 11, 103, 24},
                                         {3, 76, 77, 16, 17, 18, 19, 34, 35},
                                         {5, 88, 89, 90},
                                         {6, 12},
                                         {7, 13},
                                         {8, 138, 133, 145, 25, 149, 155},
                                         {9, 23, 32},
                                         {10, 96, 150},
                                         {11, 94, 95},
                                         {12, 53, 54},
                                         {13, 108},
                                         {15, 73},
                                         {16, 41, 40, 61, 62},
                                         {17, 86},
                                         {18, 87},
                                         {19, 97, 102, 50, 42},
                                         {20, 44, 69},
                                         {21, 67},
                                         {22, 65},
                                         {23, 147},
                                         {24, 70},
                                         {25, 74, 75},
                                         {26, 80, 81},
                                         {27, 78, 79},
                                         {28, 91, 28},
                                         {29, 93},
                                         {30, 136},
                                         {31, 137},
                                         {32, 104, 105},
                                         {33, 110, 114},
                                         {34, 116},
                                         {35, 112, 119, 152, 154},
                                         {36, 123},
                                         {37, 122},
                                         {38, 120},
                                         {39, 135, 130},
                                         {40, 63, 129},
                                         {41, 64},
                                         {42, 131},
                                         {43, 134},
                                         {44, 124, 132},
                                         {45, 146},
                                         {46, 139},
                                         {47, 141},
                                         {48, 143},
                                         {49, 144},
                                         {52, 156, 157, 158},
                                         {53, 153},
                                         {54, 159},
                                         {55, 111}};
    static const int SPEEDS[][2] = {{0, 47},  {1, 15},  {40, 10}, {65, 9},  {67, 9},
                                    {136, 8}, {137, 8}, {70, 50}, {105, 50}};
    // An animation, its frames, and a command with its values.
    static const int COMMANDS[][6] = {{74, 3, TOMB_CODE_JUMP, -100, 50},      {76, 3, TOMB_CODE_JUMP, -100, 50},
                                      {78, 3, TOMB_CODE_JUMP, -100, 50},      {80, 3, TOMB_CODE_JUMP, -100, 50},
                                      {16, 7, TOMB_CODE_JUMP, -100, 75},      {18, 7, TOMB_CODE_JUMP, -100, 75},
                                      {91, 3, TOMB_CODE_JUMP, -110, 2},       {50, 28, TOMB_CODE_MOVE, 0, -512, 128},
                                      {42, 66, TOMB_CODE_MOVE, 0, -768, 128}, {97, 74, TOMB_CODE_MOVE, 0, -735, 0},
                                      {102, 1, TOMB_CODE_MOVE, 0, 0, 200},    {123, 180, TOMB_CODE_MOVE, 0, 0, 1024},
                                      {122, 209, TOMB_CODE_MOVE, 0, 0, -1024}};
    for (size_t i = 0; i < TERN_COUNT(STATED); i++) {
        for (const uint8_t *number = &STATED[i][1]; *number; number++) {
            assert_true(is_used(*number));
            assert_int_equal(hers(*number)->state, STATED[i][0]);
        }
    }
    for (size_t i = 0; i < TERN_COUNT(SPEEDS); i++) {
        assert_int_equal(hers(SPEEDS[i][0])->speed, SPEEDS[i][1] << 16);
        assert_int_equal(hers(SPEEDS[i][0])->acceleration, 0);
    }
    for (size_t i = 0; i < TERN_COUNT(COMMANDS); i++) {
        const int *row = COMMANDS[i];
        const int16_t *values = command_of(level, hers(row[0]), (TombCommandCode)row[2]);
        assert_int_equal(frames_of(hers(row[0])), row[1]);
        assert_non_null(values);
        assert_true(values[0] == row[3] && values[1] == row[4] && (row[2] == TOMB_CODE_JUMP || values[2] == row[5]));
    }
    assert_int_equal(frames_of(hers(0)), 22);
    assert_int_equal(frames_of(hers(1)), 36);
    assert_true(frames_of(hers(135)) > 42 && frames_of(hers(130)) > 18 && frames_of(hers(134)) > 80);
    assert_true(frames_of(hers(125)) > 34 && frames_of(hers(128)) > 34);
    assert_int_equal(hers(120)->next_frame, hers(120)->first + 19);
}

TEST(her_top_hangs_at_726_and_a_jump_reaches_seven_clicks)
{
    const int peak = 954; // Of a jump up.
    for (int frame = 21; frame < frames_of(hers(96)); frame++) {
        assert_near(pose(level, 0, 96, frame).stored.min.y, -726, 0.01);
        assert_near(pose(level, 0, 136, frame % frames_of(hers(136))).stored.min.y, -726, 0.01);
        assert_near(pose(level, 0, 137, frame % frames_of(hers(137))).stored.min.y, -726, 0.01);
        const float top = -pose(level, 0, 28, frame % frames_of(hers(28))).stored.min.y;
        assert_in_range((int)top + peak, 7 * 256, 8 * 256 - 1);
    }
}

// A state and goals that the rules ask for in it, ended by -1.
static const int GOALS[][17] = {{0, 1, 2, -1},
                                {1, 0, 2, 3, 8, -1},
                                {2, 0, 1, 5, 6, 7, 8, 15, 16, 21, 22, 38, 39, 42, 43, -1},
                                {3, 1, 2, 8, 9, 11, 52, -1},
                                {5, 2, -1},
                                {6, 0, 1, 2, 20, -1},
                                {7, 0, 1, 2, 20, -1},
                                {9, 2, 8, -1},
                                {10, 19, 30, 31, 54, -1},
                                {11, 2, 8, 9, -1},
                                {12, 2, -1},
                                {13, 17, 39, 40, 44, -1},
                                {16, 2, -1},
                                {17, 18, 44, -1},
                                {18, 13, 17, 44, -1},
                                {20, 2, -1},
                                {21, 2, -1},
                                {22, 2, -1},
                                {23, 2, -1},
                                {24, 2, 3, -1},
                                {25, 2, 8, 9, -1},
                                {26, 2, 8, 9, -1},
                                {27, 2, 8, 9, -1},
                                {28, 2, 8, 9, -1},
                                {29, 2, 8, 9, 11, -1},
                                {30, 10, -1},
                                {31, 10, -1},
                                {32, 2, 25, -1},
                                {33, 34, 44, 47, 48, 49, -1},
                                {34, 33, 44, -1},
                                {35, 17, -1},
                                {45, 2, -1},
                                {47, 33, 44, -1},
                                {48, 33, 44, -1},
                                {49, 33, 44, -1},
                                {52, 2, 8, 35, 53, -1},
                                {53, 2, 8, 35, -1},
                                {2, 28, 40, 41, -1}};

static void expect_answer(int number, int goal)
{
    for (int frame = 0; frame < frames_of(hers(number)); frame++) {
        Stepper stepper = {.level = level, .number = number, .frame = frame};
        const int steps = step_to(&stepper, goal, 100);
        if (steps > patience(number)) {
            fail_msg("from %d:%d, goal %d takes %d steps", number, frame, goal, steps);
        }
    }
}

TEST(every_goal_of_the_rules_is_answered_promptly)
{
    for (int number = 0; number < ANIMATIONS; number++) {
        for (size_t i = 0; i < TERN_COUNT(GOALS); i++) {
            for (const int *goal = &GOALS[i][1]; GOALS[i][0] == hers(number)->state && *goal >= 0; goal++) {
                expect_answer(number, *goal);
            }
        }
    }
}

static void visit(int number, bool seen[ANIMATIONS])
{
    assert_in_range(number, 0, ANIMATIONS - 1);
    assert_true(is_used(number));
    const bool first_time = !seen[number];
    seen[number] = true;
    for (int frame = 0; first_time && frame < frames_of(hers(number)); frame++) {
        for (int goal = 0; goal < STATES; goal++) {
            Stepper stepper = {.level = level, .number = number, .frame = frame};
            step(&stepper, goal);
            assert_in_range(stepper.frame, 0, frames_of(hers(stepper.number)) - 1);
            if (!seen[stepper.number]) {
                visit(stepper.number, seen);
            }
        }
    }
}

TEST(every_animation_can_be_reached_and_all_but_deaths_left)
{
    static const int FORCED[] = {2,  3,  11, 24, 28,  32,  34,  42,  50,  53,  54,  55,  56,  57,  58,  59,  60, 61,
                                 62, 70, 93, 96, 104, 108, 111, 112, 114, 119, 125, 126, 127, 128, 146, 149, 150};
    bool seen[ANIMATIONS] = {false};
    for (size_t i = 0; i < TERN_COUNT(FORCED); i++) {
        visit(FORCED[i], seen);
    }
    for (int number = 0; number < ANIMATIONS; number++) {
        assert_int_equal(seen[number], is_used(number));
        const int from = hers(number)->state;
        bool leaves = false;
        for (int goal = 0; goal < STATES && !leaves; goal++) {
            Stepper stepper = {.level = level, .number = number};
            leaves = goal != from && step_to(&stepper, goal, 300) <= 300;
        }
        assert_int_equal(leaves, from != 8 && from != 44 && from != 46 && from != 51);
    }
}

TEST(whatever_takes_her_hands_frees_them)
{
    static const int BUSY[] = {42, 50, 63, 64, 97, 111, 120, 122, 123, 129, 130, 131, 134, 135, 159};
    for (size_t i = 0; i < TERN_COUNT(BUSY); i++) {
        Stepper stepper = {.level = level, .number = BUSY[i]};
        assert_in_range(step_to(&stepper, BUSY[i] == 129 || BUSY[i] == 130 ? 13 : 2, 300), 1, 300);
        assert_true(stepper.freed_hands);
    }
}

TEST(props_have_the_states_and_commands_of_their_types)
{
    // A type, its first state, and in turn a goal, how far that takes it, and whether it then says it has finished.
    static const int TYPES[][8] = {
        {57, 0, 1, 0, 0, 0, 0, 0},        {58, 0, 1, 0, 0, 0, 0, 0},        {65, 0, 1, 0, 0, 0, 0, 0},
        {41, 0, 1, 0, 0, 0, 0, 0},        {55, 1, 0, 0, 1, 1, 0, 1},        {56, 1, 0, 0, 1, 1, 0, 1},
        {52, 0, 1, 1024, 1, 0, -1024, 1}, {48, 1, 2, 1024, 1, 3, -1024, 1}, {49, 1, 2, 1024, 1, 3, -1024, 1}};
    for (size_t i = 0; i < TERN_COUNT(TYPES); i++) {
        Stepper stepper = {.level = level, .type = TYPES[i][0]};
        assert_int_equal(stepper_state(&stepper), TYPES[i][1]);
        for (const int *turn = &TYPES[i][2]; turn < &TYPES[i][8]; turn += 3) {
            stepper.travel = 0;
            stepper.finished = false;
            assert_in_range(step_to(&stepper, turn[0], 90), 1, 90);
            for (int rest = 0; rest < 250; rest++) {
                step(&stepper, NO_GOAL);
            }
            assert_int_equal(stepper.travel, turn[1]);
            assert_int_equal(stepper.finished, turn[2]);
            assert_int_equal(stepper_state(&stepper), turn[0] < 2 ? turn[0] : 1);
        }
    }
    Stepper floor = {.level = level, .type = 35};
    assert_int_equal(step_to(&floor, 1, 90), 1);
    assert_int_equal(step_to(&floor, 2, 90), 36);
    assert_int_equal(step_to(&floor, 3, 90), 1);
    step_to(&floor, NO_GOAL, 30);
    assert_true(floor.finished);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_models_pass_the_checks_and_are_built_alike_twice),
        cmocka_unit_test(the_formats_figures_are_stored),
        cmocka_unit_test(her_top_hangs_at_726_and_a_jump_reaches_seven_clicks),
        cmocka_unit_test(every_goal_of_the_rules_is_answered_promptly),
        cmocka_unit_test(every_animation_can_be_reached_and_all_but_deaths_left),
        cmocka_unit_test(whatever_takes_her_hands_frees_them),
        cmocka_unit_test(props_have_the_states_and_commands_of_their_types),
    };
    level = tomb_builder_finish(build_models());
    const int failed = cmocka_run_group_tests(tests, NULL, NULL) + test_poses() + test_cast();
    tomb_level_destroy(level);
    return failed;
}
