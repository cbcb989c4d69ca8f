// Orbits in kilometres and seconds. The expected states were computed at 80 digits from the classical anomalies. K1 and
// the transfer of 5.256713 hours are examples in Vallado's Fundamentals of Astrodynamics and Applications; K2 and the
// first elements are in Curtis's Orbital Mechanics for Engineering Students.
#include "flight.h"

#include "space/pilot/autopilot.h"

#define MU 398600.4418
#define DEGREE (TERN_DPI / 180)

typedef struct Case {
    double mu;
    SpaceState start;
    double seconds;
    SpaceState end;
} Case;

// clang-format off
static const Case cases[] = {
    {MU, {{1131.340, -2282.343, 6672.423}, {-5.64305, 4.30333, 2.42879}}, 2400,
     {{-4219.752738, 4363.029177, -3958.766617}, {3.689866025, -1.916734777, -6.112511100}}},
    {398600, {{7000, -12124, 0}, {2.6679, 4.6210, 0}}, 3600,
     {{-3297.768625, 7413.396646, 0}, {-8.297603024, -0.964044945, 0}}},
    {398600, {{20000, -105000, -19000}, {0.9, -3.4, -1.5}}, 7200,
     {{26337.762714, -128751.701477, -29655.894607}, {0.862796033, -3.211603740, -1.461285403}}},
    {MU, {{7000, 0, 0}, {0, 10.6717, 0}}, 86400, {{-216664.792823, 79129.128242, 0}, {-1.830484583, 0.323738566, 0}}},
    {MU, {{7000, 0, 0}, {0, 10.6718, 0}}, 86400, {{-216686.702862, 79157.441217, 0}, {-1.830881926, 0.324086930, 0}}},
    {400000, {{8000, 0, 0}, {0, 10, 0}}, 21600, {{-71063.083197, 50299.290873, 0}, {-2.888669286, 0.918873960, 0}}},
    {MU, {{7000, 0, 0}, {3, 0, 0}}, 600, {{7477.665319, 0, 0}, {-1.313428131, 0, 0}}},
    {MU, {{6778, 0, 0}, {0, 6, 4.8}}, 315576000,
     {{2737.657066, 4855.401221, 3884.320977}, {-7.004680032, 2.431812260, 1.945449808}}},
    {MU, {{7000, 0, 0}, {0, 12, 5}}, -50000,
     {{-189334.303987, -318277.039070, -132615.432946}, {3.839459343, 6.010594632, 2.504414430}}},
};
// clang-format on

static double energy_of(SpaceState state, double mu)
{
    return tern_dvec3_dot(state.velocity, state.velocity) / 2 - mu / tern_dvec3_length(state.position);
}

TEST(every_conic_leads_to_its_known_state)
{
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        const Case *c = &cases[i];
        const SpaceState end = space_kepler(c->start, c->mu, c->seconds, NULL);
        const double relative = c->seconds > 1e8 ? 1e-8 : 0;
        assert_vector(end.position, c->end.position, 1e-6 + relative * tern_dvec3_length(end.position));
        assert_vector(end.velocity, c->end.velocity, 1e-9 + relative * tern_dvec3_length(end.velocity));
    }
}

TEST(no_time_changes_nothing_and_going_back_returns)
{
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        const Case *c = &cases[i];
        const SpaceState same = space_kepler(c->start, c->mu, 0, NULL),
                         end = space_kepler(c->start, c->mu, c->seconds, NULL);
        assert_memory_equal(&same, &c->start, sizeof same);
        const SpaceState back = space_kepler(end, c->mu, -c->seconds, NULL);
        assert_vector(back.position, c->start.position, 1e-9 * tern_dvec3_length(c->start.position));
        assert_vector(back.velocity, c->start.velocity, 1e-9 * tern_dvec3_length(c->start.velocity));
        assert_near(energy_of(end, c->mu), energy_of(c->start, c->mu), 1e-11);
        assert_vector(tern_dvec3_cross(end.position, end.velocity),
                      tern_dvec3_cross(c->start.position, c->start.velocity), 1e-7);
    }
}

