// An app around a script, and what it logs. Types belong to the process, so each case gives its own other names.
#ifndef TERN_TESTS_SCRIPT_RIG_H
#define TERN_TESTS_SCRIPT_RIG_H

#include "support/scratch.h"

#include <stdatomic.h>
#include <tern/script.h>

extern TernText logged;
extern atomic_size_t allocations;

// Runs tests with the log and the allocations watched. Returns how many failed.
int run_in_rig(int (*tests)(void));
// It empties the log. The script is named "game".
TernApp *app_with(const char *source, int threads);
void run_ticks(TernApp *app, int count);
// Runs the text as the body of tern.update, after `top`, for two ticks. Returns its error, or "".
const char *update_error(const char *top, const char *body);

#define assert_runs(top, body) assert_string_equal(update_error((top), (body)), "")
#define assert_stops(top, body, part) assert_contains(update_error((top), (body)), (part))

int run_data_tests(void);
int run_sandbox_tests(void);
int run_world_tests(void);
int run_life_tests(void);

#endif
