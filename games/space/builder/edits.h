// Changes to a design. Each takes a good one, or one with no pieces.
#ifndef SPACE_EDITS_H
#define SPACE_EDITS_H

#include "../parts/design.h"

/// Where something can be joined on. At an end that is taken, it goes in between.
typedef struct SpaceSpot {
    uint32_t piece;
    SpaceJoint joint;
    float height, angle; ///< On a side.
} SpaceSpot;

/// A piece and all that hangs on it, as a design of its own, whose first piece may be a side part.
SpaceDesign space_edit_copy(const SpaceDesign *design, uint32_t piece);
/// Removes the same.
void space_edit_cut(SpaceDesign *design, uint32_t piece);
/// Removes a piece and what is on its sides, and closes the stack.
void space_edit_delete(SpaceDesign *design, uint32_t piece);
/// Joins `held` on. Its pieces then follow those that were there, but for any that it went in front of, and `added`
/// marks them. Returns false, changes nothing and sets tern_error() if that would make a bad design.
bool space_edit_attach(SpaceKinds kinds, SpaceDesign *design, const SpaceDesign *held, SpaceSpot spot,
                       uint32_t symmetry, bool added[SPACE_MAX_PIECES]);
/// Makes a helm of the main stack the first piece, if there is one, since decouplers drop what is farther from that.
/// Returns where the piece `follow` has gone.
uint32_t space_edit_lead_with_helm(SpaceKinds kinds, SpaceDesign *design, uint32_t follow);

/// Whether it has the stages that space_design_order_stages gives.
bool space_edit_is_automatic(SpaceKinds kinds, const SpaceDesign *design);
/// Gives each `added` piece that needs a stage that of a piece which it would automatically share one with, or else
/// a new last one.
void space_edit_stage_added(SpaceKinds kinds, SpaceDesign *design, const bool added[SPACE_MAX_PIECES]);
void space_edit_swap_stages(SpaceDesign *design, uint32_t a, uint32_t b);
/// Numbers the stages from 1 without gaps, and returns the last.
uint32_t space_edit_close_stages(SpaceDesign *design);

#endif
