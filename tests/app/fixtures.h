// The types and helpers that the app's tests share.
#ifndef TERN_TESTS_APP_FIXTURES_H
#define TERN_TESTS_APP_FIXTURES_H

#include "support/test.h"
#include "support/watched_memory.h"

#include <tern/app.h>

TERN_COMPONENT(Number, (int, value));
TERN_COMPONENT(Other, (int, value));
TERN_COMPONENT(Glow, presentation, (int, value));
TERN_TAG(Enemy);
TERN_RESOURCE(Score, (int, value));
TERN_RESOURCE(Screen, presentation, (int, value));
TERN_EVENT(Hit, (int, value));

// A test with a new app, whose jobs are shuffled over two threads.
#define APP_TEST(name)                                     \
    static void name##_in(TernApp *app, TernWorld *world); \
    TEST(name)                                             \
    {                                                      \
        TernApp *app = new_app();                          \
        name##_in(app, tern_app_world(app));               \
        tern_app_destroy(app);                             \
    }                                                      \
    static void name##_in(TernApp *app __attribute__((unused)), TernWorld *world __attribute__((unused)))

// Both empty the journal.
TernApp *new_app(void);
TernApp *app_with(TernAppDesc desc);
void run_ticks(TernApp *app, int count);
int score_of(TernApp *app);
size_t entity_count(TernApp *app);

#define assert_ok(call) check_ok((call), __FILE__, __LINE__)
void check_ok(bool ok, const char *file, int line);

// The call must return false, with each of the parts in its message.
#define assert_refused(call, ...) check_refused((call), (const char *const[]){__VA_ARGS__, NULL}, __FILE__, __LINE__)
void check_refused(bool ok, const char *const *parts, const char *file, int line);

// The journal: words, in the order in which any thread noted them. Reading it empties it.
void note(const char *format, ...) TERN_PRINTF(1, 2);
const char *journal(void);
#define assert_journal(words) assert_string_equal(journal(), (words))

// Adds a system that notes its name. All of these conflict, so they run in the serial order.
#define mark(app, ...) \
    add_mark((app), TERN_PP_FIRST(__VA_ARGS__), true, &(TernSystemOptions){TERN_PP_REST(__VA_ARGS__)})
// The same without conflicts: only the order that was asked for holds it.
#define loose(app, ...) \
    add_mark((app), TERN_PP_FIRST(__VA_ARGS__), false, &(TernSystemOptions){TERN_PP_REST(__VA_ARGS__)})
bool add_mark(TernApp *app, const char *name, bool conflicts, const TernSystemOptions *options);

// Conditions.
TernSystemFunction always, never, on_odd_ticks;

// Gathers the log, a line for each message, until it is read.
void catch_log(void);
const char *caught_log(void);

#endif
