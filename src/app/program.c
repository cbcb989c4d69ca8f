// Cuts the serial order into steps at each flush, and works out which systems of a step must wait for which.
#include "app/app.h"

// Who last wrote one piece of data, and who has read it since.
typedef struct Traffic {
    AccessKind kind;
    uint32_t writer;
    Indices readers;
} Traffic;

typedef struct Wiring {
    TernMap by_key;
    TERN_ARRAY(Traffic) traffic; // The first two stand for components and resources that nobody names.
    Edges edges;
    uint32_t *last_target; // By node, to leave out repeats.
} Wiring;

static void wire(Wiring *wiring, uint32_t from, uint32_t to)
{
    if (from != NONE && from != to && wiring->last_target[from] != to + 1) {
        wiring->last_target[from] = to + 1;
        tern_array_push(&wiring->edges, (Edge){from, to});
    }
}

static Traffic *traffic_of(Wiring *wiring, const Access *access)
{
    const uint64_t key = (uint64_t)access->type->id * ACCESS_KINDS + access->kind;
    uint64_t index = wiring->traffic.count;
    if (!tern_map_get(&wiring->by_key, key, &index)) {
        tern_map_set(&wiring->by_key, key, index);
        tern_array_push(&wiring->traffic, (Traffic){access->kind, NONE, {0}});
    }
    return &wiring->traffic.items[index];
}

static void touch(Wiring *wiring, Traffic *traffic, uint32_t node, bool write)
{
    wire(wiring, traffic->writer, node);
    if (!write) {
        tern_array_push(&traffic->readers, node);
        return;
    }
    for (size_t i = 0; i < traffic->readers.count; i++) {
        wire(wiring, traffic->readers.items[i], node);
    }
    traffic->readers.count = 0;
    traffic->writer = node;
}

static void wire_conflicts(Wiring *wiring, const Runner *runner, uint32_t node)
{
    for (size_t i = 0; i < runner->accesses.count; i++) {
        touch(wiring, traffic_of(wiring, &runner->accesses.items[i]), node, runner->accesses.items[i].write);
    }
    for (size_t i = 0; runner->view.grants && i < wiring->traffic.count; i++) {
        Traffic *traffic = &wiring->traffic.items[i];
        if (grants_access(runner->view.grants, traffic->kind, false)) {
            touch(wiring, traffic, node, grants_access(runner->view.grants, traffic->kind, true));
        }
    }
}

typedef struct Compiler {
    TernApp *app;
    const Graph *graph;
    Phase phase;
    Adjacency before;
    uint32_t *node_of; // By vertex, within the step being made.
} Compiler;

static void wire_step(const Compiler *compiler, Step *step, const Indices *vertices)
{
    Wiring wiring = {.last_target = tern_alloc(step->node_count * sizeof(uint32_t))};
    tern_array_push(&wiring.traffic, (Traffic){ACCESS_COMPONENT, NONE, {0}});
    tern_array_push(&wiring.traffic, (Traffic){ACCESS_RESOURCE, NONE, {0}});
    for (size_t i = 0; i < step->group.all.count; i++) {
        for (size_t k = 0; k < step->group.all.items[i]->accesses.count; k++) {
            traffic_of(&wiring, &step->group.all.items[i]->accesses.items[k]);
        }
    }
    for (uint32_t node = 0; node < step->node_count; node++) {
        const uint32_t vertex = vertices->items[node];
        for (uint32_t e = compiler->before.starts[vertex]; e < compiler->before.starts[vertex + 1]; e++) {
            wire(&wiring, compiler->node_of[compiler->before.targets[e]], node);
        }
        for (size_t i = 0; i < runner_count(step->nodes[node].system); i++) {
            wire_conflicts(&wiring, runner_of(step->nodes[node].system, i), node);
        }
    }
    step->before = tern_adjacency(&wiring.edges, step->node_count, true);
    step->after = tern_adjacency(&wiring.edges, step->node_count, false);
    for (size_t i = 0; i < step->node_count; i++) {
        Node *node = &step->nodes[i];
        node->before = step->before.targets + step->before.starts[i];
        node->before_count = step->before.starts[i + 1] - step->before.starts[i];
        node->after = step->after.targets + step->after.starts[i];
        node->after_count = step->after.starts[i + 1] - step->after.starts[i];
    }
    for (size_t i = 0; i < wiring.traffic.count; i++) {
        tern_array_free(&wiring.traffic.items[i].readers);
    }
    tern_array_free(&wiring.traffic);
    tern_array_free(&wiring.edges);
    tern_map_free(&wiring.by_key);
    tern_free(wiring.last_target);
}

// Null for a hub, and for a system that is not to run this time but still passes order on.
static System *system_to_run(const Compiler *compiler, uint32_t vertex)
{
    const Vertex *found = &compiler->graph->vertices.items[vertex];
    System *system = found->kind == VERTEX_SYSTEM ? (System *)found->entry : NULL;
    return system && system->runner && (system->chosen || !phase_is_once(compiler->phase)) ? system : NULL;
}

