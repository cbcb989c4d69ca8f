// Makes the tests' films.
#ifndef TERN_TESTS_VIDEO_MAKER_H
#define TERN_TESTS_VIDEO_MAKER_H

#include "support/scratch.h"

// The path's ending chooses the container.
typedef struct FilmDesc {
    const char *path;
    const char *codec; // Default: lossless RGB.
    int frames;        // 0 makes only sound.
    int width, height; // Default 32 by 16.
    int rate;          // Frames a second. Default 10.
    int quantiser;     // For a lossy codec, from 2 to 31.
    int pixel_width;   // Above 1, pixels are so many times as wide as high.
    bool bt709;
    TernColor8 (*paint)(int frame, int x, int y); // Default: counting_grey.

    const char *sound_codec; // Mono at 44,100 Hz. Null for none.
    double sound_start, sound_seconds;
    double (*wave)(double seconds);
} FilmDesc;

// 20, and 10 more for each frame.
TernColor8 counting_grey(int frame, int x, int y);
void make_film(FilmDesc desc);
// ARMovie: three frames of 16 by 16 at 10 a second, and 0.3 s of a level that is half of full scale.
void make_rpl(const char *path);

#endif
