// The parts of test_tomb_level.
#ifndef TOMB_TESTS_LEVEL_SUITES_H
#define TOMB_TESTS_LEVEL_SUITES_H

#include "support/test.h"
#include "tomb/build/builder.h"

// Each returns how many of its tests failed.
int run_file_tests(void);
int run_check_tests(void);
int run_builder_tests(void);

// Plays the temple to its end, or fails the test.
void follow_route(TernText *script);

#endif
