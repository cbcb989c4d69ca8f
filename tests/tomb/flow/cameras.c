// The cinematic camera, a cutscene's actors, and the combat camera.
#include "rig.h"

#include "tomb/world/animation.h"

static void expect_point(TombLength3 point, double x, double y, double z, double within)
{
    assert_near(point.x.value, x, within);
    assert_near(point.y.value, y, within);
    assert_near(point.z.value, z, within);
}

// A quarter turn takes z to x, and x to -z.
TEST(a_cutscene_turns_its_frames_and_holds_its_actors_about_its_origin)
{
    put_game("game");
    begin(&(TombGameDesc){.game = "game", .level = 1});
    tap("skip_level");
    assert_true(tomb()->state->flipped && tomb()->lara->gone);
    for (int i = 1; i < CUT_FRAMES; i++, step(1)) {
        const TombCamera *camera = tomb()->camera;
        expect_point(camera->eye, 3000 - 1000, -500, 4000 - 10 * i, 0);
        expect_point(camera->target, 3000, -400, 4000, 0);
        assert_true(camera->field_of_view.value == 12000 + i && camera->roll.value == 100 * i && !camera->cut);
        for (int32_t index = 0; index < 3; index++) {
            const TombItem *actor = tomb_item(tomb(), index);
            assert_int_equal(tomb_frame_number(tomb(), actor), i);
            assert_int_equal(actor->armed_meshes, actor->type == 77 ? 0x12 : 0);
            assert_int_equal(actor->rotation.y.value, actor->type == 80 ? 0 : 16384);
            expect_point(actor->position, actor->type == 80 ? 4608 : 3000, 0, actor->type == 80 ? 2560 + 5 * i : 4000,
                         0);
        }
    }
    assert_int_equal(flow()->phase, TOMB_AT_STATISTICS);

    begin(&(TombGameDesc){.path = "game/data/cut.phd"});
    assert_int_equal(flow()->phase, TOMB_IN_CUTSCENE);
    expect_point(tomb()->camera->target, 3584, -400, 2560, 0);
}

TEST(a_scene_in_a_level_gives_the_camera_back_with_a_cut)
{
    put_level("one.phd", 9);
    begin(&(TombGameDesc){.path = "one.phd"});
    tomb_camera_play_scene(tomb(), tomb()->lara->position, (TombAngle){0}, 0);
    for (int i = 0; i < TITLE_FRAMES; i++) {
        step(1);
        expect_point(tomb()->camera->eye, 5632 + 600, -500, 1536, 0);
        assert_int_equal(tomb()->camera->cut, i == 0);
    }
    step(1);
    const TombCamera *camera = tomb()->camera;
    assert_true(camera->mode == TOMB_CHASE_CAMERA && camera->cut && !camera->field_of_view.value &&
                !camera->roll.value);
    assert_int_equal(camera->eye.x.value, 5632);
}

static void wish_for_combat(int ticks)
{
    for (int i = 0; i < ticks; i++) {
        tomb()->camera->wish = (TombCameraWish){TOMB_COMBAT_CAMERA, {8192}, {-2731}, {0}, false};
        tomb_camera_tick(tomb());
    }
}

// 45 degrees round, and 15 above.
TEST(the_combat_camera_stands_2560_off_aims_256_higher_and_moves_an_eighth_a_tick)
{
    put_level("one.phd", 12);
    begin(&(TombGameDesc){.path = "one.phd"});
    place_her(tomb_point(5632, 0, 7680));
    tomb_camera_tick(tomb());
    const TombLength3 eye = tomb()->camera->eye, target = tomb()->camera->target;
    const double flat = 2560 * 0.96593 * 0.70711, x = 5632 - flat, z = 7680 - flat;
    wish_for_combat(1);
    assert_near(tomb()->camera->eye.x.value, eye.x.value + (x - eye.x.value) / 8, 3);
    assert_near(tomb()->camera->eye.z.value, eye.z.value + (z - eye.z.value) / 8, 3);
    wish_for_combat(100);
    expect_point(tomb()->camera->target, 5632, target.y.value - 256, 7680, 4);
    expect_point(tomb()->camera->eye, x, target.y.value - 256 - 2560 * 0.25882, z, 12);
}

TEST(drawn_guns_ask_for_the_combat_camera_until_they_are_put_away)
{
    put_level("one.phd", 12);
    begin(&(TombGameDesc){.path = "one.phd"});
    place_her(tomb_point(5632, 0, 7680));
    for (int pass = 0; pass < 2; pass++) {
        tomb_play_ticks(&rig.play, TOMB_KEY_DRAW, 1);
        tomb_play_ticks(&rig.play, 0, 120);
        assert_int_equal(tomb()->camera->mode, pass ? TOMB_CHASE_CAMERA : TOMB_COMBAT_CAMERA);
        assert_near(tomb()->camera->eye.z.value, 7680 - (pass ? 1536 : 2560), 12);
    }
}

int test_cameras(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_cutscene_turns_its_frames_and_holds_its_actors_about_its_origin),
        rig_test(a_scene_in_a_level_gives_the_camera_back_with_a_cut),
        rig_test(the_combat_camera_stands_2560_off_aims_256_higher_and_moves_an_eighth_a_tick),
        rig_test(drawn_guns_ask_for_the_combat_camera_until_they_are_put_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
