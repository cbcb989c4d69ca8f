// The schedule, for people to read.
#include "app/app.h"

void tern_text_quote(TernText *text, const char *string)
{
    tern_array_push(text, '"');
    for (; *string; string++) {
        if (*string == '"' || *string == '\\') {
            tern_array_push(text, '\\');
        }
        tern_array_push(text, (char)((unsigned char)*string < ' ' ? ' ' : *string));
    }
    tern_text_append(text, "\"");
}

const char *tern_app_stage_at(TernApp *app, size_t index)
{
    const Schedule *schedule = &app->schedule;
    tern_schedule_inspect(app);
    for (size_t i = 0; i < schedule->places.count; i++) {
        const Phase phase = schedule->places.items[i]->phase;
        if (phase != PHASE_PRESENTATION_STARTUP && phase != PHASE_PRESENTATION_TEARDOWN && index-- == 0) {
            return schedule->places.items[i]->entry.name;
        }
    }
    return NULL;
}

static const char *stage_of(const Schedule *schedule, uint32_t vertex)
{
    const Vertex *vertices = schedule->graph.vertices.items;
    while (vertices[vertex].scope != NONE) {
        vertex = vertices[vertex].scope;
    }
    return schedule->places.items[vertices[vertex].stage]->entry.name;
}

int tern_app_system_count(TernApp *app, const char *stage)
{
    const Schedule *schedule = &app->schedule;
    if (stage && !tern_entry_find(&schedule->stages, stage)) {
        return -1;
    }
    const bool built = stage && tern_schedule_inspect(app);
    int count = 0;
    for (size_t i = 0; i < schedule->systems.count; i++) {
        const System *system = (System *)schedule->systems.items[i];
        const char *asked = system->options.stage ? system->options.stage : TERN_UPDATE;
        count += !stage || strcmp(built ? stage_of(schedule, system->vertex) : asked, stage) == 0;
    }
    return count;
}

// What `a` names that `b` clashes with, or null.
static const char *clash(const Footprint *a, const Footprint *b)
{
    for (size_t i = 0; i < a->accesses.count; i++) {
        const Access *x = &a->accesses.items[i];
        bool clashes = b->exclusive || grants_access(b->grants, x->kind, !x->write);
        for (size_t k = 0; k < b->accesses.count; k++) {
            const Access *y = &b->accesses.items[k];
            clashes |= x->type == y->type && x->kind == y->kind && (x->write || y->write);
        }
        if (clashes) {
            return x->type->name;
        }
    }
    for (AccessKind kind = 0; kind < ACCESS_KINDS; kind++) {
        if (grants_access(a->grants, kind, true) && grants_access(b->grants, kind, false)) {
            return kind == ACCESS_COMPONENT ? "every component" : "every resource";
        }
    }
    return a->exclusive && b->uses_entities ? "the whole world" : NULL;
}

static const char *conflict(const System *a, const System *b)
{
    const char *over = clash(&a->footprint, &b->footprint);
    return a->batch != b->batch ? NULL : over ? over : clash(&b->footprint, &a->footprint);
}

typedef void PairFunction(TernText *text, const System *first, const System *second, const char *over);

static void each_ambiguity(const Graph *graph, TernText *text, PairFunction *write)
{
    const size_t count = graph->vertices.count;
    Adjacency after = tern_adjacency(&graph->edges, count, false);
    TernBitset *reach = tern_alloc(count * sizeof *reach);
    uint32_t *position = tern_alloc(count * sizeof *position);
    for (uint32_t i = (uint32_t)count; i-- > 0;) {
        const uint32_t v = graph->order.items[i];
        position[v] = i;
        for (uint32_t e = after.starts[v]; e < after.starts[v + 1]; e++) {
            tern_bitset_set(&reach[v], after.targets[e]);
            tern_bitset_merge(&reach[v], &reach[after.targets[e]]);
        }
    }
    const Vertex *vertices = graph->vertices.items;
    for (uint32_t first = 0; first < count; first++) {
        for (uint32_t second = 0; vertices[first].kind == VERTEX_SYSTEM && second < count; second++) {
            uint32_t a = first, b = second;
            if (vertices[second].kind != VERTEX_SYSTEM || !tern_graph_lift(graph, &a, &b) ||
                position[a] > position[b] || tern_bitset_has(&reach[a], b)) {
                continue;
            }
            const System *x = (System *)vertices[first].entry, *y = (System *)vertices[second].entry;
            // Teardown has a rule of its own between features.
            const char *over = x->phase > PHASE_FRAME && x->entry.feature != y->entry.feature ? NULL : conflict(x, y);
            if (over) {
                write(text, x, y, over);
            }
        }
    }
    for (size_t v = 0; v < count; v++) {
        tern_bitset_free(&reach[v]);
    }
    tern_free(reach);
    tern_free(position);
    tern_adjacency_free(&after);
}

