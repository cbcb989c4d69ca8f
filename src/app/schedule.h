// What was added to an app's schedule, and the graph and programs that are built from it.
#ifndef TERN_APP_SCHEDULE_INTERNAL_H
#define TERN_APP_SCHEDULE_INTERNAL_H

#include "ecs/runner.h"

#include <tern/app.h>

typedef struct Feature Feature;
typedef TERN_ARRAY(const char *) Names;
typedef TERN_ARRAY(uint32_t) Indices;

#define NONE UINT32_MAX

// A phase is run as a whole. Presentation starts after the simulation and ends before it, in phases of its own, so that
// it cannot add a flush to the simulation's.
typedef enum Phase {
    PHASE_STARTUP,
    PHASE_PRESENTATION_STARTUP,
    PHASE_INPUT,
    PHASE_TICK,
    PHASE_FRAME,
    PHASE_PRESENTATION_TEARDOWN,
    PHASE_TEARDOWN,
    PHASE_COUNT,
    PHASE_UNKNOWN,
} Phase;

// The start of everything that can be added by name.
typedef struct Entry {
    const char *name;
    Feature *feature;
    size_t number; // Rises with registration.
    TernArena arena;
} Entry;
typedef TERN_ARRAY(Entry *) Entries;

typedef struct Stage {
    Entry entry;
    TernStageDesc desc;
    bool built_in;
    Phase phase;
    uint32_t place; // In running order, over all phases.
} Stage;

typedef struct Set {
    Entry entry;
    TernSystemOptions options;
} Set;

typedef struct System System;

typedef struct Pipeline {
    Entry entry;
    const char *loop;
    bool frame;
    const TernType *queue;
    // The stages in running order, with a null name where the condition is asked.
    const char *slots[TERN_MAX_NAMES + 1];
    bool cancellable[TERN_MAX_NAMES + 1];
    uint32_t slot_count, decision;

    System *decider;
    uint32_t hubs[PHASE_COUNT]; // The vertex before its first slot, or NONE. The others follow it.
    bool cancelled;
} Pipeline;

typedef struct Guard {
    TernSystemFunction *function;
    bool wanted;
    Runner *runner;
} Guard;

typedef struct Loop {
    Entry entry;
    TernLoopDesc desc;
    Guard guard;
    uint32_t vertex;
    bool warned;
} Loop;

typedef struct Tie {
    Pipeline *pipeline;
    uint32_t slot;
} Tie;

// What a system and its conditions touch. It outlasts the runner of a startup system.
typedef struct Footprint {
    TERN_ARRAY(Access) accesses;
    uint8_t grants;
    bool exclusive, uses_entities;
} Footprint;

struct System {
    Entry entry; // Its name is the plain one, which is a label. The runner has the unique one.
    TernSystem desc;
    TernSystemOptions options; // Once resolved, with the single values of its sets folded in.
    const char *unique_name;
    uint64_t name_key;
    Names labels, before, after, at;
    TERN_ARRAY(Guard) guards;
    Phase phase;
    Domain domain;
    Runner *runner;
    Footprint footprint;
    size_t batch; // Startup systems that ran together have the same.
    bool resolved;
    bool spent;  // A startup system that has run, and so has no runner any more.
    bool chosen; // For the next run of a startup or teardown phase.

    TERN_ARRAY(Tie) ties;
    Pipeline *decides;
    uint32_t vertex;
};

// Sorting.

typedef struct Edge {
    uint32_t from, to;
} Edge;
typedef TERN_ARRAY(Edge) Edges;

// The edges from vertex v are targets[starts[v]] up to targets[starts[v + 1]].
typedef struct Adjacency {
    uint32_t *starts, *targets;
} Adjacency;

Adjacency tern_adjacency(const Edges *edges, size_t count, bool reversed);
void tern_adjacency_free(Adjacency *adjacency);
// Orders the vertices, taking the lowest priority whenever there is a choice. If there is a cycle, it returns false
// with the vertices that could be placed in `order` and the path of one cycle in `cycle`.
bool tern_sort(const Edges *edges, const int64_t *priorities, size_t count, Indices *order, Indices *cycle);

// The graph.

typedef enum VertexKind {
    VERTEX_SYSTEM,
    VERTEX_LOOP,
    VERTEX_STAGE, // The beginning of a stage, or the end of the last.
    VERTEX_HUB,   // The beginning of a pipeline's slot, or the end of its last.
} VertexKind;

typedef struct Vertex {
    VertexKind kind;
    Entry *entry;
    uint32_t slot;
    uint32_t scope; // The vertex of the loop around it, or NONE. Edges join only vertices of one scope.
    uint32_t stage; // A place. NONE while it is free to move.
    Phase phase;
    Domain domain;
} Vertex;

// The first vertices are the stages', by place.
typedef struct Graph {
    TERN_ARRAY(Vertex) vertices;
    Edges edges;                   // What was asked for. Conflicts and registration order are not among them.
    TernBitset presentation_edges; // Those that presentation asked for, also where they were lifted to a loop.
    Indices order;                 // The one serial order, to be read scope by scope.
} Graph;

// Programs.

typedef struct Step Step;
typedef TERN_ARRAY(Step) Program;

