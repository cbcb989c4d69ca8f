// The parts of Lara's tests. Each returns how many failed.
#ifndef TOMB_TESTS_SUITES_H
#define TOMB_TESTS_SUITES_H

#include "course.h"

#include <stdlib.h>

/// `cast` sets the group's state to a Cast.
int test_moves(const char *group, CMFixtureFunction cast);
int test_ledges(const char *group, CMFixtureFunction cast);
int test_swimming(const char *group, CMFixtureFunction cast);
/// Run it after those three.
int test_using(const char *group, CMFixtureFunction cast);
int test_rubble(const char *group, CMFixtureFunction cast, int ticks);
int test_levels(int ticks);

#endif
