// The living particles of one emitter. Nothing here draws.
#ifndef TERN_RENDER_EFFECTS_CLOUD_H
#define TERN_RENDER_EFFECTS_CLOUD_H

#include <tern/scene.h>

#define FASTEST_SPIN 100.0f

// This is also the instance that particle_vertex.glsl reads.
typedef struct Particle {
    float place[4];  // From the emitter's position, or in its space if it is `local`; then the age.
    float motion[4]; // The velocity; then the lifetime.
    struct {
        float size;
        int16_t angle, spin; // As shares of half a turn and of FASTEST_SPIN.
    } look;
} Particle;

typedef struct Cloud {
    TernEntity entity;
    TernEmitter emitter; // As it was last seen, brought into range, with its age as the frame shows it.
    TernAffine transform;
    TERN_ARRAY(Particle) particles; // Oldest first.
    TernBounds bounds;              // Of their places.
    float largest, fastest;         // Of the sizes and speeds that they were born with.

    // As of the last step.
    bool stepped;
    double age;
    double flow; // The integral of the rate: particle n is born as it passes n.
    TernVec3 origin;

    bool emits;  // Its entity still has the emitter.
    bool jumped; // It did not travel here, so it leaves no trail.
    bool hidden, unfogged;
    uint32_t layers;
} Cloud;

// Takes the emitter as it is `behind` so many seconds before the last tick's end.
void tern_cloud_follow(Cloud *cloud, const TernEmitter *emitter, const TernAffine *transform, double behind);
// Moves the particles on and adds those born meanwhile, or in the first step all that would be alive. Motion is exact,
// so the result does not depend on how the time is cut up. `tick` is a tick's length.
void tern_cloud_step(Cloud *cloud, double seconds, double tick);

// The largest of its transform's scales, which sizes take.
float tern_cloud_scale(const Cloud *cloud);

#endif
