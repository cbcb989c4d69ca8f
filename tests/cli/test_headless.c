// `tern view`, `tern demo` and the README's example, with no display.
#include "run.h"
#include "support/table.h"

static Picture view(const char *path, const char *size)
{
    // Bloom would count as part of the model.
    RUN(0, "view", path, "--headless", "--quality", "low", "--size", size, "--screenshot", "shot.png");
    return look_at_picture("shot.png");
}

TEST(view_frames_a_model_of_any_size_alike)
{
    put_card("card.glb", "");
    put_card("tiny.glb", ",'scale':[1e-12,1e-12,1e-12]");
    put_card("huge ❤.glb", ",'scale':[1e20,1e20,1e20],'translation':[5e22,0,0]");
    const Picture card = view("card.glb", "120x80");
    assert_true(card.width == 120 && card.height == 80 && card.on_border == 0 && card.green == 0);
    // Half of a square that takes 3/4 or more of the height, seen from 0.4 radians aside and 0.3 above.
    assert_in_range(card.red, 60 * 60 * cos(0.4) * cos(0.3) / 2, 80 * 80 / 2);
    assert_near((double)view("tiny.glb", "120x80").red, (double)card.red, 10);
    assert_near((double)view("huge ❤.glb", "120x80").red, (double)card.red, 10);
    const Picture narrow = view("card.glb", "40x160");
    assert_true(narrow.on_border == 0 && narrow.red > 30 * 30 / 2);
}

TEST(view_refuses_a_bad_model_without_drawing)
{
    assert_contains(RUN(1, "view", "gone.glb", "--headless").err, "gone.glb: no such file");
    put_model("cycle.glb", "'nodes':[{'children':[0]}]");
    assert_contains(RUN(1, "view", "cycle.glb").err, "cycle.glb: nodes[0].children: the nodes form a cycle");
    assert_contains(RUN(1, "view", "cycle.glb", "--simulation-only").err, "cycle.glb");
    assert_contains(RUN(2, "view").err, "FILE");
    assert_contains(RUN(2, "view", "cycle.glb", "--quality", "ultra").err,
                    "--quality takes low|medium|high, not \"ultra\"");
    put_model("empty.glb", "'nodes':[{}]");
    assert_contains(RUN(0, "view", "empty.glb", "--headless").err, "nothing to draw");
}

TEST(a_screenshot_that_cannot_be_made_is_status_1)
{
    put_card("card.glb", "");
    const Output output = RUN(1, "view", "card.glb", "--headless", "--size", "8x8", "--screenshot", "nowhere/a.png");
    assert_contains(output.err, "cannot save the screenshot");
    assert_contains(output.err, "nowhere/a.png");
    const pid_t without_gl = START("env", "SDL_VIDEO_GL_DRIVER=/nonexistent", "SDL_VIDEO_EGL_DRIVER=/nonexistent",
                                   TERN_COMMAND, "view", "card.glb", "--headless", "--screenshot", "a.png");
    assert_contains(finish(without_gl, 1).err, "OpenGL");
}

TEST(view_shows_every_sample_model_whole)
{
    Table table = table_read(TERN_SHARED_DIR "/data/gltf/expected.tsv");
    for (size_t row = 0; row < table.rows; row++) {
        char *path = tern_text_format(TERN_SHARED_DIR "/data/gltf/%s", table_text(&table, row, "file"));
        const Picture picture = view(path, "96x96");
        if (picture.covered < 96 * 96 / 50 || picture.on_border > 0) {
            fail_msg("%s covers %zu pixels, %zu of them on the border", path, picture.covered, picture.on_border);
        }
        tern_free(path);
    }
    table_free(&table);
}

TEST(the_swarm_replays_to_the_same_hash_in_another_process)
{
    const Output recorded = RUN(0, "demo", "swarm", "--headless", "--ticks", "6", "--hash", "--threads", "1", "--seed",
                                "9", "--record", "a.replay");
    const Output played =
        RUN(0, "demo", "swarm", "--simulation-only", "--hash", "--threads", "3", "--replay", "a.replay");
    assert_true(strlen(recorded.out) >= 16);
    assert_string_equal(played.out, recorded.out);
    assert_contains(played.err, "6 ticks, and none differs");
}

