// What characters and cameras need of rigid bodies beyond the public calls.
#ifndef TERN_PHYSICS_PRIVATE_H
#define TERN_PHYSICS_PRIVATE_H

#include <tern/physics.h>

// A filter for a component's `mask`, in which zero is no layer rather than every layer.
static inline TernHitFilter filter_of_mask(uint32_t mask, TernEntity ignore)
{
    const bool none = mask == 0;
    return (TernHitFilter){
        .mask = mask, .ignore = ignore, .skip_static = none, .skip_kinematic = none, .skip_dynamic = none};
}

// As tern_cast_shape, also passing over the body that `also_ignored` is or belongs to. That may be null.
bool tern_physics_cast_past(const TernWorld *world, const TernVolume *volume, TernVec3 motion,
                            const TernHitFilter *filter, TernEntity also_ignored, TernHit *hit);

#endif
