// The parts that there are, craft designs, and turning a design into entities.
#ifndef SPACE_CATALOGUE_H
#define SPACE_CATALOGUE_H

#include "../craft/parts.h"

/// "catalogue": the stock parts and designs, and the player's own. It outlives scenarios.
extern const TernFeature space_catalogue_feature;

/// Spawns a stock design, or the craft file at that path, as a root with an identity TernTransform and its parts as
/// direct children, with full tanks. Every part has a collider. Changes to `world` must apply at once. Returns null,
/// spawns nothing and sets tern_error() if there is no such design or it is bad.
TernEntity space_assemble_named(TernWorld *world, const char *name);
/// The same for the design that is to be launched: the builder's, or that of `--craft`, or else the stock "swift".
TernEntity space_assemble_chosen(TernWorld *world);

#endif