TEST(the_swarm_goes_on_from_a_save_to_the_same_hash_in_another_process)
{
    const Output whole = RUN(0, "demo", "swarm", "--simulation-only", "--ticks", "7", "--hash", "--seed", "9");
    RUN(0, "demo", "swarm", "--headless", "--ticks", "3", "--threads", "1", "--seed", "9", "--save", "a.yaml");
    assert_true(strlen(whole.out) >= 16);
    assert_string_equal(
        RUN(0, "demo", "swarm", "--simulation-only", "--ticks", "4", "--hash", "--threads", "3", "--load", "a.yaml")
            .out,
        whole.out);
}

TEST(view_shows_a_scene_through_its_own_camera_or_whole)
{
    put_card("parts/card.glb", "");
    put_text("parts/sign.yaml", "entities:\n- TernModel: {asset: card.glb}\n  Hinge: {angle: 3}\n");
    const Output output = RUN(0, "view", "parts/sign.yaml", "--headless", "--size", "64x64", "--screenshot", "a.png");
    assert_contains(output.err, "Hinge");
    const Picture whole = look_at_picture("a.png");
    assert_true(whole.red > 200 && whole.green == 0 && whole.on_border == 0);
    // From behind, 2 m show in 64 pixels, so the triangle covers half of 32 by 32.
    put_text("street.txt", "entities:\n- prefab: parts/sign.yaml\n- TernTransform: {position: [0.5, 0.5, -3]}\n"
                           "  TernCamera: {look_at: [0.5, 0.5, 0], orthographic_height: 2}\n");
    assert_near((double)view("street.txt", "64x64").green, 32 * 32 / 2.0, 40);
    put_text("bad.yaml", "entities:\n- TernModel: {aset: a.glb}\n");
    assert_contains(RUN(1, "view", "bad.yaml").err, "bad.yaml:2:15: TernModel has no field \"aset\"; did you mean");
    put_text("bad.yaml", "entities:\n- TernModle: {}\n");
    assert_contains(RUN(1, "view", "bad.yaml").err, "did you mean \"TernModel\"?");
}

TEST(the_whole_swarm_has_one_hash_on_any_number_of_threads)
{
#define SWARM(...) RUN(0, "demo", "swarm", "--headless", "--ticks", "4", "--hash", __VA_ARGS__).out
    const Output one = RUN(0, "demo", "swarm", "--headless", "--ticks", "4", "--hash", "--threads", "1");
    assert_true(strlen(one.out) >= 16);
    assert_string_equal(SWARM("--threads", "3"), one.out);
    assert_string_equal(SWARM("--threads", "8", "--simulation-only"), one.out);
    assert_string_not_equal(SWARM("--seed", "2"), one.out);
    assert_contains(RUN(2, "demo", "swarn").err, "choose from swarm");
}

TEST(the_showcase_draws_without_complaint_and_leaves_the_simulation_alone)
{
    const Output drawn = RUN(0, "demo", "showcase", "--headless", "--ticks", "40", "--hash", "--size", "160x90",
                             "--screenshot", "a.png");
    assert_string_equal(drawn.err, "");
    // The lighthouse's stripes, and lamps.
    const Picture picture = look_at_picture("a.png");
    assert_true(picture.red > 20 && picture.bright > 10);
    assert_string_equal(
        RUN(0, "demo", "showcase", "--simulation-only", "--ticks", "40", "--hash", "--threads", "3").out, drawn.out);
    assert_contains(RUN(0, "demo", "showcase", "--headless", "--ticks", "0", "--ambiguities").out, "No two systems");
}

TEST(with_no_display_tern_says_so_and_leaves_a_picture)
{
    const Output output = RUN(0, "--ticks", "3", "--size", "160x90", "--quality", "low");
    assert_contains(output.err, "no display");
    char folder[4096];
    assert_contains(output.err, getcwd(folder, sizeof folder));
    assert_contains(output.err, "/tern-showcase.png");
    assert_true(look_at_picture("tern-showcase.png").red > 5); // The lighthouse's stripes.
    assert_string_equal(RUN(0, "--simulation-only", "--ticks", "2", "--hash").out,
                        RUN(0, "demo", "showcase", "--simulation-only", "--ticks", "2", "--hash").out);
    assert_contains(RUN(2, "--tick", "2").err, "--tick");
    const Output swarm = RUN(0, "demo", "swarm", "--ticks", "3", "--size", "160x90");
    assert_contains(swarm.err, "tern-swarm.png");
    assert_in_range(look_at_picture("tern-swarm.png").covered, 160 * 90 / 10, 160 * 90 * 2 / 3);
    put_card("card.glb", "");
    assert_contains(RUN(0, "view", "card.glb", "--size", "160x90").err, "tern-view.png");
    assert_true(look_at_picture("tern-view.png").red > 500);
}

