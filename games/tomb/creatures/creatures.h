// What lives in a level, and hunts her.
#ifndef TOMB_CREATURES_H
#define TOMB_CREATURES_H

#include <tern/app.h>

extern const TernFeature tomb_creatures_feature;

#endif
