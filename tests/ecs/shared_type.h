// What two source files and a shared library do with a component that each declares for itself.
#ifndef TERN_TESTS_ECS_SHARED_TYPE_H
#define TERN_TESTS_ECS_SHARED_TYPE_H

#include <tern/ecs.h>

TernEntity spawn_fuel_in_another_file(TernWorld *world, float litres);
TernEntity spawn_fuel_in_a_library(TernWorld *world, float litres);
void spawn_other_cargo_in_a_library(TernWorld *world);

#endif
