// Blood, sparks, fire and the other particles.
#ifndef TOMB_EFFECTS_H
#define TOMB_EFFECTS_H

#include <tern/app.h>

/// What the player chooses.
TERN_RESOURCE(TombEffectStyle, presentation, (bool, comic_bubbles)); ///< From behind, as she swims.

extern const TernFeature tomb_effects_feature;

#endif
