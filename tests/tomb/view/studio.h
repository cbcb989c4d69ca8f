// A level in an app that draws.
#ifndef TOMB_TESTS_STUDIO_H
#define TOMB_TESTS_STUDIO_H

#include "tomb/support/play.h"
#include "tomb/view/stage.h"

enum {
    WIDTH = 128,
    HEIGHT = 96,
};

/// Ends the builder. The view is at work in every frame; only `drawn` ones reach the GPU.
TombPlay open_studio(TombBuilder *builder, bool drawn);
void run_frames(TombPlay *play, double ticks, int count);
TombStage *stage_of(const TombPlay *play);

int run_picture_tests(void);
int run_motion_tests(void);

#endif
