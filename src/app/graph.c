// Turns stages, loops, pipelines and labels into one graph.
#include "app/app.h"

static uint32_t add_vertex(Graph *graph, Vertex vertex)
{
    tern_array_push(&graph->vertices, vertex);
    return (uint32_t)graph->vertices.count - 1;
}

static size_t depth_of(const Graph *graph, uint32_t vertex)
{
    size_t depth = 0;
    for (; vertex != NONE; vertex = graph->vertices.items[vertex].scope) {
        depth++;
    }
    return depth;
}

// Whether `inner` is the scope `outer` or lies within it.
static bool within(const Graph *graph, uint32_t inner, uint32_t outer)
{
    while (inner != NONE && inner != outer) {
        inner = graph->vertices.items[inner].scope;
    }
    return inner == outer;
}

bool tern_graph_lift(const Graph *graph, uint32_t *a, uint32_t *b)
{
    const Vertex *vertices = graph->vertices.items;
    while (vertices[*a].scope != vertices[*b].scope) {
        uint32_t *deeper = depth_of(graph, *a) > depth_of(graph, *b) ? a : b;
        *deeper = vertices[*deeper].scope;
    }
    return *a != *b;
}

// An order that cannot hold, such as a system after itself, becomes a cycle.
static void add_edge(Graph *graph, uint32_t from, uint32_t to)
{
    if (graph->vertices.items[from].domain == PRESENTATION || graph->vertices.items[to].domain == PRESENTATION) {
        tern_bitset_set(&graph->presentation_edges, graph->edges.count);
    }
    tern_graph_lift(graph, &from, &to);
    tern_array_push(&graph->edges, (Edge){from, to});
}

void tern_vertex_describe(const Vertex *vertex, TernText *text)
{
    const Pipeline *pipeline = (const Pipeline *)vertex->entry;
    if (vertex->kind == VERTEX_SYSTEM) {
        tern_text_append(text, "%s", ((const System *)vertex->entry)->unique_name);
    } else if (vertex->kind == VERTEX_LOOP) {
        tern_text_append(text, "loop %s", vertex->entry->name);
    } else if (vertex->kind == VERTEX_STAGE) {
        tern_text_append(text, vertex->entry ? "[stage %s]" : "[%s]", vertex->entry ? vertex->entry->name : "the end");
    } else if (vertex->slot == pipeline->slot_count) {
        tern_text_append(text, "[end of %s]", pipeline->entry.name);
    } else {
        tern_text_append(text, "[%s.%s]", pipeline->entry.name,
                         pipeline->slots[vertex->slot] ? pipeline->slots[vertex->slot] : "Decide");
    }
}

static void add_stages(Schedule *schedule)
{
    for (uint32_t place = 0; place <= schedule->places.count; place++) {
        Stage *stage = place < schedule->places.count ? schedule->places.items[place] : NULL;
        add_vertex(&schedule->graph, (Vertex){VERTEX_STAGE, stage ? &stage->entry : NULL, 0, NONE, place,
                                              stage ? stage->phase : PHASE_UNKNOWN, SIMULATION});
        if (place > 0) {
            add_edge(&schedule->graph, place - 1, place);
        }
    }
}

static uint32_t place_of(const Schedule *schedule, const char *name, Phase phase)
{
    const Stage *stage =
        phase_is_once(phase) ? tern_stage_default(schedule, phase) : (Stage *)tern_entry_find(&schedule->stages, name);
    return stage ? stage->place : NONE;
}

// The vertex of a loop. Null names the outermost scope.
static bool find_scope(const Schedule *schedule, const char *name, uint32_t *scope)
{
    const Loop *loop = name ? (Loop *)tern_entry_find(&schedule->loops, name) : NULL;
    *scope = loop ? loop->vertex : NONE;
    return loop || !name || tern_set_error("there is no loop \"%s\"", name);
}

