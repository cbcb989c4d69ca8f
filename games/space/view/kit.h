// Puts a mesh together from simple solids.
#ifndef SPACE_VIEW_KIT_H
#define SPACE_VIEW_KIT_H

#include <tern/scene.h>

/// What a surface is made of. It goes into the first UV's x, for pad.glsl.
typedef enum SpaceStuff {
    SPACE_STUFF_PAINT,
    SPACE_STUFF_CONCRETE,
    SPACE_STUFF_ROUGH,
    SPACE_STUFF_LEAVES,
    SPACE_STUFF_LAMP,
} SpaceStuff;

/// Starts as all zeros.
typedef struct SpaceKit {
    TernMeshBuilder mesh;
} SpaceKit;

/// For what is added from now on. `rgb` is sRGB.
void space_kit_use(SpaceKit *kit, uint32_t rgb, SpaceStuff stuff);
/// Counter-clockwise. Without `normals` it is flat.
void space_kit_quad(SpaceKit *kit, const TernVec3 corners[4], const TernVec3 *normals);
/// It stands on `foot`, the middle of its underside.
void space_kit_box(SpaceKit *kit, TernVec3 foot, TernVec3 size);
/// A bar with open ends.
void space_kit_bar(SpaceKit *kit, TernVec3 from, TernVec3 to, float width, int sides);
/// Turns an outline about the vertical through `foot`. Its points are radii and heights, from below; a sharp bend in it
/// stays sharp.
void space_kit_lathe(SpaceKit *kit, TernVec3 foot, const TernVec2 *outline, size_t count, int sides);
/// An ellipsoid with radii across and upward.
void space_kit_ball(SpaceKit *kit, TernVec3 centre, TernVec2 radii, int sides);
/// Makes the asset, and empties the kit. Zero if it was empty, or a position was not a number.
TernAsset space_kit_finish(SpaceKit *kit, const TernWorld *world, const char *name);

#endif
