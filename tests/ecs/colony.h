// A small game whose split systems use every kind of simulation state. Its population is steady after ten ticks.
#ifndef TERN_TESTS_ECS_COLONY_H
#define TERN_TESTS_ECS_COLONY_H

#include "app_fixtures.h"

enum {
    COLONY_NESTS = 300,
    COLONY_LIFESPAN = 5,
};

TERN_COMPONENT(Nest, (TernEntity, youngest), list(TernEntity, brood));
TERN_COMPONENT(Ant, (int, age), (TernEntity, nest), (TernString, name));
TERN_EVENT(Death, (TernEntity, ant), (TernString, name));
// Order-sensitive digests of what the serial systems saw.
TERN_RESOURCE(Chronicle, (uint64_t, deaths), (uint64_t, losses), (uint64_t, moves), (uint64_t, death_count));

void add_colony_systems(TernApp *app);
TernApp *create_colony(int threads);

#endif
