// The parts of test_tomb_level.
#ifndef TOMB_TESTS_LEVEL_SUITES_H
#define TOMB_TESTS_LEVEL_SUITES_H

#include "support/test.h"
#include "tomb/build/builder.h"

// Each returns how many of its tests failed.
int run_file_tests(void);
int run_check_tests(void);
int run_builder_tests(void);
int run_own_tests(void);
int run_long_tests(void);
// With a path, it writes the keys there as an input script.
int run_guide(const char *path);

// A little of everything. Room 0 has the squares from 1, 1 to 3, 2; room 1 is east of it, room 2 is water under its
// square 1, 2, and room 3 is the alternate of room 1. Entities: Lara, a switch and a door.
TombLevelData *sample_level(void);

#endif
