// Blood, sparks, fire and the other particles.
#ifndef TOMB_EFFECTS_H
#define TOMB_EFFECTS_H

#include <tern/app.h>

extern const TernFeature tomb_effects_feature;

#endif
