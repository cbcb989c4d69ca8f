// A player who knows nothing and does only what the hints say gets to orbit, round the Moon, and home.
#include "rig.h"
#include "space/hud/ball.h"
#include "space/hud/coach.h"

static void play_bare(const char *scenario)
{
    play(scenario);
    assert_true(tern_app_remove_feature(app, "terrain") && tern_app_remove_feature(app, "sounds"));
}

static bool told(const char *words)
{
    const SpaceReadings now = readings();
    return strstr(space_advise(&now).text, words);
}

TEST(the_hints_lead_from_the_pad_to_orbit)
{
    play_bare("launch");
    assert_true(told("{stage} Launch"));
    tap(TERN_KEY_SPACE);
    tap(TERN_KEY_PERIOD);
    tap(TERN_KEY_PERIOD);
    while (!told("You are in orbit")) {
        const SpaceReadings now = readings();
        const SpaceAdvice advice = space_advise(&now);
        const SpaceBall ball = space_ball(now.flight->state.position, now.flight->attitude);
        const float aside =
            advice.steering ? space_ball_point(&ball, space_ball_direction(&ball, 90, advice.pitch)).x : 0;
        assert_true(tick() < 500 * 60);
        // It looks about twice in each of the game's seconds, and nudges.
        set_control(TERN_KEY_D, aside > 0.02f);
        set_control(TERN_KEY_A, aside < -0.02f);
        frames(2);
        set_control(TERN_KEY_D, 0);
        set_control(TERN_KEY_A, 0);
        frames(5);
        if (told("fires the next stage")) {
            tap(TERN_KEY_SPACE);
        }
    }
    tap(TERN_KEY_X);
    assert_true(readings().orbit.periapsis > EARTH_RADIUS + 140e3);
    assert_string_equal(resource(TernNotices)->lines[0].text, "In orbit around Earth");
}

static void wait_for_warp(void)
{
    for (int i = 0; resource(SpacePilot)->warp > 0; i++) {
        assert_true(i < 3000);
        frames(1);
    }
}

static void burn(const char *plan)
{
    click(plan);
    click("Point along it");
    click("Warp to it");
    wait_for_warp();
    const uint64_t limit = tick() + 1000 * 60;
    for (bool done = false; !done; frames(3)) {
        assert_true(tick() < limit);
        const bool hurry = readings().burn_in > 3 || (readings().craft->thrust > 0 && readings().burn_left > 100);
        if (resource(SpacePilot)->warp != (hurry ? 2 : 0)) {
            tap(hurry ? TERN_KEY_PERIOD : TERN_KEY_SLASH);
        }
        set_control(TERN_KEY_LEFT_CONTROL, told("Ease off") && readings().controls->throttle > 0.15f);
        done = told("Cut the engine") || told("is done");
        if (done || told("Burn now") || told("fires the next stage")) {
            tap(done ? TERN_KEY_X : told("Burn now") ? TERN_KEY_Z : TERN_KEY_SPACE);
        }
    }
    set_control(TERN_KEY_LEFT_CONTROL, 0);
    tap(TERN_KEY_DELETE);
}

TEST(the_planner_leads_to_an_orbit_of_the_moon_and_home)
{
    play_bare("orbit");
    tap(TERN_KEY_M);
    burn("Set course for the Moon");
    burn("Set course for the Moon");
    click("Warp to the encounter");
    wait_for_warp();
    assert_int_equal(readings().flight->body, SPACE_MOON);
    burn("Aim 100 km over the Moon");
    burn("Circle at the periapsis");
    assert_true(readings().orbit.periapsis > MOON_RADIUS + 20e3 && readings().orbit.apoapsis < MOON_RADIUS + 1000e3);

    burn("Set course for Earth");
    click("Warp to the escape");
    wait_for_warp();
    assert_int_equal(readings().flight->body, SPACE_EARTH);
    burn("Aim for Earth's air");
    assert_in_range(readings().orbit.periapsis, EARTH_RADIUS, EARTH_RADIUS + 140e3);
}

TEST(the_hints_lead_to_a_soft_landing)
{
    play_bare("lander");
    while (!readings().landed) {
        assert_true(tick() < 300 * 60);
        set_control(TERN_KEY_LEFT_SHIFT, told("{+throttle}"));
        set_control(TERN_KEY_LEFT_CONTROL, told("{-throttle}"));
        if (told("{next_hold}") || told("{throttle_")) {
            tap(told("{next_hold}") ? TERN_KEY_Y : told("{throttle_full}") ? TERN_KEY_Z : TERN_KEY_X);
        }
        frames(10);
    }
    assert_true(readings().craft->crewed && readings().flight->touchdown < 3);
    assert_contains(resource(TernNotices)->lines[0].text, "Landed on the Moon at ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        hud_test(the_hints_lead_from_the_pad_to_orbit),
        hud_test(the_planner_leads_to_an_orbit_of_the_moon_and_home),
        hud_test(the_hints_lead_to_a_soft_landing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