static void check_round_trip(double eccentricity)
{
    static const double times[] = {1e-3, 1, 600, 86400, 3e7};
    for (int anomaly = -1; anomaly <= 1; anomaly++) {
        const SpaceElements elements = {
            .semi_latus = 7000 * (1 + eccentricity), .eccentricity = eccentricity, .anomaly = anomaly};
        const SpaceState start = space_state_of(&elements, MU);
        for (size_t i = 0; i < 2 * TERN_COUNT(times); i++) {
            const double seconds = i % 2 ? -times[i / 2] : times[i / 2];
            int out = 0, home = 0;
            const SpaceState end = space_kepler(start, MU, seconds, &out),
                             back = space_kepler(end, MU, -seconds, &home);
            assert_in_range(out, 1, SPACE_KEPLER_MAX_STEPS / 2);
            assert_in_range(home, 1, SPACE_KEPLER_MAX_STEPS / 2);
            // What is lost grows with how far out it went.
            assert_vector(back.position, start.position, 1e-9 * (7000 + tern_dvec3_length(end.position)));
        }
    }
}

TEST(orbits_near_a_parabola_take_few_steps_and_come_back)
{
    check_round_trip(0);
    check_round_trip(1);
    check_round_trip(50);
    for (int digits = 3; digits <= 12; digits++) {
        check_round_trip(1 - pow(10, -digits));
        check_round_trip(1 + pow(10, -digits));
    }
}

TEST(elements_match_the_books_and_give_the_state_back)
{
    static const struct {
        double mu;
        SpaceState state;
        double a, e, angles[4];
    } rows[] = {
        {398600,
         {{-6045, -3490, 2500}, {-3.457, 6.618, 2.533}},
         8788.0951,
         0.17121235,
         {153.249229, 255.279285, 20.068317, 28.445628}},
        {MU,
         {{6524.834, 6862.875, 6448.296}, {4.901327, 5.533756, -1.976341}},
         36127.3376,
         0.83285340,
         {87.869126, 227.898260, 53.384931, 92.335157}},
        {398600,
         {{-4039.895923, 4814.560480, 3628.624702}, {-10.385987618, -4.771921637, 1.743875}},
         -16725.2049,
         1.4,
         {30, 40, 60, 30}},
    };
    for (size_t i = 0; i < TERN_COUNT(rows); i++) {
        const SpaceElements got = space_elements(rows[i].state, rows[i].mu);
        const double angles[] = {got.inclination, got.node, got.argument, got.anomaly};
        assert_near(got.semi_major_axis, rows[i].a, 1e-4);
        assert_near(got.eccentricity, rows[i].e, 1e-8);
        for (size_t k = 0; k < 4; k++) {
            assert_near(angles[k] / DEGREE, rows[i].angles[k], 1e-6);
        }
        assert_near(got.periapsis, rows[i].a * (1 - rows[i].e), 1e-3);
        assert_true(rows[i].e > 1 ? isinf(got.apoapsis) : fabs(got.apoapsis - rows[i].a * (1 + rows[i].e)) < 1e-3);
        const SpaceState back = space_state_of(&got, rows[i].mu);
        assert_vector(back.position, rows[i].state.position, 1e-8);
        assert_vector(back.velocity, rows[i].state.velocity, 1e-11);
    }
    assert_near(space_elements(cases[2].start, 398600).eccentricity, 1.198, 5e-4);
    assert_near(space_elements(cases[3].start, MU).eccentricity, 0.999988, 5e-7);
    assert_near(space_elements(cases[4].start, MU).eccentricity, 1.000026, 5e-7);
    assert_near(sqrt(space_elements(rows[2].state, 398600).semi_latus * 398600), 80000, 1e-4);
}

TEST(undefined_angles_still_give_the_state_back)
{
    const SpaceState states[] = {
        {{0, 7000, 0}, {-sqrt(MU / 7000), 0, 0}}, {{0, 7000, 0}, {9, 0, 0}}, {{0, 0, 7000}, {sqrt(MU / 7000), 0, 0}}};
    for (size_t i = 0; i < TERN_COUNT(states); i++) {
        const SpaceElements elements = space_elements(states[i], MU);
        assert_vector(space_state_of(&elements, MU).position, states[i].position, 1e-8);
        assert_vector(space_state_of(&elements, MU).velocity, states[i].velocity, 1e-11);
    }
    const SpaceElements radial = space_elements(cases[6].start, MU);
    assert_near(radial.periapsis, 0, 0);
    assert_near(radial.apoapsis, -MU / energy_of(cases[6].start, MU), 1e-8);
}

