// The text that the driver compiles, and what its complaints mean to the author. Needs no context.
#ifndef TERN_GFX_GLSL_H
#define TERN_GFX_GLSL_H

#include "layout.h"

extern const TernEmbeddedFile tern_gfx_shaders[];

/// One of the files in shaders/.
const char *tern_gl_shader_file(const char *name);

/// The number after `#version`, or 330.
int tern_gl_glsl_version(const char *source);
bool tern_gl_glsl_sets_point_size(const char *vertex, const char *prelude);
/// The next name, number or other character outside comments. `length` is 0 at the end.
const char *tern_gl_glsl_token(const char *text, size_t *length);
/// Appends one stage's whole source. Source string 0 keeps the author's line numbers, and 1 is the prelude.
void tern_gl_glsl_assemble(TernText *out, const char *source, const char *prelude, bool vertex);
/// Appends a driver's log with its places rewritten as `label.stage:line:`.
void tern_gl_glsl_explain(TernText *out, const char *log, const char *label, const char *stage);
/// The same for a linker's log, adding the lines of the name that it quotes.
void tern_gl_glsl_explain_link(TernText *out, const char *log, const char *label, const char *vertex,
                               const char *fragment);

enum {
    STOCK_MAPS = 5
};

enum {
    STOCK_UNLIT,
    STOCK_LIT_PER_VERTEX,
    STOCK_LIT_PER_PIXEL,
};

/// Everything that decides a stock effect's program. It has no padding, so that its bytes are its key.
typedef struct StockVariant {
    uint8_t kind;
    uint8_t weights; ///< 0 without skinning.
    uint8_t maps;    ///< A bit for each map in use.
    uint8_t uv_sets; ///< A bit for each map that reads set 1.
    uint8_t lighting;
    bool vertex_color, instanced, alpha_test;
} StockVariant;

/// The effect's maps in the shaders' order; those that its kind ignores are null.
void tern_gl_stock_maps(const TernStockEffect *effect, const TernStockMap *maps[STOCK_MAPS]);
/// Returns false and sets tern_error() for a field out of range.
bool tern_gl_stock_variant(const TernStockEffect *effect, const TernVertexStream *streams, StockVariant *variant);
/// What the variant reads, without locations.
VertexInputs tern_gl_stock_inputs(StockVariant variant);
/// Appends the variant's defines and the code that both stages share.
void tern_gl_stock_prelude(TernText *out, StockVariant variant);

#endif
