// Takes scan lines and block edges out of a small film's picture, before it is enlarged.
#ifndef TERN_VIDEO_RESTORE_H
#define TERN_VIDEO_RESTORE_H

#include <tern/core.h>

// In place. `stride` is the pixels from one row to the next, and a side has at most MAX_FILM_SIDE.
void tern_film_restore(TernColor8 *pixels, int width, int height, ptrdiff_t stride);

#endif
