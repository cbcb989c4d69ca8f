// What makes each of our own game's files. Free the results with tern_free.
#ifndef TOMB_WORKS_H
#define TOMB_WORKS_H

#include <stddef.h>

enum {
    TOMB_TRACK_THEME = 2,
    TOMB_TRACK_DANGER = 3,
    TOMB_TRACK_SHORE = 23,
    TOMB_TRACK_CAVE = 57,
    TOMB_TRACK_WIND = 59,
    TOMB_TRACK_DAWN = 100, ///< The film's.
    TOMB_MUSIC_RATE = 22050,
    TOMB_SHORE_TICKS = 420, ///< The cutscene's length.
};

void *tomb_make_title(size_t *size);
void *tomb_make_shore(size_t *size);
void *tomb_make_roost(size_t *size);
void *tomb_make_dawn(size_t *size);
/// Mono samples from -1 to 1.
float *tomb_compose(int track, int *length);

#endif
