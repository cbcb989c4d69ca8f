// Sessions in one process, on 127.0.0.1, each with a list of what it has heard.
#ifndef TERN_TESTS_NET_RIG_H
#define TERN_TESTS_NET_RIG_H

#include "support/test.h"

#include <tern/net/session.h>

enum {
    MAX_SIDES = 40,
    MAX_APPS = 8,
    DEADLINE_SECONDS = 120, // Only a test that fails waits so long.
};

typedef struct Side {
    TernSession *session;
    bool relays, frozen;
    TERN_ARRAY(TernSessionEvent) events;
    TernArena memory;
} Side;

typedef struct Rig {
    char code[TERN_JOIN_CODE_SIZE];
    Side sides[MAX_SIDES]; // The host comes first.
    size_t count;
    TernBadLink *link;
    TernText log;
    TernLogSink outer_sink;
    void *scratch;
    struct TernApp *apps[MAX_APPS];
    size_t app_count;
    int children[MAX_APPS];
} Rig;

// What a description leaves out is the rig's. Time-outs are long unless a test asks for short ones.
#define host(rig, ...) rig_host((rig), (TernSessionDesc){__VA_ARGS__})
#define knock(rig, ...) rig_knock((rig), (TernSessionDesc){__VA_ARGS__})
#define join(rig, ...) rig_await_seat((rig), knock(rig, __VA_ARGS__))
Side *rig_host(Rig *rig, TernSessionDesc desc);
Side *rig_knock(Rig *rig, TernSessionDesc desc);
Side *rig_await_seat(Rig *rig, Side *side);
void rig_step(Rig *rig);
void side_leave(Side *side);

// The n-th event of a kind, from 0, or null.
const TernSessionEvent *heard(const Side *side, TernSessionEventKind kind, size_t n);
size_t count_heard(const Side *side, TernSessionEventKind kind);
TernSessionEvent await(Rig *rig, const Side *side, TernSessionEventKind kind, size_t n);
void say(const Side *side, uint32_t to, const char *text);
bool holds(const void *bytes, size_t size, const char *text);

#define repeat_until(condition, step)                                            \
    for (const uint64_t began = tern_clock_ns(); !(condition);) {                \
        if (tern_clock_ns() - began > DEADLINE_SECONDS * (uint64_t)1000000000) { \
            fail_msg("this never came true: %s", #condition);                    \
        }                                                                        \
        step;                                                                    \
    }
#define run_until(rig, condition) repeat_until(condition, rig_step(rig))

int rig_set_up(void **state);
int rig_tear_down(void **state);
#define rig_test(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)
#define RIG_TEST(name)             \
    static void name##_(Rig *rig); \
    static void name(void **state) \
    {                              \
        name##_(*state);           \
    }                              \
    static void name##_(Rig *rig)

int test_sessions(void);
int test_guards(void);
int test_replication(void);
int test_processes(const char *path);
int play(int argc, char **argv);

#endif
