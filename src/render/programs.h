// The renderer's shaders, compiled when first needed.
#ifndef TERN_RENDER_PROGRAMS_H
#define TERN_RENDER_PROGRAMS_H

#include "models.h"

// Light up to this shows unchanged.
#define TONE_KNEE 0.8f

typedef struct Program {
    TernEffect effect; // Null if it did not compile.
    TernUniform view, material, node, maps[MAP_COUNT];
} Program;

typedef struct Programs {
    TERN_ARRAY(Program) surfaces;
    TernMap by_uses;
    TernEffect resolve;
    TernUniform resolve_scene;
} Programs;

// Returns false and sets tern_error() if the driver refuses the shaders.
bool tern_programs_create(Programs *programs, TernGfx *gfx);
// Frees what the device does not.
void tern_programs_free(Programs *programs);
// The variant for a material on a mesh. Valid until the next call.
const Program *tern_surface_program(Programs *programs, TernGfx *gfx, const Material *material, const Mesh *mesh,
                                    bool unlit, bool direct);

#endif
