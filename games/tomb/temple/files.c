#include "../build/builder.h"
#include "temple.h"
#include "works.h"

#include <strings.h>

static const struct {
    const char *name;
    void *(*make)(size_t *size); ///< Or else it is a track.
    int track;
} FILES[] = {
    {"DATA/TITLE.PHD", tomb_make_title, 0},    {"DATA/TEMPLE.PHD", tomb_temple, 0},
    {"DATA/CUT1.PHD", tomb_make_shore, 0},     {"DATA/ROOST.PHD", tomb_make_roost, 0},
    {"FMV/DAWN.RPL", tomb_make_dawn, 0},       {"MUSIC/02.WAV", NULL, TOMB_TRACK_THEME},
    {"MUSIC/03.WAV", NULL, TOMB_TRACK_DANGER}, {"MUSIC/23.WAV", NULL, TOMB_TRACK_SHORE},
    {"MUSIC/57.WAV", NULL, TOMB_TRACK_CAVE},   {"MUSIC/59.WAV", NULL, TOMB_TRACK_WIND},
};

const char *tomb_own_file_name(size_t index)
{
    return index < TERN_COUNT(FILES) ? FILES[index].name : NULL;
}

static void *make_track(int track, size_t *size)
{
    int length = 0;
    float *samples = tomb_compose(track, &length);
    void *file = tomb_encode_wave(samples, length, TOMB_MUSIC_RATE, size);
    tern_free(samples);
    return file;
}

void *tomb_own_file(const char *name, size_t *size)
{
    for (size_t i = 0; i < TERN_COUNT(FILES); i++) {
        if (strcasecmp(name, FILES[i].name) == 0) {
            return FILES[i].make ? FILES[i].make(size) : make_track(FILES[i].track, size);
        }
    }
    tern_set_error("%s: our own game has no such file", name);
    return NULL;
}
