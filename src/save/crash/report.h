// The handler of fatal signals. It belongs to the process, so one app at a time has it.
#ifndef TERN_SAVE_CRASH_REPORT_H
#define TERN_SAVE_CRASH_REPORT_H

#include "save/replay/replay.h"

// report.c

// False if another app has the handler.
bool tern_crash_watch(void);
void tern_crash_unwatch(void);
// Both are copied.
void tern_crash_describe(const char *folder, const char *title);
// Call before touching the recorder. It never returns once another thread has crashed.
void tern_crash_hold(void);
// What a crash from now on writes. The recorder may be null.
void tern_crash_release(const Recorder *recorder, uint64_t tick, bool in_tick);

// backtrace.c

// Loads what unwinding needs, which a handler could not.
void tern_backtrace_prepare(void);
// Writes the calling thread's frames from the one that a signal interrupted.
void tern_backtrace_write(int file);
// The same as functions and lines, if the machine has addr2line.
void tern_backtrace_name(int file);

#endif
