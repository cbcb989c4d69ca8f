// Keeps one body's chunks as entities around a moving viewer. Workers build the next set, frames hand it to the
// renderer hidden and a little at a time, and then it takes over all at once. So what shows is always closed.
#ifndef SPACE_STREAM_H
#define SPACE_STREAM_H

#include "skeleton.h"

#include <tern/scene.h>

/// On each chunk that is drawn. Its model's positions are the ground, or the sea over it, in the surface space. What
/// their floats lose is in the colours, and the UVs are the ground's height and tone.
TERN_COMPONENT(SpaceDrawnChunk, presentation, (uint32_t, body), (int, level));

/// A point as the sum of two floats.
typedef struct SpaceSplitPoint {
    TernVec3 coarse, rest;
} SpaceSplitPoint;

static inline SpaceSplitPoint space_split_point(TernDVec3 point)
{
    const TernVec3 coarse = tern_vec3_from_dvec3(point);
    return (SpaceSplitPoint){coarse, tern_vec3_from_dvec3(tern_dvec3_sub(point, tern_dvec3_from_vec3(coarse)))};
}

typedef struct SpaceStream SpaceStream;

typedef struct SpaceStreamDesc {
    SpaceShape shape;
    uint32_t body;
    TernEntity parent; ///< Of the chunks.
    TernJobs *jobs;    ///< Must outlive the stream.
} SpaceStreamDesc;

typedef struct SpaceStreamStats {
    uint32_t chunks, triangles; ///< That show.
    int finest_level;
    bool busy;
} SpaceStreamStats;

// Changes to `world` must apply at once.

SpaceStream *space_stream_create(const SpaceStreamDesc *desc);
/// Accepts a null stream. With a null world, entities and assets stay.
void space_stream_destroy(SpaceStream *stream, TernWorld *world);

/// Begins on the set for this viewer. The stream must not be busy.
void space_stream_aim(SpaceStream *stream, const SpaceViewer *viewer);
/// Never waits. It adds up to `*budget` chunks, and takes their number from that.
void space_stream_step(SpaceStream *stream, TernWorld *world, int *budget);
/// Waits until it is not busy.
void space_stream_finish(SpaceStream *stream, TernWorld *world);
SpaceStreamStats space_stream_stats(const SpaceStream *stream);

#endif