TEST(the_time_since_the_periapsis_is_how_long_it_has_flown)
{
    static const double speeds[] = {8, 10.6717, 10.6718, 13};
    for (size_t i = 0; i < 2 * TERN_COUNT(speeds); i++) {
        const double seconds = i % 2 ? -1500 : 1500;
        const SpaceState later = space_kepler((SpaceState){{7000, 0, 0}, {0, speeds[i / 2], 0}}, MU, seconds, NULL);
        assert_near(space_since_periapsis(later, MU), seconds, 1e-7);
    }
}

TEST(circles_spheres_and_transfers_have_their_known_sizes)
{
    static const double circles[][4] = {
        {MU, 6578.137, 7.784262, 5309.643}, {MU, 6778.137, 7.668558, 5553.624}, {4902.8, 1837.4, 1.633504, 7067.460}};
    for (size_t i = 0; i < TERN_COUNT(circles); i++) {
        assert_near(space_circular_speed(circles[i][0], circles[i][1]), circles[i][2], 1e-6);
        assert_near(space_period(circles[i][0], circles[i][1]), circles[i][3], 1e-3);
    }
    assert_near(space_period(MU, 42164.173), 2 * TERN_DPI / 7.292115e-5, 2e-3);
    assert_near(space_period(MU, 384400) / 86400, 27.4519, 1e-4);

    static const double transfers[][6] = {{6578.137, 42164.17, 2.454588, 1.477272, 3.931860, 18931.94},
                                          {6569.48111, 42159.48557, 2.457038, 1.478187, 3.935224, 18924.17},
                                          {6578.137, 384400, 3.131345, 0.831507, 3.962852, 430095.3}};
    for (size_t i = 0; i < TERN_COUNT(transfers); i++) {
        const SpaceTransfer got = space_transfer(MU, transfers[i][0], transfers[i][1]);
        assert_near(got.burns[0], transfers[i][2], 1e-6);
        assert_near(got.burns[1], transfers[i][3], 1e-6);
        assert_near(got.burns[0] + got.burns[1], transfers[i][4], 1e-6);
        assert_near(got.seconds, transfers[i][5], i == 2 ? 0.1 : 0.01);
    }
    assert_near(space_transfer(MU, 6578.137, 384400).lead / DEGREE, 114.72, 0.01);
}

// The two-stage rocket as a point, under the game's gravity, air, fuel flow and steering.
typedef struct Ascent {
    const SpaceBody *earth;
    double seconds, mass, thrust, isp;
    bool upper;
    SpaceState state;
    double greatest_pressure, pressure_seconds, pressure_height;
} Ascent;

static double height_of(const Ascent *ascent, SpaceState state)
{
    return tern_dvec3_length(state.position) - ascent->earth->shape.radius;
}

static SpaceState rates(const Ascent *a, SpaceState state, double later, double *pressure)
{
    const double mass = a->mass - later * space_fuel_flow(a->thrust, a->isp), push = a->thrust / mass;
    const double sine =
        space_ascent_pitch(a->seconds + later, a->upper, state, a->earth->mu, a->earth->shape.radius, push);
    const TernDVec3 up = tern_dvec3_normalize(state.position), east = {-up.y, up.x, 0};
    const TernDVec3 through = tern_dvec3_sub(state.velocity, space_body_wind(a->earth, state.position));
    *pressure = 0.5 * space_air_density(&a->earth->air, height_of(a, state)) * tern_dvec3_dot(through, through);
    TernDVec3 sum = tern_dvec3_add_scaled(space_pull(a->earth->mu, state.position), up, push * sine);
    sum = tern_dvec3_add_scaled(sum, east, push * sqrt(1 - sine * sine));
    return (SpaceState){state.velocity,
                        tern_dvec3_add_scaled(sum, tern_dvec3_normalize(through), -*pressure * 0.3 * 7 / mass)};
}

static SpaceState moved(SpaceState state, SpaceState rate, double seconds)
{
    return (SpaceState){tern_dvec3_add_scaled(state.position, rate.position, seconds),
                        tern_dvec3_add_scaled(state.velocity, rate.velocity, seconds)};
}

