// What characters and cameras need of rigid bodies beyond the public calls.
#ifndef TERN_PHYSICS_PRIVATE_H
#define TERN_PHYSICS_PRIVATE_H

#include <tern/physics.h>

// As tern_cast_shape, also passing over the body that `also_ignored` is or belongs to. That may be null.
bool tern_physics_cast_past(const TernWorld *world, const TernVolume *volume, TernVec3 motion, const TernFilter *filter,
                            TernEntity also_ignored, TernHit *hit);

#endif