// Ties a vertex to its stage, through the loops around it.
static bool fix_stage(Schedule *schedule, uint32_t vertex, const char *name)
{
    Vertex *vertices = schedule->graph.vertices.items;
    const Phase phase = vertices[vertex].phase;
    const Domain domain = vertices[vertex].domain;
    while (vertices[vertex].scope != NONE) {
        vertex = vertices[vertex].scope;
    }
    const uint32_t place = name ? place_of(schedule, name, phase) : vertices[vertex].stage;
    if (name && place == NONE) {
        return tern_set_error("there is no stage \"%s\"", name);
    }
    if (vertices[vertex].phase != phase || (name && vertices[place].phase != phase) ||
        (vertices[vertex].stage != NONE && vertices[vertex].stage != place)) {
        return tern_set_error("it is in the loop \"%s\", which runs in another stage", vertices[vertex].entry->name);
    }
    if (domain != vertices[vertex].domain && vertices[vertex].stage != place) {
        return tern_set_error("presentation may not choose the stage of the loop \"%s\"; give `.stage` to the loop",
                              vertices[vertex].entry->name);
    }
    vertices[vertex].stage = place;
    return true;
}

static bool add_loops(TernApp *app)
{
    Schedule *schedule = &app->schedule;
    bool fine = true;
    for (size_t i = 0; i < schedule->loops.count; i++) {
        Loop *loop = (Loop *)schedule->loops.items[i];
        Phase phase = PHASE_TICK;
        fine &= tern_loop_resolve(app, loop, &phase) || tern_app_mistake(app);
        loop->vertex = add_vertex(&schedule->graph, (Vertex){VERTEX_LOOP, &loop->entry, 0, NONE, NONE, phase,
                                                             phase_is_presentation(phase) ? PRESENTATION : SIMULATION});
    }
    for (size_t i = 0; fine && i < schedule->loops.count; i++) {
        const Loop *loop = (Loop *)schedule->loops.items[i];
        find_scope(schedule, loop->desc.loop, &schedule->graph.vertices.items[loop->vertex].scope);
    }
    for (size_t i = 0; fine && i < schedule->loops.count; i++) {
        const Loop *loop = (Loop *)schedule->loops.items[i];
        if (!fix_stage(schedule, loop->vertex, loop->desc.stage)) {
            tern_set_error("loop %s: %s", loop->entry.name, tern_error());
            fine = tern_app_mistake(app);
        }
    }
    for (size_t i = 0; i < schedule->pipelines.count; i++) {
        Pipeline *pipeline = (Pipeline *)schedule->pipelines.items[i];
        uint32_t scope = NONE;
        pipeline->decider = NULL;
        memset(pipeline->hubs, 0xff, sizeof pipeline->hubs);
        if (!find_scope(schedule, pipeline->loop, &scope)) {
            tern_set_error("pipeline %s: %s", pipeline->entry.name, tern_error());
            fine = tern_app_mistake(app);
        } else if (pipeline->queue && scope != NONE &&
                   pipeline->frame != phase_is_presentation(schedule->graph.vertices.items[scope].phase)) {
            tern_set_error("the queue %s is %s data, so its loop \"%s\" must run in a %s stage", pipeline->entry.name,
                           pipeline->frame ? "presentation" : "simulation", pipeline->loop,
                           pipeline->frame ? "frame" : "tick");
            fine = tern_app_mistake(app);
        }
    }
    return fine;
}

static uint32_t scope_of_pipeline(const Schedule *schedule, const Pipeline *pipeline)
{
    uint32_t scope = NONE;
    find_scope(schedule, pipeline->loop, &scope);
    return scope;
}

static uint32_t hub(Schedule *schedule, Pipeline *pipeline, Phase phase, uint32_t slot)
{
    Graph *graph = &schedule->graph;
    if (pipeline->hubs[phase] == NONE) {
        pipeline->hubs[phase] = (uint32_t)graph->vertices.count;
        for (uint32_t i = 0; i <= pipeline->slot_count; i++) {
            const uint32_t vertex =
                add_vertex(graph, (Vertex){VERTEX_HUB, &pipeline->entry, i, scope_of_pipeline(schedule, pipeline), NONE,
                                           phase, SIMULATION});
            if (i > 0) {
                add_edge(graph, vertex - 1, vertex);
            }
        }
    }
    return pipeline->hubs[phase] + slot;
}

static bool takes(const System *system, TernParamKind kind, const TernType *type)
{
    for (size_t i = 0; i < param_count(system->desc.params); i++) {
        if (system->desc.params[i].kind == kind && system->desc.params[i].type == type) {
            return true;
        }
    }
    return false;
}

