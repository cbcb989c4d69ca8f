// The geometry of the ball and the map, and the figures that the instruments show.
#include "rig.h"
#include "space/hud/ball.h"
#include "space/hud/words.h"

#define RADIANS(degrees) ((degrees)*TERN_DPI / 180)

static void assert_point(TernVec3 point, double x, double y, double z)
{
    assert_near(point.x, x, 1e-6);
    assert_near(point.y, y, 1e-6);
    assert_near(point.z, z, 1e-6);
}

static TernDQuat turned(TernDQuat attitude, double x, double y, double z, double degrees)
{
    return tern_dquat_mul(attitude, tern_dquat_from_axis_angle(tern_dvec3(x, y, z), RADIANS(degrees)));
}

TEST(the_ball_shows_the_sky_as_the_pilot_sees_it)
{
    // Over +X the east is +Y and the north +Z. Level and facing east, the pilot's head is toward +X.
    const TernDVec3 place = {7e6, 0, 0}, up = {1, 0, 0}, east = {0, 1, 0}, north = {0, 0, 1};
    const TernDQuat level = turned(tern_dquat_identity(), 0, 1, 0, 90);
    SpaceBall ball = space_ball(place, level);
    assert_point(space_ball_point(&ball, east), 0, 0, 1);
    assert_point(space_ball_point(&ball, up), 0, 1, 0);
    assert_point(space_ball_point(&ball, north), -1, 0, 0);
    assert_point(space_ball_point(&ball, space_ball_direction(&ball, 120, 0)), 0.5, 0, sqrt(0.75));

    // With the nose up the horizon sinks, and in a roll to the right the sky goes left.
    ball = space_ball(place, turned(level, 1, 0, 0, 30));
    assert_point(space_ball_point(&ball, east), 0, -0.5, sqrt(0.75));
    ball = space_ball(place, turned(level, 0, 1, 0, 90));
    assert_point(space_ball_point(&ball, up), -1, 0, 0);

    for (int heading = 5; heading < 360; heading += 50) {
        for (int pitch = -80; pitch <= 80; pitch += 40) {
            ball = space_ball(place, turned(turned(turned(level, 0, 0, 1, 90 - heading), 1, 0, 0, pitch), 0, 1, 0, 77));
            assert_near(space_ball_angles(&ball).x, heading, 1e-4);
            assert_near(space_ball_angles(&ball).y, pitch, 1e-4);
            assert_point(space_ball_point(&ball, space_ball_direction(&ball, heading, pitch)), 0, 0, 1);
        }
    }
    ball = space_ball(north, level);
    assert_near(tern_dvec3_dot(tern_dvec3_cross(ball.east, ball.north), north), 1, 1e-9);
}

typedef struct Traced {
    const SpaceChart *chart;
    SpaceState start;
    double shown, worst;
} Traced;

static void check_stroke(void *user, const SpaceStroke *stroke)
{
    Traced *traced = user;
    const SpaceState middle = space_kepler(traced->start, EARTH_MU, (stroke->begins + stroke->ends) / 2, NULL);
    TernVec2 at;
    assert_true(space_chart_project(traced->chart, middle.position, &at));
    const TernVec2 along = tern_vec2_normalize(tern_vec2_sub(stroke->to, stroke->from));
    traced->worst = fmax(traced->worst, fabsf(tern_vec2_cross(along, tern_vec2_sub(at, stroke->from))));
    traced->shown += stroke->ends - stroke->begins;
}

static Traced trace(double distance, double tilt, SpaceState start, double seconds)
{
    SpaceChart chart = {.size = {1280, 720}, .body_count = 1, .radii = {EARTH_RADIUS}};
    space_chart_aim(&chart, distance, 1, tilt);
    Traced traced = {&chart, start, 0, 0};
    space_chart_trace(&chart, &(SpaceTrace){start, EARTH_MU, seconds, .take = check_stroke, .user = &traced});
    traced.chart = NULL;
    return traced;
}

TEST(an_orbit_is_smooth_and_stops_behind_its_planet)
{
    const double radius = 2 * EARTH_RADIUS, distance = 12 * EARTH_RADIUS;
    const double period = 2 * TERN_DPI * sqrt(radius * radius * radius / EARTH_MU);
    const SpaceState circle = {{radius, 0, 0}, {0, sqrt(EARTH_MU / radius), 0}};
    // Seen edge on, it shows up to where the tangent from the eye meets it again.
    const double shown = (acos(EARTH_RADIUS / distance) + acos(EARTH_RADIUS / radius)) / TERN_DPI;
    assert_near(trace(distance, 0, circle, period).shown / period, shown, 0.003);
    assert_near(trace(distance, 1.5, circle, period).shown / period, 1, 1e-9);

    // The fact sheet's transfer to the Moon, from near and far.
    const SpaceState transfer = {{6578137, 0, 0}, {0, 7784.262 + 3131.345, 0}};
    for (int zoom = 0; zoom < 6; zoom++) {
        const Traced traced = trace(3e7 * pow(3, zoom), 1.2, transfer, 2 * 430095.3);
        assert_true(traced.shown > 0 && traced.worst < 0.3);
    }
    assert_true(trace(distance, 1, (SpaceState){{NAN, 0, 0}, {0, 1, 0}}, 100).shown == 0);
}

