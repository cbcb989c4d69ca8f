// Makes films as .RPL files: Escape 124 pictures with 16-bit mono sound.
#ifndef TOMB_FILM_H
#define TOMB_FILM_H

#include <tern/core.h>

typedef struct TombFilmDesc {
    const char *title;
    int width, height;      ///< Multiples of 8.
    int frames, frame_rate; ///< The rate must divide the sound's.
    int sample_rate;
    const float *samples; ///< For the whole film, from -1 to 1.
    /// Draws a frame, in rows from the top. The format keeps 15 bits, and two colours in each square of four pixels.
    void (*draw)(void *user, int frame, TernColor8 *pixels);
    void *user;
} TombFilmDesc;

/// Free it with tern_free.
void *tomb_encode_film(const TombFilmDesc *desc, size_t *size);

#endif
