// A runner is one registration of a system in a world: its queries, locals and event cursors, and a lane for each
// slice.
#ifndef TERN_ECS_RUNNER_H
#define TERN_ECS_RUNNER_H

#include "ecs/events.h"
#include "ecs/query.h"

enum {
    MAX_SLICES = 64,
    DEFAULT_GRAIN = 128,
    MAX_COMMAND_ROOM = 16384,
};

typedef enum AccessKind {
    ACCESS_COMPONENT,
    ACCESS_RESOURCE,
    ACCESS_EVENT,
    ACCESS_KINDS,
} AccessKind;

typedef struct Access {
    const TernType *type;
    AccessKind kind;
    bool write;
} Access;

typedef struct Outbox {
    Bytes bytes;
    size_t count;
} Outbox;

// Everything that one slice writes besides its rows. Lanes are merged in order.
struct Lane {
    TernQueryCursor cursor;
    bool result;
    size_t table, row; // Where the slice begins.
    TernWorld view;
    Commands commands;
    SlotLane slots;
    Outbox *outboxes; // One for each of the runner's `sends`.
};

// The hash of one field of something that a system wrote.
typedef struct Fingerprint {
    const TernType *type; // Null for which entities its commands touched.
    const char *field;
    uint64_t hash;
} Fingerprint;
typedef TERN_ARRAY(Fingerprint) Fingerprints;

typedef struct RunnerDesc {
    const char *name; // Unique in the world.
    Author author;
    bool frame; // It runs outside ticks, so the simulation events that it sends go in the input record.
    bool serial;
    uint32_t grain;
} RunnerDesc;

// What each parameter needs kept.
typedef struct ParamState {
    TernParam param;
    void *local;
    bool blank; // The local has its defaults, and its init has yet to run.
    Reader *reader;
    TernQuery *query;
} ParamState;

struct Runner {
    // What a run that does nothing touches comes first.
    bool (*run)(const TernBatch *batch);
    Store *store;
    uint64_t bound;   // The store's resource version when the lanes last got their pointers.
    TernQuery *query; // Null if the system runs once.
    Lane *lanes[MAX_SLICES];
    size_t slices, slice_rows, lane_count;
    bool bare;      // A run needs nothing before it or after it.
    bool whole;     // The result does not depend on how the rows are sliced.
    bool splits;    // Slices may run side by side.
    bool exclusive; // It needs the world to itself.
    bool defers;    // Its lanes may hold commands.
    bool looks_up;  // It finds components by handle, while the tables stand still.
    bool condition;

    char *name;
    uint64_t key;
    void *user;
    uint32_t grain;
    TernWorld view;
    Watch watch;
    TernRandom random;
    size_t demand; // See SlotLane.
    // Bytes that every lane keeps for commands, so that each need not meet its own busiest tick before growth ends.
    size_t command_room;
    const TernType *missing;
    TERN_ARRAY(ParamState) params;
    TERN_ARRAY(Access) accesses;
    TERN_ARRAY(uint8_t) rights; // By type id.
    ColumnsByType readable, writable;
    uint64_t shortcuts_version; // That of the store's when those two were filled in.
    TypeArray sends;
    Fingerprints fingerprints;
};

// Systems that run with no flush between them.
typedef struct RunnerGroup {
    TERN_ARRAY(Runner *) all, deferring, seeded; // In serial order.
} RunnerGroup;

// runner_params.c and runner_lanes.c

// Returns null and sets tern_error() if the parameters make no sense. A system of a tick that writes nothing but
// presentation components becomes presentation itself.
Runner *tern_runner_create(TernWorld *world, const TernSystem *system, const RunnerDesc *desc);
void tern_runner_destroy(Runner *runner);
// Gives the locals their first values, unless they have them.
void tern_runner_init_locals(Runner *runner);
void tern_runner_reset(Runner *runner);
// Makes sure that there are this many lanes.
void tern_runner_grow(Runner *runner, size_t lanes);
// Points the lanes at the resources. Returns false, with `missing` set, if a required one is not there.
bool tern_runner_bind(Runner *runner);

// runner.c

// Either run it in one go, which returns a condition's answer, or begin it, run each of its slices, and end it.
// First call tern_runner_ready.
bool tern_runner_run(Runner *runner);
void tern_runner_begin(Runner *runner);
void tern_runner_run_slice(Runner *runner, size_t slice);
bool tern_runner_end(Runner *runner);

void tern_group_add(RunnerGroup *group, Runner *runner);
void tern_group_free(RunnerGroup *group);
// `salts` make the random numbers of this run differ from those of any other, by the domain of the system.
void tern_group_open(Store *store, const RunnerGroup *group, const uint64_t *salts);
// Applies the commands.
void tern_group_close(Store *store, const RunnerGroup *group);

// fingerprint.c

void tern_runner_fingerprint(Runner *runner);

static inline bool tern_runner_ready(Runner *runner)
{
    return TERN_LIKELY(runner->bound == runner->store->resource_version) || tern_runner_bind(runner);
}

static inline bool is_reduction(TernParamKind kind)
{
    return kind >= TERN_PARAM_SUM && kind <= TERN_PARAM_REDUCE;
}

// Whether a view's grants cover every type of this kind.
static inline bool grants_access(uint8_t grants, AccessKind kind, bool write)
{
    const Right right = kind == ACCESS_COMPONENT ? READ_COMPONENT : READ_RESOURCE;
    return kind != ACCESS_EVENT && (grants & (write ? right << 1 : right));
}

#endif
