// A craft's design: which parts hang on which, and where that puts them.
#ifndef SPACE_DESIGN_H
#define SPACE_DESIGN_H

#include "kinds.h"

enum {
    SPACE_MAX_PIECES = 128,
    SPACE_MAX_PLACES = 256, ///< Parts of a craft, counting each copy that symmetry makes.
    SPACE_MAX_SYMMETRY = 8,
    SPACE_MAX_STAGES = 16,
    SPACE_MAX_BRANCHING = 12, ///< How often the way from the first part to another may leave a stack.
};

TERN_ENUM(SpaceJoint, SPACE_JOINT_BELOW, SPACE_JOINT_ABOVE, SPACE_JOINT_SIDE);

/// A part, and on a side a ring of them.
TERN_STRUCT(SpacePiece, (char, part, SPACE_NAME_SIZE), //
            (uint32_t, parent),                        ///< An earlier piece. The first has none.
            (SpaceJoint, joint), (uint32_t, stage),
            // These three are for a side.
            (uint32_t, symmetry), //
            (float, height),      ///< Above the parent's origin.
            (float, angle));      ///< In degrees about the parent's Y, from its +X.

TERN_STRUCT(SpaceDesign, (char, name, SPACE_NAME_SIZE), (uint32_t, count), (SpacePiece, pieces, SPACE_MAX_PIECES));

/// One part of the craft, in the craft's space.
typedef struct SpacePlace {
    const SpaceKind *kind;
    uint32_t piece, stage;
    uint32_t mount; ///< An earlier place. The first has none.
    TernVec3 position;
    TernQuat rotation;
    float shroud; ///< The height of the engine that it hangs below, or 0.
} SpacePlace;

typedef struct SpaceLayout {
    uint32_t count;
    uint32_t fault; ///< After a failure, the piece that is to blame.
    SpacePlace places[SPACE_MAX_PLACES];
} SpaceLayout;

/// Checks a design, which may hold anything, and places its parts. Returns false and sets tern_error() to the cause.
bool space_design_lay_out(SpaceKinds kinds, const SpaceDesign *design, SpaceLayout *layout);
/// The piece that is joined to that end of `parent`, or 0.
uint32_t space_design_joined(const SpaceDesign *design, uint32_t parent, SpaceJoint end);
/// Whether a stack part could be joined to that end.
bool space_design_end_is_free(SpaceKinds kinds, const SpaceDesign *design, uint32_t piece, SpaceJoint end);
/// Gives a good design its stages from the bottom up: each drops what is spent and lights what that uncovers, and the
/// last opens the parachutes.
void space_design_order_stages(SpaceKinds kinds, SpaceDesign *design);

/// Spawns a laid-out design as space_assemble_named does. Changes to `world` must apply at once.
TernEntity space_assemble(TernWorld *world, const SpaceLayout *layout);
/// One part of that, without `mount`.
TernEntity space_assemble_part(TernWorld *world, const SpacePlace *place, TernEntity parent);

#endif
