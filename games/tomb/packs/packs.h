// Texture packs.
#ifndef TOMB_PACKS_H
#define TOMB_PACKS_H

#include <tern/app.h>

extern const TernFeature tomb_packs_feature;

#endif
