// Moving both ways through what the feature "rewind" keeps, for a tool. All are for use while no system is running.
#ifndef TERN_SAVE_SCRUB_H
#define TERN_SAVE_SCRUB_H

#include <tern/app/loop.h>

// Goes to the last snapshot at or before `tick`, or else the oldest. If that is no move forward and `tick` lies ahead,
// it goes to the next. Later ones stay until a tick runs. Returns false and sets tern_error() if a restore fails.
TERN_API bool tern_rewind_scrub(TernApp *app, uint64_t tick);
// The latest tick that it can go to.
TERN_API uint64_t tern_rewind_newest(TernApp *app);
// For when the present has been changed. A frame system with `write_world` may call it.
void tern_rewind_drop_future(TernApp *app);

#endif
