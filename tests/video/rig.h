// A headless app with the video feature, whose ticks note each film's end.
#ifndef TERN_TESTS_VIDEO_RIG_H
#define TERN_TESTS_VIDEO_RIG_H

#include "maker.h"

#include <tern/tern.h>
#include <tern/video.h>

enum {
    RATE = 100 // Of ticks and frames.
};

TERN_RESOURCE(Endings, (int, count), (TernFilmEnd, ends, 40), (TernAsset, files, 40), (uint64_t, ticks, 40));

typedef struct Rig {
    TernApp *app;
    TernWorld *world;
    const Endings *endings;
    const TernFilms *films;
    char log[TERN_LOG_MESSAGE_SIZE]; // The latest warning.
    int skips;                       // Warnings that a film is skipped.
} Rig;

// Catches the log until rig_close. A size in `desc` makes it draw.
Rig *rig_open(TernAppDesc desc);
void rig_close(Rig *rig);
void rig_frames(Rig *rig, int count);
// Runs until a tick learns that one more film has ended, and gives how. `*seconds`, unless null, is how long that took.
TernFilmEnd rig_finish(Rig *rig, double *seconds);

#endif