// The system's place in a queue follows from its parameters, if both run in the same phase.
static bool queue_tie(const Schedule *schedule, const System *system, Pipeline *queue, Tie *tie)
{
    const uint32_t scope = scope_of_pipeline(schedule, queue);
    const Phase phase = scope != NONE  ? schedule->graph.vertices.items[scope].phase
                        : queue->frame ? PHASE_FRAME
                                       : PHASE_TICK;
    const bool receives = takes(system, TERN_PARAM_RECEIVE, queue->queue);
    *tie = (Tie){queue, receives ? queue->decision + 1 : 0};
    return system->phase == phase && (receives || takes(system, TERN_PARAM_SEND, queue->queue));
}

static bool gather_ties(Schedule *schedule, System *system)
{
    system->ties.count = 0;
    system->decides = NULL;
    for (size_t i = 0; i < system->at.count; i++) {
        Tie tie = {0};
        if (!tern_tie_parse(schedule, system->at.items[i], &tie)) {
            return false;
        }
        tern_array_push(&system->ties, tie);
    }
    for (size_t i = 0; i < schedule->pipelines.count; i++) {
        Pipeline *pipeline = (Pipeline *)schedule->pipelines.items[i];
        bool tied = false;
        for (size_t k = 0; k < system->at.count; k++) {
            tied |= system->ties.items[k].pipeline == pipeline;
        }
        Tie tie;
        if (pipeline->queue && !tied && queue_tie(schedule, system, pipeline, &tie)) {
            tern_array_push(&system->ties, tie);
        }
    }
    if (!system->options.decides) {
        return true;
    }
    Pipeline *pipeline = (Pipeline *)tern_entry_find(&schedule->pipelines, system->options.decides);
    if (!pipeline) {
        return tern_set_error("there is no pipeline \"%s\"", system->options.decides);
    }
    if (pipeline->decider) {
        return tern_set_error("pipeline \"%s\" is decided by %s already", pipeline->entry.name,
                              pipeline->decider->unique_name);
    }
    if (system->domain == PRESENTATION && !phase_is_presentation(system->phase)) {
        return tern_set_error("presentation may not decide a pipeline of the tick");
    }
    pipeline->decider = system;
    system->decides = pipeline;
    tern_array_push(&system->ties, (Tie){pipeline, pipeline->decision});
    return true;
}

// Sending to a queue does not draw a system into the queue's loop.
static bool only_feeds(const System *system, size_t tie)
{
    return tie >= system->at.count && system->ties.items[tie].pipeline->queue && system->ties.items[tie].slot == 0;
}

static bool choose_scope(const Schedule *schedule, const System *system, uint32_t *scope)
{
    const Graph *graph = &schedule->graph;
    if (!find_scope(schedule, system->options.loop, scope)) {
        return false;
    }
    for (size_t i = 0; i < system->ties.count; i++) {
        const uint32_t other = scope_of_pipeline(schedule, system->ties.items[i].pipeline);
        if (only_feeds(system, i) || within(graph, *scope, other)) {
            continue;
        }
        if (!within(graph, other, *scope)) {
            return tern_set_error("it belongs to the loops \"%s\" and \"%s\", and neither is inside the other",
                                  graph->vertices.items[*scope].entry->name, graph->vertices.items[other].entry->name);
        }
        *scope = other;
    }
    return true;
}

static bool add_system(Schedule *schedule, System *system)
{
    Graph *graph = &schedule->graph;
    uint32_t scope = NONE;
    const bool fine = gather_ties(schedule, system) && choose_scope(schedule, system, &scope);
    system->vertex =
        add_vertex(graph, (Vertex){VERTEX_SYSTEM, &system->entry, 0, scope, NONE, system->phase, system->domain});
    const char *stage = system->options.stage;
    if (!stage && scope == NONE && system->ties.count == 0) {
        stage = tern_stage_default(schedule, system->phase)->entry.name;
    }
    if (!fine || !fix_stage(schedule, system->vertex, stage)) {
        return false;
    }
    for (size_t i = 0; i < system->ties.count; i++) {
        const Tie tie = system->ties.items[i];
        const uint32_t before = hub(schedule, tie.pipeline, system->phase, tie.slot);
        if (within(graph, scope, graph->vertices.items[before].scope)) {
            add_edge(graph, before, system->vertex);
        }
        add_edge(graph, system->vertex, before + 1);
    }
    return true;
}

typedef struct Labels {
    TernNameMap indices;
    TERN_ARRAY(Indices) members;
} Labels;

