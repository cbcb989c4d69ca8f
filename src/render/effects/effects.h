// What particles and debug lines keep from frame to frame.
#ifndef TERN_RENDER_EFFECTS_EFFECTS_H
#define TERN_RENDER_EFFECTS_EFFECTS_H

#include "cloud.h"
#include "core/sort.h"
#include "render/renderer.h"

// A cloud in the view that is being drawn.
typedef struct Shown {
    const Cloud *cloud;
    const Program *program;
    TernAffine placement; // From its particles' space to the view's.
    TernTexture texture;
    float depth;
    size_t first; // In the buffer of instances.
} Shown;

typedef struct Line {
    TernDebugLine sent;
    double since; // By the simulation's clock.
} Line;

typedef struct Effects {
    // Those past `cloud_count` only keep their memory for the next emitter.
    TERN_ARRAY(Cloud) clouds;
    size_t cloud_count;
    TernMap cloud_of; // By entity.
    double seconds;   // The simulation's time that the clouds have reached.

    TERN_ARRAY(Shown) shown;
    TERN_ARRAY(SortItem) shown_order, particle_order; // Twice their counts long, for sorting.
    const SortItem *next_shown, *end_shown;           // Deepest first.
    TernBuffer instances;
    TernTexture depth_copy; // Null unless soft particles show.

    TERN_ARRAY(Line) lines;
    TernBuffer line_vertices;
    bool warned_of_lines;
} Effects;

// The renderer owns them. This lets their systems run beside those of its other parts.
TERN_RESOURCE(TernEffectsAccess, presentation, opaque(Effects *, effects));

bool tern_emitters_follow(TernApp *app);
bool tern_lines_gather(TernApp *app);

// The vertices of a dynamic buffer that is made when first needed. Null if the device refused.
void *tern_effects_map(Renderer *renderer, TernBuffer *buffer, size_t size, const char *label);

#endif
