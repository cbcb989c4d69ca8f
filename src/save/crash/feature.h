#ifndef TERN_SAVE_CRASH_FEATURE_H
#define TERN_SAVE_CRASH_FEATURE_H

#include <tern/app.h>

// "crashes": the flags `--crash-folder` and `--no-crash-report`. With `has_window`, a program that is not headless
// reports without being asked.
TERN_API const TernFeature *tern_crash_feature(bool has_window);

#endif
