// The renderer's shaders. Each gets its defines, common.glsl and tone.glsl before its own text.
#ifndef TERN_RENDER_PROGRAMS_H
#define TERN_RENDER_PROGRAMS_H

#include "view.h"

enum {
    PROGRAM_UNIFORMS = 16,
    PROGRAM_INCLUDES = 6,
};

// Static: a program is known by this one's address and its variant.
typedef struct ProgramDesc {
    const char *label;
    const char *vertex;                     // A file of src/render/shaders. Default: a triangle that covers the target.
    const char *fragment;                   // With that default it has `in vec2 v_uv`.
    const char *includes[PROGRAM_INCLUDES]; // More files for both stages, such as "lighting.glsl".
    const char *defines[32];                // One for each bit of Variant.uses.
    const char *uniforms[PROGRAM_UNIFORMS]; // Its own. A view's inputs need no mention.
} ProgramDesc;

typedef struct Variant {
    uint32_t uses;
    uint32_t view_uses; // The view's, less those that do not matter: `view->uses & VIEW_FOR_COLOR`.
    // A game's GLSL, which follows the includes, and a number that differs whenever it does. Mistakes name the label.
    const char *source, *source_label;
    uint64_t source_key;
} Variant;

typedef struct Program {
    TernEffect effect;
    TernUniform inputs[INPUT_COUNT];
    TernUniform uniforms[PROGRAM_UNIFORMS]; // As in the description. Null where the variant has no use for one.
    uint64_t key, source_key;
    TernText renamed; // The game's names that clashed with ours.
} Program;

typedef struct Programs {
    TERN_ARRAY(Program *) list;
    TernMap by_key;
} Programs;

// Compiles it when first asked. Returns null if the driver refused it, which has then been logged once.
const Program *tern_program(Programs *programs, TernGfx *gfx, const ProgramDesc *desc, const Variant *variant);
// Gives a program those of the view's inputs that it reads.
void tern_program_bind(const Program *program, TernGfx *gfx, const View *view);
// Covers the viewport with a program that has the default vertex shader. Binds the view's inputs unless it is null.
void tern_program_cover(const Program *program, TernGfx *gfx, const View *view, TernBlendState blend);
// Frees the variants of a game's source that has been replaced.
void tern_programs_forget(Programs *programs, TernGfx *gfx, uint64_t source_key);
void tern_programs_free(Programs *programs, TernGfx *gfx);

#endif