static void add_label(Labels *labels, const char *name, uint32_t vertex)
{
    uint64_t index = labels->members.count;
    if (labels->members.count == 0 || !tern_name_map_get(&labels->indices, name, &index)) {
        tern_name_map_set(&labels->indices, name, index);
        tern_array_push(&labels->members, (Indices){0});
    }
    Indices *members = &labels->members.items[index];
    if (!members->count || members->items[members->count - 1] != vertex) {
        tern_array_push(members, vertex);
    }
}

// A label that systems of this phase carry means just those. Otherwise the order of the phases must bear it out.
static bool add_label_edges(TernApp *app, const Labels *labels, const System *system, const char *label, bool after)
{
    Graph *graph = &app->schedule.graph;
    uint64_t index = 0;
    if (!tern_name_map_get(&labels->indices, label, &index)) {
        // Order against what has been removed, or left out, holds by itself.
        if (system->entry.number < TERN_MAX(app->schedule.started_number, app->schedule.removal_number) ||
            app->left_out) {
            return true;
        }
        tern_set_error("system %s is to run %s \"%s\", but no system has that label%s", system->unique_name,
                       after ? "after" : "before", label,
                       tern_entry_find(&app->schedule.stages, label) ? "; it is a stage, which goes in `.stage`" : "");
        return tern_app_mistake(app);
    }
    const Indices *members = &labels->members.items[index];
    bool near = false;
    for (size_t i = 0; i < members->count; i++) {
        near |= members->items[i] != NONE && graph->vertices.items[members->items[i]].phase == system->phase;
    }
    for (size_t i = 0; i < members->count; i++) {
        const uint32_t other = members->items[i];
        if (other != NONE && within(graph, graph->vertices.items[system->vertex].scope, other)) {
            tern_set_error("system %s is to run %s the loop \"%s\", but it is inside that loop", system->unique_name,
                           after ? "after" : "before", label);
            return tern_app_mistake(app);
        }
        if (other != NONE && (!near || graph->vertices.items[other].phase == system->phase)) {
            add_edge(graph, after ? other : system->vertex, after ? system->vertex : other);
        }
    }
    return true;
}

static bool add_labels(TernApp *app)
{
    const Schedule *schedule = &app->schedule;
    Labels labels = {0};
    for (size_t i = 0; i < schedule->sets.count; i++) {
        add_label(&labels, schedule->sets.items[i]->name, NONE);
    }
    for (size_t i = 0; i < schedule->loops.count; i++) {
        add_label(&labels, schedule->loops.items[i]->name, ((Loop *)schedule->loops.items[i])->vertex);
    }
    for (size_t i = 0; i < schedule->systems.count; i++) {
        const System *system = (System *)schedule->systems.items[i];
        for (size_t k = 0; k < system->labels.count; k++) {
            add_label(&labels, system->labels.items[k], system->vertex);
        }
    }
    bool fine = true;
    for (size_t i = 0; i < schedule->systems.count; i++) {
        const System *system = (System *)schedule->systems.items[i];
        for (size_t k = 0; !system->spent && k < system->after.count + system->before.count; k++) {
            const bool after = k < system->after.count;
            fine &=
                add_label_edges(app, &labels, system,
                                after ? system->after.items[k] : system->before.items[k - system->after.count], after);
        }
    }
    for (size_t i = 0; i < labels.members.count; i++) {
        tern_array_free(&labels.members.items[i]);
    }
    tern_array_free(&labels.members);
    tern_name_map_free(&labels.indices);
    return fine;
}

bool tern_graph_build(TernApp *app)
{
    Schedule *schedule = &app->schedule;
    tern_graph_free(&schedule->graph);
    if (!tern_stages_order(app)) {
        return false;
    }
    add_stages(schedule);
    bool fine = add_loops(app);
    for (size_t i = 0; i < schedule->systems.count; i++) {
        fine &= tern_system_resolve(app, (System *)schedule->systems.items[i]) || tern_app_mistake(app);
    }
    if (!fine) {
        return false;
    }
    for (size_t i = 0; i < schedule->systems.count; i++) {
        System *system = (System *)schedule->systems.items[i];
        if (!add_system(schedule, system)) {
            tern_set_error("system %s: %s", system->unique_name, tern_error());
            fine = tern_app_mistake(app);
        }
    }
    fine &= add_labels(app);
    return fine && tern_graph_order(app);
}

void tern_graph_free(Graph *graph)
{
    tern_array_free(&graph->vertices);
    tern_array_free(&graph->edges);
    tern_bitset_free(&graph->presentation_edges);
    tern_array_free(&graph->order);
}
