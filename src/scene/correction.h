// How a later module tells frames that it has changed the past.
#ifndef TERN_SCENE_CORRECTION_H
#define TERN_SCENE_CORRECTION_H

#include <tern/ecs.h>

// An entity without a parent was being shown `offset` from where it should have been, and turned by `turn`. Frames go
// on from there, and let the difference fade.
TERN_EVENT(TernCorrection, presentation, (TernEntity, entity), (TernVec3, offset), (TernQuat, turn));

#endif
