#include "planet.h"

SpaceShape shape_of(uint32_t body, uint64_t seed)
{
    SpaceUniverse universe;
    space_universe_init(&universe, seed, false);
    return universe.bodies[body].shape;
}

TernDVec3 random_direction(TernRandom *random)
{
    const double z = tern_random_range(random, -1, 1), turn = tern_random_range(random, 0, 2 * TERN_PI);
    return tern_dvec3(sqrt(1 - z * z) * cos(turn), sqrt(1 - z * z) * sin(turn), z);
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    return run_shape_tests() + run_skeleton_tests() + run_ground_tests() + run_stream_tests() + run_tour_tests();
}
