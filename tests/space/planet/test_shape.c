#include "planet.h"

static double height_near_site(const SpaceShape *shape, double east, double north)
{
    return space_ground_height(shape, tern_dvec3_normalize(tern_dvec3(shape->radius, east, north)));
}

// Rise over run, across so many metres.
static double slope_at(const SpaceShape *shape, TernDVec3 up, double metres)
{
    const TernDVec3 east = tern_dvec3_normalize(tern_dvec3(-up.y, up.x, 0)), north = tern_dvec3_cross(up, east);
    const double here = space_ground_height(shape, up), step = metres / shape->radius;
    return hypot(space_ground_height(shape, tern_dvec3_normalize(tern_dvec3_add_scaled(up, east, step))) - here,
                 space_ground_height(shape, tern_dvec3_normalize(tern_dvec3_add_scaled(up, north, step))) - here) /
           metres;
}

TEST(every_seed_has_a_level_site_between_the_sea_and_mountains)
{
    for (uint64_t seed = 0; seed < 50; seed++) {
        const SpaceShape earth = shape_of(SPACE_EARTH, seed);
        double highest = 0;
        for (int i = 0; i < 40; i++) {
            const double out = SPACE_SITE_RADIUS * i / 39;
            assert_near(height_near_site(&earth, out * cos(i), out * sin(i)), SPACE_SITE_HEIGHT, 0);
            assert_true(height_near_site(&earth, 1000 * cos(i), 1000 * sin(i)) > 0);
            highest = fmax(highest, height_near_site(&earth, -20e3 - 1e3 * i, 5e3 * sin(i)));
        }
        assert_true(highest > 2000);
        assert_true(height_near_site(&earth, 8000, 0) < 0);
        assert_true(space_ground_at(&earth, tern_dvec3(1, 0, 0)).tone < 0.5);
    }
}

TEST(ground_stays_within_its_relief_and_has_no_cliffs)
{
    TernRandom random = {.key = 1};
    for (uint32_t body = SPACE_EARTH; body <= SPACE_MOON; body++) {
        size_t wet = 0, gentle = 0;
        const size_t count = 10000;
        for (size_t i = 0; i < count; i++) {
            const SpaceShape shape = {body == SPACE_EARTH ? SPACE_LANDSCAPE_CONTINENTS : SPACE_LANDSCAPE_CRATERS,
                                      body == SPACE_EARTH ? 6378137 : 1737400, 9000, tern_hash_u64(i % 16)};
            const TernDVec3 up = random_direction(&random);
            const SpaceGround ground = space_ground_at(&shape, up);
            assert_near(ground.height, space_ground_height(&shape, up), 0);
            assert_true(fabs(ground.height) < shape.relief);
            const double slope = slope_at(&shape, up, 4);
            assert_true(slope < 3);
            wet += ground.height < 0;
            gentle += slope < tan(10 * TERN_DPI / 180);
        }
        assert_true(gentle > count * 6 / 10);
        assert_true(body == SPACE_MOON || (wet > count * 6 / 10 && wet < count * 8 / 10));
    }
}

TEST(a_shape_from_a_damaged_save_is_a_plain_sphere)
{
    const SpaceShape shapes[] = {{SPACE_LANDSCAPE_CRATERS, NAN, 9000, 0},
                                 {SPACE_LANDSCAPE_CRATERS, 1e300, 9000, 0},
                                 {SPACE_LANDSCAPE_CONTINENTS, 1e6, -1, 0},
                                 {(SpaceLandscape)9, 1e6, 9000, 0}};
    for (size_t i = 0; i < TERN_COUNT(shapes); i++) {
        assert_near(space_ground_height(&shapes[i], tern_dvec3(0, 1, 0)), 0, 0);
    }
    const SpaceShape moon = shape_of(SPACE_MOON, 0);
    assert_near(space_ground_height(&moon, tern_dvec3(NAN, 1, 0)), 0, 0);
}

int run_shape_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_seed_has_a_level_site_between_the_sea_and_mountains),
        cmocka_unit_test(ground_stays_within_its_relief_and_has_no_cliffs),
        cmocka_unit_test(a_shape_from_a_damaged_save_is_a_plain_sphere),
    };
    return cmocka_run_group_tests_name("shape", tests, NULL, NULL);
}
