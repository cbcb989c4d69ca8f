// Measures how far a rollback moved things, and tells frames.
#ifndef TERN_NET_ROLLBACK_SMOOTHING_H
#define TERN_NET_ROLLBACK_SMOOTHING_H

#include <tern/scene/transform.h>

typedef struct Sighting {
    TernEntity entity;
    TernVec3 position;
    TernQuat rotation;
} Sighting;

typedef struct Smoothing {
    TernQuery *roots;
    TERN_ARRAY(Sighting) sightings;
} Smoothing;

// Notes where everything is, if anything is being drawn.
void tern_smoothing_before(Smoothing *smoothing, TernWorld *world);
// Call when the same tick has run again.
void tern_smoothing_after(Smoothing *smoothing, TernWorld *world);
void tern_smoothing_free(Smoothing *smoothing);

#endif
