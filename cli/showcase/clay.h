// Models low in polygons, made of faceted solids with a colour for each face.
#ifndef TERN_CLI_CLAY_H
#define TERN_CLI_CLAY_H

#include <tern/tern.h>

// Start from clay_begin.
typedef struct Clay {
    TernMeshBuilder mesh; // Its position and rotation say where what is added next goes.
    TernRandom random;
    float mottle; // By how much each face's brightness may stray.
} Clay;

Clay clay_begin(uint64_t seed, float mottle);
// Moves what follows to a point, turned about Y.
void clay_move(Clay *clay, TernVec3 position, float yaw);
// Colours are 0xRRGGBB, and corners run counter-clockwise.
void clay_triangle(Clay *clay, TernVec3 a, TernVec3 b, TernVec3 c, uint32_t color);
void clay_quad(Clay *clay, TernVec3 a, TernVec3 b, TernVec3 c, TernVec3 d, uint32_t color);
void clay_box(Clay *clay, TernVec3 center, TernVec3 size, uint32_t color);
// A pole with five sides.
void clay_rod(Clay *clay, TernVec3 from, TernVec3 to, float radius, uint32_t color);

// A circle of a turned solid, and the colour from there up to the next.
typedef struct Ring {
    float radius, y;
    uint32_t color;
} Ring;

void clay_turn(Clay *clay, TernVec3 base, int sides, const Ring *rings, size_t count);
#define CLAY_TURN(clay, base, sides, ...) \
    clay_turn((clay), (base), (sides), (const Ring[]){__VA_ARGS__}, TERN_COUNT(((const Ring[]){__VA_ARGS__})))
// A lumpy ball of 8 faces, times 4 for each level.
void clay_lump(Clay *clay, TernVec3 center, TernVec3 radii, int levels, uint32_t color);

// Makes the asset and frees the clay.
TernAsset clay_finish(Clay *clay, const TernWorld *world, const char *name);

// Smooth, from -1 to 1, with a feature about every metre.
float clay_noise(float x, float y);

#endif