static void end_step(const Compiler *compiler, Program *program, Indices *vertices)
{
    Step step = {.app = compiler->app, .node_count = vertices->count, .measuring = true, .any_heavy = true};
    step.nodes = tern_alloc(vertices->count * sizeof *step.nodes);
    for (uint32_t i = 0; i < vertices->count; i++) {
        compiler->node_of[vertices->items[i]] = i;
        Node *node = &step.nodes[i];
        System *system = node->system = system_to_run(compiler, vertices->items[i]);
        for (size_t k = 0; k < runner_count(system); k++) {
            tern_group_add(&step.group, runner_of(system, k));
        }
        if (system) {
            // Until it has been measured, any system may be slow.
            node->heavy = true;
            node->cost = UINT32_MAX;
            node->pinned = system->options.main_thread || system->runner->exclusive;
            node->direct = system->guards.count || system->ties.count ? NULL : system->runner;
            node->trace_name = compiler->app->trace ? tern_trace_name(compiler->app->trace, system->unique_name) : NULL;
            step.exclusive |= system->runner->exclusive;
            step.owner = step.exclusive ? system->entry.feature : NULL;
        }
    }
    if (step.group.all.count) {
        step.calls = tern_alloc(step.node_count * sizeof *step.calls);
        tern_array_reserve(&step.batches, step.node_count * sizeof(TernBatch));
        wire_step(compiler, &step, vertices);
        tern_array_push(program, step);
    } else {
        tern_free(step.nodes);
    }
    while (vertices->count) {
        compiler->node_of[tern_array_pop(vertices)] = NONE;
    }
}

static Program compile_scope(const Compiler *compiler, uint32_t scope)
{
    Program program = {0};
    Indices vertices = {0};
    for (size_t i = 0; i < compiler->graph->order.count; i++) {
        const uint32_t v = compiler->graph->order.items[i];
        const Vertex *vertex = &compiler->graph->vertices.items[v];
        if (vertex->scope != scope || vertex->phase != compiler->phase) {
            continue;
        }
        const System *system = system_to_run(compiler, v);
        const bool alone = system && system->runner->exclusive;
        if (alone || vertex->kind == VERTEX_STAGE || vertex->kind == VERTEX_LOOP) {
            end_step(compiler, &program, &vertices);
        }
        if (vertex->kind == VERTEX_LOOP) {
            Step step = {.app = compiler->app, .loop = (Loop *)vertex->entry, .body = compile_scope(compiler, v)};
            if (step.loop->guard.runner) {
                tern_group_add(&step.group, step.loop->guard.runner);
            }
            tern_array_push(&program, step);
        } else if (vertex->kind != VERTEX_STAGE) {
            tern_array_push(&vertices, v);
        }
        if (alone) {
            end_step(compiler, &program, &vertices);
        }
    }
    end_step(compiler, &program, &vertices);
    tern_array_free(&vertices);
    for (size_t i = 0; i < program.count; i++) {
        for (size_t k = 0; k < program.items[i].node_count; k++) {
            program.items[i].nodes[k].step = &program.items[i];
        }
    }
    return program;
}

Program tern_program_compile(TernApp *app, Phase phase)
{
    const Graph *graph = &app->schedule.graph;
    const size_t count = graph->vertices.count;
    Compiler compiler = {app, graph, phase, tern_adjacency(&graph->edges, count, true),
                         tern_alloc(count * sizeof(uint32_t))};
    memset(compiler.node_of, 0xff, count * sizeof(uint32_t));
    const Program program = compile_scope(&compiler, NONE);
    tern_free(compiler.node_of);
    tern_adjacency_free(&compiler.before);
    return program;
}

void tern_program_free(Program *program)
{
    for (size_t i = 0; i < program->count; i++) {
        Step *step = &program->items[i];
        tern_program_free(&step->body);
        tern_group_free(&step->group);
        tern_adjacency_free(&step->before);
        tern_adjacency_free(&step->after);
        tern_free(step->nodes);
        tern_free(step->calls);
        tern_array_free(&step->batches);
    }
    tern_array_free(program);
}

bool tern_schedule_build(TernApp *app)
{
    Schedule *schedule = &app->schedule;
    if (!schedule->dirty) {
        return true;
    }
    TERN_ASSERT(!app->running_systems, "a system changed the schedule and cannot look at it until the tick has ended");
    app->building = true;
    const bool built = tern_graph_build(app);
    app->building = false;
    for (Phase phase = PHASE_INPUT; phase <= PHASE_FRAME; phase++) {
        tern_program_free(&schedule->programs[phase]);
        if (built) {
            schedule->programs[phase] = tern_program_compile(app, phase);
        }
    }
    schedule->dirty = !built;
    return built;
}

bool tern_schedule_inspect(TernApp *app)
{
    const size_t mark = app->mistakes.count;
    if (!app->schedule.dirty) {
        return true;
    }
    const bool built = tern_schedule_build(app);
    app->schedule.dirty = true;
    return built || tern_app_take_mistakes(app, mark);
}
