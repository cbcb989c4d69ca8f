// How the explorer and the props look when they are posed.
#include "models.h"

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

int test_poses(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(she_has_the_formats_height_and_mesh_slots),
        cmocka_unit_test(stored_bounds_match_the_posed_vertices),
        cmocka_unit_test(every_state_moves_and_looks_like_no_other),
        cmocka_unit_test(planted_feet_do_not_slide),
        cmocka_unit_test(an_animation_joins_its_successor_without_a_jump),
        cmocka_unit_test(a_dispatch_moves_no_joint_by_a_quarter_of_her_height),
        cmocka_unit_test(her_hands_stay_on_the_ledge),
        cmocka_unit_test(her_hands_move_with_blocks_and_levers),
        cmocka_unit_test(props_are_drawn_where_the_rules_make_them_solid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
