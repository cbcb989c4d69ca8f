// The swarm demo.
#ifndef TERN_CLI_SWARM_H
#define TERN_CLI_SWARM_H

#include <tern/tern.h>

enum {
    SWARM_BIRDS = 100000
};

// The simulation. Its argument is a size_t, the number of birds; null is SWARM_BIRDS.
extern const TernFeature swarm_feature;
// Its camera, and what it does without a graphics card or a display.
extern const TernFeature swarm_view_feature;

#endif