static void write_pair_line(TernText *text, const System *first, const System *second, const char *over)
{
    tern_text_append(text, "%s runs before %s only by registration, and they conflict over %s\n", first->unique_name,
                     second->unique_name, over);
}

static void write_pair_edge(TernText *text, const System *first, const System *second, const char *over)
{
    tern_text_append(text, "  v%u -> v%u [style=dashed, color=red, label=", first->vertex, second->vertex);
    tern_text_quote(text, over);
    tern_text_append(text, "];\n");
}

static void write_graph(const Graph *graph, uint32_t scope, TernText *text)
{
    static const char *const shapes[] = {"box", "hexagon", "plaintext", "ellipse"};
    for (size_t i = 0; i < graph->order.count; i++) {
        const uint32_t v = graph->order.items[i];
        const Vertex *vertex = &graph->vertices.items[v];
        if (vertex->scope != scope) {
            continue;
        }
        if (vertex->kind == VERTEX_LOOP) {
            tern_text_append(text, "  subgraph cluster%u {\n", v);
        }
        TernText name = {0};
        tern_vertex_describe(vertex, &name);
        tern_text_append(text, "  v%u [shape=%s, color=%s, label=", v, shapes[vertex->kind],
                         vertex->domain == PRESENTATION ? "blue" : "black");
        tern_text_quote(text, name.items);
        tern_text_append(text, "];\n");
        tern_array_free(&name);
        if (vertex->kind == VERTEX_LOOP) {
            write_graph(graph, v, text);
            tern_text_append(text, "  }\n");
        }
    }
}

static int column_width(const Pipeline *pipeline)
{
    size_t width = TERN_MAX(strlen(pipeline->entry.name), strlen("Decide"));
    for (size_t i = 0; i < pipeline->slot_count; i++) {
        width = TERN_MAX(width, pipeline->slots[i] ? strlen(pipeline->slots[i]) : 0);
    }
    return (int)width;
}

// A null system gives the headings.
static void write_columns(const Schedule *schedule, const System *system, const char *otherwise, TernText *text)
{
    for (size_t i = 0; i < schedule->pipelines.count; i++) {
        const Pipeline *pipeline = (Pipeline *)schedule->pipelines.items[i];
        const char *word = otherwise ? otherwise : pipeline->entry.name;
        for (size_t k = 0; system && k < system->ties.count; k++) {
            const Tie tie = system->ties.items[k];
            word = tie.pipeline != pipeline ? word : pipeline->slots[tie.slot] ? pipeline->slots[tie.slot] : "Decide";
        }
        tern_text_append(text, "%-*s  ", column_width(pipeline), word);
    }
}

static void write_chart(const Schedule *schedule, uint32_t scope, int indent, TernText *text)
{
    const Graph *graph = &schedule->graph;
    const char *heading = NULL;
    for (size_t i = 0; i < graph->order.count; i++) {
        const uint32_t v = graph->order.items[i];
        const Vertex *vertex = &graph->vertices.items[v];
        if (vertex->scope != scope || (vertex->kind != VERTEX_SYSTEM && vertex->kind != VERTEX_LOOP)) {
            continue;
        }
        if (scope == NONE && (!heading || strcmp(heading, stage_of(schedule, v)) != 0)) {
            heading = stage_of(schedule, v);
            write_columns(schedule, NULL, "", text);
            tern_text_append(text, "%s\n", heading);
        }
        write_columns(schedule, vertex->kind == VERTEX_SYSTEM ? (System *)vertex->entry : NULL, "|", text);
        tern_text_append(text, "%*s", indent, "");
        tern_vertex_describe(vertex, text);
        tern_text_append(text, "\n");
        if (vertex->kind == VERTEX_LOOP) {
            write_chart(schedule, v, indent + 2, text);
        }
    }
}

char *tern_app_report(TernApp *app, TernReport report)
{
    if (!tern_schedule_inspect(app)) {
        return NULL;
    }
    const Graph *graph = &app->schedule.graph;
    TernText text = {0};
    tern_text_append(&text, "%s", report == TERN_REPORT_GRAPH ? "digraph schedule {\n" : "");
    if (report == TERN_REPORT_AMBIGUITIES) {
        each_ambiguity(graph, &text, write_pair_line);
    } else if (report == TERN_REPORT_CHART) {
        write_columns(&app->schedule, NULL, NULL, &text);
        tern_text_append(&text, "%s", text.count ? "\n" : "");
        write_chart(&app->schedule, NONE, 2, &text);
    } else {
        write_graph(graph, NONE, &text);
        for (size_t i = 0; i < graph->edges.count; i++) {
            tern_text_append(&text, "  v%u -> v%u;\n", graph->edges.items[i].from, graph->edges.items[i].to);
        }
        each_ambiguity(graph, &text, write_pair_edge);
        tern_text_append(&text, "}\n");
    }
    return text.items;
}
