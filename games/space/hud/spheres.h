// The two things that the HUD cannot paint: the attitude ball's face, and the map's globes.
#ifndef SPACE_SPHERES_H
#define SPACE_SPHERES_H

#include "../universe/universe.h"

#include <tern/scene.h>

/// Vectors are in the view: X right, Y up and Z toward the viewer.
typedef struct SpaceGlobe {
    SpaceShape shape;
    TernColor8 color;
    TernVec3 direction, to_sun, axes[3];
    float size; ///< Its radius over its distance.
    float air;  ///< The height of its air over its radius.
} SpaceGlobe;

typedef struct SpaceSphereOrders {
    TernVec3 east, north, up;            ///< Of the ball, in the view.
    int ball_pixels;                     ///< Across it. With 0 there is none.
    SpaceGlobe globes[SPACE_MAX_BODIES]; ///< The farthest first.
    size_t globe_count;
    TernVec2 middle; ///< Of the globes' view, in clip space.
    TernVec2 reach;  ///< The tangent of the angle that one unit of clip space takes.
} SpaceSphereOrders;

/// Fill `orders` in TERN_FRAME_UPDATE, for that frame. `ball` is the image that the face is drawn to.
TERN_RESOURCE(SpaceSpheres, presentation, opaque(SpaceSphereOrders, orders), (TernAsset, ball));

bool space_spheres_setup(TernApp *app);

#endif