#ifdef HELLO_COMMAND
// Below the horizon there are white feathers that only the sun makes so bright, and a red bill. Returns its x.
static double find_bill(const char *path)
{
    TernImageData *image = tern_image_data_load(NULL, path);
    assert_non_null(image);
    double bright = 0, red = 0, sum = 0;
    for (uint32_t i = image->width * (image->height / 4); i < image->width * image->height; i++) {
        const TernColor8 p = image->pixels[i];
        const bool is_red = p.r > 150 && p.g < p.r * 2 / 3 && p.b < p.r / 2;
        bright += p.r > 200 && p.g > 200 && p.b > 200;
        red += is_red;
        sum += is_red ? i % image->width : 0;
    }
    tern_image_data_destroy(image);
    assert_true(bright > 200 && red > 5);
    return sum / red;
}

TEST(hello_shows_a_lit_turning_bird)
{
    Output output =
        finish(START(HELLO_COMMAND, "--headless", "--ticks", "1", "--size", "320x180", "--screenshot", "a.png"), 0);
    assert_string_equal(output.err, "");
    // With no display it runs for 5 s, and so turns by 5 radians.
    output = finish(START(HELLO_COMMAND, "--size", "320x180", "--screenshot", "b.png"), 0);
    assert_contains(output.err, "300 ticks");
    // The bill points at the camera, and then along the sine of 5 radians, to the left.
    assert_near(find_bill("a.png"), 160, 4);
    assert_in_range(find_bill("b.png"), 60, 130);
}
#endif

TEST(the_viewer_plays_the_clip_that_is_asked_for)
{
    put_turning_card("card.glb");
#define VIEW_CARD(status, ...) RUN(status, "view", "card.glb", "--headless", "--size", "96x96", __VA_ARGS__)
    VIEW_CARD(0, "--clip", "Turn", "--ticks", "70", "--screenshot", "played.png");
    VIEW_CARD(0, "--clip", "2", "--ticks", "70", "--time", "0", "--screenshot", "held.png");
    const Picture played = look_at_picture("played.png"), held = look_at_picture("held.png");
    assert_true(played.green > 100 && played.red == 0 && held.red > 100 && held.green == 0);
    assert_contains(VIEW_CARD(1, "--clip", "4").err, "card.glb has no animation \"4\"; it has 1 Stay, 2 Turn, 3 Back");
    assert_contains(VIEW_CARD(1, "--time", "soon").err, "--time takes seconds");
}

int main(void)
{
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    // Wayland has a default socket in this folder.
    unsetenv("XDG_RUNTIME_DIR");
    const struct CMUnitTest tests[] = {
        scratch_test(view_frames_a_model_of_any_size_alike),
        scratch_test(view_refuses_a_bad_model_without_drawing),
        scratch_test(a_screenshot_that_cannot_be_made_is_status_1),
        scratch_test(view_shows_every_sample_model_whole),
        scratch_test(the_swarm_replays_to_the_same_hash_in_another_process),
        scratch_test(the_swarm_goes_on_from_a_save_to_the_same_hash_in_another_process),
        scratch_test(view_shows_a_scene_through_its_own_camera_or_whole),
        scratch_test(the_whole_swarm_has_one_hash_on_any_number_of_threads),
        scratch_test(the_showcase_draws_without_complaint_and_leaves_the_simulation_alone),
        scratch_test(with_no_display_tern_says_so_and_leaves_a_picture),
#ifdef HELLO_COMMAND
        scratch_test(hello_shows_a_lit_turning_bird),
#endif
        scratch_test(the_viewer_plays_the_clip_that_is_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
