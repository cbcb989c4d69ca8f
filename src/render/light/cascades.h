// Where the sun's shadow maps lie.
#ifndef TERN_RENDER_LIGHT_CASCADES_H
#define TERN_RENDER_LIGHT_CASCADES_H

#include <tern/core.h>

enum {
    MAX_CASCADES = 4
};

// The share of each cascade's reach over which it gives way to the next, or to no shadow.
#define CASCADE_BLEND 0.15f

typedef struct CascadeDesc {
    TernVec3 to_sun, eye, forward;
    TernVec2 half_size; // Of the picture, at a depth of 1.
    bool orthographic;
    float nearest, farthest; // The depths of what is lit.
    float distance;          // TernSun.shadow_distance.
    int most, texels;        // Cascades, and the side of each one's map.
} CascadeDesc;

// A cube along the sun's axes.
typedef struct Cascade {
    TernVec3 center; // From the eye.
    float side;
    float fades, ends; // Depths in the view.
} Cascade;

typedef struct Cascades {
    TernVec3 axes[3]; // Of the maps: rightward, downward and along the light.
    int count;
    Cascade list[MAX_CASCADES];
} Cascades;

// A map keeps its size while the camera turns and moves, and shifts by whole texels, so that edges stand still.
Cascades tern_cascades_fit(const CascadeDesc *desc);
// From the view's space, which is centred on its eye.
TernMat4 tern_cascade_to_clip(const Cascades *cascades, int index);

#endif
