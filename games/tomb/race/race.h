// Ghosts of each level's best run, and of other players.
#ifndef TOMB_RACE_H
#define TOMB_RACE_H

#include <tern/app.h>

extern const TernFeature tomb_race_feature;

#endif
