// A headless app whose screen is 1280 by 720 units, a function that builds its widgets, and a player's hands.
#ifndef TERN_TESTS_UI_RIG_H
#define TERN_TESTS_UI_RIG_H

#include "support/scratch.h"

#include <stdatomic.h>
#include <tern/tern.h>

// The default theme's figures.
enum {
    EM = 20,
    GAP = 8,
    PADDING = 26,
    ROW = 44,
    INSET = 14,
};

// The window has a pixel for each four units.
#define UNITS_PER_PIXEL 4.0f

// What the sample form edits.
typedef struct Form {
    int tab, mood, item, presses, backs, answer;
    float fuel;
    bool lit, asking;
    char name[12];
} Form;

extern atomic_size_t allocations;
extern TernApp *app;
extern TernUi *ui;
extern Form form;
extern void (*build)(void);

#define resource(Type) tern_edit_resource(tern_app_world(app), Type)

// With `--settings` unless the path is null.
void open_app(const char *settings_path);
void close_app(void);
int rig_open(void **state);
int rig_close(void **state);
#define UI_TEST(name) static void name(void **state __attribute__((unused)))
#define ui_test(name) cmocka_unit_test_setup_teardown(name, rig_open, rig_close)

// Tabs, then "Name", "Fuel", "Mood", "Lit", the list "parts" of 1,000, a disabled "Locked", and "Go" beside "Ask".
void sample_form(void);
void show(void (*widgets)(void));

void frames(int count);
void set_control(int control, float value);
// These run frames until it has had its effect.
void tap(int control);
void point_at(float x, float y);
void click_at(float x, float y);
void click(const char *text);
void type_text(const char *text);
void type_key(int key, int modifier);
TernRect bounds(const char *text);

int run_input_tests(void);
int run_layout_tests(void);
int run_settings_tests(void);

#endif
