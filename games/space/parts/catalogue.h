// The parts that there are, craft designs, and turning a design into entities.
#ifndef SPACE_CATALOGUE_H
#define SPACE_CATALOGUE_H

#include "design.h"

/// Where the stock designs are among the assets' files.
#define SPACE_STOCK_CRAFT "stock/craft"

/// The design that is to be launched. With no pieces it is the stock "swift".
TERN_RESOURCE(SpaceChosen, (SpaceDesign, design));
/// Replaces that, unless the design is bad, and with `launch` then enters the scenario "launch".
TERN_EVENT(SpaceChoice, (SpaceDesign, design), (bool, launch));

/// "catalogue": the stock parts and designs, and the player's own. It outlives scenarios.
extern const TernFeature space_catalogue_feature;

/// A stock design, or else one that the player saved, or else the craft file at that path. Returns false, leaves
/// `design` alone and sets tern_error() if there is none or it is bad.
bool space_design_named(const TernWorld *world, const char *name, SpaceDesign *design);
/// The builder's, or that of `--craft`, or else the stock "swift". A system declares `res(SpaceChosen)`.
bool space_design_chosen(const TernWorld *world, SpaceDesign *design);
/// The file in which the player's design of that name is kept, in their folder for saves. Free it with tern_free.
char *space_design_file(const char *name);

/// Spawns a stock design, or the craft file at that path, as a root with an identity TernTransform and its parts as
/// direct children, with full tanks. Every part has a collider. Changes to `world` must apply at once. Returns null,
/// spawns nothing and sets tern_error() if there is no such design or it is bad.
TernEntity space_assemble_named(TernWorld *world, const char *name);
/// The same for the chosen design, whose name is in space_design_chosen.
TernEntity space_assemble_chosen(TernWorld *world);

#endif