TEST(apsides_and_burns_come_when_the_formulas_say)
{
    const SpaceState transfer = {{6578137, 0, 0}, {0, 7784.262 + 2454.588, 0}};
    const SpaceApsides next = space_next_apsides(space_kepler(transfer, EARTH_MU, 1000, NULL), EARTH_MU);
    assert_near(next.apoapsis, 18931.94 - 1000, 0.1);
    assert_near(next.periapsis, 2 * 18931.94 - 1000, 0.2);
    const SpaceState flyby = {{7e6, 0, 0}, {0, 12000, 5000}};
    assert_near(space_next_apsides(space_kepler(flyby, EARTH_MU, -500, NULL), EARTH_MU).periapsis, 500, 1e-6);
    assert_true(isinf(space_next_apsides(space_kepler(flyby, EARTH_MU, 500, NULL), EARTH_MU).periapsis));

    // 200 kN at 300 s burns 67.98108 kg a second.
    const SpaceStage stage = {.mass = 10000, .end_mass = 4000, .delta_v = 2695.7228, .seconds = 88.25985};
    const SpaceStages stages = {3, {stage, {.mass = 1, .end_mass = 1}, stage}, 0, 0};
    const double seconds = 10000 * (1 - exp(-1000 / (300 * 9.80665))) / 67.98108;
    assert_near(space_burn_seconds(&stages, 1000), seconds, 1e-4);
    assert_near(space_burn_seconds(&stages, 3695.7228), 88.25985 + seconds, 1e-4);
    assert_true(isinf(space_burn_seconds(&stages, 6000)));
}

TEST(a_circle_is_planned_from_any_point_of_an_orbit)
{
    const SpaceState transfer = {{6578137, 0, 0}, {0, 7784.262 + 2454.588, 0}};
    const SpaceRoute route = {1, {{.body = SPACE_EARTH, .conic = {transfer, 0, EARTH_MU}, .until = INT32_MAX}}};
    const TernDVec3 plan = space_plan_circle(&route, (int64_t)(18931.94 * 60));
    assert_near(plan.x, 1477.272, 0.01);
    assert_near(plan.z, 0, 0.02);

    SpaceUniverse universe;
    space_universe_init(&universe, 0, false);
    const SpaceFlight flight = {.body = SPACE_EARTH, .state = transfer, .orbit = route.patches[0].conic};
    const SpaceManeuver early = space_plan(&universe, &flight, 3000 * 60, space_plan_circle(&route, 3000 * 60));
    assert_near(space_elements(space_after_maneuver(&universe, &flight, &early).conic.state, EARTH_MU).eccentricity, 0,
                1e-9);
}

TEST(low_ground_on_the_moon_is_not_in_the_air)
{
    SpaceUniverse universe;
    space_universe_init(&universe, 0, false);
    assert_string_equal(space_situation(&(SpaceReadings){.body = &universe.bodies[SPACE_MOON], .altitude = -50}),
                        "Suborbital");
    assert_string_equal(space_situation(&(SpaceReadings){.body = &universe.bodies[SPACE_EARTH], .altitude = 50}),
                        "In the air");
}

TEST(figures_read_well)
{
    assert_string_equal(space_say_number(-1234567.891, 2, "kg").text, "−1,234,567.89 kg");
    assert_string_equal(space_say_number(999.96, 1, "").text, "1,000.0");
    assert_string_equal(space_say_speed(-0.04).text, "0.0 m/s");
    assert_string_equal(space_say_length(9999).text, "9,999 m");
    assert_string_equal(space_say_length(163240).text, "163.2 km");
    assert_string_equal(space_say_length(3.844e8).text, "384,400 km");
    assert_string_equal(space_say_length(149597870700).text, "149.60 Gm");
    assert_string_equal(space_say_length(NAN).text, "–");
    assert_string_equal(space_say_duration(5309.643).text, "1h 28m");
    assert_string_equal(space_say_duration(-65).text, "−1m 05s");
    assert_string_equal(space_say_duration(INFINITY).text, "–");
    assert_string_equal(space_say_clock(430095.3).text, "4d 23:28:15");
}

int run_figure_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ball_shows_the_sky_as_the_pilot_sees_it),
        cmocka_unit_test(an_orbit_is_smooth_and_stops_behind_its_planet),
        cmocka_unit_test(apsides_and_burns_come_when_the_formulas_say),
        cmocka_unit_test(a_circle_is_planned_from_any_point_of_an_orbit),
        cmocka_unit_test(low_ground_on_the_moon_is_not_in_the_air),
        cmocka_unit_test(figures_read_well),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
