// A universe that stands still, and a craft that is only data, for the features that show it.
#ifndef TERN_TESTS_SPACE_STUDIO_H
#define TERN_TESTS_SPACE_STUDIO_H

#include "../../../games/space/flight/flight.h"
#include "space/view/view.h"
#include "support/test.h"

#include <tern/tern.h>

enum {
    WIDTH = 128,
    HEIGHT = 96,
};

typedef struct Studio {
    TernApp *app;
    TernWorld *world;
    TernEntity craft, engine; // The craft fills 2 by 10 by 2 metres about the origin, and the engine is at its foot.
} Studio;

// The scenario "studio" is the universe and this feature.
Studio studio_open(const TernFeature *feature);
void studio_add_craft(Studio *studio);
// Takes the frame and the craft to a height over the sea's level, on the equator.
void studio_go(const Studio *studio, uint32_t body, double degrees_east, double altitude);
void run_frames(TernApp *app, int count);

int run_camera_tests(void);
int run_picture_tests(void);
int run_sound_tests(void);

#endif
