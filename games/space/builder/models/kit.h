// Builds a model out of turned, bent and flat shapes, with a colour at each vertex and a mesh for each finish.
#ifndef SPACE_KIT_H
#define SPACE_KIT_H

#include <tern/scene.h>

typedef enum KitFinish {
    KIT_PAINT,
    KIT_MATTE,
    KIT_METAL,
    KIT_GLASS,
    KIT_LAMP,
    KIT_FINISHES,
} KitFinish;

/// Start from kit_begin.
typedef struct Kit {
    TernMeshBuilder meshes[KIT_FINISHES];
    KitFinish finish;
    TernColor color;
    TernVec3 origin; ///< What follows is turned by `turn`, and then moved here.
    TernQuat turn;
} Kit;

typedef struct KitSweep {
    uint32_t segments; ///< Of a whole turn. Default: by the radius.
    float from, to;    ///< In turns about Y, from +X. Default: a whole one.
    bool faceted;
} KitSweep;

Kit kit_begin(void);
/// Makes the asset and frees the kit.
TernAsset kit_finish(Kit *kit, const TernWorld *world, const char *name);

/// `rgb` is sRGB, as 0xRRGGBB.
void kit_use(Kit *kit, KitFinish finish, uint32_t rgb);
/// Sets `turn` to so many turns about Y.
void kit_face(Kit *kit, float turns);

/// Turns an outline of radii and heights about Y. Going down, it faces outward. Gentle bends are smoothed.
void kit_lathe_with(Kit *kit, const TernVec2 *outline, size_t count, KitSweep sweep);
#define kit_sweep(kit, sweep, ...)                                                                                     \
    kit_lathe_with((kit), (const TernVec2[]){__VA_ARGS__}, sizeof((const TernVec2[]){__VA_ARGS__}) / sizeof(TernVec2), \
                   (sweep))
#define kit_lathe(kit, ...) kit_sweep((kit), (KitSweep){0}, __VA_ARGS__)

/// A band that stands `depth` proud of a cylinder.
void kit_hoop(Kit *kit, float radius, float y, float height, float depth);
/// Stringers around a cylinder.
void kit_ribs(Kit *kit, float radius, float top, float bottom, uint32_t count, KitSweep sweep);
void kit_rod(Kit *kit, TernVec3 from, TernVec3 to, float radius);
/// Rods with round joints.
void kit_pipe(Kit *kit, const TernVec3 *points, size_t count, float radius);
void kit_ball(Kit *kit, TernVec3 center, float radius);
void kit_box(Kit *kit, TernVec3 center, TernVec3 size);
/// Flat, with its corners counter-clockwise. Two may be the same.
void kit_quad(Kit *kit, TernVec3 a, TernVec3 b, TernVec3 c, TernVec3 d);
/// The same, crumpled inside its edges.
void kit_foil(Kit *kit, const TernVec3 corners[4], uint32_t seed);
/// Paint on the +X side of a cone whose radius is `radius` at height 0 and grows by `slope` with each metre up. The
/// corners are counter-clockwise, in metres to the right along the skin and up.
void kit_decal(Kit *kit, float radius, float slope, const TernVec2 corners[4]);

#endif