typedef struct Node {
    TernJob job;
    Step *step;
    System *system; // Null for a hub.
    Runner *direct; // The system's runner, if nothing stands between the schedule and it.
    const char *trace_name;
    const uint32_t *before, *after;
    uint32_t before_count, after_count;
    bool heavy, pinned;
    atomic_uint_fast64_t cost; // Nanoseconds, summed over its slices, when it was last measured.

    atomic_size_t busy; // 1 from when it is handed over until it ends.
    uint32_t waiting;   // Busy nodes before it, while it is parked.
    struct Node *next_ready;
} Node;

// All that it takes to run a system that has no rows and needs nothing before or after. Thousands of these fit in a
// cache that their runners would overflow. `run` is null for any other system.
typedef struct Call {
    bool (*run)(const TernBatch *batch);
    const TernBatch *batch;
} Call;

// A loop, or else systems that run between two flushes.
struct Step {
    TernApp *app;
    Loop *loop;
    Program body;

    Node *nodes;
    size_t node_count;
    Call *calls;          // By node.
    Bytes batches;        // That the calls point at.
    uint64_t calls_bound; // The store's resource version that they hold for.
    RunnerGroup group;
    Adjacency before, after;
    bool exclusive;
    Feature *owner; // Of the system that runs alone.

    TernSpinLock lock;
    atomic_size_t outstanding;
    bool measuring, any_heavy;
    uint64_t usual_ns;        // The first unmeasured run's time on this thread, or 0.
    uint32_t runs, slow_runs; // Since the last measurement, and in a row.
};

typedef struct Schedule {
    Entries stages, sets, pipelines, loops, systems;
    size_t next_number;
    size_t removal_number; // Entries below it were there when a feature was last removed.
    size_t started_number; // Entries below it have been part of a schedule that ran.
    TernMap names, next_suffix;
    bool dirty;

    TERN_ARRAY(Stage *) places;
    Graph graph;
    Program programs[PHASE_COUNT];
} Schedule;

// registry.c

Entry *tern_entry_find(const Entries *entries, const char *name);
// `size` bytes that begin with an Entry.
void *tern_entry_add(TernApp *app, Entries *entries, const char *name, size_t size);
void tern_names_copy(TernArena *arena, const char **names);
// Removes what a feature added, or what none did.
void tern_schedule_release(TernApp *app, const Feature *feature);
void tern_schedule_release_unstarted(TernApp *app);
void tern_schedule_remove_systems(TernApp *app, bool (*goes)(const TernSystem *system, const void *user),
                                  const void *user);
void tern_schedule_free(TernApp *app);

// stages.c

void tern_stages_init(TernApp *app);
// PHASE_UNKNOWN while something that it names is missing.
Phase tern_stage_phase(const Schedule *schedule, const Stage *stage);
bool tern_stages_order(TernApp *app);
// The built-in stage of a phase that systems land in by default.
Stage *tern_stage_default(const Schedule *schedule, Phase phase);

// systems.c

// Folds in its sets and gives it its runners. Returns false with tern_error() set.
bool tern_system_resolve(TernApp *app, System *system);
bool tern_loop_resolve(TernApp *app, Loop *loop, Phase *phase);
// The pipeline that "pipeline.Stage" names, and its slot. Returns false with tern_error() set.
bool tern_tie_parse(const Schedule *schedule, const char *text, Tie *tie);
// In a built schedule, the system's first condition, or else its own runner, if that runs in every tick or frame. What
// may be held back can wait for its resources.
Runner *tern_system_certain_runner(const TernApp *app, const System *system);
void tern_system_retire(System *system);
void tern_system_free(Schedule *schedule, System *system);

// graph.c and order.c. They report each mistake with tern_app_mistake.

bool tern_graph_build(TernApp *app);
bool tern_graph_order(TernApp *app);
void tern_graph_free(Graph *graph);
void tern_vertex_describe(const Vertex *vertex, TernText *text);
// Raises two vertices to the loops around them that share a scope. False if one holds the other.
bool tern_graph_lift(const Graph *graph, uint32_t *a, uint32_t *b);

// program.c

// Builds the graph and the programs of ticks and frames, if anything was added or removed.
bool tern_schedule_build(TernApp *app);
// Builds only to look: it starts nothing, and moves mistakes, which a later addition could mend, into tern_error().
bool tern_schedule_inspect(TernApp *app);
// In startup and teardown phases it takes only the chosen systems.
Program tern_program_compile(TernApp *app, Phase phase);
void tern_program_free(Program *program);

// execute.c

void tern_program_run(TernApp *app, Program *program, const uint64_t *salts);
// Sets tern_error() for a runner that is not ready. Returns false if that is no mistake: presentation is skipped where
// the features that it draws on were left out.
bool tern_explain_missing(const TernApp *app, const Runner *runner);

// Number `i` of the runners of a system: its conditions, then its own.
static inline Runner *runner_of(const System *system, size_t i)
{
    return i < system->guards.count ? system->guards.items[i].runner : system->runner;
}

static inline size_t runner_count(const System *system)
{
    return system ? system->guards.count + 1 : 0;
}

static inline bool phase_is_once(Phase phase)
{
    return phase < PHASE_INPUT || phase > PHASE_FRAME;
}

static inline bool phase_is_presentation(Phase phase)
{
    return phase != PHASE_STARTUP && phase != PHASE_TICK && phase != PHASE_TEARDOWN;
}

#endif