// By Runge and Kutta, until the propellant is gone or the orbit is large enough. Returns what is left.
static double burn(Ascent *a, double propellant)
{
    const double flow = space_fuel_flow(a->thrust, a->isp),
                 wanted = -a->earth->mu / (2 * (a->earth->shape.radius + 2e5));
    while (propellant > 1e-6 && energy_of(a->state, a->earth->mu) < wanted) {
        const double h = fmin(1.0 / 60, propellant / flow);
        double pressure = 0, unused = 0;
        const SpaceState k1 = rates(a, a->state, 0, &pressure),
                         k2 = rates(a, moved(a->state, k1, h / 2), h / 2, &unused);
        const SpaceState k3 = rates(a, moved(a->state, k2, h / 2), h / 2, &unused),
                         k4 = rates(a, moved(a->state, k3, h), h, &unused);
        if (pressure > a->greatest_pressure) {
            a->greatest_pressure = pressure, a->pressure_seconds = a->seconds,
            a->pressure_height = height_of(a, a->state);
        }
        a->state = moved(moved(moved(moved(a->state, k1, h / 6), k2, h / 3), k3, h / 3), k4, h / 6);
        a->seconds += h, a->mass -= flow * h, propellant -= flow * h;
    }
    return propellant;
}

static Ascent first_stage(const SpaceBody *earth, double payload)
{
    const TernDVec3 pad = {earth->shape.radius, 0, 0};
    Ascent ascent = {.earth = earth,
                     .mass = 102500 + payload,
                     .thrust = 1.4e6,
                     .isp = 290,
                     .state = {pad, space_body_wind(earth, pad)}};
    burn(&ascent, 80000);
    return ascent;
}

static double second_stage(Ascent *ascent, double *periapsis, double *apoapsis)
{
    ascent->mass -= 6000, ascent->thrust = 2e5, ascent->isp = 340, ascent->upper = true;
    const double left = burn(ascent, 15000);
    const SpaceElements orbit = space_elements(ascent->state, ascent->earth->mu);
    *periapsis = (orbit.periapsis - ascent->earth->shape.radius) / 1000;
    *apoapsis = (orbit.apoapsis - ascent->earth->shape.radius) / 1000;
    return left;
}

TEST(the_two_stage_rocket_as_a_point_meets_its_known_events)
{
    SpaceUniverse universe;
    space_universe_init(&universe, 0, false);
    SpaceBody *earth = &universe.bodies[SPACE_EARTH];
    double periapsis = 0, apoapsis = 0;

    Ascent ascent = first_stage(earth, 1500);
    assert_near(ascent.greatest_pressure, 29900, 50);
    assert_near(ascent.pressure_seconds, 69.5, 0.1);
    assert_near(ascent.pressure_height, 12300, 50);
    assert_near(ascent.seconds, 162.51, 0.01);
    assert_near(height_of(&ascent, ascent.state), 92130, 10);
    assert_near(tern_dvec3_length(ascent.state.velocity), 3240.9, 0.1);
    assert_near(ascent.thrust / ascent.mass / SPACE_G0, 5.95, 0.01);
    assert_near(second_stage(&ascent, &periapsis, &apoapsis), 1002, 2);
    assert_near(ascent.seconds, 395.9, 0.1);
    assert_near(height_of(&ascent, ascent.state), 197400, 100);
    assert_near(tern_dvec3_length(ascent.state.velocity), 7788, 1);
    assert_near(periapsis, 163, 2);
    assert_near(apoapsis, 239, 2);

    ascent = first_stage(earth, 5000);
    assert_near(second_stage(&ascent, &periapsis, &apoapsis), 0, 1e-6);
    assert_near(tern_dvec3_length(ascent.state.velocity), 6586, 1);

    earth->spin = 0;
    ascent = first_stage(earth, 1500);
    assert_near(second_stage(&ascent, &periapsis, &apoapsis), 509, 2);
    assert_near(periapsis, 167, 2);
    assert_near(apoapsis, 236, 2);
}

int run_orbit_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_conic_leads_to_its_known_state),
        cmocka_unit_test(no_time_changes_nothing_and_going_back_returns),
        cmocka_unit_test(orbits_near_a_parabola_take_few_steps_and_come_back),
        cmocka_unit_test(elements_match_the_books_and_give_the_state_back),
        cmocka_unit_test(undefined_angles_still_give_the_state_back),
        cmocka_unit_test(the_time_since_the_periapsis_is_how_long_it_has_flown),
        cmocka_unit_test(circles_spheres_and_transfers_have_their_known_sizes),
        cmocka_unit_test(the_two_stage_rocket_as_a_point_meets_its_known_events),
    };
    return cmocka_run_group_tests_name("orbits", tests, NULL, NULL);
}
