// Films, music and the other presentation of a game's sequence.
#ifndef TOMB_SHOW_H
#define TOMB_SHOW_H

#include <tern/app.h>

extern const TernFeature tomb_show_feature;

#endif
