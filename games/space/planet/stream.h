// Keeps one body's chunks as entities around a moving viewer. Workers build the next set, frames hand it to the
// renderer hidden and a little at a time, and then it takes over all at once. So what shows is always closed.
#ifndef SPACE_STREAM_H
#define SPACE_STREAM_H

#include "patches.h"

#include <tern/scene.h>

/// On the entity of each patch. Its model is a SpacePatchMesh, with `rests` as colours and `ground` as UVs.
TERN_COMPONENT(SpaceDrawnPatch, presentation, (uint32_t, body));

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
/// Never waits. It adds patches while `*budget` is above 0, and takes the number of their chunks from that.
void space_stream_step(SpaceStream *stream, TernWorld *world, int *budget);
/// Waits until it is not busy.
void space_stream_finish(SpaceStream *stream, TernWorld *world);
SpaceStreamStats space_stream_stats(const SpaceStream *stream);

#endif
