// The launcher: a window of cards that starts Tern's games and demos, and imports games for Tomb.
#ifndef TERN_CLI_LAUNCHER_H
#define TERN_CLI_LAUNCHER_H

#include <tern/app.h>

// Its argument is the folder that holds `tern` and its other programs.
extern const TernFeature launcher_feature;

// Whether one of its child programs or tasks is still at work.
bool launcher_is_busy(const TernWorld *world);
// As if the file or folder had been dropped on the window.
void launcher_import(TernWorld *world, const char *path);
// A runner for the app, which draws only while something happens.
void launcher_run_frames(TernApp *app, void *user);

#endif
