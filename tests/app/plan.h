// A random game, and two ways to play it: as an app, and as a plain serial model.
//
// The order of rows is the engine's to choose, so one row's effect on shared data is always an addition. Between
// systems nothing commutes.
#ifndef TERN_TESTS_APP_PLAN_H
#define TERN_TESTS_APP_PLAN_H

#include "fixtures.h"

enum {
    NOTHING = -1,
    COMPONENTS = 4,
    RESOURCES = 4,
    EVENTS = 2,
    PIPELINES = 2,
    LABELS = 3,
    STAGES = 4,
    MAX_SYSTEMS = 24,
    MAX_FOUNDERS = 400,
};

typedef enum Kind {
    KIND_ROWS,
    KIND_ONCE,
    KIND_DECIDER,
    KIND_READ_WORLD,
    KIND_WRITE_ENTITIES,
    KIND_WRITE_RESOURCES,
    KIND_WRITE_WORLD,
} Kind;

enum {
    SLOT_WRITE,
    SLOT_DECIDE,
    SLOT_READ, // Cancellable.
    SLOT_CLEAR,
    SLOTS,
};

typedef enum Guard {
    GUARD_NONE,
    GUARD_WHEN_RESOURCE, // Resource 0 is even.
    GUARD_UNLESS_ENTITY, // Some component 0 is a multiple of 128.
} Guard;

// Each int is the number of a type, system or label, or NOTHING.
typedef struct Rule {
    Kind kind;
    Guard guard;
    int stage, after, before, label, after_label, slots[PIPELINES];
    int read, optional, write, without, changed, lookup, poke; // The last two follow the entity's link.
    int res, write_res, sum, minimum, send, receive;
    int shape; // The component that its commands set and remove.
    uint32_t grain;
    uint64_t salt;
} Rule;

typedef struct Thing {
    uint64_t id;
    size_t link; // The index of another.
    bool alive, has[COMPONENTS];
    uint64_t values[COMPONENTS], stamps[COMPONENTS];
} Thing;

typedef struct Plan {
    Rule rules[MAX_SYSTEMS]; // In the order of registration.
    int rule_count;
    Thing founders[MAX_FOUNDERS];
    size_t founder_count;
} Plan;

typedef struct Message {
    uint64_t sender, value;
} Message;

// What a row does besides writing, by its hash.
enum {
    DEED_SPAWN,
    DEED_DESPAWN,
    DEED_SET,
    DEED_REMOVE,
    DEED_CHOICES = 16,
};

typedef struct Summary {
    uint64_t resources[RESOURCES], entities, contents;
} Summary;

void plan_make(Plan *plan, uint64_t seed);
// It depends on the order of the senders, but not on that of one sender's messages.
uint64_t digest_messages(const Message *messages, size_t count);
uint64_t digest_thing(const Thing *thing);

// Both fill in a summary for each tick. The app also gives a hash of its hashes; `watched` adds presentation.
void play_model(const Plan *plan, int ticks, Summary *summaries);
uint64_t play_app(const Plan *plan, TernAppDesc desc, bool watched, int ticks, Summary *summaries);

#endif
