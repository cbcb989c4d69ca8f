// The explorer's and the props' models, read back from the level that holds them. Numbers are the format's. Her moves
// under the rules, with their distances, are in Lara's tests.
#include "stepper.h"
#include "support/test.h"

enum {
    ANIMATIONS = 160,
    STATES = 56,
    HEIGHT = 762,
    LEFT_FOOT = 3,
    RIGHT_FOOT = 6,
    RIGHT_HAND = 10,
    LEFT_HAND = 13,
    HEAD = 14,
    NO_GOAL = 999,
};

static TombLevelData *level;

static TombBuilder *build_models(void)
{
    TombBuilder *builder = tomb_builder_create();
    tomb_add_explorer(builder);
    tomb_add_props(builder);
    return builder;
}

static const TombAnimation *hers(int number)
{
    return animation_of(level, 0, number);
}

static bool is_used(int number)
{
    return tomb_explorer_animation_name(number) != NULL;
}

// How far the joint that differs most is from its other self, once `b` is moved.
static float difference(const Posed *a, const Posed *b, TernVec3 move)
{
    float most = 0;
    for (int i = 0; i < a->count; i++) {
        const TernVec3 there = tern_vec3_add(tern_affine_position(&b->joints[i]), move);
        most = tern_max(most, tern_vec3_distance(tern_affine_position(&a->joints[i]), there));
    }
    return most;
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

TEST(she_has_the_formats_height_and_mesh_slots)
{
    const Posed standing = pose(level, 0, 11, 0);
    assert_int_equal(standing.count, 15);
    assert_near(standing.stored.min.y, -HEIGHT, 1);
    assert_near(standing.stored.max.y, 0, 1);
    for (int i = 0; i < standing.count; i++) {
        assert_true(standing.meshes[i]->quads.count > 0);
        assert_int_equal(standing.meshes[i]->normals.count, standing.meshes[i]->vertices.count);
    }
    assert_true(posed_bounds(&standing, 1, LEFT_FOOT).min.x < -50 && posed_bounds(&standing, 4, RIGHT_FOOT).max.x > 50);
    assert_true(posed_bounds(&standing, 8, RIGHT_HAND).min.x > 0 && posed_bounds(&standing, 11, LEFT_HAND).max.x < 0);
    assert_near(posed_bounds(&standing, HEAD, HEAD).min.y, -HEIGHT, 1);
}

TEST(stored_bounds_match_the_posed_vertices)
{
    for (uint32_t m = 0; m < level->models.count; m++) {
        const TombModel *model = &level->models.items[m];
        const uint32_t end = m + 1 < level->models.count ? model[1].animation : level->animations.count;
        for (int number = 0; number < (int)(end - model->animation); number++) {
            const TombAnimation *animation = animation_of(level, (int)model->type, number);
            for (int frame = 0; frame < frames_of(animation); frame += animation->rate) {
                const Posed posed = pose(level, (int)model->type, number, frame);
                const TernBounds bounds = posed_bounds(&posed, 0, posed.count - 1);
                assert_near(tern_vec3_distance(bounds.min, posed.stored.min), 0, 1);
                assert_near(tern_vec3_distance(bounds.max, posed.stored.max), 0, 1);
            }
        }
    }
}

TEST(every_state_moves_and_looks_like_no_other)
{
    enum {
        PHASES = 5,
        VISIBLE = 15 // Two percent of her height.
    };
    Posed(*phases)[PHASES] = tern_alloc(ANIMATIONS * sizeof *phases);
    bool moves[STATES] = {false};
    for (int a = 0; a < ANIMATIONS; a++) {
        for (int p = 0; p < PHASES && is_used(a); p++) {
            phases[a][p] = pose(level, 0, a, frames_of(hers(a)) * p / PHASES);
            moves[hers(a)->state] |= difference(&phases[a][0], &phases[a][p], tern_vec3(0, 0, 0)) > VISIBLE;
        }
        for (int b = 0; b < a && is_used(a); b++) {
            float most = is_used(b) && hers(a)->state != hers(b)->state ? 0 : INFINITY;
            for (int p = 0; p < PHASES && most <= VISIBLE; p++) {
                most = difference(&phases[a][p], &phases[b][p], tern_vec3(0, 0, 0));
            }
            if (most <= VISIBLE) {
                fail_msg("animations %d and %d differ by only %g", b, a, (double)most);
            }
        }
    }
    tern_free(phases);
    for (int s = 0; s < STATES; s++) {
        if (!moves[s]) {
            fail_msg("state %d has no animation that moves", s);
        }
    }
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

// A second, but no time at all once she is in the air: a landing that comes late is one in the wrong place.
static int patience(int number)
{
    const int state = hers(number)->state;
    const bool flying =
        state == 3 || state == 9 || state == 11 || (state >= 25 && state <= 29) || state == 52 || state == 53;
    return flying && !command_of(level, hers(number), TOMB_CODE_JUMP) ? 1 : 30;
}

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

// How far a foot slides between two poses: the least that any of its vertices on the floor in both has moved. It is -1
// if there is no such vertex.
static float slide_of(const Posed *before, const Posed *after, int foot, TernVec3 travel)
{
    float least = -1;
    for (uint32_t i = 0; i < before->meshes[foot]->vertices.count; i++) {
        const TernVec3 a = posed_vertex(before, foot, i), b = tern_vec3_add(posed_vertex(after, foot, i), travel);
        const float moved = tern_vec2_distance(tern_vec2(a.x, a.z), tern_vec2(b.x, b.z));
        if (a.y > -3 && b.y > -3 && (least < 0 || moved < least)) {
            least = moved;
        }
    }
    return least;
}

TEST(planted_feet_do_not_slide)
{
    // An animation, its travel in a frame, and for how many frames of a cycle a foot must at least be down.
    static const struct {
        int number;
        TernVec3 travel;
        int planted;
    } GAITS[] = {
        {0, {0, 0, 47}, 4}, {1, {0, 0, 15}, 18}, {40, {0, 0, -10}, 30}, {67, {9, 0, 0}, 12}, {65, {-9, 0, 0}, 12}};
    for (size_t i = 0; i < TERN_COUNT(GAITS); i++) {
        const int frames = frames_of(hers(GAITS[i].number));
        for (int foot = LEFT_FOOT; foot <= RIGHT_FOOT; foot += RIGHT_FOOT - LEFT_FOOT) {
            int planted = 0;
            for (int frame = 0; frame < frames; frame++) {
                const Posed before = pose(level, 0, GAITS[i].number, frame),
                            after = pose(level, 0, GAITS[i].number, (frame + 1) % frames);
                const float slide = slide_of(&before, &after, foot, GAITS[i].travel);
                // A stored angle is off by up to 1/2048 of a turn, which is a unit at the foot for each of three
                // joints.
                if (slide > 4 || posed_bounds(&before, foot, foot).max.y > 4) {
                    fail_msg("in %d:%d foot %d slides by %g or sinks", GAITS[i].number, frame, foot, (double)slide);
                }
                planted += slide >= 0;
            }
            assert_in_range(planted, GAITS[i].planted, frames - 1);
        }
    }
}

static float largest_move(int number)
{
    float most = 0;
    Posed before = pose(level, 0, number, 0);
    for (int frame = 1; frame < frames_of(hers(number)); frame++) {
        const Posed after = pose(level, 0, number, frame);
        most = tern_max(most, difference(&before, &after, tern_vec3(0, 0, 0)));
        before = after;
    }
    return most;
}

TEST(an_animation_joins_its_successor_without_a_jump)
{
    for (int number = 0; number < ANIMATIONS; number++) {
        Stepper stepper = {.level = level, .number = number, .frame = frames_of(hers(number)) - 1};
        const Posed before = pose(level, 0, number, stepper.frame);
        step(&stepper, NO_GOAL);
        Posed after = pose(level, 0, stepper.number, stepper.frame);
        const int16_t *effect = command_of(level, hers(stepper.number), TOMB_CODE_EFFECT);
        if (effect && effect[0] == hers(stepper.number)->first && effect[1] == 0) {
            const TernAffine half_turn = {{{-1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, 0}}};
            for (int i = 0; i < after.count; i++) {
                after.joints[i] = tern_affine_mul(&half_turn, &after.joints[i]);
            }
        }
        const int16_t *move = command_of(level, hers(number), TOMB_CODE_MOVE);
        // A climb lifts her by 735 to a ledge that is 726 up, and standing then drops her onto it.
        const float drop = number == 102 ? 735 - 726 : 0;
        const float jump =
            difference(&before, &after, move ? tern_vec3(move[0], move[1] + drop, move[2]) : tern_vec3(0, 0, 0));
        // No faster than the two animations are by themselves, give or take rounding.
        const float limit = tern_max(largest_move(number), largest_move(stepper.number)) + 8;
        if (jump > limit) {
            fail_msg("%d jumps by %g into %d, where %g would be smooth", number, (double)jump, stepper.number,
                     (double)limit);
        }
    }
}

static void expect_smooth_dispatch(int number, int frame, int goal)
{
    Stepper stepper = {.level = level, .number = number, .frame = frame}, undisturbed = stepper;
    step(&stepper, goal);
    step(&undisturbed, NO_GOAL);
    if (stepper.number != undisturbed.number) {
        const Posed before = pose(level, 0, number, frame), after = pose(level, 0, stepper.number, stepper.frame);
        const float jump = difference(&before, &after, tern_vec3(0, 0, 0));
        if (jump > HEIGHT / 4.0f) {
            fail_msg("%d:%d jumps by %g into %d", number, frame, (double)jump, stepper.number);
        }
    }
}

// Dying, and whatever cuts a flight short, cannot wait for a pose that suits it.
TEST(a_dispatch_moves_no_joint_by_a_quarter_of_her_height)
{
    for (int number = 0; number < ANIMATIONS; number++) {
        for (int frame = 0; frame < frames_of(hers(number)) && patience(number) > 1; frame++) {
            for (int goal = 0; goal < STATES; goal++) {
                if (goal != 8 && goal != 9 && goal != 44) {
                    expect_smooth_dispatch(number, frame, goal);
                }
            }
        }
    }
    // On level ground these jumps land after 33 ticks.
    static const int JUMPS[] = {17, 19, 75, 77, 79, 81};
    for (size_t i = 0; i < TERN_COUNT(JUMPS); i++) {
        expect_smooth_dispatch(JUMPS[i], 32, 2);
        expect_smooth_dispatch(JUMPS[i], 32, 1);
    }
}

// The distance from her hands' meshes to a box, for the nearer hand or for the farther.
static float reach_to(const Posed *posed, TernBounds box, bool both)
{
    float gaps[2];
    for (int i = 0; i < 2; i++) {
        const TernBounds hand = posed_bounds(posed, i ? LEFT_HAND : RIGHT_HAND, i ? LEFT_HAND : RIGHT_HAND);
        const TernVec3 gap = tern_vec3_max(tern_vec3_sub(box.min, hand.max), tern_vec3_sub(hand.min, box.max));
        gaps[i] = tern_vec3_length(tern_vec3_max(gap, tern_vec3(0, 0, 0)));
    }
    return both ? tern_max(gaps[0], gaps[1]) : tern_min(gaps[0], gaps[1]);
}

TEST(her_hands_stay_on_the_ledge)
{
    // An animation, the frames on which it holds on, and the height of the edge, which is 100 ahead.
    static const int HOLDS[][4] = {{96, 6, 80, 726}, {150, 9, 35, 726}, {136, 0, 15, 726}, {137, 0, 15, 726},
                                   {97, 0, 46, 726}, {159, 0, 96, 726}, {50, 5, 16, 512},  {42, 8, 46, 768}};
    for (size_t i = 0; i < TERN_COUNT(HOLDS); i++) {
        const TernBounds edge = {{-512, (float)-HOLDS[i][3], 100}, {512, (float)-HOLDS[i][3], 130}};
        for (int frame = HOLDS[i][1]; frame <= HOLDS[i][2]; frame++) {
            const Posed posed = pose(level, 0, HOLDS[i][0], frame);
            const float gap = reach_to(&posed, edge, HOLDS[i][0] != 136 && HOLDS[i][0] != 137);
            if (gap > 8) {
                fail_msg("in %d:%d a hand is %g from the edge", HOLDS[i][0], frame, (double)gap);
            }
        }
    }
}

TEST(her_hands_move_with_blocks_and_levers)
{
    // Her animation; the thing's type, animation and joint; how far ahead it stands; and the frames.
    static const int GRIPS[][7] = {{123, 48, 1, 0, 612, 0, 162},  {122, 48, 2, 0, 612, 0, 180},
                                   {63, 55, 1, 1, -404, 14, 30},  {64, 55, 3, 1, -404, 14, 30},
                                   {129, 56, 1, 1, -108, 14, 30}, {129, 56, 3, 1, -108, 14, 30}};
    for (size_t i = 0; i < TERN_COUNT(GRIPS); i++) {
        const int *grip = GRIPS[i];
        for (int frame = grip[5]; frame <= grip[6]; frame++) {
            const Posed posed = pose(level, 0, grip[0], frame), thing = pose(level, grip[1], grip[2], frame);
            TernBounds box = posed_bounds(&thing, grip[3], grip[3]);
            box.min.z += (float)grip[4];
            box.max.z = box.min.z + 22; // Its near side, or the handle.
            const float gap = reach_to(&posed, box, true);
            if (gap > 8) {
                fail_msg("in %d:%d a hand is %g from its hold", grip[0], frame, (double)gap);
            }
        }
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

TEST(props_are_drawn_where_the_rules_make_them_solid)
{
    // A type, an animation, and the top, back and front of it.
    static const int DECKS[][5] = {{65, 0, 0, -512, 1536},    {35, 0, -512, -512, 512}, {48, 0, -1024, -512, 512},
                                   {52, 0, -2048, -512, 512}, {68, 0, 0, -512, 512},    {41, 2, -24, -2560, -512}};
    for (size_t i = 0; i < TERN_COUNT(DECKS); i++) {
        const TernBounds bounds = pose(level, DECKS[i][0], DECKS[i][1], 0).stored;
        assert_near(bounds.min.y, DECKS[i][2], 0);
        assert_near(bounds.min.z, DECKS[i][3], 2);
        assert_near(bounds.max.z, DECKS[i][4], 2);
    }
    // At yaw 0 a tilted bridge's surface is its y plus a quarter or a half of (-x) & 1023.
    for (int type = 69; type <= 70; type++) {
        const Posed bridge = pose(level, type, 0, 0);
        float highest[2] = {INFINITY, INFINITY};
        for (uint32_t i = 0; i < bridge.meshes[0]->vertices.count; i++) {
            const TernVec3 vertex = posed_vertex(&bridge, 0, i);
            highest[vertex.x > 0] = tern_min(highest[vertex.x > 0], vertex.y);
        }
        assert_near(highest[0], 256 * (type - 68), 0);
        assert_near(highest[1], 0, 0);
    }
    static const int SPRITES[] = {129, 110, 93, 94};
    assert_int_equal(level->sequences.count, TERN_COUNT(SPRITES));
    for (size_t i = 0; i < TERN_COUNT(SPRITES); i++) {
        assert_int_equal(level->sequences.items[i].type, SPRITES[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_models_pass_the_checks_and_are_built_alike_twice),
        cmocka_unit_test(she_has_the_formats_height_and_mesh_slots),
        cmocka_unit_test(stored_bounds_match_the_posed_vertices),
        cmocka_unit_test(every_state_moves_and_looks_like_no_other),
        cmocka_unit_test(the_formats_figures_are_stored),
        cmocka_unit_test(her_top_hangs_at_726_and_a_jump_reaches_seven_clicks),
        cmocka_unit_test(every_goal_of_the_rules_is_answered_promptly),
        cmocka_unit_test(every_animation_can_be_reached_and_all_but_deaths_left),
        cmocka_unit_test(whatever_takes_her_hands_frees_them),
        cmocka_unit_test(planted_feet_do_not_slide),
        cmocka_unit_test(an_animation_joins_its_successor_without_a_jump),
        cmocka_unit_test(a_dispatch_moves_no_joint_by_a_quarter_of_her_height),
        cmocka_unit_test(her_hands_stay_on_the_ledge),
        cmocka_unit_test(her_hands_move_with_blocks_and_levers),
        cmocka_unit_test(props_have_the_states_and_commands_of_their_types),
        cmocka_unit_test(props_are_drawn_where_the_rules_make_them_solid),
    };
    level = tomb_builder_finish(build_models());
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    tomb_level_destroy(level);
    return failed;
}
