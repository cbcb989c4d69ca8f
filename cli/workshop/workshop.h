// `tern demo ui`: a robot on a turntable, and menus that change it.
#ifndef TERN_CLI_WORKSHOP_H
#define TERN_CLI_WORKSHOP_H

#include <tern/tern.h>

#define WORKSHOP_MOVES "Idle", "Walk", "Run", "Wave", "Aim"

TERN_ENUM(WorkshopMood, WORKSHOP_CHEERFUL, WORKSHOP_CALM, WORKSHOP_SLEEPY);

// The simulation keeps one as a resource, and the menus send a changed one as an event.
#define TERN_DEFAULTS_WorkshopRobot (.name = "Pip", .size = 1, .pace = 1, .paint = {255, 255, 255, 255}, .turns = true)
TERN_STRUCT(WorkshopRobot, (char, name, 48), (float, size), (float, pace), (int, mood), (int, move),
            (TernColor8, paint), (bool, turns));

extern const TernFeature workshop_feature, workshop_view_feature;

#endif
