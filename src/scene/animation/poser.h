// The poses that frames draw. The system "interpolate" drives it.
#ifndef TERN_SCENE_ANIMATION_POSER_H
#define TERN_SCENE_ANIMATION_POSER_H

#include "scene/placer.h"

TERN_QUERY(Posed, entity(id), read(TernModel, model), read(TernPose, pose));
TERN_QUERY(Attached, entity(id), read(TernAttachment, attachment), read(TernParent, parent), with(TernTransform));

// As a tick begins.
void tern_poser_remember(TernPlacer *placer, const TernWorld *world, TernQuery *posed);
// In a frame, once `back` is set and the entities that have TernHidden are marked. It needs TERN_POSE_LOOKUPS.
void tern_poser_pose(TernPlacer *placer, const TernWorld *world, TernQuery *posed, float tick_seconds, bool wait);
// After that, between placing entities in their parents' spaces and placing the trees.
void tern_poser_attach(TernPlacer *placer, const TernWorld *world, TernQuery *attached);

#endif
