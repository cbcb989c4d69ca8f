// Sums, minima and maxima over every number in a reflected value.
#ifndef TERN_ECS_REDUCE_H
#define TERN_ECS_REDUCE_H

#include <tern/ecs.h>

// Gives an accumulator the value that leaves any other unchanged.
void tern_reduce_start(const TernParam *param, void *value);
void tern_reduce_merge(const TernParam *param, void *total, const void *partial);

#endif
