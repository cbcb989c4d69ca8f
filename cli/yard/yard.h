// The physics demo: a yard in the sky, made of small features that work in any combination.
#ifndef TERN_CLI_YARD_H
#define TERN_CLI_YARD_H

#include <tern/tern.h>

// All of the simulation's parts. Its argument, or else the flag `--without`, lists those to leave out: "floor,bounds".
extern const TernFeature yard_feature;
extern const TernFeature yard_floor_feature, yard_platforms_feature, yard_crates_feature, yard_droppers_feature,
    yard_thrower_feature, yard_bounds_feature, yard_character_feature;

// The sun, the bindings and, while the frame action "rewind" is down, time running backwards.
extern const TernFeature yard_view_feature;
extern const TernFeature yard_rewind_feature;

#define YARD_BOTTOM (-25.0f) // What is lower has fallen out.
// Where the yard is seen from while there is no character, and the point looked at.
#define YARD_LOOKOUT tern_vec3(0, 11, 24)
#define YARD_MIDDLE tern_vec3(0, 1, 0)

// Removes its entity after so many ticks.
TERN_COMPONENT(YardLifetime, (uint32_t, ticks));

// A static block that stands on the point `base`.
static inline TernEntity yard_block(TernWorld *world, TernVec3 base, TernVec3 size, uint32_t color)
{
    return tern_spawn(world, (TernTransform, .position = {base.x, base.y + size.y / 2, base.z}, .scale = size),
                      (TernModel, .asset = TERN_CUBE, .tint = TERN_RGB(color)), (TernCollider));
}

#endif
