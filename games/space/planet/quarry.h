// Chunks to collide with, built ahead on a worker. What it gives is the same whether or not the worker was in time.
#ifndef SPACE_QUARRY_H
#define SPACE_QUARRY_H

#include "chunk.h"

enum {
    SPACE_QUARRY_ORDER = 4, ///< The most chunks that the worker takes on at once.
    SPACE_QUARRY_STOCK = 24,
};

/// Zero is empty. It must not move.
typedef struct SpaceQuarry {
    SpaceShape shape;
    SpaceChunk stock[SPACE_QUARRY_STOCK]; ///< The oldest make room.
    size_t next;
    TernTask *task;
    SpaceChunk ordered[SPACE_QUARRY_ORDER];
    size_t order_count;
} SpaceQuarry;

/// Takes in what the worker has finished. Waits for it only if the shape is another.
void space_quarry_open(SpaceQuarry *quarry, const SpaceShape *shape);
/// From the stock, or else built now. Several threads may call it at once.
void space_quarry_get(const SpaceQuarry *quarry, const SpaceTriangle *triangle, SpaceChunk *chunk);
/// Has the worker, if it is free, build the first few of these that are not in stock.
void space_quarry_order(SpaceQuarry *quarry, const SpaceTriangle *triangles, size_t count);
void space_quarry_close(SpaceQuarry *quarry);

#endif
