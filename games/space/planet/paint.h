// The shader of one body's ground.
#ifndef SPACE_PAINT_H
#define SPACE_PAINT_H

#include "../universe/universe.h"
#include "../view/air.h"

#include <tern/scene.h>

typedef struct SpacePaint {
    uint32_t body;
    TernAsset shader, grain;
    TernVec4 block[7]; ///< `terrain` in terrain.glsl.
    SpaceAirMemo air;
} SpacePaint;

/// `paint` must stay where it is for as long as its shader is drawn.
void space_paint_init(SpacePaint *paint, TernWorld *world, uint32_t body, SpaceLandscape landscape);
/// For this frame, whose eye is at `eye` in the world.
void space_paint_aim(SpacePaint *paint, const SpaceBody *body, const SpacePose *pose, TernVec3 eye);

#endif
