// For a caller that knows its next draws.
#ifndef TERN_GFX_PREFETCH_H
#define TERN_GFX_PREFETCH_H

#include <tern/gfx/buffer.h>

// Asks the processor's cache for what a draw reads about a buffer. Any handle will do.
void tern_gl_prefetch_buffer(const TernGfx *gfx, TernBuffer handle);

#endif
